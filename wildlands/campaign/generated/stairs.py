"""Going from one floor of a generated place to the next, with whoever is on the party's heels."""

from typing import NamedTuple

from wildlands.campaign.events import Told
from wildlands.campaign.places import building, possessions
from wildlands.campaign.run import Run
from wildlands.campaign.travel import arrival
from wildlands.combat.character.components import physique
from wildlands.content.kinds.people import Template
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point, distance
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Awareness, Entity, Identity, Morale
from wildlands.sim.systems import detection

_HEELS = 10  # the AP within which a pursuer must be of the stairs


class Stairs(NamedTuple):
    """A way off the party's floor."""

    at: Point
    to: int  # the floor that it leads to


def on_this_floor(run: Run) -> list[Stairs]:
    """The stairs of the party's floor, those that lead on first."""
    notes = run.campaign.floor_notes
    if notes is None:
        return []
    number = run.campaign.location.floor
    ends = ((notes.stairs_on, number + 1), (notes.stairs_back, number - 1))
    return [Stairs(point, to) for point, to in ends if point]


def within_reach(run: Run) -> Stairs | None:
    """The stairs that the hero is on or beside. A companion may well be standing on them."""
    here = run.world.where(run.hero)
    return next((stairs for stairs in on_this_floor(run) if distance(here, stairs.at) <= 1), None)


def take(run: Run, stairs: Stairs) -> None:
    """Takes the party to the other end of the stairs. Enemies who are close behind it come too."""
    campaign = run.campaign
    place_id = campaign.place_id
    is_going_on = stairs.to > campaign.location.floor
    notes = campaign.places.generated[place_id].floors.get(stairs.to)
    head = notes.stairs_on if notes and not is_going_on else None
    possessions.settle(run)
    pursuers = [assembly.withdraw(run.world, enemy) for enemy in _pursuers(run, stairs)]
    arrival.leave_for_the_road(run)
    arrival.arrive(run, head, place_id=place_id, floor=stairs.to)
    if not pursuers:
        return

    world = run.world
    points = building.room_at(world, world.where(run.hero), len(pursuers))
    for components, point in zip(pursuers, points, strict=True):
        pursuer = assembly.deploy(world, components, point)
        for member in run.party:
            detection.brief(world, pursuer, member)
            detection.brief(world, member, pursuer)
    campaign.places.generated[place_id].floors[stairs.to].cleared = False
    run.emit(Told(f"You are followed, by {counted(len(pursuers), 'pursuer')}."))


def _pursuers(run: Run, stairs: Stairs) -> list[Entity]:
    """Those whom the story expects to find in their place stay in it."""
    world = run.world
    walk = world.terrain.walk_to(stairs.at)
    pursuers = []
    for enemy in world.enemies_of(run.hero):
        cost = walk.cost(world.where(enemy))
        is_close = cost is not None and cost <= _HEELS
        is_hunting = any(member in world.get(enemy, Awareness).contacts for member in run.party)
        is_able = world.get(enemy, Actor).state == "up" and not physique(world, enemy).rooted
        template = run.content[Template].get(run.id_of(enemy))
        has_a_part = world.get(enemy, Identity).proper or (template is not None and template.when is not None)
        if is_close and is_hunting and is_able and not has_a_part and not world.get(enemy, Morale).broken:
            pursuers.append(enemy)
    return pursuers

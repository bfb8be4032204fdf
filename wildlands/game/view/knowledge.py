"""What the player's side knows of a world."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from wildlands.combat.effects import holdings
from wildlands.core.grid.points import Mask, Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Contact, Entity, Follower, Goal, Mine, Peeking, Position, Spotted
from wildlands.sim.party import together
from wildlands.sim.stealth import peeking
from wildlands.sim.systems import detection, lighting, limits, objectives, rounds
from wildlands.sim.world import World


def party(world: World) -> list[Entity]:
    """Returns those whom the player commands and those who follow them, in order of id."""
    played = [entity for entity, actor in world.each(Actor) if actor.controlled]
    followers = [entity for entity, _ in world.each(Follower)]
    return sorted({*played, *followers})


def leader(world: World) -> Entity:
    """Returns whom the player is playing now: whoever leads or has the turn, or else the first who is up."""
    played = [entity for entity, actor in world.each(Actor) if actor.controlled]
    current = together.leader(world) if together.is_as_one(world) else rounds.current(world)
    if current and current in played:
        return current
    return next(filter(world.is_up, played), played[0])


def eyes(world: World, everyone: list[Entity]) -> list[Entity]:
    """Returns those of the party who are up, or all of it if none is, so that the player still sees how it ends."""
    return [entity for entity in everyone if world.is_up(entity)] or everyone


def field_of_view(world: World) -> Mask:
    """Returns the tiles to which any of the party has a line of sight."""
    lookouts = eyes(world, party(world))
    fields = [world.terrain.sight.field(world.where(eye), limits.of(world, eye).sight) for eye in lookouts]
    for eye in lookouts:
        beyond_a_door = peeking.field(world, eye)
        if beyond_a_door is not None:
            fields.append(beyond_a_door)
    return reduce(np.logical_or, fields)


def ground_in_plain_sight(world: World) -> Mask:
    """Returns the tiles on which someone could stand, and on which the party could make them out."""
    terrain = world.terrain
    lookouts = eyes(world, party(world))
    watched = field_of_view(world).copy()
    if world.setting.time == "night":
        bright = lighting.lit_tiles(world)
        for eye in lookouts:
            bright |= terrain.sight.field(world.where(eye), detection.sight_in_the_dark(world, eye))
        watched &= bright
    if world.rules.fieldcraft:
        for eye in lookouts:
            x, y = world.where(eye)
            radius = int(holdings.totals(world, eye).total("sense"))  # A few people need no line of sight.
            watched[max(0, y - radius) : y + radius + 1, max(0, x - radius) : x + radius + 1] = True
    return np.asarray(watched & terrain.palette.column("passable")[terrain.kinds])


def _can_see(world: World, eye: Entity, point: Point) -> bool:
    here = world.where(eye)
    return world.terrain.sight.sees(here, point) and distance(here, point) <= limits.of(world, eye).sight


def perceived(world: World, members: list[Entity] | None = None) -> set[Entity]:
    """Returns everyone whose doings the player can see. An enemy in sight must also have been noticed."""
    members = members or party(world)
    lookouts = eyes(world, members)
    known = set(members)
    for eye in lookouts:
        known.update(enemy for enemy, contact in world.get(eye, Awareness).contacts.items() if contact.seen)
        known.update(peeking.people_seen(world, eye))
    # A fallen party notices nobody, so it is shown whoever is in sight.
    hostile_sides: Sequence[str] = ()
    if world.is_up(lookouts[0]):
        hostile_sides = world.setting.enemies.get(world.get(lookouts[0], Actor).side, ())
    for eye in lookouts:
        point = world.where(eye)
        for entity, position, actor in world.crowd.around(point, SIGHT):
            hidden = actor.state == "gone" or (actor.state == "up" and actor.side in hostile_sides)
            if not hidden and _can_see(world, eye, position.point):
                known.add(entity)
    return known


def contacts(world: World) -> dict[Entity, Contact]:
    """Returns the best that any of the party knows of each enemy: a sight of them now, or else the latest news."""
    known: list[tuple[Entity, Contact]] = []
    for member in party(world):
        known += world.get(member, Awareness).contacts.items()
    # The best sorts last, and so replaces the others in the dict.
    return dict(sorted(known, key=lambda pair: (pair[1].seen, pair[1].round, pair[1].exact)))


def is_in_sight(world: World, entity: Entity, members: list[Entity]) -> bool:
    """Says whether `perceived` would hold one entity, who must be up and not among these members of the party."""
    there = world.where(entity)
    lookouts = [member for member in members if world.is_up(member)]
    if world.each(Peeking) and any(entity in peeking.people_seen(world, eye) for eye in lookouts):
        return True
    if lookouts and world.hostile(lookouts[0], entity):
        return any(detection.sees(world, eye, entity) for eye in lookouts)
    return any(_can_see(world, eye, there) for eye in lookouts or members)


def has_prize(world: World, holder: Entity) -> bool:
    """Says whether a heap or a person holds an objective's item. The briefing tells the party where that lies."""
    return any(goal.item and objectives.carries(world, holder, goal) for _, goal in world.each(Goal))


def remember(world: World) -> None:
    """Charts the tiles in view, and the heaps and bodies on them."""
    visible = field_of_view(world)
    side = world.get(party(world)[0], Actor).side
    np.copyto(world.chart, world.terrain.kinds, where=visible)
    world.stains.chart(visible)
    there_is_a_prize = any(goal.item for _, goal in world.each(Goal))
    for entity, position in world.each(Position):
        x, y = position.point
        if not (there_is_a_prize or visible.item(y, x)):
            continue
        mine = world.find(entity, Mine)
        if mine:
            shows = side in mine.known_to
        else:
            shows = not world.is_up(entity)  # Those who are up move about, so their place is not remembered.
        if (visible[y, x] or has_prize(world, entity)) and shows and not world.find(entity, Spotted):
            world.attach(entity, Spotted())

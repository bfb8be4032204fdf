"""Who else is at a site: the veterans who have joined it since the run began, and the two sides of a battle."""

from wildlands.campaign.generated import anchors
from wildlands.campaign.places import building
from wildlands.campaign.places.people import is_person
from wildlands.campaign.run import Run
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.sides import Faction
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Awareness, Entity, Goal, Identity

_MOST_VETERANS = 2


def reinforce(run: Run, site: Site) -> None:
    """Stands the latest veterans of a site's faction by whoever is in charge, so a site found late is harder."""
    chief = _chief(run)
    notes = run.campaign.floor_notes
    is_on_the_way = notes is not None and notes.stairs_on is not None  # They join only the last floor.
    if chief is None or is_on_the_way or not site.reinforced:
        return
    world = run.world
    faction = run.content[Faction].get(world.get(chief, Actor).side)
    if faction is None:
        return
    joined = sorted((day, template_id) for template_id, day in faction.veterans.items() if day <= run.campaign.day)
    latest = [template_id for _, template_id in joined[-_MOST_VETERANS:]]
    points = building.room_at(world, world.where(chief), len(latest))
    for template_id, point in zip(latest, points, strict=True):
        veteran = building.place_person(world, template_id, point, run.campaign.dice(), {})
        world.get(veteran, Actor).side = faction.id


def _chief(run: Run) -> Entity | None:
    """The first enemy with a name, or else the first who is a person at all."""
    world = run.world
    people = [enemy for enemy in world.enemies_of(run.hero) if is_person(world, enemy)]
    return max(people, key=lambda person: world.get(person, Identity).proper, default=None)


def form_up(run: Run, site: Site) -> None:
    """Readies a site that has a line to hold. Nobody there is surprised, and its defenders have their heads down."""
    held_area = anchors.area_here(run, site.line) if site.line else None
    if site.line is None or held_area is None:
        return
    world = run.world
    if not world.each(Goal):
        left, top, right, bottom = held_area
        area = [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]
        ground = [point for point in area if world.terrain.is_open(point)]
        world.spawn([Goal("hold", run.tuning.side, ground, rounds=site.line.rounds)])
    for entity, awareness in list(world.each(Awareness)):
        if world.is_up(entity) and not awareness.contacts:
            assembly.rouse(world, entity, "alert")
            actor = world.get(entity, Actor)
            if actor.side == run.tuning.side and entity not in run.party:
                actor.stance = "crouched"

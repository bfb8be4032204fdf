"""Who else is at a site: the veterans who have joined it since the run began, and the two sides of a battle."""

from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.sides import Faction
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Awareness, Goal, Identity

_MOST_VETERANS = 2


def reinforce(run: Run, site: Site) -> None:
    """The latest of them stand by whoever is in charge."""
    world = run.world
    people = [e for e in world.enemies_of(run.hero) if run.content[Archetype][world.get(e, Actor).ai].surrenders]
    chief = max(people, key=lambda entity: world.get(entity, Identity).proper, default=None)
    faction = run.content[Faction].get(world.get(chief, Actor).side) if chief and site.reinforced else None
    if chief and faction:
        due = sorted((day, id) for id, day in faction.veterans.items() if day <= run.campaign.day)[-_MOST_VETERANS:]
        for (_, id), point in zip(due, building.room_at(world, world.where(chief), len(due)), strict=True):
            world.get(building.place_person(world, id, point, run.campaign.dice(), {}), Actor).side = faction.id


def form_up(run: Run, site: Site) -> None:
    """Where there is a line to hold, nobody is surprised, and its defenders have their heads down."""
    world = run.world
    if site.line is None:
        return
    if not world.each(Goal):
        left, top, right, bottom = site.line.area
        area = ((x, y) for y in range(top, bottom + 1) for x in range(left, right + 1))
        world.spawn([Goal("hold", run.tuning.side, list(filter(world.terrain.is_open, area)), rounds=site.line.rounds)])
    for entity, mind in list(world.each(Awareness)):
        if world.is_up(entity) and not mind.contacts:
            assembly.rouse(world, entity, "alert")
            if entity not in run.party and world.get(entity, Actor).side == run.tuning.side:
                world.get(entity, Actor).stance = "crouched"

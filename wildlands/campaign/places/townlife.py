"""A town's day: people at work, gathered in the evening and in bed at night; and a maze that moves before dawn."""

from wildlands.ai.walking import head_for
from wildlands.campaign.places.people import is_guard
from wildlands.campaign.run import Run
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Archetype, Template
from wildlands.content.kinds.places import Town
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, neighbours, points_of
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Position, Resident
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import UNCHARTED, World
from wildlands.worldgen import maze

_FURTHEST_FROM_WORK = {"bed": 40, "gathering": 20}  # steps


def _routine_now(run: Run) -> tuple[int, str]:
    """The day, which turns over as people get up, and what they are doing."""
    day = run.campaign.day
    hour = run.campaign.hour
    rising, evening, night = run.tuning.routine
    waking_day = day - 1 if hour < rising else day
    if rising <= hour < evening:
        return waking_day, "work"
    if evening <= hour < night:
        return waking_day, "gathering"
    return waking_day, "bed"


def keep_hours(run: Run, *, arriving: bool = False) -> None:
    """Sends a town's people to where they should be, as the party arrives and whenever the part of the day changes."""
    town = run.inside
    world = run.world
    if not isinstance(town, Town) or world.clock.fighting:
        return
    routine = _routine_now(run)
    if routine == run.campaign.location.routine and not arriving:
        return
    run.campaign.location.routine = routine
    day, activity = routine
    _shift_maze(run, town, day)

    haunts = _haunts(world.terrain, activity)
    taken = {world.where(member) for member in run.party}
    residents = [entity for entity, _ in world.each(Actor) if _follows_the_routine(run, entity)]
    for person in residents:
        if not world.find(person, Resident):
            world.attach(person, Resident(work=world.get(person, AiMemory).post))
        goal = _choose_spot(world, person, activity, [haunt for haunt in haunts if haunt not in taken])
        taken.add(goal)
        _send(run, person, goal, to_sleep=activity == "bed", unseen=arriving)


def _follows_the_routine(run: Run, entity: Entity) -> bool:
    world = run.world
    template = run.content[Template].get(run.id_of(entity))
    if template is None or template.stays or template.patrol or template.starts:
        return False
    if entity in run.party or not world.is_up(entity):
        return False
    return not is_guard(world, entity) and not world.hostile(entity, run.hero)


def _haunts(terrain: Terrain, activity: str) -> list[Point]:
    """The tiles on which people do this: those marked for it, or beside a marked one that is solid, such as a table."""
    is_marked = terrain.palette.column("haunt") == activity
    spots: list[Point] = []
    for point in points_of(is_marked[terrain.kinds]):
        if terrain.is_open(point):
            spots.append(point)
        else:
            spots.extend(neighbours(point))
    # Nobody settles in a doorway.
    return [spot for spot in dict.fromkeys(spots) if terrain.is_open(spot) and not terrain.tile(spot).closes_to]


def _choose_spot(world: World, person: Entity, activity: str, free_haunts: list[Point]) -> Point:
    """The haunt nearest to their work. They stay at work if none is near enough, or they are not the sort to go out."""
    work = world.get(person, Resident).work
    goes_out = activity == "bed" or world.content[Archetype][world.get(person, Actor).ai].wanders
    if not free_haunts or not goes_out:
        return work
    walk = world.terrain.walk_from(work, _FURTHEST_FROM_WORK[activity])
    costs = {haunt: walk.cost(haunt) for haunt in free_haunts}
    within_reach = [(cost, haunt) for haunt, cost in costs.items() if cost is not None]
    if not within_reach:
        return work
    _, nearest = min(within_reach)
    return nearest


def _send(run: Run, person: Entity, goal: Point, *, to_sleep: bool, unseen: bool) -> None:
    """Those whom the hero can see walk to where they should be. The rest are simply there."""
    world = run.world
    eye = world.where(run.hero)
    sight = world.terrain.sight
    watched = not unseen and (sight.sees(eye, world.where(person)) or sight.sees(eye, goal))
    memory = world.get(person, AiMemory)
    memory.post = goal
    memory.path = []
    if not watched and world.standing_at(goal) is None:
        world.move(person, goal)

    is_there = world.where(person) == goal
    sleeps = to_sleep and is_there
    world.attach(person, Awareness("asleep" if sleeps else "unaware"))
    world.get(person, Actor).stance = "prone" if sleeps else "standing"
    if not is_there:
        head_for(world, person, goal)


def _shift_maze(run: Run, town: Town, day: int) -> None:
    """Lays the town's maze anew once a day, if it has one. Nothing is built on anyone, or on anything left lying."""
    town_map = run.content[Map][town.map]
    mazes = run.campaign.places.mazes
    if not town_map.maze or mazes.get(town.id) == day:
        return
    mazes[town.id] = day

    world = run.world
    keep_clear = [position.point for _, position in world.each(Position)]
    keep_clear += [resident.work for _, resident in world.each(Resident)]
    palette = world.terrain.palette
    kinds = world.terrain.kinds.copy()
    maze.lay(town_map, palette, kinds, world.setting.entrance, Dice(run.campaign.seed, "maze", day), keep_clear)
    world.terrain = Terrain(palette, kinds)
    world.chart[maze.area(town_map)] = UNCHARTED  # What was known of the old ways is worthless.

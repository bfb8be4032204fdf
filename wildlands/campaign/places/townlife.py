"""A town's day: people at work, gathered in the evening and in bed at night; and a maze that moves before dawn."""

from wildlands.ai.walking import head_for
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, HOUR
from wildlands.campaign.story.conditions import is_guard
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Archetype, Template
from wildlands.content.kinds.places import Town
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, neighbours, points_of
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Position, Resident
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import UNCHARTED
from wildlands.worldgen import maze

_FURTHEST = {"bed": 40, "gathering": 20}  # steps from their work


def quarter(run: Run) -> tuple[int, str]:
    """The day, which turns over as people get up, and what they are doing."""
    (rising, evening, night), hour = run.tuning.routine, run.campaign.seconds % DAY // HOUR
    return run.campaign.day - (
        hour < rising
    ), "work" if rising <= hour < evening else "gathering" if evening <= hour < night else "bed"


def keep_hours(run: Run, *, arriving: bool = False) -> None:
    """Those whom the hero can see walk to where they should be. The rest are simply there."""
    town, world, campaign = run.inside, run.world, run.campaign
    if (
        not isinstance(town, Town)
        or world.clock.fighting
        or (campaign.location.routine == quarter(run) and not arriving)
    ):
        return
    campaign.location.routine = now = quarter(run)
    _shift_maze(run, town, now[0])
    spots, taken = _haunts(run, now[1]), {world.where(member) for member in run.party}
    for person in [entity for entity, _ in world.each(Actor) if _keeps_hours(run, entity)]:
        if not world.find(person, Resident):
            world.attach(person, Resident(world.get(person, AiMemory).post))
        work = world.get(person, Resident).work
        goes_out = now[1] == "bed" or world.content[Archetype][world.get(person, Actor).ai].wanders
        walk = world.terrain.walk_from(work, _FURTHEST[now[1]]) if spots and goes_out else None
        near = [(cost, spot) for spot in spots if walk and spot not in taken and (cost := walk.cost(spot)) is not None]
        goal = min(near)[1] if near else work
        taken.add(goal)
        _send(run, person, goal, asleep=now[1] == "bed", unseen=arriving)


def _keeps_hours(run: Run, entity: Entity) -> bool:
    role = run.content[Template].get(run.id_of(entity))
    if role is None or role.stays or role.patrol or role.starts or entity in run.party or not run.world.is_up(entity):
        return False
    return not is_guard(run, entity) and not run.world.hostile(entity, run.hero)


def _haunts(run: Run, kind: str) -> list[Point]:
    terrain = run.world.terrain
    marked = points_of((terrain.palette.column("haunt") == kind)[terrain.kinds])
    beside = (spot for point in marked for spot in ([point] if terrain.is_open(point) else neighbours(point)))
    return [spot for spot in dict.fromkeys(beside) if terrain.is_open(spot) and not terrain.tile(spot).closes_to]


def _send(run: Run, person: Entity, goal: Point, *, asleep: bool, unseen: bool) -> None:
    world, eye = run.world, run.world.where(run.hero)
    intent, sight = world.get(person, AiMemory), world.terrain.sight
    watched = not unseen and (sight.sees(eye, world.where(person)) or sight.sees(eye, goal))
    intent.post, intent.path = goal, []
    if not watched and world.standing_at(goal) is None:
        world.move(person, goal)
    there = world.where(person) == goal
    world.attach(person, Awareness("asleep" if asleep and there else "unaware"))
    world.get(person, Actor).stance = "prone" if asleep and there else "standing"
    if not there:
        head_for(world, person, goal)


def _shift_maze(run: Run, town: Town, day: int) -> None:
    """Nothing is built on anyone, or on anything left lying. What was known of the old ways is worthless."""
    world, map = run.world, run.content[Map][town.map]
    if map.maze and run.campaign.places.mazes.get(run.campaign.place_id) != day:
        run.campaign.places.mazes[run.campaign.place_id] = day
        kinds, keep = world.terrain.kinds.copy(), [position.point for _, position in world.each(Position)]
        keep += [resident.work for _, resident in world.each(Resident)]
        maze.lay(map, world.terrain.palette, kinds, world.setting.entrance, Dice(run.campaign.seed, "maze", day), keep)
        world.terrain = Terrain(world.terrain.palette, kinds)
        world.chart[maze.area(map)] = UNCHARTED

"""A floor of a generated place as a scenario, with a typical party to set against it."""

from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase, digits

import tomlkit

from wildlands.arena import export
from wildlands.arena.export import Table
from wildlands.campaign.places import building
from wildlands.combat.character import advancement, perk_choice
from wildlands.combat.character.components import Sheet
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.party import Member, PartyTuning
from wildlands.content.kinds.maps import Fixture, default_legend
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.grid.points import COMPASS, Point, octant
from wildlands.sim import assembly
from wildlands.sim.components import Entity
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World
from wildlands.worldgen.floor import Floor, Guard
from wildlands.worldgen.steps import walking
from wildlands.worldgen.steps.watching import landing

PARTY = "party"
_ZONE = ">"
_TOKEN = "$"
_DEVICES = "!%&*()[]{}|;:/-_^="
_ZONE_TILES = 16
_ROUNDS = 60
_HERO_DIES: Table = {
    "when": {"dies": "A"},
    "do": [{"lose": PARTY, "reason": "The hero is dead, and so a run would be over."}],
}
# In a run, pursuers follow a party down the stairs. So a floor is not won by running through it.
_HOLD_THE_STAIRS: Table = {
    "when": {"enters": _ZONE},
    "do": [
        {"tell": "Whoever is behind you would follow you on. Hold the stairs."},
        {"objective": {"kind": "hold", "at": _ZONE, "rounds": 3}},
    ],
}
_STAGING_KEYS = ("stance", "facing", "starts")  # what the scenario decides, and not the sheet


def scenario_text(content: Content, floor: Floor, level: int, *, night: bool = False, seed: int = 0) -> str:
    """Returns the scenario as TOML. It keeps the security, but has no loot, and locked and hidden doors are plain."""
    generator = floor.generator
    doors = {gate.at: generator.tiles.door for gate in floor.gates if gate.kind in ("locked", "hidden")}
    bars = dict.fromkeys(floor.bars, generator.tiles.barred_door)
    terrain = walking.thrown_open(content, floor).changed(doors | bars)
    rows, legend = export.draw_terrain(content, terrain)
    table: Table = {
        "name": generator.name[:1].upper() + generator.name[1:],
        "description": generator.description,
        "rounds": _ROUNDS,
        "aware": False,
        "for_player": True,
        "time": generator.light or ("night" if night else "day"),
    }
    exit_point = floor.stairs_on or floor.blueprint.arrival
    zone = islice(filter(terrain.is_open, terrain.walk_from(exit_point).nearest_first()), _ZONE_TILES)
    marks = dict.fromkeys(zone, _ZONE)
    legend[_ZONE] = terrain.tile(exit_point).id
    events = [_HERO_DIES]
    if floor.is_last:
        marks[floor.objective] = _TOKEN
        table["things"] = {_TOKEN: generator.token}
        objective = {"kind": "steal", "at": _ZONE, "item": generator.token}
    else:
        objective = {"kind": "escape", "at": _ZONE}
        events.append(_HOLD_THE_STAIRS)
    table["fixtures"] = _devices(content, floor, marks, legend)
    actors = _cast(content, floor, terrain, typical_party(content, level, seed), marks)
    for (x, y), symbol in marks.items():
        rows[y][x] = symbol
        if terrain.tile((x, y)).raised:  # Otherwise a lookout would stand in a hole in his tower.
            legend.setdefault(symbol, terrain.tile((x, y)).id)
    table["map"] = export.map_string("\n".join("".join(row) for row in rows))
    return tomlkit.dumps(table | {"legend": legend, "objective": [objective], "actor": actors, "event": events})


def _devices(content: Content, floor: Floor, marks: dict[Point, str], legend: dict[str, str]) -> dict[str, str]:
    """Returns the fixtures that need no talk, by symbol, and adds their symbols to the marks."""
    taken = {*legend, *marks.values(), *default_legend(content)}
    spare = (symbol for symbol in _DEVICES if symbol not in taken)
    devices = {}
    for point, id in floor.blueprint.fixtures.items():
        if content[Fixture][id].works_by_itself:
            marks[point] = next(spare)
            devices[marks[point]] = id
    return devices


def _cast(
    content: Content, floor: Floor, terrain: Terrain, party: list[Table], marks: dict[Point, str]
) -> dict[str, Table]:
    """Returns the actors by letter, and adds their letters and waypoints to the marks."""
    letters = iter(ascii_uppercase)
    waypoints = iter(digits)
    actors: dict[str, Table] = {}
    for point, member in zip(landing(terrain, floor.blueprint.arrival), party, strict=False):
        marks[point] = next(letters)
        actors[marks[point]] = {"side": PARTY, "facing": COMPASS[octant(point, floor.objective)]} | member
    for guard in floor.guards:
        marks[guard.at] = next(letters)
        actors[marks[guard.at]] = _guard_table(content, guard, marks, waypoints)
    side = content[Template][floor.guards[0].template].side
    foes = building.hostilities(content)[content.tuning(CampaignTuning).side]
    for point, id in floor.blueprint.people.items():
        # Every side in a scenario fights every other, so bystanders are left out and the rest stand together.
        if content[Template][id].side in foes:
            marks[point] = next(letters)
            actors[marks[point]] = {"template": id, "side": side, "patrol": ""}
    return actors


def _guard_table(content: Content, guard: Guard, marks: dict[Point, str], waypoints: Iterator[str]) -> Table:
    table: Table = {"template": guard.template, "facing": COMPASS[guard.facing]}
    promoted = content[Template][guard.template].promoted(guard.rank, guard.issue)
    if guard.rank:
        table["rank"] = promoted.rank
    if guard.issue:
        table["pack"] = {id: promoted.pack[id] for id in guard.issue}
    for stop in guard.route:
        if marks.get(stop, _ZONE) == _ZONE:
            marks[stop] = next(waypoints)
    table["patrol"] = "".join(marks[stop] for stop in guard.route)
    table["starts"] = "asleep" if guard.asleep else "unaware"
    return table


def typical_party(content: Content, level: int, seed: int = 0) -> list[Table]:
    """Returns the actor tables of the party in `[tuning.party]` at this level. The seed deals their perks."""
    return [_grown(content, member, level, seed) for member in members_at(content, level)]


def members_at(content: Content, level: int) -> list[Member]:
    """Returns those of the typical party who have joined it by this level, the hero first."""
    leader, *others = content.tuning(PartyTuning).members
    return [leader, *(member for member in others if member.joins <= level)]


def deploy_member(world: World, member: Member, level: int, point: Point) -> Entity:
    """Puts one of the typical party on a map, with the gear, skills and perks that they would have at this level."""
    content = world.content
    tuning = content.tuning(PartyTuning)
    role = content[Template][member.who]
    outfit = max((each for each in member.gear if each.level <= level), key=lambda each: each.level, default=None)
    if outfit:
        role = role.model_copy(update={"weapon": outfit.weapon, "armor": outfit.armor, "ammo": None, "fittings": ()})
    role = role.model_copy(update={"pack": role.pack | tuning.supplies, "side": PARTY, "ai": tuning.ai})
    entity = assembly.deploy(world, assembly.character(content, RULES, role), point)
    for _ in range(1, level):
        advancement.gain_level(world, entity)
        advancement.spend_on(world, entity, member.grows)
        perk_choice.choose_all(content, world.get(entity, Sheet), member.grows, world.seed, member.who)
    return entity


def _grown(content: Content, member: Member, level: int, seed: int) -> Table:
    world = building.roadside(content, seed)
    entity = deploy_member(world, member, level, (0, 0))
    table = {key: value for key, value in export.actor_table(world, entity).items() if key not in _STAGING_KEYS}
    return table | {"ai": content.tuning(PartyTuning).ai}

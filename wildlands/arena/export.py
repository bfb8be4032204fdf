"""A fight that was played, as a scenario file: to try again, or to send with a bug report."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import tomlkit

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import statuses
from wildlands.content.catalog import Content
from wildlands.content.effects.holders import Borne
from wildlands.content.fields import GLYPHS
from wildlands.content.kinds.maps import Fixture, default_legend
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.scenario import Staging
from wildlands.content.problems import InputError, printable
from wildlands.core.body import PARTS
from wildlands.core.grid.points import COMPASS, Point, distance
from wildlands.core.impact import NEW_CONDITION
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.game.saves import recording
from wildlands.game.view import knowledge
from wildlands.sim import kit as kits
from wildlands.sim.components import ActiveStatus, Actor, Awareness, Entity, Identity, Item, Kit, Spotted, Wired
from wildlands.sim.snapshot import restore
from wildlands.sim.terrain import Terrain
from wildlands.sim.world import World

Table = dict[str, Any]
_SYMBOLS = ascii_lowercase + "".join(sorted(glyph for glyph in GLYPHS if not glyph.isascii()))
_MOST_CARRIED = 999
_LONGEST_NAME = 60


def write(game: Game, mods: Sequence[Path], folder: Path) -> Path:
    """Writes the latest fight as a scenario, with the game's recording beside it, and returns the scenario's path.

    Raises `InputError`.
    """
    if game.staging:
        table = _scenario_table(game.staging, game.world.content, shipped=data.loader(mods).content())
    elif game.last_fight:
        world = restore(game.world.content, game.world.rules, game.last_fight)
        table = _campaign_fight_table(world, _revealed(game, world))
    else:
        raise InputError("There has been no fight to export.")
    table["map"] = map_string(table["map"])
    header = "".join(printable(f"# It needs --data {mod}") + "\n" for mod in mods)
    path = _unused_path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(header + tomlkit.dumps(table), encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None
    if game.recording:
        recording.write(game.recording, path.with_suffix(".recording"))
    return path


def map_string(rows: str) -> object:
    """Returns a TOML string that shows a map as it is drawn. A literal one needs no escapes, if it can be used."""
    if not rows.endswith("\n"):
        rows += "\n"
    if "'''" in rows:
        return tomlkit.string(rows, multiline=True)
    return tomlkit.value(f"'''\n{rows}'''")


def _unused_path(folder: Path) -> Path:
    paths = (folder / f"fight-{number}.toml" for number in count(1))
    return next(path for path in paths if not path.exists())


def _scenario_table(staging: Staging, content: Content, shipped: Content) -> Table:
    """Returns a scenario as it was played, with whatever was inherited, set or converted written out."""
    table = staging.scenario.model_dump(mode="json", exclude_defaults=True)
    table["actor"] = {
        letter: role.model_dump(mode="json", exclude_defaults=True) | {"proper": role.proper, "side": role.side}
        for letter, role in staging.actors.items()
    }
    for kind, entries in content.tables.items():
        changed = {id: entry for id, entry in entries.items() if entry != shipped.tables[kind].get(id)}
        if changed:
            table[kind] = {id: entry.model_dump(mode="json", exclude_none=True) for id, entry in changed.items()}
    return table


def _revealed(game: Game, world: World) -> set[Entity]:
    """Returns who may be written out. While the run goes on, the file shows only those whom the player has seen."""
    if game.outcome:
        return set(world.entities())
    seen = game.seen_since | knowledge.perceived(world)
    if seen.isdisjoint(world.enemies_of(knowledge.leader(world))):
        raise InputError("You have seen none of the enemy in that fight, so there is nothing to export.")
    return seen


def _campaign_fight_table(world: World, revealed: set[Entity]) -> Table:
    """Returns a scenario of the party and its allies against their enemies."""
    rows, legend = draw_terrain(world.content, world.terrain)
    fixtures = draw_fixtures(world.content, _known_devices(world), rows, legend)
    leader = knowledge.leader(world)
    enemies = world.enemies_of(leader)
    present = {leader, *_opponents_of(world, enemies), *enemies} & revealed
    # There are only 26 letters, so the nearest people have them.
    fighters = sorted(present, key=lambda entity: (distance(world.where(leader), world.where(entity)), entity))
    actors = {}
    for letter, entity in zip(ascii_uppercase, fighters, strict=False):
        x, y = world.where(entity)
        rows[y][x] = letter
        side = "red" if entity in enemies else "blue"
        actors[letter] = {"side": side} | actor_table(world, entity)
    return {
        "name": world.setting.name[:_LONGEST_NAME],
        "aware": False,
        "time": world.setting.time,
        "rain": world.setting.rain,
        "map": "\n".join("".join(row) for row in rows),
        "legend": legend,
        "fixtures": fixtures,
        "actor": actors,
    }


def _known_devices(world: World) -> dict[Point, str]:
    """Returns the security that the party has seen and that still works. A turret's gun is written as an actor."""
    return {
        world.where(device): world.get(device, Identity).template
        for device, wired in world.each(Wired)
        if world.find(device, Spotted) and wired.state == "on" and wired.gun is None
    }


def draw_fixtures(content: Content, fixtures: dict[Point, str], rows: list[list[str]], legend: dict[str, str]) -> Table:
    """Draws onto the rows those fixtures that work in a scenario, and returns its `fixtures` table."""
    working = {point: id for point, id in fixtures.items() if content[Fixture][id].works_by_itself}
    taken = default_legend(content) | legend
    spare_symbols = (symbol for symbol in _SYMBOLS if symbol not in taken)
    symbols = {id: next(spare_symbols) for id in sorted(set(working.values()))}
    for (x, y), id in working.items():
        rows[y][x] = symbols[id]
    return {symbol: id for id, symbol in symbols.items()}


def _opponents_of(world: World, enemies: Sequence[Entity]) -> list[Entity]:
    standing = [entity for entity, _ in world.each(Actor) if world.is_up(entity)]
    return [entity for entity in standing if any(world.hostile(entity, enemy) for enemy in enemies)]


def draw_terrain(content: Content, terrain: Terrain) -> tuple[list[list[str]], dict[str, str]]:
    """Returns the map as rows of symbols, and a legend for the tiles that have no default symbol."""
    palette = terrain.palette.tiles
    tile_ids = [[palette[number].id for number in row] for row in terrain.kinds.tolist()]
    symbols = {id: symbol for symbol, id in default_legend(content).items()}
    used_ids = {id for row in tile_ids for id in row}
    spare_symbols = (symbol for symbol in _SYMBOLS if symbol not in symbols.values())
    legend = {next(spare_symbols): id for id in sorted(used_ids - symbols.keys())}
    symbols |= {id: symbol for symbol, id in legend.items()}
    return [[symbols[id] for id in row] for row in tile_ids], legend


def actor_table(world: World, entity: Entity) -> Table:
    """Returns the fields of a scenario's actor that would make this person again."""
    who = world.get(entity, Identity)
    actor = world.get(entity, Actor)
    sheet = world.get(entity, Sheet)
    body = world.get(entity, Body)
    kit = world.get(entity, Kit)
    alertness = world.get(entity, Awareness).alertness
    # The Edge that perks give is taken off, because loading the scenario adds it again.
    least_edge = 1 if sheet.edge > 0 else 0
    fields = {
        "name": who.name,
        "glyph": who.glyph,
        "ai": actor.ai,
        "stance": actor.stance,
        "facing": COMPASS[actor.facing],
        "starts": alertness if alertness in ("asleep", "alert") else "unaware",
        "body": body.physique,
        "hp": dict(zip(PARTS, body.most, strict=True)),
        "hp_lost": {part: most - hp for part, hp, most in zip(PARTS, body.hp, body.most, strict=True) if hp < most},
        "edge": max(sheet.edge - sheet.perk_edge, least_edge),
        "stats": {stat: level for stat, level in sheet.levels.items() if level > 1},
        "mastery": sheet.mastery,
        "school": sheet.school,
        "techniques": sheet.techniques,
        "styles": sheet.styles,
        "versus": sheet.versus,
        "perks": sheet.perks,
        "armor": [item.id for item in kits.worn(kit)],
        "armor_condition": {item.id: item.condition for item in kits.worn(kit) if item.condition < NEW_CONDITION},
        "armor_parts": {item.id: _parts_table(item) for item in kits.worn(kit) if _parts_table(item)},
        "pack": _pack_counts(kit),
        "statuses": [_status_table(active) for active in statuses.of(world, entity)],
    }
    fields |= _inborn_effects(world, entity)
    held = kits.wielded(kit)
    if held:
        fields |= {
            "weapon": held.id,
            "ammo": held.rounds[-1] if held.rounds else None,
            "condition": max(1, held.condition),
            "familiarity": sheet.familiarity.get(held.id),
            "caliber": held.caliber,
            **_parts_table(held),
        }
    written = {key: _inline(value) for key, value in fields.items() if value}
    return written | {"proper": who.proper, "magazines": 0}


def _parts_table(item: Item) -> Table:
    table = {"make": item.make, "traits": list(item.traits), "fittings": list(item.fittings)}
    return {key: value for key, value in table.items() if value}


def _status_table(active: ActiveStatus) -> Table:
    table = {"status": active.id, "rounds": active.rounds, "stacks": active.stacks}
    return {key: value for key, value in table.items() if value is not None}


def _inborn_effects(world: World, entity: Entity) -> Table:
    """Returns the triggers, modifiers and abilities of someone's template."""
    template = world.content[Template].get(world.get(entity, Identity).template)
    if template is None:
        return {}
    return template.model_dump(mode="json", include=set(Borne.model_fields), exclude_defaults=True)


def _pack_counts(kit: Kit) -> dict[str, int]:
    pack: dict[str, int] = {}
    for item in kit.items:
        if item.kind == "supply" or not item.equipped:
            pack[item.id] = min(_MOST_CARRIED, pack.get(item.id, 0) + item.count)
    return pack


def _inline(value: object) -> object:
    if isinstance(value, list):
        items = tomlkit.array()
        items.extend(map(_inline, value))
        return items
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items()})
    return table

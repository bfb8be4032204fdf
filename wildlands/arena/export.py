"""A fight that was played, as a scenario file: to try again, or to send with a bug report."""

from collections.abc import Sequence
from itertools import count
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase
from typing import Any

import tomlkit

from wildlands.combat.character.sheet import Body, Sheet
from wildlands.content.catalog import Content
from wildlands.content.fields import GLYPHS
from wildlands.content.kinds.maps import default_legend
from wildlands.content.kinds.scenario import Staging
from wildlands.content.problems import InputError, printable
from wildlands.core.body import PARTS
from wildlands.core.grid.points import COMPASS, distance
from wildlands.core.impact import NEW_CONDITION
from wildlands.game import data
from wildlands.game.game import Game
from wildlands.game.saves import recording
from wildlands.game.view import knowledge
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Identity, Kit
from wildlands.sim.snapshot import restore
from wildlands.sim.world import World

Table = dict[str, Any]
_SYMBOLS = ascii_lowercase + "".join(sorted(glyph for glyph in GLYPHS if not glyph.isascii()))
_MOST_CARRIED = 999


def write(game: Game, mods: Sequence[Path], folder: Path) -> Path:
    """With the game's recording beside it. Raises `InputError`."""
    if game.staging:
        table = _staged(game.staging, game.world.content, data.loader(mods).content())
    elif game.last_fight:
        world = restore(game.world.content, game.world.rules, game.last_fight)
        table = _met(world, _revealed(game, world))
    else:
        raise InputError("There has been no fight to export.")
    rows = table["map"] + "\n" * (not table["map"].endswith("\n"))
    table["map"] = tomlkit.string(rows, multiline=True) if "'''" in rows else tomlkit.value(f"'''\n{rows}'''")
    needs = "".join(printable(f"# It needs --data {mod}") + "\n" for mod in mods)
    path = next(path for n in count(1) if not (path := folder / f"fight-{n}.toml").exists())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(needs + tomlkit.dumps(table), encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write '{path}': {error.strerror}.") from None
    if game.recording:
        recording.write(game.recording, path.with_suffix(".recording"))
    return path


def _staged(staging: Staging, content: Content, shipped: Content) -> Table:
    """Whatever was inherited, set or converted is written out."""
    table = staging.scenario.model_dump(mode="json", exclude_defaults=True)
    table["actor"] = {
        letter: role.model_dump(mode="json", exclude_defaults=True) | {"proper": role.proper, "side": role.side}
        for letter, role in staging.actors.items()
    }
    for kind, entries in content.tables.items():
        if own := {id: entry for id, entry in entries.items() if entry != shipped.tables[kind].get(id)}:
            table[kind] = {id: entry.model_dump(mode="json", exclude_none=True) for id, entry in own.items()}
    return table


def _revealed(game: Game, world: World) -> set[Entity]:
    """Who may be written out. While the run goes on, the file must not show anyone whom the player has yet to see."""
    if game.outcome:
        return set(world.entities())
    seen = game.seen_since | knowledge.perceived(world)
    if seen.isdisjoint(world.enemies_of(knowledge.leader(world))):
        raise InputError("You have seen none of the enemy in that fight, so there is nothing to export.")
    return seen


def _met(world: World, revealed: set[Entity]) -> Table:
    """The party and its friends against their enemies. There are 26 letters, and the nearest have them."""
    leader, symbols = knowledge.leader(world), {id: symbol for symbol, id in default_legend(world.content).items()}
    tiles = [[world.terrain.palette.tiles[number].id for number in row] for row in world.terrain.kinds.tolist()]
    spare = (symbol for symbol in _SYMBOLS if symbol not in symbols.values())
    legend = {next(spare): id for id in sorted({id for row in tiles for id in row} - symbols.keys())}
    symbols |= {id: symbol for symbol, id in legend.items()}
    rows = [[symbols[id] for id in row] for row in tiles]
    enemies = world.enemies_of(leader)
    allies = (e for e, _ in world.each(Actor) if world.is_up(e) and any(world.hostile(e, foe) for foe in enemies))
    present = {leader, *allies, *enemies} & revealed
    fighters = sorted(present, key=lambda e: (distance(world.where(leader), world.where(e)), e))
    actors = {}
    for letter, entity in zip(ascii_uppercase, fighters, strict=False):
        x, y = world.where(entity)
        rows[y][x], actors[letter] = letter, {"side": "red" if entity in enemies else "blue"} | _actor(world, entity)
    setting = world.setting
    weather = {"aware": False, "time": setting.time, "rain": setting.rain}
    return {
        "name": setting.name[:60],
        **weather,
        "map": "\n".join(map("".join, rows)),
        "legend": legend,
        "actor": actors,
    }


def _actor(world: World, entity: Entity) -> Table:
    who, actor, sheet = world.get(entity, Identity), world.get(entity, Actor), world.get(entity, Sheet)
    body, kit, alertness = world.get(entity, Body), world.get(entity, Kit), world.get(entity, Awareness).alertness
    held, pack = kits.wielded(kit), dict[str, int]()
    for item in (item for item in kit.items if item.kind == "supply" or not item.equipped):
        pack[item.id] = min(_MOST_CARRIED, pack.get(item.id, 0) + item.count)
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
        "edge": max(sheet.edge - sheet.power("edge"), sheet.edge > 0),
        "stats": {stat: level for stat, level in sheet.levels.items() if level > 1},
        "mastery": sheet.mastery,
        "school": sheet.school,
        "techniques": sheet.techniques,
        "styles": sheet.styles,
        "versus": sheet.versus,
        "perks": sheet.perks,
        "armor": [item.id for item in kits.worn(kit)],
        "armor_condition": {item.id: item.condition for item in kits.worn(kit) if item.condition < NEW_CONDITION},
        "pack": pack,
    }
    if held:
        fields |= {"weapon": held.id, "ammo": held.rounds and held.rounds[-1], "condition": max(1, held.condition)}
        fields |= {"familiarity": sheet.familiarity.get(held.id), "fittings": held.fittings}
    written = {key: _inline(value) for key, value in fields.items() if value}
    return written | {"proper": who.proper, "magazines": 0}


def _inline(value: object) -> object:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table

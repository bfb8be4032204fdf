"""A world as plain data, for saves and for places that wait to be visited again."""

import zlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from wildlands.content.catalog import Content
from wildlands.content.kinds.drawing import MAX_SIDE
from wildlands.sim.assembly import new_world
from wildlands.sim.components import COMPONENTS, Clock, Component, Entity, Setting
from wildlands.sim.elements import clouds
from wildlands.sim.ruleset import Ruleset
from wildlands.sim.stains import StainKind, Stains
from wildlands.sim.terrain import Kinds, Palette, Terrain
from wildlands.sim.world import UNCHARTED, World


class Snapshot(Struct):
    """Everything that is needed to make a world again."""

    seed: int
    setting: Setting
    clock: Clock
    size: tuple[int, int]
    tiles: list[str]  # the ids behind the numbers in `kinds` and `chart`, which differ when the data does
    kinds: bytes
    chart: bytes
    streams: dict[str, bytes]
    next_id: Entity
    entities: dict[Entity, dict[str, Any]]
    stains: dict[StainKind, bytes] = {}


def take_snapshot(world: World) -> Snapshot:
    """A copy of the world that shares nothing with it."""
    terrain = world.terrain
    tiles, (kinds, chart) = pack_tiles(terrain.palette, terrain.kinds, world.chart)
    return Snapshot(
        seed=world.seed,
        setting=_copy(world.setting),
        clock=_copy(world.clock),
        size=(terrain.width, terrain.height),
        tiles=tiles,
        kinds=kinds,
        chart=chart,
        streams={name: dice.state for name, dice in sorted(world.streams.items())},
        next_id=world.next_id,
        entities={entity: pack_components(world.components(entity)) for entity in world.entities()},
        stains=world.stains.pack(),
    )


def restore(content: Content, rules: Ruleset, snapshot: Snapshot) -> World:
    """A new world, as the frozen one was."""
    palette = Palette(content)
    numbers = [palette.index[id] for id in snapshot.tiles]
    terrain = Terrain(palette, unpack_tiles(snapshot.kinds, numbers, snapshot.size))
    world = new_world(content, rules, terrain, _copy(snapshot.setting), snapshot.seed)
    world.chart = unpack_tiles(snapshot.chart, numbers, snapshot.size)
    world.stains = Stains.unpack(snapshot.stains, snapshot.size)
    world.clock = _copy(snapshot.clock)
    for name, state in snapshot.streams.items():
        world.dice(name).state = state
    for entity, stored in snapshot.entities.items():
        world.spawn(unpack_components(stored, rules), entity)
    world.next_id = snapshot.next_id
    clouds.block_sight(world)
    return world


def pack_tiles(palette: Palette, *maps: Kinds) -> tuple[list[str], list[bytes]]:
    """The ids of the tiles that these maps use, and each map as compressed indexes into that list."""
    charted = np.concatenate([kinds[kinds != UNCHARTED] for kinds in maps])
    used = np.flatnonzero(np.bincount(charted))  # `np.unique` would import `numpy.ma`, and slow the launch
    # The extra entry at the end is where UNCHARTED, which is -1, is looked up.
    indexes = np.full(len(palette.tiles) + 1, UNCHARTED, dtype="<i2")
    indexes[used] = np.arange(len(used))
    ids = [palette.tiles[number].id for number in used]
    return ids, [zlib.compress(indexes[kinds].tobytes(), 1) for kinds in maps]


def unpack_tiles(packed: bytes, numbers: Sequence[int], size: tuple[int, int]) -> Kinds:
    """One map of `pack_tiles`. `numbers` gives today's palette number for each id that was listed."""
    width, height = size
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"a map of {width}x{height}")
    raw = zlib.decompressobj().decompress(packed, 2 * width * height)
    lookup = np.array([*numbers, UNCHARTED], dtype=np.int16)
    return lookup.take(np.frombuffer(raw, dtype="<i2")).reshape(height, width)


def pack_components(components: Iterable[Component]) -> dict[str, Any]:
    """One entity as plain data."""
    return {part.stored_as: msgspec.to_builtins(part, str_keys=True) for part in components}


def unpack_components(stored: dict[str, Any], rules: Ruleset) -> list[Component]:
    """The components that `pack_components` was given."""
    kinds = _kinds_by_name(rules.components)
    return [msgspec.convert(part, kinds[name], str_keys=True) for name, part in stored.items()]


@cache
def _kinds_by_name(extra: tuple[type[Component], ...]) -> dict[str, type[Component]]:
    return {kind.stored_as: kind for kind in (*COMPONENTS, *extra)}


def _copy(value: Any) -> Any:
    return msgspec.convert(msgspec.to_builtins(value), type(value))

"""A world as plain data, for saves and for places that wait to be visited again."""

import zlib
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct

from wildlands.content.catalog import Content
from wildlands.content.drawing import MAX_SIDE
from wildlands.sim.assembly import new_world
from wildlands.sim.components import COMPONENTS, Clock, Component, Entity, Setting
from wildlands.sim.ruleset import Ruleset
from wildlands.sim.systems import air
from wildlands.sim.terrain import Kinds, Palette, Terrain
from wildlands.sim.world import UNCHARTED, World


class Snapshot(Struct):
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


def freeze(world: World) -> Snapshot:
    terrain = world.terrain
    used = np.union1d(terrain.kinds, world.chart[world.chart != UNCHARTED])
    numbers = np.full(len(terrain.palette.tiles) + 1, UNCHARTED, dtype="<i2")
    numbers[used] = np.arange(len(used))
    return Snapshot(
        seed=world.seed,
        setting=_copy(world.setting),
        clock=_copy(world.clock),
        size=(terrain.width, terrain.height),
        tiles=[terrain.palette.tiles[number].id for number in used],
        kinds=zlib.compress(numbers[terrain.kinds].tobytes(), 1),
        chart=zlib.compress(numbers[world.chart].tobytes(), 1),
        streams={name: dice.state for name, dice in sorted(world.streams.items())},
        next_id=world.next_id,
        entities={
            entity: {type(part).__name__: msgspec.to_builtins(part, str_keys=True) for part in world.components(entity)}
            for entity in world.entities()
        },
    )


def thaw(content: Content, rules: Ruleset, snapshot: Snapshot) -> World:
    palette = Palette(content)
    numbers = np.array([*(palette.index[id] for id in snapshot.tiles), UNCHARTED], dtype=np.int16)
    width, height = snapshot.size
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError(f"a map of {width}x{height}")

    def unpack(packed: bytes) -> Kinds:
        raw = zlib.decompressobj().decompress(packed, 2 * width * height)
        return numbers.take(np.frombuffer(raw, dtype="<i2")).reshape(height, width)

    world = new_world(content, rules, Terrain(palette, unpack(snapshot.kinds)), _copy(snapshot.setting), snapshot.seed)
    world.chart = unpack(snapshot.chart)
    world.clock = _copy(snapshot.clock)
    for name, state in snapshot.streams.items():
        world.dice(name).state = state
    kinds: dict[str, type[Component]] = {kind.__name__: kind for kind in (*COMPONENTS, *rules.components)}
    for entity, parts in snapshot.entities.items():
        world.spawn((msgspec.convert(part, kinds[name], str_keys=True) for name, part in parts.items()), entity)
    world.next_id = snapshot.next_id
    air.hang_smoke(world)
    return world


def _copy(value: Any) -> Any:
    return msgspec.convert(msgspec.to_builtins(value), type(value))

"""The cameras and searchlights that the party has seen, and where they point."""

from typing import NamedTuple

from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity, Identity, Spotted, Wired
from wildlands.sim.stealth import devices, security
from wildlands.sim.world import UNCHARTED, World


class Cone(NamedTuple):
    """What a camera or a searchlight covers now, and what it will cover next round."""

    name: str
    origin: Point
    is_camera: bool
    now: frozenset[Point]
    next: frozenset[Point]


def cameras(world: World, me: Entity) -> list[Entity]:
    """The known cameras that would raise the alarm over `me`."""
    working = devices.working(world, "camera")
    return [camera for camera in working if world.find(camera, Spotted) and security.is_against(world, camera, me)]


def cones(world: World, me: Entity) -> list[Cone]:
    """The cones that matter to `me`, over the ground that has been charted. By day a searchlight does not."""
    found = [_cone(world, camera, is_camera=True) for camera in cameras(world, me)]
    if world.setting.time != "day":
        searchlights = [light for light in devices.working(world, "searchlight") if world.find(light, Spotted)]
        found += [_cone(world, light, is_camera=False) for light in searchlights]
    return found


def _cone(world: World, device: Entity, *, is_camera: bool) -> Cone:
    def charted(rounds_ahead: int) -> frozenset[Point]:
        return frozenset((x, y) for x, y in devices.cone(world, device, rounds_ahead) if world.chart[y, x] != UNCHARTED)

    return Cone(world.get(device, Identity).name, world.where(device), is_camera, charted(0), charted(1))


def filmed_tiles(world: World, me: Entity, rounds_ahead: int = 0) -> set[Point]:
    """The tiles on which a known camera would pick out `me`, in their present stance."""
    return {
        point
        for camera in cameras(world, me)
        for point in devices.cone(world, camera, rounds_ahead)
        if security.would_see(world, camera, me, point, rounds_ahead)
    }


def name_of(world: World, entity: Entity) -> str:
    """The name of something on the ground, with its state if it is a device that has been tampered with."""
    name = world.get(entity, Identity).name
    wired = world.find(entity, Wired)
    if wired is None or wired.state == "on":
        return name
    return f"{name} (off)" if wired.state == "found dead" else f"{name} ({wired.state})"

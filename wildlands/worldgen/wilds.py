"""A stretch of wilderness, grown from its land's recipe."""

from collections.abc import Sequence

import numpy as np
import tcod.noise

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.places import Growth, Land
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import Reach, connected
from wildlands.core.grid.points import Floats, Mask, Point, distance, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.blueprint import Blueprint, blank

_DIGGING = 12  # a way is cut through solid tiles only where going round would be this much longer
_PLACING_TRIES = 20


def grow(content: Content, land: Land, dice: Dice, ways: Sequence[Point] = ()) -> Blueprint:
    """`ways` are the directions in which the land's track, if it has one, leaves the map."""
    width, height = size = content.tuning(CampaignTuning).wild_size
    blueprint = blank(content, size, land.ground)
    for growth in land.growth:
        _spread(blueprint, growth, dice)
    centre = blueprint.arrival = width // 2, height // 2
    taken = np.zeros((height, width), dtype=bool)
    taken[centre[1] - 2 : centre[1] + 3, centre[0] - 2 : centre[0] + 3] = True
    blueprint.kinds[taken & blueprint.palette.column("opaque")[blueprint.kinds]] = blueprint.palette.index[land.ground]
    if land.track:
        for way in ways:
            taken |= _lay_track(blueprint, land.track, way, dice)
    pieces = dict(land.pieces)
    for _ in range(dice.between(*land.piece_count)):
        if pieces:
            piece = content[Map][dice.weighted(pieces)]
            _set_piece(content, blueprint, piece, taken, dice)
            if piece.caches or piece.fixtures:
                del pieces[piece.id]  # there may be many huts, but only one bandit camp
    blueprint.arrival = centre
    _join_up(blueprint, blueprint.palette.index[land.ground])
    return blueprint


def _noise(shape: tuple[int, ...], scale: int, dice: Dice) -> Floats:
    noise = tcod.noise.Noise(2, implementation=tcod.noise.Implementation.FBM, octaves=2, seed=dice.d(2**31 - 1))
    smooth = noise.sample_ogrid([np.arange(side) * 0.5 / scale for side in shape]) * (scale > 1)
    # The grain is all there is at scale 1. At other scales it breaks ties, of which the noise has many.
    grain = np.random.PCG64(dice.d(2**31 - 1)).random_raw(shape) / 2**64
    return np.asarray(smooth + grain / 1000)


def _spread(blueprint: Blueprint, growth: Growth, dice: Dice) -> None:
    index, kinds = blueprint.palette.index, blueprint.kinds
    heights = _noise(kinds.shape, growth.scale, dice)
    chosen = heights.argsort(axis=None).argsort().reshape(kinds.shape) < growth.share * kinds.size
    if growth.on:
        chosen &= np.isin(kinds, [index[id] for id in growth.on])
    kinds[chosen] = index[growth.tile]


def _lay_track(blueprint: Blueprint, tile: str, way: Point, dice: Dice) -> Mask:
    height, width = blueprint.kinds.shape
    (x, y), (dx, dy) = blueprint.arrival, way
    laid = np.zeros((height, width), dtype=bool)
    sway = dice.between(-4, 4)
    for along in np.linspace(0, 1, max(width, height)):
        bend = sway * np.sin(along * 2 * np.pi)
        at_x, at_y = round(x + dx * along * width / 2 - dy * bend), round(y + dy * along * height / 2 + dx * bend)
        laid[max(0, at_y - 1) : max(0, at_y + 2), max(0, at_x - 1) : max(0, at_x + 2)] = True
    blueprint.kinds[laid] = blueprint.palette.index[tile]
    return laid


def _set_piece(content: Content, blueprint: Blueprint, piece: Map, taken: Mask, dice: Dice) -> None:
    (height, width), (across, down) = taken.shape, piece.plan.size
    for _ in range(_PLACING_TRIES if across + 4 <= width and down + 4 <= height else 0):
        x, y = dice.between(2, width - across - 2), dice.between(2, height - down - 2)
        if not (area := taken[y - 1 : y + down + 1, x - 1 : x + across + 1]).any():
            area[:] = True
            blueprint.stamp(content, piece, (x, y), dice.between(0, 3))
            return


def _join_up(blueprint: Blueprint, ground: int) -> None:
    """Cuts ways until every open tile, and each edge of the map, can be walked to from the arrival."""
    kinds, (x, y) = blueprint.kinds, blueprint.arrival
    height, width = kinds.shape
    can_pass = blueprint.palette.column("passable")
    for point in ((x, y), (0, y), (width - 1, y), (x, 0), (x, height - 1)):
        if not can_pass[kinds[point[::-1]]]:
            kinds[point[::-1]] = ground
    passable = can_pass[kinds]
    for at_x, at_y in blueprint.fixtures:
        passable[at_y, at_x] = True  # what lies behind a locked door is not cut off
    digs = Reach(np.where(passable, 1, _DIGGING).astype(np.int32), (x, y))
    for pocket in points_of(passable & ~connected(passable, (x, y))):
        for step_x, step_y in digs.path_to(pocket):
            if not passable[step_y, step_x]:
                kinds[step_y, step_x] = ground


def muster(
    content: Content, terrain: Terrain, band: Band, arrival: Point, taken: set[Point], dice: Dice
) -> tuple[dict[Point, str], Point]:
    """Where a band's members stand, some way from the arrival, and the middle of their camp."""
    near, far = content.tuning(CampaignTuning).band_distance
    xs, ys, _ = terrain.walk_from(arrival).within()
    free = [p for p in zip(xs.tolist(), ys.tolist(), strict=True) if p not in taken and terrain.is_open(p)]
    camp = dice.pick([point for point in free if near <= distance(point, arrival) <= far] or free)
    around = terrain.walk_from(camp)
    members = [id for id, span in band.members.items() for _ in range(dice.between(*span))]
    spots = sorted((point for point in free if point != camp), key=lambda point: around.cost(point) or 0)
    spots = spots[: 10 * len(members)]
    return {spots.pop(dice.d(len(spots)) - 1): id for id in members if spots}, camp

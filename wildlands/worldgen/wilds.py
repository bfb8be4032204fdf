"""A stretch of wilderness, grown from its land's recipe."""

from collections.abc import Sequence

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Map, relief
from wildlands.content.kinds.places import Land
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.paths import Reach, connected
from wildlands.core.grid.points import Mask, Point, distance, points_of
from wildlands.sim.terrain import Terrain
from wildlands.worldgen.blueprint import MIRROR_ACROSS, MIRROR_DOWN, Blueprint, blank
from wildlands.worldgen.growth import patches

_DIGGING_COST = 12  # a way is cut through a solid tile only where going round would be this much longer
_CLEARING_RADIUS = 2  # tiles around the arrival
_TRACK_RADIUS = 1  # tiles to each side of its middle
_MOST_SWAY = 4  # tiles that a track may bend from the straight line
_PIECE_MARGIN = 2  # tiles between a set piece and the edge of the map
_PLACING_TRIES = 20
_CAMP_TILES_PER_MEMBER = 10


def grow(content: Content, land: Land, dice: Dice, ways: Sequence[Point] = ()) -> Blueprint:
    """Returns a map of this land, on which every open tile can be walked to from the centre.

    `ways` are the directions in which the land's track, if it has one, leaves the map.
    """
    width, height = content.tuning(CampaignTuning).wild_size
    blueprint = blank(content, (width, height), land.ground)
    ground = blueprint.palette.index[land.ground]
    for growth in land.growth:
        blueprint.kinds[patches(blueprint, growth, dice)] = blueprint.palette.index[growth.tile]

    centre = width // 2, height // 2
    blueprint.arrival = centre
    reserved = np.zeros((height, width), dtype=bool)  # where no set piece may go
    _mark_square(reserved, centre, _CLEARING_RADIUS)
    opaque = blueprint.palette.column("opaque")[blueprint.kinds]
    blueprint.kinds[reserved & opaque] = ground

    if land.track:
        for way in ways:
            reserved |= _lay_track(blueprint, land.track, way, dice)
    _scatter_pieces(content, blueprint, land, reserved, dice)
    blueprint.arrival = centre  # a piece may have had an arrival drawn on it
    _connect(blueprint, ground)
    return blueprint


def _mark_square(mask: Mask, centre: Point, radius: int) -> None:
    x, y = centre
    rows = slice(max(0, y - radius), max(0, y + radius + 1))
    columns = slice(max(0, x - radius), max(0, x + radius + 1))
    mask[rows, columns] = True


def _lay_track(blueprint: Blueprint, tile: str, way: Point, dice: Dice) -> Mask:
    """Lays an S-shaped track from the arrival to one edge, and returns the tiles that it covers."""
    height, width = blueprint.kinds.shape
    start_x, start_y = blueprint.arrival
    dx, dy = way
    laid = np.zeros((height, width), dtype=bool)
    sway = dice.between(-_MOST_SWAY, _MOST_SWAY)
    for along in np.linspace(0, 1, max(width, height)):
        bend = sway * np.sin(along * 2 * np.pi)
        x = round(start_x + dx * along * width / 2 - dy * bend)
        y = round(start_y + dy * along * height / 2 + dx * bend)
        _mark_square(laid, (x, y), _TRACK_RADIUS)
    blueprint.kinds[laid] = blueprint.palette.index[tile]
    return laid


def _scatter_pieces(content: Content, blueprint: Blueprint, land: Land, reserved: Mask, dice: Dice) -> None:
    weights = dict(land.pieces)
    for _ in range(dice.between(*land.piece_count)):
        if not weights:
            return
        piece = content[Map][dice.weighted(weights)]
        _place_piece(content, blueprint, piece, reserved, dice)
        if piece.caches or piece.fixtures:
            del weights[piece.id]  # there may be many huts, but only one bandit camp


def _place_piece(content: Content, blueprint: Blueprint, piece: Map, reserved: Mask, dice: Dice) -> None:
    """Stamps a piece on free ground, and reserves that ground. It is left out if no room is found."""
    height, width = reserved.shape
    piece_width, piece_height = piece.plan.size
    last_x = width - piece_width - _PIECE_MARGIN
    last_y = height - piece_height - _PIECE_MARGIN
    if min(last_x, last_y) < _PIECE_MARGIN:
        return
    for _ in range(_PLACING_TRIES):
        x = dice.between(_PIECE_MARGIN, last_x)
        y = dice.between(_PIECE_MARGIN, last_y)
        # The plot has a border of one tile, so that no two pieces touch.
        plot = reserved[y - 1 : y + piece_height + 1, x - 1 : x + piece_width + 1]
        if not plot.any():
            plot[:] = True
            blueprint.stamp(content, piece, (x, y), mirror=dice.between(0, MIRROR_ACROSS | MIRROR_DOWN))
            return


def _connect(blueprint: Blueprint, ground: int) -> None:
    """Cuts ways until every open tile, and each edge of the map, can be walked to from the arrival."""
    kinds = blueprint.kinds
    height, width = kinds.shape
    arrival = blueprint.arrival
    centre_x, centre_y = arrival
    exits = (0, centre_y), (width - 1, centre_y), (centre_x, 0), (centre_x, height - 1)
    can_pass = blueprint.palette.column("passable")
    for x, y in (arrival, *exits):
        if not can_pass[kinds[y, x]]:
            kinds[y, x] = ground

    passable = can_pass[kinds]
    for x, y in blueprint.fixtures:
        passable[y, x] = True  # what lies behind a locked door is not cut off
    footways = relief(blueprint.palette.tiles, kinds).footways()
    digging = Reach(np.where(passable, 1, _DIGGING_COST).astype(np.int32), arrival, ways=footways)
    for cut_off in points_of(passable & ~connected(passable, arrival, footways)):
        for x, y in digging.path_to(cut_off):
            if not passable[y, x]:
                kinds[y, x] = ground


def roll_members(band: Band, dice: Dice, companions: int = 0) -> list[str]:
    """Returns the template of each member of a band, in the order in which its data lists them."""
    members = []
    for group in [band.members, *[band.per_companion] * companions]:
        for template, (fewest, most) in group.items():
            members += [template] * dice.between(fewest, most)
    return members


def muster(
    terrain: Terrain, members: list[str], arrival: Point, apart: tuple[int, int], taken: set[Point], dice: Dice
) -> tuple[dict[Point, str], Point]:
    """Returns where a band's members stand, and the middle of their camp, which is `apart` from the arrival."""
    xs, ys, _ = terrain.walk_from(arrival).within()
    reachable = zip(xs.tolist(), ys.tolist(), strict=True)
    free = [point for point in reachable if point not in taken and terrain.is_open(point)]
    nearest, furthest = apart
    at_a_distance = [point for point in free if nearest <= distance(point, arrival) <= furthest]
    camp = dice.pick(at_a_distance or free)

    from_camp = terrain.walk_from(camp)
    spots = [point for point in free if point != camp]
    spots.sort(key=lambda point: from_camp.cost(point) or 0)
    spots = spots[: _CAMP_TILES_PER_MEMBER * len(members)]
    placed = {}
    for template in members:
        if spots:
            spot = spots.pop(dice.d(len(spots)) - 1)
            placed[spot] = template
    return placed, camp

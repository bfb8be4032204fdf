"""The way in to the generator: `generate` makes one floor of one place."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.generated.pieces import Piece
from wildlands.content.problems import InputError
from wildlands.core.dice import Dice
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point, add
from wildlands.worldgen import stamps
from wildlands.worldgen.blueprint import blank
from wildlands.worldgen.canvas import Canvas, Rejected
from wildlands.worldgen.floor import Floor
from wildlands.worldgen.stamps import Stamp
from wildlands.worldgen.steps import check, furnishing, garrison, gates, layout, pieces, plan, routes, scenery, stations

TRIES = 40
_ROOM_AROUND_A_HEART = (40, 28)


@dataclass(frozen=True)
class Place:
    """One place. The same values always give the same floors, in whatever order they are made."""

    generator: str
    seed: int
    name: str = ""  # sets apart the places that share a seed
    level: int = 1  # of a party that is a match for the first floor; each floor after it is a level higher
    garrison: str | None = None  # in place of one of the generator's
    floors: int | None = None  # in place of the generator's number
    heart: Stamp | None = None  # which the last floor is grown around
    further: str | None = None  # in place of the generator's own, for the floors after the first
    strength: float = 1  # the share of a full garrison that each floor has

    def dice(self, *purpose: object) -> Dice:
        """A stream of rolls that belongs to this place."""
        return Dice(self.seed, "place", self.generator, self.name, *purpose)

    def floor_count(self, content: Content) -> int:
        """How many floors it has."""
        return self.floors or self.dice("floors").between(*content[Generator][self.generator].floors)


def generate(content: Content, place: Place, number: int = 1, *, night: bool = False) -> Floor:
    """Makes a floor, counted from 1. The level decides only who guards it, and `night` only who is asleep.

    Raises `InputError` if there is no such floor, or if the generator's data fails every try.
    """
    count = place.floor_count(content)
    if not 1 <= number <= count:
        raise InputError(f"This {place.generator} has {counted(count, 'floor')}, so there is no floor {number}.")
    reasons = []
    for attempt in range(TRIES):
        canvas = _blank_canvas(content, place, number, attempt)
        try:
            _draw(canvas, _garrison(content, place))
        except Rejected as rejection:
            reasons.append(str(rejection))
            continue
        level = place.level + number - 1
        garrison.muster(
            canvas, _garrison(content, place).weakened(place.strength), level, place.dice("guards", number), night=night
        )
        return canvas.floor
    raise InputError(_explain_failure(place, number, reasons))


def sample_of(content: Content, piece: Piece, seed: int) -> Floor:
    """A piece on its own, on the floor of a place that it suits, for its designer to look at."""
    generators = list(content[Generator].values())
    generator = next(filter(piece.is_for, generators), generators[0])
    dice = Dice(seed, "sample")
    stamp = stamps.from_piece(content, piece, dice).moved(lambda point: add(point, (1, 1)))
    floor = Floor(generator, 1, 1, blank(content, add(piece.plan.size, (2, 2)), generator.tiles.floor[0]))
    canvas = Canvas(content, floor, dice, dice, heart=None)
    canvas.set_down(stamp)
    garrison.muster(canvas, _garrison(content, Place(generator.id, seed)), 1, dice, night=False)
    return floor


def _garrison(content: Content, place: Place) -> Garrison:
    choices = content[Generator][place.generator].garrisons
    return content[Garrison][place.garrison or place.dice("garrison").weighted(choices)]


def _blank_canvas(content: Content, place: Place, number: int, attempt: int) -> Canvas:
    generator = content[Generator][place.generator]
    further = place.further or generator.further
    if number > 1 and further:
        generator = content[Generator][further]
    count = place.floor_count(content)
    shared = place.dice("outline")
    width = shared.between(*generator.width)
    height = shared.between(*generator.height)
    if place.heart:
        width = max(width, place.heart.size[0] + _ROOM_AROUND_A_HEART[0])
        height = max(height, place.heart.size[1] + _ROOM_AROUND_A_HEART[1])
    floor = Floor(generator, number, count, blank(content, (width, height), generator.tiles.ground))
    heart = place.heart if floor.is_last else None
    return Canvas(content, floor, place.dice("floor", number, attempt), shared, heart)


def _draw(canvas: Canvas, holders: Garrison) -> None:
    """One try at all that does not depend on the level or the hour. Raises `Rejected`."""
    wanted = plan.draw_plan(canvas.generator.plan, canvas.dice)
    layout.lay_out(canvas)
    joined = routes.fit_plan(canvas, wanted)
    gates.open_ways(canvas, wanted, joined)
    canvas.floor.front_way = _parting(joined.front, joined.back)
    canvas.floor.back_way = _parting(joined.back, joined.front)
    furnishing.give_purposes(canvas)
    scenery.dress(canvas)
    furnishing.place_essentials(canvas)
    pieces.set_pieces(canvas)
    furnishing.furnish(canvas)
    scenery.finish(canvas)
    stations.find_stations(canvas, joined, holders.alarm)
    check.check(canvas)


def _parting(way: routes.Route, other_way: routes.Route) -> Point:
    """The first door or tunnel of a way that the other does not share, or else where it ends."""
    link = next((link for link in way if link.kind != "open" and link not in other_way), way[-1])
    _, at, _ = link.spots[len(link.spots) // 2]
    return at


def _explain_failure(place: Place, number: int, reasons: Sequence[str]) -> str:
    commonest, times = Counter(reasons).most_common(1)[0]
    return (
        f"Generator '{place.generator}' made no good floor {number} from seed {place.seed} in {TRIES} tries. "
        f"In {times} of them, {commonest}. Try a larger map, smaller rooms or less furniture."
    )

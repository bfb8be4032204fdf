"""Brief pictures of what just happened. They change nothing in the game, and any key skips them.

Nothing is drawn on a tile that is out of sight, and nothing leads back to someone whom the party cannot see.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, line, octant
from wildlands.game.view.field import View
from wildlands.sim.components import Entity
from wildlands.sim.events import (
    Afflicted,
    Appeared,
    Attacked,
    AttackedTile,
    Broke,
    Event,
    Healed,
    Moved,
    Sprayed,
    Threw,
    TossedStone,
    UsedAbility,
    WentOff,
    WoundUp,
)
from wildlands.ui.scenery import noise
from wildlands.ui.widgets.theme import THEME, blend

_TRACERS = ("──", "\\ ", "│ ", "/ ")  # by octant; opposite directions look the same
_SPARKS = ("∙ ", " ,", "' ", " ·", "` ")
_MUZZLE_RADIUS = 4
_BLAST_RADIUS = 8
_TRACER_TAIL = 7  # tiles, over which it fades
_FAINTEST_TRACER = 0.7  # as a share of the way to black
_FLIGHT_FRAMES = 3
# Players expect their own attacks, but need time to see who else has fired.
_OWN_SHOT = 0.12  # seconds
_OTHERS_SHOT = 0.26
# The stages of a fireball, from its front to what it leaves: glyphs, their colour, and the colour behind them.
_FIREBALL: tuple[tuple[str, Rgb, Rgb | None], ...] = (
    ("**", (255, 255, 240), (255, 186, 64)),
    ("▒░", (255, 200, 80), (214, 88, 16)),
    ("░░", (240, 110, 36), (120, 34, 12)),
    ("░░", (110, 96, 90), None),
)


class Spark(NamedTuple):
    """Glyphs that are drawn over one tile for one frame."""

    point: Point
    glyphs: str
    color: Rgb
    tint: Rgb | None = None


class Flash(NamedTuple):
    """A light that lasts for one frame."""

    point: Point
    radius: int
    color: Rgb


class Frame(NamedTuple):
    """One step of an animation. `focus` is a tile for the camera to keep in view."""

    seconds: float
    sparks: tuple[Spark, ...] = ()
    focus: Point | None = None
    flash: Flash | None = None


def frames(view: View, events: Iterable[Event]) -> Iterator[Frame]:
    """Yields the animation of these events, in their order."""
    for event in events:
        for frame in _frames_of(view, event):
            yield frame._replace(sparks=tuple(spark for spark in frame.sparks if _is_in_sight(view, spark.point)))


def _frames_of(view: View, event: Event) -> Iterable[Frame]:
    match event:
        case Moved(actor) if view.fighting and view.figure(actor).relation in ("enemy", "friend"):
            return [Frame(0.03)]
        case Attacked():
            return _attack(view, event)
        case AttackedTile(actor, point, manner="shot"):
            return _shot(view, actor, [point], _ricochet(view, point))
        case Sprayed(actor, (x, y), radius):
            return _shot(view, actor, [(x, y), (x - radius, y + radius), (x + radius, y - radius)], [])
        case Threw(actor, _, point) | TossedStone(actor, point):
            return _throw(view, actor, point)
        case WentOff(_, point, area, True):
            return _explosion(view, point, area)
        case Broke(point) if _is_in_sight(view, point):
            return [Frame(0.04, tuple(_burst(view, point, view.content.tuning(SceneryTuning).debris, count=5)))]
        case UsedAbility() | WoundUp() | Healed() | Afflicted() | Appeared():
            return _effect(view, event)
    return []


def _is_in_sight(view: View, point: Point) -> bool:
    return view.holds(point) and view.visible.item(point[1], point[0])


def _place_of(view: View, person: Entity) -> Point | None:
    """Returns where someone is, if the party knows."""
    return next((figure.point for figure in view.figures if figure.id == person), None)


def _effect(view: View, event: UsedAbility | WoundUp | Healed | Afflicted | Appeared) -> Iterator[Frame]:
    """An ability spreads over its tiles from its user, and then they all flash."""
    start = _place_of(view, event.actor)
    if start is None:
        return
    if not isinstance(event, UsedAbility | WoundUp):
        glyphs, color = ("**", THEME.danger) if isinstance(event, Afflicted) else ("++", THEME.good)
        yield Frame(0.06, (Spark(start, glyphs, THEME.bright, color),))
        return
    seen = [point for point in event.tiles if _is_in_sight(view, point)]
    seen.sort(key=lambda point: distance(start, point))
    glyphs = "XX" if isinstance(event, WoundUp) else "▒▒"
    if seen:
        for points in (seen[: len(seen) // 2], seen):
            yield Frame(0.1, tuple(Spark(point, glyphs, THEME.accent) for point in points), focus=seen[-1])


def _attack(view: View, attack: Attacked) -> Iterable[Frame]:
    end = _place_of(view, attack.target)
    if end is None:
        return []
    is_shot = not attack.verb  # Only a blow has a verb of its own.
    impact = []
    if attack.result == "hit":
        tuning = view.content.tuning(SceneryTuning)
        spray = tuning.muzzle if view.status(attack.target).machine else blend(tuning.blood, THEME.danger, 0.5)
        impact = [*_burst(view, end, spray, count=3), Spark(end, "**", THEME.bright, THEME.danger)]
    elif is_shot and attack.result != "jammed":
        impact = _ricochet(view, end)
    if is_shot and attack.result != "jammed":
        return _shot(view, attack.actor, [end], impact)
    return [Frame(_seconds_for(view, attack.actor), tuple(impact), end)]


def _seconds_for(view: View, attacker: Entity) -> float:
    return _OWN_SHOT if attacker == view.me else _OTHERS_SHOT


def _shot(view: View, shooter: Entity, ends: Sequence[Point], impact: list[Spark]) -> Iterator[Frame]:
    """The muzzle flashes, a tracer flies to each end, and the impact follows. A hidden shooter shows only that."""
    seconds = _seconds_for(view, shooter)
    start = _place_of(view, shooter)
    if start is None:
        yield Frame(seconds, tuple(impact))
        return
    color = view.content.tuning(SceneryTuning).muzzle
    focus = start if ends[0] == view.here else ends[0]
    taken = {figure.point for figure in view.figures if figure.state == "up"}
    sparks: list[Spark] = []
    for step in range(1, _FLIGHT_FRAMES + 1):
        flown = step / _FLIGHT_FRAMES
        sparks = [spark for end in ends for spark in _tracer(start, end, flown, color) if spark.point not in taken]
        flash = Flash(start, _MUZZLE_RADIUS, blend(color, (0, 0, 0), (step - 1) / _FLIGHT_FRAMES))
        yield Frame(seconds / 2 / _FLIGHT_FRAMES, tuple(sparks), focus, flash)
    afterglow = [spark._replace(color=blend(color, THEME.void, _FAINTEST_TRACER)) for spark in sparks]
    yield Frame(seconds / 2, (*afterglow, *impact), focus)


def _tracer(start: Point, end: Point, flown: float, color: Rgb) -> Iterator[Spark]:
    """A round that has `flown` a share of its way is white at its head, and fades behind."""
    if start == end:
        return
    path = line(start, end)[:-1]
    glyphs = _TRACERS[octant(start, end) % 4]
    for behind, point in enumerate(reversed(path[: round(len(path) * flown)])):
        faded = blend(color, THEME.void, min(_FAINTEST_TRACER, behind / _TRACER_TAIL))
        yield Spark(point, glyphs, faded if behind else THEME.bright)


def _ricochet(view: View, point: Point) -> list[Spark]:
    return _burst(view, point, view.content.tuning(SceneryTuning).muzzle, count=2)


def _burst(view: View, centre: Point, color: Rgb, count: int) -> list[Spark]:
    """Flecks on so many of the tiles around a point. They never cover anyone."""
    first = int(noise.at(noise.SPECKLE, centre, noise.leap(view.round)) * len(DIRECTIONS))
    taken = {figure.point for figure in view.figures}
    sparks = []
    for number in range(count):
        point = add(centre, DIRECTIONS[(first + 3 * number) % len(DIRECTIONS)])
        if point not in taken:
            sparks.append(Spark(point, _SPARKS[(first + number) % len(_SPARKS)], color))
    return sparks


def _throw(view: View, thrower: Entity, goal: Point) -> Iterator[Frame]:
    start = _place_of(view, thrower)
    if start is None:
        return
    focus = goal if _is_in_sight(view, goal) else None
    for point in line(start, goal)[1::2]:
        if _is_in_sight(view, point):
            yield Frame(0.025, (Spark(point, "• ", THEME.bright),), focus)


def _explosion(view: View, centre: Point, area: Iterable[Point]) -> Iterator[Frame]:
    """A fireball spreads in rings, and cools to smoke behind its front."""
    seen = {point: distance(centre, point) for point in area if _is_in_sight(view, point)}
    if not seen:
        return
    is_centre_seen = _is_in_sight(view, centre)
    focus = centre if is_centre_seen else next(iter(seen))
    color = view.content.tuning(SceneryTuning).blast
    steps = max(seen.values()) + len(_FIREBALL)
    for step in range(steps):
        sparks = []
        for point, apart in seen.items():
            raggedness = round(noise.at(noise.SPECKLE, point))
            stage = step - apart + raggedness
            if 0 <= stage < len(_FIREBALL):
                sparks.append(Spark(point, *_FIREBALL[stage]))
        flash = Flash(centre, _BLAST_RADIUS, blend(color, (0, 0, 0), step / steps)) if is_centre_seen else None
        yield Frame(0.36 / steps, tuple(sparks), focus, flash)

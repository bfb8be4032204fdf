"""Brief pictures of what just happened. They change nothing in the game, and any key skips them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point, distance, line, octant
from wildlands.game.view.field import View
from wildlands.sim.events import Attacked, Bled, Event, Hurt, Moved, Sprayed, Threw, WentOff
from wildlands.ui.widgets.theme import THEME

_TRACERS = ("──", "\\ ", "│ ", "/ ")

Stains = dict[Point, tuple[Rgb, float]]  # a colour, and how much of it


class Spark(NamedTuple):
    point: Point
    glyphs: str
    color: Rgb
    tint: Rgb | None = None


class Frame(NamedTuple):
    seconds: float
    sparks: tuple[Spark, ...] = ()
    focus: Point | None = None
    flash: tuple[Point, int] | None = None  # and its radius


def stain(stains: Stains, view: View, events: Iterable[Event]) -> None:
    """Blood where people were hurt, and soot where things blew up."""
    for event in events:
        match event:
            case Hurt(actor, damage=damage) | Bled(actor, damage) if damage and not view.status(actor).machine:
                point = view.figure(actor).point
                stains[point] = THEME.blood, min(0.9, stains.get(point, (THEME.blood, 0.3))[1] + damage / 30)
            case WentOff(_, centre, area, True):
                stains.update((point, (THEME.void, 0.8 / max(1, distance(centre, point)))) for point in area)


def frames(view: View, events: Iterable[Event]) -> Iterator[Frame]:
    for event in events:
        match event:
            case Moved(actor) if view.fighting and view.figure(actor).relation in ("enemy", "friend"):
                yield Frame(0.03)
            case Attacked(actor, target, verb=verb, result=result):
                start, end = view.figure(actor).point, view.figure(target).point
                shown = [point for point in line(start, end)[:-1] if view.visible[point[::-1]] and not verb]
                tracer = tuple(Spark(point, _TRACERS[octant(start, end) % 4], THEME.accent) for point in shown)
                if result == "hit":
                    tracer += (Spark(end, "**", THEME.bright, THEME.danger),)
                seen_firing = not verb and any(figure.id == actor for figure in view.figures)
                flash = (start, 1 if view.time == "day" else 3) if seen_firing else None
                yield Frame(0.06 if actor == view.me else 0.22, tracer, start if target == view.me else end, flash)
            case Sprayed(actor, point, radius):
                rays = (line(view.figure(actor).point, (point[0] + n, point[1] - n)) for n in (-radius, 0, radius))
                yield Frame(0.2, tuple(Spark(at, "· ", THEME.accent) for ray in rays for at in ray[:-1]), point)
            case Threw(actor, _, point):
                flight = line(view.figure(actor).point, point)[1::2]
                yield from (Frame(0.025, (Spark(at, "• ", THEME.bright),), point) for at in flight)
            case WentOff(_, point, area, True):
                seen = [at for at in area if view.visible[at[::-1]]]
                for reach, glyphs, color in (
                    (1, "██", THEME.bright),
                    (99, "▓▓", THEME.accent),
                    (99, "░░", THEME.danger),
                ):
                    sparks = tuple(Spark(at, glyphs, color) for at in seen if distance(at, point) <= reach)
                    yield from [Frame(0.08, sparks, point, (point, 6))] * bool(seen)

"""Brief pictures of what just happened. They change nothing in the game, and any key skips them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.game.view import View
from wildlands.grid.points import Point, line, octant
from wildlands.sim.events import Attacked, Event, Moved
from wildlands.ui.theme import THEME

_TRACERS = ("──", "\\ ", "│ ", "/ ")


class Spark(NamedTuple):
    point: Point
    glyphs: str
    color: Rgb
    tint: Rgb | None = None


class Frame(NamedTuple):
    seconds: float
    sparks: tuple[Spark, ...] = ()
    focus: Point | None = None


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
                yield Frame(0.04 if actor == view.me else 0.22, tracer, start if target == view.me else end)

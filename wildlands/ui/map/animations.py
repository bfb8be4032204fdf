"""Brief pictures of what just happened. They change nothing in the game, and any key skips them."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point, distance, line, octant
from wildlands.game.view.field import View
from wildlands.sim.events import (
    Afflicted,
    Appeared,
    Attacked,
    AttackedTile,
    Bled,
    Event,
    Healed,
    Hurt,
    Moved,
    Sprayed,
    Threw,
    TossedStone,
    UsedAbility,
    WentOff,
    WoundUp,
)
from wildlands.ui.widgets.theme import THEME

_TRACERS = ("──", "\\ ", "│ ", "/ ")  # by octant; opposite directions look the same
_BLAST_FLASH_RADIUS = 6
_FAINTEST_BLOOD = 0.3
_DARKEST_BLOOD = 0.9
_DAMAGE_TO_SOAK = 30  # So much damage would add a whole share of blood to a tile.
_DARKEST_SOOT = 0.8

Stains = dict[Point, tuple[Rgb, float]]  # a colour, and how much of it


class Spark(NamedTuple):
    """Glyphs that are drawn over one tile for one frame."""

    point: Point
    glyphs: str
    color: Rgb
    tint: Rgb | None = None


class Frame(NamedTuple):
    """One step of an animation. `focus` is a tile for the camera to keep in view."""

    seconds: float
    sparks: tuple[Spark, ...] = ()
    focus: Point | None = None
    flash: tuple[Point, int] | None = None  # and its radius


def stain(stains: Stains, view: View, events: Iterable[Event]) -> None:
    """Adds blood where people were hurt, and soot where things blew up."""
    for event in events:
        match event:
            case Hurt(actor, damage=damage) | Bled(actor, damage) if damage and not view.status(actor).machine:
                point = view.figure(actor).point
                _, share = stains.get(point, (THEME.blood, _FAINTEST_BLOOD))
                stains[point] = THEME.blood, min(_DARKEST_BLOOD, share + damage / _DAMAGE_TO_SOAK)
            case WentOff(_, centre, area, True):
                for point in area:
                    stains[point] = THEME.void, _DARKEST_SOOT / max(1, distance(centre, point))


def frames(view: View, events: Iterable[Event]) -> Iterator[Frame]:
    """Yields the animation of these events, in their order."""
    for event in events:
        match event:
            case Moved(actor) if view.fighting and view.figure(actor).relation in ("enemy", "friend"):
                yield Frame(0.03)
            case Attacked():
                yield _attack_frame(view, event)
            case AttackedTile(actor, point, manner="shot"):
                yield Frame(0.12, tuple(_tracer(view, view.figure(actor).point, point)), focus=point)
            case Sprayed(actor, point, radius):
                yield _spray_frame(view.figure(actor).point, point, radius)
            case Threw(actor, _, point) | TossedStone(actor, point):
                for in_flight in line(view.figure(actor).point, point)[1::2]:
                    yield Frame(0.025, (Spark(in_flight, "• ", THEME.bright),), focus=point)
            case WentOff(_, point, area, True):
                yield from _explosion_frames(view, point, area)
            case UsedAbility() | WoundUp() | Healed() | Afflicted() | Appeared():
                yield from _effect_frames(view, event)


def _effect_frames(view: View, event: UsedAbility | WoundUp | Healed | Afflicted | Appeared) -> Iterator[Frame]:
    """An ability spreads over its tiles from its user, and then they all flash."""
    start = view.figure(event.actor).point
    if not isinstance(event, UsedAbility | WoundUp):
        glyphs, color = ("**", THEME.danger) if isinstance(event, Afflicted) else ("++", THEME.good)
        yield Frame(0.06, (Spark(start, glyphs, THEME.bright, color),))
        return
    seen = sorted(((x, y) for x, y in event.tiles if view.visible[y, x]), key=lambda point: distance(start, point))
    glyphs = "XX" if isinstance(event, WoundUp) else "▒▒"
    if seen:
        for points in (seen[: len(seen) // 2], seen):
            yield Frame(0.1, tuple(Spark(point, glyphs, THEME.accent) for point in points), focus=seen[-1])


def _tracer(view: View, start: Point, end: Point) -> list[Spark]:
    glyphs = _TRACERS[octant(start, end) % 4]
    return [Spark((x, y), glyphs, THEME.accent) for x, y in line(start, end)[:-1] if view.visible[y, x]]


def _attack_frame(view: View, attack: Attacked) -> Frame:
    start = view.figure(attack.actor).point
    end = view.figure(attack.target).point
    sparks = []
    flash = None
    is_shot = not attack.verb  # Only a blow has a verb of its own.
    if is_shot:
        sparks = _tracer(view, start, end)
        if any(figure.id == attack.actor for figure in view.figures):
            flash = (start, 1 if view.time == "day" else 3)
    if attack.result == "hit":
        sparks.append(Spark(end, "**", THEME.bright, THEME.danger))
    # Players expect their own attacks, but need time to see who else has fired.
    seconds = 0.06 if attack.actor == view.me else 0.22
    focus = start if attack.target == view.me else end
    return Frame(seconds, tuple(sparks), focus, flash)


def _spray_frame(start: Point, centre: Point, radius: int) -> Frame:
    sparks = []
    for spread in (-radius, 0, radius):
        ray = line(start, (centre[0] + spread, centre[1] - spread))
        sparks += [Spark(point, "· ", THEME.accent) for point in ray[:-1]]
    return Frame(0.2, tuple(sparks), focus=centre)


def _explosion_frames(view: View, centre: Point, area: Iterable[Point]) -> Iterator[Frame]:
    seen = [(x, y) for x, y in area if view.visible[y, x]]
    if not seen:
        return
    core = [point for point in seen if distance(point, centre) <= 1]
    for points, glyphs, color in ((core, "██", THEME.bright), (seen, "▓▓", THEME.accent), (seen, "░░", THEME.danger)):
        sparks = tuple(Spark(point, glyphs, color) for point in points)
        yield Frame(0.08, sparks, focus=centre, flash=(centre, _BLAST_FLASH_RADIUS))

"""What a stealthy hero does on the way: a stone for a sentry, a lamp put out, a terminal worked, a body hidden."""

from collections.abc import Iterator

from wildlands.core.grid.points import Point, distance, octant, points_of, turn_between
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Command, HideBody, Operate, TendLamp, TossStone
from wildlands.sim.stealth.stones import GOES_TO_LOOK

FAIR_ODDS = 0.6  # of a task at a terminal
_WORTH_A_STONE = 0.3  # the chance of being noticed on the next step
_BACK_TURNED = 3  # eighths of a turn, between where a sentry looks and where the hero is


def before_step(view: View, step: Point) -> Command | None:
    """Returns a trick to play before stepping to this tile, if any would help."""
    for command in _tricks(view, step):
        if not view.quote(command).refusal:
            return command
    return None


def at_terminal(view: View) -> Operate | None:
    """Returns the first task with fair odds at a terminal within reach. The best of each pair is listed first."""
    for deed in view.deeds:
        if isinstance(deed.command, Operate) and (view.quote(deed.command).chance or 0) >= FAIR_ODDS:
            return deed.command
    return None


def _tricks(view: View, step: Point) -> Iterator[Command]:
    if task := at_terminal(view):
        yield task
    if not view.enemies:
        return
    for deed in view.deeds:
        match deed.command:
            case TendLamp(lit=False) if view.time != "day":
                yield deed.command
            case HideBody(body) if view.figure(body).relation == "enemy":
                yield deed.command
    if view.hazards.noticed_by_any([step])[0] >= _WORTH_A_STONE:
        yield from _stones(view, step)


def _stones(view: View, step: Point) -> Iterator[TossStone]:
    """Yields a throw that would turn the back of the nearest sentry who is looking this way, and rouse nobody."""
    sentry = next((enemy for enemy in view.enemies if _faces(enemy, step)), None)
    if sentry is None:
        return
    toward_hero = octant(sentry.point, step)
    behind = [
        point
        for point in points_of(view.visible)
        if distance(point, sentry.point) > 1 and turn_between(octant(sentry.point, point), toward_hero) >= _BACK_TURNED
    ]
    for point in sorted(behind, key=lambda point: distance(point, sentry.point)):
        outlook = view.quote(TossStone(point)).outlook
        if outlook is None:
            continue
        rows = outlook().rows
        if any(row.alarm for row in rows):
            return
        if any(row.label == sentry.name and row.value == GOES_TO_LOOK for row in rows):
            yield TossStone(point)
        return


def _faces(enemy: Figure, point: Point) -> bool:
    is_calm = enemy.alertness in ("unaware", "suspicious")
    return is_calm and turn_between(enemy.facing, octant(enemy.point, point)) <= 1

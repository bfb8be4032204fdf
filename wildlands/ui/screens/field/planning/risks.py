"""What could happen to someone on a tile, and on the way to it."""

from collections.abc import Sequence

from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point
from wildlands.game.view.field import View
from wildlands.game.view.tactics import Leg, Route
from wildlands.sim.components import Entity
from wildlands.sim.rows import percent
from wildlands.ui import confirmations
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.map_view import is_roomy, leave_gap, risk_color
from wildlands.ui.widgets.pane import Pane, fit
from wildlands.ui.widgets.theme import THEME

_SHORT_COVER_NAMES = ("open", "part", "good")
_YOUR_COLUMN = 5  # cells wide


def draw_exposure(view: View, side: Pane, point: Point, *, with_yours: bool) -> None:
    """Lists who could hit someone on this tile, the most dangerous first, and perhaps your chance to hit each."""
    hazards = view.hazards
    chances = hazards.exposure_at(point)
    if not chances:
        return
    leave_gap(side)
    if with_yours:
        side.heading("From here", "they  you")
    else:
        side.heading("They hit you there")
    covers = dict(zip(hazards.seen, hazards.cover([point])[:, 0].tolist(), strict=True))
    has_total = len(chances) > 1
    rows = 8 if is_roomy(side) else 3
    if has_total:
        rows -= 1
    for enemy in sorted(chances, key=lambda enemy: -chances[enemy])[:rows]:
        yours = view.positions.chance_from(point, enemy) if with_yours else None
        if enemy in hazards.unseen:
            _draw_unseen_attacker(view, side, enemy, chances[enemy], yours)
        else:
            _draw_seen_attacker(view, side, enemy, chances[enemy], covers[enemy], yours)
    if has_total:
        [total] = hazards.hit_by_any([point])
        shown = hazards.percent(total) if hazards.unseen else percent(total)
        _draw_attacker(
            side, "Any of them", shown, total, words=f"Any of them hits {shown}", yours=0 if with_yours else None
        )


def _draw_unseen_attacker(view: View, side: Pane, enemy: Entity, chance: float, yours: float | None) -> None:
    name = view.name_of_contact(enemy)
    shown = view.hazards.percent(chance)
    _draw_attacker(side, f"? {name}", shown, chance, words=f"{name}, out of sight, hits {shown}", yours=yours)


def _draw_seen_attacker(view: View, side: Pane, enemy: Entity, chance: float, cover: int, yours: float | None) -> None:
    name = view.name_of_contact(enemy)
    cover_name = _SHORT_COVER_NAMES[cover] if cover <= GOOD else ""
    shelter = f" (your cover: {cover_name})" if cover_name else ""
    words = f"{name} hits {percent(chance)}{shelter}"
    if yours is not None:
        words += f"; you hit {percent(yours)}"
    _draw_attacker(side, name, f"{cover_name} {percent(chance):>4}", chance, words=words, yours=yours)


def _draw_attacker(side: Pane, name: str, theirs: str, chance: float, *, words: str, yours: float | None) -> None:
    """Draws one row of the exposure. `theirs` is their `chance` as it is shown, and `words` is for text mode."""
    right = side.width
    if yours is not None:
        shown = percent(yours) if yours else "-"
        side.paint(right - len(shown), side.y, shown, THEME.good if yours else THEME.faint)
        right -= _YOUR_COLUMN
    side.say(words, side.y)
    side.paint(0, side.y, fit(name, right - len(theirs) - 1), THEME.dim)
    side.paint(right - len(theirs), side.y, theirs, risk_color(chance))
    side.y += 1


def draw_route(view: View, board: Board, side: Pane, route: Route) -> None:
    """Tints a route on the map, and lists what it costs and what may happen on the way."""
    legs = route.legs
    leave_gap(side)
    cost = f"{legs[-1].spent} of {view.points} AP" if view.fighting else counted(len(legs), "step")
    side.heading("The way", cost)
    for point, _, risk in legs:
        color = THEME.dim if risk is None else risk_color(max(risk.noticed, risk.fired_on))
        board.tint(point, color, 0.45)
    if route.gets_away < 1:
        side.pair("Break away first", percent(route.gets_away), fg=THEME.danger, label_fg=THEME.danger)
    if view.tactics.is_run(legs[-1].point):
        side.paragraph("Shots after this are fired on the run.", THEME.warning)
    for drop in route.drops:
        side.paragraph(drop, THEME.danger)
    if route.swaps:
        side.paragraph(f"Changes places with {' and '.join(route.swaps)}.", THEME.warning)
    if hazard := confirmations.hazard_warning(view, [leg.point for leg in legs]):
        side.paragraph(hazard, THEME.danger)
    if view.hazards.seen or view.hazards.unseen or view.hazards.filmed:
        _draw_risks(view, side, legs)


def _draw_risks(view: View, side: Pane, legs: Sequence[Leg]) -> None:
    """Draws a table of the risks run so far at each step. A step beyond this turn's AP has none."""
    hazards = view.hazards
    steps = [(leg.spent, leg.risk) for leg in legs if leg.risk]
    if not steps:
        return
    if hazards.estimated:
        side.line("~ marks an estimate.", THEME.dim)
    if len(steps) > side.room - 2:
        # There is no room for every step, so those that add no risk are left out. The last is always kept.
        risks = [risk for _, risk in steps]
        changes = [step for number, step in enumerate(steps[:-1]) if risks[number] != risks[number - 1]]
        steps = [*changes, steps[-1]]
    width = (side.width - 2) // 3
    titles = "".join(title.rjust(width) for title in ("seen", "shot", "hit"))
    side.spans([(f"AP{titles}", THEME.dim)], words="")
    for spent, risk in steps[-max(1, side.room - 1) :]:
        spans = [(f"{spent:2}", THEME.dim)]
        for chance in risk:
            spans.append((hazards.percent(chance).rjust(width), risk_color(chance) if chance else THEME.faint))
        seen, shot_at, hit = map(hazards.percent, risk)
        side.spans(spans, words=f"After {spent} spent: seen {seen}, shot at {shot_at}, hit {hit}")
    if legs[-1].risk is None:
        side.line("Then you stop, for now.", THEME.dim)

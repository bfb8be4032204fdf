"""What could happen to someone on a tile, and on the way to it."""

from collections.abc import Sequence
from typing import NamedTuple

from wildlands.core.grammar import counted
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point
from wildlands.game.view.field import View
from wildlands.game.view.tactics import Leg, Route
from wildlands.sim.components import Entity
from wildlands.sim.danger import Risk
from wildlands.sim.rows import percent
from wildlands.ui import confirmations
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.map_view import is_roomy, leave_gap, risk_color
from wildlands.ui.widgets.contacts import last_words
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_SHORT_COVER_NAMES = ("open", "part", "good")
_YOUR_COLUMN = 5  # cells wide


class _Column(NamedTuple):
    field: str  # of a `Risk`
    title: str
    spoken: str


_COLUMNS = (_Column("noticed", "seen", "seen"), _Column("fired_on", "shot", "shot at"), _Column("hit", "hit", "hit"))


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
    # Every enemy out of sight has some slight chance. The total counts them, and they get no row each.
    slight = [enemy for enemy in hazards.unseen if has_total and not hazards.is_notable(chances[enemy])]
    for enemy in sorted(chances.keys() - slight, key=lambda enemy: (-chances[enemy], enemy))[:rows]:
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
    _draw_attacker(side, name, shown, chance, words=f"{name}, out of sight, hits {shown}", yours=yours, mark="? ")


def _draw_seen_attacker(view: View, side: Pane, enemy: Entity, chance: float, cover: int, yours: float | None) -> None:
    name = view.name_of_contact(enemy)
    cover_name = _SHORT_COVER_NAMES[cover] if cover <= GOOD else ""
    shelter = f" (your cover: {cover_name})" if cover_name else ""
    words = f"{name} hits {percent(chance)}{shelter}"
    if yours is not None:
        words += f"; you hit {percent(yours)}"
    _draw_attacker(side, name, f"{cover_name} {percent(chance):>4}", chance, words=words, yours=yours)


def _draw_attacker(
    side: Pane, name: str, theirs: str, chance: float, *, words: str, yours: float | None, mark: str = ""
) -> None:
    """Draws one row of the exposure. `theirs` is their `chance` as it is shown, and `words` is for text mode."""
    right = side.width
    if yours is not None:
        shown = percent(yours) if yours else "-"
        side.paint(right - len(shown), side.y, shown, THEME.good if yours else THEME.faint)
        right -= _YOUR_COLUMN
    side.say(words, side.y)
    side.paint(0, side.y, mark + last_words(name, right - len(theirs) - 1 - len(mark)), THEME.dim)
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
    """Says what may happen on the way. A step beyond this turn's AP has no risks."""
    hazards = view.hazards
    steps = [(leg.spent, leg.risk) for leg in legs if leg.risk]
    if not steps:
        return
    if hazards.estimated:
        side.line("~ marks an estimate.", THEME.dim)
    _, in_all = steps[-1]
    # Only those who did not know of the mover can notice them, so that figure may well be the least of the three.
    is_known = hazards.is_tracked or in_all.fired_on > in_all.noticed
    if is_known and hazards.is_notable(in_all.noticed):
        side.pair("More of them see you", hazards.percent(in_all.noticed), risk_color(in_all.noticed))
    columns = _COLUMNS[1:] if is_known else _COLUMNS
    if any(hazards.is_notable(getattr(in_all, column.field)) for column in columns):
        _draw_table(view, side, steps, columns)
    else:
        side.line("Little risk on the way." if hazards.unseen else "No fire on the way.", THEME.dim)
    if legs[-1].risk is None:
        side.line("Then you stop, for now.", THEME.dim)


def _draw_table(view: View, side: Pane, steps: list[tuple[int, Risk]], columns: Sequence[_Column]) -> None:
    """Draws the risks run so far, at each step that adds to them and at the last."""
    hazards = view.hazards
    rows = []
    shown_last: list[str] = []
    for number, (spent, risk) in enumerate(steps, 1):
        chances = [getattr(risk, column.field) for column in columns]
        shown = list(map(hazards.percent, chances))
        if number == len(steps) or (shown != shown_last and any(map(hazards.is_notable, chances))):
            rows.append((spent, chances))
            shown_last = shown
    width = (side.width - 2) // len(columns)
    titles = "".join(column.title.rjust(width) for column in columns)
    side.spans([(f"AP{titles}", THEME.dim)], words="")
    for spent, chances in rows[-max(1, side.room - 1) :]:
        spans = [(f"{spent:2}", THEME.dim)]
        spoken = []
        for column, chance in zip(columns, chances, strict=True):
            spans.append((hazards.percent(chance).rjust(width), risk_color(chance) if chance else THEME.faint))
            spoken.append(f"{column.spoken} {hazards.percent(chance)}")
        side.spans(spans, words=f"After {spent} spent: {', '.join(spoken)}")

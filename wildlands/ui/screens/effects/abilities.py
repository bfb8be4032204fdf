"""The menu of abilities, and aiming one."""

from collections.abc import Iterator
from functools import partial

from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Supply
from wildlands.core.grammar import capital, counted
from wildlands.core.grid.points import Point, distance, line
from wildlands.game.view.effects import OwnAbility, rows_for
from wildlands.game.view.field import View
from wildlands.sim.commands import UseAbility
from wildlands.sim.rows import Row, percent
from wildlands.ui.keys import ACTIONS
from wildlands.ui.map import marks
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.aiming.pointing import CursorScreen
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_QUICK_KEYS = "abcdefg"  # These stop short of the letters that move the selection.


class Abilities(Menu):
    """Lists the player's abilities. One that cannot be used now is dim, and says why."""

    ignores_dim_entries = True

    def hints(self) -> list[tuple[str, str]]:
        """Says that nothing is used before its preview has been seen."""
        return [("Enter", "aim"), ("Esc", "back")]


def open_abilities(session: Session) -> None:
    """Opens the menu of abilities, or says that there are none."""
    owned = session.view.effects.abilities
    entries = [entry_for(session, own, key=_QUICK_KEYS[number : number + 1]) for number, own in enumerate(owned)]
    if entries:
        session.app.open(Abilities(session.app, "Abilities", entries))
    else:
        session.notice = "You have no abilities. Some perks, gear and drugs give them."


def entries_for(session: Session, supply: str) -> list[Entry]:
    """Returns a row for each ability that a carried supply gives, for the inventory."""
    given = session.view.content[Supply][supply].abilities
    return [entry_for(session, own, key="") for own in session.view.effects.abilities if own.ability.id in given]


def entry_for(session: Session, own: OwnAbility, key: str = "") -> Entry:
    """Returns a row that leads to aiming an ability. If that cannot be used now, it is dim and says why."""
    return Entry(
        own.ability.name,
        lambda: session.app.open(Aiming(session, own.ability)),
        note=", ".join(_limits(own)),
        key=key,
        detail=partial(_describe, session.view, own.ability),
        dim=bool(own.refusal),
        reason=own.refusal or "",
    )


def _limits(own: OwnAbility) -> Iterator[str]:
    if own.charges_left == 0:
        yield "spent"
    elif own.ready_in:
        yield f"in {counted(own.ready_in, 'turn')}"
    else:
        yield f"{own.cost} AP"
    if own.charges_left:
        yield f"{own.charges_left} left"


def _describe(view: View, ability: Ability, pane: Pane) -> None:
    pane.heading(ability.name)
    pane.rows(rows_for(view.content, ability))
    pane.y += 1
    pane.paragraph(ability.description, THEME.dim)


def _likely_aims(view: View, ability: Ability) -> list[Point]:
    """Returns the stops of the cursor. Those that the ability can reach come first."""
    if _is_round_the_user(ability):
        return [view.here]
    if ability.at == "friend":
        points = [who.point for who in view.figures if who.relation in ("party", "friend") and who.state != "dead"]
    elif ability.at == "beaten":
        points = [who.point for who in view.figures if who.relation == "enemy" and who.state in ("up", "yielded")]
    else:
        points = [enemy.point for enemy in view.enemies] + [mark.point for mark in view.marks]
    if points and ability.shape == "burst" and distance(view.here, points[0]) > ability.range:
        points += line(view.here, points[0])[: ability.range][-1:]
    points.sort(key=lambda point: bool(view.quote(UseAbility(ability.id, point)).refusal))
    return points or [view.here]


def _is_round_the_user(ability: Ability) -> bool:
    return ability.shape == "self" or not ability.range


class Aiming(CursorScreen):
    """Shows the tiles that an ability would cover, and exactly what it would do there. Enter uses it."""

    def __init__(self, session: Session, ability: Ability) -> None:
        super().__init__(session, _likely_aims(session.view, ability))
        self._ability = ability
        self.fixed = _is_round_the_user(ability)

    def hints(self) -> list[tuple[str, str]]:
        """Names Enter for what it will do."""
        return [("Enter", "wind up" if self._ability.wind_up else "use")]

    def act(self, key: str) -> None:
        """Uses the ability. The screen stays open if that is refused."""
        if key in ("enter", ACTIONS["abilities"]):
            self.session.risk(UseAbility(self._ability.id, self.cursor), then=self.close)

    def explain(self, board: Board, side: Pane) -> None:
        """Shows the cost, the chance and each effect, and marks the tiles."""
        view, ability = self.view, self._ability
        quote = view.quote(UseAbility(ability.id, self.cursor))
        side.heading(ability.name)
        if not self.fixed:
            side.pair("Distance", panels.bearing(view, self.cursor).strip())
        if quote.refusal or not quote.outlook:
            side.paragraph(quote.refusal or "", THEME.danger)
            return
        if view.fighting:
            side.pair("Cost", f"{quote.price.points} of {view.points} AP")
        if quote.chance is not None:
            side.bar("Works", quote.chance, percent(quote.chance), THEME.good, indent=7)
        risk = view.tactics.acting.fired_on
        if not quote.sudden and view.hazards.is_notable(risk):
            side.pair("Draws fire", view.hazards.percent(risk), THEME.danger, THEME.danger)
        if ability.wind_up:
            side.paragraph("It ends your turn.", THEME.warning)
        area, rows = quote.outlook()
        side.y += 1
        side.heading("It would do", counted(len(area), "tile") if len(area) > 1 else "")
        _draw_outcomes(side, rows)
        if not rows:
            side.paragraph("Nothing to anyone whom you can see.", THEME.dim)
        board.cover(area, marks.AIMED_AT.glyph, THEME.accent)


def _draw_outcomes(side: Pane, rows: list[Row]) -> None:
    """The panel is short, so all that happens to one person runs on as one paragraph."""
    by_label: dict[str, list[Row]] = {}
    for row in rows:
        by_label.setdefault(row.label, []).append(row)
    for label, own in by_label.items():
        color = THEME.danger if any(row.alarm for row in own) else THEME.text
        side.paragraph(f"{capital(label)}: {'; '.join(row.value for row in own)}", color)

"""The danger preview: what is under the cursor, what it would risk to walk there, and going."""

from wildlands.core.grammar import capital, counted
from wildlands.core.grid.cover import COVER_NAMES, GOOD
from wildlands.core.grid.points import Point
from wildlands.game.view.figures import Figure
from wildlands.game.view.tactics import Route
from wildlands.sim.rows import percent
from wildlands.ui import confirmations
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.map_view import risk_color
from wildlands.ui.screens.field.pointing import CursorScreen
from wildlands.ui.screens.pages import SheetScreen
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, fit
from wildlands.ui.widgets.theme import THEME


class Looking(CursorScreen):
    def __init__(self, session: Session, *, from_here: bool, at: Point | None = None) -> None:
        view = session.view
        stops = [view.here] * from_here + [enemy.point for enemy in view.enemies] + [mark.point for mark in view.marks]
        stops += [figure.point for figure in view.figures] + [heap.point for heap in view.heaps]
        stops += [device.point for device in view.devices] + [goal.zone[0] for goal in view.tactics.objectives]
        super().__init__(session, [at, *stops] if at else stops)

    @property
    def _figure(self) -> Figure | None:
        here = [figure for figure in self.view.figures if figure.point == self.cursor and figure.id != self.view.me]
        return max(here, key=lambda figure: figure.state == "up", default=None)

    def hints(self) -> list[tuple[str, str]]:
        up = self._figure is not None and self._figure.state == "up"
        enemy = up and self._figure is not None and self._figure.relation == "enemy"
        return [*[("Enter", "go there")] * (not enemy), *[("c", "their sheet")] * up]

    def act(self, key: str) -> None:
        figure = self._figure
        if figure and (key == "c" or (key == "enter" and figure.relation == "enemy" and figure.state == "up")):
            self.app.open(SheetScreen(self.app, self.view, figure.id))
        elif key in ("enter", "v") and (legs := self.view.tactics.route(self.cursor).legs):
            self.close()
            self.session.walk([leg.point for leg in legs])
        elif key == "x":
            self.close()

    def explain(self, board: Board, side: Pane) -> None:
        view, figure, cursor = self.view, self._figure, self.cursor
        if figure:
            self._draw_figure(side, figure)
        for mark in (mark for mark in view.marks if mark.point == cursor):
            side.heading(mark.name or "A sound")
            side.paragraph("Last known to be here." if mark.name else "Something was heard near here.", THEME.dim)
        for device in (device for device in view.devices if device.point == cursor):
            side.heading(device.name, "about to go off" * bool(device.blast))
            side.paragraph(device.description, THEME.dim)
        self._draw_tile(side)
        for heap in (heap for heap in view.heaps if heap.point == cursor):
            side.paragraph("Here: " + ", ".join(thing.name for thing in view.things(heap.id)), THEME.accent)
        if (tile := view.tile(cursor)) and not tile.solid and not (figure and figure.state == "up"):
            self._draw_exposure(side)
            self._draw_route(board, side, view.tactics.route(cursor))

    def _draw_figure(self, side: Pane, figure: Figure) -> None:
        roomy = side.height > 28
        side.heading(figure.name, figure.relation if figure.relation != "party" else "")
        if figure.state != "up":
            side.line(figure.state.capitalize(), THEME.dim)
            return
        side.paragraph(figure.description, THEME.dim)
        side.y += roomy
        panels.draw_status(side, self.view.status(figure.id), roomy=roomy)
        mood = "watching" if figure.watching else figure.alertness * (figure.relation == "enemy")
        side.pair(figure.stance.capitalize(), mood, label_fg=THEME.text)
        side.y += roomy

    def _draw_tile(self, side: Pane) -> None:
        view, cursor = self.view, self.cursor
        tile = view.tile(cursor)
        side.heading(tile.name if tile else "unseen", panels.bearing(view, cursor).strip() * (cursor != view.here))
        if tile is None:
            return
        facts = {
            f"gives {COVER_NAMES[tile.cover]}": tile.cover,
            "blocks sight": tile.opaque,
            "cannot be crossed": not tile.passable,
            f"+{tile.slow} AP a step": tile.slow and not tile.solid,
            "hides you": tile.conceals,
            "in smoke": cursor in view.smoke and view.visible[cursor[::-1]],
            "lit": view.time != "day" and view.visible[cursor[::-1]] and view.lit[cursor[::-1]],
            "out of sight": not view.visible[cursor[::-1]],
        }
        told = ", ".join(fact for fact, holds in facts.items() if holds)
        side.paragraph(capital(told))
        if tile.solid or side.height > 28:
            side.paragraph(tile.description, THEME.dim)

    def _draw_exposure(self, side: Pane) -> None:
        hazards = self.view.hazards
        chances = sorted(hazards.exposure_at(self.cursor).items(), key=lambda pair: -pair[1])
        if not chances:
            return
        side.y += side.height > 28
        side.heading("From here", "they  you")
        covers = dict(zip(hazards.seen, hazards.cover([self.cursor])[:, 0].tolist(), strict=True))
        most_rows = 8 if side.height > 28 else 3
        has_total = len(chances) > 1
        for enemy, chance in chances[: most_rows - 1 if has_total else most_rows]:
            name = self.view.name_of_contact(enemy)
            if enemy in hazards.unseen:
                theirs = hazards.percent(chance)
                _draw_attacker(side, f"? {name}", theirs, chance, 0, f"{name}, out of sight, hits {theirs}")
                continue
            yours = self.view.tactics.prospect(self.cursor, enemy)
            cover = ("open", "part", "good")[covers[enemy]] if covers[enemy] <= GOOD else ""
            shelter = f" (your cover: {cover})" if cover else ""
            words = f"{name} hits {percent(chance)}{shelter}; you hit {percent(yours)}"
            _draw_attacker(side, name, f"{cover} {percent(chance):>4}", chance, yours, words)
        if has_total:
            [total] = hazards.hit_by_any([self.cursor])
            shown = hazards.percent(total) if hazards.unseen else percent(total)
            _draw_attacker(side, "Any of them", shown, total, 0, f"Any of them hits {shown}")

    def _draw_route(self, board: Board, side: Pane, route: Route) -> None:
        view, legs = self.view, route.legs
        if not legs:
            side.line("You know of no way there." * (self.cursor != view.here), THEME.dim)
            return
        side.y += side.height > 28
        cost = f"{legs[-1].spent} of {view.points} AP" if view.fighting else counted(len(legs), "step")
        side.heading("The way", cost)
        for point, _, risk in legs:
            color = THEME.dim if risk is None else risk_color(max(risk.noticed, risk.fired_on))
            board.tint(point, color, 0.45)
        if route.gets_away < 1:
            side.pair("Break away first", percent(route.gets_away), THEME.danger, THEME.danger)
        if route.swaps:
            side.paragraph(f"Changes places with {' and '.join(route.swaps)}.", THEME.warning)
        if blast := confirmations.about_blast(view, [leg.point for leg in legs]):
            side.paragraph(blast, THEME.danger)
        steps = [(leg.spent, leg.risk) for leg in legs if leg.risk]
        hazards = view.hazards
        if not (steps and (hazards.seen or hazards.unseen)):
            return
        if hazards.estimated:
            side.line("~ marks an estimate.", THEME.dim)
        # Where there is no room for every step, those that add no risk are left out.
        if len(steps) > side.room - 2:
            steps = [step for n, step in enumerate(steps) if n == len(steps) - 1 or step[1] != steps[n - 1][1]]
        width = (side.width - 2) // 3
        side.spans([("AP" + "".join(title.rjust(width) for title in ("seen", "shot", "hit")), THEME.dim)], words="")
        for spent, risk in steps[-max(1, side.room - 1) :]:
            side.spans(
                [
                    (f"{spent:2}", THEME.dim),
                    *((hazards.percent(p).rjust(width), risk_color(p) if p else THEME.faint) for p in risk),
                ],
                words="After {} spent: seen {}, shot at {}, hit {}".format(spent, *map(hazards.percent, risk)),
            )
        if legs[-1].risk is None:
            side.line("Then you stop, for now.", THEME.dim)


def _draw_attacker(side: Pane, name: str, theirs: str, chance: float, yours: float, words: str) -> None:
    """One row of the exposure. `theirs` is their `chance` as it is shown, and `words` is the row for text mode."""
    shown = percent(yours) if yours else "-"
    side.say(words, side.y)
    side.paint(0, side.y, fit(name, side.width - len(theirs) - 6), THEME.dim)
    side.paint(side.width - 5 - len(theirs), side.y, theirs, risk_color(chance))
    side.paint(side.width - len(shown), side.y, shown, THEME.good if yours else THEME.faint)
    side.y += 1

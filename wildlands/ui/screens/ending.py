"""How a run or a scenario ended."""

from wildlands.game import epitaph
from wildlands.ui import panels
from wildlands.ui.app import Screen
from wildlands.ui.pane import Pane
from wildlands.ui.screens.pages import log_page, notice_page
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.war import epilogue_page
from wildlands.ui.theme import THEME


class Ending(Screen):
    overlay = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        self._has_epilogue = bool(session.view.campaign and session.view.campaign.ending)

    def draw(self, pane: Pane) -> None:
        game, view = self._session.game, self._session.view
        assert game.outcome
        inside = pane.centred(70, 18).box()
        inside.put_centred(1, game.outcome.title.upper(), THEME.good if game.outcome.won else THEME.danger)
        summary = inside.part(0, 3, inside.width, 3)
        if run := view.campaign:
            summary.put_centred(0, f"{run.name}, on day {run.day}. {view.place}.")
            summary.put_centred(
                1, f"Fights: {run.record.fights}   Towns: {len(run.towns_seen)}   Seed: {run.seed}", THEME.dim
            )
        else:
            summary.put_centred(0, f"{view.place}, in round {min(view.round, game.most_rounds)}.")
            summary.put_centred(1, game.outcome.reason)
            lost = [f"{who.name} {who.state}" for who in view.figures if who.relation == "party" and who.state != "up"]
            summary.put_centred(2, ", ".join(lost) or "Nobody was lost.", THEME.dim)
        telling = (line for line in reversed(game.log) if line.tone != "faint")
        panels.draw_log(inside.part(0, 6, inside.width, 8), telling, fresh=8)
        pages = [("m", "the whole log"), *[("r", "your record")] * bool(view.campaign)]
        onward = "what became of them" if self._has_epilogue else "back" if self.app.home else "quit"
        inside.hints(inside.height - 1, [*pages, ("Enter", onward)])

    def press(self, key: str) -> None:
        if key == "m":
            self.app.open(log_page(self.app, self._session.game.log))
        elif key == "r" and self._session.view.campaign:
            self.app.open(notice_page(self.app, "Record", epitaph.write(self._session.game)))
        elif key in ("enter", "esc") and self._has_epilogue:
            self._has_epilogue = False
            self.app.open(epilogue_page(self.app, self._session.view.war))
        elif key in ("enter", "esc", "Q"):
            self.app.end_game()

"""How a run or a scenario ended: the last rolls, the luck of it, and another try."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from wildlands.arena import origins
from wildlands.content.problems import InputError
from wildlands.game import runs
from wildlands.game.game import Game
from wildlands.game.log import epitaph
from wildlands.game.log.lines import Line
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import Screen
from wildlands.ui.keys import Keymap
from wildlands.ui.screens.campaign.war import epilogue_page
from wildlands.ui.screens.pages import log_page, notice_page
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME


class Ending(Screen):
    overlay = True

    def __init__(self, session: Session, play: Callable[[Game], object]) -> None:
        super().__init__(session.app)
        self._session, self._play, session.notice = session, play, ""
        self._has_epilogue = bool(session.view.campaign and session.view.campaign.ending)

    def draw(self, pane: Pane) -> None:
        game, view = self._session.game, self._session.view
        assert game.outcome
        inside = pane.centred(86, 32).box()
        inside.put_centred(0, game.outcome.title.upper(), THEME.good if game.outcome.won else THEME.danger)
        if run := view.campaign:
            inside.put_centred(1, f"{run.name}, on day {run.day}. {view.place}. {epitaph.headline(game)}.")
            inside.put_centred(
                2, f"Fights: {run.record.fights}   Towns: {len(run.towns_seen)}   Seed: {run.seed}", THEME.dim
            )
        else:
            inside.put_centred(1, f"{view.place}, in round {min(view.round, game.most_rounds)}. {game.outcome.reason}")
            lost = [f"{who.name} {who.state}" for who in view.figures if who.relation == "party" and who.state != "up"]
            inside.put_centred(2, ", ".join(lost) or "Nobody was lost.", THEME.dim)
        luck = epitaph.luck(game)
        foot_rows = 1 + len(luck) + max(1, len(wrap(self._session.notice, inside.width)))
        _draw_rolls(inside.part(0, 4, inside.width, inside.height - 6 - foot_rows), game.log, self.app.keymap)
        foot = inside.part(0, inside.height - 1 - foot_rows, inside.width, foot_rows)
        foot.heading("Luck" if luck else "No blow was struck")
        for line in luck:
            foot.line(line)
        foot.paragraph(self._session.notice, THEME.warning)
        fights = [("t", "try it again"), ("e", "export it")] * bool(game.staging or game.last_fight)
        onward = "what became of them" if self._has_epilogue else "back" if self.app.home else "quit"
        inside.hints(inside.height - 1, [("m", "log"), *[("r", "record")] * bool(run), *fights, ("Enter", onward)])

    def press(self, key: str) -> None:
        session = self._session
        if key == "m":
            self.app.open(log_page(self.app, session.game.log))
        elif key == "r" and session.view.campaign:
            self.app.open(notice_page(self.app, "Record", epitaph.write(session.game)))
        elif key == "e":
            export_fight(session)
        elif key == "t":
            self._retry()
        elif key in ("enter", "esc") and self._has_epilogue:
            self._has_epilogue = False
            self.app.open(epilogue_page(self.app, session.view.war))
        elif key in ("enter", "esc", "Q"):
            self.app.end_game()

    def _retry(self) -> None:
        """With new dice. A run stays over: its last fight is only a scenario now."""
        recording = self._session.game.recording
        if recording and isinstance(recording.origin, FightOrigin):
            origin = replace(recording.origin, seed=runs.fresh_seed())
        elif path := export_fight(self._session):
            origin = FightOrigin(runs.fresh_seed(), str(path))
        else:
            return
        try:
            self._play(origins.begin(origin, origins.stage_of(origin, self.app.mods)))
        except InputError as error:
            self.app.open(notice_page(self.app, "It cannot be set up again", str(error)))


def _draw_rolls(pane: Pane, log: Sequence[Line], keymap: Keymap) -> None:
    """As many of the last lines as fit, each with its dice."""
    pane.heading("How it ended")
    shown, room = list[Line](), pane.room
    for line in (line for line in reversed(log) if line.tone != "faint"):
        if (room := room - len(wrap(line.text, pane.width)) - bool(line.detail)) < 0:
            break
        shown.append(line)
    for line in reversed(shown):
        pane.paragraph(keymap.reword(line.text), panels.tone_color(line.tone))
        if line.detail:
            pane.line(f"  {line.detail}", THEME.dim)


def export_fight(session: Session) -> Path | None:
    from wildlands.arena import export  # it needs a TOML writer, which would slow every launch

    try:
        path = export.write(session.game, session.app.mods, session.app.saves.fights)
    except InputError as error:
        session.notice = str(error)
        return None
    session.notice = f"It is in your saves folder, as fights/{path.name}."
    return path

"""How a run or a scenario ended: the last rolls, the luck of it, and another try."""

from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from wildlands.arena import origins
from wildlands.content.kinds import war
from wildlands.content.kinds.tuning import SceneryTuning
from wildlands.content.problems import InputError
from wildlands.game import medals, runs
from wildlands.game.game import Game
from wildlands.game.log import epitaph
from wildlands.game.log.lines import Line
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.app import Screen
from wildlands.ui.keys import Keymap
from wildlands.ui.screens.campaign.war import epilogue_page
from wildlands.ui.screens.front.vista import show_vista
from wildlands.ui.screens.pages import log_page, notice_page
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.medals import draw_medals
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME


class Ending(Screen):
    """Is drawn over a game that is over. `play` starts another game in its place."""

    overlay = True

    def __init__(self, session: Session, play: Callable[[Game], object]) -> None:
        super().__init__(session.app)
        self._session = session
        self._play = play
        campaign = session.view.campaign
        self._has_unread_epilogue = bool(campaign and campaign.ending)
        session.notice = ""

    def draw(self, pane: Pane) -> None:
        """Draws the outcome at the top and the luck at the foot, with the last rolls in the room between."""
        game, notice = self._session.game, self._session.notice
        inside = pane.centred(86, 32).box()
        self._draw_outcome(inside)
        top = 4 + self._draw_medals(inside.part(0, 4, inside.width, inside.height))
        luck = epitaph.luck(game)
        foot_rows = 1 + len(luck) + max(1, len(wrap(notice, inside.width)))
        _draw_rolls(inside.part(0, top, inside.width, inside.height - top - 2 - foot_rows), game.log, self.app.keymap)
        foot = inside.part(0, inside.height - 1 - foot_rows, inside.width, foot_rows)
        foot.heading("Luck" if luck else "No blow was struck")
        for line in luck:
            foot.line(line)
        foot.paragraph(notice, THEME.warning)
        inside.hints(inside.height - 1, self._hints())

    def _draw_outcome(self, pane: Pane) -> None:
        game, view = self._session.game, self._session.view
        assert game.outcome
        if run := view.campaign:
            summary = _summary_of_run(self._session)
            details = f"Fights: {run.record.fights}   Towns: {len(run.towns_seen)}   Seed: {run.seed}"
        else:
            summary = f"{view.place}, in round {min(view.round, game.most_rounds)}. {game.outcome.reason}"
            lost = [who for who in view.figures if who.relation == "party" and who.state != "up"]
            details = ", ".join(f"{who.name} {who.state}" for who in lost) or "Nobody was lost."
        pane.put_centred(0, game.outcome.title.upper(), THEME.good if game.outcome.won else THEME.danger)
        pane.put_centred(1, summary)
        pane.put_centred(2, details, THEME.dim)

    def _draw_medals(self, pane: Pane) -> int:
        """Draws a won scenario's medals, and returns the rows that they take."""
        game = self._session.game
        if not (game.staging and game.outcome and game.outcome.won):
            return 0
        scenario = game.staging.scenario
        pane.heading("Medals")
        draw_medals(pane, medals.offered(scenario.par, unseen=scenario.unseen), game.medals)
        return pane.y + 1

    def _hints(self) -> list[tuple[str, str]]:
        game = self._session.game
        hints = [("m", "log")]
        if self._session.view.campaign:
            hints.append(("r", "record"))
        if game.staging or game.last_fight:
            hints += [("t", "try it again"), ("e", "export it")]
        if self._has_unread_epilogue:
            hints.append(("Enter", "what became of them"))
        else:
            hints.append(("Enter", "back" if self.app.home else "quit"))
        return hints

    def press(self, key: str) -> None:
        """Opens what the hints offer. Enter shows any epilogue first, and ends the game the next time."""
        session = self._session
        if key == "m":
            self.app.open(log_page(self.app, session.game.log))
        elif key == "r" and session.view.campaign:
            self.app.open(notice_page(self.app, "Record", epitaph.write(session.game)))
        elif key == "e":
            export_fight(session)
        elif key == "t":
            self._retry()
        elif key in ("enter", "esc") and self._has_unread_epilogue:
            self._has_unread_epilogue = False
            self.app.open(epilogue_page(self.app, session.view.war))
        elif key in ("enter", "esc", "Q"):
            self.app.end_game()

    def _retry(self) -> None:
        """Plays the fight again with new dice. A run stays over: its last fight is only a scenario now."""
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


def show_last_picture(session: Session) -> None:
    """Opens the picture of how a run has ended. A mere fight has none."""
    view, outcome = session.view, session.game.outcome
    assert outcome
    if view.campaign is None:
        return
    if view.campaign.ending:
        ending = view.content[war.Ending][view.campaign.ending]
        show_vista(session.app, ending.picture, ending.name, ending.text)
    else:
        picture = view.content.tuning(SceneryTuning).death_picture
        show_vista(session.app, picture, outcome.title, _summary_of_run(session))


def _summary_of_run(session: Session) -> str:
    run = session.view.campaign
    assert run
    return f"{run.name}, on day {run.day}. {session.view.place}. {epitaph.headline(session.game)}."


def _draw_rolls(pane: Pane, log: Sequence[Line], keymap: Keymap) -> None:
    """Draws as many of the last lines as fit, each with its dice."""
    pane.heading("How it ended")
    room = pane.room
    shown = []
    for line in reversed(log):
        if line.tone == "faint":
            continue
        room -= len(wrap(line.text, pane.width))
        if line.detail:
            room -= 1
        if room < 0:
            break
        shown.append(line)
    for line in reversed(shown):
        pane.paragraph(keymap.reword(line.text), panels.tone_color(line.tone))
        if line.detail:
            pane.line(f"  {line.detail}", THEME.dim)


def export_fight(session: Session) -> Path | None:
    """Writes the last fight as a scenario, and returns its path. Either way, the notice says how it went."""
    from wildlands.arena import export  # It needs a TOML writer, which would slow every launch.

    try:
        path = export.write(session.game, session.app.mods, session.app.saves.fights)
    except InputError as error:
        session.notice = str(error)
        return None
    session.notice = f"It is in your saves folder, as fights/{path.name}."
    return path

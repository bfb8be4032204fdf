"""When a run is saved, and what the player is told if that fails."""

from pathlib import Path

from wildlands.game import medals
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves import mission_records
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.saves.savefile import SaveError
from wildlands.ui.app import App

_QUIET_COMMANDS = 40  # between autosaves, when nothing is happening


class Saver:
    """Saves a run after anything that matters, and now and then besides. Of a mission, only a win is kept."""

    def __init__(self, app: App, game: Game) -> None:
        self._app = app
        self._game = game
        self._unsaved = _QUIET_COMMANDS  # commands; a game is saved as soon as it is shown
        self.has_failed = False  # the last time that it was tried

    def count_command(self) -> None:
        """Brings the next autosave one command nearer."""
        self._unsaved += 1

    def save_soon(self) -> None:
        """Makes the next autosave due, after something that the player would hate to lose."""
        self._unsaved += _QUIET_COMMANDS

    def autosave(self) -> None:
        """Saves if that is due, and it is the player's turn."""
        if self._game.outcome:
            # A death is made final at once, before the player has had the time to pull the plug.
            is_due = self._unsaved > 0
        else:
            is_due = self._unsaved >= _QUIET_COMMANDS and self._game.waiting
        if is_due:
            self.save()

    def save_if_changed(self) -> None:
        """Saves now, without waiting for the next autosave."""
        if self._unsaved or self.has_failed:
            self.save()

    def save(self) -> str:
        """Saves the run, or buries it if it is over. Returns a line that says how it went.

        A failure is told in the log once, and play goes on.
        """
        game = self._game
        if not game.run_name and not game.outcome:
            return ""
        self._unsaved = 0
        try:
            if not game.run_name:
                self._record_win()
            elif game.outcome:
                self._app.saves.bury(game)
            else:
                self._app.saves.write(game)
        except SaveError as error:
            if not self.has_failed:
                game.note(Line(str(error), "bad"))
            self.has_failed = True
            return str(error)
        self.has_failed = False
        if game.outcome:
            return ""
        return f"{game.run_name} is saved. Choose Continue to go on."

    def _record_win(self) -> None:
        game = self._game
        mission = self._mission_id()
        if mission and game.outcome and game.outcome.won:
            file = self._app.saves.mission_record(mission)
            mission_records.add_win(file, medals.rounds_taken(game.world), game.medals)

    def _mission_id(self) -> str | None:
        """Returns the id of the scenario in play, unless it is a loose file, is changed, or is only being tried."""
        origin = self._game.recording and self._game.recording.origin
        if not isinstance(origin, FightOrigin) or self._app.trying:
            return None
        if origin.rules or origin.settings or origin.squads:
            return None
        path = Path(origin.scenario)
        for id, file in self._app.content.scenarios.items():
            is_named = file.resolve() == path.resolve() if path.is_file() else id == origin.scenario.casefold()
            if is_named:
                return id
        return None

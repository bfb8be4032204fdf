"""Choosing a tile to shoot or strike at: a drum, a lamp, someone's cover, or a sound behind a wall."""

from wildlands.core.grid.points import Point, distance, line
from wildlands.sim.commands import ShootAt, StrikeAt
from wildlands.sim.rows import percent
from wildlands.ui.keys import ACTIONS
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.aiming.pointing import CursorScreen
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

MODE_NAMES = {"single": "Shot", "double": "Double tap", "burst": "Burst", "auto": "Full auto"}


def open_tile_targeting(session: Session, at: Point | None = None) -> None:
    """Opens the screen at a tile or at the likeliest target, or says that the ruleset has no such attack."""
    if session.view.breakables.can_be_attacked:
        session.app.open(TileTargeting(session, at))
    else:
        session.notice = "These rules have no attacks on things."


class TileTargeting(CursorScreen):
    """Tab goes through the things worth attacking, and the cursor reaches any other tile."""

    def __init__(self, session: Session, at: Point | None = None) -> None:
        view = session.view
        self._names = dict(view.breakables.targets)
        stops = [at, *self._names] if at else list(self._names)
        super().__init__(session, stops or [view.here])
        self._mode_number = 0
        self._aim = 0

    def _manners(self) -> list[ShootAt | StrikeAt]:
        """Each fire mode, and a blow for the next tile. With no gun, a shot is offered so that its refusal shows."""
        modes = self.view.breakables.modes
        manners: list[ShootAt | StrikeAt] = []
        for mode in modes:
            manners.append(ShootAt(self.cursor, 0 if mode == "auto" else self._aim, mode))
        if distance(self.view.here, self.cursor) == 1:
            manners.append(StrikeAt(self.cursor))
        return manners or [ShootAt(self.cursor)]

    @property
    def _command(self) -> ShootAt | StrikeAt:
        manners = self._manners()
        return manners[self._mode_number % len(manners)]

    def hints(self) -> list[tuple[str, str]]:
        """Names only the ways of varying the attack that there are."""
        command = self._command
        hints = [("f", "fire" if isinstance(command, ShootAt) else "strike")]
        if isinstance(command, ShootAt) and command.mode != "auto":
            hints.append(("a", "aim"))
        if len(self._manners()) > 1:
            hints.append(("m", "mode"))
        return hints

    def act(self, key: str) -> None:
        """Makes the attack, or varies its aim or its mode."""
        if key in ("f", "enter"):
            self.session.risk(self._command, then=self.close)
        elif key == "a":
            self._aim = (self._aim + 1) % (self.view.breakables.most_aim + 1)
        elif key == "m":
            self._mode_number = (self._mode_number + 1) % len(self._manners())
        elif key == ACTIONS["shoot"]:
            self.close()

    def explain(self, board: Board, side: Pane) -> None:
        """Draws the line of fire and any blast, with the odds beside them."""
        view = self.view
        command = self._command
        quote = view.quote(command)
        tile = view.tile(self.cursor)
        name = self._names.get(self.cursor) or (tile.name if tile else "unseen ground")
        side.heading(name, panels.bearing(view, self.cursor).strip())
        cost = f"{quote.price.points} of {view.points} AP" if view.fighting and not quote.refusal else ""
        side.pair(self._title(command), cost, label_fg=THEME.bright)
        for point in line(view.here, self.cursor)[:-1]:
            board.tint(point, THEME.accent, 0.22)
        if quote.refusal or not quote.outlook:
            side.paragraph(quote.refusal or "", THEME.danger)
            return
        if risk := view.tactics.acting.fired_on:
            side.pair("They fire first", view.hazards.percent(risk), fg=THEME.danger, label_fg=THEME.danger)
        if quote.chance is not None:
            label = "Hit" if isinstance(command, ShootAt) else "Works"
            side.bar(label, quote.chance, percent(quote.chance), THEME.good, indent=10)
        area, rows = quote.outlook()
        side.rows(rows)
        for point in area:
            if view.tile(point):
                board.tint(point, THEME.danger, 0.3)

    def _title(self, command: ShootAt | StrikeAt) -> str:
        if isinstance(command, StrikeAt):
            tile = self.view.tile(self.cursor)
            return "Kick" if tile and tile.opens_to else "Blow"
        title = MODE_NAMES[command.mode]
        return f"{title}, aim {command.aim}" if command.aim else title

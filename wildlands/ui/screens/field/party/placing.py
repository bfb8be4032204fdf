"""Placing one of the party for an ambush: first where they are to wait, and then what they are to watch."""

from wildlands.core.grid.points import Point
from wildlands.game.view.squad import Soldier
from wildlands.sim.commands import EndTurn, Instruct
from wildlands.sim.components import Entity
from wildlands.ui.map import marks
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.aiming.pointing import CursorScreen
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import describe_duty, describe_threshold
from wildlands.ui.widgets.theme import THEME

_PATIENCE = 12  # moments without a step, after which someone is taken to be stuck


class Placing(CursorScreen):
    """Asks for a tile, and then for a direction. Choosing the same tile twice has them hide there instead."""

    def __init__(self, session: Session, soldier: Soldier) -> None:
        view = session.view
        threats = [enemy.point for enemy in view.enemies] + [mark.point for mark in view.marks]
        super().__init__(session, [soldier.post or view.figure(soldier.id).point, *threats])
        self._soldier = soldier
        self._post: Point | None = None

    def _command(self) -> Instruct:
        if self._post is None or self._post == self.cursor:
            return Instruct(self._soldier.id, "hide", self.cursor)
        return Instruct(self._soldier.id, "hold", self._post, toward=self.cursor)

    def _refusal(self) -> str | None:
        if refusal := self.view.quote(self._command()).refusal:
            return refusal
        is_there = self.cursor == self.view.figure(self._soldier.id).point
        if self._post or is_there or self.view.tactics.route(self.cursor).legs:
            return None
        return "You are standing there." if self.cursor == self.view.here else "You know of no way there."

    def hints(self) -> list[tuple[str, str]]:
        """Says what Enter would settle."""
        if self._post is None:
            return [("Enter", "place")]
        return [("Enter", "hide" if self._post == self.cursor else "watch")]

    def act(self, key: str) -> None:
        """Takes the tile on Enter, and gives the order on a second Enter."""
        if key != "enter":
            return
        if refusal := self._refusal():
            self.session.notice = refusal
        elif self._post is None:
            self._post = self.cursor
        else:
            self.close()
            instruct(self.session, self._command())

    def explain(self, board: Board, side: Pane) -> None:
        """Marks the posts, and the ground that would be watched from this one."""
        view = self.view
        soldier = self._soldier
        side.heading(f"Place {soldier.name}")
        if refusal := self._refusal():
            side.paragraph(refusal, THEME.danger)
        elif self._post is None:
            side.paragraph("Choose where they are to wait. The ground that they would see is marked.")
            self._mark(board, view.squad.ground_watched(self.cursor, toward=None))
        elif self._post == self.cursor:
            side.paragraph("Now point at what they are to watch. Or choose this tile again, and they only hide.")
        else:
            side.paragraph("They crouch there, and fire on whoever stirs in the marked arc.")
            self._mark(board, view.squad.ground_watched(self._post, self.cursor))
        if soldier.threshold is not None:
            side.pair("Reaction fire", describe_threshold(soldier.threshold, holds_fire=False))
        posts = [other.post for other in view.squad.roster if other.id != soldier.id]
        for post in filter(None, [*posts, self._post]):
            board.tint(post, THEME.friend, 0.6)

    def _mark(self, board: Board, points: list[Point]) -> None:
        tiles = {point: self.view.tile(point) for point in points}
        open_ground = [point for point, tile in tiles.items() if tile and not tile.solid]
        board.cover(open_ground, marks.GUARDED.glyph, THEME.friend, share=0.15)


def instruct(session: Session, command: Instruct) -> None:
    """Gives a standing order, and says what comes of it. At peace, time then passes until they are in place."""
    was_as_one = session.view.squad.is_as_one
    if not session.order(command):
        return
    if command.post and not session.view.fighting:
        with session.as_one_act():
            if reason := _wait_until_in_place(session, command.person, command.post):
                session.notice = f"You stop waiting: {reason}."
                return
    soldier = session.view.squad.member(command.person)
    session.notice = f"{soldier.name} {describe_duty(soldier)}."
    if session.view.squad.is_as_one and not was_as_one:
        session.notice += " The party now moves as one, and obeys as you end your turns."


def _wait_until_in_place(session: Session, person: Entity, post: Point) -> str | None:
    """Returns why the wait was cut short, if it was."""
    trodden = set()
    moments_stuck = 0
    while (there := session.view.figure(person).point) != post:
        moments_stuck = moments_stuck + 1 if there in trodden else 0
        trodden.add(there)
        if moments_stuck > _PATIENCE:
            return "their way is blocked"
        session.order(EndTurn())
        session.catch_up()
        if reason := session.reason_to_stop():
            return reason
        if session.game.outcome or session.in_conversation or person not in session.view.party:
            return "something has happened"
    return None

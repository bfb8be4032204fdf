"""The move planner: it jumps between good tiles, shows the shots from each, and walks there and fires."""

from functools import partial

from wildlands.core.grammar import capital, counted
from wildlands.core.grid.cover import SHELTER_NAMES
from wildlands.core.grid.points import Point, line
from wildlands.game.view.advice.positions import Position, Shot, favourite
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Entity
from wildlands.sim.rows import percent
from wildlands.ui import confirmations
from wildlands.ui.keys import ACTIONS
from wildlands.ui.map import marks
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.aiming.targeting import Targeting
from wildlands.ui.screens.field.looking import Looking
from wildlands.ui.screens.field.map_view import is_roomy, leave_gap
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.field.planning import risks
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_PURPOSES = {
    "attack": "To attack from",
    "gamble": "A risky attack",
    "approach": "Cover further on",
    "hide": "Safest tile",
}
_SLACK = 1e-9  # in comparing two chances


def open_planner(session: Session, at: Point | None = None) -> None:
    """Opens the planner at a tile, or where the player stands."""
    session.app.open(Planner(session, at or session.view.here))


def open_best_tile(session: Session) -> None:
    """Opens the planner at the best tile, or says that there is none."""
    if good := session.view.positions.good:
        planner = Planner(session, good[0].point)
        planner.show_good_tiles()
        session.app.open(planner)
    else:
        session.notice = "You know of no enemy to take cover from."


class Planner(Looking):
    """Looks as `Looking` does. In a fight it also offers good tiles, and an attack at the end of the walk."""

    def __init__(self, session: Session, at: Point) -> None:
        super().__init__(session, from_here=True, at=at)
        self._good: dict[Point, Position] = {}  # They take some working out, and so wait until they are asked for.
        self._target: Entity | None = None  # if the player has chosen one

    def show_good_tiles(self) -> None:
        """Marks the good tiles, and has Tab go through them. If there are none, it goes through what is in view."""
        self._good = {position.point: position for position in self.view.positions.good}
        if self._good:
            self.stops = list(self._good)
            self.legend = f"{marks.GOOD_TILE.glyph} marks a good tile"

    @property
    def _shots(self) -> list[Shot]:
        tile = self.view.tile(self.cursor)
        if not tile or tile.solid or (self.figure and self.figure.state == "up"):
            return []
        return self.view.positions.shots_from(self.cursor)

    @property
    def _shot(self) -> Shot | None:
        """Gives the attack that would follow the walk, if any can be paid for."""
        shots = {shot.attack.target: shot for shot in self._shots if shot.times}
        if not shots:
            return None
        if self._target in shots:
            return shots[self._target]
        chances = {target: shot.chance if shot.is_sure else 0.0 for target, shot in shots.items()}
        last = self.session.last_attack
        return shots[favourite(chances, last.target if last else None)]

    def hints(self) -> list[tuple[str, str]]:
        """Puts first the key that walks and attacks, and the one for the next good tile."""
        hints = []
        shot = self._shot
        if shot:
            hints.append(("f", "fire, from there" if isinstance(shot.attack, Shoot) else "strike, from there"))
        if self.view.enemies or self.view.marks:
            hints.append(("Tab", "good tile"))
        hints += super().hints()
        if shot and len(self._shots) > 1:
            hints.append(("t", "target"))
        if shot:
            hints.append(("a", "aim"))
        return hints

    def press(self, key: str) -> None:
        """Goes to the next good tile on Tab, and on the key that opens the planner at the best one."""
        if key == ACTIONS["advance"]:
            key = "tab"
        if key in ("tab", "backtab") and not self._good:
            self.show_good_tiles()
            if self._good and self.cursor != self.stops[0]:
                self.cursor = self.stops[-1]  # so that the best comes next
        super().press(key)

    def act(self, key: str) -> None:
        """Changes the target, or walks and attacks."""
        if key == "t":
            self._next_target()
        elif key in ("f", "a"):
            self._go_and_attack(at_once=key == "f")
        else:
            super().act(key)

    def _next_target(self) -> None:
        targets = [shot.attack.target for shot in self._shots if shot.times]
        if shot := self._shot:
            self._target = targets[(targets.index(shot.attack.target) + 1) % len(targets)]

    def _go_and_attack(self, *, at_once: bool) -> None:
        shot = self._shot
        if shot is None:
            self.session.notice = "You could not attack from there in this turn."
            return
        path = [leg.point for leg in self.view.tactics.route(self.cursor).legs]
        session = self.session
        question = confirmations.friendly_fire(self.view.positions.preview_from(self.cursor, shot))

        def go() -> None:
            self.close()
            arrive = partial(_attack_on_arrival, session, shot, session.game.told, question, at_once=at_once)
            walk(session, path, then=arrive)

        if question and at_once and self.app.settings.confirm:
            session.confirm(question, go)
        else:
            go()

    def explain(self, board: Board, side: Pane) -> None:
        """Marks the good tiles, and then describes the one under the cursor."""
        taken = {figure.point for figure in self.view.figures} | {heap.point for heap in self.view.heaps}
        for point in self._good:
            board.tint(point, THEME.good, 0.3)
            if point not in taken:
                board.cover([point], marks.GOOD_TILE.glyph, THEME.good, share=0)
        if position := self._good.get(self.cursor):
            number = list(self._good).index(self.cursor) + 1
            side.heading(_PURPOSES[position.purpose], f"{number} of {len(self._good)}")
            side.pair(
                capital(SHELTER_NAMES[position.shelter]), "stay here" if not position.spent else "", label_fg=THEME.text
            )
        super().explain(board, side)

    def draw_prospects(self, board: Board, side: Pane) -> None:
        """Lists the shots from the tile, and then who could hit someone there."""
        if self.view.enemies:
            self._draw_shots(board, side)
        risks.draw_exposure(self.view, side, self.cursor, with_yours=False)

    def _draw_shots(self, board: Board, side: Pane) -> None:
        view = self.view
        chosen = self._shot
        points_left = view.positions.points_left_at(self.cursor)
        leave_gap(side)
        if points_left is None:
            budget = "next turn"
        elif chosen:
            budget = counted(chosen.times, "shot" if isinstance(chosen.attack, Shoot) else "blow")
        else:
            budget = f"{points_left} AP left"
        side.heading("You hit", budget)
        shots = self._shots
        if not shots:
            side.line("No attack from there.", THEME.dim)
        most = 6 if is_roomy(side) else 3
        first = max(0, shots.index(chosen) + 1 - most) if chosen else 0
        for shot in shots[first : first + most]:
            self._draw_shot(side, shot, is_chosen=shot == chosen)
        if chosen:
            for point in line(self.cursor, view.figure(chosen.attack.target).point)[:-1]:
                board.tint(point, THEME.accent, 0.22)
            if note := confirmations.risk_to_a_friend(view.positions.preview_from(self.cursor, chosen)):
                side.rows([note])
            if not chosen.is_sure:
                side.line("? if you spot them.", THEME.dim)
        elif shots and points_left is not None:
            side.line(f"An attack takes {shots[0].price.points} AP.", THEME.warning)

    def _draw_shot(self, side: Pane, shot: Shot, *, is_chosen: bool) -> None:
        def point(x: int, y: int, clicked: bool) -> str | None:
            self._target = shot.attack.target
            return "f" if clicked else None

        row = side.part(0, side.y, side.width, 1)
        name = self.view.figure(shot.attack.target).name
        odds = percent(shot.chance) if shot.is_sure else f"? {percent(shot.chance)}"
        if shot.times:
            row.watch(point)
        if is_chosen:
            row.fill(THEME.selection)
            side.pair(f"►{name}", odds, THEME.good, THEME.bright)
        else:
            side.pair(f" {name}", odds, THEME.good if shot.times else THEME.dim)

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """Takes an enemy under the mouse as the target, and leaves the cursor where it is."""
        for shot in self._shots:
            if shot.times and self.view.figure(shot.attack.target).point == point:
                self._target = shot.attack.target
                return "f" if clicked else None
        return super().point_at(point, clicked)


def _attack_on_arrival(session: Session, shot: Shot, told: int, accepted: str | None, *, at_once: bool) -> None:
    """Fires only at the odds that were shown, or better. Otherwise the player sees the new odds first.

    `accepted` is any warning that was given before the walk.
    """
    view = session.view
    target = shot.attack.target
    if not any(enemy.id == target for enemy in view.enemies):
        session.notice = "You hold your fire: that target is out of view."
    elif not at_once:
        session.app.open(Targeting(session, target))
    elif view.quote(shot.attack).refusal or view.chance(shot.attack) < shot.chance - _SLACK:
        session.app.open(Targeting(session, target))
        session.app.startle()
        session.notice = "You hold your fire: the odds have changed on the way."
    elif session.risk(shot.attack, accepted=accepted):
        session.news_from = told

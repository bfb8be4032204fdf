"""Choosing an attack, with its exact odds and where they come from."""

from typing import NamedTuple

from wildlands.core.grid.cover import SHELTER_NAMES
from wildlands.core.grid.points import Point, line
from wildlands.game.view.advice.positions import favourite
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Attack, Feat, Hurl, Shoot, Strike
from wildlands.sim.components import Entity
from wildlands.sim.rows import Preview, Status, Terms, percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.map.board import Board
from wildlands.ui.screens.field.aiming.moves import open_moves
from wildlands.ui.screens.field.aiming.tile_targeting import MODE_NAMES, open_tile_targeting
from wildlands.ui.screens.field.map_view import draw_map, is_roomy, leave_gap
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_AIMS = ("unaimed", "aimed", "aimed twice")
_VERBS = {Shoot: "fire", Strike: "strike", Hurl: "throw", Feat: "try it"}
_STEPS = MOVES | {"tab": (1, 0), "backtab": (-1, 0)}  # across for the target, and down for the body part


class Manner(NamedTuple):
    """The three things about an attack that the player can vary."""

    mode: str
    part: str
    aim: int

    @classmethod
    def of(cls, attack: Attack, view: View) -> "Manner":
        """Describes an attack of any kind. One that cannot be aimed at a part counts as at the torso."""
        if isinstance(attack, Hurl):
            name = next(thing.name for thing in view.things(view.me) if thing.slot == attack.item)
            return cls(f"Throw {name.split()[-1]}", attack.part, 0)
        if isinstance(attack, Feat):
            return cls(attack.name.capitalize(), "torso", 0)
        if isinstance(attack, Strike):
            return cls("Blow", attack.part or "torso", 0)
        return cls("Sweep" if attack.also else MODE_NAMES[attack.mode], attack.part, attack.aim)


class Targeting(Screen):
    """Shows one attack on one enemy. It opens at `target`, or else at the `favourite`."""

    playing = True

    def __init__(self, session: Session, target: Entity | None = None) -> None:
        super().__init__(session.app)
        self._session = session
        self._view = session.view
        self._previews: dict[Attack, Preview | None] = {}
        self._targets = [enemy.id for enemy in self._view.enemies]
        if target is None or target not in self._targets:
            last = session.last_attack.target if session.last_attack else None
            target = favourite({enemy: self._appeal(enemy) for enemy in self._targets}, last)
        self._choose_target(target, None)

    @property
    def attack(self) -> Attack:
        """The attack that is on show."""
        return self._attacks[self._manner]

    def is_about(self, view: View, target: Entity) -> bool:
        """Says whether this shows an attack on that target, as things stand now."""
        return view is self._view and target == self._target

    def _appeal(self, target: Entity) -> float:
        """Rates a target by the chance of the plainest attack. Someone held as a shield comes last."""
        view = self._view
        chance = view.chance(view.attacks(target)[0])
        is_shield = view.shielded and target == view.grappling
        return chance - 1 if is_shield else chance

    def _choose_target(self, target: Entity, manner: Manner | None) -> None:
        """Keeps the manner, if this target can be attacked in it."""
        self._target = target
        self._attacks: dict[Manner, Attack] = {}
        for attack in self._view.attacks(target):
            is_technique = isinstance(attack, Strike) and attack.move
            if not is_technique:  # Techniques have a screen of their own.
                self._attacks[Manner.of(attack, self._view)] = attack
        self._manner = manner if manner in self._attacks else next(iter(self._attacks))

    def _vary(self, field: str, step: int = 1) -> None:
        """Moves one field of the manner on to its next value, and keeps the other two as far as the rules allow."""
        now = self._manner
        manners = list(self._attacks)
        if field != "mode":
            manners = [manner for manner in manners if manner.mode == now.mode]
        if field == "aim":
            manners = [manner for manner in manners if manner.part == now.part]
        values = list(dict.fromkeys(getattr(manner, field) for manner in manners))
        index = values.index(getattr(now, field)) + step
        value = values[index % len(values)]
        fitting = [manner for manner in manners if getattr(manner, field) == value]
        # The same part is kept if it can be, with the least aim that it needs.
        self._manner = min(fitting, key=lambda manner: (manner.part != now.part, manner.aim))

    def _point_at(self, point: Point, clicked: bool) -> str | None:
        for enemy in self._view.enemies:
            if enemy.point == point:
                self._choose_target(enemy.id, self._manner)
                return "enter" if clicked else None
        return "esc" if clicked else None

    def press(self, key: str) -> None:
        """Makes the attack, or varies its target, body part, aim or mode."""
        across, down = _STEPS.get(key, (0, 0))
        if key in ("f", "enter"):
            self._session.risk(self.attack, then=self.close)
        elif key == "esc":
            self._session.notice = ""
            self._session.dismiss_tip()
            self.close()
        elif key == "F":
            self.close()
            open_moves(self._session)
        elif key == "B":
            self.close()
            open_tile_targeting(self._session)
        elif key == "a":
            self._vary("aim")
        elif key == "m":
            self._vary("mode")
        elif across:
            index = self._targets.index(self._target) + across
            self._choose_target(self._targets[index % len(self._targets)], self._manner)
        elif down:
            self._vary("part", down)

    def draw(self, pane: Pane) -> None:
        """Draws the line of fire on the map, and the target and the odds beside it."""
        view, session = self._view, self._session
        can_be_aimed = isinstance(self.attack, Shoot) and view.status(view.me).parts
        tip = session.tip("aiming") if can_be_aimed else ""
        panes = layout(pane, tip=tip)
        board = draw_map(session, panes, view.figure(self._target).point, view.here, self._point_at)
        session.draw_log(panes.log, tip)
        panes.keys.hints(0, self._hints())
        self.explain(board, panes.side)

    def explain(self, board: Board, side: Pane) -> None:
        """Marks the line of fire, and fills the side panel."""
        view = self._view
        figure = view.figure(self._target)
        for point in line(view.here, figure.point)[:-1]:
            board.tint(point, THEME.accent, 0.22)
        board.cursor(figure.point)
        status = view.status(self._target)
        self._draw_target(side, figure, status)
        self._draw_attack(side, status)

    def _hints(self) -> list[tuple[str, str]]:
        hints = [("f", _VERBS[type(self.attack)])]
        if isinstance(self.attack, Strike) and self._view.moves(self._target):
            hints.append(("F", "moves"))
        if len(self._targets) > 1:
            hints.append(("←→", "target"))
        if self._view.breakables.targets:
            hints.append(("B", "things"))
        if self._can_vary("part"):
            hints.append(("↑↓", "body part"))
        if self._can_vary("aim"):
            hints.append(("a", "aim"))
        if self._can_vary("mode"):
            hints.append(("m", "mode"))
        return [*hints, ("/", "explain"), ("Esc", "back")]

    def _can_vary(self, field: str) -> bool:
        return len({getattr(manner, field) for manner in self._attacks}) > 1

    def _draw_target(self, side: Pane, figure: Figure, status: Status) -> None:
        view = self._view
        side.heading(figure.name, panels.bearing(view, figure.point).strip())
        side.pair(f"{status.health.label} {status.health.value}/{status.health.most}", status.condition)
        if not is_roomy(side):
            return
        side.pair(figure.stance, SHELTER_NAMES[view.cover(figure.point, view.here)])
        side.y += 1
        panels.draw_body(side, status.parts)
        if status.parts:
            side.y += 1

    def _draw_attack(self, side: Pane, target_status: Status) -> None:
        view = self._view
        attack = self.attack
        manner = self._manner
        quote = view.quote(attack)
        if not (view.fighting and quote.price.points):
            cost = ""
        elif quote.price.actions:
            cost = "ends the move"
        else:
            cost = f"{quote.price.points} of {view.points} AP"
        side.heading(manner.mode, cost)
        if target_status.parts:
            aim = _AIMS[min(manner.aim, len(_AIMS) - 1)] if isinstance(attack, Shoot) else ""
            side.pair(aim, manner.part.replace("_", " "), THEME.bright)
        reaction_risk = 0 if quote.sudden else view.tactics.acting.fired_on
        if reaction_risk:
            side.pair("They fire first", view.hazards.percent(reaction_risk), fg=THEME.danger, label_fg=THEME.danger)
        if quote.refusal:
            side.paragraph(quote.refusal, THEME.danger)
        if attack not in self._previews:
            self._previews[attack] = view.preview(attack)
        if preview := self._previews[attack]:
            _draw_odds(side, preview)


def _draw_odds(side: Pane, preview: Preview) -> None:
    side.rows(note for note in preview.notes if note.alarm)
    side.bar(preview.hit_label, preview.hit, percent(preview.hit), THEME.good, indent=10)
    if preview.penetrate_label:
        side.bar(preview.penetrate_label, preview.penetrate, percent(preview.penetrate), THEME.accent, indent=10)
        side.bar("Put down", preview.put_down, percent(preview.put_down), THEME.danger, indent=10)
        if is_roomy(side):
            side.pair(preview.damage_label, f"{preview.mean_damage:.1f}")
    if preview.pool_label:  # The ruleset has a name of its own for it, and it may not be dice.
        _draw_terms(side, preview.pool_label, str(preview.pool), preview.pool_terms)
    else:
        dice = "1 die" if preview.pool == 1 else f"{preview.pool} dice"
        _draw_terms(side, "Pool", dice, preview.pool_terms)
    _draw_terms(side, preview.need_label, str(preview.need), preview.need_terms)
    if preview.defence_terms:
        _draw_terms(side, "+ their roll", f"{sum(preview.defence_terms.values())} dice", preview.defence_terms)
    leave_gap(side)
    side.rows(note for note in preview.notes if not note.alarm)


def _draw_terms(side: Pane, title: str, total: str, terms: Terms) -> None:
    leave_gap(side)
    side.heading(title, total)
    for label, amount in terms.items():
        side.pair(label, f"{amount:+}")

"""Choosing an attack, with its exact odds and where they come from."""

from typing import NamedTuple

from wildlands.core.grid.cover import SHELTER_NAMES
from wildlands.core.grid.points import Point, line
from wildlands.game.view.field import View
from wildlands.sim.commands import Attack, Feat, Hurl, Shoot, Strike
from wildlands.sim.components import Entity
from wildlands.sim.rows import Preview, Terms, percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.field.map_view import draw_stage
from wildlands.ui.screens.field.moves import open_moves
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_MODES = {"single": "Shot", "double": "Double tap", "burst": "Burst", "auto": "Full auto"}

_VERBS = {Shoot: "fire", Strike: "strike", Hurl: "throw", Feat: "try it"}


class Manner(NamedTuple):
    """The three things about an attack that the player can vary."""

    mode: str
    part: str
    aim: int

    @classmethod
    def of(cls, attack: Attack, view: View) -> "Manner":
        if isinstance(attack, Hurl):
            name = next(thing.name for thing in view.things(view.me) if thing.slot == attack.item)
            return cls(f"Throw {name.split()[-1]}", attack.part, 0)
        if isinstance(attack, Feat):
            return cls(attack.name.capitalize(), "torso", 0)
        if isinstance(attack, Strike):
            return cls("Blow", attack.part or "torso", 0)
        return cls("Sweep" if attack.also else _MODES[attack.mode], attack.part, attack.aim)


class Targeting(Screen):
    playing = True

    def __init__(self, session: Session, target: Entity | None = None) -> None:
        super().__init__(session.app)
        self._session, self._view = session, session.view
        self._previews: dict[Attack, Preview | None] = {}
        self._targets = [enemy.id for enemy in self._view.enemies]
        target = target or (session.last_attack.target if session.last_attack else None)
        self._choose(target if target in self._targets else max(self._targets, key=self._plain_chance), None)

    def _point_at(self, point: Point, clicked: bool) -> str | None:
        enemy = next((enemy for enemy in self._view.enemies if enemy.point == point), None)
        if enemy:
            self._choose(enemy.id, self._manner)
        return ("enter" if enemy else "esc") if clicked else None

    def _plain_chance(self, target: Entity) -> float:
        is_shield = self._view.shielded and target == self._view.grappling
        return self._view.chance(self._view.attacks(target)[0]) - is_shield

    def _choose(self, target: Entity, manner: Manner | None) -> None:
        self._target = target
        # Techniques have a screen of their own.
        plain = (attack for attack in self._view.attacks(target) if not (isinstance(attack, Strike) and attack.move))
        self._offered = {Manner.of(attack, self._view): attack for attack in plain}
        self._manner = manner if manner in self._offered else next(iter(self._offered))

    def _vary(self, field: str, step: int = 1) -> None:
        """Moves one of the three on to its next value, and keeps the other two as far as the rules allow."""
        now = self._manner
        choices = [manner for manner in self._offered if field == "mode" or manner.mode == now.mode]
        choices = [manner for manner in choices if field != "aim" or manner.part == now.part]
        values = list(dict.fromkeys(getattr(manner, field) for manner in choices))
        value = values[(values.index(getattr(now, field)) + step) % len(values)]
        fitting = (manner for manner in choices if getattr(manner, field) == value)
        self._manner = max(fitting, key=lambda manner: (manner.part == now.part, field == "aim", -manner.aim))

    def press(self, key: str) -> None:
        across, down = {"tab": (1, 0), "backtab": (-1, 0)}.get(key) or MOVES.get(key, (0, 0))
        if key in ("f", "enter"):
            self._session.risk(self._offered[self._manner], self.close)
        elif key == "esc":
            self._session.notice = ""
            self._session.heed_tip()
            self.close()
        elif key == "F":
            self.close()
            open_moves(self._session)
        elif key in ("a", "m"):
            self._vary("aim" if key == "a" else "mode")
        elif across:
            index = self._targets.index(self._target) + across
            self._choose(self._targets[index % len(self._targets)], self._manner)
        elif down:
            self._vary("part", down)

    def draw(self, pane: Pane) -> None:
        view, attack = self._view, self._offered[self._manner]
        tip = self._session.tip("aiming") if isinstance(attack, Shoot) and view.status(view.me).parts else ""
        panes = layout(pane, [tip])
        figure, side = view.figure(self._target), panes.side
        board = draw_stage(self._session, panes, figure.point, view.here, self._point_at)
        for point in line(view.here, figure.point)[:-1]:
            board.tint(point, THEME.accent, 0.22)
        board.cursor(figure.point)
        self._session.draw_log(panes.log, tip)
        varied = {field for field in Manner._fields if len({getattr(m, field) for m in self._offered}) > 1}
        hints = {
            ("f", _VERBS[type(attack)]): True,
            ("F", "moves"): isinstance(attack, Strike) and view.moves(self._target),
            ("←→", "target"): len(self._targets) > 1,
            ("↑↓", "body part"): "part" in varied,
            ("a", "aim"): "aim" in varied,
            ("m", "mode"): "mode" in varied,
            ("/", "explain"): True,
            ("Esc", "back"): True,
        }
        panes.keys.hints(0, [hint for hint, applies in hints.items() if applies])

        roomy, status, quote = side.height > 28, view.status(self._target), view.quote(attack)
        side.heading(figure.name, panels.bearing(view, figure.point).strip())
        side.pair(f"{status.health.label} {status.health.value}/{status.health.most}", status.condition)
        if roomy:
            side.pair(figure.stance, SHELTER_NAMES[view.cover(figure.point, view.here)])
            side.y += 1
            panels.draw_body(side, status.parts)
            side.y += bool(status.parts)
        mode, part, aim = self._manner
        cost = f"{quote.price.points} of {view.points} AP" if view.fighting and quote.price.points else ""
        side.heading(mode, "ends the move" if cost and quote.price.actions else cost)
        if status.parts:
            side.pair(
                ("unaimed", "aimed", "aimed twice")[min(aim, 2)] * isinstance(attack, Shoot),
                part.replace("_", " "),
                THEME.bright,
            )
        if not quote.sudden and (risk := view.tactics.acting.fired_on):
            side.pair("They fire first", view.hazards.percent(risk), THEME.danger, THEME.danger)
        if quote.refusal:
            side.paragraph(quote.refusal, THEME.danger)
        if attack not in self._previews:
            self._previews[attack] = view.preview(attack)
        if preview := self._previews[attack]:
            _draw_odds(side, preview, roomy=roomy)


def _draw_odds(pane: Pane, preview: Preview, *, roomy: bool) -> None:
    pane.rows(note for note in preview.notes if note.alarm)
    chances = [(preview.hit_label, preview.hit, THEME.good)]
    if preview.penetrate_label:
        chances += [
            (preview.penetrate_label, preview.penetrate, THEME.accent),
            ("Put down", preview.put_down, THEME.danger),
        ]
    for label, chance, color in chances:
        pane.bar(label, chance, percent(chance), color, indent=10)
    if roomy and preview.penetrate_label:
        pane.pair(preview.damage_label, f"{preview.mean_damage:.1f}")
    total = str(preview.pool) + ("" if preview.pool_label else " die" if preview.pool == 1 else " dice")
    _draw_terms(pane, preview.pool_label or "Pool", total, preview.pool_terms, roomy=roomy)
    _draw_terms(pane, preview.need_label, str(preview.need), preview.need_terms, roomy=roomy)
    if preview.defence_terms:
        _draw_terms(
            pane, "+ their roll", f"{sum(preview.defence_terms.values())} dice", preview.defence_terms, roomy=roomy
        )
    pane.y += roomy
    pane.rows(note for note in preview.notes if not note.alarm)


def _draw_terms(pane: Pane, title: str, total: str, terms: Terms, *, roomy: bool) -> None:
    pane.y += roomy
    pane.heading(title, total)
    for label, amount in terms.items():
        pane.pair(label, f"{amount:+}")

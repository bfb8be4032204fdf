"""Play on a local map."""

from functools import partial

from msgspec.structs import replace

from wildlands.campaign.orders import Address, Leave, Rest
from wildlands.content.kinds.people import Stance
from wildlands.content.kinds.places import Town
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, octant, offset
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Close, Hurl, Reload, Step, Strike, Suppress, TakeStance
from wildlands.sim.components import Entity
from wildlands.sim.rows import percent
from wildlands.ui.keys import Binding, action
from wildlands.ui.map.board import ARROWS
from wildlands.ui.screens.campaign import resting
from wildlands.ui.screens.field import auto_travel, exploring, items, looting, ploys, tactical_actions
from wildlands.ui.screens.field.looking import Looking
from wildlands.ui.screens.field.map_view import draw_stage
from wildlands.ui.screens.field.moves import open_moves
from wildlands.ui.screens.field.targeting import Targeting
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import Layout


class Field:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.hovered: Point | None = None

    def bindings(self) -> list[Binding]:
        session, order = self._session, self._session.order
        return [
            action("attack", "Attack: choose a target", self._target),
            action("again", "Repeat the last attack", self._again),
            action("moves", "Close combat: all moves", lambda: open_moves(session)),
            action("plan", "Plan a move, see the risks", lambda: session.app.open(Looking(session, from_here=True))),
            action("run", "Run: then a direction", lambda: session.app.open(auto_travel.Running(session))),
            action("wait", "End the turn, holding AP", session.end_turn),
            action("watch", "Watch an arc", lambda: tactical_actions.watch(session)),
            action("throw", "Throw or set something", lambda: tactical_actions.throw_or_plant(session)),
            action("suppress", "Suppressing fire", lambda: tactical_actions.suppress(session)),
            action("talk", "Talk, even in a fight", lambda: ploys.talk(session)),
            *(
                Binding((option.key,), option.label, partial(order, option.command), option.label.split(":")[0].lower())
                for option in session.view.specials()
            ),
            action("reserve", "Reserve AP for an attack", lambda: tactical_actions.toggle_reserve(session)),
            action("hold", "Hold fire, or fire at will", lambda: tactical_actions.toggle_fire(session)),
            action("overlay", "Next overlay", session.next_overlay),
            action("reload", "Reload", lambda: order(Reload())),
            action("crouch", "Crouch, or stand up", lambda: self._stance("crouched")),
            action("prone", "Lie prone, or stand up", lambda: self._stance("prone")),
            action("wield", "Change weapon", lambda: items.change_weapon(session)),
            action("take", "Take what is within reach", lambda: looting.take(session)),
            action("loot", "Pick up, and unload guns", lambda: looting.loot(session)),
            action("aid", "First aid", lambda: items.first_aid(session)),
            action("close", "Close a door", self._close_door),
            action("look", "Look around", lambda: session.app.open(Looking(session, from_here=False))),
            *(self._on_a_run() if session.view.campaign else ()),
        ]

    def _on_a_run(self) -> list[Binding]:
        session, order = self._session, self._session.order
        return [
            action("explore", "Explore; search the fallen", lambda: exploring.explore(session)),
            action("go", "Go to a person, shop or town", lambda: exploring.directory(session)),
            action("rest", "Rest", lambda: resting.rest(session)),
            action("heal", "Rest until healed", lambda: resting.recover(session)),
            action("night", "Wait for night", lambda: order(Rest(until_dark=True))),
            action("leave", "Leave for the overworld", lambda: order(Leave())),
        ]

    def hints(self) -> list[tuple[str, str]]:
        view = self._session.view
        status = view.status(view.me)
        near = [enemy for enemy in view.enemies if distance(view.here, enemy.point) <= 3]
        hints = {
            self._bump_hint(near): near and distance(view.here, near[0].point) == 1,
            ("F", "moves"): near and status.parts,
            ("f", "attack"): view.enemies,
            ("p", "again"): view.enemies and self._session.last_attack,
            ("<", "get away"): view.campaign and view.fighting and not view.quote(Leave()).refusal,
            ("v", "move"): view.fighting,
            ("Space", "end turn"): view.fighting,
            **{
                (option.key, option.label.partition(":")[0].lower()): not view.quote(option.command).refusal
                for option in (() if status.parts else view.specials())
            },
            ("a", "first aid"): {"bleeding", "dying"} & set(status.warnings)
            or (not view.fighting and items.patients(view)),
            ("r", "clear jam" if "jammed" in status.warnings else "reload"): status.load
            and not view.quote(Reload()).refusal,
            ("g", "take"): (near_by := view.things_in_reach()),
            ("L", "loot"): near_by,
            ("z", "crouch" if view.figure(view.me).stance == "standing" else "stand"): status.parts and view.fighting,
            ("X", "explore"): view.campaign and not view.enemies and not isinstance(view.story.inside, Town),
            ("G", "go to"): view.campaign and not view.fighting and view.story.place,
            ("T", "talk"): status.parts and any(who.state == "up" and who.relation != "party" for who in view.figures),
            ("<", "leave"): view.campaign and not view.fighting,
            ("R", "rest"): view.campaign and not view.fighting,
            ("W", "watch"): status.parts and view.fighting and view.points >= view.tactics.attack_cost,
            ("t", "throw"): view.fighting and tactical_actions.explosives(self._session),
            ("s", "suppress"): any(not view.quote(Suppress(enemy.point)).refusal for enemy in view.enemies[:3]),
            ("o", "overlay"): view.enemies,
            ("x", "look"): True,
            ("i", "gear"): status.parts,
        }
        return [hint for hint, applies in hints.items() if applies and hint[0]]

    def _speaker_at(self, point: Point) -> Entity | None:
        """Someone with nothing of their own to say is only changed places with."""
        view = self._session.view
        here = (who.id for who in view.figures if who.point == point and who.state in ("up", "yielded"))
        return next((id for id in here if view.story.has_own_talk(id)), None) if view.campaign else None

    def _bump(self, target: Entity) -> Strike:
        return replace(self._session.view.default_blow(target), pulled=self._session.pulling)

    def _bump_hint(self, near: list[Figure]) -> tuple[str, str]:
        """What walking into the nearest enemy would do, and its odds."""
        view = self._session.view
        target = next((enemy for enemy in near if view.grappling in (None, enemy.id)), None)
        if target is None or distance(view.here, target.point) > 1:
            return "", ""
        blow = self._bump(target.id)
        name = next(
            (move.name for move in view.moves(target.id) if move.command == replace(blow, pulled=False)), "strike"
        )
        return ARROWS[octant(view.here, target.point)], f"{name} {percent(max(0, view.chance(blow)))}"

    def move(self, direction: Point) -> None:
        view = self._session.view
        goal = add(view.here, direction)
        if enemy := next((enemy for enemy in view.enemies if enemy.point == goal), None):
            self._session.order(self._bump(enemy.id))
        elif (speaker := view.fixtures.get(goal) or self._speaker_at(goal)) and not view.quote(
            Address(speaker)
        ).refusal:
            self._session.order(Address(speaker))
        else:
            self._session.risk(Leave() if view.campaign and not view.holds(goal) else Step(direction))

    def draw(self, panes: Layout) -> None:
        session, view = self._session, self._session.view
        frame = session.frames[0] if session.frames else None
        board = draw_stage(session, panes, view.here, frame.focus if frame else None, self.point_at)
        if frame and frame.flash:
            board.flash(*frame.flash)
        for spark in frame.sparks if frame else ():
            board.put(*spark)
        if self.hovered and not (frame or session.busy) and view.tile(self.hovered) and self.hovered != view.here:
            Looking(session, from_here=True, at=self.hovered).explain(board, panes.side)
            board.cursor(self.hovered)
        else:
            panels.draw_hero(panes.side, view)
            panels.draw_contacts(panes.side, view, partial(self.point_at, clicked=True))

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """A click does the obvious thing: aims at an enemy, talks, searches, or walks."""
        session, view = self._session, self._session.view
        self.hovered = None if clicked else point
        if not clicked or point == view.here:
            return "enter" if clicked else None
        other = view.fixtures.get(point) or self._speaker_at(point)
        if enemy := next((enemy for enemy in view.enemies if enemy.point == point), None):
            session.app.open(Targeting(session, enemy.id))
        elif other and distance(view.here, point) > 1 and not view.fighting:
            auto_travel.visit(session, other)
        elif heap := next((heap for heap in view.heaps if heap.point == point and not view.fighting), None):
            auto_travel.search(session, heap)
        elif distance(view.here, point) == 1:
            self.move(offset(view.here, point))
        else:
            auto_travel.walk_to(session, point)
        return None

    def _target(self) -> None:
        if self._session.view.enemies:
            self._session.app.open(Targeting(self._session))
        else:
            self._session.notice = "There is no enemy in view."

    def _again(self) -> None:
        """If that target is gone, the player must choose another."""
        session, last = self._session, self._session.last_attack
        if last and not isinstance(last, Hurl) and any(enemy.id == last.target for enemy in session.view.enemies):
            session.risk(last)
        else:
            self._target()
            session.notice = session.notice or "That target is gone. Choose another." * bool(last)

    def _stance(self, stance: Stance) -> None:
        view = self._session.view
        self._session.order(TakeStance("standing" if view.figure(view.me).stance == stance else stance))

    def _close_door(self) -> None:
        view = self._session.view
        doors = (way for way in DIRECTIONS if (tile := view.tile(add(view.here, way))) and tile.closes_to)
        if way := next(doors, None):
            self._session.order(Close(way))
        else:
            self._session.notice = "There is no open door beside you."

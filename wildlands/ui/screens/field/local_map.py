"""Play on a local map."""

from functools import partial

from wildlands.campaign.orders import Address, Leave, Rest
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.points import DIRECTIONS, Point, add, distance, offset
from wildlands.game.undo import Undo
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Close, Hurl, Operate, Reload, Step, TakeStance, UseFixture
from wildlands.sim.components import Entity
from wildlands.ui.keys import ACTIONS, Binding, action
from wildlands.ui.screens.campaign import resting
from wildlands.ui.screens.effects import abilities
from wildlands.ui.screens.field import deeds, items, looting, ploys, quick_bar, spoils
from wildlands.ui.screens.field.aiming import tactical_actions
from wildlands.ui.screens.field.aiming.moves import bump_blow, open_moves
from wildlands.ui.screens.field.aiming.targeting import Targeting
from wildlands.ui.screens.field.aiming.tile_targeting import open_tile_targeting
from wildlands.ui.screens.field.hints import field_hints, short_name
from wildlands.ui.screens.field.legend import Legend
from wildlands.ui.screens.field.looking import Looking
from wildlands.ui.screens.field.map_view import draw_map, places_of_action
from wildlands.ui.screens.field.moving import auto_travel, exploring, stairs
from wildlands.ui.screens.field.party import orders, turns
from wildlands.ui.screens.field.planning import planner
from wildlands.ui.screens.field.replay import open_replay
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import Layout


class Field:
    """The scene of the main screen while the party is on a local map."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.hovered: Point | None = None
        self._marks_on_show: set[str] = set()
        self.quick_bar = quick_bar.QuickBar(session)
        self._offered: Targeting | None = None  # the attack whose odds the last frame showed under the mouse

    def bindings(self) -> list[Binding]:
        """Returns the keys of a local map, with any that the ruleset adds, and those of a run if this is one."""
        session, order = self._session, self._session.order
        specials = [
            Binding((option.key,), option.label, partial(order, option.command), short_name(option.label))
            for option in session.view.specials()
        ]
        bindings = [
            action("attack", "Attack: choose a target", self._choose_target),
            action("again", "Repeat the last attack", self._repeat_attack),
            action("moves", "Close combat: all moves", lambda: open_moves(session)),
            action("plan", "Plan a move, see the risks", lambda: planner.open_planner(session)),
            action("advance", "Plan a move to the best tile", lambda: planner.open_best_tile(session)),
            Binding(("backspace",), "Take back a step", lambda: order(Undo()), "undo"),
            action("run", "Run: then a direction", lambda: session.app.open(auto_travel.Running(session))),
            action("wait", "End the turn, holding AP", session.end_turn),
            action("watch", "Watch an arc", lambda: tactical_actions.watch(session)),
            action("throw", "Throw or set something", lambda: tactical_actions.throw_or_plant(session)),
            action("suppress", "Suppressing fire", lambda: tactical_actions.suppress(session)),
            action("talk", "Talk, even in a fight", lambda: ploys.talk(session)),
            *specials,
            action("reserve", "Reserve AP for an attack", lambda: tactical_actions.toggle_reserve(session)),
            action("hold", "Hold fire, or fire at will", lambda: tactical_actions.toggle_fire(session)),
            action("overlay", "Next overlay", session.next_overlay),
            action("reload", "Reload", lambda: session.risk(Reload())),
            action("crouch", "Crouch, or stand up", lambda: self._toggle_stance("crouched")),
            action("prone", "Lie prone, or stand up", lambda: self._toggle_stance("prone")),
            action("wield", "Change weapon", lambda: items.change_weapon(session)),
            action("take", "Take what is within reach", lambda: looting.take(session)),
            action("loot", "Pick up, and unload guns", lambda: looting.loot(session)),
            action("aid", "First aid", lambda: items.first_aid(session)),
            action("do", "Do something here", lambda: deeds.open_deeds(session)),
            action("close", "Close a door", self._close_door),
            action("replay", "Replay their last turn", lambda: open_replay(session)),
            action("legend", "Legend of the map's marks", self._open_legend),
            action("delay", "Delay this turn", lambda: turns.open_delays(session)),
            action("switch", "Switch to the next soldier", lambda: turns.switch(session, 1)),
            action("switch back", "Switch to the one before", lambda: turns.switch(session, -1)),
            action("orders", "Orders, and reaction fire", lambda: session.app.open(orders.Orders(session))),
            action("look", "Look around", lambda: session.app.open(Looking(session, from_here=False))),
        ]
        if session.view.has_gear:  # Other rules have neither of these, and use the keys for actions of their own.
            bindings.append(action("abilities", "Abilities", lambda: abilities.open_abilities(session)))
            bindings.append(
                Binding((quick_bar.LIST_KEY,), "The quick bar: F1 to F9", self.quick_bar.open_list, "quick")
            )
            bindings.append(action("shoot", "Shoot at a thing or a wall", lambda: open_tile_targeting(session)))
        if session.view.campaign:
            bindings += self._campaign_bindings()
        return bindings

    def _campaign_bindings(self) -> list[Binding]:
        session, order = self._session, self._session.order
        bindings = [
            action("explore", "Explore; search the fallen", lambda: exploring.explore(session)),
            action("spoils", "The spoils: all that can be taken", lambda: spoils.open_spoils(session)),
            action("go", "Go to a person, shop or town", lambda: exploring.open_directory(session)),
            action("rest", "Rest", lambda: resting.rest(session)),
            action("heal", "Rest until healed", lambda: resting.recover(session)),
            action("night", "Wait for night", lambda: order(Rest(until_dark=True))),
            action("leave", "Leave for the overworld", lambda: stairs.go_back(session)),
        ]
        if session.view.story.floor_count > 1:
            bindings.append(
                Binding((ACTIONS["arrive"],), "Stairs to the next floor", lambda: stairs.go_on(session), "stairs")
            )
        return bindings

    def hints(self) -> list[tuple[str, str]]:
        """Returns the keys that are of use just now."""
        if self._offered:
            return [("Click", "attack at these odds"), ("f", "aim, or change the mode")]
        return field_hints(self._session)

    def _enemy_at(self, point: Point) -> Figure | None:
        return next((enemy for enemy in self._session.view.enemies if enemy.point == point), None)

    def _speaker_at(self, point: Point) -> Entity | None:
        """Someone with nothing of their own to say is not a speaker, and is only changed places with."""
        view = self._session.view
        if not view.campaign:
            return None
        for who in view.figures:
            if who.point == point and who.state in ("up", "yielded") and view.story.has_own_talk(who.id):
                return who.id
        return None

    def _is_machine(self, point: Point) -> bool:
        """Whether a terminal, or something else to be used, blocks the way there."""
        view = self._session.view
        tile = view.tile(point)
        if tile is None or not tile.solid:
            return False
        return any(deed.point == point and isinstance(deed.command, Operate | UseFixture) for deed in view.deeds)

    def move(self, direction: Point) -> None:
        """Steps that way, or strikes or addresses whatever is there. On a run, a step off the map leaves it."""
        session, view = self._session, self._session.view
        goal = add(view.here, direction)
        if enemy := self._enemy_at(goal):
            session.risk(bump_blow(session, enemy.id))
            return
        speaker = view.fixtures.get(goal) or self._speaker_at(goal)
        if speaker and not view.quote(Address(speaker)).refusal:
            session.order(Address(speaker))
        elif self._is_machine(goal):
            deeds.open_deeds(session)
        elif view.campaign and not view.holds(goal):
            session.risk(Leave())
        elif self._is_barred_against_me(direction):
            deeds.open_deeds(session)
        else:
            session.risk(Step(direction))

    def _is_barred_against_me(self, direction: Point) -> bool:
        view = self._session.view
        tile = view.tile(add(view.here, direction))
        return bool(tile and tile.barred and view.deeds and view.quote(Step(direction)).refusal)

    def draw(self, panes: Layout) -> None:
        """Draws the map with any animation. The side panel tells of the tile under the mouse, or else of the hero."""
        session, view = self._session, self._session.view
        frame = session.frames[0] if session.frames else None
        board = draw_map(
            session,
            panes,
            view.here,
            frame.focus if frame else None,
            self.point_at,
            on_turn=partial(turns.choose, session),
            action=places_of_action(view),
        )
        board.draw_damage(view.trails.damage)
        self._marks_on_show = board.shown
        if frame:
            if frame.flash:
                board.flash(*frame.flash)
            for spark in frame.sparks:
                board.put(*spark)
        is_still = not frame and not session.busy
        self._offered = self._attack_under_mouse() if is_still else None
        if self._offered:
            self._offered.explain(board, panes.side)
        elif self.hovered and is_still and view.tile(self.hovered) and self.hovered != view.here:
            Looking(session, from_here=True, at=self.hovered).explain(board, panes.side)
            board.cursor(self.hovered)
        else:
            panels.draw_hero(panes.side, view, self._click_on_roster)
            panels.draw_contacts(panes.side, view, partial(self.point_at, clicked=True))

    def _attack_under_mouse(self) -> Targeting | None:
        """Returns the plain attack on the enemy that the mouse rests on, if it could be made now."""
        view = self._session.view
        enemy = self._enemy_at(self.hovered) if self.hovered else None
        if enemy is None:
            return None
        if self._offered and self._offered.is_about(view, enemy.id):
            return self._offered  # It keeps the odds that it has worked out.
        offered = Targeting(self._session, enemy.id)
        is_at_hand = not isinstance(offered.attack, Hurl) and not view.quote(offered.attack).refusal
        return offered if is_at_hand else None

    def _click_on_roster(self, person: Entity) -> None:
        """Switches to someone whose turn could be now. For anyone else it opens their orders."""
        session = self._session
        squad = session.view.squad
        if person != session.view.me and person in squad.at_hand and not squad.is_as_one:
            turns.choose(session, person)
        else:
            session.app.open(orders.Orders(session, person))

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """Previews a tile, or acts on it if it is clicked. A click on oneself lists the actions."""
        if not clicked:
            self.hovered = point
            return None
        self.hovered = None
        if point == self._session.view.here:
            return "enter"
        self._click(point)
        return None

    def _click(self, point: Point) -> None:
        """Does the obvious thing: attacks, talks, searches, or walks. No attack is made before its odds are shown."""
        session, view = self._session, self._session.view
        speaker = view.fixtures.get(point) or self._speaker_at(point)
        heap = next((heap for heap in view.heaps if heap.point == point), None)
        is_adjacent = distance(view.here, point) == 1
        enemy = self._enemy_at(point)
        if enemy and self._offered and self._offered.is_about(view, enemy.id):
            session.risk(self._offered.attack)
        elif enemy:
            session.app.open(Targeting(session, enemy.id))
        elif speaker and not is_adjacent and view.campaign and not view.fighting:
            auto_travel.visit(session, speaker)
        elif heap and not view.fighting:
            auto_travel.search(session, heap)
        elif is_adjacent:
            self.move(offset(view.here, point))
        else:
            auto_travel.walk_to(session, point)

    def _open_legend(self) -> None:
        app = self._session.app
        app.open(Legend(app, self._session.view, self._marks_on_show))

    def _choose_target(self) -> None:
        if self._session.view.enemies:
            pointed_at = self._offered.attack.target if self._offered else None
            self._session.app.open(Targeting(self._session, pointed_at))
        elif self._session.view.breakables.targets:
            open_tile_targeting(self._session)
        else:
            self._session.notice = "There is no enemy in view."

    def _repeat_attack(self) -> None:
        """If that target is gone, the player must choose another."""
        session, last = self._session, self._session.last_attack
        # What was thrown is no longer there to throw.
        if last and not isinstance(last, Hurl) and any(enemy.id == last.target for enemy in session.view.enemies):
            session.risk(last)
            return
        self._choose_target()
        if last and not session.notice:
            session.notice = "That target is gone. Choose another."

    def _toggle_stance(self, stance: Stance) -> None:
        view = self._session.view
        is_in_it = view.figure(view.me).stance == stance
        self._session.risk(TakeStance("standing" if is_in_it else stance))

    def _close_door(self) -> None:
        view = self._session.view
        for direction in DIRECTIONS:
            tile = view.tile(add(view.here, direction))
            if tile and tile.closes_to:
                self._session.order(Close(direction))
                return
        self._session.notice = "There is no open door beside you."

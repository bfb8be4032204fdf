"""The main screen: it shows a local map or the overworld, whichever the hero is on."""

from functools import partial
from typing import Protocol

from wildlands.content.kinds.places import Town
from wildlands.core.grid.points import Point
from wildlands.game.game import Game
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import ACTIONS, MOVES, RUNS, Binding, action
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.campaign.advancement import open_sheet
from wildlands.ui.screens.campaign.journal import Journal
from wildlands.ui.screens.campaign.party import Company, Workbench
from wildlands.ui.screens.campaign.road import Road
from wildlands.ui.screens.campaign.talking import Talking
from wildlands.ui.screens.effects import doses
from wildlands.ui.screens.field import prisoners, quick_bar, spoils
from wildlands.ui.screens.field.items import Inventory
from wildlands.ui.screens.field.local_map import Field
from wildlands.ui.screens.field.map_view import rows_of_danger
from wildlands.ui.screens.field.moving import auto_travel
from wildlands.ui.screens.front.ending import Ending, export_fight, show_last_picture
from wildlands.ui.screens.front.options import Options
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.screens.pages import log_page
from wildlands.ui.screens.quitting import save_and_quit
from wildlands.ui.screens.reading import Explaining, Help
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.layout import Layout, has_room_for_a_tip, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_WORTH_SPENDING = 9  # points: fewer may be kept for something dear
_PAUSE_BEFORE_ENDING = 0.6  # seconds
_PAUSE_BEFORE_SPOILS = 0.8
_ATTACK_KEYS = (ACTIONS["attack"], ACTIONS["again"], ACTIONS["advance"])  # Nobody presses these merely to skip.


class Scene(Protocol):
    """The part of the main screen that differs between a local map (`Field`) and the overworld (`Road`)."""

    hovered: Point | None  # the tile under the mouse

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """Answers the mouse on a tile. It may return a key, which is then pressed."""

    def bindings(self) -> list[Binding]:
        """Returns the keys that only this scene has."""

    def hints(self) -> list[tuple[str, str]]:
        """Returns the keys that are of use just now, the most useful first."""

    def move(self, direction: Point) -> None:
        """Answers a direction key."""

    def draw(self, panes: Layout) -> None:
        """Draws the title, the map and the side panel."""


class PlayScreen(Screen):
    """Draws the scene with the log and the keys, plays the animations, and shows any conversation over them."""

    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.session = Session(app, game)
        self._field = Field(self.session)
        self._road = Road(self.session)
        self._talking = Talking(self.session)
        self.session.go_on()
        app.explainer = Explaining

    @property
    def playing(self) -> bool:  # type: ignore[override]
        """Says whether the player's own choice of keys applies. In a conversation it does not."""
        return not self.in_conversation

    @property
    def in_conversation(self) -> bool:
        """Says whether keys go to a conversation, and not to the scene."""
        return self.session.in_conversation

    @property
    def scene(self) -> Scene:
        """Gives the overworld while the party travels, and otherwise the local map."""
        campaign = self.session.view.campaign
        return self._road if campaign and campaign.travelling else self._field

    def bindings(self) -> list[Binding]:
        """Returns every key of play: the scene's, and then those that work everywhere."""
        all_actions = Binding(("enter",), "All actions", partial(self._open_actions, Menu), "actions")
        return [*self._actions(), all_actions]

    def _actions(self) -> list[Binding]:
        app, session = self.app, self.session
        actions = [
            *self.scene.bindings(),
            action("inventory", "Inventory", lambda: app.open(Inventory(session))),
            action("sheet", "Character sheet", partial(open_sheet, session)),
        ]
        if session.view.has_gear:
            actions.append(action("dose", "Take or give a dose", partial(doses.open_doses, session)))
        if session.view.campaign:
            actions += [
                action("journal", "Journal", lambda: app.open(Journal(session))),
                action("party", "Party", lambda: app.open(Company(session))),
                action("make", "Make ammunition and gear", lambda: app.open(Workbench(session))),
            ]
        else:
            actions.append(action("hint", "A hint for this mission", session.give_hint))
        actions += [
            action("log", "Log, with the dice", lambda: app.open(log_page(app, session.game.log))),
            action("export", "Export the last fight", lambda: export_fight(session)),
            action("commands", "Search the commands", partial(self._open_actions, Search)),
            action("settings", "Settings and keys", lambda: app.open(Options(app))),
            action("help", "Help, and the manual", lambda: app.open(Help(app, self.bindings(), session.view))),
            action("quit", "Save and quit" if session.view.campaign else "Quit", self._quit),
        ]
        return actions

    def _quit(self) -> None:
        """Leaves the program from a run. From a mere fight or a trial, goes back to where it was chosen."""
        if self.session.view.campaign and not self.app.trying:
            save_and_quit(self.session)
        else:
            self.app.end_game()

    def _open_actions(self, menu_class: type[Menu]) -> None:
        entries = [
            Entry(binding.label, binding.act, key=self.app.keymap.own(binding.key), words=binding.name)
            for binding in self._actions()
        ]
        self.app.open(menu_class(self.app, "Actions", entries))

    def draw(self, pane: Pane) -> None:
        """Draws the scene, with a log tall enough for the news. A conversation waits for animations to end."""
        session = self.session
        is_talking = self.in_conversation
        is_on_top = self.app.screens[-1] is self
        news = [] if session.busy or is_talking else session.news()
        tip = session.tip() if is_on_top and has_room_for_a_tip(pane, news) else ""
        slots = [] if is_talking else self._quick_slots()
        # The bar has the log's last row, so that the map is the same size on the screens that have no bar.
        panes = self._layout(pane, news, "" if is_talking else tip, bar_rows=1 if slots else 0)
        self.scene.draw(panes)
        log = panes.log
        if slots:
            log = log.part(0, 0, log.width, log.height - 1)
            quick_bar.draw(panes.log.part(0, log.height, log.width, 1).fill(THEME.raised), slots)
        session.draw_log(log, "" if is_talking else tip)
        if is_talking and not session.frames:
            pane.dim()
            self._talking.draw(pane, tip)
        elif session.busy:
            panes.keys.hints(0, [("Any key", "skips ahead")])
        else:
            hints = [*self._reminders(), *self.scene.hints(), ("Enter", "actions"), ("?", "help")]
            panes.keys.hints(0, hints, kept=2)

    def _layout(self, pane: Pane, news: list[str], tip: str, bar_rows: int) -> Layout:
        """In a fight, a tip must not push the enemy's turn out of the log, nor the log cover a danger on the map."""
        view = self.session.view
        if view.fighting:
            return layout(pane, news, bar_rows, tip, rows_of_danger(view))
        return layout(pane, [*news, tip], bar_rows)

    def _quick_slots(self) -> list[quick_bar.Slot]:
        """The bar is not drawn on the road, or in a town at peace."""
        view = self.session.view
        is_in_town = view.campaign is not None and isinstance(view.story.inside, Town)
        if self.scene is not self._field or (is_in_town and not view.fighting):
            return []
        return self._field.quick_bar.slots()

    def _reminders(self) -> list[tuple[str, str]]:
        view = self.session.view
        if not view.campaign or view.fighting:
            return []
        if view.roadside.prisoners():
            return [("T", "prisoners"), ("J", "journal")]
        growth = view.story.growth()
        if growth.picks or growth.points >= _WORTH_SPENDING:
            return [("c", "spend points"), ("J", "journal")]
        return [("J", "journal")]

    def point(self, pointer: Pointer) -> None:
        """Skips the others' turns on a click. On the player's turn, the right button lists the actions."""
        session = self.session
        self.scene.hovered = None
        if session.busy or session.game.outcome:
            if pointer.act == "press":
                session.skip()
        elif self.in_conversation:
            super().point(pointer)
        elif pointer.act == "other":
            self.press("enter")
        elif not pointer.act.startswith("wheel"):
            if pointer.act == "press":
                session.notice = ""
            super().point(pointer)

    def press(self, key: str) -> None:
        """Hands the key to the conversation, the scene or a binding."""
        session = self.session
        # A key that cuts the enemy's turn short does nothing else: it was pressed before the player saw the result.
        was_busy = session.busy or (self.in_conversation and bool(session.frames))
        session.skip()
        session.notice = ""
        self.scene.hovered = None
        if was_busy and key in _ATTACK_KEYS and not self.in_conversation:
            self.app.explain_inaction("That key only skipped the others' moves. Press it again.")
        if was_busy or session.game.outcome:
            return
        if self.in_conversation:
            self._talking.press(key)
        elif key in MOVES:
            self.scene.move(MOVES[key])
        elif key in RUNS and self.scene is self._field:
            auto_travel.run(session, RUNS[key])
        elif key in quick_bar.SLOT_KEYS and self.scene is self._field:
            self._field.quick_bar.press(key)
        elif binding := self._binding_for(key):
            binding.act()
        elif key == "esc":
            session.notice = "Enter lists every action, and [Q] quits."

    def _binding_for(self, key: str) -> Binding | None:
        return next((binding for binding in self.bindings() if key in binding.keys), None)

    def delay(self) -> float | None:
        """Asks for a tick when the frame of animation is over, or soon after the game or a fight is."""
        if self.session.frames:
            return self.session.frames[0].seconds
        if self.session.game.outcome:
            return _PAUSE_BEFORE_ENDING
        return _PAUSE_BEFORE_SPOILS if spoils.is_due(self.session) else None

    def tick(self) -> None:
        """Moves the animation on. With none left, it shows the ending, or the prisoners and the spoils."""
        if self.session.frames:
            del self.session.frames[0]
            self.session.go_on()
        elif self.session.game.outcome:
            self.app.open(Ending(self.session, self._play_another))
            show_last_picture(self.session)
        elif spoils.is_due(self.session) and not prisoners.offer(self.session):
            spoils.offer(self.session)

    def _play_another(self, game: Game) -> None:
        self.app.replace_all(PlayScreen(self.app, game))

    def idle(self) -> None:
        """Saves after the frame is on show, so that the player does not wait for the disk."""
        self.session.watch_for_surprises()
        self.session.saver.autosave()

    def context(self) -> object:
        """Changes with the scene, the map, whose turn it is, and the page of a conversation."""
        view = self.session.view
        place = None if self.scene is self._road else view.place
        talk = view.campaign.conversation if view.campaign else None
        page = None
        if talk:
            page = (talk.speaker, talk.talk, talk.node, talk.reply, talk.shop, talk.board, not talk.table)
        return self.scene, place, view.me, page

    def keep_work(self) -> None:
        """Saves whatever has been played since the last autosave."""
        self.session.saver.save_if_changed()

    def leave(self) -> None:
        """Saves, unless this is a trial from the editor, and leaves word of how that went."""
        app = self.app
        if not app.trying:
            saver = self.session.saver
            result = saver.save()
            if app.lost_work:  # The news of a loss must outlast any later game.
                app.farewell = f"{app.farewell}\n{result}".strip()
            else:
                app.farewell = result
                app.lost_work = saver.has_failed
        app.saves.release()

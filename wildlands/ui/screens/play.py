"""The main screen: it shows a local map or the overworld, whichever the hero is on."""

from functools import partial
from typing import Protocol

from wildlands.core.grid.points import Point
from wildlands.game.game import Game
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES, RUNS, Binding, action
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.screens.campaign.advancement import open_sheet
from wildlands.ui.screens.campaign.journal import Journal
from wildlands.ui.screens.campaign.party import Company, Workbench
from wildlands.ui.screens.campaign.road import Road
from wildlands.ui.screens.campaign.talking import Talking
from wildlands.ui.screens.field import auto_travel
from wildlands.ui.screens.field.items import Inventory
from wildlands.ui.screens.field.local_map import Field
from wildlands.ui.screens.front.ending import Ending, export_fight
from wildlands.ui.screens.front.options import Options
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.screens.pages import log_page
from wildlands.ui.screens.quitting import save_and_quit
from wildlands.ui.screens.reading import Explaining, Help
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane

_WORTH_SPENDING = 9  # points: fewer may be kept for something dear


class Scene(Protocol):
    hovered: Point | None

    def point_at(self, point: Point, clicked: bool) -> str | None: ...

    def bindings(self) -> list[Binding]: ...

    def hints(self) -> list[tuple[str, str]]: ...

    def move(self, direction: Point) -> None: ...

    def draw(self, panes: Layout) -> None: ...


class PlayScreen(Screen):
    def __init__(self, app: App, game: Game) -> None:
        super().__init__(app)
        self.session = Session(app, game)
        self._field, self._road = Field(self.session), Road(self.session)
        self._talking = Talking(self.session)
        self.session.go_on()
        app.explainer = Explaining

    @property
    def playing(self) -> bool:  # type: ignore[override]
        return not self.in_conversation

    @property
    def in_conversation(self) -> bool:
        campaign = self.session.view.campaign
        return bool(campaign and campaign.conversation)

    @property
    def scene(self) -> Scene:
        campaign = self.session.view.campaign
        return self._road if campaign and campaign.travelling else self._field

    def bindings(self) -> list[Binding]:
        app, session = self.app, self.session
        story = [
            action("journal", "Journal", lambda: app.open(Journal(session))),
            action("party", "Party", lambda: app.open(Company(session))),
            action("make", "Make ammunition and gear", lambda: app.open(Workbench(session))),
        ]
        return [
            *self.scene.bindings(),
            action("inventory", "Inventory", lambda: app.open(Inventory(session))),
            action("sheet", "Character sheet", partial(open_sheet, session)),
            *story * bool(session.view.campaign),
            action("log", "Log, with the dice", lambda: app.open(log_page(app, session.game.log))),
            action("export", "Export the last fight", lambda: export_fight(session)),
            action("commands", "Search the commands", partial(self._open_actions, Search)),
            action("settings", "Settings and keys", lambda: app.open(Options(app))),
            action("help", "Help, and the manual", lambda: app.open(Help(app, self.bindings(), session.view))),
            action("quit", "Save and quit" if session.view.campaign else "Quit", self._quit),
            Binding(("enter",), "All actions", partial(self._open_actions, Menu), "actions"),
        ]

    def _quit(self) -> None:
        """From a run, out of the program. From a mere fight or a trial, back to where it was chosen."""
        if self.session.view.campaign and not self.app.trying:
            save_and_quit(self.session)
        else:
            self.app.end_game()

    def _open_actions(self, kind: type[Menu]) -> None:
        own = self.app.keymap.own
        entries = [Entry(each.label, each.act, key=own(each.key), words=each.name) for each in self.bindings()[:-1]]
        self.app.open(kind(self.app, "Actions", entries))

    def draw(self, pane: Pane) -> None:
        session, talking = self.session, self.in_conversation
        tip = session.tip() if self.app.screens[-1] is self else ""
        panes = layout(pane, () if session.busy or talking else [*session.news(), tip])
        self.scene.draw(panes)
        session.draw_log(panes.log, "" if talking else tip)
        if talking and not session.frames:
            pane.dim()
            self._talking.draw(pane, tip)
        elif session.busy:
            panes.keys.hints(0, [("Any key", "skips ahead")])
        else:
            panes.keys.hints(0, [*self._reminders(), *self.scene.hints(), ("Enter", "actions"), ("?", "help")], kept=2)

    def point(self, pointer: Pointer) -> None:
        session, self.scene.hovered = self.session, None
        if session.busy or session.game.outcome:
            if pointer.act == "press":
                session.skip()
        elif self.in_conversation:
            super().point(pointer)
        elif pointer.act == "other":
            self.press("enter")
        elif not pointer.act.startswith("wheel"):
            session.notice = "" if pointer.act == "press" else session.notice
            super().point(pointer)

    def _reminders(self) -> list[tuple[str, str]]:
        view = self.session.view
        if not view.campaign or view.fighting:
            return []
        growth = view.story.growth()
        spendable = growth.picks or growth.points >= _WORTH_SPENDING
        return [*[("c", "spend points")] * bool(spendable), ("J", "journal")]

    def press(self, key: str) -> None:
        session = self.session
        # A key that cuts the enemy's turn short does nothing else: it was pressed before the player saw the result.
        was_busy = session.busy or (self.in_conversation and bool(session.frames))
        session.skip()
        session.notice, self.scene.hovered = "", None
        if was_busy or session.game.outcome:
            return
        if self.in_conversation:
            self._talking.press(key)
        elif key in MOVES:
            self.scene.move(MOVES[key])
        elif key in RUNS and self.scene is self._field:
            auto_travel.run(session, RUNS[key])
        elif binding := next((binding for binding in self.bindings() if key in binding.keys), None):
            binding.act()
        elif key == "esc":
            session.notice = "Enter lists every action, and [Q] quits."

    def delay(self) -> float | None:
        if self.session.frames:
            return self.session.frames[0].seconds
        return 0.6 if self.session.game.outcome else None

    def tick(self) -> None:
        if self.session.frames:
            del self.session.frames[0]
            self.session.go_on()
        else:
            self.app.open(Ending(self.session, lambda game: self.app.replace_all(PlayScreen(self.app, game))))

    def idle(self) -> None:
        self.session.watch_for_surprises()
        self.session.autosave()

    def context(self) -> object:
        view = self.session.view
        talk = view.campaign.conversation if view.campaign else None
        page = (talk.speaker, talk.talk, talk.node, talk.reply, talk.shop, talk.board, not talk.table) if talk else None
        return self.scene, None if self.scene is self._road else view.place, view.me, page

    def keep_work(self) -> None:
        self.session.save_if_changed()

    def leave(self) -> None:
        app = self.app
        if not app.trying:
            result = self.session.save()
            # The news of a loss must outlast any later game.
            app.farewell = f"{app.farewell}\n{result}".strip() if app.lost_work else result
            app.lost_work |= self.session.save_failed
        app.saves.release()

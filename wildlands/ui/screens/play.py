"""The main screen: it shows a local map or the overworld, whichever the hero is on."""

from functools import partial
from typing import Protocol

from wildlands.game.game import Game
from wildlands.grid.points import Point
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES, Binding
from wildlands.ui.layout import Layout, layout
from wildlands.ui.pane import Pane
from wildlands.ui.screens.company import Company, Workbench
from wildlands.ui.screens.ending import Ending
from wildlands.ui.screens.field import Field
from wildlands.ui.screens.growing import open_sheet
from wildlands.ui.screens.items import Inventory
from wildlands.ui.screens.journal import Journal
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import help_page, log_page
from wildlands.ui.screens.road import Road
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.talking import Talking

_WORTH_SPENDING = 9  # points: fewer may be kept for something dear


class Scene(Protocol):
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

    @property
    def _in_conversation(self) -> bool:
        campaign = self.session.view.campaign
        return bool(campaign and campaign.conversation)

    @property
    def _scene(self) -> Scene:
        campaign = self.session.view.campaign
        return self._road if campaign and campaign.travelling else self._field

    def bindings(self) -> list[Binding]:
        app, session = self.app, self.session
        story = [
            Binding(("J",), "Journal", lambda: app.open(Journal(session))),
            Binding(("P",), "Party", lambda: app.open(Company(session))),
            Binding(("M",), "Make ammunition and gear", lambda: app.open(Workbench(session))),
        ]
        return [
            *self._scene.bindings(),
            Binding(("i",), "Inventory", lambda: app.open(Inventory(session))),
            Binding(("c", "@"), "Character sheet", partial(open_sheet, session)),
            *story * bool(session.view.campaign),
            Binding(("m",), "Log, with the dice", lambda: app.open(log_page(app, session.game.log))),
            Binding(("?",), "Help", lambda: app.open(help_page(app, self.bindings()))),
            Binding(("Q",), "Save and quit" if session.view.campaign else "Quit", self._quit),
            Binding(("enter",), "All actions", self._open_actions),
        ]

    def _quit(self) -> None:
        """From a run, out of the program. From a mere fight or a trial, back to where it was chosen."""
        (self.app.quit if self.session.view.campaign and not self.app.trying else self.app.end_game)()

    def _open_actions(self) -> None:
        entries = [Entry(binding.label, binding.act, key=binding.key) for binding in self.bindings()[:-1]]
        self.app.open(Menu(self.app, "Actions", entries))

    def draw(self, pane: Pane) -> None:
        panes = layout(pane, () if self.session.busy or self._in_conversation else self.session.news())
        self._scene.draw(panes)
        self.session.draw_log(panes.log)
        if self._in_conversation and not self.session.frames:
            pane.dim()
            self._talking.draw(pane)
        elif self.session.busy:
            panes.keys.hints(0, [("Any key", "skips ahead")])
        else:
            panes.keys.hints(0, [*self._reminders(), *self._scene.hints(), ("Enter", "actions"), ("?", "help")])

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
        was_busy = session.busy or (self._in_conversation and bool(session.frames))
        session.skip()
        session.notice = ""
        if was_busy or session.game.outcome:
            return
        if self._in_conversation:
            self._talking.press(key)
        elif key in MOVES:
            self._scene.move(MOVES[key])
        elif binding := next((binding for binding in self.bindings() if key in binding.keys), None):
            binding.act()
        elif key == "esc":
            session.notice = "Enter lists every action, and Q quits."

    def delay(self) -> float | None:
        if self.session.frames:
            return self.session.frames[0].seconds
        return 0.6 if self.session.game.outcome else None

    def tick(self) -> None:
        if self.session.frames:
            del self.session.frames[0]
            self.session.go_on()
        else:
            self.app.open(Ending(self.session))

    def idle(self) -> None:
        self.session.autosave()

    def leave(self) -> None:
        self.app.farewell = "" if self.app.trying else self.session.save()

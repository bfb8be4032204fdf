"""What the playing screens share: the game, its current view, and when to save it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import TypeVar

from wildlands.campaign.events import Trespassed
from wildlands.campaign.orders import Address, Order, Passage
from wildlands.core.grid.points import Point, offset
from wildlands.game.game import Game
from wildlands.game.log.lines import Line
from wildlands.game.saves.savefile import SaveError
from wildlands.game.view.field import View
from wildlands.game.view.tactics import OVERLAYS, Overlay
from wildlands.sim.commands import Attack, Command, EndTurn, Step, Watch
from wildlands.sim.components import Entity
from wildlands.sim.events import (
    Attacked,
    Event,
    FightBegan,
    FightEnded,
    FoundMine,
    Heard,
    Noticed,
    RoundBegan,
    Suffered,
    WentOff,
)
from wildlands.sim.ruleset import Refused
from wildlands.ui import confirmations, tips
from wildlands.ui.app import App
from wildlands.ui.map import animations
from wildlands.ui.map.camera import Camera
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.surprises import Situation
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane

C = TypeVar("C", bound=Command)

_RECAP = 3  # lines of the log that count as news, as play begins or goes on
_QUIET_COMMANDS = 40  # between autosaves, when nothing is happening

_HALTS: dict[type[Event], str] = {
    Noticed: "someone has been seen",
    Heard: "there was a sound",
    Attacked: "you are under attack",
    Suffered: "you cannot go on",
    Trespassed: "this ground is closed to you",
    FoundMine: "there is a mine",
    WentOff: "something has gone off",
    FightBegan: "there is trouble",
    RoundBegan: "the turn is over",
}


class Session:
    def __init__(self, app: App, game: Game) -> None:
        self.app = app
        self.game = app.game = game
        self.camera = Camera()
        self.frames: list[animations.Frame] = []
        self.notice = ""  # why the last key did nothing
        self.overlay: Overlay | None = None
        self._view: View | None = None
        self._seen: list[Event] = []  # since the player's last command
        self.searched: set[Entity] = set()  # heaps and bodies, on this visit
        self.stains: animations.Stains = {}
        self.last_attack: Attack | None = None
        self._tip: str | None = None
        self._dared: tuple[object, ...] = ()  # the last risk that the player accepted, and the turn
        self.pulling = False  # blows, so that they cannot kill
        self._read = game.told if self.view.campaign and self.view.campaign.conversation else max(0, game.told - _RECAP)
        self._ended_itself = self._answered = False
        self._unsaved = _QUIET_COMMANDS
        self.save_failed = False  # the last time that it was tried
        self._last_command: Command | None = None
        self._situation = Situation.of(self.view)  # as it was last shown

    @property
    def view(self) -> View:
        self._view = self._view or View(self.game)
        return self._view

    @property
    def busy(self) -> bool:
        """Whether others are still to move."""
        return not self.game.waiting and not self.game.outcome

    def order(self, command: Command) -> bool:
        """Gives the player's command. If it is refused, says why and returns False."""
        told, turn = self.game.told, self.view.turn
        talking = bool(self.view.campaign and self.view.campaign.conversation)
        try:
            events = self.game.submit(command)
        except Refused as refusal:
            self.notice = str(refusal)
            return False
        self._read, self.notice, self._seen, self._answered = told, "", [], talking
        self._last_command = command
        self.last_attack = command if isinstance(command, Attack) else self.last_attack
        self.heed_tip()
        self._unsaved += _QUIET_COMMANDS if isinstance(command, Order) or (self.busy and self.view.fighting) else 1
        if isinstance(command, Passage) or self.view.place != self.game.world.setting.name:
            self.camera, self.searched, self.stains, self.last_attack = Camera(), set(), {}, None
        self._show(events)
        self._ended_itself = self.view.fighting and self.view.turn != turn and not isinstance(command, EndTurn | Watch)
        self.go_on()
        return True

    def risk(self, command: Command, then: Callable[[], object] = bool) -> bool:
        """As `order`, but asks first if it looks like a slip. `then` follows whenever it is given."""
        return self._risk(command, confirmations.about, then)

    def _risk(self, command: C, doubt: Callable[[View, C], str | None], then: Callable[[], object] = bool) -> bool:
        view = self.view
        qualm = self.app.settings.confirm and not view.quote(command).refusal and doubt(view, command)

        def go_ahead() -> bool:
            self._dared = view.turn, qualm
            if given := self.order(command):
                then()
            return given

        if not qualm or self._dared == (view.turn, qualm):
            return go_ahead()
        self._ask(qualm, go_ahead)
        return False

    def _ask(self, qualm: str, go_ahead: Callable[[], object]) -> None:
        self.app.open(Menu(self.app, qualm, [Entry("Think again", bool, key="n"), Entry("Do it", go_ahead, key="y")]))
        self.app.startle()

    def tip(self, id: str | None = None) -> str:
        """The one that is due, or else this one. It stays until the player's next command."""
        settings = self.app.settings
        if not settings.tips or self.busy or self.game.outcome:
            return ""
        if id and id != self._tip:
            self.heed_tip()
            self._tip = None if id in settings.seen else id
        elif not id:
            self._tip = self._tip or tips.due(self.view, settings.seen)
        return tips.wording(self._tip, self.view, self.app.keymap, typed=self.app.typed) if self._tip else ""

    def heed_tip(self) -> None:
        if self._tip:
            self.app.change("seen", (*self.app.settings.seen, self._tip))
        self._tip = None

    @contextmanager
    def as_one_act(self) -> Iterator[None]:
        """All that these commands bring is news, and not only what the last did."""
        told = self.game.told
        yield
        self._read = told

    def lines_since(self, told: int) -> list[Line]:
        return list(islice(reversed(self.game.log), self.game.told - told))[::-1]

    def walk(self, path: list[Point], dared: frozenset[Point] = frozenset()) -> bool:
        """Stops at anything new, and says why. Returns False if it has stopped to ask, or a step was refused.

        It asks before it sets out for the blast of a lit fuse. `dared` is where the fuses lie that it has asked about.
        """
        walker, read = self.view.me, self.game.told
        for number, point in enumerate(path):
            while self.view.here != point:  # a door takes one step to open, and one to pass
                fuses = frozenset(device.point for device in self.view.devices if device.blast)
                must_ask = self.app.settings.confirm and not fuses <= dared
                if must_ask and (qualm := confirmations.about_blast(self.view, path[number:])):
                    self._ask(qualm, partial(self.walk, path[number:], fuses))
                    return False
                if not self._risk(Step(offset(self.view.here, point)), confirmations.about_step):
                    return False
                self._read = read
                reason = next((_HALTS[type(event)] for event in self._seen if type(event) in _HALTS), None)
                if (
                    reason
                    or self.busy
                    or self.game.outcome
                    or (self.view.campaign and self.view.campaign.conversation)
                    or self.view.me != walker
                ):
                    self.notice = f"You stop: {reason}." if reason and point != path[-1] else ""
                    return True
        return True

    def next_overlay(self) -> None:
        cycle = (None, *OVERLAYS)
        self.overlay = cycle[(cycle.index(self.overlay) + 1) % len(cycle)]

    def go_on(self) -> None:
        """Lets the others act, until there is something to watch."""
        while self.busy and not self.frames:
            self._show(self.game.advance())

    def skip(self) -> None:
        self.game.settle()
        self._view = None
        self.frames.clear()

    def _show(self, events: list[Event]) -> None:
        self._view = None
        self._seen += events
        # What stops a walk also stops keys typed ahead. The player's own attack is no surprise.
        if not isinstance(self._last_command, Attack) and any(type(event) in _HALTS for event in events):
            self.app.startle()
        if events:
            self.frames += animations.frames(self.view, events) if self.app.settings.animation else ()
            animations.stain(self.stains, self.view, events)
            self._unsaved += _QUIET_COMMANDS * (FightEnded() in events)

    def watch_for_surprises(self) -> None:
        """Called for each frame, so that no key acts on a situation that the player had not seen."""
        before, self._situation = self._situation, Situation.of(self.view)
        if self._situation.is_a_surprise_after(before, asked_to_talk=isinstance(self._last_command, Address)):
            self.app.startle()

    def news(self) -> list[str]:
        """The lines that have come since the player's last command."""
        return [] if self.notice else [line.text for line in self.lines_since(self._read)]

    def consequences(self) -> list[str]:
        """Of the last line chosen in a conversation: the news, but for what was said."""
        return [line.text for line in self.lines_since(self._read) if self._answered and line.tone != "story"]

    def end_turn(self) -> None:
        """A turn that spends its last AP ends by itself, and a Space pressed from habit would then waste the next."""
        if self._ended_itself and not self.app.typed:
            self._ended_itself, self.notice = False, "This is a new turn. [Space] again to pass it."
        else:
            self.risk(EndTurn())

    def draw_log(self, pane: Pane, tip: str = "") -> None:
        notice = [Line(self.notice, "notice")] * bool(self.notice) + [Line(tip, "tip")] * bool(tip)
        fresh = len(notice) + (0 if self.notice else self.game.told - self._read)
        pane.button("m")
        pane.say(tip, 0)
        lines = chain(notice, reversed(self.game.log))
        panels.draw_log(pane, (Line(self.app.keymap.reword(line.text), line.tone) for line in lines), fresh)

    def autosave(self) -> None:
        # A death is made final at once, before the player has had the time to pull the plug.
        if (self._unsaved >= _QUIET_COMMANDS and not self.busy) or (self._unsaved and self.game.outcome):
            self.save()

    def save_if_changed(self) -> None:
        """Saves now, without waiting for the next autosave."""
        if self._unsaved or self.save_failed:
            self.save()

    def save(self) -> str:
        """Returns a line that says how it went. A failure is told once, and play goes on."""
        if self.game.journey is None:
            return ""
        self._unsaved = 0
        try:
            if self.game.outcome:
                self.app.saves.bury(self.game)
                self.save_failed = False
                return ""
            self.app.saves.write(self.game)
        except SaveError as error:
            if not self.save_failed:
                self.game.note(Line(str(error), "bad"))
            self.save_failed = True
            return str(error)
        self.save_failed = False
        return f"{self.game.journey.campaign.name} is saved. Choose Continue to go on."

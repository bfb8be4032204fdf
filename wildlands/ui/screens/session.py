"""What the playing screens share: the game, its current view, and the one way to give it a command."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from wildlands.campaign.events import Arrived, Trespassed
from wildlands.campaign.orders import Address, Order, Passage
from wildlands.core.grid.points import Point
from wildlands.game.game import Game
from wildlands.game.log.digest import digest, is_lesser
from wildlands.game.log.lines import Line
from wildlands.game.view.field import View
from wildlands.game.view.tactics import OVERLAYS, Overlay
from wildlands.sim.commands import Attack, Command, Delay, EndTurn, Step, Switch, Watch
from wildlands.sim.components import Entity
from wildlands.sim.events import (
    Afflicted,
    AlarmRaised,
    Attacked,
    Event,
    FightBegan,
    FightEnded,
    Foretold,
    FoundMine,
    Heard,
    Noticed,
    RoundBegan,
    Suffered,
    Told,
    WentOff,
    WoundUp,
)
from wildlands.sim.ruleset import Refused
from wildlands.ui import confirmations, tips
from wildlands.ui.app import App
from wildlands.ui.map import animations
from wildlands.ui.map.camera import Camera
from wildlands.ui.scenery.landscape import Landscape
from wildlands.ui.screens.front.vista import show_vista
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.saver import Saver
from wildlands.ui.screens.wording import hint_in_words
from wildlands.ui.surprises import Situation
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, wrap

_RECAP = 3  # lines of the log that count as news, as play begins or goes on

# The events that stop a walk, each with the reason that is given.
_HALTS: dict[type[Event], str] = {
    Noticed: "someone has been seen",
    AlarmRaised: "the alarm has been raised",
    Heard: "there was a sound",
    Attacked: "you are under attack",
    Suffered: "you cannot go on",
    Trespassed: "this ground is closed to you",
    FoundMine: "there is a mine",
    WentOff: "something has gone off",
    WoundUp: "a blow is being wound up",
    Afflicted: "something is hurting",
    Foretold: "something is coming",
    Told: "something has happened",
    FightBegan: "there is trouble",
    RoundBegan: "the turn is over",
}


class Session:
    """One game being played. Screens read its `view`, and give commands through `order` or `risk`."""

    def __init__(self, app: App, game: Game) -> None:
        self.app = app
        self.game = game
        app.game = game
        self.saver = Saver(app, game)
        self.frames: list[animations.Frame] = []  # of animation, still to be shown
        self.notice = ""  # why the last key did nothing
        self.overlay: Overlay | None = None
        self.pulling = False  # blows, so that they cannot kill
        self.destination: Point | None = None  # the cell of the overworld that was last set out for
        self._hints_asked = 0
        self._forget_the_place()
        self._view: View | None = None
        self._last_command: Command | None = None
        self._events: list[Event] = []  # since the player's last command
        self._was_a_reply = False  # the last command was given in a conversation
        self._turn_ended_itself = False  # by the spending of its last AP
        self._accepted_risk: tuple[object, str | None] | None = None  # the turn, and the question that was asked
        self._tip: str | None = None  # the id of the one on show
        self._situation = Situation.of(self.view)  # as it was last shown
        # Lines of the log are news from this one on.
        self.news_from = game.told if self.in_conversation else game.recap_from(_RECAP)

    def _forget_the_place(self) -> None:
        self.camera = Camera()
        self.searched: set[Entity] = set()  # heaps and bodies, on this visit
        self.offered: set[Entity] = set()  # those that the list of spoils has shown
        self.prisoners_shown: set[Entity] = set()  # those whom the player has been asked about
        self.has_fought = False  # since the spoils were last offered
        self.landscape = Landscape()
        self.last_attack: Attack | None = None

    @property
    def view(self) -> View:
        """Gives what the player knows now. It is made anew after each command, so do not keep it across one."""
        if self._view is None:
            self._view = View(self.game)
        return self._view

    @property
    def busy(self) -> bool:
        """Says whether others are still to move."""
        return not self.game.waiting and not self.game.outcome

    @property
    def in_conversation(self) -> bool:
        """Says whether a talk, a shop or a game of dice is open."""
        campaign = self.view.campaign
        return bool(campaign and campaign.conversation)

    def order(self, command: Command) -> bool:
        """Gives the player's command. If it is refused, says why and returns False."""
        told = self.game.told
        turn = self.view.turn
        was_a_reply = self.in_conversation
        try:
            events = self.game.submit(command)
        except Refused as refusal:
            self.notice = str(refusal)
            return False
        self.news_from = told
        self.notice = ""
        self._events = []
        self._was_a_reply = was_a_reply
        self._last_command = command
        self.has_fought |= self.view.fighting
        if isinstance(command, Attack):
            self.last_attack = command
        self.dismiss_tip()
        if isinstance(command, Order) or (self.busy and self.view.fighting):
            self.saver.save_soon()
        else:
            self.saver.count_command()
        # The view is still the one from before the command, until `_show` drops it.
        if isinstance(command, Passage) or self.view.place != self.game.world.setting.name:
            self._forget_the_place()
        self._show(events)
        turn_has_ended = self.view.fighting and self.view.turn != turn
        self._turn_ended_itself = turn_has_ended and not isinstance(command, EndTurn | Watch | Delay | Switch)
        self.go_on()
        return True

    def risk(self, command: Command, then: Callable[[], object] = do_nothing, accepted: str | None = None) -> bool:
        """Gives a command as `order` does, but asks first if it looks like a slip. `then` follows once it is given.

        `accepted` is a question that the player has answered already.
        """
        if accepted:
            self._accepted_risk = (self.view.turn, accepted)
        question = confirmations.warning_for(self.view, command) if self._should_check(command) else None
        return self._order_if_sure(command, question, then)

    def risk_step(self, step: Step) -> bool:
        """Gives one step of a walk as `risk` does. A walk asks about blasts by itself, for its whole path."""
        question = confirmations.step_warning(self.view, step) if self._should_check(step) else None
        return self._order_if_sure(step, question, do_nothing)

    def _should_check(self, command: Command) -> bool:
        return self.app.settings.confirm and not self.view.quote(command).refusal

    def _order_if_sure(self, command: Command, question: str | None, then: Callable[[], object]) -> bool:
        """The same question is not asked twice running in one turn."""
        view = self.view

        def go_ahead() -> bool:
            self._accepted_risk = (view.turn, question)
            was_given = self.order(command)
            if was_given:
                then()
            return was_given

        if not question or self._accepted_risk == (view.turn, question):
            return go_ahead()
        self.confirm(question, go_ahead)
        return False

    def confirm(self, question: str, go_ahead: Callable[[], object]) -> None:
        """Asks the player whether to go ahead. Keys typed before the question is on show do not answer it."""
        entries = [Entry("Think again", do_nothing, key="n"), Entry("Do it", go_ahead, key="y")]
        self.app.open(Menu(self.app, question, entries))
        self.app.startle()

    def entry_for(self, label: str, command: Command) -> Entry:
        """Returns a row of a menu that gives the command. If that would be refused, it is dim and says why."""
        refusal = self.view.quote(command).refusal or ""
        return Entry(label, partial(self.order, command), dim=bool(refusal), reason=refusal)

    def end_turn(self) -> None:
        """Ends the turn, unless the last one has only just ended by itself: the key may be pressed from habit."""
        if self._turn_ended_itself and not self.app.typed:
            self._turn_ended_itself = False
            self.notice = "This is a new turn. [Space] again to pass it."
        else:
            self.risk(EndTurn())

    def go_on(self) -> None:
        """Lets the others act, until there is something to watch."""
        while self.busy and not self.frames:
            self._show(self.game.advance())

    def catch_up(self) -> None:
        """Lets the others finish their turns at once, as `skip` does, but notes what should stop a walk."""
        while self.busy:
            self._show(self.game.advance())
        self.frames.clear()

    def skip(self) -> None:
        """Lets the others finish their turns at once, with no animation."""
        if self.busy:  # Otherwise the view still holds, and making it again would slow every key.
            self.game.settle()
            self._view = None
        self.frames.clear()

    def _show(self, events: list[Event]) -> None:
        self._view = None
        if not events:
            return
        self._events += events
        # What stops a walk also stops keys typed ahead. The player's own attack is no surprise.
        if not isinstance(self._last_command, Attack) and any(type(event) in _HALTS for event in events):
            self.app.startle()
        if self.app.settings.animation:
            self.frames += animations.frames(self.view, events)
        for event in events:
            if isinstance(event, Arrived):
                show_vista(self.app, event.picture, event.name, event.description)
        if FightEnded() in events:
            self.saver.save_soon()

    @property
    def is_marching(self) -> bool:
        """Says whether the party moves as one with no enemy in view, so that a walk goes on from round to round."""
        return self.view.squad.is_as_one and not self.view.enemies

    def reason_to_stop(self) -> str | None:
        """Names the first thing since the last command that should stop a walk, if there was one."""
        for event in self._events:
            if isinstance(event, Noticed) and event.other in self.view.party:
                return "you have been seen"
            if type(event) in _HALTS and not (isinstance(event, RoundBegan) and self.is_marching):
                return _HALTS[type(event)]
        return None

    def watch_for_surprises(self) -> None:
        """Is called for each frame, so that no key acts on a situation that the player had not seen."""
        before = self._situation
        self._situation = Situation.of(self.view)
        if isinstance(self._last_command, Switch) and self._last_command.to == self.view.me:
            before = before._replace(turn=self._situation.turn)  # They asked for this one.
        if self._situation.is_a_surprise_after(before, asked_to_talk=isinstance(self._last_command, Address)):
            self.app.startle()

    def next_overlay(self) -> None:
        """Shows the next overlay on the map, or none after the last."""
        cycle = (None, *OVERLAYS)
        self.overlay = cycle[(cycle.index(self.overlay) + 1) % len(cycle)]

    def tip(self, tip_id: str | None = None) -> str:
        """Returns the words of the tip that is named, or else of the one that is due. It stays until dismissed."""
        settings = self.app.settings
        if not settings.tips or self.busy or self.game.outcome:
            return ""
        if tip_id is None:
            self._tip = self._tip or tips.due(self.view, settings.seen)
        elif tip_id != self._tip:
            self.dismiss_tip()
            self._tip = None if tip_id in settings.seen else tip_id
        if not self._tip:
            return ""
        return tips.wording(self._tip, self.view, self.app.keymap, typed=self.app.typed)

    def dismiss_tip(self) -> None:
        """Takes the tip on show as read, so that it never comes again. Every command does this."""
        if self._tip:
            self.app.change("seen", (*self.app.settings.seen, self._tip))
        self._tip = None

    @contextmanager
    def as_one_act(self) -> Iterator[None]:
        """Makes news of all that the commands inside it bring, and not only of what the last did."""
        told = self.game.told
        yield
        self.news_from = told

    def give_hint(self) -> None:
        """Puts the scenario's next hint in the log, as news."""
        hints = self.game.staging.scenario.hints if self.game.staging else ()
        self._hints_asked += 1
        self.news_from = self.game.told
        self.game.note(Line(hint_in_words(hints, self._hints_asked), "story"))

    def lines_since(self, told: int) -> list[Line]:
        """Returns the lines added to the log since `game.told` had this value, oldest first."""
        newest_first = list(islice(reversed(self.game.log), self.game.told - told))
        return newest_first[::-1]

    def digest_since(self, told: int) -> list[Line]:
        """Returns the same lines as the player's setting has them: gathered, and perhaps with fewer or more words."""
        return list(digest(self.lines_since(told), self.app.settings.log))

    def news(self) -> list[str]:
        """Returns the lines that have come since the player's last command. A notice takes their place."""
        if self.notice:
            return []
        return [line.text for line in self.digest_since(self.news_from)]

    def consequences(self) -> list[str]:
        """Returns what came of the last line chosen in a conversation: the news, but for what was said."""
        if not self._was_a_reply:
            return []
        return [line.text for line in self.lines_since(self.news_from) if line.tone != "story"]

    def draw_log(self, pane: Pane, tip: str = "") -> None:
        """Draws the end of the log with the news picked out, and after it the tip and the notice."""
        extras = []
        if self.notice:
            extras.append(Line(self.notice, "notice"))
        if tip:
            extras.append(Line(tip, "tip"))
        new_lines = 0 if self.notice else self.game.told - self.news_from
        pane.button("m")
        pane.say(tip, 0)
        verbosity = self.app.settings.log
        news = digest(islice(reversed(self.game.log), new_lines), verbosity, newest_first=True)
        older = digest(islice(reversed(self.game.log), new_lines, None), verbosity, newest_first=True)
        panels.draw_log(
            pane, map(self._with_own_keys, _to_fit(pane, [*extras, *news])), map(self._with_own_keys, older)
        )

    def _with_own_keys(self, line: Line) -> Line:
        return Line(self.app.keymap.reword(line.text), line.tone)


def _to_fit(pane: Pane, newest_first: list[Line]) -> list[Line]:
    """If news overflows a grown log, leaves out its oldest lesser lines, so that no hit is lost for them."""
    excess = sum(len(wrap(line.text, pane.width)) for line in newest_first) - pane.height
    if excess <= 0 or pane.height <= panels.LEAST_LOG:
        return newest_first
    kept = [Line(panels.MORE_IN_THE_LOG, "faint")]
    excess += 1
    for line in reversed(newest_first):
        if excess > 0 and is_lesser(line):
            excess -= len(wrap(line.text, pane.width))
        else:
            kept.append(line)
    return kept[::-1]

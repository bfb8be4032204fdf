"""A game in play: the player's commands go in, the others take their turns, and a log comes out."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from wildlands import ai
from wildlands.campaign.journey import Journey
from wildlands.campaign.orders import Order
from wildlands.content.kinds.scenario import Policy, Staging
from wildlands.content.kinds.war import Ending
from wildlands.game import labels, medals, referee
from wildlands.game.log.lines import Line
from wildlands.game.log.narration import Narrator
from wildlands.game.log.reactions import Excuse, Excuses
from wildlands.game.log.sightings import Sightings
from wildlands.game.log.walks import Walks
from wildlands.game.log.wording import Wording
from wildlands.game.log_memory import LogMemory
from wildlands.game.luck import Luck
from wildlands.game.recap import Beat, Recap, Witnessed
from wildlands.game.saves.recording import Recording
from wildlands.game.staining import leave_stains
from wildlands.game.undo import SPENDING, History, Undo
from wildlands.game.view import knowledge
from wildlands.sim import acts
from wildlands.sim.commands import Command, Instruct
from wildlands.sim.components import Actor, Entity, Goal
from wildlands.sim.events import (
    Attacked,
    Died,
    Event,
    Fell,
    FightBegan,
    Heard,
    Hurt,
    Moved,
    Noticed,
    TookStance,
    Watched,
)
from wildlands.sim.party import together
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.snapshot import Snapshot, take_snapshot
from wildlands.sim.systems import objectives, rounds
from wildlands.sim.world import World

LOG_LENGTH = 400
_UNREVEALING = (Moved, TookStance, Watched, Noticed, Heard)
_HARM = (Hurt, Fell, Died)


class Outcome(NamedTuple):
    """How a finished game ended, from the player's side."""

    title: str
    won: bool = False
    reason: str = ""


def _campaign_outcome(journey: Journey) -> Outcome | None:
    world = journey.world
    campaign = journey.campaign
    if campaign.ending:
        ending = world.content[Ending][campaign.ending]
        return Outcome(ending.name, ending.won)
    if world.get(journey.hero, Actor).state == "dead":
        return Outcome("You are dead", reason=campaign.record.blow)
    return None


def _scenario_outcome(world: World, most_rounds: int) -> Outcome | None:
    verdict = referee.verdict(world, most_rounds)
    if verdict is None:
        return None
    players_side = world.get(knowledge.party(world)[0], Actor).side
    if verdict.winner == players_side:
        outcome = Outcome("Victory", won=True, reason="No enemy is left in the fight.")
    elif verdict.winner:
        outcome = Outcome("Defeat", reason="None of your people is left standing.")
    elif world.clock.round > most_rounds:
        outcome = Outcome("A draw", reason="Time has run out.")
    else:
        outcome = Outcome("A draw", reason="Nobody is left standing.")
    if verdict.scripted is not None:
        return outcome._replace(reason=verdict.scripted)
    states = {objectives.progress(world, goal) for _, goal in world.each(Goal)}
    if "failed" in states:
        return outcome._replace(reason="The objective has failed.")
    if states == {"met"}:
        return outcome._replace(reason="The objective is met.")
    return outcome


class Game:
    """The turn loop, the log, and what the player has seen.

    A game with a `journey` is a campaign. One without is a single scenario, which ends after `most_rounds`.
    """

    def __init__(self, world: World, journey: Journey | None, most_rounds: int = 0, log: Iterable[Line] = ()) -> None:
        self.journey = journey
        self._world = world
        self.most_rounds = most_rounds
        self.log = deque(log, maxlen=LOG_LENGTH)
        self.told = len(self.log)  # lines ever added, so that a screen can tell which are new
        self.listeners: list[Callable[[Line], None]] = []  # each is given every line as it is logged
        self.recording: Recording | None = None
        self.staging: Staging | None = None  # what a scenario was set up from
        self.luck = Luck()
        self.recap = Recap()
        self.history = History()  # what can still be undone
        self.has_a_save = False  # the file with its name is its own
        self.changes: list[str] = []  # what opening its save under changed data did to it
        self.last_fight: Snapshot | None = None  # of a campaign, as it began
        self.seen_since: set[Entity] = set()  # those of that fight's map whom the player has seen since it began
        self.was_seen = False  # by the enemy, in a scenario that has a medal for going unseen
        self._has_a_briefing = False
        self._battlefield: World | None = None
        self._known = knowledge.perceived(world)
        self._party = knowledge.party(world)
        self.log_memory = LogMemory()
        Sightings(world, self.log_memory).note(self._known)
        labels.give_out(world, self._party, self._known)

    @classmethod
    def begin(cls, journey: Journey) -> "Game":
        """Starts a campaign, and logs its opening events."""
        game = cls(journey.world, journey)
        game.witness(journey.drain())
        return game

    @classmethod
    def stage(cls, world: World, most_rounds: int, briefing: str) -> "Game":
        """Starts a scenario, with the briefing as the first line of its log."""
        game = cls(world, None, most_rounds, [Line(briefing, "story")])
        game._has_a_briefing = True
        game.witness(world.drain())
        game._note_if_seen()
        return game

    @property
    def world(self) -> World:
        """The map that is in play. In a campaign it is another `World` after each change of place."""
        return self.journey.world if self.journey else self._world

    @property
    def run_name(self) -> str:
        """The name that the run is saved under. A scenario has none."""
        return self.journey.campaign.name if self.journey else ""

    @run_name.setter
    def run_name(self, name: str) -> None:
        assert self.journey, "a scenario is not saved"
        self.journey.campaign.name = name

    @property
    def waiting(self) -> bool:
        """Whether it is the player's turn."""
        if self.journey and self.journey.campaign.conversation:
            return True
        actor = rounds.current(self.world)
        if actor is None or not self.world.get(actor, Actor).controlled:
            return False
        return self.world.is_up(actor) and not together.is_led(self.world, actor)

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, or None while it goes on."""
        if self.journey:
            return _campaign_outcome(self.journey)
        return _scenario_outcome(self._world, self.most_rounds)

    @property
    def medals(self) -> list[str]:
        """The ids of the medals that a scenario has earned. It has none until it is won."""
        outcome = self.outcome
        if not (outcome and outcome.won and self.world.staging):
            return []
        return medals.earned(self.world, was_seen=self.was_seen)

    @property
    def known(self) -> set[Entity]:
        """Everyone and everything that the party perceived after the latest events."""
        return self._known

    def submit(self, command: Command) -> list[Event]:
        """Carries out the player's command, and returns the events that they see. Raises `Refused`."""
        if not self.waiting or self.outcome:
            raise Refused("It is not your turn.")
        act = self.prepare(command)
        if self.recording:
            self.recording.add(self.world, command)
        self.recap.begin_command()
        if isinstance(command, Undo):
            act.run()
            return []
        self.history.before(command, self.world, self.journey, self._known)
        seen = self._carry_out(command)
        self.history.after(self.world, self.journey, self._known)
        return seen

    def _undo(self) -> None:
        undone = self.history.take_back()
        self._known = knowledge.perceived(self.world, self._party)
        text = "You think better of that choice." if isinstance(undone, SPENDING) else "You take that move back."
        self.note(Line(text, "faint"))

    def _carry_out(self, command: Command) -> list[Event]:
        if self.journey and isinstance(command, Order):
            world = self.world
            return self.witness(self.journey.carry_out(command), moved=self.world is not world)
        return self._perform(command)

    def prepare(self, command: Command) -> Act:
        """Checks a command of the player's. Raises `Refused`."""
        if isinstance(command, Undo):
            self.history.require_something()
            return Act(Price(), self._undo)
        if isinstance(command, Order):
            if self.journey is None:
                raise Refused("Not in a scenario.")
            return self.journey.prepare(command)
        if self.journey and self.journey.campaign.conversation:
            raise Refused("Finish the conversation first.")
        return acts.prepare(self.world, knowledge.leader(self.world), command)

    def advice(self, style: str | None = None, policy: Policy = "ai") -> Command:
        """Returns what the AI would do in the player's place, knowing only what they know.

        `style` is the id of an `ai` entry to play by.
        """
        return ai.decide(self.world, knowledge.leader(self.world), style, policy)

    def advance(self) -> list[Event]:
        """Lets whoever is next give one command."""
        self.history.forget()
        self.recap.begin_others()
        world = self.world
        command, act = ai.next_act(world)
        excuse = Excuses(world, self.log_memory).before(command, act, self._party)
        seen = self._perform(command, act)
        if excuse and self.world is world:
            self._tell_excuse(excuse, seen)
        if self.recap.walk and rounds.current(world) != self.recap.walk.walker:
            self._tell_walks(self.recap.end_walk())
        return seen

    def _tell_excuse(self, excuse: Excuse, seen: list[Event]) -> None:
        words = Wording(self.world, self._known, self._party)
        line = Excuses(self.world, self.log_memory).after(excuse, seen, words)
        if line:
            self.note(line)
            for beat in self.recap.theirs[-1:]:
                beat.lines.append(line)

    def _tell_walks(self, ended: list[Beat]) -> None:
        for walk in ended:
            if line := Walks(self.world, self._party).in_brief(walk):
                self.note(line)

    def settle(self) -> None:
        """Goes on until it is the player's turn, or all is over."""
        while not self.waiting and not self.outcome:
            self.advance()

    def recap_from(self, lines: int) -> int:
        """Returns the value of `told` from which a screen that has just opened should tell the log.

        That is the last few lines, but a briefing is never left out, however much has followed it.
        """
        return 0 if self._has_a_briefing else max(0, self.told - lines)

    def note(self, line: Line) -> None:
        """Adds a line to the log, and gives it to every listener."""
        self.log.append(line)
        self.told += 1
        for listener in self.listeners:
            listener(line)

    def _perform(self, command: Command, act: Act | None = None) -> list[Event]:
        """Carries out anyone's command on the map, lets the campaign answer it, and returns what the player sees."""
        world = self.world
        round_before = world.clock.round
        by_player = self.waiting
        happened = acts.perform(world, command, act)
        self._note_if_seen()
        if self.journey:
            if world.clock.round > round_before:
                self.journey.move_clock((world.clock.round - round_before) * world.tuning.round_seconds)
            if any(isinstance(event, _HARM) for event in happened):
                return self._witness_harm(self.journey, happened)
            # Most commands are mere steps, which the story seldom needs to hear of.
            only_steps = all(isinstance(event, Moved) for event in happened) and world.clock.round == round_before
            if not only_steps or isinstance(command, Instruct) or (by_player and self.journey.is_watchful()):
                happened = self.journey.process_events(happened)
        if happened or world.clock.round > round_before:
            return self.witness(happened, moved=self.world is not world)
        return []

    def _note_if_seen(self) -> None:
        staging = self.world.staging
        if staging and staging.scenario.unseen and not self.was_seen:
            self.was_seen = medals.is_seen(self.world, staging.sides[0])

    def _witness_harm(self, journey: Journey, happened: list[Event]) -> list[Event]:
        """Tells of harm before the story answers it, since a party that is carried off leaves its attackers behind."""
        world = self.world
        seen = self.witness(happened)
        sequel = []
        for event in journey.process_events(happened):
            # They are compared by identity, because a new event may equal one that has been told.
            if not any(event is told for told in happened):
                sequel.append(event)
        if self.world is not world:
            return self.witness(sequel, moved=True)
        return seen + self.witness(sequel)

    def witness(self, happened: list[Event], *, moved: bool = False) -> list[Event]:
        """Logs and returns the events that the player sees: those of anyone in view just before or just after.

        `moved` says that the party has come to another map, so that nobody was in view before.
        """
        world = self.world
        self.history.note(happened)
        known_before = set() if moved else self._known
        walker = None if moved else self._passer_by(happened)
        if walker:
            return self._witness_step(walker, happened)
        self._party = knowledge.party(world)
        self._known = knowledge.perceived(world, self._party)
        if not moved:
            leave_stains(world, happened, known_before | self._known)
        if self._may_reveal_ground(happened):
            knowledge.remember(world)
        self._keep_records(happened)
        self._note_sightings()
        labels.give_out(world, self._party, self._known)
        if moved:
            self.recap = Recap()
            self.log_memory = LogMemory()
        seen = self._tell(happened, known_before, is_recapped=not moved)
        if self.journey and not world.clock.fighting:
            labels.take_back(world, self._party)
        return seen

    def _tell(self, happened: list[Event], known_before: set[Entity], *, is_recapped: bool) -> list[Event]:
        """Logs what is both seen and news, after any walk that it ends. Returns those events."""
        world = self.world
        party = self._party
        known = self._known
        sightings = Sightings(world, self.log_memory)
        news = sightings.only_news(happened, party, known_before)
        narrator = Narrator(world, known_before | known, party)
        lines = [*sightings.update(party, known_before, known), *narrator.tell(news)]
        seen = [event for event in news if narrator.shows(event)]
        if is_recapped:
            witnessed = Witnessed(seen, lines, known_before, known, party, narrator.landings(news))
            self._tell_walks(self.recap.add(world, witnessed))
        for line in lines:
            self.note(line)
        return seen

    def _witness_step(self, walker: Entity, happened: list[Event]) -> list[Event]:
        """Does for a stranger's step all that `witness` would. Only they can have come into view or left it."""
        world = self.world
        was_seen = walker in self._known
        is_seen = knowledge.is_in_sight(world, walker, self._party)
        known_before = self._known
        self._known = known_before | {walker} if is_seen else known_before - {walker}
        if is_seen and not was_seen:
            labels.give_out(world, self._party, [walker])
        self._note_sightings()
        if not (was_seen or is_seen):
            return []
        self._tell_walks(self.recap.add(world, Witnessed(happened, [], known_before, self._known, self._party)))
        return happened

    def _may_reveal_ground(self, happened: list[Event]) -> bool:
        """Most of what happens is other people walking, which shows the player no new ground."""
        if not happened:
            return True
        return any(not isinstance(event, _UNREVEALING) or event.actor in self._party for event in happened)

    def _keep_records(self, happened: list[Event]) -> None:
        """Keeps the start of each fight, so that it can be exported, and counts attacks towards the party's luck."""
        for event in happened:
            if isinstance(event, FightBegan) and self.journey:
                self.last_fight = take_snapshot(self.world)
                self._battlefield = self.world
                self.seen_since = set()
            elif isinstance(event, Attacked):
                hit = event.result == "hit"
                if event.actor in self._party:
                    self.luck.ours.add(event.chance, hit)
                elif event.target in self._party:
                    self.luck.theirs.add(event.chance, hit)

    def _note_sightings(self) -> None:
        if self.world is self._battlefield:
            self.seen_since |= self._known

    def _passer_by(self, happened: list[Event]) -> Entity | None:
        """Returns the stranger who took a step, if that is all that has happened.

        Then nobody else can have come into view or left it, and `witness` has far less to do.
        """
        match happened:
            case [Moved(walker)] if walker not in self._party and rounds.current(self.world) == walker:
                return walker
            case [Moved(walker)] if self.journey and not self.world.clock.fighting:
                return None if walker in self._party or self.world.hostile(self.journey.hero, walker) else walker
        return None

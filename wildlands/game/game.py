"""A game in play: the player's commands go in, the others take their turns, and a log comes out."""

from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from wildlands import ai
from wildlands.campaign.journey import Journey
from wildlands.campaign.orders import Order
from wildlands.content.kinds.scenario import Staging
from wildlands.content.kinds.war import Ending
from wildlands.game import referee
from wildlands.game.log.lines import Line
from wildlands.game.log.narration import Narrator
from wildlands.game.luck import Luck
from wildlands.game.saves.recording import Recording
from wildlands.game.view import knowledge
from wildlands.sim import acts
from wildlands.sim.commands import Command
from wildlands.sim.components import Actor, Entity, Follower, Goal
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
from wildlands.sim.ruleset import Act, Refused
from wildlands.sim.snapshot import Snapshot, take_snapshot
from wildlands.sim.systems import objectives, rounds
from wildlands.sim.world import World

LOG_LENGTH = 400
_UNREVEALING = (Moved, TookStance, Watched, Noticed, Heard)
_HARM = (Hurt, Fell, Died)


class Outcome(NamedTuple):
    title: str
    won: bool = False
    reason: str = ""


class Game:
    """A campaign if it has a `journey`; otherwise one scenario, which ends after `most_rounds`."""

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
        self.has_a_save = False  # the file with its name is its own
        self.changes: list[str] = []  # what opening its save under changed data did to it
        self.last_fight: Snapshot | None = None  # of a campaign, as it began
        self.seen_since: set[Entity] = set()  # those of that fight's map whom the player has seen since it began
        self._battlefield: World | None = None
        self._known, self._party = knowledge.perceived(world), knowledge.party(world)

    @classmethod
    def begin(cls, journey: Journey) -> "Game":
        game = cls(journey.world, journey)
        game.witness(journey.drain())
        return game

    @classmethod
    def stage(cls, world: World, most_rounds: int, briefing: str) -> "Game":
        game = cls(world, None, most_rounds, [Line(briefing, "story")])
        game.witness(world.drain())
        return game

    @property
    def world(self) -> World:
        return self.journey.world if self.journey else self._world

    @property
    def waiting(self) -> bool:
        """Whether it is the player's turn."""
        if self.journey and self.journey.campaign.conversation:
            return True
        actor = rounds.current(self.world)
        return actor is not None and self.world.get(actor, Actor).controlled and self.world.is_up(actor)

    @property
    def outcome(self) -> Outcome | None:
        world = self.world
        if self.journey:
            campaign = self.journey.campaign
            if campaign.ending:
                ending = world.content[Ending][campaign.ending]
                return Outcome(ending.name, ending.won)
            dead = world.get(self.journey.hero, Actor).state == "dead"
            return Outcome("You are dead", reason=campaign.record.blow) if dead else None
        verdict = referee.verdict(world, self.most_rounds)
        if verdict is None:
            return None
        won = verdict.winner == world.get(knowledge.party(world)[0], Actor).side
        return Outcome("Victory" if won else "Defeat" if verdict.winner else "A draw", won, self._why(verdict, won))

    def _why(self, verdict: referee.Verdict, won: bool) -> str:
        states = {objectives.progress(self.world, goal) for _, goal in self.world.each(Goal)}
        if "failed" in states or states == {"met"}:
            return "The objective has failed." if "failed" in states else "The objective is met."
        if verdict.winner is None:
            return "Time has run out." if self.world.clock.round > self.most_rounds else "Nobody is left standing."
        return "No enemy is left in the fight." if won else "None of your people is left standing."

    @property
    def known(self) -> set[Entity]:
        return self._known

    def submit(self, command: Command) -> list[Event]:
        """Carries out the player's command, and returns the events that they see. Raises `Refused`."""
        if not self.waiting or self.outcome:
            raise Refused("It is not your turn.")
        self.prepare(command)
        if self.recording:
            self.recording.add(self.world, command)
        if self.journey and isinstance(command, Order):
            world = self.world
            return self.witness(self.journey.carry_out(command), moved=self.world is not world)
        return self._perform(command)

    def prepare(self, command: Command) -> Act:
        """Checks a command of the player's. Raises `Refused`."""
        if isinstance(command, Order):
            if self.journey is None:
                raise Refused("Not in a scenario.")
            return self.journey.prepare(command)
        if self.journey and self.journey.campaign.conversation:
            raise Refused("Finish the conversation first.")
        return acts.prepare(self.world, knowledge.leader(self.world), command)

    def advice(self, style: str | None = None) -> Command:
        """What the AI would do in the player's place, knowing only what they know. `style` is the id of an `ai`."""
        return ai.decide(self.world, knowledge.leader(self.world), style)

    def advance(self) -> list[Event]:
        """Lets whoever is next give one command."""
        return self._perform(*ai.next_act(self.world))

    def settle(self) -> None:
        """Goes on until it is the player's turn, or all is over."""
        while not self.waiting and not self.outcome:
            self.advance()

    def note(self, line: Line) -> None:
        self.log.append(line)
        self.told += 1
        for listener in self.listeners:
            listener(line)

    def _perform(self, command: Command, act: Act | None = None) -> list[Event]:
        world = self.world
        before, played = world.clock.round, self.waiting
        happened = acts.perform(world, command, act)
        if self.journey:
            if world.clock.round > before:
                self.journey.pass_time((world.clock.round - before) * world.tuning.round_seconds)
            quiet = all(isinstance(event, Moved) for event in happened) and world.clock.round == before
            if any(isinstance(event, _HARM) for event in happened):
                return self._witness_harm(self.journey, happened)
            if not quiet or (played and self.journey.is_watchful()):
                happened = self.journey.process_events(happened)
        return self.witness(happened, moved=self.world is not world) if happened or world.clock.round > before else []

    def _witness_harm(self, journey: Journey, happened: list[Event]) -> list[Event]:
        """It is told before the story answers it: a party that is carried off leaves behind those who struck."""
        world, seen = self.world, self.witness(happened)
        sequel = [event for event in journey.process_events(happened) if not any(event is told for told in happened)]
        if self.world is not world:
            return self.witness(sequel, moved=True)
        return seen + self.witness(sequel)

    def witness(self, happened: list[Event], *, moved: bool = False) -> list[Event]:
        """The player learns what was done by anyone in view just before or just after."""
        world, before = self.world, set() if moved else self._known
        if not moved and (walker := self._passer_by(happened)):
            seen = knowledge.is_in_sight(world, walker, self._party)
            if seen or walker not in before or not world.clock.fighting:  # losing sight of an enemy may be news
                self._known = before | {walker} if seen else before - {walker}
                self._note_sightings()
                return happened if walker in before or seen else []
        self._party = knowledge.party(world)
        self._known = knowledge.perceived(world, self._party)
        # Most of what happens is other people walking, which shows the player no new ground.
        if not happened or not all(isinstance(e, _UNREVEALING) and e.actor not in self._party for e in happened):
            knowledge.remember(world)
        self._keep_count(happened)
        self._note_sightings()
        narrator = Narrator(world, before | self._known, self._party)
        for line in narrator.tell(happened):
            self.note(line)
        if lost := [e for e in before - self._known if e in world and world.is_up(e) and not world.find(e, Follower)]:
            enemies = set(world.enemies_of(knowledge.leader(world)))
            if enemies.intersection(lost) and enemies.isdisjoint(self._known):
                self.note(Line("They are out of your sight. A ? marks where each was last seen.", "faint"))
        return [event for event in happened if narrator.shows(event)]

    def _keep_count(self, happened: list[Event]) -> None:
        for event in happened:
            if isinstance(event, FightBegan) and self.journey:
                self.last_fight = take_snapshot(self.world)
                self._battlefield, self.seen_since = self.world, set()
            elif isinstance(event, Attacked) and {event.actor, event.target} & {*self._party}:
                (self.luck.ours if event.actor in self._party else self.luck.theirs).add(
                    event.chance, event.result == "hit"
                )

    def _note_sightings(self) -> None:
        if self.world is self._battlefield:
            self.seen_since |= self._known

    def _passer_by(self, happened: list[Event]) -> Entity | None:
        """If all that has happened is one step by a stranger, nobody else can have come into view or left it."""
        match happened:
            case [Moved(walker)] if walker not in self._party and rounds.current(self.world) == walker:
                return walker
            case [Moved(walker)] if self.journey and not self.world.clock.fighting:
                return None if walker in self._party or self.world.hostile(self.journey.hero, walker) else walker
        return None

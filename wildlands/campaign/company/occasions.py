"""What companions could say about what has just happened, or about the road.

Only what the speaker saw or felt is an occasion, so no remark can give away an enemy whom the party has not seen.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wildlands.campaign import events
from wildlands.campaign.company import bonds
from wildlands.campaign.party import companions
from wildlands.campaign.places.people import is_person
from wildlands.campaign.run import Run
from wildlands.campaign.story.conditions import holds
from wildlands.combat.character.components import Body, physique
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.story import Quest
from wildlands.sim.components import Entity
from wildlands.sim.events import ActorEvent, Attacked, Died, Event, Fell, Hurt, Wavered
from wildlands.sim.systems import detection

_SORE_BELOW = 0.8  # of all their HP


class Topic(NamedTuple):
    """Something to talk about, and the lines from which the speaker can choose one."""

    speaker: Entity
    lines: tuple[str, ...]
    answer: tuple[Entity, str] | None = None  # who replies, and with what


class Listener:
    """One companion, taking in what goes on around them."""

    def __init__(self, run: Run, member: Entity) -> None:
        self._run = run
        self._world = run.world
        self._member = member
        self._companion: Companion = companions.entry_of(run, member)
        self._lines = self._companion.lines

    def _topics(self, *choices: Sequence[str]) -> list[Topic]:
        return [Topic(self._member, tuple(lines)) for lines in choices if lines]

    # In a fight

    def sees(self, other: Entity) -> bool:
        """Whether they can see someone now."""
        return detection.in_view(self._world, self._member, other, self._world.where(other))

    def in_a_fight(self, happened: Sequence[Event]) -> list[Topic]:
        """Wounds, kills and surrenders."""
        of_people = [event for event in happened if isinstance(event, ActorEvent) and event.actor in self._world]
        targets = {event.target for event in of_people if isinstance(event, Attacked) and event.actor == self._member}
        return self._topics(*(self._on_a_blow(event, targets) for event in of_people))

    def _on_a_blow(self, event: ActorEvent, targets: set[Entity]) -> Sequence[str]:
        match event:
            case Hurt(victim, damage=damage) if damage and victim == self._member:
                return self._lines.wounded
            case Hurt(victim, damage=damage) if damage and victim == self._run.hero and self.sees(victim):
                return self._lines.hero_hurt
            case Fell(victim) if victim in self._run.party:
                return self._lines.friend_down
            case Fell(victim) | Died(victim, was_up=True) if victim in targets and self.sees(victim):
                return self._on_a_kill(victim)
            case Wavered(loser, "yielded") if loser not in self._run.party and self.sees(loser):
                return self._lines.mercy
        return ()

    def _on_a_kill(self, victim: Entity) -> Sequence[str]:
        if victim in self._run.party or physique(self._world, victim).machine:
            return ()
        return self._lines.kill if is_person(self._world, victim) else self._lines.beast

    # At peace

    def after_a_fight(self) -> list[Topic]:
        """How the party has come out of it."""
        is_battered = any(map(self._is_sore, self._run.party))
        return self._topics(self._lines.battered if is_battered else self._lines.won)

    def _is_sore(self, person: Entity) -> bool:
        body = self._world.get(person, Body)
        return sum(body.hp) < _SORE_BELOW * sum(body.most)

    def on_arriving(self) -> list[Topic]:
        """The place that the party has come into."""
        place = self._run.inside
        remark = self._companion.remarks.get(place.id) if place else None
        return self._topics([remark] if remark else ())

    def on_news(self, happened: Sequence[Event]) -> list[Topic]:
        """What the party has done, and what it has heard."""
        return self._topics(*map(self._on_an_event, happened))

    def _on_an_event(self, event: Event) -> Sequence[str]:
        match event:
            case events.Left(fled=True):
                return self._lines.fled
            case events.Rested(disturbed=False):
                return self._lines.rested
            case events.Witnessed():
                return self._lines.crime
            case events.Regarded(name, change) if name == self._run.name_of(self._member):
                return self._lines.pleased if change > 0 else self._lines.displeased
            case events.Advanced(quest, state="done" | "failed" as state) if not self._is_personal(quest):
                return self._lines.done if state == "done" else self._lines.failed
            case events.Taken():
                return self._lines.town_fell
        return ()

    def _is_personal(self, quest_name: str) -> bool:
        """What is said of a job well done would be out of place after a companion's own quest."""
        content = self._run.content
        own_quests = (companion.quest for companion in content[Companion].values() if companion.quest)
        return any(content[Quest][quest_id].name == quest_name for quest_id in own_quests)

    # On the road

    def on_their_mind(self) -> list[Topic]:
        """What comes before small talk: a death, a grievance, or a choice that they were there for."""
        run = self._run
        campaign = run.campaign
        joined = campaign.party.ties[self._companion.id].joined
        set_on = campaign.story.flags
        pressing = [line for flag, line in self._companion.verdicts.items() if set_on.get(flag, 0) >= joined]
        if campaign.party.last_loss >= joined:
            pressing += self._lines.loss
        if campaign.party.loyalty.get(self._companion.id, 0) <= run.society.quits_at + 1:
            pressing += self._lines.sour
        return self._topics(pressing)

    def small_talk(self) -> list[Topic]:
        """The weather, the land, their wounds, the others, and whatever else comes into their head."""
        run = self._run
        companion = self._companion
        land = run.region.land(run.campaign.location.cell)
        asides = [aside.text for aside in companion.asides if holds(run, aside.when, self._member)]
        choices = [self._lines.road, companion.lands.get(land.id, ()), asides]
        if self._world.setting.rain:
            choices.append(self._lines.rain)
        if self._world.setting.time == "night":
            choices.append(self._lines.night)
        if self._is_sore(self._member):
            choices.append(self._lines.sore)
        is_an_old_hand = bonds.days_with_the_party(run, companion.id) >= run.society.bond_days
        if is_an_old_hand and run.campaign.party.loyalty.get(companion.id, 0) >= run.society.fond_at:
            choices.append(self._lines.fond)
        return [*self._topics(*choices), *self._exchanges()]

    def _exchanges(self) -> Iterator[Topic]:
        run = self._run
        made_up_with = set(self._companion.bickers) - set(bonds.irritants(run, self._companion))
        for other in companions.companions(run):
            other_id = run.id_of(other)
            if other_id in made_up_with or not self._world.is_up(other):
                continue
            for opening, reply in self._companion.about.get(other_id, ()):
                yield Topic(self._member, (opening,), (other, reply))

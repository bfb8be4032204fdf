"""The events of a map, told in English. Nothing below this package builds a sentence about what happened."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from wildlands.content.effects.abilities import Ability
from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.game.log import breakage, calls, chronicle, effects
from wildlands.game.log.attacks import Consequence, attack_line, damage_line, with_consequences
from wildlands.game.log.lines import Line, Series, sentence
from wildlands.game.log.stealth import stealth_line
from wildlands.game.log.wording import Wording
from wildlands.game.view import knowledge
from wildlands.sim import events
from wildlands.sim.components import Actor, Entity, Hero
from wildlands.sim.elements import clouds
from wildlands.sim.events import ActorEvent, Attacked, Event
from wildlands.sim.rows import percent
from wildlands.sim.world import World

# Each of these tables gives a verb, which is made to agree with its subject, and the words that follow it.
_MISHAPS = {
    "bleeding": ("start", "to bleed"),
    "staggered": ("stagger", ""),
    "floored": ("go", "sprawling"),
    "disarmed": ("drop", "the weapon"),
    "edge": ("spend", "Edge, and it is only a flesh wound"),
    "held": ("fail", "to break away"),
    "pinned": ("cower", "under it, pinned"),
    "dazed": ("reel", "from the blast"),
    "tired": ("gasp", "for breath"),
    "jammed": ("pull", "the trigger, and the gun jams"),
    "stunned": ("reel", "back, dazed"),
    "winded": ("double", "over, winded"),
    "pushed": ("stumble", "back"),
    "pulled": ("stumble", "forward"),
    "opened": ("fall", "for it"),
    "turned": ("take", "it on the arm"),
    "clotted": ("spend", "Edge, and the bleeding stops just in time"),
    "toppled": ("go", "over the edge"),
    "cowed": ("freeze", "with fear, pinned"),
    "slipped": ("spend", "Edge to tear loose"),
}
_MORALE = {
    "shaken": ("start", "to shake"),
    "broken": ("break", ""),
    "rallied": ("find", "some nerve again"),
    "yielded": ("give", "up"),
    "calmed": ("think", "better of it, and will not be back"),
    "misled": ("turn", "to look the wrong way"),
    "recruited": ("change", "sides"),
    "heartened": ("take", "heart"),
    "fled": ("run", "off, and will not be back"),
}
_SUSPICIONS = {
    "darkness": ("see", "the light go out"),
    "glimpse": ("turn", "to look at something"),
    "body": ("find", "a body"),
    "waking": ("wake", ""),
}
_HANDLING = {
    "take": ("take", ""),
    "drop": ("drop", ""),
    "wield": ("ready", ""),
    "wear": ("put", "on "),
    "stow": ("put", "away "),
    "reload": ("load", ""),
    "unload": ("unload", ""),
    "clear": ("clear", ""),
    "fit": ("fit", ""),
    "light": ("light", ""),
    "douse": ("douse", ""),
    "plant": ("set", ""),
    "clean": ("clean", ""),
    "fumble": ("fumble", "with "),
    "dose": ("use", ""),
    "wake": ("wake", ""),
    "seize": ("come", "away with "),
}
_CONSEQUENCES = (
    events.Hurt,
    events.Suffered,
    events.Befell,
    events.Fell,
    events.Died,
    events.Wavered,
    events.Noticed,
    events.StatusBegan,
    events.Resisted,
)
_EFFECTS = (Attacked, events.Afflicted, events.Strayed, *_CONSEQUENCES)
_CLAMBERING = {
    "vaulted": ("vault", "the"),
    "climbed": ("climb", "onto the"),
    "descended": ("climb", "down from the"),
    "dropped": ("drop", "from the"),
}
_STANCES = {"standing": ("stand", "up"), "crouched": ("crouch", ""), "prone": ("lie", "flat")}


def _victim(event: Event) -> Entity | None:
    """Returns the one whose troubles, if they are told next, belong on the same line as this event."""
    if isinstance(event, Attacked | events.Urged | events.UsedAbility):
        return event.target
    return event.actor if isinstance(event, events.Strayed | events.Afflicted) else None


def _patient(event: Event) -> Entity | None:
    """Returns the one whose HP an event has changed."""
    match event:
        case events.Hurt(actor, damage=amount) | events.Bled(actor, amount) | events.Healed(actor, _, amount) if amount:
            return actor
        case events.Treated(patient=patient, healed=amount) if amount:
            return patient
    return None


def _script_lines(event: Event) -> Iterator[Line]:
    match event:
        case events.Told(words, speaker) if speaker:
            yield Line(sentence(f'{speaker}: "{words}"'), "story")
        case events.Told(words):
            yield Line(words, "story")
        case events.Foretold(name, rounds):
            yield Line(f"In {counted(rounds, 'round')}: {name}.", "notice")


class Narrator:
    """Turns events into lines of the log. It tells only of those in `known`, or of everyone if that is None."""

    def __init__(self, world: World, known: Collection[Entity] | None = None, party: Sequence[Entity] = ()) -> None:
        self._world = world
        self._known = known
        self._party = list(party) or knowledge.party(world)
        self._words = Wording(world, known, self._party)

    def tell(self, happened: Sequence[Event]) -> list[Line]:
        """Returns the lines for some events. An attack and all that comes of it make one line."""
        words = self._words
        words.spotted = {
            event.other for event in happened if isinstance(event, events.Noticed) and event.actor in self._party
        }
        groups: list[tuple[Line, Entity | None, list[Consequence]]] = []  # a line, its victim, and what befell them
        victim = None
        last_news_of: dict[Entity | None, int] = {}  # which group has the last change to each one's HP
        for event in self._worth_telling(happened):
            if isinstance(event, events.Hurt) and event.actor != victim:
                # Damage that follows no attack needs a line of its own to be joined to.
                victim = event.actor
                groups.append((self._harm(victim, "catch", "the blast"), victim, []))
            for line in self._lines_for(event, happened):
                if isinstance(event, _CONSEQUENCES) and event.actor == victim:
                    _, _, consequences = groups[-1]
                    consequences.append(Consequence(event, line.text))
                else:
                    victim = _victim(event)
                    groups.append((line, victim, []))
                last_news_of[_patient(event)] = len(groups) - 1
        lines = [with_consequences(words, *group) for group in groups]
        for member in self._party:
            if member in last_news_of:
                number = last_news_of[member]
                lines[number] = self._with_overall_health(lines[number], member)
        return [*self._swaps(happened), *lines]

    def _with_overall_health(self, line: Line, member: Entity) -> Line:
        """Damage is told by body part, and the HP bar weighs the parts. So the line says where the bar now stands."""
        status = self._world.rules.status(self._world, member)
        if not (status.parts and self._world.is_up(member)):
            return line
        health = status.health
        return replace(line, text=f"{line.text} Overall HP {health.value}/{health.most}.", series=None)

    def _swaps(self, happened: Sequence[Event]) -> Iterator[Line]:
        """In a fight it matters where each of the party stands, so nobody is moved without a word."""
        if not self._world.clock.fighting:
            return
        steps = [event for event in happened if isinstance(event, events.Moved) and event.actor in self._party]
        for first, second in pairwise(steps):
            if first.actor != second.actor and (first.start, first.end) == (second.end, second.start):
                yield Line(self._words.does_to(first.actor, "change places with", second.actor), "faint")

    def shows(self, event: Event) -> bool:
        """Says whether the player may learn of an event. They learn of an attack if they know either party to it."""
        if self._known is None or not isinstance(event, ActorEvent):
            return True
        # A second phase is never quiet, and the smoke that it raises may already hide the boss.
        if event.actor in self._known or isinstance(event, events.PhaseBegan):
            return True
        if isinstance(event, events.Called):
            return calls.is_overheard(self._world, self._party, event)
        return isinstance(event, Attacked | events.Urged | events.UsedAbility) and event.target in self._known

    def landings(self, happened: Sequence[Event]) -> list[Event]:
        """Returns the deeds that the party knows of only by where they landed."""
        return [event for event in happened if not self.shows(event) and self._tiles_in_view(event)]

    def _worth_telling(self, happened: Sequence[Event]) -> Iterator[Event]:
        """Leaves out what is hidden. Each stranger is told of only once as seen by the party, and once as seeing it."""
        sightings = set()
        for event in happened:
            if not (self.shows(event) or self._tiles_in_view(event)):
                continue
            if isinstance(event, events.Noticed) and (event.actor in self._party or event.other in self._party):
                by_party = event.actor in self._party
                stranger = event.other if by_party else event.actor
                if (by_party, stranger) in sightings:
                    continue
                sightings.add((by_party, stranger))
            yield event

    def _tiles_in_view(self, event: Event) -> list[Point]:
        """Returns the tiles in view that an act lands on or marks. The party sees those, whoever is behind it."""
        match event:
            case events.Threw(point=point) | events.Sprayed(point=point) | events.AttackedTile(point=point, tile=None):
                tiles: Sequence[Point] = [point]
            case events.WoundUp(tiles=tiles):
                pass
            case events.UsedAbility(ability=id, tiles=tiles) if self._world.content[Ability][id].wind_up:
                pass
            case _:
                return []
        if not self._party:
            return []
        in_view = knowledge.field_of_view(self._world)
        return [(x, y) for x, y in tiles if in_view[y, x]]

    def _from_out_of_sight(self, event: Event) -> Line | None:
        """Tells what the party sees of a deed whose doer it does not see."""
        tiles = self._tiles_in_view(event)
        nearest = min(tiles, key=lambda tile: min(distance(self._world.where(member), tile) for member in self._party))
        where = self._words.whereabouts(nearest)
        match event:
            case events.Threw(item=item):
                return Line(sentence("someone unseen throws a", f"{item}. It lands", where), "notice")
            case events.Sprayed():
                return Line(sentence("someone unseen lays down suppressing fire", where), "notice")
            case events.AttackedTile():
                return Line(sentence("someone unseen fires blind. The shot lands", where), "notice")
            case events.WoundUp():
                return effects.unseen_wind_up_line(self._world.content, self._words, event, nearest)
            case events.UsedAbility(ability=id):
                return Line(sentence("someone's", self._world.content[Ability][id].name, "lands", where), "notice")
        return None

    def _throw(self, throw: events.Threw) -> Line:
        words = self._words
        mishap = "" if throw.true else ", and it goes wide"
        text = words.does(throw.actor, "throw", f"a {throw.item}{mishap}")
        if throw.actor in self._party or not self._tiles_in_view(throw):
            return Line(text)
        return Line(f"{text} {sentence('it lands', words.whereabouts(throw.point))}", "notice")

    def _fizzle(self, use: events.UsedAbility, happened: Sequence[Event]) -> str:
        """Says so if an enemy's wound-up attack touched nobody. What the party's own did out of sight is not known."""
        world = self._world
        if not (self._party and use.passed and world.hostile(self._party[0], use.actor)):
            return ""
        sequel = filter(self.shows, happened[happened.index(use) + 1 :])
        if any(isinstance(event, _EFFECTS) and not isinstance(event, events.Noticed) for event in sequel):
            return ""
        people = [person for person in self._known or self._party if world.find(person, Actor) and world.is_up(person)]
        is_anyone_there = any(world.where(person) in use.tiles for person in people if person != use.actor)
        return effects.fizzle(world.content[Ability][use.ability], is_anyone_there=is_anyone_there)

    def _lines_for(self, event: Event, happened: Sequence[Event]) -> Iterable[Line]:
        if not isinstance(event, ActorEvent):
            return self._world_event(event)
        if isinstance(event, events.Moved):
            return ()  # The commonest event by far has no line, so it is not tried against every case.
        line = self._deed(event) if self.shows(event) else self._from_out_of_sight(event)
        if line and isinstance(event, events.UsedAbility) and (fizzle := self._fizzle(event, happened)):
            line = replace(line, text=f"{line.text} {fizzle}")
        return [line] if line else []

    def _deed(self, event: ActorEvent) -> Line | None:
        return (
            self._fighting(event)
            or self._injury(event)
            or self._awareness(event)
            or self._action(event)
            or self._morale(event)
            or stealth_line(self._words, event)
            or self._clambering(event)
            or self._arrival(event)
            or effects.line_for(self._world.content, self._words, event)
        )

    def _harm(self, victim: Entity, verb: str, *rest: str) -> Line:
        return Line(self._words.does(victim, verb, *rest), self._words.tone_of_harm(victim))

    def _is_followed(self, entity: Entity) -> bool:
        """Says whether someone's small acts are told: those of the party, or everyone's if there is no party."""
        return entity in self._party or not self._party

    def _has_an_enemy_in_view(self) -> bool:
        known = self._known or ()
        return any(enemy in known for enemy in self._world.enemies_of(self._party[0]))

    def _fighting(self, event: ActorEvent) -> Line | None:
        actor = event.actor
        words = self._words
        match event:
            case Attacked():
                return attack_line(words, event)
            case events.Hurt():
                return damage_line(event)
            case events.Strayed():
                return self._harm(actor, "catch", "a stray")
            case events.AttackedTile():
                return breakage.attack_line(self._world, words, event)
            case events.Sprayed():
                return Line(words.does(actor, "lay", "down suppressing fire"))
            case events.Threw():
                return self._throw(event)
            case events.Watched():
                text = words.does(actor, "watch", "and", words.verb(actor, "wait"))
                return Line(text, "faint", series=Series("", words.name(actor), " watch and wait."))
        return None

    def _injury(self, event: ActorEvent) -> Line | None:
        actor = event.actor
        match event:
            case events.Suffered(_, "pinned"):  # It comes to several at once.
                return self._words.also_does(actor, *_MISHAPS["pinned"], self._words.tone_of_harm(actor))
            case events.Suffered(_, mishap):
                return self._harm(actor, *_MISHAPS[mishap])
            case events.Befell(_, verb, rest):
                return self._harm(actor, verb, rest)
            case events.Bled():
                return self._bleeding(event)
            case events.Fell(_, dying) if dying:
                return self._harm(actor, "go", "down, dying")
            case events.Fell():
                return self._harm(actor, "pass", "out")
            case events.Died():
                return self._harm(actor, "die")
            case events.Woke():
                return Line(self._words.does(actor, "come", "round"))
            case events.Treated():
                return self._treatment(event)
        return None

    def _bleeding(self, event: events.Bled) -> Line:
        line = self._harm(event.actor, "bleed", f"for {event.damage} damage")
        if event.actor in self._party:
            return line
        item = f"{self._words.name(event.actor)} ({event.damage})"
        return replace(line, minor=True, series=Series("", item, " bleed."))

    def _awareness(self, event: ActorEvent) -> Line | None:
        actor = event.actor
        words = self._words
        match event:
            case events.Noticed(_, other) if self._is_followed(actor) or other in self._party:
                if actor in self._party:
                    return words.does_with(actor, "spot", "", words.name(other), "plain")
                return words.also_does(actor, "spot", words.name(other), words.tone_of_harm(other))
            # With an enemy in view, the mark on the map is enough.
            case events.Heard(_, point) if actor in self._party and not self._has_an_enemy_in_view():
                way = COMPASS[octant(self._world.where(actor), point)]
                return words.does_with(actor, "hear", "something to the", way, "plain")
            case events.Shouted():
                return words.also_does(actor, "raise", "the alarm", "notice")
            case events.Called():
                is_seen = self._known is None or actor in self._known
                return calls.call_line(self._world, words, event, unseen_by=None if is_seen else self._party[0])
            case events.Stirred(_, cause):
                return words.also_does(actor, *_SUSPICIONS[cause], "notice")
            case events.FoundMine():
                return Line(words.does(actor, "spot", "a mine"), "notice")
        return None

    def _action(self, event: ActorEvent) -> Line | None:
        actor = event.actor
        words = self._words
        ours = actor in self._party
        match event:
            case events.Said(_, speech):
                return Line(sentence(f'{words.name(actor)}: "{speech}"'), "story")
            # The map shows everyone's stance, and the log is short.
            case events.TookStance(_, stance) if self._is_followed(actor):
                return Line(words.does(actor, *_STANCES[stance]), "faint")
            case events.WorkedDoor(_, opened) if not ours:
                return Line(words.does(actor, "open" if opened else "close", "a door"), "faint")
            case events.Handled(_, act, item, count):
                verb, particle = _HANDLING[act]
                what = f"{count} x {item}" if count > 1 or act == "reload" else f"the {item}"
                return Line(words.does(actor, verb, particle + what), "plain" if ours else "faint")
            case events.Did(_, verb, rest):
                return Line(words.does(actor, verb, rest), "faint")
            case events.Freed():
                return Line(words.does(actor, "get", "free"), "good")
            case events.Familiar(_, subject, level) if ours:
                return Line(words.does(actor, "know", f"{subject} better: familiarity {level}"), "good")
        return None

    def _clambering(self, event: ActorEvent) -> Line | None:
        if not isinstance(event, events.Clambered):
            return None
        return Line(self._words.does(event.actor, *_CLAMBERING[event.how], event.tile), "faint")

    def _arrival(self, event: ActorEvent) -> Line | None:
        if not isinstance(event, events.Arrived):
            return None
        return self._words.also_does(event.actor, "arrive", "", "notice")

    def _morale(self, event: ActorEvent) -> Line | None:
        actor = event.actor
        words = self._words
        match event:
            case events.Urged(_, target, phrase, _, chance, passed):
                if target == actor:
                    phrase = phrase.replace("{}", "all who can hear")
                odds = f"({percent(chance)})"
                if not passed:
                    return Line(words.does_to(actor, phrase, target, f"{odds}, to no effect"))
                return Line(words.does_to(actor, phrase, target, odds), "good" if actor in self._party else "notice")
            case events.Wavered(_, change) if change in ("rallied", "heartened"):
                return words.also_does(actor, *_MORALE[change], "plain")
            case events.Wavered(_, change):
                return self._harm(actor, *_MORALE[change])
        return None

    def _treatment(self, event: events.Treated) -> Line:
        whose = "the" if event.actor == event.patient else self._words.whose(event.patient)
        if not event.passed:
            return Line(self._words.does(event.actor, "fumble", f"at {whose} wounds"))
        results = []
        if event.stanched:
            results.append("the bleeding stops")
        if event.healed > 0:
            results.append(f"{event.healed} damage is mended")
        text = self._words.does(event.actor, "bind", f"{whose} wounds: {', and '.join(results)}")
        return Line(text, "good" if event.patient in self._party else "plain")

    def _can_see_any(self, points: tuple[Point, ...]) -> bool:
        """With no party, the log is for an onlooker who sees everything."""
        if not self._party:
            return True
        in_view = clouds.view_through(self._world, self._party)
        return any(in_view[y, x] for x, y in points)

    def _world_event(self, event: Event) -> Iterator[Line]:
        """Tells of an event that is nobody's doing."""
        match event:
            case events.RoundBegan(number) if not self._party:
                yield Line(f"Round {number}.", "faint")
            case events.WentOff(item, _, _, violent):
                verb = "explodes" if violent else "goes off"
                yield Line(f"The {item} {verb}.", "notice")
            case events.Wore() | events.Broke():
                yield from breakage.damage_lines(self._world, self._party, event)
            case events.AlarmRaised(device):
                yield Line(f"The {device} calls the whole garrison!", "bad")
            case events.Ignited(_, _, lit) if lit and self._can_see_any(lit):
                yield Line("Flames leap up.", "notice")
            case events.Doused(point) if self._can_see_any((point,)):
                yield Line("The flames hiss out.")
            case events.FightEnded():
                if all(self._world.is_up(hero) for hero, _ in self._world.each(Hero)):
                    yield Line("All is quiet.", "story")
            case _:
                yield from _script_lines(event)
                yield from chronicle.tell(event)

"""The events of a map, told in English. Nothing below this package builds a sentence about what happened."""

from collections.abc import Container, Iterator, Sequence

from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS, octant
from wildlands.game.log import chronicle
from wildlands.game.log.lines import Line, Tone, rolled, sentence
from wildlands.game.view import knowledge
from wildlands.sim import events
from wildlands.sim.components import Entity, Hero, Identity
from wildlands.sim.events import ActorEvent, Attacked, Event
from wildlands.sim.rows import percent
from wildlands.sim.world import World

_RESULTS = {
    "hit": "a hit",
    "miss": "a miss",
    "cover": "cover stops it",
    "ducked": "ducked",
    "spoiled": "knocked aside",
    "jammed": "the gun jams",
}
_DEFENCES = {"blocked": "block", "dodged": "dodge", "resisted": "resist"}
_SHOTS = {"single": "at", "double": "twice at", "burst": "a burst at", "auto": "full auto at"}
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
    "opened": ("fall", "for it"),
    "turned": ("take", "it on the arm"),
    "clotted": ("spend", "Edge, and the bleeding stops just in time"),
    "cowed": ("freeze", ""),
    "slipped": ("spend", "Edge to tear loose"),
}
_SPIRITS = {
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
_STIRRINGS = {"glimpse": ("turn", "to look at something"), "body": ("find", "a body"), "waking": ("wake", "")}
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
    "seize": ("come", "away with "),
}
_CONSEQUENCES = (events.Hurt, events.Suffered, events.Befell, events.Fell, events.Died, events.Wavered, events.Noticed)
_STANCES = {"standing": ("stand", "up"), "crouched": ("crouch", ""), "prone": ("lie", "flat")}


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "o")) else "s")


def _victim(event: Event) -> Entity | None:
    """Whose troubles, if they come next, belong on the same line."""
    if isinstance(event, Attacked | events.Urged):
        return event.target
    return event.actor if isinstance(event, events.Strayed) else None


class Narrator:
    """Tells of those in `known`, or of everyone. The hero, or a party of one, is "you"."""

    def __init__(self, world: World, known: Container[Entity] | None = None, party: Sequence[Entity] = ()) -> None:
        self._world = world
        self._known = known
        self._party = list(party) or knowledge.party(world)
        self._spotted: set[Entity] = set()  # these have names, even if they are out of sight again

    def tell(self, happened: Sequence[Event]) -> list[Line]:
        """An attack and all that comes of it make one line."""
        self._spotted = {e.other for e in happened if isinstance(e, events.Noticed) and e.actor in self._party}
        lines: list[Line] = []
        victim = None
        sighted = set()  # each stranger is told of once as seen, and once as seeing
        for event in happened:
            if not self.shows(event):
                continue
            if isinstance(event, events.Noticed) and not {event.actor, event.other}.isdisjoint(self._party):
                ours = event.actor in self._party
                if (sighting := (ours, event.other if ours else event.actor)) in sighted:
                    continue
                sighted.add(sighting)
            if isinstance(event, events.Hurt) and event.actor != victim:
                lines.append(Line(self._does(event.actor, "catch", "the blast"), self._harm_to(event.actor)))
                victim = event.actor
            for line in self._deed(event) if isinstance(event, ActorEvent) else self._happening(event):
                if isinstance(event, _CONSEQUENCES) and event.actor == victim:
                    lines[-1].text += f" {line.text}"
                else:
                    lines.append(line)
                    victim = _victim(event)
        return lines

    def shows(self, event: Event) -> bool:
        if self._known is None or not isinstance(event, ActorEvent):
            return True
        return event.actor in self._known or (
            isinstance(event, Attacked | events.Urged) and event.target in self._known
        )

    def _has_an_enemy_in_view(self) -> bool:
        world, leader = self._world, self._party[0]
        return any(enemy in (self._known or ()) for enemy in world.enemies_of(leader))

    def _is_you(self, entity: Entity) -> bool:
        return self._party == [entity] or self._world.find(entity, Hero) is not None

    def _name(self, entity: Entity) -> str:
        if self._is_you(entity):
            return "you"
        if self._known is not None and entity not in self._known and entity not in self._spotted:
            return "someone"
        identity = self._world.get(entity, Identity)
        return identity.name if identity.proper else f"the {identity.name}"

    def _whose(self, entity: Entity) -> str:
        return "your" if self._is_you(entity) else f"{self._name(entity)}'s"

    def _does(self, actor: Entity, verb: str, *rest: str) -> str:
        return sentence(self._name(actor), verb if self._is_you(actor) else _third_person(verb), *rest)

    def _phrase(self, actor: Entity, verb: str, target: Entity, *rest: str) -> str:
        """From a verb in the data. Any other target goes in its {}, or after it."""
        phrase = (verb if "{}" in verb or target == actor else verb + " {}").replace("{}'s", self._whose(target))
        first, _, others = phrase.replace("{}", self._name(target)).partition(" ")
        return self._does(actor, first, others, *rest)

    def _harm_to(self, victim: Entity) -> Tone:
        if not self._party:
            return "plain"
        return "good" if self._world.hostile(self._party[0], victim) else "bad"

    def _deed(self, event: ActorEvent) -> Iterator[Line]:
        actor, does = event.actor, self._does
        ours = actor in self._party
        match event:
            case Attacked():
                yield self._attack(event)
            case events.Hurt(damage=damage, unit=unit) if unit:
                yield Line(sentence(counted(damage, unit)))
            case events.Hurt(_, part, damage, critical, stopped_by):
                held = (
                    f", bruising through the {stopped_by}" if stopped_by else f", critical x{critical}" * (critical > 1)
                )
                harm = f"{damage} to the {part}" if part else f"{damage} damage"
                yield Line(sentence(harm + held if damage else f"the {stopped_by or 'armour'} takes it all"))
            case events.Suffered(_, mishap):
                yield Line(does(actor, *_MISHAPS[mishap]), self._harm_to(actor))
            case events.Bled(_, damage) if ours:
                yield Line(does(actor, "lose", f"{damage} HP to bleeding"), "bad")
            case events.Fell(_, dying):
                yield Line(does(actor, *(("go", "down, dying") if dying else ("pass", "out"))), self._harm_to(actor))
            case events.Died():
                yield Line(does(actor, "die"), self._harm_to(actor))
            case events.Woke():
                yield Line(does(actor, "come", "round"))
            case events.Noticed(_, other) if ours or other in self._party or not self._party:
                yield Line(does(actor, "spot", self._name(other)), "plain" if ours else self._harm_to(other))
            case events.Heard(_, point) if ours and not self._has_an_enemy_in_view():  # then the map's mark is enough
                yield Line(does(actor, "hear", f"something to the {COMPASS[octant(self._world.where(actor), point)]}"))
            case events.Said(_, words):
                yield Line(sentence(f'{self._name(actor)}: "{words}"'), "story")
            case events.TookStance(_, stance) if ours or not self._party:  # the map shows it, and the log is short
                yield Line(does(actor, *_STANCES[stance]), "faint")
            case events.WorkedDoor(_, opened) if not ours:
                yield Line(does(actor, "open" if opened else "close", "a door"), "faint")
            case events.Handled(_, act, item, count):
                verb, particle = _HANDLING[act]
                what = f"{count} x {item}" if count > 1 or act == "reload" else f"the {item}"
                yield Line(does(actor, verb, particle + what), "plain" if ours else "faint")
            case events.Treated():
                yield self._treatment(event)
            case events.Befell(_, verb, rest):
                yield Line(does(actor, verb, rest), self._harm_to(actor))
            case events.Did(_, verb, rest):
                yield Line(does(actor, verb, rest), "faint")
            case _:
                yield from self._tactic(event)

    def _tactic(self, event: ActorEvent) -> Iterator[Line]:
        actor, does = event.actor, self._does
        match event:
            case events.Strayed():
                yield Line(does(actor, "catch", "a stray"), self._harm_to(actor))
            case events.Sprayed():
                yield Line(does(actor, "lay", "down suppressing fire"))
            case events.Threw(_, item, _, true):
                yield Line(does(actor, "throw", f"a {item}" + ", and it goes wide" * (not true)))
            case events.Watched() if actor in self._party or not self._party:
                yield Line(does(actor, "watch", "and wait" if self._is_you(actor) else "and waits"), "faint")
            case events.Shouted():
                yield Line(does(actor, "raise", "the alarm"), "notice")
            case events.Stirred(_, cause):
                yield Line(does(actor, *_STIRRINGS[cause]), "notice")
            case events.FoundMine():
                yield Line(does(actor, "spot", "a mine"), "notice")
            case events.Urged(_, target, verb, _, chance, passed):
                verb = verb.replace("{}", "all who can hear") if target == actor else verb
                deed = self._phrase(actor, verb, target, f"({percent(chance)})" + ", to no effect" * (not passed))
                yield Line(deed, "plain" if not passed else "good" if actor in self._party else "notice")
            case events.Wavered(_, spirit):
                yield Line(
                    does(actor, *_SPIRITS[spirit]),
                    "plain" if spirit in ("rallied", "heartened") else self._harm_to(actor),
                )
            case events.Freed():
                yield Line(does(actor, "get", "free"), "good")
            case events.Familiar(_, subject, level) if actor in self._party:
                yield Line(does(actor, "know", f"{subject} better: familiarity {level}"), "good")

    def _attack(self, event: Attacked) -> Line:
        """The chance is always that of the attack, so it stands beside the attack and never beside the defence."""
        actor, target, odds = event.actor, event.target, f"({percent(event.chance)})"
        if event.verb is None:
            text = self._does(actor, "fire", _SHOTS[event.mode], self._name(target), f"{odds}:", _RESULTS[event.result])
        elif event.result in _DEFENCES:
            defence = _DEFENCES[event.result] if self._is_you(target) else _third_person(_DEFENCES[event.result])
            text = sentence(self._whose(actor), event.weapon, odds, "fails:", self._name(target), defence)
        elif event.result == "hit":
            text = self._phrase(actor, event.verb, target, odds)
        else:
            why = "" if event.result == "miss" else f": {_RESULTS[event.result]}"
            text = sentence(self._whose(actor), event.weapon, odds, "misses", self._name(target) + why)
        text = "Reaction! " * event.reaction + "Counter! " * event.counter + text
        detail = rolled(event.dice, event.need) or ", ".join(f"{name} {figure}" for name, figure in event.reckoning)
        return Line(text, self._harm_to(event.target) if event.result == "hit" else "plain", detail)

    def _treatment(self, event: events.Treated) -> Line:
        whose = "the" if event.actor == event.patient else self._whose(event.patient)
        if not event.passed:
            return Line(self._does(event.actor, "fumble", f"at {whose} wounds"))
        results = ["the bleeding stops"] * event.stanched + [f"{event.healed} HP regained"] * (event.healed > 0)
        text = self._does(event.actor, "bind", f"{whose} wounds: {', and '.join(results)}")
        return Line(text, "good" if event.patient in self._party else "plain")

    def _happening(self, event: Event) -> Iterator[Line]:
        match event:
            case events.RoundBegan(number) if not self._party:
                yield Line(f"Round {number}.", "faint")
            case events.WentOff(item, _, _, violent):
                yield Line(f"The {item} {'explodes' if violent else 'catches'}.", "notice")
            case events.FightEnded():
                if all(self._world.is_up(hero) for hero, _ in self._world.each(Hero)):
                    yield Line("All is quiet.", "story")
            case _:
                yield from chronicle.tell(event)

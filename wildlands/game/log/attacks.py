"""The sentences for an attack, and for the damage that it does."""

from typing import NamedTuple

from wildlands.core.grammar import capital, counted
from wildlands.game.log.lines import Line, Series, rolled, sentence
from wildlands.game.log.wording import Wording
from wildlands.sim.components import Entity
from wildlands.sim.events import Advantage, Attacked, Event, Hurt
from wildlands.sim.rows import percent

_RESULTS = {
    "hit": "a hit",
    "miss": "a miss",
    "cover": "cover stops it",
    "ducked": "ducked",
    "wild": "wild, from running",
    "spoiled": "knocked aside",
    "jammed": "the gun jams",
}
_DEFENCES = {"blocked": "block", "dodged": "dodge", "resisted": "resist"}
_SHOTS = {"single": "at", "double": "twice at", "burst": "a burst at", "auto": "full auto at"}
_ADVANTAGES: dict[Advantage, str] = {
    "watching": "watching that way",
    "unaware": "by surprise",
    "flanked": "flanked",
    "in the open": "no cover",
    "from above": "from above",
    "ranged in": "ranged in",
    "aimed": "aimed",
    "point blank": "point blank",
    "lying": "on the ground",
    "feinted": "after a feint",
}
_MANY_WOUNDS = 3


class Consequence(NamedTuple):
    """Something that came of an attack, and the sentence for it."""

    event: Event
    text: str


def with_consequences(words: Wording, line: Line, victim: Entity | None, consequences: list[Consequence]) -> Line:
    """Adds to a line all that then befell its victim. Many wounds are summed, and told singly in the detail."""
    if victim is None or not consequences:
        return line
    texts = [text for _, text in consequences]
    detail = line.detail
    wounds = [(event, text) for event, text in consequences if isinstance(event, Hurt) and not event.unit]
    if len(wounds) >= _MANY_WOUNDS:
        total = sum(wound.damage for wound, _ in wounds)
        singly = [text for _, text in wounds]
        texts = [f"{total} damage from {len(wounds)} hits.", *(text for text in texts if text not in singly)]
        detail = "; ".join(filter(None, [detail, *(text.removesuffix(".") for text in singly)]))
    return Line(f"{line.text} {words.sharing_a_subject(victim, texts)}", line.tone, detail)


def attack_line(words: Wording, event: Attacked) -> Line:
    """Tells of a shot or a blow, whether it hit, and what helped it to. The dice are the line's detail."""
    text = _occasion(event) + _attack_sentence(words, event)
    detail = rolled(event.dice, event.need) or ", ".join(f"{name} {figure}" for name, figure in event.reckoning)
    if event.result == "hit":
        return Line(text, words.tone_of_harm(event.target), detail)
    if event.result == "jammed":
        return Line(text, "plain", detail)
    is_minor = not (words.is_ours(event.actor) or event.reaction)  # A reaction stops a walk, which needs explaining.
    return Line(text, "plain", detail, minor=is_minor, series=_failures(words, event))


def _occasion(event: Attacked) -> str:
    if event.reaction:
        return "Reaction! "
    return "Counter! " if event.counter else ""


def _failures(words: Wording, event: Attacked) -> Series:
    """Attacks on one target that all fail are told as one, with the chance of each."""
    target = words.name(event.target)
    if event.verb is None:
        opening = f"{words.name(event.actor)} {words.verb(event.actor, 'fire')} {_SHOTS[event.mode]} {target}"
    else:
        opening = f"{words.name(event.actor)} {words.verb(event.actor, 'attack')} {target}"
    outcome = "cover stops them" if event.result == "cover" else "no hit"
    return Series(f"{_occasion(event)}{capital(opening)} (", percent(event.chance), f"): {outcome}.")


def _attack_sentence(words: Wording, event: Attacked) -> str:
    actor = event.actor
    target = words.name(event.target)
    # The chance is always that of the attack, so it stands beside the attack and never beside the defence.
    reasons = [_ADVANTAGES[advantage] for advantage in event.advantages]
    odds = f"({', '.join([percent(event.chance), *reasons])})"
    if event.verb is None:
        return words.does(actor, "fire", _SHOTS[event.mode], target, f"{odds}:", _RESULTS[event.result])
    if event.result in _DEFENCES:
        defence = words.verb(event.target, _DEFENCES[event.result])
        return sentence(words.whose(actor), event.weapon, odds, "fails:", target, defence)
    if event.result == "hit":
        return words.does_to(actor, event.verb, event.target, odds)
    reason = "" if event.result == "miss" else f": {_RESULTS[event.result]}"
    return sentence(words.whose(actor), event.weapon, odds, "misses", target + reason)


def damage_line(event: Hurt) -> Line:
    """Tells how much damage was done. It names nobody, because it is joined to the line that tells of the cause."""
    if event.unit:
        return Line(sentence(counted(event.damage, event.unit)))
    if not event.damage:
        return Line(sentence(f"the {event.stopped_by or 'armour'} takes it all"))
    text = f"{event.damage} to the {event.part}" if event.part else f"{event.damage} damage"
    if event.stopped_by:
        text += f", bruising through the {event.stopped_by}"
    elif event.critical > 1:
        text += f", critical x{event.critical}"
    return Line(sentence(text))

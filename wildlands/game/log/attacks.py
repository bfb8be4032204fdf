"""The sentences for an attack, and for the damage that it does."""

from wildlands.core.grammar import counted
from wildlands.game.log.lines import Line, rolled, sentence
from wildlands.game.log.wording import Wording
from wildlands.sim.events import Attacked, Hurt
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


def attack_line(words: Wording, event: Attacked) -> Line:
    """Tells of a shot or a blow and whether it hit, with the dice as the line's detail."""
    text = _attack_sentence(words, event)
    if event.counter:
        text = f"Counter! {text}"
    if event.reaction:
        text = f"Reaction! {text}"
    detail = rolled(event.dice, event.need) or ", ".join(f"{name} {figure}" for name, figure in event.reckoning)
    tone = words.tone_of_harm(event.target) if event.result == "hit" else "plain"
    return Line(text, tone, detail)


def _attack_sentence(words: Wording, event: Attacked) -> str:
    actor = event.actor
    target = words.name(event.target)
    # The chance is always that of the attack, so it stands beside the attack and never beside the defence.
    odds = f"({percent(event.chance)})"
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

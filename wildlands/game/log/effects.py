"""The events of statuses, abilities and other effects, told in English."""

from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.phases import Phase
from wildlands.content.effects.statuses import Status
from wildlands.core.grid.points import Point
from wildlands.game.log.lines import Line, sentence
from wildlands.game.log.wording import Wording
from wildlands.sim import events
from wildlands.sim.events import ActorEvent
from wildlands.sim.rows import percent


def line_for(content: Content, words: Wording, event: ActorEvent) -> Line | None:
    """The line for an event, if it is one of those that effects make."""
    actor = event.actor
    match event:
        case events.Afflicted(_, cause):
            return Line(words.does(actor, "take", f"harm ({cause})"), words.tone_of_harm(actor))
        case events.Resisted(_, cause):
            return Line(words.does(actor, "shrug", f"it off ({cause})"))
        case events.Healed(_, cause, amount):
            return Line(words.does(actor, "recover", f"from {amount} damage ({cause})"))
        case events.Appeared(_, cause):
            return Line(words.does(actor, "appear", f"({cause})"), "notice")
        case events.StatusBegan(_, id, stacks):
            status = content[Status][id]
            if status.quiet and status.helpful:
                return None  # Some come to the whole party on every turn.
            name = f"{status.name} x{stacks}" if stacks > 1 else status.name
            if status.helpful:
                return Line(words.does(actor, "gain", name))
            return Line(words.does(actor, "suffer", name), words.tone_of_harm(actor))
        case events.PhaseBegan(_, id):
            return Line(content[Phase][id].announcement, "story")
        case events.StatusEnded(_, id):
            return Line(sentence(content[Status][id].name, "ends for", words.name(actor)), "faint")
    return _ability_line(content, words, event)


def _ability_line(content: Content, words: Wording, event: ActorEvent) -> Line | None:
    actor = event.actor
    match event:
        case events.UsedAbility():
            return _use_line(content[Ability][event.ability], words, event)
        case events.WoundUp(_, id):
            return _wind_up_line(content[Ability][id], words, event)
        case events.Interrupted(_, id):
            return Line(sentence(words.whose(actor), content[Ability][id].name, "is interrupted"), "notice")
    return None


def _wind_up_line(ability: Ability, words: Wording, event: ActorEvent) -> Line:
    lands = _landing(ability)
    if not ability.tell:
        return Line(words.does(event.actor, "wind", f"up {ability.name}. It {lands}"), "notice")
    verb, _, rest = ability.tell.partition(" ")
    subject = "It" if ability.name.casefold() in rest else ability.name
    return Line(words.does(event.actor, verb, f"{rest}. {subject} {lands}"), "notice")


def unseen_wind_up_line(content: Content, words: Wording, event: events.WoundUp, tile: Point) -> Line:
    """Tells of tiles in view that someone out of sight has marked. `tile` is one of them."""
    ability = content[Ability][event.ability]
    marks = f"Someone unseen marks the ground {words.whereabouts(tile)}".strip()
    return Line(f"{marks}. {ability.name} {_landing(ability)}.", "notice")


def _landing(ability: Ability) -> str:
    return "lands on whoever steps there" if ability.tripped else "lands next turn"


def fizzle(ability: Ability, *, is_anyone_there: bool) -> str:
    """Returns a sentence for a wound-up attack that has landed with no effect on anyone, or nothing for any other."""
    if not ability.wind_up or ability.at != "enemy" or ability.shape in ("self", "target"):
        return ""
    if not is_anyone_there:
        return f"{ability.name} catches nobody."
    if all(effect.attack or effect.volley for effect in ability.on_use):
        return f"{ability.name} comes to nothing: nobody has a shot."
    return ""


def _with_no_target(ability: Ability, use: events.UsedAbility) -> str:
    """Words a phrase that has a place for a target, when nobody else is one. A wound-up blow may find them gone."""
    if use.target is not None or ability.shape != "target":
        return f"use {ability.name}"
    if "{}'s" in ability.verb:
        return f"waste {ability.name} on an empty tile"
    return ability.verb.replace("{}", "an empty tile")


def _use_line(ability: Ability, words: Wording, use: events.UsedAbility) -> Line:
    ending = f"({percent(use.chance)})" if ability.check else ""
    if not use.passed:
        ending += ", and it fails"
    if use.target is not None and use.target != use.actor:
        phrase = ability.verb or f"use {ability.name} on {{}}"
        return Line(words.does_to(use.actor, phrase, use.target, ending), "notice")
    phrase = ability.verb or f"use {ability.name}"
    if "{}" in phrase:
        phrase = _with_no_target(ability, use)
    verb, _, rest = phrase.partition(" ")
    return Line(words.does(use.actor, verb, rest, ending), "notice")

"""The mistakes that scripted events can have, which show only beside the map, the actors and one another."""

from collections.abc import Iterator
from string import digits
from typing import TYPE_CHECKING

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import VERBS_ON_PLACES, Effect
from wildlands.content.kinds.maps import Fixture, Tile
from wildlands.content.kinds.scenario.events import Action, Cue, ScriptedEvent
from wildlands.content.problems import Flaw, KeyPath, suggest

if TYPE_CHECKING:
    from wildlands.content.kinds.scenario.file import Scenario
    from wildlands.content.kinds.scenario.staging import Staging

_SYMBOL_KEYS = ("enters", "destroyed", "at", "toward", "post")
_GROUND_KEYS = ("enters", "post")  # these name tiles to stand on
_LETTER_KEYS = ("falls", "dies", "freed", "who", "wave", "by")
_ID_KEYS = ("after", "cancel")
_VERBS_THAT_NEED_A_SOURCE = ("attack", "seize", "withdraw", "feint", "recruit", "leap", "reveal", "call", "spawn")
_NEVER = "so this can never happen"


def tables(scenario: "Scenario") -> Iterator[tuple[KeyPath, Cue | Action]]:
    """Yields the cue and the actions of every event, each with its place in the file."""
    for index, event in enumerate(scenario.event):
        yield ("event", index, "when"), event.when
        for step, action in enumerate(event.do):
            yield ("event", index, "do", step), action


def audit(scenario: "Scenario", content: Content) -> Iterator[Flaw]:
    """Yields the errors that show before the actors are built."""
    for path, table in tables(scenario):
        flaws = [*_audit_symbols(scenario, content, table), *_audit_names(scenario, table)]
        if isinstance(table, Action):
            flaws += _audit_action(scenario, content, table)
        yield from (flaw.under(path) for flaw in flaws)
    for index, event in enumerate(scenario.event):
        flaws = [*_audit_timing(scenario, event), *_audit_subjects(scenario, event)]
        if any(earlier.is_called(event.id) for earlier in scenario.event[:index]):
            flaws.append(Flaw(("id",), f"an earlier event is also called '{event.id}'. Rename one of them."))
        yield from (flaw.under(("event", index)) for flaw in flaws)


def _audit_symbols(scenario: "Scenario", content: Content, table: Cue | Action) -> Iterator[Flaw]:
    for key in _SYMBOL_KEYS:
        symbol = getattr(table, key, None)
        if symbol is None:
            continue
        tile = content[Tile].get(scenario.tiles_by_symbol(content).get(symbol, ""))
        is_solid = tile is not None and tile.solid
        is_stood_on = key in _GROUND_KEYS or (key == "at" and getattr(table, "wave", None))
        if not scenario.plan.find(symbol):
            yield Flaw((key,), f"'{symbol}' is not on the map. Draw it, and give it a tile in `legend`.")
        elif is_solid and is_stood_on and not _is_ever_changed(scenario, symbol):
            yield Flaw((key,), f"'{symbol}' must be ground that can be stood on.")
        elif key == "destroyed" and not is_solid:
            yield Flaw((key,), f"'{symbol}' is not a solid tile in `legend`, {_NEVER}.")
        elif key == "destroyed" and tile and tile.toughness is None and not _is_ever_changed(scenario, symbol):
            yield Flaw((key,), f"nothing can destroy {tile.id}, {_NEVER}. Give that tile a `strength`.")


def _is_ever_changed(scenario: "Scenario", symbol: str) -> bool:
    return any(action.become and action.at == symbol for action in scenario.actions)


def _audit_names(scenario: "Scenario", table: Cue | Action) -> Iterator[Flaw]:
    for key in _LETTER_KEYS:
        for letter in dict.fromkeys(getattr(table, key, None) or ""):
            if letter not in scenario.actor:
                yield Flaw((key,), f"there is no actor '{letter}'. {suggest(letter, scenario.actor)}")
    ids = [event.id for event in scenario.event if event.id]
    for key in _ID_KEYS:
        id = getattr(table, key, None)
        if id and _find(scenario, id) is None:
            hint = suggest(id, ids) if ids else "Give the event that you mean an `id`."
            yield Flaw((key,), f"there is no event '{id}'. {hint}")
    if isinstance(table, Cue):
        captives = {goal.who for goal in scenario.all_objectives if goal.kind == "rescue"}
        for letter in table.freed or "":
            if letter in scenario.actor and letter not in captives:
                yield Flaw(("freed",), f"{letter} is not the captive of a `rescue` objective, {_NEVER}.")


def _audit_action(scenario: "Scenario", content: Content, action: Action) -> Iterator[Flaw]:
    for stop in action.patrol or "":
        if stop not in digits or stop not in scenario.map:
            yield Flaw(("patrol",), f"'{stop}' is not a waypoint. Draw digits on the map.")
    if action.objective:
        yield from (flaw.under(("objective",)) for flaw in action.objective.audit_in(scenario, content))
    for index, effect in enumerate(action.effects or ()):
        if effect.to == "other":
            yield Flaw(("effects", index, "to"), "an event has no other party. Remove it.")
        elif not action.by and (key := _key_that_needs_a_source(effect)):
            yield Flaw(("effects", index, key), 'needs someone to do it. Beside `effects`, add, say, `by = "B"`.')


def _key_that_needs_a_source(effect: Effect) -> str | None:
    if effect.verb in _VERBS_THAT_NEED_A_SOURCE:
        return effect.verb
    if effect.only:
        return "only"
    if effect.to == "self":
        return "to"
    return "when" if effect.when and effect.verb in VERBS_ON_PLACES else None


def _audit_subjects(scenario: "Scenario", event: ScriptedEvent) -> Iterator[Flaw]:
    """Someone who is to be rescued or escorted must be there by the time that the objective is."""
    arrived = ""
    for step, action in enumerate(event.do):
        if action.wave:
            arrived += action.wave
        who = action.objective and action.objective.who
        if who and who in scenario.actor and who not in scenario.map + arrived:
            message = f"{who} may not be there yet. Draw them on the map, or bring them in a `wave` just before this."
            yield Flaw(("do", step, "objective", "who"), message)


def _find(scenario: "Scenario", id: str | None) -> ScriptedEvent | None:
    return next((event for event in scenario.event if event.is_called(id)), None)


def _chain(scenario: "Scenario", event: ScriptedEvent) -> list[ScriptedEvent]:
    """Returns an event, then the one that it comes after, and so on back. It stops short of going round a loop."""
    chain = [event]
    while earlier := _find(scenario, chain[-1].when.after):
        if any(earlier is link for link in chain):
            break
        chain.append(earlier)
    return chain


def _audit_timing(scenario: "Scenario", event: ScriptedEvent) -> Iterator[Flaw]:
    chain = _chain(scenario, event)
    if event.is_called(chain[-1].when.after):
        ids = [link.id or "" for link in chain]
        if ids[0] == min(ids):  # One loop is one mistake, however many events it runs through.
            loop = " -> ".join([*ids, ids[0]])
            yield Flaw(("when", "after"), f"these wait for one another in a loop, and never start: {loop}.")
    notice = sum(link.delay for link in chain)
    if event.warn > notice and not chain[-1].when.round:
        needed = event.delay + event.warn - notice
        yield Flaw(("warn",), f"it cannot warn before its cue has come. Write `delay = {needed}`, or lower `warn`.")


def advise(staging: "Staging", content: Content) -> Iterator[Flaw]:
    """Warns of events that can never happen, or that happen before anyone has moved."""
    scenario = staging.scenario
    for index, event in enumerate(scenario.event):
        chain = _chain(scenario, event)
        first_cue = chain[-1].when.round or 1
        earliest = first_cue + sum(link.delay for link in chain)
        if earliest > scenario.rounds:
            message = f"can never happen: its earliest round is {earliest}, and the fight ends after {scenario.rounds}."
            yield Flaw(("event", index, "when"), message, warning=True)
        if reason := _why_idle(staging, content, event.when):
            yield Flaw(("event", index, "when", event.when.kind), reason, warning=True)


def _why_idle(staging: "Staging", content: Content, cue: Cue) -> str | None:
    scenario = staging.scenario
    drawn = [role for letter, role in staging.actors.items() for _ in scenario.plan.find(letter)]
    if cue.alarm:
        devices = [content[Fixture][id].security for id in scenario.fixtures.values()]
        can_ring = any(device and device.role in ("camera", "alarm") for device in devices)
        if not (can_ring and staging.has_fixtures and cue.alarm == staging.defenders):
            return f"'{cue.alarm}' has no camera or alarm in `fixtures`, {_NEVER}. Did you mean `alert`?"
    if cue.taken and cue.taken not in staging.gear():
        return f"there is no '{cue.taken}' here, {_NEVER}. Put it in `things`, or in someone's `pack`."
    if cue.alert and any(staging.start_of(role) in ("alert", "watching") for role in drawn if role.side == cue.alert):
        return f"is true from the start, since someone of '{cue.alert}' starts alert. Set `aware = false`."
    if cue.down_to is not None:
        count = len([role for role in drawn if role.side == cue.side])
        if count <= cue.down_to:
            return f"is true from the start, since '{cue.side}' begins with {count}. Lower it."
    return None

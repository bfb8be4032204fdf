"""Effects, modifiers, statuses and abilities in words. The sheet, the menus, text mode and the manual all use these."""

from collections.abc import Iterable, Iterator, Sequence

from wildlands.combat.character.sheet import edge_at_hand
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.resolution import Prediction
from wildlands.combat.effects.verbs import ON_PEOPLE, ON_PLACES
from wildlands.content.catalog import Content
from wildlands.content.effects.circumstances import Circumstances, OwnState
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.holders import TRIGGERS, effects_of
from wildlands.content.effects.modifier import Modifier, ShotLimits
from wildlands.content.effects.phases import PhaseStart
from wildlands.content.effects.statuses import Status
from wildlands.content.fields import Fields
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.maps import Tile
from wildlands.core import stats
from wildlands.core.grammar import counted
from wildlands.sim.rows import Row, percent

_TRIGGER_LABELS = {
    "on_use": "Does",
    "on_hit": "On a hit",
    "on_attack": "After attacking",
    "on_miss": "On a miss",
    "on_reload": "On reloading",
    "on_hurt": "When hurt",
    "on_kill": "On a kill",
    "on_death": "On death",
    "on_step": "Each step",
    "on_turn": "Each turn",
    "on_end": "Afterwards",
}
# The label of each plain key of a modifier, and the pattern of its value.
_MODIFIER_WORDS = {
    "ap": ("Each turn", "{:+} AP"),
    "step": ("Each step", "{:+} AP"),
    "absorb": ("Every part", "DA {:+}"),
    "painless": ("Wounds", "cost no dice or AP"),
    "clots": ("Wounds", "never bleed"),
    "mend": ("Fresh wounds", "heal {} HP a round"),
    "carry": ("Carrying", "{:+} kg"),
    "glide": ("Free steps", "{} a turn"),
    "sight": ("Sight", "{} tiles at most"),
    "night": ("Sight at night", "{:+} tiles"),
    "sense": ("Senses enemies", "within {} tiles"),
    "noise": ("Sounds carry", "{:+} tiles"),
    "attack_ap": ("Each attack", "{:+} AP"),
    "attackers": ("Attackers", "{:+} dice"),
    "against_reactions": ("Against reactions", "{:+} dice"),
    "shots": ("Shots", "{:+} dice"),
    "shot_ap": ("Each shot", "{:+} AP"),
    "aim_ap": ("Each aim", "{:+} AP"),
    "reload_ap": ("Reloading", "{:+} AP"),
    "steady_steps": ("Steady steps", "{:+} a turn"),
    "pierce": ("Guns", "PL {:+}"),
    "reach": ("Gun range", "{:+} tiles"),
    "steady": ("Recoil", "-{}"),
    "hush": ("Guns", "suppressed"),
    "ignores_cover": ("Their cover", "counts for nothing"),
    "hidden_beyond": ("Unseen", "from further than {}"),
    "attack": ("Blows", "{:+} dice"),
    "pl": ("Blows", "PL {:+}"),
    "dl": ("Blows", "DL {:+}"),
    "retries": ("Further tries", "{}"),
    "defence": ("Defence", "{:+} dice"),
    "turning": ("Turning a blow", "{:+} dice"),
    "covers_torso": ("Turning a blow", "guards the torso"),
    "counter": ("Countering", "{:+} to the margin"),
    "agility": ("Agility", "{:+} dice"),
    "slips": ("Shots go wide", "{:.0%}, if upright with no gun"),
}
# For each switch of a `shot`, its words when it is true and when it is false.
_SHOT_WORDS = {
    "aimed": ("aimed", "unaimed"),
    "rapid": ("of several rounds", "of one round"),
    "reaction": ("out of turn", "on one's own turn"),
    "running": ("on the run", "not on the run"),
    "dark": ("into the dark", "into the light"),
    "unaware": ("at the unaware", "at the alert"),
    "cover": ("at those in cover", "at those in the open"),
    "prone": ("at the prone", "at those not prone"),
}
_MAGAZINES = {"full": "fully loaded", "last": "on the last round", "empty": "out of rounds"}
_RECIPIENTS = {"self": "to oneself", "other": "to the other", "next": "to the next enemy"}
_SWITCH_WORDS = {
    "gun": ("holding a gun", "holding no gun"),
    "moved": ("on the move", "yet to step this turn"),
    "silent": ("silent this round", "loud this round"),
    "fighting": ("in a fight", "at peace"),
}
_GRAPPLES = {"holding": "holding someone", "held": "held", "free": "in no grapple"}
_ONLY = {"enemies": "enemies only", "friends": "friends only", "others": "others only"}


def describe(content: Content, effect: Effect) -> str:
    """One effect in general: "Venom for 3 rounds (Endurance 2 resists)"."""
    qualifiers = list(_qualifiers(content, effect))
    words = describe_verb(content, effect)
    return f"{words} ({', '.join(qualifiers)})" if qualifiers else words


def describe_verb(content: Content, effect: Effect) -> str:
    """What an effect does, without whom it reaches or how it is escaped: "Venom for 3 rounds"."""
    verb = ON_PEOPLE.get(effect.verb) or ON_PLACES[effect.verb]
    return verb.describe(content, effect)


def _qualifiers(content: Content, effect: Effect) -> Iterator[str]:
    if effect.to in _RECIPIENTS:
        yield _RECIPIENTS[effect.to]
    if effect.radius:
        yield f"within {counted(effect.radius, 'tile')}"
    if effect.only:
        yield _ONLY[effect.only]
    if effect.most:
        yield f"{effect.most} at most"
    if effect.when:
        yield describe_condition(content, effect.when)
    if effect.provided:
        yield "done only " + describe_condition(content, effect.provided)
    if effect.chance < 1:
        yield percent(effect.chance)
    if effect.resist:
        yield f"{stats.title(effect.resist)} {effect.need} resists"


def describe_condition(content: Content, condition: OwnState | None) -> str:
    """A condition as a clause: "while crouched and without Venom"."""
    if condition is None:
        return "always"
    clauses = [*_own_clauses(content, condition), *_clauses_of_switches(condition)]
    if condition.grapple:
        clauses.append(_GRAPPLES[condition.grapple])
    if condition.stress:
        clauses.append(f"at {condition.stress} stress or more")
    if isinstance(condition, Circumstances):
        clauses += _clauses_of_surroundings(content, condition)
    return "while " + " and ".join(clauses)


def _clauses_of_switches(condition: OwnState) -> Iterator[str]:
    for key, (if_true, if_false) in _SWITCH_WORDS.items():
        wanted = getattr(condition, key, None)
        if wanted is not None:
            yield if_true if wanted else if_false


def _own_clauses(content: Content, condition: OwnState) -> Iterator[str]:
    if condition.stance:
        yield " or ".join(condition.stance)
    if condition.health_below is not None:
        yield f"under {percent(condition.health_below)} health"
    if condition.has:
        yield "with " + " or ".join(content[Status][id].name for id in condition.has)
    if condition.lacks:
        yield "without " + " or ".join(content[Status][id].name for id in condition.lacks)
    if condition.wielding:
        yield "armed for " + " or ".join(map(stats.title, condition.wielding))
    if condition.magazine:
        yield _MAGAZINES[condition.magazine]
    if condition.machine is not None:
        yield "a machine" if condition.machine else "not a machine"
    if condition.beast is not None:
        yield "a beast" if condition.beast else "not a beast"


def _clauses_of_surroundings(content: Content, condition: Circumstances) -> Iterator[str]:
    if condition.aware is not None:
        yield "alert" if condition.aware else "unaware"
    if condition.in_the_dark is not None:
        yield "in the dark" if condition.in_the_dark else "in the light"
    if condition.beset is not None:
        yield "beside two enemies" if condition.beset else "not beside two enemies"
    if condition.on_tile:
        yield "on " + " or ".join(content[Tile][id].name for id in condition.on_tile)


def describe_start(start: PhaseStart) -> str:
    """When a phase begins, as a clause: "at 1 Edge spent, or on their turn 4"."""
    clauses = []
    if start.edge_spent:
        clauses.append(f"at {start.edge_spent} Edge spent")
    if start.health_below:
        clauses.append(f"under {percent(start.health_below)} health")
    if start.friends_lost:
        clauses.append(f"with {counted(start.friends_lost, 'friend')} lost")
    if start.turn:
        clauses.append(f"on their turn {start.turn}")
    return ", or ".join(clauses)


def trigger_rows(content: Content, entry: Fields) -> list[Row]:
    """One row for each effect of an entry of any kind, labelled with its trigger."""
    return [
        Row(_TRIGGER_LABELS[trigger], describe(content, effect))
        for trigger in TRIGGERS
        for effect in effects_of(entry, trigger)
    ]


def modifier_rows(content: Content, modifiers: Iterable[Modifier]) -> list[Row]:
    """One row for each thing that these modifiers change. Pass an entry's `all_modifiers`."""
    rows = []
    for modifier in modifiers:
        scope = _scope(content, modifier)
        rows += [Row(label, text + scope) for label, text in _changes(content, modifier)]
    return rows


def _scope(content: Content, modifier: Modifier) -> str:
    """What limits a modifier, as words to follow it: " (punch, kick)"."""
    clauses = [*modifier.kinds, *(content[Technique][id].name for id in modifier.moves)]
    if modifier.shot:
        clauses += _shot_clauses(modifier.shot)
    if modifier.when:
        clauses.append(describe_condition(content, modifier.when))
    return f" ({', '.join(clauses)})" if clauses else ""


def _shot_clauses(limits: ShotLimits) -> Iterator[str]:
    if limits.within:
        yield f"within {counted(limits.within, 'tile')}"
    if limits.beyond:
        yield f"beyond {counted(limits.beyond, 'tile')}"
    for key, (if_true, if_false) in _SHOT_WORDS.items():
        wanted = getattr(limits, key)
        if wanted is not None:
            yield if_true if wanted else if_false


def _changes(content: Content, modifier: Modifier) -> Iterator[tuple[str, str]]:
    for stat, dice in modifier.dice.items():
        if dice:
            yield stats.title(stat), f"{dice:+} dice"
    for key, (label, pattern) in _MODIFIER_WORDS.items():
        if value := getattr(modifier, key):
            yield label, pattern.format(value)
    if modifier.forbids:
        yield "Cannot", " or ".join(modifier.forbids)
    if modifier.immune:
        yield "Immune to", ", ".join(content[Status][id].name for id in modifier.immune)
    if modifier.riposte:
        yield "Counters with", content[Technique][modifier.riposte].name


def prediction_rows(occasion: Occasion, predictions: Sequence[Prediction]) -> list[Row]:
    """A preview as rows. A row is alarming if it would hurt one of the source's own side."""
    world = occasion.world
    rows = []
    for prediction in predictions:
        text = prediction.outcome
        if prediction.chance < 1:
            text += f" {percent(prediction.chance)}"
        person = prediction.person
        if person is None:
            rows.append(Row("Effect", text))
            continue
        if prediction.fells:
            fate = "loses Edge" if edge_at_hand(world, person) else "down"
            text += f", {fate} {percent(prediction.fells)}"
        harms = ON_PEOPLE[prediction.effect.verb].value(occasion, prediction.effect, person) > 0
        is_friend = not world.hostile(occasion.source, person)
        rows.append(Row(world.name_of(person), text, alarm=harms and is_friend))
        rows += [Row(rows[-1].label, note) for note in prediction.notes]
    return rows

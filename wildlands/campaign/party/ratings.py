"""Rules of thumb for how good a weapon or a piece of armour is, read from its data. The scales are only for comparing.

An item's figures give a plain score. What it and its parts do through effects then raises or lowers that by a share,
which is called its merit: 0.1 is a tenth better in a fight.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import fsum

from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.holders import Grants, Trigger
from wildlands.content.effects.modifier import Modifier
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Armor, Build, Caliber, Weapon, item_stats
from wildlands.core.grid.sight import SIGHT
from wildlands.core.impact import NEW_CONDITION

_COVERAGE = {"torso": 3.0, "head": 1.0}
_LIMB = 0.25  # With `_COVERAGE`, this says how much it matters to have armour on each part.
ARMOR_PER_MERIT = 60  # points of armour's rating that are as good as doubling a weapon's
_SLOW = 5  # AP, above which a gun gets off too few shots
_FEW_ROUNDS = 4
_EACH_MORE_MODE = 0.05
_AT_TIMES = 0.4  # the share of the time that a condition is taken to hold
_ABILITY = 0.07
_EACH_DIE = 0.006  # of a stat that is not the weapon's own

# The merit of each point of a weapon's field that its plain score leaves out.
_FIELDS = {
    "scope": 0.04, "suppressed": 0.03, "jams": -2.0, "wear": -0.012, "brace": 0.005, "unwieldy": -0.03,
    "draw_ap": -0.01, "reach": 0.04, "short": 0.03,
}  # fmt: skip
# The merit of each point of a modifier.
_MODIFIERS = {
    "shots": 0.05, "shot_ap": -0.2, "aim_ap": -0.05, "reload_ap": -0.02, "steady": 0.015, "steady_steps": 0.02,
    "pierce": 0.04, "reach": 0.02, "hush": 0.03, "ignores_cover": 0.2, "attack": 0.05, "attack_ap": -0.2, "pl": 0.04,
    "dl": 0.12, "retries": 0.12, "defence": 0.03, "counter": 0.03, "attackers": -0.06, "absorb": 0.05, "ap": 0.07,
    "step": -0.1, "glide": 0.04, "against_reactions": 0.025, "clots": 0.06, "painless": 0.15, "mend": 0.06,
    "night": 0.005, "sense": 0.01, "noise": -0.003, "carry": 0.004,
}  # fmt: skip
# How much each verb hurts whoever it falls on, and for a verb with a number, each point of it. Help is negative.
_VERBS = {
    "harm": 0.03, "fragments": 0.1, "attack": 0.5, "heal": -0.03, "ap": -0.08, "stress": 0.02, "strain": 0.02,
    "floor": 0.15, "disarm": 0.5, "push": 0.02, "daze": 0.12, "cut": 0.06, "drive_back": 0.03, "shake": 0.04,
    "rally": -0.03, "pin": 0.06, "load": -0.03, "jam": 0.3, "withdraw": 0.02, "pull": 0.03, "fall_back": 0.02,
    "mislead": 0.3,
}  # fmt: skip
_OTHER_VERB = 0.08  # One that is not listed is taken to be there for its holder's good.
_GIVES_THEM_AWAY = ("noise", "light")
# How often each trigger goes off, for each attack that its holder makes.
_TRIGGERS: dict[Trigger, float] = {
    "on_attack": 1, "on_hit": 0.6, "on_miss": 0.4, "on_kill": 0.25, "on_hurt": 0.3, "on_reload": 0.2, "on_turn": 0.5,
}  # fmt: skip


@lru_cache(maxsize=2048)
def rating(content: Content, build: Build, condition: int = NEW_CONDITION) -> float:
    """Scores a weapon or a piece of armour in anyone's hands, with all its parts."""
    stats = item_stats(content, build, condition)
    gear = stats.gear
    assert isinstance(gear, Weapon | Armor)
    merit = fsum(each for entry in (gear, *stats.parts) for each in merits(content, entry, gear))
    if isinstance(gear, Armor):
        return plain_rating(content, gear, condition) + ARMOR_PER_MERIT * merit
    return plain_rating(content, gear, condition) * max(0.1, 1 + merit)


def worth_to_a_brawler(modifiers: Sequence[Modifier]) -> float:
    """What to add to armour's rating for someone with no gun. Shots go wide of their shield, and it spoils none."""
    slips = max((modifier.slips for modifier in modifiers), default=0.0)
    spoilt = _MODIFIERS["shots"] * sum(modifier.shots for modifier in modifiers)
    return ARMOR_PER_MERIT * (slips - spoilt)


def plain_rating(content: Content, gear: Weapon | Armor, condition: int = NEW_CONDITION) -> float:
    """Scores gear by its figures alone."""
    if isinstance(gear, Armor):
        coverage = fsum(_COVERAGE.get(part, _LIMB) for part in gear.covers)
        lasting = 1 + (gear.wear_rate - 2) / 10
        return coverage * (gear.pt + gear.da) * lasting * condition / NEW_CONDITION - gear.weight
    extras = fsum(merit * getattr(gear, field) for field, merit in _FIELDS.items())
    if gear.strikes_as or gear.thrown:
        extras += _ABILITY / 2
    if gear.caliber:
        return _gun_score(gear, content[Caliber][gear.caliber], condition) * (1 + extras)
    return (3 + gear.damage + gear.accuracy + gear.penetration / 3) * (1 + extras)


def _gun_score(gun: Weapon, caliber: Caliber, condition: int) -> float:
    assert gun.range, "the loader refuses a gun without one"
    minimum, effective, _ = gun.range
    force = caliber.dl + gun.damage + (caliber.pl + gun.penetration) / 2
    score = 2 + force + (caliber.accuracy + gun.accuracy) / 2 + (effective - minimum / 2) / 5
    if (gun.ap or 0) > _SLOW:
        score *= 0.75
    rounds = gun.magazine or 1
    if rounds < _FEW_ROUNDS:
        score *= 0.8
    score *= 1 - 0.3 / (1 + rounds)  # for the time that goes in reloading
    score *= 1 + _EACH_MORE_MODE * (len(gun.modes) - 1)
    soundness = 0.6 + condition / 25
    return score * soundness


def merits(content: Content, entry: Grants, gear: Weapon | Armor | None = None) -> Iterator[float]:
    """The merit of each thing that an entry does through effects. It is negative for a drawback.

    With the `gear` that it is part of, a modifier for blows counts for nothing on a gun.
    """
    for modifier in entry.all_modifiers:
        yield from _merits_of_modifier(modifier, gear)
    for _ in entry.abilities:
        yield _ABILITY
    for trigger, effects in entry.triggers.items():
        for effect in effects:
            yield _TRIGGERS.get(trigger, 0) * _merit_of_effect(content, trigger, effect)


def _merits_of_modifier(modifier: Modifier, gear: Weapon | Armor | None) -> Iterator[float]:
    if modifier.kinds and isinstance(gear, Weapon) and gear.caliber:
        return
    share = 1.0
    for limit in (modifier.when, modifier.shot):
        if limit:
            share *= _AT_TIMES
    yield from (share * merit * getattr(modifier, key) for key, merit in _MODIFIERS.items() if getattr(modifier, key))
    yield from (share * _EACH_DIE * dice for dice in modifier.dice.values())
    yield from (share * 0.03 for _ in modifier.immune)
    yield from (share * -0.1 for _ in modifier.forbids)
    if modifier.sight:
        yield share * -0.5 * (1 - modifier.sight / SIGHT)
    # Nobody slips a shot with a gun in hand. What armour's is worth depends on its wearer: see `worth_to_a_brawler`.
    if modifier.slips and not (isinstance(gear, Armor) or (gear and gear.caliber)):
        yield share * modifier.slips


def _merit_of_effect(content: Content, trigger: Trigger, effect: Effect) -> float:
    chance = effect.chance
    for limit in (effect.when, effect.provided, effect.resist):
        if limit:
            chance *= _AT_TIMES
    if effect.verb in _GIVES_THEM_AWAY:
        return -0.02 * chance
    if effect.status:
        harm = _harm_of_status(content, content[Status][effect.status], effect.stacks)
    elif effect.verb in _VERBS:
        harm = _VERBS[effect.verb] * _amount(effect)
    else:
        return _OTHER_VERB * chance
    return chance * (harm if _falls_on_enemies(trigger, effect) else -harm)


def _amount(effect: Effect) -> int:
    value = getattr(effect, effect.verb)
    return value if isinstance(value, int) else 1


def _harm_of_status(content: Content, status: Status, stacks: int) -> float:
    hindrance = -fsum(each for modifier in status.all_modifiers for each in _merits_of_modifier(modifier, None))
    each_turn = fsum(_VERBS.get(effect.verb, 0.0) * _amount(effect) for effect in status.on_turn)
    if status.bleeds or status.pins:
        each_turn += 0.05
    return stacks * (hindrance + each_turn)


def _falls_on_enemies(trigger: Trigger, effect: Effect) -> bool:
    if effect.only in ("enemies", "friends"):
        return effect.only == "enemies"
    if effect.to == "target":
        return trigger == "on_hit"
    return effect.to != "self"

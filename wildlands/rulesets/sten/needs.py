"""The pool and the need of an attack. The preview, the AI and the roll all get them here."""

from typing import NamedTuple

from wildlands.content.people import STANCES, Stance
from wildlands.grid.cover import COVER_NAMES, GOOD
from wildlands.rules import odds
from wildlands.rules.body import HEAD, TORSO
from wildlands.rules.check import MAX_NEED, Pool
from wildlands.rules.ranges import Ranges, band
from wildlands.rulesets.sten.arms import Arms
from wildlands.rulesets.sten.sheet import Sheet, pool
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim.components import Actor, Entity
from wildlands.sim.rows import Terms
from wildlands.sim.systems import detection
from wildlands.sim.world import World


class Trial(NamedTuple):
    """Everything that stands between an attack and a hit."""

    pool: Pool
    need: int
    defence: Pool | None = None  # its successes are added to the need
    most_need: int | None = MAX_NEED
    grip: tuple[Pool, Pool] | None = None  # an Agility that must first beat a Counter
    cover_stops: float = 0
    lands: float = 1  # the share of passes at the head that do not go wide

    def graded(self) -> odds.Chances:
        """The chance of a hit with each grade."""
        if self.defence:
            passes = odds.opposed_grades(self.pool, self.defence, self.need, self.most_need)
        else:
            passes = odds.grades(self.pool, self.need)
        share = (odds.opposed(*self.grip) if self.grip else 1) * (1 - self.cover_stops) * self.lands
        return passes if share == 1 else tuple(chance * share for chance in passes)


def shot_pool(world: World, arms: Arms, target: Entity, aim: int = 0) -> Terms:
    evasion = world.get(target, Sheet).levels["maneuvering"] // 2 if detection.is_aware(world, target) else 0
    return _at_least_one(arms.terms | {"aim": aim, "their Maneuvering": -evasion})


def blow_pool(world: World, actor: Entity, arms: Arms) -> Terms:
    prone = world.get(actor, Actor).stance == "prone"
    return _at_least_one(arms.terms | {"lying prone": world.content.tuning(StenTuning).prone_melee_dice * prone})


def _at_least_one(terms: Terms) -> Terms:
    terms["one die at least"] = max(0, 1 - sum(terms.values()))
    return {label: value for label, value in terms.items() if value}


def shot_need(
    tuning: StenTuning, ranges: Ranges, sidearm: bool, mastery: int, apart: int, cover: int, stance: Stance, part: int
) -> Terms | None:
    """None where the target is out of range."""
    if (range_band := band(apart, ranges, sidearm=sidearm, mastery=mastery)) is None:
        return None
    terms = {"point blank" if apart <= 1 else f"range ({apart} tiles)": range_band}
    if apart > 1:
        terms[stance] = min(STANCES.index(stance), 2 if apart > tuning.prone_beyond else 1)
        terms[COVER_NAMES[cover]] = cover
    terms["called shot"] = called(tuning, part)
    terms[f"{MAX_NEED} at most"] = min(0, MAX_NEED - sum(terms.values()))
    return {label: value for label, value in terms.items() if value}


def called(tuning: StenTuning, part: int) -> int:
    return 0 if part == TORSO else tuning.head_need if part == HEAD else tuning.limb_need


def cover_stops(tuning: StenTuning, apart: int, cover: int, stance: Stance) -> float:
    if cover < GOOD or apart <= 1:
        return 0
    return tuning.cover_stops_standing if stance == "standing" else tuning.cover_stops_low


def at_arms_length(world: World, actor: Entity, target: Entity, arms: Arms, trial: Trial) -> Trial:
    """A shot at an aware fighter on the next tile, who will try to knock the gun aside."""
    if not detection.is_aware(world, target):
        return trial
    counter = pool(world, target, "counter")
    if arms.weapon.stat == "sidearms":
        return trial._replace(defence=counter)
    return trial._replace(grip=(pool(world, actor, "agility"), counter))


def melee_defence(world: World, target: Entity) -> tuple[str, Pool] | None:
    """The better of blocking and dodging. The unaware do neither."""
    if not detection.is_aware(world, target):
        return None
    extra = world.content.tuning(StenTuning).prone_melee_dice * (world.get(target, Actor).stance == "prone")
    options = [(stat, pool(world, target, stat, extra)) for stat in ("counter", "agility")]
    return max(options, key=lambda option: (sum(option[1]), option[1]))

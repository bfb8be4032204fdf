"""One blow: the pools on both sides, its force, and its exact odds.

The preview, the AI and the roll all get them here.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.combat.character.sheet import style_of
from wildlands.combat.melee import techniques
from wildlands.combat.melee.fighter import Fighter
from wildlands.combat.melee.techniques import Spot
from wildlands.combat.modifiers import Totals
from wildlands.combat.ranged.weapon_stats import strength_force
from wildlands.combat.terms import called_need, joined, tidy_pool, without_zeros
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Hold, Style, Technique
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core import odds
from wildlands.core.body import HEAD, PARTS, TORSO
from wildlands.core.check import GRADES, MAX_CRITICAL, Grade, Pool
from wildlands.core.impact import Force
from wildlands.sim.rows import Terms

HOLD_NAMES: dict[Hold, str] = {
    "caught": "caught in a lock",
    "under": "pinned",
    "held": "held",
    "free": "free",
    "clinch": "holding them",
    "top": "on top",
    "lock": "lock applied",
}
_ARM = PARTS.index("left_hand")  # takes a blow that is turned


class Defence(NamedTuple):
    """The roll that a target makes against one blow. Its successes are added to the attacker's need."""

    stat: str
    terms: Terms
    pool: Pool
    margin: int  # of successes, that earns a counter
    turning: Pool | None  # for a blow that they may yet take on the arm


class Blow(NamedTuple):
    """One blow, ready to be rolled. It has no `defence` if the target is unaware, and no `force` if it is harmless."""

    move: Technique
    name: str
    verb: str
    style: Style
    pool_terms: Terms
    need_terms: Terms
    pool: Pool
    need: int
    defence: Defence | None
    part: int
    force: Force | None
    bleeds: bool
    boost: int  # added to the critical
    submits: bool  # a hit puts the target out, damage or no

    def with_dice(self, extra: int, label: str) -> "Blow":
        """The same blow, with more or fewer dice under this label."""
        terms = dict(self.pool_terms)
        terms[label] = terms.get(label, 0) + extra
        terms = tidy_pool(terms)
        return self._replace(pool_terms=terms, pool=Pool(sum(terms.values()), self.pool.mastery))

    def graded(self) -> odds.Chances:
        """The chance that it hits with each grade."""
        if self.defence:
            return odds.opposed_grades(self.pool, self.defence.pool, self.need)
        return odds.grades(self.pool, self.need)

    def chance(self) -> float:
        """The chance that it hits at all."""
        return min(1.0, fsum(self.graded()))

    def countered(self) -> float:
        """The chance that the defender wins by enough to earn a counter."""
        if self.defence is None:
            return 0.0
        return odds.outdone(self.pool, self.defence.pool, self.defence.margin)

    def turned(self, grade: Grade) -> float:
        """The chance that the defender takes a hit of this grade on the arm."""
        if self.defence is None or self.defence.turning is None:
            return 0.0
        return odds.success(self.defence.turning, grade.quality)

    def landing(self, grade: Grade, *, turned: bool) -> tuple[int, Grade]:
        """The part that a hit strikes, and its final grade. A blow that is turned loses its critical."""
        if turned:
            return _ARM, Grade(grade.quality)
        return self.part, Grade(grade.quality, min(MAX_CRITICAL, grade.critical + self.boost))

    def landings(self) -> list[tuple[float, int, Grade]]:
        """Every way that it can hit: the chance, the part and the grade."""
        ways = []
        for grade, chance in zip(GRADES, self.graded(), strict=True):
            turned_share = self.turned(grade)
            for turned, share in ((False, 1 - turned_share), (True, turned_share)):
                if chance * share > 0:
                    part, final_grade = self.landing(grade, turned=turned)
                    ways.append((chance * share, part, final_grade))
        return ways


@lru_cache(maxsize=4096)
def blow(
    content: Content,
    attacker: Fighter,
    target: Fighter,
    id: str,
    at: Spot,
    called: int | None = None,
    pulled: bool = False,
) -> Blow:
    """Works out one blow of the technique `id`. It may be `called` on a part, or `pulled` so as not to kill."""
    tuning = content.tuning(MeleeTuning)
    move = content[Technique][id]
    weapon = attacker.weapon(content) if move.attack == "weapon" else None
    usual_stat = _usual_stat(move, weapon)
    stat = move.stat or usual_stat
    style = style_of(usual_stat)
    pool_terms = attacker.terms(stat, style, target) | _circumstances(content, attacker, move, weapon, at)
    pool_terms = tidy_pool(joined(pool_terms, *_modifier_terms(attacker, target, move, stat)))

    usual_part = PARTS.index(move.part or "torso")
    part = usual_part if called is None else called
    need_terms = {"to win": 1}
    if part != usual_part:
        need_terms["called"] = called_need(content.tuning(StenTuning), part)

    plain_armed_blow, _ = tuning.plain
    usual_verb = weapon.verb if weapon else "hit {}"
    has_edge = weapon is not None and weapon.stat not in ("blunt", "grappling")
    return Blow(
        move=move,
        name=weapon.name if weapon and id == plain_armed_blow else move.name,
        verb=move.verb or usual_verb,
        style=style,
        pool_terms=pool_terms,
        need_terms=without_zeros(need_terms),
        pool=Pool(sum(pool_terms.values()), attacker.mastery(stat)),
        need=sum(need_terms.values()),
        defence=_defence(content, attacker, target, move, at, part) if at.aware else None,
        part=part,
        force=_force(content, attacker, move, weapon, at, pulled),
        bleeds=has_edge and not pulled,
        boost=0 if at.aware else tuning.takedown,
        submits=any(effect.submit for entry in (move, weapon) if entry for effect in entry.hit_effects),
    )


def _usual_stat(move: Technique, weapon: Weapon | None) -> str:
    if weapon:
        return weapon.stat
    return "grappling" if move.attack == "grapple" else "striking"


def _circumstances(content: Content, attacker: Fighter, move: Technique, weapon: Weapon | None, at: Spot) -> Terms:
    """The terms of the attacker's pool, besides their skill and their wounds."""
    tuning = content.tuning(MeleeTuning)
    terms = {
        "morale": -attacker.morale,
        "weapon": weapon.accuracy if weapon else 0,
        move.name: move.dice,
        HOLD_NAMES[at.hold]: tuning.hold_dice.get(at.hold, 0),
    }
    if attacker.prone and at.hold == "free":
        terms["lying prone"] = tuning.prone_dice
    if _is_awkward(content, attacker, move, at):
        terms["awkward"] = tuning.awkward_dice
    return terms


def _modifier_terms(attacker: Fighter, target: Fighter, move: Technique, stat: str) -> list[Terms]:
    own = attacker.modifiers
    return [own.dice_terms(stat), own.terms("attack", move), target.modifiers.terms("attackers", move)]


def _is_awkward(content: Content, attacker: Fighter, move: Technique, at: Spot) -> bool:
    """A long weapon is in the way when taking hold of someone, and a polearm is clumsy against the next tile."""
    if not attacker.holding:
        return False
    held = weapon_of(content, attacker.holding)
    is_polearm = (attacker.weapon(content) or held).reach > 1
    if move.attack == "grapple":
        is_long_gun = bool(held.caliber) and held.stat != "sidearms"
        return at.hold == "free" and (is_polearm or is_long_gun)
    return move.attack == "weapon" and is_polearm and at.apart <= 1


def _force(
    content: Content, attacker: Fighter, move: Technique, weapon: Weapon | None, at: Spot, pulled: bool
) -> Force | None:
    if move.dl is None:
        return None
    tuning = content.tuning(MeleeTuning)
    pl, dl = strength_force(content, attacker.level("strength"))
    pl += move.pl + attacker.modifiers.total("pl", move)
    dl += move.dl + attacker.modifiers.total("dl", move)
    if weapon:
        pl += weapon.penetration
        dl += weapon.damage
    # A blow that is made for the open has no room to swing in a grapple.
    if at.hold != "free" and "free" in move.holds and move.attack != "grapple":
        pl += tuning.cramped
        dl += tuning.cramped
    if pulled:
        dl += tuning.pulled_dl
    return Force(pl, max(1, dl))


def _defence(content: Content, attacker: Fighter, target: Fighter, move: Technique, at: Spot, part: int) -> Defence:
    """The target uses the best of the stats that can meet the blow."""
    tuning = content.tuning(MeleeTuning)
    modifiers = target.modifiers
    if move.through_guard or target.opened:
        modifiers = modifiers.without_guards()
    circumstances = modifiers.terms("defence", move)
    if target.prone and at.hold == "free":
        circumstances["lying prone"] = tuning.prone_dice
    if target.opened:
        circumstances["feinted"] = tuning.open_dice

    def terms_with(stat: str, extra: Terms) -> Terms:
        terms = joined(target.terms(stat, target.style, attacker), extra, modifiers.dice_terms(stat))
        if stat == "agility" and target.floored:
            terms["knocked flat"] = content.tuning(StenTuning).floored_dice
        return tidy_pool(terms)

    choices = {stat: terms_with(stat, circumstances) for stat in _defending_stats(move, at)}
    best = max(choices, key=lambda stat: sum(choices[stat].values()) + target.mastery(stat))
    pool = Pool(sum(choices[best].values()), target.mastery(best))

    turning = None
    if _can_be_turned(modifiers, move, part):
        turning_terms = terms_with("counter", modifiers.terms("turning", move))
        turning = Pool(sum(turning_terms.values()), target.mastery("counter"))
    margin = max(1, tuning.counter_margin - modifiers.total("counter", move))
    return Defence(best, choices[best], pool, margin, turning)


def _defending_stats(move: Technique, at: Spot) -> list[str]:
    if move.against:
        return [move.against]
    stats = ["counter"]
    if at.hold == "free":  # Nobody dodges in a grapple.
        stats.append("agility")
    if move.attack == "grapple" or at.hold != "free":
        stats.append("grappling")
    return stats


def _can_be_turned(modifiers: Totals, move: Technique, part: int) -> bool:
    """Anyone throws up an arm to save their head. Some guards cover the torso too."""
    if move.dl is None or move.attack == "grapple" or move.through_guard:
        return False
    if part == TORSO:
        return modifiers.total("covers_torso", move) > 0
    return part == HEAD


def riposte(content: Content, defender: Fighter, attacker: Fighter, against: Technique, at: Spot) -> Blow | None:
    """The blow that the defender would counter with, if any. `at` is as the defender stands.

    A counter that they have been taught comes first. The plain blow will do otherwise, but not in a grapple.
    """
    candidates = []
    for held in defender.modifiers.held:
        if held.modifier.riposte and held.modifier.bears_on(against):
            candidates.append(content[Technique][held.modifier.riposte])
    if at.hold == "free":
        candidates.append(techniques.plain(content, defender))
    for move in candidates:
        if techniques.can_be_made(content, defender, attacker, move, at):
            answer = blow(content, defender, attacker, move.id, at)
            return answer.with_dice(content.tuning(MeleeTuning).counter_dice, "counter")
    return None

"""One blow: whether it can be thrown, the pools on both sides, and its exact odds.

The preview, the AI and the roll all get them here.
"""

from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.combat import modifiers
from wildlands.combat.character.sheet import style_of
from wildlands.combat.melee.fighter import Fighter
from wildlands.combat.ranged import to_hit
from wildlands.combat.ranged.weapon_stats import strength_force
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Effect, Hold, Style, Technique
from wildlands.content.kinds.gear import Weapon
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
_DAZE: tuple[Effect, ...] = ("daze",)  # what any blow to the head does


class Spot(NamedTuple):
    """How the attacker stands to the target."""

    apart: int = 1
    hold: Hold = "free"
    aware: bool = True


class Defence(NamedTuple):
    stat: str
    terms: Terms
    pool: Pool
    margin: int  # of successes, that earns a counter
    turning: Pool | None  # for a blow that they may yet take on the arm


class Blow(NamedTuple):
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
    effects: tuple[Effect, ...]

    def with_dice(self, extra: int, label: str) -> "Blow":
        terms = to_hit.tidy_pool(self.pool_terms | {label: self.pool_terms.get(label, 0) + extra})
        return self._replace(pool_terms=terms, pool=Pool(sum(terms.values()), self.pool.mastery))

    def graded(self) -> odds.Chances:
        if self.defence:
            return odds.opposed_grades(self.pool, self.defence.pool, self.need)
        return odds.grades(self.pool, self.need)

    def chance(self) -> float:
        return min(1.0, fsum(self.graded()))

    def countered(self) -> float:
        return odds.outdone(self.pool, self.defence.pool, self.defence.margin) if self.defence else 0.0

    def turned(self, grade: Grade) -> float:
        return odds.success(self.defence.turning, grade.quality) if self.defence and self.defence.turning else 0.0

    def landing(self, grade: Grade, *, turned: bool) -> tuple[int, Grade]:
        """A blow that is turned loses its critical."""
        if turned:
            return _ARM, Grade(grade.quality)
        return self.part, Grade(grade.quality, min(MAX_CRITICAL, grade.critical + self.boost))

    def landings(self) -> list[tuple[float, int, Grade]]:
        """Every way that it can hit: the chance, the part and the grade."""
        return [
            (chance * share, *self.landing(grade, turned=turned))
            for grade, chance in zip(GRADES, self.graded(), strict=True)
            for turned, share in ((False, 1 - self.turned(grade)), (True, self.turned(grade)))
            if chance * share > 0
        ]


def plain(content: Content, attacker: Fighter, hold: Hold = "free") -> Technique:
    armed, bare = (content[Technique][id] for id in content.tuning(MeleeTuning).plain)
    weapon = attacker.weapon(content)
    return armed if weapon and (hold == "free" or weapon.short or weapon.natural) else bare


def cost(content: Content, attacker: Fighter, move: Technique) -> int:
    """A weapon's technique adds to the weapon's own cost. A combo is its blows at half price."""
    if move.blows:
        return combo_cost(content, attacker, move.blows)
    if move.attack == "weapon" and (weapon := attacker.weapon(content)):
        return (weapon.ap or content.tuning(StenTuning).ap.melee) + (move.ap or 0)
    return move.ap or 0


def combo_cost(content: Content, attacker: Fighter, blows: tuple[str, ...]) -> int:
    return (sum(cost(content, attacker, content[Technique][id]) for id in blows) + 1) // 2


def reach(content: Content, attacker: Fighter, move: Technique) -> int:
    if move.blows:
        return min(reach(content, attacker, content[Technique][id]) for id in move.blows)
    weapon = attacker.weapon(content)
    return max(move.reach, weapon.reach) if weapon and move.attack == "weapon" else move.reach


def has_bearing(content: Content, attacker: Fighter, move: Technique, hold: Hold) -> bool:
    """Whether it belongs among their moves at all, in this hold and with what they have in hand."""
    weapon = attacker.weapon(content)
    if move.attack == "weapon" and not (weapon and (hold == "free" or weapon.short or weapon.natural)):
        return False
    return hold in move.holds and all(has_bearing(content, attacker, content[Technique][id], hold) for id in move.blows)


def objection(content: Content, attacker: Fighter, target: Fighter, move: Technique, at: Spot) -> str | None:
    """Why a move that has bearing cannot be made on this target from here."""
    if at.apart > (most := reach(content, attacker, move)):
        return f"Out of reach: it needs {'the next tile' if most == 1 else f'them within {most} tiles'}."
    if move.closes and at.apart <= 1:
        return "It needs a run-up: you are too close."
    if move.attack == "grapple" and target.is_beast(content):
        return "There is no getting a hold on that."
    if attacker.prone and at.hold == "free" and (move.attack in ("kick", "grapple") or move.closes or move.blows):
        return "Not from the ground. Stand up first."
    if move.strain and attacker.fatigue >= content.tuning(StenTuning).too_tired:
        return "You are too tired for that."
    unmet = {
        "unaware": at.aware and "Only on someone who has not noticed you.",
        "armed": (not target.holding or target.is_beast(content)) and "They have nothing in hand.",
        "prone": not target.prone and "Only on someone who is on the ground.",
        "upright": target.prone and "They are already on the ground.",
    }
    return (move.only and unmet[move.only]) or None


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
    tuning, move = content.tuning(MeleeTuning), content[Technique][id]
    weapon = attacker.weapon(content) if move.attack == "weapon" else None
    usual = weapon.stat if weapon else "grappling" if move.attack == "grapple" else "striking"
    stat, style, own_part = move.stat or usual, style_of(usual), PARTS.index(move.part or "torso")
    part = own_part if called is None else called
    pool = attacker.terms(stat, style, target) | {
        "morale": -attacker.morale,
        "weapon": weapon.accuracy if weapon else 0,
        move.name: move.dice,
        HOLD_NAMES[at.hold]: tuning.hold_dice.get(at.hold, 0),
        "lying prone": tuning.prone_dice * (attacker.prone and at.hold == "free"),
        "awkward": tuning.awkward_dice * _is_awkward(content, attacker, move, at),
    }
    pool = to_hit.tidy_pool(pool | dict(modifiers.terms(content, attacker.sources, "attack", id)))
    need = {"to win": 1} | ({"called": to_hit.called(content.tuning(StenTuning), part)} if part != own_part else {})
    is_plain, harms = weapon and id == tuning.plain[0], move.dl is not None
    return Blow(
        move,
        weapon.name if weapon and is_plain else move.name,
        weapon.verb if weapon and not move.verb else move.verb or "hit {}",
        style,
        pool,
        {label: amount for label, amount in need.items() if amount},
        Pool(sum(pool.values()), attacker.mastery(stat)),
        sum(need.values()),
        _defence(content, attacker, target, move, at, part) if at.aware else None,
        part,
        _force(content, attacker, move, weapon, at, pulled),
        bool(weapon and weapon.stat != "blunt" and weapon.stat != "grappling" and not pulled),
        0 if at.aware else tuning.takedown,
        (*move.effects, *(weapon.effects if weapon and harms else ()), *(_DAZE if harms and part == HEAD else ())),
    )


def _is_awkward(content: Content, attacker: Fighter, move: Technique, at: Spot) -> bool:
    held = content[Weapon][attacker.holding] if attacker.holding else None
    if held and move.attack == "grapple":
        return at.hold == "free" and (held.reach > 1 or bool(held.caliber and held.stat != "sidearms"))
    return bool(held and move.attack == "weapon" and held.reach > 1 and at.apart <= 1)


def _force(
    content: Content, attacker: Fighter, move: Technique, weapon: Weapon | None, at: Spot, pulled: bool
) -> Force | None:
    if move.dl is None:
        return None
    tuning, (pl, dl) = content.tuning(MeleeTuning), strength_force(content, attacker.level("strength"))
    cramped = tuning.cramped * (at.hold != "free" and "free" in move.holds and move.attack != "grapple")
    pl += move.pl + cramped + modifiers.total(content, attacker.sources, "pl", move.id)
    dl += move.dl + cramped + modifiers.total(content, attacker.sources, "dl", move.id) + tuning.pulled_dl * pulled
    return Force(pl + (weapon.penetration if weapon else 0), max(1, dl + (weapon.damage if weapon else 0)))


def _defence(content: Content, attacker: Fighter, target: Fighter, move: Technique, at: Spot, part: int) -> Defence:
    """They use the best of the stats that can meet it. Nobody dodges in a grapple."""
    tuning, sources = content.tuning(MeleeTuning), target.sources
    if move.through_guard or target.opened:
        sources = tuple(s for s in sources if s[0] != "technique" or content[Technique][s[1]].stance != "guard")
    shared = dict(modifiers.terms(content, sources, "defence", move.id))
    shared["lying prone"] = tuning.prone_dice * (target.prone and at.hold == "free")
    shared["feinted"] = tuning.open_dice * target.opened

    def pool(stat: str, extra: Terms) -> tuple[Pool, Terms]:
        terms = target.terms(stat, target.style, attacker) | extra
        if stat == "agility":
            terms |= dict(modifiers.terms(content, sources, "agility"))
            terms["knocked flat"] = content.tuning(StenTuning).floored_dice * target.floored
        terms = to_hit.tidy_pool(terms)
        return Pool(sum(terms.values()), target.mastery(stat)), terms

    options = [
        "counter",
        *["agility"] * (at.hold == "free"),
        *["grappling"] * (move.attack == "grapple" or at.hold != "free"),
    ]
    pools = {stat: pool(stat, shared) for stat in ([move.against] if move.against else options)}
    stat = max(pools, key=lambda stat: sum(pools[stat][0]))
    covered = part == HEAD or (part == TORSO and modifiers.total(content, sources, "covers_torso", move.id))
    turning = None
    if covered and move.dl is not None and move.attack != "grapple" and not move.through_guard:
        turning = pool("counter", dict(modifiers.terms(content, sources, "turning", move.id)))[0]
    margin = max(1, tuning.counter_margin - modifiers.total(content, sources, "counter", move.id))
    return Defence(stat, pools[stat][1], pools[stat][0], margin, turning)


def riposte(content: Content, defender: Fighter, attacker: Fighter, against: Technique, at: Spot) -> Blow | None:
    """The blow that a counter would be. In a grapple there is none, untaught. `at` is as the defender stands."""
    taught = (boon.riposte for _, boon in modifiers.applicable(content, defender.sources, against.id) if boon.riposte)
    for move in (*(content[Technique][id] for id in taught), *[plain(content, defender)] * (at.hold == "free")):
        if has_bearing(content, defender, move, at.hold) and not objection(content, defender, attacker, move, at):
            answer = blow(content, defender, attacker, move.id, at)
            return answer.with_dice(content.tuning(MeleeTuning).counter_dice, "counter")
    return None

"""The body-part damage system: what hits do to armour and to each part, and whether their victim goes down."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wildlands.combat.character.components import Body, Sheet, physique
from wildlands.combat.character.sheet import Worn, armor_on, spend_edge
from wildlands.combat.effects import holdings
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import bleeding, pinning, shields
from wildlands.content.kinds.arts import GROUND
from wildlands.core import check, odds
from wildlands.core.body import (
    HANDS,
    HEAD,
    HEAVY,
    LEGS,
    MAX_PENALTY,
    PARTS,
    TORSO,
    VITAL,
    after,
    is_mortal,
    wound_level,
)
from wildlands.core.check import Grade, Pool
from wildlands.core.impact import Force, Impact, impact
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Hurt, Suffered
from wildlands.sim.systems import gear, grapples
from wildlands.sim.systems.dying import die, fall
from wildlands.sim.world import World

# Whether hits leave every part at least 1 HP: "always", or "mostly", which is unless they are enough to kill at once.
Mercy = Literal["always", "mostly"] | None

# The least critical that disarms, on a hand, and that staggers or floors, on a leg.
_DISARMS = 3
_STAGGERS = 2
_FLOORS = 3
_ROUNDING = 1e-9  # so that damage exactly on a threshold reaches it


class Hit(NamedTuple):
    """A bullet, fragment or blow that has struck a part, and has yet to meet the armour."""

    part: int
    force: Force
    grade: Grade
    lingers: bool = False  # dressings cannot mend it
    bleeds: bool = True
    wrecks: int = 1  # multiplies its wear, if it is a thing that was struck


class _Landed(NamedTuple):
    """A hit that has met the armour."""

    part: int
    impact: Impact
    armor: Item | None
    lingers: bool
    bleeds: bool


class _FaintCheck(NamedTuple):
    pool: Pool
    need: int


def suffer(world: World, victim: Entity, hits: Sequence[Hit], worn: Worn | None = None, *, mercy: Mercy = None) -> bool:
    """Applies the hits of one attack. Returns whether they were enough to fell, even if Edge saved the victim.

    They all meet the armour as it was before the first. A combo passes `worn` to keep it so across its blows.
    """
    felled = _wound(world, victim, hits, worn or armor_on(world, victim), mercy)
    shields.drain(world, victim, len(hits))
    return felled


def harm(world: World, victim: Entity, amount: int) -> None:
    """Takes a fixed amount from the torso. No armour or shield is in the way, and it does not bleed."""
    bare: Worn = [None] * len(PARTS)
    _wound(world, victim, [Hit(TORSO, Force(0, amount), Grade(1), bleeds=False)], bare, mercy=None)


def _wound(world: World, victim: Entity, hits: Sequence[Hit], worn: Worn, mercy: Mercy) -> bool:
    body = world.get(victim, Body)
    landed = [_land(worn, hit) for hit in hits]
    damage = [0] * len(PARTS)
    for hit in landed:
        damage[hit.part] += hit.impact.damage
        _wear_armor(hit)
    hp = after(body.hp, damage)
    felled = is_mortal(hp) or _faints(world, victim, hp)

    if felled and spend_edge(world, victim):
        worst_hit_part = damage.index(max(damage))
        _flesh_wound(world, victim, worst_hit_part)
    else:
        for hit in landed:
            _report(world, victim, hit)
        if mercy == "always" or (mercy == "mostly" and felled and not _kills_outright(world, body, hp)):
            hp = spared(body.hp, hp)
        body.wound(hp)
        if felled:
            _collapse(world, victim, hp)
        for hit in landed:
            _after_effects(world, victim, hit)
    return felled


def fall_chance(world: World, victim: Entity, damage: Sequence[int], before: Sequence[int] | None = None) -> float:
    """The chance that an attack doing this to each part puts someone down, Edge aside."""
    before = before or world.get(victim, Body).hp
    hp = after(before, damage)
    if is_mortal(hp):
        return 1.0
    faint_check = _faint_check(world, victim, before, hp)
    if faint_check is None:
        return 0.0
    return 1 - odds.success(faint_check.pool, faint_check.need)


def spared(before: Sequence[int], hp: Sequence[int]) -> list[int]:
    """The HP that a merciful attack leaves: at least 1 on each part that had any."""
    return [max(min(1, old), new) for old, new in zip(before, hp, strict=True)]


def _land(worn: Worn, hit: Hit) -> _Landed:
    armor, protection = worn[hit.part] or (None, None)
    result = impact(hit.force, hit.grade, protection, head=hit.part == HEAD)
    return _Landed(hit.part, result, armor, hit.lingers, hit.bleeds)


def _wear_armor(hit: _Landed) -> None:
    # On a bare part the "armour" may be a shield, which is drained instead.
    if hit.armor and hit.armor.kind == "armor":
        hit.armor.condition = max(0, hit.armor.condition - hit.impact.wear)


def _report(world: World, victim: Entity, hit: _Landed) -> None:
    stopped_by = None
    if hit.armor and not hit.impact.penetrated:
        stopped_by = kits.definition(world.content, hit.armor).name
    part_name = world.get(victim, Body).name(world.content, hit.part)
    world.emit(Hurt(victim, part_name, hit.impact.damage, hit.impact.critical, stopped_by))


def _faints(world: World, victim: Entity, hp: Sequence[int]) -> bool:
    if not world.is_up(victim):
        return False
    faint_check = _faint_check(world, victim, world.get(victim, Body).hp, hp)
    if faint_check is None:
        return False
    return check.roll(world.dice("combat"), faint_check.pool).against(faint_check.need) is None


def _faint_check(world: World, victim: Entity, before: Sequence[int], hp: Sequence[int]) -> _FaintCheck | None:
    """The Willpower check that a hit forces by leaving the head or the torso heavily wounded."""
    body = world.get(victim, Body)
    fresh_wounds = [wound_level(hp[part], body.most[part]) for part in VITAL if hp[part] < before[part]]
    level = max(fresh_wounds, default=0)
    if level < HEAVY:
        return None
    sheet = world.get(victim, Sheet)
    tuning = world.content.tuning(StenTuning)
    # The head counts as it will be after the hit, so this cannot use `sheet.pool`.
    totals = holdings.totals(world, victim)
    head_wound = 0 if totals.total("painless") else wound_level(hp[HEAD], body.most[HEAD])
    penalty = min(MAX_PENALTY, head_wound + body.fatigue)
    dice = sheet.levels["willpower"] + totals.dice("willpower") + tuning.faint_dice - penalty
    return _FaintCheck(Pool(max(1, dice), sheet.mastery_in("willpower")), tuning.faint_need[level - HEAVY])


def _flesh_wound(world: World, victim: Entity, part: int) -> None:
    """Edge turns the whole attack into one small wound, which never disables the part."""
    body = world.get(victim, Body)
    damage = round(body.most[part] * world.content.tuning(StenTuning).flesh_wound)
    damage = max(0, min(damage, body.hp[part] - 1))
    world.emit(Suffered(victim, "edge"))
    world.emit(Hurt(victim, body.name(world.content, part), damage))
    hp = list(body.hp)
    hp[part] -= damage
    body.wound(hp)


def _kills_outright(world: World, body: Body, hp: Sequence[int]) -> bool:
    overkill = world.content.tuning(StenTuning).overkill
    return any(hp[part] <= -overkill * body.most[part] for part in VITAL)


def _collapse(world: World, victim: Entity, hp: Sequence[int]) -> None:
    if _kills_outright(world, world.get(victim, Body), hp) or physique(world, victim).machine:
        die(world, victim)
    elif is_mortal(hp):
        fall(world, victim, world.content.tuning(StenTuning).dying_rounds)
    else:
        fall(world, victim)  # They have only passed out.


def _after_effects(world: World, victim: Entity, hit: _Landed) -> None:
    """A deep wound bleeds, and a critical to a limb disarms, staggers or floors."""
    body = world.get(victim, Body)
    tuning = world.content.tuning(StenTuning)
    penetrated, critical, damage = hit.impact
    deep = damage >= tuning.bleeds_from * body.most[hit.part] - _ROUNDING
    if penetrated and hit.bleeds and deep:
        bleeding.cut(world, victim, hit.part)
    if penetrated and hit.lingers:
        body.untreated[hit.part] = max(0, body.untreated[hit.part] - damage)
    if not world.is_up(victim):
        return
    if hit.part in HANDS and critical >= _DISARMS:
        disarm(world, victim)
    if hit.part in LEGS and critical >= _STAGGERS:
        is_staggered = pinning.stagger(world, victim)
        if critical >= _FLOORS:
            knock_down(world, victim)
        elif is_staggered:
            world.emit(Suffered(victim, "staggered"))


def disarm(world: World, victim: Entity) -> None:
    """The weapon in hand falls to the ground, unless it is part of the body."""
    weapon = kits.wielded(world.get(victim, Kit))
    if weapon and not kits.is_natural(world.content, weapon):
        gear.let_fall(world, victim, weapon)
        world.emit(Suffered(victim, "disarmed"))


def knock_down(world: World, victim: Entity) -> None:
    """Puts someone flat on the ground. It does nothing to a machine, or to someone already wrestling there."""
    if grapples.hold_of(world, victim) in GROUND or physique(world, victim).machine:
        return
    grapples.let_go(world, victim)
    world.get(victim, Body).floored = True
    world.get(victim, Actor).stance = "prone"
    world.emit(Suffered(victim, "floored"))

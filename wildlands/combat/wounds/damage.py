"""The body-part damage system: hits, Edge, going down and bleeding."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from wildlands.combat.character.sheet import Body, Sheet, Worn, armor_on, physique
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.kinds.arts import GROUND
from wildlands.core import check, odds
from wildlands.core.body import HANDS, HEAD, HEAVY, LEGS, MAX_PENALTY, PARTS, TORSO, after, wound_level
from wildlands.core.check import Grade, Pool
from wildlands.core.impact import Force, Impact, impact
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.events import Bled, Hurt, Suffered
from wildlands.sim.systems import action_points, gear, grapples
from wildlands.sim.systems.dying import die, fall
from wildlands.sim.world import World

_VITAL = (HEAD, TORSO)
Mercy = Literal["always", "mostly"] | None


class Hit(NamedTuple):
    part: int
    force: Force
    grade: Grade
    lingers: bool = False
    bleeds: bool = True


class _Landed(NamedTuple):
    part: int
    impact: Impact
    armor: Item | None
    lingers: bool
    bleeds: bool


def fall_chance(world: World, victim: Entity, damage: Sequence[int], before: Sequence[int] | None = None) -> float:
    """The chance that an attack doing this to each part puts someone down, Edge aside."""
    before = before or world.get(victim, Body).hp
    hp = after(before, damage)
    if min(hp[HEAD], hp[TORSO]) <= 0:
        return 1.0
    test = _faint_check(world, victim, before, hp)
    return 1 - odds.success(*test) if test else 0.0


def _faint_check(world: World, victim: Entity, before: Sequence[int], hp: Sequence[int]) -> tuple[Pool, int] | None:
    """The Willpower check that a hit forces by leaving head or torso heavily wounded."""
    body, sheet, tuning = world.get(victim, Body), world.get(victim, Sheet), world.content.tuning(StenTuning)
    level = max((wound_level(hp[part], body.most[part]) for part in _VITAL if hp[part] < before[part]), default=0)
    if level < HEAVY:
        return None
    penalty = min(MAX_PENALTY, wound_level(hp[HEAD], body.most[HEAD]) + body.fatigue)
    dice = Pool(
        max(1, sheet.levels["willpower"] + sheet.perk_dice.get("willpower", 0) + tuning.faint_dice - penalty),
        sheet.mastery_in("willpower"),
    )
    return dice, tuning.faint_need[level - HEAVY]


def suffer(world: World, victim: Entity, hits: Sequence[Hit], worn: Worn | None = None, *, mercy: Mercy = None) -> bool:
    """Applies hits that all meet the armour as it was before the first. Returns whether they were enough to fell.

    With `mercy` they leave every part at least 1 HP: always, or unless they are enough to kill at once.
    """
    body, worn = world.get(victim, Body), worn or armor_on(world, victim)
    landed = [_land(worn, hit) for hit in hits]
    damage = [sum(hit.impact.damage for hit in landed if hit.part == part) for part in range(len(PARTS))]
    for hit in landed:
        if hit.armor and hit.armor.kind == "armor":
            hit.armor.condition = max(0, hit.armor.condition - hit.impact.wear)
    hp = after(body.hp, damage)
    felled = min(hp[HEAD], hp[TORSO]) <= 0
    if not felled and world.is_up(victim) and (test := _faint_check(world, victim, body.hp, hp)):
        felled = not check.roll(world.dice("combat"), test[0]).against(test[1])
    if felled and spends_edge(world, victim):
        _flesh_wound(world, victim, damage.index(max(damage)))
        shields.drain(world, victim, len(hits))
        return True
    for hit in landed:
        stopped = hit.armor and not hit.impact.penetrated and kits.definition(world.content, hit.armor).name
        name = body.name(world.content, hit.part)
        world.emit(Hurt(victim, name, hit.impact.damage, hit.impact.critical, stopped or None))
    if mercy == "always" or (mercy and felled and not _kills(world, body, hp)):
        hp = spared(body.hp, hp)
    _lose(body, hp)
    if felled:
        _collapse(world, victim, hp)
    for hit in landed:
        _after_effects(world, victim, hit)
    shields.drain(world, victim, len(hits))
    return felled


def spared(before: Sequence[int], hp: Sequence[int]) -> list[int]:
    return [max(min(1, old), new) for old, new in zip(before, hp, strict=True)]


def spends_edge(world: World, victim: Entity) -> bool:
    sheet = world.get(victim, Sheet)
    spends = sheet.edge > 0 and world.is_up(victim)
    sheet.edge -= spends
    return spends


def _land(worn: Worn, hit: Hit) -> _Landed:
    item, protection = worn[hit.part] or (None, None)
    result = impact(hit.force, hit.grade, protection, head=hit.part == HEAD)
    return _Landed(hit.part, result, item, hit.lingers, hit.bleeds)


def _lose(body: Body, hp: list[int]) -> None:
    before = body.hp
    body.set_hp(hp)
    body.untreated = [raw + old - new for raw, old, new in zip(body.untreated, before, body.hp, strict=True)]


def _flesh_wound(world: World, victim: Entity, part: int) -> None:
    body = world.get(victim, Body)
    damage = round(body.most[part] * world.content.tuning(StenTuning).flesh_wound)
    damage = max(0, min(damage, body.hp[part] - 1))
    world.emit(Suffered(victim, "edge"))
    world.emit(Hurt(victim, body.name(world.content, part), damage))
    _lose(body, [points - damage * (index == part) for index, points in enumerate(body.hp)])


def _kills(world: World, body: Body, hp: Sequence[int]) -> bool:
    return any(hp[part] <= -world.content.tuning(StenTuning).overkill * body.most[part] for part in _VITAL)


def _collapse(world: World, victim: Entity, hp: Sequence[int]) -> None:
    tuning = world.content.tuning(StenTuning)
    if _kills(world, world.get(victim, Body), hp) or physique(world, victim).machine:
        die(world, victim)
    else:
        fall(world, victim, tuning.dying_rounds if min(hp[HEAD], hp[TORSO]) <= 0 else None)


def _after_effects(world: World, victim: Entity, hit: _Landed) -> None:
    body, tuning, (penetrated, critical, damage) = world.get(victim, Body), world.content.tuning(StenTuning), hit.impact
    up = world.is_up(victim)
    if hit.bleeds and penetrated and damage >= tuning.bleeds_from * body.most[hit.part] - 1e-9:
        cut(world, victim, hit.part)
    if penetrated and hit.lingers:
        body.untreated[hit.part] = max(0, body.untreated[hit.part] - damage)
    if up and hit.part in HANDS and critical >= 3:
        disarm(world, victim)
    if up and hit.part in LEGS and critical >= 2:
        action_points.pin(world, victim, tuning.stagger_ap)
        if critical >= 3:
            knock_down(world, victim)
        else:
            world.emit(Suffered(victim, "staggered"))


def cut(world: World, victim: Entity, part: int) -> None:
    body = world.get(victim, Body)
    if world.get(victim, Sheet).power("clot") or physique(world, victim).machine:
        return
    if world.is_up(victim) and not any(body.bleeding):
        world.emit(Suffered(victim, "bleeding"))
    body.bleeding[part] += world.content.tuning(StenTuning).bleed


def disarm(world: World, victim: Entity) -> None:
    weapon = kits.wielded(world.get(victim, Kit))
    if weapon and not kits.is_natural(world.content, weapon):
        gear.let_fall(world, victim, weapon)
        world.emit(Suffered(victim, "disarmed"))


def knock_down(world: World, victim: Entity) -> None:
    if grapples.hold_of(world, victim) not in GROUND and not physique(world, victim).machine:
        grapples.let_go(world, victim)
        world.get(victim, Body).floored, world.get(victim, Actor).stance = True, "prone"
        world.emit(Suffered(victim, "floored"))


def bleed(world: World) -> None:
    """Once a round: open wounds take their toll, and a few people's close."""
    for victim, body in world.each(Body):
        if any(body.untreated) and (rate := world.get(victim, Sheet).power("mend")) and world.is_up(victim):
            body.set_hp([hp and hp + min(rate, raw) for hp, raw in zip(body.hp, body.untreated, strict=True)])
            body.untreated = [max(0, raw - rate) for raw in body.untreated]
        if any(body.bleeding) and world.get(victim, Actor).state != "dead":
            # Blood lost through a ruined limb is lost all the same.
            loss = [rate if points else 0 for rate, points in zip(body.bleeding, body.hp, strict=True)]
            loss[TORSO] += sum(body.bleeding) - sum(loss)
            hp = after(body.hp, loss)
            if min(hp[HEAD], hp[TORSO]) <= 0 and spends_edge(world, victim):
                body.bleeding = [0] * len(hp)
                world.emit(Suffered(victim, "clotted"))
                continue
            _lose(body, hp)
            if world.is_up(victim):
                world.emit(Bled(victim, sum(loss)))
            if min(body.hp[HEAD], body.hp[TORSO]) <= 0:
                fall(world, victim, world.content.tuning(StenTuning).dying_rounds)

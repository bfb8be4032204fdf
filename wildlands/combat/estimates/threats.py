"""What one fighter's plain attack would do to another, at every distance: a shot if they can fire, or else a blow."""

from functools import lru_cache

from wildlands.combat.defences import defences_of
from wildlands.combat.effects import holdings
from wildlands.combat.estimates import close_combat, shots
from wildlands.combat.melee.fighter import armed_with, fighter
from wildlands.combat.ranged.to_hit import ShotRule
from wildlands.combat.ranged.weapon_stats import as_gun, gun_in_hand
from wildlands.content.kinds.people import Stance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Actor, Awareness, Entity, Item
from wildlands.sim.ruleset import NO_LIMITS, Threat
from wildlands.sim.systems import detection, lighting, limits
from wildlands.sim.world import World


def _is_dark(world: World, actor: Entity, target: Entity) -> bool:
    """Goes by where the target is thought to be. Where they really are would let the AI feel a hidden enemy move."""
    contact = world.get(actor, Awareness).contacts.get(target)
    there = contact.point if contact else world.where(target)
    return lighting.light_on(world, target, there) == lighting.DARK


def threat(world: World, actor: Entity, target: Entity, stance: Stance, rule: ShotRule, rise: int = 0) -> Threat:
    """The threat of what the actor holds to a target in this stance, as far as they can see and may attack."""
    unlimited = _unlimited_threat(world, actor, target, stance, rule, rise)
    own_limits = holdings.limits(world, actor)
    if own_limits is NO_LIMITS:
        return unlimited
    if own_limits.forbidden and limits.forbids_on_turn(world, actor, "attack"):
        return _within(unlimited, 0)
    return _within(unlimited, own_limits.sight) if own_limits.sight < SIGHT else unlimited


_within = lru_cache(maxsize=256)(Threat.within)


def _unlimited_threat(world: World, actor: Entity, target: Entity, stance: Stance, rule: ShotRule, rise: int) -> Threat:
    """The AI asks for this many times a turn."""
    dark = world.setting.time == "night" and _is_dark(world, actor, target)
    aware = detection.is_aware(world, target)
    gun = gun_in_hand(world, actor)
    target_now = defences_of(world, target) if gun else fighter(world, target)

    # The actor's cache empties when the actor changes. A change in the target has to be checked for here.
    cache = world.cache_of(actor)
    key = (target, stance, aware, dark, rise)
    if key in cache:
        entry: tuple[object, Threat] = cache[key]
        target_then, found = entry
        # Comparing field by field costs more than all the rest, so identity is tried first.
        if target_then is target_now or target_then == target_now:
            return found

    if gun:
        found = shots.threat(world.content, rule, gun, defences_of(world, target), stance, aware, dark, rise)
    else:
        found = close_combat.threat(world.content, fighter(world, actor), fighter(world, target), aware)
    cache[key] = (target_now, found)
    return found


def threat_with(world: World, actor: Entity, target: Entity, weapon: Item | None, rule: ShotRule) -> Threat:
    """The threat that the actor would be with this in hand instead. None is bare hands."""
    aware = detection.is_aware(world, target)
    if gun := as_gun(world, actor, weapon):
        stance = world.get(target, Actor).stance
        dark = _is_dark(world, actor, target)
        return shots.threat(world.content, rule, gun, defences_of(world, target), stance, aware, dark, rise=0)
    return close_combat.threat(world.content, armed_with(world, actor, weapon), fighter(world, target), aware)

"""What one fighter's plain attack would do to another, at every distance: a shot if they can fire, or else a blow."""

from wildlands.combat.estimates import close_combat, shots
from wildlands.combat.melee.fighter import Fighter, armed_with, fighter
from wildlands.combat.ranged.weapon_stats import WeaponStats, as_gun, defences_of, gun_in_hand
from wildlands.content.kinds.people import Stance
from wildlands.sim.components import Actor, Awareness, Entity, Item
from wildlands.sim.ruleset import Threat
from wildlands.sim.systems import detection, lighting
from wildlands.sim.world import World


def _is_dark(world: World, actor: Entity, target: Entity) -> bool:
    """Where the target is thought to be. Going by where they are would let the AI feel a hidden enemy move."""
    contact = world.get(actor, Awareness).contacts.get(target)
    return lighting.light_on(world, target, contact.point if contact else world.where(target)) == lighting.DARK


def threat(world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
    dark = world.setting.time == "night" and _is_dark(world, actor, target)
    gun, memo = gun_in_hand(world, actor), world.caches[actor]
    key = target, stance, detection.is_aware(world, target), dark
    mark = defences_of(world, target) if gun else fighter(world, target)
    # Hashing both sheets again would cost more than all the rest, so an unchanged target is known by identity.
    if key not in memo or (memo[key][0] is not mark and memo[key][0] != mark):
        memo[key] = mark, _shooting(world, gun, *key) if gun else _brawling(world, fighter(world, actor), target)
    found: Threat = memo[key][1]
    return found


def _brawling(world: World, me: Fighter, target: Entity) -> Threat:
    return close_combat.threat(world.content, me, fighter(world, target), detection.is_aware(world, target))


def _shooting(world: World, gun: WeaponStats, target: Entity, stance: Stance, aware: bool, dark: bool) -> Threat:
    return shots.shooting(world.content, gun, defences_of(world, target), stance, aware, dark)


def threat_with(world: World, actor: Entity, target: Entity, weapon: Item | None) -> Threat:
    aware = detection.is_aware(world, target)
    if gun := as_gun(world, actor, weapon):
        return _shooting(world, gun, target, world.get(target, Actor).stance, aware, _is_dark(world, actor, target))
    return _brawling(world, armed_with(world, actor, weapon), target)

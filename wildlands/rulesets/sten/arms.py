"""A weapon in someone's hands: what it adds to the pool, how hard it hits and what it costs to use."""

from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.gear import Ammo, Caliber, Weapon
from wildlands.rules import stats
from wildlands.rules.body import physical_penalty
from wildlands.rules.impact import Force
from wildlands.rules.ranges import Ranges
from wildlands.rulesets.sten.sheet import Body, Sheet
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.rows import Terms
from wildlands.sim.world import World


class Arms(NamedTuple):
    weapon: Weapon
    terms: Terms  # the part of the pool that does not depend on the target
    mastery: int
    force: Force
    ap: int
    ranges: Ranges | None = None


def ap_of(content: Content, weapon: Weapon) -> int:
    costs = content.tuning(StenTuning).ap
    if weapon.ap:
        return weapon.ap
    if weapon.caliber:
        return costs.sidearm if weapon.stat == "sidearms" else costs.long_gun
    return costs.unarmed if stats.MAIN_OF[weapon.stat] == "unarmed" else costs.melee


def next_load(world: World, actor: Entity, gun: Item) -> Ammo | None:
    """The round that the gun would fire next, after a reload if need be."""
    if gun.rounds:
        return world.content[Ammo][gun.rounds[-1]]
    spare = kits.fitting_ammo(world.content, world.get(actor, Kit), gun)
    return world.content[Ammo][spare[0].id] if spare else None


def firearm(world: World, actor: Entity, weapon: Weapon, ammo: Ammo) -> Arms:
    assert weapon.range, "the loader refuses a gun without one"
    caliber = world.content[Caliber][ammo.caliber]
    terms, mastery = _skill(world, actor, weapon)
    terms["ammunition"] = caliber.accuracy + ammo.accuracy
    force = Force(caliber.pl + ammo.pl + weapon.penetration, max(1, caliber.dl + ammo.dl + weapon.damage))
    ranges = Ranges(*weapon.range).adjusted(ammo.range, mastery)
    return Arms(weapon, terms, mastery, force, ap_of(world.content, weapon), ranges)


def hand_weapon(world: World, actor: Entity, item: Item | None = None) -> Arms:
    """This weapon or the one in hand, if it is for striking with; otherwise bare hands."""
    content, tuning = world.content, world.content.tuning(StenTuning)
    item = item or kits.wielded(world.get(actor, Kit))
    weapon = content[Weapon][item.id if item and not content[Weapon][item.id].caliber else tuning.bare_hands]
    strength = world.get(actor, Sheet).levels["strength"]
    pl = weapon.penetration + strength // tuning.strength_per_pl
    dl = max(1, weapon.damage + strength // tuning.strength_per_dl)
    return Arms(weapon, *_skill(world, actor, weapon), Force(pl, dl), ap_of(content, weapon))


def in_hand(world: World, actor: Entity, item: Item | None = None) -> Arms:
    """What they would fight with: their gun if it has anything to fire, or else a blow."""
    item = item or kits.wielded(world.get(actor, Kit))
    if item and (weapon := world.content[Weapon][item.id]).caliber and (ammo := next_load(world, actor, item)):
        return firearm(world, actor, weapon, ammo)
    return hand_weapon(world, actor, item)


def _skill(world: World, actor: Entity, weapon: Weapon) -> tuple[Terms, int]:
    sheet = world.get(actor, Sheet)
    terms = {
        stats.title(weapon.stat): sheet.levels[weapon.stat],
        "familiarity": sheet.familiarity.get(weapon.id, 0),
        "weapon": weapon.accuracy,
        "wounds": -physical_penalty(weapon.stat, world.get(actor, Body).wounds),
    }
    return terms, sheet.mastery_in(weapon.stat)

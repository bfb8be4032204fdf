"""The two ends of an attack, summed up: a weapon in someone's hands, and a body to be hit.

Both are plain values, so whatever is worked out from a pair of them can be cached.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, cast

from wildlands.combat import modifiers
from wildlands.combat.character.sheet import Body, Sheet, armor_on, pool, sources
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Caliber, Supply, Weapon
from wildlands.core import stats
from wildlands.core.body import MAX_PENALTY, physical_penalty
from wildlands.core.check import Pool
from wildlands.core.impact import Force, Protection
from wildlands.core.ranges import Ranges
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.systems import grapples, morale
from wildlands.sim.world import World

if TYPE_CHECKING:
    from wildlands.combat.ranged.to_hit import ToHit
    from wildlands.combat.ruleset import Sten


class WeaponStats(NamedTuple):
    """A gun, or something about to be thrown."""

    rule: "Callable[..., ToHit | None]"  # `needs.shot`, or another edition's
    weapon: str
    terms: tuple[tuple[str, int], ...]  # the part of the pool that depends on neither the target nor the mode
    mastery: int
    force: Force
    ap: int
    agility: Pool
    ranges: Ranges
    sidearm: bool = False
    pellets: int = 1
    steadiness: int = 0  # recoil cancelled
    scope: int = 0
    quiet: bool = False
    misfire: float = 0.0


class Evasion(NamedTuple):
    """What someone has against shots, besides cover."""

    maneuvering: int
    counter: Pool
    slips: float = 0.0
    shielded: bool = False  # by someone they hold


class Defences(NamedTuple):
    evasion: Evasion
    protection: tuple[Protection | None, ...]
    hp: tuple[int, ...]


@cached_per_entity
def defences_of(world: World, target: Entity) -> Defences:
    slips, hold = modifiers.slips(world.content, sources(world, target)), grapples.hold_of(world, target)
    if slips and (hold != "free" or gun_in_hand(world, target) or world.get(target, Actor).stance == "prone"):
        slips = 0.0
    return Defences(
        Evasion(
            world.get(target, Sheet).levels["maneuvering"], pool(world, target, "counter"), slips, hold == "clinch"
        ),
        tuple(armor and armor[1] for armor in armor_on(world, target)),
        tuple(world.get(target, Body).hp),
    )


@cached_per_entity
def gun_in_hand(world: World, actor: Entity) -> WeaponStats | None:
    return as_gun(world, actor, kits.wielded(world.get(actor, Kit)))


def as_gun(world: World, actor: Entity, item: Item | None) -> WeaponStats | None:
    """None unless it is a gun with something to fire."""
    ammo = next_load(world, actor, item) if item and world.content[Weapon][item.id].caliber else None
    return firearm(world, actor, item, ammo) if item and ammo else None


def next_load(world: World, actor: Entity, gun: Item) -> Ammo | None:
    """The round that the gun would fire next, after a reload if need be."""
    if gun.rounds:
        return world.content[Ammo][gun.rounds[-1]]
    spare = kits.fitting_ammo(world.content, world.get(actor, Kit), gun)
    return world.content[Ammo][spare[0].id] if spare else None


def force_of(content: Content, weapon: Weapon, ammo: Ammo, pierce: int = 0) -> Force:
    caliber = content[Caliber][ammo.caliber]
    return Force(caliber.pl + ammo.pl + weapon.penetration + pierce, max(1, caliber.dl + ammo.dl + weapon.damage))


def is_braced(world: World, actor: Entity, gun: Item) -> bool:
    return world.content[Weapon][gun.id].mounted or (gun.set_up and world.get(actor, Actor).stance != "standing")


def firearm(world: World, actor: Entity, gun: Item, ammo: Ammo) -> WeaponStats:
    content, tuning = world.content, world.content.tuning(StenTuning)
    weapon, fittings = content[Weapon][gun.id], [content[Supply][id] for id in gun.fittings]
    assert weapon.range, "the loader refuses a gun without one"
    terms, mastery = _skill(world, actor, weapon)
    braced, sheet = is_braced(world, actor, gun), world.get(actor, Sheet)
    terms["ammunition"] = content[Caliber][ammo.caliber].accuracy + ammo.accuracy
    terms["not set up"] = 0 if braced else -weapon.unwieldy
    return WeaponStats(
        cast("Sten", world.rules).shot,
        weapon.id,
        tuple(terms.items()),
        mastery,
        force_of(content, weapon, ammo, sheet.power("pierce")),
        weapon.ap or (tuning.ap.sidearm if weapon.stat == "sidearms" else tuning.ap.long_gun),
        pool(world, actor, "agility"),
        Ranges(*weapon.range).adjusted(ammo.range + sheet.power("reach"), mastery),
        weapon.stat == "sidearms",
        ammo.pellets,
        sheet.levels["strength"] // tuning.strength_per_recoil + weapon.brace * braced + sheet.power("steady"),
        max([weapon.scope, *(fitting.dice for fitting in fittings if fitting.use == "scope")]),
        weapon.suppressed or sheet.power("hush") > 0 or any(fitting.use == "suppressor" for fitting in fittings),
        min(1.0, max(0, tuning.jams_below - gun.condition) * tuning.jam_chance),
    )


def strength_force(content: Content, strength: int) -> Force:
    tuning = content.tuning(MeleeTuning)
    return Force(strength // tuning.strength_per_pl, strength // tuning.strength_per_dl)


def missile(world: World, actor: Entity, weapon: Weapon) -> WeaponStats:
    assert weapon.thrown
    content, sheet = world.content, world.get(actor, Sheet)
    terms, mastery = _skill(world, actor, weapon)
    terms["familiarity"] = sheet.styles.get("weapons", 0)
    terms["Coordination"] = sheet.levels["coordination"] // content.tuning(MeleeTuning).coordination_per_die
    pl, dl = strength_force(content, sheet.levels["strength"])
    force, ranges = Force(weapon.penetration + pl, max(1, weapon.damage + dl)), Ranges(*weapon.thrown)
    ap, agility = content.tuning(StenTuning).ap.hurl, pool(world, actor, "agility")
    rule, ranges = cast("Sten", world.rules).shot, ranges.adjusted(0, mastery)
    return WeaponStats(rule, weapon.id, tuple(terms.items()), mastery, force, ap, agility, ranges, quiet=True)


def _skill(world: World, actor: Entity, weapon: Weapon) -> tuple[dict[str, int], int]:
    sheet, body = world.get(actor, Sheet), world.get(actor, Body)
    wounds = physical_penalty(weapon.stat, body.wounds)
    terms = {
        stats.title(weapon.stat): sheet.levels[weapon.stat],
        "familiarity": sheet.familiarity.get(weapon.id, 0),
        "weapon": weapon.accuracy,
        "perks": sheet.perk_dice.get(weapon.stat, 0),
        "wounds": -wounds,
        "fatigue": -min(body.fatigue, MAX_PENALTY - wounds),
        "morale": -morale.penalty(world, actor),
    }
    return terms, sheet.mastery_in(weapon.stat)

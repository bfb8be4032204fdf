"""The two ends of an attack, summed up: a weapon in someone's hands, and a body to be hit.

Both are plain values, so whatever is worked out from a pair of them can be cached.
"""

from typing import NamedTuple

from wildlands.content.catalog import Content
from wildlands.content.gear import Ammo, Caliber, Supply, Weapon
from wildlands.rules import stats
from wildlands.rules.body import MAX_PENALTY, physical_penalty
from wildlands.rules.check import Pool
from wildlands.rules.impact import Force, Protection
from wildlands.rules.ranges import Ranges
from wildlands.rulesets.sten.sheet import Body, Sheet, armor_on, pool
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.systems import morale
from wildlands.sim.world import World, remembered


class Arms(NamedTuple):
    weapon: str
    terms: tuple[tuple[str, int], ...]  # the part of the pool that depends on neither the target nor the mode
    mastery: int
    force: Force
    ap: int
    agility: Pool
    # For a gun:
    ranges: Ranges | None = None
    sidearm: bool = False
    pellets: int = 1
    steadiness: int = 0  # recoil cancelled
    scope: int = 0
    quiet: bool = False
    misfire: float = 0.0


class Guard(NamedTuple):
    maneuvering: int
    counter: Pool
    defence: tuple[str, Pool]  # the better of blocking and dodging
    protection: tuple[Protection | None, ...]
    hp: tuple[int, ...]


@remembered
def guard(world: World, target: Entity) -> Guard:
    extra = world.content.tuning(StenTuning).prone_melee_dice * (world.get(target, Actor).stance == "prone")
    defences = [(stat, pool(world, target, stat, extra)) for stat in ("counter", "agility")]
    return Guard(
        world.get(target, Sheet).levels["maneuvering"],
        pool(world, target, "counter"),
        max(defences, key=lambda option: (sum(option[1]), option[1])),
        tuple(armor and armor[1] for armor in armor_on(world, target)),
        tuple(world.get(target, Body).hp),
    )


@remembered
def in_hand(world: World, actor: Entity) -> Arms:
    """What they would fight with: their gun if it has anything to fire, or else a blow."""
    item = kits.wielded(world.get(actor, Kit))
    if item and world.content[Weapon][item.id].caliber and (ammo := next_load(world, actor, item)):
        return firearm(world, actor, item, ammo)
    return hand_weapon(world, actor, item)


def next_load(world: World, actor: Entity, gun: Item) -> Ammo | None:
    """The round that the gun would fire next, after a reload if need be."""
    if gun.rounds:
        return world.content[Ammo][gun.rounds[-1]]
    spare = kits.fitting_ammo(world.content, world.get(actor, Kit), gun)
    return world.content[Ammo][spare[0].id] if spare else None


def force_of(content: Content, weapon: Weapon, ammo: Ammo) -> Force:
    caliber = content[Caliber][ammo.caliber]
    return Force(caliber.pl + ammo.pl + weapon.penetration, max(1, caliber.dl + ammo.dl + weapon.damage))


def is_braced(world: World, actor: Entity, gun: Item) -> bool:
    return world.content[Weapon][gun.id].mounted or (gun.set_up and world.get(actor, Actor).stance != "standing")


def firearm(world: World, actor: Entity, gun: Item, ammo: Ammo) -> Arms:
    content, tuning = world.content, world.content.tuning(StenTuning)
    weapon, fittings = content[Weapon][gun.id], [content[Supply][id] for id in gun.fittings]
    assert weapon.range, "the loader refuses a gun without one"
    terms, mastery = _skill(world, actor, weapon)
    braced = is_braced(world, actor, gun)
    terms["ammunition"] = content[Caliber][ammo.caliber].accuracy + ammo.accuracy
    terms["not set up"] = 0 if braced else -weapon.unwieldy
    return Arms(
        weapon.id,
        tuple(terms.items()),
        mastery,
        force_of(content, weapon, ammo),
        weapon.ap or (tuning.ap.sidearm if weapon.stat == "sidearms" else tuning.ap.long_gun),
        pool(world, actor, "agility"),
        Ranges(*weapon.range).adjusted(ammo.range, mastery),
        weapon.stat == "sidearms",
        ammo.pellets,
        world.get(actor, Sheet).levels["strength"] // tuning.strength_per_recoil + weapon.brace * braced,
        max([weapon.scope, *(fitting.dice for fitting in fittings if fitting.use == "scope")]),
        weapon.suppressed or any(fitting.use == "suppressor" for fitting in fittings),
        min(1.0, max(0, tuning.jams_below - gun.condition) * tuning.jam_chance),
    )


def hand_weapon(world: World, actor: Entity, item: Item | None) -> Arms:
    """This weapon, if it is for striking with; otherwise bare hands."""
    content, tuning = world.content, world.content.tuning(StenTuning)
    weapon = content[Weapon][item.id if item and not content[Weapon][item.id].caliber else tuning.bare_hands]
    strength = world.get(actor, Sheet).levels["strength"]
    pl = weapon.penetration + strength // tuning.strength_per_pl
    dl = max(1, weapon.damage + strength // tuning.strength_per_dl)
    terms, mastery = _skill(world, actor, weapon)
    terms["lying prone"] = tuning.prone_melee_dice * (world.get(actor, Actor).stance == "prone")
    ap = weapon.ap or (tuning.ap.unarmed if stats.MAIN_OF[weapon.stat] == "unarmed" else tuning.ap.melee)
    return Arms(weapon.id, tuple(terms.items()), mastery, Force(pl, dl), ap, pool(world, actor, "agility"))


def _skill(world: World, actor: Entity, weapon: Weapon) -> tuple[dict[str, int], int]:
    sheet, body = world.get(actor, Sheet), world.get(actor, Body)
    wounds = physical_penalty(weapon.stat, body.wounds)
    terms = {
        stats.title(weapon.stat): sheet.levels[weapon.stat],
        "familiarity": sheet.familiarity.get(weapon.id, 0),
        "weapon": weapon.accuracy,
        "wounds": -wounds,
        "fatigue": -min(body.fatigue, MAX_PENALTY - wounds),
        "morale": -morale.penalty(world, actor),
    }
    return terms, sheet.mastery_in(weapon.stat)

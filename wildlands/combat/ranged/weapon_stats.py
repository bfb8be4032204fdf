"""A weapon in someone's hands, summed up: all that a shot needs to know of the gun, its load and its owner.

It is a plain value, so whatever is worked out from it can be cached.
"""

from typing import NamedTuple

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import felt_wounds, pool
from wildlands.combat.effects import holdings
from wildlands.combat.modifiers import LimitedDice, Totals
from wildlands.combat.terms import joined
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Ammo, Build, Caliber, Weapon
from wildlands.core import stats
from wildlands.core.body import MAX_PENALTY, physical_penalty
from wildlands.core.check import Pool
from wildlands.core.impact import Force
from wildlands.core.ranges import Ranges
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.rows import Terms
from wildlands.sim.systems import morale
from wildlands.sim.systems.gear import next_stack
from wildlands.sim.world import World


class WeaponStats(NamedTuple):
    """A gun, or something about to be thrown."""

    build: Build
    terms: tuple[tuple[str, int], ...]  # the part of the pool that depends on neither the target nor the mode
    mastery: int
    force: Force
    ap: int  # for a single shot, unaimed
    agility: Pool  # the owner's, against someone who grabs at the gun
    ranges: Ranges
    sidearm: bool = False
    pellets: int = 1
    steadiness: int = 0  # recoil cancelled
    scope: int = 0  # dice for a long, aimed shot
    quiet: bool = False
    misfire: float = 0.0  # the chance of a jam
    limited: tuple[LimitedDice, ...] = ()

    @property
    def base_pool(self) -> Pool:
        """The dice before the target, the aim and the fire mode are counted."""
        return Pool(sum(dice for _, dice in self.terms), self.mastery)


@cached_per_entity
def gun_in_hand(world: World, actor: Entity) -> WeaponStats | None:
    """Sums up what the actor wields. It is None unless that is a gun with something to fire."""
    return as_gun(world, actor, kits.wielded(world.get(actor, Kit)))


def as_gun(world: World, actor: Entity, item: Item | None) -> WeaponStats | None:
    """Sums up a weapon as if the actor held it. It is None unless that is a gun with something to fire."""
    if item is None or not world.content[Weapon][item.id].caliber:
        return None
    ammo = next_load(world, actor, item)
    return firearm(world, actor, item, ammo) if ammo else None


def next_load(world: World, actor: Entity, gun: Item) -> Ammo | None:
    """The round that the gun would fire next, after a reload if need be."""
    if gun.rounds:
        return world.content[Ammo][gun.rounds[-1]]
    spare = next_stack(world.content, world.get(actor, Kit), gun)
    return world.content[Ammo][spare.id] if spare else None


def force_of(content: Content, weapon: Weapon, ammo: Ammo, pierce: int = 0) -> Force:
    """A bullet's force is that of its calibre, changed by the load and the gun. `pierce` comes from modifiers."""
    caliber = content[Caliber][ammo.caliber]
    return Force(
        pl=caliber.pl + ammo.pl + weapon.penetration + pierce,
        dl=max(1, caliber.dl + ammo.dl + weapon.damage),
    )


def is_braced(world: World, actor: Entity, gun: Item) -> bool:
    """A mounted gun is always braced. A bipod counts only while its owner is crouched or prone."""
    if world.content[Weapon][gun.id].mounted:
        return True
    return gun.set_up and world.get(actor, Actor).stance != "standing"


def firearm(world: World, actor: Entity, gun: Item, ammo: Ammo) -> WeaponStats:
    """Sums up this gun, firing this load, in the actor's hands."""
    content = world.content
    tuning = content.tuning(StenTuning)
    sheet = world.get(actor, Sheet)
    weapon = kits.weapon(content, gun)
    assert weapon.range, "the loader refuses a gun without one"
    mastery = sheet.mastery_in(weapon.stat)

    totals = holdings.totals_armed(world, actor, gun, ammo.id)
    terms = _skill_terms(world, actor, weapon, totals)
    terms["ammunition"] = content[Caliber][ammo.caliber].accuracy + ammo.accuracy
    steadiness = sheet.levels["strength"] // tuning.strength_per_recoil + totals.total("steady")
    if is_braced(world, actor, gun):
        steadiness += weapon.brace
    else:
        terms["not set up"] = -weapon.unwieldy

    sidearm = weapon.stat == "sidearms"
    usual_ap = tuning.ap.sidearm if sidearm else tuning.ap.long_gun
    disrepair = max(0, tuning.jams_below - gun.condition)
    return WeaponStats(
        build=gun.build,
        terms=tuple(terms.items()),
        mastery=mastery,
        force=force_of(content, weapon, ammo, totals.total("pierce")),
        ap=max(1, (weapon.ap or usual_ap) + totals.total("attack_ap") + totals.total("shot_ap")),
        agility=pool(world, actor, "agility"),
        ranges=Ranges(*weapon.range).adjusted(ammo.range + totals.total("reach"), mastery),
        sidearm=sidearm,
        pellets=ammo.pellets,
        steadiness=steadiness,
        scope=weapon.scope,
        quiet=weapon.suppressed or totals.total("hush") > 0,
        misfire=min(1.0, weapon.jams + disrepair * tuning.jam_chance),
        limited=totals.limited_shots,
    )


def strength_force(content: Content, strength: int) -> Force:
    """What a level of Strength adds to a blow or a throw."""
    tuning = content.tuning(MeleeTuning)
    return Force(pl=strength // tuning.strength_per_pl, dl=strength // tuning.strength_per_dl)


def missile(world: World, actor: Entity, item: Item) -> WeaponStats:
    """Sums up a weapon that the actor is about to throw. Its force comes from their Strength."""
    content = world.content
    weapon = kits.weapon(content, item)
    assert weapon.thrown
    sheet = world.get(actor, Sheet)
    mastery = sheet.mastery_in(weapon.stat)
    totals = holdings.totals_armed(world, actor, item)
    terms = _skill_terms(world, actor, weapon, totals)
    terms["familiarity"] = sheet.styles.get("weapons", 0)
    terms["Coordination"] = sheet.levels["coordination"] // content.tuning(MeleeTuning).coordination_per_die
    strength = strength_force(content, sheet.levels["strength"])
    return WeaponStats(
        build=item.build,
        terms=tuple(terms.items()),
        mastery=mastery,
        force=Force(pl=weapon.penetration + strength.pl, dl=max(1, weapon.damage + strength.dl)),
        ap=max(1, content.tuning(StenTuning).ap.hurl + totals.total("attack_ap")),
        agility=pool(world, actor, "agility"),
        ranges=Ranges(*weapon.thrown).adjusted(0, mastery),
        quiet=True,
        limited=totals.limited_shots,
    )


def _skill_terms(world: World, actor: Entity, weapon: Weapon, totals: Totals) -> Terms:
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    wounds = physical_penalty(weapon.stat, felt_wounds(world, actor))
    terms = {
        stats.title(weapon.stat): sheet.levels[weapon.stat],
        "familiarity": sheet.familiarity.get(weapon.id, 0),
        "weapon": weapon.accuracy,
        "wounds": -wounds,
        "fatigue": -min(body.fatigue, MAX_PENALTY - wounds),  # The two share one limit.
        "morale": -morale.penalty(world, actor),
    }
    return joined(terms, totals.dice_terms(weapon.stat), totals.terms("shots"))

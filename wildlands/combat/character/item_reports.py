"""A piece of gear as rows for the screen."""

from wildlands.combat.character import part_wording
from wildlands.combat.character.sheet import protection_of
from wildlands.combat.effects import reports
from wildlands.combat.melee import blows, techniques
from wildlands.combat.melee.fighter import armed_with
from wildlands.combat.preview_rows import force_text, protection_text
from wildlands.combat.ranged.weapon_stats import WeaponStats, firearm, next_load
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Gear, Supply, Weapon
from wildlands.content.kinds.sides import Faction
from wildlands.core import stats
from wildlands.core.body import PARTS
from wildlands.core.check import Pool
from wildlands.core.grammar import counted
from wildlands.core.impact import NEW_CONDITION, Force
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item
from wildlands.sim.rows import Row, percent
from wildlands.sim.world import World

_MASTERIES = ("normal", "advanced", "expert", "master")
_BREACHES_WALLS = 3


def describe(world: World, owner: Entity, item: Item) -> list[Row]:
    """Describes an item as it would be in this owner's hands. `reports.part_rows` says what its parts do."""
    content = world.content
    rows = []
    match kits.definition(content, item):
        case Weapon() as weapon:
            rows_of_weapon = _gun_rows if weapon.caliber else _hand_weapon_rows
            rows = rows_of_weapon(world, owner, item, weapon)
            if draw_ap := content[Weapon][item.id].draw_ap:
                rows.append(Row("Drawing it", f"{draw_ap:+} AP"))
        case Ammo() as ammo:
            rows = _ammo_rows(content, ammo)
        case Armor() as armor:
            rows = _armor_rows(content, item, armor)
        case Supply() as supply:
            rows = _tool_rows(supply) + _explosive_rows(supply)
    rows += reports.rows(content, kits.definition(content, item))
    rows += _rows_of_abilities(content, kits.definition(content, item))
    return [*rows, Row("Weight", f"{kits.weight(content, item):.1f} kg")]


def _rows_of_abilities(content: Content, gear: Gear) -> list[Row]:
    """Spells out a thing's abilities, since a name alone does not say whether to buy it."""
    abilities = [content[Ability][id] for id in getattr(gear, "abilities", ())]
    return [row for ability in abilities for row in reports.rows(content, ability)]


def _attack_rows(weapon: Weapon, pool: Pool, force: Force, ap: int) -> list[Row]:
    skill = stats.title(weapon.stat)
    if pool.mastery:
        skill += f", {_MASTERIES[pool.mastery]}"
    dice = f"{pool.dice} dice" if pool.dice > 1 else "1 die"
    return [Row("Your pool", f"{dice} ({skill})"), Row("Force", force_text(force)), Row("Attack", f"{ap} AP")]


def _gun_rows(world: World, owner: Entity, item: Item, weapon: Weapon) -> list[Row]:
    caliber = world.content[Caliber][weapon.caliber or ""]
    ammo = next_load(world, owner, item)
    # With nothing to fire, the figures are for the calibre's usual load.
    gun = firearm(world, owner, item, ammo or caliber.loads(world.content)[0])
    load_name = ammo.name if ammo else caliber.name
    condition = f"{item.condition}/{NEW_CONDITION}"
    if gun.misfire > 0:
        condition += f", jams {percent(gun.misfire)}"
    rows = [
        *_attack_rows(weapon, gun.base_pool, gun.force, gun.ap),
        Row("Range", f"{gun.ranges.minimum}-{gun.ranges.effective}, max {gun.ranges.maximum}"),
        Row("Loaded", f"{len(item.rounds)}/{weapon.magazine} {load_name}", alarm=ammo is None),
        Row("Modes", ", ".join(weapon.modes)),
        Row("Condition", condition),
    ]
    if fittings := _fittings(weapon, gun):
        rows.append(Row("Has", ", ".join(fittings)))
    model = world.content[Weapon][item.id]
    if item.caliber:
        original = world.content[Caliber][model.caliber or ""]
        rows.append(Row("Rechambered", f"from {original.name}, wear x{weapon.wear:.2g}"))
    if model.strikes_as:
        rows.append(part_wording.striking_row(world.content, model.strikes_as))
    return rows


def _fittings(weapon: Weapon, gun: WeaponStats) -> list[str]:
    fittings = []
    if gun.scope:
        fittings.append(f"a scope +{gun.scope}")
    if gun.quiet:
        fittings.append("a suppressor")
    if weapon.mounted:
        fittings.append("a mount")
    elif weapon.brace:
        fittings.append("a bipod")
    return fittings


def _hand_weapon_rows(world: World, owner: Entity, item: Item, weapon: Weapon) -> list[Row]:
    content = world.content
    wielder = armed_with(world, owner, item)
    move = techniques.plain(content, wielder)
    # The figures are for a blow at nobody in particular, so the wielder stands in as the target.
    at_full_reach = techniques.Spot(weapon.reach, aware=False)
    blow = blows.blow(content, wielder._replace(versus=()), wielder, move.id, at_full_reach)
    rows = _attack_rows(weapon, blow.pool, blow.force or Force(0, 0), techniques.cost(content, wielder, move))
    if weapon.reach > 1:
        rows.append(Row("Reach", f"{weapon.reach} tiles"))
    if weapon.thrown:
        rows.append(Row("Thrown", "/".join(map(str, weapon.thrown))))
    if weapon.short:
        rows.append(Row("In a grapple", "can be used"))
    return rows


def _ammo_rows(content: Content, ammo: Ammo) -> list[Row]:
    caliber = content[Caliber][ammo.caliber]
    rows = [
        Row("Force", force_text(Force(caliber.pl + ammo.pl, caliber.dl + ammo.dl))),
        Row("Accuracy", f"{caliber.accuracy + ammo.accuracy:+} dice"),
        Row("Range", f"{ammo.range:+} tiles"),
        Row("Tip", ammo.tip),
    ]
    if ammo.pellets > 1:
        rows.append(Row("Pellets", str(ammo.pellets)))
    if ammo.wear != 1:
        rows.append(Row("Wear", f"x{ammo.wear:g}"))
    if ammo.wrecks > 1:
        rows.append(Row("Doors, cover", f"x{ammo.wrecks} wear"))
    if ammo.lingers:
        rows.append(Row("Wounds", "dressings cannot mend"))
    return rows


def _armor_rows(content: Content, item: Item, armor: Armor) -> list[Row]:
    protection = protection_of(content, item)
    covered = part_wording.body_parts(tuple(part for part in PARTS if part in armor.covers))
    rows = [
        Row("Protection", protection_text(protection) if protection else "ruined", alarm=protection is None),
        Row("Condition", f"{item.condition}/{NEW_CONDITION}"),
        Row("Covers", covered),
    ]
    if armor.uniform:
        rows.append(Row("Passes for", ", ".join(content[Faction][side].name for side in armor.uniform)))
    return rows


def _tool_rows(supply: Supply) -> list[Row]:
    """What tools, dressings, attachments and shields do."""
    rows = []
    if supply.use == "relic":
        rows.append(Row("Works", "while awake, one relic at a time"))
    if supply.use == "dose":
        rows.append(Row("A dose", f"{supply.ap} AP"))
    if supply.dice and not supply.place:
        rows.append(Row("Adds", f"{supply.dice} dice"))
    if supply.aids:
        rows.append(Row("Helps with", ", ".join(map(stats.title, supply.aids))))
    if supply.heals:
        rows.append(Row("Mends", f"{percent(supply.heals)} of fresh wounds"))
    if supply.place:
        fitting = f"Manufacturing {supply.fitting_need}, or a smith" if supply.fitting_need else "it clips on"
        rows += [Row("Slot", supply.place), part_wording.fits_row(supply), Row("Fitting", fitting)]
    if supply.absorbs:
        rows.append(Row("Absorbs", f"{supply.absorbs} for each of {supply.charge} charge"))
    if supply.recharge:
        rows.append(Row("Recharges", f"{supply.recharge} a round"))
    return rows


def _explosive_rows(supply: Supply) -> list[Row]:
    rows = []
    if supply.radius:
        rows.append(Row("Radius", str(supply.radius)))
    if supply.fuse:
        rows.append(Row("Fuse", counted(supply.fuse, "turn")))
    if supply.fragments:
        rows.append(Row("Fragments", f"{supply.fragments} of {force_text(Force(supply.pl, supply.dl))}"))
    if supply.shock:
        rows.append(Row("Dazes", f"-{supply.shock} AP"))
    if supply.breach:
        rows.append(Row("Destroys", "walls" if supply.breach >= _BREACHES_WALLS else "doors, low cover"))
    if rounds := supply.smoke or supply.light:
        rows.append(Row("Lasts", f"{rounds} rounds"))
    return rows

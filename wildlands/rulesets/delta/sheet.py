"""A `delta` fighter, and the rows that show one."""

from wildlands.content.catalog import Content
from wildlands.core.dice import Dice
from wildlands.rulesets import marks, tabletop
from wildlands.rulesets.delta import definitions
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaRole, DeltaTuning, DeltaWeapon, Drone, Shield
from wildlands.rulesets.delta.dice import Screen
from wildlands.rulesets.marks import Marks
from wildlands.rulesets.tabletop import sheet_rows
from wildlands.sim.components import Actor, Component, Entity
from wildlands.sim.rows import Gauge, Row, Section, Status
from wildlands.sim.world import World

# Places in a sheet's list of weapons.
PRIMARY = 0
SECONDARY = 1


class DeltaSheet(Component):
    """A fighter's stats, gear and talents, and what is left of their health and shield."""

    stored_as = "DeltaSheet"

    skill: int
    evasion: int
    health: int
    most_health: int
    weapons: list[str]  # the primary, and any secondary
    dual: bool
    armor: str
    shield: str
    charge: int
    deflector: bool
    talent: str | None
    drone: Drone | None
    held: int = PRIMARY  # which of the weapons


def equip(content: Content, role: DeltaRole, dice: Dice | None) -> list[Component]:
    """Copies a template onto a sheet, with the shield full. Nothing is rolled."""
    tuning = content.tuning(DeltaTuning)
    weapons = [role.weapon or tuning.bare_hands]
    if role.secondary:
        weapons.append(role.secondary)
    armor = role.armor or tuning.no_armor
    shield = role.shield or tuning.no_shield
    sheet = DeltaSheet(
        skill=role.skill,
        evasion=role.evasion,
        health=role.health,
        most_health=role.health,
        weapons=weapons,
        dual=role.dual,
        armor=armor,
        shield=shield,
        charge=definitions.screen(content[DeltaArmor][armor], content[Shield][shield]).size,
        deflector=role.deflector,
        talent=role.talent,
        drone=role.drone,
    )
    return [sheet, Marks()]


def weapons_of(world: World, actor: Entity) -> list[DeltaWeapon]:
    """Returns a fighter's primary weapon, and then their secondary if they have one."""
    return [world.content[DeltaWeapon][weapon] for weapon in world.get(actor, DeltaSheet).weapons]


def in_hand(world: World, actor: Entity) -> DeltaWeapon:
    """Returns the weapon that a fighter last used or changed to."""
    sheet = world.get(actor, DeltaSheet)
    return world.content[DeltaWeapon][sheet.weapons[sheet.held]]


def screen_of(world: World, actor: Entity) -> Screen:
    """Returns what a fighter's armour and shield give together."""
    sheet = world.get(actor, DeltaSheet)
    return definitions.screen(world.content[DeltaArmor][sheet.armor], world.content[Shield][sheet.shield])


def status(world: World, actor: Entity) -> Status:
    """Returns the side panel. For someone with a shield, its charge stands in for their condition."""
    sheet = world.get(actor, DeltaSheet)
    shield_size = screen_of(world, actor).size
    condition = "healthy" if sheet.health == sheet.most_health else "wounded"
    gauges = []
    warnings = []
    if shield_size:
        condition = f"shield {sheet.charge}"
        gauges.append(Gauge("Shield", sheet.charge, shield_size))
        if not sheet.charge:
            warnings.append("shield down")

    weapon = in_hand(world, actor).name
    if sheet.dual and sheet.held == PRIMARY:
        weapon = f"twin {weapon}s"
    poise = list(marks.on(world, actor))
    if sheet.drone:
        poise.append(f"told to {_standing_order(world, actor)}")
    return Status(
        health=Gauge("Health", sheet.health, sheet.most_health),
        condition=condition,
        gauges=gauges + tabletop.turn_gauges(world, actor),
        weapon=weapon,
        armor=world.content[DeltaArmor][sheet.armor].name,
        warnings=warnings,
        poise=poise,
    )


def _standing_order(world: World, drone: Entity) -> str:
    """An order is kept as the archetype that it gives a drone. One that has had no order attacks."""
    for order, archetype in world.content.tuning(DeltaTuning).orders.items():
        if archetype == world.get(drone, Actor).ai:
            return order
    return "attack"


def sections(world: World, actor: Entity) -> list[Section]:
    """Returns the character sheet, which has a section for each weapon."""
    sheet = world.get(actor, DeltaSheet)
    screen = screen_of(world, actor)
    stats = sheet_rows({"Weapon skill": sheet.skill, "Evasion": sheet.evasion})
    if sheet.talent:
        stats.append(Row(sheet.talent.capitalize(), "yes"))
    if sheet.deflector:
        stats.append(Row("Deflector", "yes"))
    evasion_die = world.content[DeltaArmor][sheet.armor].evasion
    return [
        Section("Stats", stats),
        Section("Armour", sheet_rows({"Protection": screen.protection, "Evasion die": f"d{evasion_die}"})),
        Section("Shield", sheet_rows({"Size": screen.size, "Recharge": screen.recharge})),
        *(_weapon_section(weapon) for weapon in weapons_of(world, actor)),
    ]


def _weapon_section(weapon: DeltaWeapon) -> Section:
    hits = f"{weapon.shots or 'delta'} x {weapon.damage}"
    if weapon.nature != "plain":
        hits += f" {weapon.nature}"
    reach = "melee" if weapon.melee else weapon.range
    return Section(weapon.name.capitalize(), [Row("Hits", hits), Row("Range", reach)])

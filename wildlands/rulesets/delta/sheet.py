"""A `delta` fighter, and the rows that show one."""

from wildlands.content.catalog import Content
from wildlands.core.dice import Dice
from wildlands.rulesets import tabletop
from wildlands.rulesets.delta import definitions
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaRole, DeltaTuning, DeltaWeapon, Drone, Shield
from wildlands.rulesets.delta.dice import Screen
from wildlands.sim.components import Actor, Component, Entity
from wildlands.sim.rows import Gauge, Row, Section, Status
from wildlands.sim.world import World


class DeltaSheet(Component):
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
    held: int = 0  # which of the weapons


def equip(content: Content, role: DeltaRole, dice: Dice | None) -> list[Component]:
    tuning = content.tuning(DeltaTuning)
    weapons = [role.weapon or tuning.bare_hands, *filter(None, [role.secondary])]
    armor, shield = role.armor or tuning.no_armor, role.shield or tuning.no_shield
    charge = definitions.screen(content[DeltaArmor][armor], content[Shield][shield]).size
    numbers, gifts = (role.skill, role.evasion, role.health, role.health), (role.deflector, role.talent, role.drone)
    return [DeltaSheet(*numbers, weapons, role.dual, armor, shield, charge, *gifts), tabletop.Marks()]


def in_hand(world: World, actor: Entity) -> DeltaWeapon:
    sheet = world.get(actor, DeltaSheet)
    return world.content[DeltaWeapon][sheet.weapons[sheet.held]]


def screen_of(world: World, actor: Entity) -> Screen:
    sheet = world.get(actor, DeltaSheet)
    return definitions.screen(world.content[DeltaArmor][sheet.armor], world.content[Shield][sheet.shield])


def _rating(weapon: DeltaWeapon) -> str:
    return f"{weapon.shots or 'delta'} x {weapon.damage}" + f" {weapon.nature}" * (weapon.nature != "plain")


def status(world: World, actor: Entity) -> Status:
    sheet, size, weapon = world.get(actor, DeltaSheet), screen_of(world, actor).size, in_hand(world, actor)
    orders = {ai: name for name, ai in reversed(world.content.tuning(DeltaTuning).orders.items())}
    order = orders.get(world.get(actor, Actor).ai, "attack") if sheet.drone else None
    return Status(
        Gauge("Health", sheet.health, sheet.most_health),
        f"shield {sheet.charge}" if size else "healthy" if sheet.health == sheet.most_health else "wounded",
        [*[Gauge("Shield", sheet.charge, size)] * bool(size), *tabletop.turn_gauges(world, actor)],
        f"twin {weapon.name}s" if sheet.dual and not sheet.held else weapon.name,
        armor=world.content[DeltaArmor][sheet.armor].name,
        warnings=["shield down"] * (size > 0 == sheet.charge),
        poise=[*tabletop.marks(world, actor), *[f"told to {order}"] * bool(order)],
    )


def sections(world: World, actor: Entity) -> list[Section]:
    sheet, screen = world.get(actor, DeltaSheet), screen_of(world, actor)
    stats = [Row("Weapon skill", str(sheet.skill)), Row("Evasion", str(sheet.evasion))]
    gifts = [Row(name.capitalize(), "yes") for name in (sheet.talent, "deflector" * sheet.deflector) if name]
    die = world.content[DeltaArmor][sheet.armor].evasion
    return [
        Section("Stats", stats + gifts),
        Section("Armour", [Row("Protection", str(screen.protection)), Row("Evasion die", f"d{die}")]),
        Section("Shield", [Row("Size", str(screen.size)), Row("Recharge", str(screen.recharge))]),
        *(
            Section(
                weapon.name.capitalize(),
                [Row("Hits", _rating(weapon)), Row("Range", "melee" if weapon.melee else weapon.range)],
            )
            for weapon in (world.content[DeltaWeapon][id] for id in sheet.weapons)
        ),
    ]

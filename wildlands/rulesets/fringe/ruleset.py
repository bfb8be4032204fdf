"""`fringe` as the simulation sees it. The source's utility action is the move, and its interaction is the action."""

from collections.abc import Mapping

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.rulesets import marks, plans, tabletop
from wildlands.rulesets.fringe import attack
from wildlands.rulesets.fringe.attack import FringePlan, FringeSheet, Matchup
from wildlands.rulesets.fringe.definitions import Fighter, FringeArmor, FringeTuning, FringeWeapon
from wildlands.rulesets.marks import Marks
from wildlands.rulesets.tabletop import Tabletop, sheet_rows
from wildlands.sim.commands import Attack, Command, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Awareness, Component, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Section, Status
from wildlands.sim.ruleset import Act, Handler, Plan, Refused, Threat
from wildlands.sim.world import World

_AIM = Option("A", "Aim: +1 die", Special("aim"), "before attacking")
_ALL_IN = Option("A", "All in: +1 attack, -1 defence", Special("all in"), "before attacking")
_DODGE = Option("G", "Dodge: +1 defence, -1 attack", Special("dodge"), "instead of attacking")
_TAKE_COVER = Option("K", "Take cover: +1 defence", Special("take cover"), "instead of attacking")

# The log's verb for each stance, and the words that follow it.
_WORDS = {"aim": ("take", "aim"), "dodge": ("dodge", ""), "all in": ("go", "all in"), "take cover": ("take", "cover")}


def _weapon(world: World, actor: Entity) -> FringeWeapon:
    return world.content[FringeWeapon][world.get(actor, FringeSheet).weapon]


def _in_melee(world: World, actor: Entity) -> bool:
    here = world.where(actor)
    contacts = world.get(actor, Awareness).contacts.values()
    return any(contact.seen and distance(here, contact.point) <= 1 for contact in contacts)


def _take_stance(world: World, actor: Entity, command: Special) -> Act:
    if not tabletop.is_offered(world, actor, command):
        raise Refused("You cannot do that here.")
    if command == _TAKE_COVER.command:
        price = tabletop.action_price(world, actor)
    else:
        price = tabletop.move_price(world, actor)

    def run() -> None:
        marks.lay(world, actor, actor, command.name)
        world.emit(Did(actor, *_WORDS[command.name]))

    return Act(price, run)


class Fringe(Tabletop):
    """The smallest ruleset. The `Ruleset` protocol says what each method is for."""

    id = "fringe"
    name = "FL:O skirmish"
    summary = (
        "Attack dice against armour dice, each a d10 rolled under a stat. One move or aim, and one attack, a turn."
    )
    role: type[Role] = Fighter
    weapons = FringeWeapon
    armors = FringeArmor
    kinds: tuple[type[Definition], ...] = (FringeWeapon, FringeArmor, Fighter)
    tunings: tuple[type[Tuning], ...] = (FringeTuning,)
    components: tuple[type[Component], ...] = (FringeSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _take_stance}

    def equip(self, content: Content, role: Fighter, dice: Dice | None) -> list[Component]:
        """Copies the template onto a sheet. Nothing is rolled."""
        sheet = FringeSheet(
            attack=role.attack,
            defence=role.defence,
            health=role.health,
            most_health=role.health,
            weapon=role.weapon or content.tuning(FringeTuning).bare_hands,
            armor=role.armor,
        )
        return [sheet, Marks()]

    def status(self, world: World, actor: Entity) -> Status:
        """Shows their health, their gear and the stances that they have taken."""
        sheet = world.get(actor, FringeSheet)
        return Status(
            health=Gauge("Health", sheet.health, sheet.most_health),
            condition="healthy" if sheet.health == sheet.most_health else "wounded",
            gauges=tabletop.turn_gauges(world, actor),
            weapon=_weapon(world, actor).name,
            armor=world.content[FringeArmor][sheet.armor].name if sheet.armor else "",
            poise=list(marks.on(world, actor)),
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        """Shows their two stats and their two pools. A scope is counted in the weapon's dice."""
        sheet = world.get(actor, FringeSheet)
        weapon = _weapon(world, actor)
        weapon_dice = weapon.dice + 1 if weapon.scope else weapon.dice
        return [
            Section("Stats", sheet_rows({"Attack": sheet.attack, "Defence": sheet.defence})),
            Section("Dice", sheet_rows({"Weapon": weapon_dice, "Armour": attack.armor_dice(world, actor)})),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """Everyone has the same move, however hurt."""
        return ActionPoints(points=world.content.tuning(FringeTuning).move, actions=1)

    def specials(self, world: World, actor: Entity) -> list[Option]:
        """With an enemy on the next tile, the two melee stances take the place of aiming."""
        if _in_melee(world, actor):
            return [_ALL_IN, _DODGE, _TAKE_COVER]
        return [_AIM, _TAKE_COVER]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """There is only the plain attack of the weapon in hand."""
        if _weapon(world, actor).melee:
            return [Strike(target)]
        return [Shoot(target)]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """A gunman who strikes does so with bare hands."""
        tuning = world.content.tuning(FringeTuning)
        weapon = _weapon(world, actor)
        target = command.target
        if command == Strike(target):
            plans.require_reach(world, actor, target)
            if not weapon.melee:
                weapon = world.content[FringeWeapon][tuning.bare_hands]
        elif command != Shoot(target):
            raise Refused("These rules have only the plain attack.")
        elif weapon.melee:
            raise Refused("You have no gun in hand.")
        price = tabletop.action_price(world, actor)
        noise = 0 if weapon.melee else tuning.noise
        return FringePlan(world, actor, target, price, noise, Matchup.of(world, actor, target, weapon))

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """Nobody crouches or lies down under these rules, so `stance` is ignored."""
        return attack.threat(Matchup.of(world, actor, target, _weapon(world, actor)))

"""`fringe` behind the ruleset seam. The utility action is the move, and the interaction is the action."""

from collections.abc import Mapping

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.rulesets import tabletop
from wildlands.rulesets.fringe import attack
from wildlands.rulesets.fringe.attack import FringePlan, FringeSheet, Matchup
from wildlands.rulesets.fringe.definitions import Fighter, FringeArmor, FringeTuning, FringeWeapon
from wildlands.rulesets.tabletop import Marks, Tabletop
from wildlands.sim.commands import Attack, Command, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Awareness, Component, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Row, Section, Status
from wildlands.sim.ruleset import Act, Handler, Plan, Refused, Threat
from wildlands.sim.world import World

_WORDS = {"aim": ("take", "aim"), "dodge": ("dodge", ""), "all in": ("go", "all in"), "take cover": ("take", "cover")}


def _weapon(world: World, actor: Entity) -> FringeWeapon:
    return world.content[FringeWeapon][world.get(actor, FringeSheet).weapon]


def _in_melee(world: World, actor: Entity) -> bool:
    here = world.where(actor)
    return any(c.seen and distance(here, c.point) <= 1 for c in world.get(actor, Awareness).contacts.values())


def _special(world: World, actor: Entity, command: Special) -> Act:
    if command not in [option.command for option in world.rules.specials(world, actor)]:
        raise Refused("You cannot do that here.")

    def run() -> None:
        tabletop.lay(world, actor, actor, command.name)
        world.emit(Did(actor, *_WORDS[command.name]))

    return Act((tabletop.action if command.name == "take cover" else tabletop.whole_move)(world, actor), run)


class Fringe(Tabletop):
    id = "fringe"
    name = "FL:O skirmish"
    summary = (
        "Attack dice against armour dice, each a d10 rolled under a stat. One move or aim, and one attack, a turn."
    )
    role: type[Role] = Fighter
    weapons, armors = FringeWeapon, FringeArmor
    kinds: tuple[type[Definition], ...] = (FringeWeapon, FringeArmor, Fighter)
    tunings: tuple[type[Tuning], ...] = (FringeTuning,)
    components: tuple[type[Component], ...] = (FringeSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _special}

    def equip(self, content: Content, role: Fighter, dice: Dice | None) -> list[Component]:
        weapon = role.weapon or content.tuning(FringeTuning).bare_hands
        return [FringeSheet(role.attack, role.defence, role.health, role.health, weapon, role.armor), Marks()]

    def status(self, world: World, actor: Entity) -> Status:
        sheet = world.get(actor, FringeSheet)
        return Status(
            Gauge("Health", sheet.health, sheet.most_health),
            "healthy" if sheet.health == sheet.most_health else "wounded",
            tabletop.turn_gauges(world, actor),
            _weapon(world, actor).name,
            armor=world.content[FringeArmor][sheet.armor].name if sheet.armor else "",
            poise=list(tabletop.marks(world, actor)),
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        sheet, weapon = world.get(actor, FringeSheet), _weapon(world, actor)
        armor = Matchup.of(world, actor, actor, weapon).armor
        return [
            Section("Stats", [Row("Attack", str(sheet.attack)), Row("Defence", str(sheet.defence))]),
            Section("Dice", [Row("Weapon", str(weapon.dice + weapon.scope)), Row("Armour", str(armor))]),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        return ActionPoints(world.content.tuning(FringeTuning).move, 1)

    def specials(self, world: World, actor: Entity) -> list[Option]:
        if _in_melee(world, actor):
            utility = [
                Option("A", "All in: +1 attack, -1 defence", Special("all in"), "before attacking"),
                Option("D", "Dodge: +1 defence, -1 attack", Special("dodge"), "instead of attacking"),
            ]
        else:
            utility = [Option("A", "Aim: +1 die", Special("aim"), "before attacking")]
        return [*utility, Option("K", "Take cover: +1 defence", Special("take cover"), "instead of attacking")]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        return [Strike(target) if _weapon(world, actor).melee else Shoot(target)]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        tuning, weapon, target = world.content.tuning(FringeTuning), _weapon(world, actor), command.target
        if command == Strike(target):
            tabletop.require_reach(world, actor, target)
            weapon = weapon if weapon.melee else world.content[FringeWeapon][tuning.bare_hands]
        elif command != Shoot(target):
            raise Refused("These rules have only the plain attack.")
        elif weapon.melee:
            raise Refused("You have no gun in hand.")
        price, noise = tabletop.action(world, actor), 0 if weapon.melee else tuning.noise
        return FringePlan(world, actor, target, price, noise, Matchup.of(world, actor, target, weapon))

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        return attack.threat(Matchup.of(world, actor, target, _weapon(world, actor)))

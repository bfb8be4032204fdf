"""`twod6` behind the ruleset seam."""

from collections.abc import Mapping, Sequence

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.rulesets import tabletop
from wildlands.rulesets.tabletop import Marks, Tabletop
from wildlands.rulesets.twod6 import attack, harm
from wildlands.rulesets.twod6.attack import Matchup, Suppression, TwoD6Plan
from wildlands.rulesets.twod6.definitions import TwoD6Armor, TwoD6Tuning, TwoD6Weapon, Warrior
from wildlands.rulesets.twod6.dice import DEATH
from wildlands.rulesets.twod6.harm import Body, TwoD6Sheet
from wildlands.sim.commands import Aid, Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Component, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Row, Section, Status
from wildlands.sim.ruleset import Act, Contest, Handler, Plan, Refused, Threat
from wildlands.sim.world import System, World

_LEVELS = ("healthy", "grazed", "wounded", "badly hurt", "critical", "near death")


def _weapon(world: World, actor: Entity) -> TwoD6Weapon:
    return world.content[TwoD6Weapon][world.get(actor, TwoD6Sheet).weapon]


def _aim(world: World, actor: Entity, command: Special) -> Act:
    if command not in [option.command for option in world.rules.specials(world, actor)]:
        raise Refused("You cannot do that.")

    def run() -> None:
        tabletop.lay(world, actor, actor, "aim", -world.content.tuning(TwoD6Tuning).aim)
        world.emit(Did(actor, "take", "aim"))

    return Act(tabletop.whole_move(world, actor), run)


class TwoD6(Tabletop):
    id = "twod6"
    name = "2d6"
    summary = (
        "2d6 against a target number, with recoil and hit locations. Most fights end in a knock-out, and bleeding."
    )
    role: type[Role] = Warrior
    weapons, armors = TwoD6Weapon, TwoD6Armor
    kinds: tuple[type[Definition], ...] = (TwoD6Weapon, TwoD6Armor, Warrior)
    tunings: tuple[type[Tuning], ...] = (TwoD6Tuning,)
    components: tuple[type[Component], ...] = (TwoD6Sheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _aim, Aid: harm.aid}
    systems: Sequence[System] = (harm.bleed,)

    def equip(self, content: Content, role: Warrior, dice: Dice | None) -> list[Component]:
        targets = {"guns": role.guns, "melee": role.melee, "medic": role.medic}
        weapon = role.weapon or content.tuning(TwoD6Tuning).bare_hands
        return [
            TwoD6Sheet(role.bod, role.wil, role.strength, targets, role.edge, role.edge, weapon, role.armor),
            Marks(),
        ]

    def status(self, world: World, actor: Entity) -> Status:
        sheet, body = world.get(actor, TwoD6Sheet), Body.of(world, actor)
        warnings = {
            "bleeding": sheet.bleeding,
            f"wounds +{body.level - 1}": body.level > 1,
            "tired +1": body.fatigue > body.stamina,
        }
        return Status(
            Gauge("Body", max(0, DEATH * sheet.bod - sheet.damage), DEATH * sheet.bod),
            _LEVELS[min(DEATH, body.level)],
            [
                Gauge("Wind", max(0, 2 * body.stamina - sheet.fatigue), 2 * body.stamina),
                *[Gauge("Edge", sheet.edge, sheet.most_edge, is_luck=True)] * bool(sheet.most_edge),
                *tabletop.turn_gauges(world, actor),
            ],
            _weapon(world, actor).name,
            armor=world.content[TwoD6Armor][sheet.armor].name if sheet.armor else "",
            warnings=[name for name, present in warnings.items() if present],
            poise=[*tabletop.marks(world, actor), *["running"] * attack.is_running(world, actor)],
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        sheet, weapon = world.get(actor, TwoD6Sheet), _weapon(world, actor)
        armor = world.content[TwoD6Armor][sheet.armor].armor if sheet.armor else 0
        body = {"BOD": sheet.bod, "WIL": sheet.wil, "STR": sheet.strength, "Armour": armor}
        reach = [] if weapon.melee else [Row("Range", "/".join(map(str, weapon.range)))]
        return [
            Section("Body", [Row(label, str(value)) for label, value in body.items()]),
            Section("Targets", [Row(skill.capitalize(), f"{target}+") for skill, target in sheet.targets.items()]),
            Section("Weapon", [Row("Damage", str(weapon.damage)), Row("Piercing", str(weapon.piercing)), *reach]),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        return ActionPoints(
            max(2, world.content.tuning(TwoD6Tuning).move - 2 * max(0, Body.of(world, actor).level - 1)), 1
        )

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        return float(kind != "awareness")  # the unwary can be come at from behind

    def begin_turn(self, world: World, actor: Entity) -> None:
        world.get(actor, TwoD6Sheet).steps = 0
        super().begin_turn(world, actor)

    def after_step(self, world: World, actor: Entity) -> None:
        world.get(actor, TwoD6Sheet).steps += 1

    def specials(self, world: World, actor: Entity) -> list[Option]:
        label = f"Aim: -{world.content.tuning(TwoD6Tuning).aim} to the target number"
        return [] if _weapon(world, actor).melee else [Option("A", label, Special("aim"), "before attacking")]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        weapon = _weapon(world, actor)
        if weapon.melee:
            return [Strike(target)]
        near = distance(world.where(actor), world.where(target)) <= 1
        shots = (Shoot(target, mode=mode) for mode in weapon.modes)
        return [*shots, *[Feat(target, "suppress")] * ("auto" in weapon.modes), *[Strike(target)] * near]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        tuning, weapon, target = world.content.tuning(TwoD6Tuning), _weapon(world, actor), command.target
        price = tabletop.action(world, actor)
        if command == Strike(target):
            tabletop.require_reach(world, actor, target)
            weapon = weapon if weapon.melee else world.content[TwoD6Weapon][tuning.bare_hands]
            return TwoD6Plan(world, actor, target, price, 0, Matchup.of(world, actor, target, weapon, "single"))
        if command not in self.attacks(world, actor, target):
            raise Refused(f"The {weapon.name} cannot do that under these rules.")
        if (apart := distance(world.where(actor), world.where(target))) > weapon.range[2]:
            raise Refused(f"Out of range: {apart} tiles, and the {weapon.name} carries {weapon.range[2]}.")
        if not isinstance(command, Shoot):
            return Suppression(world, actor, target, price, tuning.noise)
        return TwoD6Plan(
            world, actor, target, price, tuning.noise, Matchup.of(world, actor, target, weapon, command.mode)
        )

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        weapon = _weapon(world, actor)
        return attack.threat(Matchup.of(world, actor, target, weapon, weapon.modes[0]))

    def needs_aid(self, world: World, patient: Entity) -> bool:
        return world.get(patient, TwoD6Sheet).bleeding

"""`twod6` as the simulation sees it."""

from collections.abc import Mapping, Sequence

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.rulesets import marks, plans, tabletop
from wildlands.rulesets.marks import Marks
from wildlands.rulesets.tabletop import Tabletop, sheet_rows
from wildlands.rulesets.twod6 import attack, harm
from wildlands.rulesets.twod6.attack import Matchup, Suppression, TwoD6Plan
from wildlands.rulesets.twod6.definitions import TwoD6Armor, TwoD6Tuning, TwoD6Weapon, Warrior
from wildlands.rulesets.twod6.dice import DEATH
from wildlands.rulesets.twod6.harm import Body, TwoD6Sheet
from wildlands.sim.commands import Aid, Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Component, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Section, Status
from wildlands.sim.ruleset import Act, Contest, Handler, Plan, Refused, Threat
from wildlands.sim.world import System, World

_CONDITIONS = ("healthy", "grazed", "wounded", "badly hurt", "critical", "near death")  # by wound level
_TILES_LOST_PER_WOUND = 2
_SHORTEST_MOVE = 2  # tiles


def _weapon(world: World, actor: Entity) -> TwoD6Weapon:
    return world.content[TwoD6Weapon][world.get(actor, TwoD6Sheet).weapon]


def _aim(world: World, actor: Entity, command: Special) -> Act:
    if not tabletop.is_offered(world, actor, command):
        raise Refused("You cannot do that.")

    def run() -> None:
        marks.lay(world, actor, actor, "aim", -world.content.tuning(TwoD6Tuning).aim)
        world.emit(Did(actor, "take", "aim"))

    return Act(tabletop.move_price(world, actor), run)


def _warnings(sheet: TwoD6Sheet, body: Body) -> list[str]:
    warnings = []
    if sheet.bleeding:
        warnings.append("bleeding")
    if body.wound_penalty:
        warnings.append(f"wounds +{body.wound_penalty}")
    if body.is_tired:
        warnings.append("tired +1")
    return warnings


class TwoD6(Tabletop):
    """Rules with fire modes, hit locations and bleeding. The `Ruleset` protocol says what each method is for."""

    id = "twod6"
    name = "2d6"
    summary = (
        "2d6 against a target number, with recoil and hit locations. Most fights end in a knock-out, and bleeding."
    )
    role: type[Role] = Warrior
    weapons = TwoD6Weapon
    armors = TwoD6Armor
    kinds: tuple[type[Definition], ...] = (TwoD6Weapon, TwoD6Armor, Warrior)
    tunings: tuple[type[Tuning], ...] = (TwoD6Tuning,)
    components: tuple[type[Component], ...] = (TwoD6Sheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _aim, Aid: harm.aid}
    systems: Sequence[System] = (harm.bleed,)

    def equip(self, content: Content, role: Warrior, dice: Dice | None) -> list[Component]:
        """Copies the template onto a sheet. Nothing is rolled."""
        sheet = TwoD6Sheet(
            bod=role.bod,
            wil=role.wil,
            strength=role.strength,
            targets={"guns": role.guns, "melee": role.melee, "medic": role.medic},
            edge=role.edge,
            most_edge=role.edge,
            weapon=role.weapon or content.tuning(TwoD6Tuning).bare_hands,
            armor=role.armor,
        )
        return [sheet, Marks()]

    def status(self, world: World, actor: Entity) -> Status:
        """Shows damage and fatigue as what is left before death and collapse."""
        sheet = world.get(actor, TwoD6Sheet)
        body = Body.of(world, actor)
        gauges = [Gauge("Wind", max(0, body.most_fatigue - body.fatigue), body.most_fatigue)]
        if sheet.most_edge:
            gauges.append(Gauge("Edge", sheet.edge, sheet.most_edge, is_luck=True))
        poise = list(marks.on(world, actor))
        if attack.is_running(world, actor):
            poise.append("running")
        return Status(
            health=Gauge("Body", max(0, body.fatal_damage - body.damage), body.fatal_damage),
            condition=_CONDITIONS[min(DEATH, body.level)],
            gauges=gauges + tabletop.turn_gauges(world, actor),
            weapon=_weapon(world, actor).name,
            armor=world.content[TwoD6Armor][sheet.armor].name if sheet.armor else "",
            warnings=_warnings(sheet, body),
            poise=poise,
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        """Shows their attributes, the target number of each skill, and their weapon."""
        sheet = world.get(actor, TwoD6Sheet)
        weapon = _weapon(world, actor)
        body = {"BOD": sheet.bod, "WIL": sheet.wil, "STR": sheet.strength, "Armour": harm.armor_of(world, actor)}
        targets = {skill.capitalize(): f"{target}+" for skill, target in sheet.targets.items()}
        weapon_rows = sheet_rows({"Damage": weapon.damage, "Piercing": weapon.piercing})
        if not weapon.melee:
            weapon_rows.append(tabletop.range_row(weapon.range))
        return [
            Section("Body", sheet_rows(body)),
            Section("Targets", sheet_rows(targets)),
            Section("Weapon", weapon_rows),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """Wounds shorten the move."""
        tiles_lost = _TILES_LOST_PER_WOUND * Body.of(world, actor).wound_penalty
        move = world.content.tuning(TwoD6Tuning).move - tiles_lost
        return ActionPoints(points=max(_SHORTEST_MOVE, move), actions=1)

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        """Nobody notices what is behind them, so the unwary can be surprised. Every other contest is won."""
        return 0.0 if kind == "awareness" else 1.0

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Someone who ran counts as running until now."""
        world.get(actor, TwoD6Sheet).steps = 0
        super().begin_turn(world, actor)

    def after_step(self, world: World, actor: Entity) -> None:
        """Counts the step, to tell walking from running."""
        world.get(actor, TwoD6Sheet).steps += 1

    def specials(self, world: World, actor: Entity) -> list[Option]:
        """Anyone with a gun can aim."""
        if _weapon(world, actor).melee:
            return []
        label = f"Aim: -{world.content.tuning(TwoD6Tuning).aim} to the target number"
        return [Option("A", label, Special("aim"), "before attacking")]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """A gunman has each fire mode, suppression if the gun is automatic, and a punch if the target is in reach."""
        weapon = _weapon(world, actor)
        if weapon.melee:
            return [Strike(target)]
        offered: list[Attack] = [Shoot(target, mode=mode) for mode in weapon.modes]
        if "auto" in weapon.modes:
            offered.append(Feat(target, "suppress"))
        if plans.distance_between(world, actor, target) <= 1:
            offered.append(Strike(target))
        return offered

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """A gunman who strikes does so with bare hands."""
        tuning = world.content.tuning(TwoD6Tuning)
        weapon = _weapon(world, actor)
        target = command.target
        price = tabletop.action_price(world, actor)
        if command == Strike(target):
            plans.require_reach(world, actor, target)
            if not weapon.melee:
                weapon = world.content[TwoD6Weapon][tuning.bare_hands]
            matchup = Matchup.of(world, actor, target, weapon, "single")
            return TwoD6Plan(world, actor, target, price, noise=0, matchup=matchup)

        if command not in self.attacks(world, actor, target):
            raise Refused(f"The {weapon.name} cannot do that under these rules.")
        if refusal := plans.range_refusal(plans.distance_between(world, actor, target), weapon.name, weapon.range[-1]):
            raise Refused(refusal)
        if isinstance(command, Shoot):
            matchup = Matchup.of(world, actor, target, weapon, command.mode)
            return TwoD6Plan(world, actor, target, price, tuning.noise, matchup)
        return Suppression(world, actor, target, price, tuning.noise)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """The plain attack is in the weapon's first fire mode."""
        weapon = _weapon(world, actor)
        return attack.threat(Matchup.of(world, actor, target, weapon, weapon.modes[0]))

    def needs_aid(self, world: World, patient: Entity) -> bool:
        """Only bleeding can be treated."""
        return world.get(patient, TwoD6Sheet).bleeding

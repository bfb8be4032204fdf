"""`hotcold` behind the ruleset seam."""

from collections.abc import Mapping

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.rulesets import tabletop
from wildlands.rulesets.hotcold import attack, harm
from wildlands.rulesets.hotcold.attack import WILES, Matchup, WeaponPlan, WilePlan
from wildlands.rulesets.hotcold.definitions import ATTRIBUTE_OF, HotArmor, HotRole, HotTuning, HotWeapon
from wildlands.rulesets.hotcold.harm import HotSheet
from wildlands.rulesets.tabletop import Marks, Tabletop
from wildlands.sim.commands import Aid, Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Actor, Component, Dying, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Row, Section, Status
from wildlands.sim.ruleset import Act, Handler, Plan, Price, Refused, Threat
from wildlands.sim.world import World

_AREA = "area fire"
_UP = Option("K", "Go up: a hot die for your defence", Special("up"), "instead of attacking")


def _weapon(world: World, actor: Entity) -> HotWeapon:
    return world.content[HotWeapon][world.get(actor, HotSheet).weapon]


def _require_fit(world: World, actor: Entity) -> None:
    if world.find(actor, Dying):
        raise Refused("The dying can only move, and give first aid.")


def _go_up(world: World, actor: Entity, command: Special) -> Act:
    if command != _UP.command:
        raise Refused("These rules have no such action.")
    _require_fit(world, actor)

    def run() -> None:
        tabletop.lay(world, actor, actor, "up")
        world.emit(Did(actor, "go", "on the defensive"))

    return Act(tabletop.action(world, actor), run)


def _is_stymied(world: World, actor: Entity, target: Entity, *, auto: bool = False) -> bool:
    matchup = Matchup.of(world, actor, target, _weapon(world, actor), auto=auto)
    return matchup.sums(*tabletop.cover_of(world, actor, target)).stymied


def _caught(world: World, actor: Entity, command: Attack) -> list[Entity]:
    """Everyone whom a shot is rolled against. Raises `Refused`."""
    weapon, tuning, target = _weapon(world, actor), world.content.tuning(HotTuning), command.target
    there = world.where(target)
    if weapon.melee:
        raise Refused("You have no gun in hand.")
    if (apart := distance(world.where(actor), there)) > weapon.range[2]:
        raise Refused(f"Out of range: {apart} tiles, and the {weapon.name} carries {weapon.range[2]}.")
    if command == Feat(target, _AREA):
        if not _is_stymied(world, actor, target):
            raise Refused("Only the stymied fire at an area.")
        near = (e for e, _ in world.each(Actor) if world.is_up(e) and distance(world.where(e), there) <= 1)
        return [target, *(other for other in near if other not in (actor, target))]
    if not isinstance(command, Shoot) or command not in (Shoot(target), Shoot(target, mode="auto", also=command.also)):
        raise Refused("These rules have no such attack.")
    if command.mode == "auto" and not weapon.autofire:
        raise Refused(f"The {weapon.name} has no autofire.")
    tabletop.require_sweep(world, command, tuning.sweep)
    if _is_stymied(world, actor, target, auto=command.mode == "auto"):
        raise Refused("At a skill of 0 or less you are stymied, and can fire only at an area.")
    return [target, *command.also]


class HotCold(Tabletop):
    id = "hotcold"
    name = "Hot and cold"
    summary = "One roll of two d10s settles both hit and harm. Four wounds kill, and a taunt can stymie a marksman."
    role: type[Role] = HotRole
    weapons, armors = HotWeapon, HotArmor
    kinds: tuple[type[Definition], ...] = (HotWeapon, HotArmor, HotRole)
    tunings: tuple[type[Tuning], ...] = (HotTuning,)
    components: tuple[type[Component], ...] = (HotSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _go_up, Aid: harm.aid}

    def equip(self, content: Content, role: HotRole, dice: Dice | None) -> list[Component]:
        skills = {skill: role.skills.get(skill, 0) + getattr(role, of) // 3 for skill, of in ATTRIBUTE_OF.items()}
        return [
            HotSheet(skills, role.endurance, role.weapon or content.tuning(HotTuning).bare_hands, role.armor),
            Marks(),
        ]

    def status(self, world: World, actor: Entity) -> Status:
        sheet, now, dying = world.get(actor, HotSheet), harm.condition(world, actor), world.find(actor, Dying)
        warnings = {"dying": dying, "impaired -3": now.impairments, "weapon not ready": sheet.unready}
        laid = tabletop.marks(world, actor)
        return Status(
            Gauge("Life", harm.DEAD - sheet.wounds, harm.DEAD),
            "dying" if dying else "impaired" if now.impairments else "wounded" if sheet.wounds else "healthy",
            [
                Gauge("Shock", min(sheet.shock, 2 * now.shock_impairs), 2 * now.shock_impairs),
                *tabletop.turn_gauges(world, actor),
            ],
            _weapon(world, actor).name,
            armor=world.content[HotArmor][sheet.armor].name if sheet.armor else "",
            warnings=[name for name, present in warnings.items() if present],
            poise=[
                *(f"{name} {-2 * levels}" if name in WILES else name for name, levels in laid.items()),
                *([f"{dying.rounds} rounds left"] if dying else []),
            ],
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        sheet, weapon = world.get(actor, HotSheet), _weapon(world, actor)
        armor = world.content[HotArmor][sheet.armor].armor if sheet.armor else 0
        reach = [] if weapon.melee else [Row("Range", "/".join(map(str, weapon.range)))]
        return [
            Section("Skills", [Row(name.replace("_", " ").capitalize(), str(n)) for name, n in sheet.skills.items()]),
            Section("Toughness", [Row("Endurance", str(sheet.endurance)), Row("Armour", str(armor))]),
            Section("Weapon", [Row("Damage", str(weapon.damage)), Row("Sights", str(weapon.sights)), *reach]),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        return ActionPoints(world.content.tuning(HotTuning).move, 1)

    def specials(self, world: World, actor: Entity) -> list[Option]:
        return [_UP]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        weapon, wiles = _weapon(world, actor), [Feat(target, name) for name in WILES]
        if weapon.melee:
            return [Strike(target), *wiles]
        if _is_stymied(world, actor, target):
            return [Feat(target, _AREA), *wiles]
        others = tabletop.sweep(world, actor, target, world.content.tuning(HotTuning).sweep) * weapon.autofire
        return [Shoot(target), *[Shoot(target, mode="auto", also=others)] * bool(others), *wiles]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        tuning, weapon, target = world.content.tuning(HotTuning), _weapon(world, actor), command.target
        _require_fit(world, actor)
        if skill := next((skill for skill in WILES if command == Feat(target, skill)), None):
            if distance(world.where(actor), world.where(target)) > tuning.voice:
                raise Refused(f"They must be within {tuning.voice} tiles to hear it.")
            return WilePlan(world, actor, target, tabletop.action(world, actor), tuning.voice, skill)
        if command == Strike(target):
            tabletop.require_reach(world, actor, target)
            weapon, caught = weapon if weapon.melee else world.content[HotWeapon][tuning.bare_hands], [target]
        else:
            caught = _caught(world, actor, command)
        price = tabletop.action(world, actor)
        if world.get(actor, HotSheet).unready:
            price = Price(tabletop.whole_move(world, actor, "Readying your weapon").points, 1)
        auto = isinstance(command, Shoot) and command.mode == "auto"
        matchups = {other: Matchup.of(world, actor, other, weapon, auto=auto) for other in caught}
        matchups = {other: each._replace(wild=isinstance(command, Feat)) for other, each in matchups.items()}
        return WeaponPlan(world, actor, target, price, 0 if weapon.melee else tuning.noise, matchups, auto)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        price = Price(self.allowance(world, actor).points * world.get(actor, HotSheet).unready, 1)
        return attack.threat(Matchup.of(world, actor, target, _weapon(world, actor)), price)

    def needs_aid(self, world: World, patient: Entity) -> bool:
        return world.find(patient, Dying) is not None

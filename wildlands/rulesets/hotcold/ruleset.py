"""`hotcold` as the simulation sees it."""

from collections.abc import Mapping

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.dice import Dice
from wildlands.rulesets import marks, plans, tabletop
from wildlands.rulesets.hotcold import attack, harm, interactions
from wildlands.rulesets.hotcold.attack import Matchup, WeaponPlan
from wildlands.rulesets.hotcold.definitions import ATTRIBUTE_OF, HotArmor, HotRole, HotTuning, HotWeapon, Skill
from wildlands.rulesets.hotcold.harm import HotSheet
from wildlands.rulesets.hotcold.interactions import InteractionPlan
from wildlands.rulesets.marks import Marks
from wildlands.rulesets.tabletop import ONE_ACTION, Tabletop, sheet_rows
from wildlands.sim.commands import Aid, Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Actor, Component, Dying, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Option, Section, Status
from wildlands.sim.ruleset import Act, Handler, Plan, Price, Refused, Threat
from wildlands.sim.world import World

_AREA_FIRE = "area fire"
_GO_UP = Option("K", "Go up: a hot die for your defence", Special("up"), "instead of attacking")


def _weapon(world: World, actor: Entity) -> HotWeapon:
    return world.content[HotWeapon][world.get(actor, HotSheet).weapon]


def _require_not_dying(world: World, actor: Entity) -> None:
    if world.find(actor, Dying):
        raise Refused("The dying can only move, and give first aid.")


def _go_up(world: World, actor: Entity, command: Special) -> Act:
    if not tabletop.is_offered(world, actor, command):
        raise Refused("These rules have no such action.")
    _require_not_dying(world, actor)

    def run() -> None:
        marks.lay(world, actor, actor, "up")
        world.emit(Did(actor, "go", "on the defensive"))

    return Act(tabletop.action_price(world, actor), run)


def _is_stymied(world: World, actor: Entity, target: Entity, *, auto: bool = False) -> bool:
    matchup = Matchup.of(world, actor, target, _weapon(world, actor), auto=auto)
    return matchup.totals(*plans.cover_and_distance(world, actor, target)).stymied


def _caught_in_area(world: World, actor: Entity, target: Entity) -> list[Entity]:
    """Returns the target and everyone who is beside them, friend or enemy. Raises `Refused`."""
    if not _is_stymied(world, actor, target):
        raise Refused("Only the stymied fire at an area.")
    caught = [target]
    for other, _ in world.each(Actor):
        if other not in (actor, target) and world.is_up(other) and plans.distance_between(world, other, target) <= 1:
            caught.append(other)
    return caught


def _caught_by_shot(world: World, actor: Entity, command: Attack) -> list[Entity]:
    """Returns everyone whom a shot is rolled against. Raises `Refused`."""
    weapon = _weapon(world, actor)
    target = command.target
    if weapon.melee:
        raise Refused("You have no gun in hand.")
    if refusal := plans.range_refusal(plans.distance_between(world, actor, target), weapon.name, weapon.range[-1]):
        raise Refused(refusal)
    if command == Feat(target, _AREA_FIRE):
        return _caught_in_area(world, actor, target)

    if not isinstance(command, Shoot) or command not in (Shoot(target), Shoot(target, mode="auto", also=command.also)):
        raise Refused("These rules have no such attack.")
    auto = command.mode == "auto"
    if auto and not weapon.autofire:
        raise Refused(f"The {weapon.name} has no autofire.")
    plans.require_sweep(world, command, world.content.tuning(HotTuning).sweep)
    if _is_stymied(world, actor, target, auto=auto):
        raise Refused("At a skill of 0 or less you are stymied, and can fire only at an area.")
    return [target, *command.also]


def _plan_weapon_attack(world: World, actor: Entity, command: Attack) -> Plan:
    tuning = world.content.tuning(HotTuning)
    weapon = _weapon(world, actor)
    target = command.target
    if command == Strike(target):
        plans.require_reach(world, actor, target)
        caught = [target]
        if not weapon.melee:
            weapon = world.content[HotWeapon][tuning.bare_hands]
    else:
        caught = _caught_by_shot(world, actor, command)

    if world.get(actor, HotSheet).unready:
        price = tabletop.whole_turn_price(world, actor, "Readying your weapon")
    else:
        price = tabletop.action_price(world, actor)
    noise = 0 if weapon.melee else tuning.noise
    auto = isinstance(command, Shoot) and command.mode == "auto"
    area_fire = isinstance(command, Feat)
    matchups = {victim: Matchup.of(world, actor, victim, weapon, auto=auto, area_fire=area_fire) for victim in caught}
    return WeaponPlan(world, actor, target, price, noise, matchups, auto)


def _plan_interaction(world: World, actor: Entity, target: Entity, skill: Skill) -> Plan:
    earshot = world.content.tuning(HotTuning).voice
    if plans.distance_between(world, actor, target) > earshot:
        raise Refused(f"They must be within {earshot} tiles to hear it.")
    return InteractionPlan(world, actor, target, tabletop.action_price(world, actor), noise=earshot, skill=skill)


def _condition_name(world: World, actor: Entity) -> str:
    condition = harm.condition(world, actor)
    if world.find(actor, Dying):
        return "dying"
    if condition.impairments:
        return "impaired"
    return "wounded" if condition.wounds else "healthy"


def _warnings(world: World, actor: Entity) -> list[str]:
    warnings = []
    if world.find(actor, Dying):
        warnings.append("dying")
    if harm.condition(world, actor).impairments:
        warnings.append(f"impaired {harm.IMPAIRMENT}")
    if world.get(actor, HotSheet).unready:
        warnings.append("weapon not ready")
    return warnings


def _poise(world: World, actor: Entity) -> list[str]:
    penalties = interactions.penalties(world, actor)
    poise = [f"{name} {penalties[name]}" if name in penalties else name for name in marks.on(world, actor)]
    if dying := world.find(actor, Dying):
        poise.append(f"{dying.rounds} rounds left")
    return poise


class HotCold(Tabletop):
    """Rules in which words are weapons too. The `Ruleset` protocol says what each method is for."""

    id = "hotcold"
    name = "Hot and cold"
    summary = "One roll of two d10s settles both hit and harm. Four wounds kill, and a taunt can stymie a marksman."
    role: type[Role] = HotRole
    weapons = HotWeapon
    armors = HotArmor
    kinds: tuple[type[Definition], ...] = (HotWeapon, HotArmor, HotRole)
    tunings: tuple[type[Tuning], ...] = (HotTuning,)
    components: tuple[type[Component], ...] = (HotSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: _go_up, Aid: harm.aid}

    def equip(self, content: Content, role: HotRole, dice: Dice | None) -> list[Component]:
        """Each skill is its points plus a third of its attribute."""
        skills = {}
        for skill, attribute in ATTRIBUTE_OF.items():
            skills[skill] = role.skills.get(skill, 0) + getattr(role, attribute) // 3
        weapon = role.weapon or content.tuning(HotTuning).bare_hands
        return [HotSheet(skills, role.endurance, weapon, role.armor), Marks()]

    def status(self, world: World, actor: Entity) -> Status:
        """Shows the wounds that they can still take, and their shock out of what would fell them."""
        sheet = world.get(actor, HotSheet)
        most_shock = harm.IMPAIRMENTS_TO_FALL * world.content.tuning(HotTuning).shock_impairs
        return Status(
            health=Gauge("Life", harm.DEAD - sheet.wounds, harm.DEAD),
            condition=_condition_name(world, actor),
            gauges=[Gauge("Shock", min(sheet.shock, most_shock), most_shock), *tabletop.turn_gauges(world, actor)],
            weapon=_weapon(world, actor).name,
            armor=world.content[HotArmor][sheet.armor].name if sheet.armor else "",
            warnings=_warnings(world, actor),
            poise=_poise(world, actor),
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        """Shows their skills, their toughness and their weapon."""
        sheet = world.get(actor, HotSheet)
        weapon = _weapon(world, actor)
        skills = {skill.replace("_", " ").capitalize(): total for skill, total in sheet.skills.items()}
        weapon_rows = sheet_rows({"Damage": weapon.damage, "Sights": weapon.sights})
        if not weapon.melee:
            weapon_rows.append(tabletop.range_row(weapon.range))
        return [
            Section("Skills", sheet_rows(skills)),
            Section("Toughness", sheet_rows({"Endurance": sheet.endurance, "Armour": harm.armor_of(world, actor)})),
            Section("Weapon", weapon_rows),
        ]

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """Everyone has the same move, however hurt."""
        return ActionPoints(points=world.content.tuning(HotTuning).move, actions=1)

    def specials(self, world: World, actor: Entity) -> list[Option]:
        """The only one is going on the defensive, which the source calls being up."""
        return [_GO_UP]

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """Offers what the weapon can do, and then the three interactions."""
        weapon = _weapon(world, actor)
        offered: list[Attack]
        if weapon.melee:
            offered = [Strike(target)]
        elif _is_stymied(world, actor, target):
            offered = [Feat(target, _AREA_FIRE)]
        else:
            offered = [Shoot(target)]
            others = plans.sweep(world, actor, target, world.content.tuning(HotTuning).sweep)
            if weapon.autofire and others:
                offered.append(Shoot(target, mode="auto", also=others))
        offered += [Feat(target, skill) for skill in interactions.VERBS]
        return offered

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """The dying can attack neither with weapons nor with words."""
        _require_not_dying(world, actor)
        for skill in interactions.VERBS:
            if command == Feat(command.target, skill):
                return _plan_interaction(world, actor, command.target, skill)
        return _plan_weapon_attack(world, actor, command)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """An attack with a fumbled weapon costs the move as well."""
        price = ONE_ACTION
        if world.get(actor, HotSheet).unready:
            price = Price(points=self.allowance(world, actor).points, actions=1)
        return attack.threat(Matchup.of(world, actor, target, _weapon(world, actor)), price)

    def needs_aid(self, world: World, patient: Entity) -> bool:
        """Only the dying can be treated."""
        return world.find(patient, Dying) is not None

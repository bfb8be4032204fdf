"""`delta` as the simulation sees it. An attack with a secondary weapon is a `Feat` that bears the weapon's name."""

from collections.abc import Mapping

from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.rulesets import marks, plans, tabletop
from wildlands.rulesets.delta import attack, specials, talents
from wildlands.rulesets.delta.attack import DeltaPlan, Matchup
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaRole, DeltaTuning, DeltaWeapon, Shield
from wildlands.rulesets.delta.sheet import (
    PRIMARY,
    SECONDARY,
    DeltaSheet,
    equip,
    screen_of,
    sections,
    status,
    weapons_of,
)
from wildlands.rulesets.marks import Marks
from wildlands.rulesets.tabletop import Tabletop
from wildlands.sim.commands import Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Component, Entity
from wildlands.sim.ruleset import BasicAction, Handler, Plan, Price, Refused, Threat
from wildlands.sim.world import World


def _range_refusal(world: World, actor: Entity, target: Entity, weapon: DeltaWeapon) -> str | None:
    return attack.range_refusal(world.content, weapon, plans.distance_between(world, actor, target))


def _primary_attack(world: World, actor: Entity, target: Entity, weapon: DeltaWeapon) -> Attack:
    if weapon.melee:
        return Strike(target)
    if weapon.grip != "heavy":
        return Shoot(target)
    others = plans.sweep(world, actor, target, world.content.tuning(DeltaTuning).sweep)
    return Shoot(target, also=tuple(other for other in others if not _range_refusal(world, actor, other, weapon)))


def _weapon_for(world: World, actor: Entity, command: Attack) -> tuple[DeltaWeapon, int]:
    """Returns the weapon that a command uses, and the place of the one that is then in hand. Raises `Refused`."""
    tuning = world.content.tuning(DeltaTuning)
    weapons = weapons_of(world, actor)
    target = command.target
    if command == Strike(target):
        for place, weapon in enumerate(weapons):
            if weapon.melee:
                return weapon, place
        return world.content[DeltaWeapon][tuning.bare_hands], world.get(actor, DeltaSheet).held
    if len(weapons) > 1 and command == Feat(target, weapons[SECONDARY].name):
        return weapons[SECONDARY], SECONDARY

    primary = weapons[PRIMARY]
    if not isinstance(command, Shoot) or command != Shoot(target, also=command.also):
        raise Refused("These rules have no such attack.")
    if primary.melee:
        raise Refused("Your main weapon is not a gun.")
    if command.also and primary.grip != "heavy":
        raise Refused("Only a heavy weapon can take several targets.")
    plans.require_sweep(world, command, tuning.sweep)
    return primary, PRIMARY


class Delta(Tabletop):
    """Rules with shields, talents and drones. The `Ruleset` protocol says what each method is for."""

    id = "delta"
    name = "Delta"
    summary = "The gap between two dice is the number of hits. Shields leak and recharge, so fire must be concentrated."
    role: type[Role] = DeltaRole
    weapons = DeltaWeapon
    armors = DeltaArmor
    kinds: tuple[type[Definition], ...] = (DeltaWeapon, DeltaArmor, Shield, DeltaRole)
    tunings: tuple[type[Tuning], ...] = (DeltaTuning,)
    components: tuple[type[Component], ...] = (DeltaSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: specials.handle}

    equip = staticmethod(equip)
    status = staticmethod(status)
    sheet = staticmethod(sections)
    specials = staticmethod(specials.options)

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """Flyers and power armour have moves of their own, and a turret has none."""
        sheet = world.get(actor, DeltaSheet)
        tuning = world.content.tuning(DeltaTuning)
        if sheet.drone == "turret":
            move = 0
        elif sheet.drone == "flyer":
            move = tuning.flyer_move
        elif world.content[DeltaArmor][sheet.armor].powered:
            move = tuning.powered_move
        else:
            move = tuning.move
        return ActionPoints(points=move, actions=1)

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        """A turret can neither step nor work a door."""
        if world.get(actor, DeltaSheet).drone == "turret":
            raise Refused("A turret cannot move.")
        return super().price(world, actor, chore)

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Recharges the actor's shield, unless it is jammed."""
        if "jammed" not in marks.on(world, actor):
            sheet = world.get(actor, DeltaSheet)
            sheet.charge = screen_of(world, actor).recharged(sheet.charge)
        super().begin_turn(world, actor)

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        """Offers each weapon, with one that is in range first, and then a punch and the actor's talents."""
        weapons = weapons_of(world, actor)
        primary = weapons[PRIMARY]
        offered = [_primary_attack(world, actor, target, primary)]
        if len(weapons) > 1:
            secondary = weapons[SECONDARY]
            offered.append(Feat(target, secondary.name))
            if _range_refusal(world, actor, target, primary) and not _range_refusal(world, actor, target, secondary):
                offered.reverse()
        has_blade = any(weapon.melee for weapon in weapons)
        if not has_blade and plans.distance_between(world, actor, target) <= 1:
            offered.append(Strike(target))
        return [*offered, *talents.feats(world, actor, target)]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """Drawing a one-handed weapon is free, but changing back to a larger one takes the move."""
        secondary_names = [weapon.name for weapon in weapons_of(world, actor)[SECONDARY:]]
        if isinstance(command, Feat) and command.name not in secondary_names:
            return talents.plan(world, actor, command)

        weapon, held = _weapon_for(world, actor, command)
        targets = [command.target]
        if isinstance(command, Shoot):
            targets += command.also
        for target in targets:
            if refusal := _range_refusal(world, actor, target, weapon):
                raise Refused(refusal)

        changes_back = held == PRIMARY and world.get(actor, DeltaSheet).held == SECONDARY
        if changes_back and weapon.grip != "one-handed":
            price = tabletop.whole_turn_price(world, actor, f"Changing back to the {weapon.name}")
        else:
            price = tabletop.action_price(world, actor)
        noise = 0 if weapon.melee else world.content.tuning(DeltaTuning).noise
        matchups = {target: Matchup.of(world, actor, target, weapon) for target in targets}
        return DeltaPlan(world, actor, command.target, price, noise, matchups, held)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """Counts both weapons, since either can be used in any turn."""
        return attack.threat(tuple(Matchup.of(world, actor, target, weapon) for weapon in weapons_of(world, actor)))

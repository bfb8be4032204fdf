"""`delta` behind the ruleset seam."""

from collections.abc import Mapping

from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.people import Role, Stance
from wildlands.core.grid.points import distance
from wildlands.rulesets import tabletop
from wildlands.rulesets.delta import attack, talents
from wildlands.rulesets.delta.attack import DeltaPlan, Matchup
from wildlands.rulesets.delta.definitions import DeltaArmor, DeltaRole, DeltaTuning, DeltaWeapon, Shield
from wildlands.rulesets.delta.sheet import DeltaSheet, equip, screen_of, sections, status
from wildlands.rulesets.tabletop import Marks, Tabletop
from wildlands.sim.commands import Attack, Command, Feat, Shoot, Special, Strike
from wildlands.sim.components import ActionPoints, Component, Entity
from wildlands.sim.rows import Option
from wildlands.sim.ruleset import BasicAction, Handler, Plan, Price, Refused, Threat
from wildlands.sim.world import World


def _weapons(world: World, actor: Entity) -> list[DeltaWeapon]:
    return [world.content[DeltaWeapon][id] for id in world.get(actor, DeltaSheet).weapons]


def _chosen(world: World, actor: Entity, command: Attack) -> tuple[DeltaWeapon, int]:
    """The weapon that a command uses, and the one that is then in hand. Raises `Refused`."""
    weapons, target = _weapons(world, actor), command.target
    if command == Strike(target):
        blade = next((n for n, weapon in enumerate(weapons) if weapon.melee), None)
        fists = world.content[DeltaWeapon][world.content.tuning(DeltaTuning).bare_hands]
        return (fists, world.get(actor, DeltaSheet).held) if blade is None else (weapons[blade], blade)
    if command == Feat(target, weapons[-1].name) and len(weapons) > 1:
        return weapons[1], 1
    if not isinstance(command, Shoot) or command != Shoot(target, also=command.also):
        raise Refused("These rules have no such attack.")
    if weapons[0].melee:
        raise Refused("Your main weapon is not a gun.")
    if command.also and weapons[0].grip != "heavy":
        raise Refused("Only a heavy weapon can take several targets.")
    tabletop.require_sweep(world, command, world.content.tuning(DeltaTuning).sweep)
    return weapons[0], 0


class Delta(Tabletop):
    id = "delta"
    name = "Delta"
    summary = "The gap between two dice is the number of hits. Shields leak and recharge, so fire must be concentrated."
    role: type[Role] = DeltaRole
    weapons, armors = DeltaWeapon, DeltaArmor
    kinds: tuple[type[Definition], ...] = (DeltaWeapon, DeltaArmor, Shield, DeltaRole)
    tunings: tuple[type[Tuning], ...] = (DeltaTuning,)
    components: tuple[type[Component], ...] = (DeltaSheet, Marks)
    handlers: Mapping[type[Command], Handler] = {Special: talents.special}

    equip = staticmethod(equip)
    status = staticmethod(status)
    sheet = staticmethod(sections)

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        sheet, tuning = world.get(actor, DeltaSheet), world.content.tuning(DeltaTuning)
        walk = tuning.powered_move if world.content[DeltaArmor][sheet.armor].powered else tuning.move
        return ActionPoints({"flyer": tuning.flyer_move, "turret": 0}.get(sheet.drone or "", walk), 1)

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        if world.get(actor, DeltaSheet).drone == "turret":
            raise Refused("A turret cannot move.")
        return super().price(world, actor, chore)

    def begin_turn(self, world: World, actor: Entity) -> None:
        if "jammed" not in tabletop.marks(world, actor):
            sheet = world.get(actor, DeltaSheet)
            sheet.charge = screen_of(world, actor).recharged(sheet.charge)
        super().begin_turn(world, actor)

    def specials(self, world: World, actor: Entity) -> list[Option]:
        return list(talents.options(world, actor))

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        (main, *others), apart = _weapons(world, actor), distance(world.where(actor), world.where(target))
        heavy = main.grip == "heavy"
        swept = tabletop.sweep(world, actor, target, world.content.tuning(DeltaTuning).sweep) if heavy else ()
        reached = tuple(e for e in swept if not self._out_of_range(world, actor, e, main))
        offered: list[tuple[Attack, DeltaWeapon]] = [
            (Strike(target) if main.melee else Shoot(target, also=reached), main)
        ]
        offered += [(Feat(target, other.name), other) for other in others]
        offered.sort(key=lambda pair: self._out_of_range(world, actor, target, pair[1]) is not None)
        punch = [Strike(target)] * (apart <= 1 and not any(weapon.melee for _, weapon in offered))
        return [*(command for command, _ in offered), *punch, *talents.feats(world, actor, target)]

    def _out_of_range(self, world: World, actor: Entity, target: Entity, weapon: DeltaWeapon) -> str | None:
        return Matchup.of(world, actor, target, weapon).refusal(distance(world.where(actor), world.where(target)))

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        if isinstance(command, Feat) and command.name not in (weapon.name for weapon in _weapons(world, actor)[1:]):
            return talents.plan(world, actor, command)
        weapon, held = _chosen(world, actor, command)
        targets = (command.target, *(command.also if isinstance(command, Shoot) else ()))
        for refusal in filter(None, (self._out_of_range(world, actor, target, weapon) for target in targets)):
            raise Refused(refusal)
        price = tabletop.action(world, actor)
        if held < world.get(actor, DeltaSheet).held and weapon.grip != "one-handed":
            price = Price(tabletop.whole_move(world, actor, f"Changing back to the {weapon.name}").points, 1)
        noise = 0 if weapon.melee else world.content.tuning(DeltaTuning).noise
        matchups = {target: Matchup.of(world, actor, target, weapon) for target in targets}
        return DeltaPlan(world, actor, command.target, price, noise, matchups, held)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        return attack.threat(tuple(Matchup.of(world, actor, target, weapon) for weapon in _weapons(world, actor)))

"""`fringe` behind the ruleset seam.

The utility action is a budget of points, one for each tile of the move. Aiming, dodging and going all in take the
whole of it, so none can be mixed with a move. The interaction is the budget's one action.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.people import Role, Stance
from wildlands.grid.points import Point, distance
from wildlands.grid.sight import SIGHT
from wildlands.rules.dice import Dice
from wildlands.rulesets.fringe.attack import FringePlan, FringeSheet, attack_dice, defence_dice, odds, worth
from wildlands.rulesets.fringe.definitions import Fighter, FringeArmor, FringeTuning, FringeWeapon
from wildlands.sim.commands import Attack, Command, Shoot, Special, Strike
from wildlands.sim.components import Budget, Component, Entity, Item, Mind
from wildlands.sim.events import Did
from wildlands.sim.rows import Gauge, Move, Option, Readiness, Row, Section, Status
from wildlands.sim.ruleset import Act, Chore, Contest, Handler, Plan, Price, Refused, Threat
from wildlands.sim.world import System, World

_FEARLESS = 10_000  # more than any shock: these rules have no morale
_WORDS = {"aim": ("take", "aim"), "dodge": ("dodge", ""), "all in": ("go", "all in"), "take cover": ("take", "cover")}


def _move(world: World) -> int:
    return world.content.tuning(FringeTuning).move


def _interaction(world: World, actor: Entity) -> Price:
    """It also ends a move that has begun: going on afterwards would be a second one."""
    left = world.get(actor, Budget).points
    return Price(left if left < _move(world) else 0, 1)


def _in_melee(world: World, actor: Entity) -> bool:
    here = world.where(actor)
    return any(c.seen and distance(here, c.point) <= 1 for c in world.get(actor, Mind).contacts.values())


def _special(world: World, actor: Entity, command: Special) -> Act:
    if command not in [option.command for option in world.rules.specials(world, actor)]:
        raise Refused("You cannot do that here.")
    if command.name != "take cover" and world.get(actor, Budget).points < _move(world):
        raise Refused("You have used this turn's utility action.")

    def run() -> None:
        world.get(actor, FringeSheet).stances.append(command.name)
        world.emit(Did(actor, *_WORDS[command.name]))

    return Act(_interaction(world, actor) if command.name == "take cover" else Price(_move(world)), run)


class Fringe:
    id = "fringe"
    role: type[Role] = Fighter
    kinds: tuple[type[Definition], ...] = (FringeWeapon, FringeArmor, Fighter)
    tunings: tuple[type[Tuning], ...] = (FringeTuning,)
    components: tuple[type[Component], ...] = (FringeSheet,)
    handlers: Mapping[type[Command], Handler] = {Special: _special}
    systems: Sequence[System] = ()

    def equip(self, content: Content, role: Fighter, dice: Dice | None) -> list[Component]:
        weapon = role.weapon or content.tuning(FringeTuning).bare_hands
        return [FringeSheet(role.attack, role.defence, role.health, role.health, weapon, role.armor)]

    def style(self, content: Content, role: Fighter) -> str:
        return "rifles" if role.weapon and not content[FringeWeapon][role.weapon].melee else "striking"

    def status(self, world: World, actor: Entity) -> Status:
        sheet, budget = world.get(actor, FringeSheet), world.get(actor, Budget)
        return Status(
            Gauge("Health", sheet.health, sheet.most_health),
            "healthy" if sheet.health == sheet.most_health else "wounded",
            [Gauge("Move", budget.points, _move(world)), Gauge("Act", budget.actions, 1)],
            world.content[FringeWeapon][sheet.weapon].name,
            armor=world.content[FringeArmor][sheet.armor].name if sheet.armor else "",
            warnings=list(sheet.stances),
        )

    def sheet(self, world: World, actor: Entity) -> list[Section]:
        sheet = world.get(actor, FringeSheet)
        return [Section("Stats", [Row("Attack", str(sheet.attack)), Row("Defence", str(sheet.defence))])]

    def describe(self, world: World, owner: Entity, item: Item) -> list[Row]:
        return []

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        return 1.0  # nobody hides, and nobody is held

    def night_sight(self, world: World, actor: Entity) -> int:
        return SIGHT

    def courage(self, world: World, actor: Entity) -> int:
        return _FEARLESS

    def is_fluent(self, world: World, actor: Entity, stat: str) -> bool:
        return False

    def after_step(self, world: World, actor: Entity) -> None:
        pass

    def snap(self, world: World, actor: Entity, target: Entity, at: Point, fired: int = 0) -> Plan | None:
        return None

    def initiative(self, world: World, actor: Entity) -> int:
        return 0  # so the order goes by lot

    def allowance(self, world: World, actor: Entity) -> Budget:
        return Budget(_move(world), 1)

    def begin_turn(self, world: World, actor: Entity) -> None:
        world.get(actor, FringeSheet).stances.clear()

    def price(self, world: World, actor: Entity, chore: Chore) -> Price:
        if chore not in ("step", "door"):
            raise Refused("These rules have no such action.")
        return Price(1)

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
        melee = world.content[FringeWeapon][world.get(actor, FringeSheet).weapon].melee
        return [Strike(target) if melee else Shoot(target)]

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        content, sheet, tuning = world.content, world.get(actor, FringeSheet), world.content.tuning(FringeTuning)
        weapon = content[FringeWeapon][sheet.weapon]
        if command not in (Shoot(command.target), Strike(command.target)):
            raise Refused("These rules have only the plain attack.")
        if isinstance(command, Shoot) and weapon.melee:
            raise Refused("You have no gun in hand.")
        if isinstance(command, Strike) and not weapon.melee:
            weapon = content[FringeWeapon][tuning.bare_hands]
        here, there = world.where(actor), world.where(command.target)
        apart, cover = distance(here, there), world.terrain.cover(there, here)
        if weapon.melee and apart > 1:
            raise Refused("Out of reach: a blow needs the next tile.")
        attack = attack_dice(sheet, weapon, apart)
        defence = defence_dice(content, world.get(command.target, FringeSheet), apart, cover)
        noise = 0 if weapon.melee else tuning.noise
        return FringePlan(world, actor, command.target, weapon, attack, defence, _interaction(world, actor), noise)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        sheet, victim = world.get(actor, FringeSheet), world.get(target, FringeSheet)
        weapon = world.content[FringeWeapon][sheet.weapon]
        hit, value = np.zeros((2, 3, SIGHT + 1))
        # The dice change only where a band ends, so each stretch of distances is worked out once.
        starts = [1] if weapon.melee else sorted({1, 2, *(min(SIGHT, end + 1) for end in weapon.bands)})
        for apart, end in zip(starts, [*starts[1:], 2 if weapon.melee else SIGHT + 1], strict=True):
            for cover in range(3):
                defence = defence_dice(world.content, victim, apart, cover)
                chances = odds(sheet, attack_dice(sheet, weapon, apart), victim, defence)
                hit[cover, apart:end], value[cover, apart:end] = 1 - chances[0], worth(chances, victim)
        return Threat(hit, value, Price(0, 1), not weapon.melee)

    def threat_with(self, world: World, actor: Entity, target: Entity, weapon: Item | None) -> Threat:
        return self.threat(world, actor, target, "standing")  # nobody carries a second weapon

    def moves(self, world: World, actor: Entity, target: Entity | None) -> list[Move]:
        return []

    def stances(self, world: World, actor: Entity, target: Entity) -> list[Readiness]:
        return []

    def needs_aid(self, world: World, patient: Entity) -> bool:
        return False

    def health(self, world: World, actor: Entity) -> float:
        sheet = world.get(actor, FringeSheet)
        return sheet.health / sheet.most_health

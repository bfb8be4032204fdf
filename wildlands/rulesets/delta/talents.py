"""What a `delta` fighter can do besides attack: psionics, hacks, gadgets, and orders to drones."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from wildlands.core.grid.points import distance
from wildlands.rulesets import tabletop
from wildlands.rulesets.delta import dice
from wildlands.rulesets.delta.definitions import DeltaTuning, DeltaWeapon, Order
from wildlands.rulesets.delta.dice import Die, Volley
from wildlands.rulesets.delta.sheet import DeltaSheet, screen_of
from wildlands.sim.commands import Feat, Special
from wildlands.sim.components import Actor, AiMemory, Entity
from wildlands.sim.events import Befell, Did, Urged, Wavered
from wildlands.sim.rows import Option, Preview, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World

# Each feat's verb, and what comes of it.
_FEATS = {
    "mark": ("reach for {}'s mind", "your side rolls at an advantage"),
    "jam shield": ("hack {}'s shield", "it does not recharge"),
    "hijack": ("hack", "it changes sides"),
}
_ORDERS: dict[Order, tuple[str, str]] = {
    "attack": ("G", "attack"),
    "hold": ("O", "hold still"),
    "come": ("I", "come here"),
}


def feats(world: World, actor: Entity, target: Entity) -> list[Feat]:
    talent, victim = world.get(actor, DeltaSheet).talent, world.get(target, DeltaSheet)
    able = {
        "mark": talent == "psion",
        "jam shield": talent == "hacker" and victim.charge and screen_of(world, target).recharge,
        "hijack": talent == "hacker" and victim.drone,
    }
    return [Feat(target, name) for name in able if able[name]]


@dataclass
class FeatPlan(tabletop.TablePlan):
    """It works if a d12 and the bonus beat the die that resists. Armour and cover are no help."""

    name: str

    def _terms(self) -> dict[str, int]:
        gap = self.world.get(self.actor, DeltaSheet).skill - self.world.get(self.target, DeltaSheet).evasion
        locks = -self.world.content.tuning(DeltaTuning).hijack * (self.name == "hijack")
        return tabletop.tidy({f"skill gap of {gap}": dice.bonus(gap), "its locks": locks})

    def _volley(self) -> Volley:
        die = Die(12, int("foresight" in tabletop.marks(self.world, self.actor)))
        return Volley(die, sum(self._terms().values()), Die(self.world.content.tuning(DeltaTuning).resistance), 1)

    def chance(self) -> float:
        return dice.mean_hits(self._volley())

    def worth(self) -> float:
        friends, screen = len(self.world.friends_of(self.actor)[:3]), screen_of(self.world, self.target)
        missing = min(screen.recharge, screen.size - self.world.get(self.target, DeltaSheet).charge)
        worths = {"mark": 0.08 * friends, "jam shield": 0.03 * missing * friends, "hijack": 1.5}
        return (
            self.chance() * worths[self.name] * (self.name == "hijack" or not tabletop.marks(self.world, self.target))
        )

    def preview(self) -> Preview:
        notes = [
            Row("you roll", str(self._volley().die)),
            Row("to beat", str(self._volley().evasion)),
            Row("then", _FEATS[self.name][1]),
        ]
        return tabletop.feat_preview(self.name, self.chance(), self._terms(), {}, notes)

    def resolve(self, *, reaction: bool = False) -> None:
        world, target, volley, stream = self.world, self.target, self._volley(), self.world.dice("combat")
        passed = volley.hits(volley.die.roll(stream), volley.evasion.roll(stream)) > 0
        world.emit(Urged(self.actor, target, _FEATS[self.name][0], self.name, self.chance(), passed))
        if passed and self.name == "hijack":
            drone = world.get(target, Actor)
            drone.side, drone.ai = world.get(self.actor, Actor).side, world.content.tuning(DeltaTuning).orders["attack"]
            detection.reconsider(world)
            world.emit(Wavered(target, "recruited"))
        elif passed:
            tabletop.lay(world, self.actor, target, "marked" if self.name == "mark" else "jammed")
            world.emit(Befell(target, *(("stand", "marked") if self.name == "mark" else ("stop", "recharging"))))


def plan(world: World, actor: Entity, command: Feat) -> FeatPlan:
    if command not in feats(world, actor, command.target):
        raise Refused("You cannot do that to them.")
    if distance(world.where(actor), world.where(command.target)) > (
        reach := world.content.tuning(DeltaTuning).talent_range
    ):
        raise Refused(f"They must be within {reach} tiles.")
    return FeatPlan(world, actor, command.target, tabletop.action(world, actor), 0, command.name)


def _drones(world: World, actor: Entity) -> list[Entity]:
    """That would take their orders."""
    friends = () if world.get(actor, DeltaSheet).drone else world.friends_of(actor)
    return [friend for friend in friends if world.get(friend, DeltaSheet).drone]


def options(world: World, actor: Entity) -> Iterator[Option]:
    sheet, tuning = world.get(actor, DeltaSheet), world.content.tuning(DeltaTuning)
    if screen_of(world, actor).size:
        yield Option("R", f"Reboot: the shield comes up at {tuning.reboot}", Special("reboot"), "before attacking")
    if sheet.talent == "psion":
        yield Option("A", "Foresee: attack at an advantage", Special("foresee"), "before attacking")
    if sheet.deflector:
        yield Option("D", f"Deflect: +{tuning.deflector} protection from shots", Special("deflect"), "before attacking")
    if len(sheet.weapons) > 1:
        yield Option("B", f"Swap: to the {world.content[DeltaWeapon][sheet.weapons[1]].name}", Special("swap"))
    for order, (key, words) in _ORDERS.items() if _drones(world, actor) else ():
        if order in tuning.orders:
            yield Option(key, f"Drones, {words}", Special(order), "instead of attacking" if order == "attack" else None)


def special(world: World, actor: Entity, command: Special) -> Act:
    if command not in [option.command for option in options(world, actor)]:
        raise Refused("You cannot do that.")
    sheet, tuning = world.get(actor, DeltaSheet), world.content.tuning(DeltaTuning)

    def act(price: Price, change: Callable[[], None], *words: str) -> Act:
        def run() -> None:
            change()
            world.emit(Did(actor, *words))

        return Act(price, run)

    if order := next((order for order in _ORDERS if order == command.name), None):
        return act(
            _order_price(world, actor, order),
            partial(_order, world, actor, order),
            "tell",
            f"the drones to {_ORDERS[order][1]}",
        )
    if command.name == "swap":
        if sheet.held:
            raise Refused("It is in your hand. To change back, attack with your main weapon before moving.")
        return act(Price(), partial(setattr, sheet, "held", 1), "change", "weapons")
    if command.name == "reboot" and sheet.charge:
        raise Refused("Your shield is still up.")
    if not world.rules.allowance(world, actor).points:
        raise Refused("That takes the place of a move, and you have none.")
    price = tabletop.whole_move(world, actor)
    if command.name == "reboot":
        charge = min(tuning.reboot, screen_of(world, actor).size)
        return act(price, partial(setattr, sheet, "charge", charge), "reboot", "the shield")
    if command.name == "foresee":
        return act(price, partial(tabletop.lay, world, actor, actor, "foresight"), "look", "a moment ahead")
    return act(
        price, partial(tabletop.lay, world, actor, actor, "deflecting", tuning.deflector), "raise", "a deflector"
    )


def _order_price(world: World, actor: Entity, order: Order) -> Price:
    ai = world.content.tuning(DeltaTuning).orders[order]
    if order == "attack" and all(world.get(drone, Actor).ai == ai for drone in _drones(world, actor)):
        raise Refused("They are attacking already.")
    return tabletop.action(world, actor)


def _order(world: World, actor: Entity, order: Order) -> None:
    for drone in _drones(world, actor):
        world.get(drone, Actor).ai = world.content.tuning(DeltaTuning).orders[order]
        world.attach(drone, AiMemory(world.where(actor if order == "come" else drone)))

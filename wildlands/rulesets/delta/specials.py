"""What a `delta` fighter can do that has no target: work a gadget, foresee, change weapons, or order drones."""

from wildlands.rulesets import marks, tabletop
from wildlands.rulesets.delta.definitions import DeltaTuning, Order
from wildlands.rulesets.delta.sheet import SECONDARY, DeltaSheet, screen_of, weapons_of
from wildlands.sim.commands import Special
from wildlands.sim.components import Actor, AiMemory, Entity
from wildlands.sim.events import Did
from wildlands.sim.rows import Option
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.world import World

_ORDER_KEYS: dict[Order, str] = {"attack": "G", "hold": "O", "come": "I"}
_ORDER_WORDS: dict[Order, str] = {"attack": "attack", "hold": "hold still", "come": "come here"}


def options(world: World, actor: Entity) -> list[Option]:
    """Returns what the actor has the gear, the talent or the drones for. Some may yet be refused."""
    sheet = world.get(actor, DeltaSheet)
    tuning = world.content.tuning(DeltaTuning)
    offered = []
    if screen_of(world, actor).size:
        label = f"Reboot: the shield comes up at {tuning.reboot}"
        offered.append(Option("R", label, Special("reboot"), "before attacking"))
    if sheet.talent == "psion":
        offered.append(Option("A", "Foresee: attack at an advantage", Special("foresee"), "before attacking"))
    if sheet.deflector:
        label = f"Deflect: +{tuning.deflector} protection from shots"
        offered.append(Option("G", label, Special("deflect"), "before attacking"))
    if len(sheet.weapons) > 1:
        offered.append(Option("B", f"Swap: to the {weapons_of(world, actor)[SECONDARY].name}", Special("swap")))
    if _drones_of(world, actor):
        offered += [_order_option(order) for order in _ORDER_KEYS if order in tuning.orders]
    return offered


def _order_option(order: Order) -> Option:
    option = Option(_ORDER_KEYS[order], f"Drones, {_ORDER_WORDS[order]}", Special(order))
    if order == "attack":
        return option._replace(purpose="instead of attacking")  # the only order that the AI gives
    return option


def handle(world: World, actor: Entity, command: Special) -> Act:
    """Checks any of the `options`, and returns its act. Raises `Refused`."""
    if not tabletop.is_offered(world, actor, command):
        raise Refused("You cannot do that.")
    for order in _ORDER_KEYS:
        if order == command.name:
            return _give_order(world, actor, order)
    handlers = {"swap": _swap, "reboot": _reboot, "foresee": _foresee, "deflect": _deflect}
    return handlers[command.name](world, actor)


def _move_price(world: World, actor: Entity) -> Price:
    """A turret has no move to give up, and must not have these for nothing."""
    if not world.rules.allowance(world, actor).points:
        raise Refused("That takes the place of a move, and you have none.")
    return tabletop.move_price(world, actor)


def _swap(world: World, actor: Entity) -> Act:
    sheet = world.get(actor, DeltaSheet)
    if sheet.held == SECONDARY:
        raise Refused("It is in your hand. To change back, attack with your main weapon before moving.")

    def run() -> None:
        sheet.held = SECONDARY
        world.emit(Did(actor, "change", "weapons"))

    return Act(Price(), run)


def _reboot(world: World, actor: Entity) -> Act:
    sheet = world.get(actor, DeltaSheet)
    if sheet.charge:
        raise Refused("Your shield is still up.")

    def run() -> None:
        sheet.charge = min(world.content.tuning(DeltaTuning).reboot, screen_of(world, actor).size)
        world.emit(Did(actor, "reboot", "the shield"))

    return Act(_move_price(world, actor), run)


def _foresee(world: World, actor: Entity) -> Act:
    def run() -> None:
        marks.lay(world, actor, actor, "foresight")
        world.emit(Did(actor, "look", "a moment ahead"))

    return Act(_move_price(world, actor), run)


def _deflect(world: World, actor: Entity) -> Act:
    def run() -> None:
        marks.lay(world, actor, actor, "deflecting", world.content.tuning(DeltaTuning).deflector)
        world.emit(Did(actor, "raise", "a deflector"))

    return Act(_move_price(world, actor), run)


def _drones_of(world: World, actor: Entity) -> list[Entity]:
    """Returns the drones that would take the actor's orders. None takes orders from another drone."""
    if world.get(actor, DeltaSheet).drone:
        return []
    return [friend for friend in world.friends_of(actor) if world.get(friend, DeltaSheet).drone]


def _give_order(world: World, actor: Entity, order: Order) -> Act:
    """An order gives each drone an archetype and a post, and the AI does the rest."""
    archetype = world.content.tuning(DeltaTuning).orders[order]
    if order == "attack" and all(world.get(drone, Actor).ai == archetype for drone in _drones_of(world, actor)):
        raise Refused("They are attacking already.")

    def run() -> None:
        for drone in _drones_of(world, actor):
            world.get(drone, Actor).ai = archetype
            post = world.where(actor if order == "come" else drone)
            world.attach(drone, AiMemory(post))
        world.emit(Did(actor, "tell", f"the drones to {_ORDER_WORDS[order]}"))

    return Act(tabletop.action_price(world, actor), run)

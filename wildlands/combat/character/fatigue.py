"""Loads, sprinting and getting one's breath back."""

from math import ceil, fsum

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import holdings
from wildlands.combat.tuning import StenTuning
from wildlands.core.body import MAX_PENALTY
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import ActionPoints, Actor, Entity, Kit
from wildlands.sim.events import Did, Suffered
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import limits
from wildlands.sim.world import World

_RECOVERY_PER_STRAIN = 3  # levels of Recovery for each extra point of strain shed in a round


@cached_per_entity
def load(world: World, actor: Entity) -> tuple[float, int]:
    """The kilograms that they carry, and how many they can without slowing, with what help they have."""
    content = world.content
    tuning = content.tuning(StenTuning)
    sheet = world.get(actor, Sheet)
    items = world.get(actor, Kit).items
    carried = fsum(kits.weight(content, item) for item in items if not kits.is_mounted(content, item))
    capacity = tuning.carry + tuning.carry_per_strength * sheet.levels["strength"]
    capacity += holdings.totals(world, actor).total("carry") + world.get(actor, Body).helped_with
    return carried, capacity


def overload(world: World, actor: Entity) -> int:
    """The AP that their load costs each turn."""
    carried, capacity = load(world, actor)
    return max(0, ceil((carried - capacity) / world.content.tuning(StenTuning).kilograms_per_ap))


def strain(world: World, actor: Entity, amount: int) -> None:
    """Adds strain, or sheds it if negative. Enough of it is a level of fatigue, and Endurance makes that take more."""
    body = world.get(actor, Body)
    per_level = world.content.tuning(StenTuning).strain_per_fatigue + world.get(actor, Sheet).levels["endurance"]
    fatigue_before = body.fatigue
    body.strain = max(0, min(body.strain + amount, MAX_PENALTY * per_level))
    body.fatigue = body.strain // per_level
    if body.fatigue > fatigue_before:
        world.emit(Suffered(actor, "tired"))


def require_not_sprinting(world: World, actor: Entity) -> None:
    """Raises `Refused` for an attack of any kind in a turn spent sprinting."""
    if world.get(actor, Body).sprinting:
        raise Refused("You cannot attack in a turn that you sprint.")


def sprint(world: World, actor: Entity) -> Act:
    """Gives extra AP for this turn, at the price of strain and of making no attack."""
    tuning = world.content.tuning(StenTuning)
    body = world.get(actor, Body)
    budget = world.get(actor, ActionPoints)
    if not world.clock.fighting:
        raise Refused("There is no hurry.")
    limits.require(world, actor, "move")
    if body.sprinting:
        raise Refused("You are already sprinting.")
    if world.get(actor, Actor).stance != "standing":
        raise Refused("Stand up first.")
    if budget.points < world.rules.allowance(world, actor).points - 1:  # the 1 is for standing up
        raise Refused("A sprint takes a whole turn.")
    if body.fatigue >= tuning.too_tired:
        raise Refused("You are too tired to sprint.")

    def run() -> None:
        body.sprinting = True
        budget.points += tuning.sprint_ap
        world.emit(Did(actor, "sprint"))
        strain(world, actor, tuning.sprint_strain + overload(world, actor))

    return Act(Price(), run)


def breathe(world: World) -> None:
    """Runs once a round. Fighting under too heavy a load tires, and anything else but sprinting rests."""
    for actor, body in world.each(Body):
        if not world.is_up(actor):
            continue
        excess = overload(world, actor) if world.clock.fighting else 0
        if excess:
            strain(world, actor, excess - 1)
        elif body.strain and not (body.sprinting and world.clock.fighting):
            shed = 1 + world.get(actor, Sheet).levels["recovery"] // _RECOVERY_PER_STRAIN
            strain(world, actor, -shed)

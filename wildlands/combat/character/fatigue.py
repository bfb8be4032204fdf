"""Loads, sprinting and getting one's breath back."""

from math import ceil, fsum

from wildlands.combat.character.sheet import Body, Sheet
from wildlands.combat.tuning import StenTuning
from wildlands.core.body import MAX_PENALTY
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Actor, Entity, Kit
from wildlands.sim.events import Did, Suffered
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.world import World


def load(world: World, actor: Entity) -> tuple[float, int]:
    """The kilograms that they carry, and how many they can without slowing."""
    content, tuning = world.content, world.content.tuning(StenTuning)
    carried = fsum(
        kits.weight(content, item) for item in world.get(actor, Kit).items if not kits.is_mounted(content, item)
    )
    sheet = world.get(actor, Sheet)
    return carried, tuning.carry + tuning.carry_per_strength * sheet.levels["strength"] + sheet.power("carry")


def overload(world: World, actor: Entity) -> int:
    """The AP that their load costs each turn."""
    carried, capacity = load(world, actor)
    return max(0, ceil((carried - capacity) / world.content.tuning(StenTuning).kilograms_per_ap))


def strain(world: World, actor: Entity, amount: int) -> None:
    body = world.get(actor, Body)
    step = world.content.tuning(StenTuning).strain_per_fatigue + world.get(actor, Sheet).levels["endurance"]
    body.strain = max(0, min(body.strain + amount, MAX_PENALTY * step))
    before, body.fatigue = body.fatigue, body.strain // step
    if body.fatigue > before:
        world.emit(Suffered(actor, "tired"))


def sprint(world: World, actor: Entity) -> Act:
    tuning, body, budget = world.content.tuning(StenTuning), world.get(actor, Body), world.get(actor, ActionPoints)
    if not world.clock.fighting:
        raise Refused("There is no hurry.")
    if body.sprinting or world.get(actor, Actor).stance != "standing":
        raise Refused("You are already sprinting." if body.sprinting else "Stand up first.")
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
    """Once a round. Fighting under too heavy a load tires; anything but sprinting rests."""
    for actor, body in world.each(Body):
        if not world.is_up(actor):
            continue
        if world.clock.fighting and (excess := overload(world, actor)):
            strain(world, actor, excess - 1)
        elif body.strain and not (body.sprinting and world.clock.fighting):
            strain(world, actor, -1 - world.get(actor, Sheet).levels["recovery"] // 3)

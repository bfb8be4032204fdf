"""What shots and blows have in common: a target in view, and everyone's attention afterwards."""

from wildlands.grid.points import octant
from wildlands.sim.commands import Attack
from wildlands.sim.components import Actor, Entity
from wildlands.sim.ruleset import Act, Plan, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def require_target(world: World, actor: Entity, attack: Attack) -> None:
    if not detection.sees(world, actor, attack.target):
        raise Refused("There is no enemy in view there.")


def carry_out(world: World, actor: Entity, attack: Attack, plan: Plan) -> Act:
    def run() -> None:
        world.get(actor, Actor).facing = octant(world.where(actor), world.where(attack.target))
        plan.resolve()
        if world.is_up(attack.target):
            detection.notice(world, attack.target, actor)
        detection.make_noise(world, actor, plan.noise)

    return Act(plan.price, run)

"""Going down, dying and coming round. How a body gets there is each ruleset's own wounds system."""

from wildlands.core.grid.points import neighbours
from wildlands.sim.components import Actor, Dying, Entity, State
from wildlands.sim.events import Died, Fell, Woke
from wildlands.sim.systems import action_points, detection, grapples
from wildlands.sim.world import World


def fall(world: World, victim: Entity, dying_rounds: int | None = None) -> None:
    """Puts someone down. With `dying_rounds`, they are dead after so many rounds without aid."""
    if dying_rounds is not None and not world.find(victim, Dying):
        world.attach(victim, Dying(dying_rounds))
    if world.is_up(victim):
        knock_out(world, victim, "down")
        world.emit(Fell(victim, dying=dying_rounds is not None))


def die(world: World, victim: Entity) -> None:
    """Kills someone outright."""
    world.detach(victim, Dying)
    was_up = world.is_up(victim)
    knock_out(world, victim, "dead")
    world.emit(Died(victim, was_up))


def knock_out(world: World, victim: Entity, state: State) -> None:
    """Takes someone out of the fight, and leaves them in this state."""
    actor = world.get(victim, Actor)
    actor.state = state
    actor.stance = "prone"
    action_points.empty(world, victim)
    grapples.let_go(world, victim)
    detection.forget(world, victim)


def wake(world: World, sleeper: Entity) -> None:
    """Brings someone round where they lie, or beside it if that tile is taken."""
    here = world.where(sleeper)
    for point in (here, *neighbours(here)):
        if world.terrain.is_open(point) and not world.standing_at(point):
            world.move(sleeper, point)
            world.get(sleeper, Actor).state = "up"
            world.emit(Woke(sleeper))
            detection.exchange_looks(world, sleeper)
            return


def count_down(world: World) -> None:
    """Once a round: the dying have one round less."""
    for victim, dying in world.each(Dying):
        dying.rounds -= 1
        if dying.rounds < 0:
            die(world, victim)

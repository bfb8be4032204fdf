"""Wounds that change from round to round: they bleed, or for a few people close by themselves."""

from wildlands.combat.character.sheet import Body, physique, spend_edge
from wildlands.combat.effects import holdings
from wildlands.combat.tuning import StenTuning
from wildlands.core.body import TORSO, after, is_mortal
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Bled, Suffered
from wildlands.sim.systems.dying import fall
from wildlands.sim.world import World


def cut(world: World, victim: Entity, part: int) -> None:
    """Makes a part bleed, or bleed faster. Machines, and people whose blood clots at once, are spared."""
    body = world.get(victim, Body)
    if holdings.totals(world, victim).total("clots") or physique(world, victim).machine:
        return
    if world.is_up(victim) and not any(body.bleeding):
        world.emit(Suffered(victim, "bleeding"))
    body.bleeding[part] += world.content.tuning(StenTuning).bleed


def bleed(world: World) -> None:
    """Runs once a round, for everyone."""
    for victim, body in world.each(Body):
        if any(body.untreated):
            _regenerate(world, victim, body)
        if any(body.bleeding) and world.get(victim, Actor).state != "dead":
            _lose_blood(world, victim, body)


def _regenerate(world: World, patient: Entity, body: Body) -> None:
    rate = holdings.totals(world, patient).total("mend")
    if rate and world.is_up(patient):
        body.heal([min(rate, fresh) for fresh in body.untreated])
        body.untreated = [max(0, fresh - rate) for fresh in body.untreated]


def _lose_blood(world: World, victim: Entity, body: Body) -> None:
    loss = [0] * len(body.hp)
    for part, rate in enumerate(body.bleeding):
        # Blood lost through a ruined limb is lost all the same.
        loss[part if body.hp[part] else TORSO] += rate
    hp = after(body.hp, loss)
    if is_mortal(hp) and spend_edge(world, victim):
        body.bleeding = [0] * len(hp)
        world.emit(Suffered(victim, "clotted"))
        return
    body.wound(hp)
    if world.is_up(victim):
        world.emit(Bled(victim, sum(loss)))
    if is_mortal(hp):
        fall(world, victim, world.content.tuning(StenTuning).dying_rounds)

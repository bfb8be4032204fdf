"""Wounds that change from round to round: they bleed, or for a few people close by themselves."""

from wildlands.combat.character.components import Body
from wildlands.combat.character.sheet import spend_edge
from wildlands.combat.effects import holdings, statuses
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.statuses import Status
from wildlands.core.body import PARTS, TORSO, after, is_mortal
from wildlands.sim.components import ActiveStatus, Actor, Entity
from wildlands.sim.events import Bled, Suffered
from wildlands.sim.systems.dying import fall
from wildlands.sim.world import World


def cut(world: World, victim: Entity, part: int) -> None:
    """Makes a part bleed, or bleed faster. Machines, and people whose blood clots at once, are spared."""
    tuning = world.content.tuning(StenTuning)
    was_bleeding = is_bleeding(world, victim)
    is_cut = statuses.inflict(world, victim, tuning.bleeding_status, tuning.bleed, part)
    if is_cut and world.is_up(victim) and not was_bleeding:
        world.emit(Suffered(victim, "bleeding"))


def can_bleed(world: World, victim: Entity) -> bool:
    """Whether a cut would do anything to them."""
    return statuses.can_take(world, victim, world.content[Status][world.content.tuning(StenTuning).bleeding_status])


def _open_wounds(world: World, victim: Entity) -> list[ActiveStatus]:
    return [active for active in statuses.of(world, victim) if world.content[Status][active.id].bleeds]


def is_bleeding(world: World, victim: Entity) -> bool:
    """Whether they have any status that bleeds."""
    return bool(_open_wounds(world, victim))


def rates(world: World, victim: Entity) -> list[int]:
    """The HP that each part loses in a round."""
    lost = [0] * len(PARTS)
    for active in _open_wounds(world, victim):
        for part in active.parts:
            lost[part] += 1
        lost[TORSO] += active.stacks - len(active.parts)  # someone who starts out bleeding was hit nowhere
    return lost


def stanch(world: World, victim: Entity) -> None:
    """Ends every status of theirs that bleeds."""
    for active in _open_wounds(world, victim):
        statuses.end(world, victim, active.id)


def bleed(world: World) -> None:
    """Runs once a round, for everyone."""
    for victim, body in world.each(Body):
        if any(body.untreated):
            _regenerate(world, victim, body)
        if is_bleeding(world, victim) and world.get(victim, Actor).state != "dead":
            _lose_blood(world, victim, body)


def _regenerate(world: World, patient: Entity, body: Body) -> None:
    rate = holdings.totals(world, patient).total("mend")
    if rate and world.is_up(patient):
        body.heal([min(rate, fresh) for fresh in body.untreated])
        body.untreated = [max(0, fresh - rate) for fresh in body.untreated]


def _lose_blood(world: World, victim: Entity, body: Body) -> None:
    loss = [0] * len(body.hp)
    for part, rate in enumerate(rates(world, victim)):
        # Blood lost through a ruined limb is lost all the same.
        loss[part if body.hp[part] else TORSO] += rate
    hp = after(body.hp, loss)
    if is_mortal(hp) and spend_edge(world, victim):
        stanch(world, victim)
        world.emit(Suffered(victim, "clotted"))
        return
    body.wound(hp)
    if world.is_up(victim):
        world.emit(Bled(victim, sum(loss)))
    if is_mortal(hp):
        fall(world, victim, world.content.tuning(StenTuning).dying_rounds)

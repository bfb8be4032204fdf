"""How statuses run their course in time that is not played out, such as a day on the road.

Nobody can act then, so they weaken but do not kill. Only what they do to their own holder's body counts.
"""

from wildlands.combat.character.components import Body
from wildlands.combat.effects import resolution, statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.statuses import Status
from wildlands.core.body import TORSO
from wildlands.sim.components import ActiveStatus, Entity
from wildlands.sim.world import World

_BODILY_VERBS = ("harm", "heal", "status", "cure", "strain")
_MOST_ROUNDS = 3000  # three of the longest statuses, one after another


def run(world: World, person: Entity, rounds: int) -> None:
    """Lets so many rounds pass for someone's statuses. It emits nothing.

    A status with no end acts for no longer than an unbound wound bleeds, and is still there afterwards.
    """
    events_before = len(world.events)
    statuses.cure_by(world, person, "peace")
    rounds_for_the_endless = world.content.tuning(StenTuning).clot_rounds
    for number in range(min(rounds, _MOST_ROUNDS)):
        acting = list(statuses.of(world, person))
        if number >= rounds_for_the_endless:
            acting = [active for active in acting if active.rounds is not None]
        if not acting:
            break
        for active in acting:
            _pass_a_round(world, person, active)
    del world.events[events_before:]


def _pass_a_round(world: World, person: Entity, active: ActiveStatus) -> None:
    status = world.content[Status][active.id]
    if statuses.find(world, person, active.id) is None:
        return  # another has just cured it
    if active.rounds == 0:
        statuses.end(world, person, active.id)
        _suffer(world, person, status, status.on_end)
        return
    if active.rounds:
        active.rounds -= 1
    for _ in range(active.stacks):
        _suffer(world, person, status, status.on_turn)


def _suffer(world: World, person: Entity, status: Status, effects: Effects) -> None:
    body = world.get(person, Body)
    bodily = [effect for effect in effects if effect.verb in _BODILY_VERBS]
    for each in list(resolution.reach(Occasion.on(world, status.name, person, person), bodily)):
        if each.person != person:
            continue
        if not each.effect.harm:
            resolution.carry_out(world, [each])
        elif world.dice("effects").chance(each.chance):
            hp = list(body.hp)
            hp[TORSO] = max(min(1, hp[TORSO]), hp[TORSO] - each.effect.harm)
            body.wound(hp)

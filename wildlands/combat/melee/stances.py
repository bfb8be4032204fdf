"""Guards, postures and footwork: techniques that last until the fighter's next turn."""

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import MeleeStance
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.arts import Technique
from wildlands.sim.commands import Poise
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Did
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import grapples
from wildlands.sim.world import World


def of(world: World, actor: Entity) -> MeleeStance:
    """The actor's `MeleeStance`. It is attached when it is first needed, and taken away by `lapse`."""
    if not world.find(actor, MeleeStance):
        world.attach(actor, MeleeStance())
    return world.get(actor, MeleeStance)


def announce(world: World, actor: Entity, phrase: str) -> None:
    """Tells of a stance or a combo. The first word of the phrase is a verb, for the log to inflect."""
    verb, _, rest = phrase.partition(" ")
    world.emit(Did(actor, verb, rest))


def adopt(world: World, actor: Entity, command: Poise) -> Act:
    """Takes up a stance. A fighter may have one posture, one guard and one footwork in a turn."""
    if command.move not in fighter(world, actor).known or not world.content[Technique][command.move].stance:
        raise Refused("You know no such stance.")
    move = world.content[Technique][command.move]
    _require_occasion(world, actor, move)

    def run() -> None:
        of(world, actor).stances.append(move.id)
        world.get(actor, ActionPoints).glide += move.steps
        announce(world, actor, move.verb or f"use {move.name}")
        fatigue.strain(world, actor, move.strain)

    return Act(Price(move.ap or 0), run, sudden=True)


def _require_occasion(world: World, actor: Entity, move: Technique) -> None:
    me = fighter(world, actor)
    so_far = world.find(actor, MeleeStance) or MeleeStance()
    if not world.clock.fighting:
        raise Refused("There is nobody to face.")
    if grapples.hold_of(world, actor) not in move.holds:
        raise Refused("Not from this position.")
    for id in so_far.stances:
        taken = world.content[Technique][id]
        if taken.stance == move.stance:
            raise Refused(f"You have chosen this turn's {move.stance}: {taken.name}.")
    if move.stance == "posture" and so_far.struck:
        raise Refused("Choose that before you strike.")
    if move.stance == "footwork" and me.prone:
        raise Refused("Not from the ground. Stand up first.")
    if move.strain and me.fatigue >= world.content.tuning(StenTuning).too_tired:
        raise Refused("You are too tired for that.")


def lapse(world: World, actor: Entity | None = None) -> None:
    """As a turn begins, its owner's stances end, and everyone's free steps. With the fighting over, all of them do."""
    techniques = world.content[Technique]
    for entity, melee_stance in world.each(MeleeStance):
        if entity == actor or not world.clock.fighting:
            world.detach(entity, MeleeStance)
        elif any(techniques[id].steps for id in melee_stance.stances):
            melee_stance.stances = [id for id in melee_stance.stances if not techniques[id].steps]

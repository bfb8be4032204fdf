"""Guards, postures and footwork: techniques that last until the fighter's next turn."""

from wildlands.combat.character import fatigue
from wildlands.combat.character.sheet import MeleeStance
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.arts import Technique
from wildlands.sim.commands import Poise
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Did
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import grapples
from wildlands.sim.world import World


def poised(world: World, actor: Entity) -> MeleeStance:
    if not world.find(actor, MeleeStance):
        world.attach(actor, MeleeStance())
    return world.get(actor, MeleeStance)


def adopt(world: World, actor: Entity, command: Poise) -> Act:
    techniques, me, now = (
        world.content[Technique],
        fighter(world, actor),
        world.find(actor, MeleeStance) or MeleeStance(),
    )
    if command.move not in me.known or not (move := techniques[command.move]).stance:
        raise Refused("You know no such stance.")
    if not world.clock.fighting:
        raise Refused("There is nobody to face.")
    if grapples.hold_of(world, actor) not in move.holds:
        raise Refused("Not from this position.")
    if taken := next((techniques[id] for id in now.stances if techniques[id].stance == move.stance), None):
        raise Refused(f"You have chosen this turn's {move.stance}: {taken.name}.")
    if move.stance == "posture" and now.struck:
        raise Refused("Choose that before you strike.")
    if move.stance == "footwork" and me.prone:
        raise Refused("Not from the ground. Stand up first.")
    if move.strain and me.fatigue >= world.content.tuning(StenTuning).too_tired:
        raise Refused("You are too tired for that.")

    def run() -> None:
        poised(world, actor).stances.append(move.id)
        world.get(actor, ActionPoints).glide += move.steps
        verb, _, rest = (move.verb or f"use {move.name}").partition(" ")
        world.emit(Did(actor, verb, rest))
        fatigue.strain(world, actor, move.strain)

    return Act(Price(move.ap or 0), run, sudden=True)


def lapse(world: World, actor: Entity | None = None) -> None:
    """As a turn begins, its owner's stances end, and everyone's free steps. With the fighting over, all of them do."""
    techniques = world.content[Technique]
    for who, now in world.each(MeleeStance):
        if who == actor or not world.clock.fighting:
            world.detach(who, MeleeStance)
        elif any(techniques[id].steps for id in now.stances):
            now.stances = [id for id in now.stances if not techniques[id].steps]

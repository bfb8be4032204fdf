"""What the player hears or sees of an enemy leader's orders."""

from wildlands.content.kinds.people import Doctrine
from wildlands.core.grid.points import COMPASS, distance, octant
from wildlands.game.log.lines import Line, sentence
from wildlands.game.log.wording import Wording
from wildlands.sim.components import Entity
from wildlands.sim.events import Called
from wildlands.sim.world import World


def is_overheard(world: World, party: list[Entity], call: Called) -> bool:
    """Whether anyone of the party is in earshot of a call that makes a sound."""
    if world.content[Doctrine][call.doctrine].voice == "signs" or call.actor not in world:
        return False
    there = world.where(call.actor)
    return any(distance(world.where(member), there) <= world.tuning.shout_noise for member in party)


def call_line(world: World, words: Wording, call: Called, unseen_by: Entity | None) -> Line:
    """Tells a call. If the party cannot see the speaker, `unseen_by` is the one from whom its direction is given."""
    doctrine = world.content[Doctrine][call.doctrine]
    text = doctrine.calls[call.plan][call.number]
    if doctrine.voice == "cries":
        return Line(text, "notice")
    if doctrine.voice == "signs":
        return Line(sentence(f"{words.name(call.actor)} {text}."), "notice")
    speaker = words.name(call.actor)
    if unseen_by:
        speaker = f"a voice to the {COMPASS[octant(world.where(unseen_by), world.where(call.actor))]}"
    return Line(sentence(f'{speaker}: "{text}"'), "notice")

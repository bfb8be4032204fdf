"""Standing with towns and powers, and the witnesses without whom a crime changes none."""

from wildlands.campaign import party
from wildlands.campaign.conditions import whose
from wildlands.campaign.news import Regarded, Witnessed
from wildlands.campaign.run import Run
from wildlands.campaign.state import Conversation
from wildlands.content.people import Archetype, Faction
from wildlands.content.places import Town
from wildlands.content.story import WITNESS
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import detection

MOST = 20


def change(run: Run, id: str, amount: int, cause: str) -> None:
    if owner := whose(run, id):
        standing = run.campaign.standing
        standing[owner] = max(-MOST, min(MOST, standing.get(owner, 0) + amount))
        run.emit(Regarded((run.content[Town].get(owner) or run.content[Faction][owner]).name, amount, cause))
        party.take_sides(run, owner, amount, cause)


def onlookers(run: Run, besides: Entity | None) -> dict[Entity, float]:
    """Each townsperson's chance to see what the hero does here. Enemies have no say in anyone's standing."""
    world, hero, found = run.world, run.hero, {}
    for other, actor in world.each(Actor):
        stranger = actor.state == "up" and actor.side != run.tuning.side and other != besides
        minds = stranger and not world.hostile(other, hero) and run.content[Archetype][actor.ai].surrenders
        if minds and detection.in_view(world, other, hero, world.where(hero)):
            found[other] = detection.notice_chance(world, other, hero, world.where(hero))
    return found


def chance_seen(run: Run, besides: Entity | None) -> float:
    unseen = 1.0
    for chance in onlookers(run, besides).values():
        unseen *= 1 - chance
    return 1 - unseen


def commit(run: Run, gravity: int, speaker: Entity | None, cause: str, *, botched: bool) -> None:
    """The victim of a botched crime always knows. A witness then has something to say about it."""
    dice, world = run.campaign.dice(), run.world
    victim = [speaker] if botched and speaker and world.is_up(speaker) and not world.hostile(speaker, run.hero) else []
    seen = victim + [other for other, chance in onlookers(run, speaker).items() if dice.chance(chance)]
    if seen:
        run.emit(Witnessed(run.name_of(seen[0])))
        change(run, "here", -gravity, cause)
        run.campaign.conversation = Conversation(seen[0], [WITNESS])

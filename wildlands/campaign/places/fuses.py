"""Bombs that are still burning when the party leaves a place."""

from wildlands.campaign.events import HeardBlast
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.combat import explosives
from wildlands.sim.components import Actor, Fuse, Identity
from wildlands.sim.events import Died, Fell, WentOff
from wildlands.sim.systems import dying


def burn_down(run: Run) -> None:
    """They go off behind the party, on whoever and whatever is left there."""
    world = run.world
    if not world.each(Fuse):
        return
    states = {member: world.get(member, Actor).state for member in run.party}
    for member in states:
        dying.knock_out(world, member, "gone")  # out of the blast's reach
    world.drain()
    for entity, fuse in world.each(Fuse):
        explosives.detonate(world, entity, fuse)
        _tell(run, ours=fuse.owner in states)
    for member, state in states.items():
        world.get(member, Actor).state = state
    fixtures.clear_wreckage(run)


def _tell(run: Run, *, ours: bool) -> None:
    """The party only hears the blast, but the story knows who died in it."""
    killed = set()
    for event in run.world.drain():
        match event:
            case WentOff(item):
                run.emit(HeardBlast(item))
            case Died(victim) | Fell(victim, dying=True):  # nobody is coming to help the dying
                killed.add(victim)
    for victim in sorted(killed):
        if run.world.get(victim, Identity).proper and run.id_of(victim):
            run.campaign.story.fates[run.id_of(victim)] = "dead"
    if ours:
        run.campaign.record.kills += len(killed)

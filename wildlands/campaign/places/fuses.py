"""Bombs and fires that are still burning when the party leaves a place."""

from wildlands.campaign.events import HeardBlast
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.combat import explosives
from wildlands.sim.components import Actor, Fire, Fuse, Identity
from wildlands.sim.elements import fire
from wildlands.sim.events import Died, Fell, WentOff
from wildlands.sim.systems import dying


def burn_down(run: Run) -> None:
    """Sets off the bombs, and lets any fire run its course. Those who live there keep out of its way."""
    _set_off_bombs(run)
    if run.world.each(Fire):
        fire.burn_out(run.world)
        fixtures.clear_wreckage(run)


def _set_off_bombs(run: Run) -> None:
    """Sets off every bomb behind the party, on whoever and whatever is left there."""
    world = run.world
    if not world.each(Fuse):
        return
    # The party is still on the map, so it is put out of the blasts' reach until they are over.
    party_states = {member: world.get(member, Actor).state for member in run.party}
    for member in party_states:
        dying.knock_out(world, member, "gone")
    world.drain()
    for entity, fuse in world.each(Fuse):
        explosives.detonate(world, entity, fuse)
        _note_blast(run, by_the_party=fuse.owner in party_states)
    for member, state in party_states.items():
        world.get(member, Actor).state = state
    fixtures.clear_wreckage(run)


def _note_blast(run: Run, *, by_the_party: bool) -> None:
    """The party only hears the blast, but the story knows who died in it."""
    killed = set()
    for event in run.world.drain():
        match event:
            case WentOff(item):
                run.emit(HeardBlast(item))
            case Died(victim) | Fell(victim, dying=True):  # Nobody is coming to help the dying.
                killed.add(victim)
    for victim in sorted(killed):
        if run.world.get(victim, Identity).proper and run.id_of(victim):
            run.campaign.story.fates[run.id_of(victim)] = "dead"
    if by_the_party:
        run.campaign.record.kills += len(killed)

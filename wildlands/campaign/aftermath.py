"""What the campaign remembers of a fight: who fell, who was noticed, and whether the field is won."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.party import companions, experience
from wildlands.campaign.roadside import road_events
from wildlands.campaign.run import Run
from wildlands.campaign.story import reputation, talk
from wildlands.campaign.war import invasion
from wildlands.combat.character.components import physique
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.tuning import FireTuning
from wildlands.sim.components import Actor, Entity, Identity
from wildlands.sim.events import ActorEvent, Afflicted, Attacked, AttackedTile, Died, Fell, Ignited, Noticed, Wavered


def note(run: Run, event: ActorEvent) -> None:
    """Takes note of one event of the map. Most mean nothing to the campaign."""
    world = run.world
    match event:
        case Wavered(machine, "recruited") if physique(world, machine).machine:
            if not physique(world, machine).rooted and not world.hostile(machine, run.hero):
                companions.join(run, machine)
        case Died(victim):
            _note_death(run, victim)
        case Fell(loser) if world.hostile(loser, run.hero):
            _note_beaten(run, loser)
        case Wavered(loser, "yielded" | "fled" | "calmed" | "recruited"):
            _note_beaten(run, loser)
        case Attacked() | AttackedTile() | Afflicted() if _is_open_violence(run, event):
            talk.close_parley(run)
        case Noticed(sentry, noticed) if noticed in run.party and world.is_up(sentry):
            _note_alarm(run)
            talk.challenge(run, sentry)


def _is_open_violence(run: Run, event: Attacked | AttackedTile | Afflicted) -> bool:
    """A takedown that leaves nobody to cry out does not count, and nor does a mishap."""
    world = run.world
    if isinstance(event, AttackedTile):
        return event.manner == "shot"
    if isinstance(event, Attacked):
        return event.verb is None or world.is_up(event.target)
    return event.by is not None and world.is_up(event.actor) and world.hostile(event.by, event.actor)


def note_fire(run: Run, event: Ignited) -> None:
    """It is a crime for the party to start a fire in a town."""
    if event.lit and event.by in run.party and isinstance(run.inside, Town):
        reputation.commit_crime(run, run.content.tuning(FireTuning).arson, cause="arson", glaring=True)


def _has_a_fate(run: Run, person: Entity) -> bool:
    """The story follows only people who have a name and a template of their own."""
    identity = run.world.get(person, Identity)
    return identity.proper and bool(identity.template) and person != run.hero


def _note_death(run: Run, victim: Entity) -> None:
    if _has_a_fate(run, victim):
        run.campaign.story.fates[run.id_of(victim)] = "dead"
    if victim in run.campaign.location.wronged:
        reputation.commit_crime(run, run.society.murder, cause=f"the killing of {run.name_of(victim)}")


def _note_beaten(run: Run, loser: Entity) -> None:
    if _has_a_fate(run, loser) and loser not in run.party:
        run.campaign.story.fates[run.id_of(loser)] = "beaten"


def note_general_alarm(run: Run) -> None:
    """A camera or an alarm has called the garrison. The party has been seen, and the time for words is past."""
    _note_alarm(run)
    talk.close_parley(run)


def _note_alarm(run: Run) -> None:
    place = run.inside
    alarmed = run.campaign.places.alarmed
    if isinstance(place, Site) and place.id not in alarmed:
        alarmed.append(place.id)


def settle_meeting(run: Run) -> None:
    """Rewards the party, once, for beating the band here or for making off with its hoard."""
    campaign = run.campaign
    meeting = None if campaign.location.travelling else campaign.places.meetings.get(campaign.place_id)
    if meeting is None:
        return
    no_enemy_left = not run.world.enemies_of(run.hero)
    hoard_taken = meeting.hoard and meeting.hoard not in run.world
    if not (no_enemy_left or hoard_taken):
        return

    paid_off = _has_made_a_truce(run)
    if meeting.xp and not paid_off:
        experience.earn(run, meeting.xp, meeting.name)
    if meeting.baggage and not paid_off:
        invasion.burn_baggage(run, meeting.name)
    meeting.xp = 0
    meeting.hoard = None
    meeting.baggage = False

    if no_enemy_left:
        if meeting.event and not paid_off:
            road_events.reward_victory(run, meeting.event)
        del campaign.places.meetings[campaign.place_id]
        if not paid_off:
            contracts.clear_lair(run, campaign.location.cell)


def _has_made_a_truce(run: Run) -> bool:
    """A band that has taken a toll is no enemy any more, but neither has it been beaten."""
    bystanders = run.society.bystanders
    for person, actor in run.world.each(Actor):
        template = run.content[Template].get(run.id_of(person))
        was_always_one = template is not None and template.side == bystanders
        if actor.state == "up" and actor.side == bystanders and not was_always_one:
            return True
    return False


def note_if_cleared(run: Run) -> None:
    """Marks the site that the party is in as cleared, once it has no enemy left on any floor."""
    generated = run.campaign.generated
    notes = run.campaign.floor_notes
    if generated and notes:
        notes.cleared = not run.world.enemies_of(run.hero)
        if sum(floor.cleared for floor in generated.floors.values()) < generated.count:
            return
    place = run.inside
    cleared = run.campaign.places.cleared
    if isinstance(place, Site) and place.id not in cleared and not run.world.enemies_of(run.hero):
        cleared.append(place.id)

"""When a road event or a sight is met, and the fight that an event may turn into."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Told
from wildlands.campaign.generated import wayside
from wildlands.campaign.roadside import blanks
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR, Conversation, FormerPrisoner
from wildlands.campaign.story import effects, talk
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel import arrival, encounters
from wildlands.content.kinds.roadside import RoadEvent, RoadTuning, Sight
from wildlands.content.kinds.sides import Band
from wildlands.core.dice import Dice
from wildlands.sim.components import Identity


def can_be_met(run: Run, event: RoadEvent) -> bool:
    """Whether the world is as an event needs it, and the run has not had that event."""
    if event.id in run.campaign.roadside.met or not holds(run, event.when):
        return False
    return event.spared is None or _whom_it_is_about(run, event) is not None


def _whom_it_is_about(run: Run, event: RoadEvent) -> FormerPrisoner | None:
    wanted = event.spared
    if wanted is None:
        return None
    for person in run.campaign.roadside.spared:
        is_of_the_side = not wanted.side or person.side in wanted.side
        if is_of_the_side and person.how in wanted.how and run.campaign.day >= person.day + wanted.days:
            return person
    return None


def _has_waited(run: Run, since: int | None, hours: int) -> bool:
    return since is None or run.campaign.seconds >= since + hours * HOUR


def _is_open_country(run: Run) -> bool:
    return not run.region.land(run.campaign.location.cell).plague and not wayside.is_built_on(run)


def _is_time_for_one(run: Run) -> bool:
    """Events are rationed by the day, so that some are left for the war's later days. An escort is paid to fight."""
    tuning = run.content.tuning(RoadTuning)
    roadside = run.campaign.roadside
    allowed = tuning.first_events + int(tuning.events_a_day * (run.campaign.day - 1))
    if len(roadside.met) >= allowed or not _has_waited(run, roadside.last_event, tuning.event_gap):
        return False
    return _is_open_country(run) and not contracts.escorted(run)


def draw(run: Run, dice: Dice, *, band_is_due: bool) -> RoadEvent | None:
    """Rolls for an event on the party's cell. Only a sequel can come where no band would have."""
    if not _is_time_for_one(run):
        return None
    tuning = run.content.tuning(RoadTuning)
    if not dice.chance(tuning.in_place_of_bands if band_is_due else tuning.sequel_chance):
        return None
    events = run.content[RoadEvent]
    candidates = [event for event in events.values() if band_is_due or event.is_sequel]
    weights = {event.id: event.weight for event in candidates if can_be_met(run, event)}
    return events[dice.weighted(weights)] if weights else None


def begin(run: Run, event: RoadEvent) -> None:
    """Opens an event. There is nobody on the overworld to be its speaker, so the hero stands in."""
    roadside = run.campaign.roadside
    roadside.met.append(event.id)
    roadside.last_event = run.campaign.seconds
    roadside.about = _whom_it_is_about(run, event)
    if roadside.about:
        roadside.spared.remove(roadside.about)
    run.campaign.conversation = Conversation(run.hero, keys=[], event=event.id)
    run.emit(Told(blanks.fill(run, event.text)))


def look_about(run: Run, dice: Dice) -> None:
    """Rolls for something to be seen in passing."""
    tuning = run.content.tuning(RoadTuning)
    roadside = run.campaign.roadside
    if not _has_waited(run, roadside.last_sight, tuning.sight_gap) or not _is_open_country(run):
        return
    if not dice.chance(tuning.sight_chance):
        return
    sights = [sight for sight in run.content[Sight].values() if sight.id not in roadside.seen]
    if in_view := [sight for sight in sights if holds(run, sight.when)]:
        sight = dice.pick(in_view)
        roadside.seen.append(sight.id)
        roadside.last_sight = run.campaign.seconds
        run.emit(Told(blanks.fill(run, sight.text)))


def begin_fight(run: Run) -> None:
    """Brings on the band that the story has called for, if it has called for one. Words have been had already."""
    campaign = run.campaign
    due = campaign.roadside.fight_due
    campaign.roadside.fight_due = None
    if due is None or not run.world.is_up(run.hero):
        return
    if campaign.location.travelling:
        arrival.arrive(run)
    band = _band_for_this_country(run, [run.content[Band][id] for id in due.bands])
    members = encounters.meet(run, band, campaign.dice(), forewarned=due.surprise)
    talk.close_parley(run)
    if not members or due.event is None:
        return
    campaign.places.meetings[campaign.place_id].event = due.event
    if about := campaign.roadside.about:
        leader = run.world.get(members[0], Identity)
        leader.name = about.name
        leader.proper = True
        leader.template = ""  # Their fate is not that of everyone of their kind.


def _band_for_this_country(run: Run, bands: list[Band]) -> Band:
    peril = encounters.peril(run, run.campaign.location.cell)
    near_enough = [band for band in bands if band.from_distance <= peril]
    return near_enough[-1] if near_enough else bands[0]


def reward_victory(run: Run, event_id: str) -> None:
    """Carries out what an event promised for beating its band."""
    event = run.content[RoadEvent].get(event_id)
    if event and event.won:
        effects.apply(run, event.won, cause=event.name)

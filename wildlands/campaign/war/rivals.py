"""Named enemies who come looking for the party, and come again if they get away."""

from wildlands.campaign.events import Escaped
from wildlands.campaign.run import Run
from wildlands.campaign.state import RivalState
from wildlands.campaign.story import effects
from wildlands.campaign.story.conditions import holds
from wildlands.combat.character.components import Sheet
from wildlands.combat.effects import phases
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.war import Rival
from wildlands.core.dice import Dice
from wildlands.sim.components import Actor, Dying, Entity, Morale
from wildlands.sim.systems import morale


def draw(run: Run) -> None:
    """Chooses the rivals of a new run: some by lot, and all of those who have a condition."""
    dice = Dice(run.campaign.seed, "rivals")
    candidates = [rival for rival in run.content[Rival].values() if rival.when is None]
    shuffled = sorted(candidates, key=lambda _: dice.fraction())
    for rival in shuffled[: run.war.rivals]:
        run.campaign.war.rivals[rival.id] = RivalState(due=rival.from_day)
    draw_new(run)


def draw_new(run: Run) -> None:
    """Adds each rival with a condition. Those are in every run, even one that began before they were written."""
    for rival in run.content[Rival].values():
        if rival.when:
            run.campaign.war.rivals.setdefault(rival.id, RivalState(due=rival.from_day))


def _band_for(run: Run, rival: Rival, earlier_meetings: int) -> Band:
    """A rival brings a new band to each meeting, until the list runs out."""
    last = len(rival.bands) - 1
    return run.content[Band][rival.bands[min(earlier_meetings, last)]]


def roll_for_pursuit(run: Run, dice: Dice) -> tuple[Rival, Band] | None:
    """Rolls for whether a rival catches up with the party. It is the one who has been on the road longest."""
    states = run.campaign.war.rivals
    on_the_road = []
    for rival_id, state in states.items():
        if not state.ended and state.due <= run.campaign.day and holds(run, run.content[Rival][rival_id].when):
            on_the_road.append((state.due, rival_id))
    if not on_the_road or not dice.chance(run.war.rival_chance):
        return None
    _, rival_id = min(on_the_road)
    rival = run.content[Rival][rival_id]
    return rival, _band_for(run, rival, states[rival_id].met)


def begin_meeting(run: Run, rival: Rival, leader: Entity) -> None:
    """Notes that a rival is on the map, as this entity. It no longer counts that they were beaten before."""
    campaign = run.campaign
    campaign.war.rivals[rival.id].met += 1
    campaign.war.facing = rival.id, leader
    campaign.story.fates.pop(run.id_of(leader), None)


def _was_sent_away(run: Run, leader: Entity) -> bool:
    return run.campaign.story.fates.get(run.id_of(leader)) == "gone"


def watch(run: Run) -> None:
    """Follows the rival who is here. With their Edge spent they run for it, unless they have no band left to bring."""
    war = run.campaign.war
    if not war.facing:
        return
    rival_id, leader = war.facing
    world = run.world
    if world.get(leader, Actor).state == "dead" or _was_sent_away(run, leader):
        end_meeting(run)
        return
    sheet = world.get(leader, Sheet)
    edge_is_spent = sheet.most_edge > 0 and sheet.edge == 0
    can_come_again = war.rivals[rival_id].met < len(run.content[Rival][rival_id].bands)
    is_ready_to_run = edge_is_spent and can_come_again and not phases.stands_firm(world, leader)
    if is_ready_to_run and not world.get(leader, Morale).broken:
        enough_to_break_anyone = 10 * morale.MAX_PENALTY
        morale.shock(world, leader, enough_to_break_anyone, resisted=False)


def end_meeting(run: Run) -> None:
    """Ends a rivalry if the rival is dead or sent away. If not, the party is leaving, and they will be back."""
    war = run.campaign.war
    if not war.facing:
        return
    rival_id, leader = war.facing
    war.facing = None
    rival = run.content[Rival][rival_id]
    state = war.rivals[rival_id]
    is_dead = run.world.get(leader, Actor).state == "dead" or run.world.find(leader, Dying) is not None
    state.ended = is_dead or _was_sent_away(run, leader)
    state.due = run.campaign.day + rival.returns_after
    if state.ended:
        effects.apply(run, rival.ended, cause=run.name_of(leader))
    else:
        run.emit(Escaped(run.name_of(leader)))


def at_large(run: Run) -> list[tuple[Band, int]]:
    """For each rival who has been met and has got away, their latest band and the times that they have been met."""
    return [
        (_band_for(run, run.content[Rival][rival_id], state.met - 1), state.met)
        for rival_id, state in run.campaign.war.rivals.items()
        if state.met and not state.ended
    ]

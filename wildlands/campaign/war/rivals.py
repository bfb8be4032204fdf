"""Named enemies who come looking for the party, and come again if they get away."""

from wildlands.campaign.events import Escaped
from wildlands.campaign.run import Run
from wildlands.campaign.state import RivalState
from wildlands.campaign.story import effects
from wildlands.campaign.story.conditions import holds
from wildlands.combat.character.sheet import Sheet
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.war import Rival
from wildlands.core.dice import Dice
from wildlands.sim.components import Actor, Dying, Entity, Morale
from wildlands.sim.systems import morale


def draw(run: Run) -> None:
    """As a run begins."""
    dice, everyone = Dice(run.campaign.seed, "rivals"), run.content[Rival].values()
    by_lot = sorted((rival for rival in everyone if rival.when is None), key=lambda _: dice.fraction())
    for rival in by_lot[: run.war.rivals]:
        run.campaign.war.rivals[rival.id] = RivalState(rival.from_day)
    draw_new(run)


def draw_new(run: Run) -> None:
    """A rival with a condition is in every run, even one that began before they were added to the data."""
    for rival in run.content[Rival].values():
        if rival.when:
            run.campaign.war.rivals.setdefault(rival.id, RivalState(rival.from_day))


def on_the_trail(run: Run, dice: Dice) -> tuple[Rival, Band] | None:
    due = [
        (grudge.due, id)
        for id, grudge in run.campaign.war.rivals.items()
        if not grudge.ended and grudge.due <= run.campaign.day and holds(run, run.content[Rival][id].when)
    ]
    if not due or not dice.chance(run.war.rival_chance):
        return None
    rival = run.content[Rival][min(due)[1]]
    return rival, run.content[Band][rival.bands[min(run.campaign.war.rivals[rival.id].met, len(rival.bands) - 1)]]


def face(run: Run, rival: Rival, leader: Entity) -> None:
    run.campaign.war.rivals[rival.id].met += 1
    run.campaign.war.facing = rival.id, leader
    run.campaign.story.fates.pop(run.id_of(leader), None)


def watch(run: Run) -> None:
    """With their Edge spent they run for it, unless this is the last time that they have."""
    if not run.campaign.war.facing:
        return
    world, (id, leader) = run.world, run.campaign.war.facing
    rival, grudge, sheet = run.content[Rival][id], run.campaign.war.rivals[id], world.get(leader, Sheet)
    state = world.get(leader, Actor).state
    if state == "dead" or run.campaign.story.fates.get(run.id_of(leader)) == "gone":
        part(run)
    elif sheet.most_edge > sheet.edge == 0 and grudge.met < len(rival.bands) and not world.get(leader, Morale).broken:
        morale.shock(world, leader, 10 * morale.MAX_PENALTY, resisted=False)


def part(run: Run) -> None:
    """They are dead, or have been sent away for good; or else the party is leaving, and they will be back."""
    if not run.campaign.war.facing:
        return
    world, (id, leader), run.campaign.war.facing = run.world, run.campaign.war.facing, None
    rival, grudge, name = run.content[Rival][id], run.campaign.war.rivals[id], run.name_of(leader)
    dead = world.get(leader, Actor).state == "dead" or world.find(leader, Dying)
    grudge.ended = bool(dead) or run.campaign.story.fates.get(run.id_of(leader)) == "gone"
    grudge.due = run.campaign.day + rival.returns_after
    if grudge.ended:
        effects.apply(run, rival.ended, name)
    else:
        run.emit(Escaped(name))


def at_large(run: Run) -> list[tuple[Band, int]]:
    """Those who have been met and have got away: their latest band, and the times that they have been met."""
    met = ((run.content[Rival][id], grudge.met) for id, grudge in run.campaign.war.rivals.items() if not grudge.ended)
    return [(run.content[Band][rival.bands[min(times, len(rival.bands)) - 1]], times) for rival, times in met if times]

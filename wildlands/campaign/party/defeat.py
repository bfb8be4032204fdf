"""What becomes of a hero who is down when the fighting stops: robbed, sold, carted home or killed."""

from wildlands.campaign.events import Exchanged, Spared, Told
from wildlands.campaign.party import companions, resting
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.campaign.travel import arrival
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.sides import Faction, Mercy
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Kit
from wildlands.sim.systems import dying, gear

_MOST_ROUNDS_DOWN = 50


def resolve_defeat(run: Run) -> bool:
    """Returns whether the party is now somewhere else."""
    world, campaign = run.world, run.campaign
    actor = world.get(run.hero, Actor)
    if actor.state != "up":
        campaign.conversation = None
    fallen = _is_the_fight_over(run) and actor.state == "down"
    for victor in [e for e in world.enemies_of(run.hero) if fallen and world.get(e, Awareness).alertness != "unaware"][
        :1
    ]:
        faction = run.content[Faction].get(world.get(victor, Actor).side)
        if faction and faction.mercy and faction.id not in campaign.party.spared_by:
            campaign.party.spared_by.append(faction.id)
            _show_mercy(run, faction.mercy, victor)
            return True
        run.emit(Told("You lie senseless, and they hold the field. They do not leave it at that."))
        dying.die(world, run.hero)
    if actor.state == "dead" and campaign.mode == "wanderer":
        _cart_home(run)
        return True
    return False


def _is_the_fight_over(run: Run) -> bool:
    """Others may fight on after the party has fallen. Those who cannot get at each other would do so for ever."""
    world, campaign = run.world, run.campaign
    if not world.clock.fighting or any(map(world.is_up, run.party)):
        campaign.party.down_since = None
        return not world.clock.fighting
    if campaign.party.down_since is None:
        campaign.party.down_since = world.clock.round
    return world.clock.round >= campaign.party.down_since + _MOST_ROUNDS_DOWN


def _plunder(run: Run, mercy: Mercy) -> Kit:
    """What a quest needs is never taken."""
    kit, taken = run.world.get(run.hero, Kit), Kit()
    prizes = {item.id for item in kits.prizes(run.content, kit)}
    for item in [item for item in kit.items if item.id not in prizes and not kits.is_natural(run.content, item)]:
        if item.id == run.society.money or item.kind in mercy.takes:
            kits.add(taken, kits.remove(kit, item))
    return taken


def _show_mercy(run: Run, mercy: Mercy, victor: Entity) -> None:
    """It is all still there to be taken back: on whoever won, or in a heap at the prison."""
    for member in run.party:
        medicine.clot(run.world, member)
    taken = _plunder(run, mercy)
    losses = tuple((name, -count) for name, count in possessions.listed(run.content, taken.items))
    if mercy.prison:
        arrival.go(run, mercy.prison.place, mercy.prison.cell)
        gear.leave_heap(run.world, mercy.prison.store, "your gear", taken)
        run.campaign.location.imprisoned = True
    else:
        for item in taken.items:
            kits.add(run.world.get(victor, Kit), item)
        arrival.leave_for_the_road(run)
    run.emit(Told(mercy.words))
    if losses:
        run.emit(Exchanged(losses))
    resting.mend(run, mercy.hours, 0, None, night=False)


def _cart_home(run: Run) -> None:
    campaign = run.campaign
    for member in run.party:
        medicine.clot(run.world, member)
    robbed = int(run.carried(run.society.money) * run.society.wanderer_loses)
    arrival.leave_for_the_road(run)
    nearest_town = min(run.towns, key=lambda town: distance(town, campaign.location.cell))
    campaign.location.cell = campaign.places.towns[campaign.party.haven] if campaign.party.haven else nearest_town
    arrival.arrive(run)
    run.emit(Spared(run.world.setting.name, robbed))
    companions.exchange(run, {run.society.money: robbed}, {})
    resting.treatment(run)
    resting.bed(run)

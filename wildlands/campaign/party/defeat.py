"""What becomes of a hero who is down when the fighting stops: robbed, sold, carted home or killed."""

from wildlands.campaign.events import Exchanged, Spared, Told
from wildlands.campaign.generated import anchors
from wildlands.campaign.party import goods, resting
from wildlands.campaign.places import possessions
from wildlands.campaign.run import Run
from wildlands.campaign.travel import arrival
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.sides import Faction, Mercy
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Entity, Kit
from wildlands.sim.systems import dying, gear

_MOST_ROUNDS_DOWN = 50


def resolve_defeat(run: Run) -> bool:
    """Decides the fate of a hero who has fallen. Returns whether the party is now somewhere else."""
    campaign = run.campaign
    hero = run.world.get(run.hero, Actor)
    if hero.state != "up":
        campaign.conversation = None

    fight_is_over = _is_the_fight_over(run)
    victor = _victor(run) if fight_is_over and hero.state == "down" else None
    if victor is not None:
        faction = run.content[Faction].get(run.world.get(victor, Actor).side)
        if faction and faction.mercy and faction.id not in campaign.party.spared_by:
            campaign.party.spared_by.append(faction.id)
            _show_mercy(run, faction.mercy, victor)
            return True
        run.emit(Told("You lie senseless, and they hold the field. They do not leave it at that."))
        dying.die(run.world, run.hero)

    if hero.state == "dead" and campaign.mode == "wanderer":
        _cart_home(run)
        return True
    return False


def _is_the_fight_over(run: Run) -> bool:
    """Others may fight on after the party has fallen. Those who cannot get at each other would do so for ever."""
    clock = run.world.clock
    party = run.campaign.party
    if not clock.fighting or any(map(run.world.is_up, run.party)):
        party.down_since = None
        return not clock.fighting
    if party.down_since is None:
        party.down_since = clock.round
    return clock.round >= party.down_since + _MOST_ROUNDS_DOWN


def _victor(run: Run) -> Entity | None:
    """The first enemy who is not unaware of the party."""
    for enemy in run.world.enemies_of(run.hero):
        if run.world.get(enemy, Awareness).alertness != "unaware":
            return enemy
    return None


def _stop_all_bleeding(run: Run) -> None:
    for member in run.party:
        medicine.clot(run.world, member)


def _plunder(run: Run, mercy: Mercy) -> Kit:
    """Takes the hero's money, and the kinds of gear that these victors want. What a quest needs is never taken."""
    kit = run.world.get(run.hero, Kit)
    prizes = {item.id for item in kits.prizes(run.content, kit)}
    plunder = Kit()
    for item in list(kit.items):
        wanted = item.id == run.society.money or item.kind in mercy.takes
        if wanted and item.id not in prizes and not kits.is_natural(run.content, item):
            kits.add(plunder, kits.remove(kit, item))
    return plunder


def _show_mercy(run: Run, mercy: Mercy, victor: Entity) -> None:
    """What is taken is all still there to be taken back: on whoever won, or in a heap at the prison."""
    _stop_all_bleeding(run)
    plunder = _plunder(run, mercy)
    losses = tuple((name, -count) for name, count in possessions.listed(run.content, plunder.items))
    if mercy.prison:
        arrival.go(run, mercy.prison.place, mercy.prison.cell)
        store = anchors.point_here(run, mercy.prison.store) or run.world.where(run.hero)
        gear.leave_heap(run.world, store, "your gear", plunder)
        run.campaign.location.imprisoned = True
    else:
        for item in plunder.items:
            kits.add(run.world.get(victor, Kit), item)
        arrival.leave_for_the_road(run)
    run.emit(Told(mercy.words))
    if losses:
        run.emit(Exchanged(losses))
    resting.mend(run, mercy.hours, doctor=0)


def _cart_home(run: Run) -> None:
    """A Wanderer does not die, but wakes in a town, mended and poorer."""
    _stop_all_bleeding(run)
    money = run.society.money
    robbed = int(run.carried(money) * run.society.wanderer_loses)
    arrival.leave_for_the_road(run)
    run.campaign.location.cell = _home_cell(run)
    arrival.arrive(run)
    run.emit(Spared(run.world.setting.name, robbed))
    goods.exchange(run, take={money: robbed}, give={})
    resting.visit_doctor(run)
    resting.sleep_in_a_bed(run)


def _home_cell(run: Run) -> Point:
    """The cell of the last town that the party was in, or else of the nearest."""
    campaign = run.campaign
    if campaign.party.haven:
        return campaign.places.towns[campaign.party.haven]
    return min(run.towns, key=lambda cell: distance(cell, campaign.location.cell))

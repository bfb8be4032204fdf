"""The party's orders on the road: travelling, entering and leaving places, and resting."""

from math import ceil

from wildlands.campaign.economy import caravans, contracts
from wildlands.campaign.events import Left, Reached, Sickened, Told
from wildlands.campaign.orders import Enter, Leave, Rest, Travel
from wildlands.campaign.party import resting
from wildlands.campaign.run import Run
from wildlands.campaign.story import checks
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel import encounters, weather
from wildlands.campaign.travel.arrival import arrive, leave_for_the_road
from wildlands.campaign.war import rivals
from wildlands.combat.character.sheet import Body, Sheet
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Land, Town
from wildlands.core.body import HEAD, TORSO
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Point, add
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, dying, movement, rounds


def _require_road(run: Run) -> None:
    if not run.campaign.location.travelling:
        raise Refused("Leave this place first.")


def pace(run: Run) -> float:
    """The share of the usual time that the party takes, whatever the hour: for its best Outdoorsman, and a guide."""
    share = 1 - run.tuning.guide_saves * (max(run.world.get(e, Sheet).levels["outdoorsman"] for e in run.party) - 1)
    share *= run.trade.escort_pace if contracts.escorted(run) else 1
    return share * (run.tuning.guided_pace if run.campaign.day <= run.campaign.party.guided_until else 1)


def crossing(run: Run, cell: Point, seconds: int) -> float:
    """The seconds that a cell takes, if it is begun at that time."""
    time, rain = weather.light_and_rain(run.campaign.seed, seconds, run.tuning)
    slowed = (run.tuning.night_pace if time == "night" else 1) * (run.tuning.rain_pace if rain else 1)
    return 60 * (run.region.land(cell).minutes or 0) * pace(run) * slowed


def is_exposed(run: Run, cell: Point) -> bool:
    land = run.region.land(cell)
    return land.plague > 0 and not (land.safe and holds(run, land.safe))


def routes(run: Run) -> Reach:
    immune = all(holds(run, land.safe) and land.safe for land in run.content[Land].values() if land.plague)
    return run.region.routes(run.campaign.location.cell, immune=immune)


def _sicken(run: Run) -> None:
    """No armour and no Edge is any help."""
    world, land = run.world, run.region.land(run.campaign.location.cell)
    for member in reversed(run.party) if is_exposed(run, run.campaign.location.cell) else ():
        body = world.get(member, Body)
        before = sum(body.hp)
        body.set_hp([hp - ceil(most * land.plague) for hp, most in zip(body.hp, body.most, strict=True)])
        if member == run.hero:
            run.emit(Sickened(land.name, before - sum(body.hp)))
        if not (body.hp[HEAD] and body.hp[TORSO]):
            dying.die(world, member)


def travel(run: Run, order: Travel) -> Act:
    _require_road(run)
    cell = add(run.campaign.location.cell, order.direction)
    if order.direction not in DIRECTIONS or not run.region.holds(cell):
        raise Refused(f"{run.region.region.name} ends here.")
    if run.region.land(cell).minutes is None:
        raise Refused(f"There is no way across the {run.region.land(cell).name}.")
    if is_exposed(run, cell) and not (order.heedless or is_exposed(run, run.campaign.location.cell)):
        raise Refused(run.region.land(cell).warning or "It is death to go in there.")

    def go() -> None:
        before, run.campaign.location.cell = caravans.beside(run), cell
        run.pass_time(crossing(run, cell, run.campaign.seconds))
        _sicken(run)
        dice = run.campaign.dice()
        if not run.world.is_up(run.hero):
            return
        lair = encounters.lair_here(run)
        if run.place:
            run.emit(Reached(run.place.name))
        elif lair:
            arrive(run)
            encounters.beard(run, lair, dice)
        elif encounters.is_at_the_baggage(run):
            arrive(run)
            encounters.raid(run, dice)
        elif (caravan := caravans.beside(run)) and caravan is not before:
            run.emit(caravans.passing(run, caravan))
        elif not run.region.land(cell).plague and (pursuit := rivals.on_the_trail(run, dice)):
            arrive(run)
            encounters.confront(run, *pursuit, dice)
        elif band := encounters.draw_band(run, dice, run.trade.escort_danger if contracts.escorted(run) else 1):
            tracking = checks.attempt(run, "outdoorsman", run.tuning.tracking_need)
            guided = run.campaign.day <= run.campaign.party.guided_until
            forewarned = checks.roll(run, tracking, quietly=True) != "failure" or guided
            arrive(run)
            encounters.meet(run, band, dice, forewarned=forewarned)

    return Act(Price(), go)


def enter(run: Run, order: Enter) -> Act:
    _require_road(run)

    def go() -> None:
        dice, caravan, lair = run.campaign.dice(), caravans.beside(run), encounters.lair_here(run)
        new = arrive(run)
        if lair:
            encounters.beard(run, lair, dice)
        elif encounters.is_at_the_baggage(run):
            encounters.raid(run, dice)
        elif caravan and not run.world.enemies_of(run.hero):
            caravans.stop(run, caravan)
        elif new and (band := encounters.draw_band(run, dice, run.tuning.occupied)):
            encounters.meet(run, band, dice, forewarned=True)

    return Act(Price(), go)


def leave(run: Run, order: Leave) -> Act:
    world, fleeing = run.world, run.world.clock.fighting
    unnoticed = encounters.can_be_passed_by(run)
    if run.campaign.location.travelling:
        raise Refused("You are already on the way.")
    x, y = here = world.where(run.hero)
    if run.campaign.location.imprisoned and world.terrain.walk_from(here).cost(world.setting.entrance) is None:
        raise Refused("You are locked in.")
    if fleeing and rounds.current(world) != run.hero:
        raise Refused(f"It is for {run.campaign.name} to lead the way out.")
    if fleeing and not unnoticed and 0 < x < world.terrain.width - 1 and 0 < y < world.terrain.height - 1:
        way = "go back the way that you came in" if run.is_below else "walk off the edge of the map"
        raise Refused(f"Not with enemies about. To flee, {way}.")
    if fleeing and movement.holders(world, run.hero, here, (-9, -9)):
        raise Refused("Break away from the enemy beside you first.")

    def go() -> None:
        for member in run.party[1:] if fleeing else ():
            if world.get(member, Actor).state == "down":  # they are left to the enemy
                dying.die(world, member)
                run.campaign.story.fates[run.id_of(member)] = "dead"
                run.emit(Told(f"{run.name_of(member)} is left behind."))
        for contract in [
            c for c in run.campaign.commerce.contracts if c.kind == "escort" and fleeing and run.place is None
        ]:
            contracts.fail(run, contract, "You ran, and left the carts.")
        name, lost = world.setting.name, [medicine.clot(world, member) for member in run.party]
        leave_for_the_road(run)
        run.emit(Left(name, fleeing, lost[0]))

    return Act(Price(), go)


def rest(run: Run, order: Rest) -> Act:
    if run.world.clock.fighting:
        raise Refused("You cannot rest with enemies about.")
    if medicine.needs_aid(run.world, run.hero):
        raise Refused("You are bleeding. Bind the wound first.")
    if order.until_dark and weather.light_and_rain(run.campaign.seed, run.campaign.seconds, run.tuning)[0] == "night":
        raise Refused("It is night already.")
    if is_exposed(run, run.campaign.location.cell):
        raise Refused("You would not wake.")
    if order.hours is not None and order.hours < 1:
        raise Refused("A rest lasts an hour at least.")
    full = resting.until_dark(run) if order.until_dark else resting.undisturbed_rest(run)
    planned = min(full, order.hours or full)
    slept_through = planned == full and not order.until_dark

    def sleep() -> None:
        world, dice, in_town = run.world, run.campaign.dice(), isinstance(run.place, Town)
        prowlers = world.enemies_of(run.hero)
        band = None if prowlers else encounters.draw_band(run, dice, run.tuning.camp_danger)
        if prowlers or band:
            hours = min(planned, dice.between(1, max(1, run.tuning.rest_hours // 2)))
            resting.mend(run, hours, resting.own_doctor(run), None, night=False, disturbed=True)
        else:
            surgeon = resting.own_surgeon(run) if slept_through else None
            resting.mend(run, planned, resting.own_doctor(run), surgeon, night=in_town and slept_through)
        for prowler in prowlers:
            alarm.suspect(world, prowler, run.hero, world.where(run.hero))
        if band:
            if run.campaign.location.travelling:
                arrive(run)
            encounters.meet(run, band, dice, forewarned=False)

    return Act(Price(), sleep)

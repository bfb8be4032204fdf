"""The party's orders on the road: travelling, and entering and leaving places."""

from math import ceil

import numpy as np

from wildlands.campaign.economy import caravans, contracts
from wildlands.campaign.events import Left, Reached, Sickened, Told
from wildlands.campaign.generated import delves, stairs, wayside
from wildlands.campaign.orders import Enter, Leave, Travel
from wildlands.campaign.roadside import road_events, secrets
from wildlands.campaign.run import Run
from wildlands.campaign.state import Caravan
from wildlands.campaign.story import checks
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.travel import arrival, encounters, weather
from wildlands.campaign.war import rivals
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Land
from wildlands.core.body import HEAD, TORSO
from wildlands.core.dice import Dice
from wildlands.core.grid.masks import grown, mask_of
from wildlands.core.grid.paths import Reach
from wildlands.core.grid.points import DIRECTIONS, Mask, Point, add
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import dying, movement, rounds

_OFF_THE_MAP = (-9, -9)  # a point that is beside nobody


def pace(run: Run) -> float:
    """The share of the usual time that the party takes, whatever the hour."""
    best_outdoorsman = max(run.world.get(member, Sheet).levels["outdoorsman"] for member in run.party)
    share = 1 - run.tuning.guide_saves * (best_outdoorsman - 1)
    if contracts.escorted(run):
        share *= run.trade.escort_pace
    if _has_a_guide(run):
        share *= run.tuning.guided_pace
    return share


def _has_a_guide(run: Run) -> bool:
    return run.campaign.day <= run.campaign.party.guided_until


def seconds_to_cross(run: Run, cell: Point, seconds: int) -> float:
    """The seconds that a cell takes, if it is begun at that time."""
    light, raining = weather.light_and_rain(run.campaign.seed, seconds, run.tuning)
    slowed = 1.0
    if light == "night":
        slowed *= run.tuning.night_pace
    if raining:
        slowed *= run.tuning.rain_pace
    minutes = run.region.land(cell).minutes or 0
    return 60 * minutes * pace(run) * slowed


def _is_protected_in(run: Run, land: Land) -> bool:
    return land.safe is not None and holds(run, land.safe)


def is_exposed(run: Run, cell: Point) -> bool:
    """Whether a cell has a plague against which the party has no protection."""
    land = run.region.land(cell)
    return land.plague > 0 and not _is_protected_in(run, land)


def routes(run: Run) -> Reach:
    """The quickest ways from the party's cell that are safe for it."""
    immune = all(_is_protected_in(run, land) for land in run.content[Land].values() if land.plague)
    return run.region.routes(run.campaign.location.cell, immune=immune)


def _require_road(run: Run) -> None:
    if not run.campaign.location.travelling:
        raise Refused("Leave this place first.")


def travel(run: Run, order: Travel) -> Act:
    """Prepares to cross to the next cell, where something may be met."""
    _require_road(run)
    location = run.campaign.location
    cell = add(location.cell, order.direction)
    if order.direction not in DIRECTIONS or not run.region.holds(cell):
        raise Refused(f"{run.region.region.name} ends here.")
    land = run.region.land(cell)
    if land.minutes is None:
        raise Refused(f"There is no way across the {land.name}.")
    enters_plague = is_exposed(run, cell) and not is_exposed(run, location.cell)
    if enters_plague and not order.heedless:
        raise Refused(land.warning or "It is death to go in there.")

    def cross() -> None:
        last_caravan = caravans.within_reach(run)
        location.cell = cell
        run.pass_time(seconds_to_cross(run, cell, run.campaign.seconds))
        if is_exposed(run, cell):
            _sicken(run, land)
        dice = run.campaign.dice()
        if run.world.is_up(run.hero):
            secrets.dig_up_caches(run)
            _meet_what_is_here(run, dice, last_caravan)

    return Act(Price(), cross)


def _sicken(run: Run, land: Land) -> None:
    """A plague takes a share of every part. No armour and no Edge is any help."""
    for member in reversed(run.party):
        body = run.world.get(member, Body)
        hp_before = sum(body.hp)
        body.set_hp([hp - ceil(most * land.plague) for hp, most in zip(body.hp, body.most, strict=True)])
        if member == run.hero:
            run.emit(Sickened(land.name, lost=hp_before - sum(body.hp)))
        if not body.hp[HEAD] or not body.hp[TORSO]:
            dying.die(run.world, member)


def _meet_what_is_here(run: Run, dice: Dice, last_caravan: Caravan | None) -> None:
    """At most one thing happens on a cell. What is fixed there comes before what is left to chance."""
    if run.place:
        run.emit(Reached(run.place.name))
        return
    if lair := encounters.lair_here(run):
        wayside.build_lair(run, lair)
        arrival.arrive(run)
        encounters.meet_lair(run, lair, dice)
        return
    delve = delves.by_cell(run).get(run.campaign.location.cell)
    if delve and delve.delve:
        delve.delve.known = True
        run.emit(Reached(delve.name))
        return
    if encounters.is_at_the_baggage(run):
        arrival.arrive(run)
        encounters.meet_baggage(run, dice)
        return
    caravan = caravans.within_reach(run)
    if caravan and caravan is not last_caravan:
        run.emit(caravans.sighting(run, caravan))
        return
    _roll_for_an_encounter(run, dice)


def _roll_for_an_encounter(run: Run, dice: Dice) -> None:
    in_plague = run.region.land(run.campaign.location.cell).plague
    pursuit = None if in_plague or wayside.is_built_on(run) else rivals.roll_for_pursuit(run, dice)
    if pursuit:
        rival, their_band = pursuit
        arrival.arrive(run)
        encounters.meet_rival(run, rival, their_band, dice)
        return
    danger = run.trade.escort_danger if contracts.escorted(run) else 1
    band = encounters.draw_band(run, dice, danger)
    if event := road_events.draw(run, dice, band_is_due=band is not None):
        road_events.begin(run, event)
    elif band:
        tracking = checks.attempt(run, "outdoorsman", run.tuning.tracking_need)
        found_tracks = checks.roll(run, tracking, quietly=True) != "failure"
        forewarned = found_tracks or _has_a_guide(run) or run.campaign.day <= run.campaign.roadside.warned_until
        arrival.arrive(run)
        encounters.meet(run, band, dice, forewarned=forewarned)
    else:
        road_events.look_about(run, dice)


def enter(run: Run, order: Enter) -> Act:
    """Prepares to go into the town, the site or the stretch of the wilds on the party's cell, or to take the stairs."""
    if stairs.on_this_floor(run):
        return _take_the_stairs(run)
    _require_road(run)

    def go_in() -> None:
        dice = run.campaign.dice()
        caravan = caravans.within_reach(run)
        lair = encounters.lair_here(run)
        if lair:
            wayside.build_lair(run, lair)
        elif not caravan and not encounters.is_at_the_baggage(run):
            wayside.find_ruin(run)
        is_new = arrival.arrive(run)
        if lair:
            encounters.meet_lair(run, lair, dice)
        elif encounters.is_at_the_baggage(run):
            encounters.meet_baggage(run, dice)
        elif caravan and not run.world.enemies_of(run.hero):
            caravans.stop(run, caravan)
        elif is_new:
            band = encounters.draw_band(run, dice, run.tuning.occupied)
            if band:
                encounters.meet(run, band, dice, forewarned=True)

    return Act(Price(), go_in)


def _take_the_stairs(run: Run) -> Act:
    flight = stairs.within_reach(run)
    if flight is None:
        raise Refused("Go to the stairs first.")
    fleeing = run.world.clock.fighting
    if fleeing:
        _require_a_free_hero(run)

    def climb() -> None:
        if fleeing:
            _abandon_the_helpless(run)
        stairs.take(run, flight)

    return Act(Price(), climb)


def leave(run: Run, order: Leave) -> Act:
    """Prepares to go back to the overworld. At peace that can be done from anywhere on the map."""
    world = run.world
    location = run.campaign.location
    if location.travelling:
        raise Refused("You are already on the way.")
    if location.imprisoned and world.terrain.walk_from(world.where(run.hero)).cost(world.setting.entrance) is None:
        raise Refused("You are locked in.")
    fleeing = world.clock.fighting
    if fleeing:
        _require_a_way_to_flee(run)

    def go_out() -> None:
        if fleeing:
            _abandon_the_helpless(run)
        name = world.setting.name
        blood_lost = {member: medicine.clot(world, member) for member in run.party}
        left = Left(name, fled=fleeing, blood_lost=blood_lost[run.hero])
        arrival.leave_for_the_road(run)
        run.emit(left)

    return Act(Price(), go_out)


def _require_a_way_to_flee(run: Run) -> None:
    if rounds.current(run.world) == run.hero and not _is_at_a_way_out(run) and not encounters.can_be_passed_by(run):
        raise Refused(f"Not with enemies about. To flee, {_how_to_flee(run)}.")
    _require_a_free_hero(run)


def _is_at_a_way_out(run: Run) -> bool:
    x, y = run.world.where(run.hero)
    return bool(ways_out(run)[y, x])


def ways_out(run: Run) -> Mask:
    """The tiles from which the party can flee. A generated place may have rock all round, so its entrance is one."""
    world = run.world
    tiles = np.zeros(world.terrain.kinds.shape, dtype=bool)
    if run.campaign.location.floor > 1:
        return tiles
    if run.campaign.generated:
        tiles = grown(mask_of([world.setting.entrance], tiles.shape))
    tiles[[0, -1], :] = True
    tiles[:, [0, -1]] = True
    return tiles


def _how_to_flee(run: Run) -> str:
    if run.campaign.location.floor > 1:
        return "take the stairs"
    if run.is_below or run.campaign.generated:
        return "go back the way that you came in"
    return "walk off the edge of the map"


def _require_a_free_hero(run: Run) -> None:
    world = run.world
    if rounds.current(world) != run.hero:
        raise Refused(f"It is for {run.campaign.name} to lead the way out.")
    if movement.holders(world, run.hero, world.where(run.hero), _OFF_THE_MAP):
        raise Refused("Break away from the enemy beside you first.")


def _abandon_the_helpless(run: Run) -> None:
    """Followers who are down are left to the enemy. So is an escorted caravan, in the wilds."""
    for follower in run.followers:
        if run.world.get(follower, Actor).state == "down":
            dying.die(run.world, follower)
            run.campaign.story.fates[run.id_of(follower)] = "dead"
            run.emit(Told(f"{run.name_of(follower)} is left behind."))
    if run.place is None:
        for contract in list(run.campaign.commerce.contracts):
            if contract.kind == "escort":
                contracts.fail(run, contract, "You ran, and left the carts.")

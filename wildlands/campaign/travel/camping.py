"""The order to rest, and what may break in on it. What a rest mends is in `party.resting`."""

from wildlands.campaign.orders import Rest
from wildlands.campaign.party import resting
from wildlands.campaign.run import Run
from wildlands.campaign.travel import arrival, encounters, road, weather
from wildlands.combat.wounds import medicine
from wildlands.content.kinds.places import Town
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm


def rest(run: Run, order: Rest) -> Act:
    """Prepares to sleep where the party is, on a map or on the overworld."""
    _require_a_safe_rest(run, order)
    full_hours = resting.until_dark(run) if order.until_dark else resting.undisturbed_rest(run)
    planned_hours = min(full_hours, order.hours or full_hours)
    whole_night = planned_hours == full_hours and not order.until_dark
    return Act(Price(), lambda: _sleep(run, planned_hours, whole_night=whole_night))


def _require_a_safe_rest(run: Run, order: Rest) -> None:
    campaign = run.campaign
    if run.world.clock.fighting:
        raise Refused("You cannot rest with enemies about.")
    if medicine.is_losing_blood(run.world, run.hero):
        raise Refused("You are bleeding. Bind the wound first.")
    if order.until_dark:
        light, _ = weather.light_and_rain(campaign.seed, campaign.seconds, run.tuning)
        if light == "night":
            raise Refused("It is night already.")
    if road.is_exposed(run, campaign.location.cell):
        raise Refused("You would not wake.")
    if order.hours is not None and order.hours < 1:
        raise Refused("A rest lasts an hour at least.")


def _sleep(run: Run, planned_hours: int, *, whole_night: bool) -> None:
    """Enemies who are on the map always find a camp. Where there are none, a band may come by."""
    world = run.world
    dice = run.campaign.dice()
    doctor = resting.own_doctor(run)
    enemies = world.enemies_of(run.hero)
    band = None if enemies else encounters.draw_band(run, dice, run.tuning.camp_danger)
    if not enemies and not band:
        surgeon = resting.own_surgeon(run) if whole_night else None
        restores_edge = whole_night and isinstance(run.place, Town)
        resting.mend(run, planned_hours, doctor=doctor, surgeon=surgeon, restores_edge=restores_edge)
        return

    woken_after = dice.between(1, max(1, run.tuning.rest_hours // 2))
    resting.mend(run, min(planned_hours, woken_after), doctor=doctor, disturbed=True)
    for enemy in enemies:
        alarm.suspect(world, enemy, run.hero, world.where(run.hero))
    if band:
        if run.campaign.location.travelling:
            arrival.arrive(run)
        encounters.meet(run, band, dice, forewarned=False)

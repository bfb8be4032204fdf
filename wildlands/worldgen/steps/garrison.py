"""Hires guards for the stations, from a garrison's budget."""

from math import dist

from wildlands.content.catalog import Content
from wildlands.content.kinds.generated.garrisons import Duty, Garrison, Troop
from wildlands.content.kinds.people import Template
from wildlands.core.dice import Dice
from wildlands.worldgen.canvas import Canvas, Station
from wildlands.worldgen.floor import Floor, Guard

MOST_PEOPLE = 20  # on a floor. With a party, they must fit the 26 letters of a scenario.


def muster(canvas: Canvas, garrison: Garrison, level: int, dice: Dice, *, night: bool) -> None:
    """Mans the needed stations first, and then the others in order until the budget runs out."""
    floor = canvas.floor
    floor.garrison = garrison.id
    budget = garrison.budget + garrison.per_level * level
    rank = garrison.rank_at(level)
    sleep_chance = garrison.asleep_by_night if night else garrison.asleep_by_day
    unmanned = sorted(canvas.stations, key=lambda station: not station.needed)
    while unmanned:
        station = unmanned.pop(0)
        troops = _serving(garrison, station.duty, level + station.extra_levels)
        if not station.needed:
            troops = {id: troop for id, troop in troops.items() if troop.cost <= budget}
            if not troops or _is_full(floor):
                continue
        hired = _hire(troops, station, dice)
        if not station.extra_levels:  # A risk need not be faced, so it leaves the rest no weaker.
            budget -= troops[hired].cost
        _man(floor, station, hired, rank, dice.fraction() < sleep_chance)
        for partner in troops[hired].brings:
            spare = [each for each in unmanned if not each.needed]
            if spare and not _is_full(floor):
                nearest = min(spare, key=lambda each: dist(each.at, station.at))
                unmanned.remove(nearest)
                _man(floor, nearest, partner, rank, dice.fraction() < sleep_chance)
    floor.guards[:] = [guard._replace(issue=_issue(canvas.content, garrison, guard, dice)) for guard in floor.guards]


def _issue(content: Content, garrison: Garrison, guard: Guard, dice: Dice) -> tuple[str, ...]:
    if content[Template][guard.template].body != Template.model_fields["body"].default:
        return ()  # Beasts and machines are handed nothing.
    return tuple(id for id, chance in garrison.issue.items() if dice.chance(chance))


def _is_full(floor: Floor) -> bool:
    return len(floor.guards) + len(floor.blueprint.people) >= MOST_PEOPLE


def _man(floor: Floor, station: Station, template: str, rank: int, is_drowsy: bool) -> None:
    """Drowsiness is rolled for everyone, so that the hour changes nothing but who sleeps. Only the reserve gives in."""
    asleep = station.asleep or (is_drowsy and station.duty == "reserve")
    floor.guards.append(Guard(template, station.at, station.duty, station.facing, station.route, asleep, rank))


def _serving(garrison: Garrison, duty: Duty, level: int) -> dict[str, Troop]:
    """Those who do a duty at this level, or else at the nearest level."""
    able = {id: troop for id, troop in garrison.troops.items() if duty in troop.duties}
    misses = {id: max(troop.levels[0] - level, level - troop.levels[1], 0) for id, troop in able.items()}
    nearest = min(misses.values())
    return {id: troop for id, troop in able.items() if misses[id] == nearest}


def _hire(troops: dict[str, Troop], station: Station, dice: Dice) -> str:
    if station.extra_levels:
        return max(troops, key=lambda id: troops[id].cost + dice.fraction())
    return dice.weighted({id: troop.weight for id, troop in troops.items()})

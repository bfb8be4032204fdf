"""The light, the rain and the wind, from the date and the seed."""

from wildlands.campaign.state import DAY, HOUR
from wildlands.content.kinds.scenario import Daylight
from wildlands.content.kinds.tuning import CampaignTuning, FireTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import DIRECTIONS
from wildlands.sim.components import Wind

_DAYS_IN_A_YEAR = 365


def light_and_rain(seed: int, seconds: int, tuning: CampaignTuning) -> tuple[Daylight, bool]:
    """The light at this time of a run, and whether it is raining."""
    days_passed = seconds // DAY
    hour = seconds % DAY // HOUR
    return _light(hour, tuning), _is_raining(seed, days_passed, hour, tuning)


def wind(seed: int, seconds: int, tuning: FireTuning) -> Wind | None:
    """The wind at this time of a run, or None in a calm."""
    dice = Dice(seed, "wind", seconds // (tuning.wind_hours * HOUR))
    any_wind, strong_wind = tuning.wind_chances
    draw = dice.fraction()
    if draw >= any_wind:
        return None
    return Wind(to=dice.between(0, len(DIRECTIONS) - 1), strong=draw < strong_wind)


def _light(hour: int, tuning: CampaignTuning) -> Daylight:
    sunrise, sunset = tuning.daylight
    if sunrise <= hour < sunset:
        return "day"
    if sunrise - 1 <= hour <= sunset:
        return "dusk"
    return "night"


def _is_raining(seed: int, days_passed: int, hour: int, tuning: CampaignTuning) -> bool:
    rain_starts, rain_stops = tuning.rain_hours
    if not rain_starts <= hour < rain_stops:
        return False
    date = (days_passed + tuning.start_date) % _DAYS_IN_A_YEAR
    first_wet_date, last_wet_date = tuning.wet_season
    dry_season_chance, wet_season_chance = tuning.rain_chance
    chance = wet_season_chance if first_wet_date <= date <= last_wet_date else dry_season_chance
    return Dice(seed, "rain", days_passed + 1).chance(chance)

"""The light and the rain, from the date and the seed."""

from wildlands.campaign.state import DAY, HOUR
from wildlands.content.kinds.scenario import Daylight
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice

_YEAR = 365


def light_and_rain(seed: int, seconds: int, tuning: CampaignTuning) -> tuple[Daylight, bool]:
    """The light, and whether it is raining."""
    (day, hour), (sunrise, sunset) = divmod(seconds // HOUR, DAY // HOUR), tuning.daylight
    time: Daylight = "day" if sunrise <= hour < sunset else "dusk" if sunrise - 1 <= hour <= sunset else "night"
    wet = tuning.wet_season[0] <= (day + tuning.start_date) % _YEAR <= tuning.wet_season[1]
    evening = tuning.rain_hours[0] <= hour < tuning.rain_hours[1]
    return time, evening and Dice(seed, "rain", day + 1).chance(tuning.rain_chance[wet])

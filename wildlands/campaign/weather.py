"""The light and the rain, from the date and the seed."""

from wildlands.campaign.state import DAY, HOUR, Campaign
from wildlands.content.tuning import CampaignTuning
from wildlands.rules.dice import Dice
from wildlands.sim.components import Setting


def set_sky(setting: Setting, campaign: Campaign, tuning: CampaignTuning) -> None:
    hour, (sunrise, sunset), (first, last) = campaign.seconds % DAY // HOUR, tuning.daylight, tuning.rain_hours
    setting.time = "day" if sunrise <= hour < sunset else "dusk" if sunrise - 1 <= hour <= sunset else "night"
    setting.rain = first <= hour < last and Dice(campaign.seed, "rain", campaign.day).chance(tuning.rain_chance)

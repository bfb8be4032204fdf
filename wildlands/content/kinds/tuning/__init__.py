"""The `[tuning.SECTION]` tables that belong to no one ruleset. Their values are in data/rules/.

- `battlefield.py` has noticing, morale and the AI, which hold on every map.
- `stealth.py` has stones, bodies, lamps and security.
- `fire.py` has fire and wind.
- `scenery.py` has the colours of light, weather and stains.
- `campaign.py` has travel, growth and society.
- `economy.py` has prices, caravans and contracts.

The war's section is in `kinds/war.py`. Each ruleset has a section of its own, beside its code.
"""

from wildlands.content.kinds.tuning.battlefield import AiTuning, FieldTuning, MoraleTuning
from wildlands.content.kinds.tuning.campaign import CampaignTuning, GrowthTuning, SocietyTuning
from wildlands.content.kinds.tuning.economy import EconomyTuning, Work
from wildlands.content.kinds.tuning.fire import FireTuning
from wildlands.content.kinds.tuning.scenery import SceneryTuning
from wildlands.content.kinds.tuning.stealth import StealthTuning

__all__ = [
    "AiTuning",
    "CampaignTuning",
    "EconomyTuning",
    "FieldTuning",
    "FireTuning",
    "GrowthTuning",
    "MoraleTuning",
    "SceneryTuning",
    "SocietyTuning",
    "StealthTuning",
    "Work",
]

"""What each seed draws as a run begins."""

from wildlands.campaign.run import Run
from wildlands.campaign.story import effects
from wildlands.campaign.war import rivals
from wildlands.content.kinds.war import RunVariant
from wildlands.core.dice import Dice


def draw(run: Run) -> None:
    campaign = run.campaign
    campaign.war.road = Dice(campaign.seed, "army").between(0, len(run.war.roads) - 1)
    rivals.draw(run)
    draw_new(run)


def draw_new(run: Run) -> None:
    """Draws each lot that this run has not yet drawn, such as one that was added to the data after it began."""
    campaign = run.campaign
    for lot in [lot for lot in run.content[RunVariant].values() if lot.id not in campaign.story.variants]:
        weights = {number: chance.weight for number, chance in enumerate(lot.chances)}
        campaign.story.variants[lot.id] = number = Dice(campaign.seed, "lot", lot.id).weighted(weights)
        effects.apply(run, lot.chances[number], "")
        for town, factors in lot.chances[number].prices.items():
            run.economy.bias.setdefault(town, {}).update(factors)


def news(run: Run) -> list[str]:
    drawn = ((lot, run.campaign.story.variants.get(lot.id)) for lot in run.content[RunVariant].values())
    told = (lot.chances[number].news for lot, number in drawn if number is not None and number < len(lot.chances))
    return list(filter(None, told))

"""What each seed draws as a run begins."""

from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing, effects
from wildlands.campaign.war import rivals
from wildlands.content.kinds.war import RunVariant
from wildlands.core.dice import Dice


def draw(run: Run) -> None:
    """Draws the army's road, the rivals, the quests and every run variant."""
    campaign = run.campaign
    campaign.war.road = Dice(campaign.seed, "army").between(0, len(run.war.roads) - 1)
    rivals.draw(run)
    dealing.deal(run)
    draw_new(run)


def draw_new(run: Run) -> None:
    """Draws each variant that this run has not yet drawn, such as one that was added to the data after it began."""
    drawn = run.campaign.story.variants
    for variant in run.content[RunVariant].values():
        if variant.id in drawn:
            continue
        weights = {index: chance.weight for index, chance in enumerate(variant.chances)}
        drawn[variant.id] = Dice(run.campaign.seed, "lot", variant.id).weighted(weights)
        outcome = variant.chances[drawn[variant.id]]
        effects.apply(run, outcome, cause="")
        for town, factors in outcome.prices.items():
            run.economy.bias.setdefault(town, {}).update(factors)


def news(run: Run) -> list[str]:
    """What the journal says of the variants that this run drew."""
    lines = []
    for variant in run.content[RunVariant].values():
        index = run.campaign.story.variants.get(variant.id)
        # The chance that was drawn may since have been taken out of the data.
        if index is not None and index < len(variant.chances) and variant.chances[index].news:
            lines.append(variant.chances[index].news)
    return lines

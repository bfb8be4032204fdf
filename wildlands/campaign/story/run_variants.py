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
    for variant in run.content[RunVariant].values():
        _settle(run, variant, chance_drawn(campaign.seed, variant))


def draw_new(run: Run) -> None:
    """Settles each variant that was added to the data after this run began."""
    for variant in run.content[RunVariant].values():
        if variant.id in run.campaign.story.variants:
            continue
        as_it_was = [index for index, chance in enumerate(variant.chances) if chance.older_runs]
        _settle(run, variant, as_it_was[0] if as_it_was else chance_drawn(run.campaign.seed, variant))


def chance_drawn(seed: int, variant: RunVariant) -> int:
    """The index of the chance that a seed draws."""
    weights = {index: chance.weight for index, chance in enumerate(variant.chances)}
    return Dice(seed, "lot", variant.id).weighted(weights)


def _settle(run: Run, variant: RunVariant, index: int) -> None:
    run.campaign.story.variants[variant.id] = index
    outcome = variant.chances[index]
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

"""Which quests a run has. The seed deals about half of the optional ones, and one of each set of stand-ins.

A run notes only how it differs from the data: what was withheld, and what stands in for what.
So a quest that is added after a run began is on offer in it, and a stand-in that is added is not.
"""

from collections import defaultdict

from wildlands.campaign.run import Run
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.story import Choice, Quest
from wildlands.core.dice import Dice
from wildlands.sim.components import PlacedFixture


def deal(run: Run) -> None:
    """Deals the quests of a new run. Each town is dealt by itself, so that none is left without work."""
    story = run.campaign.story
    optional: dict[str, list[str]] = defaultdict(list)
    stand_ins: dict[str, list[str]] = defaultdict(list)
    for quest in run.content[Quest].values():
        if quest.instead_of:
            stand_ins[quest.instead_of].append(quest.id)
        elif quest.optional:
            optional[quest.town].append(quest.id)

    for town, quest_ids in optional.items():
        dice = Dice(run.campaign.seed, "deal", town)
        shuffled = sorted(quest_ids, key=lambda _: dice.fraction())
        number_dealt = (len(shuffled) + dice.between(0, 1)) // 2  # an odd one out goes by the toss of a coin
        story.withheld += shuffled[number_dealt:]
    for original, others in stand_ins.items():
        drawn = Dice(run.campaign.seed, "stand-in", original).pick([original, *others])
        if drawn != original:
            story.stand_ins[original] = drawn


def insist_on(run: Run, quest: Quest) -> None:
    """Makes sure that the run has this quest, whatever the seed dealt."""
    story = run.campaign.story
    original = quest.instead_of or quest.id
    if original in story.withheld:
        story.withheld.remove(original)
    story.stand_ins.pop(original, None)
    if quest.instead_of:
        story.stand_ins[original] = quest.id


def in_play(run: Run, quest_id: str) -> str:
    """The quest that has this one's part in the run: its stand-in, if one was dealt, or else itself."""
    return run.campaign.story.stand_ins.get(quest_id, quest_id)


def is_dealt(run: Run, quest_id: str) -> bool:
    """Whether the run has a quest at all."""
    story = run.campaign.story
    original = run.content[Quest][quest_id].instead_of or quest_id
    return quest_id in story.quests or (original not in story.withheld and in_play(run, original) == quest_id)


def leads_only_to_undealt(run: Run, choice: Choice) -> bool:
    """Whether an outcome of a line of talk names stages, and all of them are of quests that the run does not have."""
    for outcome in (choice, *choice.outcomes.values()):
        quest_ids = [stage_name.partition(".")[0] for stage_name in outcome.stage]
        if quest_ids and not any(is_dealt(run, quest_id) for quest_id in quest_ids):
            return True
    return False


def remove_undealt_fixtures(run: Run) -> None:
    """Takes off the party's map each fixture that belongs only to quests which the run does not have."""
    for entity, _ in list(run.world.each(PlacedFixture)):
        owners = run.content[Fixture][run.id_of(entity)].dealt
        if owners and not any(is_dealt(run, quest_id) for quest_id in owners):
            run.world.remove(entity)

"""The shipped story reads whole, whichever quests a run is dealt."""

import pytest

from tests.story import begin_run, modded
from wildlands.campaign.story import effects
from wildlands.campaign.war import endings
from wildlands.content.checks import plot
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.war import Ending

CONTENT = modded("")
QUESTS = CONTENT[Quest]
REPLACED = {quest.instead_of for quest in QUESTS.values()}
DEALT = {id for id, quest in QUESTS.items() if quest.optional or quest.instead_of or id in REPLACED}
SHARES = {share.quest for share in CONTENT[Ending]["accord"].towns.values()}
TOWN_STAND_INS = [quest.id for quest in QUESTS.values() if quest.instead_of in SHARES]


def needs(when, quest_id):
    """Whether a condition can hold only in a run that has the quest."""
    return when is not None and any(
        name.partition(".")[0] == quest_id for name in (*when.dealt, *when.stage, *when.reached)
    )


def is_only_for(talk, quest_id):
    speakers = [CONTENT[Template].get(who) for who in talk.who]
    return needs(talk.when, quest_id) or all(speaker and needs(speaker.when, quest_id) for speaker in speakers)


def test_every_quest_has_a_shape():
    assert [quest.id for quest in QUESTS.values() if not quest.shape] == []


def test_no_talk_leads_up_to_the_offer_of_a_quest_that_the_run_may_lack():
    """The offer itself is hidden by the game. A greeting that waits for it, or a line that leads to it, is not."""
    dangling = []
    for talk in CONTENT[Talk].values():
        for node, _, choice in talk.every_choice():
            for quest_id in DEALT:
                begins_it = choice.stage == (f"{quest_id}.{next(iter(QUESTS[quest_id].stages))}",)
                waits_for_it = talk.text and talk.when and any(needs(part, quest_id) for part in talk.when.parts())
                ways_there = [way for _, _, way in talk.every_choice() if way.goto == node] if begins_it else []
                is_led_up_to = node != "start" and not all(needs(way.when, quest_id) for way in ways_there)
                if begins_it and (waits_for_it or is_led_up_to) and not is_only_for(talk, quest_id):
                    dangling.append(talk.id)
    assert dangling == []


@pytest.mark.parametrize("quest_id", TOWN_STAND_INS)
def test_a_towns_stand_in_can_end_for_the_accord_for_the_collar_or_for_neither(quest_id):
    quest = QUESTS[quest_id]
    run = begin_run(quests=[quest_id]).journey
    story = run.campaign.story
    flags_before = dict(story.flags)
    results = set()
    for label in plot.beyond(CONTENT, quest_id, next(iter(quest.stages))):
        if quest.stages[label].end == "done":
            story.quests.pop(quest_id, None)
            story.flags = flags_before | dict.fromkeys(quest.stages[label].set, 1)
            effects.move_to_stage(run, quest_id, label)
            won = {way.ending.id for way in endings.ways(run) if way.towns.get(quest.town) == "won"}
            results.add(frozenset(won & {"accord", "collar"}))
    assert results == {frozenset(["accord"]), frozenset(["collar"]), frozenset()}


def test_a_town_is_lost_to_the_collar_once_its_stand_in_can_no_longer_be_sold():
    run = begin_run(quests=["wrench_king_winch"]).journey

    def standing():
        return next(way for way in endings.ways(run) if way.ending.id == "collar").towns["wrench"]

    effects.move_to_stage(run, "wrench_king_winch", "prepare")
    assert standing() == "open"
    effects.move_to_stage(run, "wrench_king_winch", "hold")
    assert standing() == "lost"

"""Every mystery can be solved from the words of its clues, however the lots fall, and never from the choices."""

import re
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest

from tests.story import begin_run, modded, who
from tools.quests import lots_of
from wildlands.campaign.state import Conversation, Progress
from wildlands.campaign.story import effects, offers, run_variants
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import stakes
from wildlands.content.checks import plot
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.war import RunVariant

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday")


def found(pattern, text):
    return re.search(pattern, text).groups()


def who_sold_the_dates(clues):
    [day] = found(r"only on (\w+) afternoons", clues)
    [bed] = found(r"from the kilns sleeps ([\w ]+)\.", clues)
    free = set(found(rf"(\w+) and (\w+) are off on {day}", clues))
    return free & set(found(rf"(\w+) and (\w+) sleep {bed}", clues))


def who_drew_the_maps(clues):
    assert "the next morning" in clues
    [morning] = found(r"lost on (\w+) morning", clues)
    night = DAYS[DAYS.index(morning) - 1]
    return set(found(rf"(\w+)(?: was off work)? on {night} night", clues))


def who_spoiled_the_crate(clues):
    goods, town = found(r"was (\w+), for (\w+)", clues)
    [label] = found(r"labelled for (\w+)", clues)
    has_erred = {
        "Bibi": f"held {goods}" not in clues,
        "Ehsan": label != town,
        "Gajah": f"cart to {label}" not in clues,
    }
    return {name for name, erred in has_erred.items() if erred}


def who_drowned_the_watchman(clues):
    stories = re.findall(r"(\w+) says that (.*?)\.", clues)
    assert len(stories) == 3
    return {name for name, story in stories if f"That night {story}." not in clues}


class Mystery(NamedTuple):
    stage: str  # at which someone is accused
    solve: object  # reads the clues as a player would
    suspects: dict[str, str]  # their templates, by name


MYSTERIES = {
    "the_leak": Mystery(
        "proof",
        who_sold_the_dates,
        {"Anwar": "leak_anwar", "Rosli": "leak_rosli", "Pim": "leak_pim", "Wan": "leak_wan"},
    ),
    "wrench_true_map": Mystery(
        "hunt", who_drew_the_maps, {"Muthu": "wrench_winchman", "Sari": "wrench_sari", "Beng": "wrench_beng"}
    ),
    "stencil": Mystery(
        "ask", who_spoiled_the_crate, {"Bibi": "stencil_packer", "Ehsan": "stencil_painter", "Gajah": "stencil_loader"}
    ),
    "redwater_low_water": Mystery(
        "ask", who_drowned_the_watchman, {"Badrul": "weir_badrul", "Lalita": "weir_lalita", "Somsak": "weir_somsak"}
    ),
}


class Draw(NamedTuple):
    clues: frozenset[str]
    confessors: set[str]  # whose accusation is answered by a confession
    screens: dict[str, list]  # all that is shown when each suspect is spoken to


def gather_clues(run, quest):
    """Says every line that gives a clue, and needs no roll and moves no quest."""
    for talk in run.content[Talk].values():
        for choice in talk.choices:
            if quest.id in choice.clue and not choice.stage and holds(run, talk.when) and holds(run, choice.when):
                effects.apply(run, choice, cause="")
    return frozenset(run.campaign.story.clues[quest.id])


def reach_the_accusation(run, quest, label):
    story = run.campaign.story
    story.quests.pop(quest.id, None)
    story.clues.clear()
    first = next(iter(quest.stages))
    effects.enter(run, quest.id, first)
    if first != label:
        # The way there is a raid, so only what its end teaches is played.
        turn = next(way for way in quest.stages[first].next if set(way.when.flag) <= story.flags.keys())
        effects.apply(run, turn, cause="")
        story.quests[quest.id] = Progress([first, label], since=0)


def play_draw(game, quest, mystery):
    run = game.journey
    reach_the_accusation(run, quest, mystery.stage)
    clues = gather_clues(run, quest)
    confessors = set()
    screens = {}
    for name, template in mystery.suspects.items():
        speaker = who(game, template)
        run.campaign.conversation = Conversation(speaker, offers.keys_of(run, speaker))
        scene = offers.scene(run)
        run.campaign.conversation = None
        [accusation] = [offer for offer in scene.offers if "(Accuse" in offer.choice.say]
        if "has confessed" in accusation.choice.clue.get(quest.id, ""):
            confessors.add(name)
        shown = [(offer.choice.say, offer.attempt, offer.seen, offer.refusal) for offer in scene.offers]
        screens[name] = [scene.text, shown, stakes.of_choice(run, accusation.choice)]
    return Draw(clues, confessors, screens)


@cache
def every_draw(quest_id):
    content = modded("")
    quest = content[Quest][quest_id]
    game = begin_run(at=quest.town, quests=[quest_id])
    run = game.journey
    run.campaign.war.taken += quest.when.taken if quest.when else ()
    effects.apply(run, StoryEffects(recast=True), cause="")
    lots = [lot for lot in lots_of(content, quest_id) if lot.id.endswith(("_culprit", "_motive"))]
    lot_flags = {flag for lot in lots for chance in lot.chances for flag in chance.set}
    other_flags = {flag: day for flag, day in run.campaign.story.flags.items() if flag not in lot_flags}
    draws = []
    for chances in product(*(lot.chances for lot in lots)):
        run.campaign.story.flags = other_flags | {flag: 1 for chance in chances for flag in chance.set}
        draws.append(play_draw(game, quest, MYSTERIES[quest_id]))
    return draws


@pytest.mark.parametrize("quest", MYSTERIES)
def test_in_every_draw_the_clues_single_out_the_one_who_confesses(quest):
    mystery = MYSTERIES[quest]
    for draw in every_draw(quest):
        assert len(draw.confessors) == 1
        assert mystery.solve(" ".join(draw.clues)) == draw.confessors
    assert set().union(*(draw.confessors for draw in every_draw(quest))) == set(mystery.suspects)


@pytest.mark.parametrize("quest", MYSTERIES)
def test_no_one_clue_can_be_learnt_as_the_answer(quest):
    draws = every_draw(quest)
    for clue in frozenset().union(*(draw.clues for draw in draws)):
        culprits = set().union(*(draw.confessors for draw in draws if clue in draw.clues))
        assert len(culprits) > 1, clue


@pytest.mark.parametrize("quest", MYSTERIES)
def test_speaking_to_a_suspect_shows_the_same_whoever_is_guilty(quest):
    first, *others = every_draw(quest)
    for draw in others:
        assert draw.screens == first.screens


@pytest.mark.parametrize("quest", MYSTERIES)
def test_a_wrong_accusation_cannot_be_taken_back(quest):
    content = modded("")
    confessions = {way.goal for way in plot.exits(content, quest)[MYSTERIES[quest].stage]} & {"heard", "known"}
    assert confessions
    assert confessions.isdisjoint(plot.beyond(content, quest, "wronged"))


def test_a_run_from_before_a_lot_was_added_keeps_the_story_that_it_had():
    for seed in range(4):
        run = begin_run(seed=seed).journey
        story = run.campaign.story
        del story.variants["leak_culprit"]
        story.flags = {flag: day for flag, day in story.flags.items() if not flag.startswith("leak_by")}
        run_variants.draw_new(run)
        assert [flag for flag in story.flags if flag.startswith("leak_by")] == ["leak_by_anwar"]


def test_a_new_run_draws_from_every_chance_though_one_is_kept_for_older_runs():
    lot = modded("")[RunVariant]["leak_motive"]
    assert {begin_run(seed=seed).journey.campaign.story.variants[lot.id] for seed in range(6)} == {0, 1}

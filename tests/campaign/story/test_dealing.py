"""Which quests a run is dealt, and the clues in its journal."""

import pytest

from tests.story import YARD, begin_run, modded, offers, person, speak, stage_of, who
from wildlands.campaign.story import dealing, effects
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.problems import DataError
from wildlands.game.view.field import View

JOBS = ("a", "b", "c", "d", "e")


def quest(id, extra):
    return f"""
[quest.{id}]
name = "Job {id}"
town = "yard"
hook = "Ann has work."
giver = "ann"
{extra}
stages.go = {{ journal = "Go.", at = "yard", see = "ann" }}
stages.paid = {{ journal = "Paid.", end = "done", set = "yard_won" }}

[talk.{id}]
who = "ann"
choices = [
    {{ say = "begin {id}", stage = "{id}.go", clue = {{ {id} = "A wet boot." }} }},
    {{ say = "end {id}", when = {{ stage = "{id}.go" }}, stage = "{id}.paid" }},
]
"""


STORY = (
    YARD
    + person("ann", (2, 1))
    + "".join(quest(id, "optional = true") for id in JOBS)
    + quest("main", "")
    + quest("other", 'instead_of = "main"')
    + """
[talk.teaser]
who = "ann"
choices = [{ say = "about the other", when = { dealt = "other" } }, { say = "win", ending = "yard" }]

[ending.yard]
name = "The Yard"
summary = "Do the job."
quests = ["main"]
towns.yard = { when = { flag = "yard_won" }, quest = "main" }
text = "It is done."
"""
)


def dealt(game):
    return {id for id in (*JOBS, "main", "other") if dealing.is_dealt(game.journey, id)}


def run_with(quest_id):
    games = (begin_run(STORY, "yard", seed=seed) for seed in range(20))
    return next(game for game in games if quest_id in dealt(game))


def test_each_seed_deals_half_of_the_optional_quests_and_one_of_two_that_stand_in_for_each_other():
    hands = [dealt(begin_run(STORY, "yard", seed=seed)) for seed in range(12)]
    assert {len(hand & set(JOBS)) for hand in hands} == {2, 3}
    assert all(len(hand & {"main", "other"}) == 1 for hand in hands)
    assert set().union(*hands) == {*JOBS, "main", "other"}
    assert not set.intersection(*hands)


@pytest.mark.parametrize("in_play", ["main", "other"])
def test_only_what_was_dealt_is_in_the_journal_and_can_be_asked_about(in_play):
    game = run_with(in_play)
    speak(game, "ann")
    assert {line.removeprefix("begin ") for line in offers(game) if line.startswith("begin")} == dealt(game)
    assert ("about the other" in offers(game)) == (in_play == "other")
    assert {page.id for page in View(game).story.journal() if page.title.startswith("Job")} == dealt(game)


def test_a_stand_in_has_the_part_of_its_original_in_an_ending():
    game = run_with("other")

    def way():
        return next(way for way in View(game).war.ways() if way.ending.id == "yard")

    assert way().step.id == "other"
    assert way().town_quests == {"yard": "other"}
    speak(game, "ann", "begin other", "end other")
    assert way().done == 1
    assert way().towns == {"yard": "won"}


def test_an_effect_that_names_two_quests_begins_only_the_one_that_was_dealt():
    game = run_with("other")
    effects.apply(game.journey, StoryEffects(stage=("main.go", "other.go")), cause="")
    assert stage_of(game, "other") == "go"
    assert "main" not in game.journey.campaign.story.quests


def test_a_clue_is_written_once_and_outlasts_its_stage():
    game = run_with("main")
    speak(game, "ann", "begin main", "begin main", "end main")
    [page] = [page for page in View(game).story.journal() if page.id == "main"]
    assert page.clues == ("A wet boot.",)


@pytest.mark.parametrize(
    ("extra", "complaint"),
    [('instead_of = "other"', "Name the original"), ('instead_of = "main"\noptional = true', "Set this on 'main'")],
)
def test_a_stand_in_for_a_stand_in_or_one_that_is_optional_is_refused(extra, complaint):
    with pytest.raises(DataError, match=complaint):
        modded(STORY + quest("third", extra))


def test_a_fixture_is_only_in_the_runs_that_have_its_quest():
    story = (
        STORY
        + """
[fixture.boot]
name = "wet boot"
glyph = "b"
dealt = "other"
[cast.boot]
who = "boot"
place = "yard"
at = [4, 3]
"""
    )
    assert who(begin_run(story, "yard", quests=["other"]), "boot")
    assert not who(begin_run(story, "yard", quests=["main"]), "boot")

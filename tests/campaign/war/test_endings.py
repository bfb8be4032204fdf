"""Which ways to win are open, and what is told afterwards. `tests/lab/test_bot.py` plays each to its end."""

from tests.story import YARD, begin_run, do, person, speak, who
from wildlands.campaign.story import effects
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.war import Ending
from wildlands.game.log import epitaph
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor
from wildlands.sim.systems import dying

PEACE = (
    YARD
    + person("ann", (2, 1))
    + """
[talk.ann]
who = "ann"
text = "Well?"
choices = [
    { say = "Begin.", stage = "treaty.begun", text = "Good." },
    { say = "Bow.", set = "bowed", text = "Thank you." },
    { say = "Spit.", set = "spat", text = "Well!" },
    { say = "Sign.", when = { stage = "treaty.begun" }, stage = "treaty.signed", text = "There." },
]
[quest.treaty]
name = "The treaty"
town = "yard"
giver = "ann"
hook = "Ann has a treaty."
stages.begun = { journal = "Sign it.", at = "yard" }
stages.signed = { journal = "Signed.", end = "done", ending = "peace" }
[ending.peace]
name = "The Peace"
summary = "Sign."
quests = ["treaty"]
shut = [{ when = { flag = "spat" }, reason = "You spat." }]
text = "There was peace."
[epilogue.yard]
name = "The yard"
parts = [[{ when = { flag = "bowed" }, text = "They remembered the bow." }, { text = "They forgot you." }]]
"""
)


def way(game, id):
    return next(way for way in View(game).war.ways() if way.ending.id == id)


def test_a_new_run_shows_four_open_ways_each_with_its_next_step():
    ways = View(begin_run()).war.ways()
    assert {way.ending.id for way in ways} == {"accord", "door", "haunting", "collar"}
    assert all(not way.shut and way.done == 0 and way.step.text and len(way.ending.quests) >= 3 for way in ways)


def test_the_epilogue_and_the_record_reflect_what_was_done():
    for deeds, words in (((), "They forgot you."), (("Bow",), "They remembered the bow.")):
        game = begin_run(PEACE, "yard")
        speak(game, "ann", *deeds, "Begin", "Sign")
        told = View(game).war.epilogue()
        assert game.outcome.won
        assert told[0] == ("The Peace", "There was peace.")
        assert ("The yard", words) in told
        assert words in epitaph.write(game)


def test_every_ending_tells_of_every_town_and_tells_it_otherwise_if_it_was_taken(content):
    game = begin_run()
    campaign = game.journey.campaign
    names = [town.name for town in content[Town].values()]
    for campaign.ending in content[Ending]:
        assert set(names) <= dict(View(game).war.epilogue()).keys()
    campaign.ending = "accord"
    free = dict(View(game).war.epilogue())
    campaign.war.taken += ["wrench", "bleen"]
    taken = dict(View(game).war.epilogue())
    assert [name for name in ("Wrench", "Bleen") if free[name] == taken[name]] == []


def test_a_way_shuts_with_its_reason_and_the_player_is_told():
    game = begin_run(PEACE, "yard")
    speak(game, "ann", "Spit")
    assert way(game, "peace").shut == "You spat."
    assert "You spat." in game.log[-1].text
    game = begin_run(PEACE, "yard")
    dying.die(game.world, who(game, "ann"))
    do(game, EndTurn())
    assert way(game, "peace").shut == "It needed Ann."


def test_the_accord_counts_towns_and_shuts_when_too_few_are_left():
    game = begin_run(at="oasis")
    run = game.journey
    run.campaign.story.flags["wrench_pledged"] = 1
    run.campaign.war.taken += ["wrench", "spike", "barnacle", "moonstone", "forchan"]
    towns = way(game, "accord").towns
    assert (towns["wrench"], towns["spike"], towns["bleen"]) == ("won", "lost", "open")
    assert not way(game, "accord").shut
    run.campaign.war.taken += ["blacksoot", "whisper"]
    assert way(game, "accord").shut == "Too few towns are left."


def test_whisper_can_still_be_asked_by_someone_who_took_the_cut():
    def after(stage):
        game = begin_run(at="oasis")
        effects.apply(game.journey, StoryEffects(stage=f"whisper_mould.{stage}"), "")
        return way(game, "accord").towns["whisper"]

    assert (after("cut"), after("sold")) == ("open", "lost")


def test_the_accords_battle_has_thirty_fighters_whichever_six_towns_come(content):
    def fighters(towns):
        game = begin_run(at="redwater")
        run = game.journey
        run.campaign.story.flags |= {content[Ending]["accord"].towns[town].when.flag[0]: 1 for town in towns}
        effects.apply(run, StoryEffects(stage="accord_battle.word"), "")
        effects.apply(run, StoryEffects(stage="accord_battle.march"), "")
        run.process_events(run.drain())
        assert run.world.setting.name == "The Long Bund"
        return len(run.world.each(Actor))

    fewest = sorted(content[Ending]["accord"].towns, key=lambda town: fighters([town]))[:6]
    assert fighters(fewest) >= 30

"""Quests, sites and companions."""

import pytest

from tests.story import YARD, begin_run, do, fight_on, go_to, hang_up, offers, person, say, sheet, speak, stage_of, who
from wildlands.campaign.orders import Direct, Hand, Leave, Rest
from wildlands.campaign.story import effects
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.script import StoryEffects
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Step
from wildlands.sim.components import Actor, Kit
from wildlands.sim.events import FightEnded
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import dying

HIRELINGS = ("bo", "cy", "di", "ed")
STORY = (
    YARD
    + person("ann", (2, 1))
    + person("new", (5, 4), 'when = { reached = "job.paid" }')
    + "".join(
        person(id, (n + 2, 0), 'ai = "marksman"\nweapon = "ridge_rifle"\nstats = { rifles = 7 }\nedge = 2')
        + f"""
[companion.{id}]
grows = ["rifles", "vision"]
feelings = {{ cruel = -3 }}
loyal_to = "yard"
farewell = "No more."
"""
        for n, id in enumerate(HIRELINGS)
    )
    + """
[talk.hire]
who = ["bo", "cy", "di", "ed"]
when = { unless = { party = "them" } }
choices = [{ say = "come", join = "them" }]

[quest.job]
name = "Job"
town = "yard"
hook = "Ann has work."
giver = "ann"
stages.go = { journal = "Clear the den.", at = "den", days = 5, next = [{ when = { cleared = "den" }, goto = "back" }] }
stages.back = { journal = "Tell Ann.", at = "yard", see = "ann", xp = 100 }
stages.paid = { journal = "Paid.", end = "done", give = { tin = 9 } }

[talk.job]
who = "ann"
choices = [
    { say = "work", stage = "job.go" },
    { say = "done", when = { stage = "job.back" }, stage = "job.paid" },
]

[site.den]
name = "Den"
description = "A test."
near = "yard"
distance = [1, 2]
map = "den"
[map.den]
rows = "@....b"
people = { b = "denizen" }
[template.denizen]
extends = "bandit"
stats = { sidearms = 1 }
facing = "west"
[talk.den]
who = "den"
text = "Halt."
choices = [{ say = "peace", truce = "bandits", goto = "end" }]
"""
)


def yard(**options):
    return begin_run(STORY, "yard", **options)


def page(game):
    return next(page for page in View(game).story.journal() if page.id == "job")


@pytest.mark.parametrize("words", [True, False])
def test_the_journal_says_what_and_where_and_experience_comes_however_it_was_done(words):
    game = yard(background="gunslinger")
    assert (page(game).state, page(game).person) == ("offered", "ann")
    speak(game, "ann", "work")
    assert (page(game).text, page(game).days) == ("Clear the den.", 5)
    assert 1 <= distance(page(game).cell, game.journey.campaign.location.cell) <= 2
    go_to(game, "den")
    assert offers(game)[0] == "peace"
    if words:
        say(game, "peace")
    hang_up(game)
    fight_on(game)
    assert stage_of(game, "job") == "back"
    assert page(game).place == "Yard"
    assert sum(line.text == "+100 experience: Job." for line in game.log) == 1
    go_to(game, "yard")
    speak(game, "ann", "done", "work")
    assert stage_of(game, "job") == "paid"
    assert who(game, "new") is None
    hang_up(game)
    do(game, Leave())
    go_to(game, "yard")
    assert who(game, "new")


def test_where_a_site_lies_varies_by_seed():
    def cell(seed):
        game = yard(seed=seed)
        speak(game, "ann", "work")
        return page(game).cell

    assert cell(1) == cell(1)
    assert len(set(map(cell, range(8)))) > 2


def test_a_quest_ends_when_its_giver_is_lost_or_its_time_is_up():
    game = yard()
    effects.enter(game.journey, "job", "back")
    dying.die(game.world, who(game, "ann"))
    do(game, EndTurn())
    assert stage_of(game, "job") == "Without Ann, it can go no further."
    assert page(game).state == "failed"

    game = yard()
    speak(game, "ann", "work")
    hang_up(game)
    for _ in range(6):
        do(game, Rest())
    assert stage_of(game, "job") == "It is too late now."


def hired(*ids):
    game = yard()
    for id in ids:
        speak(game, id, "come")
    hang_up(game)
    return game


def test_three_companions_at_most_and_they_keep_up_and_grow():
    game = hired("bo", "cy", "di")
    with pytest.raises(Refused, match="3 companions"):
        speak(game, "ed", "come")
    hang_up(game)
    for way in [(1, 0)] * 2 + [(0, 1)] * 2:
        if not View(game).quote(Step(way)).refusal:
            do(game, Step(way))
    for _ in range(6):
        do(game, EndTurn())
    assert all(distance(View(game).here, game.world.where(member)) <= 2 for member in game.journey.party)
    effects.apply(game.journey, StoryEffects(xp=500), "")
    own = game.world.get(who(game, "bo"), Sheet)
    assert own.level == sheet(game).level > 1
    assert own.levels["rifles"] > 7


@pytest.mark.parametrize("commanded", [True, False])
def test_a_companion_fights_by_command_or_alone(commanded):
    game = hired("bo")
    do(game, Direct(who(game, "bo"), commanded))
    speak(game, "ann", "work")
    go_to(game, "den")
    hang_up(game)
    played = set()
    for _ in range(4):
        if game.world.clock.fighting and not game.outcome:
            played.add(View(game).me)
            do(game, EndTurn())
    assert (who(game, "bo") in played) == commanded
    assert commanded or any(line.text.startswith("Bo fires") for line in game.log)


def test_a_dead_companion_stays_dead_and_a_disgusted_one_goes():
    game = hired("bo", "cy")
    dying.die(game.world, who(game, "bo"))
    do(game, EndTurn())
    assert game.journey.campaign.story.fates["bo"] == "dead"
    assert len(game.journey.party) == 2
    effects.apply(game.journey, StoryEffects(set=("cruel",)), "")
    assert len(game.journey.party) == 1
    assert game.world.get(who(game, "cy"), Actor).state == "gone"


def test_a_companion_uses_what_they_are_given_and_keeps_their_own():
    game = hired("bo")
    hero = game.journey.hero
    bo = who(game, "bo")
    assert "their own" in View(game).quote(Hand(bo, 0, hero)).refusal
    do(game, Hand(hero, 0, bo))
    assert kits.wielded(game.world.get(bo, Kit)).id == "road_pistol"


@pytest.mark.parametrize("state", ["yielded", "gone"])
def test_a_companion_who_lost_their_nerve_comes_back_when_all_is_quiet(state):
    game = hired("bo")
    dying.knock_out(game.world, who(game, "bo"), state)
    game.journey.process_events([FightEnded()])
    assert game.world.is_up(who(game, "bo"))

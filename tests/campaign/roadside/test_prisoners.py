import pytest

from tests.story import begin_run, do, give, hang_up, offers, say
from wildlands.campaign.orders import Address, Leave, Travel
from wildlands.campaign.places import building
from wildlands.campaign.roadside import prisoners, secrets
from wildlands.campaign.state import DAY, HOUR, Lair
from wildlands.campaign.story import checks
from wildlands.campaign.travel import arrival
from wildlands.content.kinds.people import Background
from wildlands.core.dice import Dice
from wildlands.core.grid.points import add
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.lab.bot import batch
from wildlands.lab.bot.planning import roadside
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Awareness, Kit
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import dying, rounds


def field_of(*templates):
    """A stretch of the wilds near Bleen, where these have given up, some way off. The first is being spoken to."""
    game = begin_run(at="oasis")
    run = game.journey
    arrival.arrive(run)
    rounds.start(game.world)
    points = building.room_at(game.world, game.world.where(run.hero), 200)[::-1]
    for template, point in zip(templates, points, strict=False):
        dying.knock_out(game.world, building.place_person(game.world, template, point, Dice(1), {}), "yielded")
    give(game, tin=50, bandage=4)
    do(game, Address(prisoners.held(run)[0]))
    return game


def all_the_gear(game):
    items = [item for _, kit in game.world.each(Kit) for item in kit.items]
    return sorted(item.id for item in items if item.kind == "weapon" and not kits.is_natural(game.world.content, item))


@pytest.mark.parametrize(
    ("words", "tin", "hours", "standing", "how"),
    [("Let them go", 0, 0, 0, "freed"), ("Ransom", 45, 3, -1, "ransomed"), ("Hand them", 15, 3, 1, "handed_over")],
)
def test_one_choice_settles_a_whole_field(words, tin, hours, standing, how):
    game = field_of("bandit", "bandit", "bandit_cutter")
    run = game.journey
    name = prisoners.name_of(run, run.campaign.conversation.speaker)
    assert f"{name} the bandit and 2 others" in View(game).story.scene().text
    tin_before, began, gear = run.carried("tin"), run.campaign.seconds, all_the_gear(game)
    say(game, words)
    assert run.campaign.conversation is None
    assert prisoners.held(run) == []
    assert run.carried("tin") - tin_before == tin
    assert (run.campaign.seconds - began) // HOUR == hours
    assert run.campaign.story.standing.get("bleen", 0) == standing
    assert all_the_gear(game) == gear
    assert [(person.name, person.how) for person in run.campaign.roadside.spared] == [(name, how)]


def test_the_terms_are_shown_and_another_side_is_settled_next():
    game = field_of("bandit", "slaver_tracker")
    ransom = next(offer for offer in View(game).story.scene().offers if offer.choice.prisoners == "ransom")
    assert ransom.terms == ("3 h", "+15 tin", "Bleen -1")
    say(game, "Let them go")
    assert "You still hold" in View(game).story.scene().text
    say(game, "Ransom")
    assert [person.side for person in game.journey.campaign.roadside.spared] == ["bandits", "slavers"]


def test_a_field_is_questioned_once_whoever_is_asked():
    game = field_of("bandit", "bandit")
    say(game, "Dress their wounds")
    say(game, "rest of you")
    hang_up(game)
    game = savefile.decode(game.world.content, savefile.encode(game))
    do(game, Address(prisoners.held(game.journey)[1]))
    assert not [line for line in offers(game) if "talking" in line or "ask" in line]


def test_a_cache_is_where_they_say_and_a_run_has_only_so_many():
    game = field_of("bandit")
    run = game.journey
    say(game, "Dress their wounds")
    say(game, "hide what you take")
    hang_up(game)
    [cell] = View(game).roadside.caches()
    do(game, Leave())
    tin = run.carried("tin")
    run.campaign.location.cell = add(cell, (-1, 0))
    do(game, Travel((1, 0)))
    assert run.carried("tin") > tin
    assert View(game).roadside.caches() == []
    for _ in range(9):
        secrets.tell(run, "cache", speaker=None)
    assert len(View(game).roadside.caches()) == 3


def test_word_of_the_patrols_gives_away_guards_here_or_else_lairs():
    game = begin_run(at="leak_camp")
    run = game.journey
    secrets.tell(run, "patrol", speaker=None)
    assert set(game.world.enemies_of(run.hero)) <= game.world.get(run.hero, Awareness).contacts.keys()

    arrival.leave_for_the_road(run)
    lair = Lair(add(run.campaign.location.cell, (3, 0)), "road_thieves", "Som", until=9)
    run.economy.lairs.append(lair)
    secrets.tell(run, "patrol", speaker=None)
    assert lair.known
    assert run.campaign.roadside.warned_until == 3


def test_a_back_way_elsewhere_is_of_a_place_on_the_map():
    run = begin_run(at="oasis").journey
    secrets.tell(run, "back_way", speaker=None)
    [place] = run.campaign.places.back_ways
    assert run.campaign.places.generated[place].delve.known


def test_a_recruit_serves_three_days_and_their_kind_is_not_touched(monkeypatch):
    monkeypatch.setattr(checks, "roll", lambda *_, **__: "success")
    game = field_of("bandit", "bandit")
    run = game.journey
    name = prisoners.name_of(run, run.campaign.conversation.speaker)
    say(game, "Hire")
    assert [run.name_of(follower) for follower in run.followers] == [name]
    with pytest.raises(Refused, match="to watch already"):
        say(game, "Hire")
    say(game, "Let them go")
    do(game, Leave())
    game = savefile.decode(game.world.content, savefile.encode(game))
    run = game.journey
    run.move_clock(2 * DAY)
    run.process_events([])
    assert run.followers
    run.move_clock(DAY)
    run.process_events([])
    assert not run.followers
    assert (run.campaign.roadside.spared[-1].name, run.campaign.roadside.spared[-1].how) == (name, "recruited")
    assert run.campaign.story.fates == {}


def test_one_who_bolts_and_those_walked_away_from_are_remembered(monkeypatch):
    monkeypatch.setattr(checks, "roll", lambda *_, **__: "failure")
    game = field_of("bandit", "bandit")
    say(game, "Hire")
    assert len(prisoners.held(game.journey)) == 1
    hang_up(game)
    do(game, Leave())
    assert [person.how for person in game.journey.campaign.roadside.spared] == ["left", "left"]


def test_someone_with_a_name_is_left_to_their_own_story():
    game = field_of("bandit", "rival_megat_1")
    yielded = [person for person, actor in game.world.each(Actor) if actor.state == "yielded"]
    assert prisoners.held(game.journey) == yielded[:1]


def test_the_bot_questions_a_field_and_settles_it():
    game = field_of("bandit", "bandit", "slaver_tracker")
    content = game.world.content
    hang_up(game)
    seat = Seat(game, batch.playbook_for(content, content[Background]["talker"], 1), spare=False)
    assert roadside.round_up_prisoners(seat)
    for _ in range(12):
        if roadside.is_asked(seat):
            roadside.answer(seat)
    assert game.journey.campaign.roadside.questioned
    assert not roadside.round_up_prisoners(seat)


def test_prisoners_can_still_be_let_go_once_they_have_given_the_garrison_away():
    game = begin_run(at="leak_camp")
    run = game.journey
    prisoner = game.world.enemies_of(run.hero)[-1]
    dying.knock_out(game.world, prisoner, "yielded")
    give(game, bandage=2)
    do(game, Address(prisoner))
    say(game, "Dress their wounds")
    say(game, "rest of you")
    say(game, "Let them go")
    assert prisoner not in game.world
    assert run.campaign.conversation is None

"""Things keep their state as they change hands, and are not lost with whoever holds them."""

import pytest

from tests.story import YARD, begin_run, do, give, hang_up, jump, load_dice, offers, person, speak, who
from wildlands.campaign.orders import Enter, Leave, Sell, Travel
from wildlands.campaign.party import companions
from wildlands.campaign.state import wilds_id
from wildlands.campaign.story import effects
from wildlands.campaign.travel import sites
from wildlands.combat import explosives
from wildlands.combat.character.components import Body
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.script import StoryEffects
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, EndTurn, Plant, Throw
from wildlands.sim.components import Actor, Fuse, Item, Kit, Visitor
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import dying


def old_rifle():
    return Item("weapon", "ridge_rifle", condition=3, rounds=["556_fmj"], fittings=["hunting_scope"])


def pack(game, holder=None):
    return game.world.get(holder or game.journey.hero, Kit).items


def lying(game):
    return [item for holder, kit in game.world.each(Kit) if not game.world.find(holder, Actor) for item in kit.items]


def log(game):
    return " ".join(line.text for line in game.log)


def with_harun(**options):
    """A companion who has been given a prize and a rifle."""
    game = begin_run(**options)
    companions.join(game.journey, who(game, "harun"))
    pack(game, who(game, "harun")).extend([Item("supply", "door_cord"), old_rifle()])
    return game


def test_a_stolen_gun_is_the_same_gun():
    talk = '[talk.ali]\nwho = "ali"\nchoices = [{ say = "Steal.", pocket = true }]'
    game = begin_run(YARD + person("ali", (2, 2)) + talk, "yard")
    pack(game, who(game, "ali")).append(old_rifle())
    speak(game, "ali", "Steal")
    assert old_rifle() in pack(game)
    assert old_rifle() not in pack(game, who(game, "ali"))


def test_a_story_that_takes_a_gun_leaves_its_rounds_and_its_scope():
    game = begin_run()
    pack(game).append(old_rifle())
    effects.apply(game.journey, StoryEffects.model_construct(take={"ridge_rifle": 1}), "")
    assert [game.journey.carried(id) for id in ("ridge_rifle", "hunting_scope", "556_fmj")] == [0, 1, 1]


def test_the_hero_takes_what_a_companion_carried_who_dies_of_the_plague(content):
    game = with_harun(mode="wanderer")
    run = game.journey
    do(game, Leave())
    cells = ((x, y) for x in range(1, 80) for y in range(1, 80))
    x, y = next(cell for cell in cells if run.region.holds(cell) and run.region.land(cell).plague)
    run.campaign.location.cell = x - 1, y
    body = game.world.get(who(game, "harun"), Body)
    body.set_hp([1] * len(body.hp))
    do(game, Travel((1, 0), heedless=True))
    assert run.carried("door_cord") == 1
    assert old_rifle() in pack(game)
    assert "Harun is dead" in log(game)
    assert run.campaign.story.fates["harun"] == "dead"


def test_a_companion_who_parts_on_the_overworld_hands_back_all_but_their_own():
    game = with_harun()
    do(game, Leave())
    own = pack(game, who(game, "harun"))[0]
    companions.leave(game.journey, who(game, "harun"))
    do(game, Enter())
    assert game.journey.carried("door_cord") == 1
    assert old_rifle() in pack(game)
    assert not any(item is own for item in pack(game))
    assert game.journey.campaign.story.fates["harun"] == "gone"


def test_a_prize_is_not_left_on_the_body_of_a_companion():
    game = with_harun()
    dying.die(game.world, who(game, "harun"))
    do(game, Leave())
    assert game.journey.carried("door_cord") == 1
    assert "+1 cutting cord" in log(game)


@pytest.mark.parametrize("how", ["runs off", "was passing through", "is moved on by the story"])
def test_someone_who_goes_leaves_what_is_not_theirs(how):
    game = begin_run(YARD + person("ali", (2, 2), 'weapon = "road_pistol"\npack = { tin = 5, door_cord = 1 }'), "yard")
    ali = who(game, "ali")
    pack(game, ali).append(old_rifle())
    kits.add(game.world.get(ali, Kit), Item("supply", "tin", 40))
    if how == "runs off":
        dying.knock_out(game.world, ali, "gone")
    elif how == "was passing through":
        game.world.attach(ali, Visitor())
    else:
        game.journey.campaign.story.fates["ali"] = "gone"
    do(game, Leave())
    do(game, Enter())
    assert who(game, "ali") is None
    assert lying(game) == [Item("supply", "tin", 40), Item("supply", "door_cord"), old_rifle()]


def test_what_was_left_in_the_wilds_is_there_when_a_site_is_found_on_the_spot():
    site = '[site.hut]\nname = "Hut"\ndescription = "A test."\nmap = "yard"\nnear = "bleen"\ncell = [{}, {}]'
    x, y = begin_run().journey.campaign.location.cell
    game = begin_run(YARD + site.format(x + 1, y))
    jump(game, (x + 1, y))
    pack(game).append(old_rifle())
    do(game, Drop(len(pack(game)) - 1))
    do(game, Leave())
    sites.reveal(game.journey, "hut")
    do(game, Enter())
    assert game.world.setting.name == "Hut"
    assert old_rifle() in lying(game)


def test_the_wilds_stay_the_wilds_when_a_site_is_found_under_the_party():
    site = '[site.hut]\nname = "Hut"\ndescription = "A test."\nmap = "yard"\nnear = "bleen"\ncell = [{}, {}]'
    x, y = begin_run().journey.campaign.location.cell
    game = begin_run(YARD + site.format(x + 1, y))
    campaign = game.journey.campaign
    jump(game, (x + 1, y))
    pack(game).append(old_rifle())
    do(game, Drop(len(pack(game)) - 1))

    sites.reveal(game.journey, "hut")
    assert campaign.place_id == wilds_id((x + 1, y))
    do(game, Leave())
    assert "hut" not in campaign.places.stored

    do(game, Enter())
    assert campaign.place_id == "hut"
    assert (game.world.terrain.width, game.world.terrain.height) == game.world.content[Map]["yard"].plan.size
    assert old_rifle() in lying(game)


def test_nothing_can_be_set_or_thrown_on_the_overworld():
    game = begin_run()
    do(game, Leave())
    pack(game)[:] = [Item("supply", "mine"), Item("supply", "frag_grenade")]
    for command in (Plant(0), Throw(1, (0, 0))):
        with pytest.raises(Refused, match="Enter a place"):
            do(game, command)


def test_a_lit_bomb_goes_off_behind_the_party(content):
    game = begin_run(YARD + person("ali", (2, 1), "hp = { head = 1, torso = 1 }"), "yard")
    run = game.journey
    bomb = content[Supply]["wrench_hubcap"]
    health = list(game.world.get(run.hero, Body).hp)
    for _ in range(3):
        explosives._arm(game.world, run.hero, bomb, game.world.where(who(game, "ali")))
    do(game, Leave())
    assert log(game).count(f"Behind you, the {bomb.name} goes off.") == 3
    assert game.world.get(run.hero, Body).hp == health
    assert (run.campaign.story.fates["ali"], run.campaign.record.kills) == ("dead", 1)
    do(game, Enter())
    assert not game.world.each(Fuse)
    assert game.world.get(who(game, "ali"), Actor).state == "dead"


def test_a_failed_check_hurts_whoever_tried_it(monkeypatch):
    talk = """
[talk.ali]
who = "ali"
choices = [{ say = "Lift.", check = { stat = "strength" }, success = { text = "Up." }, failure = { harm = 4 } }]
"""
    game = begin_run(YARD + person("ali", (2, 2)) + person("ox", (3, 3), "stats = { strength = 10 }") + talk, "yard")
    companions.join(game.journey, who(game, "ox"))
    load_dice(monkeypatch, game, 1)
    speak(game, "ali", "Lift")
    hero, helper = (game.world.get(member, Body) for member in game.journey.party)
    assert hero.hp == hero.most
    assert helper.hp != helper.most


@pytest.mark.parametrize("guards_live", [True, False])
def test_dray_threatens_to_shout_only_while_a_guard_could_come(guards_live):
    game = begin_run(at="vote_depot")
    run = game.journey
    run.campaign.conversation = None
    effects.apply(run, StoryEffects.model_construct(set=("vote_admitted",), truce=("raiders",)), "")
    for guard, _ in game.world.each(Actor):
        if not guards_live and run.id_of(guard) in ("vote_drover", "vote_rounds", "vote_sleeper", "vote_corporal"):
            dying.die(game.world, guard)
    do(game, EndTurn())
    speak(game, "vote_dray")
    said = " ".join(offers(game))
    assert ("He will shout" in said, "Your drovers are finished" in said) == (guards_live, not guards_live)


@pytest.mark.parametrize("occupied", [False, True])
def test_contraband_is_not_traded_where_the_combine_rules(occupied):
    shop = """
[market.yard]
uses = { sakin = 0.1, rice = 0.1 }
[shop.stall]
name = "Stall"
market = true
[talk.ali]
who = "ali"
choices = [{ say = "Trade.", shop = "stall" }]
"""
    game = begin_run(YARD + person("ali", (2, 2)) + shop, "yard")
    game.journey.economy.stock["yard"].update(sakin=5, rice=5)
    game.journey.campaign.war.taken += ["yard"] if occupied else []
    give(game, sakin=1)
    speak(game, "ali", "Trade")
    story = View(game).story
    sale = Sell(len(pack(game)) - 1, 1)
    assert {ware.id for ware in story.wares()} == ({"rice"} if occupied else {"rice", "sakin"})
    assert ("Contraband here: medicine, sakin." in story.terms()) == occupied
    assert {"Forchan", "Severim"}.isdisjoint(row.label for row in story.best_markets("sakin"))
    if occupied:
        with pytest.raises(Refused, match="contraband"):
            do(game, sale)
    else:
        do(game, sale)
    hang_up(game)
    assert game.journey.carried("sakin") == (1 if occupied else 0)

import pytest

from tests.story import hang_up
from wildlands.campaign.events import Met
from wildlands.campaign.orders import Enter, Leave, Rest, Travel
from wildlands.campaign.party import companions
from wildlands.campaign.places import building
from wildlands.campaign.travel import encounters
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import statuses
from wildlands.combat.wounds import bleeding
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.core.body import TORSO
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance, offset
from wildlands.game import runs
from wildlands.game.view.field import View
from wildlands.sim.commands import Drop, EndTurn
from wildlands.sim.components import Actor
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, dying


def run(content, at=None, seed=1, background=None):
    return runs.new_run(content, seed, background, "Siti", at)


def do(game, command):
    events = game.submit(command)
    game.settle()
    return events


def test_every_background_opens_in_cover_or_unseen_with_the_first_move(content):
    for background in content[Background]:
        view = View(game := run(content, background=background))
        assert game.waiting
        assert view.fighting
        assert view.enemies
        unseen = not any(detection.sees(game.world, enemy.id, view.me) for enemy in view.enemies)
        assert unseen if background == "infiltrator" else all(view.cover(view.here, e.point) == 2 for e in view.enemies)


def test_every_town_can_be_started_in_at_peace_and_left(content):
    for town in content[Town].values():
        game = run(content, town.id)
        for _ in range(30):
            do(game, EndTurn())
        assert View(game).place == town.name
        assert not View(game).fighting
        do(game, Leave())
        assert game.journey.campaign.location.travelling


def test_a_fight_can_be_left_only_by_the_edge(content):
    game = run(content)
    with pytest.raises(Refused, match="edge of the map"):
        game.submit(Leave())
    game.world.move(game.journey.hero, (0, 11))
    do(game, Leave())
    assert game.journey.campaign.location.travelling
    assert not View(game).fighting


def test_a_place_remembers_what_was_left_in_it(content):
    game = run(content, "bleen")
    name = View(game).things(game.journey.hero)[0].name
    for command in (Drop(0), Leave(), Enter()):
        do(game, command)
    assert [thing.name for thing in View(game).things_in_reach()] == [name]


def test_travel_takes_time_and_sooner_or_later_meets_a_band(content):
    game = run(content, "oasis")
    journey = game.journey
    there, back = journey.region.routes(journey.campaign.location.cell).path_to(journey.region.find("blacksoot"))[:2]
    for step in range(400):
        before = journey.campaign.seconds
        events = game.submit(Travel(offset(journey.campaign.location.cell, back if step % 2 else there)))
        assert journey.campaign.seconds > before
        if any(isinstance(event, Met) for event in events):
            break
        hang_up(game)
    assert not journey.campaign.location.travelling
    assert game.world.enemies_of(journey.hero)


def test_a_night_in_town_heals_and_restores_edge_but_a_camp_only_heals(content):
    for place, edge in (("bleen", 3), ("oasis", 0)):
        game = run(content, place)
        body, sheet = (game.world.get(game.journey.hero, kind) for kind in (Body, Sheet))
        body.set_hp([hp - 8 for hp in body.hp])
        sheet.edge = 0
        before = body.hp[TORSO]
        game.submit(Rest())
        assert body.hp[TORSO] > before
        assert sheet.edge == edge


def test_there_is_no_rest_while_bleeding_and_the_road_does_not_kill(content):
    game = run(content, "bleen")
    body = game.world.get(game.journey.hero, Body)
    statuses.inflict(game.world, game.journey.hero, "bleeding", stacks=2)
    body.hp[TORSO] = 3
    with pytest.raises(Refused, match="bleeding"):
        game.submit(Rest())
    do(game, Leave())
    assert (body.hp[TORSO], bleeding.is_bleeding(game.world, game.journey.hero), game.outcome) == (1, False, None)


def test_a_hero_who_passes_out_comes_round_only_if_no_enemy_holds_the_field(content):
    for place, ending in (("bleen", "up"), (None, "dead")):
        game = run(content, place)
        game.journey.campaign.party.spared_by.append("bandits")
        for entity in (game.journey.hero, *game.world.friends_of(game.journey.hero)):
            dying.fall(game.world, entity)
        game.settle()
        assert game.world.get(game.journey.hero, Actor).state == ending
        assert (game.outcome is None) == (ending == "up")


@pytest.mark.parametrize("forewarned", [True, False])
def test_a_band_that_suspects_nothing_can_be_left_from_where_you_stand(content, forewarned):
    game = run(content, "road")
    journey = game.journey
    encounters.meet(journey, content[Band]["dog_pack"], Dice(1), forewarned=forewarned)
    game.world.clock.fighting = True
    assert (View(game).quote(Leave()).refusal is None) == forewarned


def test_a_band_gives_its_rank_to_each_member(content):
    game = run(content, "road")
    band = content[Band]["boars"].model_copy(update={"rank": 3})
    members = encounters.meet(game.journey, band, Dice(1), forewarned=True)
    written = content[Template]["boar"].stats["willpower"]
    assert {game.world.get(member, Sheet).levels["willpower"] for member in members} == {written + 3}


@pytest.mark.parametrize("forewarned", [True, False])
def test_a_tiger_is_close_unless_its_signs_were_read(content, forewarned):
    game = run(content, "road")
    [tiger] = encounters.meet(game.journey, content[Band]["tiger"], Dice(1), forewarned=forewarned)
    apart = distance(game.world.where(tiger), game.world.where(game.journey.hero))
    assert (apart > 9) == forewarned


@pytest.mark.parametrize(("hired", "boars"), [((), 2), (("harun",), 5), (("harun", "suda", "meena"), 8)])
def test_a_band_grows_with_the_first_two_companions(content, hired, boars):
    game = run(content, "road")
    journey = game.journey
    for number, template in enumerate(hired):
        point = building.room_at(game.world, game.world.where(journey.hero), 4)[number + 1]
        companions.join(journey, building.place_person(game.world, template, point, Dice(1), {}))
    band = content[Band]["boars"].model_copy(update={"per_companion": {"boar": (3, 3)}})
    assert len(encounters.meet(journey, band, Dice(1), forewarned=True)) == boars

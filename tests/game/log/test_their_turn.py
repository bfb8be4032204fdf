"""After the enemy's turn, the log alone says who did what and why, and says it once."""

import pytest

from tests.support import RIFLE, scenario, slot, stage, turn_of
from wildlands import ai
from wildlands.combat.character.components import Body
from wildlands.combat.melee import holds
from wildlands.combat.wounds import bleeding, pinning
from wildlands.content.kinds.arts import Technique
from wildlands.game.log.digest import digest
from wildlands.game.view.field import View
from wildlands.sim import events
from wildlands.sim.commands import EndTurn, HoldFire, SetThreshold, Step, Strike, Throw
from wildlands.sim.components import ActionPoints, Awareness, Contact
from wildlands.sim.systems import detection

LANE = """
............
.A........B.
............
"""
BEHIND_A_WALL = """
.......#..
.A.....#B.
.......#..
"""
BANDIT = RIFLE | {"name": "bandit", "glyph": "b"}
WEST = Step((-1, 0))


@pytest.fixture
def their_turn(monkeypatch):
    """Ends the player's turn, has the enemy give these commands, and returns the log of it."""

    def play(game, *commands):
        planned = list(commands)
        monkeypatch.setattr(ai, "next_act", lambda world: (planned.pop(0) if planned else EndTurn(), None))
        game.log.clear()
        game.submit(EndTurn())
        game.settle()
        return [line.text for line in digest(game.log)]

    return play


def told(game, *happened):
    game.log.clear()
    game.witness(list(happened))
    return [line.text for line in digest(game.log)]


def quiet(drawing=LANE, **actors):
    game = scenario(stage(drawing, **{"A": RIFLE, "B": BANDIT} | actors))
    game.submit(HoldFire(True))
    return game


def test_a_walk_is_one_line_and_one_deed_of_the_replay(their_turn):
    game = quiet()
    assert their_turn(game, *[WEST] * 4) == ["Bandit B closes in."]
    assert [len(beat.path) for beat in game.recap.theirs] == [5]
    assert their_turn(game, *[WEST] * 4) == ["Bandit B comes up to you."]


def test_what_happens_on_the_way_does_not_split_a_walk():
    game = quiet()
    game.recap.begin_others()
    game.witness([events.Moved(2, (12, 1), (11, 1)), events.Shouted(2)])
    game.witness([events.WorkedDoor(2, True)])
    game.witness([events.Moved(2, (11, 1), (10, 1)), events.Shouted(2)])
    [walk] = game.recap.theirs
    assert walk.path == [(12, 1), (11, 1), (10, 1)]
    assert len(walk.lines) == 3


def test_a_walk_out_of_sight_is_not_told(their_turn):
    assert not any("andit" in line for line in their_turn(quiet(BEHIND_A_WALL), Step((0, 1)), Step((1, 0))))


def test_a_bomb_from_nowhere_is_told_and_replayed_without_its_thrower():
    game = quiet(BEHIND_A_WALL)
    game.recap.begin_others()
    assert told(game, events.Threw(2, "tin bomb", (3, 1), True)) == [
        "Someone unseen throws a tin bomb. It lands 2 tiles east of you."
    ]
    [beat] = game.recap.theirs
    assert (beat.area, beat.shots, beat.actor, list(beat.places)) == ([(3, 1)], [], None, [1])
    assert told(game, events.Threw(2, "tin bomb", (9, 1), True)) == []


def test_other_deeds_of_the_unseen_are_told_by_where_they_land():
    game = quiet(BEHIND_A_WALL)
    assert told(game, events.Sprayed(2, (2, 1), 1)) == ["Someone unseen lays down suppressing fire beside you."]
    assert told(game, events.WoundUp(2, "sergeant_whistle", ((1, 1),))) == [
        "Someone unseen marks the ground at your feet. Volley lands next turn."
    ]
    assert told(game, events.WoundUp(2, "sergeant_whistle", ((9, 1),))) == []


def test_a_seen_throw_says_where_it_lands(their_turn):
    game = quiet(".A...B", B=BANDIT | {"pack": {"tin_bomb": 1}})
    [line] = their_turn(game, Throw(slot(game.world, 2, "tin_bomb"), (1, 0)))
    assert line.startswith("Bandit B throws a tin bomb")
    assert "It lands" in line


@pytest.mark.parametrize(
    ("tile", "ending"), [((4, 1), "Volley catches nobody."), ((1, 1), "Volley comes to nothing: nobody has a shot.")]
)
def test_a_volley_that_does_nothing_says_why(tile, ending):
    [line] = told(quiet(), events.UsedAbility(2, "sergeant_whistle", None, (tile,), 1.0, True))
    assert line.endswith(ending)


def test_a_volley_that_is_fired_is_not_said_to_fail():
    volley = events.UsedAbility(2, "sergeant_whistle", None, ((1, 1),), 1.0, True)
    assert told(quiet(), volley, events.Attacked(2, 1, "rifle", None, 0.5, "miss"))[0].endswith("the second blast.")


def test_a_wind_up_that_lands_as_the_players_turn_ends_is_in_the_replay():
    game = quiet()
    game.witness([events.UsedAbility(2, "sergeant_whistle", None, ((4, 1),), 1.0, True)])
    assert [beat.area for beat in game.recap.theirs] == [[(4, 1)]]


def test_an_enemys_blind_shot_says_where_it_was_aimed():
    assert told(quiet(), events.AttackedTile(2, (2, 1), None, "shot", 0.5, True)) == [
        "Bandit B fires blind, at a guess: the shot is aimed beside you."
    ]


def test_every_stance_says_what_it_is_for(content):
    stances = [technique for technique in content[Technique].values() if technique.stance]
    assert stances
    assert [stance.id for stance in stances if ", to " not in stance.verb] == []


def test_a_clinch_says_what_it_forbids():
    game = quiet("AB")
    holds.change(game.world, 2, 1, "clinch")
    assert told(game, *game.world.drain()) == ["You need to escape before moving or using a long weapon."]


@pytest.mark.parametrize(
    ("order", "points", "reason"),
    [
        (HoldFire(True), 10, "holding fire."),
        (HoldFire(False), 1, "too few AP left."),
        (SetThreshold(1, 75), 10, "too poor a chance ("),
    ],
)
def test_the_log_says_once_why_nobody_reacted_to_a_blow(their_turn, order, points, reason):
    game = scenario(stage("AB", A=RIFLE | {"stats": {"rifles": 1}}, B={"name": "cutter", "stats": {"striking": 1}}))
    game.submit(order)
    game.world.get(1, ActionPoints).points = points
    [excuse] = [line for line in their_turn(game, Strike(1), Strike(1)) if "No reaction" in line]
    assert excuse.startswith(f"No reaction from you: {reason}")


def test_whoever_could_react_either_does_or_is_said_to_be_too_slow(their_turn):
    outcomes = set()
    for seed in range(12):
        game = scenario(stage("AB", A={"weapon": "knife", "stats": {"bladed": 7}}, B={"name": "cutter"}), seed)
        log = " ".join(their_turn(game, Strike(1)))
        outcomes.add(("Reaction!" in log, "not quick enough" in log))
    assert outcomes == {(True, False), (False, True)}


def test_an_enemy_whose_place_is_forgotten_is_told_of():
    game = quiet(BEHIND_A_WALL)
    contacts = game.world.get(1, Awareness).contacts
    contacts[2] = Contact((8, 1), game.world.clock.round, seen=False, exact=True)
    assert told(game) == []
    del contacts[2]
    assert told(game) == ["You lose track of bandit B."]


def test_a_short_turn_says_how_many_ap_are_lost_and_why():
    game = quiet()
    pinning.pin(game.world, 1, 7)
    assert [label.name for label in View(game).status(1).statuses] == ["Pinned -7 AP"]
    turn_of(game.world, 1)
    assert told(game, *game.world.drain()) == ["You begin the turn 7 AP short: pinned."]


def test_an_enemys_bleeding_has_a_line_for_its_figure_on_the_map():
    game = quiet()
    bleeding.cut(game.world, 2, 1)
    game.world.drain()
    bleeding.bleed(game.world)
    lines = told(game, *game.world.drain())
    [damage] = View(game).trails.damage
    assert lines == [f"Bandit B bleeds for {damage.amount} damage."]


def test_damage_to_a_part_is_never_called_hp_and_the_bar_is_given():
    game = quiet()
    body = game.world.get(1, Body)
    body.wound([body.hp[0] - 20, *body.hp[1:]])
    health = View(game).status(1).health
    assert health.most - health.value == 10
    bar = f"Overall HP {health.value}/{health.most}."
    hit = events.Attacked(2, 1, "rifle", None, 0.5, "hit")
    assert told(game, hit, events.Hurt(1, "head", 20))[0].endswith(f"20 to the head. {bar}")
    assert told(game, events.Bled(1, 1)) == [f"You bleed for 1 damage. {bar}"]
    assert told(game, events.Treated(1, 1, True, healed=9)) == [f"You bind the wounds: 9 damage is mended. {bar}"]


def test_a_sighting_is_not_told_again_by_each_of_the_party():
    game = quiet("AC.......B", C=RIFLE | {"side": "blue"})
    assert detection.sees(game.world, 1, 2)
    assert told(game, events.Noticed(3, 2), events.Noticed(2, 3)) == []


def test_a_sound_is_told_once_for_the_whole_party():
    game = quiet("AC#..B", C=RIFLE | {"side": "blue"})
    for member in (1, 3):
        game.world.get(member, Awareness).contacts[2] = Contact((5, 0), game.world.clock.round, seen=False, exact=False)
    told(game)
    heard = [events.Heard(1, (5, 0)), events.Heard(3, (5, 0))]
    [line] = told(game, *heard)
    assert line.endswith("hears something to the east.")
    assert told(game, *heard) == []


def test_changing_places_is_told():
    game = quiet(
        "AC.......B", A=RIFLE | {"name": "Lim", "proper": True}, C={"side": "blue", "name": "Ying", "proper": True}
    )
    game.submit(Step((1, 0)))
    assert "Lim changes places with Ying." in [line.text for line in game.log]

import pytest

from tests.story import begin_run, do, who
from tests.support import RIFLE, of_type, scenario, stage
from wildlands.campaign.party import companions
from wildlands.core.grid.points import DIRECTIONS, add, distance
from wildlands.game.saves import format_1
from wildlands.game.view import knowledge
from wildlands.sim import acts, assembly
from wildlands.sim.commands import EndTurn, Instruct, Lead, SetThreshold, Shoot, Step, Switch, TakeStance
from wildlands.sim.components import ActionPoints, Actor, Awareness, Follower, Hero, StandingOrder
from wildlands.sim.events import Attacked, Moved
from wildlands.sim.party import standing_orders, together
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, dying, rounds

A, B, C, X, Y = 1, 2, 3, 4, 5
BLUE = {"side": "blue", "starts": "unaware", **RIFLE}
ASLEEP = {"starts": "asleep"}
EAST, WEST, NORTH, SOUTH = (1, 0), (-1, 0), (0, -1), (0, 1)
# The short way east is along the top. The sleeper is walled in, and only keeps the scenario going.
TWO_WAYS = """
.............#X
CBA.######...##
..............."""
OPEN = """
A...............#X
B...............##
C................."""


def party(drawing, **others):
    game = scenario(stage(drawing, **{"A": BLUE, "B": BLUE, "C": BLUE, "X": ASLEEP} | others))
    game.world.clock.order.sort()
    return game


def walk(game, *directions):
    events = []
    for direction in directions:
        if acts.tried(game.world, A, Step(direction)) is None:
            events += do(game, EndTurn())
        events += do(game, Step(direction))
    return events


def trodden_by(events, person):
    return [event.end for event in of_type(events, Moved) if event.actor == person]


def test_the_rest_sneak_after_the_leader_by_the_leaders_own_way():
    game = party(TWO_WAYS)
    do(game, Lead(True))
    do(game, TakeStance("crouched"))
    events = walk(game, (1, 1), *[EAST] * 7, (1, -1), NORTH)
    for _ in range(3):
        assert rounds.current(game.world) == A
        events += do(game, EndTurn())
    for person in (B, C):
        assert game.world.get(person, Actor).stance == "crouched"
        assert distance(game.world.where(person), game.world.where(A)) <= 3
        assert (6, 2) in trodden_by(events, person)


def test_the_player_still_looks_through_the_leaders_eyes_while_the_rest_move():
    game = party(OPEN)
    do(game, Lead(True))
    game.submit(EndTurn())
    assert (rounds.current(game.world), game.waiting, knowledge.leader(game.world)) == (B, False, A)


def test_an_attack_gives_the_others_their_turns_back():
    game = party("A.....X\nB......\nC......")
    detection.notice(game.world, A, X)
    do(game, Lead(True))
    game.submit(Shoot(X))
    assert not together.is_as_one(game.world)
    assert "splits up" in game.log[-1].text


def test_only_an_alert_enemy_in_view_keeps_the_party_from_moving_as_one():
    game = party(OPEN)
    game.world.get(X, Awareness).alertness = "alert"
    detection.brief(game.world, A, X)
    do(game, Lead(True))
    assert together.is_as_one(game.world)
    with pytest.raises(Refused, match="alert enemy"):
        party("A..X\nB...\nC...", X={"starts": "alert"}).submit(Lead(True))


def test_a_switch_passes_the_lead_on():
    game = party(OPEN)
    do(game, Lead(True))
    do(game, Switch(C))
    assert (together.leader(game.world), rounds.current(game.world)) == (C, C)


def test_someone_placed_for_an_ambush_goes_there_and_watches_until_taken_in_hand():
    game = party(OPEN)
    do(game, Instruct(B, "hold", (12, 0), toward=(12, 2)))
    for _ in range(2):
        do(game, EndTurn())
    world = game.world
    assert (world.where(B), world.get(B, ActionPoints).watch) == ((12, 0), (0, 2))
    do(game, Lead(False))
    do(game, EndTurn())
    do(game, Step(WEST))
    assert world.find(B, StandingOrder) is None


def test_an_ambush_fires_on_a_calm_enemy_who_walks_into_it():
    drawing = "A#........\nB.........\nC#......X."
    game = party(drawing, B=BLUE | {"stats": {"rifles": 4}}, X={"starts": "unaware", "facing": "east"})
    world = game.world
    detection.notice(world, B, X)
    do(game, Instruct(B, "hold", toward=(9, 1)))
    game.submit(EndTurn())
    while rounds.current(world) != X:
        game.advance()
    shots = of_type(acts.perform(world, Step(EAST)), Attacked)
    assert [(shot.actor, shot.reaction) for shot in shots] == [(B, True)]
    assert not together.is_as_one(world)


@pytest.mark.parametrize(
    "command",
    [
        Instruct(A, "hold"),
        Instruct(X, "hold"),
        Instruct(B, "hold", (16, 0)),
        Instruct(B, "hold", (-1, 0)),
        Instruct(B, "hold", (3, 0), toward=(3, 0)),
        Instruct(B, "target", target=X),
    ],
)
def test_an_order_that_cannot_be_obeyed_is_refused(command):
    with pytest.raises(Refused):
        party(OPEN).submit(command)


def on_their_own(drawing, order):
    """B follows the hero A and is not commanded. The enemies are alert, and stand still."""
    dummy = {"ai": "dummy", "starts": "alert"}
    ready = BLUE | {"starts": "alert", "stats": {"rifles": 4}}
    enemies = {letter: dummy for letter in "XY" if letter in drawing}
    game = scenario(stage(drawing, {"ai": {"dummy": {"acts": False}}}, A=ready, B=ready, **enemies))
    game.world.attach(A, Hero())
    game.world.attach(B, Follower(commanded=False))
    game.world.get(B, Actor).controlled = False
    if order:
        do(game, order)
    return game


def next_round(game):
    return [event for event in do(game, EndTurn()) if getattr(event, "actor", None) == B]


def test_a_companion_attacks_the_target_that_they_are_given_and_not_their_own_choice():
    drawing = "A..........Y\n............\nB..X........"
    assert of_type(next_round(on_their_own(drawing, None)), Attacked)[0].target == 4
    game = on_their_own(drawing, Instruct(B, "target", target=3))
    assert {attack.target for attack in of_type(next_round(game), Attacked)} == {3}
    dying.die(game.world, 3)
    do(game, EndTurn())
    assert game.world.find(B, StandingOrder) is None


@pytest.mark.parametrize(("kind", "nearest", "furthest"), [(None, 5, 99), ("follow", 0, 4), ("hold", 1, 1)])
def test_a_companion_strays_only_as_far_as_their_order_lets_them(kind, nearest, furthest):
    game = on_their_own(f"A{'.' * 20}#X\nB{'.' * 20}#.\n{'.' * 23}", Instruct(B, kind))
    for _ in range(3):
        next_round(game)
    assert nearest <= distance(game.world.where(B), game.world.where(A)) <= furthest


def test_a_companion_who_is_to_stay_hidden_gets_out_of_sight_and_holds_their_fire():
    game = on_their_own("A.........X\n.B.........\n..####.....\n...........", Instruct(B, "hide"))
    events = next_round(game) + next_round(game)
    world = game.world
    assert not world.terrain.sight.sees(world.where(B), world.where(3))
    assert world.get(B, Actor).stance == "prone"
    assert not of_type(events, Attacked)


def test_orders_lapse_while_nobody_is_left_to_change_them():
    game = on_their_own("A.........X\nB..........", Instruct(B, "hold"))
    assert standing_orders.in_force(game.world, B)
    game.world.get(A, Actor).state = "down"
    assert standing_orders.in_force(game.world, B) is None


@pytest.fixture
def run():
    """A hero at peace in a town, with a companion at their side."""
    game = begin_run()
    world = game.world
    friend = who(game, "suda")
    here = world.where(game.journey.hero)
    world.move(friend, next(add(here, way) for way in DIRECTIONS if world.terrain.is_open(add(here, way))))
    companions.join(game.journey, friend)
    rounds.resume(world)
    return game, friend


def hear_of_an_enemy(game, friend):
    world = game.world
    stranger = next(person for person, actor in world.each(Actor) if actor.side == "saberions")
    world.setting.enemies.setdefault(world.get(friend, Actor).side, []).append("saberions")
    world.get(stranger, Awareness).alertness = "asleep"
    detection.brief(world, friend, stranger)
    rounds.resume(world)


@pytest.mark.parametrize(("stance", "as_one"), [("crouched", True), ("standing", False)])
def test_a_party_that_is_sneaking_stays_as_one_when_rounds_begin(run, stance, as_one):
    game, friend = run
    game.world.get(game.journey.hero, Actor).stance = stance
    hear_of_an_enemy(game, friend)
    assert together.is_as_one(game.world) == as_one
    assert together.is_led(game.world, friend) == as_one
    assert game.waiting


def test_an_ambush_laid_at_peace_begins_the_fight_watching(run):
    game, friend = run
    world = game.world
    do(game, Instruct(friend, "hold", toward=add(world.where(friend), (0, 5))))
    for _ in range(15):
        do(game, EndTurn())
    hear_of_an_enemy(game, friend)
    budget = world.get(friend, ActionPoints)
    assert (budget.watch, budget.points) == ((0, 5), 10)


def test_a_threshold_goes_from_map_to_map_and_a_post_does_not(run):
    game, friend = run
    do(game, SetThreshold(friend, 50))
    do(game, Instruct(friend, "hold"))
    world = game.world
    point = world.where(friend)
    moved = assembly.deploy(world, assembly.withdraw(world, friend), point)
    assert (standing_orders.threshold(world, moved), world.find(moved, StandingOrder)) == (0.5, None)


def test_a_follower_who_waits_in_an_old_save_holds_their_ground():
    person = {"Follower": {"commanded": True, "waiting": True}, "Position": {"point": [3, 4]}}
    format_1._migrate_waiting(person)
    assert person["StandingOrder"] == {"kind": "hold", "post": [3, 4]}

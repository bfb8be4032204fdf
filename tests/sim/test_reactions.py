import pytest

from tests.support import AUTO, PISTOL, RIFLE, Loaded, allowed, end_round, fight, of_type, stage, within_sampling_error
from wildlands.core import odds
from wildlands.core.check import Pool
from wildlands.core.grid.points import offset
from wildlands.sim import acts, danger
from wildlands.sim import kit as kits
from wildlands.sim.commands import Close, EndTurn, HoldFire, Reload, Reserve, Shoot, Step, TakeStance, Watch
from wildlands.sim.components import ActionPoints, Kit
from wildlands.sim.events import Attacked, Noticed
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, reactions

EAST = (1, 0)
WATCHER = RIFLE | {"starts": "watching", "stats": {"rifles": 4}}
TOUGH = {"hp": {"torso": 5000, "head": 5000}}


def answers(events):
    return [event.actor for event in of_type(events, Attacked) if event.reaction]


@pytest.mark.parametrize("command", [Step(EAST), TakeStance("crouched"), Reload(), Shoot(2)])
def test_every_kind_of_act_goes_through_the_one_trigger(command):
    world = fight("A........B", A=RIFLE | TOUGH, B=WATCHER | TOUGH)
    kits.wielded(world.get(1, Kit)).rounds.pop()
    assert answers(acts.perform(world, command)) == [2]
    assert world.get(2, ActionPoints).points == 5


@pytest.mark.parametrize("held", [True, False])
def test_whoever_holds_fire_does_not_react(held):
    shots = 0
    for seed in range(8):
        world = fight("A........B", seed=seed, A=RIFLE | {"stats": {"rifles": 6, "reaction": 6}}, B=TOUGH)
        for command in (HoldFire(held), EndTurn(), TakeStance("crouched")):
            shots += len(answers(acts.perform(world, command)))
    assert bool(shots) != held


def test_opening_a_door_on_a_watcher_draws_fire_and_closing_it_does_not():
    world = fight("A+.......B", A=TOUGH, B=WATCHER)
    assert answers(acts.perform(world, Step(EAST))) == [2]
    assert answers(acts.perform(world, Close(EAST))) == []


def test_they_shoot_first_and_an_act_cut_short_is_not_paid_for():
    world = fight("A........B", A=RIFLE, B=WATCHER)
    world.streams["combat"] = Loaded(10, 10, *[1] * 7)
    assert [event.actor for event in of_type(acts.perform(world, Shoot(2)), Attacked)] == [2]
    assert len(kits.wielded(world.get(1, Kit)).rounds) == 20


def test_held_ap_answers_for_the_player_too_after_a_check_with_three_dice_added():
    world = fight("A........B", A=RIFLE | {"stats": {"reaction": 4}})
    acts.perform(world, EndTurn())
    assert reactions.reaction(world, 1, 2, (8, 0)).chance == pytest.approx(odds.opposed(Pool(7), Pool(4)))


def test_a_watched_arc_needs_no_check_inside_it_and_lasts_until_the_next_turn():
    world = fight("A....\n.....\n.....\n.....\n....B", A=PISTOL)
    acts.perform(world, Watch((4, 0)))
    assert reactions.reaction(world, 1, 2, (4, 4)).chance == 1
    assert reactions.reaction(world, 1, 2, (3, 4)) is None
    end_round(world)
    assert world.get(1, ActionPoints).watch is None


def test_nobody_fires_by_reflex_on_someone_who_has_not_noticed_them():
    world = fight("A........B", {"aware": False}, A=RIFLE | {"starts": "alert"}, B={"starts": "asleep"})
    assert reactions.reaction(world, 1, 2, (9, 0)) is None


def test_heavy_armour_makes_a_mover_easier_to_catch():
    chances = [
        reactions.reaction(fight("A......B", A=RIFLE, B=b), 1, 2, (7, 0)).chance
        for b in ({}, {"armor": "viceron_cuirass"})
    ]
    assert chances[0] < chances[1]


def test_walking_never_spends_the_reserve_but_shooting_may():
    world = fight("A...............B", A=RIFLE)
    for command in (Reserve(5), *[Step(EAST)] * 5):
        acts.perform(world, command)
    with pytest.raises(Refused, match="reserve"):
        acts.perform(world, Step(EAST))
    assert allowed(world, 1, Shoot(2))


YARD = """
    A........
    ..."..#..
    .........
    .........
    ......=..
    .........
    .........
    .B.....C.
"""
PATH = [(1, 0), (2, 1), (3, 1), (4, 1), (5, 2), (5, 3), (6, 3)]


@pytest.mark.parametrize(
    ("extra", "first", "second"),
    [
        ({}, RIFLE | {"condition": 3}, PISTOL | {"starts": "watching", "facing": "west"}),
        (
            {"weapon": {"mg": {"extends": "auto", "modes": ["auto"]}}},
            AUTO | {"weapon": "mg", "stats": {"rifles": 4}},
            {},
        ),
        ({"aware": False, "time": "dusk"}, {"facing": "east"}, {"facing": "south"}),
        (
            {"time": "night"},
            RIFLE | {"stats": {"vision": 2, "rifles": 4}},
            {"starts": "unaware", "facing": "east", "stats": {"vision": 2}},
        ),
    ],
)
def test_the_danger_preview_matches_many_walks(extra, first, second):
    walker = TOUGH | {"starts": "alert", "stats": {"stealth": 3, "vision": 9}}
    staged, trials = stage(YARD, extra, A=walker, B=first, C=second), 1200

    def ready(seed):
        world = staged.set(seed)
        world.clock.order, world.clock.fighting = [1, 2, 3], True
        for actor in (1, 2, 3):
            world.get(actor, ActionPoints).points = 30 if actor == 1 else 10 * detection.is_aware(world, actor)
        return world

    shown, counts = danger.along(ready(0), 1, PATH, [2, 3]), [[0, 0, 0] for _ in PATH]
    for seed in range(trials):
        world, events = ready(seed), []
        for point, count in zip(PATH, counts, strict=True):
            # Whatever a hit did, they are set on their feet to walk on.
            world.get(1, ActionPoints).points, world.clock.turn = 30, 0
            events += acts.perform(world, Step(offset(world.where(1), point)))
            attacks = of_type(events, Attacked)
            so_far = (of_type(events, Noticed), attacks, [event for event in attacks if event.result == "hit"])
            count[:] = [total + bool(found) for total, found in zip(count, so_far, strict=True)]
    assert any(0.05 < chance < 0.95 for risk in shown for chance in risk)
    for risk, count in zip(shown, counts, strict=True):
        assert all(within_sampling_error(seen, trials, chance) for seen, chance in zip(count, risk, strict=True))

"""Blows, stances, counters and combos."""

from collections import Counter

import pytest

from tests.combat.sampling import assert_matches_preview, count_attack
from tests.support import (
    RIFLE,
    Loaded,
    allowed,
    begin,
    faces,
    fight,
    of_type,
    stage,
    state,
    turn_of,
)
from wildlands.arena.stage import Stage
from wildlands.sim import acts, danger
from wildlands.sim.commands import EndTurn, Hurl, Poise, Shoot, Step, Strike, Take
from wildlands.sim.components import ActionPoints, Actor, Dying, Kit
from wildlands.sim.events import Attacked, Hurt, Suffered
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import action_points, attacks, gear, rounds

EAST, WEST = (1, 0), (-1, 0)
BOXER = {"stats": {"striking": 6, "strength": 3}}
WILD = BOXER | {
    "mastery": {"unarmed": 3, "athletics": 3},
    "techniques": ["hidden_tiger_pounce", "serpent_strike", "flash_step", "three_inch_force", "hornbill_knee"],
}
BLOCKER, DODGER = {"stats": {"counter": 7, "willpower": 3}}, {"stats": {"agility": 7, "willpower": 3}}


def preview(world, command, actor=1):
    return attacks.plan(world, actor, command).preview()


def defence(world, command):
    return sum(preview(world, command).defence_terms.values())


def poise(world, actor, move):
    turn_of(world, actor)
    acts.perform(world, Poise(move))
    if actor != 1:
        turn_of(world, 1)


@pytest.mark.parametrize(
    ("arms", "target", "command"),
    [
        ({"weapon": "knife"}, {"starts": "asleep"}, Strike(2)),
        ({"weapon": "knife"} | BOXER, DODGER | {"armor": "plate"}, Strike(2, pulled=True)),
        (BOXER, BLOCKER, Strike(2, move="uppercut")),
        (WILD, BLOCKER | {"armor": "plate"}, Strike(2, move="hidden_tiger_pounce")),
        (WILD | {"armor": "light_gloves"}, DODGER, Strike(2, move="hidden_tiger_pounce", pulled=True)),
        (WILD, BLOCKER, Strike(2, "head", "serpent_strike")),
        (BOXER | {"techniques": "twice"}, BLOCKER, Strike(2, move="cross")),
    ],
)
@pytest.mark.parametrize("trials", [600, pytest.param(2000, marks=pytest.mark.soak)])
def test_the_preview_matches_many_rolls_of_the_real_resolver(arms, target, command, trials):
    extra = {"technique": {"twice": {"name": "twice", "school": "wildstrike", "boons": [{"retries": 2}]}}}
    staged = stage("AB", extra, A=arms, B=target)
    plan = attacks.plan(begin(staged), 1, command)
    seen = plan.preview()
    tally = Counter()
    all_blows = []
    for seed in range(trials):
        world = begin(staged, seed)
        events = acts.perform(world, command)
        own = [blow for blow in of_type(events, Attacked) if blow.actor == 1]
        hurts = [hurt for hurt in of_type(events, Hurt) if hurt.actor == 2]
        count_attack(tally, world, own, hurts)
        if any(blow.counter for blow in of_type(events, Attacked)):
            tally["countered"] += 1
        all_blows += own
    assert_matches_preview(tally, trials, seen)
    assert sum(seen.damage.values()) == pytest.approx(1)

    shown = next((note.value for note in seen.notes if note.label == "they counter"), "0%")
    counter_chance = float(shown.strip("<%")) / 100
    assert tally["countered"] / trials == pytest.approx(counter_chance, abs=0.01 + 4 * (0.25 / trials) ** 0.5)

    landed = sum(blow.result == "hit" for blow in all_blows)
    expected = sum(blow.chance for blow in all_blows)
    assert abs(landed - expected) <= 4 * (len(all_blows) / 4) ** 0.5


def test_both_pools_have_their_familiarities():
    striker = BOXER | {"school": "wildstrike", "styles": {"striking": 3}, "versus": {"grappling": 1}}
    wrestler = BLOCKER | {"school": "wrestling", "styles": {"grappling": 2}, "versus": {"striking": 2, "wildstrike": 1}}
    seen = preview(fight("AB", A=striker, B=wrestler), Strike(2))
    assert seen.pool == 6 + 3 + 1
    assert sum(seen.defence_terms.values()) == 7 + 2 + 3


@pytest.mark.parametrize(
    ("weapon", "move", "reaches"),
    [
        (None, "jab", False),
        (None, "clinch", False),
        (None, "kick", True),
        ("knife", None, False),
        ("knife", "lunge", True),
        ("ngao", None, True),
    ],
)
def test_only_kicks_lunges_and_polearms_reach_two_tiles(weapon, move, reaches):
    arms = {"weapon": weapon} if weapon else {}
    assert allowed(fight("A.B", A=arms), 1, Strike(2, move=move)) == reaches
    assert not allowed(fight("A..B", A=arms), 1, Strike(2, move=move))


def test_preparing_meets_one_kind_and_a_serpent_strike_goes_through():
    world = fight("AB", A=WILD, B=BLOCKER)
    poise(world, 2, "prepare_kicks")
    assert [defence(world, Strike(2, move=move)) for move in ("kick", "cross", "serpent_strike")] == [9, 7, 7]
    turn_of(world, 2)
    assert defence(world, Strike(2, move="kick")) == 7


@pytest.mark.parametrize(("posture", "shift"), [("all_in", 2), ("defensive", -2)])
def test_a_posture_trades_attack_for_defence_and_is_chosen_before_striking(posture, shift):
    world = fight("AB", A=BOXER, B={"ai": "dummy", "hp": {"torso": 500}})
    poise(world, 1, posture)
    assert preview(world, Strike(2)).pool == 6 + shift
    assert sum(preview(world, Strike(1), 2).defence_terms.values()) == 5 - shift
    assert not allowed(world, 1, Poise("defensive"))
    turn_of(world, 1)
    acts.perform(world, Strike(2))
    with pytest.raises(Refused, match="before you strike"):
        acts.perform(world, Poise(posture))


def test_a_feint_undoes_a_guard_for_one_blow():
    world = fight("AB", A=BOXER, B=BLOCKER)
    poise(world, 2, "guard")
    world.get(2, ActionPoints).points = 0
    assert defence(world, Strike(2)) == 8
    world.streams["combat"] = Loaded(*faces(2, 0), *faces(6, 1), *faces(4, 1), *faces(6, 0))
    acts.perform(world, Strike(2, move="feint"))
    assert defence(world, Strike(2)) == 4
    acts.perform(world, Strike(2))
    assert defence(world, Strike(2)) == 8


@pytest.mark.parametrize(("blocks", "counters"), [(3, False), (4, True)])
def test_a_clear_win_for_the_defender_is_a_free_counter(blocks, counters):
    world = fight("AB", A=BOXER, B=BLOCKER)
    script = [*faces(7, blocks), *faces(6, 1)]
    expected = [(1, "blocked", False)]
    if counters:
        script += [*faces(5, 0), *faces(7, 1)]
        expected.append((2, "hit", True))
    world.streams["combat"] = Loaded(*script)
    blows = of_type(acts.perform(world, Strike(2)), Attacked)
    assert [(blow.actor, blow.result, blow.counter) for blow in blows] == expected
    assert world.get(2, ActionPoints).points == 0


@pytest.mark.parametrize(("techniques", "part"), [([], "head"), (["flow_manipulation"], "left hand")])
def test_flow_manipulation_is_one_more_die_to_turn_a_blow(techniques, part):
    world = fight("AB", A=BOXER, B={"stats": {"counter": 2}, "mastery": {"unarmed": 1}, "techniques": techniques})
    turning = faces(2, 1, mastery=1) if not techniques else faces(3, 2, mastery=1)
    world.streams["combat"] = Loaded(*faces(2, 0, mastery=1), *faces(5, 1, best=7), *turning)
    events = acts.perform(world, Strike(2, move="hook"))
    assert of_type(events, Hurt)[0].part == part
    dazed = part == "head"
    assert (Suffered(2, "stunned") in events) == dazed
    assert (action_points.docked(world, 2) > 0) == dazed


def test_gloves_soften_a_punch_and_three_inch_force_hardens_it():
    def force(arms, move="cross"):
        return preview(fight("AB", A=arms), Strike(2, move=move)).notes[-1].value

    assert force(BOXER) == "PL 1 DL 2"
    assert force(WILD) == "PL 3 DL 4"
    assert force(WILD | {"armor": "light_gloves"}) == "PL 2 DL 2"
    assert force(BOXER | {"armor": "light_gloves"}, "jab") == "PL -1 DL 1"


def test_a_pulled_blow_never_kills_and_a_fist_mostly_knocks_out():
    def outcomes(arms, command):
        staged = stage("AB", A=arms, B={"starts": "asleep", "hp": {"torso": 12}})
        worlds = [begin(staged, seed) for seed in range(60)]
        for world in worlds:
            acts.perform(world, command)
        return {"dying" if world.find(2, Dying) else state(world, 2) for world in worlds}

    blade = {"weapon": "knife", "stats": {"bladed": 6}}
    assert "dead" in outcomes(blade, Strike(2))
    assert outcomes(blade, Strike(2, pulled=True)) <= {"up", "down"}
    punched = outcomes(BOXER, Strike(2))
    assert "down" in punched
    assert "dying" not in punched


def test_a_dodge_hands_the_momentum_of_a_combo_to_the_counter():
    world = fight("AB", A=WILD, B=DODGER | {"hp": {"head": 200}})
    hook = faces(7, 0) + faces(5, 1, mastery=3, best=7) + faces(1, 0)
    uppercut = faces(7, 1) + faces(6, 1, mastery=3)
    world.streams["combat"] = dice = Loaded(*hook, *uppercut, *faces(5, 0, mastery=3), *faces(1 + 2 + 2, 0))
    blows = of_type(acts.perform(world, Strike(2, move="hidden_tiger_pounce")), Attacked)
    assert [(blow.weapon, blow.result) for blow in blows[:2]] == [("hook", "hit"), ("uppercut", "dodged")]
    assert blows[2].counter
    assert len(blows[2].dice) == 5
    assert len(blows) == 3
    assert not dice.faces
    assert world.get(1, ActionPoints).points == 10 - 3
    assert not allowed(world, 1, Strike(2, move="hidden_tiger_pounce"))


def test_free_steps_and_sudden_moves_draw_no_fire_and_the_preview_knows():
    watcher = RIFLE | {"starts": "watching", "facing": "west", "stats": {"rifles": 8}}
    world = fight("A......B", A=WILD, B=watcher)
    path = [(x, 0) for x in range(1, 5)]
    assert danger.along(world, 1, path, [2])[0].fired_on == 1
    acts.perform(world, Poise("flash_step"))
    assert [risk.fired_on for risk in danger.along(world, 1, path, [2])] == [0, 0, 0, 1]
    assert not any(of_type(acts.perform(world, Step(EAST)), Attacked) for _ in range(3))
    assert world.get(1, ActionPoints).points == 10
    assert of_type(acts.perform(world, Step(EAST)), Attacked)[0].reaction

    world = fight("A..B", A=WILD, B=watcher)
    blows = of_type(acts.perform(world, Strike(2, move="hornbill_knee")), Attacked)
    assert blows[0].actor == 1
    assert world.where(1) == (2, 0)


def test_weaving_makes_shots_go_wide_only_for_someone_with_no_gun():
    for arms, share in (({}, 0.75), (RIFLE, 1)):
        world = fight("A......B", A=RIFLE, B=arms)
        before = preview(world, Shoot(2)).hit
        poise(world, 2, "weave")
        assert preview(world, Shoot(2)).hit == pytest.approx(share * before)


def test_a_thrown_knife_is_quiet_and_can_be_picked_up():
    world = fight("A..B", A={"weapon": "throwing_knife", "pack": {"throwing_knife": 1}}, B={"ai": "dummy"})
    assert attacks.plan(world, 1, Hurl(2, 0)).noise <= 5
    acts.perform(world, Hurl(2, 0))
    assert [item.equipped for item in world.get(1, Kit).items] == [True]
    acts.perform(world, Step(EAST))
    acts.perform(world, Step(EAST))
    heap = next(e for e in gear.within_reach(world, 1) if not world.find(e, Actor))
    acts.perform(world, Take(heap, 0))
    assert len(world.get(1, Kit).items) == 2


def test_the_striker_against_the_grappler():
    """The dice are scripted. Each blow is the defender's roll, the attacker's, and then any check that it forces."""
    world = Stage.open("striker_vs_grappler").set(0)
    striker, grappler = 1, 2
    world.streams["order"] = order = Loaded(*faces(5, 1, mastery=3), *faces(6, 4))
    order.fraction = lambda: 0.5
    rounds.start(world)
    world.streams["combat"] = dice = Loaded()
    world.streams["nerve"] = Loaded(*[6] * 20)

    def play(command, *script):
        dice.faces += script
        events = acts.perform(world, command)
        assert not dice.faces
        return [(blow.weapon, blow.result) for blow in of_type(events, Attacked)], of_type(events, Hurt)

    def block(successes):  # Counter 6, familiarity 2, and 3 against this striker
        return faces(11, successes, mastery=2)

    assert rounds.current(world) == grappler
    assert world.where(grappler)[0] - world.where(striker)[0] == 2
    play(Poise("prepare_kicks"))
    play(EndTurn())

    play(Poise("flash_step"))
    play(Step(EAST))
    assert play(Strike(grappler, move="cross"), *block(4), *faces(11, 6, mastery=3, best=8)) == (
        [("cross", "hit")],
        [Hurt(grappler, "torso", 3)],
    )
    play(Step(WEST), True)
    assert world.where(striker) == (4, 3)

    assert defence(world, Strike(grappler, move="kick")) == 13
    assert play(Strike(grappler, move="serpent_strike"), *block(5), *faces(11, 6, mastery=3, best=7)) == (
        [("Serpent Strike", "hit")],
        [Hurt(grappler, "torso", 6)],
    )
    play(EndTurn())
    play(Poise("prepare_kicks"))
    play(EndTurn())

    play(Poise("flash_step"))
    play(Step(EAST))
    hook = *block(6), *faces(11 - 1 - 1, 5, mastery=3)  # a die less for the hook, and one for two Flash Steps
    uppercut = *block(3), *faces(11 - 1 - 2, 5, mastery=3, best=9), *faces(12, 2, mastery=2)  # and it is not turned
    jab = *block(4), *faces(10 + 2, 7, mastery=3, best=9)
    cross = *block(4), *faces(10 + 4, 9, mastery=3, best=10), *faces(2, 0)  # and Willpower fails
    blows, _ = play(Strike(grappler, move="hidden_tiger_pounce"), *hook, *uppercut, *jab, *cross)
    assert blows == [("hook", "blocked"), ("uppercut", "hit"), ("jab", "hit"), ("cross", "hit")]
    assert state(world, grappler) == "down"
    assert not world.find(grappler, Dying)

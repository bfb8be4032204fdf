"""Scripted events: their cues, their actions, their mistakes, and what they survive."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.support import RIFLE, begin, end_round, of_type, slot, stage, state, turn_of
from wildlands.arena import convert_scenario, export, origins
from wildlands.arena.draft import Draft
from wildlands.arena.fight import fight
from wildlands.arena.stage import Stage
from wildlands.content.effects.effect import VERBS, Effect
from wildlands.content.kinds.conversion import Squad
from wildlands.content.kinds.scenario import Staging
from wildlands.content.problems import DataError
from wildlands.game.referee import verdict
from wildlands.game.saves.recording import FightOrigin
from wildlands.game.view.field import View
from wildlands.sim import acts
from wildlands.sim.commands import Drop, EndTurn, Step, Take
from wildlands.sim.components import Actor, AiMemory, Awareness, Flare, Goal, Identity, Kit, Wired
from wildlands.sim.events import Arrived, Foretold, Happened, Hurt, Told
from wildlands.sim.stealth import security
from wildlands.sim.systems import dying, rounds

EAST = (1, 0)
APART = "Ax..#..B.e\n....#.....\n1..2#3...4"  # the wall keeps the sides from seeing each other
LEGEND = {"x": "ground", "e": "ground"} | dict.fromkeys("1234", "ground")
TELL = [{"tell": "Now."}]
MANUAL = Path(__file__).parents[2] / "docs/designing/events.md"


def scripted(*events, drawing=APART, actors=None, **keys):
    actors = {"A": {"side": "blue"} | RIFLE, "B": {"side": "red"}} | (actors or {})
    table = {"aware": False, "legend": LEGEND, "event": list(events), "actor": actors}
    return stage(drawing, table | keys)


def wave(when, **keys):
    return {"name": "More", "when": when, "do": [{"wave": "B", "at": "e"}]} | keys


def rounds_that_tell(world, count):
    return [world.clock.round for _ in range(count) if of_type(end_round(world), Told)]


def test_an_event_repeats_so_many_times_and_another_follows_the_first():
    repeating = {"id": "Bell", "when": {"round": 2}, "every": 2, "times": 2, "do": TELL}
    following = {"when": {"after": "bell"}, "delay": 3, "do": TELL}
    assert rounds_that_tell(begin(scripted(repeating, following)), 8) == [2, 4, 5]


def test_round_one_happens_before_anyone_moves():
    game = scripted({"when": {"round": 1}, "do": TELL}).game(0)
    assert game.log[-1].text == "Now."


def test_entering_counts_once_and_only_for_those_named():
    mine = {"when": {"enters": "x"}, "do": TELL}
    theirs = {"when": {"enters": "x", "side": "RED"}, "do": TELL}
    world = begin(scripted(mine, theirs))
    told = [len(of_type(acts.perform(world, Step(way)), Told)) for way in (EAST, (-1, 0), EAST)]
    assert told == [1, 0, 0]


@pytest.mark.parametrize(
    ("cue", "deaths"), [({"falls": "B"}, 1), ({"falls": "B", "all": True}, 3), ({"down_to": 1, "side": "red"}, 2)]
)
def test_falls_are_counted(cue, deaths):
    world = begin(scripted({"when": cue, "do": TELL}, drawing="A#BBB"))
    told = []
    for victim in (2, 3, 4):
        dying.die(world, victim)
        told.append(bool(of_type(acts.perform(world, EndTurn()), Told)))
    assert told.index(True) + 1 == deaths


def test_a_side_becomes_alert():
    staged = scripted({"when": {"alert": "red"}, "do": TELL}, drawing="A+B", actors={"B": {"side": "red"}})
    world = begin(staged)
    assert not of_type(end_round(world), Told)
    assert of_type(acts.perform(world, Step(EAST)), Told)


def test_an_alarm_is_raised():
    world = begin(
        scripted(
            {"when": {"alarm": "red"}, "do": TELL},
            drawing="A#B!",
            fixtures={"!": "bell"},
            fixture={"bell": {"name": "bell", "glyph": "!", "security": {"role": "alarm"}}},
        )
    )
    assert not of_type(end_round(world), Told)
    [(device, _)] = world.each(Wired)
    security.call_to(world, device, (0, 0))
    assert of_type(acts.perform(world, EndTurn()), Told)


def test_a_prize_taken_adds_an_objective():
    escape = {"objective": {"kind": "escape", "at": ">"}}
    world = begin(scripted({"when": {"taken": "ledger"}, "do": [escape]}, drawing="A$>#B", things={"$": "ledger"}))
    [heap] = [entity for entity, _ in world.each(Kit) if not world.find(entity, Actor)]
    assert not world.each(Goal)
    acts.perform(world, Take(heap, 0))
    acts.perform(world, Drop(slot(world, 1, "ledger")))
    assert [goal.zone for _, goal in world.each(Goal)] == [[(2, 0)]]


def test_a_captive_is_freed():
    rescue = [{"kind": "rescue", "at": ">", "who": "P"}]
    event = {"when": {"freed": "P"}, "do": TELL}
    world = begin(scripted(event, drawing=">A.P#B", actors={"P": {"side": "blue"}}, objective=rescue))
    assert not of_type(end_round(world), Told)
    assert of_type(acts.perform(world, Step(EAST)), Told)


def test_a_side_that_is_sure_of_another_objective_has_not_won_yet():
    blast = {"when": {"round": 2}, "do": [{"effects": [{"breach": 9}], "at": "c"}]}
    escape = {"when": {"destroyed": "c"}, "delay": 1, "do": [{"objective": {"kind": "escape", "at": ">"}}]}
    sabotage = [{"kind": "sabotage", "at": "c"}]
    world = begin(scripted(blast, escape, drawing="A>.c#B", legend={"c": "crate"}, objective=sabotage))
    for _ in range(2):
        end_round(world)
        assert verdict(world, 30) is None
    turn_of(world, 1)
    acts.perform(world, Step(EAST))
    assert verdict(world, 30).winner == "blue"


def test_a_wave_is_foretold_shown_and_then_arrives_to_act_last():
    game = scripted(wave({"round": 4}, warn=2, do=[{"wave": "BB", "at": "e"}])).game(0)
    world = game.world
    shown = []
    events = []
    for _ in range(3):
        events += end_round(world)
        shown.append(View(game).tactics.coming)
    assert shown == [[("More", 2, [(9, 0)])], [("More", 1, [(9, 0)])], []]
    assert of_type(events, Foretold) == [Foretold("More", 2)]
    newcomers = [event.actor for event in of_type(events, Arrived)]
    assert world.clock.order[-2:] == newcomers
    assert [world.get(entity, Identity).name for entity in newcomers] == ["B 2", "B 3"]
    assert len({world.where(entity) for entity, _ in world.each(Actor)}) == 4


@pytest.mark.parametrize(("knows", "places"), [("nothing", []), ("reports", [(0, 0)]), ("positions", [(1, 0)])])
def test_a_wave_knows_only_what_it_is_told(knows, places):
    world = begin(scripted(wave({"enters": "x"}, do=[{"wave": "B", "at": "e", "knows": knows}]), aware=True))
    [arrival] = of_type(acts.perform(world, Step(EAST)), Arrived)
    assert [contact.point for contact in world.get(arrival.actor, Awareness).contacts.values()] == places


@pytest.mark.parametrize(
    ("events", "winner"),
    [
        ([wave({"round": 5})], None),
        ([wave({"falls": "B"}, delay=2)], None),
        ([{"id": "a", "when": {"round": 3}, "do": []}, wave({"after": "a"}, delay=1)], None),
        ([wave({"enters": "x"})], "blue"),
        ([wave({"round": 31})], "blue"),
        ([wave({"round": 5}, id="w"), {"when": {"falls": "B"}, "do": [{"cancel": "w"}]}], "blue"),
    ],
)
def test_a_side_has_not_lost_while_a_wave_is_sure_to_come(events, winner):
    game = scripted(*events).game(0)
    dying.die(game.world, 2)
    acts.perform(game.world, EndTurn())
    result = verdict(game.world, 30)
    assert (result and result.winner) == winner
    assert len(View(game).tactics.coming) == (0 if winner else 1)


def test_the_players_own_wave_takes_orders():
    game = scripted(wave({"round": 2}, do=[{"wave": "C", "at": "x"}]), actors={"C": {"side": "blue"}}).game(0)
    [arrival] = of_type(end_round(game.world), Arrived)
    assert game.world.get(arrival.actor, Actor).controlled


def test_orders_change_minds_posts_and_patrols():
    orders = [
        {"wake": True, "side": "red"},
        {"ai": "assault", "who": "B"},
        {"post": "e", "who": "B"},
        {"patrol": "34", "who": "C"},
        {"alert": True, "who": "C", "toward": "e"},
        {"say": "Up!", "who": "C"},
    ]
    asleep = {"side": "red", "starts": "asleep"}
    drawing = APART.replace("B.", "BC")
    world = begin(scripted({"when": {"round": 2}, "do": orders}, drawing=drawing, actors={"B": asleep, "C": asleep}))
    assert of_type(end_round(world), Told) == [Told("Up!", "C")]
    assert [world.get(entity, Awareness).alertness for entity in (2, 3)] == ["suspicious", "searching"]
    assert world.get(2, Actor).ai == "assault"
    assert world.get(2, AiMemory).post == world.get(3, Awareness).lead == (9, 0)
    assert world.get(3, AiMemory).patrol == [(5, 2), (9, 2)]


def test_effects_need_nobody_to_do_them_and_a_wall_can_open():
    actions = [{"effects": [{"light": 3}, {"noise": 9}], "at": "e"}, {"become": "ground", "at": "#"}]
    world = begin(scripted({"when": {"round": 2}, "do": actions}, drawing="A#&...B.e"))
    end_round(world)
    assert [world.where(flare) for flare, _ in world.each(Flare)] == [(8, 0)]
    assert world.get(2, Awareness).lead == (8, 0)
    assert world.terrain.is_open((1, 0))


def test_the_turn_passes_on_if_an_event_fells_whoever_has_it():
    world = begin(scripted({"when": {"enters": "x"}, "do": [{"effects": [{"harm": 200}], "at": "x"}]}))
    assert of_type(acts.perform(world, Step(EAST)), Hurt)
    assert state(world, 1) != "up"
    assert rounds.current(world) == 2


VALUES = {"status": "burning", "cure": "burning", "order": "guard", "spawn": "bandit", "tile": "mud", "cloud": "smoke"}
VALUES |= {"stance": "prone"}


def event_with(verb, by):
    """A verb takes an id, `true` or a number."""
    takes_true = "Literal[True]" in str(Effect.model_fields[verb].annotation)
    effect = {verb: VALUES.get(verb, True if takes_true else 2)}
    return {"when": {"enters": "x"}, "do": [{"effects": [effect], "at": "x"} | by]}


@pytest.mark.parametrize("by", [{}, {"by": "B"}])
def test_every_effect_either_works_in_an_event_or_is_refused(by):
    refused = set()
    if not by:
        with pytest.raises(DataError) as refusal:
            scripted(*(event_with(verb, by) for verb in VERBS))
        assert all("needs someone to do it" in problem.reason for problem in refusal.value.problems)
        refused = {problem.key.rpartition(".")[2] for problem in refusal.value.problems}
    staged = scripted(*(event_with(verb, by) for verb in VERBS if verb not in refused))
    for event in staged.staging.scenario.event:
        scenario = staged.staging.scenario.model_copy(update={"event": (event,)})
        world = begin(replace(staged, staging=Staging(scenario, staged.staging.actors)))
        assert Happened(0) in acts.perform(world, Step(EAST))
        end_round(world)


@pytest.mark.parametrize(("action", "won"), [({"win": "BLUE"}, True), ({"lose": "blue"}, False)])
def test_an_event_decides_the_fight(action, won):
    game = scripted({"when": {"round": 2}, "do": [action | {"reason": "Dawn."}]}).game(0)
    end_round(game.world)
    assert game.outcome[1:] == (won, "Dawn.")


def doing(action):
    return [{"when": {"round": 2}, "do": [action]}]


def cued(cue, **keys):
    return [{"when": cue, "do": TELL} | keys]


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (doing({"wave": "B", "at": "q"}), "'q' is not on the map"),
        (doing({"wave": "B", "at": "#"}), "must be ground"),
        (doing({"wave": "Z", "at": "e"}), "there is no actor 'Z'"),
        (doing({"wave": "B"}), "needs a place"),
        (doing({"wake": True}), "needs someone"),
        (doing({"tell": "a", "at": "e"}), "`at` means nothing with `tell`"),
        (doing({"tell": "a", "win": "red"}), "has both"),
        (doing({"win": "green"}), "no actor is on side 'green'"),
        (doing({"cancel": "ghost"}), "there is no event 'ghost'"),
        (doing({"patrol": "9", "who": "B"}), "not a waypoint"),
        (doing({"objective": {"kind": "hold", "at": "x"}}), "To hold, add `rounds"),
        (cued({}), "needs one of these keys"),
        (cued({"freed": "B"}), "can never happen"),
        (cued({"destroyed": "x"}), "can never happen"),
        (cued({"enters": "x"}, warn=2, name="It"), "`delay = 2`"),
        (cued({"round": 2}, times=2), "without `every`"),
        (cued({"round": 2}, id="a") + cued({"round": 3}, id="A"), "also called"),
        (cued({"after": "b"}, id="a") + cued({"after": "a"}, id="b"), "a -> b -> a"),
        (cued({"after": "a"}, id="a"), "a -> a"),
    ],
)
def test_a_mistake_is_named_once(events, words):
    with pytest.raises(DataError) as error:
        scripted(*events)
    [problem] = [each for each in error.value.problems if not each.warning]
    assert words in problem.reason


@pytest.mark.parametrize(
    ("events", "words"),
    [
        (cued({"round": 20}, id="a") + cued({"after": "a"}, delay=11), "earliest round is 31"),
        (cued({"alarm": "red"}), "no camera or alarm"),
        (cued({"taken": "ledger"}), "there is no 'ledger'"),
        (cued({"down_to": 1, "side": "red"}), "true from the start"),
    ],
)
def test_an_event_that_cannot_work_is_warned_of(events, words):
    [warning] = [each for each in scripted(*events).warnings if each.key.startswith("event")]
    assert words in warning.reason


@pytest.fixture(params=[0, 1], ids=["bridge", "depot"])
def example(request, tmp_path):
    path = tmp_path / "example.toml"
    path.write_text(re.findall(r"```toml\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.S)[request.param])
    return path


def test_the_manuals_examples_are_sound_and_replay(cli, example):
    assert Stage.open(str(example)).warnings == []
    recorded = example.with_suffix(".recording")
    assert " arrives." in cli("sim", example, "--log", "--record", recorded)[1]
    assert cli("replay", recorded, "--verify")[0] == 0


def test_events_survive_export_and_the_editor(example, tmp_path):
    staged = Stage.open(str(example))
    game = origins.begin(FightOrigin(0, str(example)), staged)
    exported = Stage.open(str(export.write(game, (), tmp_path)))
    assert fight(exported, 1).digest == fight(staged, 1).digest
    draft = Draft(example)
    assert draft.absent() == []
    draft.paint([(6, 1)], "=")
    draft.save()
    assert Stage.open(str(example)).staging.scenario.event == staged.staging.scenario.event


def test_events_go_on_after_the_data_is_reloaded(tmp_path):
    path = tmp_path / "fight.toml"
    path.write_text(scripted(wave({"round": 2})).staging.text)
    game = origins.begin(FightOrigin(0, str(path)), Stage.open(str(path)))
    assert of_type(end_round(origins.reload_data(game, (), ["a.toml"]).world), Arrived)


def test_other_rules_keep_waves_and_say_what_they_leave_out():
    staged = scripted(wave({"round": 2}, do=[{"wave": "B", "at": "e"}, {"effects": [{"light": 2}], "at": "e"}]))
    for rules in convert_scenario.rulesets():
        converted = convert_scenario.to_ruleset(staged, rules)
        assert "effects" in converted.warnings[-1].reason
        assert of_type(end_round(converted.world(0)), Arrived)


def test_a_skirmish_has_no_events():
    staged = scripted(wave({"round": 2}))
    squads = list(staged.content[Squad].values())[:2]
    assert convert_scenario.skirmish(staged, "sten", squads).staging.scenario.event == ()

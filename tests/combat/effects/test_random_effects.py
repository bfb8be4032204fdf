"""Random abilities, statuses and triggers: previews match rolls, nothing loops, and a save changes nothing."""

import re
from collections import Counter

import msgspec
import pytest

from tests.combat.effects import vocabulary
from tests.support import RIFLE, begin, of_type, stage, within_sampling_error
from wildlands import ai
from wildlands.combat.character.components import Body
from wildlands.combat.effects import abilities, reports, statuses
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.effect import VERBS
from wildlands.content.effects.statuses import Status
from wildlands.content.problems import DataError
from wildlands.core.dice import Dice
from wildlands.core.grid.points import offset
from wildlands.game.log.narration import Narrator
from wildlands.game.referee import verdict
from wildlands.sim import acts, assembly, events
from wildlands.sim.commands import UseAbility
from wildlands.sim.components import ActionPoints, Actor, Awareness, Morale
from wildlands.sim.rows import percent
from wildlands.sim.ruleset import Refused
from wildlands.sim.snapshot import Snapshot, pack_components, restore, take_snapshot
from wildlands.sim.systems import action_points, rounds

FIELD = """
..........
...=..C...
.A..B.....
..D..E..#.
....."....
"""
HIDDEN = 5  # E
AIMS = [(4, 2), (6, 1), (2, 3), (1, 2), (3, 2), (5, 3)]
MOST_DRAWS = 200
ROLLS = 100
ROUNDS = 4
MOST_COMMANDS_A_TURN = 150
MOST_EVENTS_AN_ACT = 20_000

# Each verb is drawn once in the quick run, and nine more times in the long one.
DRAWS = [pytest.param(verb, seed, marks=[pytest.mark.soak] if seed else []) for seed in range(10) for verb in VERBS]


def drawn_world(verb, seed, *, with_triggers):
    """Draws until the data loads, and A can use the ability to some effect. Returns the world and a use of it."""
    for attempt in range(MOST_DRAWS):
        dice = Dice(seed, f"{verb} {attempt} {with_triggers}")
        try:
            world = begin(drawn_stage(dice, verb, with_triggers), seed)
        except DataError:
            continue
        for person in (2, 4):
            statuses.give(world, person, world.content[Status][dice.pick(vocabulary.STATUSES)], 3)
            world.get(person, Morale).stress = 1
        world.drain()
        world.streams.clear()
        commands = [UseAbility("trick", aim) for aim in AIMS]
        allowed = [command for command in commands if acts.tried(world, 1, command)]
        telling = [command for command in allowed if abilities.plan(world, 1, command).predictions()]
        if telling and rounds.current(world) == 1:
            return world, dice.pick(telling)
    pytest.fail(f"nothing usable was drawn with `{verb}`")


def drawn_stage(dice, verb, with_triggers):
    tables = {"ability": {"trick": vocabulary.ability(dice, verb)}}
    tables["status"] = {id: vocabulary.status(dice) for id in vocabulary.STATUSES}
    people = {
        "A": {"weapon": "knife", "stats": {"bladed": 5}},
        "B": RIFLE | {"hp": {"torso": 30}, "hp_lost": {"torso": 24}},
        "C": {"armor": ["plate"], "weapon": "knife"},
        "D": RIFLE | {"side": "blue", "hp": {"torso": 30}, "hp_lost": {"torso": 9}},
        "E": {},
    }
    for person in people.values():
        person["abilities"] = ["trick"]
        if with_triggers:
            person.update(vocabulary.triggers(dice))
    return stage(FIELD, tables, **people)


def reloaded(world, seed=None):
    """The world after a save and a load. With a seed, its dice are new."""
    snapshot = msgspec.json.decode(msgspec.json.encode(take_snapshot(world)), type=Snapshot)
    if seed is not None:
        snapshot = msgspec.structs.replace(snapshot, seed=seed, streams={})
    again = restore(world.content, world.rules, snapshot)
    again.staging = world.staging
    return again


def shown(world, command):
    """All that a player or the AI can learn of a use, before making it."""
    try:
        act = acts.prepare(world, 1, command)
    except Refused as refusal:
        return str(refusal)
    return act.price, act.chance, act.outlook(), act.worth()


@pytest.mark.parametrize(("verb", "seed"), DRAWS)
def test_a_preview_changes_nothing_and_gives_no_hidden_enemy_away(verb, seed):
    world, _ = drawn_world(verb, seed, with_triggers=True)
    for watcher in (1, 4):
        del world.get(watcher, Awareness).contacts[HIDDEN]
    without = reloaded(world)
    assembly.withdraw(without, HIDDEN)
    before = take_snapshot(world)
    for aim in AIMS:
        assert shown(world, UseAbility("trick", aim)) == shown(without, UseAbility("trick", aim))
    assert reports.sections(world, 1)
    assert take_snapshot(world) == before
    assert world.events == []


def own_events(happened, person, kind):
    return [event for event in of_type(happened, kind) if event.actor == person]


def was_seen_to_happen(effect, person, world, happened):
    """Whether the events or the state show the effect on this person. None for a verb that may leave no trace."""
    match effect.verb:
        case "harm" | "fragments":
            return bool(own_events(happened, person, events.Afflicted))
        case "heal":
            return bool(own_events(happened, person, events.Healed))
        case "status":
            return bool(own_events(happened, person, events.StatusBegan))
        case "cure":
            return bool(own_events(happened, person, events.StatusEnded))
        case "floor":
            return world.get(person, Actor).stance == "prone"
        case "disarm":
            return events.Suffered(person, "disarmed") in happened
        case "ap" if effect.ap < 0:
            return action_points.docked(world, person) >= -effect.ap
    return None


def check_figures(prediction, before, after, happened):
    """Each figure in a preview must be what came about."""
    person, outcome = prediction.person, prediction.outcome
    if found := re.fullmatch(r"an attack, (\S+) to hit", outcome):
        attacks = [each for each in own_events(happened, 1, events.Attacked) if each.target == person]
        assert [percent(attack.chance) for attack in attacks[:1]] in ([found[1]], [])
        return bool(attacks)
    if found := re.match(r"(?:pushed|pulled) (\d+) tiles?, ", outcome):
        moves = own_events(happened, person, events.Moved)
        if not after.is_up(person) and not moves:
            return None
        assert not moves or max(map(abs, offset(moves[0].start, moves[-1].end))) == int(found[1])
        return bool(moves)
    if found := re.fullmatch(r"(\d+) hits?", outcome):
        assert len(own_events(happened, person, events.Hurt)) in (0, int(found[1]))
    if found := re.fullmatch(r"heals (\d+) HP", outcome):
        gained = sum(after.get(person, Body).hp) - sum(before.get(person, Body).hp)
        assert gained in (0, int(found[1]))
    if found := re.fullmatch(r"\+(\d+) AP", outcome):
        gained = after.get(person, ActionPoints).points - before.get(person, ActionPoints).points
        assert gained in (0, int(found[1]))
        return bool(gained)
    return was_seen_to_happen(prediction.effect, person, after, happened)


def can_be_judged(prediction, predictions):
    """Two effects on one person leave traces that cannot be told apart, and so do an effect and an attack's riposte."""
    others = [each for each in predictions if each is not prediction]
    if any(each.person == prediction.person for each in others):
        return False
    return not (prediction.person == 1 and any(each.effect.verb in ("attack", "leap") for each in others))


def bodily_state(world, person):
    parts = pack_components(world.components(person))
    return world.where(person), parts["Body"], parts.get("Statuses"), parts["Kit"]


@pytest.mark.parametrize(("verb", "seed"), DRAWS)
def test_previews_match_rolls(verb, seed):
    world, command = drawn_world(verb, seed, with_triggers=False)
    planned = abilities.plan(world, 1, command)
    predictions = planned.predictions()
    judged = [each for each in predictions if each.person and can_be_judged(each, predictions)]
    touch_others = ("attack", "volley", "seize", "withdraw")
    spills_over = any(each.person is None or each.effect.verb in touch_others for each in predictions)
    # The user is left out, since a verb such as `seize` changes them too.
    spared = [] if spills_over else [person for person in range(2, 6) if person not in {p.person for p in predictions}]

    passes = 0
    traces = {number: Counter() for number in range(len(judged))}
    falls = Counter()
    for roll in range(ROLLS):
        after = reloaded(world, seed=roll)
        abilities.plan(after, 1, command).resolve()
        happened = after.drain()
        passes += of_type(happened, events.UsedAbility)[0].passed
        for number, prediction in enumerate(judged):
            traces[number][check_figures(prediction, world, after, happened)] += 1
            falls[number] += not after.is_up(prediction.person)
        for person in spared:
            assert bodily_state(after, person) == bodily_state(world, person)

    assert within_sampling_error(passes, ROLLS, planned.chance())
    for number, prediction in enumerate(judged):
        if None not in traces[number]:
            assert is_likely(traces[number][True], prediction.chance), prediction
        if prediction.fells is not None:
            assert is_likely(falls[number], prediction.fells), prediction


def is_likely(times, chance):
    """A sure thing must be sure. For a rare one, the normal curve is a poor guide, so one more is allowed."""
    slack = (0, -1, 1) if 0 < chance < 1 else (0,)
    return any(within_sampling_error(times + extra, ROLLS, chance) for extra in slack)


@pytest.mark.parametrize(("verb", "seed"), DRAWS)
def test_nothing_loops_and_saving_changes_nothing(verb, seed):
    world, command = drawn_world(verb, seed, with_triggers=True)
    saved = reloaded(world)
    commands_in_turn = Counter()
    while verdict(world, ROUNDS) is None:
        commands_in_turn[world.clock.round, world.clock.turn] += 1
        assert max(commands_in_turn.values()) < MOST_COMMANDS_A_TURN
        command = command or ai.next_act(world)[0]
        happened = acts.perform(world, command)
        assert len(happened) < MOST_EVENTS_AN_ACT
        assert all(line.text for line in Narrator(world).tell(happened))

        if commands_in_turn.total() > 1:
            assert ai.next_act(saved)[0] == command
        assert acts.perform(saved, command) == happened
        if any(not isinstance(event, events.Moved) for event in happened):
            saved = reloaded(saved)
        command = None
    assert take_snapshot(saved) == take_snapshot(world)


def test_every_key_of_an_ability_is_drawn():
    dice = Dice(0, "keys")
    drawn = {key for _ in range(200) for key in vocabulary.ability(dice, "harm")}
    assert drawn == set(Ability.model_fields) - {"id"}

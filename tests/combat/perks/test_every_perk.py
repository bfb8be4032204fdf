"""Every shipped perk shows in play, and no set of them gives anything without end."""

import re
from collections import Counter

import pytest
from msgspec.structs import replace

from tests.combat.perks.trials import (
    BESIDE_THE_HERO,
    FOE,
    FRIEND,
    HERO,
    NEIGHBOUR,
    WEAPONS,
    arena,
    arm,
    arrange,
    place,
    wound,
)
from tests.support import end_round, of_type, turn_of
from wildlands.combat.character import fatigue, skills
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import holdings, reports, statuses
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.growth import Perk
from wildlands.core import stats
from wildlands.core.dice import Dice
from wildlands.game import data
from wildlands.sim import acts, events
from wildlands.sim import kit as kits
from wildlands.sim.commands import Reload, Shoot, Step, Strike, UseAbility
from wildlands.sim.components import ActionPoints, Actor, Awareness, Kit, Morale
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, dying, rounds

PERKS = list(data.content()[Perk].values())
ABILITIES = [pytest.param(perk, id, id=id) for perk in PERKS for id in perk.abilities]
TRIGGERS = [pytest.param(perk, trigger, id=f"{perk.id} {trigger}") for perk in PERKS for trigger in perk.triggers]
MODIFIERS = [
    pytest.param(perk, each, id=f"{perk.id} {number}")
    for perk in PERKS
    for number, each in enumerate(perk.all_modifiers)
]
SEEDS = range(12)  # Much is rolled for, so an effect need show in only one of these.
MOST_COMMANDS_A_TURN = 60


def test_there_are_enough_perks_and_most_are_new_play():
    chosen = [perk for perk in PERKS if not perk.rare]
    assert len(chosen) >= 100
    assert len([perk for perk in chosen if perk.abilities or perk.triggers]) >= 60
    assert len([perk for perk in chosen if perk.master]) >= 12


def test_what_a_perk_does_is_told_only_by_its_data(content):
    for perk in PERKS:
        assert not re.search(r"\d", perk.description), perk.id
        assert reports.rows(content, perk), perk.id


def state_of(world):
    """All that an effect could change of anyone."""
    return [
        (
            world.where(person),
            (actor.state, actor.stance, actor.side),
            list(world.get(person, Body).hp),
            [(active.id, active.stacks) for active in statuses.of(world, person)],
            world.get(person, Morale).stress,
            sorted(world.get(person, Awareness).contacts),
            [(item.id, item.count, len(item.rounds)) for item in world.get(person, Kit).items],
        )
        for person, actor in world.each(Actor)
    ]


def staged_for(perk, ability, seed):
    """A world in which the ability's conditions hold, and the point to aim it at."""
    world = arena([perk], seed)
    arm(world, HERO, "rifles")
    target = FRIEND if ability.at == "friend" else FOE
    if ability.shape != "self" and ability.range and target == FOE:
        x, y = world.where(HERO)
        place(world, FOE, (x + max(ability.least_range, min(ability.range, 4)), y))
    arrange(world, HERO, ability.when)
    arrange(world, target, ability.only_on)
    if any(effect.revive for effect in ability.on_use):
        dying.fall(world, FRIEND)
        target = FRIEND
    if any(effect.reveal for effect in ability.on_use):
        del world.get(HERO, Awareness).contacts[FOE]
    if any(effect.surrender for effect in ability.on_use):
        world.get(FOE, Morale).stress = 4
    if ability.at == "beaten":
        dying.knock_out(world, FOE, "yielded")
    world.drain()
    return world, world.where(target if ability.range else HERO)


@pytest.mark.parametrize(("perk", "id"), ABILITIES)
def test_each_ability_can_be_used_and_does_something(content, perk, id):
    ability = content[Ability][id]
    for seed in SEEDS:
        world, aim = staged_for(perk, ability, seed)
        before = state_of(world)
        assert acts.prepare(world, HERO, UseAbility(id, aim)).outlook().rows
        happened = acts.perform(world, UseAbility(id, aim))
        if ability.tripped:
            turn_of(world, FOE)
            happened = acts.perform(world, Step((-1, 0)))
        if state_of(world) != before or events.Did(HERO, "gain", "5 AP") in happened:
            assert id in [use.ability for use in of_type(happened, events.UsedAbility)]
            return
    pytest.fail("nothing came of it")


def set_off(world, trigger):
    """Plays the act that the trigger waits for."""
    gun = kits.wielded(world.get(HERO, Kit))
    has_gun = bool(gun and gun.rounds)
    if trigger == "on_turn":
        return end_round(world) + end_round(world)
    if trigger == "on_hurt":
        turn_of(world, FOE)
        return acts.perform(world, Shoot(HERO))
    if has_gun and len(gun.rounds) > 3:
        del gun.rounds[4:]
    if trigger == "on_reload":
        return acts.perform(world, Reload())
    if trigger == "on_kill":
        wound(world, FOE, 0.01)
        wound(world, HERO, 0.9)
    if trigger == "on_miss":
        world.get(HERO, Sheet).levels.update(dict.fromkeys(WEAPONS, 1))
    if not has_gun:
        place(world, FOE, BESIDE_THE_HERO)
    return acts.perform(world, world.rules.attacks(world, HERO, FOE)[0])


def outcome(perk, trigger, seed):
    world = arena([perk], seed)
    arm(world, HERO, "sidearms")
    for effect in perk.triggers[trigger]:
        falls_on_the_foe = effect.to == "other" or (trigger == "on_hit" and effect.to == "target")
        arrange(world, FOE if falls_on_the_foe else HERO, effect.when)
        arrange(world, HERO, effect.provided)
        if getattr(effect.when, "silent", False):
            arm(world, HERO, "bladed")
    set_off(world, trigger)
    return state_of(world), world.get(HERO, ActionPoints).points


@pytest.mark.parametrize(("perk", "trigger"), TRIGGERS)
def test_each_trigger_changes_what_comes_of_an_act(monkeypatch, perk, trigger):
    in_play = arena([]).content[Perk][perk.id]
    perk = perk.model_copy(deep=True)  # The trial may share the entry whose trigger is taken away below.
    for seed in SEEDS:
        with_it = outcome(perk, trigger, seed)
        with monkeypatch.context() as patch:
            patch.delitem(in_play.triggers, trigger)
            if outcome(perk, trigger, seed) != with_it:
                return
    pytest.fail("it changed nothing")


def quoted(world, actor, command):
    try:
        plan = world.rules.plan(world, actor, command)
    except Refused:
        return None
    return plan.price, plan.noise, plan.preview()


def figures(perks, modifier):
    """What the rules say of the hero, with the modifier's condition met."""
    world = arena(perks)
    is_for_blows = modifier.slips or modifier.kinds
    arm(world, HERO, "bladed" if is_for_blows else "machine_guns")
    arrange(world, HERO, modifier.when)
    turn_of(world, HERO)
    gun = kits.wielded(world.get(HERO, Kit))
    found = [
        [skills.pool(world, HERO, stat) for stat in stats.MAIN_OF],
        world.rules.allowance(world, HERO).points,
        world.get(HERO, ActionPoints).glide,
        fatigue.load(world, HERO),
        world.rules.night_sight(world, HERO),
        world.rules.steady_steps(world, HERO),
        acts.tried(world, HERO, Step((0, 1))).price,
        quoted(world, NEIGHBOUR, Shoot(HERO)),
        getattr(gun_in_hand(world, HERO), "ranges", None),
        quoted(world, HERO, Shoot(FOE, mode="auto")) or quoted(world, HERO, Shoot(FOE)),
        detection.in_view(world, 5, HERO, world.where(HERO)),
        [statuses.can_take(world, HERO, world.content[Status][id]) for id in ("bleeding", "dazed")],
    ]
    if gun and gun.rounds:
        gun.rounds.pop()
        found.append(acts.prepare(world, HERO, Reload()).price)
    place(world, FOE, BESIDE_THE_HERO)
    found += [quoted(world, HERO, Strike(FOE, move=move)) for move in (None, "jab", "clinch")]
    if modifier.mend or modifier.sense:
        wound(world, HERO, 0.5)
        world.get(HERO, Awareness).contacts.clear()
        turn_of(world, HERO)
        found.append(sorted(world.get(HERO, Awareness).contacts))
        end_round(world)
        found.append(list(world.get(HERO, Body).hp))
    return found


@pytest.mark.parametrize(("perk", "modifier"), MODIFIERS)
def test_each_modifier_changes_a_figure(perk, modifier):
    assert figures([perk], modifier) != figures([], modifier)


@pytest.mark.parametrize("perk", [perk for perk in PERKS if perk.learns], ids=lambda perk: perk.id)
def test_each_insight_speeds_practice(perk):
    for subject, pace in perk.learns.items():
        world = arena([perk])
        world.setting = replace(world.setting, staged=False)
        arm(world, HERO, subject)
        if subject in ("styles", "opponents"):
            place(world, FOE, BESIDE_THE_HERO)
        attacker, target = (FOE, HERO) if subject == "opponents" else (HERO, FOE)
        turn_of(world, attacker)
        acts.perform(world, Strike(target) if subject == "opponents" else world.rules.attacks(world, HERO, FOE)[0])
        assert pace in world.get(HERO, Sheet).practice.values()


def goods(world):
    """Everything on the map, with the rounds in guns counted among the loose ones."""
    counts = Counter()
    for _, kit in world.each(Kit):
        for item in kit.items:
            counts[item.id] += item.count
            counts.update(item.rounds)
    return counts


def open_commands(world):
    """Every use of an ability that the rules allow the hero, or else every attack and reload."""
    people = [person for person, _ in world.each(Actor)]
    aims = [*map(world.where, people), BESIDE_THE_HERO]
    uses = [UseAbility(id, aim) for id in holdings.abilities(world, HERO) for aim in aims]
    uses = [use for use in uses if not world.content[Ability][use.ability].wind_up]
    attacks = [attack for enemy in world.enemies_of(HERO) for attack in world.rules.attacks(world, HERO, enemy)[:1]]
    return [*uses, *attacks, Reload()]


def use_everything(world, dice, most):
    """Gives commands at random until none is allowed or the turn is over. Returns what happened, and how many."""
    happened = []
    began = world.clock.round
    for given in range(most):
        commands = sorted(open_commands(world), key=lambda command: dice.fraction())
        command = next((each for each in commands if acts.tried(world, HERO, each)), None)
        if command is None or rounds.current(world) != HERO or world.clock.round != began:
            return happened, given
        happened += acts.perform(world, command)
    return happened, most


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.soak] if seed > 7 else []) for seed in range(64)]
)
def test_no_set_of_perks_gives_endless_ap_actions_or_goods(seed):
    dice = Dice(seed, "perks")
    share = dice.pick([0.1, 0.4, 1.0])
    world = arena([perk for perk in PERKS if dice.chance(share)], seed)
    arm(world, HERO, [*WEAPONS, None][seed % 8])
    for enemy in world.enemies_of(HERO):
        wound(world, enemy, dice.pick([0.05, 1.0]))
    turn_of(world, HERO)
    before = goods(world)
    most_ap = world.rules.allowance(world, HERO).points

    happened, commands = use_everything(world, dice, MOST_COMMANDS_A_TURN)
    gains = [event for event in of_type(happened, events.Did) if event.actor == HERO and event.verb == "gain"]
    assert commands < MOST_COMMANDS_A_TURN
    assert sum(int(gain.rest.split()[0]) for gain in gains) <= max(most_ap, world.rules.allowance(world, HERO).points)
    assert not goods(world) - before


def test_nothing_that_mends_or_destroys_is_free_at_peace(content):
    """At peace acts cost nothing, and every charge comes back each round."""
    lasting = {"heal", "revive", "breach", "tile", "spawn", "fragments", "recruit"}
    for perk in PERKS:
        for ability in (content[Ability][id] for id in perk.abilities):
            needs_an_enemy = ability.attacks or ability.wind_up or (ability.shape, ability.at) == ("target", "enemy")
            if lasting & {effect.verb for effect in ability.on_use} and not needs_an_enemy:
                assert ability.when.fighting, ability.id

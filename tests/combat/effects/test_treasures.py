"""Every unique, relic and special load does in a fight what its data says."""

from itertools import combinations

import pytest

from tests.support import RIFLE, ai_turn, allowed, end_round, fight, of_type, slot, turn_of, within_sampling_error
from tests.treasures import effects_in_a_fight, one_of_a_kind, record_effects
from wildlands.campaign.treasure.outfitting import outfit
from wildlands.combat.character import item_reports
from wildlands.combat.character.components import Body
from wildlands.combat.effects import holdings, statuses, triggers, wording
from wildlands.combat.wounds import damage
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Ammo, find_gear
from wildlands.game import data
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Reload, Shoot, ShootAt, Step, Use, UseAbility
from wildlands.sim.components import ActionPoints, Actor, Kit
from wildlands.sim.events import Broke
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks, dying, rounds

TREASURES = [gear.id for gear in one_of_a_kind(data.content())]
SPECIAL_LOADS = [load.id for load in data.content()[Ammo].values() if load.on_hit]
YARD = """
..........
...#......
....AB.D..
....CE....
..........
"""
FURTHER_OFF = [
    "...........\n.A....B.D..\n.C.....E...\n...........",
    "...............\n.A.........=B.D\n.C..........E..\n...............",
    "......................\n.A.................B.D\n.C..................E.\n......................",
]
MACHINE = {"body": {"test_machine": {"extends": "human", "machine": True}}}
HUGE = dict.fromkeys(("head", "torso", "left_hand", "right_hand", "left_leg", "right_leg"), 200)
SKILLED = dict.fromkeys(("small_arms", "big_guns", "melee_weapons", "unarmed", "mind"), 5)
STOUT = {"stats": {"endurance": 10, "willpower": 10}}
PISTOLEER = {"weapon": "pistol", "ammo": "slug", "stats": {"sidearms": 6}, "magazines": 9}
A, B, C, D, E = range(1, 6)


def bearing(world, id):
    """Gives A the gear, ready for use."""
    outfit(world.content, world.get(A, Kit), find_gear(world.content, id))
    return world


def yard(id, seed, drawing=YARD):
    """A is badly hurt, beside a fallen friend, a badly hurt enemy and a machine. D is one hit from falling."""
    hurt = {"hp": HUGE, "hp_lost": {"torso": 110}}
    people = {
        "A": PISTOLEER | hurt | {"stats": SKILLED, "pack": {"bandage": 5}, "statuses": [{"status": "bleeding"}]},
        "B": PISTOLEER | hurt,
        "C": {"side": "blue", "hp": HUGE},
        "D": {"hp": {"torso": 1}},
        "E": {"body": "test_machine", "hp": HUGE},
    }
    world = bearing(fight(drawing, MACHINE, seed, **people), id)
    if seed % 2:
        dying.knock_out(world, C, "down")
    if seed % 3 == 1:
        world.get(A, Actor).stance = "crouched"
    return world


def exercise(world, gear, seed):
    """Yields after each of the things that could set the gear off, with the turn and the AP handed out freely."""
    aims = [(5, 2), (4, 3), (7, 2), (3, 2), (9, 2), (4, 2)]
    aims = aims[seed % len(aims) :] + aims
    if seed % 4 == 3 and (gun := kits.wielded(world.get(A, Kit))):
        gun.rounds = gun.rounds[:2]
    yield
    for _ in range(4):
        wishes = [(A, [UseAbility(id, aim) for aim in aims]) for id in gear.abilities]
        wishes += [(A, world.rules.attacks(world, A, target)) for target in (B, D, B) if world.is_up(target)]
        wishes += [(A, [Step((0, -1)), Step((0, 1))]), (A, [Reload()]), (B, [Shoot(A)])]
        for actor, commands in wishes:
            if world.is_up(actor) and world.clock.fighting:
                turn_of(world, actor)
                if command := next((each for each in commands if allowed(world, actor, each)), None):
                    acts.perform(world, command)
                yield
        end_round(world)


@pytest.mark.parametrize("id", TREASURES)
def test_every_effect_and_modifier_of_a_treasure_comes_about(id, monkeypatch):
    applied = record_effects(monkeypatch)
    content = yard(id, 0).content
    gear = find_gear(content, id)
    unseen = [*effects_in_a_fight(content, gear), *gear.all_modifiers]
    assert unseen
    for seed in range(20):
        world = yard(id, seed)
        for _ in exercise(world, gear, seed):
            seen = [effect for _, effect in applied] + [held.modifier for held in holdings.totals(world, A).held]
            unseen = [each for each in unseen if not any(each is other for other in seen)]
            if not unseen:
                return
    pytest.fail(f"never came about: {unseen}")


def test_there_are_enough_and_each_is_its_own_idea(content):
    treasures = one_of_a_kind(content)
    uniques = [gear for gear in treasures if gear.unique]
    assert len(uniques) >= 30
    assert len(treasures) - len(uniques) >= 15
    assert all(gear.history for gear in uniques)

    def idea(gear):
        """Which words it uses, and where. Its numbers are left out."""
        effects = {(trigger, effect.verb, effect.status) for trigger, each in gear.triggers.items() for effect in each}
        abilities = [content[Ability][id] for id in gear.abilities]
        uses = {
            (ability.shape, ability.at, ability.range > 0, effect.verb)
            for ability in abilities
            for effect in ability.on_use
        }
        keys = {key for modifier in gear.all_modifiers for key in modifier.model_fields_set}
        chancy = {effect.chance < 1 for effect in effects_in_a_fight(content, gear)}
        return {each for each in effects if each[0] != "on_use"}, uses, keys, chancy

    assert [(a.id, b.id) for a, b in combinations(treasures, 2) if idea(a) == idea(b)] == []


def test_the_inventory_tells_every_effect_of_a_treasure():
    for id in TREASURES:
        world = yard(id, 0)
        content = world.content
        item = world.get(A, Kit).items[slot(world, A, id)]
        told = [row.value for row in item_reports.describe(world, A, item)]
        for effect in effects_in_a_fight(content, find_gear(content, id)):
            assert wording.describe(content, effect) in told, id


@pytest.mark.parametrize("id", ["soms_slate", "next_please", "spike_echo", "firewalkers_anklets", "water_wheel"])
def test_a_treasure_that_gives_ap_or_attacks_still_lets_the_turn_end(id):
    frail = {letter: {"hp": {"torso": 1}} for letter in "BCDEFGHIJKL"}
    crack_shot = PISTOLEER | {"stats": {"sidearms": 10, "rifles": 10, "machine_guns": 10}}
    world = bearing(fight("A....BCDEFGHIJKL", A=crack_shot, **frail), id)
    allowance = world.get(A, ActionPoints).points
    spent = 0
    while rounds.current(world) == A and world.enemies_of(A):
        wishes = [UseAbility(ability, None) for ability in holdings.abilities(world, A)]
        wishes += [*world.rules.attacks(world, A, world.enemies_of(A)[0])[:1], Reload(), EndTurn()]
        command = next(each for each in wishes if allowed(world, A, each))
        spent += max(1, acts.prepare(world, A, command).price.points)
        acts.perform(world, command)
        assert spent <= 2 * allowance + 2


def test_the_famine_tin_heals_once_between_rests():
    world = bearing(fight("A....B", A={"hp": {"torso": 100}, "hp_lost": {"torso": 55}} | STOUT), "famine_tin")
    left = []
    for amount in (5, 1, 10, 1):
        damage.harm(world, A, amount)
        triggers.respond(world)
        left.append(sum(world.get(A, Body).most) - sum(world.get(A, Body).hp))
    assert left == [60 - 14, 47, 57, 58]


def test_false_dawn_needs_a_second_hit_to_light_them():
    world = bearing(fight("A..B", A=PISTOLEER | {"stats": {"sidearms": 10}}, B={"hp": HUGE}), "false_dawn")
    after_hits = []
    while len(after_hits) < 2:
        turn_of(world, A)
        acts.perform(world, Shoot(B))
        if statuses.find(world, B, "oil_soaked"):
            after_hits.append(bool(statuses.find(world, B, "burning")))
    assert after_hits == [False, True]


def test_only_one_relic_is_awake_and_a_fight_does_not_allow_a_change():
    world = bearing(fight("A....B", A={"pack": {"relic_slow_heart": 1}}), "relic_noon")
    kit = world.get(A, Kit)
    with pytest.raises(Refused, match="Not in a fight"):
        acts.prepare(world, A, Use(slot(world, A, "relic_slow_heart")))
    assert [relic.id for place, relic in kits.supplies(world.content, kit, "relic") if kit.items[place].equipped] == [
        "relic_noon"
    ]


@pytest.mark.soak
def test_the_ai_uses_the_abilities_of_treasures(content, monkeypatch):
    applied = record_effects(monkeypatch)

    def is_used(gear):
        first_effects = [yard(gear.id, 0).content[Ability][id].on_use[0] for id in gear.abilities]
        for seed, drawing in enumerate([YARD, YARD, *FURTHER_OFF]):
            world = yard(gear.id, seed, drawing)
            for _ in range(2):
                ai_turn(world)
            if any(effect is first for _, effect in applied for first in first_effects):
                return True
        return False

    unused = [gear.id for gear in one_of_a_kind(content) if gear.abilities and not is_used(gear)]
    assert not unused, " ".join(unused)


def loaded_with(content, id):
    load = content[Ammo][id]
    gun = next(gun for gun in content.tables["weapon"].values() if gun.caliber == load.caliber)
    return {"weapon": gun.id, "ammo": id, "stats": {gun.stat: 10}}


@pytest.mark.parametrize("id", SPECIAL_LOADS)
def test_a_special_load_does_what_its_preview_says(id, content, monkeypatch):
    applied = record_effects(monkeypatch)
    for seed in range(12):
        world = fight("A.....B...", seed=seed, A=loaded_with(content, id), B={"hp": HUGE})
        effects = world.content[Ammo][id].on_hit
        shot = world.rules.attacks(world, A, B)[0]
        notes = " ".join(row.value for row in attacks.plan(world, A, shot).preview().notes)
        assert all(wording.describe_verb(content, effect) in notes for effect in effects)
        acts.perform(world, shot)
    assert all((A, effect) in applied for effect in effects)


def test_an_empty_gun_is_filled_with_plain_rounds_unless_others_are_asked_for():
    world = fight("A.....B", A=PISTOLEER | {"magazines": 0, "pack": {"45_gas": 20, "45_jhp": 20}})
    gun = kits.wielded(world.get(A, Kit))
    gun.rounds = []
    acts.perform(world, Reload())
    assert set(gun.rounds) == {"45_jhp"}


def test_a_subsonic_round_is_as_quiet_as_a_suppressor():
    def noise(load, **more):
        world = fight("A.....B", A=RIFLE | {"ammo": load} | more)
        return attacks.plan(world, A, Shoot(B)).noise

    assert noise("556_subsonic") == noise("556_fmj", fittings="suppressor") < noise("556_fmj")


def test_a_breaching_round_breaks_a_door_as_often_as_its_preview_says():
    def breakage(load, seed):
        world = fight("A...+\n.....\n....B", seed=seed, A={"weapon": "shotgun", "ammo": load})
        shot = ShootAt((4, 0))
        return acts.prepare(world, A, shot).chance, bool(of_type(acts.perform(world, shot), Broke))

    trials = [breakage("12ga_breaching", seed) for seed in range(40)]
    assert within_sampling_error([broke for _, broke in trials].count(True), len(trials), trials[0][0])
    assert any(broke for _, broke in trials)
    assert not any(breakage("12ga_slug", seed)[1] for seed in range(10))


@pytest.mark.parametrize(("enemy", "chosen"), [({"hp": HUGE}, "45_gas"), ({"hp": {"torso": 8}}, "45_fmj")])
def test_the_ai_loads_what_suits_its_enemy(enemy, chosen):
    own = PISTOLEER | {"magazines": 0, "pack": {"45_gas": 20, "45_fmj": 20}}
    world = fight("A.....B", A=own, B=enemy | {"armor": "plate"})
    gun = kits.wielded(world.get(A, Kit))
    gun.rounds = []
    ai_turn(world)
    assert kits.count(world.get(A, Kit), chosen) < 20
    assert set(gun.rounds) == {chosen}

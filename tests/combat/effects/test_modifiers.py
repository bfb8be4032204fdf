"""Every key of a modifier does what it says, and shows under the name of its source."""

import pytest

from tests.support import RIFLE, fight, stage
from wildlands.ai import known_enemies
from wildlands.ai.position import choosing
from wildlands.combat.character import skills
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import holdings, statuses, wording
from wildlands.combat.wounds import damage
from wildlands.content.effects.modifier import Modifier
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Armor
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Archetype
from wildlands.content.problems import DataError
from wildlands.core.body import TORSO
from wildlands.game.view import knowledge
from wildlands.sim import acts, danger
from wildlands.sim.commands import EndTurn, Shoot, Step, Strike
from wildlands.sim.components import ActionPoints, Actor
from wildlands.sim.events import Heard
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import alarm, attacks, detection, reactions

SKILLED = {"stats": {"rifles": 6, "striking": 6, "agility": 4, "willpower": 4}}
GUNMAN = RIFLE | SKILLED


def hexed(rows, modifier, **actors):
    """A fight whose data has the status Hex, which nobody has yet."""
    return fight(rows, {"status": {"hex": {"name": "Hex", "modifiers": [modifier]}}}, **actors)


def curse(world, person, rounds=None):
    statuses.give(world, person, world.content[Status]["hex"], rounds)


def preview(world, command):
    return attacks.plan(world, 1, command).preview()


@pytest.mark.parametrize(
    ("modifier", "holder", "command", "terms"),
    [
        ({"dice": {"small_arms": -2}}, 1, Shoot(2), "pool_terms"),
        ({"shots": -2}, 1, Shoot(2), "pool_terms"),
        ({"attackers": -2}, 2, Shoot(2), "pool_terms"),
        ({"dice": {"striking": -2}}, 1, Strike(2), "pool_terms"),
        ({"attack": -2}, 1, Strike(2), "pool_terms"),
        ({"attackers": -2}, 2, Strike(2), "pool_terms"),
        ({"dice": {"agility": -2, "counter": -2}}, 2, Strike(2), "defence_terms"),
    ],
)
def test_dice_are_a_named_term_of_the_preview(modifier, holder, command, terms):
    world = hexed("AB", modifier, A=GUNMAN, B=SKILLED)
    before = getattr(preview(world, command), terms)
    curse(world, holder)
    after = getattr(preview(world, command), terms)
    assert after["Hex"] == -2
    assert sum(after.values()) == sum(before.values()) - 2


def test_dice_count_in_checks_in_noticing_and_in_fainting():
    world = hexed("A.B", {"dice": {"hacking": 2, "vision": 2, "willpower": 2}})
    heavy_wound = [0] * 6
    heavy_wound[TORSO] = world.get(1, Body).hp[TORSO] - 2
    spots = world.rules.contest(world, "sight", 1, 2, shift=2)
    faints = damage.fall_chance(world, 1, heavy_wound)
    curse(world, 1)
    assert skills.terms(world, 1, "hacking")["Hex"] == 2
    assert world.rules.contest(world, "sight", 1, 2) == spots
    assert damage.fall_chance(world, 1, heavy_wound) < faints


def test_a_status_changes_the_ap_of_exactly_as_many_turns_as_it_has_rounds():
    world = hexed("A.B", {"ap": 3})
    usual = world.rules.allowance(world, 2).points
    curse(world, 2, rounds=2)
    turns = []
    for _ in range(3):
        acts.perform(world, EndTurn())
        turns.append(world.get(2, ActionPoints).points - usual)
        acts.perform(world, EndTurn())
    assert turns == [3, 3, 0]


def test_a_dearer_step_is_paid_for_and_shortens_a_charge():
    world = hexed("A.....B", {"step": 2})
    charge = danger.charge_range(world, 1)
    curse(world, 1)
    assert acts.prepare(world, 1, Step((1, 0))).price.points == 3
    assert danger.charge_range(world, 1) < charge


@pytest.mark.parametrize("command", [Shoot(2), Strike(2)])
def test_an_attack_can_cost_less_but_never_nothing(command):
    world = hexed("AB", {"attack_ap": -30}, A=GUNMAN)
    curse(world, 1)
    assert acts.prepare(world, 1, command).price.points == 1


def test_absorption_comes_off_every_hit_on_bare_skin():
    world = hexed("A..B", {"absorb": 3}, A=GUNMAN)
    worst = max(preview(world, Shoot(2)).damage)
    curse(world, 2)
    after = preview(world, Shoot(2))
    assert max(after.damage) == worst - 3
    assert ("Hex", "DA +3") in [(row.label, row.value) for row in after.notes]


@pytest.mark.parametrize(("what", "command"), [("move", Step((0, 1))), ("attack", Shoot(2)), ("attack", Strike(2))])
def test_what_is_forbidden_is_refused_by_name(what, command):
    world = hexed("AB\n..", {"forbids": what}, A=GUNMAN)
    curse(world, 1)
    with pytest.raises(Refused, match=f"Hex: you cannot {what}"):
        acts.prepare(world, 1, command)


@pytest.mark.parametrize("what", ["attack", "react"])
def test_someone_who_cannot_react_is_no_danger_to_walk_past(what):
    world = hexed("A....B", {"forbids": what}, B=GUNMAN)
    world.get(2, ActionPoints).points = 10
    assert danger.along(world, 1, [(1, 0)], [2])[0].fired_on > 0
    curse(world, 2)
    assert reactions.reaction(world, 2, 1, (1, 0)) is None
    assert danger.along(world, 1, [(1, 0)], [2])[0].fired_on == 0


@pytest.mark.parametrize(("rounds", "is_a_threat"), [(1, False), (0, True)])
def test_an_enemy_is_harmless_only_if_they_still_cannot_attack_on_their_turn(rounds, is_a_threat):
    world = hexed("A....B", {"forbids": "attack"}, B=GUNMAN)
    curse(world, 2, rounds)
    assert (world.rules.threat(world, 2, 1, "standing").best > 0) == is_a_threat


def test_the_blinded_lose_sight_of_enemies_and_of_the_map_until_it_passes():
    world = hexed("A....B", {"sight": 2})
    world.get(1, Actor).controlled = True
    world.get(2, Actor).controlled = False
    curse(world, 1)
    assert not detection.sees(world, 1, 2)
    assert detection.sees(world, 2, 1)
    assert knowledge.field_of_view(world)[0, :4].tolist() == [True, True, True, False]
    statuses.end(world, 1, "hex")
    assert detection.sees(world, 1, 2)


def test_a_noisy_holder_is_heard_from_further_off():
    world = hexed("A...#...B", {"noise": 30})
    detection.forget(world, 1)
    alarm.make_noise(world, 1, 2)
    assert not [event for event in world.drain() if isinstance(event, Heard)]
    curse(world, 1)
    alarm.make_noise(world, 1, 2)
    assert [event.actor for event in world.drain() if isinstance(event, Heard)] == [2]


def test_wounds_cost_the_painless_nothing():
    world = hexed("A..B", {"painless": True}, A=GUNMAN)

    def figures():
        return preview(world, Shoot(2)).hit, pool(world, 1, "agility"), world.rules.allowance(world, 1).points

    unhurt = figures()
    world.get(1, Body).set_hp([1] * 6)
    assert figures() != unhurt
    curse(world, 1)
    assert figures() == unhurt


def test_the_round_in_the_gun_gives_its_modifiers():
    tracer = {"name": "tracer", "extends": "ball", "modifiers": [{"shots": 2}]}
    world = fight("A..B", {"ammo": {"tracer": tracer}}, A=GUNMAN | {"ammo": "tracer"})
    assert preview(world, Shoot(2)).pool_terms["tracer"] == 2


def test_perks_together_add_two_dice_at_most():
    perk = {"description": "Keen.", "type": "mastery", "modifiers": [{"dice": {"rifles": 1}}]}
    perks = {id: perk | {"name": id.title()} for id in ("one", "two", "three")}
    world = fight("A..B", {"perk": perks}, A=GUNMAN | {"perks": list(perks)})
    assert holdings.totals(world, 1).dice_terms("rifles") == {"One": 1, "Two": 1}


def test_the_older_keys_of_a_perk_still_work():
    perk = {"name": "Old", "description": "Old.", "type": "unrealistic", "dice": {"rifles": 1}}
    perk |= {"powers": {"edge": 2, "ap": 1, "hush": 5}, "boons": [{"agility": 2}]}
    world = fight("A..B", {"perk": {"old": perk}}, A={"perks": ["old"], "edge": 1})
    totals = holdings.totals(world, 1)
    assert (totals.dice("rifles"), totals.dice("agility"), totals.total("ap"), totals.total("hush")) == (1, 2, 1, 1)
    assert world.get(1, Sheet).most_edge == 3


def test_an_older_key_replaces_what_shipped_data_says_of_the_same_thing():
    base = {"name": "Base", "covers": "torso", "pt": 1, "da": 1, "modifiers": [{"dice": {"stealth": -1}, "night": 3}]}
    extra = {"armor": {"base": base, "loud": {"extends": "base", "stealth": -3}}}
    world = fight("A.B", extra | {"perk": {"keen": {"extends": "ridge_eye", "dice": {"rifles": 1}}}})
    rows = wording.modifier_rows(world.content, world.content[Armor]["loud"].all_modifiers)
    assert [(row.label, row.value) for row in rows] == [("Sight at night", "+3 tiles"), ("Stealth", "-3 dice")]
    assert world.content[Perk]["keen"].dice_for("rifles") == 1


def test_a_kind_of_blow_cannot_limit_what_is_not_about_blows():
    with pytest.raises(DataError, match="cannot limit `ap`"):
        stage("A.B", {"status": {"hex": {"name": "Hex", "modifiers": [{"kinds": "kick", "ap": 1}]}}})


def test_every_key_of_a_modifier_is_put_into_words():
    content = fight("A.B").content
    examples = {"dice": {"rifles": 1}, "forbids": ("move",), "immune": ("envenomed",), "riposte": "wheel_throw"}
    for key in Modifier.model_fields.keys() - {"when", "kinds", "moves", "shot"}:
        modifier = Modifier.model_construct(**{key: examples.get(key, 1)})
        assert len(wording.modifier_rows(content, [modifier])) == 1, key


MIST = {
    "tile": {
        "mist": {"name": "mist", "glyphs": ["mm"], "fg": "#aaaaaa", "bg": "#222222", "modifiers": [{"attackers": -3}]}
    },
    "legend": {"m": "mist"},
}


def test_a_tile_gives_its_modifiers_to_whoever_is_on_it():
    world = fight("A...B..m", MIST, A=GUNMAN)
    assert "mist" not in preview(world, Shoot(2)).pool_terms
    world.move(2, (7, 0))
    assert preview(world, Shoot(2)).pool_terms["mist"] == -3
    world.terrain = world.terrain.changed({(7, 0): world.terrain.tile((1, 0)).id})
    assert "mist" not in preview(world, Shoot(2)).pool_terms


def test_the_danger_of_a_step_counts_the_modifiers_of_the_tile_stepped_onto():
    world = fight("A..m...B", MIST, B=GUNMAN)
    world.move(1, (2, 0))
    world.get(2, ActionPoints).points = 10
    [foretold] = danger.along(world, 1, [(3, 0)], [2])
    world.move(1, (3, 0))
    reaction = reactions.reaction(world, 2, 1, (3, 0))
    assert "mist" in reaction.plan.preview().pool_terms
    assert foretold.hit == pytest.approx(reaction.chance * reaction.plan.chance())


@pytest.mark.parametrize(("modifier", "most_steps"), [({"step": 2}, 4), ({"forbids": "move"}, 0)])
def test_the_ai_plans_only_the_steps_that_it_can_take(modifier, most_steps):
    world = hexed("A" + "." * 20 + "B", modifier)
    archetype = world.content[Archetype][world.get(1, Actor).ai]
    known = known_enemies.known_to(world, 1)
    assert len(choosing.best_move(world, 1, archetype, known).path) > most_steps
    curse(world, 1)
    assert len(choosing.best_move(world, 1, archetype, known).path) <= most_steps

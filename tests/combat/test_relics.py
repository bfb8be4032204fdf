"""Outsider shields and machines, with STEN's values."""

from tests.story import begin_run, do, sheet
from tests.support import RIFLE, Loaded, ai_turn, allowed, end_round, faces, fight, of_type, slot, turn_of
from wildlands.campaign.places import building
from wildlands.campaign.travel import arrival
from wildlands.combat.wounds import damage
from wildlands.combat.wounds.damage import Hit
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.people import Template
from wildlands.core.body import TORSO
from wildlands.core.check import Grade
from wildlands.core.impact import Force
from wildlands.game.view.field import View
from wildlands.sim import acts, assembly
from wildlands.sim.commands import EndTurn, Shoot, Urge, Use
from wildlands.sim.components import Actor
from wildlands.sim.events import Attacked, Hurt, Moved
from wildlands.sim.systems import attacks, detection, dying, rounds

SHIELDED = {"pack": {"fast_shield": 1}, "hp": {"torso": 500}}


def hit(world, hits=1):
    """Hits B's torso for 20 before armour. Returns the damage of each hit."""
    damage.suffer(world, 2, [Hit(TORSO, Force(9, 5), Grade(4), bleeds=False) for _ in range(hits)])
    return [event.damage for event in of_type(world.drain(), Hurt)]


def charge(world):
    return next((gauge.value for gauge in world.rules.status(world, 2).gauges if gauge.label == "Shield"), None)


def test_a_shield_leaks_more_with_each_hit_and_recharges_unless_it_is_down():
    world = fight("A....B", A=RIFLE, B=SHIELDED | {"armor": "plate"})
    before = attacks.plan(world, 1, Shoot(2)).preview().mean_damage
    assert hit(world) == [20 - 3 - 12]
    assert hit(world, 4) == [20 - 2 - 10] * 4  # the plate wears too
    assert attacks.plan(world, 1, Shoot(2)).preview().mean_damage > before
    end_round(world)
    assert charge(world) == 4
    hit(world, 4)
    end_round(world)
    assert charge(world) is None
    assert hit(world) == [20]
    turn_of(world, 2)
    acts.perform(world, Use(slot(world, 2, "fast_shield")))
    assert charge(world) == 1


def test_the_ai_reboots_its_shield():
    world = fight("A....B", B=SHIELDED)
    hit(world, 6)
    ai_turn(world, 2)
    assert charge(world)


def test_a_turret_is_deaf_to_talk_and_a_person_to_codes():
    world = fight("A....B.C", A={"stats": {"hacking": 6}}, B={"template": "outsider_turret"})
    heard = {(target, ploy) for target in (2, 3) for ploy in ("hack", "taunt") if allowed(world, 1, Urge(target, ploy))}
    assert heard == {(2, "hack"), (3, "taunt")}


def test_a_hacked_turret_fires_on_its_old_side_and_never_moves():
    world = fight("A....B......C", A={"stats": {"hacking": 6}}, B={"template": "outsider_turret"}, C={"ai": "dummy"})
    world.streams["combat"] = Loaded(*faces(3, 0), *faces(6, 3))
    acts.perform(world, Urge(2, "hack"))
    del world.streams["combat"]
    events = ai_turn(world, 2) + ai_turn(world, 2)
    assert {event.target for event in of_type(events, Attacked)} == {3}
    assert not of_type(events, Moved)


def test_an_order_reaches_every_machine_nearby():
    flyer = {"template": "outsider_flyer", "side": "blue", "patrol": ""}
    world = fight("ABC" + "." * 28 + "D", A={"stats": {"computers": 10}}, B=flyer, C=flyer, D={"ai": "dummy"})
    acts.perform(world, Urge(2, "order_hold"))
    assert [world.get(entity, Actor).ai for entity in (2, 3)] == ["drone_holding"] * 2
    assert not of_type(ai_turn(world, 2), Moved)


def test_a_hacked_flyer_leaves_the_ruins_with_the_party():
    game = begin_run(at="bloodsand_arsenal", mode="wanderer")
    world = game.world
    run = game.journey
    flyer = assembly.deploy(
        world,
        assembly.character(world.content, world.rules, world.content[Template]["outsider_flyer"]),
        building.room_at(world, world.where(run.hero), 3)[-1],
    )
    sheet(game).levels["hacking"] = 10
    sheet(game).mastery["security"] = 3
    for enemy in set(world.enemies_of(run.hero)) - {flyer}:
        dying.die(world, enemy)
    detection.brief(world, run.hero, flyer)
    do(game, EndTurn())
    assert "hack" in [ploy.id for ploy in View(game).ploys()]
    do(game, Urge(flyer, "hack"))
    arrival.go(run, "barnacle", None)
    rounds.start(run.world)
    assert [run.name_of(member) for member in run.party[1:]] == ["flyer"]
    game = begin_run()
    assert "hack" not in [ploy.id for ploy in View(game).ploys()]


def test_the_relics_are_found_nowhere_else(content):
    holders = {
        loot.id for loot in content[Loot].values() if "cell_charge" in (*loot.always, *(f.item for f in loot.finds))
    }
    assert holders
    assert all(id.startswith("outsider_") for id in holders)

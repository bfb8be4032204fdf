"""The rules that makes, traits and attachments are written in, on gear that is made up for the purpose."""

import pytest

from tests.support import PISTOL, RIFLE, fight, of_type, slot, stage, turn_of
from wildlands.combat.character.sheet import armor_on
from wildlands.content.problems import InputError
from wildlands.core.body import PARTS
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import Equip, Reload, Shoot, Strike, Unload, Use
from wildlands.sim.components import Kit
from wildlands.sim.events import Attacked, Did

RANGE = "A.....B"
DUMMY = {"hp": dict.fromkeys(PARTS, 900)}


def with_trait(actor=RIFLE, drawing=RANGE, **keys):
    trait = {"name": "Quirk", "tone": "good"} | keys
    return fight(drawing, {"trait": {"quirk": trait}}, A=actor | {"traits": "quirk"}, B=DUMMY)


def held(world):
    return kits.wielded(world.get(1, Kit))


def preview(world, attack):
    return world.rules.plan(world, 1, attack).preview()


def test_a_trait_changes_the_figures_of_one_gun_and_not_of_its_model():
    world = with_trait(changes={"magazine": 0.5, "range": 2, "adds_modes": "burst"}, price=40)
    gun = kits.weapon(world.content, held(world))
    assert (gun.name, gun.magazine, gun.range, gun.modes) == ("good rifle", 10, (5, 17, 22), ("single", "burst"))
    assert len(held(world).rounds) == 10
    assert Shoot(2, mode="burst") in world.rules.attacks(world, 1, 2)
    assert world.content.tables["weapon"]["rifle"].magazine == 20


def test_limited_dice_count_only_for_their_shots_and_are_named_in_the_odds():
    modifiers = [{"shots": 2, "shot": {"within": 6, "aimed": False}}]
    near = with_trait(modifiers=modifiers)
    far = with_trait(drawing="A......B", modifiers=modifiers)
    assert preview(near, Shoot(2)).pool_terms["Quirk"] == 2
    assert "Quirk" not in preview(near, Shoot(2, aim=1)).pool_terms
    assert "Quirk" not in preview(far, Shoot(2)).pool_terms
    for world, apart in ((near, 6), (far, 7)):
        estimate = world.rules.threat(world, 1, 2, "standing").hit[0, apart]
        assert estimate == pytest.approx(preview(world, Shoot(2)).hit)


def test_the_odds_of_a_second_reaction_allow_for_the_round_that_the_first_took():
    world = with_trait(modifiers=[{"shots": 3, "when": {"magazine": "full"}}])
    first, second = (world.rules.snap(world, 1, 2, world.where(2), fired, "watch") for fired in (0, 1))
    assert first.preview().pool == second.preview().pool + 3


def test_on_attack_goes_off_once_for_an_attack_and_never_for_a_reaction():
    world = with_trait(on_attack=[{"load": 5}])
    events = acts.perform(world, Shoot(2))
    assert [event.rest for event in of_type(events, Did)] == ["1 round"]
    assert (len(held(world).rounds), kits.count(world.get(1, Kit), "ball")) == (20, 59)
    world.rules.snap(world, 1, 2, world.where(2), 0, "watch").resolve(reaction=True)
    world.rules.after_act(world)
    assert len(held(world).rounds) == 19


def test_on_miss_goes_off_for_misses_alone():
    world = with_trait(drawing="A" + "." * 16 + "B", on_miss=[{"jam": True}])
    seen = set()
    for _ in range(15):
        turn_of(world, 1)
        [attack] = of_type(acts.perform(world, Shoot(2)), Attacked)
        seen.add((attack.result == "hit", held(world).jammed))
        held(world).jammed = False
    assert seen == {(True, False), (False, True)}


def test_on_reload_goes_off_after_a_reload_whose_cost_a_modifier_has_changed():
    world = with_trait(on_reload=[{"jam": True}], modifiers=[{"reload_ap": -2}])
    held(world).rounds.pop()
    assert acts.tried(world, 1, Reload()).price.points == 1
    acts.perform(world, Reload())
    assert held(world).jammed


def test_a_gun_that_strikes_as_a_hand_weapon_strikes_with_its_force():
    bayonet = with_trait(drawing="AB", changes={"strikes_as": "knife"})
    knife = fight("AB", A={"weapon": "knife"}, B=DUMMY)
    assert preview(bayonet, Strike(2)).damage == preview(knife, Strike(2)).damage


def test_a_quick_draw_is_free_but_putting_it_away_is_not():
    world = with_trait(changes={"draw_ap": -5})
    assert acts.tried(world, 1, Equip(0)).price.points == 2
    acts.perform(world, Equip(0))
    assert acts.tried(world, 1, Equip(0)).price.points == 0


def test_rounds_that_no_longer_fit_go_into_the_pack():
    stub = {"name": "stub", "use": "attachment", "slot": "magazine", "changes": {"magazine": 0.5}}
    world = fight(RANGE, {"supply": {"stub": stub}}, A=PISTOL | {"pack": {"stub": 1}})
    acts.perform(world, Use(slot(world, 1, "stub")))
    assert (len(held(world).rounds), kits.count(world.get(1, Kit), "slug")) == (3, 21)
    turn_of(world, 1)
    acts.perform(world, Unload(0))
    assert (kits.count(world.get(1, Kit), "stub"), kits.count(world.get(1, Kit), "slug")) == (1, 24)


def test_a_flap_on_one_piece_gives_way_to_the_piece_that_is_made_for_that_part():
    flap = {"name": "Flap", "tone": "good", "fits": "armor", "changes": {"covers": ["head", "left_leg"], "pt": 1}}
    wearer = {"armor": ["plate", "helm"], "armor_parts": {"plate": {"traits": "flap"}}}
    worn = dict(zip(PARTS, armor_on(fight(RANGE, {"trait": {"flap": flap}}, A=wearer), 1), strict=True))
    assert (worn["head"][1].pt, worn["torso"][1].pt, worn["left_leg"][1].pt) == (20, 6, 6)


@pytest.mark.parametrize(
    ("actor", "message"),
    [
        ({"weapon": "knife", "traits": "quirk"}, "It does not fit the knife"),
        ({"traits": "quirk"}, "no weapon for this to be part of"),
        (RIFLE | {"traits": ["quirk", "quirk"]}, "already has the quirk"),
        ({"armor_parts": {"plate": {"traits": "quirk"}}}, "they do not wear 'plate'"),
    ],
)
def test_a_trait_that_cannot_be_on_a_thing_is_an_error(actor, message):
    quirk = {"name": "Quirk", "tone": "good", "changes": {"adds_modes": "burst"}}
    with pytest.raises(InputError, match=message):
        stage(RANGE, {"trait": {"quirk": quirk}}, A=actor)

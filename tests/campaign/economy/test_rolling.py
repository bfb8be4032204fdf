"""The makes, traits and attachments that gear is found with."""

from collections import Counter

from tests.story import begin_run
from wildlands.arena.stage import Stage
from wildlands.campaign.economy import rolling
from wildlands.campaign.places import building
from wildlands.content.kinds.gear import Armor, Build, Loot, Make, Trait, Weapon, item_stats
from wildlands.content.kinds.people import Companion
from wildlands.core.dice import Dice
from wildlands.game.view.field import View
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit


def rolled(content, id, luck, count):
    model = content[Weapon].get(id) or content[Armor][id]
    dice = Dice(1, "found", id, luck)
    return [rolling.roll(content, Build(model.kind, id), model, dice, luck) for _ in range(count)]


def test_found_guns_of_one_model_differ_in_what_they_do(content):
    found = rolled(content, "road_pistol", luck=1, count=100)
    assert all(build.make and len(build.traits) <= 3 for build in found)
    assert len({frozenset((*build.traits, *build.fittings)) for build in found}) >= 45


def test_luck_brings_rarity_and_price_follows_it(content):
    poor, rich = ([item_stats(content, build) for build in rolled(content, "slab", luck, 200)] for luck in (0, 3))
    assert Counter(stats.rarity for stats in poor)["rare"] < 10 < Counter(stats.rarity for stats in rich)["rare"]
    mean_prices = []
    for rarity in ("shoddy", "plain", "good", "fine", "rare"):
        prices = [stats.worth for stats in (*poor, *rich) if stats.rarity == rarity]
        mean_prices.append(sum(prices) / len(prices))
    assert mean_prices == sorted(mean_prices)
    assert all(stats.gear.name.startswith(stats.rarity) for stats in poor if stats.rarity != "plain")


def test_a_treasure_is_luckier_in_a_more_dangerous_place(content):
    loot = Loot.model_construct(luck=1)
    assert [rolling.luck_of_treasure(content, loot, level) for level in (1, 4, 8, 15)] == [1, 2, 3, 3]


def test_every_trait_and_make_suits_something_that_can_be_found(content):
    models = [gear for kind in (Weapon, Armor) for gear in content[kind].values() if gear.price and not gear.unique]
    for part in (*content[Trait].values(), *content[Make].values()):
        assert part.frequency, part.id
        assert any(map(part.suits, models)), part.id


def test_what_is_unique_natural_or_written_with_traits_is_left_alone():
    content = begin_run('[weapon.heirloom]\nextends = "road_pistol"\nunique = true').world.content
    builds = [Build("weapon", "heirloom"), Build("weapon", "fangs"), Build("weapon", "slab", traits=("rusted",))]
    kit = Kit([kits.built(content, build) for build in builds])
    rolling.roll_kit(content, kit, Dice(1), luck=3)
    assert [item.build for item in kit.items] == builds


def test_loot_is_rolled(content):
    loot = Loot.model_construct(name="rack", always={"slab": (3, 3)}, draws=(0, 0), finds=())
    assert all(item.make for item in rolling.draw(content, loot, Dice(1)).items)


def test_an_enemy_in_the_campaign_has_rolled_gear_loaded_and_looking_says_so():
    game = begin_run(at=None)
    world = game.world
    spots = building.room_at(world, View(game).here, 12)
    enemies = [building.place_person(world, "bandit", spot, Dice(1), {}, ranks=6) for spot in spots]
    for enemy in enemies:
        gun = kits.wielded(world.get(enemy, Kit))
        told = ", ".join(row.value for row in View(game).effects.traits(enemy))
        assert gun.traits
        assert all(world.content[Trait][id].name in told for id in gun.traits)
        assert not kits.room_in(world.content, gun)


def test_the_hero_companions_and_scenarios_have_gear_as_it_is_written():
    game = begin_run()
    world = game.world
    companion = next(iter(world.content[Companion]))
    friend = building.place_person(world, companion, building.room_at(world, View(game).here, 1)[0], Dice(1), {})
    kits_as_written = [world.get(game.journey.hero, Kit), world.get(friend, Kit)]
    kits_as_written += [kit for _, kit in Stage.open("squad_4v4").set(1).each(Kit)]
    assert not any(item.make or item.traits for kit in kits_as_written for item in kit.items)

"""How the bot chooses its gear, and has it improved."""

from tests.story import begin_run, give, hang_up, speak
from wildlands.campaign.party import record
from wildlands.campaign.places import building
from wildlands.content.kinds.gear import Build
from wildlands.content.kinds.people import Playbook
from wildlands.core.dice import Dice
from wildlands.lab.bot import gear, shopping
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Follower, Item, Kit
from wildlands.sim.events import Attacked
from wildlands.sim.systems.gear import leave_heap


def seated(background, *builds, **goods):
    """A bot in Bleen. If there are any `builds`, the first is its weapon in hand and the rest are in its pack."""
    game = begin_run(background=background)
    if builds:
        items = [kits.built(game.world.content, build) for build in builds]
        items[0].equipped = True
        game.world.get(game.journey.hero, Kit).items[:] = items
    give(game, **goods)
    return Seat(game, game.world.content[Playbook][background], spare=False)


def pack(seat):
    return seat.game.world.get(seat.story.hero, Kit)


def shop_at(seat, dealer, line):
    speak(seat.game, dealer, line)
    seat.wait()
    shopping.trade(seat)
    hang_up(seat.game)
    seat.wait()
    gear.sort_out(seat)


def test_it_changes_to_the_same_gun_with_a_better_trait():
    flawed, quick = (Build("weapon", "slab", traits=(id,)) for id in ("runs_hot", "hair_trigger"))
    seat = seated("gunslinger", flawed, quick, **{"45_jhp": 30})
    gear.sort_out(seat)
    assert kits.wielded(pack(seat)).build == quick


def test_it_takes_a_better_gun_and_the_rounds_that_lie_with_it():
    seat = seated("gunslinger", Build("weapon", "pipe_pistol"))
    world = seat.game.world
    found = [Item("ammo", "357_jhp", 18), kits.built(world.content, Build("weapon", "planter_revolver"))]
    leave_heap(world, world.where(seat.story.hero), "a heap", Kit(found))
    seat.wait()
    gear.take_what_is_wanted(seat)
    gear.sort_out(seat)
    assert (kits.wielded(pack(seat)).id, kits.count(pack(seat), "357_jhp")) == ("planter_revolver", 18)


def test_a_hero_with_a_rifle_keeps_the_best_pistol_as_well():
    builds = (Build("weapon", id) for id in ("ridge_rifle", "pipe_pistol", "slab"))
    seat = seated("sniper", *builds, **{"45_jhp": 20, "9mm_jhp": 20})
    kept = [thing.item.id for thing in seat.view.things(seat.story.hero) if gear.is_of_use(seat, thing)]
    assert sorted(kept) == ["45_jhp", "ridge_rifle", "slab"]


def test_it_has_a_smith_mend_a_flaw_move_a_trait_and_fit_an_attachment():
    own = Build("weapon", "blacksoot_revolver", traits=("hangs_fire",))
    seat = seated("gunslinger", own, Build("weapon", "pipe_pistol", traits=("hair_trigger",)), tin=3000)
    shop_at(seat, "bleen_gun_dealer", "the rack")
    gun = kits.wielded(pack(seat))
    assert "hair_trigger" in gun.traits
    assert "hangs_fire" not in gun.traits
    assert gun.fittings


def test_at_a_smiths_it_leaves_the_gear_of_someone_it_is_escorting_alone():
    seat = seated("gunslinger", tin=500)
    world = seat.game.world
    charge = building.place_person(world, "bandit", building.room_at(world, seat.view.here, 1)[0], Dice(1), {})
    world.get(charge, Actor).side = world.get(seat.story.hero, Actor).side
    world.attach(charge, Follower())
    before = [item.build for item in world.get(charge, Kit).items]
    assert charge in seat.game.journey.party
    shop_at(seat, "bleen_gun_dealer", "the rack")
    assert [item.build for item in world.get(charge, Kit).items] == before


def test_a_close_fighter_puts_a_gun_away_after_a_fight():
    seat = seated("grappler", Build("weapon", "pipe_pistol"))
    gear.sort_out(seat)
    assert kits.wielded(pack(seat)) is None


def test_a_close_fighter_wants_a_shield_and_a_gunman_does_not():
    def wants_one(background):
        seat = seated(background)
        return gear.gain(seat, seat.story.hero, Build("armor", "wok_shield")) > 0

    assert (wants_one("grappler"), wants_one("gunslinger")) == (True, False)


def test_the_record_counts_one_attack_for_each_act_of_the_heros():
    run = begin_run().journey
    other = next(entity for entity in run.world.entities() if entity != run.hero)
    shot = Attacked(run.hero, other, "Slab", None, 0.5, "miss", struck_with=(("weapon", "slab"), ("ammo", "45_jhp")))
    for happened in ([shot, shot], [shot]):
        record.count_events(run, happened)
    assert run.campaign.record.weapons == {"slab": 2}

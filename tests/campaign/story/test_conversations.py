"""Every shipped conversation, in the hands of someone who will say anything."""

import pytest

from tests.story import begin_run, do, give
from wildlands.campaign.orders import Address, Choose, Farewell
from wildlands.campaign.places import building
from wildlands.campaign.story import offers
from wildlands.campaign.travel import arrival
from wildlands.content.kinds.places import Site, Town
from wildlands.core.dice import Dice
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.components import Identity, Position
from wildlands.sim.systems import rounds


def chatter(game, dice):
    """Returns how many things were said."""
    for said in range(40):
        view = View(game)
        if not view.campaign.conversation or game.outcome:
            return said
        scene = view.story.scene()
        assert scene.text or scene.offers
        orders = [Choose(number) for number in range(len(scene.offers))] + [Farewell()]
        allowed = [order for order in orders if not view.quote(order).refusal]
        do(game, allowed[-1] if said > 25 else dice.pick(allowed))
    raise AssertionError(f"there is no way out of: {scene.text}")


def do_the_rounds(game, place, dice):
    run = game.journey
    said = 0
    arrival.go(run, place, None)
    rounds.start(run.world)
    game.settle()
    for speaker in [entity for entity, _ in run.world.each(Identity)]:
        said += chatter(game, dice)
        world = run.world
        if game.outcome or not run.inside or run.inside.id != place or View(game).me != run.hero:
            break
        if speaker in world and world.find(speaker, Position) and offers.talks(run, speaker, [run.id_of(speaker)]):
            world.move(run.hero, building.room_at(world, world.where(speaker), 2)[-1])
            if not View(game).quote(Address(speaker)).refusal:
                do(game, Address(speaker))
    return said + chatter(game, dice)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(1, 12))])
def test_no_conversation_traps_the_player_or_leaves_a_quest_without_directions(content, seed):
    game = begin_run(seed=seed, mode="wanderer")
    dice = Dice(seed, "chatter")
    said = 0
    for place in (*content[Town], *content[Site], *content[Town]):
        give(game, tin=500)
        said += do_the_rounds(game, place, dice)
        assert all(page.text and page.place for page in View(game).story.journal() if page.state == "open")
    assert said > 200, "the walk has tried nothing"
    assert len(game.journey.campaign.story.quests) > 1, "the walk has tried nothing"
    assert savefile.digest(savefile.decode(game.world.content, savefile.encode(game))) == savefile.digest(game)

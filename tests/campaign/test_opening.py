"""The first fight of a run is forgiving, but it does not win itself."""

from contextlib import suppress

import pytest

from wildlands.game import runs
from wildlands.lab.bot import batch, shopping
from wildlands.lab.bot.seat import Over
from wildlands.sim.components import Identity

BACKGROUNDS = ["sniper", "gunslinger", "machine_gunner", "grappler", "infiltrator", "talker", "outrider", "custom"]
FRESH = range(1100, 1120)  # the opening was tuned on seeds below 100
MOST_ROUNDS = 40


def opening(content, background, policy, seed):
    """Plays the opening. Returns "won", "died", "robbed", or "open" if the hero left it or it never ended."""
    player = batch.begin(content, batch.Orders(background=background, policy=policy), seed)
    seat = player.seat
    world = seat.game.world
    hero = seat.story.hero
    with suppress(Over):
        seat.wait()
        shopping.spend_points(seat)
        while seat.game.world is world and world.enemies_of(hero) and world.clock.round <= MOST_ROUNDS:
            if policy == "idle":
                player.fighter.act()
            else:
                player.step()
    if seat.game.outcome:
        return "died"
    if seat.game.journey.campaign.party.spared_by:
        return "robbed"
    return "won" if seat.game.world is world and not world.enemies_of(hero) else "open"


def test_every_background_is_tried(content):
    assert set(BACKGROUNDS) == set(content.tables["background"])


@pytest.mark.parametrize(("background", "burners"), [("sniper", 1), ("infiltrator", 0)])
def test_a_background_may_meet_stand_ins(content, background, burners):
    world = runs.new_run(content, 1, background, "Siti").world
    templates = [identity.template for _, identity in world.each(Identity)]
    assert templates.count("ambush_burner") == burners
    assert sum(template.startswith("ambush") for template in templates) == 4


@pytest.mark.soak
@pytest.mark.claim
@pytest.mark.parametrize("background", BACKGROUNDS)
def test_only_ending_turns_wins_the_opening_at_most_one_time_in_five(content, background):
    results = [opening(content, background, "idle", seed) for seed in FRESH]
    print(f"{background}: won {results.count('won')} of {len(results)}")
    assert results.count("won") <= 0.2 * len(results)


@pytest.mark.soak
@pytest.mark.claim
@pytest.mark.parametrize("background", BACKGROUNDS)
def test_a_sensible_hero_nearly_always_lives_through_the_opening(content, background):
    results = [opening(content, background, "ai", seed) for seed in FRESH]
    print(f"{background}: died {results.count('died')} and robbed {results.count('robbed')} of {len(results)}")
    assert results.count("died") <= 0.1 * len(results)

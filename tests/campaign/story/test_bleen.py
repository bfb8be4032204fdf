"""One quest, `the_leak`, played from its offer to its reward in each of three ways, by the player's own commands.

It is played on the drawn camp, as in a save that entered it before it was generated.
"""

import pytest

from tests.story import (
    begin_run,
    do,
    fight_on,
    go_to,
    hang_up,
    say,
    speak,
    stage_of,
    step_toward,
    who,
)
from wildlands.campaign.places import building
from wildlands.game.view.field import View
from wildlands.sim.commands import Take, TakeStance
from wildlands.sim.components import Actor
from wildlands.sim.snapshot import take_snapshot

SEEDS = range(4)
SAFE_ROADS = "[tuning.economy]\nlair_chance = 0\n" + "".join(
    f"[land.{land}]\ndanger = 0\n" for land in ("road", "jungle", "paddy", "hills", "swamp")
)


def take(game, id):
    [thing] = [thing for thing in View(game).things_in_reach() if thing.item.id == id]
    do(game, Take(thing.owner, thing.slot))


def walk(game, *points):
    """Stops if anyone calls out."""
    for point in points:
        while View(game).here != point and not (game.journey.campaign.conversation or game.outcome):
            step_toward(game, point)


def gang(game):
    return [actor.state for entity, actor in game.world.each(Actor) if entity not in game.journey.party]


def by_force(game):
    walk(game, (25, 27), (25, 16))
    say(game, "(Fight.)")
    while (left := game.world.enemies_of(game.journey.hero)) and not game.outcome:
        fight_on(game)
        hang_up(game)
        if not game.world.clock.fighting and game.world.is_up(left[0]) and not game.outcome:
            step_toward(game, game.world.where(left[0]))
    if game.outcome:
        return
    assert "up" not in gang(game)
    speak(game, "leak_box")
    while who(game, "leak_box"):
        say(game, "Force it")


def by_stealth(game):
    do(game, TakeStance("crouched"))
    walk(game, (4, 2), (23, 2), (23, 5))
    while who(game, "leak_box") and "leak_camp" not in game.journey.campaign.places.alarmed:
        speak(game, "leak_box", "Pick the lock")
    assert "leak_camp" not in game.journey.campaign.places.alarmed
    assert set(gang(game)) == {"up"}


def by_talk(game):
    walk(game, (25, 27), (25, 16))
    say(game, "my hands are empty")
    if game.journey.campaign.conversation:
        say(game, "Fifteen tin")
    speak(game, "leak_som", "spoiled stock")
    if game.journey.campaign.conversation:
        say(game, "the shovel")
    speak(game, "leak_box", "Use the chief's key")
    assert set(gang(game)) == {"up"}
    assert not game.world.enemies_of(game.journey.hero)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("background", "way"), [("gunslinger", by_force), ("infiltrator", by_stealth), ("talker", by_talk)]
)
def test_the_leak_is_stopped_and_pays_the_same_whichever_way(background, way, seed):
    game = begin_run(SAFE_ROADS, "bleen", background, seed, quests=["the_leak"])
    drawn_camp = building.build_place(game.journey, "leak_camp")
    game.journey.campaign.places.stored["leak_camp"] = take_snapshot(drawn_camp)
    speak(game, "lim", "dropped a tree")
    speak(game, "lim", "more for me")
    if way is by_force:
        speak(game, "harun", "A hundred it is")
    go_to(game, "leak_camp")
    way(game)
    hang_up(game)
    xp = game.journey.campaign.party.xp
    take(game, "leak_slips")
    assert stage_of(game, "the_leak") == "proof"
    assert game.journey.campaign.party.xp == xp + 100
    go_to(game, "bleen")
    flags = game.journey.campaign.story.flags
    [culprit] = [flag.replace("_by", "") for flag in flags if flag.startswith("leak_by_")]
    speak(game, culprit, "(Accuse")
    speak(game, "lim", "should hang")
    assert stage_of(game, "the_leak") == "hanged"
    assert game.world.get(who(game, culprit), Actor).state == "gone"

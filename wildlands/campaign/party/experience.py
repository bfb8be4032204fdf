"""Experience, and the orders that spend what it brings."""

from wildlands.campaign.events import Earned, Learned, Levelled
from wildlands.campaign.orders import Pick, Raise
from wildlands.campaign.run import Run
from wildlands.combat.character import advancement
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.sim.ruleset import Act, Price, Refused


def xp_for_level(tuning: GrowthTuning, level: int) -> int | None:
    """The experience, in all, that reaches this level. None past the cap."""
    if level > tuning.level_cap:
        return None
    return sum(tuning.first_level_xp + tuning.more_xp * levels_gained for levels_gained in range(level - 1))


def earn(run: Run, xp: int, cause: str) -> None:
    """Adds to the party's experience, and gives the hero and the companions every level that it reaches."""
    run.campaign.party.xp += xp
    run.emit(Earned(xp, cause))
    sheet = run.world.get(run.hero, Sheet)
    while _has_earned_level(run, sheet.level + 1):
        advancement.gain_level(run.world, run.hero)
        run.emit(Levelled(sheet.level, sheet.points, sheet.picks))
    level_up_companions(run)


def _has_earned_level(run: Run, level: int) -> bool:
    threshold = xp_for_level(run.content.tuning(GrowthTuning), level)
    return threshold is not None and run.campaign.party.xp >= threshold


def level_up_companions(run: Run) -> None:
    """Brings companions up to the hero's level. They spend their own points."""
    world = run.world
    heros_level = world.get(run.hero, Sheet).level
    for follower in run.followers:
        companion = run.content[Companion].get(run.id_of(follower))
        if companion is None:
            continue
        while world.get(follower, Sheet).level < heros_level:
            advancement.gain_level(world, follower)
            advancement.spend_on(world, follower, companion.grows)


def _require_leisure(run: Run) -> None:
    clock = run.world.clock
    # A new character may finish their build before the first shot of the opening.
    is_new_character = run.campaign.party.xp == 0 and clock.round <= 1
    if clock.fighting and not is_new_character:
        raise Refused("Not in a fight.")


def raise_stat(run: Run, order: Raise) -> Act:
    """Prepares to spend the hero's points on a specialisation."""
    advancement.require_points(run.world.get(run.hero, Sheet), order.stat)
    _require_leisure(run)
    return Act(Price(), lambda: advancement.raise_stat(run.world, run.hero, order.stat))


def pick(run: Run, order: Pick) -> Act:
    """Prepares to spend one of the hero's picks on a perk."""
    perk = run.content[Perk].get(order.perk)
    if perk is None:
        raise Refused("There is no such perk.")
    sheet = run.world.get(run.hero, Sheet)
    advancement.require_perk(sheet, perk)
    _require_leisure(run)

    def choose() -> None:
        sheet.picks -= 1
        grant(run, perk)

    return Act(Price(), choose)


def grant(run: Run, perk: Perk) -> None:
    """Gives the hero a perk for nothing, unless they have it already."""
    sheet = run.world.get(run.hero, Sheet)
    if perk.id not in sheet.perks:
        sheet.grant(perk)
        run.emit(Learned(perk.name))

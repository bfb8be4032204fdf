"""Experience, and the orders that spend what it brings."""

from wildlands.campaign.events import Earned, Learned, Levelled
from wildlands.campaign.orders import Pick, Raise
from wildlands.campaign.run import Run
from wildlands.combat.character import advancement
from wildlands.combat.character.sheet import Sheet
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.sim.ruleset import Act, Price, Refused


def needed(tuning: GrowthTuning, level: int) -> int | None:
    """The experience, in all, that reaches this level. None past the cap."""
    steps = range(level - 1)
    return sum(tuning.first_level_xp + tuning.more_xp * n for n in steps) if level <= tuning.level_cap else None


def earn(run: Run, xp: int, cause: str) -> None:
    run.campaign.party.xp += xp
    run.emit(Earned(xp, cause))
    sheet, tuning = run.world.get(run.hero, Sheet), run.content.tuning(GrowthTuning)
    while (bar := needed(tuning, sheet.level + 1)) is not None and run.campaign.party.xp >= bar:
        advancement.gain_level(run.world, run.hero)
        run.emit(Levelled(sheet.level, sheet.points, sheet.picks))
    keep_up(run)


def keep_up(run: Run) -> None:
    """Companions stay at the hero's level, and spend their own points."""
    world = run.world
    for member in run.party[1:]:
        companion = run.content[Companion].get(run.id_of(member))
        while companion and world.get(member, Sheet).level < world.get(run.hero, Sheet).level:
            advancement.gain_level(world, member)
            advancement.spend_on(world, member, companion.grows)


def _require_leisure(run: Run) -> None:
    # A new character may finish their build before the first shot of the opening.
    if run.world.clock.fighting and (run.campaign.party.xp or run.world.clock.round > 1):
        raise Refused("Not in a fight.")


def raise_stat(run: Run, order: Raise) -> Act:
    advancement.require_points(run.world.get(run.hero, Sheet), order.stat)
    _require_leisure(run)
    return Act(Price(), lambda: advancement.raise_stat(run.world, run.hero, order.stat))


def pick(run: Run, order: Pick) -> Act:
    sheet, perk = run.world.get(run.hero, Sheet), run.content[Perk].get(order.perk)
    if perk is None:
        raise Refused("There is no such perk.")
    advancement.require_perk(sheet, perk)
    _require_leisure(run)

    def choose() -> None:
        sheet.picks -= 1
        grant(run, perk)

    return Act(Price(), choose)


def grant(run: Run, perk: Perk) -> None:
    if perk.id not in (sheet := run.world.get(run.hero, Sheet)).perks:
        sheet.grant(perk)
        run.emit(Learned(perk.name))

"""Experience, and the orders that spend what it brings."""

from wildlands.campaign.events import Chose, Earned, Learned, Levelled, Offered
from wildlands.campaign.orders import Pick, Raise
from wildlands.campaign.run import Run
from wildlands.combat.character import advancement, perk_choice, perks
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Kit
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
    _fix_offer(run)
    level_up_companions(run)


def _has_earned_level(run: Run, level: int) -> bool:
    threshold = xp_for_level(run.content.tuning(GrowthTuning), level)
    return threshold is not None and run.campaign.party.xp >= threshold


def level_up_companions(run: Run) -> None:
    """Brings companions up to the hero's level. They spend their own points, and choose their own perks."""
    world = run.world
    heros_level = world.get(run.hero, Sheet).level
    for follower in run.followers:
        companion = run.content[Companion].get(run.id_of(follower))
        if companion is None:
            continue
        sheet = world.get(follower, Sheet)
        if companion.perk and companion.perk not in sheet.perks:
            sheet.grant(run.content[Perk][companion.perk])
        _choose_perks(run, follower, companion)  # any that a saved game still owes them
        while sheet.level < heros_level:
            advancement.gain_level(world, follower)
            advancement.spend_on(world, follower, companion.grows)
            _choose_perks(run, follower, companion)


def _choose_perks(run: Run, follower: Entity, companion: Companion) -> None:
    sheet = run.world.get(follower, Sheet)
    favoured = (*companion.grows, *_fights_with(run, follower))
    for perk in perk_choice.choose_all(run.content, sheet, favoured, run.campaign.seed, companion.id):
        run.emit(Chose(run.name_of(follower), perk.name))


def _fights_with(run: Run, person: Entity) -> tuple[str, ...]:
    """The specialisation of the weapon in their hand, if there is one."""
    held = kits.wielded(run.world.get(person, Kit))
    return (kits.weapon(run.content, held).stat,) if held else ()


def offer(run: Run) -> list[str]:
    """The ids of the perks that the hero can choose from. A new character's first is chosen from all."""
    content = run.content
    sheet = run.world.get(run.hero, Sheet)
    if not sheet.picks:
        return []
    favoured = _fights_with(run, run.hero)
    open_to_them = perks.qualified(content, sheet)
    if sheet.level == 1:
        open_to_them.sort(key=lambda perk: perks.suitability(content, sheet, perk, favoured), reverse=True)
        return [perk.id for perk in open_to_them]
    # A story may have given one of them since, and a change of mods may have taken one away.
    standing = [id for id in sheet.offer if any(perk.id == id for perk in open_to_them)]
    return standing or perks.draw(content, sheet, favoured, Dice(run.campaign.seed, "perks", len(sheet.perks)))


def _fix_offer(run: Run) -> None:
    """Writes the offer on the sheet, so that nothing done afterwards can draw it again."""
    sheet = run.world.get(run.hero, Sheet)
    if sheet.level > 1:
        sheet.offer = offer(run)


def _require_leisure(run: Run) -> None:
    clock = run.world.clock
    # A new character may finish their build before the first shot of the opening.
    is_new_character = run.campaign.party.xp == 0 and clock.round <= 1
    if clock.fighting and not is_new_character:
        raise Refused("Not in a fight.")


def raise_stat(run: Run, order: Raise) -> Act:
    """Prepares to spend the hero's points on a specialisation."""
    advancement.require_points(run.content.tuning(GrowthTuning), run.world.get(run.hero, Sheet), order.stat)
    _require_leisure(run)

    def spend() -> None:
        _fix_offer(run)  # An older save may owe a perk, and have no offer written down.
        advancement.raise_stat(run.world, run.hero, order.stat)

    return Act(Price(), spend)


def pick(run: Run, order: Pick) -> Act:
    """Prepares to spend one of the hero's picks on a perk."""
    perk = run.content[Perk].get(order.perk)
    if perk is None:
        raise Refused("There is no such perk.")
    sheet = run.world.get(run.hero, Sheet)
    if reason := perks.objection(run.content, sheet, perk):
        raise Refused(reason)
    if not sheet.picks:
        raise Refused("You have no perk to choose until another level.")
    if perk.id not in offer(run):
        raise Refused("That one is not on offer this time.")
    _require_leisure(run)

    def choose() -> None:
        sheet.picks -= 1
        sheet.offer = []
        grant(run, perk)
        if sheet.picks:
            _fix_offer(run)
            run.emit(Offered())  # Having seen the next offer, they cannot take this choice back.

    return Act(Price(), choose)


def grant(run: Run, perk: Perk) -> None:
    """Gives the hero a perk for nothing, unless they have it already."""
    sheet = run.world.get(run.hero, Sheet)
    if perk.id not in sheet.perks:
        sheet.grant(perk)
        run.emit(Learned(perk.name))

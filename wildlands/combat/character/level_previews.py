"""What one more level of a stat would do to someone's odds."""

from wildlands.combat.character import advancement, fatigue, skills
from wildlands.combat.character.sheet import Sheet
from wildlands.combat.ranged.weapon_stats import as_gun, strength_force
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import odds, stats
from wildlands.core.check import Pool
from wildlands.sim.components import Entity, Kit
from wildlands.sim.rows import Row, percent
from wildlands.sim.world import World

_SHOTS = {"Hit: near, in the open": 1, "Hit: crouched in brush": 3, "Hit: far, prone in brush": 6}
_CHECKS = {"A fair check, need 2": 2, "A hard one, need 3": 3, "A very hard one, need 5": 5}
_OPPONENTS = {"Beat a novice, 3 dice": Pool(3), "Beat a veteran, 7 dice": Pool(7)}
_OPPOSED = {
    *stats.GROUPS["combat"]["unarmed"],
    *stats.GROUPS["combat"]["melee_weapons"],
    "stealth",
    "reaction",
    "agility",
}


def of_raising(world: World, actor: Entity, stat: str) -> list[Row]:
    """The level is lent for a moment, so that the figures come from the rules themselves."""
    sheet = world.get(actor, Sheet)
    before, kept = _figures(world, actor, stat), dict(sheet.levels)
    if kept[stat] >= stats.LEVEL_CAP:
        return [Row(label, value) for label, value in before.items()]
    sheet.levels = kept | dict.fromkeys(advancement.raised_with(sheet, stat), kept[stat] + 1)
    try:
        after = _figures(world, actor, stat)
    finally:
        sheet.levels = kept
    return [Row(label, f"{value} → {after[label]}") for label, value in before.items()]


def _figures(world: World, actor: Entity, stat: str) -> dict[str, str]:
    content, sheet, dice = world.content, world.get(actor, Sheet), skills.pool(world, actor, stat)
    level, items = sheet.levels[stat], world.get(actor, Kit).items
    guns = (
        as_gun(world, actor, item) for item in items if item.kind == "weapon" and content[Weapon][item.id].stat == stat
    )
    if gun := next(filter(None, guns), None):
        dice = Pool(sum(amount for _, amount in gun.terms), gun.mastery)
        return {label: percent(odds.success(dice, need)) for label, need in _SHOTS.items()}
    if stat == "maneuvering":
        return {"A shot of 8 dice, need 3, hits you": percent(odds.success(Pool(8 - level // 2), 3))}
    if stat == "comprehension":
        return {"Points for each level": str(advancement.points_for_a_level(content.tuning(GrowthTuning), level))}
    if stat == "strength":
        pl, dl = strength_force(content, level)
        return {"Carry": f"{fatigue.load(world, actor)[1]} kg", "Added to blows": f"PL {pl} DL {dl}"}
    if stat in _OPPOSED:
        figures = {label: percent(odds.opposed(dice, other)) for label, other in _OPPONENTS.items()}
    else:
        figures = {label: percent(odds.success(dice, need)) for label, need in _CHECKS.items()}
    return figures | ({"AP": str(world.rules.allowance(world, actor).points)} if stat == "agility" else {})

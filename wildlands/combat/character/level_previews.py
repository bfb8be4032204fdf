"""What one more level of a stat would do to someone's odds."""

from wildlands.combat import preview_rows
from wildlands.combat.character import advancement, fatigue, skills
from wildlands.combat.character.components import Sheet
from wildlands.combat.ranged.weapon_stats import WeaponStats, as_gun, strength_force
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.core import odds, stats
from wildlands.core.check import Pool
from wildlands.sim.components import Entity, Kit
from wildlands.sim.rows import Row, percent
from wildlands.sim.world import World

# Examples to show the odds of: shots and checks by their need, and opponents by their pool.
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
    """Gives figures before and after. The level is lent for a moment, so they come from the rules themselves."""
    sheet = world.get(actor, Sheet)
    before = _figures(world, actor, stat)
    kept = dict(sheet.levels)
    if kept[stat] >= stats.LEVEL_CAP:
        return [Row(label, value) for label, value in before.items()]
    sheet.levels = kept | dict.fromkeys(advancement.raised_with(sheet, stat), kept[stat] + 1)
    try:
        after = _figures(world, actor, stat)
    finally:
        sheet.levels = kept
    return [Row(label, f"{value} → {after[label]}") for label, value in before.items()]


def _figures(world: World, actor: Entity, stat: str) -> dict[str, str]:
    """The figures that best show what this stat is good for, by their labels."""
    content = world.content
    level = world.get(actor, Sheet).levels[stat]
    if gun := _gun_using(world, actor, stat):
        return {label: percent(odds.success(gun.base_pool, need)) for label, need in _SHOTS.items()}
    if stat == "maneuvering":
        return {"A shot of 8 dice, need 3, hits you": percent(odds.success(Pool(8 - level // 2), 3))}
    if stat == "comprehension":
        return {"Points for each level": str(advancement.points_for_a_level(content.tuning(GrowthTuning), level))}
    if stat == "strength":
        _, capacity = fatigue.load(world, actor)
        return {"Carry": f"{capacity} kg", "Added to blows": preview_rows.force_text(strength_force(content, level))}
    pool = skills.pool(world, actor, stat)
    if stat in _OPPOSED:
        figures = {label: percent(odds.opposed(pool, other)) for label, other in _OPPONENTS.items()}
    else:
        figures = {label: percent(odds.success(pool, need)) for label, need in _CHECKS.items()}
    if stat == "agility":
        figures["AP"] = str(world.rules.allowance(world, actor).points)
    return figures


def _gun_using(world: World, actor: Entity, stat: str) -> WeaponStats | None:
    """The first gun that they carry, and can fire, with this stat."""
    for item in world.get(actor, Kit).items:
        if item.kind != "weapon" or world.content[Weapon][item.id].stat != stat:
            continue
        if gun := as_gun(world, actor, item):
            return gun
    return None

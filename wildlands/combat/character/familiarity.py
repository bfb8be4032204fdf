"""Familiarity: with a gun, with a style of close combat, and against a style or a school."""

from wildlands.combat.character.sheet import Sheet
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.arts import School
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Archetype
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Familiar
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def with_gun(world: World, actor: Entity, gun: Weapon, target: Entity) -> None:
    if _is_earnest(world, target):
        _learn(world, actor, world.get(actor, Sheet).familiarity, gun.id, f"the {gun.name}", gun.stat)


def exchange(world: World, actor: Entity, target: Entity, style: str) -> None:
    """A blow teaches its style to the one who throws it, and how to meet it to the other."""
    if _is_earnest(world, target):
        mine, theirs = world.get(actor, Sheet), world.get(target, Sheet)
        _learn(world, actor, mine.styles, style, style, "styles")
        _learn(world, target, theirs.versus, style, f"how to face {style}", "opponents")
        if mine.school:
            _learn(
                world,
                target,
                theirs.versus,
                mine.school,
                f"how to face {world.content[School][mine.school].name}",
                "opponents",
            )


def _is_earnest(world: World, target: Entity) -> bool:
    """Only an attack on someone who can fight back teaches anything, and never one in a scenario."""
    acts = world.content[Archetype][world.get(target, Actor).ai].acts
    return acts and not world.setting.staged and detection.is_aware(world, target)


def _learn(world: World, pupil: Entity, levels: dict[str, int], key: str, subject: str, field: str) -> None:
    sheet, tuning = world.get(pupil, Sheet), world.content.tuning(StenTuning)
    practice, steps = sheet.practice, tuning.familiarity
    insights = (pace for id in sheet.perks for name, pace in world.content[Perk][id].learns.items() if name == field)
    level = levels.get(key, 0)
    practice[subject] = practice.get(subject, 0) + max(insights, default=1)
    if level < len(steps) and practice[subject] >= steps[level]:
        levels[key], practice[subject] = level + 1, 0
        world.emit(Familiar(pupil, subject, level + 1))

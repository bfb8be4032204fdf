"""Familiarity: with a gun, with a style of close combat, and against a style or a school."""

from wildlands.content.arts import School
from wildlands.content.gear import Weapon
from wildlands.content.people import Archetype
from wildlands.rulesets.sten.sheet import Sheet
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Familiar
from wildlands.sim.systems import detection
from wildlands.sim.world import World


def with_gun(world: World, actor: Entity, gun: Weapon, target: Entity) -> None:
    if _is_earnest(world, target):
        _learn(world, actor, world.get(actor, Sheet).familiarity, gun.id, f"the {gun.name}")


def exchange(world: World, actor: Entity, target: Entity, style: str) -> None:
    """A blow teaches its style to the one who throws it, and how to meet it to the other."""
    if _is_earnest(world, target):
        mine, theirs = world.get(actor, Sheet), world.get(target, Sheet)
        _learn(world, actor, mine.styles, style, style)
        _learn(world, target, theirs.versus, style, f"how to face {style}")
        if mine.school:
            _learn(world, target, theirs.versus, mine.school, f"how to face {world.content[School][mine.school].name}")


def _is_earnest(world: World, target: Entity) -> bool:
    """Only an attack on someone who can fight back teaches anything, and never one in a scenario."""
    acts = world.content[Archetype][world.get(target, Actor).ai].acts
    return acts and not world.setting.staged and detection.is_aware(world, target)


def _learn(world: World, pupil: Entity, levels: dict[str, int], key: str, subject: str) -> None:
    practice, steps = world.get(pupil, Sheet).practice, world.content.tuning(StenTuning).familiarity
    level = levels.get(key, 0)
    practice[subject] = practice.get(subject, 0) + 1
    if level < len(steps) and practice[subject] >= steps[level]:
        levels[key], practice[subject] = level + 1, 0
        world.emit(Familiar(pupil, subject, level + 1))

"""Familiarity: with a gun, with a style of close combat, and against a style or a school."""

from wildlands.combat.character.components import Sheet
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
    """A shot is practice with that model of gun."""
    if _is_earnest(world, target):
        levels = world.get(actor, Sheet).familiarity
        _practise(world, actor, levels, gun.id, subject=f"the {gun.name}", field=gun.stat)


def exchange(world: World, actor: Entity, target: Entity, style: str) -> None:
    """A blow teaches its style to the one who throws it, and how to meet it to the other."""
    if not _is_earnest(world, target):
        return
    attacker = world.get(actor, Sheet)
    versus = world.get(target, Sheet).versus
    _practise(world, actor, attacker.styles, style, subject=style, field="styles")
    _practise(world, target, versus, style, subject=f"how to face {style}", field="opponents")
    if attacker.school:
        school = world.content[School][attacker.school]
        _practise(world, target, versus, school.id, subject=f"how to face {school.name}", field="opponents")


def _is_earnest(world: World, target: Entity) -> bool:
    """Only an attack on someone who can fight back teaches anything, and never one in a scenario."""
    acts = world.content[Archetype][world.get(target, Actor).ai].acts
    return acts and not world.setting.staged and detection.is_aware(world, target)


def _practise(world: World, pupil: Entity, levels: dict[str, int], key: str, *, subject: str, field: str) -> None:
    """Works toward the next point of `levels[key]`. The log names the `subject`, and perks speed up a `field`."""
    sheet = world.get(pupil, Sheet)
    practice_needed = world.content.tuning(StenTuning).familiarity
    perks = [world.content[Perk][id] for id in sheet.perks]
    paces = [pace for perk in perks for name, pace in perk.learns.items() if name == field]
    sheet.practice[subject] = sheet.practice.get(subject, 0) + max(paces, default=1)
    level = levels.get(key, 0)
    if level < len(practice_needed) and sheet.practice[subject] >= practice_needed[level]:
        levels[key] = level + 1
        sheet.practice[subject] = 0
        world.emit(Familiar(pupil, subject, level + 1))

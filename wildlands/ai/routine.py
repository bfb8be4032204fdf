"""What someone does when they know of no enemy: tend their gear and wounds, look about, stroll."""

from collections.abc import Iterator

from wildlands.ai.walking import follow
from wildlands.content.people import Archetype
from wildlands.content.tuning import AiTuning
from wildlands.sim.commands import Aid, Command, Reload
from wildlands.sim.components import Budget, Entity, Intent, Mind
from wildlands.sim.world import World

_SWEEP = 12  # how far someone uneasy goes to look


def wishes(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    intent = world.get(actor, Intent)
    uneasy = world.get(actor, Mind).alertness != "unaware"
    if uneasy:
        if world.rules.needs_aid(world, actor):
            yield Aid(actor)
        yield Reload()
    if not intent.path:
        # In a scenario there is nothing to do but finish it, so they look until they find.
        hunting = uneasy and world.setting.staged
        _set_off(world, actor, intent, _SWEEP if hunting else archetype.wanders, eager=hunting)
    yield from follow(world, actor)


def _set_off(world: World, actor: Entity, intent: Intent, radius: int, *, eager: bool) -> None:
    dice, here = world.dice("whims"), world.where(actor)
    stays = (1 - world.content.tuning(AiTuning).wander_chance) ** world.get(actor, Budget).points
    if not (radius or here != intent.post) or not (eager or dice.chance(1 - stays)):
        return
    x, y = here if eager else intent.post
    goal = x + dice.between(-radius, radius), y + dice.between(-radius, radius)
    if world.terrain.is_open(goal):
        span = max(abs(goal[0] - here[0]), abs(goal[1] - here[1])) + _SWEEP // 3
        path = world.terrain.walk_from(here, span).path_to(goal)
        if eager or not any(world.terrain.tile(point).opens_to for point in path):
            intent.path = path

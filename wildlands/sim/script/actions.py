"""What each verb of a scripted event does."""

from collections.abc import Callable
from itertools import cycle
from typing import NamedTuple

from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.scenario import Action, Objective, ScriptedEvent, Staging
from wildlands.sim.components import Actor, AiMemory, Entity, Goal, Identity, Label, Position, Script
from wildlands.sim.events import Told
from wildlands.sim.script import arrivals, cues
from wildlands.sim.systems import alarm
from wildlands.sim.world import World


class Scene(NamedTuple):
    """An event as it happens, with all that its actions work on."""

    world: World
    staging: Staging
    script: Script
    event: ScriptedEvent

    def people(self, action: Action) -> list[Entity]:
        """Returns those whom an action is about, if they still stand."""
        return cues.standing(self.world, action.who, action.side)


def carry_out(scene: Scene) -> None:
    """Does an event's actions, in order."""
    for action in scene.event.do:
        _VERBS[action.verb](scene, action)


def add_objective(world: World, staging: Staging, objective: Objective) -> None:
    """Gives a side an objective. Whoever is to be rescued is bound."""
    subjects = cues.lettered(world, objective.who or "")
    side = objective.side or staging.sides[0]
    zone = staging.scenario.plan.find(objective.at) if objective.kind == "sabotage" else staging.zone(objective.at)
    world.spawn([Goal(objective.kind, side, list(zone), subjects, objective.item, objective.rounds or 0)])
    bind_captives(world, objective)


def bind_captives(world: World, objective: Objective) -> None:
    """Ties up whoever an objective is to rescue."""
    if objective.kind == "rescue":
        for captive in cues.standing(world, objective.who, side=None):
            world.get(captive, Actor).state = "bound"


def _wave(scene: Scene, action: Action) -> None:
    arrivals.bring_wave(scene.world, scene.staging, action)


def _say(scene: Scene, action: Action) -> None:
    for speaker in scene.people(action)[:1]:
        world = scene.world
        identity = world.get(speaker, Identity)
        # A role's name has no number, which would tell how many of a stranger's kind there are.
        named = world.find(speaker, Label) or world.roles.get(identity.template) or identity
        world.emit(Told(action.say or "", named.name))


def _tell(scene: Scene, action: Action) -> None:
    scene.world.emit(Told(action.tell or ""))


def _effects(scene: Scene, action: Action) -> None:
    world = scene.world
    source = next(iter(cues.standing(world, action.by, side=None)), None)
    if action.by and source is None:
        return
    points = scene.staging.scenario.plan.find(action.at) if action.at else [world.where(source or 0)]
    assert world.rules.fieldcraft, "a scenario under other rules cannot have effects"
    for point in points:
        cause = scene.event.name or world.terrain.tile(point).name
        world.rules.fieldcraft.set_off(world, cause, source, point, action.effects or ())


def _become(scene: Scene, action: Action) -> None:
    world = scene.world
    tile = world.content[Tile][action.become or ""]
    occupied = {position.point for _, position in world.each(Position)} if tile.solid else set()
    points = [point for point in scene.staging.scenario.plan.find(action.at or "") if point not in occupied]
    if points:
        world.terrain = world.terrain.changed(dict.fromkeys(points, tile.id))


def _wake(scene: Scene, action: Action) -> None:
    for entity in scene.people(action):
        alarm.wake(scene.world, entity)


def _alert(scene: Scene, action: Action) -> None:
    world = scene.world
    for entity in scene.people(action):
        alarm.investigate(world, entity, world.where(entity))
        arrivals.inform(world, scene.staging, entity, action)


def _ai(scene: Scene, action: Action) -> None:
    for entity in scene.people(action):
        scene.world.get(entity, Actor).ai = action.ai or ""
        scene.world.get(entity, AiMemory).path = []


def _post(scene: Scene, action: Action) -> None:
    posts = cycle(scene.staging.scenario.plan.find(action.post or ""))
    for entity, post in zip(scene.people(action), posts, strict=False):
        memory = scene.world.get(entity, AiMemory)
        memory.post = post
        memory.patrol = []
        memory.path = []


def _patrol(scene: Scene, action: Action) -> None:
    for entity in scene.people(action):
        memory = scene.world.get(entity, AiMemory)
        memory.patrol = [scene.staging.scenario.plan.find(stop)[0] for stop in action.patrol or ""]
        memory.path = []


def _objective(scene: Scene, action: Action) -> None:
    assert action.objective
    add_objective(scene.world, scene.staging, action.objective)
    if action.objective.side in (None, scene.staging.sides[0]):
        scene.world.emit(Told("You have a new objective."))


def _cancel(scene: Scene, action: Action) -> None:
    for position, event in enumerate(scene.staging.scenario.event):
        if event.is_called(action.cancel):
            scene.script.due.pop(position, None)
            scene.script.waiting = [other for other in scene.script.waiting if other != position]


def _win(scene: Scene, action: Action) -> None:
    if scene.script.winner is None:
        scene.script.winner = action.win
        scene.script.reason = action.reason


def _lose(scene: Scene, action: Action) -> None:
    if scene.script.winner is None:
        scene.script.losers.append(action.lose or "")
        scene.script.reason = action.reason


_VERBS: dict[str, Callable[[Scene, Action], None]] = {
    "wave": _wave,
    "say": _say,
    "tell": _tell,
    "effects": _effects,
    "become": _become,
    "wake": _wake,
    "alert": _alert,
    "ai": _ai,
    "post": _post,
    "patrol": _patrol,
    "objective": _objective,
    "cancel": _cancel,
    "win": _win,
    "lose": _lose,
}

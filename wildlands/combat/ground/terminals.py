"""Working a security terminal. Hacking gets in, and Computers does the rest."""

from typing import NamedTuple

from wildlands.combat.character import skills
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.security import SecurityRole
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core import check, odds
from wildlands.core.grammar import counted
from wildlands.core.grid.points import distance
from wildlands.sim.commands import Operate, Task
from wildlands.sim.components import Actor, AiMemory, DeviceState, Entity, Identity, Spotted, Wired
from wildlands.sim.events import Operated
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import devices, security
from wildlands.sim.systems import detection, dying
from wildlands.sim.world import World


class _Change(NamedTuple):
    """What a task does to which devices."""

    role: SecurityRole
    state: DeviceState


_CHANGES: dict[Task, _Change] = {
    "loop cameras": _Change("camera", "looped"),
    "cameras off": _Change("camera", "off"),
    "searchlights off": _Change("searchlight", "off"),
    "alarms off": _Change("alarm", "off"),
    "turn turrets": _Change("turret", "turned"),
    "turrets off": _Change("turret", "off"),
}


def is_open_to(world: World, terminal: Entity, actor: Entity) -> bool:
    """Whether the actor's side has got into a terminal."""
    return world.get(actor, Actor).side in world.get(terminal, Wired).open_to


def tasks(world: World, terminal: Entity, actor: Entity) -> list[Task]:
    """What the actor could try at a terminal. What hangs on it shows only once they are in."""
    if world.get(terminal, Wired).side == world.get(actor, Actor).side:
        return []
    if not is_open_to(world, terminal, actor):
        return ["hack"]
    return [task for task in _CHANGES if _subjects(world, terminal, task)]


def _subjects(world: World, terminal: Entity, task: Task) -> list[Entity]:
    """The devices that a task would change."""
    role, state = _CHANGES[task]
    subjects = []
    for device in devices.wired_to(world, terminal):
        wired = world.get(device, Wired)
        can_change = wired.state == "on" or (wired.state == "off" and state == "looped")
        gun_works = wired.gun is None or (world.is_up(wired.gun) and world.get(wired.gun, Actor).side == wired.side)
        if devices.definition(world, device).role == role and can_change and gun_works:
            subjects.append(device)
    return subjects


def _need(world: World, terminal: Entity, task: Task) -> int:
    tuning = world.content.tuning(StealthTuning)
    match task:
        case "hack":
            return world.content[Fixture][world.get(terminal, Identity).template].need
        case "loop cameras":
            return tuning.loop_need
        case "turn turrets":
            return tuning.turn_need
    return tuning.switch_need


def operate(world: World, actor: Entity, command: Operate) -> Act:
    """Tries one task. A failed hack raises the alarm, and any other failure shuts the actor out again."""
    terminal = command.terminal
    task = command.task
    if terminal not in devices.of_role(world, "terminal") or distance(world.where(actor), world.where(terminal)) > 1:
        raise Refused("There is no terminal within reach.")
    if task not in tasks(world, terminal, actor):
        raise Refused("This terminal does not offer that now.")
    tuning = world.content.tuning(StealthTuning)
    stat = "hacking" if task == "hack" else "computers"
    pool = skills.pool(world, actor, stat, tuning.terminal_dice)
    need = _need(world, terminal, task)
    chance = odds.success(pool, need)

    def run() -> None:
        roll = check.roll(world.dice("combat"), pool)
        passed = roll.against(need) is not None
        world.emit(Operated(actor, task, chance, passed, roll.faces, need))
        if task == "hack":
            _hack(world, actor, terminal, passed=passed)
        elif passed:
            _carry_out(world, actor, terminal, task)
        else:
            world.get(terminal, Wired).open_to.remove(world.get(actor, Actor).side)

    def outlook() -> Outlook:
        terms = skills.terms(world, actor, stat, {"at a terminal": tuning.terminal_dice})
        rows = [Row(label, f"{dice:+}") for label, dice in terms.items()]
        rows.append(Row("Need", str(need)))
        if task == "hack":
            return Outlook([], [*rows, Row("If it fails", "the alarm is raised", alarm=True)])
        subjects = _subjects(world, terminal, task)
        rows.append(Row("Reaches", counted(len(subjects), _CHANGES[task].role)))
        rows.append(Row("If it fails", "you must hack in again"))
        return Outlook([world.where(device) for device in subjects], rows)

    return Act(Price(tuning.terminal_ap), run, chance, outlook)


def _hack(world: World, actor: Entity, terminal: Entity, *, passed: bool) -> None:
    if not passed:
        security.call_to(world, terminal, world.where(actor))
        return
    world.get(terminal, Wired).open_to.append(world.get(actor, Actor).side)
    if world.get(actor, Actor).controlled:
        for device in devices.wired_to(world, terminal):
            world.attach(device, Spotted())


def _carry_out(world: World, actor: Entity, terminal: Entity, task: Task) -> None:
    for device in _subjects(world, terminal, task):
        wired = world.get(device, Wired)
        wired.state = _CHANGES[task].state
        if wired.gun is None:
            continue
        if wired.state == "off":
            dying.knock_out(world, wired.gun, "gone")  # It folds down into its mount.
        else:
            world.get(wired.gun, Actor).side = world.get(actor, Actor).side
            world.attach(wired.gun, AiMemory(world.where(device)))
    detection.reconsider(world)

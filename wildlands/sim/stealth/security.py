"""What cameras and alarms do, and how guards put right what has been switched off."""

from collections.abc import Iterable

from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core.grid.points import Point, distance
from wildlands.sim.commands import RingAlarm, SwitchOn
from wildlands.sim.components import Actor, Awareness, Contact, Entity, Identity, Wired
from wildlands.sim.events import AlarmRaised, Switched
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.stealth import bodies, devices, errands
from wildlands.sim.systems import alarm, detection
from wildlands.sim.world import World


def is_against(world: World, device: Entity, person: Entity) -> bool:
    """Whether a device's owners count this person an enemy."""
    return world.get(person, Actor).side in world.setting.enemies.get(world.get(device, Wired).side, ())


def would_see(world: World, camera: Entity, person: Entity, at: Point, rounds_ahead: int = 0) -> bool:
    """Whether a camera would pick someone out on a tile. It needs no light, but brush hides those who keep low."""
    if at not in devices.cone(world, camera, rounds_ahead):
        return False
    return world.get(person, Actor).stance == "standing" or not world.terrain.tile(at).conceals


def watch(world: World) -> None:
    """After each act and each sweep: any camera that has an intruder in its cone raises the alarm."""
    if not world.each(Wired):
        return
    for camera in devices.working(world, "camera"):
        nearby = world.near(world.where(camera), devices.definition(world, camera).range)
        intruders = {
            person: Contact(world.where(person), world.clock.round, stance=world.get(person, Actor).stance)
            for person in nearby
            if is_against(world, camera, person) and would_see(world, camera, person, world.where(person))
        }
        if intruders:
            _call_the_garrison(world, camera, intruders)


def _garrison(world: World, device: Entity) -> list[Entity]:
    side = world.get(device, Wired).side
    return [person for person, actor in world.each(Actor) if actor.side == side and actor.state == "up"]


def is_ringing(world: World, device: Entity) -> bool:
    """Whether the alarm of the device's side has been raised lately."""
    return world.get(device, Wired).ringing_until >= world.clock.round


def _ring(world: World, device: Entity) -> None:
    if not is_ringing(world, device):
        world.emit(AlarmRaised(world.get(device, Identity).name, world.where(device)))
    side = world.get(device, Wired).side
    for _, wired in world.each(Wired):
        if wired.side == side:
            wired.ringing_until = world.clock.round + world.content.tuning(StealthTuning).alarm_rounds


def _call_the_garrison(world: World, device: Entity, news: dict[Entity, Contact]) -> None:
    _ring(world, device)
    for guard in _garrison(world, device):
        alarm.tell(world, guard, news)


def call_to(world: World, device: Entity, point: Point) -> None:
    """Raises the alarm with no enemy to show for it. The whole garrison comes to look at the point."""
    _ring(world, device)
    for guard in _garrison(world, device):
        alarm.investigate(world, guard, point)


def _require_own(world: World, actor: Entity, device: Entity, among: Iterable[Entity], what: str) -> None:
    if device not in among or distance(world.where(actor), world.where(device)) > 1:
        raise Refused(f"There is no {what} within reach.")
    if world.get(device, Wired).side != world.get(actor, Actor).side:
        raise Refused(f"That {what} is not your side's.")


def ring_alarm(world: World, actor: Entity, command: RingAlarm) -> Act:
    """Tells the whole garrison, however far off, of every enemy whom the actor knows of."""
    device = command.device
    _require_own(world, actor, device, devices.of_role(world, "alarm"), "alarm")
    if not world.get(actor, Awareness).contacts:
        raise Refused("You know of no enemy to warn of.")
    if is_ringing(world, device):
        raise Refused("It is ringing already.")
    wired = world.get(device, Wired)

    def run() -> None:
        if wired.state == "on":
            world.emit(Switched(actor, "ring"))
            _call_the_garrison(world, device, dict(world.get(actor, Awareness).contacts))
        else:
            wired.state = "found dead"
            world.emit(Switched(actor, "dead alarm"))

    return Act(Price(world.content.tuning(StealthTuning).alarm_ap), run)


def switch_on(world: World, actor: Entity, command: SwitchOn) -> Act:
    """At their own terminal, a guard turns on the cameras and searchlights that are off, and locks intruders out."""
    terminal = command.terminal
    _require_own(world, actor, terminal, devices.of_role(world, "terminal"), "terminal")
    dark = [device for device in devices.wired_to(world, terminal) if _is_plainly_off(world, device)]
    if not dark:
        raise Refused("Nothing is switched off.")

    def run() -> None:
        for device in dark:
            world.get(device, Wired).state = "on"
        world.get(terminal, Wired).open_to.clear()
        errands.finish(world, "switch on", world.where(terminal))
        world.emit(Switched(actor, "on"))
        detection.look_around(world)

    return Act(Price(world.content.tuning(StealthTuning).terminal_ap), run)


def _is_plainly_off(world: World, device: Entity) -> bool:
    """A looped camera still turns, and a silenced alarm looks as it always did."""
    return world.get(device, Wired).state == "off" and devices.definition(world, device).sweeps


def sweep(world: World) -> None:
    """Once a round, when every cone has moved on: cameras look again, and guards notice what has gone dark."""
    for device, wired in world.each(Wired):
        if _is_plainly_off(world, device) and (terminal := devices.terminal_of(world, device)):
            errands.send_a_witness(world, "switch on", world.where(device), world.where(terminal), [wired.side])
    for camera in devices.working(world, "camera"):
        _look_for_bodies(world, camera)
    watch(world)


def _look_for_bodies(world: World, camera: Entity) -> None:
    wired = world.get(camera, Wired)
    cone = devices.cone(world, camera)
    for body, actor in world.each(Actor):
        if actor.side != wired.side or actor.state not in ("down", "dead") or body in wired.reported:
            continue
        if world.where(body) in cone and not bodies.is_hidden(world, body):
            wired.reported.append(body)
            call_to(world, camera, world.where(body))

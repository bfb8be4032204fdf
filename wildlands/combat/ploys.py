"""Talk in a fight: taunting, deterring, pacifying, rallying, misleading, and demanding surrender."""

from dataclasses import dataclass
from math import fsum

from wildlands.combat.character import skills
from wildlands.combat.character.sheet import Body, Sheet, physique, pool
from wildlands.combat.wounds import pinning
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Archetype
from wildlands.core import check, odds, stats
from wildlands.core.check import Pool
from wildlands.core.grid.points import Point, distance, offset
from wildlands.sim import kit as kits
from wildlands.sim.commands import Urge
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Follower, Identity, Kit, Morale
from wildlands.sim.events import Spirit, Suffered, Urged, Wavered
from wildlands.sim.rows import Outlook, Row, Terms
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, dying, gear, morale
from wildlands.sim.world import World

_DECISIVE = ("break", "yield", "leave", "mislead", "recruit")  # the player decides these for their own people
_SPIRITS: dict[str, Spirit] = {
    "steady": "heartened",
    "yield": "yielded",
    "leave": "calmed",
    "mislead": "misled",
    "recruit": "recruited",
}
_MISLED_BY = 8  # tiles
_BREAKING_SHOCK = 10 * morale.MAX_PENALTY  # more than any nerve can stand
_ALL_BUT_CERTAIN = 0.999  # as a chance to notice that has been rolled against already


def _understands(world: World, listener: Entity, ploy: Ploy) -> bool:
    """A machine heeds only ploys for machines. Others heed words if they are the sort who could surrender."""
    is_machine = physique(world, listener).machine
    if ploy.machines or is_machine:
        return ploy.machines and is_machine
    return ploy.beasts or world.content[Archetype][world.get(listener, Actor).ai].surrenders


def _is_deaf_to(world: World, listener: Entity, ploy: Ploy) -> bool:
    in_party = world.get(listener, Actor).controlled or world.find(listener, Follower) is not None
    return in_party and ploy.effect in _DECISIVE


def _require_right_side(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    """A ploy is for a friend, for an enemy, or for an enemy who is beaten."""
    listener = world.get(target, Actor)
    if ploy.target == "friend":
        if listener.side != world.get(actor, Actor).side or listener.state != "up":
            raise Refused("That is for one of your own side.")
        return
    yielded = listener.state == "yielded"
    listening = listener.state == "up" or (yielded and ploy.target == "beaten")
    if not world.hostile(actor, target) or not listening:
        raise Refused("That is for an enemy.")
    if ploy.target == "beaten" and not (yielded or world.get(target, Morale).broken):
        raise Refused("Only someone who has broken or given up will listen to that.")
    if not (detection.sees(world, actor, target) or yielded):
        raise Refused("You have no line of sight to that enemy.")


def _require_listener(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    if distance(world.where(actor), world.where(target)) > world.tuning.shout:
        raise Refused(f"They must be within {world.tuning.shout} tiles to hear it.")
    if not _understands(world, target, ploy):
        raise Refused("That is for a machine." if ploy.machines else "Words are wasted on it.")
    if _is_deaf_to(world, target, ploy):
        raise Refused("They make up their own mind.")
    last_heard = world.get(target, Morale).heard.get(ploy.id)
    if last_heard is None:
        return
    if ploy.rounds is None:
        raise Refused("They have heard that already.")
    if world.clock.round < last_heard + ploy.rounds:
        raise Refused("It is too soon to try that again.")


def _has_bled(world: World, side: str) -> bool:
    members = (entity for entity, actor in world.each(Actor) if actor.side == side)
    return any(any(world.get(member, Body).wounds) for member in members)


def _require_occasion(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    if ploy.only == "unhurt" and any(world.get(target, Body).wounds):
        raise Refused("It is too late for that: they are hurt.")
    if ploy.only == "bloodied" and not _has_bled(world, world.get(target, Actor).side):
        raise Refused("Nobody wants a truce until their side has bled.")
    for id, count in ploy.take.items():
        if kits.count(world.get(actor, Kit), id) < count:
            raise Refused(f"That takes {count} {find_gear(world.content, id).name}.")


def _pressure(world: World, target: Entity) -> Terms:
    """The dice that a speaker gains from how badly the fight is going for the target."""
    terms = {"they are hurt": min(3, max(world.get(target, Body).wounds))}
    if not world.has_friends(target):
        terms["they are alone"] = 2
    if kits.wielded(world.get(target, Kit)) is None:
        terms["they are unarmed"] = 2
    if action_points.docked(world, target) > 0:
        terms["they are pinned"] = 1
    if not detection.is_aware(world, target):
        terms["they are surprised"] = 2
    return terms


def urge(world: World, actor: Entity, command: Urge) -> Act:
    """Tries a ploy: a check of a social stat, which an enemy may oppose."""
    if command.ploy not in world.content[Ploy] or not world.find(command.target, Actor):
        raise Refused("There is no such ploy, or nobody to try it on.")
    ploy = world.content[Ploy][command.ploy]
    target = command.target
    _require_right_side(world, actor, target, ploy)
    _require_listener(world, actor, target, ploy)
    _require_occasion(world, actor, target, ploy)

    terms = skills.terms(world, actor, ploy.stat, _pressure(world, target) if ploy.pressure else None)
    own_pool = Pool(sum(terms.values()), world.get(actor, Sheet).mastery_in(ploy.stat))
    resistance = None
    if ploy.against and ploy.target != "friend":
        resistance = pool(world, target, ploy.against, -morale.penalty(world, target))
    attempt = _Attempt(world, actor, target, ploy, terms, own_pool, resistance)
    return Act(Price(ploy.ap), attempt.run, attempt.chance(), attempt.outlook, sudden=True)


@dataclass(slots=True)
class _Attempt:
    """A ploy that may be tried, with the dice on both sides."""

    world: World
    actor: Entity
    target: Entity
    ploy: Ploy
    terms: Terms
    pool: Pool
    resistance: Pool | None  # whose successes are added to the need

    def chance(self) -> float:
        if self.resistance is None:
            return odds.success(self.pool, self.ploy.need)
        return min(1.0, fsum(odds.opposed_grades(self.pool, self.resistance, self.ploy.need)))

    def overhearers(self) -> list[Entity]:
        """The target's friends who stand near enough to be swayed by the same roll."""
        world = self.world
        there = world.where(self.target)
        found = []
        for friend in world.friends_of(self.target):
            near = distance(world.where(friend), there) <= self.ploy.spread
            if near and _understands(world, friend, self.ploy) and not _is_deaf_to(world, friend, self.ploy):
                found.append(friend)
        return found

    def outlook(self) -> Outlook:
        world = self.world
        rows = [Row(label, f"{amount:+}") for label, amount in self.terms.items()]
        need = str(self.ploy.need)
        if self.resistance and self.ploy.against:
            need += f" more than their {stats.title(self.ploy.against)} of {self.resistance.dice} dice"
        rows.append(Row("Need", need))
        known = [other for other in self.overhearers() if detection.knows(world, self.actor, other)]
        if known:
            rows.append(Row("Also", ", ".join(world.get(other, Identity).name for other in known)))
        return Outlook([], rows)

    def run(self) -> None:
        world = self.world
        ploy = self.ploy
        dice = world.dice("combat")
        listeners = [self.target, *self.overhearers()]
        need = ploy.need
        if self.resistance:
            need += check.roll(dice, self.resistance).successes
        passed = check.roll(dice, self.pool).against(need) is not None
        world.emit(Urged(self.actor, self.target, ploy.verb, ploy.stat, self.chance(), passed))

        for listener in listeners:
            world.get(listener, Morale).heard[ploy.id] = world.clock.round
            if passed:
                _take_effect(world, ploy, self.actor, listener)
        if passed:
            for id, count in ploy.take.items():
                gear.spend(world.get(self.actor, Kit), id, count)
        elif ploy.target != "friend":
            morale.steady(world, self.target, 1)

        # Speaking gives the speaker away, unless it has sent the enemy looking elsewhere.
        if passed and ploy.effect == "mislead":
            return
        if world.is_up(self.target) and world.hostile(self.target, self.actor):
            detection.notice(world, self.target, self.actor)
        alarm.make_noise(world, self.actor, world.tuning.shout_noise)


def _take_effect(world: World, ploy: Ploy, actor: Entity, target: Entity) -> None:
    match ploy.effect:
        case "shake":
            world.get(target, ActionPoints).watch = None
            morale.shock(world, target, ploy.amount, resisted=False)
        case "steady":
            morale.steady(world, target, ploy.amount)
            world.get(target, Morale).broken = False
            pinning.release(world, target)
        case "pin":
            pinning.pin(world, target, ploy.amount)
            world.emit(Suffered(target, "cowed"))
        case "break":
            morale.shock(world, target, _BREAKING_SHOCK, resisted=False)
        case "yield" | "leave":
            dying.knock_out(world, target, "yielded" if ploy.effect == "yield" else "gone")
        case "mislead":
            _mislead(world, actor, target)
        case "order":
            listener = world.get(target, Actor)
            listener.ai = ploy.ai or listener.ai
            world.attach(target, AiMemory(world.where(target)))
        case "recruit":
            _recruit(world, actor, target)
    if ploy.effect in _SPIRITS:
        world.emit(Wavered(target, _SPIRITS[ploy.effect]))


def _recruit(world: World, actor: Entity, target: Entity) -> None:
    recruit = world.get(target, Actor)
    recruit.side = world.get(actor, Actor).side
    recruit.state = "up"
    nerve = world.get(target, Morale)
    nerve.stress = 0
    nerve.broken = False
    if target not in world.clock.order:
        world.clock.order.append(target)
    detection.reconsider(world)


def _mislead(world: World, actor: Entity, target: Entity) -> None:
    """They lose track of everyone, and turn their back to look for an enemy who is not there."""
    awareness = world.get(target, Awareness)
    awareness.contacts.clear()
    awareness.alertness = "suspicious"
    awareness.glances = dict.fromkeys(world.enemies_of(target), _ALL_BUT_CERTAIN)
    alarm.investigate(world, target, _point_beyond(world, world.where(actor), world.where(target)))
    action_points.empty(world, target)


def _point_beyond(world: World, speaker: Point, listener: Point) -> Point:
    """A tile on the far side of the listener, kept on the map."""
    dx, dy = offset(speaker, listener)
    scale = _MISLED_BY / max(1, distance(speaker, listener))
    x = round(listener[0] + dx * scale)
    y = round(listener[1] + dy * scale)
    return max(0, min(x, world.terrain.width - 1)), max(0, min(y, world.terrain.height - 1))

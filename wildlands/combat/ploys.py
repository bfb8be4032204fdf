"""Talk in a fight: taunting, deterring, pacifying, rallying, misleading, and demanding surrender."""

from math import fsum

from wildlands.combat.character import skills
from wildlands.combat.character.sheet import Body, Sheet, physique, pool
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Archetype
from wildlands.core import check, odds, stats
from wildlands.core.check import Pool
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Urge
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Follower, Identity, Kit, Morale
from wildlands.sim.events import Spirit, Suffered, Urged, Wavered
from wildlands.sim.rows import Outlook, Row, Terms
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, dying, gear, morale
from wildlands.sim.world import World

_FINAL = ("break", "yield", "leave", "mislead", "recruit")  # the player decides these for their own people
_SPIRITS: dict[str, Spirit] = {
    "steady": "heartened",
    "yield": "yielded",
    "leave": "calmed",
    "mislead": "misled",
    "recruit": "recruited",
}
_MISLED_BY = 8  # tiles


def _understands(world: World, listener: Entity, ploy: Ploy) -> bool:
    if ploy.machines or physique(world, listener).machine:
        return ploy.machines and physique(world, listener).machine
    return ploy.beasts or world.content[Archetype][world.get(listener, Actor).ai].surrenders


def _is_deaf_to(world: World, listener: Entity, ploy: Ploy) -> bool:
    return ploy.effect in _FINAL and bool(world.get(listener, Actor).controlled or world.find(listener, Follower))


def _require_listener(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    who, nerve = world.get(target, Actor), world.get(target, Morale)
    beaten = who.state == "yielded" or (who.state == "up" and nerve.broken)
    if ploy.target == "friend":
        if who.side != world.get(actor, Actor).side or who.state != "up":
            raise Refused("That is for one of your own side.")
    elif not world.hostile(actor, target) or (who.state != "up" and not (beaten and ploy.target == "beaten")):
        raise Refused("That is for an enemy.")
    elif ploy.target == "beaten" and not beaten:
        raise Refused("Only someone who has broken or given up will listen to that.")
    elif not (detection.sees(world, actor, target) or who.state == "yielded"):
        raise Refused("You have no line of sight to that enemy.")
    if distance(world.where(actor), world.where(target)) > world.tuning.shout:
        raise Refused(f"They must be within {world.tuning.shout} tiles to hear it.")
    if not _understands(world, target, ploy):
        raise Refused("That is for a machine." if ploy.machines else "Words are wasted on it.")
    if _is_deaf_to(world, target, ploy):
        raise Refused("They make up their own mind.")
    if ploy.id in nerve.heard and (ploy.rounds is None or world.clock.round < nerve.heard[ploy.id] + ploy.rounds):
        raise Refused("They have heard that already." if ploy.rounds is None else "It is too soon to try that again.")


def _require_occasion(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    def bled(side: str) -> bool:
        return any(other.side == side and any(world.get(e, Body).wounds) for e, other in world.each(Actor))

    if ploy.only == "unhurt" and any(world.get(target, Body).wounds):
        raise Refused("It is too late for that: they are hurt.")
    if ploy.only == "bloodied" and not bled(world.get(target, Actor).side):
        raise Refused("Nobody wants a truce until their side has bled.")
    for id, count in ploy.take.items():
        if kits.count(world.get(actor, Kit), id) < count:
            raise Refused(f"That takes {count} {find_gear(world.content, id).name}.")


def _pressure(world: World, actor: Entity, target: Entity) -> Terms:
    """How badly the fight is going for them."""
    held = kits.wielded(world.get(target, Kit))
    return {
        "they are hurt": min(3, max(world.get(target, Body).wounds)),
        "they are alone": 2 * (not world.has_friends(target)),
        "they are unarmed": 2 * (held is None),
        "they are pinned": int(world.get(target, ActionPoints).docked > 0),
        "they are surprised": 2 * (not detection.is_aware(world, target)),
    }


def urge(world: World, actor: Entity, command: Urge) -> Act:
    if command.ploy not in world.content[Ploy] or not world.find(command.target, Actor):
        raise Refused("There is no such ploy, or nobody to try it on.")
    ploy, target = world.content[Ploy][command.ploy], command.target
    _require_listener(world, actor, target, ploy)
    _require_occasion(world, actor, target, ploy)
    terms = skills.terms(world, actor, ploy.stat, _pressure(world, actor, target) if ploy.pressure else None)
    mine, against = Pool(sum(terms.values()), world.get(actor, Sheet).mastery_in(ploy.stat)), ploy.against
    theirs = (
        pool(world, target, against, -morale.penalty(world, target)) if against and ploy.target != "friend" else None
    )
    chance = min(1.0, fsum(odds.opposed_grades(mine, theirs, ploy.need) if theirs else odds.grades(mine, ploy.need)))

    def hearers() -> list[Entity]:
        people = (e for e in world.friends_of(target) if _understands(world, e, ploy))
        near = [e for e in people if distance(world.where(e), world.where(target)) <= ploy.spread]
        return [target, *(e for e in near if not _is_deaf_to(world, e, ploy))]

    def outlook() -> Outlook:
        rows = [Row(label, f"{amount:+}") for label, amount in terms.items()]
        beat = f" more than their {stats.title(against)} of {theirs.dice} dice" if theirs and against else ""
        rows.append(Row("Need", f"{ploy.need}{beat}"))
        others = [world.get(e, Identity).name for e in hearers()[1:] if detection.knows(world, actor, e)]
        return Outlook([], [*rows, *[Row("Also", ", ".join(others))] * bool(others)])

    def run() -> None:
        dice, heard = world.dice("combat"), hearers()
        need = ploy.need + (check.roll(dice, theirs).successes if theirs else 0)
        passed = check.roll(dice, mine).against(need) is not None
        world.emit(Urged(actor, target, ploy.verb, ploy.stat, chance, passed))
        for listener in heard:
            world.get(listener, Morale).heard[ploy.id] = world.clock.round
            if passed:
                _take_effect(world, ploy, actor, listener)
        for id, count in ploy.take.items() if passed else ():
            gear.spend(world.get(actor, Kit), id, count)
        if ploy.target != "friend" and not passed:
            morale.steady(world, target, 1)
        if ploy.effect != "mislead" or not passed:
            if world.is_up(target) and world.hostile(target, actor):
                detection.notice(world, target, actor)
            alarm.make_noise(world, actor, world.tuning.shout_noise)

    return Act(Price(ploy.ap), run, chance, outlook, sudden=True)


def _take_effect(world: World, ploy: Ploy, actor: Entity, target: Entity) -> None:
    nerve, who = world.get(target, Morale), world.get(target, Actor)
    match ploy.effect:
        case "shake":
            world.get(target, ActionPoints).watch = None
            morale.shock(world, target, ploy.amount, resisted=False)
        case "steady":
            morale.steady(world, target, ploy.amount)
            nerve.broken, world.get(target, ActionPoints).docked = False, 0
        case "pin":
            action_points.pin(world, target, ploy.amount)
            world.emit(Suffered(target, "cowed"))
        case "break":
            morale.shock(world, target, 10 * morale.MAX_PENALTY, resisted=False)
        case "yield" | "leave":
            dying.knock_out(world, target, "yielded" if ploy.effect == "yield" else "gone")
        case "mislead":
            _mislead(world, actor, target)
        case "order":
            who.ai = ploy.ai or who.ai
            world.attach(target, AiMemory(world.where(target)))
        case "recruit":
            who.side, who.state, nerve.stress, nerve.broken = world.get(actor, Actor).side, "up", 0, False
            world.clock.order += [target] * (target not in world.clock.order)
            detection.reconsider(world)
    if ploy.effect in _SPIRITS:
        world.emit(Wavered(target, _SPIRITS[ploy.effect]))


def _mislead(world: World, actor: Entity, target: Entity) -> None:
    """They lose track of everyone, and turn their back to look for an enemy who is not there."""
    (x, y), (ax, ay) = world.where(target), world.where(actor)
    scale = _MISLED_BY / max(1, distance((x, y), (ax, ay)))
    mind = world.get(target, Awareness)
    mind.contacts.clear()
    mind.alertness, mind.glances = "suspicious", dict.fromkeys(world.enemies_of(target), 0.999)
    away = round(x + (x - ax) * scale), round(y + (y - ay) * scale)
    alarm.investigate(
        world, target, (max(0, min(away[0], world.terrain.width - 1)), max(0, min(away[1], world.terrain.height - 1)))
    )
    action_points.empty(world, target)

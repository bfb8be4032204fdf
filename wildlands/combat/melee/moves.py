"""From a command to a bout, and the moves that a fighter can choose from."""

from collections.abc import Iterator

from wildlands.combat import modifiers
from wildlands.combat.character.sheet import MeleeStance, Sheet
from wildlands.combat.estimates import close_combat
from wildlands.combat.melee import blows, effects
from wildlands.combat.melee.attack import MeleePlan
from wildlands.combat.melee.blows import Spot
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.melee.series import series
from wildlands.combat.ranged import guns
from wildlands.combat.tuning import MeleeTuning
from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.people import Archetype
from wildlands.core.body import PARTS
from wildlands.core.grid.points import Point, distance, line
from wildlands.sim.commands import Poise, Strike
from wildlands.sim.components import ActionPoints, Actor, Entity, Grip, Morale
from wildlands.sim.rows import Move, Readiness, Row, percent
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import detection, grapples, movement
from wildlands.sim.world import World


def _spot(world: World, actor: Entity, target: Entity, there: Point) -> Spot:
    return Spot(distance(world.where(actor), there), grapples.hold_of(world, actor), detection.is_aware(world, target))


def plan(world: World, actor: Entity, command: Strike, there: Point, *, reaction: bool = False) -> MeleePlan:
    """A reaction is never countered, so that the danger preview stays exact."""
    guns.require_ready(world, actor)
    content, target, grip = world.content, command.target, world.find(actor, Grip)
    me, them, at = fighter(world, actor), fighter(world, target), _spot(world, actor, target, there)
    if grip and grip.other != target:
        raise Refused("You have your hands full with another.")
    if command.move is not None and (command.move not in me.known or content[Technique][command.move].stance):
        raise Refused("You know no such attack.")
    move = content[Technique][command.move] if command.move else blows.plain(content, me, at.hold)
    if not blows.has_bearing(content, me, move, at.hold):
        raise Refused("You need a weapon for that." if at.hold in move.holds else "Not from this position.")
    if reason := blows.objection(content, me, them, move, at):
        raise Refused(reason)
    if move.leads_to and not grip and world.find(target, Grip):
        raise Refused("They are already locked with someone.")
    if move.blows and (poised := world.find(actor, MeleeStance)) and poised.chained:
        raise Refused("One combo a turn.")
    if command.part and not can_be_called(move):
        raise Refused(f"The {move.name} cannot be called.")
    able = content[Archetype][world.get(target, Actor).ai].acts and not world.get(target, Morale).broken
    answered = able and not reaction and (grip is not None or not world.find(target, Grip))
    called = PARTS.index(command.part) if command.part else None
    thrown = series(content, me, them, move.id, at, called, command.pulled, answered)
    price, arrival = Price(blows.cost(content, me, move)), _run_up(world, actor, there) if move.closes else None
    return MeleePlan(world, actor, target, thrown, at, price, content.tuning(MeleeTuning).noise, arrival)


def can_be_called(move: Technique) -> bool:
    return move.dl is not None and move.attack != "grapple" and move.part is None


def _run_up(world: World, actor: Entity, there: Point) -> Point:
    here = world.where(actor)
    way = line(here, there)[:-1]
    if not all(world.terrain.is_open(point) and not world.standing_at(point) for point in way):
        raise Refused("You need a clear run at them.")
    if movement.holders(world, actor, here, way[-1]):
        raise Refused("There is no run-up with another enemy at arm's length.")
    return way[-1]


def strikes(world: World, actor: Entity, target: Entity) -> Iterator[Strike]:
    """The plain blow at each part, then every other attack that can be made from here."""
    content, me, at = world.content, fighter(world, actor), _spot(world, actor, target, world.where(target))
    plain = blows.plain(content, me, at.hold)
    if not world.rules.threat(world, actor, actor, "standing").ranged or at.apart <= 1:
        yield from (Strike(target, None if part == "torso" else part) for part in ("torso", PARTS[0], *PARTS[2:]))
    for move in (content[Technique][id] for id in me.known):
        fits = not move.stance and move is not plain and at.apart <= blows.reach(content, me, move)
        if fits and blows.has_bearing(content, me, move, at.hold):
            yield Strike(target, move=move.id)


def available_moves(world: World, actor: Entity, target: Entity | None) -> list[Move]:
    """Attacks, then stances, then what is always at work."""
    content, me, hold = world.content, fighter(world, actor), grapples.hold_of(world, actor)
    known = [content[Technique][id] for id in dict.fromkeys((*me.known, *world.get(actor, Sheet).techniques))]
    found = []
    for move in sorted(known, key=lambda move: (move.passive, move.stance is not None)):
        if move.passive or (blows.has_bearing(content, me, move, hold) and (target or move.stance)):
            is_plain = move is blows.plain(content, me, hold)
            strike = Strike(target or 0, move=None if is_plain else move.id)
            command = None if move.passive else Poise(move.id) if move.stance else strike
            weapon = me.weapon(content) if is_plain else None
            name = f"{weapon.verb} ({weapon.name})" if weapon and move.attack == "weapon" else move.name
            school = content[School][move.school].name if move.school else ""
            facts = _facts(world, actor, move)
            found.append(
                Move(name, school, move.description, facts, command, blows.cost(content, me, move), can_be_called(move))
            )
    return found


def _facts(world: World, actor: Entity, move: Technique) -> list[Row]:
    content = world.content
    does = [effects.WORDS[effect] for effect in move.effects]
    does += [blows.HOLD_NAMES[move.leads_to]] if move.leads_to else []
    facts = {
        "Blows": ", ".join(content[Technique][id].name for id in move.blows),
        "Reach": (tiles := blows.reach(content, fighter(world, actor), move)) > 1 and f"{tiles} tiles",
        "Lands on": move.part and move.part.replace("left_", "").replace("right_", ""),
        "If it lands": ", ".join(does),
        "Draws": move.sudden and "no reaction",
        "Free steps": move.steps,
        "Shots go wide": (slips := max((boon.slips for boon in move.boons), default=0)) and percent(slips),
        "Strain": move.strain,
    }
    return [Row(label, str(value)) for label, value in facts.items() if value]


def readiness(world: World, actor: Entity, target: Entity) -> list[Readiness]:
    content, me, hold = world.content, fighter(world, actor), grapples.hold_of(world, actor)
    them, points = fighter(world, target), world.get(actor, ActionPoints).points
    # A stance is for someone who will be met hand to hand before their next turn.
    close = detection.sees(world, actor, target) and distance(world.where(actor), world.where(target)) <= 2
    found = []
    for move in (content[Technique][id] for id in me.known):
        if move.stance and hold in move.holds:
            left = max(0, points - (move.ap or 0))
            worth = close_combat.stance_worth(content, me, them, hold, move, left) if close and not move.steps else 0.0
            slips = modifiers.slips(content, (("technique", move.id),))
            found.append(Readiness(Poise(move.id), worth, move.stance == "posture", move.steps, slips))
    return found

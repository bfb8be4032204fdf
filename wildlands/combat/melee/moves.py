"""From a command to a plan, and the moves that a fighter can choose from."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import MeleeStance, Sheet
from wildlands.combat.effects import wording
from wildlands.combat.estimates import close_combat
from wildlands.combat.melee import blows, techniques
from wildlands.combat.melee.attack import MeleePlan
from wildlands.combat.melee.fighter import Fighter, fighter
from wildlands.combat.melee.series import series
from wildlands.combat.melee.techniques import Spot
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import OPPOSITE, Hold, School, Technique
from wildlands.content.kinds.people import Archetype
from wildlands.core.body import HEAD, LIMBS, PARTS
from wildlands.core.grid.points import Point, distance, line
from wildlands.sim.commands import Command, Poise, Strike
from wildlands.sim.components import ActionPoints, Actor, Entity, Grip, Morale
from wildlands.sim.rows import Move, Readiness, Row
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import attacks, detection, grapples, limits, movement
from wildlands.sim.world import World

_STANCE_RANGE = 2  # tiles: an enemy so near will be met hand to hand before the fighter's next turn


class Charge(NamedTuple):
    """An attack that carries the fighter up to the target, and draws no reaction."""

    reach: int  # tiles
    points: int


def _spot(world: World, actor: Entity, target: Entity, there: Point) -> Spot:
    return Spot(
        apart=distance(world.where(actor), there),
        hold=grapples.hold_of(world, actor),
        aware=detection.is_aware(world, target),
    )


def plan(world: World, actor: Entity, command: Strike, there: Point, *, reaction: bool = False) -> MeleePlan:
    """Plans an attack on a target who stands at `there`, or raises `Refused`."""
    fatigue.require_not_sprinting(world, actor)
    content = world.content
    target = command.target
    me = fighter(world, actor)
    them = fighter(world, target)
    at = _spot(world, actor, target, there)
    attacks.require_no_ledge(world, world.where(actor), there)
    grip = world.find(actor, Grip)
    if grip and grip.other != target:
        raise Refused("You have your hands full with another.")
    move = _named_move(content, me, command, at.hold)
    if reason := techniques.objection(content, me, them, move, at):
        raise Refused(reason)
    if move.leads_to and world.terrain.rise(world.where(actor), there):
        raise Refused("There is no grappling between levels.")
    target_is_busy = grip is None and world.find(target, Grip) is not None
    if move.leads_to and target_is_busy:
        raise Refused("They are already locked with someone.")
    if move.blows and _has_used_combo(world, actor):
        raise Refused("One combo a turn.")
    if command.part and not techniques.can_be_called(move):
        raise Refused(f"The {move.name} cannot be called.")

    # A reaction is never countered, so that the danger preview stays exact.
    answered = _fights_back(world, target) and not target_is_busy and not reaction
    called = PARTS.index(command.part) if command.part else None
    return MeleePlan(
        world,
        actor,
        target,
        series=series(content, me, them, move.id, at, called, command.pulled, answered),
        at=at,
        price=Price(techniques.cost(content, me, move)),
        noise=content.tuning(MeleeTuning).noise,
        arrival=_run_up(world, actor, there) if move.closes else None,
    )


def _named_move(content: Content, me: Fighter, command: Strike, hold: Hold) -> Technique:
    if command.move is None:
        move = techniques.plain(content, me, hold)
    elif command.move in me.known and not content[Technique][command.move].stance:
        move = content[Technique][command.move]
    else:
        raise Refused("You know no such attack.")
    if not techniques.is_available(content, me, move, hold):
        raise Refused("You need a weapon for that." if hold in move.holds else "Not from this position.")
    return move


def _has_used_combo(world: World, actor: Entity) -> bool:
    melee_stance = world.find(actor, MeleeStance)
    return melee_stance is not None and melee_stance.chained


def _fights_back(world: World, target: Entity) -> bool:
    is_willing = world.content[Archetype][world.get(target, Actor).ai].acts and not world.get(target, Morale).broken
    return is_willing and limits.can_react(world, target)


def _run_up(world: World, actor: Entity, there: Point) -> Point:
    """The tile beside the target where a charge ends."""
    limits.require(world, actor, "move")
    here = world.where(actor)
    way = line(here, there)[:-1]
    if not all(world.terrain.is_open(point) and not world.standing_at(point) for point in way):
        raise Refused("You need a clear run at them.")
    if any(world.terrain.rise(here, point) or world.terrain.tile(point).deep for point in way):
        raise Refused("You need level, firm ground for a run at them.")
    if movement.holders(world, actor, here, way[-1]):
        raise Refused("There is no run-up with another enemy at arm's length.")
    return way[-1]


def strikes(world: World, actor: Entity, target: Entity) -> Iterator[Strike]:
    """The plain blow at each part, then every other attack that can be made from here."""
    content = world.content
    me = fighter(world, actor)
    at = _spot(world, actor, target, world.where(target))
    # Someone with no gun is offered the plain blow at any distance, so that its refusal can say why.
    if at.apart <= 1 or not gun_in_hand(world, actor):
        yield Strike(target)
        for part in (HEAD, *LIMBS):
            yield Strike(target, PARTS[part])
    plain = techniques.plain(content, me, at.hold)
    for id in me.known:
        move = content[Technique][id]
        if move.stance or move is plain:
            continue
        if at.apart <= techniques.reach(content, me, move) and techniques.is_available(content, me, move, at.hold):
            yield Strike(target, move=id)


def available_moves(world: World, actor: Entity, target: Entity | None) -> list[Move]:
    """The menu of moves: attacks if there is a target, then stances, then what is always at work."""
    content = world.content
    me = fighter(world, actor)
    hold = grapples.hold_of(world, actor)
    ids = dict.fromkeys((*me.known, *world.get(actor, Sheet).techniques))
    known = [content[Technique][id] for id in ids]
    known.sort(key=lambda move: (move.passive, move.stance is not None))
    menu = []
    for move in known:
        has_occasion = bool(target or move.stance)
        if move.passive or (has_occasion and techniques.is_available(content, me, move, hold)):
            menu.append(_menu_entry(content, me, move, hold, target))
    return menu


def _menu_entry(content: Content, me: Fighter, move: Technique, hold: Hold, target: Entity | None) -> Move:
    is_plain = move is techniques.plain(content, me, hold)
    command: Command | None = None
    if move.stance:
        command = Poise(move.id)
    elif target and not move.passive:
        command = Strike(target, move=None if is_plain else move.id)
    name = move.name
    weapon = me.weapon(content)
    if is_plain and weapon and move.attack == "weapon":
        name = f"{weapon.verb} ({weapon.name})"
    return Move(
        name=name,
        school=content[School][move.school].name if move.school else "",
        description=move.description,
        facts=_facts(content, me, move),
        command=command,
        points=techniques.cost(content, me, move),
        can_call=techniques.can_be_called(move),
    )


def _facts(content: Content, me: Fighter, move: Technique) -> list[Row]:
    rows = []
    if move.blows:
        rows.append(Row("Blows", ", ".join(content[Technique][id].name for id in move.blows)))
    tiles = techniques.reach(content, me, move)
    if tiles > 1:
        rows.append(Row("Reach", f"{tiles} tiles"))
    if move.part:
        rows.append(Row("Lands on", move.part.removeprefix("left_").removeprefix("right_")))
    if results := _results(content, move):
        rows.append(Row("If it lands", ", ".join(results)))
    if move.sudden:
        rows.append(Row("Draws", "no reaction"))
    if move.steps:
        rows.append(Row("Free steps", str(move.steps)))
    rows += wording.modifier_rows(content, move.all_modifiers)
    if move.strain:
        rows.append(Row("Strain", str(move.strain)))
    return rows


def _results(content: Content, move: Technique) -> list[str]:
    results = [wording.describe(content, effect) for effect in move.hit_effects]
    if move.leads_to:
        results.append(blows.HOLD_NAMES[move.leads_to])
    return results


def charges(world: World, actor: Entity) -> list[Charge]:
    """The charges that the actor knows, and is not too tired for."""
    if not world.find(actor, Sheet):
        return []  # only STEN has techniques
    content = world.content
    me = fighter(world, actor)
    is_tired = me.fatigue >= content.tuning(StenTuning).too_tired
    known = (content[Technique][id] for id in me.known)
    return [
        Charge(techniques.reach(content, me, move), techniques.cost(content, me, move))
        for move in known
        if move.closes and move.sudden and not (move.strain and is_tired)
    ]


def _slips(move: Technique) -> float:
    return max((modifier.slips for modifier in move.all_modifiers), default=0.0)


def readiness(world: World, actor: Entity, target: Entity) -> list[Readiness]:
    """The stances that the actor could take up against this enemy, each with what the AI needs to weigh it."""
    if not world.find(actor, Sheet):
        return []  # only STEN has fighting stances
    content = world.content
    me = fighter(world, actor)
    them = fighter(world, target)
    hold = grapples.hold_of(world, actor)
    points = world.get(actor, ActionPoints).points
    close = detection.sees(world, actor, target) and distance(world.where(actor), world.where(target)) <= _STANCE_RANGE
    they_strike = not close_combat.can_fire(world, target, OPPOSITE[hold])
    found = []
    for id in me.known:
        move = content[Technique][id]
        if not move.stance or hold not in move.holds:
            continue
        worth = 0.0
        if close and not move.steps:
            points_left = max(0, points - techniques.cost(content, me, move))
            worth = close_combat.stance_worth(content, me, them, hold, move, points_left, they_strike=they_strike)
        early = move.stance == "posture"
        found.append(Readiness(Poise(id), worth, early, move.steps, _slips(move)))
    return found

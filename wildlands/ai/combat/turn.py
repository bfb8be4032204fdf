"""A turn in a fight: ready a weapon, take up a place, then spend what is left as well as it can be spent."""

from collections.abc import Iterator

from wildlands.ai import known_enemies, objectives
from wildlands.ai.combat import choices, close_combat, ploys, stalking, weapon_upkeep
from wildlands.ai.combat.choices import Choice
from wildlands.ai.combat.positioning import PositionScores
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.walking import follow
from wildlands.content.kinds.people import Archetype, Stance
from wildlands.core.grid.points import Point, distance, line
from wildlands.sim import kit as kits
from wildlands.sim.acts import tried
from wildlands.sim.commands import Aid, Attack, Command, Plant, Reload, Step, TakeStance, Throw, Watch
from wildlands.sim.components import ActionPoints, Actor, AiMemory, Cloud, Entity, Flare, Grip, Kit
from wildlands.sim.world import World

_FAIR_ATTACK = 0.15  # of the best that the weapon can do
_SCREEN = 4  # tiles off, that smoke is thrown


def candidate_commands(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Commands, most wanted first. The first that the rules allow is taken."""
    intent, known = world.get(actor, AiMemory), known_enemies.known_to(world, actor)
    # A plan is kept until a round has passed, an enemy has come or gone, or a fuse has been lit.
    situation = (
        world.clock.round,
        len(known_enemies.burning_fuses(world, actor)),
        *sorted(f.entity for f in known if f.fresh),
    )
    if intent.planned != situation or not intent.path:
        yield from weapon_upkeep.arm(world, actor)
        yield from objectives.chores(world, actor, archetype)
    if intent.planned != situation:
        if intent.planned[:1] != situation[:1]:
            yield from weapon_upkeep.change_weapon(world, actor, known[0])
            yield from _openers(world, actor, archetype, known)
            intent.idle += 1
        intent.planned = situation
        intent.path = _way(world, actor, archetype, known)
    if intent.path and (gunmen := stalking.guns(world, actor, archetype, known)):
        yield from stalking.footwork(world, actor, gunmen)
    yield from follow(world, actor)
    yield from spend(world, actor, archetype, known)


def _way(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> list[Point]:
    if world.find(actor, Grip):
        return []
    gunmen = stalking.guns(world, actor, archetype, known)
    if gunmen and archetype.leash is None and not objectives.destination(world, actor, archetype):
        path = stalking.path(world, actor, archetype, known, gunmen)
        if path is not None:
            return path
    return PositionScores(world, actor, archetype, _low_stance(world, actor, archetype)).best_path(known)


def _specials(world: World, actor: Entity, purpose: str) -> Iterator[Command]:
    return (option.command for option in world.rules.specials(world, actor) if option.purpose == purpose)


def _openers(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    """What is done, if at all, before moving: light, smoke, mines and charges, or a sprint."""
    here, first, kit = world.where(actor), known[0], world.find(actor, Kit)
    apart = distance(here, first.contact.point)
    in_view, errand = any(foe.contact.seen for foe in known), objectives.destination(world, actor, archetype)
    crossing = (errand and distance(here, errand) > 2) or world.get(actor, AiMemory).idle >= 3
    crossing = crossing or stalking.is_stranded(world, actor, archetype, known)
    for slot, supply in kits.supplies(world.content, kit, "grenade", "mine", "charge") if kit and apart else ():
        toward = line(here, first.contact.point)
        if supply.light and world.setting.time == "night" and not in_view:
            if all(distance(world.where(e), first.contact.point) > flare.radius for e, flare in world.each(Flare)):
                yield from (Throw(slot, point) for point in toward[: supply.radius : -1])
        elif supply.smoke and in_view and crossing and apart > _SCREEN + supply.radius and not world.each(Cloud):
            yield Throw(slot, toward[min(_SCREEN, len(toward)) - 1])
        elif supply.use == "mine" and not in_view:
            yield Plant(slot)
        elif supply.use == "charge" and not errand and not in_view and world.terrain.tile(toward[0]).solid:
            yield from [Plant(slot)] * (apart <= 2 * supply.radius + 2)  # they are just beyond this wall
    if archetype.sprints:
        threat = world.rules.threat(world, actor, first.entity if first.fresh else actor, "standing")
        out_of_reach = apart > world.get(actor, ActionPoints).points - threat.price.points + threat.steps + 1
        # A gunman gives up a turn's fire only to cross ground while every enemy in view is pinned.
        pinned = in_view and all(world.get(foe.entity, ActionPoints).docked for foe in known if foe.contact.seen)
        if out_of_reach and (not threat.ranged or (pinned and apart > threat.best_range)):
            yield from _specials(world, actor, "to go further")


def _low_stance(world: World, actor: Entity, archetype: Archetype) -> Stance:
    can_crouch = world.get(actor, Actor).stance != "standing" or tried(world, actor, TakeStance("crouched"))
    return "prone" if archetype.habit == "prone" else "crouched" if can_crouch and archetype.caution else "standing"


def spend(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    intent = world.get(actor, AiMemory)
    if archetype.habit == "prone":
        yield TakeStance("prone")
    elif foe := close_combat.opponent(world, actor, known):
        yield from close_combat.get_up(world, actor, foe)
    choice = _best_use(world, actor, archetype, known)
    if choice and isinstance(choice.command, Attack):
        # A shot with little hope is no reason to stay where they are.
        if choice.worth >= _FAIR_ATTACK * world.rules.threat(world, actor, choice.command.target, "standing").best:
            intent.idle = -1
        yield from _specials(world, actor, "before attacking")
    if choice and not isinstance(choice.command, Watch):
        yield choice.command
    in_view = any(foe.contact.seen for foe in known)
    if world.rules.needs_aid(world, actor) and not (choice and in_view):
        yield Aid(actor)
    if weapon_upkeep.runs_low(world, actor):
        yield Reload()
    if choice:
        yield from _specials(world, actor, "before attacking")
        yield choice.command
    yield from _specials(world, actor, "instead of attacking")


def _best_use(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Choice | None:
    """The first of the best set of acts that the budget can buy."""
    budget = world.get(actor, ActionPoints)
    options = [*choices.attacks(world, actor, archetype, known), *ploys.ploys(world, actor, archetype, known)]
    if any(choice.price.actions for choice in options):
        return max(options, key=lambda choice: choice.worth)
    hold = choices.holding(world, actor, archetype, known)
    if archetype.habit != "advance" and (hold is None or hold.price.points <= budget.points):
        options += choices.suppression(world, actor, archetype, known)
        options += choices.grenades(world, actor, known)
    # best[n]: the most that n points are worth, and the act to begin with. A held shot can only come last.
    in_view = sum(foe.contact.seen for foe in known)
    best: list[tuple[float, Choice | None]] = []
    for points in range(budget.points + 1):
        fits = [
            (_both(c.worth, best[points - c.price.points][0], in_view), c)
            for c in options
            if 0 < c.price.points <= points
        ]
        last = (hold.worth, hold) if hold and hold.price.points <= points else (0.0, None)
        best.append(max([last, *fits], key=lambda pair: pair[0]))
    worth, first = best[-1]
    foe = close_combat.opponent(world, actor, known)
    for stance, early in sorted(
        close_combat.stances(world, actor, foe) if foe else (), key=lambda pair: -pair[0].worth
    ):
        left, then = best[budget.points - stance.price.points]
        if stance.worth > worth - left:
            return stance if early or then is None or isinstance(then.command, Watch) else then
    shelter = None if world.find(actor, Grip) else choices.sheltering(world, actor, archetype, known)
    if shelter:
        left, then = best[budget.points - shelter.price.points]
        if shelter.worth > archetype.aggression * (worth - left):
            hide_last = isinstance(shelter.command, Step) and then and not isinstance(then.command, Watch)
            return then if hide_last else shelter
    return first


def _both(first: float, rest: float, in_view: int) -> float:
    """A second attack is wasted if the first was enough, unless there is another enemy to turn it on."""
    return first + rest * (1 - min(1.0, first) / max(1, in_view))

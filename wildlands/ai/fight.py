"""A turn in a fight: ready a weapon, take up a place, then spend what is left as well as it can be spent."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wildlands.ai import footing
from wildlands.ai.footing import Foe
from wildlands.ai.walking import follow
from wildlands.content.gear import Weapon
from wildlands.content.people import Archetype, Stance
from wildlands.content.tuning import AiTuning
from wildlands.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.acts import allowed
from wildlands.sim.commands import Aid, Attack, Command, Equip, Reload, Strike, Take, TakeStance
from wildlands.sim.components import Actor, Budget, Entity, Intent, Item, Kit
from wildlands.sim.lines import lines
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import gear
from wildlands.sim.world import World

_FAIR_ATTACK = 0.15  # of the best that the weapon can do


class Choice(NamedTuple):
    command: Command
    price: Price
    worth: float


def wishes(world: World, actor: Entity, archetype: Archetype) -> Iterator[Command]:
    """Commands, most wanted first. The first that the rules allow is taken."""
    intent, known = world.get(actor, Intent), footing.foes(world, actor)
    yield from _arm(world, actor)
    situation = (world.clock.round, *sorted(foe.entity for foe in known if foe.contact.seen))
    if intent.planned != situation:
        intent.idle += intent.planned[:1] != situation[:1]
        intent.planned = situation
        intent.path = footing.best_path(world, actor, archetype, known, _low_stance(world, actor, archetype))
    yield from follow(world, actor)

    specials = world.rules.specials(world, actor)
    choice = _best_use(world, actor, archetype, known)
    if choice and isinstance(choice.command, Attack):
        # A shot with little hope is no reason to stay where they are.
        best = world.rules.threat(world, actor, choice.command.target, "standing").worth.max()
        intent.idle = -1 if choice.worth >= _FAIR_ATTACK * best else intent.idle
        yield from (option.command for option in specials if option.prepares)
    if choice:
        yield choice.command
    if world.rules.needs_aid(world, actor):
        yield Aid(actor)
    yield Reload()
    yield from (option.command for option in specials if not option.prepares)


def _arm(world: World, actor: Entity) -> Iterator[Command]:
    """Reloads an empty gun, changes to something that works, or picks up what they dropped."""
    kit = world.find(actor, Kit)
    if kit is None:
        return
    held = kits.wielded(kit)
    if held and _works(world, kit, held):
        if not held.rounds:
            yield Reload()
        return
    spares = [index for index, item in enumerate(kit.items) if _works(world, kit, item)]
    yield from map(Equip, sorted(spares, key=lambda index: not kit.items[index].rounds))
    for source in () if spares else gear.within_reach(world, actor):
        items = world.get(source, Kit).items
        yield from (Take(source, index) for index, item in enumerate(items) if _works(world, kit, item))


def _works(world: World, kit: Kit, item: Item) -> bool:
    if item.kind != "weapon":
        return False
    return bool(
        item.rounds or not world.content[Weapon][item.id].caliber or kits.fitting_ammo(world.content, kit, item)
    )


def _low_stance(world: World, actor: Entity, archetype: Archetype) -> Stance:
    stance = world.get(actor, Actor).stance
    can_crouch = stance != "standing" or allowed(world, actor, TakeStance("crouched"))
    return "crouched" if can_crouch and archetype.caution else "standing"


def _best_use(world: World, actor: Entity, archetype: Archetype, known: list[Foe]) -> Choice | None:
    """The first of the best set of acts that the budget can buy."""
    budget = world.get(actor, Budget)
    attacks = [choice for choice in _attacks(world, actor, known) if choice.price.actions <= budget.actions]
    if any(choice.price.actions for choice in attacks):
        return max(attacks, key=lambda choice: choice.worth)
    # best[n]: the most that n points of attacks are worth, and the attack to begin with.
    best: list[tuple[float, Choice | None]] = [(0.0, None)]
    for points in range(1, budget.points + 1):
        fits = [(c.worth + best[points - c.price.points][0], c) for c in attacks if c.price.points <= points]
        best.append(max([best[-1], *fits], key=lambda pair: pair[0]))
    worth, first = best[-1]
    duck = _duck(world, actor, archetype, known)
    if duck and duck.price.points <= budget.points:
        left = best[budget.points - duck.price.points][0]
        if duck.worth > archetype.aggression * (min(1, worth) - min(1, left)):
            return duck
    return first


def _attacks(world: World, actor: Entity, known: list[Foe]) -> Iterator[Choice]:
    """The ways of attacking whichever enemy in view the plain attack would hurt most."""
    here = world.where(actor)

    def promise(foe: Foe) -> float:
        threat = world.rules.threat(world, actor, foe.entity, foe.contact.stance)
        return float(threat.worth[world.terrain.cover(foe.contact.point, here), distance(here, foe.contact.point)])

    if not (seen := [foe for foe in known if foe.contact.seen]):
        return
    target = max(seen, key=promise) if len(seen) > 1 else seen[0]
    adjacent = distance(here, target.contact.point) <= 1
    for command in world.rules.attacks(world, actor, target.entity):
        if command.part in ("torso", "head") and (adjacent or not isinstance(command, Strike)):
            try:
                plan = world.rules.plan(world, actor, command)
            except Refused:
                continue
            worth = plan.worth()
            if worth > (0 if adjacent else world.content.tuning(AiTuning).least_harm):
                yield Choice(command, plan.price, worth)


def _duck(world: World, actor: Entity, archetype: Archetype, known: list[Foe]) -> Choice | None:
    if world.get(actor, Actor).stance != "standing" or _low_stance(world, actor, archetype) == "standing":
        return None
    xs, ys = (np.array([value], dtype=np.int32) for value in world.where(actor))
    saved = 0.0
    for foe in known:
        if foe.contact.exact:
            line = lines(world.terrain, foe.contact.point, xs, ys)
            upright, low = (footing.danger(world, actor, foe, stance, line) for stance in ("standing", "crouched"))
            saved += float(upright[0] - low[0])
    price = world.rules.price(world, actor, "stance")
    worth = archetype.caution * saved - world.content.tuning(AiTuning).step * price.points
    return Choice(TakeStance("crouched"), price, worth)

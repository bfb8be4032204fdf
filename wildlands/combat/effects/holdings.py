"""Everything that gives one person triggers, modifiers or abilities, and what it all adds up to."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from wildlands.combat.character.sheet import Sheet
from wildlands.combat.effects import circumstances
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import TRIGGERS, Grants, Trigger
from wildlands.content.effects.modifier import Modifier
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Entity, Identity, Kit, Statuses
from wildlands.sim.stealth import placing
from wildlands.sim.world import World


class Holding(NamedTuple):
    """One source of effects that a person has."""

    name: str
    entry: Grants
    stacks: int = 1
    is_weapon: bool = False  # its `on_hit` and `on_kill` belong to its own attacks, and to no others


class Totals(NamedTuple):
    """The modifiers that hold for someone now."""

    modifiers: tuple[tuple[str, Modifier], ...]  # each with the name of its source; a stack repeats it
    immune: frozenset[str]


@cached_per_entity
def of(world: World, person: Entity) -> tuple[Holding, ...]:
    """What they were born with, their perks, the gear that they have in use, and their statuses."""
    content = world.content
    found = []
    template = world.get(person, Identity).template
    role = world.roles.get(template) or content[Template].get(template)
    if isinstance(role, Template):
        found.append(Holding(role.name, role))
    found += [Holding(content[Perk][id].name, content[Perk][id]) for id in world.get(person, Sheet).perks]
    found += _gear_in_use(world, person)
    if statuses := world.find(person, Statuses):
        for active in statuses.active:
            status = content[Status][active.id]
            found.append(Holding(status.name, status, active.stacks))
    return tuple(found)


def _gear_in_use(world: World, person: Entity) -> Iterator[Holding]:
    content = world.content
    for item in world.get(person, Kit).items:
        gear = kits.definition(content, item)
        is_in_use = item.equipped or (isinstance(gear, Supply) and gear.use == "carried")
        if not is_in_use or not isinstance(gear, Grants):
            continue
        is_weapon = item.kind == "weapon"
        yield Holding(gear.name, gear, is_weapon=is_weapon)
        for id in item.fittings:
            yield Holding(content[Supply][id].name, content[Supply][id], is_weapon=is_weapon)


@cached_per_entity
def triggers(world: World, person: Entity) -> dict[Trigger, list[tuple[Holding, Effects]]]:
    """Their effects by trigger. For most people it is empty, so asking costs next to nothing."""
    found: dict[Trigger, list[tuple[Holding, Effects]]] = defaultdict(list)
    for holding in of(world, person):
        for trigger in TRIGGERS:
            if effects := getattr(holding.entry, trigger, ()):
                found[trigger].append((holding, effects))
    return dict(found)


@cached_per_entity
def totals(world: World, person: Entity) -> Totals:
    """Every modifier of theirs whose condition holds."""
    modifiers = []
    for holding in of(world, person):
        for modifier in holding.entry.modifiers:
            if circumstances.hold(world, person, modifier.when):
                modifiers += [(holding.name, modifier)] * holding.stacks
    immune = frozenset(id for _, modifier in modifiers for id in modifier.immune)
    return Totals(tuple(modifiers), immune)


def abilities(world: World, person: Entity) -> tuple[str, ...]:
    """The ids of the abilities that they have, ready or not. A fixture lends its own to whoever is beside it."""
    found = _own_abilities(world, person)
    for entity, fixture in placing.intact(world).items():
        if fixture.abilities and distance(world.where(person), world.where(entity)) <= 1:
            found += tuple(id for id in fixture.abilities if id not in found)
    return found


@cached_per_entity
def _own_abilities(world: World, person: Entity) -> tuple[str, ...]:
    ids = (id for holding in of(world, person) for id in holding.entry.abilities)
    return tuple(dict.fromkeys(ids))

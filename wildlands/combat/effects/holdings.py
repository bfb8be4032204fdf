"""Everything that gives one person triggers, modifiers or abilities, and what it all adds up to."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from wildlands.combat.character.components import BossProgress, MeleeStance, Sheet
from wildlands.combat.effects import circumstances
from wildlands.combat.modifiers import Held, Totals, summed
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.effect import Effects
from wildlands.content.effects.holders import Grants, Modifies, Trigger
from wildlands.content.effects.phases import Phase
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Ammo, Supply, Weapon
from wildlands.content.kinds.gear.stats import AnyPart
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Component, Entity, Identity, Item, Kit, Statuses
from wildlands.sim.ruleset import NO_LIMITS, Limits
from wildlands.sim.stealth import placing
from wildlands.sim.world import World


class Performing(Component):
    """The ability whose attacks someone is making. It comes and goes within one act, and so is never saved."""

    stored_as = "Performing"

    ability: str


class Holding(NamedTuple):
    """One source of effects that a person has."""

    name: str
    entry: Modifies
    stacks: int = 1
    is_weapon: bool = False  # the triggers of an attack belong to its own attacks, and to no others
    is_ending: bool = False  # a status that runs out as their next turn begins


@cached_per_entity
def of(world: World, person: Entity) -> tuple[Holding, ...]:
    """What they were born with, their perks and stances, the gear in use, their statuses, and the ground."""
    content = world.content
    found = []
    if template := _template(world, person):
        found.append(Holding(template.name, template))
    if phase := phase_in_force(world, person):
        found.append(Holding(phase.name, phase))
    found += [Holding(entry.name, entry) for entry in _training(world, person)]
    found += _gear_in_use(world, person)
    if statuses := world.find(person, Statuses):
        for active in statuses.active:
            status = content[Status][active.id]
            found.append(Holding(status.name, status, active.stacks, is_ending=active.rounds == 0))
    if tile := world.modifying_tile(person):
        found.append(Holding(tile.name, tile))
    if performing := world.find(person, Performing):
        ability = content[Ability][performing.ability]
        found.append(Holding(ability.name, ability))
    return tuple(holding for holding in found if _does_anything(holding.entry))


@contextmanager
def performing(world: World, user: Entity, ability: Ability) -> Iterator[None]:
    """Gives someone an ability's modifiers and `on_hit`, while its attacks are worked out or rolled."""
    if not (ability.attacks and (ability.modifiers or ability.on_hit)):
        yield
        return
    world.attach(user, Performing(ability.id))
    try:
        yield
    finally:
        world.detach(user, Performing)


def _template(world: World, person: Entity) -> Template | None:
    id = world.get(person, Identity).template
    role = world.roles.get(id) or world.content[Template].get(id)
    return role if isinstance(role, Template) else None


@cached_per_entity
def second_phase(world: World, person: Entity) -> Phase | None:
    """A boss's second phase, whether it has begun or not. Nobody else has one."""
    template = _template(world, person)
    if template is None or template.second_phase is None:
        return None
    return world.content[Phase][template.second_phase]


def phase_in_force(world: World, person: Entity) -> Phase | None:
    """A boss's second phase, if it has begun."""
    progress = world.find(person, BossProgress)
    return second_phase(world, person) if progress and progress.in_second_phase else None


def _does_anything(entry: Modifies) -> bool:
    """Most gear and most templates hold no effects, and leaving them out makes every sum quicker."""
    return isinstance(entry, Status) or entry.holds_effects


def _training(world: World, person: Entity) -> Iterator[Perk | Technique]:
    """Their perks, their passive techniques, and the stances that they are in."""
    content = world.content
    sheet = world.get(person, Sheet)
    yield from (content[Perk][id] for id in sheet.perks)
    yield from (content[Technique][id] for id in sheet.techniques if content[Technique][id].passive)
    if melee_stance := world.find(person, MeleeStance):
        yield from (content[Technique][id] for id in melee_stance.stances)


def _gear_in_use(world: World, person: Entity) -> Iterator[Holding]:
    content = world.content
    for item in world.get(person, Kit).items:
        if item.kind == "weapon":
            if item.equipped:
                yield from _in_hand(content, item, next_round(item))
            continue
        if item.kind == "ammo":
            continue
        gear = kits.definition(content, item)
        is_in_use = item.equipped or (isinstance(gear, Supply) and gear.use == "carried")
        if is_in_use and isinstance(gear, Grants):
            yield Holding(gear.name, gear)
            yield from (Holding(part.name, part) for part in kits.stats(content, item).parts)


def next_round(weapon: Item) -> str | None:
    """The id of the load that a weapon would fire next, if it has any in it."""
    return weapon.rounds[-1] if weapon.rounds else None


def _in_hand(content: Content, weapon: Item, load: str | None) -> list[Holding]:
    entries: list[Weapon | AnyPart | Ammo] = [content[Weapon][weapon.id], *kits.stats(content, weapon).parts]
    if load:
        entries.append(content[Ammo][load])
    return [Holding(entry.name, entry, is_weapon=True) for entry in entries]


@cached_per_entity
def triggers(world: World, person: Entity) -> dict[Trigger, list[tuple[Holding, Effects]]]:
    """Their effects by trigger. For most people it is empty, so asking costs next to nothing."""
    found: dict[Trigger, list[tuple[Holding, Effects]]] = defaultdict(list)
    for holding in of(world, person):
        if isinstance(holding.entry, Tile):
            continue  # its triggers go off for whoever is on it, whether it has modifiers or not
        for trigger, effects in holding.entry.triggers.items():
            found[trigger].append((holding, effects))
    return dict(found)


@cached_per_entity
def totals(world: World, person: Entity) -> Totals:
    """Every modifier of theirs whose condition holds."""
    return _totals_of(world, person, of(world, person), kits.wielded(world.get(person, Kit)))


def totals_next_turn(world: World, person: Entity) -> Totals:
    """As `totals`, without the statuses that will have run out by then."""
    lasting = [holding for holding in of(world, person) if not holding.is_ending]
    return _totals_of(world, person, lasting, kits.wielded(world.get(person, Kit)))


def totals_armed(world: World, person: Entity, weapon: Item | None, load: str | None = None) -> Totals:
    """As `totals`, if they had this weapon in hand, with this as its next round. None is bare hands."""
    is_in_hand = weapon is kits.wielded(world.get(person, Kit))
    if is_in_hand and (weapon is None or load == next_round(weapon)):
        return totals(world, person)
    supposed = [holding for holding in of(world, person) if not holding.is_weapon]
    if weapon:
        supposed += _in_hand(world.content, weapon, load)
    return _totals_of(world, person, supposed, weapon)


def _totals_of(world: World, person: Entity, holdings: Iterable[Holding], weapon: Item | None) -> Totals:
    held = []
    for holding in holdings:
        entry = holding.entry
        for modifier in entry.all_modifiers:
            if modifier.when is None or circumstances.hold_armed(world, person, modifier.when, weapon):
                is_guard = isinstance(entry, Technique) and entry.stance == "guard"
                held += [Held(holding.name, modifier, isinstance(entry, Perk), is_guard)] * holding.stacks
    return summed(held)


@cached_per_entity
def limits(world: World, person: Entity) -> Limits:
    """Those of their modifiers that the simulation enforces."""
    now = totals(world, person)
    pins = [each.stacks for each in of(world, person) if isinstance(each.entry, Status) and each.entry.pins]
    if not now.held and not pins:
        return NO_LIMITS
    still_forbidden = totals_next_turn(world, person).forbidden if now.forbidden else {}
    return Limits(
        now.forbidden,
        still_forbidden,
        sight=now.sight or SIGHT,
        noise=now.total("noise"),
        step=now.total("step"),
        pinned=max(pins, default=0),
        reload=now.total("reload_ap"),
        hidden_beyond=now.hidden_beyond or SIGHT,
    )


def abilities(world: World, person: Entity) -> tuple[str, ...]:
    """The ids of the abilities that they have, ready or not. A fixture lends its own to whoever is beside it."""
    found = _own_abilities(world, person)
    for entity, fixture in placing.intact(world).items():
        if fixture.abilities and distance(world.where(person), world.where(entity)) <= 1:
            found += tuple(id for id in fixture.abilities if id not in found)
    return found


@cached_per_entity
def _own_abilities(world: World, person: Entity) -> tuple[str, ...]:
    entries = (holding.entry for holding in of(world, person))
    ids = (id for entry in entries if isinstance(entry, Grants) for id in entry.abilities)
    phase = phase_in_force(world, person)
    dropped = phase.drops if phase else ()
    return tuple(id for id in dict.fromkeys(ids) if id not in dropped)

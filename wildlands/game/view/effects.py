"""Abilities, doses and wound-up tiles, as the player may know them."""

from collections.abc import Container
from functools import cached_property
from typing import NamedTuple

from wildlands.combat.effects import abilities, holdings, reports, wording
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.statuses import Status
from wildlands.content.effects.tricks import Trick
from wildlands.content.fields import Fields
from wildlands.content.kinds.people import Template
from wildlands.core.grid.points import Mask, Point
from wildlands.sim import kit as kits
from wildlands.sim.components import AbilityUses, Entity, Item, Kit, WindUp
from wildlands.sim.rows import Row, Section
from wildlands.sim.ruleset import Price, Refused
from wildlands.sim.systems import action_points
from wildlands.sim.world import World


class OwnAbility(NamedTuple):
    """An ability of the player's, and what limits it now."""

    ability: Ability
    cost: int  # AP, with what they have in hand
    charges_left: int | None
    ready_in: int  # turns
    refusal: str | None  # wherever it is aimed


class Marking(NamedTuple):
    """The tiles on which a wound-up ability will land."""

    user: Entity | None  # None if the party cannot see them
    title: str  # such as "the ox's Charge"
    ability: Ability
    tiles: list[Point]

    @property
    def timing(self) -> str:
        """When it lands, as words to follow "lands"."""
        return "at the first step" if self.ability.tripped else "next turn"


def rows_for(content: Content, entry: Fields) -> list[Row]:
    """Returns what an entry of any kind does through its triggers, modifiers and abilities."""
    return reports.rows(content, entry)


def _trick_of(entry: Fields) -> Trick | None:
    return entry.trick if isinstance(entry, Template) else None


class Effects:
    """Answers for one member of the party. `known` holds whom the party perceives, and `visible` the tiles."""

    def __init__(self, world: World, me: Entity, known: Container[Entity], visible: Mask) -> None:
        self._world = world
        self._me = me
        self._known = known
        self._visible = visible

    @cached_property
    def abilities(self) -> list[OwnAbility]:
        """Every ability that `me` has, ready or not."""
        return [self._own(ability) for ability in self._abilities_of(self._me)]

    def _abilities_of(self, person: Entity) -> list[Ability]:
        world = self._world
        ids = world.rules.fieldcraft.abilities(world, person) if world.rules.fieldcraft else ()
        return [world.content[Ability][id] for id in ids]

    def _own(self, ability: Ability) -> OwnAbility:
        world = self._world
        uses = world.find(self._me, AbilityUses) or AbilityUses()
        charges_left = ability.charges - uses.spent.get(ability.id, 0) if ability.charges else None
        if ability.spends:
            carried = kits.count(world.get(self._me, Kit), ability.spends)
            charges_left = carried if charges_left is None else min(carried, charges_left)
        cost = abilities.cost(world, self._me, ability)
        refusal = None
        try:
            abilities.require_ready(world, self._me, ability)
            action_points.require(world, self._me, Price(cost))
        except Refused as reason:
            refusal = str(reason)
        return OwnAbility(ability, cost, charges_left, uses.cooldowns.get(ability.id, 0), refusal)

    @cached_property
    def markings(self) -> list[Marking]:
        """Each wind-up with a tile in sight. Its tiles show even when its user does not, so that it can be dodged."""
        world = self._world
        found = []
        for user, wind_up in world.each(WindUp):
            ability = world.content[Ability][wind_up.ability]
            tiles = [(x, y) for x, y in wind_up.tiles if self._visible[y, x]]
            if user in self._known:
                name = world.definite_name(user)
                found.append(Marking(user, f"{name}'s {ability.name}", ability, tiles))
            elif tiles:
                found.append(Marking(None, f"someone's {ability.name}", ability, tiles))
        return found

    def marking_at(self, point: Point) -> Marking | None:
        """Returns a wind-up of someone else's that will land on whoever stays on this tile, if there is one."""
        return next((each for each in self._of_others_at(point) if not each.ability.tripped), None)

    def ambush_at(self, point: Point) -> Marking | None:
        """Returns a wind-up of someone else's that a step onto this tile would set off, if there is one."""
        return next((each for each in self._of_others_at(point) if each.ability.tripped), None)

    def _of_others_at(self, point: Point) -> list[Marking]:
        return [each for each in self.markings if point in each.tiles and each.user != self._me]

    def winding_up(self, person: Entity) -> Ability | None:
        """Returns the ability that someone in view has wound up."""
        return next((marking.ability for marking in self.markings if marking.user == person), None)

    def sections(self, person: Entity) -> list[Section]:
        """Returns all that someone's statuses, abilities, perks and gear do through effects."""
        return reports.sections(self._world, person) if self._world.rules.fieldcraft else []

    def tricks(self, person: Entity) -> list[Row]:
        """Returns what each of someone's tricks does, with its warning and its answer. A wound-up one is first."""
        if not self._world.rules.fieldcraft:
            return []
        wound_up = self.winding_up(person)
        found = []
        for ability in sorted(self._abilities_of(person), key=lambda ability: ability is not wound_up):
            found += reports.trick_rows(ability.trick, ability.name)
        for holding in holdings.of(self._world, person):
            found += reports.trick_rows(_trick_of(holding.entry))
        return found

    def traits(self, person: Entity) -> list[Row]:
        """Returns, in brief, what to beware of in someone: their tricks, other abilities, triggers and odd gear."""
        world = self._world
        if not world.rules.fieldcraft:
            return []
        found = self.tricks(person)
        if names := ", ".join(ability.name for ability in self._abilities_of(person) if not ability.trick):
            found.append(Row("Can", names, alarm=True))
        phase = holdings.second_phase(world, person)
        if phase and not holdings.phase_in_force(world, person):
            found.append(Row("Second phase", f"{phase.name}, {wording.describe_start(phase.begins)}"))
        for holding in holdings.of(world, person):
            entry = holding.entry
            if not (isinstance(entry, Status) or _trick_of(entry) or reports.is_part(entry)):
                found += wording.trigger_rows(world.content, entry)
        for section in reports.gear_with_parts(world, person):
            found.append(Row(section.title, ", ".join(row.label for row in section.rows)))
        return found

    def lore_of_parts(self, item: Item) -> list[str]:
        """Returns the line of colour of each of an item's `parts`."""
        return [part.description for part in kits.stats(self._world.content, item).parts]

    def parts(self, item: Item) -> list[Row]:
        """Returns an item's make, traits and attachments, each with what it does."""
        return reports.part_rows(self._world.content, item)

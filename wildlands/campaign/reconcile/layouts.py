"""Brings a stored town or site up to date with its drawing.

This is a three-way merge. What the designer has changed is the difference between the old layout and today's.
What the party has changed is the difference between the old layout and the stored world. Both are kept.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest

from wildlands.campaign.company import lodgings
from wildlands.campaign.places import building, fixtures, possessions
from wildlands.campaign.reconcile import ground
from wildlands.campaign.run import Run
from wildlands.campaign.state import Layout
from wildlands.campaign.story.conditions import holds
from wildlands.content.catalog import Content
from wildlands.content.fields import Definition
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, add, distance
from wildlands.sim.components import (
    Actor,
    AiMemory,
    Entity,
    Follower,
    Hero,
    Identity,
    PlacedFixture,
    Position,
    Resident,
    Wired,
)
from wildlands.sim.snapshot import pack_tiles
from wildlands.sim.stealth import placing
from wildlands.sim.systems import detection, grapples
from wildlands.sim.world import World
from wildlands.worldgen.blueprint import with_cast

Marks = list[tuple[Point, str]]


@lru_cache(maxsize=128)
def layout_of(content: Content, place_id: str) -> Layout:
    """A town or a site as today's data draws it."""
    plan = with_cast(content, content[Town].get(place_id) or content[Site][place_id])
    tiles, (kinds,) = pack_tiles(plan.palette, plan.kinds)
    height, width = plan.kinds.shape
    people = [(point, id) for point, id in plan.people.items() if content[Template][id].when is None]
    return Layout(
        (width, height), tiles, kinds, plan.arrival, people, list(plan.fixtures.items()), list(plan.caches.items())
    )


def bring_up_to_date(run: Run, world: World, place: Town | Site) -> None:
    """Makes the designer's changes to a place's world. It does nothing to one built from today's drawing."""
    campaign = run.campaign
    new = layout_of(run.content, place.id)
    old = campaign.places.layouts.get(place.id) or _assumed_layout(world, new)
    campaign.places.layouts[place.id] = new
    world.setting.name = place.name
    if old == new:
        return
    shift = ground.redraw(world, old, new)
    campaign.places.mazes.pop(place.id, None)
    if place.id in campaign.places.doors:
        campaign.places.doors[place.id] = ground.nearest_walkable(world, add(campaign.places.doors[place.id], shift))
    update_contents(run, world, place, old, new, shift, with_cast(run.content, place).waypoints)


def update_contents(
    run: Run, world: World, place: Town | Site, old: Layout, new: Layout, shift: Point, waypoints: dict[str, Point]
) -> None:
    """Adds, moves and removes fixtures and people, and adds caches, once the new ground has been laid."""
    dice = Dice(run.campaign.seed, "redrawn", place.id)
    _update_fixtures(world, _changes(run.content, Fixture, old.fixtures, new.fixtures, shift), new)
    old_people = _lodged_in(run, place, old.people)
    new_people = _lodged_in(run, place, new.people)
    _update_people(run, world, _changes(run.content, Template, old_people, new_people, shift), waypoints, dice)
    for loot, was, now in _changes(run.content, Loot, old.caches, new.caches, shift):
        if now and not was:
            building.hide_cache(world, loot, now, dice)


def _lodged_in(run: Run, place: Town | Site, people: Marks) -> Marks:
    return [(point, id) for point, id in people if not lodgings.is_elsewhere(run, id, place.id)]


def _assumed_layout(world: World, new: Layout) -> Layout:
    """A new world, or a mod's place in a format 1 save, is taken to be today's unless its size says otherwise."""
    terrain = world.terrain
    if (terrain.width, terrain.height) == new.size:
        return new
    tiles, (kinds,) = pack_tiles(terrain.palette, terrain.kinds)
    size = terrain.width, terrain.height
    return Layout(size, tiles, kinds, world.setting.entrance, new.people, new.fixtures, new.caches)


Change = tuple[str, Point | None, Point | None]  # an id, where it was drawn, and where it is drawn now


def _changes(content: Content, kind: type[Definition], old: Marks, new: Marks, shift: Point) -> Iterator[Change]:
    """Whatever is drawn where it was before is left out. The rest are paired off as moves, as far as they go."""
    before: dict[str, list[Point]] = defaultdict(list)
    after: dict[str, list[Point]] = defaultdict(list)
    for point, id in old:
        before[content.current_id(kind, id) or id].append(add(point, shift))
    for point, id in new:
        if point in before[id]:
            before[id].remove(point)
        else:
            after[id].append(point)
    for id in before:
        for was, now in zip_longest(before[id], after[id]):
            yield id, was, now


def _update_fixtures(world: World, changes: Iterator[Change], new: Layout) -> None:
    for id, was, now in changes:
        standing = [entity for entity, _ in world.each(PlacedFixture) if world.get(entity, Identity).template == id]
        if was is None:
            if now and not any(world.where(entity) == now for entity in standing):
                fixtures.place(world, id, now)
            continue
        # One that is not where it was drawn has been opened, and stays so.
        unopened = next((entity for entity in standing if world.where(entity) == was), None)
        if unopened is None:
            continue
        if world.find(unopened, Wired):
            # Its gun and the way that it points both follow from where it stands.
            placing.remove(world, unopened)
            if now:
                fixtures.place(world, id, now)
        elif now:
            world.attach(unopened, Position(now))
        else:
            world.remove(unopened)
    _match_doors_to_locks(world, new)


def _match_doors_to_locks(world: World, new: Layout) -> None:
    """New ground has every locked door shut, even those whose locks the party has opened."""
    locked = {world.where(entity) for entity, _ in world.each(PlacedFixture)}
    opened = {}
    for point, id in new.fixtures:
        fixture = world.content[Fixture][id]
        if point not in locked and world.terrain.tile(point).id == fixture.tile:
            opened[point] = fixture.opens_to or world.tuning.floor
    world.terrain = world.terrain.changed(opened)


def _update_people(run: Run, world: World, changes: Iterator[Change], waypoints: dict[str, Point], dice: Dice) -> None:
    seen_to: set[Entity] = set()
    for id, was, now in changes:
        here = [entity for entity in _locals(world, id) if entity not in seen_to]
        if was is None:
            if now and _is_yet_to_come(run, world, id, now):
                seen_to.add(building.place_person(world, id, building.room_at(world, now, 1)[0], dice, waypoints))
            continue
        person = min(here, key=lambda entity: distance(_home(world, entity), was), default=None)
        if person is None or not world.is_up(person) or run.campaign.story.fates.get(id) == "moved":
            continue
        seen_to.add(person)
        if now:
            _move_house(world, person, now, waypoints)
        elif not run.campaign.war.is_facing(person) and not _is_called_for(run, id):
            _send_away(world, person)


def _is_called_for(run: Run, template: str) -> bool:
    """Someone who has been given a `when` drops out of the layout, but not out of a run in which it holds."""
    entry = run.content[Template].get(template)  # It may have gone from the data altogether.
    return entry is not None and entry.when is not None and holds(run, entry.when)


def _locals(world: World, template: str) -> list[Entity]:
    return [
        entity
        for entity, _ in world.each(Actor)
        if world.get(entity, Identity).template == template
        if not world.find(entity, Hero) and not world.find(entity, Follower)
    ]


def _home(world: World, person: Entity) -> Point:
    resident = world.find(person, Resident)
    return resident.work if resident else world.get(person, AiMemory).post


def _is_yet_to_come(run: Run, world: World, template: str, post: Point) -> bool:
    """Someone with a name is not made twice, nor brought back from the dead or from the party."""
    here = _locals(world, template)
    if run.content[Template][template].proper:
        return not here and template not in run.campaign.story.fates
    return all(_home(world, person) != post for person in here)


def _move_house(world: World, person: Entity, post: Point, waypoints: dict[str, Point]) -> None:
    template = world.content[Template][world.get(person, Identity).template]
    world.attach(person, AiMemory(post, patrol=building.patrol_of(template, waypoints)))
    world.detach(person, Resident)
    if not world.clock.fighting and world.where(person) != post:
        world.move(person, building.room_at(world, post, 1)[0])


def _send_away(world: World, person: Entity) -> None:
    grapples.let_go(world, person)
    detection.forget(world, person)
    possessions.send_away(world, person)

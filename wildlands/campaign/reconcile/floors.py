"""Brings a stored floor of a generated site up to date with the site's drawing.

What was generated stays as it is. The old drawing and today's are each laid over the floor: the heart where it lies,
and whatever is drawn outside it on a tile of its own. `layouts` then merges the two as it does for a drawn place.
"""

from wildlands.campaign.generated import making
from wildlands.campaign.reconcile import ground, layouts
from wildlands.campaign.run import Run
from wildlands.campaign.state import FloorNotes, GeneratedPlace, Layout
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, hearts
from wildlands.content.kinds.places.sites import Area, Generated, covers
from wildlands.core.grid.points import Point, add, offset
from wildlands.sim.components import Position
from wildlands.sim.snapshot import pack_tiles
from wildlands.sim.terrain import Kinds
from wildlands.sim.world import World
from wildlands.worldgen import sites
from wildlands.worldgen.blueprint import with_cast

Tiles = dict[Point, Point]  # from a tile of a drawing to the tile of the floor that stands for it


def bring_up_to_date(run: Run, world: World, site: Site, number: int) -> None:
    """Makes the designer's changes to one floor. It does nothing to one that was built from today's data."""
    place = run.campaign.places.generated[site.id]
    notes = place.floors[number]
    old = notes.drawing
    new = layouts.layout_of(run.content, site.id)
    notes.drawing = new
    if old is None:
        return

    old_heart = _heart_tiles(place, notes, old)
    old_tiles = old_heart | dict(notes.spots)
    if old != new:
        drift = ground.best_shift(old, ground.kinds_of(world, old), new, ground.kinds_of(world, new))
        _follow_the_drawing(place, notes, drift)
    recipe = making.recipe_of(run.content, site, place)
    if notes.shift and place.heart:
        recipe = recipe.model_copy(update={"heart": place.heart})
    new_heart = _heart_tiles(place, notes, new)
    _find_spots(run, world, site, recipe, number, new_heart)
    new_tiles = new_heart | dict(notes.spots)
    _renew_notes(run, site, recipe, notes, old_tiles, new_tiles)
    if old == new and old_tiles == new_tiles:
        return

    before = _laid_over(world, old, old_heart, old_tiles, world.terrain.kinds)
    bare = world.terrain.kinds.copy()
    kept = set(new_tiles.values())
    for (x, y), _ in before.fixtures:
        if (x, y) not in kept:
            bare[y, x] = world.terrain.palette.index[world.tuning.floor]
    after = _laid_over(world, new, new_heart, new_tiles, bare)
    shift = ground.redraw(world, before, after)
    layouts.update_contents(run, world, site, before, after, shift, notes.waypoints)


def _heart_tiles(place: GeneratedPlace, notes: FloorNotes, drawing: Layout) -> Tiles:
    """It is empty if the heart is on another floor."""
    if notes.shift is None or place.heart is None:
        return {}
    left, top, right, bottom = place.heart
    width, height = drawing.size
    columns = range(max(0, left), min(width, right + 1))
    rows = range(max(0, top), min(height, bottom + 1))
    return {(x, y): add((x, y), notes.shift) for y in rows for x in columns}


def _follow_the_drawing(place: GeneratedPlace, notes: FloorNotes, drift: Point) -> None:
    """All of a drawing may have moved, as when columns are added on the left. The floor has not."""
    notes.spots = [(add(drawn, drift), point) for drawn, point in notes.spots]
    if notes.shift and place.heart:
        notes.shift = offset(drift, notes.shift)
        place.heart = _moved(place.heart, drift)


def _moved(area: Area, by: Point) -> Area:
    return (*add(area[:2], by), *add(area[2:], by))


def _find_spots(run: Run, world: World, site: Site, recipe: Generated, number: int, heart: Tiles) -> None:
    """Whatever had a tile outside the heart keeps it, and whatever is new gets one."""
    place = run.campaign.places.generated[site.id]
    notes = place.floors[number]
    known = dict(notes.spots)
    entrance = world.setting.entrance
    goals = {"arrival": entrance, "front": entrance, "back": notes.back_way}
    notes.spots = []
    for spot, group in sites.groups_outside(run.content, site, recipe, number, place.count):
        drawn = group[0].at
        if drawn not in known:
            taken = {position.point for _, position in world.each(Position)}
            taken.update(known.values(), [notes.objective], heart.values())
            free = sites.FreeGround(world.terrain, entrance, taken)
            known[drawn] = free.take(goals.get(spot, notes.objective), by_the_arrival=spot == "arrival")
        notes.spots.append((drawn, known[drawn]))


def _renew_notes(run: Run, site: Site, recipe: Generated, notes: FloorNotes, old: Tiles, new: Tiles) -> None:
    """What the notes hold of the floor's own pieces is kept."""
    content = run.content
    plan = with_cast(content, site)
    from_the_drawing = set(old.values())
    notes.expected = [(point, id) for point, id in notes.expected if point not in from_the_drawing]
    for point, id in plan.people.items():
        if point in new and content[Template][id].when:
            notes.expected.append((new[point], id))
    notes.anchors |= {name: new[point] for name, point in site.anchors.items() if point in new}
    if notes.shift is None:
        return
    notes.waypoints |= {stop: new[point] for stop, point in plan.waypoints.items() if covers(recipe.heart, point)}
    if objective := hearts.objective(content, site, recipe):
        notes.objective = new[objective]


def _laid_over(world: World, drawing: Layout, heart: Tiles, tiles: Tiles, beneath: Kinds) -> Layout:
    """A layout of the whole floor, which has the drawing's marks, and the drawing's ground in the heart."""

    def here(marks: layouts.Marks) -> layouts.Marks:
        return [(tiles[point], id) for point, id in marks if point in tiles]

    terrain = world.terrain
    kinds = beneath.copy()
    plan = ground.kinds_of(world, drawing)
    with_ground = dict(heart)
    for point, id in drawing.fixtures:
        fixture = world.content[Fixture].get(world.content.current_id(Fixture, id) or id)
        if point in tiles and fixture and fixture.tile:
            with_ground[point] = tiles[point]
    for (drawn_x, drawn_y), (x, y) in with_ground.items():
        if plan[drawn_y, drawn_x] != ground.NO_TILE:
            kinds[y, x] = plan[drawn_y, drawn_x]
    ids, (packed,) = pack_tiles(terrain.palette, kinds)
    size = terrain.width, terrain.height
    marks = here(drawing.people), here(drawing.fixtures), here(drawing.caches)
    return Layout(size, ids, packed, world.setting.entrance, *marks)

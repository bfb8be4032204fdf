"""The tiles and the people that an ability covers when it is aimed at a point."""

from wildlands.combat.effects.occasion import Occasion, people_on
from wildlands.content.effects.abilities import Ability
from wildlands.core.grid.points import Point, distance, offset
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.systems import detection, line_of_fire, reactions
from wildlands.sim.world import World


def tiles(world: World, ability: Ability, origin: Point, aim: Point) -> tuple[Point, ...]:
    """The tiles that it covers. A line runs outward, and the first solid tile stops it."""
    match ability.shape:
        case "self":
            return (origin,)
        case "target":
            return (aim,)
        case "burst":
            return tuple(world.terrain.around(aim, ability.radius))
        case "line":
            return _line(world, origin, aim, ability)
        case "cone":
            direction = offset(origin, aim)
            near = world.terrain.around(origin, ability.range)
            return tuple(point for point in near if point != origin and reactions.in_arc(direction, origin, point))


def all_tiles(world: World, user: Entity, ability: Ability, aim: Point) -> tuple[Point, ...]:
    """As `tiles`, together with those that its further `marks` put where the user has just seen other enemies."""
    here = world.where(user)
    covered = tiles(world, ability, here, aim)
    if ability.marks == 1:
        return covered
    contacts = world.get(user, Awareness).contacts.values()
    known = [contact.point for contact in contacts if detection.is_fresh(world, contact)]
    in_range = [point for point in known if ability.least_range <= distance(here, point) <= ability.range]
    others = [point for point in in_range if point not in covered]
    others.sort(key=lambda point: distance(aim, point))
    for point in others[: ability.marks - 1]:
        covered += tiles(world, ability, here, point)
    return tuple(dict.fromkeys(covered))


def _line(world: World, origin: Point, aim: Point, ability: Ability) -> tuple[Point, ...]:
    covered = []
    for point in line_of_fire.flight_of(origin, aim):
        if point == origin:
            continue
        if distance(origin, point) > ability.range or not world.terrain.holds(point):
            break
        covered.append(point)
        tile = world.terrain.tile(point)
        if tile.solid and (tile.opaque or not ability.over_cover):
            break
    return tuple(covered)


def occasion(world: World, user: Entity, ability: Ability, aim: Point, covered: tuple[Point, ...]) -> Occasion:
    """The use of an ability over these tiles. A burst round the user leaves the user out."""
    here = world.where(user)
    people = people_on(world, covered)
    if ability.shape == "self":
        return Occasion.on(world, ability.name, user, user)
    if ability.shape == "burst":
        people = tuple(person for person in people if person != user or aim != here)
        radius = ability.radius if ability.marks == 1 else 0  # With several centres, it does not fade from any.
        return Occasion(world, ability.name, user, aim, aim, covered, people, radius=radius)
    if ability.shape == "target":
        standing = world.standing_at(aim)
        people = (standing,) if standing else people[:1]
    if ability.shape == "line":
        # A charge ends where its lane does.
        aim = next((point for point in reversed(covered) if world.terrain.is_open(point)), here)
    return Occasion(world, ability.name, user, here, aim, covered, people)

"""What the map shows, in words."""

import numpy as np

from wildlands.core.grammar import capital, counted
from wildlands.core.grid.cover import GOOD, SHELTER_NAMES
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point, add, distance, offset, points_of
from wildlands.core.grid.ways import direction_of
from wildlands.game.view.effects import Marking
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.game.view.ground.security import Cone
from wildlands.sim.rows import percent
from wildlands.ui.widgets.contacts import Contact, describe_activity, describe_footing, list_contacts

_MOST_SPOTS = 5
_MOST_SPOTS_BEYOND_ATTACK = 2
_MOST_WAYS_OFF = 3
_MOST_LANDMARKS = 16
_FAR = 12  # steps; a way that is clear for so many is called open
_NOTABLE_NOTICE = 0.05  # the least chance of being noticed that is worth a warning


def whereabouts(view: View, point: Point) -> str:
    """Returns where a point is from the player, in the words that `go` takes."""
    dx, dy = offset(view.here, point)
    legs = []
    if dx:
        legs.append(f"{abs(dx)} {'east' if dx > 0 else 'west'}")
    if dy:
        legs.append(f"{abs(dy)} {'south' if dy > 0 else 'north'}")
    return " ".join(legs) or "here"


def contacts(view: View) -> list[tuple[str, Point]]:
    """Returns everything marked on the map, enemies first. A command names one by its number here."""
    on_the_panel = list_contacts(view)
    listed = [(_describe_contact(view, contact), contact.point) for contact in on_the_panel]
    if view.campaign:
        already_listed = {(contact.name, contact.point) for contact in on_the_panel}
        for point, fixture in view.fixtures.items():
            name = view.story.name(fixture)
            if (name, point) not in already_listed:
                listed.append((f"{name}, {whereabouts(view, point)}", point))
    for point in view.breakables.drums:
        if tile := view.tile(point):
            listed.append((f"{tile.name}, explodes, {whereabouts(view, point)}", point))
    for objective in view.tactics.objectives:
        nearest = min(objective.zone, key=lambda point: distance(view.here, point))
        listed.append((f"the green tiles, {whereabouts(view, nearest)}", nearest))
    for warned in view.tactics.coming:
        if warned.tiles:
            nearest = min(warned.tiles, key=lambda point: distance(view.here, point))
            listed.append((f"{warned.name}, still to come, {whereabouts(view, nearest)}", nearest))
    return listed


def numbered_contacts(view: View) -> list[str]:
    """Returns a line for each contact, with the number that commands take."""
    return [f"{number}. {words}." for number, (words, _) in enumerate(contacts(view), 1)]


def _describe_contact(view: View, contact: Contact) -> str:
    if contact.enemy:
        return _describe_enemy(view, contact.enemy)
    return f"{contact.name}, {_kind_of(view, contact)}{whereabouts(view, contact.point)}"


def _kind_of(view: View, contact: Contact) -> str:
    """Returns in words what the map says with a glyph or a colour."""
    if contact.kind:
        return f"{contact.kind}, "
    for figure in view.figures:
        if figure.point == contact.point and contact.name.startswith(figure.name):
            return "with you, " if figure.relation == "party" else f"{figure.relation}, "
    return ""


def _describe_enemy(view: View, enemy: Figure) -> str:
    their_cover = SHELTER_NAMES[view.cover(enemy.point, view.here)]
    facts = [enemy.name, whereabouts(view, enemy.point), enemy.stance, their_cover, describe_activity(view, enemy)]
    if enemy.alertness == "unaware":
        facts.append(f"facing {COMPASS[enemy.facing]}")
    return f"{', '.join(facts)}. {_describe_odds(view, enemy)}"


def _describe_odds(view: View, enemy: Figure) -> str:
    attacks = view.attacks(enemy.id)
    our_chance = view.chance(attacks[0]) if attacks else -1
    odds = f"You hit {percent(our_chance)}" if our_chance >= 0 else "Out of your reach"
    their_chance = view.hazards.exposure_at(view.here).get(enemy.id)
    if not their_chance:
        return odds
    odds += f"; they hit {percent(their_chance)}"
    own_cover = view.cover(view.here, enemy.point)
    if own_cover > GOOD:  # They have no line of fire.
        return f"{odds} with a charge"
    return f"{odds}, and you have {SHELTER_NAMES[own_cover]}"


def around(view: View) -> str:
    """Returns how far one could walk each way, and what is there."""
    ways = [f"{name} {_describe_way(view, direction)}" for name, direction in zip(COMPASS, DIRECTIONS, strict=True)]
    underfoot = view.tile(view.here)
    place = ", ".join(filter(None, [underfoot.name if underfoot else "the ground", describe_footing(view, view.here)]))
    return f"You are on {place}. Steps: {'; '.join(ways)}."


def _describe_way(view: View, direction: Point) -> str:
    point = view.here
    for steps in range(_FAR):
        before, point = point, add(point, direction)
        obstacle = _obstacle_at(view, before, point)
        if obstacle is not None:
            return f"{steps} then {obstacle}" if steps else obstacle
    return "open"


def _obstacle_at(view: View, before: Point, point: Point) -> str | None:
    if not view.holds(point):
        return "the edge"
    tile = view.tile(point)
    if tile is None:
        return "unseen"
    ways = view.tactics.ways
    if tile.solid:
        can_vault = ways.toll(before, add(point, offset(before, point))) is not None
        return f"{tile.name} to vault" if can_vault else tile.name
    toll = ways.toll(before, point)
    if toll is None:
        return f"{tile.name}, too high"
    if toll:
        return "a drop"
    return tile.name if tile.ladder else None


def landmarks(view: View) -> dict[str, Point]:
    """Returns the nearest known tile of each kind, nearest first."""
    ys, xs = np.indices(view.chart.shape)
    by_distance = np.hypot(xs - view.here[0], ys - view.here[1]).argsort(axis=None, kind="stable")
    _, first_of_each_kind = np.unique(view.chart.take(by_distance), return_index=True)
    found: dict[str, Point] = {}
    for index in by_distance[np.sort(first_of_each_kind)]:
        point = int(xs.take(index)), int(ys.take(index))
        if tile := view.tile(point):
            found.setdefault(tile.name, point)
    return found


def nearest_landmarks(view: View) -> str:
    """Returns one sentence that says where the nearest landmarks are."""
    places = [f"{name}, {whereabouts(view, point)}" for name, point in landmarks(view).items()]
    return f"Nearest: {'; '.join(places[:_MOST_LANDMARKS])}."


def warnings(view: View) -> list[str]:
    """Returns the dangers that the map marks near the player: hazards, fire, clouds and risky steps."""
    found = [f"You are in {hazard.name}." for hazard in view.bad_ground.hazards if hazard.covers(view.here)]
    found += [_describe_marking(view, marking) for marking in view.effects.markings if marking.tiles]
    found += _fire_and_clouds(view)
    found += [_describe_cone(view, cone) for cone in view.cones]
    found += _lookouts(view)
    risky_steps = _risky_steps(view)
    if risky_steps:
        found.append(f"A step {'; '.join(risky_steps)}.")
    return found


def _describe_marking(view: View, marking: Marking) -> str:
    """Says where a wind-up will land. If that is on the player, it gives the nearest ways off."""
    lands = f"{capital(marking.title)} lands {marking.timing} on {counted(len(marking.tiles), 'tile')}"
    if view.here not in marking.tiles:
        nearest = min(marking.tiles, key=lambda point: distance(view.here, point))
        return f"{lands}. The nearest is {whereabouts(view, nearest)}."
    if marking.ability.tripped:
        return f"{lands}, and you are on one. You are safe while you keep still."
    costs = view.tactics.overlay("reach")
    safe = sorted((point for point in costs if not view.effects.marking_at(point)), key=costs.__getitem__)
    ways_off = "; ".join(whereabouts(view, point) for point in safe[:_MOST_WAYS_OFF])
    return f"{lands}, and you are on one. Safe: {ways_off or 'nowhere in reach'}."


def _fire_and_clouds(view: View) -> list[str]:
    elements = view.elements
    found = []
    if flames := elements.nearest_fire(view.here):
        found.append(f"Fire on {counted(len(elements.burning), 'tile')}. The nearest: {whereabouts(view, flames)}.")
    found += [f"{capital(kind.name)}: {whereabouts(view, at)}." for kind, at in elements.nearest_clouds(view.here)]
    if found and elements.wind:
        found.append(f"There is {elements.wind_in_words}.")
    for way, direction in zip(COMPASS, DIRECTIONS, strict=True):
        beside = add(view.here, direction)
        if view.holds(beside) and (hazard := view.bad_ground.at(beside)):
            found.append(f"A step {way} is in {hazard.name}.")
    return found


def _describe_cone(view: View, cone: Cone) -> str:
    def nearest(tiles: frozenset[Point]) -> str:
        if not tiles:
            return "nothing that you know of"
        point = min(tiles, key=lambda point: (distance(view.here, point), point))
        return "you" if point == view.here else f"as near as {whereabouts(view, point)}"

    where = whereabouts(view, cone.origin)
    return f"The {cone.name}, {where}, covers {nearest(cone.now)}. Next round it covers {nearest(cone.next)}."


def _lookouts(view: View) -> list[str]:
    """Says how near each enemy's arc or gaze comes, and where each patrol is going."""
    lookouts = view.lookouts
    gazes = [(arc, "watches") for arc in lookouts.arcs if arc.who.relation == "enemy"]
    gazes += [(cone, "is looking at") for cone in lookouts.cones]
    found = []
    for gaze, verb in gazes:
        if tiles := points_of(gaze.tiles):
            nearest = min(tiles, key=lambda point: distance(view.here, point))
            ground = "your tile" if nearest == view.here else f"ground as near as {whereabouts(view, nearest)}"
            found.append(f"{capital(gaze.who.name)} {verb} {ground}.")
    for guard, path in lookouts.patrols:
        if len(path) > 1:
            found.append(f"{capital(guard.name)} is on patrol, toward {whereabouts(view, path[-1])}.")
    return found


def _risky_steps(view: View) -> list[str]:
    hazards = view.hazards
    risky = []
    for point, risk in view.tactics.next_steps.items():
        way = COMPASS[DIRECTIONS.index(direction_of(view.here, point))]
        if hazards.is_notable(risk.fired_on):
            risky.append(f"{way} draws fire {hazards.percent(risk.fired_on)}")
        elif risk.noticed >= _NOTABLE_NOTICE:
            risky.append(f"{way} is noticed {hazards.percent(risk.noticed)}")
    return risky


def cover(view: View) -> list[str]:
    """Returns a line for each of the safest tiles in reach this turn."""
    if not view.enemies:
        return ["There is no enemy in view to take cover from."]
    danger = view.tactics.overlay("danger")
    covers = view.tactics.overlay("cover")
    costs = view.tactics.overlay("reach")
    safest = sorted(danger, key=lambda point: (round(danger[point], 2), -covers[point], costs[point], point))
    # Hiding places are few in the list, so that there is room for tiles from which one can still shoot.
    beyond_attack = [point for point in safest if covers[point] > GOOD]
    within_attack = [point for point in safest if covers[point] <= GOOD]
    spots = beyond_attack[:_MOST_SPOTS_BEYOND_ATTACK] + within_attack
    return [
        f"{whereabouts(view, point)}: {SHELTER_NAMES[int(covers[point])]}, {costs[point]} AP, "
        f"{view.hazards.percent(danger[point])} to be hit there."
        for point in spots[:_MOST_SPOTS]
    ]

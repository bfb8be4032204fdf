"""What the map shows, in words."""

from itertools import count

import numpy as np

from wildlands.core.grid.cover import GOOD, SHELTER_NAMES
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point, distance, offset
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.rows import percent
from wildlands.ui.widgets import panels

_MOST_SPOTS = 5
_FAR = 12  # steps


def whereabouts(view: View, point: Point) -> str:
    """In the words that `go` takes."""
    dx, dy = offset(view.here, point)
    legs = [f"{abs(dx)} {'east' if dx > 0 else 'west'}"] * bool(dx) + [
        f"{abs(dy)} {'south' if dy > 0 else 'north'}"
    ] * bool(dy)
    return " ".join(legs) or "here"


def contacts(view: View) -> list[tuple[str, Point]]:
    """Everything marked on the map, enemies first. A command names one by its number here."""
    listed = []
    for (glyph, _), name, point, enemy in panels.contacts(view):
        who = next((who for who in view.figures if who.point == point and name.startswith(who.name)), None)
        what = {"? ": "last known ", "% ": "body to search, ", "* ": "to take, "}.get(glyph, "")
        what = what or (f"{'with you' if who.relation == 'party' else who.relation}, " if who else "")
        listed.append((_enemy(view, enemy) if enemy else f"{name}, {what}{whereabouts(view, point)}", point))
    on_the_panel = {(name, point) for _, name, point, _ in panels.contacts(view)}
    for point, fixture in view.fixtures.items() if view.campaign else ():
        if (name := view.story.name(fixture), point) not in on_the_panel:
            listed.append((f"{name}, {whereabouts(view, point)}", point))
    for objective in view.tactics.objectives:
        nearest = min(objective.zone, key=lambda point: distance(view.here, point))
        listed.append((f"the green tiles, {whereabouts(view, nearest)}", nearest))
    return listed


def _enemy(view: View, enemy: Figure) -> str:
    attacks, theirs = view.attacks(enemy.id), view.hazards.exposure_at(view.here).get(enemy.id)
    ours = view.chance(attacks[0]) if attacks else -1
    their_cover = SHELTER_NAMES[view.cover(enemy.point, view.here)]
    facts = [enemy.name, whereabouts(view, enemy.point), enemy.stance, their_cover]
    facts += [panels.doing(view, enemy), *[f"facing {COMPASS[enemy.facing]}"] * (enemy.alertness == "unaware")]
    odds = f"You hit {percent(ours)}" if ours >= 0 else "Out of your reach"
    if theirs:
        own_cover = view.cover(view.here, enemy.point)
        odds += f"; they hit {percent(theirs)}"
        odds += f", and you have {SHELTER_NAMES[own_cover]}" if own_cover <= GOOD else " with a charge"
    return f"{', '.join(facts)}. {odds}"


def around(view: View) -> str:
    """How far one could walk each way, and what is there."""
    ways = []
    for name, (dx, dy) in zip(COMPASS, DIRECTIONS, strict=True):
        for steps in count():
            point = view.here[0] + dx * (steps + 1), view.here[1] + dy * (steps + 1)
            if (tile := view.tile(point)) is None or tile.solid or steps == _FAR:
                end = "the edge" if not view.holds(point) else tile.name if tile else "unseen"
                ways.append(f"{name} open" if steps == _FAR else f"{name} {f'{steps} then ' * bool(steps)}{end}")
                break
    underfoot = view.tile(view.here)
    return f"You are on {underfoot.name if underfoot else 'the ground'}. Steps: {'; '.join(ways)}."


def landmarks(view: View) -> dict[str, Point]:
    """The nearest known tile of each kind, nearest first."""
    ys, xs = np.indices(view.chart.shape)
    order = np.hypot(xs - view.here[0], ys - view.here[1]).argsort(axis=None, kind="stable")
    firsts = order[np.sort(np.unique(view.chart.take(order), return_index=True)[1])]
    points = [(int(xs.take(n)), int(ys.take(n))) for n in firsts]
    found: dict[str, Point] = {}
    for point in points:
        if tile := view.tile(point):
            found.setdefault(tile.name, point)
    return found


def warnings(view: View) -> list[str]:
    """What the map marks beside the player."""
    found = [f"You are in the blast of the {device.name}." for device in view.devices if view.here in device.blast]
    hazards, risky = view.hazards, []
    for point, risk in view.tactics.next_steps.items():
        way = COMPASS[DIRECTIONS.index(offset(view.here, point))]
        if hazards.is_notable(risk.fired_on):
            risky.append(f"{way} draws fire {hazards.percent(risk.fired_on)}")
        elif risk.noticed >= 0.05:
            risky.append(f"{way} is noticed {hazards.percent(risk.noticed)}")
    smoke = sorted((distance(view.here, point), point) for point in view.smoke if view.visible[point[::-1]])
    found += [f"Smoke: {whereabouts(view, point)}." for _, point in smoke[:1]]
    return found + [f"A step {steps}." for steps in ["; ".join(risky)] if steps]


def cover(view: View) -> list[str]:
    """The safest tiles in reach this turn."""
    if not view.enemies:
        return ["There is no enemy in view to take cover from."]
    danger, covers, costs = (view.tactics.overlay(kind) for kind in ("danger", "cover", "reach"))
    best = sorted(danger, key=lambda point: (round(danger[point], 2), -covers[point], costs[point], point))
    beyond_attack = [point for point in best if covers[point] > GOOD]
    sheltered = beyond_attack[:2] + [point for point in best if covers[point] <= GOOD]
    return [
        f"{whereabouts(view, point)}: {SHELTER_NAMES[int(covers[point])]}, {costs[point]} AP, "
        f"{view.hazards.percent(danger[point])} to be hit there."
        for point in sheltered[:_MOST_SPOTS]
    ]

"""Lays the plan on the graph of areas: where the objective is, and which of the possible links are made."""

import heapq
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from math import dist

from wildlands.core.grid.points import Point, add
from wildlands.worldgen.blueprint import NOWHERE
from wildlands.worldgen.canvas import Canvas, Link, Rejected
from wildlands.worldgen.floor import Area, GateKind, SideRoom
from wildlands.worldgen.generators.shapes import shuffled
from wildlands.worldgen.steps.plan import Plan

_GOALS_TRIED = 8
_SMALLEST_GOAL = 20  # tiles
_SMALLEST_START = 16
_LARGEST_SIDE_ROOM = 70
_WIDE = 40  # pairs of touching tiles, for an open border that both ways may cross
_STEP_COST = 0.3  # of a tile between the arrival and the front entrance
_SHARED_YARD = 4  # what it costs the back way to cross a yard that the front way crosses too
_SIDE_GATES: dict[SideRoom, GateKind | None] = {"vault": "locked", "risk": None, "secret": "hidden"}

Route = list[Link]


@dataclass
class Joining:
    """The links that are to be made."""

    front: Route
    back: Route
    links: list[Link] = field(default_factory=list)  # all of them, the routes' first
    closings: dict[Link, GateKind] = field(default_factory=dict)


class _Graph:
    """The areas and all their possible links, each with a cost that makes natural doors likelier than odd ones."""

    def __init__(self, canvas: Canvas) -> None:
        self.areas = canvas.floor.areas
        self.links_of: dict[Area, list[Link]] = {area: [] for area in self.areas}
        self.costs: dict[Link, float] = {}
        self.arrival = NOWHERE
        for link in canvas.links:
            self.links_of[link.a].append(link)
            self.links_of[link.b].append(link)
            self.costs[link] = _base_cost(link) + canvas.dice.fraction()

    def route(self, start: Area, goal: Area, other_way: Route) -> Route | None:
        """The cheapest way that shares no door, room or passage with another. It is never just one door."""
        crossed = {end for link in other_way for end in (link.a, link.b)} - {start, goal}
        queue: list[tuple[float, int, Area, Route]] = [(0.0, 0, start, [])]
        settled = {area for area in crossed if area.kind in ("room", "passage")}
        pushed = 0
        while queue:
            spent, _, area, way = heapq.heappop(queue)
            if area is goal:
                return way
            if area in settled:
                continue
            settled.add(area)
            if area in crossed:
                spent += _SHARED_YARD
            for link in self.links_of[area]:
                is_straight_in = is_way_in(link) and link.other(area) is goal
                is_wide = link.kind == "open" and len(link.spots) >= _WIDE
                if (is_wide or link not in other_way) and not is_straight_in:
                    pushed += 1
                    cost = self.costs[link] + self._detour(link, is_front=not other_way)
                    heapq.heappush(queue, (spent + cost, pushed, link.other(area), [*way, link]))
        return None

    def _detour(self, link: Link, *, is_front: bool) -> float:
        """The front entrance is the one that the arrival faces, so that the front way leads through the place."""
        if is_front and "outside" in (link.a.kind, link.b.kind):
            return _STEP_COST * dist(link.spots[len(link.spots) // 2][1], self.arrival)
        return 0


def _base_cost(link: Link) -> float:
    kinds = {link.a.kind, link.b.kind}
    if link.kind == "open":
        return 0
    if "outside" in kinds:
        return 4
    if kinds == {"room"}:
        return 2
    return 0.5


def joined_to(start: Area, links: Iterable[Link], without: Collection[Area] = ()) -> list[Area]:
    """The areas that these links lead to from the start, the fewest links away first."""
    beside: dict[Area, list[Area]] = {}
    for link in links:
        beside.setdefault(link.a, []).append(link.b)
        beside.setdefault(link.b, []).append(link.a)
    found = [start]
    for area in found:  # The list grows as it is read.
        for other in beside.get(area, ()):
            if other not in found and other not in without:
                found.append(other)
    return found


def fit_plan(canvas: Canvas, plan: Plan) -> Joining:
    """Gives areas their roles, and chooses the links. Raises `Rejected` if the layout cannot hold the plan."""
    graph = _Graph(canvas)
    start = _choose_start(canvas, graph)
    start.role = "start"
    graph.arrival = canvas.floor.blueprint.arrival
    joining = _choose_goal(canvas, graph, start)
    for route, closing in zip((joining.front, joining.back), plan.closings, strict=True):
        closable = [link for link in route if link.closable]
        if closing and closable:
            joining.closings[closable[-1]] = closing
    for role in plan.side_rooms:
        _add_side_room(canvas, graph, joining, role)
    _join_the_rest(canvas, graph, joining)
    _add_loops(canvas, joining, plan)
    return joining


def _choose_start(canvas: Canvas, graph: _Graph) -> Area:
    """Sets the arrival: at the edge of the land, or by the stairs in a room. It is far from any heart."""
    floor = canvas.floor
    spots: list[tuple[Point, Area]] = []
    for area in graph.areas:
        if len(area.cells) < _SMALLEST_START or len(graph.links_of[area]) < 2:
            continue
        if area.kind == "outside":
            spots += [(cell, area) for cell in area.cells if _is_at_the_edge(canvas, cell)]
        elif area.kind == "room" and not canvas.on_the_ground and area is not _heart_area(canvas):
            spots.append((area.centre, area))
    if not spots:
        raise Rejected("there was nowhere to arrive")
    middle = floor.heart_corner or (canvas.width // 2, canvas.height // 2)
    spots.sort(key=lambda spot: -dist(spot[0], middle))
    floor.blueprint.arrival, start = canvas.dice.pick(spots[: len(spots) // 3 + 1])
    return start


def _is_at_the_edge(canvas: Canvas, cell: Point) -> bool:
    return min(cell[0], cell[1], canvas.width - 1 - cell[0], canvas.height - 1 - cell[1]) == 1


def _heart_area(canvas: Canvas) -> Area | None:
    corner = canvas.floor.heart_corner
    if corner is None:
        return None
    x, y = add(corner, (-1, -1))
    area: Area = canvas.floor.areas[canvas.labels.item(y, x)]
    return area


def _choose_goal(canvas: Canvas, graph: _Graph, start: Area) -> Joining:
    """The objective is in the heart, or else in a large room far from the arrival, to which there are two ways."""
    arrival = canvas.floor.blueprint.arrival
    rooms = [area for area in graph.areas if area.kind == "room" and len(area.cells) >= _SMALLEST_GOAL]
    rooms.sort(key=lambda area: -dist(area.cells[len(area.cells) // 2], arrival) * (1 + canvas.dice.fraction() / 2))
    heart = _heart_area(canvas)
    if heart:
        rooms = [heart]
    for goal in rooms[:_GOALS_TRIED]:
        front = graph.route(start, goal, [])
        back = graph.route(start, goal, front) if front else None
        if front and back:
            goal.role = "goal"
            return Joining(front, back, [*front, *back])
    raise Rejected("no room had two ways to it")


def _add_side_room(canvas: Canvas, graph: _Graph, joining: Joining, role: SideRoom) -> None:
    """Makes a dead end of a room that nothing else needs. A layout with no such room goes without."""
    start = canvas.area_with("start")
    in_use = {end for link in joining.links for end in (link.a, link.b)}
    set_aside = [area for area in graph.areas if area.role not in (None, "start")]
    reachable = len(joined_to(start, canvas.links, set_aside))
    for area in shuffled(graph.areas, canvas.dice):
        links = graph.links_of[area]
        if area.kind != "room" or area in in_use or len(area.cells) > _LARGEST_SIDE_ROOM:
            continue
        doors = [link for link in links if link.closable and link.other(area) not in set_aside]
        doors = [link for link in doors if not is_way_in(link)]
        if not doors or any(link.kind == "open" for link in links):
            continue
        if len(joined_to(start, canvas.links, [*set_aside, area])) != reachable - 1:
            continue
        door = min(doors, key=graph.costs.__getitem__)
        area.role = role
        joining.links.append(door)
        closing = _SIDE_GATES[role]
        if closing:
            joining.closings[door] = closing
        return


def _is_ordinary(link: Link) -> bool:
    """Whether a link may be made without adding a way to the goal or to a side room."""
    return link.a.role in (None, "start") and link.b.role in (None, "start")


def _join_the_rest(canvas: Canvas, graph: _Graph, joining: Joining) -> None:
    """Adds the cheapest links until all is joined, as Kruskal's algorithm does."""
    joining.links += [link for link in canvas.links if link.kind == "open" and link not in joining.links]
    groups = {area: {area} for area in graph.areas}

    def merge(link: Link) -> None:
        merged = groups[link.a] | groups[link.b]
        groups.update(dict.fromkeys(merged, merged))

    for link in joining.links:
        merge(link)
    unused = [link for link in canvas.links if link not in joining.links]
    # A room that can be entered only through the goal gets its door last of all.
    for link in sorted(unused, key=lambda link: (not _is_ordinary(link), graph.costs[link])):
        is_to_a_side_room = link.a.role in _SIDE_GATES or link.b.role in _SIDE_GATES
        if link.b not in groups[link.a] and not is_to_a_side_room:
            joining.links.append(link)
            merge(link)


def is_way_in(link: Link) -> bool:
    """Whether a link is a made entrance from the land outside."""
    return link.kind != "open" and "outside" in (link.a.kind, link.b.kind)


def _add_loops(canvas: Canvas, joining: Joining, plan: Plan) -> None:
    """Adds the plan's other entrances, and its extra doors within."""
    entrances = plan.ways_in - sum(map(is_way_in, joining.links))
    loops = plan.loops
    for link in shuffled(canvas.links, canvas.dice):
        if link in joining.links or not _is_ordinary(link):
            continue
        if is_way_in(link) and entrances > 0:
            joining.links.append(link)
            entrances -= 1
        elif not is_way_in(link) and loops > 0:
            joining.links.append(link)
            loops -= 1

"""Going somewhere in one key: across the overworld, straight on, or to someone or something."""

from wildlands.campaign.orders import Address, Leave, Travel
from wildlands.core.grid.points import Point, add, distance, offset
from wildlands.game.view.field import View
from wildlands.game.view.figures import Heap
from wildlands.sim.components import Entity
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.field.looting import Looting
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane

_TRIES = 8  # at catching up with someone who is walking about


def travel(session: Session, goal: Point) -> None:
    """Crosses the overworld to a cell, and stops at the first meeting."""
    campaign = session.view.campaign
    assert campaign
    way = session.view.story.way_to(goal)
    session.notice = "" if way or goal == campaign.cell else "You know of no safe way there."
    path = way.path if way else []
    session.destination = goal
    with session.as_one_act():
        for cell in path:
            if not campaign.travelling or campaign.conversation:
                return
            if not session.order(Travel(offset(campaign.cell, cell))):
                return


def set_off(session: Session, goal: Point) -> None:
    """Travels to a cell of the overworld from wherever the party is, leaving any local map first."""
    campaign = session.view.campaign
    if campaign and (campaign.travelling or session.order(Leave())):
        travel(session, goal)


def walk_to(session: Session, point: Point) -> None:
    """Walks to a tile, or to one beside it if it cannot be stood on."""
    tactics = session.view.tactics
    path = [leg.point for leg in tactics.route(point).legs] or tactics.way_beside(point)
    session.notice = "" if path else "You know of no way there."
    walk(session, path)


def run(session: Session, direction: Point) -> None:
    """Walks straight on, until a wall, a door, a ledge, a hazard, a side passage, a person or a find."""
    path = _straight_path(session.view, direction)
    session.notice = "" if path else "There is no room to run that way."
    walk(session, path)


def _straight_path(view: View, direction: Point) -> list[Point]:
    obstacles = {who.point for who in view.figures if who.state == "up"}
    obstacles |= {device.point for device in view.devices}
    finds = [*(heap.point for heap in view.heaps), *view.fixtures]
    new_finds = [find for find in finds if distance(view.here, find) > 1]
    path: list[Point] = []
    point = view.here
    while True:
        before, point = point, add(point, direction)
        tile = view.tile(point)
        if not tile or tile.solid or point in obstacles or view.tactics.ways.toll(before, point) != 0:
            return path
        hazard = view.hazard_map.at(point)
        if path and hazard and hazard.kind != "blast":  # The walk itself asks about a blast.
            return path
        path.append(point)
        is_beside_a_find = any(distance(point, find) <= 1 for find in new_finds)
        if is_beside_a_find or _ends_at_an_opening(view, path, direction):
            return path


def _ends_at_an_opening(view: View, path: list[Point], direction: Point) -> bool:
    """Says whether a wall that ran beside the two steps before the last has ended, on either hand."""
    if len(path) < 3:
        return False
    across, down = direction
    for side in ((-down, across), (down, -across)):
        walls = [_is_wall(view, add(point, side)) for point in path[-3:]]
        if walls == [True, True, False]:
            return True
    return False


def _is_wall(view: View, point: Point) -> bool:
    tile = view.tile(point)
    return tile is not None and not tile.passable


class Running(Screen):
    """Asks which way to run, for a keyboard that cannot send Shift with an arrow."""

    overlay = True
    playing = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session

    def draw(self, pane: Pane) -> None:
        """Draws the question in a box of one line."""
        pane.centred(44, 3).box("Run").hints(0, [("arrows", "which way?"), ("Esc", "back")])

    def press(self, key: str) -> None:
        """Runs on a direction. Any other key only closes the question."""
        self.close()
        if key in MOVES:
            run(self._session, MOVES[key])


def visit(session: Session, entity: Entity) -> None:
    """Walks up to a person or a fixture, and addresses them.

    It stops on stepping into closed ground. Asking again goes on.
    """
    campaign = session.view.campaign
    assert campaign
    was_trespassing = campaign.trespass
    for _ in range(_TRIES):
        view = session.view
        there = _whereabouts(view, entity)
        if there is None or (campaign.trespass and not was_trespassing):
            session.notice = session.notice or "You stop."
            return
        if distance(view.here, there) <= 1:
            break
        path = view.tactics.way_beside(there)
        if not path:
            break
        if not walk(session, path):
            return
        if session.view.fighting or session.game.outcome or campaign.conversation:
            return
    assert there is not None
    view = session.view
    if view.quote(Address(entity)).refusal and distance(view.here, there) > 1:
        session.notice = f"You know of no open way to {view.story.name(entity)}."
    else:
        session.order(Address(entity))


def _whereabouts(view: View, entity: Entity) -> Point | None:
    people = view.story.directory()
    if entity in people:
        _, _, point = people[entity]
        return point
    fixture_points = {fixture: point for point, fixture in view.fixtures.items()}
    return fixture_points.get(entity)


def search(session: Session, heap: Heap) -> None:
    """Walks up to a heap or a body, and opens the list of what is within reach."""
    is_far = distance(session.view.here, heap.point) > 1
    if is_far and not walk(session, session.view.tactics.way_beside(heap.point)):
        return
    if distance(session.view.here, heap.point) <= 1:
        session.searched.add(heap.id)
        session.app.open(Looting(session))
    else:
        session.notice = session.notice or f"You know of no open way to the {heap.name}."

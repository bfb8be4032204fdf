"""Going somewhere in one key: across the overworld, straight on, or to someone or something."""

from wildlands.campaign.orders import Address, Leave, Travel
from wildlands.core.grid.points import Point, add, distance, offset
from wildlands.game.view.figures import Heap
from wildlands.sim.components import Entity
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.field.looting import Looting
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane

_TRIES = 8  # at catching up with someone who is walking about


def travel(session: Session, goal: Point) -> None:
    """Stops at the first meeting."""
    campaign = session.view.campaign
    assert campaign
    way = session.view.story.way_to(goal)
    session.notice = "" if way or goal == campaign.cell else "You know of no safe way there."
    with session.as_one_act():
        for cell in way.path if way else ():
            if not (campaign.travelling and session.order(Travel(offset(campaign.cell, cell)))):
                return


def walk_to(session: Session, point: Point) -> None:
    """Or to the tile beside it, if it cannot be stood on."""
    tactics = session.view.tactics
    path = [leg.point for leg in tactics.route(point).legs] or tactics.way_beside(point)
    session.notice = "" if path else "You know of no way there."
    session.walk(path)


def run(session: Session, way: Point) -> None:
    """Straight on, until a wall, a door, a side passage, a person or something lying there."""
    view, point, path = session.view, session.view.here, list[Point]()
    taken = {*(who.point for who in view.figures if who.state == "up"), *(device.point for device in view.devices)}
    finds = [*(heap.point for heap in view.heaps), *view.fixtures]

    def walls(at: Point) -> list[bool]:
        sides = (add(at, (-way[1], way[0])), add(at, (way[1], -way[0])))
        return [bool((tile := view.tile(side)) and not tile.passable) for side in sides]

    while (tile := view.tile(point := add(point, way))) and not tile.solid and point not in taken:
        opening = len(path) > 1 and any(
            a and b and not c for a, b, c in zip(*map(walls, (*path[-2:], point)), strict=True)
        )
        path.append(point)
        if opening or any(distance(point, find) <= 1 < distance(view.here, find) for find in finds):
            break
    session.notice = "" if path else "There is no room to run that way."
    session.walk(path)


class Running(Screen):
    overlay = playing = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session

    def draw(self, pane: Pane) -> None:
        pane.centred(44, 3).box("Run").hints(0, [("arrows", "which way?"), ("Esc", "back")])

    def press(self, key: str) -> None:
        self.close()
        if key in MOVES:
            run(self._session, MOVES[key])


def set_off(session: Session, goal: Point) -> None:
    """For a cell of the overworld, from wherever the party is."""
    if session.view.campaign and (session.view.campaign.travelling or session.order(Leave())):
        travel(session, goal)


def visit(session: Session, entity: Entity) -> None:
    """Stops on stepping into closed ground. Asking again goes on."""
    campaign = session.view.campaign
    assert campaign
    trespassing = campaign.trespass
    for _ in range(_TRIES):
        view = session.view
        points = {e: point for point, e in view.fixtures.items()} | {
            e: who[2] for e, who in view.story.directory().items()
        }
        if entity not in points or (campaign.trespass and not trespassing):
            session.notice = session.notice or "You stop."
            return
        there = points[entity]
        if distance(view.here, there) <= 1 or not (path := view.tactics.way_beside(there)):
            break
        if not session.walk(path):
            return
        if session.view.fighting or session.game.outcome or campaign.conversation:
            return
    far = session.view.quote(Address(entity)).refusal and distance(session.view.here, there) > 1
    if far:
        session.notice = f"You know of no open way to {session.view.story.name(entity)}."
    else:
        session.order(Address(entity))


def search(session: Session, heap: Heap) -> None:
    far = distance(session.view.here, heap.point) > 1
    if far and not session.walk(session.view.tactics.way_beside(heap.point)):
        return
    if distance(session.view.here, heap.point) <= 1:
        session.searched.add(heap.id)
        session.app.open(Looting(session))
    else:
        session.notice = session.notice or f"You know of no open way to the {heap.name}."

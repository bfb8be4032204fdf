"""Going somewhere in one key: across the overworld, to someone or something, or into the unknown."""

from functools import partial

import numpy as np

from wildlands.campaign.orders import Address, Leave, Rest, Travel
from wildlands.content.people import Template
from wildlands.content.places import Town
from wildlands.game.view import Heap, View
from wildlands.grid.points import Mask, Point, add, distance, offset
from wildlands.sim.components import Entity
from wildlands.ui import panels
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.pane import Pane
from wildlands.ui.screens.items import Looting
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.screens.session import Session

_TRIES = 8  # at catching up with someone who is walking about
_STRIDE = 4  # steps, before it looks again at what has come into view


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


def rest(session: Session) -> None:
    """In a town it lasts until dawn, and the army does not wait."""
    view = session.view
    if view.quote(Rest()).refusal:
        session.order(Rest())
        return
    hours = view.story.hours_of_rest
    label = f"Rest until dawn, in {hours} hours" if isinstance(view.story.place, Town) else f"Rest for {hours} hours"
    ways = [Entry(label, partial(session.order, Rest()), key="R"), Entry("Stay up", bool)]
    session.app.open(Menu(session.app, f"{view.war.countdown.to_fall} days are left", ways))


def recover(session: Session) -> None:
    """A disabled limb needs a surgeon, so it is not waited for."""

    def hurt() -> int:
        view = session.view
        party = (view.story.hero, *(member.id for member in view.story.members()))
        return sum(part.most - part.hp for member in party for part in view.status(member).parts if part.hp)

    def sleep() -> None:
        with session.as_one_act():
            while before := hurt():
                told = session.game.told
                if not session.order(Rest()) or hurt() >= before or session.view.fighting or session.game.outcome:
                    return
                if any(line.tone != "good" for line in session.lines_since(told)):
                    return

    if refusal := session.view.quote(Rest()).refusal if hurt() else "Nobody has a wound that rest would mend.":
        session.notice = refusal
    else:
        title = f"{session.view.war.countdown.to_fall} days are left. Any news will wake you"
        session.app.open(Menu(session.app, title, [Entry("Rest until healed", sleep, key="H"), Entry("Stay up", bool)]))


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
        session.walk(path)
        if session.view.fighting or session.game.outcome or campaign.conversation:
            return
    far = session.view.quote(Address(entity)).refusal and distance(session.view.here, there) > 1
    if far:
        session.notice = f"You know of no open way to {session.view.story.name(entity)}."
    else:
        session.order(Address(entity))


def search(session: Session, heap: Heap) -> None:
    if distance(session.view.here, heap.point) > 1:
        session.walk(session.view.tactics.way_beside(heap.point))
    if distance(session.view.here, heap.point) <= 1:
        session.searched.add(heap.id)
        session.app.open(Looting(session))
    else:
        session.notice = session.notice or f"You know of no open way to the {heap.name}."


def explore(session: Session) -> None:
    """Searches what has not been searched, then walks toward the unknown until there is something to decide."""
    known, campaign = _sights(session.view), session.view.campaign
    assert campaign
    while not session.notice:
        view = session.view
        if view.enemies:
            session.notice = "Not with an enemy in view."
        elif found := _sights(view).keys() - known.keys():
            session.notice = f"You find: {_sights(view)[min(found)]}. G goes there."
        elif view.fighting and view.marks:
            walk_to(session, min((mark.point for mark in view.marks), key=partial(distance, view.here)))
            return
        elif heap := _unsearched(session):
            search(session, heap)
            return
        elif path := view.tactics.way_to_the_unknown(_closed_ground(view)):
            session.walk(path[:_STRIDE])
            if campaign.conversation or session.busy or view.fighting or session.view.here == view.here:
                return
        else:
            session.notice = "You have seen all that you can walk to."


def _sights(view: View) -> dict[Entity, str]:
    return {entity: view.story.name(entity) for entity in (*view.fixtures.values(), *view.story.directory())}


def _unsearched(session: Session) -> Heap | None:
    view, closed = session.view, _closed_ground(session.view)
    heaps = [
        heap
        for heap in (() if view.fighting else view.heaps)
        if heap.id not in session.searched and not closed[heap.point[::-1]]
    ]
    heaps.sort(key=lambda heap: distance(view.here, heap.point))
    return next((h for h in heaps if distance(view.here, h.point) <= 1 or view.tactics.way_beside(h.point)), None)


def _closed_ground(view: View) -> Mask:
    """Someone who is trespassing already may as well look round."""
    closed = np.zeros(view.chart.shape, dtype=bool)
    for zone in view.story.zones() if view.campaign and not view.campaign.trespass else ():
        left, top, right, bottom = zone.area
        closed[top : bottom + 1, left : right + 1] = True
    return closed


def directory(session: Session) -> None:
    session.app.open(Search(session.app, "Go to", destinations(session)))


def destinations(session: Session) -> list[Entry]:
    """Whoever the journal sends you to comes first."""
    view, entries = session.view, []
    wanted = {page.person for page in view.story.journal() if page.state in ("open", "offered")}
    people = sorted(view.story.directory().items(), key=lambda pair: (pair[1][0] not in wanted, pair[1][1].name))
    for entity, (id, who, point) in people:
        role = view.content[Template][id].role
        label = "! " * (id in wanted) + (f"{who.name}, {role}" if role else who.name)
        entries.append(Entry(label, partial(visit, session, entity), panels.bearing(view, point)))
    for other in view.figures if not isinstance(view.story.inside, Town) else ():
        if other.relation in ("friend", "neutral") and other.state == "up" and other.id not in dict(people):
            entries.append(Entry(other.name, partial(walk_to, session, other.point), panels.bearing(view, other.point)))
    for point, entity in sorted(view.fixtures.items(), key=lambda pair: distance(view.here, pair[0])):
        entries.append(Entry(view.story.name(entity), partial(visit, session, entity), panels.bearing(view, point)))
    for heap in sorted(view.heaps, key=lambda heap: distance(view.here, heap.point)):
        label = f"{heap.glyph} {heap.name}"
        entries.append(Entry(label, partial(search, session, heap), panels.bearing(view, heap.point)))
    for cell, town in sorted(view.story.towns.items(), key=lambda pair: view.story.minutes_to(pair[0]) or 0):
        if way := view.story.way_to(cell):
            entries.append(
                Entry(f"> the road to {town.name}", partial(set_off, session, cell), f"{way.minutes / 60:.0f} h")
            )
    return entries

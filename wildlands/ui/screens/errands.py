"""Going somewhere in one key: across the overworld, to someone or something, or into the unknown."""

from functools import partial

import numpy as np

from wildlands.campaign.orders import Address, Rest, Travel
from wildlands.content.people import Template
from wildlands.game.view import Heap, View
from wildlands.grid.points import Mask, Point, distance, offset
from wildlands.sim.components import Entity
from wildlands.ui import panels
from wildlands.ui.screens.items import Looting
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session

_TRIES = 8  # at catching up with someone who is walking about
_LONG_REST = 16  # hours
_STRIDE = 4  # steps, before it looks again at what has come into view


def travel(session: Session, goal: Point) -> None:
    """Stops at the first meeting."""
    campaign = session.view.campaign
    assert campaign
    way = session.view.story.way_to(goal)
    session.notice = "" if way or goal == campaign.cell else "You know of no safe way there."
    for cell in way.path if way else ():
        if not (campaign.travelling and session.order(Travel(offset(campaign.cell, cell)))):
            return


def rest(session: Session) -> None:
    """In a town it lasts until dawn, and the army does not wait."""
    view = session.view
    if (hours := view.story.hours_of_rest) > _LONG_REST and not view.quote(Rest()).refusal:
        sure = Entry(f"Rest until dawn, in {hours} hours", partial(session.order, Rest()), key="R")
        session.app.open(Menu(session.app, "The day is young", [Entry("Stay up", bool), sure]))
    else:
        session.order(Rest())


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
        if view.fighting or entity not in points or (campaign.trespass and not trespassing):
            session.notice = session.notice or "Not with enemies about."
            return
        there = points[entity]
        if distance(view.here, there) <= 1 or not (path := view.tactics.way_beside(there)):
            break
        session.walk(path)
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
    """Whoever the journal sends you to comes first."""
    view, entries = session.view, []
    wanted = {page.person for page in view.story.journal() if page.state in ("open", "offered")}
    people = sorted(view.story.directory().items(), key=lambda pair: (pair[1][0] not in wanted, pair[1][1].name))
    for entity, (id, who, point) in people:
        role = view.content[Template][id].role
        label = "! " * (id in wanted) + (f"{who.name}, {role}" if role else who.name)
        entries.append(Entry(label, partial(visit, session, entity), panels.bearing(view, point)))
    for point, entity in sorted(view.fixtures.items(), key=lambda pair: distance(view.here, pair[0])):
        entries.append(Entry(view.story.name(entity), partial(visit, session, entity), panels.bearing(view, point)))
    for heap in sorted(view.heaps, key=lambda heap: distance(view.here, heap.point)):
        label = f"{heap.glyph} {heap.name}"
        entries.append(Entry(label, partial(search, session, heap), panels.bearing(view, heap.point)))
    if entries:
        session.app.open(Menu(session.app, "Go to", entries))
    else:
        session.notice = "You have found nothing here to go to. X explores."

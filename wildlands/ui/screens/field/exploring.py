"""Exploring in one key, and the list of all that has been found."""

from functools import partial

import numpy as np

from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.core.grid.points import Mask, distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Heap
from wildlands.sim.components import Entity
from wildlands.ui.screens.field.auto_travel import search, set_off, visit, walk_to
from wildlands.ui.screens.menu import Entry, Search
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels

_STRIDE = 4  # steps, before it looks again at what has come into view


def explore(session: Session) -> None:
    """Searches what has not been searched, then walks toward the unknown until there is something to decide."""
    known, campaign = _sights(session.view), session.view.campaign
    assert campaign
    while not session.notice:
        view = session.view
        if view.enemies:
            session.notice = "Not with an enemy in view."
        elif found := _sights(view).keys() - known.keys():
            session.notice = f"You find: {_sights(view)[min(found)]}. [G] goes there."
        elif view.fighting and view.marks:
            walk_to(session, min((mark.point for mark in view.marks), key=partial(distance, view.here)))
            return
        elif heap := _unsearched(session):
            search(session, heap)
            return
        elif path := view.tactics.way_to_the_unknown(_closed_ground(view)):
            if not session.walk(path[:_STRIDE]):
                return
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
        if heap.id not in session.searched
        and not heap.surrendered
        and not view.is_discarded(heap)
        and not closed[heap.point[::-1]]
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
        label = f"search {heap.name}, who has yielded" if heap.surrendered else f"{heap.glyph} {heap.name}"
        entries.append(Entry(label, partial(search, session, heap), panels.bearing(view, heap.point)))
    for cell, town in sorted(view.story.towns.items(), key=lambda pair: view.story.minutes_to(pair[0]) or 0):
        if way := view.story.way_to(cell):
            entries.append(
                Entry(f"> the road to {town.name}", partial(set_off, session, cell), f"{way.minutes / 60:.0f} h")
            )
    return entries

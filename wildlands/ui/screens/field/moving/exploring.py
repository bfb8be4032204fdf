"""Exploring in one key, and the list of all that has been found."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Mask, distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Heap
from wildlands.sim.components import Entity
from wildlands.ui.screens.field.moving import stairs
from wildlands.ui.screens.field.moving.auto_travel import search, set_off, visit, walk_to
from wildlands.ui.screens.field.moving.walking import walk
from wildlands.ui.screens.menu import Entry, Search
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels

_STRIDE = 4  # steps, before it looks again at what has come into view


def explore(session: Session) -> None:
    """Searches what has not been searched, then walks toward the unknown until there is something to decide."""
    known = _sights(session.view)
    while not session.notice:
        view = session.view
        if view.enemies:
            session.notice = "Not with an enemy in view."
        elif found := _sights(view) - known:
            session.notice = f"You find: {view.story.name(min(found))}. [G] goes there."
        elif view.fighting and view.marks:
            nearest = min(view.marks, key=lambda mark: distance(view.here, mark.point))
            walk_to(session, nearest.point)
            return
        elif heap := _nearest_unsearched(session):
            search(session, heap)
            return
        elif path := view.tactics.way_to_the_unknown(_closed_ground(view)):
            if not walk(session, path[:_STRIDE]):
                return
            is_stuck = session.view.here == view.here
            if session.in_conversation or session.busy or view.fighting or is_stuck:
                return
        else:
            session.notice = f"You have seen all that you can walk to.{_way_on(view)}"


def _way_on(view: View) -> str:
    assert view.campaign
    has_found_it = any(flight.to > view.campaign.floor for flight in view.story.stairs())
    return " [>] takes the stairs." if has_found_it else ""


def _sights(view: View) -> set[Entity]:
    return {*view.fixtures.values(), *view.story.directory()}


def _nearest_unsearched(session: Session) -> Heap | None:
    view = session.view
    if view.fighting:
        return None
    for heap in sorted(view.heaps, key=lambda heap: distance(view.here, heap.point)):
        is_passed_by = heap.id in session.searched or heap.surrendered or view.is_discarded(heap)
        if not is_passed_by and steps_to(view, heap) is not None:
            return heap
    return None


def steps_to(view: View, heap: Heap) -> int | None:
    """Returns the steps that bring a heap within reach. It is None if there is no open way, or its ground is closed."""
    x, y = heap.point
    if _closed_ground(view)[y, x]:
        return None
    if distance(view.here, heap.point) <= 1:
        return 0
    way = view.tactics.way_beside(heap.point)
    return len(way) if way and not view.tactics.is_barred(way) else None


def _closed_ground(view: View) -> Mask:
    """Returns where exploring must not go. Someone who is trespassing already may as well look round."""
    closed = np.zeros(view.chart.shape, dtype=bool)
    if view.campaign and not view.campaign.trespass:
        for zone in view.story.zones():
            left, top, right, bottom = zone.area
            closed[top : bottom + 1, left : right + 1] = True
    return closed


def open_directory(session: Session) -> None:
    """Opens a search of everything that one key can go to."""
    session.app.open(Search(session.app, "Go to", destinations(session)))


def destinations(session: Session) -> list[Entry]:
    """Returns the people, the fixtures, the heaps and the roads out. Choosing one goes there."""
    return [*_named_people(session), *_other_people(session), *_things(session), *_roads(session)]


def _named_people(session: Session) -> Iterator[Entry]:
    """Whoever the journal sends you to comes first, with a `!`. The rest go by name."""
    view = session.view
    wanted = {page.person for page in view.story.journal() if page.state in ("open", "offered")}
    people = view.story.directory()

    def rank(entity: Entity) -> tuple[bool, str]:
        template_id, who, _ = people[entity]
        return template_id not in wanted, who.name

    for entity in sorted(people, key=rank):
        template_id, who, point = people[entity]
        role = view.content[Template][template_id].role
        label = f"{who.name}, {role}" if role else who.name
        if template_id in wanted:
            label = f"! {label}"
        yield Entry(label, partial(visit, session, entity), note=panels.bearing(view, point))


def _other_people(session: Session) -> Iterator[Entry]:
    view = session.view
    if isinstance(view.story.inside, Town):  # It has too many passers-by to list.
        return
    named = view.story.directory()
    for who in view.figures:
        if who.relation in ("friend", "neutral") and who.state == "up" and who.id not in named:
            yield Entry(who.name, partial(walk_to, session, who.point), note=panels.bearing(view, who.point))


def _things(session: Session) -> Iterator[Entry]:
    view = session.view
    for flight in view.story.stairs():
        yield Entry(
            stairs.label(view, flight), partial(stairs.take, session, flight), note=panels.bearing(view, flight.at)
        )
    if back_way := view.story.back_way:
        yield Entry("the back way", partial(walk_to, session, back_way), note=panels.bearing(view, back_way))
    for point in sorted(view.fixtures, key=partial(distance, view.here)):
        fixture = view.fixtures[point]
        yield Entry(view.story.name(fixture), partial(visit, session, fixture), note=panels.bearing(view, point))
    for heap in sorted(view.heaps, key=lambda heap: distance(view.here, heap.point)):
        yield _heap_entry(session, heap)


def _heap_entry(session: Session, heap: Heap) -> Entry:
    """Says what kind of thing it is, and how much it holds. Typing the name of anything in it finds it."""
    view = session.view
    things = view.things(heap.id)
    person = next((who for who in view.figures if who.id == heap.id), None)
    if person is None:
        label = heap.name
    elif person.state == "dead":
        label = f"body of {person.name}"
    else:
        label = f"search {person.name}, who {'has yielded' if heap.surrendered else 'is down'}"
    label += f": {counted(len(things), 'thing')}"
    if heap.id in session.searched:
        label += ", searched"
    words = " ".join(["body bodies" if person else "stash stashes heap", *(thing.name for thing in things)])
    return Entry(label, partial(search, session, heap), note=panels.bearing(view, heap.point), words=words)


def _roads(session: Session) -> Iterator[Entry]:
    story = session.view.story
    towns = story.towns
    for cell in sorted(towns, key=lambda cell: story.minutes_to(cell) or 0):
        if way := story.way_to(cell):
            hours = f"{way.minutes / 60:.0f} h"
            yield Entry(f"> the road to {towns[cell].name}", partial(set_off, session, cell), note=hours)

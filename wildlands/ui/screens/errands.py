"""Going somewhere in one key: across the overworld, or to someone in a town."""

from functools import partial

from wildlands.campaign.orders import Address, Travel
from wildlands.content.people import Template
from wildlands.game.view import View
from wildlands.grid.points import Point, distance, neighbours, offset
from wildlands.sim.components import Entity
from wildlands.ui import panels
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session

_TRIES = 8  # at catching up with someone who is walking about


def travel(session: Session, goal: Point) -> None:
    """Stops at the first meeting."""
    campaign = session.view.campaign
    assert campaign
    way = session.view.story.way_to(goal)
    session.notice = "" if way or goal == campaign.cell else "You know of no safe way there."
    for cell in way.path if way else ():
        if not (campaign.travelling and session.order(Travel(offset(campaign.cell, cell)))):
            return


def _way_to(view: View, point: Point) -> list[Point]:
    """To the nearest tile beside it. The point itself may be part of a wall."""
    ground = (beside for beside in neighbours(point) if (tile := view.tile(beside)) and not tile.solid)
    ways = ([leg.point for leg in view.tactics.route(beside).legs] for beside in ground)
    return min(filter(None, ways), key=len, default=[])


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
        if distance(view.here, there) <= 1 or not (path := _way_to(view, there)):
            break
        session.walk(path)
    far = session.view.quote(Address(entity)).refusal and distance(session.view.here, there) > 1
    if far:
        session.notice = f"You know of no open way to {session.view.story.name(entity)}."
    else:
        session.order(Address(entity))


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
    if entries:
        session.app.open(Menu(session.app, "Go to", entries))
    else:
        session.notice = "There is nobody here to look for."

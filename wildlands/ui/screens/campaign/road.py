"""Play on the overworld."""

from functools import partial

from wildlands.campaign.orders import Enter, Rest, Travel
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.sides import Faction
from wildlands.core.grammar import capital
from wildlands.core.grid.points import Point, add, distance, octant
from wildlands.game.view.campaign import CampaignView
from wildlands.game.view.story import Way
from wildlands.sim.commands import Reload
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import Binding, action
from wildlands.ui.map import atlas
from wildlands.ui.screens.campaign import resting
from wildlands.ui.screens.field import auto_travel, items
from wildlands.ui.screens.menu import Entry, Menu, draw_list, stepped
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend


def _hours(minutes: int) -> str:
    return f"{minutes} min" if minutes < 90 else f"{minutes / 60:.0f} hours"


def _campaign(session: Session) -> CampaignView:
    assert session.view.campaign
    return session.view.campaign


def draw_overworld(session: Session, panes: Layout, route: list[Point], *, follow: bool = True) -> None:
    content, story, camera, columns = session.app.content, session.view.story, session.camera, panes.columns
    region, here = overworld(content), _campaign(session).cell
    panes.title.pair(
        region.region.name, story.place.name if story.place else region.name(here), THEME.text, THEME.bright
    )
    focus, also = (route[-1], here) if route and follow else (here, None)
    put = atlas.draw_ground(panes.map, camera, *atlas.lands(content), focus, columns, also)
    war = session.view.war
    for cell in war.path():
        put(cell, "·", THEME.bright, blend(THEME.danger, THEME.void, 0.65))
    for cell in route[:-1]:
        put(cell, "•", THEME.bright, blend(THEME.accent, THEME.void, 0.5))
    held = {cell: town.model_copy(update={"allegiance": war.holder(town)}) for cell, town in story.towns.items()}
    atlas.label_towns(
        panes.map, content, held, camera.corner, columns, [*story.sites(), *story.lairs(), *story.traffic()]
    )
    for cell in story.traffic().keys() - story.towns.keys():
        put(cell, "↔", THEME.friend, THEME.void)
    for cell in story.lairs():
        put(cell, "‼", THEME.void, THEME.danger)
    for cell, site in story.sites().items():
        put(cell, site.glyph, THEME.void, THEME.warning)
    if war.cell:
        put(war.cell, war.glyph * columns, THEME.bright, THEME.danger)
    put(here, "@", THEME.bright, blend(THEME.friend, THEME.void, 0.6))


def _draw_cell(session: Session, pane: Pane, cell: Point) -> None:
    content, story = session.app.content, session.view.story
    land, place = overworld(content).land(cell), story.towns.get(cell) or story.sites().get(cell)
    pane.heading(place.name if place else capital(land.name))
    if isinstance(place, Town):
        war = session.view.war
        allegiance, falls = content[Faction][war.holder(place)], war.falls().get(place.id)
        state = "Taken" if place.id in war.taken else f"Falls day {falls}" if falls else place.size.capitalize()
        pane.pair(state, allegiance.name, allegiance.color, THEME.danger if falls or state == "Taken" else THEME.dim)
        if state == "Taken" and place.occupied:
            pane.paragraph(place.occupied, THEME.dim)
            return
    elif place and place.level:
        pane.paragraph(*panels.danger(place.level, story.growth().level))
    elif cell == session.view.war.cell and session.view.war.can_be_raided:
        pane.paragraph(*panels.danger(session.view.war.raid_level, story.growth().level))
    elif not place:
        pane.pair(f"{_hours(land.minutes or 0)} to cross", f"{percent(land.danger)} risk")
    pane.paragraph((place or land).description, THEME.dim)


def _draw_way(session: Session, pane: Pane, way: Way) -> None:
    _draw_cell(session, pane, way.path[-1])
    pane.pair("Journey", _hours(way.minutes))
    pane.pair("Chance of trouble", percent(way.risk), THEME.warning)


class Road:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.hovered: Point | None = None

    def bindings(self) -> list[Binding]:
        session, order = self._session, self._session.order
        return [
            action("arrive", "Enter this place", lambda: order(Enter())),
            action("travel", "Travel to a town or a site", lambda: session.app.open(Destinations(session))),
            action("rest", "Make camp, or rest in town", lambda: resting.rest(session)),
            action("heal", "Rest until healed", lambda: resting.recover(session)),
            action("night", "Wait for night", lambda: order(Rest(until_dark=True))),
            action("aid", "First aid", lambda: items.first_aid(session)),
            action("reload", "Reload", lambda: order(Reload())),
            action("wield", "Change weapon", lambda: items.change_weapon(session)),
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("t", "travel"), (">", "enter"), ("arrows", "walk"), ("R", "rest"), ("i", "gear")]

    def move(self, direction: Point) -> None:
        session = self._session
        if not session.order(Travel(direction)) and session.view.story.is_deadly(
            add(_campaign(session).cell, direction)
        ):
            onward = Entry("Go in, and die of it", partial(session.order, Travel(direction, heedless=True)))
            session.app.open(Menu(session.app, "You have no protection", [Entry("Turn back", bool), onward]))

    def point_at(self, point: Point, clicked: bool) -> str | None:
        session, here = self._session, _campaign(self._session).cell
        self.hovered = point if not clicked and overworld(session.app.content).holds(point) else None
        if clicked and point != here:
            auto_travel.travel(session, point)
        return ">" if clicked and point == here else None

    def draw(self, panes: Layout) -> None:
        story, here = self._session.view.story, _campaign(self._session).cell
        way = story.way_to(self.hovered) if self.hovered else None
        draw_overworld(self._session, panes, way.path if way else [], follow=False)
        self._session.camera.listen(panes.map, panes.columns, self.point_at)
        if way:
            _draw_way(self._session, panes.side, way)
            return
        panels.draw_hero(panes.side, self._session.view)
        _draw_cell(self._session, panes.side, here)
        war = self._session.view.war
        sights = [
            *((f"{war.glyph} {war.army}", cell) for cell in filter(None, [war.cell])),
            *(("‼ " + name, cell) for cell, name in story.lairs().items() if cell != war.cell),
            *(("↔ " + name, cell) for cell, name in story.traffic().items()),
        ]
        for name, cell in sorted(sights, key=lambda pair: (pair[1] != war.cell, distance(here, pair[1])))[
            : max(0, panes.side.room)
        ]:
            panes.side.pair(
                name, f"{distance(here, cell)} {panels.BEARINGS[octant(here, cell)]:2}", THEME.dim, THEME.text
            )


class Destinations(Screen):
    """Places that the journal speaks of come first, marked with a `!`. The route to the chosen one is on the map."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session, story, self._chosen = session, session.view.story, 0
        places: dict[Point, Town | Site] = {**story.towns, **story.sites()}
        wanted = {page.cell for page in story.journal() if page.state == "open"}
        names = (
            dict.fromkeys(filter(None, wanted), "the work in hand")
            | story.lairs()
            | {cell: place.name for cell, place in places.items()}
        )
        ways = ((cell, name, story.way_to(cell)) for cell, name in names.items())
        self._ways: list[tuple[str, Way]] = [
            (name + " !" * (cell in wanted), way)
            for _, _, cell, name, way in sorted(
                (cell not in wanted, way.minutes, cell, name, way) for cell, name, way in ways if way
            )
        ]

    def draw(self, pane: Pane) -> None:
        panes = layout(pane, ["-"] * 6)  # room to describe the place
        way = self._ways[self._chosen][1] if self._ways else Way([], 0, 0)
        draw_overworld(self._session, panes, way.path)
        panes.side.heading("Travel to")
        entries = [Entry(name, bool, _hours(each.minutes).replace(" hours", " h")) for name, each in self._ways]
        draw_list(
            panes.side.part(0, 1, panes.side.width, panes.side.height - 4),
            entries,
            self._chosen,
            partial(setattr, self, "_chosen"),
        )
        panes.side.y = panes.side.height - 2
        panes.side.pair("Journey", _hours(way.minutes))
        panes.side.pair("Chance of trouble", percent(way.risk), THEME.warning)
        if way.path:
            _draw_cell(self._session, panes.log, way.path[-1])
        panes.keys.hints(0, [("Enter", "set off"), ("↑↓", "choose"), ("Esc", "back")])

    def press(self, key: str) -> None:
        if key in ("esc", "enter", "t"):
            self.close()
        if key in ("enter", "t") and self._ways:
            auto_travel.travel(self._session, self._ways[self._chosen][1].path[-1])
        self._chosen = stepped(key, self._chosen, len(self._ways))

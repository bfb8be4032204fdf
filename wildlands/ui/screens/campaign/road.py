"""Play on the overworld."""

from functools import partial

from wildlands.campaign.orders import Enter, Rest, Travel
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.sides import Faction
from wildlands.core.grammar import capital
from wildlands.core.grid.points import Point, add, distance, octant
from wildlands.game.view.campaign import CampaignView
from wildlands.game.view.roadside import RoadsideView
from wildlands.game.view.story import Way
from wildlands.sim.commands import Reload
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.keys import Binding, action
from wildlands.ui.map import atlas
from wildlands.ui.screens.campaign import resting
from wildlands.ui.screens.field import items
from wildlands.ui.screens.field.moving import auto_travel
from wildlands.ui.screens.menu import Entry, Menu, do_nothing, draw_list, move_selection
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.layout import Layout, layout
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME, blend

_LONGEST_IN_MINUTES = 90  # a longer time is given in hours
_ROOM_TO_DESCRIBE = ["-"] * 6  # lines of pretended news, for which the log's panel grows


def _duration(minutes: int, hours_unit: str = "hours") -> str:
    if minutes < _LONGEST_IN_MINUTES:
        return f"{minutes} min"
    return f"{minutes / 60:.0f} {hours_unit}"


def _campaign(session: Session) -> CampaignView:
    assert session.view.campaign
    return session.view.campaign


def _draw_overworld(session: Session, panes: Layout, route: list[Point], *, follow_route: bool) -> Pane:
    """Draws the title and the map, and returns the map's pane. With `follow_route`, the route's end is in focus."""
    content, camera = session.app.content, session.camera
    story, war = session.view.story, session.view.war
    region = overworld(content)
    here = _campaign(session).cell
    place_name = story.place.name if story.place else region.name(here)
    panes.title.pair(region.region.name, place_name, fg=THEME.text, label_fg=THEME.bright)
    focus, also_in_view = (route[-1], here) if route and follow_route else (here, None)
    pane = session.app.map_pane(panes.map)
    put = atlas.draw_ground(pane, camera, *atlas.lands(content), focus, panes.columns, also_in_view)
    roadside = session.view.roadside
    for cell in war.path():
        put(cell, "·", THEME.bright, blend(THEME.danger, THEME.void, 0.65))
    for cell in route[:-1]:
        put(cell, "•", THEME.bright, blend(THEME.accent, THEME.void, 0.5))
    _draw_roadside(roadside, put, panes.columns)
    # A town is labelled in the colour of whoever holds it now.
    towns = {cell: town.model_copy(update={"allegiance": war.holder(town)}) for cell, town in story.towns.items()}
    marked_cells = [*story.sites(), *story.delves(), *story.lairs(), *story.traffic()]
    marked_cells += [*roadside.refugees(), *roadside.caches()]
    atlas.label_towns(pane, content, towns, camera.corner, panes.columns, marked_cells)
    for cell in story.traffic().keys() - story.towns.keys():
        put(cell, "↔", THEME.friend, THEME.void)
    for cell in story.lairs():
        put(cell, "‼", THEME.void, THEME.danger)
    for cell, site in story.sites().items():
        put(cell, site.glyph, THEME.void, THEME.warning)
    for cell, page in story.delves().items():
        put(cell, "▼", THEME.void, THEME.dim if page.state == "done" else THEME.accent)
    if war.cell:
        put(war.cell, war.glyph * panes.columns, THEME.bright, THEME.danger)
    put(here, "@", THEME.bright, blend(THEME.friend, THEME.void, 0.6))
    return pane


def _draw_roadside(roadside: RoadsideView, put: atlas.Put, columns: int) -> None:
    for cell in roadside.burnt_farms():
        put(cell, "*", THEME.warning, blend(THEME.danger, THEME.void, 0.7))
    for cell in roadside.refugees():
        put(cell, "i" * columns, THEME.text, THEME.void)
    for cell in roadside.caches():
        put(cell, "$", THEME.void, THEME.good)


def _describe_cell(session: Session, pane: Pane, cell: Point) -> None:
    story, war = session.view.story, session.view.war
    if town := story.towns.get(cell):
        _describe_town(session, pane, town)
        return
    if delve := story.delves().get(cell):
        pane.heading(delve.title)
        if delve.level:
            pane.paragraph(*panels.difficulty_label(delve.level, story.growth().level))
        pane.paragraph(delve.text, THEME.dim)
        return
    land = overworld(session.app.content).land(cell)
    site = story.sites().get(cell)
    pane.heading(site.name if site else capital(land.name))
    if site and site.level:
        pane.paragraph(*panels.difficulty_label(site.level, story.growth().level))
    elif cell == war.cell and war.can_be_raided:
        pane.paragraph(*panels.difficulty_label(war.raid_level, story.growth().level))
    elif not site:
        pane.pair(f"{_duration(land.minutes or 0)} to cross", f"{percent(land.danger)} risk")
    if cell in session.view.roadside.burnt_farms():
        pane.paragraph("A farm has been burnt here.", THEME.warning)
    pane.paragraph((site or land).description, THEME.dim)


def _describe_town(session: Session, pane: Pane, town: Town) -> None:
    war = session.view.war
    holder = session.app.content[Faction][war.holder(town)]
    is_taken = town.id in war.taken
    day_of_fall = war.falls().get(town.id)
    if is_taken:
        state, color = "Taken", THEME.danger
    elif day_of_fall:
        state, color = f"Falls day {day_of_fall}", THEME.danger
    else:
        state = town.size.capitalize()
        color = THEME.dim
    pane.heading(town.name)
    pane.pair(state, holder.name, fg=holder.color, label_fg=color)
    pane.paragraph(town.occupied if is_taken and town.occupied else town.description, THEME.dim)


def _describe_journey(pane: Pane, way: Way) -> None:
    pane.pair("Journey", _duration(way.minutes))
    pane.pair("Chance of trouble", percent(way.risk), THEME.warning)


class Road:
    """The scene of the main screen while the party is on the overworld."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.hovered: Point | None = None

    def bindings(self) -> list[Binding]:
        """Returns the keys for travelling, and for what can be done in camp."""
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
        """Returns the same keys wherever the party is."""
        return [("t", "travel"), (">", "enter"), ("arrows", "walk"), ("R", "rest"), ("i", "gear")]

    def move(self, direction: Point) -> None:
        """Travels one cell. If that is refused because the land would kill, it offers to go all the same."""
        session = self._session
        if session.order(Travel(direction)):
            return
        if session.view.story.is_deadly(add(_campaign(session).cell, direction)):
            entries = [
                Entry("Turn back", do_nothing),
                Entry("Go in, and die of it", partial(session.order, Travel(direction, heedless=True))),
            ]
            session.app.open(Menu(session.app, "You have no protection", entries))

    def point_at(self, point: Point, clicked: bool) -> str | None:
        """Previews the way to a cell, and travels there on a click. A click on the party's own cell enters it."""
        session = self._session
        if not clicked:
            self.hovered = point if overworld(session.app.content).holds(point) else None
            return None
        self.hovered = None
        if point == _campaign(session).cell:
            return ">"
        auto_travel.travel(session, point)
        return None

    def draw(self, panes: Layout) -> None:
        """Draws the overworld. The side panel tells of the cell under the mouse, or else of the party's own."""
        session = self._session
        way = session.view.story.way_to(self.hovered) if self.hovered else None
        map_pane = _draw_overworld(session, panes, way.path if way else [], follow_route=False)
        session.camera.listen(map_pane, panes.columns, self.point_at)
        if way:
            _describe_cell(session, panes.side, way.path[-1])
            _describe_journey(panes.side, way)
        else:
            panels.draw_hero(panes.side, session.view)
            _describe_cell(session, panes.side, _campaign(session).cell)
            self._list_sights(panes.side)

    def _list_sights(self, pane: Pane) -> None:
        """Lists the army, and then the nearest lairs and travellers, as far as there is room."""
        story, war = self._session.view.story, self._session.view.war
        here = _campaign(self._session).cell
        sights = [(f"{war.glyph} {war.army}", war.cell)] if war.cell else []
        sights += [(f"‼ {name}", cell) for cell, name in story.lairs().items() if cell != war.cell]
        sights += [(f"↔ {name}", cell) for cell, name in story.traffic().items()]
        roadside = self._session.view.roadside
        if columns := roadside.refugees():
            nearest = min(columns, key=partial(distance, here))
            sights.append((f"i {columns[nearest]}", nearest))
        sights += [("$ A cache", cell) for cell in roadside.caches()]
        if farms := roadside.burnt_farms():
            sights.append(("* A burnt farm", min(farms, key=partial(distance, here))))
        sights.sort(key=lambda sight: (sight[1] != war.cell, distance(here, sight[1])))
        for name, cell in sights[: max(0, pane.room)]:
            bearing = f"{distance(here, cell)} {panels.BEARINGS[octant(here, cell)]:2}"
            pane.pair(name, bearing, fg=THEME.dim, label_fg=THEME.text)


def _known_ways(session: Session) -> list[tuple[str, Way]]:
    """Names each place that can be reached, nearest first. Those that the journal speaks of lead, with a `!`."""
    story = session.view.story
    wanted = {page.cell for page in story.journal() if page.state == "open" and page.cell}
    places: dict[Point, Town | Site] = {**story.towns, **story.sites()}
    names = dict.fromkeys(wanted, "the work in hand")
    names.update(dict.fromkeys(session.view.roadside.caches(), "a cache"))
    names.update(story.lairs())
    names.update({cell: page.title for cell, page in story.delves().items()})
    names.update({cell: place.name for cell, place in places.items()})
    ways = {}
    for cell in names:
        if way := story.way_to(cell):
            ways[cell] = way
    listed = []
    for cell in sorted(ways, key=lambda cell: (cell not in wanted, ways[cell].minutes, cell)):
        label = f"{names[cell]} !" if cell in wanted else names[cell]
        listed.append((label, ways[cell]))
    return listed


class Destinations(Screen):
    """Lists the places to travel to, with the route to the selected one on the map."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        known = _known_ways(session)
        self._ways = [way for _, way in known]
        self._entries = [Entry(name, do_nothing, note=_duration(way.minutes, "h")) for name, way in known]
        goals = [way.path[-1] for way in self._ways]
        # A journey that was broken off can be taken up again with two keys.
        self._chosen = goals.index(session.destination) if session.destination in goals else 0

    def draw(self, pane: Pane) -> None:
        """Draws the list at the side, and describes the selected place where the log usually is."""
        panes = layout(pane, news=_ROOM_TO_DESCRIBE)
        side = panes.side
        way = self._ways[self._chosen] if self._ways else Way([], 0, 0)
        _draw_overworld(self._session, panes, way.path, follow_route=True)
        side.heading("Travel to")
        draw_list(side.part(0, 1, side.width, side.height - 4), self._entries, self._chosen, self._select)
        side.y = side.height - 2
        _describe_journey(side, way)
        if way.path:
            _describe_cell(self._session, panes.log, way.path[-1])
        panes.keys.hints(0, [("Enter", "set off"), ("↑↓", "choose"), ("Esc", "back")])

    def _select(self, number: int) -> None:
        self._chosen = number

    def press(self, key: str) -> None:
        """Sets off on Enter or on the key that opened the list, and otherwise moves the selection."""
        if key == "esc":
            self.close()
        elif key in ("enter", "t"):
            self.close()
            if self._ways:
                auto_travel.travel(self._session, self._ways[self._chosen].path[-1])
        else:
            self._chosen = move_selection(key, self._chosen, len(self._ways))

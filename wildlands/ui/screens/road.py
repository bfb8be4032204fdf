"""Play on the overworld."""

from functools import partial

from wildlands.campaign.orders import Enter, Rest, Travel
from wildlands.campaign.overworld import overworld
from wildlands.campaign.state import Campaign
from wildlands.content.people import Faction
from wildlands.grid.points import Point
from wildlands.sim.commands import Reload
from wildlands.sim.rows import percent
from wildlands.ui import atlas, panels
from wildlands.ui.keys import Binding
from wildlands.ui.layout import Layout
from wildlands.ui.pane import Pane
from wildlands.ui.screens import errands, items
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.session import Session
from wildlands.ui.theme import THEME, blend


def _hours(minutes: int) -> str:
    return f"{minutes} min" if minutes < 90 else f"{minutes / 60:.0f} hours"


class Road:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._content = session.app.content
        self._region = overworld(self._content)

    @property
    def _campaign(self) -> Campaign:
        assert self._session.view.campaign
        return self._session.view.campaign

    def bindings(self) -> list[Binding]:
        session, order = self._session, self._session.order
        return [
            Binding((">", "e"), "Enter this place", lambda: order(Enter())),
            Binding(("t",), "Travel to a town or a site", self._choose_town),
            Binding(("R",), "Rest", lambda: order(Rest())),
            Binding(("a",), "First aid", lambda: items.first_aid(session)),
            Binding(("r",), "Reload", lambda: order(Reload())),
            Binding(("w",), "Change weapon", lambda: items.change_weapon(session)),
        ]

    def hints(self) -> list[tuple[str, str]]:
        return [("arrows", "walk"), (">", "enter"), ("t", "travel"), ("R", "rest"), ("i", "gear")]

    def move(self, direction: Point) -> None:
        self._session.order(Travel(direction))

    def _choose_town(self) -> None:
        routes = self._region.routes(self._campaign.cell)
        story = self._session.view.story
        places = self._region.towns | story.sites()
        wanted = {page.cell for page in story.journal() if page.state == "open"}
        ways = sorted((cell not in wanted, round((routes.cost(cell) or 0) * story.pace), cell) for cell in places)
        entries = []
        for idle, minutes, cell in ways:
            if path := routes.path_to(cell):
                name, detail = places[cell].name + " !" * (not idle), partial(self._draw_journey, path)
                entries.append(
                    Entry(name, partial(errands.travel, self._session, cell), _hours(minutes), detail=detail)
                )
        self._session.app.open(Menu(self._session.app, "Travel to", entries))

    def _draw_journey(self, path: list[Point], pane: Pane) -> None:
        self._draw_cell(pane, path[-1])
        quiet = 1.0
        for cell in path:
            quiet *= 1 if cell in self._region.towns else 1 - self._region.land(cell).danger
        pane.y += 1
        pane.pair("Chance of trouble on the way", percent(1 - quiet))

    def _draw_cell(self, pane: Pane, cell: Point) -> None:
        land, town = self._region.land(cell), self._region.towns.get(cell)
        if site := self._session.view.story.sites().get(cell):
            pane.heading(site.name)
            pane.paragraph(site.description, THEME.dim)
            return
        pane.heading(town.name if town else land.name[:1].upper() + land.name[1:])
        if town:
            allegiance = self._content[Faction][town.allegiance]
            pane.pair(f"{town.size.capitalize()}", allegiance.name, allegiance.color)
            pane.pair("Doctor", f"level {town.doctor}" if town.doctor else "none")
        else:
            pane.pair(f"{_hours(land.minutes or 0)} to cross", f"{percent(land.danger)} risk")
        pane.paragraph(town.description if town else land.description, THEME.dim)

    def draw(self, panes: Layout) -> None:
        region, camera, here, columns = self._region, self._session.camera, self._campaign.cell, panes.columns
        bounds = region.width, region.height
        panes.title.pair(
            region.region.name,
            place.name if (place := self._session.view.story.place) else region.name(here),
            THEME.text,
            THEME.bright,
        )
        camera.follow(here, (panes.map.width // columns, panes.map.height), bounds)
        looks, kinds = atlas.lands(self._content)
        rows, across = window = camera.window(bounds)
        cells = looks.paint(kinds[window], (across.start, rows.start), columns)
        left, top = camera.corner
        panes.map.part((across.start - left) * columns, rows.start - top, *cells.shape[::-1]).cells[:] = cells
        atlas.label_towns(panes.map, self._content, region, camera.corner, columns)
        for (x, y), site in self._session.view.story.sites().items():
            panes.map.put((x - left) * columns, y - top, site.glyph.ljust(columns), THEME.void, THEME.warning)
        plate = blend(THEME.friend, THEME.void, 0.6)
        panes.map.put((here[0] - left) * columns, here[1] - top, "@".ljust(columns), THEME.bright, plate)
        panels.draw_hero(panes.side, self._session.view)
        self._draw_cell(panes.side, here)

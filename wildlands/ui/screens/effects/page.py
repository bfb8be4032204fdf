"""The page that says what someone's statuses, abilities, perks and gear do."""

from functools import partial

from wildlands.game.view.field import View
from wildlands.sim.components import Entity
from wildlands.ui.app import App
from wildlands.ui.screens.pages import Chapter, Pager, chapter_lines
from wildlands.ui.widgets.theme import THEME

KEY = "e"  # on a sheet, and while looking


def hints(view: View, person: Entity) -> list[tuple[str, str]]:
    """Offers the page, if there would be anything on it."""
    return [(KEY, "effects")] if view.effects.sections(person) else []


def open_page(app: App, view: View, person: Entity) -> None:
    """Opens the page, unless it would be empty."""
    chapters: list[Chapter] = [
        (section.title, [(f"{row.label}: {row.value}", THEME.text) for row in section.rows])
        for section in view.effects.sections(person)
    ]
    if chapters:
        app.open(Pager(app, f"{view.figure(person).name}: effects", partial(chapter_lines, chapters)))

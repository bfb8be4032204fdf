"""What the editor can draw with: the menus of tiles and of people, and what each symbol means."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from wildlands.content.fields import Rgb
from wildlands.content.kinds.maps import ARRIVAL, Tile, default_legend
from wildlands.content.kinds.people import Template
from wildlands.content.problems import InputError, printable
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.ui.map import atlas
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

if TYPE_CHECKING:
    from wildlands.ui.screens.editor.editing import Editor

_NEW_SIDES = ("blue", "red", "green", "gold")
_SWATCH_WIDTH = 6  # tiles
_SWATCH_HEIGHT = 2


def _side_of(person: Any) -> str:
    """A person is whatever the file holds, which may be a table, a template's id, or a mistake."""
    return str(person.get("side", "")) if isinstance(person, dict) else ""


def _name_of(person: Any) -> str:
    if isinstance(person, dict):
        return str(person.get("template") or person.get("name") or "actor")
    return str(person)


def people_colors(editor: "Editor") -> dict[str, Rgb]:
    """Returns, for each person's letter, the colour of their side."""
    people = editor.draft.now.people
    side_colors = atlas.side_colors(_side_of(person) for person in people.values())
    return {letter: side_colors[_side_of(person)] for letter, person in people.items()}


def meaning(editor: "Editor", symbol: str) -> str:
    """Names what a symbol of the map stands for, in a word or two."""
    person = editor.draft.now.people.get(symbol)
    if person is not None:
        return printable(_name_of(person))
    if symbol in editor.legend:
        return editor.content[Tile][editor.legend[symbol]].name
    if name := _placed_thing(editor, symbol):
        return printable(name)
    if symbol == ARRIVAL:
        return "arrival"
    return "waypoint" if symbol.isdigit() else "a mark"


def _placed_thing(editor: "Editor", symbol: str) -> str:
    for key in ("things", "caches", "fixtures"):
        table = editor.draft.table.get(key)
        if isinstance(table, dict) and symbol in table:
            return str(table[symbol])
    return ""


def _take_new_brush(editor: "Editor", add_symbol: Callable[[], str]) -> None:
    try:
        editor.brush = add_symbol()
    except InputError as error:
        editor.notice = str(error)


def tile_menu(editor: "Editor") -> Menu:
    """Lists every tile, with those of the legend first. Choosing another adds it to the legend."""
    symbols = {tile_id: symbol for symbol, tile_id in editor.legend.items()}
    usual_legend = default_legend(editor.content)
    entries = []
    for tile in sorted(editor.content[Tile].values(), key=lambda tile: (tile.id not in symbols, tile.id)):
        add_tile = partial(editor.draft.add_tile, tile.id, usual_legend)
        entry = Entry(
            tile.id,
            partial(_take_new_brush, editor, add_tile),
            note=printable(symbols.get(tile.id, "")),
            detail=partial(_describe_tile, tile),
        )
        entries.append(entry)
    return Search(editor.app, "Tiles", entries)


def _describe_tile(tile: Tile, pane: Pane) -> None:
    pane.heading(tile.name)
    glyphs = (tile.glyphs * _SWATCH_WIDTH)[:_SWATCH_WIDTH]
    swatch = "".join(glyph.ljust(2) for glyph in glyphs)
    for _ in range(_SWATCH_HEIGHT):
        pane.paint(0, pane.y, swatch, tile.fg, tile.bg)
        pane.y += 1
    facts = []
    if tile.opens_to:
        facts.append("opens")
    elif tile.solid:
        facts.append("solid")
    if tile.opaque:
        facts.append("blocks sight")
    if tile.slow:
        facts.append("slow")
    if cover := COVER_NAMES[tile.cover]:
        facts.append(cover)
    if tile.light:
        facts.append("gives light")
    pane.paragraph(", ".join(facts))
    pane.paragraph(tile.description, THEME.dim)


def actor_menu(editor: "Editor") -> Menu:
    """Lists the people that the file has, and then everyone who could be added."""
    draft = editor.draft
    entries = []
    for letter, person in draft.now.people.items():
        label = f"{printable(letter)}  {meaning(editor, letter)}"
        entries.append(Entry(label, partial(editor.take_brush, letter), note=printable(_side_of(person))))
    if absent := draft.absent():
        entries.append(Entry(f"Remove {printable(', '.join(absent))}: not on the map", draft.remove_absent_people))
    rules = str(draft.table.get("rules", "sten")).casefold()
    role_kind = editor.content.roles.get(rules, Template)
    for role_id, role in sorted(editor.content[role_kind].items()):
        add = partial(_add_actor, editor, role_id)
        entries.append(Entry(f"+ {role_id}", add, detail=partial(_describe_role, role)))
    return Search(editor.app, "Actors", entries)


def _add_actor(editor: "Editor", role_id: str) -> None:
    """Offers the sides that the scenario has, and one new side."""
    draft = editor.draft
    sides = list(dict.fromkeys(_side_of(person) for person in draft.now.people.values()))
    unused = [side for side in _NEW_SIDES if side not in sides]
    sides += unused[:1]

    def add_to(side: str) -> None:
        _take_new_brush(editor, partial(draft.add_person, role_id, side))

    if draft.map_id:  # A map of the campaign has no sides to ask about.
        add_to(sides[0])
    else:
        entries = [Entry(printable(side), partial(add_to, side)) for side in sides]
        editor.app.open(Menu(editor.app, "On which side?", entries))


def _describe_role(role: Any, pane: Pane) -> None:
    """Each ruleset has its own kind of role, and only some of them wear several pieces of armour."""
    pane.heading(role.name)
    pane.paragraph(role.role)
    armor: Sequence[str | None] = role.armor if isinstance(role.armor, tuple) else [role.armor]
    gear = [piece for piece in (role.weapon, *armor) if piece]
    pane.paragraph(", ".join(gear), THEME.accent)
    pane.paragraph(role.description, THEME.dim)

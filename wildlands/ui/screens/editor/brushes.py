"""What the editor can draw with, and the size of what it draws on."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from wildlands.content.fields import Rgb
from wildlands.content.kinds.maps import ARRIVAL, Tile, default_legend
from wildlands.content.kinds.people import Template
from wildlands.content.problems import InputError, printable
from wildlands.core.grid.cover import COVER_NAMES
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.map import atlas
from wildlands.ui.screens.menu import Entry, Menu, Search
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

if TYPE_CHECKING:
    from wildlands.ui.screens.editor.editing import Editor

_NEW_SIDES = ("blue", "red", "green", "gold")


def _side(who: Any) -> str:
    return str(who.get("side", "")) if isinstance(who, dict) else ""


def colors(editor: "Editor") -> dict[str, Rgb]:
    people = editor.draft.now.people
    by_side = atlas.side_colors(map(_side, people.values()))
    return {letter: by_side[_side(who)] for letter, who in people.items()}


def meaning(editor: "Editor", symbol: str) -> str:
    if (who := editor.draft.now.people.get(symbol)) is not None:
        return printable(str(who.get("template") or who.get("name") or "actor") if isinstance(who, dict) else str(who))
    if symbol in editor.legend:
        return editor.content[Tile][editor.legend[symbol]].name
    others = (editor.draft.table.get(key) for key in ("things", "caches", "fixtures"))
    named = next((str(table[symbol]) for table in others if isinstance(table, dict) and symbol in table), None)
    return printable(named or ("arrival" if symbol == ARRIVAL else "waypoint" if symbol.isdigit() else "a mark"))


def _take(editor: "Editor", make: "partial[str]") -> None:
    try:
        editor.brush = make()
    except InputError as error:
        editor.notice = str(error)


def tiles(editor: "Editor") -> Menu:
    """One that is not in the legend is added to it."""
    symbols, default = {id: symbol for symbol, id in editor.legend.items()}, default_legend(editor.content)
    entries = [
        Entry(
            tile.id,
            partial(_take, editor, partial(editor.draft.add_tile, tile.id, default)),
            printable(symbols.get(tile.id, "")),
            detail=partial(_describe_tile, tile),
        )
        for tile in sorted(editor.content[Tile].values(), key=lambda tile: (tile.id not in symbols, tile.id))
    ]
    return Search(editor.app, "Tiles", entries)


def _describe_tile(tile: Tile, pane: Pane) -> None:
    pane.heading(tile.name)
    for _ in range(2):
        pane.paint(0, pane.y, "".join(glyph.ljust(2) for glyph in (tile.glyphs * 6)[:6]), tile.fg, tile.bg)
        pane.y += 1
    facts = ["opens" if tile.opens_to else "solid" * tile.solid, "blocks sight" * tile.opaque, "slow" * bool(tile.slow)]
    pane.paragraph(", ".join(filter(None, (*facts, COVER_NAMES[tile.cover], "gives light" * bool(tile.light)))))
    pane.paragraph(tile.description, THEME.dim)


def actors(editor: "Editor") -> Menu:
    """Those that the file has, and then everyone who could be added."""
    draft, content = editor.draft, editor.content
    kind = content.roles.get(str(draft.table.get("rules", "sten")).casefold(), Template)

    def add(id: str) -> None:
        sides = list(dict.fromkeys(map(_side, draft.now.people.values())))
        sides += [side for side in _NEW_SIDES if side not in sides][:1]
        entries = [
            Entry(printable(side), partial(_take, editor, partial(draft.add_person, id, side))) for side in sides
        ]
        entries[0].act() if draft.map_id else editor.app.open(Menu(editor.app, "On which side?", entries))

    entries = [
        Entry(
            f"{printable(letter)}  {meaning(editor, letter)}",
            partial(setattr, editor, "brush", letter),
            printable(_side(who)),
        )
        for letter, who in draft.now.people.items()
    ]
    if absent := draft.absent():
        entries.append(Entry(f"Remove {printable(', '.join(absent))}: not on the map", draft.dismiss_the_absent))
    for id, role in sorted(content[kind].items()):
        entries.append(Entry(f"+ {id}", partial(add, id), detail=partial(_describe_role, role)))
    return Search(editor.app, "Actors", entries)


def _describe_role(role: Any, pane: Pane) -> None:
    pane.heading(role.name)
    pane.paragraph(role.role)
    armor: Sequence[str | None] = role.armor if isinstance(role.armor, tuple) else [role.armor]
    pane.paragraph(", ".join(filter(None, (role.weapon, *armor))), THEME.accent)
    pane.paragraph(role.description, THEME.dim)


class Resizing(Screen):
    def __init__(self, editor: "Editor") -> None:
        super().__init__(editor.app)
        self._editor = editor

    def draw(self, pane: Pane) -> None:
        self._editor.draw(pane)
        keys = pane.part(0, pane.height - 1, pane.width, 1).fill(THEME.selection).inset(1)
        keys.hints(0, [("arrows", "move the right and the bottom edge"), ("Enter", "done")])

    def press(self, key: str) -> None:
        self._editor.draft.grow(*MOVES[key]) if key in MOVES else self.close()

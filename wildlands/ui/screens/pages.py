"""Pages of text that scroll, such as a notice or the log."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from wildlands.game.log.lines import Line
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

_WIDTH = 96  # columns, with the frame
_PAST_THE_END = 10**9  # lines; drawing brings it back to the last page
_LOG_LINES_IN_TEXT_MODE = 20  # the rest has only just been said

Text = Callable[[int], Iterable[list[Span]]]  # gives the lines for a width
Chapter = tuple[str, list[Span]]  # a heading, and paragraphs with their colours


class Pager(Screen):
    """A box of text that scrolls. The text is a function, since it is wrapped anew when the screen changes size."""

    overlay = True

    def __init__(self, app: App, title: str, text: Text, *, from_end: bool = False) -> None:
        super().__init__(app)
        self._title = title
        self._text = text
        self._top = _PAST_THE_END if from_end else 0
        self._page_rows = 1

    def draw(self, pane: Pane) -> None:
        """Draws one page, and says if there is more below."""
        lines = list(self._text(min(_WIDTH, pane.width) - 4))
        height = min(len(lines) + 4, max(24, pane.height - 2))
        inside = pane.centred(_WIDTH, height).box(self._title)
        self._page_rows = inside.height - 2
        self._top = max(0, min(self._top, len(lines) - self._page_rows))
        bottom = self._top + self._page_rows
        for spans in lines[self._top : bottom]:
            inside.spans(spans)
        inside.hints(inside.height - 1, self.hints())
        if bottom < len(lines):
            inside.put_right(inside.height - 1, "more ↓", THEME.accent)

    def hints(self) -> list[tuple[str, str]]:
        """Returns the keys for the bottom line, each with what it does."""
        return [("↑↓", "scroll"), ("Space", "page"), ("Esc", "back")]

    def press(self, key: str) -> None:
        """Scrolls or closes. The keys that open the help and the log close them too."""
        page = self._page_rows
        jumps = {" ": page, "pgdn": page, "pgup": -page, "home": -_PAST_THE_END, "end": _PAST_THE_END}
        if key in jumps:
            self._scroll(jumps[key])
        elif key in MOVES:
            _, down = MOVES[key]
            self._scroll(down)
        elif key in ("esc", "enter", "q", "?", "m"):
            self.close()

    def _scroll(self, rows: int) -> None:
        self._top = max(0, self._top + rows)


def chapter_lines(chapters: Iterable[Chapter], width: int) -> Iterator[list[Span]]:
    """Sets out headings and paragraphs as the lines of a page. A chapter with no paragraphs is left out."""
    for heading, paragraphs in chapters:
        if not paragraphs:
            continue
        yield [(heading, THEME.accent)]
        for text, color in paragraphs:
            for line in wrap(text, width):
                yield [(line, color)]
        yield []


def notice_page(app: App, title: str, message: str) -> Pager:
    """Returns a page of plain text, which keeps the message's line breaks."""

    def text(width: int) -> Iterator[list[Span]]:
        for paragraph in message.split("\n"):
            for line in wrap(paragraph, width):
                yield [(line, THEME.text)]

    return Pager(app, title, text)


def log_page(app: App, log: Sequence[Line]) -> Pager:
    """Returns the log, open at its end, with the dice under each line."""

    def text(width: int) -> Iterator[list[Span]]:
        lines = list(log)
        if app.typed:
            lines = lines[-_LOG_LINES_IN_TEXT_MODE:]
        for line in lines:
            for part in wrap(app.keymap.reword(line.text), width):
                yield [(part, panels.tone_color(line.tone))]
            for part in wrap(line.detail, width - 2):
                yield [(f"  {part}", THEME.dim)]

    return Pager(app, "Log", text, from_end=True)

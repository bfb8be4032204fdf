"""A picture that fills the screen, with its caption: for a great place, and for the end of a run."""

from wildlands.ui.app import App, Screen
from wildlands.ui.presenters.presenter import Pointer
from wildlands.ui.scenery.pictures import draw_picture
from wildlands.ui.widgets.pane import Pane, wrap
from wildlands.ui.widgets.theme import THEME

_CAPTION_WIDTH = 100


class Vista(Screen):
    """Any key or click closes it, and does nothing else. Its words are also in the log."""

    def __init__(self, app: App, picture: str, title: str, text: str) -> None:
        super().__init__(app)
        self._picture = picture
        self._title = title
        self._text = text

    def draw(self, pane: Pane) -> None:
        """Draws the picture in the room that the caption leaves."""
        width = min(_CAPTION_WIDTH, pane.width - 4)
        lines = wrap(self._text, width)[: pane.height // 3]
        top = pane.height - len(lines) - 2
        draw_picture(self.app, pane.part(0, 0, pane.width, top), self._picture)
        caption = pane.part((pane.width - width) // 2, top, width, len(lines) + 2)
        caption.put_centred(0, self._title.upper(), THEME.accent)
        for y, line in enumerate(lines, start=1):
            caption.put_centred(y, line)
        caption.put_centred(len(lines) + 1, "Any key goes on", THEME.dim)

    def press(self, key: str) -> None:
        """Uncovers the screen beneath."""
        self.close()

    def point(self, pointer: Pointer) -> None:
        """A click does what a key does."""
        if pointer.act in ("press", "other"):
            self.close()


def show_vista(app: App, picture: str | None, title: str, text: str) -> None:
    """Opens a picture, if there is one and the player wants pictures. Keys typed ahead do not close it."""
    if picture and app.settings.pictures and not app.typed:
        app.open(Vista(app, picture, title, text))
        app.startle()

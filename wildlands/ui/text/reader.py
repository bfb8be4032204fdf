"""Says what has changed since the last command."""

import re
from collections.abc import Iterator

from wildlands.game.game import Game
from wildlands.ui.app import App
from wildlands.ui.keys import pressed
from wildlands.ui.screens.field.targeting import Targeting
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import surroundings

_MOST_CHOICES = 60
_FOR_THE_EYE = re.compile(r"To be (seen|hit) .*is 30%.*?: |^To be (seen|hit) .*")  # the legends of overlays


def spoken(label: str) -> str:
    """A hint's label, as the word to type."""
    return re.split("[:,!]", label)[0].casefold()


def on_the_map(app: App) -> PlayScreen | None:
    """The playing screen, if it is on top and shows a local map."""
    top = app.screens[-1]
    if not isinstance(top, PlayScreen) or top.in_conversation:
        return None
    return None if top.session.view.campaign and top.session.view.campaign.travelling else top


class Reader:
    def __init__(self, app: App) -> None:
        self._app = app
        self._game: Game | None = None
        self._told = 0
        self._screen: object = None
        self._last: set[str] = set()
        self._of_the_map: set[str] = set()  # so that coming back to it tells only what has changed
        self._choices: list[str] = []
        self._place = ""

    def forget(self) -> None:
        """So that all is said again."""
        self._last, self._choices, self._place = set(), [], ""

    def news(self) -> Iterator[str]:
        app = self._app
        app.frame()
        yield from self._log()
        top = app.screens[-1]
        walking = isinstance(top, PlayScreen) and not top.in_conversation
        if self._screen != (top, walking):
            self._screen, self._last, self._choices = (top, walking), self._of_the_map if walking else set(), []
        lines = list(self._lines())
        yield from (part for line in lines if line not in self._last for part in line.split("\n"))
        choices = [f"{number}. {choice.label}" for number, choice in enumerate(app.markup.choices, 1)]
        if choices != self._choices:
            same_list = len(choices) == len(self._choices)
            yield from [choice for choice in choices if not (same_list and choice in self._choices)][:_MOST_CHOICES]
            yield from [f"And {len(choices) - _MOST_CHOICES} more."] * (len(choices) > _MOST_CHOICES and not same_list)
        if (prompt := self._prompt()) not in self._last:
            yield prompt
        self._last, self._choices = {*lines, prompt}, choices
        self._of_the_map = {*lines} if walking else self._of_the_map

    def _log(self) -> Iterator[str]:
        if playing := next((screen for screen in self._app.screens if isinstance(screen, PlayScreen)), None):
            session = playing.session
            if session.game is not self._game:
                self._game, self._told = session.game, max(0, session.game.told - 3)
            conversation = session.view.campaign and session.view.campaign.conversation
            spoken = session.view.story.scene().text if conversation else None
            yield from (line.text for line in session.lines_since(self._told) if not (spoken and spoken in line.text))
            yield from filter(None, [session.notice])
            self._told, session.notice = session.game.told, ""

    def _lines(self) -> Iterator[str]:
        said = self._app.markup.lines()
        aiming = isinstance(self._app.screens[-1], Targeting)
        for line, following in zip(said, [*said[1:], None], strict=False):
            bare = line.text.endswith(":") and following and following.kind == "choice"
            limb = aiming and line.text.startswith(("Head:", "Torso:", "Hands:", "Legs:"))
            if line.kind == "text" and line.heading != "In view" and not (bare or limb):
                yield from filter(None, [_FOR_THE_EYE.sub("", line.text)])
        if playing := on_the_map(self._app):
            view = playing.session.view
            yield surroundings.around(view)
            listed = surroundings.contacts(view)
            if view.fighting or self._place != view.place:  # townspeople come and go, and would drown the rest
                yield "\n".join(f"{n}. {words}." for n, (words, _) in enumerate(listed, 1)) or "Nobody is in view."
            self._place = view.place
            yield from surroundings.warnings(view)

    def _prompt(self) -> str:
        app, top = self._app, self._app.screens[-1]
        words = [spoken(label) for key, label in app.markup.hints if pressed(key)]
        if isinstance(top, PlayScreen) and not top.in_conversation:
            names = {binding.key: binding.name for binding in top.bindings()}
            words = ["a direction", *(names[key] for key, _ in app.markup.hints if key in names)]
        words = ["a number", "about NUMBER"] * bool(app.markup.choices) + ["any text"] * top.typing + words
        return f"Type: {', '.join(words)}."

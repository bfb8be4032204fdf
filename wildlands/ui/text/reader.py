"""Says what has changed since the last command."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from wildlands.game.game import Game
from wildlands.game.log.digest import digest
from wildlands.ui.app import App, Screen
from wildlands.ui.keys import pressed
from wildlands.ui.screens.field.aiming.targeting import Targeting
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import surroundings

_MOST_CHOICES = 60
_LINES_OF_RECAP = 3  # of the log, when a game is opened
_BODY_ROWS = ("Head:", "Torso:", "Hands:", "Legs:")
_MAP_LEGEND = re.compile(r"^(Digits: chance .*?%|. marks a good tile)(: )?")  # what only the map needs


def spoken(label: str) -> str:
    """Returns a hint's label as the word to type."""
    return re.split("[:,!]", label)[0].casefold()


def in_play(app: App) -> PlayScreen | None:
    """Returns the playing screen, if it is on top and no conversation is under way."""
    top = app.screens[-1]
    return top if isinstance(top, PlayScreen) and not top.in_conversation else None


def on_the_map(app: App) -> PlayScreen | None:
    """Returns the playing screen, if it is on top and shows a local map."""
    playing = in_play(app)
    if playing is None:
        return None
    campaign = playing.session.view.campaign
    return None if campaign and campaign.travelling else playing


class Reader:
    """Remembers what has been said, so that only the differences are said again."""

    def __init__(self, app: App) -> None:
        self._app = app
        self._game: Game | None = None
        self._log_lines_told = 0
        self._screen: tuple[Screen, bool] | None = None  # the top screen, and whether it was in play
        self._said: set[str] = set()
        self._said_in_play: set[str] = set()  # so that coming back to the map tells only what has changed
        self._choices: list[str] = []
        self._place = ""

    def forget(self) -> None:
        """Has everything said again by the next `news`."""
        self._said = set()
        self._choices = []
        self._place = ""

    def news(self) -> Iterator[str]:
        """Yields what is new: the log, the lines of the screen, its choices, and what may be typed."""
        app = self._app
        app.frame()
        yield from self._new_log_lines()
        is_in_play = in_play(app) is not None
        screen = (app.screens[-1], is_in_play)
        if screen != self._screen:
            self._screen = screen
            self._said = self._said_in_play if is_in_play else set()
            self._choices = []

        lines = [*self._screen_lines(), *self._map_lines()]
        for line in lines:
            if line not in self._said:
                yield from line.split("\n")
        yield from self._new_choices()
        prompt = self._prompt()
        if prompt not in self._said:
            yield prompt

        self._said = {*lines, prompt}
        if is_in_play:
            self._said_in_play = set(lines)

    def _new_choices(self) -> list[str]:
        before = self._choices
        choices = [f"{number}. {choice.label}" for number, choice in enumerate(self._app.markup.choices, 1)]
        self._choices = choices
        if len(choices) == len(before):  # It is the same list, in which a few entries may have changed.
            changed = [choice for choice in choices if choice not in before]
            return changed[:_MOST_CHOICES]
        if len(choices) > _MOST_CHOICES:
            return [*choices[:_MOST_CHOICES], f"And {len(choices) - _MOST_CHOICES} more."]
        return choices

    def _new_log_lines(self) -> Iterator[str]:
        playing = next((screen for screen in self._app.screens if isinstance(screen, PlayScreen)), None)
        if playing is None:
            return
        session = playing.session
        if session.game is not self._game:
            self._game = session.game
            self._log_lines_told = session.game.recap_from(_LINES_OF_RECAP)
        view = session.view
        in_conversation = view.campaign and view.campaign.conversation
        speech = view.story.scene().text if in_conversation else None
        lines = [line for line in session.lines_since(self._log_lines_told) if not line.is_a_walk]
        for line in digest(lines, self._app.settings.log):
            is_on_screen = speech and speech in line.text
            if not is_on_screen:
                yield line.text
        if session.notice:
            yield session.notice
        session.notice = ""
        self._log_lines_told = session.game.told

    def _screen_lines(self) -> Iterator[str]:
        """Yields the screen's text, without what serves only the eye or is said better by `_map_lines`."""
        lines = self._app.markup.lines()
        aiming = isinstance(self._app.screens[-1], Targeting)
        for line, following in zip_longest(lines, lines[1:]):
            if line.kind != "text" or line.heading == "In view":
                continue
            heads_a_list = line.text.endswith(":") and following and following.kind == "choice"
            is_target_body = aiming and line.text.startswith(_BODY_ROWS)
            text = _MAP_LEGEND.sub("", line.text)
            if text and not heads_a_list and not is_target_body:
                yield text

    def _map_lines(self) -> Iterator[str]:
        playing = on_the_map(self._app)
        if playing is None:
            return
        view = playing.session.view
        yield surroundings.around(view)
        if view.fighting or self._place != view.place:  # Townspeople come and go, and would drown the rest.
            # As one item, the list is said whole whenever any of it changes.
            yield "\n".join(surroundings.numbered_contacts(view)) or "Nobody is in view."
        self._place = view.place
        yield from surroundings.warnings(view)
        yield from map(view.trails.walk_in_words, view.trails.walks)

    def _prompt(self) -> str:
        app = self._app
        words = []
        if app.markup.choices:
            words += ["a number", "about NUMBER"]
        if app.screens[-1].typing:
            words.append("any text")
        if playing := in_play(app):
            names = {binding.key: binding.name for binding in playing.bindings()}
            words.append("a direction")
            words += [names[key] for key, _ in app.markup.hints if key in names]
        else:
            words += [spoken(label) for key, label in app.markup.hints if pressed(key)]
        return f"Type: {', '.join(words)}."

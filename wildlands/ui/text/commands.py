"""Typed words, as the keys and clicks that they stand for."""

import re
from collections.abc import Iterable
from itertools import islice

from wildlands.content.problems import InputError, printable, suggest
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point, add
from wildlands.ui.app import App
from wildlands.ui.keys import KEY_OF, pressed
from wildlands.ui.screens.field import auto_travel, exploring
from wildlands.ui.screens.field.looking import Looking
from wildlands.ui.screens.field.pointing import CursorScreen
from wildlands.ui.screens.menu import Prompt, Search
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import surroundings
from wildlands.ui.text.reader import on_the_map, spoken

_SHORT = ("e", "se", "s", "sw", "w", "nw", "n", "ne")
_WAYS = {
    name: way for names in (COMPASS, _SHORT, [name.replace("-", "") for name in COMPASS])
    for name, way in zip(names, DIRECTIONS, strict=True)
}  # fmt: skip
_KEYS = {"": "enter", "back": "esc", "next": "tab", "up": "up", "down": "down", "left": "left", "right": "right"}
HELP = """Anywhere: a number chooses, 'about NUMBER' describes a choice, and an empty line takes the one described.
'back' backs out, 'screen' says everything again, 'explain WORD' looks it up, and 'key K' presses any key.
On a map: 'north' or 'n' steps, 'north 3' walks, and 'run north' runs. 'contacts' numbers what is in view, 'around'
lists the landmarks, and 'cover' lists the safest tiles in reach. 'attack', 'look', 'plan' and 'go' take a contact's
number or name, or a place such as '3 east 2 north'. With a cursor, 'at' takes the same.
'guide' explains the rules."""


def obey(app: App, line: str) -> Iterable[str]:
    """Returns any answer that is not on the screen. Raises `InputError`."""
    said = " ".join(line.split()).casefold()
    verb, _, rest = said.partition(" ")
    top, choices = app.screens[-1], app.markup.choices
    playing = top if isinstance(top, PlayScreen) and not top.in_conversation else None
    bindings = {binding.name: binding for binding in playing.bindings()} if playing else {}
    hints = {spoken(label): key for hint, label in app.markup.hints if (key := pressed(hint))}
    if said in ("help", "?"):
        return [*HELP.split("\n"), *(f"{name}: {binding.label}" for name, binding in bindings.items())]
    if verb == "explain" and rest:
        return _explain(app, line.split(maxsplit=1)[1].strip())
    if verb == "key" and rest:
        app.press({"space": " "}.get(rest, line.split()[1]))
    elif said in ("guide", "explain"):
        app.press("?" if said == "guide" else "/")
    elif verb == "about" and choices:
        _select(app, rest)
    elif choices and (said.isdecimal() or (rest and hints.get(verb) == "enter" and said not in hints)):
        _select(app, rest or said)
        app.press("enter")
    elif said in bindings:
        app.press(bindings[said].keys[0])
    elif (said in hints or said in _KEYS) and (said or not playing):
        app.press(hints.get(said) or _KEYS[said])
    elif top.typing:
        _type(app, line.strip(), enter=not isinstance(top, Search))
    elif top.playing and (answer := _on_a_map(app, verb, rest)) is not None:
        return answer
    elif len(said) == 1 and not said.isdigit():  # briefings name keys
        app.press(line.strip())
    elif said and any(said in choice.label.casefold() for choice in choices):
        _select(app, said)
        app.press("enter")
    elif said:
        raise InputError(f"'{printable(said)}' means nothing here. {suggest(said, {*bindings, *hints, 'help'})}")
    return ()


def _type(app: App, text: str, *, enter: bool) -> None:
    top = app.screens[-1]
    for key in (*["backspace"] * Prompt.LONGEST, *text, *["enter"] * enter):
        if top in app.screens:
            app.press(key)


def _explain(app: App, words: str) -> list[str]:
    topics = app.manual.topics
    found = [topic for topic in topics if topic.title.casefold() == words.casefold()]
    found = found or [topic for topic in topics if topic.words and topic.words.search(words)]
    found = found or [topic for topic in topics if words.casefold() in f"{topic.title} {topic.text}".casefold()]
    return [f"{topic.title}: {topic.text}" for topic in found[:3]] or ["The manual says nothing of that."]


def _find(labels: list[str], words: str) -> int:
    """By number, or by some of its words."""
    if words.isdecimal():
        if len(words) > 6 or not 1 <= int(words) <= len(labels):
            raise InputError(f"The numbers here go from 1 to {len(labels)}." if labels else "Nothing is listed.")
        return int(words) - 1
    found = [number for number, label in enumerate(labels) if words in label.casefold()]
    if not found:
        raise InputError(f"Nothing listed has '{printable(words)}' in it.")
    return min(found, key=lambda number: not labels[number].casefold().startswith(words))


def _select(app: App, words: str) -> None:
    app.markup.choices[_find([choice.label for choice in app.markup.choices], words)].select()


def _place(screen: PlayScreen | CursorScreen, words: str) -> Point:
    view, legs = screen.session.view, re.findall(r"(\d{1,3}) ([a-z-]+)", words)
    if legs and all(way in _WAYS for _, way in legs):
        point = view.here
        for steps, way in legs:
            point = add(point, (int(steps) * _WAYS[way][0], int(steps) * _WAYS[way][1]))
        if not view.holds(point):
            raise InputError("That is off the map.")
        return point
    listed = surroundings.contacts(view) + [*surroundings.landmarks(view).items()] * (not words.isdecimal())
    return listed[_find([label.partition(",")[0] for label, _ in listed], words)][1]


def _is_in_the_directory(playing: PlayScreen, words: str) -> bool:
    entries = exploring.destinations(playing.session) if playing.session.view.campaign else ()
    return any(words in entry.label.casefold() for entry in entries)


def _on_a_map(app: App, verb: str, rest: str) -> Iterable[str] | None:
    """None if it is no such command."""
    top, playing = app.screens[-1], on_the_map(app)
    if verb in _WAYS and not rest:
        app.press(KEY_OF[_WAYS[verb]])
    elif isinstance(top, CursorScreen) and verb == "at" and not top.fixed:
        top.cursor = _place(top, rest)
    elif playing is None:
        return None
    elif verb == "contacts":
        listed = surroundings.contacts(playing.session.view)
        return [f"{number}. {words}." for number, (words, _) in enumerate(listed, 1)] or ["There is nothing in view."]
    elif verb == "cover":
        return surroundings.cover(playing.session.view)
    elif verb == "around":
        view = playing.session.view
        near = (f"{name}, {surroundings.whereabouts(view, at)}" for name, at in surroundings.landmarks(view).items())
        return [surroundings.around(view), f"Nearest: {'; '.join(islice(near, 16))}."]
    elif verb in _WAYS and rest.isdecimal():
        auto_travel.walk_to(playing.session, _place(playing, f"{rest} {verb}"))
    elif verb == "run" and rest in _WAYS:
        auto_travel.run(playing.session, _WAYS[rest])
    elif verb in ("look", "plan"):
        app.open(Looking(playing.session, from_here=True, at=_place(playing, rest)))
    elif verb == "go" and not rest[:1].isdigit() and _is_in_the_directory(playing, rest):
        app.press("G")
        _type(app, rest, enter=True)
    elif verb in ("attack", "go"):
        point = _place(playing, rest)
        if any(enemy.point == point for enemy in playing.session.view.enemies) == (verb == "attack"):
            playing.scene.point_at(point, True)
        elif verb == "go":
            auto_travel.walk_to(playing.session, point)
        else:
            raise InputError("That is not an enemy.")
    else:
        return None
    return ()

"""Typed words, as the keys and clicks that they stand for."""

import re
from itertools import repeat

from wildlands.content.problems import InputError, printable, suggest
from wildlands.core.grid.points import COMPASS, DIRECTIONS, Point, add
from wildlands.ui.app import App
from wildlands.ui.keys import ACTIONS, EXPLAIN, KEY_OF, Binding, pressed
from wildlands.ui.screens.field.aiming.pointing import CursorScreen
from wildlands.ui.screens.field.aiming.tile_targeting import open_tile_targeting
from wildlands.ui.screens.field.looking import Looking
from wildlands.ui.screens.field.moving import auto_travel, exploring
from wildlands.ui.screens.field.planning.planner import open_planner
from wildlands.ui.screens.menu import Prompt, Search
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.text import party, surroundings
from wildlands.ui.text.reader import in_play, on_the_map, spoken

_ABBREVIATIONS = ("e", "se", "s", "sw", "w", "nw", "n", "ne")
# A direction may be typed as "south-east", "se" or "southeast".
_DIRECTION_OF = dict(zip(COMPASS, DIRECTIONS, strict=True))
_DIRECTION_OF |= {name.replace("-", ""): direction for name, direction in _DIRECTION_OF.items()}
_DIRECTION_OF |= dict(zip(_ABBREVIATIONS, DIRECTIONS, strict=True))
_MOST_TOPICS = 3
_MOST_DIGITS = 6  # Python refuses to convert a very long number.
_KEYS = {"": "enter", "back": "esc", "next": "tab", "up": "up", "down": "down", "left": "left", "right": "right"}
HELP = """Anywhere: a number chooses, 'about NUMBER' describes a choice, and an empty line takes the one described.
'back' backs out, 'screen' says everything again, 'explain WORD' looks it up, and 'key K' presses any key.
On a map: 'north' or 'n' steps, 'north 3' walks, and 'run north' runs. 'contacts' numbers what is in view, 'around'
lists the landmarks, and 'cover' lists the safest tiles in reach. 'attack', 'shoot', 'look', 'plan' and 'go' take a
contact's number, letter or name, or a place such as '3 east 2 north'. With a cursor, 'at' takes the same.
With a party: 'order' lists who acts next, and 'roster' says how each one is. 'switch NAME', 'delay NAME' and
'orders NAME' take a name. 'together' and 'split' start and stop moving as one. 'threshold 50' sets reaction fire.
'guide' explains the rules."""


def obey(app: App, line: str) -> list[str]:
    """Does what a typed line says, and returns any answer that is not on the screen. Raises `InputError`."""
    said = " ".join(line.split()).casefold()
    verb, _, rest = said.partition(" ")
    if said in ("help", "?"):
        return [*HELP.split("\n"), *(f"{name}: {binding.label}" for name, binding in _bindings(app).items())]
    if verb == "explain" and rest:
        return _explain(app, line.split(maxsplit=1)[1].strip())
    if verb == "key" and rest:
        app.press(" " if rest == "space" else line.split()[1])
        return []
    if _obey_choice(app, said) or _obey_named_key(app, said):
        return []
    top = app.screens[-1]
    if top.typing:
        _type(app, line.strip(), enter=not isinstance(top, Search))
        return []
    if top.playing:
        answer = _obey_map_command(app, verb, rest)
        if answer is not None:
            return answer
    if said:
        _obey_loosely(app, line, said)
    return []


def _bindings(app: App) -> dict[str, Binding]:
    """Returns the actions of play by name, or none if another screen is on top."""
    playing = in_play(app)
    return {binding.name: binding for binding in playing.bindings()} if playing else {}


def _hinted_keys(app: App) -> dict[str, str]:
    """Returns the keys that the screen hints at, by the word to type for each."""
    keys = {}
    for hint, label in app.markup.hints:
        if key := pressed(hint):
            keys[spoken(label)] = key
    return keys


def _obey_choice(app: App, said: str) -> bool:
    """Obeys words that pick from the screen's list, such as "2", "about 2" or "buy rifle". Returns whether they did."""
    if not app.markup.choices:
        return False
    verb, _, rest = said.partition(" ")
    if verb == "about":
        _select(app, rest)
        return True
    hints = _hinted_keys(app)
    names_a_choice = rest and hints.get(verb) == "enter" and said not in hints
    if said.isdecimal() or names_a_choice:
        _choose(app, rest or said)
        return True
    return False


def _obey_named_key(app: App, said: str) -> bool:
    """Presses the key that the words name, if they name one. Returns whether they did."""
    if not said and in_play(app):
        return False  # An empty line would open the menu of actions.
    # Later entries win, so a screen's own words come before the general ones.
    keys = _KEYS | _hinted_keys(app)
    keys |= {name: binding.keys[0] for name, binding in _bindings(app).items()}
    keys |= {"guide": "?", "explain": EXPLAIN}
    if said not in keys:
        return False
    app.press(keys[said])
    return True


def _obey_loosely(app: App, line: str, said: str) -> None:
    """Takes words that are no command as a key or as part of a choice. Raises `InputError` if they are neither."""
    if len(said) == 1 and not said.isdigit():  # Briefings name keys.
        app.press(line.strip())
    elif any(said in choice.label.casefold() for choice in app.markup.choices):
        _choose(app, said)
    else:
        known = {*_bindings(app), *_hinted_keys(app), "help"}
        raise InputError(f"'{printable(said)}' means nothing here. {suggest(said, known)}")


def _type(app: App, text: str, *, enter: bool) -> None:
    """Replaces what the top screen's line holds with this text."""
    top = app.screens[-1]
    keys = list(repeat("backspace", Prompt.LONGEST))
    keys += text
    if enter:
        keys.append("enter")
    for key in keys:
        if top in app.screens:
            app.press(key)


def _explain(app: App, words: str) -> list[str]:
    topics = app.manual.topics
    folded = words.casefold()
    found = [topic for topic in topics if topic.title.casefold() == folded]
    if not found:
        found = [topic for topic in topics if topic.words and topic.words.search(words)]
    if not found:
        found = [topic for topic in topics if folded in f"{topic.title} {topic.text}".casefold()]
    if not found:
        return ["The manual says nothing of that."]
    return [f"{topic.title}: {topic.text}" for topic in found[:_MOST_TOPICS]]


def _find_label(labels: list[str], words: str) -> int:
    """Returns the index of the label with this number or these words. One that begins with them comes first."""
    if words.isdecimal():
        if len(words) > _MOST_DIGITS or not 1 <= int(words) <= len(labels):
            raise InputError(f"The numbers here go from 1 to {len(labels)}." if labels else "Nothing is listed.")
        return int(words) - 1
    found = [index for index, label in enumerate(labels) if words in label.casefold()]
    if not found:
        raise InputError(f"Nothing listed has '{printable(words)}' in it.")
    return min(found, key=lambda index: not labels[index].casefold().startswith(words))


def _select(app: App, words: str) -> None:
    choices = app.markup.choices
    index = _find_label([choice.label for choice in choices], words)
    choices[index].select()


def _choose(app: App, words: str) -> None:
    _select(app, words)
    app.press("enter")


def _find_place(screen: PlayScreen | CursorScreen, words: str) -> Point:
    """Returns the tile that the words mean: an offset such as "3 east", an enemy's letter, a contact or a landmark."""
    view = screen.session.view
    legs = re.findall(r"(\d{1,3}) ([a-z-]+)", words)
    if legs and all(way in _DIRECTION_OF for _, way in legs):
        point = view.here
        for steps, way in legs:
            dx, dy = _DIRECTION_OF[way]
            point = add(point, (int(steps) * dx, int(steps) * dy))
        if not view.holds(point):
            raise InputError("That is off the map.")
        return point
    by_letter = {mark.glyph.casefold(): mark.point for mark in view.marks if mark.glyph}
    by_letter |= {enemy.glyph.casefold(): enemy.point for enemy in view.enemies}
    if words in by_letter:
        return by_letter[words]
    places = surroundings.contacts(view)
    if not words.isdecimal():  # Landmarks have no numbers.
        places += surroundings.landmarks(view).items()
    names = [label.partition(",")[0] for label, _ in places]
    _, point = places[_find_label(names, words)]
    return point


def _obey_map_command(app: App, verb: str, rest: str) -> list[str] | None:
    """Obeys a command about the map, and returns its answer. Returns None if it is no such command."""
    top = app.screens[-1]
    if verb in _DIRECTION_OF and not rest:
        app.press(KEY_OF[_DIRECTION_OF[verb]])
        return []
    if verb == "at" and isinstance(top, CursorScreen) and not top.fixed:
        top.cursor = _find_place(top, rest)
        return []
    playing = on_the_map(app)
    if playing is None:
        return None
    view = playing.session.view
    if verb == "contacts":
        return surroundings.numbered_contacts(view) or ["There is nothing in view."]
    if (answer := party.obey(playing.session, verb, rest, _find_label)) is not None:
        return answer
    if verb == "cover":
        return surroundings.cover(view)
    if verb == "around":
        return [surroundings.around(view), surroundings.nearest_landmarks(view)]
    return [] if _act_on_map(app, playing, verb, rest) else None


def _act_on_map(app: App, playing: PlayScreen, verb: str, rest: str) -> bool:
    """Obeys a command that names a place. Returns whether it was one."""
    if verb in _DIRECTION_OF and rest.isdecimal():
        auto_travel.walk_to(playing.session, _find_place(playing, f"{rest} {verb}"))
    elif verb == "run" and rest in _DIRECTION_OF:
        auto_travel.run(playing.session, _DIRECTION_OF[rest])
    elif verb == "plan":
        open_planner(playing.session, _find_place(playing, rest))
    elif verb == "look":
        app.open(Looking(playing.session, from_here=True, at=_find_place(playing, rest)))
    elif verb == "shoot":
        open_tile_targeting(playing.session, _find_place(playing, rest))
    elif verb == "go":
        _go(app, playing, rest)
    elif verb == "attack":
        point = _find_place(playing, rest)
        if not _has_enemy(playing, point):
            raise InputError("That is not an enemy.")
        playing.scene.point_at(point, clicked=True)
    else:
        return False
    return True


def _go(app: App, playing: PlayScreen, words: str) -> None:
    if not words[:1].isdigit() and _is_in_the_directory(playing, words):
        app.press(ACTIONS["go"])
        _type(app, words, enter=True)
        return
    point = _find_place(playing, words)
    if _has_enemy(playing, point):
        auto_travel.walk_to(playing.session, point)  # A click would take aim.
    else:
        playing.scene.point_at(point, clicked=True)


def _has_enemy(playing: PlayScreen, point: Point) -> bool:
    return any(enemy.point == point for enemy in playing.session.view.enemies)


def _is_in_the_directory(playing: PlayScreen, words: str) -> bool:
    if not playing.session.view.campaign:
        return False
    return any(words in entry.label.casefold() for entry in exploring.destinations(playing.session))

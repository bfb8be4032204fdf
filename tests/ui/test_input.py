"""Only keys that were meant act."""

import os
import subprocess
import sys

import blessed
import pytest

from tools.tour import Stop, visit
from wildlands.campaign.orders import Address
from wildlands.game import runs
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.view.field import View
from wildlands.ui.app import App
from wildlands.ui.presenters.presenter import QUIT, MemoryPresenter, Pasted, Pointer
from wildlands.ui.presenters.sequences import Decoder
from wildlands.ui.presenters.typeahead import Typeahead
from wildlands.ui.screens.play import PlayScreen
from wildlands.ui.surprises import Situation

UNKNOWN = ["\x1b[11~", "\x1b[7^", "\x1b[7$", "\x1b[[A", "\x1b[?1;2c", "\x1bO2Z", "\x1b]11;rgb:1/2/3\x07", "\x1b[99;5u"]


@pytest.fixture
def decoder():
    return Decoder(blessed.Terminal(kind="xterm-256color", force_styling=True))


@pytest.mark.parametrize("sequence", UNKNOWN)
def test_an_unknown_sequence_is_dropped_whole_wherever_it_is_split(decoder, sequence):
    text = f"a{sequence}\x1b[Ab"
    for cut in range(len(text)):
        assert decoder.feed(text[:cut]) + decoder.feed(text[cut:]) == ["a", "up", "b"]


def test_function_keys_are_heard(decoder):
    assert decoder.feed("\x1bOP\x1bOS\x1b[15~\x1b[20~") == ["f1", "f4", "f5", "f9"]
    assert decoder.feed("\x1b[1;1R") == []  # a late answer about the cursor, which looks like F3


def test_alt_does_nothing_and_esc_is_still_heard(decoder):
    assert decoder.feed("\x1bk") + decoder.feed("\x1b\x1b[A") + decoder.feed("\x1bk\x1bk") == []
    assert decoder.feed("\x1b") + decoder.give_up() == ["esc"]
    assert decoder.feed("\x1b") + decoder.feed("k") == ["esc", "k"]
    assert decoder.feed("\x1b[1") + decoder.give_up() + decoder.feed("k") == ["k"]


def test_the_keypad_the_mouse_and_a_paste_are_understood(decoder):
    assert decoder.feed("\x1bOm\x1bOn\x1bOo\x1b[<0;3;4M") == ["-", ".", "/", Pointer("press", 2, 3)]
    assert decoder.feed("\x1b[200~Q\r") + decoder.feed("\x1b[A\x1b[201~z") == [Pasted("Q\r\x1b[A"), "z"]


class Keyboard(MemoryPresenter):
    """Sends each key at its own time, as a terminal does, on a clock that only waiting moves."""

    def __init__(self, timed):
        super().__init__()
        self.coming = list(timed)
        self.now = 0
        self.typeahead = Typeahead()
        self.taken = []
        self.ignore_held_key = self.typeahead.ignore_held_key
        self.drop_queued_input = self.typeahead.clear

    def wait(self, seconds):
        end = None if seconds is None else self.now + seconds
        while True:
            while self.coming and self.coming[0][0] <= self.now:
                self.typeahead.add([self.coming.pop(0)[1]], self.now)
            if key := self.typeahead.take(self.now):
                self.taken.append(key)
                return key
            if self.now == end:
                return None
            moments = [end, self.typeahead.due, *(time for time, _ in self.coming[:1])]
            if moments == [None, None]:
                return QUIT
            self.now = min(moment for moment in moments if moment is not None)


def held(key, gap=0.033):
    return [(0, key), *((0.5 + gap * n, key) for n in range(150))]


def at_once(keys):
    return [(0, key) for key in keys]


def play(game, folder, presenter):
    app = App(game.world.content, SaveFolder(folder), presenter)
    app.open(PlayScreen(app, game))
    app.run()


@pytest.fixture
def town(content):
    return runs.new_run(content, 1, None, "Wen", "bleen")


@pytest.mark.parametrize("gap", [0.033, 0.09])
def test_a_held_key_ends_one_turn_and_pressed_again_it_ends_another(content, tmp_path, gap):
    keyboard = Keyboard([*held("5", gap), (60, "5")])
    visit(content, Stop("m05_anvil"), tmp_path, keyboard)
    assert keyboard.taken == ["5", "5"]


def test_keys_queued_for_one_soldier_do_not_move_the_next(content, tmp_path):
    keyboard = Keyboard([*at_once("568"), (60, "z")])
    visit(content, Stop("m05_anvil"), tmp_path, keyboard)
    assert keyboard.taken == ["5", "z"]


def test_in_peace_a_held_key_repeats_and_quick_keys_all_count(town, tmp_path):
    keyboard = Keyboard(held("5")[:20])
    play(town, tmp_path, keyboard)
    assert keyboard.taken == ["5"] * 20
    keys = ["z", "i", "down", "down", "esc", "c", "esc", "z"]
    keyboard = Keyboard(at_once(keys))
    play(town, tmp_path, keyboard)
    assert keyboard.taken == keys


def test_a_held_key_does_not_run_on_into_the_screen_that_it_opened(town, tmp_path):
    keyboard = Keyboard(held("enter"))
    play(town, tmp_path, keyboard)
    assert keyboard.taken == ["enter"]


@pytest.mark.parametrize("keys", [held("6"), at_once("6123")], ids=["held", "queued"])
def test_no_line_is_picked_in_a_sudden_parley(town, tmp_path, monkeypatch, keys):
    submit = town.submit
    view = View(town)
    speaker = next(who for who in view.story.directory() if view.story.has_own_talk(who))
    town.world.move(view.me, view.tactics.way_beside(town.world.where(speaker))[-1])
    monkeypatch.setattr(town, "submit", lambda command: submit(Address(speaker)))
    monkeypatch.setattr(View, "fixtures", {})
    monkeypatch.setattr("wildlands.ui.screens.field.local_map.Field._speaker_at", lambda *_: None)
    keyboard = Keyboard(keys)
    play(town, tmp_path, keyboard)
    assert town.journey.campaign.conversation
    assert keyboard.taken == ["6"]


def test_a_new_danger_is_a_surprise_and_one_gone_or_a_talk_asked_for_is_not():
    calm = Situation(turn=None, dangers=frozenset(), talking=False)
    danger = calm._replace(dangers=frozenset({7}))
    assert danger.is_a_surprise_after(calm, asked_to_talk=False)
    assert not calm.is_a_surprise_after(danger, asked_to_talk=False)
    assert not calm._replace(talking=True).is_a_surprise_after(calm, asked_to_talk=True)


def test_nothing_acts_behind_the_screen_that_asks_for_more_room(show, town):
    before = savefile.digest(town)
    assert "needs 80x24" in show(town, ["z", "left", Pointer("press", 5, 5)], size=(60, 20))
    assert savefile.digest(town) == before


def test_a_paste_is_text_in_a_text_field_and_nothing_elsewhere(show, town):
    before = savefile.digest(town)
    assert "Pasted text is ignored" in show(town, [Pasted("zhhh")])
    assert savefile.digest(town) == before
    screen = show(None, ["n", "enter", Pasted("Siti\r\n")])
    assert "Your name" in screen
    assert "Siti_" in screen


def test_a_letter_of_another_alphabet_gets_a_hint_except_in_a_name(show, town):
    assert "Latin keyboard layout" in show(town, "ф")
    assert "Latin" not in show(town, "фz")
    screen = show(None, ["n", "enter", "ф"])
    assert "ф_" in screen
    assert "Latin" not in screen


WINDOW = """
import tcod.event
from tcod.event import KeyDown, KeySym, Modifier, Scancode, TextInput
from wildlands.ui.presenters.window import WindowPresenter

def key(sym, text="", mod=Modifier.NUM, repeat=False):
    return [KeyDown(scancode=Scancode.A, sym=sym, mod=mod, repeat=repeat), *map(lambda c: TextInput(text=c), text)]

def heard():
    print(list(iter(lambda: window.wait(0), None)))

events = []
tcod.event.wait = lambda timeout: [events.pop(0) for _ in list(events)]
with WindowPresenter(10) as window:
    events += key(KeySym.KP_8, "8") + key(KeySym.KP_8, "", Modifier.NUM | Modifier.LSHIFT)
    events += key(KeySym.KP_3, "3", Modifier.LSHIFT) + key(KeySym.KP_PERIOD, ",") + key(KeySym.KP_MINUS, "-")
    events += key(KeySym.KP_PERIOD, "", Modifier.NONE) + key(KeySym.KP_DIVIDE, "/")
    heard()
    window.ignore_held_key()
    events += key(KeySym.H, "h", repeat=True) * 3 + key(KeySym.J, "j") + key(KeySym.J, "j", repeat=True)
    heard()
    events += key(KeySym.K, "k") + [tcod.event.Quit()]
    window.drop_queued_input()
    events += key(KeySym.K, "k", repeat=True)
    heard()
"""


def test_the_window_reads_the_keypad_and_drops_held_and_queued_keys():
    out = subprocess.check_output([sys.executable, "-c", WINDOW], env=os.environ | {"SDL_VIDEODRIVER": "dummy"})
    assert out.decode().splitlines() == [
        "['8', 'shift up', 'shift pgdn', '.', '-', '.', '/']",
        "['j', 'j']",
        "['quit']",
    ]

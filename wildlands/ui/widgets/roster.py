"""The roster in the side panel: a line for each of the party, or two where there is room."""

import re
from collections.abc import Callable
from functools import partial

from wildlands.content.fields import Rgb
from wildlands.game.view.field import View
from wildlands.game.view.squad import Soldier
from wildlands.sim.components import Entity
from wildlands.sim.rows import Gauge
from wildlands.ui.widgets.cells import head, width_of
from wildlands.ui.widgets.pane import Pane, fit
from wildlands.ui.widgets.theme import THEME

OnPerson = Callable[[Entity], object]

_FIGURES = "{:>3} {:>2} {:>3}"  # HP, AP and the rounds in the gun
_FIGURES_WIDTH = 10
_FIGURES_OF_A_NOTE = re.compile(r" [-+x]\d.*")
_NAME_X = 3  # after the mark, and their letter on the map
_BAR_WIDTH = 4
_LEFT_FOR_THE_LIST = 5  # rows, for what is in view
_DUTIES = {
    "follow": "follows, and stays close in a fight",
    "hold": "holds their ground",
    "ambush": "lies in ambush",
    "hide": "stays hidden",
}


def health_color(gauge: Gauge) -> Rgb:
    """Returns a colour that grows more alarming as the gauge empties."""
    share = gauge.value / gauge.most
    if share > 0.7:
        return THEME.good
    if share > 0.4:
        return THEME.warning
    return THEME.danger


def short_name(name: str, width: int) -> str:
    """Shortens a name and keeps what tells it from others: "Doctor Anjali" to "Anjali", "rifleman 2" to "rifl 2"."""
    if width_of(name) <= width:
        return name
    first, _, last = name.rpartition(" ")
    if first and last.isdecimal():
        return f"{head(first, max(1, width - len(last) - 1)).rstrip()} {last}"
    return head(last, width)


def describe_duty(soldier: Soldier) -> str:
    """Returns what someone does by themselves, as words to follow their name."""
    if soldier.order == "target":
        return f"attacks {soldier.target}"
    if soldier.order:
        return _DUTIES[soldier.order]
    return "goes with the party" if soldier.commanded else "follows, and fights as they see fit"


def describe_threshold(threshold: int, *, holds_fire: bool) -> str:
    """Returns when someone reacts, in a word or two."""
    return "held" if holds_fire else f"at {threshold}%+"


def _in_small_letters(name: str) -> str:
    return name[:1].lower() + name[1:]


def _ailments(soldier: Soldier) -> list[str]:
    """What is wrong with someone, the worst first."""
    status = soldier.status
    state = [] if soldier.state == "up" or "dying" in status.warnings else [soldier.state]
    harmful = ["held"] if soldier.is_held else []
    harmful += [_in_small_letters(label.name) for label in status.statuses if not label.helpful]
    warnings = sorted(status.warnings, key=lambda warning: warning != "dying")
    if "dying" in warnings:
        return [*warnings, *harmful]
    return [*state, *harmful, *warnings]


def _notes(soldier: Soldier) -> list[str]:
    """Someone's statuses, and then what they are about."""
    notes = _ailments(soldier)
    notes += [_in_small_letters(label.name) for label in soldier.status.statuses if label.helpful]
    if soldier.order:
        notes.append(soldier.order)
    elif soldier.watching:
        notes.append("watching")
    return notes


def in_words(soldier: Soldier) -> str:
    """Returns all that the roster has on someone, as text mode says it."""
    status = soldier.status
    words = [f"{status.health.label} {status.health.value}/{status.health.most}", f"AP {soldier.points}"]
    if status.load:
        words.append(f"loaded {status.load.value}/{status.load.most}")
    return f"{soldier.name}: " + ", ".join([*words, *_notes(soldier)])


def rows_needed(view: View, *, roomy: bool) -> int:
    """The least height of the roster. Someone who is alone has none."""
    count = len(view.squad.roster) if len(view.party) > 1 else 0
    if count < 2:
        return 0
    return 1 + (2 * count if roomy else count)


def draw_roster(pane: Pane, view: View, clicked: OnPerson | None, *, roomy: bool) -> None:
    """Draws everyone's HP, AP, rounds and statuses. A click on someone calls `clicked` with them."""
    roster = view.squad.roster
    roomy = roomy and pane.room - rows_needed(view, roomy=True) >= _LEFT_FOR_THE_LIST
    spare_rows = pane.room - rows_needed(view, roomy=False) - _LEFT_FOR_THE_LIST
    figures_x = pane.width - _FIGURES_WIDTH
    spelt_out = _given_a_line(roster, view.me, spare_rows, figures_x - _NAME_X)
    _draw_heading(pane, view, figures_x)
    for soldier in roster:
        top = pane.y
        notes = _notes(soldier)
        pane.say(in_words(soldier), top)
        _draw_line(pane, view, soldier, figures_x, roomy=roomy)
        color = THEME.danger if _ailments(soldier) else THEME.accent
        if roomy:
            _draw_details(pane, soldier, notes, color)
        elif soldier.id in spelt_out:
            pane.spans([(_as_many_as_fit(notes, pane.width - _NAME_X), color)], _NAME_X, words="")
        elif notes:
            note = _beside_the_name(soldier, figures_x - _NAME_X) or _sign_for(soldier)
            pane.paint(figures_x - width_of(note), top, note, color)
        if clicked:
            pane.part(0, top, pane.width, pane.y - top).watch(partial(on_click, clicked, soldier.id))


def _draw_heading(pane: Pane, view: View, figures_x: int) -> None:
    pane.heading("As one" if view.squad.is_as_one else "Squad")
    pane.paint(figures_x, pane.y - 1, " HP AP Gun "[: pane.width - figures_x], THEME.dim)


def _draw_line(pane: Pane, view: View, soldier: Soldier, figures_x: int, *, roomy: bool) -> None:
    health = soldier.status.health
    load = soldier.status.load
    name_width = figures_x - _NAME_X - 1
    if roomy:
        name_width -= _BAR_WIDTH + 1
        filled = max(0, -(-_BAR_WIDTH * health.value // health.most))  # It is rounded up, so that a little shows.
        pane.paint(figures_x - _BAR_WIDTH - 1, pane.y, ("■" * filled).ljust(_BAR_WIDTH, "·"), health_color(health))
    mark, color = _standing(view, soldier)
    pane.paint(0, pane.y, f"{mark}{soldier.glyph} {short_name(soldier.name, name_width)}", color)
    rounds = load.value if load else "-"
    pane.paint(figures_x, pane.y, _FIGURES.format(health.value, soldier.points, rounds), THEME.text)
    if health.value < health.most:
        pane.paint(figures_x, pane.y, f"{health.value:>3}", health_color(health))
    if load and not load.value:
        pane.paint(figures_x + _FIGURES_WIDTH - 1, pane.y, "0", THEME.danger)
    pane.y += 1


def _standing(view: View, soldier: Soldier) -> tuple[str, Rgb]:
    """The mark and the colour that say whether someone is acting, could be switched to, or neither."""
    if soldier.id == view.me:
        return "►", THEME.bright
    if soldier.id in view.squad.at_hand:
        return "•", THEME.friend
    return " ", THEME.text if soldier.state == "up" else THEME.danger


def _draw_details(pane: Pane, soldier: Soldier, notes: list[str], color: Rgb) -> None:
    """The second line has the statuses. With none, it has the weapon and the threshold."""
    if notes:
        pane.spans([(_as_many_as_fit(notes, pane.width - _NAME_X), color)], _NAME_X, words="")
        return
    threshold = ""
    if soldier.threshold is not None:
        threshold = describe_threshold(soldier.threshold, holds_fire=soldier.holds_fire)
    room = pane.width - len(threshold) - _NAME_X - 1
    pane.paint(pane.width - len(threshold), pane.y, threshold, THEME.dim)
    pane.spans([(fit(soldier.status.weapon, room), THEME.dim)], _NAME_X, words="")


def _given_a_line(roster: list[Soldier], me: Entity, rows: int, name_width: int) -> list[Entity]:
    """Shares spare rows out: first to those with something wrong that cannot be said beside their name.

    Whoever is acting comes last, since the top of the panel is about them.
    """

    def need(soldier: Soldier) -> tuple[bool, bool, bool]:
        return soldier.id != me, bool(_ailments(soldier)), not _beside_the_name(soldier, name_width)

    wanting = sorted(filter(_notes, roster), key=need, reverse=True)
    return [soldier.id for soldier in wanting[: max(0, rows)]]


def _beside_the_name(soldier: Soldier, width: int) -> str:
    """Returns someone's first note, without its figures, if there is room for it whole after their name."""
    note = _FIGURES_OF_A_NOTE.sub("", _notes(soldier)[0])
    return note if width_of(f"{short_name(soldier.name, width - 1)} {note}") <= width else ""


def _sign_for(soldier: Soldier) -> str:
    """Stands for notes that there is no room for. The list of orders has them in full."""
    return "!" if _ailments(soldier) else "+"


def _as_many_as_fit(notes: list[str], width: int) -> str:
    """Lists whole notes. Their figures are the first to go, and then the last notes are only counted."""
    if width_of(", ".join(notes)) > width:
        notes = [_FIGURES_OF_A_NOTE.sub("", note) for note in notes]
    for count in range(len(notes), 0, -1):
        text = ", ".join(notes[:count])
        if count < len(notes):
            text += f", {len(notes) - count} more"
        if width_of(text) <= width:
            return text
    return notes[0]


def on_click(clicked: OnPerson, person: Entity, x: int, y: int, pressed: bool) -> None:
    """Calls `clicked` with the person, if the pointer has been pressed on them."""
    if pressed:
        clicked(person)

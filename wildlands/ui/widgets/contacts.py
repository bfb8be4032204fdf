"""Everything marked on the map, as a list. The side panel draws it, and the text mode reads it out."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.core.grid.points import Point, distance
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.ui.map import marks
from wildlands.ui.map.flames import FLAME_COLOR, FLAME_GLYPHS
from wildlands.ui.map.signs.people import look_of, look_of_last_known
from wildlands.ui.map.signs.places import look_of_device
from wildlands.ui.widgets.cells import width_of
from wildlands.ui.widgets.pane import Span, fit
from wildlands.ui.widgets.theme import THEME

_HEAP_KINDS = {marks.BODY.glyph: "body to search", marks.GEAR.glyph: "to take"}
_LONGEST_TAG = 2  # letters, as in "B2"
_STATES = {"down": ", down", "bound": ", captive"}


class Contact(NamedTuple):
    """A person or a thing on the map."""

    look: Span  # as the map draws it
    name: str
    point: Point
    enemy: Figure | None = None
    kind: str = ""  # in words, what its mark says


def list_contacts(view: View, *, with_party: bool = True) -> list[Contact]:
    """Returns what is on the map, with what matters most in a fight first."""
    living = [figure for figure in view.figures if figure.state in ("up", "down", "bound") and figure.id != view.me]
    if not with_party:
        living = [figure for figure in living if figure.relation != "party" or figure.state == "bound"]
    return [
        *(Contact(look_of(view, enemy), enemy.name, enemy.point, enemy) for enemy in view.enemies),
        *_allies(view, living),
        *_threats(view),
        *_captives(view),
        *_bystanders(view, living),
        *_heaps(view),
    ]


def _allies(view: View, living: list[Figure]) -> Iterator[Contact]:
    for figure in living:
        if figure.relation in ("party", "friend"):
            yield Contact(look_of(view, figure), figure.name + _STATES.get(figure.state, ""), figure.point)


def _threats(view: View) -> Iterator[Contact]:
    for mark in view.marks:
        yield Contact(look_of_last_known(mark), mark.name or "a sound", mark.point, kind="last known")
    for device in view.devices:
        if _is_visible(view, device.point) or device.blast:
            yield Contact(look_of_device(device), device.name, device.point)
    if flames := view.elements.nearest_fire(view.here):
        yield Contact((FLAME_GLYPHS, FLAME_COLOR), "fire", flames)
    for kind, point in view.elements.nearest_clouds(view.here):
        yield Contact((kind.glyph.ljust(2), kind.color), kind.name, point)


def _captives(view: View) -> Iterator[Contact]:
    for figure in view.figures:
        if figure.state == "yielded" and _is_visible(view, figure.point):
            yield Contact(look_of(view, figure), f"{figure.name}, yielded", figure.point)


def _bystanders(view: View, living: list[Figure]) -> Iterator[Contact]:
    neutrals = [figure for figure in living if figure.relation == "neutral"]
    for figure in sorted(neutrals, key=lambda figure: not figure.named):
        yield Contact(look_of(view, figure), figure.name + _STATES.get(figure.state, ""), figure.point)


def _heaps(view: View) -> Iterator[Contact]:
    loose = [heap for heap in view.heaps if _is_visible(view, heap.point) and not heap.surrendered]
    for heap in sorted(loose, key=lambda heap: (distance(view.here, heap.point), heap)):
        yield Contact((heap.glyph + " ", THEME.accent), heap.name, heap.point, kind=_HEAP_KINDS.get(heap.glyph, ""))


def _is_visible(view: View, point: Point) -> bool:
    x, y = point
    return bool(view.visible[y, x])


def listed_name(contact: Contact, width: int) -> str:
    """Shortens a name by whole words. An enemy's letter goes first, since it also stands before the name."""
    words = contact.name.split()
    if width_of(contact.name) > width and contact.enemy and words[-1].strip("()") == contact.enemy.glyph:
        words = words[:-1] or words
    name = " ".join(words)
    return last_words(name, width) if contact.enemy else fit(name, width)


def last_words(name: str, width: int) -> str:
    """Drops words from the front of a name until it fits, as "mutineer gunner G" becomes "gunner G"."""
    words = name.split()
    while len(words) > 1 and len(words[1].strip("()")) > _LONGEST_TAG and width_of(" ".join(words)) > width:
        del words[0]
    return fit(" ".join(words), width)


def describe_footing(view: View, point: Point) -> str:
    """Returns "up high" or "swimming" for someone on this tile, or nothing if they are on the ground."""
    tile = view.tile(point)
    if tile and tile.raised:
        return "up high"
    return "swimming" if tile and tile.deep else ""


def describe_activity(view: View, figure: Figure) -> str:
    """Returns what someone is doing, how hurt they are and what they hold, in a few words."""
    if figure.state != "up":
        return figure.state
    status = view.status(figure.id)
    words = []
    if ability := view.effects.winding_up(figure.id):
        words.append(f"winds up {ability.name}")
    words += [label.brief for label in status.statuses]
    words += status.poise
    if footing := describe_footing(view, figure.point):
        words.append(footing)
    words += _bearing(figure)
    if status.condition != "healthy":
        words.append(status.condition)
    if status.health.value < status.health.most:
        words.append(f"{status.health.value}/{status.health.most} {status.health.label}")
    words.append(status.weapon)
    return ", ".join(words)


def _bearing(figure: Figure) -> list[str]:
    """Words for how ready someone is."""
    words: list[str] = []
    if figure.relation == "enemy" and figure.alertness != "alert":
        words.append(figure.alertness)
    if figure.leads and figure.relation == "enemy":
        words.append("leads")
    if figure.ranged_in and figure.watching:  # It spoils their watch. Otherwise the shot panel is the place for it.
        words.append("ranged in")
    if figure.broken:
        words.append("broken")
    elif figure.watching:
        words.append("watching")
    elif figure.held:
        words.append(f"holds {figure.held} AP")
    return words

"""How people look on the map: standing, fallen, bound or only remembered. Bodies and loose gear are here too."""

from collections.abc import Iterator

from wildlands.content.fields import Rgb
from wildlands.core.grid.points import Point
from wildlands.game.recap import Beat
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure, Heap
from wildlands.game.view.figures import Mark as LastKnown
from wildlands.ui.map import marks
from wildlands.ui.map.signs.sign import Glyph, Layer, Sign
from wildlands.ui.widgets.theme import THEME, blend

_STANCES = {"standing": " ", "crouched": marks.CROUCHED.glyph, "prone": marks.PRONE.glyph}
_PLATE_DARKNESS = 0.72


def look_of(view: View, figure: Figure) -> Glyph:
    """Returns two glyphs and a colour: who it is, and what they are doing. Only those who stand have a letter first."""
    is_me = figure.id == view.me
    if figure.state == "up":
        letter = marks.YOU.glyph if is_me else figure.glyph
        return letter + _activity(view, figure), THEME.bright if is_me else _color_of(figure)
    if figure.state == "down" and figure.relation in ("party", "friend"):
        return marks.FRIEND_DOWN.glyph + figure.glyph, marks.FRIEND_DOWN.color
    by_state = {"bound": marks.CAPTIVE, "yielded": marks.SURRENDERED, "down": marks.DOWN}
    mark = by_state.get(figure.state, marks.BARE_BODY)
    return mark.glyph + " ", mark.color


def look_of_last_known(place: LastKnown) -> Glyph:
    """Returns the mark for an enemy out of sight. One who was seen has their letter after it."""
    if place.name is None:
        return marks.SOUND.glyph + " ", marks.SOUND.color
    return marks.LAST_SEEN.glyph + place.glyph, marks.LAST_SEEN.color


def _color_of(figure: Figure) -> Rgb:
    """A livery could make a friend look like an enemy, so the player's side never wears one."""
    if figure.relation in ("party", "friend"):
        return THEME.friend
    if figure.color and THEME.liveries:
        return figure.color
    return THEME.danger if figure.relation == "enemy" else THEME.text


def _activity(view: View, figure: Figure) -> str:
    if figure.relation == "enemy" and figure.alertness != "alert":
        if figure.alertness == "unaware":
            return marks.ARROWS[figure.facing]
        return marks.ASLEEP.glyph if figure.alertness == "asleep" else marks.SUSPICIOUS.glyph
    if figure.watching:
        return marks.WATCHING.glyph
    tile = view.tile(figure.point)
    if tile and tile.deep:
        return marks.SWIMMING.glyph
    if tile and tile.raised and figure.stance == "standing":
        return marks.UP_HIGH.glyph
    return _STANCES[figure.stance]


def _plate_of(figure: Figure) -> Rgb | None:
    """Returns the ground colour that makes an enemy, or one of the party, stand out."""
    if figure.relation == "enemy":
        return blend(THEME.danger, THEME.void, _PLATE_DARKNESS)
    return blend(THEME.friend, THEME.void, _PLATE_DARKNESS) if figure.relation == "party" else None


def as_they_were(view: View, figure: Figure, point: Point) -> Sign:
    """Returns someone's sign for a replay. It has only their letter, since what they do now may not be known."""
    letter = marks.YOU.glyph if figure.id == view.me else figure.glyph
    return Sign(point, Layer.PERSON, letter, _color_of(figure), _plate_of(figure))


def signs(view: View) -> Iterator[Sign]:
    """Yields a sign for each person, body and heap that the party knows of."""
    yield from _signs_of(view, view.figures, view.heaps)
    for place in view.marks:
        glyphs, color = look_of_last_known(place)
        yield Sign(place.point, Layer.MEMORY, glyphs, color, blend(THEME.warning, THEME.void, 0.75))


def lying_there(view: View, beat: Beat) -> Iterator[Sign]:
    """Yields the signs of the bodies, captives and heaps that the party knew of by the time of a beat."""
    things = set(beat.things) - beat.places.keys()
    figures = [who for who in view.figures if who.state == "bound" or (who.state != "up" and who.id in things)]
    return _signs_of(view, figures, [heap for heap in view.heaps if heap.id in things])


def _signs_of(view: View, figures: list[Figure], known_heaps: list[Heap]) -> Iterator[Sign]:
    heaps = {heap.id: heap for heap in known_heaps}
    for figure in figures:
        glyphs, color = look_of(view, figure)
        plate = _plate_of(figure)
        if figure.state == "up" and plate:
            yield Sign(figure.point, Layer.PERSON, glyphs, color, plate)
        elif figure.state == "up":  # They stand in a shadow, or lamplight would swallow their letter.
            yield Sign(figure.point, Layer.PERSON, glyphs, color, THEME.void, 0.55)
        elif figure.state != "dead":
            yield Sign(figure.point, Layer.HELPLESS, glyphs, color, THEME.void, 0.5)
        elif figure.id not in heaps:
            yield Sign(figure.point, Layer.PLACE, glyphs, color, THEME.blood)
    living = {figure.id for figure in figures if figure.state != "dead"}
    for heap in heaps.values():
        if heap.glyph == marks.PRIZE.glyph:
            yield Sign(heap.point, Layer.HELPLESS, heap.glyph, marks.PRIZE.color)
        elif heap.id not in living:
            yield _heap_sign(heap)


def _heap_sign(heap: Heap) -> Sign:
    tint = THEME.blood if heap.glyph == marks.BODY.glyph else None
    return Sign(heap.point, Layer.THING, heap.glyph, THEME.accent, tint)

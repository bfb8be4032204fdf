"""What a make, a trait or an attachment changes, and what it fits, in words. All of it is read from the data."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.gear.changes import Changes
from wildlands.content.kinds.gear.parts import Part
from wildlands.core import stats
from wildlands.sim.rows import Row

# The label of each plain key of `changes`, and the pattern of its value.
_CHANGE_WORDS = {
    "damage": ("DL", "{:+}"),
    "penetration": ("PL", "{:+}"),
    "draw_ap": ("Drawing it", "{:+} AP"),
    "range": ("Range", "{:+} tiles"),
    "least_range": ("Least range", "{:+} tiles"),
    "magazine": ("Magazine", "x{:g}"),
    "scope": ("Scope", "+{} dice to a long, aimed shot"),
    "wear": ("Wear", "x{:g}"),
    "brace": ("Recoil when set up", "{:+} cancelled"),
    "unwieldy": ("Until set up", "{:+} dice lost"),
    "jams": ("Jams", "{:+.0%}"),
    "reach": ("Reach", "{} tiles"),
    "throw": ("Can be thrown", "{} tiles"),
    "pt": ("PT", "{:+}"),
    "da": ("DA", "{:+}"),
    "wear_rate": ("Condition for each step of wear", "{:+}"),
    "weight": ("Weight", "x{:g}"),
}
_SORTS = {"guns": "any gun", "hand_weapons": "any hand weapon", "armor": "armour"}


def change_rows(content: Content, changes: Changes) -> Iterator[Row]:
    """One row for each change, but for the price, which shops show."""
    written = changes.written
    for key, (label, pattern) in _CHANGE_WORDS.items():
        if key in written:
            yield Row(label, pattern.format(written[key]))
    if changes.adds_modes:
        yield Row("Also fires", ", ".join(changes.adds_modes))
    if changes.drops_modes:
        yield Row("Cannot fire", ", ".join(changes.drops_modes))
    if changes.suppressed is not None:
        yield Row("Shots", "are quiet" if changes.suppressed else "are loud")
    if changes.strikes_as:
        yield striking_row(content, changes.strikes_as)
    if changes.short is not None:
        yield Row("In a grapple", "can be used" if changes.short else "cannot be used")
    if changes.covers:
        yield Row("Also covers", body_parts(changes.covers))


def striking_row(content: Content, id: str) -> Row:
    """What a gun does as a hand weapon."""
    weapon = content[Weapon][id]
    figures = f"{stats.title(weapon.stat)} {weapon.accuracy:+}, PL {weapon.penetration:+}, DL {weapon.damage:+}"
    return Row("Strikes as", f"{weapon.name} ({figures})")


def body_parts(parts: tuple[str, ...]) -> str:
    """Names parts of the body, with each pair as one word."""
    words = ", ".join(part.replace("_", " ") for part in parts)
    return words.replace("left hand, right hand", "hands").replace("left leg, right leg", "legs")


def fits_row(part: Part) -> Row:
    """What a part can go on."""
    clauses = [", ".join(_SORTS.get(sort) or stats.title(sort) for sort in part.fits)]
    needs = part.needs
    if needs and needs.modes:
        clauses.append(f"that fires {' or '.join(needs.modes)}")
    if needs and needs.magazine:
        clauses.append(f"of {needs.magazine} rounds or more")
    if needs and needs.covers:
        clauses.append("for the " + " or ".join(part.replace("_", " ") for part in needs.covers))
    return Row("Fits", " ".join(clauses))

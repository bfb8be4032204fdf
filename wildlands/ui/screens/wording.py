"""Small pieces of text that several screens write in the same way."""

from collections.abc import Mapping

from wildlands.sim.rows import percent


def signed_terms(terms: Mapping[str, int]) -> str:
    """Lists what a figure is made of, as in "Rifles +7, dark -2"."""
    return ", ".join(f"{label} {amount:+}" for label, amount in terms.items())


def cost_and_chance(points: int, chance: float | None) -> str:
    """Returns a note for a menu, padded so that the chances of its rows line up."""
    shown = "" if chance is None else percent(chance)
    return f"{points} AP {shown:>4}"

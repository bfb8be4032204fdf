"""Small pieces of text that several screens write in the same way."""

from collections.abc import Mapping, Sequence

from wildlands.sim.rows import percent


def signed_terms(terms: Mapping[str, int]) -> str:
    """Lists what a figure is made of, as in "Rifles +7, dark -2"."""
    return ", ".join(f"{label} {amount:+}" for label, amount in terms.items())


def cost_and_chance(points: int, chance: float | None) -> str:
    """Returns a note for a menu, padded so that the chances of its rows line up."""
    shown = "" if chance is None else percent(chance)
    return f"{points} AP {shown:>4}"


def hint_in_words(hints: Sequence[str], asked: int) -> str:
    """Returns the answer to a request for a hint, which `asked` counts from 1. After the last, they begin again."""
    if not hints:
        return "This fight has no hints."
    index = (asked - 1) % len(hints)
    return f"Hint {index + 1} of {len(hints)}: {hints[index]}"

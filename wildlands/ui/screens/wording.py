"""Small pieces of text that several screens write in the same way."""

from collections.abc import Mapping, Sequence

from wildlands.sim.rows import percent

_HOPELESS_BELOW = 0.05


def to_fold_away(chances: Sequence[float | None]) -> list[int]:
    """Returns the places in a list of the checks that are all but hopeless. One alone is not worth folding."""
    hopeless = [number for number, chance in enumerate(chances) if chance is not None and chance < _HOPELESS_BELOW]
    return hopeless if len(hopeless) > 1 else []


def folded_label(count: int) -> str:
    """Returns the words of the row that stands for what is folded away."""
    return f"({count} long shots, each under {percent(_HOPELESS_BELOW)})"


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

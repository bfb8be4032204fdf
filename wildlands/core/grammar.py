"""The little grammar that figures need."""

from collections.abc import Sequence


def counted(number: int, noun: str) -> str:
    """Puts a number before a regular noun: "1 round", "3 rounds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(words: Sequence[str]) -> str:
    """Joins words as a list: "a", "a and b", "a, b and c"."""
    *others, last = words
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def definite(name: str, *, proper: bool) -> str:
    """Returns a name as it stands inside a sentence: "the raider", "Varga", "the Clerk", "Megat's singer"."""
    first_word, _, rest = name.partition(" ")
    if rest and first_word in ("The", "Your"):
        return f"{first_word.lower()} {rest}"
    belongs_to_someone = name[:1].isupper() and "'s " in name
    return name if proper or belongs_to_someone else f"the {name}"


def is_plural(name: str) -> bool:
    """Guesses from the head of a name: "sandbags" is plural, but neither "glass" nor "stack of tyres" is."""
    head, _, _ = name.partition(" of ")
    return head.endswith("s") and not head.endswith(("ss", "us"))

"""The little grammar that figures need."""


def counted(number: int, noun: str) -> str:
    """Puts a number before a regular noun: "1 round", "3 rounds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def capital(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]


def is_plural(name: str) -> bool:
    """Guesses from the head of a name: "sandbags" is plural, but neither "glass" nor "stack of tyres" is."""
    head, _, _ = name.partition(" of ")
    return head.endswith("s") and not head.endswith(("ss", "us"))

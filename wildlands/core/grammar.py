"""The little grammar that figures need."""


def counted(number: int, noun: str) -> str:
    """Puts a number before a regular noun: "1 round", "3 rounds"."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def capital(text: str) -> str:
    """Raises the first letter. Unlike `str.capitalize`, it leaves the rest alone."""
    return text[:1].upper() + text[1:]

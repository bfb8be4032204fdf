"""Starts runs as a player would, to find data that is valid and still cannot be played."""

from wildlands.campaign.story import openings
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background
from wildlands.content.problems import InputError
from wildlands.game import runs

_SEED = 1


def failure(content: Content) -> str | None:
    """Tries a run with each background, and each opening. Returns why the first to fail did so, or None if none did."""
    if not content[Background]:
        return "no run can begin, because there is no background. Add one."
    for background in content[Background]:
        if reason := _why_not(content, background, opening=None):
            return f"a run as '{background}' cannot begin{reason}"
    for opening in openings.playable(content):
        background = next(iter(opening.backgrounds or content[Background]))
        if reason := _why_not(content, background, opening.id):
            return f"the opening '{opening.id}' cannot begin{reason}"
    return None


def _why_not(content: Content, background: str, opening: str | None) -> str | None:
    try:
        runs.new_run(content, _SEED, background, runs.default_name(content, _SEED), opening=opening)
    except InputError as error:
        return f". {error}"
    except Exception as error:  # Whatever would crash the game is what a designer needs to hear of.
        return f": it stops with {type(error).__name__}: {error}."
    return None

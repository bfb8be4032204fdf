"""Starts runs as a player would, to find data that is valid and still cannot be played."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background
from wildlands.content.problems import InputError
from wildlands.game import runs

_SEED = 1


def failure(content: Content) -> str | None:
    """Tries to begin a run with each background. Returns why the first to fail did so, or None if all begin."""
    if not content[Background]:
        return "no run can begin, because there is no background. Add one."
    for background in content[Background]:
        try:
            runs.new_run(content, _SEED, background, runs.default_name(content, _SEED))
        except InputError as error:
            return f"a run as '{background}' cannot begin. {error}"
        except Exception as error:  # Whatever would crash the game is what a designer needs to hear of.
            return f"a run as '{background}' cannot begin: it stops with {type(error).__name__}: {error}."
    return None

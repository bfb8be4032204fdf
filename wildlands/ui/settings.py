"""The player's settings, kept beside the saves as settings.toml."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from wildlands.content.fields import Fields, Symbol, one_of
from wildlands.content.loading.documents import Document
from wildlands.content.loading.validation import validate
from wildlands.content.problems import DataError, Flaw, InputError
from wildlands.game.log.digest import Verbosity
from wildlands.game.saves import disk
from wildlands.ui.keys import ACTIONS, EXPLAIN
from wildlands.ui.widgets.theme import THEMES

FORMAT = 1
# The keys that were in use when this format began. A player may have taken any other before an action was given it.
_FIRST_KEYS = "kjhlyubnfpFv-SU WtsTeEorzZwgLaCxXGRHN<>ticJPMm|:=?Q"
Colors = Literal["auto", "true", "256", "16", "none"]


def can_be_bound(key: str) -> bool:
    """Returns whether a player may give this key to an action."""
    return len(key) == 1 and key.isprintable() and not key.isdigit() and key != EXPLAIN


class Settings(Fields):
    """All that settings.toml may hold. `keys` lists only the actions that the player has moved."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    theme: Annotated[str, one_of("a theme", THEMES)] = "dusk"
    colors: Colors = "auto"
    ascii: bool = False
    animation: bool = True
    pictures: bool = True
    mouse: bool = True
    confirm: bool = True
    tips: bool = True
    log: Verbosity = "normal"
    seen: tuple[str, ...] = ()  # the tips that have been given
    quick: tuple[str, ...] = ()  # what the player has put at the front of the quick bar
    keys: dict[Annotated[str, one_of("an action", ACTIONS)], Symbol] = Field(default_factory=dict)

    def clashes(self) -> Iterator[Flaw]:
        """Yields a flaw for each chosen key that cannot be bound, or that another action has."""
        for name, key in self.keys.items():
            if not can_be_bound(key):
                yield Flaw(("keys", name), f"{key!r} cannot be bound: digits and {EXPLAIN} keep their meanings.")
            elif other := self._other_action_on(key, name):
                yield Flaw(("keys", name), f"{key!r} is also the key for {other}. Give that another.")

    def _other_action_on(self, key: str, name: str) -> str | None:
        """Actions that share a usual key move together, so they do not count as others."""
        moved = {ACTIONS[action]: chosen for action, chosen in self.keys.items()}
        for other, usual in ACTIONS.items():
            gives_way = usual not in _FIRST_KEYS and usual not in moved  # It is still in the menu of actions.
            if usual != ACTIONS[name] and moved.get(usual, usual) == key and not gives_way:
                return other
        return None


def read(path: Path) -> Settings:
    """Returns the stored settings, or the defaults if there is no file. Raises `InputError` for a faulty one."""
    if not path.exists():
        return Settings()
    document = Document.read(path)
    found = document.table.get("format")
    if type(found) is int and found > FORMAT:
        raise InputError(f"'{path}' is in format {found}, and this Wildlands reads format {FORMAT}. Upgrade it.")
    result = validate(Settings, document.table, {})
    flaws = result if isinstance(result, list) else list(result.clashes())
    if flaws:
        raise DataError(document.problem(flaw.path, flaw) for flaw in flaws)
    assert isinstance(result, Settings)
    return result


def store(path: Path, key: str, value: Any) -> None:
    """Changes one value and leaves the rest of the file, which a person or another game may have written."""
    import tomlkit

    try:
        text = Document.read(path).text if path.exists() else f"format = {FORMAT}\n"
        document = tomlkit.parse(text)
        document[key] = list(value) if isinstance(value, tuple) else value
        path.parent.mkdir(parents=True, exist_ok=True)
        disk.write_whole(path, document.as_string().encode("utf-8"))
    except OSError as error:
        raise InputError(f"Could not keep the settings in '{path}': {error.strerror}.") from None

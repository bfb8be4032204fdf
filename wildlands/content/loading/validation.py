"""Turns a table into a definition, or into flaws that a designer can act on."""

from collections.abc import Iterator
from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from wildlands.content.fields import Fields, KnownIds
from wildlands.content.loading.documents import Table
from wildlands.content.problems import Flaw, KeyPath, suggest
from wildlands.content.renames import Renames

F = TypeVar("F", bound=Fields)

_LONGEST_VALUE = 60  # characters of it that a message quotes
_MISSING = "is missing."
_EXPECTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "an ordinary number",
    "bool_type": "true or false",
    "string_type": "text in quotes",
    "tuple_type": "a list in [brackets]",
    "dict_type": "a table",
    "model_type": "a table",
}
_BOUNDS = {
    "greater_than_equal": "{input} is too low. The least allowed is {ge}.",
    "greater_than": "{input} is too low. It must be above {gt}.",
    "less_than_equal": "{input} is too high. The most allowed is {le}.",
    "too_long": "has {actual_length} entries. The most allowed is {max_length}.",
    "too_short": "has {actual_length} entries. The least allowed is {min_length}.",
    "string_too_long": "is too long. The most allowed is {max_length} characters.",
    "string_too_short": "is empty. Write something between the quotes.",
}


def validate(model: type[F], table: Table, ids: dict[str, set[str]], renames: Renames | None = None) -> F | list[Flaw]:
    """Builds a table into a model, or returns what is wrong with it. References must be among `ids`, by kind."""
    try:
        return model.model_validate(table, context=KnownIds(ids, renames or Renames()))
    except ValidationError as error:
        return list(_flaws(model, error.errors(include_url=False)))


def is_missing(flaw: Flaw) -> bool:
    """Whether the flaw is that a required key is not there."""
    return flaw.message.startswith(_MISSING)


def _flaws(model: type[Fields], errors: list[ErrorDetails]) -> Iterator[Flaw]:
    paths = [_path_of(error) for error in errors]
    unknown_keys = [path for error, path in zip(errors, paths, strict=True) if error["type"] == "extra_forbidden"]
    for error, path in zip(errors, paths, strict=True):
        if error["type"] == "missing" and _was_misspelt(model, path, unknown_keys):
            continue  # A misspelt key is one mistake, not two.
        if error["type"] == "too_short" and any(other[:-1] == path for other in paths):
            continue  # The list is short only because its bad entries were dropped.
        if error["type"] == "extra_forbidden":
            yield Flaw(path, _explain_unknown_key(model, path))
        else:
            yield Flaw(path, _explain(error, path))


def _path_of(error: ErrorDetails) -> KeyPath:
    """Pydantic adds a step of its own when the mistake is in a table's key, or in a point that may be an anchor."""
    return tuple(step for step in error["loc"] if step not in ("[key]", "[point]", "[anchor]"))


def _was_misspelt(model: type[Fields], missing: KeyPath, unknown_keys: list[KeyPath]) -> bool:
    """Whether the missing key is what is suggested for an unknown key of the same table."""
    neighbours = [path for path in unknown_keys if path[:-1] == missing[:-1]]
    return any(f"'{missing[-1]}'" in _explain_unknown_key(model, path) for path in neighbours)


def _explain_unknown_key(model: type[Fields], path: KeyPath) -> str:
    allowed = _keys_at(model, path[:-1])
    return f"unknown key. {suggest(str(path[-1]), allowed)}"


def _explain(error: ErrorDetails, path: KeyPath) -> str:
    kind = error["type"]
    value = error["input"]
    context = error.get("ctx", {})
    if kind == "missing" and isinstance(path[-1], int):
        return "the list is too short."
    if kind == "missing":
        return f"{_MISSING} Add `{path[-1]} = ...`."
    if kind == "value_error":
        return str(context["error"])
    if kind == "literal_error":
        # Pydantic gives the options only as a sentence: 'a', 'b' or 'c'.
        options = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{_shown(value)} is not allowed here. {suggest(str(value), options)}"
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(input=value, **context)
    if kind in _EXPECTED:
        message = f"must be {_EXPECTED[kind]}, not {_shown(value)}."
        if kind in ("int_type", "float_type", "bool_type") and isinstance(value, str):
            message += " Write it without quotes."
        return message
    return error["msg"]


def _shown(value: Any) -> str:
    if isinstance(value, dict):
        return "a table"
    if isinstance(value, tuple):
        return "a list"
    if isinstance(value, bool):
        return str(value).lower()
    return repr(value)[:_LONGEST_VALUE]


def _keys_at(annotation: Any, path: KeyPath) -> list[str]:
    """Returns the keys allowed in the table at `path`, found by following the annotations."""
    if isinstance(annotation, type) and issubclass(annotation, Fields):
        fields = annotation.model_fields
        if not path:
            return [name for name in fields if name != "id"]
        return _keys_at(fields[str(path[0])].annotation, path[1:])
    # A table or a list uses up one step of the path. A union or an `Annotated` uses none.
    rest = path[1:] if get_origin(annotation) in (dict, tuple) else path
    return [key for argument in get_args(annotation) for key in _keys_at(argument, rest)]

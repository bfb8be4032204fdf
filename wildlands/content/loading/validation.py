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
    try:
        return model.model_validate(table, context=KnownIds(ids, renames or Renames()))
    except ValidationError as error:
        return list(_flaws(model, error.errors(include_url=False)))


def is_missing(flaw: Flaw) -> bool:
    """Whether the flaw is that a required key is not there."""
    return flaw.message.startswith(_MISSING)


def _flaws(model: type[Fields], errors: list[ErrorDetails]) -> Iterator[Flaw]:
    flaws = [(error, tuple(step for step in error["loc"] if step != "[key]")) for error in errors]
    for error, path in flaws:
        if error["type"] == "missing" and any(
            other["type"] == "extra_forbidden" and where[:-1] == path[:-1] and f"'{path[-1]}'" in _unknown(model, where)
            for other, where in flaws
        ):
            continue  # a misspelt key is one mistake, not two
        if error["type"] == "too_short" and any(where[:-1] == path for _, where in flaws):
            continue  # the list is short only because its bad entries were dropped
        yield Flaw(path, _unknown(model, path) if error["type"] == "extra_forbidden" else _explain(error, path))


def _unknown(model: type[Fields], path: KeyPath) -> str:
    return f"unknown key. {suggest(str(path[-1]), _keys_at(model, path[:-1]))}"


def _explain(error: ErrorDetails, path: KeyPath) -> str:
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    if kind == "missing":
        return "the list is too short." if isinstance(path[-1], int) else f"{_MISSING} Add `{path[-1]} = ...`."
    if kind == "value_error":
        return str(context["error"])
    if kind == "literal_error":
        options = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{_shown(value)} is not allowed here. {suggest(str(value), options)}"
    if kind in _BOUNDS:
        return _BOUNDS[kind].format(input=value, **context)
    if kind in _EXPECTED:
        quoted = kind in ("int_type", "float_type", "bool_type") and isinstance(value, str)
        return f"must be {_EXPECTED[kind]}, not {_shown(value)}.{' Write it without quotes.' * quoted}"
    return error["msg"]


def _shown(value: Any) -> str:
    if isinstance(value, dict | tuple):
        return "a table" if isinstance(value, dict) else "a list"
    return str(value).lower() if isinstance(value, bool) else repr(value)[:60]


def _keys_at(annotation: Any, path: KeyPath) -> list[str]:
    """The keys allowed in the table at `path`, found by following the annotations."""
    if isinstance(annotation, type) and issubclass(annotation, Fields):
        fields = annotation.model_fields
        if not path:
            return [name for name in fields if name != "id"]
        return _keys_at(fields[str(path[0])].annotation, path[1:])
    rest = path[1:] if get_origin(annotation) in (dict, tuple) else path
    return [key for argument in get_args(annotation) for key in _keys_at(argument, rest)]

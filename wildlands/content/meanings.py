'''What each field means, read from the string under it in its model.

    radius: Small = 0
    """How far the blast reaches. Unit: tiles."""

A last sentence of the form "Unit: ..." gives the unit. Lines of the form "- word: meaning" explain the words of a fixed
vocabulary. They stand under the field, or under the `Literal` that several fields share. A constant that holds one
special word, such as `HERE`, has its meaning under it too.

Python throws these strings away, so they are read from the source. That is slow, and is done only for
`wildlands schema` and `make manual`.
'''

import ast
import inspect
import re
import sys
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple, get_args, get_origin

from wildlands.content.fields import Fields
from wildlands.core.stats import MAIN_OF, MAIN_STATS

Json = dict[str, Any]
Glossary = dict[frozenset[str], dict[str, str]]  # for each vocabulary, the meaning of each of its words

_UNIT = re.compile(r" Unit: ([^.]+)\.$")


class Meaning(NamedTuple):
    """What the manual says of one field. Whatever has not been written is empty."""

    text: str
    unit: str
    words: dict[str, str]

    def as_text(self) -> str:
        """Returns all of it, as an editor would show it."""
        lines = [f"{self.text} Unit: {self.unit}." if self.unit else self.text]
        lines += [f"- `{word}`: {meaning}" for word, meaning in self.words.items()]
        return "\n".join(lines)


def meaning_of(model: type[Fields], key: str, schema: Json) -> Meaning:
    """Returns the meaning of a field, and of every word that its JSON Schema allows."""
    written = _parse(_field_docstring(model, key))
    glossary = _glossary()
    words = {}
    for vocabulary in _vocabularies(schema):
        shared = glossary.get(frozenset(vocabulary), {})
        for word in vocabulary:
            alone = glossary.get(frozenset([word]), {})
            words[word] = (alone | shared | written.words).get(word, "")
    return Meaning(written.text, written.unit, words)


def names_stats(words: list[str]) -> bool:
    """Whether a vocabulary is made of stats, whose meanings are in the data and have a page of their own."""
    return bool(words) and all(word in MAIN_STATS or word in MAIN_OF for word in words)


def _vocabularies(schema: Json) -> Iterator[list[str]]:
    """Yields each fixed set of words that a field takes. Those of a nested table belong to that table's fields."""
    if "enum" in schema:
        yield schema["enum"]
    elif words := [word for word in schema.get("examples", ()) if not names_stats([word])]:
        yield words
    for key in ("propertyNames", "additionalProperties", "items"):
        if isinstance(schema.get(key), dict):
            yield from _vocabularies(schema[key])
    for inner in (*schema.get("anyOf", ()), *schema.get("prefixItems", ())):
        yield from _vocabularies(inner)


def _parse(docstring: str) -> Meaning:
    text, *items = (" ".join(part.split()) for part in inspect.cleandoc(docstring).split("\n- "))
    words = {}
    for item in items:
        word, _, meaning = item.partition(": ")
        words[word] = meaning
    unit = _UNIT.search(text)
    if unit:
        return Meaning(text[: unit.start()], unit[1], words)
    return Meaning(text, "", words)


def _field_docstring(model: type[Fields], key: str) -> str:
    """Returns the string under a field, in the model or in the nearest base that declares it."""
    for owner in model.__mro__:
        if key in inspect.get_annotations(owner):
            return _docstrings(owner.__module__).get(f"{owner.__name__}.{key}", "")
    return ""


def _glossary() -> Glossary:
    """Returns the vocabularies of every module that defines a model."""
    models: list[type[Fields]] = [Fields]
    for model in models:
        models += model.__subclasses__()
    glossary: Glossary = {}
    for module in dict.fromkeys(model.__module__ for model in models):
        glossary |= _module_glossary(module)
    return glossary


@cache
def _module_glossary(module: str) -> Glossary:
    glossary: Glossary = {}
    for name, docstring in _docstrings(module).items():
        value = getattr(sys.modules[module], name, None)
        if get_origin(value) is Literal:
            glossary[frozenset(get_args(value))] = _parse(docstring).words
        elif isinstance(value, str):
            glossary[frozenset([value])] = {value: _parse(docstring).text}
    return glossary


@cache
def _docstrings(module: str) -> dict[str, str]:
    """Returns the string under each assignment of a module, by `NAME` or by `Class.name`."""
    tree = ast.parse(inspect.getsource(sys.modules[module]))
    found = dict(_documented_names(tree.body))
    for statement in tree.body:
        if isinstance(statement, ast.ClassDef):
            for name, docstring in _documented_names(statement.body):
                found[f"{statement.name}.{name}"] = docstring
    return found


def _documented_names(body: list[ast.stmt]) -> Iterator[tuple[str, str]]:
    for statement, following in pairwise(body):
        match statement, following:
            case (
                ast.AnnAssign(target=ast.Name(name)) | ast.Assign(targets=[ast.Name(name)]),
                ast.Expr(ast.Constant(str(docstring))),
            ):
                yield name, docstring

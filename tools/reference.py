"""Writes the manual's reference page from the code: `make manual`."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from wildlands.content.fields import Fields
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.scenario import GOALS
from wildlands.content.kinds.script import Condition, StoryEffects

_PLAIN = {"boolean": "true or false", "string": "text", "integer": "a whole number", "number": "a number"}


def _shape(schema: dict[str, Any]) -> str:
    """What may be written for a key, in words."""
    if options := [option for option in schema.get("anyOf", ()) if option.get("type") != "null"]:
        return _shape(options[0]) + ", or a list" * (len(options) > 1)
    if words := schema.get("enum"):
        return ", ".join(f"`{word}`" for word in words)
    if kinds := schema.get("x-kinds"):
        return f"the id of a{'n' * (kinds[0][0] in 'aeiou')} " + " or ".join(f"`{kind}`" for kind in kinds)
    if "$ref" in schema:
        return "a condition"
    if schema["type"] == "object":
        return "`{ id = number }`"
    if schema["type"] == "array":
        return "`[x, y]`" if "prefixItems" in schema else f"a list, each {_shape(schema['items'])}"
    return _PLAIN[schema["type"]]


def _table(model: type[Fields], meaning: str, *, defaults: bool = False) -> Iterator[str]:
    whole = model.model_json_schema()
    fields = whole.get("properties") or whole["$defs"][model.__name__]["properties"]
    yield f"| Key | Takes |{' Default |' * defaults} {meaning} |"
    yield "|---" * (3 + defaults) + "|"
    for key, schema in ((key, schema) for key, schema in fields.items() if key != "id"):
        default = str(schema.get("default", "")).lower().replace("none", "").replace("[]", "")
        yield f"| `{key}` | {_shape(schema)} |{f' {default} |' * defaults} {schema['description']} |"


def page() -> str:
    lines = [
        "# Reference",
        "",
        "This page is written from the code by `make manual`. [Writing stories](story.md) shows these in use.",
        "",
        "## Conditions",
        "",
        "A `when` is a table of these, and holds if all of it does.",
        "",
        *_table(Condition, "Holds if"),
        "",
        "## Effects",
        "",
        "A choice, an outcome, a quest's stage and a way on from one can each have any of these.",
        "",
        *_table(StoryEffects, "Does"),
        "",
        "## Objectives",
        "",
        "A side wins when it has met all its objectives, or no enemy is left in the fight. It loses if it fails one.",
        "The zone is every tile drawn with the objective's `at`.",
        "",
        "| `kind` | Also needs | Met when | Fails when |",
        "|---|---|---|---|",
        *(
            f"| `{kind}` | {terms.needs and f'`{terms.needs}`'} | {terms.met} | {terms.failed} |"
            for kind, terms in GOALS.items()
        ),
        "",
        "## AI",
        "",
        "The fields of an `[ai.ID]`. The numbers are weights: 1 is usual, and 0 is not at all.",
        "",
        *_table(Archetype, "Means", defaults=True),
    ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8")

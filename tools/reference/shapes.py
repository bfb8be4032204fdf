"""Puts a field's type, limits and default into words, from its JSON Schema."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from wildlands.content.fields import format_color
from wildlands.content.meanings import Json, names_stats
from wildlands.core.stats import MAIN_OF, MAIN_STATS

LinkToTable = Callable[[str], str]  # from the name of a nested model

_PLAIN_TYPES = {"boolean": "true or false", "string": "text", "integer": "whole number", "number": "number"}
_MOST_STATS_LISTED = 12


def type_of(schema: Json, link: LinkToTable) -> str:
    """Says what may be written for a field, such as "list of whole number"."""
    if "$ref" in schema:
        return link(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return _type_of_options(_options(schema), link)
    if "oneOf" in schema:
        return _type_of_options(schema["oneOf"], link)
    if "enum" in schema:
        return "word"
    if "x-kinds" in schema:
        return _type_of_choice(schema["x-kinds"], schema["examples"])
    if _is_color(schema):
        return 'colour, like `"#4a7a3c"`'
    if schema["type"] == "object":
        return _type_of_table(schema, link)
    if schema["type"] == "array":
        return _type_of_list(schema, link)
    return _PLAIN_TYPES[schema["type"]]


def _options(schema: Json) -> list[Json]:
    """TOML has no null, so a field that may be None is only a field that may be left out."""
    return [option for option in schema["anyOf"] if option.get("type") != "null"]


def _is_color(schema: Json) -> bool:
    return bool(schema.get("pattern", "").startswith("^#"))


def _type_of_options(options: list[Json], link: LinkToTable) -> str:
    first, *others = options
    if not others:
        return type_of(first, link)
    if others[0].get("items") == first:
        return f"{type_of(first, link)}, or a list of them"
    return ", or ".join(type_of(option, link) for option in options)


def _type_of_choice(kinds: list[str], words: list[str]) -> str:
    if names_stats(words):
        return _type_of_stat(words)
    if not kinds:
        return "word"
    links = [_link_to_kind(kind) for kind in kinds]
    if words:
        return f"{' or '.join(links)} id or word"
    return f"{' or '.join(links)} id"


def _link_to_kind(kind: str) -> str:
    if kind == "ruleset":  # Rulesets are code, and not entries.
        return "[ruleset](README.md#rulesets)"
    return f"[{kind}]({kind}.md)"


def _type_of_stat(words: list[str]) -> str:
    if len(words) <= _MOST_STATS_LISTED:
        listed = ", ".join(f"`{word}`" for word in words)
        return f"[specialisation](stats.md) ({listed})"
    if set(words) == set(MAIN_STATS):
        return "[main stat](stats.md)"
    if set(words) == set(MAIN_OF):
        return "[specialisation](stats.md)"
    return "[main stat or specialisation](stats.md)"


def _type_of_table(schema: Json, link: LinkToTable) -> str:
    values = schema.get("additionalProperties")
    if not isinstance(values, dict):
        return "table of a template's fields"
    keys = {"type": "string"} | schema.get("propertyNames", {})
    return f"table from {type_of(keys, link)} to {type_of(values, link)}"


def _type_of_list(schema: Json, link: LinkToTable) -> str:
    if "prefixItems" in schema:
        items = schema["prefixItems"]
        return f"list of {len(items)}, each {type_of(items[0], link)}"
    return f"list, each {type_of(schema['items'], link)}"


def limits_of(schema: Json) -> str:
    """Says how large a field and its parts may be, such as "1 to 5 entries; 0 to 30"."""
    return "; ".join(dict.fromkeys(_limits(schema)))


def _limits(schema: Json) -> list[str]:
    limits = [
        _number_limits(schema),
        _size_limits(schema.get("minLength"), schema.get("maxLength"), "character", "characters"),
        _size_limits(schema.get("minProperties"), schema.get("maxProperties"), "key", "keys"),
    ]
    if "prefixItems" in schema:
        by_position = [limits_of(item) for item in schema["prefixItems"]]
        are_alike = len(set(by_position)) == 1
        limits.append(by_position[0] if are_alike else f"[{', '.join(by_position)}]")
    else:
        limits.append(_size_limits(schema.get("minItems"), schema.get("maxItems"), "entry", "entries"))
    key_limits = limits_of(schema["propertyNames"]) if "propertyNames" in schema else ""
    if key_limits:
        limits.append(f"keys of {key_limits}")
    for inner in (*schema.get("anyOf", ()), schema.get("items"), schema.get("additionalProperties")):
        if isinstance(inner, dict):
            limits += _limits(inner)
    return [limit for limit in limits if limit]


def _number_limits(schema: Json) -> str:
    if "minimum" in schema:
        return f"{schema['minimum']:,g} to {schema['maximum']:,g}"
    if "exclusiveMaximum" in schema:
        return f"above {schema['exclusiveMinimum']:,g}, below {schema['exclusiveMaximum']:,g}"
    if "exclusiveMinimum" in schema:
        return f"above {schema['exclusiveMinimum']:,g}, up to {schema['maximum']:,g}"
    return ""


def _size_limits(least: int | None, most: int | None, singular: str, plural: str) -> str:
    def counted(count: int) -> str:
        return f"{count} {singular if count == 1 else plural}"

    if least is not None and most is not None:
        return counted(most) if least == most else f"{least} to {counted(most)}"
    if least is not None:
        return f"at least {counted(least)}"
    if most is not None:
        return f"up to {counted(most)}"
    return ""


def default_of(default: Any, schema: Json) -> str:
    """Writes a field's default as it would stand in a file."""
    if default is None or isinstance(default, BaseModel):
        return "none"
    if _is_color(schema):
        default = format_color(default)
    return f"`{json.dumps(default, ensure_ascii=False)}`"

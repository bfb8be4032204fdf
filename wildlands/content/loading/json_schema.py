"""One JSON Schema for every data file and scenario, so that an editor can complete keys and ids."""

from typing import Any

from pydantic.json_schema import models_json_schema

from wildlands.content.catalog import Content, Schema
from wildlands.content.fields import Fields
from wildlands.content.kinds.scenario import Scenario

Json = dict[str, Any]

_REMOVE = {
    "description": "`true` takes the entry away. A list takes those keys out of what is inherited.",
    "anyOf": [{"const": True}, {"type": "string"}, {"type": "array", "items": {"type": "string"}}],
}
_FORMERLY = {
    "description": "Ids that this entry used to have. Saves and mods that name one get this entry.",
    "anyOf": [{"type": "string"}, {"type": "array", "items": {"type": "string"}}],
}


def _table_of(schema: Json) -> Json:
    return {"type": "object", "additionalProperties": schema}


def _id(*kinds: str) -> Json:
    return {"type": "string", "x-kinds": list(kinds), "examples": []}


def _for_editors(node: Any, ids: dict[str, list[str]]) -> Any:
    """Nothing is required, since a mod or a parent may give it. Ids are offered, but any is allowed: it may be new."""
    if isinstance(node, list):
        return [_for_editors(item, ids) for item in node]
    if not isinstance(node, dict):
        return node
    unwanted = ("required", "x-kinds") if "type" in node and not isinstance(node["type"], dict) else ()
    kept = {key: _for_editors(value, ids) for key, value in node.items() if key not in unwanted}
    if "x-kinds" in node:
        kept["examples"] = [*node["examples"], *(id for kind in node["x-kinds"] for id in ids[kind])]
    return {
        key: value for key, value in kept.items() if key not in ("minProperties", "title") or isinstance(value, dict)
    }


def build(schema: Schema, content: Content) -> Json:
    models: tuple[type[Fields], ...] = (*schema.kinds, *schema.tunings, Scenario)
    references, whole = models_json_schema([(model, "validation") for model in models])
    definitions: dict[str, Json] = whole["$defs"]

    def fields(model: Any, **more: Json) -> Json:
        own = definitions[references[model, "validation"]["$ref"].rpartition("/")[2]]
        return own | {"properties": {key: value for key, value in own["properties"].items() if key != "id"} | more}

    kinds = {
        model.kind: _table_of(fields(model, extends=_id(model.kind), remove=_REMOVE, formerly=_FORMERLY))
        for model in schema.kinds
    }
    sections = {model.section: fields(model, remove=_REMOVE) for model in schema.tunings}
    roles = [fields(model, template=_id(model.kind)) for model in dict.fromkeys(schema.actors.values())]
    scenario = fields(Scenario)["properties"]
    keys = {
        "tuning": {"type": "object", "properties": sections, "additionalProperties": False},
        "scenario": _table_of({"type": "object", "properties": {"remove": {"const": True}}}),
        "map": {"anyOf": [scenario["map"], kinds["map"]]},
        "actor": _table_of({"anyOf": roles}),
    }
    ids = {kind: list(table) for kind, table in content.tables.items()} | {"ruleset": list(schema.actors)}
    top = {"type": "object", "properties": scenario | kinds | keys, "additionalProperties": False, "$defs": definitions}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wildlands data",
        **_for_editors(top, ids),
    }

"""One JSON Schema for every data file and scenario, so that an editor can complete and explain keys and ids."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic.json_schema import GenerateJsonSchema, models_json_schema
from pydantic_core.core_schema import ModelSchema

from wildlands.content.catalog import Content, Schema
from wildlands.content.fields import Fields
from wildlands.content.kinds.scenario import Scenario
from wildlands.content.meanings import Json, meaning_of

_STRINGS = {"type": "array", "items": {"type": "string"}}

# The keys that the loader reads and takes out, so that no model has them.
EXTENDS = "The entry inherits every field that it does not give itself from this one, which is of the same kind."
REMOVE = "`true` takes the entry away. A list takes those keys out of what is inherited."
FORMERLY = "Ids that this entry used to have. Saves and mods that name one get this entry."
_TEMPLATE = "The actor inherits every field that it does not give itself from this template."

_REMOVE_KEY = {"description": REMOVE, "anyOf": [{"const": True}, {"type": "string"}, _STRINGS]}
_FORMERLY_KEY = {"description": FORMERLY, "anyOf": [{"type": "string"}, _STRINGS]}


class Described(NamedTuple):
    """The JSON Schema of some models, and of every model inside them."""

    definitions: dict[str, Json]  # by the name that a `$ref` ends in
    names: dict[type[Fields], str]

    def of(self, model: type[Fields]) -> Json:
        """Returns the definition of one of the models that were asked for."""
        return self.definitions[self.names[model]]


class _WithMeanings(GenerateJsonSchema):
    """Gives each field the description that is written under it in its model."""

    def model_schema(self, schema: ModelSchema) -> Json:
        table = super().model_schema(schema)
        for key, field in table["properties"].items():
            if key != "id":
                field["description"] = meaning_of(schema["cls"], key, field).as_text()
        return table


def describe(models: Iterable[type[Fields]]) -> Described:
    """Returns the exact JSON Schema of each model, with the meaning of each field."""
    wanted = [(model, "validation") for model in models]
    references, whole = models_json_schema(wanted, schema_generator=_WithMeanings)  # type: ignore[arg-type]
    names = {model: reference["$ref"].rpartition("/")[2] for (model, _), reference in references.items()}
    return Described(whole["$defs"], names)  # type: ignore[arg-type]


def build(schema: Schema, content: Content) -> Json:
    """Returns the schema that `wildlands schema` prints. It offers the ids that `content` has."""
    described = describe([*schema.kinds, *schema.tunings, Scenario])
    kinds = {}
    for model in schema.kinds:
        extends = _id_of(model.kind, EXTENDS)
        entry = _table(described.of(model), extends=extends, remove=_REMOVE_KEY, formerly=_FORMERLY_KEY)
        kinds[model.kind] = _table_of(entry)
    sections = {model.section: _table(described.of(model), remove=_REMOVE_KEY) for model in schema.tunings}
    actor_models = dict.fromkeys(schema.actors.values())
    actors = [_table(described.of(model), template=_id_of(model.kind, _TEMPLATE)) for model in actor_models]
    scenario_keys = described.of(Scenario)["properties"]
    special_keys = {
        "tuning": {"type": "object", "properties": sections, "additionalProperties": False},
        "scenario": _table_of({"type": "object", "properties": {"remove": {"const": True}}}),
        "map": {"anyOf": [scenario_keys["map"], kinds["map"]]},
        "actor": _table_of({"anyOf": actors}) | {"description": scenario_keys["actor"]["description"]},
    }
    file = {
        "type": "object",
        "properties": scenario_keys | kinds | special_keys,
        "additionalProperties": False,
        "$defs": described.definitions,
    }
    ids = {kind: list(table) for kind, table in content.tables.items()}
    ids["ruleset"] = list(schema.actors)
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Wildlands data",
        **_for_editors(file, ids),
    }


def _table(definition: Json, **more_keys: Json) -> Json:
    """Returns a model's definition as it is written in a file, where the id is the table's name and not a key."""
    keys = {key: value for key, value in definition["properties"].items() if key != "id"}
    return definition | {"properties": keys | more_keys}


def _table_of(schema: Json) -> Json:
    return {"type": "object", "additionalProperties": schema}


def _id_of(kind: str, description: str) -> Json:
    return {"type": "string", "x-kinds": [kind], "examples": [], "description": description}


def _for_editors(node: Any, ids: dict[str, list[str]]) -> Any:
    """Nothing is required, since a mod or a parent may give it. Ids are offered, but any is allowed: it may be new."""
    if isinstance(node, list):
        return [_for_editors(item, ids) for item in node]
    if not isinstance(node, dict):
        return node
    loosened = {}
    for key, value in node.items():
        # A table under one of these names is a field that happens to be called so, and not the keyword.
        is_keyword = not isinstance(value, dict)
        if not (is_keyword and key in ("required", "minProperties", "title")):
            loosened[key] = _for_editors(value, ids)
    if "x-kinds" in node:
        known_ids = [id for kind in node["x-kinds"] for id in ids[kind]]
        loosened["examples"] = [*node["examples"], *known_ids]
    return loosened

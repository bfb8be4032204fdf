"""Draws random data from the whole language of effects. It reads the models, so a new verb or key is drawn too."""

from functools import cache

from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.effect import VERBS, VERBS_ON_PEOPLE, Effect
from wildlands.content.effects.holders import TRIGGERS
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.people import Template
from wildlands.game import data

STATUSES = ("first", "second")  # the ids that a drawn table gives its own statuses
_OWN_IDS = {"status": STATUSES, "ability": ("trick",), "template": ("wild_dog", "bandit")}
_SMALL = 6  # Most numbers are drawn near to nothing, so that most of what is drawn can be used.
_OFTEN = 0.25


@cache
def _schema(model):
    return model.model_json_schema()


def _value(dice, schema, root):
    if "$ref" in schema:
        return _value(dice, root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    if "anyOf" in schema:
        return _value(dice, dice.pick([each for each in schema["anyOf"] if each.get("type") != "null"]), root)
    if schema.get("title") == "Effect":
        return effect(dice)
    if "const" in schema:
        return schema["const"]
    if "enum" in schema:
        return dice.pick(schema["enum"])
    if schema["type"] == "array":
        return [_value(dice, schema["items"], root) for _ in range(dice.between(1, 2))]
    if schema["type"] == "object":
        return _table(dice, schema, root)
    return _plain_value(dice, schema)


def _plain_value(dice, schema):
    if schema["type"] == "boolean":
        return dice.chance(0.5)
    if schema["type"] == "number":
        return dice.pick([0.3, 0.5, 0.8])
    if schema["type"] == "integer":
        least, most = schema.get("minimum", 0), schema.get("maximum", _SMALL)
        if dice.chance(0.9):
            least, most = max(least, -_SMALL), max(least, min(most, _SMALL))
        return dice.between(least, most)
    ids = [id for kind in schema.get("x-kinds", ()) for id in _OWN_IDS.get(kind) or data.content().tables[kind]]
    return dice.pick([*ids, *schema.get("examples", ())] or ["words"])


def _table(dice, schema, root):
    if "properties" not in schema:
        return {"agility": dice.between(-2, 2)}  # a table by stat
    required = schema.get("required", ())
    optional = [key for key in schema["properties"] if key not in (*required, "id")]
    keys = [*required, *(key for key in optional if dice.chance(min(_OFTEN, 2 / len(optional))))]
    return {key: _value(dice, schema["properties"][key], root) for key in keys}


def _field(dice, model, key):
    return _value(dice, _schema(model)["properties"][key], _schema(model))


def effect(dice, verb=None):
    """An effect with this verb, or with any."""
    verb = verb or dice.pick(list(VERBS))
    qualifiers = ["to", "radius", "when"]
    if verb in VERBS_ON_PEOPLE:
        qualifiers += ["only", "resist"]
    keys = [verb, *(key for key in VERBS[verb] if dice.chance(0.5)), *(key for key in qualifiers if dice.chance(0.15))]
    if dice.chance(0.4):
        keys.append("chance")  # Only a doubtful effect can show whether its odds are true.
    if "resist" in keys and dice.chance(0.5):
        keys.append("need")
    return {key: _field(dice, Effect, key) for key in keys}


def ability(dice, verb):
    """An ability in which one effect has this verb."""
    effects = [effect(dice) for _ in range(dice.pick([0, 0, 1, 2]))]
    effects.insert(dice.between(0, len(effects)), effect(dice, verb))
    drawn = _table(dice, _schema(Ability), _schema(Ability))
    return drawn | {"name": "Trick", "shape": _field(dice, Ability, "shape"), "range": 5, "on_use": effects}


def status(dice):
    """A status with any of the keys that one can have."""
    return _table(dice, _schema(Status), _schema(Status)) | {"name": "Odd"}


def triggers(dice):
    """Some triggers for a person."""
    return {key: [effect(dice)] for key in TRIGGERS if key in Template.model_fields and dice.chance(0.3)}

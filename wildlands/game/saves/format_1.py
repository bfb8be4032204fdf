"""Turns a save of format 1 into one of format 2.

Format 1 kept the whole campaign in one flat table, and knew a place by its cell on the overworld. It recorded nothing
of the data that it was written with. `format_1.json` supplies that from release 0.1.0: where the towns lay, how each
place was drawn, and the likeness of each entry. It describes the past, so it is never made again.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from wildlands.campaign.state import wilds_id
from wildlands.campaign.travel.overworld import overworld
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content

Json = dict[str, Any]

# For each part of format 2's campaign, the keys of format 1 that move into it.
_PARTS = {
    "location": ("cell", "place_id", "bound_for", "held", "trespass", "wronged", "quarter"),
    "places": (
        "towns",
        "sites",
        "surveyed_until",
        "towns_seen",
        "places",
        "layouts",
        "doors",
        "mazes",
        "meetings",
        "cleared",
        "alarmed",
        "challenged",
    ),
    "story": ("flags", "quests", "standing", "deeds", "fates", "spent", "lots"),
    "party": ("xp", "loyalty", "guided_until", "haven", "spared_by", "down_since"),
    "commerce": ("economy", "contracts", "smuggled", "visit", "bought", "stocked", "winnings"),
    "war": ("rivals", "facing"),
}
_RENAMED = {
    "held": "imprisoned",
    "quarter": "routine",
    "places": "stored",
    "challenged": "parley_closed",
    "spent": "used_choices",
    "lots": "variants",
}


@cache
def _release() -> Json:
    facts: Json = msgspec.json.decode(Path(__file__).with_suffix(".json").read_bytes())
    return facts


def migrate(save: Json, content: Content) -> Json:
    """Returns the same run in format 2, with places known by id and the campaign sorted into its parts."""
    campaign = save["campaign"]
    found = campaign.pop("found", [])
    towns = _towns_then(save, content)
    campaign["towns"] = {id: town["cell"] for id, town in towns.items() if not town["hidden"] or id in found}
    at_cell = {_cell_key(cell): id for id, cell in (campaign["towns"] | campaign.get("sites", {})).items()}

    def place_id(key: str) -> str:
        cell, _, level = key.partition("/")
        x, y = cell.split(",")
        return level or at_cell.get(cell) or wilds_id((int(x), int(y)))

    here = place_id(_key_of_party(campaign))
    for table in ("places", "doors", "mazes", "meetings"):
        campaign[table] = {place_id(key): value for key, value in campaign.get(table, {}).items()}
    campaign["challenged"] = [place_id(key) for key in campaign.get("challenged", [])]
    campaign["spent"] = {_rekey_choice(key, place_id): day for key, day in campaign.get("spent", {}).items()}
    campaign["haven"] = at_cell.get(_cell_key(campaign["haven"])) if campaign.get("haven") else None
    visited = list(campaign["places"])
    campaign.pop("level", None)
    if not campaign.pop("travelling", False):
        campaign["place_id"] = here
        visited.append(here)
    campaign["layouts"] = {id: _release()["layouts"][id] for id in visited if id in _release()["layouts"]}
    _sort_into_parts(campaign)
    for person in _people(save):
        _migrate_sheet(person["Sheet"])
        _migrate_waiting(person)
        _migrate_bleeding(person, content.tuning(StenTuning).bleeding_status)
    return save | {"format": 2, "likenesses": _release()["likenesses"]}


def _people(value: Any) -> Iterator[Json]:
    """Yields the components of each person. People are kept in many places, so the whole save is searched."""
    if isinstance(value, dict) and "Sheet" in value and "Body" in value:
        yield value
    elif isinstance(value, dict):
        yield from _people(list(value.values()))
    elif isinstance(value, list):
        for inner in value:
            yield from _people(inner)


def _migrate_bleeding(person: Json, status_id: str) -> None:
    """Bleeding was a rate for each body part. Now it is a status, with a stack for each HP a round."""
    rates = person["Body"].pop("bleeding", [])
    parts = [part for part, rate in enumerate(rates) for _ in range(rate)]
    if parts:
        person["Statuses"] = {"active": [{"id": status_id, "rounds": None, "stacks": len(parts), "parts": parts}]}


def _migrate_waiting(person: Json) -> None:
    """A follower who was told to wait now has a standing order to hold where they are."""
    if person.get("Follower", {}).pop("waiting", False):
        person["StandingOrder"] = {"kind": "hold", "post": person["Position"]["point"]}


def _migrate_sheet(sheet: Json) -> None:
    """What perks add was kept on the sheet. Now only their Edge is, and the rest is read from the perks."""
    sheet.pop("perk_dice", None)
    powers = sheet.pop("powers", {})
    if sheet.get("most_edge"):
        sheet["perk_edge"] = powers.get("edge", 0)


def _sort_into_parts(campaign: Json) -> None:
    for part, keys in _PARTS.items():
        moved = {_RENAMED.get(key, key): campaign.pop(key) for key in keys if key in campaign}
        campaign[part] = campaign.get(part, {}) | moved


def _cell_key(cell: list[int]) -> str:
    return f"{cell[0]},{cell[1]}"


def _key_of_party(campaign: Json) -> str:
    level = campaign.get("level") or ""
    return f"{_cell_key(campaign['cell'])}/{level}"


def _rekey_choice(key: str, place_id: Callable[[str], str]) -> str:
    """Rewrites the key of a line of talk that has been used, with a place's id instead of its cell.

    A key began with a template, or else with `x,y`, then perhaps a level, then perhaps an entity.
    """
    who, talk, line = key.rsplit("/", 2)
    if match := re.fullmatch(r"(\d+,\d+(?:/(?!\d+$)[^/]+)?)(/\d+)?", who):
        place, entity = match.groups(default="")
        who = place_id(place) + entity
    return f"{who}/{talk}/{line}"


def _towns_then(save: Json, content: Content) -> Json:
    """Returns the towns as they lay when the save was written.

    A mod may have redrawn the overworld. The names of the places that the party has been in show whether one did.
    """
    shipped: Json = _release()["towns"]
    if not save.get("mods"):
        return shipped
    today = {
        town.id: {"cell": list(cell), "name": town.name, "hidden": town.hidden}
        for cell, town in overworld(content).towns.items()
    }
    worlds = save["campaign"].get("places", {}) | {_cell_key(save["campaign"]["cell"]): save["world"]}
    names = {key: world["setting"]["name"] for key, world in worlds.items()}

    def towns_recognised(towns: Json) -> int:
        return len([town for town in towns.values() if names.get(_cell_key(town["cell"])) == town["name"]])

    return max(today, shipped, key=towns_recognised)

"""Which tip matters now. Their words are in assets/tips.toml."""

from collections import ChainMap
from collections.abc import Callable, Container
from functools import cache
from typing import Any, cast

import toml_rs

from wildlands.content.kinds.places import Town
from wildlands.content.locations import ASSETS
from wildlands.core.grid.points import distance
from wildlands.game.view.field import View
from wildlands.sim.commands import Lead
from wildlands.sim.rows import Status
from wildlands.ui.keys import ACTIONS, Keymap
from wildlands.ui.widgets.contacts import describe_footing


def _is_exploring(view: View) -> bool:
    return view.campaign is not None and not (view.campaign.travelling or view.fighting)


def _in_a_firefight(view: View, status: Status) -> bool:
    return bool(status.parts) and any(enemy.alertness == "alert" for enemy in view.enemies)


def _has_spent_edge(view: View, status: Status) -> bool:
    return bool(status.parts) and any(gauge.is_luck and gauge.value < gauge.most for gauge in status.gauges)


def _could_hold_points(view: View, status: Status) -> bool:
    """Some action points have been spent, and enough are left for a shot."""
    return _in_a_firefight(view, status) and view.tactics.attack_cost <= view.points < status.gauges[0].most


def _could_fire_through_a_wall(view: View, status: Status) -> bool:
    if view.enemies or not view.marks or not status.load:
        return False
    offered = [target.point for target in view.breakables.targets]
    return any(mark.point in offered and not view.visible[mark.point[::-1]] for mark in view.marks)


def _has_points_to_spend(view: View, status: Status) -> bool:
    if not _is_exploring(view):
        return False
    growth = view.story.growth()
    return growth.level > 1 and bool(growth.points)


def _could_move_as_one(view: View, status: Status) -> bool:
    has_company = view.fighting and len(view.party) > 1
    return has_company and not view.squad.is_as_one and not view.quote(Lead(together=True)).refusal


def _could_quietly(view: View, deed_word: str) -> bool:
    """There are enemies in view and none is alert, and this deed is on offer."""
    is_sneaking = bool(view.enemies) and all(enemy.alertness != "alert" for enemy in view.enemies)
    return is_sneaking and any(deed.word == deed_word for deed in view.deeds)


# When each tip applies. Only STEN has body parts, so `status.parts` keeps its tips out of other rulesets.
_APPLIES: dict[str, Callable[[View, Status], object]] = {
    "odds": lambda view, status: view.enemies,
    "edge": _has_spent_edge,
    "parts": lambda view, status: any(part.hp < part.most for part in status.parts),
    "burning": lambda view, status: view.is_alight,
    "fire": lambda view, status: view.elements.burning,
    "gas": lambda view, status: any(hazard.kind == "cloud" for hazard in view.hazard_map.hazards),
    "blast": lambda view, status: any(view.here in device.blast for device in view.devices),
    "marked": lambda view, status: any(
        marking.user != view.me and not marking.ability.tripped for marking in view.effects.markings
    ),
    "status": lambda view, status: any(not label.helpful for label in status.statuses),
    "abilities": lambda view, status: view.enemies and any(not own.refusal for own in view.effects.abilities),
    "bleeding": lambda view, status: any(part.bleeding for part in status.parts),
    "jammed": lambda view, status: "jammed" in status.warnings,
    "empty": lambda view, status: status.load and not status.load.value,
    "adjacent": lambda view, status: _in_a_firefight(view, status) and distance(view.here, view.enemies[0].point) == 1,
    "shove": lambda view, status: status.parts and view.tactics.could_shove_to_harm,
    "high": lambda view, status: status.parts and any(view.tactics.is_below(enemy.point) for enemy in view.enemies),
    "swimming": lambda view, status: status.parts and describe_footing(view, view.here) == "swimming",
    "vault": lambda view, status: view.fighting and view.round > 1 and view.tactics.can_vault,
    "held": _could_hold_points,
    "drums": lambda view, status: view.enemies and view.breakables.drums,
    "walls": _could_fire_through_a_wall,
    "watched": lambda view, status: any(enemy.watching for enemy in view.enemies),
    "ranged": lambda view, status: status.ranged_in and view.hazards.faces_a_gun,
    "cover": _in_a_firefight,
    "moving": _in_a_firefight,
    "trails": lambda view, status: view.trails.is_news and (view.trails.walks or view.trails.shots),
    "lost": lambda view, status: view.marks and not view.enemies,
    "stealth": lambda view, status: status.parts and {enemy.alertness for enemy in view.enemies} == {"unaware"},
    "order": lambda view, status: len(view.party) > 1 and view.squad.to_come,
    "together": _could_move_as_one,
    "camera": lambda view, status: any(cone.is_camera for cone in view.cones),
    "searchlight": lambda view, status: any(not cone.is_camera for cone in view.cones),
    "stone": lambda view, status: status.parts and {enemy.alertness for enemy in view.enemies} == {"unaware"},
    "body": lambda view, status: _could_quietly(view, "drag"),
    "lamp": lambda view, status: view.time != "day" and _could_quietly(view, "douse"),
    "peek": lambda view, status: _could_quietly(view, "peek"),
    "broken": lambda view, status: any(enemy.broken for enemy in view.enemies),
    "looting": lambda view, status: _is_exploring(view) and any(heap.glyph == "%" for heap in view.heaps),
    "night": lambda view, status: view.time == "night" and view.fighting and status.parts,
    "wounded": lambda view, status: _is_exploring(view) and status.condition != "healthy",
    "laden": lambda view, status: status.burden and status.burden[0] > status.burden[1],
    "points": _has_points_to_spend,
    "company": lambda view, status: _is_exploring(view) and len(view.party) > 1,
    "town": lambda view, status: _is_exploring(view) and isinstance(view.story.inside, Town),
    "road": lambda view, status: view.campaign and view.campaign.travelling,
    "leaving": lambda view, status: _is_exploring(view),
}


@cache
def texts() -> dict[str, str]:
    """Returns the words of every tip by its id, with the most urgent first."""
    return toml_rs.loads((ASSETS / "tips.toml").read_text(encoding="utf-8"))


def due(view: View, seen: Container[str]) -> str | None:
    """Returns the id of the first tip that applies now and has not been seen, if there is one."""
    if view.campaign and view.campaign.conversation:
        if "checks" not in seen and any(offer.attempt for offer in view.story.scene().offers):
            return "checks"
        return None
    status = view.status(view.me)
    for id in texts():
        if id in _APPLIES and id not in seen and _APPLIES[id](view, status):
            return id
    return None


def wording(id: str, view: View, keymap: Keymap, *, typed: bool) -> str:
    """Returns a tip with the data's figures and the player's own keys in it, or commands if they are `typed`."""
    keys = {name: f"'{name}'" if typed else keymap.own(usual) for name, usual in ACTIONS.items()}
    tuning = cast(Any, view.content.tables["tuning"])
    return "Tip: " + texts()[id].format_map(ChainMap[str, Any](keys, tuning))

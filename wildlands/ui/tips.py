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
from wildlands.sim.rows import Status
from wildlands.ui.keys import ACTIONS, Keymap


def _on_a_map(view: View) -> bool:
    return view.campaign is not None and not (view.campaign.travelling or view.fighting)


def _facing(view: View, status: Status) -> bool:
    return bool(status.parts) and any(enemy.alertness == "alert" for enemy in view.enemies)


_APPLIES: dict[str, Callable[[View, Status], object]] = {
    "odds": lambda view, status: view.enemies,
    "edge": lambda view, status: status.parts and any(g.is_luck and g.value < g.most for g in status.gauges),
    "blast": lambda view, status: any(view.here in device.blast for device in view.devices),
    "bleeding": lambda view, status: status.parts and "bleeding" in status.warnings,
    "jammed": lambda view, status: "jammed" in status.warnings,
    "empty": lambda view, status: status.load and not status.load.value,
    "adjacent": lambda view, status: _facing(view, status) and distance(view.here, view.enemies[0].point) == 1,
    "held": lambda view, status: (
        _facing(view, status) and view.tactics.attack_cost <= view.points < status.gauges[0].most
    ),
    "watched": lambda view, status: any(enemy.watching for enemy in view.enemies),
    "cover": _facing,
    "moving": _facing,
    "stealth": lambda view, status: status.parts and {enemy.alertness for enemy in view.enemies} == {"unaware"},
    "broken": lambda view, status: any(enemy.broken for enemy in view.enemies),
    "looting": lambda view, status: _on_a_map(view) and any(heap.glyph == "%" for heap in view.heaps),
    "night": lambda view, status: view.time == "night" and view.fighting and status.parts,
    "wounded": lambda view, status: _on_a_map(view) and status.condition != "healthy",
    "laden": lambda view, status: status.burden and status.burden[0] > status.burden[1],
    "points": lambda view, status: _on_a_map(view) and (growth := view.story.growth()).level > 1 and growth.points,
    "town": lambda view, status: _on_a_map(view) and isinstance(view.story.inside, Town),
    "road": lambda view, status: view.campaign and view.campaign.travelling,
    "leaving": lambda view, status: _on_a_map(view),
}


@cache
def texts() -> dict[str, str]:
    return toml_rs.loads((ASSETS / "tips.toml").read_text(encoding="utf-8"))


def due(view: View, seen: Container[str]) -> str | None:
    if view.campaign and view.campaign.conversation:
        return "checks" if "checks" not in seen and any(offer.attempt for offer in view.story.scene().offers) else None
    status = view.status(view.me)
    return next((id for id in texts() if id in _APPLIES and id not in seen and _APPLIES[id](view, status)), None)


def wording(id: str, view: View, keymap: Keymap, *, typed: bool) -> str:
    keys = {name: f"'{name}'" if typed else keymap.own(usual) for name, usual in ACTIONS.items()}
    return "Tip: " + texts()[id].format_map(ChainMap[str, Any](keys, cast(Any, view.content.tables["tuning"])))

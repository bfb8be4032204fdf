"""The line of keys under a local map. It names only what is of use just now, the most useful first."""

from collections.abc import Iterator

from msgspec.structs import replace

from wildlands.campaign.orders import Leave
from wildlands.content.kinds.places import Town
from wildlands.core.grid.points import distance, octant
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Reload, Suppress, Use
from wildlands.sim.rows import Status, percent
from wildlands.ui.map.marks import ARROWS
from wildlands.ui.screens.effects import doses
from wildlands.ui.screens.field import deeds, items
from wildlands.ui.screens.field.aiming import tactical_actions
from wildlands.ui.screens.field.aiming.moves import bump_blow
from wildlands.ui.screens.field.moving import stairs
from wildlands.ui.screens.session import Session

Hint = tuple[str, str]  # a key, and what it does

_ALWAYS_FITTING = 2  # hints, with room for one more after them on the smallest screen
_CLOSE_COMBAT_RANGE = 3  # tiles
_SUPPRESSION_TRIES = 3  # of the nearest enemies


def field_hints(session: Session) -> list[Hint]:
    """Returns every hint that applies. Those at the end are dropped where the screen is too narrow."""
    view = session.view
    status = view.status(view.me)
    # Only the game's own rules have body parts, and only they have moves, stances, ploys and gear.
    has_full_rules = bool(status.parts)
    hints = [*_attacking(session, has_full_rules), *_moving(view)]
    if view.fighting:
        hints.insert(_ALWAYS_FITTING, ("Space", "end turn"))
    if view.fighting and view.trails.is_news:
        hints.append(("Y", "replay"))
    if view.fighting and view.breakables.targets:
        hints.append(("B", f"shoot {view.breakables.targets[0].name}"))
    if words := deeds.hint(view):
        hints.append(("d", f"do: {words}"))
    if not has_full_rules:
        hints += _specials(view)
    hints += _upkeep(view, status)
    hints += _powers(view, status)
    hints += _getting_about(view, has_full_rules)
    hints += _commanding(view)
    hints += _tactics(session, has_full_rules)
    hints.append(("x", "look"))
    hints.append(("I", "legend"))
    if has_full_rules:
        hints.append(("i", "gear"))
    return hints


def _attacking(session: Session, has_full_rules: bool) -> Iterator[Hint]:
    view = session.view
    if not view.enemies:
        return
    near = [enemy for enemy in view.enemies if distance(view.here, enemy.point) <= _CLOSE_COMBAT_RANGE]
    if near and distance(view.here, near[0].point) == 1:
        yield from _bumping(session, near)
    yield "f", "attack"
    if near and has_full_rules:
        yield "F", "moves"
    if session.last_attack:
        yield "p", "again"


def _bumping(session: Session, near: list[Figure]) -> Iterator[Hint]:
    """Says what walking into the nearest enemy would do, and its odds."""
    view = session.view
    target = next((enemy for enemy in near if view.grappling in (None, enemy.id)), None)
    if target is None or distance(view.here, target.point) > 1:
        return
    blow = bump_blow(session, target.id)
    as_listed = replace(blow, pulled=False)
    name = next((move.name for move in view.moves(target.id) if move.command == as_listed), "strike")
    yield ARROWS[octant(view.here, target.point)], f"{name} {percent(max(0, view.chance(blow)))}"


def _moving(view: View) -> Iterator[Hint]:
    flight = stairs.within_reach(view)
    if flight and view.campaign:
        yield ">" if flight.to > view.campaign.floor else "<", f"to floor {flight.to}"
    if not view.fighting:
        return
    if view.campaign and not view.quote(Leave()).refusal:
        yield "<", "get away"
    if view.enemies or view.marks:
        yield "V", "good tile"
    yield "v", "move"
    if view.squad.is_as_one:
        yield "O", "orders"
    elif len(view.squad.at_hand) > 1:
        yield "]", "switch"


def _specials(view: View) -> Iterator[Hint]:
    for option in view.specials():
        if not view.quote(option.command).refusal:
            yield option.key, short_name(option.label)


def short_name(label: str) -> str:
    """Returns the name of a ruleset's own action, whose label is its name, a colon and what it does."""
    return label.partition(":")[0].lower()


def _upkeep(view: View, status: Status) -> Iterator[Hint]:
    is_bleeding = any(part.bleeding for part in status.parts)
    is_urgent = is_bleeding or "dying" in status.warnings
    if is_urgent or (not view.fighting and items.patients(view)):
        yield "a", "first aid"
    if status.load and not view.quote(Reload()).refusal:
        yield "r", "clear jam" if "jammed" in status.warnings else "reload"
    if view.things_in_reach():
        yield "g", "take"
        yield "L", "loot"


def _powers(view: View, status: Status) -> Iterator[Hint]:
    if view.fighting and any(not own.refusal for own in view.effects.abilities):
        yield "A", "abilities"
    may_need_a_dose = view.fighting or status.statuses or status.condition != "healthy"
    if may_need_a_dose and any(not view.quote(Use(dose.slot)).refusal for dose in doses.carried(view)):
        yield "q", "dose"


def _getting_about(view: View, has_full_rules: bool) -> Iterator[Hint]:
    is_at_peace_on_a_run = view.campaign and not view.fighting
    if has_full_rules and view.fighting:
        yield "z", "crouch" if view.figure(view.me).stance == "standing" else "stand"
    if view.campaign and not view.enemies and not isinstance(view.story.inside, Town):
        yield "X", "explore"
    if is_at_peace_on_a_run and view.heaps:
        yield "K", "spoils"
    if is_at_peace_on_a_run and view.story.place:
        yield "G", "go to"
    if has_full_rules and any(who.state == "up" and who.relation != "party" for who in view.figures):
        yield "T", "talk"
    if is_at_peace_on_a_run:
        if not stairs.within_reach(view):
            yield "<", "leave"
        yield "R", "rest"


def _commanding(view: View) -> Iterator[Hint]:
    if len(view.party) == 1:
        return
    if not view.squad.is_as_one:
        yield "O", "orders"
    if view.squad.to_come:
        yield "D", "delay"


def _tactics(session: Session, has_full_rules: bool) -> Iterator[Hint]:
    view = session.view
    if has_full_rules and view.fighting and view.points >= view.tactics.attack_cost:
        yield "W", "watch"
    if view.fighting and tactical_actions.explosives(session):
        yield "t", "throw"
    elif has_full_rules and any(enemy.alertness in ("unaware", "suspicious") for enemy in view.enemies):
        yield "t", "throw: stone"
    if any(not view.quote(Suppress(enemy.point)).refusal for enemy in view.enemies[:_SUPPRESSION_TRIES]):
        yield "s", "suppress"
    if view.enemies:
        yield "o", "overlay"

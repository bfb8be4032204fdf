"""Why a command might be a slip of the hand: it would plainly hurt a friend, or the one who gives it."""

from itertools import pairwise

from wildlands.content.effects.abilities import Ability
from wildlands.core.grid.points import Point
from wildlands.game.view.field import Hazard, View
from wildlands.sim.commands import (
    Attack,
    Command,
    Delay,
    EndTurn,
    Plant,
    ShootAt,
    Step,
    StrikeAt,
    Suppress,
    Switch,
    Throw,
    UseAbility,
    Watch,
)
from wildlands.sim.rows import Preview, Row

_DEADLY = 0.5  # the chance of being hit, with no Edge to turn it
_MINE_GLYPH = "^"


def warning_for(view: View, command: Command) -> str | None:
    """Returns the warning to give before this command is obeyed, if it needs one."""
    if isinstance(command, Step):
        return _step_in_hazard(view, command) or step_warning(view, command)
    if isinstance(command, Delay | Switch):
        return _about_waiting(view, command)
    return _about_act(view, command) or _ends_on_a_mark(view, command)


def _about_waiting(view: View, command: Delay | Switch) -> str | None:
    """Warns of what may go off before the rest of the turn comes."""
    if isinstance(command, Switch):
        if view.squad.sets_off(command.to):
            return f"{view.figure(command.to).name}'s turn would begin, and what they have set would go off."
        marking = view.effects.marking_at(view.here)
        # The turn of an enemy who is not in the strip may lie anywhere.
        if marking and all(turn.id != marking.user for turn in view.squad.turns):
            return f"That may leave you under {marking.title}."
        return None
    if marking := view.effects.marking_at(view.here):
        return f"That leaves you waiting under {marking.title}."
    hazard = view.bad_ground.without("ambush").at(view.here)
    return f"You would wait in {hazard.name}." if hazard else None


def _ends_on_a_mark(view: View, command: Command) -> str | None:
    """Warns of ending the turn where a wind-up will land, whether by choice or by spending the last AP."""
    point = view.tactics.destination(command.direction) if isinstance(command, Step) else view.here
    marking = view.effects.marking_at(point)
    if marking is None:
        return None
    winds_up = isinstance(command, UseAbility) and view.content[Ability][command.ability].wind_up
    if winds_up or isinstance(command, EndTurn | Watch) or view.quote(command).price.points >= view.points:
        return f"That ends your turn under {marking.title}."
    return None


def _about_act(view: View, command: Command) -> str | None:
    if isinstance(command, EndTurn | Watch):
        waited = view.points if view.fighting else 0
        if view.is_filmed_after(waited, view.here):
            return "A camera is about to turn this way."
        hazard = view.bad_ground.without("ambush").at(view.here)  # Keeping still is the answer to one.
        return f"You are in {hazard.name}." if hazard and view.points else None
    if isinstance(command, Attack):
        return _about_attack(view, command)
    if isinstance(command, ShootAt | StrikeAt | UseAbility | Throw | Plant | Suppress):
        return _about_area(view, command)
    return None


def _about_attack(view: View, attack: Attack) -> str | None:
    preview = view.preview(attack)
    return friendly_fire(preview) if preview else None


def friendly_fire(preview: Preview) -> str | None:
    """Warns of an attack that may hit a friend."""
    note = risk_to_a_friend(preview)
    return f"It {note.label}: {note.value}." if note else None


def risk_to_a_friend(preview: Preview) -> Row | None:
    """Returns the row of a preview that names a friend in the line of fire, if there is one."""
    return next((note for note in preview.notes if note.label.startswith("may hit")), None)


def _about_area(view: View, command: Command) -> str | None:
    if view.is_arson(command):
        return "A fire in a town is a crime, and may kill people whom you need."
    outlook = view.quote(command).outlook
    if not outlook:
        return None
    caught = dict.fromkeys(row.label for row in outlook().rows if row.alarm)
    return f"It would catch {' and '.join(caught)}." if caught else None


def hazard_warning(view: View, path: list[Point]) -> str | None:
    """Warns of a walk that would stop in a hazard, or go into one. Getting out is no slip."""
    steps = view.tactics.walked_at_once(path)
    for step in steps:
        if ambush := view.effects.ambush_at(step):
            return f"That sets off {ambush.title}."
    if warning := _about_swapping(view, steps):
        return warning
    worst = view.bad_ground.at(steps[-1]) if steps else None
    if worst:
        return f"That stops in {worst.name}."
    for hazard in view.bad_ground.hazards:
        # In a fight, what is only coming cannot arrive in the middle of a walk.
        if hazard.kind == "spread" and view.fighting:
            continue
        if any(hazard.covers(after) and not hazard.covers(before) for before, after in pairwise([view.here, *steps])):
            return f"That crosses {hazard.name}."
    return None


def _about_swapping(view: View, steps: list[Point]) -> str | None:
    """Warns of changing places with a friend, if that moves them from safe ground into a hazard or under a blow."""
    friends = {who.point: who.name for who in view.figures if who.state == "up" and who.relation != "enemy"}
    for before, after in pairwise([view.here, *steps]):
        if after not in friends:
            continue
        danger = _danger_at(view, before)
        if danger and danger != _danger_at(view, after):
            return f"That changes places with {friends[after]}, and leaves them {danger}."
    return None


def _danger_at(view: View, point: Point) -> str | None:
    if marking := view.effects.marking_at(point):
        return f"under {marking.title}"
    hazard = view.bad_ground.at(point)
    return f"in {hazard.name}" if hazard else None


def _step_in_hazard(view: View, step: Step) -> str | None:
    """Warns of a single step into a hazard, or one that would end the turn inside it."""
    goal = view.tactics.destination(step.direction)
    ends_the_turn = view.fighting and view.quote(step).price.points >= view.points
    hazard = view.bad_ground.at(goal)
    enters = hazard is not None and not hazard.covers(view.here) and not _is_getting_out(view, hazard)
    if ends_the_turn or enters or view.effects.ambush_at(goal):
        return hazard_warning(view, [goal])
    return _about_swapping(view, [goal])


def _is_getting_out(view: View, into: Hazard) -> bool:
    """The way out of flames or gas often leads over the ground that they threaten."""
    return into.kind == "spread" and view.bad_ground.at(view.here) is not None


def step_warning(view: View, step: Step) -> str | None:
    """Warns of a step onto a mine, off a ledge, into a camera's cone, or into deadly fire."""
    goal = view.tactics.destination(step.direction)
    warnings = [view.tactics.about_drop(view.here, goal), _about_arriving(view, goal), _ends_on_a_mark(view, step)]
    if view.cones and view.is_filmed_after(view.quote(step).price.points, goal):
        warnings.append("A camera would see you there.")
    return " ".join(filter(None, warnings)) or None


def _about_arriving(view: View, goal: Point) -> str | None:
    for device in view.devices:
        if device.point == goal and device.glyph == _MINE_GLYPH:
            return f"There is a {device.name} there."
    risk = view.tactics.next_steps.get(goal) if view.fighting else None
    if not risk or risk.hit < _DEADLY:
        return None
    if any(gauge.is_luck and gauge.value for gauge in view.status(view.me).gauges):
        return None
    return f"That step gets you shot: {view.hazards.percent(risk.hit)}, and you have no Edge."

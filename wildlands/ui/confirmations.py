"""Why a command might be a slip of the hand: it would plainly hurt a friend, or the one who gives it."""

from itertools import pairwise

from wildlands.core.grid.points import Point, add
from wildlands.game.view.field import View
from wildlands.sim.commands import Attack, Command, EndTurn, Plant, Step, Suppress, Throw, Watch

_DEADLY = 0.5  # the chance of being hit, with no Edge to turn it


def about(view: View, command: Command) -> str | None:
    if isinstance(command, Step):
        return _step_in_blast(view, command) or about_step(view, command)
    if isinstance(command, EndTurn | Watch):
        fuse = view.blast_at(view.here)
        return f"You are within the blast of the {fuse.name}." if fuse and view.points else None
    if isinstance(command, Attack) and (preview := view.preview(command)):
        warnings = (note for note in preview.notes if note.label.startswith("may hit"))
        return next((f"It {note.label}: {note.value}." for note in warnings), None)
    if isinstance(command, Throw | Plant | Suppress) and (outlook := view.quote(command).outlook):
        caught = [row.label for row in outlook().rows if row.alarm]
        return f"It would catch {' and '.join(caught)}." if caught else None
    return None


def about_blast(view: View, path: list[Point]) -> str | None:
    """Of a walk that would stop in the blast of a lit fuse, or go into one. Getting out of one is no slip."""
    steps = view.tactics.walked_at_once(path)
    if steps and (fuse := view.blast_at(steps[-1])):
        return f"That stops in the blast of the {fuse.name}."
    for before, after in pairwise([view.here, *steps]):
        for fuse in view.devices:
            if after in fuse.blast and before not in fuse.blast:
                return f"That crosses the blast of the {fuse.name}."
    return None


def _step_in_blast(view: View, step: Step) -> str | None:
    """Of a single step into a blast, or one that would end the turn inside it."""
    goal = add(view.here, step.direction)
    ends_the_turn = view.fighting and view.quote(step).price.points >= view.points
    return about_blast(view, [goal]) if ends_the_turn or not view.blast_at(view.here) else None


def about_step(view: View, step: Step) -> str | None:
    """Of a step onto a mine, or into deadly fire."""
    goal = add(view.here, step.direction)
    if mine := next((device for device in view.devices if device.point == goal and device.glyph == "^"), None):
        return f"There is a {mine.name} there."
    if view.fighting and (risk := view.tactics.next_steps.get(goal)) and risk.hit >= _DEADLY:
        edge = any(gauge.is_luck and gauge.value for gauge in view.status(view.me).gauges)
        return None if edge else f"That step gets you shot: {view.hazards.percent(risk.hit)}, and you have no Edge."
    return None

"""Why a command might be a slip of the hand: it would plainly hurt a friend, or the one who gives it."""

from wildlands.game.view import View
from wildlands.grid.points import add
from wildlands.sim.commands import Attack, Command, EndTurn, Plant, Step, Suppress, Throw, Watch
from wildlands.sim.rows import percent

_DEADLY = 0.5  # the chance of being hit, with no Edge to turn it


def about(view: View, command: Command) -> str | None:
    if isinstance(command, Step):
        return _step(view, command)
    if isinstance(command, EndTurn | Watch):
        fuse = next((device for device in view.devices if view.here in device.blast), None)
        return f"You are within the blast of the {fuse.name}." if fuse and view.points else None
    if isinstance(command, Attack) and (preview := view.preview(command)):
        warnings = (note for note in preview.notes if note.label.startswith("may hit"))
        return next((f"It {note.label}: {note.value}." for note in warnings), None)
    if isinstance(command, Throw | Plant | Suppress) and (outlook := view.quote(command).outlook):
        caught = [row.label for row in outlook().rows if row.alarm]
        return f"It would catch {' and '.join(caught)}." if caught else None
    return None


def _step(view: View, step: Step) -> str | None:
    goal = add(view.here, step.direction)
    if mine := next((device for device in view.devices if device.point == goal and device.glyph == "^"), None):
        return f"There is a {mine.name} there."
    if view.fighting and (risk := view.tactics.next_steps.get(goal)) and risk.hit >= _DEADLY:
        edge = any(gauge.label == "Edge" and gauge.value for gauge in view.status(view.me).gauges)
        return None if edge else f"That step gets you shot: {percent(risk.hit)}, and you have no Edge."
    return None

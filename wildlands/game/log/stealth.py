"""The log's lines for stones, bodies, lamps, doors and security."""

from wildlands.core.grammar import counted
from wildlands.game.log.lines import Line, rolled
from wildlands.game.log.wording import Wording
from wildlands.sim import events
from wildlands.sim.commands import Task
from wildlands.sim.events import ActorEvent
from wildlands.sim.rows import percent

_BODIES = {"take": "take hold of {}", "leave": "let go of {}", "hide": "hide {}"}
_SWITCHES = {
    "ring": ("pull", "the alarm"),
    "dead alarm": ("pull", "the alarm, and nothing happens"),
    "on": ("switch", "everything on again"),
}
_TASKS: dict[Task, tuple[str, str]] = {
    "hack": ("get", "into the terminal"),
    "loop cameras": ("loop", "the cameras"),
    "cameras off": ("switch", "the cameras off"),
    "searchlights off": ("switch", "the searchlights off"),
    "alarms off": ("silence", "the alarms"),
    "turn turrets": ("turn", "the turrets on their owners"),
    "turrets off": ("shut", "the turrets down"),
}


def stealth_line(words: Wording, event: ActorEvent) -> Line | None:
    """Returns the line for one of these events, or None for any other."""
    actor = event.actor
    match event:
        case events.TossedStone():
            return Line(words.does(actor, "throw", "a stone"))
        case events.HeardStone(_, fooled) if fooled:
            return Line(words.does(actor, "go", "to see what that was"), "good")
        case events.HeardStone():
            return Line(words.does(actor, "tire", "of stones, and looks for the thrower"), "notice")
        case events.MovedBody(_, body, act) if act in _BODIES:
            return Line(words.does_to(actor, _BODIES[act], body))
        case events.TendedLamp(_, lit):
            return Line(words.does(actor, "light", "the lamp") if lit else words.does(actor, "put", "the lamp out"))
        case events.Peeked(_, people):
            seen = counted(people, "figure") if people else "nobody"
            return Line(words.does(actor, "peek", "through the door, and", words.verb(actor, "see"), seen))
        case events.Switched(_, act):
            return Line(words.does(actor, *_SWITCHES[act]), "notice")
        case events.Operated():
            return _operation(words, event)
        case events.UsedFixture(_, name):
            return Line(words.does(actor, "use", f"the {name}"))
    return None


def _operation(words: Wording, event: events.Operated) -> Line:
    verb, rest = _TASKS[event.task]
    odds = f"({percent(event.chance)})"
    dice = rolled(event.dice, event.need)
    if event.passed:
        return Line(words.does(event.actor, verb, rest, odds), "good", dice)
    text = words.does(event.actor, "fail", "to", verb, rest, odds)
    if event.task != "hack":
        text += " The terminal locks itself."
    return Line(text, "bad", dice)

"""A scenario's scripted events: when each is set off, and what it then does."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Literal

from pydantic import Field, model_validator

from wildlands.content.effects.effect import Effects
from wildlands.content.fields import Count, Fields, Name, Positive, Symbol, Text, ref
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import TileId
from wildlands.content.kinds.scenario.objectives import Objective

Letters = Annotated[str, Field(min_length=1, max_length=40)]
Words = Annotated[Text, Field(min_length=1)]

Knowledge = Literal["nothing", "reports", "positions"]
"""What someone is told of the enemy.

- nothing: They are told of nobody, and must find the enemy for themselves.
- reports: They are told what those of their side who still stand have seen and heard.
- positions: They are told where each enemy stands at that moment.
"""

# Each cue and each verb, with the other keys that it takes.
CUES: dict[str, tuple[str, ...]] = {
    "round": (),
    "after": (),
    "alarm": (),
    "alert": (),
    "enters": ("who", "side"),
    "falls": ("all",),
    "dies": ("all",),
    "down_to": ("side",),
    "taken": ("who", "side"),
    "freed": ("all",),
    "destroyed": ("all",),
}
VERBS: dict[str, tuple[str, ...]] = {
    "wave": ("at", "knows", "toward"),
    "say": ("who",),
    "tell": (),
    "effects": ("at", "by"),
    "become": ("at",),
    "wake": ("who", "side"),
    "alert": ("who", "side", "knows", "toward"),
    "ai": ("who", "side"),
    "post": ("who", "side"),
    "patrol": ("who", "side"),
    "objective": (),
    "cancel": (),
    "win": ("reason",),
    "lose": ("reason",),
}


def _main_key(table: Fields, choices: Mapping[str, tuple[str, ...]]) -> str:
    """Returns the one of `choices` that a table has. Raises `ValueError` unless its other keys go with that one."""
    written = table.model_fields_set
    found = [key for key in choices if key in written]
    if not found:
        raise ValueError(f"needs one of these keys: {', '.join(choices)}.")
    if len(found) > 1:
        raise ValueError(f"has both `{found[0]}` and `{found[1]}`. A table takes only one of them.")
    main = found[0]
    for key in sorted(written - {main, *choices[main]}):
        raise ValueError(f"`{key}` means nothing with `{main}`. Remove it.")
    if {"who", "side"} <= written:
        raise ValueError("has both `who` and `side`. Keep one of them.")
    return main


class Cue(Fields):
    """What sets an event off. It has exactly one cue, and counts only the first time that this is true."""

    round: Positive | None = None
    """A cue: this round begins."""
    after: Name | None = None
    """A cue: the event with this `id` has happened."""
    alarm: Name | None = None
    """A cue: a camera or an alarm of this side has called its garrison."""
    alert: Name | None = None
    """A cue: someone of this side is alert, and so knows where an enemy is."""
    enters: Symbol | None = None
    """A cue: someone stands on a tile that is drawn with this symbol."""
    falls: Letters | None = None
    """A cue: an actor with one of these letters is down or dead, or has given up or fled."""
    dies: Letters | None = None
    """A cue: an actor with one of these letters is dead."""
    down_to: Count | None = None
    """A cue: `side` has no more than this many still standing."""
    taken: GearId | None = None
    """A cue: someone carries this item."""
    freed: Letters | None = None
    """A cue: a captive with one of these letters has been cut loose."""
    destroyed: Symbol | None = None
    """A cue: a solid tile that is drawn with this symbol has been destroyed."""

    who: Letters | None = None
    """The letters of the actors who count, for `enters` and `taken`."""
    side: Name | None = None
    """The side that counts. `down_to` needs it. For `enters` and `taken`, it is the first actor's by default."""
    all: bool = False
    """`falls`, `dies`, `freed` and `destroyed` wait for every one, and not just the first."""

    @cached_property
    def kind(self) -> str:
        """The key that says what it waits for."""
        return _main_key(self, CUES)

    @model_validator(mode="after")
    def _is_whole(self) -> "Cue":
        if self.kind == "down_to" and not self.side:
            raise ValueError('`down_to` needs the side to count. Add, say, `side = "red"`.')
        return self


class Action(Fields):
    """One thing that an event does. It has exactly one verb."""

    wave: Letters | None = None
    """A verb: an actor arrives `at` a symbol for each letter, so "FFG" brings three. They act last in each round."""
    say: Words | None = None
    """A verb: `who` calls this out, if they still stand. The player hears it wherever they are."""
    tell: Words | None = None
    """A verb: this line is put in the log."""
    effects: Annotated[Effects, Field(min_length=1)] | None = None
    """A verb: these happen on each tile of `at`, or else where `by` stands. Only STEN has effects."""
    become: TileId | None = None
    """A verb: each tile of `at` turns into this one. A solid tile is never put on anyone or anything."""
    wake: Literal[True] | None = None
    """A verb: those who are asleep wake up."""
    alert: Literal[True] | None = None
    """A verb: they wake up, and start to look for the enemy."""
    ai: Annotated[str, ref("ai")] | None = None
    """A verb: they fight by this `ai` from now on."""
    post: Symbol | None = None
    """A verb: they give up any patrol, and the tiles with this symbol become their posts."""
    patrol: Annotated[str, Field(min_length=1, max_length=20)] | None = None
    """A verb: they walk between these waypoints. Each is a digit on the map."""
    objective: Objective | None = None
    """A verb: a side gains this objective."""
    cancel: Name | None = None
    """A verb: the event with this `id` will not happen any more."""
    win: Name | None = None
    """A verb: this side wins."""
    lose: Name | None = None
    """A verb: this side loses."""

    at: Symbol | None = None
    """The symbol of the tiles where it happens. A wave spreads over them, and then onto the nearest free ones."""
    who: Letters | None = None
    """The letters of the actors whom it is about."""
    side: Name | None = None
    """The side that it is about, in place of `who`."""
    knows: Knowledge = "nothing"
    """What a `wave`, or those whom an `alert` reaches, are told."""
    toward: Symbol | None = None
    """The symbol of a place that they are sent to search."""
    by: Symbol | None = None
    """The letter of the actor who is the source of the `effects`. Nothing happens unless they still stand."""
    reason: Text = ""
    """What the result screen says of a `win` or a `lose`."""

    @cached_property
    def verb(self) -> str:
        """The key that says what it does."""
        return _main_key(self, VERBS)

    @model_validator(mode="after")
    def _is_whole(self) -> "Action":
        verb = self.verb
        if "at" in VERBS[verb] and not (self.at or self.by):
            raise ValueError(f'`{verb}` needs a place. Add, say, `at = "x"`, and draw that symbol on the map.')
        if "who" in VERBS[verb] and not (self.who or self.side):
            raise ValueError(f'`{verb}` needs someone. Add, say, `who = "B"`.')
        return self


class ScriptedEvent(Fields):
    """Something that happens in the course of a scenario, such as a wave of enemies or an alarm."""

    id: Name | None = None
    """What `after` and `cancel` know it by. It ignores letter case."""
    name: Name | None = None
    """What the player is told is coming, such as "Hounds". An event that warns needs one."""
    when: Cue
    """What sets it off."""
    delay: Count = 0
    """It happens as a round begins, this long after its cue. With 0, it happens at once. Unit: rounds."""
    warn: Count = 0
    """The player is shown what is coming, where and when, from this long before. Unit: rounds."""
    every: Positive | None = None
    """It happens again at this interval. Unit: rounds."""
    times: Positive | None = None
    """How often it happens in all, if it has `every`. With none, it goes on until the fight ends."""
    do: Annotated[tuple[Action, ...], Field(max_length=24)]
    """What it does, in order. With `[]`, it only warns, or marks a time for others to come `after`."""

    @model_validator(mode="after")
    def _is_whole(self) -> "ScriptedEvent":
        if self.times and not self.every:
            raise ValueError("`times` means nothing without `every`. Add, say, `every = 2`.")
        if self.warn and not self.name:
            raise ValueError('an event that warns needs a name to show. Add, say, `name = "Reinforcements"`.')
        return self

    def is_called(self, id: str | None) -> bool:
        """Says whether this is the event that an `after` or a `cancel` means."""
        return bool(id and self.id and id.casefold() == self.id.casefold())

"""What a side must do to win a scenario."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from wildlands.content.catalog import Content
from wildlands.content.fields import Fields, Name, Positive, Symbol
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.maps import Tile
from wildlands.content.problems import Flaw, suggest

if TYPE_CHECKING:
    from wildlands.content.kinds.scenario.file import Scenario

GoalKind = Literal["escape", "hold", "rescue", "steal", "sabotage", "escort"]
"""What an objective asks.

- escape: It is met when all of the side who still stand are in the zone.
- hold: It needs `rounds`. It is met when that many rounds have ended with the side in the zone, and no enemy there.
  It fails if only enemies are there, two rounds running. The broken count for neither side.
- rescue: It needs `who`, a captive who is freed by a step next to them. It is met when they are in the zone.
  It fails if they go down.
- steal: It needs `item`. It is met when someone of the side carries that into the zone.
- sabotage: It is met when every tile of the zone is destroyed. Those must be solid tiles of the `legend`.
- escort: It needs `who`. It is met when they are in the zone. It fails if they go down.
"""

_KEY_NEEDED_BY: dict[GoalKind, str] = {"hold": "rounds", "rescue": "who", "escort": "who", "steal": "item"}


class Objective(Fields):
    """Something that a side must do.

    A side wins when it has met all its objectives, or when no enemy is left in the fight. It loses if it fails one.
    """

    kind: GoalKind
    """What must be done."""
    side: Name | None = None
    """Whose objective it is. With none, it is the first actor's side."""
    at: Symbol
    """Every tile that is drawn with this symbol is part of the objective's zone."""
    who: Symbol | None = None
    """The letter of the actor to be rescued or escorted. They must be on the objective's side."""
    item: GearId | None = None
    """What is to be stolen."""
    rounds: Positive | None = None
    """How long the zone must be held. Unit: rounds."""

    def audit_in(self, scenario: "Scenario", content: Content) -> Iterator[Flaw]:
        """Checks that it has the keys of its kind, and that they fit the scenario."""
        if self.at not in scenario.map:
            yield Flaw(("at",), f"'{self.at}' is not on the map. Draw it on each tile that the objective is about.")
        needed = _KEY_NEEDED_BY.get(self.kind)
        for key in ("who", "item", "rounds"):
            is_given = getattr(self, key) is not None
            if key == needed and not is_given:
                yield Flaw((key,), f"is missing. To {self.kind}, add `{key} = ...`.")
            elif key != needed and is_given:
                yield Flaw((key,), f"means nothing to an objective of kind '{self.kind}'. Remove it.")
        if self.who and self.who not in scenario.actor:
            yield Flaw(("who",), f"there is no actor '{self.who}'. {suggest(self.who, scenario.actor)}")
        tile = content[Tile].get(scenario.tiles_by_symbol(content).get(self.at, ""))
        is_solid = tile is not None and tile.solid
        if self.kind == "sabotage" and not is_solid:
            yield Flaw(("at",), f"to sabotage, '{self.at}' must be a solid tile in `legend`.")
        elif self.kind != "sabotage" and is_solid:
            yield Flaw(("at",), f"to {self.kind}, '{self.at}' must be ground that can be stood on.")

    def advise_in(self, scenario: "Scenario", content: Content) -> Iterator[Flaw]:
        """Warns if it can never be met."""
        if self.rounds and self.rounds > scenario.rounds:
            message = f"cannot be met: the fight ends after round {scenario.rounds}. Lower this, or raise `rounds`."
            yield Flaw(("rounds",), message, warning=True)
        if self.kind == "sabotage":
            tile = content[Tile][scenario.tiles_by_symbol(content)[self.at]]
            if tile.toughness is None:
                message = f"cannot be met: nothing can destroy {tile.id}. Give that tile a `strength`."
                yield Flaw(("at",), message, warning=True)

"""What makes a fixture part of a place's security."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import Fields, one_of, ref
from wildlands.content.kinds.people import Physique, Template, TemplateId
from wildlands.content.kinds.people.roles import Side
from wildlands.content.problems import Flaw
from wildlands.core.grid.points import COMPASS

SecurityRole = Literal["terminal", "alarm", "camera", "searchlight", "turret"]
"""What a device does.

- terminal: It controls the devices that are nearest to it. Hacking against the fixture's `need` gets into it.
- alarm: A guard who knows of an enemy runs to it, and calls the whole garrison.
- camera: It calls the whole garrison when an enemy or a body is in its cone.
- searchlight: It lights its cone.
- turret: It has a `gun`, which fights for its side.
"""


class Security(Fields):
    """A terminal, or a device that hangs on one."""

    role: SecurityRole
    """What it does."""
    side: Side | None = None
    """Whose it is. With none, it is the second side of a scenario, or the side of the nearest person on a map."""
    terminal: Annotated[str, ref("fixture")] | None = None
    """It hangs on the nearest terminal of this kind. With none, it hangs on the nearest of any kind."""
    range: Annotated[int, Field(ge=1, le=24)] = 8
    """The length of its cone. Unit: tiles."""
    sweep: Annotated[int, Field(ge=0, le=4)] = 1
    """How far its cone swings to each side, at one step a round. Unit: eighths of a turn."""
    facing: Annotated[str, one_of("a direction", COMPASS)] | None = None
    """The middle of its sweep, or the way that its gun faces. With none, it is the way with the most open ground.

    - north: Up the map.
    - north-east: Up and to the right.
    - east: To the right.
    - south-east: Down and to the right.
    - south: Down the map.
    - south-west: Down and to the left.
    - west: To the left.
    - north-west: Up and to the left.
    """
    gun: TemplateId | None = None
    """The machine that a turret is. Its body must be `rooted`."""

    @property
    def sweeps(self) -> bool:
        """Whether it has a cone."""
        return self.role in ("camera", "searchlight")

    def audit_in(self, content: Content) -> Iterator[Flaw]:
        """Checks that a turret has a gun which stays where it is put, and that nothing else has one."""
        if self.role == "turret" and not self.gun:
            yield Flaw(("gun",), 'is missing. A turret needs a template, such as `gun = "sentry_gun"`.')
        elif self.gun and self.role != "turret":
            yield Flaw(("gun",), f"means nothing to a {self.role}. Remove it.")
        elif self.gun and not content[Physique][content[Template][self.gun].body].rooted:
            yield Flaw(("gun",), f"'{self.gun}' could walk off. Give it a body that is `rooted`.")

    def advise_in(self, content: Content) -> Iterator[Flaw]:
        """Warns of keys that its role has no use for."""
        if not self.sweeps:
            yield from ignored(self, ["range", "sweep"], f"on a {self.role}, which has no cone")
        if self.role in ("terminal", "alarm"):
            yield from ignored(self, ["facing"], f"on a {self.role}")
        if self.role == "terminal":
            yield from ignored(self, ["terminal"], "on a terminal")

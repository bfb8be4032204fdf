"""What simple rulesets share. A turn is one move and one action, and there is no hiding, morale or reaction fire.

The move is a budget of points, one for each tile. The action is the budget's one action. `plans` has what their attacks
share, and `marks` their short-lived effects.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from wildlands.content.catalog import Content
from wildlands.content.fields import Count, Definition, Name, Positive, Text, Tuning
from wildlands.content.kinds.conversion import AXES, Arm, Conversion, Plating, Profile
from wildlands.content.kinds.people import Stance
from wildlands.rulesets import marks, plans
from wildlands.sim.commands import Command, Special
from wildlands.sim.components import ActionPoints, Actor, Entity
from wildlands.sim.rows import Gauge, Row
from wildlands.sim.ruleset import BasicAction, Contest, Fieldcraft, Handler, Price, Refused, Threat
from wildlands.sim.world import System, World

ONE_ACTION = Price(points=0, actions=1)

_STYLES = {"fists": "striking", "blade": "bladed", "pistol": "sidearms", "shotgun": "shotguns", "heavy": "machine_guns"}


class TableWeapon(Definition):
    """What a weapon has under every simple ruleset."""

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    counts_as: Arm = "rifle"
    """Its class, when its owner is converted to other rules. `fists` and `blade` reach only the next tile."""

    @property
    def melee(self) -> bool:
        """Whether it reaches only the next tile."""
        return self.counts_as in ("fists", "blade")

    @property
    def verb(self) -> str | None:
        """The log's word for attacking with it. A shot needs none."""
        return "strike" if self.melee else None


class TableArmor(Definition):
    """What armour has under every simple ruleset."""

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    counts_as: Plating = "light"
    """Its class, when its wearer is converted to other rules."""


class TableTuning(Tuning):
    """The numbers that every simple ruleset has."""

    move: Positive
    """How far someone can move in a turn. Unit: tiles."""
    noise: Count
    """How far a shot is heard. Unit: tiles."""


def action_price(world: World, actor: Entity) -> Price:
    """Returns the price of the turn's action. It also ends a move that has begun, as going on would be a second one."""
    left = world.get(actor, ActionPoints).points
    has_moved = left < world.rules.allowance(world, actor).points
    return Price(points=left, actions=1) if has_moved else ONE_ACTION


def move_price(world: World, actor: Entity, what: str = "That") -> Price:
    """Returns the price of something done in place of the whole move. Raises `Refused` if the move has begun."""
    whole_move = world.rules.allowance(world, actor).points
    if world.get(actor, ActionPoints).points < whole_move:
        raise Refused(f"{what} takes the place of this turn's move.")
    return Price(whole_move)


def whole_turn_price(world: World, actor: Entity, what: str) -> Price:
    """Returns the price of an action that needs the move to prepare for it. Raises `Refused` as `move_price` does."""
    return Price(points=move_price(world, actor, what).points, actions=1)


def is_offered(world: World, actor: Entity, command: Special) -> bool:
    """Returns whether a special action is among those that the rules offer the actor now."""
    return any(option.command == command for option in world.rules.specials(world, actor))


def require_patient(world: World, actor: Entity, patient: Entity) -> None:
    """Raises `Refused` unless the patient needs first aid and is in reach."""
    if not (world.find(patient, Actor) and world.rules.needs_aid(world, patient)):
        raise Refused("There is no need for first aid.")
    plans.require_reach(world, actor, patient)


def turn_gauges(world: World, actor: Entity) -> list[Gauge]:
    """Returns the side panel's gauges for what is left of the turn. One who cannot move has no gauge for it."""
    left = world.get(actor, ActionPoints)
    whole_move = world.rules.allowance(world, actor).points
    gauges = []
    if whole_move:
        gauges.append(Gauge("Move", min(left.points, whole_move), whole_move))
    gauges.append(Gauge("Act", left.actions, 1))
    return gauges


def sheet_rows(figures: Mapping[str, object]) -> list[Row]:
    """Returns a row of the character sheet for each label and its figure."""
    return [Row(label, str(figure)) for label, figure in figures.items()]


def range_row(bands: Sequence[int]) -> Row:
    """Returns the character sheet's row for where a gun's range bands end."""
    return Row("Range", "/".join(str(end) for end in bands))


class Tabletop(ABC):
    """The parts of `Ruleset` that such rules have no opinion on. Their characters have a `weapon` and an `armor`."""

    id: str
    weapons: type[TableWeapon]
    armors: type[TableArmor]
    handlers: Mapping[type[Command], Handler]
    systems: Sequence[System] = ()
    fieldcraft: Fieldcraft | None = None

    @abstractmethod
    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """Each ruleset must say what its plain attack would do. `plans.tabulate` builds the tables."""

    def profile(self, content: Content, role: Any) -> Profile:
        """Reads a character's levels off the ruleset's conversion table, and their gear from its `counts_as`."""
        conversion = content.find(Conversion, self.id)
        skill, evasion, toughness = (conversion.level(axis, role) for axis in AXES)
        plating = content[self.armors][role.armor].counts_as if role.armor else "none"
        return Profile(skill, evasion, toughness, self._arm(content, role), plating)

    def style(self, content: Content, role: Any) -> str:
        """Returns the STEN stat that is nearest to their weapon."""
        return _STYLES.get(self._arm(content, role), "rifles")

    def _arm(self, content: Content, role: Any) -> Arm:
        return content[self.weapons][role.weapon].counts_as if role.weapon else "fists"

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Ends the marks that the actor made in their last turn."""
        marks.expire(world, actor)

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        """A step and a door each cost a point of the move. Everything else is refused."""
        if chore not in ("step", "door"):
            raise Refused("These rules have no such action.")
        return Price(1)

    def initiative(self, world: World, actor: Entity) -> int:
        """Everyone ties, so the order goes by lot."""
        return 0

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        """Every contest is won, because nobody hides and nobody is held."""
        return 1.0

    def after_step(self, world: World, actor: Entity) -> None:
        """Nothing follows from a step."""
        return

    def needs_aid(self, world: World, patient: Entity) -> bool:
        """Wounds do not get worse by themselves."""
        return False

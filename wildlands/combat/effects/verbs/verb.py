"""The four faces that every verb has."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from wildlands.combat.effects.occasion import Occasion
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect, Effects
from wildlands.core.grid.points import Point
from wildlands.sim.components import Entity


class OnPerson(ABC):
    """A verb that happens to each person in turn."""

    changes_hp = False
    is_decisive = False  # it makes up their mind for them, which is the player's to do for their own people
    ends_their_fight = False  # by their own choice, which a boss does not make early

    @abstractmethod
    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Does it, and emits its events."""

    @abstractmethod
    def describe(self, content: Content, effect: Effect) -> str:
        """What it does to anyone, in a few words: "4 harm"."""

    @abstractmethod
    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """Roughly the share of this person's fight that it takes away. It is negative if it helps them."""

    def hurts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Whether its value is above 0, for a verb that can tell without working the value out."""
        return self.value(occasion, effect, person) > 0

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        """What it would do to this person now. It must be true, and must change nothing."""
        return self.describe(occasion.world.content, effect)

    def notes(self, occasion: Occasion, effect: Effect, person: Entity, *, is_shifted: bool) -> list[str]:
        """More for the preview to say. If it `is_shifted` by an earlier effect, each note must allow for that."""
        return []

    def fells(self, occasion: Occasion, effect: Effect, person: Entity) -> float | None:
        """The exact chance that it puts them down, Edge aside. None for what does no damage."""
        return None

    def is_shifted_by(self, earlier: Effect, *, touches_them: bool) -> bool:
        """Whether an effect that lands first may make its preview untrue. Such a one may touch them, or the ground."""
        return touches_them

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Whether it would spoil what they have wound up."""
        return False

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Whether it would do anything at all. Most verbs need someone who is up."""
        return occasion.world.is_up(person)


class Contact(NamedTuple):
    """What something that a verb has just made does to the people who are already there."""

    cause: str
    tiles: list[Point]
    effects: Effects


class OnPlace(ABC):
    """A verb that happens once, at the occasion's point or over its tiles."""

    @abstractmethod
    def apply(self, occasion: Occasion, effect: Effect) -> None:
        """Does it, and emits its events."""

    @abstractmethod
    def describe(self, content: Content, effect: Effect) -> str:
        """What it does anywhere, in a few words: "light for 5 rounds"."""

    @abstractmethod
    def value(self, occasion: Occasion, effect: Effect) -> float:
        """Roughly what it is worth to the source, where 1 is an enemy out of the fight. It uses only what they know."""

    def preview(self, occasion: Occasion, effect: Effect) -> str:
        """What it would do here and now. It must be true, and must change nothing."""
        return self.describe(occasion.world.content, effect)

    def carries_source_to(self, occasion: Occasion) -> Point | None:
        """Where the source would then stand, as far as they know, if it moves them."""
        return None

    def contact(self, occasion: Occasion, effect: Effect) -> Contact | None:
        """Its effects on whoever is there, such as the burns of a flame. They are rolled with the rest."""
        return None

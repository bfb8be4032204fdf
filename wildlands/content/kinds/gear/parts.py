"""What sets one weapon or piece of armour apart from another of its model: its make and its traits."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.effects.holders import Borne
from wildlands.content.fields import ONE_OR_MORE, Amount, Count, Definition, Fields, Name, Text, one_of, ref
from wildlands.content.kinds.gear.armor import Armor
from wildlands.content.kinds.gear.changes import BodyParts, Changes, Modes
from wildlands.content.kinds.gear.weapons import COMBAT_STATS, GUN_STATS, Weapon
from wildlands.content.problems import Flaw

MOST_TRAITS = 3

Sort = Annotated[str, one_of("a sort of gear", (*COMBAT_STATS, "guns", "hand_weapons", "armor"))]
TraitId = Annotated[str, ref("trait")]


class Needs(Fields):
    """What a weapon or armour must be like. It holds if every key in it does."""

    modes: Modes = ()
    """The gun has any of these fire modes."""
    magazine: Count = 0
    """The gun holds at least this much. Unit: rounds."""
    covers: BodyParts = ()
    """The armour protects any of these parts."""

    def are_met_by(self, gear: Weapon | Armor) -> bool:
        """Whether the gear is like that."""
        if isinstance(gear, Armor):
            return not self.covers or not set(self.covers).isdisjoint(gear.covers)
        has_a_mode = not self.modes or not set(self.modes).isdisjoint(gear.modes)
        return has_a_mode and (gear.magazine or 0) >= self.magazine


class Part(Borne):
    """A make, a trait or an attachment. Its modifiers, abilities and triggers count while its gear is in use."""

    fits: Annotated[tuple[Sort, ...], ONE_OR_MORE] = GUN_STATS
    """What it can be part of. A specialisation stands for the weapons that use it.

    - guns: Every gun.
    - hand_weapons: Every weapon for close combat.
    - armor: Armour.
    """
    needs: Needs | None = None
    """What else must be true of that gear. Each of its `changes` must also make a difference there."""
    changes: Changes = Field(default_factory=Changes)
    """What it does to the figures of that gear."""

    def is_made_for(self, gear: Weapon | Armor) -> bool:
        """Whether `fits` names this sort of gear."""
        if isinstance(gear, Armor):
            sorts = ["armor"]
        else:
            sorts = [gear.stat, "guns" if gear.caliber else "hand_weapons"]
        return not gear.natural and any(sort in self.fits for sort in sorts)

    def suits(self, gear: Weapon | Armor) -> bool:
        """Whether it can be added to this gear, as that now is."""
        has_what_it_needs = self.needs is None or self.needs.are_met_by(gear)
        return self.is_made_for(gear) and has_what_it_needs and self.all_changes.suit(gear)

    @property
    def all_changes(self) -> Changes:
        """Its `changes`. An attachment adds those that its `use` is short for."""
        return self.changes

    def audit_changes(self, content: Content) -> Iterator[Flaw]:
        """Checks that what a gun is to strike as is a hand weapon."""
        if self.changes.strikes_as and content[Weapon][self.changes.strikes_as].caliber:
            yield Flaw(("changes", "strikes_as"), "that is a gun. Name a hand weapon.")


class Trait(Definition, Part):
    """A quirk of one weapon or piece of armour. Gear that is found has up to three."""

    kind: ClassVar[str] = "trait"

    name: Name
    """What it is called on screen, and in the odds."""
    description: Text = ""
    """A line of colour. What it does is worked out from its other fields."""
    tone: Literal["good", "mixed", "bad"]
    """How welcome it is. This sets the rarity of its gear.

    - good: It is a gain, on the whole.
    - mixed: It gives and takes. It raises the rarity, as a good one does.
    - bad: It is a flaw, which lowers the rarity. A gunsmith can put it right.
    """
    place: Text = ""
    """A word for where it is, such as "trigger". Two traits with the same place are never on one thing."""
    price: Amount = 0
    """Is added to the list price of its gear. A flaw lowers that by `changes.price` instead. Unit: tin."""
    frequency: Amount = 1
    """How often it is rolled, against the others of its tone. At 0 it never is."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it does something, and that moving it to dearer gear could not make money."""
        yield from self.audit_changes(content)
        if not self.has_any_effect and not self.changes.written:
            yield Flaw((), "it does nothing. Give it `changes`, `modifiers`, `abilities` or a trigger.")
        if self.changes.price > 1:
            yield Flaw(("changes", "price"), "a trait cannot multiply a price upward. Give it a `price` in tin.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of a trait that nothing can have."""
        models: list[Weapon | Armor] = [*content[Weapon].values(), *content[Armor].values()]
        if not any(map(self.suits, models)):
            yield Flaw(("fits",), "no weapon or armour suits its `fits`, `needs` and `changes`.", warning=True)


class Make(Definition, Part):
    """Who made a weapon or a piece of armour, and how well."""

    kind: ClassVar[str] = "make"

    name: Name
    """What it is called on screen, and in the odds."""
    description: Text = ""
    """A line of colour. What it does is worked out from its other fields."""
    grade: Annotated[int, Field(ge=-1, le=1)] = 0
    """Is added to the rarity of its gear, as a trait's tone is."""
    favours: Annotated[tuple[TraitId, ...], ONE_OR_MORE] = ()
    """The traits that it is known for. They are rolled `tuning.gear.favoured` times as often."""
    frequency: Amount = 1
    """How often it is rolled, against the others that suit the same gear. At 0 it never is."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks its changes."""
        return self.audit_changes(content)

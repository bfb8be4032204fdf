"""Where generated places turn up in a run, besides the story's sites: as delves, lairs and ruins."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Chance, Count, Name, Positive, Span, Tuning, Weight, ref
from wildlands.content.kinds.gear import GearId
from wildlands.content.kinds.generated.generator import LAYOUTS, Generator
from wildlands.content.kinds.places.overworld import LandId
from wildlands.content.problems import Flaw

KIND = "{kind}"
_MOST_FLOORS = 5

Words = Annotated[tuple[Name, ...], ONE_OR_MORE]


class DelveTuning(Tuning):
    """The optional places of a run. A word that picks generators is the id of one, or a tag."""

    section: ClassVar[str] = "delves"

    count: Span
    """How many delves a run has, as `[least, most]`."""
    floors: Span
    """How many floors the easiest delve has, and how many the hardest."""
    levels: Span
    """The level of the first floor of the delve nearest to the start, and that of the furthest."""
    strength: Weight
    """The share of a full garrison on each floor of a delve or a ruin. A full one is a day's work for a fresh party."""
    distance: Span
    """How far a delve lies from its town, as `[least, most]`. Unit: cells."""
    names: Annotated[tuple[Name, ...], Field(min_length=1)]
    """What delves are called. `{kind}` stands for the name of the generator."""
    cellars: Annotated[tuple[Annotated[str, ref("generator")], ...], Field(min_length=1), ONE_OR_MORE]
    """What may lie under a kind of place that has only one floor of its own."""
    lands: dict[Name, Annotated[tuple[LandId, ...], ONE_OR_MORE]] = Field(default_factory=dict)
    """For a word, the only lands that its generators are found in."""
    prizes: Annotated[dict[GearId, Positive], Field(min_length=1)]
    """What may lie at the end of a delve, each with the level of the last floor that it suits."""
    floor_xp: Count
    """The reward for reaching the stairs or the prize of a delve's floor. Unit: XP."""
    level_xp: Count
    """Is added to `floor_xp` for each level of that floor. Unit: XP."""
    lairs: Words = ()
    """The generators that make a robbers' lair. With none, a lair is a camp in the open."""
    ruins: dict[LandId, Words] = Field(default_factory=dict)
    """For a land, the generators of what may be found on entering one of its cells."""
    ruin_chance: Chance = 0
    """The chance that a cell of such a land holds one."""

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that its delves could be made."""
        if self.floors[0] < 1 or self.floors[1] > _MOST_FLOORS:
            yield Flaw(("floors",), f"must be from 1 to {_MOST_FLOORS}.")
        for id in self.cellars:
            if not LAYOUTS[content[Generator][id].layout].stacks:
                yield Flaw(("cellars",), f"'{id}' cannot lie below the ground. Name a generator that has floors.")


def common_kinds(content: Content) -> list[Generator]:
    """Returns the generators that may be used where no story names them."""
    return [generator for generator in content[Generator].values() if not generator.story_only]


def named_by(content: Content, words: tuple[str, ...]) -> list[Generator]:
    """Returns the common generators that have any of these words as their id or as a tag."""
    return [generator for generator in common_kinds(content) if {generator.id, *generator.tags} & set(words)]


def has_floors(content: Content, generator: Generator) -> bool:
    """Whether a generator can make floors after the first."""
    return LAYOUTS[content[Generator][generator.further or generator.id].layout].stacks

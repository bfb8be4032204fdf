"""The components of a STEN character. `sheet` works out what comes of them, and is the place to import them from."""

from wildlands.content.catalog import Content
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Physique
from wildlands.core import stats
from wildlands.core.body import PARTS, wound_level
from wildlands.sim.components import Component, Entity
from wildlands.sim.world import World


class Sheet(Component):
    """What a character has learnt. `levels` is by specialisation, and `mastery` by main stat."""

    stored_as = "Sheet"
    levels: dict[str, int]
    mastery: dict[str, int]
    familiarity: dict[str, int]  # by weapon
    edge: int
    most_edge: int
    practice: dict[str, int] = {}  # attacks toward the next point of each familiarity
    school: str | None = None
    techniques: list[str] = []  # besides those that everyone knows
    styles: dict[str, int] = {}  # familiarity with each style of close combat
    versus: dict[str, int] = {}  # and against each style and school
    level: int = 1
    points: int = 0  # of development, unspent
    perks: list[str] = []
    picks: int = 0  # perks still to be chosen
    offer: list[str] = []  # the perks that were drawn for the next of those
    perk_edge: int = 0  # the part of `most_edge` that perks gave

    def grant(self, perk: Perk) -> None:
        """Gives a perk, and any Edge that comes with it."""
        self.perks.append(perk.id)
        if self.most_edge:  # a run with no Edge stays so
            self.edge += perk.extra_edge
            self.most_edge += perk.extra_edge
            self.perk_edge += perk.extra_edge

    def mastery_in(self, stat: str) -> int:
        """Their rank of mastery in the main stat that this specialisation belongs to."""
        return self.mastery.get(stats.MAIN_OF[stat], 0)


class MeleeStance(Component):
    """What lasts until a fighter's next turn."""

    stored_as = "Poised"

    stances: list[str] = []
    struck: bool = False  # it is too late to choose a posture
    chained: bool = False  # they have used this turn's combo
    opened: bool = False  # by a feint


class BossProgress(Component):
    """How far a boss has got with their fight. They have it from their first turn, attack or wound in one."""

    stored_as = "BossProgress"

    has_attacked: bool = False  # or has used an ability
    in_second_phase: bool = False
    turns: int = 0  # begun while they knew of an enemy
    turns_in_phase: int = 0  # those of them that began after the second phase had


class Body(Component):
    """A character's wounds and fatigue. Each list has one entry for each of `PARTS`."""

    stored_as = "Body"

    physique: str
    hp: list[int]
    most: list[int]
    wounds: list[int]  # the wound levels, kept in step with `hp` because every roll reads them
    untreated: list[int]  # damage that first aid has not yet been given for
    floored: bool = False  # knocked flat, and not prone by choice
    sprinting: bool = False
    strain: int = 0  # builds up into fatigue
    fatigue: int = 0  # dice lost
    helped_with: int = 0  # kilograms of their pack that others of the party carry

    def set_hp(self, hp: list[int]) -> None:
        """Sets each part's HP, kept between 0 and its most, and the wound levels to match."""
        self.hp = [max(0, min(points, most)) for points, most in zip(hp, self.most, strict=True)]
        self.wounds = list(map(wound_level, self.hp, self.most))

    def wound(self, hp: list[int]) -> None:
        """Lowers each part to this HP. What is lost counts as fresh damage, which first aid can treat."""
        before = self.hp
        self.set_hp(hp)
        lost = [old - new for old, new in zip(before, self.hp, strict=True)]
        self.untreated = [fresh + more for fresh, more in zip(self.untreated, lost, strict=True)]

    def heal(self, amounts: list[int]) -> None:
        """Adds HP to each part. A disabled part gains nothing, since only surgery helps it."""
        self.set_hp([hp + amount if hp else 0 for hp, amount in zip(self.hp, amounts, strict=True)])

    def name(self, content: Content, part: int) -> str:
        """What this physique calls the part. A dog has no hands."""
        name: str = getattr(content[Physique][self.physique], PARTS[part]).name
        return name


def physique(world: World, actor: Entity) -> Physique:
    """The kind of body that the actor has, such as a human's, a dog's or a machine's."""
    return world.content[Physique][world.get(actor, Body).physique]

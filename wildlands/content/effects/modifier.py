"""Modifiers: what a status, a perk, a technique or a piece of gear adds to its holder's rolls and figures."""

from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import Field, model_validator

from wildlands.content.effects.circumstances import OwnState, StatusIds
from wildlands.content.fields import ONE_OR_MORE, Count, Fields, Shift, Stat, ref
from wildlands.core.stats import MAIN_STATS

if TYPE_CHECKING:
    from wildlands.content.kinds.arts import Technique

AttackKind = Literal["punch", "kick", "weapon", "grapple"]
"""What an attack is made with.

- punch: A blow with the hand or the arm. It rolls Striking.
- kick: A blow with the leg. It rolls Striking.
- weapon: A blow with the weapon in hand. It rolls the weapon's stat, and its AP, PL and DL add to the weapon's.
- grapple: A hold or a throw. It rolls Grappling.
"""

Forbidden = Literal["move", "attack", "react"]
"""Something that a person can be kept from doing.

- move: Stepping, by their own will.
- attack: Attacking, countering, throwing, and using abilities on enemies.
- react: Attacking out of turn, and countering.
"""

TechniqueId = Annotated[str, ref("technique")]

# The keys that `kinds` and `moves` can limit, and then the rest of those that `boons` have always had.
_KEYS_OF_BLOWS = ("attack", "pl", "dl", "retries", "defence", "turning", "covers_torso", "counter", "riposte")
_KEYS_OF_ANY_ATTACK = ("attack_ap", "attackers")
KEYS_OF_BOONS = ("kinds", "moves", *_KEYS_OF_BLOWS, "agility", "slips")


class ShotLimits(Fields):
    """Which shots and throws a modifier counts for. It holds if every key in it does."""

    within: Annotated[int, Field(ge=1, le=24)] | None = None
    """The target is no further off than this. Unit: tiles."""
    beyond: Annotated[int, Field(ge=1, le=24)] | None = None
    """The target is further off than this. Unit: tiles."""
    aimed: bool | None = None
    """It is aimed, or is not."""
    rapid: bool | None = None
    """It fires several rounds, or one."""
    reaction: bool | None = None
    """It is made out of turn, or is not."""
    running: bool | None = None
    """It is fired on the run, or is not."""
    dark: bool | None = None
    """The target is unlit at night, or is not."""
    unaware: bool | None = None
    """The target is off their guard, or is not."""
    cover: bool | None = None
    """The target has cover, or has none."""
    prone: bool | None = None
    """The target is lying down, or is not."""


class Modifier(Fields):
    """What is added to someone's rolls and figures for as long as they have its source. A number may be negative."""

    when: OwnState | None = None
    """It counts only while this is true of its holder."""
    dice: dict[Stat, Shift] = Field(default_factory=dict)
    """Is added to every roll of each stat. A main stat stands for its three specialisations. Unit: dice."""
    ap: Shift = 0
    """Is added to each turn. Unit: AP."""
    step: Shift = 0
    """Is added to the cost of each step, which is never less than 1. Unit: AP."""
    absorb: Shift = 0
    """Is added to the damage absorption of every part. It does not stop `harm`. Unit: HP."""
    forbids: Annotated[tuple[Forbidden, ...], ONE_OR_MORE] = ()
    """What its holder cannot do."""
    immune: StatusIds = ()
    """Statuses that its holder cannot be given."""
    painless: bool = False
    """Wounds cost its holder no dice and no AP."""
    clots: bool = False
    """Its holder never bleeds."""
    mend: Count = 0
    """Damage that is not yet dressed heals by this much a round, in every part that is not disabled. Unit: HP."""
    carry: Annotated[int, Field(ge=-10_000, le=10_000)] = 0
    """Is added to what its holder can carry before they are slowed. Unit: kg."""
    glide: Count = 0
    """Free steps in each turn. They cost no AP and draw no reaction."""

    sight: Annotated[int, Field(ge=1, le=24)] | None = None
    """Its holder sees no further than this. Only the lowest counts. Unit: tiles."""
    night: Count = 0
    """How much further its holder sees in the dark. Unit: tiles."""
    sense: Count = 0
    """Its holder notices every enemy within this distance, through any wall. Unit: tiles."""
    hidden_beyond: Annotated[int, Field(ge=1, le=24)] | None = None
    """Nobody further off than this can see its holder. Only the lowest counts. Unit: tiles."""
    noise: Shift = 0
    """Is added to how far each of its holder's sounds carries. Unit: tiles."""

    attack_ap: Shift = 0
    """Is added to the cost of each shot, throw of a weapon and blow, which is never less than 1. Unit: AP."""
    attackers: Shift = 0
    """Is added to every shot, throw and blow that is aimed at its holder. Unit: dice."""
    against_reactions: Shift = 0
    """Is added to Agility, when an enemy tries to react to its holder. Unit: dice."""

    shots: Shift = 0
    """Is added to every shot, and every throw of a weapon. Unit: dice."""
    shot: ShotLimits | None = None
    """Limits `shots` to some of them, as in `{ shots = 2, shot = { within = 4 } }`."""
    shot_ap: Shift = 0
    """Is added to the cost of each shot, which is never less than 1. Unit: AP."""
    aim_ap: Shift = 0
    """Is added to the cost of each aim, which can fall to nothing. Unit: AP."""
    reload_ap: Shift = 0
    """Is added to the cost of reloading, which is never less than 1. Unit: AP."""
    steady_steps: Shift = 0
    """Is added to the steps that its holder can take in a turn, and not fire on the run."""
    pierce: Count = 0
    """Is added to the penetration level of guns. Unit: PL."""
    reach: Count = 0
    """Is added to the effective and maximum range of guns. Unit: tiles."""
    steady: Count = 0
    """The recoil that is cancelled. Unit: dice."""
    ignores_cover: bool = False
    """A target's cover counts for nothing against its holder's shots and throws. A human shield still does."""
    hush: bool = False
    """Every gun counts as suppressed in its holder's hands."""

    kinds: Annotated[tuple[AttackKind, ...], ONE_OR_MORE] = ()
    """Limits it to making, or defending against, these kinds of attack."""
    moves: Annotated[tuple[TechniqueId, ...], ONE_OR_MORE] = ()
    """Limits it to making, or defending against, these techniques. With `kinds` too, a match in either is enough."""
    attack: Shift = 0
    """Is added to blows and holds. Unit: dice."""
    pl: Shift = 0
    """Is added to the penetration level of blows. Unit: PL."""
    dl: Shift = 0
    """Is added to the damage level of blows. Unit: DL."""
    retries: Annotated[int, Field(ge=0, le=2)] = 0
    """How many more tries a failed attack gets. Each has a die less."""
    defence: Shift = 0
    """Is added to the defence against a blow. Unit: dice."""
    turning: Shift = 0
    """Is added to the check that turns a blow onto the arm. Unit: dice."""
    covers_torso: bool = False
    """Blows to the torso can be turned, as blows to the head always can."""
    counter: Annotated[int, Field(ge=-5, le=5)] = 0
    """Comes off the margin that a defender needs in order to counter. Unit: successes."""
    riposte: TechniqueId | None = None
    """The attack that a counter uses, in place of the plain blow. It also allows a counter in a grapple."""
    agility: Shift = 0
    """An older way to write `dice = { agility = ... }`. Unit: dice."""
    slips: Annotated[float, Field(ge=0, le=0.9)] = 0
    """The share of shots that go wide. They must be on their feet, with no gun in hand. Only the highest counts."""

    def __hash__(self) -> int:
        # A dict cannot be hashed, and equal modifiers need only agree in the fields that are used here.
        return hash((frozenset(self.dice.items()), self.attack, self.defence, self.ap))

    @model_validator(mode="after")
    def _limits_only_attacks(self) -> "Modifier":
        unlimited = set(self.model_dump(exclude_defaults=True)) - {"when", *KEYS_OF_BOONS, *_KEYS_OF_ANY_ATTACK}
        if unlimited and (self.kinds or self.moves):
            raise ValueError(f"`kinds` and `moves` cannot limit `{min(unlimited)}`. Give that a table of its own.")
        return self

    @model_validator(mode="after")
    def _shot_limits_only_shots(self) -> "Modifier":
        if not self.shot:
            return self
        if unlimited := set(self.model_dump(exclude_defaults=True)) - {"when", "shot", "shots"}:
            raise ValueError(f"`shot` cannot limit `{min(unlimited)}`. Give that a table of its own.")
        if not self.shots:
            raise ValueError("`shot` means nothing without `shots`. Add, say, `shots = 1`.")
        return self

    @cached_property
    def dice_by_specialisation(self) -> dict[str, int]:
        """Its `dice`, with each main stat spelt out as its three specialisations."""
        found = {"agility": self.agility} if self.agility else {}
        for named, dice in self.dice.items():
            for stat in MAIN_STATS.get(named, (named,)):
                found[stat] = found.get(stat, 0) + dice
        return found

    def bears_on(self, move: "Technique | None") -> bool:
        """Whether `kinds` and `moves` let it count for, or against, that technique. None is anything but a blow."""
        if not self.kinds and not self.moves:
            return True
        return move is not None and (move.attack in self.kinds or move.id in self.moves)

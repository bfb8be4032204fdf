"""STEN's characters: their sheets, their gear and their bodies."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import AfterValidator, Field

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.effects import loops
from wildlands.content.effects.circumstances import StatusId
from wildlands.content.effects.holders import Borne
from wildlands.content.effects.statuses import Status
from wildlands.content.effects.tricks import Trick
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    BodyPart,
    Chance,
    Definition,
    Fields,
    MainStat,
    Name,
    Positive,
    Rank,
    Small,
    Stat,
    ref,
)
from wildlands.content.kinds.arts import STYLES, School, Style, Technique, TechniqueId
from wildlands.content.kinds.gear import Ammo, Armor, Build, Caliber, GearId, Make, Supply, Trait, Weapon
from wildlands.content.kinds.gear.parts import TraitId
from wildlands.content.kinds.gear.stats import AnyPart, objection, with_part
from wildlands.content.kinds.gear.weapons import CaliberId
from wildlands.content.kinds.people.roles import Role
from wildlands.content.kinds.script import Condition
from wildlands.content.loading.documents import Table
from wildlands.content.problems import Flaw, KeyPath, suggest
from wildlands.core.stats import LEVEL_CAP, MAIN_CAP, MAIN_STATS, implied_main, title

MOST_RANK = 9

TemplateId = Annotated[str, ref("template")]
ArmorId = Annotated[str, ref("armor")]


def _without_overruled(levels: dict[str, int]) -> dict[str, int]:
    """An entry's own level wins over an inherited one of the same main stat."""
    mains = dict(implied_main(stat, level) for stat, level in levels.items())
    return {stat: level for stat, level in levels.items() if implied_main(stat, level) in mains.items()}


Levels = Annotated[dict[Stat, Annotated[int, Field(ge=1, le=LEVEL_CAP)]], AfterValidator(_without_overruled)]


class StartingStatus(Fields):
    """A status that someone has from the start."""

    status: StatusId
    """Which one it is."""
    rounds: Annotated[int, Field(ge=0, le=99_999)] | None = None
    """How many of their turns it lasts through. By default, the status's own `rounds`."""
    stacks: Annotated[int, Field(ge=1, le=9)] = 1
    """How high it is stacked."""


class ArmorParts(Fields):
    """What sets one piece of armour apart from others of its model."""

    make: Annotated[str, ref("make")] | None = None
    """Its make."""
    traits: Annotated[tuple[TraitId, ...], ONE_OR_MORE] = ()
    """Its traits."""
    fittings: Annotated[tuple[Annotated[str, ref("supply")], ...], ONE_OR_MORE] = ()
    """Its attachments."""


def _audit_parts(content: Content, build: Build, path: KeyPath) -> Iterator[Flaw]:
    """Puts an item together part by part, as a smith would have to. A part that would only be idle gets a warning."""
    so_far = Build(build.kind, build.id, caliber=build.caliber)
    parts: list[tuple[str, AnyPart]] = [("make", content[Make][build.make])] if build.make else []
    parts += [("traits", content[Trait][id]) for id in build.traits]
    parts += [("fittings", content[Supply][id]) for id in build.fittings]
    for key, part in parts:
        if reason := objection(content, so_far, part, already_on=True):
            way_out = "Put it in `pack`." if key == "fittings" else "Remove it."
            yield Flaw((*path, key), f"'{part.id}' cannot be fitted to {build.id}. {reason} {way_out}")
        elif reason := objection(content, so_far, part):
            yield Flaw((*path, key), f"'{part.id}' is idle here. {reason}", warning=True)
        so_far = with_part(so_far, part)


class Template(Role, Borne):
    """A character under STEN, the campaign's rules. A scenario's actors have the same fields."""

    kind: ClassVar[str] = "template"

    stats: Levels = Field(default_factory=dict)
    """Their level in each specialisation or main stat. Whatever is left out is 1. A main stat stops at 5.
    A specialisation sets its main stat too, so `rifles = 8` beside `sidearms = 3` is an error.
    In an entry that extends another, the new level wins.
    """
    rank: Annotated[int, Field(ge=0, le=MOST_RANK)] = 0
    """How seasoned they are. Each rank adds a level to their weapon's stat and to `tuning.sten.ranked_stats`."""
    mastery: dict[MainStat, Rank] = Field(default_factory=dict)
    """Their mastery of each main stat."""
    body: Annotated[str, ref("body")] = Field("human", validate_default=True)
    """What sort of creature they are."""
    hp: dict[BodyPart, Positive] = Field(default_factory=dict)
    """Fixes the full health of these parts. The rest are rolled in a campaign, and average in a scenario. Unit: HP."""
    hp_lost: dict[BodyPart, Positive] = Field(default_factory=dict)
    """The wounds that they begin with. Each part must also be in `hp`. Unit: HP."""
    edge: Small = 0
    """Their Edge. Each point turns an attack that would put them down into a flesh wound."""
    weapon: Annotated[str, ref("weapon")] | None = None
    """What they have in hand. A gun comes loaded."""
    ammo: Annotated[str, ref("ammo")] | None = None
    """What their gun is loaded with. With none, it is the first load of its calibre."""
    magazines: Annotated[int, Field(ge=0, le=20)] = 3
    """How many spare magazines of that load they carry."""
    familiarity: Rank = 0
    """Their familiarity with their gun. With no gun, it is with the style that they fight in. Unit: dice."""
    condition: Annotated[int, Field(ge=1, le=10)] = 10
    """The condition of their weapon. 10 is new."""
    fittings: Annotated[tuple[Annotated[str, ref("supply")], ...], ONE_OR_MORE] = ()
    """The attachments on their weapon."""
    make: Annotated[str, ref("make")] | None = None
    """The make of their weapon. In a campaign, an enemy's is rolled if it has neither this nor `traits`."""
    traits: Annotated[tuple[TraitId, ...], ONE_OR_MORE] = ()
    """The traits of their weapon."""
    caliber: CaliberId | None = None
    """The calibre that their gun has been rechambered for."""
    armor: Annotated[tuple[ArmorId, ...], ONE_OR_MORE] = ()
    """What they wear."""
    armor_condition: dict[ArmorId, Annotated[int, Field(ge=0, le=10)]] = Field(default_factory=dict)
    """The condition of pieces that they wear. Whatever is left out is 10, which is new."""
    armor_parts: dict[ArmorId, ArmorParts] = Field(default_factory=dict)
    """The make, traits and attachments of pieces that they wear."""
    pack: dict[GearId, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict)
    """What else they carry, with the count of each."""
    school: Annotated[str, ref("school")] | None = None
    """Their school of close combat, which opponents can grow familiar with."""
    techniques: Annotated[tuple[TechniqueId, ...], ONE_OR_MORE] = ()
    """The techniques that they have been taught. They need the `mastery` that each asks for."""
    styles: dict[Style, Rank] = Field(default_factory=dict)
    """Their familiarity with fighting in each style. Unit: dice."""
    versus: dict[str, Rank] = Field(default_factory=dict)
    """Their familiarity with fighting against each style or school, as in `{ grappling = 1 }`. Unit: dice."""
    perks: Annotated[tuple[Annotated[str, ref("perk")], ...], ONE_OR_MORE] = ()
    """The perks that they begin with."""
    statuses: tuple[StartingStatus, ...] = ()
    """The statuses that they begin with, as in `[{ status = "envenomed", rounds = 2 }]`."""
    second_phase: Annotated[str, ref("phase")] | None = None
    """It makes them a boss, who does not break or give up before they have attacked and this phase has come."""
    trick: Trick | None = None
    """What a player is told of their triggers and modifiers, on looking at them. An ability has its own."""
    treasures: Annotated[tuple[GearId, ...], ONE_OR_MORE] = ()
    """In a campaign they have one of these in use, in place of what it clashes with. A load goes into their gun.
    A unique or a relic is passed over if it is already in the run.
    """
    treasure_chance: Chance = 1
    """The chance that they have one of their `treasures`. A boss always has."""
    stays: bool = False
    """In a town, they keep no daily routine."""
    when: Condition | None = None
    """They are on their map only while this holds. It is asked each time that the party arrives."""

    def promoted(self, ranks: int, issue: tuple[str, ...] = ()) -> "Template":
        """The same character, so many ranks higher, and with one more of each thing that is issued."""
        if not ranks and not issue:
            return self
        pack = self.pack | {id: self.pack.get(id, 0) + 1 for id in issue}
        return self.model_copy(update={"rank": min(MOST_RANK, self.rank + ranks), "pack": pack})

    def gear_ids(self) -> set[str]:
        """Returns all that they are written to hold, wear or carry."""
        in_hand = [id for id in (self.weapon, self.ammo) if id]
        inserts = [id for parts in self.armor_parts.values() for id in parts.fittings]
        return {*in_hand, *self.fittings, *self.armor, *inserts, *self.pack}

    def weapon_build(self) -> Build | None:
        """Returns their weapon with all its parts, if they have one."""
        if self.weapon is None:
            return None
        return Build("weapon", self.weapon, self.make or "", self.traits, self.fittings, self.caliber or "")

    def armor_build(self, id: str) -> Build:
        """Returns one piece of their armour with all its parts."""
        parts = self.armor_parts.get(id)
        return Build("armor", id, parts.make or "", parts.traits, parts.fittings) if parts else Build("armor", id)

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that the sheet, the wounds and the gear agree with one another."""
        yield from self._audit_techniques(content)
        yield from self._audit_wear()
        yield from self._audit_statuses(content)
        yield from loops.flaws(content, self)
        yield from self._audit_sheet(content)
        yield from self._audit_gear_parts(content)
        yield from self._audit_ammo(content)

    def _audit_techniques(self, content: Content) -> Iterator[Flaw]:
        for id in self.techniques:
            for stat, rank in content[Technique][id].mastery.items():
                if self.mastery.get(stat, 0) < rank:
                    yield Flaw(("techniques",), f"'{id}' needs mastery {rank} in {stat}. Add it to `mastery`.")

    def _audit_statuses(self, content: Content) -> Iterator[Flaw]:
        ids = [start.status for start in self.statuses]
        for number, start in enumerate(self.statuses):
            status = content[Status][start.status]
            most = status.most_stacks if status.stacking == "stack" else 1
            if start.status in ids[:number]:
                yield Flaw(("statuses",), f"'{start.status}' is here twice. Give it once, with `stacks`.")
            if start.stacks > most:
                yield Flaw(("statuses",), f"'{start.status}' stacks no higher than {most}. Lower `stacks`.")

    def _audit_wear(self) -> Iterator[Flaw]:
        for part, lost in self.hp_lost.items():
            if part not in self.hp:
                yield Flaw(("hp_lost", part), f"the {part} has no fixed HP to lose it from. Add it to `hp`.")
            elif lost > self.hp[part]:
                yield Flaw(("hp_lost", part), f"{lost} is more than the {self.hp[part]} HP that the {part} has.")
            elif lost == self.hp[part] and part in ("head", "torso"):
                yield Flaw(("hp_lost", part), f"nobody can stand with no HP in the {part}. Leave it 1 at least.")
        for id in self.armor_condition:
            if id not in self.armor:
                yield Flaw(("armor_condition", id), f"they do not wear '{id}'. Add it to `armor`.")

    def _audit_sheet(self, content: Content) -> Iterator[Flaw]:
        for key in self.versus:
            opponents = (*STYLES, *content[School])
            if key not in opponents:
                yield Flaw(("versus", key), f"'{key}' is not a style or a school. {suggest(key, opponents)}")
        for stat, level in self.stats.items():
            if stat in MAIN_STATS and level > MAIN_CAP:
                options = ", ".join(MAIN_STATS[stat])
                yield Flaw(("stats", stat), f"a main stat stops at {MAIN_CAP}. Raise one of {options} instead.")

    def _audit_gear_parts(self, content: Content) -> Iterator[Flaw]:
        weapon = self._weapon_in_hand(content)
        if self.caliber and not (weapon and weapon.caliber and content[Caliber][self.caliber].loads(content)):
            yield Flaw(("caliber",), "this needs a gun, and a calibre that ammunition is made in.")
        elif build := self.weapon_build():
            yield from _audit_parts(content, build, ())
        else:
            for id in self.fittings:
                yield Flaw(("fittings",), f"'{id}' cannot be fitted to bare hands. Put it in `pack`.")
            for key in ("make", "traits"):
                if getattr(self, key):
                    yield Flaw((key,), "they have no weapon for this to be part of. Add a `weapon`.")
        for id in self.armor_parts:
            if id in self.armor:
                yield from _audit_parts(content, self.armor_build(id), ("armor_parts", id))
            else:
                yield Flaw(("armor_parts", id), f"they do not wear '{id}'. Add it to `armor`.")

    def _audit_ammo(self, content: Content) -> Iterator[Flaw]:
        if not self.ammo:
            return
        weapon = self._weapon_in_hand(content)
        caliber = (self.caliber or weapon.caliber) if weapon else None
        if caliber == content[Ammo][self.ammo].caliber:
            return
        loads = [ammo.id for ammo in content[Ammo].values() if ammo.caliber == caliber]
        advice = f"Choose from: {', '.join(loads)}." if loads else "Name a gun, or put the rounds in `pack`."
        yield Flaw(("ammo",), f"'{self.ammo}' does not fit {self.weapon or 'bare hands'}. {advice}")

    def _weapon_in_hand(self, content: Content) -> Weapon | None:
        return content[Weapon][self.weapon] if self.weapon else None

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of armour that overlaps, and of a gun's keys on someone who has no gun."""
        covered = [part for id in self.armor for part in content[Armor][id].covers]
        covered_twice = [part for part in covered if covered.count(part) > 1]
        if covered_twice:
            message = f"two pieces cover the {covered_twice[0]}, and only the first will count there."
            yield Flaw(("armor",), message, warning=True)
        weapon = self._weapon_in_hand(content)
        if not weapon:
            yield from ignored(self, ["condition"], "without a `weapon`")
        if self.magazines and not (weapon and weapon.caliber):
            yield from ignored(self, ["magazines"], "without a gun")


def stat_conflicts(model: type[Fields], table: Table) -> Iterator[Flaw]:
    """Finds levels, written side by side in one table, that need different values of one main stat."""
    stats = table.get("stats")
    if not issubclass(model, Template) or not isinstance(stats, dict):
        return
    first_to_set: dict[str, tuple[str, int]] = {}  # by main stat
    for stat, level in stats.items():
        if type(level) is not int:
            continue
        main, value = implied_main(stat.casefold(), level)
        other, other_value = first_to_set.setdefault(main, (stat, value))
        if value != other_value:
            allowed = f"{other_value} or more" if other_value == MAIN_CAP else str(other_value)
            yield Flaw(
                ("stats", stat),
                f"{other} = {stats[other]} makes {title(main)} {other_value}, so {stat} cannot be {level}. "
                f"Make it {allowed}, or leave it out.",
            )


class Limb(Fields):
    """One part of a body."""

    name: Name
    """What the part is called on screen, such as "left foreleg"."""
    dice: Small
    """How many d6 are rolled for its HP."""
    bonus: Positive
    """Is added to that roll. Unit: HP."""
    per_level: Amount = 0
    """What it gains with each character level. Fractions add up. Unit: HP."""


class Physique(Definition):
    """The six parts of one sort of creature."""

    kind: ClassVar[str] = "body"

    head: Limb
    """Its head."""
    torso: Limb
    """Its torso."""
    left_hand: Limb
    """Its left hand, or what it has instead."""
    right_hand: Limb
    """Its right hand, or what it has instead."""
    left_leg: Limb
    """Its left leg, or what it has instead."""
    right_leg: Limb
    """Its right leg, or what it has instead."""
    machine: bool = False
    """It has no blood and no fear. It hears only the ploys that are for `machines`."""
    fears_fire: bool = False
    """It keeps well away from flames, and soon breaks if they are near."""
    rooted: bool = False
    """It cannot move."""

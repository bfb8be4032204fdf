"""Characters: their sheets and bodies, and the ways that they fight and grow."""

from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, cast

from pydantic import AfterValidator, Field, ValidationInfo

from wildlands.content.catalog import Content
from wildlands.content.checks.ignored import ignored
from wildlands.content.fields import (
    ONE_OR_MORE,
    Amount,
    Color,
    Count,
    Definition,
    Fields,
    Glyph,
    Known,
    MainStat,
    Name,
    Positive,
    Rank,
    Shift,
    Small,
    Specialisation,
    Stat,
    Text,
    one_of,
    ref,
)
from wildlands.content.kinds.arts import STYLES, School, Style, Technique, TechniqueId
from wildlands.content.kinds.gear import Ammo, Armor, GearId, Supply, Weapon
from wildlands.content.kinds.script import Condition
from wildlands.content.loading.documents import Table
from wildlands.content.problems import Flaw, suggest
from wildlands.core.body import Part
from wildlands.core.grid.points import COMPASS
from wildlands.core.stats import LEVEL_CAP, MAIN_CAP, MAIN_STATS, implied_main, title

Stance = Literal["standing", "crouched", "prone"]
STANCES: tuple[Stance, ...] = ("standing", "crouched", "prone")

Start = Literal["asleep", "unaware", "alert", "watching"]


def _side(name: str, info: ValidationInfo) -> str:
    """A faction's id, in any letter case, is that faction. Any other name is kept as it is written."""
    name = name.strip()
    ids, renames = cast(Known, info.context)
    faction = renames.current("faction", name.casefold())
    return faction if faction in ids["faction"] else name


Side = Annotated[Name, AfterValidator(_side)]
TemplateId = Annotated[str, ref("template")]


class Role(Definition):
    """What every ruleset's character has. Each ruleset adds its own sheet and gear."""

    name: Name
    role: Text = ""  # what they bring to a fight, in a few words
    description: Text = ""
    proper: bool = False
    glyph: Glyph = "p"
    color: Color | None = None
    side: Side = "none"
    ai: Annotated[str, ref("ai")] | None = None
    stance: Stance = "standing"
    facing: Annotated[str, one_of("a direction", COMPASS)] | None = None
    starts: Start | None = None
    patrol: Annotated[str, Field(max_length=20)] = ""
    says: tuple[Text, ...] = ()

    @property
    def autonomous(self) -> bool:
        """Whether they act for themselves, even on the player's side."""
        return False


def _without_overruled(levels: dict[str, int]) -> dict[str, int]:
    """An entry's own level wins over an inherited one of the same main stat."""
    mains = dict(implied_main(stat, level) for stat, level in levels.items())
    return {stat: level for stat, level in levels.items() if implied_main(stat, level) in mains.items()}


Levels = Annotated[dict[Stat, Annotated[int, Field(ge=1, le=LEVEL_CAP)]], AfterValidator(_without_overruled)]


class Template(Role):
    """A STEN character."""

    kind: ClassVar[str] = "template"
    stats: Levels = Field(default_factory=dict)
    mastery: dict[MainStat, Rank] = Field(default_factory=dict)
    body: Annotated[str, ref("body")] = Field("human", validate_default=True)
    hp: dict[Part, Positive] = Field(default_factory=dict)
    hp_lost: dict[Part, Positive] = Field(default_factory=dict)  # to wounds that they start with
    edge: Small = 0
    weapon: Annotated[str, ref("weapon")] | None = None
    ammo: Annotated[str, ref("ammo")] | None = None
    magazines: Annotated[int, Field(ge=0, le=20)] = 3
    familiarity: Rank = 0
    condition: Annotated[int, Field(ge=1, le=10)] = 10
    fittings: Annotated[tuple[Annotated[str, ref("supply")], ...], ONE_OR_MORE] = ()
    armor: Annotated[tuple[Annotated[str, ref("armor")], ...], ONE_OR_MORE] = ()
    armor_condition: dict[Annotated[str, ref("armor")], Annotated[int, Field(ge=0, le=10)]] = Field(
        default_factory=dict
    )
    pack: dict[GearId, Annotated[int, Field(ge=0, le=999)]] = Field(default_factory=dict)
    school: Annotated[str, ref("school")] | None = None
    techniques: Annotated[tuple[TechniqueId, ...], ONE_OR_MORE] = ()
    styles: dict[Style, Rank] = Field(default_factory=dict)
    versus: dict[str, Rank] = Field(default_factory=dict)  # by style, and by school
    perks: Annotated[tuple[Annotated[str, ref("perk")], ...], ONE_OR_MORE] = ()
    stays: bool = False  # in a town, they keep no daily routine
    when: Condition | None = None  # they are on their map only while it holds

    def audit(self, content: Content) -> Iterator[Flaw]:
        for id in self.techniques:
            for stat, rank in content[Technique][id].mastery.items():
                if self.mastery.get(stat, 0) < rank:
                    yield Flaw(("techniques",), f"'{id}' needs mastery {rank} in {stat}. Add it to `mastery`.")
        yield from self._audit_wear()
        for key in self.versus:
            if key not in (known := (*STYLES, *content[School])):
                yield Flaw(("versus", key), f"'{key}' is not a style or a school. {suggest(key, known)}")
        for stat, level in self.stats.items():
            if stat in MAIN_STATS and level > MAIN_CAP:
                options = ", ".join(MAIN_STATS[stat])
                yield Flaw(("stats", stat), f"a main stat stops at {MAIN_CAP}. Raise one of {options} instead.")
        for id in self.fittings:
            fitting, gun = content[Supply][id], content[Weapon][self.weapon] if self.weapon else None
            if fitting.use not in ("scope", "suppressor") or not gun or gun.stat not in fitting.fits:
                yield Flaw(
                    ("fittings",), f"'{id}' cannot be fitted to {self.weapon or 'bare hands'}. Put it in `pack`."
                )
        if self.ammo:
            caliber = content[Weapon][self.weapon].caliber if self.weapon else None
            if caliber != content[Ammo][self.ammo].caliber:
                loads = [ammo.id for ammo in content[Ammo].values() if ammo.caliber == caliber]
                advice = f"Choose from: {', '.join(loads)}." if loads else "Name a gun, or put the rounds in `pack`."
                yield Flaw(("ammo",), f"'{self.ammo}' does not fit {self.weapon or 'bare hands'}. {advice}")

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

    def advise(self, content: Content) -> Iterator[Flaw]:
        covered = [part for id in self.armor for part in content[Armor][id].covers]
        if twice := next((part for part in covered if covered.count(part) > 1), None):
            yield Flaw(("armor",), f"two pieces cover the {twice}, and only the first will count there.", warning=True)
        if not self.weapon:
            yield from ignored(self, ["condition"], "without a `weapon`")
        if self.magazines and not (self.weapon and content[Weapon][self.weapon].caliber):
            yield from ignored(self, ["magazines"], "without a gun")


def stat_conflicts(model: type[Fields], table: Table) -> Iterator[Flaw]:
    """Levels, written side by side, that need different values of one main stat."""
    if not (issubclass(model, Template) and isinstance(stats := table.get("stats"), dict)):
        return
    first: dict[str, tuple[str, int]] = {}
    for stat, level in stats.items():
        if type(level) is not int:
            continue
        main, value = implied_main(stat.casefold(), level)
        other, other_value = first.setdefault(main, (stat, value))
        if value != other_value:
            allowed = f"{other_value} or more" if other_value == MAIN_CAP else str(other_value)
            yield Flaw(
                ("stats", stat),
                f"{other} = {stats[other]} makes {title(main)} {other_value}, so {stat} cannot be {level}. "
                f"Make it {allowed}, or leave it out.",
            )


class Limb(Fields):
    name: Name
    dice: Small  # d6s of HP
    bonus: Positive
    per_level: Amount = 0


class Physique(Definition):
    """The six parts of one sort of creature."""

    kind: ClassVar[str] = "body"
    head: Limb
    torso: Limb
    left_hand: Limb
    right_hand: Limb
    left_leg: Limb
    right_leg: Limb
    machine: bool = False  # it has no blood and no fear, and hears only what is meant for machines
    rooted: bool = False


class Background(Definition):
    kind: ClassVar[str] = "background"
    name: Name
    description: Text
    advice: Text = ""
    template: TemplateId
    custom: bool = False  # they take the gear of another background
    prologue: Text = ""  # in place of the campaign's
    unseen_at: tuple[Count, Count] | None = None  # they outlive the opening here, alone, and nobody knows it


class Companion(Definition):
    """Someone who can join the party. Their id is that of their template."""

    kind: ClassVar[str] = "companion"
    grows: Annotated[tuple[Specialisation, ...], Field(min_length=1)]
    loyal_to: Annotated[str, ref("town", "faction")] | None = None
    feelings: dict[str, Shift] = Field(default_factory=dict)  # what each flag does to their loyalty
    remarks: dict[Annotated[str, ref("town", "site")], Text] = Field(default_factory=dict)
    farewell: Text

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.id not in content[Template] or not content[Template][self.id].proper:
            yield Flaw(
                (), f"a companion needs a template of the same id, with `proper = true`. Add [template.{self.id}]."
            )


class Archetype(Definition):
    """A way of fighting: how much the AI cares for each thing that a tile offers."""

    kind: ClassVar[str] = "ai"
    description: Text = Field("", description="For people to read")
    acts: bool = Field(True, description="If false, they do nothing at all")
    suits: tuple[str, ...] = Field((), description="The weapon stats that this is the default for")
    aggression: Amount = Field(1, description="How much they care for doing harm")
    caution: Amount = Field(1, description="For avoiding it")
    eagerness: Amount = Field(1, description="For closing the range")
    flanking: Amount = Field(0, description="For going round cover")
    holding: Amount = Field(1, description="For holding AP, to fire first")
    suppressing: Amount = Field(1, description="For pinning an enemy down")
    lurking: Amount = Field(0, description="For keeping hidden")
    tending: Amount = Field(0, description="Above 0, they go to wounded friends")
    leash: Count | None = Field(None, description="How many tiles they keep within of their post, in a fight")
    wanders: Small = Field(0, description="And at peace")
    sprints: bool = Field(False, description="They sprint to get in reach")
    taunts: bool = Field(False, description="They use any ploy that they are good at")
    surrenders: bool = Field(True, description="They can talk, and give up. False for beasts")
    bolts: bool = Field(False, description="Once broken they quit the field, whoever else fights on")
    habit: Literal["advance", "head", "prone", "spray", "peek"] | None = Field(
        None, description="One trick that they always use, for balance tests"
    )


class Playbook(Definition):
    """How the bot plays a background."""

    kind: ClassVar[str] = "playbook"

    background: Annotated[str, ref("background")]
    kit: Annotated[str, ref("background")] | None = None  # for a custom character
    ai: Annotated[str, ref("ai")] | None = None  # how it fights
    when_hurt: Annotated[str, ref("ai")] | None = None
    manner: Literal["force", "stealth", "talk"] = "force"
    grows: Annotated[tuple[Specialisation, ...], Field(min_length=1)]  # the first is what they fight with
    perks: tuple[Annotated[str, ref("perk")], ...] = ()
    hires: tuple[Annotated[str, ref("companion")], ...] = ()

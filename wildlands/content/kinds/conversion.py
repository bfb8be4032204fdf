"""Carrying a character from one ruleset to another, by way of a profile that belongs to none."""

from collections.abc import Iterator
from functools import reduce
from itertools import product
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, get_args

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import Count, Definition, Name, Text, ref
from wildlands.content.kinds.people import Role
from wildlands.content.loading.documents import Table
from wildlands.content.loading.entries import overlay
from wildlands.content.loading.validation import validate
from wildlands.content.problems import Flaw, InputError, KeyPath, suggest

Arm = Literal["fists", "blade", "pistol", "shotgun", "automatic", "rifle", "sniper", "heavy"]
Plating = Literal["none", "light", "medium", "heavy"]
Axis = Literal["skill", "evasion", "toughness"]
AXES: tuple[Axis, ...] = get_args(Axis)
LEVELS = 10

# For each field of the sheet, its value at each level. A dot leads into a table.
Scale = Annotated[
    dict[str, Annotated[tuple[Count, ...], Field(min_length=LEVELS, max_length=LEVELS)]], Field(min_length=1)
]


class Profile(NamedTuple):
    skill: int  # these three run from 1 to 10
    evasion: int
    toughness: int
    arm: Arm
    plating: Plating


class Conversion(Definition):
    """What each part of a profile is under one ruleset, whose id it has."""

    kind: ClassVar[str] = "conversion"
    skill: Scale
    evasion: Scale
    toughness: Scale
    armor: dict[Plating, dict[str, Any]]
    arms: dict[Arm, dict[str, Any]]  # laid over the armour's fields

    def level(self, axis: Axis, role: Role) -> int:
        """The lowest level that is nearest to them, going by the first field of that scale."""
        path, values = next(iter(getattr(self, axis).items()))
        key, _, inner = path.partition(".")
        own = getattr(role, key).get(inner, 0) if inner else getattr(role, key)
        return 1 + min(range(LEVELS), key=lambda index: abs(values[index] - own))

    def build(self, content: Content, profile: Profile) -> Definition | list[Flaw]:
        tables: list[Table] = [{"name": self.id}]
        for axis in AXES:
            for path, values in getattr(self, axis).items():
                (key, _, inner), value = path.partition("."), values[getattr(profile, axis) - 1]
                tables.append({key: {inner: value} if inner else value})
        table = reduce(overlay, [*tables, self.armor[profile.plating], self.arms[profile.arm]])
        ids = {kind: set(entries) for kind, entries in content.tables.items()}
        built = validate(content.roles[self.id], table, ids, content.renames)
        return built if isinstance(built, list) else list(built.audit(content)) or built

    def audit(self, content: Content) -> Iterator[Flaw]:
        if self.id not in content.roles:
            yield Flaw((), f"there is no ruleset '{self.id}'. {suggest(self.id, content.roles)}")
        for key, classes in (("armor", Plating), ("arms", Arm)):
            if missing := [name for name in get_args(classes) if name not in getattr(self, key)]:
                yield Flaw((key,), f"has nothing for {', '.join(missing)}. Add `{key}.{missing[0]} = {{ ... }}`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        trials = [Profile(n, n, n, "fists", "none") for n in range(1, LEVELS + 1)]
        for profile in (*trials, *(Profile(1, 1, 1, *gear) for gear in product(self.arms, self.armor))):
            if isinstance(flaws := self.build(content, profile), list):
                yield from (Flaw(self._source(profile, flaw), _told(flaw)) for flaw in flaws)

    def _source(self, profile: Profile, flaw: Flaw) -> KeyPath:
        if flaw.path and flaw.path[0] in self.arms[profile.arm]:
            return "arms", profile.arm, *flaw.path
        return (
            ("armor", profile.plating, *flaw.path) if flaw.path and flaw.path[0] in self.armor[profile.plating] else ()
        )


def _told(flaw: Flaw) -> str:
    return f"it makes a character with a mistake. {'.'.join(map(str, flaw.path))}: {flaw.message}"


def converted(content: Content, role: Role, profile: Profile, rules: str) -> Role:
    """They keep their name, their side and their habits. Everything else comes from the profile."""
    if type(role) is content.roles[rules]:
        return role
    built = content.find(Conversion, rules).build(content, profile)
    if isinstance(built, list):
        raise InputError(f"conversion.{rules}: {_told(built[0])} `wildlands check` gives the file.")
    assert isinstance(built, Role)
    return built.model_copy(update={key: getattr(role, key) for key in Role.model_fields if key != "stance"})


class Squad(Definition):
    """One side of a skirmish."""

    kind: ClassVar[str] = "squad"
    name: Name
    description: Text = ""
    rules: Annotated[str, ref("ruleset")] = "sten"
    members: Annotated[tuple[Name, ...], Field(min_length=1, max_length=12)]  # templates of those rules

    def roles(self, content: Content) -> list[Role]:
        model: Any = content.roles[self.rules]
        return [content.find(model, id) for id in self.members]

    def audit(self, content: Content) -> Iterator[Flaw]:
        model = content.roles[self.rules]
        if unknown := [id for id in self.members if not content.current_id(model, id.casefold())]:
            yield Flaw(("members",), f"there is no {model.kind} '{unknown[0]}'. {suggest(unknown[0], content[model])}")
        elif self.roles(content)[0].autonomous:
            yield Flaw(("members",), "the first of them may be the player, and cannot be a drone. List another first.")

"""Carrying a character from one ruleset to another, by way of a profile that belongs to none."""

from collections.abc import Iterator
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
"""A class of weapon that every ruleset has.

- fists: No weapon.
- blade: A weapon for close combat.
- pistol: A sidearm.
- shotgun: A shotgun, or another gun for short range.
- automatic: A gun with full auto.
- rifle: An ordinary long gun.
- sniper: A rifle with a scope.
- heavy: A machine gun, or another heavy weapon.
"""

Plating = Literal["none", "light", "medium", "heavy"]
"""A class of armour that every ruleset has.

- none: No armour.
- light: Light armour. In STEN, the torso's PT is 1 to 4.
- medium: Medium armour. In STEN, the torso's PT is 5 to 7.
- heavy: Heavy armour. In STEN, the torso's PT is 8 or more.
"""

Axis = Literal["skill", "evasion", "toughness"]
AXES: tuple[Axis, ...] = get_args(Axis)
LEVELS = 10

# For each field of the sheet, its value at each level. A dot leads into a table.
ValuesByLevel = Annotated[tuple[Count, ...], Field(min_length=LEVELS, max_length=LEVELS)]
Scale = Annotated[dict[str, ValuesByLevel], Field(min_length=1)]


class Profile(NamedTuple):
    """A character in terms that every ruleset shares. The three numbers run from 1 to 10."""

    skill: int
    evasion: int
    toughness: int
    arm: Arm
    plating: Plating


class Conversion(Definition):
    """How a character from another ruleset is built under this one. Its id is the ruleset's.

    A character is first reduced to a profile: skill, evasion and toughness from 1 to 10, a class of weapon, and a class
    of armour. Each table here gives the template's fields for one part of the profile. A dot in a key leads into a
    table, as in "stats.rifles".
    """

    kind: ClassVar[str] = "conversion"

    skill: Scale
    """For each field, its value at skill 1 to 10. The first field also sets a character's skill on the way out."""
    evasion: Scale
    """For each field, its value at evasion 1 to 10. The first field also sets their evasion on the way out."""
    toughness: Scale
    """For each field, its value at toughness 1 to 10. The first field also sets their toughness on the way out."""
    armor: dict[Plating, dict[str, Any]]
    """The template's fields for each class of armour. Every class must be given."""
    arms: dict[Arm, dict[str, Any]]
    """The template's fields for each class of weapon. Every class must be given. They are laid over the armour's."""

    def level(self, axis: Axis, role: Role) -> int:
        """Returns the lowest level that is nearest to a character, going by the first field of that scale."""
        scale: Scale = getattr(self, axis)
        path, values = next(iter(scale.items()))
        key, _, inner_key = path.partition(".")
        own_value = getattr(role, key)
        if inner_key:
            own_value = own_value.get(inner_key, 0)
        return 1 + min(range(LEVELS), key=lambda index: abs(values[index] - own_value))

    def build(self, content: Content, profile: Profile) -> Definition | list[Flaw]:
        """Returns the character that a profile makes, or else what is wrong with them."""
        ids = {kind: set(entries) for kind, entries in content.tables.items()}
        built = validate(content.roles[self.id], self._table_for(profile), ids, content.renames)
        if isinstance(built, list):
            return built
        return list(built.audit(content)) or built

    def _table_for(self, profile: Profile) -> Table:
        table: Table = {"name": self.id}
        for axis in AXES:
            level = getattr(profile, axis)
            for path, values in getattr(self, axis).items():
                key, _, inner_key = path.partition(".")
                value = values[level - 1]
                if inner_key:
                    value = {inner_key: value}
                table = overlay(table, {key: value})
        for gear in (self.armor[profile.plating], self.arms[profile.arm]):
            table = overlay(table, gear)
        return table

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it is for a real ruleset, and has every class of gear."""
        if self.id not in content.roles:
            yield Flaw((), f"there is no ruleset '{self.id}'. {suggest(self.id, content.roles)}")
        for key, classes in (("armor", Plating), ("arms", Arm)):
            missing = [name for name in get_args(classes) if name not in getattr(self, key)]
            if missing:
                yield Flaw((key,), f"has nothing for {', '.join(missing)}. Add `{key}.{missing[0]} = {{ ... }}`.")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Builds a character at every level, and one with every pairing of gear, and reports their mistakes."""
        profiles = [Profile(level, level, level, "fists", "none") for level in range(1, LEVELS + 1)]
        profiles += [Profile(1, 1, 1, arm, plating) for arm, plating in product(self.arms, self.armor)]
        for profile in profiles:
            built = self.build(content, profile)
            if isinstance(built, list):
                for flaw in built:
                    yield Flaw(self._path_to_blame(profile, flaw), _describe(flaw))

    def _path_to_blame(self, profile: Profile, flaw: Flaw) -> KeyPath:
        """Finds the key of this entry that gave the character their faulty field."""
        if not flaw.path:
            return ()
        if flaw.path[0] in self.arms[profile.arm]:
            return "arms", profile.arm, *flaw.path
        if flaw.path[0] in self.armor[profile.plating]:
            return "armor", profile.plating, *flaw.path
        return ()


def _describe(flaw: Flaw) -> str:
    key = ".".join(map(str, flaw.path))
    return f"it makes a character with a mistake. {key}: {flaw.message}"


def converted(content: Content, role: Role, profile: Profile, rules: str) -> Role:
    """Returns a character under other rules. They keep their name, side and habits. The rest comes from the profile."""
    if type(role) is content.roles[rules]:
        return role
    built = content.find(Conversion, rules).build(content, profile)
    if isinstance(built, list):
        raise InputError(f"conversion.{rules}: {_describe(built[0])} `wildlands check` gives the file.")
    assert isinstance(built, Role)
    kept = {key: getattr(role, key) for key in Role.model_fields if key != "stance"}
    return built.model_copy(update=kept)


class Squad(Definition):
    """One side of a skirmish. The Skirmish screen lists every squad."""

    kind: ClassVar[str] = "squad"

    name: Name
    """What it is called on screen."""
    description: Text = ""
    """What the player is told of it."""
    rules: Annotated[str, ref("ruleset")] = "sten"
    """The ruleset that its members are written for. Under any other, they are converted."""
    members: Annotated[tuple[Name, ...], Field(min_length=1, max_length=12)]
    """The ids of templates of that ruleset. The first may be the player, so it cannot be a drone."""

    def roles(self, content: Content) -> list[Role]:
        """Returns the members' templates, in order."""
        model: Any = content.roles[self.rules]
        return [content.find(model, id) for id in self.members]

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks the members here, since their kind depends on `rules` and so `ref` cannot."""
        model = content.roles[self.rules]
        unknown = [id for id in self.members if not content.current_id(model, id.casefold())]
        if unknown:
            yield Flaw(("members",), f"there is no {model.kind} '{unknown[0]}'. {suggest(unknown[0], content[model])}")
        elif self.roles(content)[0].autonomous:
            yield Flaw(("members",), "the first of them may be the player, and cannot be a drone. List another first.")

"""The base of all definitions, and the kinds of value that their fields hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NamedTuple, cast

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    PlainSerializer,
    ValidationInfo,
)

from wildlands.content.problems import Flaw, suggest
from wildlands.content.renames import Renames
from wildlands.core.body import Part
from wildlands.core.stats import MAIN_OF, MAIN_STATS

if TYPE_CHECKING:
    from wildlands.content.catalog import Content

Rgb = tuple[int, int, int]
_COLOR = "#[0-9a-fA-F]{6}"

# Code page 437: one column wide in every terminal, and all in the window's font.
# Python decodes its pictures as control characters, so those are listed by hand.
_CP437_TEXT = bytes([*range(32, 127), *range(128, 255)]).decode("cp437")
_CP437_PICTURES = "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂"
GLYPHS = frozenset(_CP437_TEXT + _CP437_PICTURES)
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # these would turn the rest of a line round


class Fields(BaseModel):
    """A table in a data file. It is strict, so that `true` is never read as 1, nor a typo passed over.

    The string under each field is its meaning in the manual. See `wildlands.content.meanings`.
    """

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def audit(self, content: "Content") -> Iterator[Flaw]:
        """Yields the mistakes that show only between fields or entries. Every reference is known to be good."""
        return iter(())

    def advise(self, content: "Content") -> Iterator[Flaw]:
        """Yields warnings. Only `check` and scenarios ask for them, so they may take their time."""
        return iter(())


class Definition(Fields):
    """A `[KIND.ID]` table."""

    kind: ClassVar[str]
    id: str = Field("", exclude=True)


class Tuning(Fields):
    """A `[tuning.SECTION]` table of numbers. Its fields have no defaults: the data is the only place they stand."""

    section: ClassVar[str]


class KnownIds(NamedTuple):
    """What a reference is checked against. It is the context of every validation."""

    ids: dict[str, set[str]]  # by kind
    renames: Renames


@dataclass(frozen=True)
class Choices(AfterValidator):
    """A check of text that also tells the JSON Schema what to offer: the ids of some kinds, and some words."""

    kinds: tuple[str, ...]
    words: tuple[str, ...]

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        return handler(core) | {"x-kinds": list(self.kinds), "examples": list(self.words)}


class _OneOrMore(BeforeValidator):
    """Lets one word stand for a list of one, and tells the JSON Schema that both are allowed."""

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        many = handler(core)
        return {"anyOf": [many["items"], many]}


def ref(*kinds: str, also: str | tuple[str, ...] = ()) -> AfterValidator:
    """Marks text as the id of an entry of one of these kinds, or `also` a word with a meaning of its own."""
    words = (also,) if isinstance(also, str) else also

    def resolve(value: str, info: ValidationInfo) -> str:
        ids, renames = cast(KnownIds, info.context)
        folded = value.casefold()
        if folded in words or any(folded in ids[kind] for kind in kinds):
            return folded
        for kind in kinds:
            renamed = renames.current(kind, folded)
            if renamed in ids[kind]:
                return renamed
        options = [option for kind in kinds for option in ids[kind]]
        raise ValueError(f"there is no {' or '.join(kinds)} '{value}'. {suggest(value, [*options, *words])}")

    return Choices(resolve, kinds, words)


def one_of(what: str, options: Iterable[str]) -> AfterValidator:
    """Marks text as a word from a fixed vocabulary."""
    words = frozenset(options)

    def resolve(value: str) -> str:
        if value.casefold() not in words:
            raise ValueError(f"'{value}' is not {what}. {suggest(value, words)}")
        return value.casefold()

    return Choices(resolve, (), tuple(sorted(words)))


def _one_line(value: str) -> str:
    """Joins a description that was written over several lines, and refuses control characters."""
    if value.isprintable():
        return value
    value = " ".join(value.split())
    for character in value:
        if unicodedata.category(character) == "Cc" or character in _REORDERING:
            raise ValueError(f"contains the control character {character!a}. Remove it.")
    return value


def _drawable(value: str) -> str:
    for glyph in value:
        if glyph not in GLYPHS:
            raise ValueError(
                f"{glyph!r} cannot be drawn in one cell of every screen. Use a character of code page 437."
            )
    return value


def _parse_color(value: Any) -> Rgb:
    if not (isinstance(value, str) and re.fullmatch(_COLOR, value)):
        raise ValueError(f'{value!r} is not a colour. Write it like "#4a7a3c".')
    red, green, blue = bytes.fromhex(value[1:])
    return red, green, blue


def format_color(rgb: Rgb) -> str:
    """Writes a colour as a data file does, like "#4a7a3c"."""
    return "#" + bytes(rgb).hex()


def _least_first(span: tuple[Any, Any]) -> tuple[Any, Any]:
    if span[0] > span[1]:
        raise ValueError(f"the least must come first. Did you mean [{span[1]}, {span[0]}]?")
    return span


def _number_as_span(value: Any) -> Any:
    if type(value) is int:  # `isinstance` would let `true` through
        return value, value
    return value


def _word_as_list(value: Any) -> Any:
    if isinstance(value, str):
        return (value,)
    return value


ONE_OR_MORE = _OneOrMore(_word_as_list)

Text = Annotated[str, AfterValidator(_one_line)]
Name = Annotated[Text, Field(min_length=1, max_length=60)]
Symbol = Annotated[str, Field(min_length=1, max_length=1)]  # stands for something in a drawn map
Glyph = Annotated[Symbol, AfterValidator(_drawable)]  # is shown on the screen
WideGlyph = Annotated[str, Field(min_length=1, max_length=2), AfterValidator(_drawable)]
Color = Annotated[
    Rgb,
    BeforeValidator(_parse_color, Annotated[str, Field(pattern=f"^{_COLOR}$")]),
    PlainSerializer(format_color),
]

Chance = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0, le=10_000)]
Weight = Annotated[float, Field(gt=0, le=10_000)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
Small = Annotated[int, Field(ge=0, le=30)]
Shift = Annotated[int, Field(ge=-30, le=30)]
Rank = Annotated[int, Field(ge=0, le=3)]
Need = Annotated[int, Field(ge=1, le=10)]  # the successes that a check takes
Hour = Annotated[int, Field(ge=0, le=23)]
Span = Annotated[
    tuple[Count, Count],
    BeforeValidator(_number_as_span, Count | tuple[Count, Count]),
    AfterValidator(_least_first),
]
ChanceSpan = Annotated[tuple[Chance, Chance], AfterValidator(_least_first)]

Stat = Annotated[str, one_of("a stat", (*MAIN_STATS, *MAIN_OF))]
MainStat = Annotated[str, one_of("a main stat", MAIN_STATS)]
Specialisation = Annotated[str, one_of("a specialisation", MAIN_OF)]

BodyPart = Part
"""A part of the body.

- head: The head. At 0 HP here, a person is down and dying.
- torso: The torso. At 0 HP here, a person is down and dying.
- left_hand: The left arm and hand.
- right_hand: The right arm and hand.
- left_leg: The left leg.
- right_leg: The right leg.
"""

Daylight = Literal["day", "dusk", "night"]
"""How light it is.

- day: Full light.
- dusk: Half light. Someone unlit is harder to notice.
- night: Dark. Someone unlit is seen only from near by, and is harder to hit.
"""

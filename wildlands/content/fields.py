"""The base of all definitions, and the kinds of value that their fields hold."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, cast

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
from wildlands.core.stats import MAIN_OF, MAIN_STATS

if TYPE_CHECKING:
    from wildlands.content.catalog import Content

Rgb = tuple[int, int, int]
_COLOR = "#[0-9a-fA-F]{6}"

# Code page 437: one column wide in every terminal, and all in the window's font.
GLYPHS = frozenset(bytes([*range(32, 127), *range(128, 255)]).decode("cp437") + "☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼⌂")
_REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"  # these would turn the rest of a line round


class Fields(BaseModel):
    """A table in a data file. Strict, so that `true` is never read as 1, nor a typo passed over."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", allow_inf_nan=False, defer_build=True)

    def audit(self, content: "Content") -> Iterator[Flaw]:
        """Mistakes that show only between fields, or between entries. Every reference is known to be good."""
        return iter(())

    def advise(self, content: "Content") -> Iterator[Flaw]:
        """Warnings. Asked for only by `check` and of scenarios, so they may take their time."""
        return iter(())


class Definition(Fields):
    """A `[KIND.ID]` table."""

    kind: ClassVar[str]
    id: str = Field("", exclude=True)


class Tuning(Fields):
    """A `[tuning.SECTION]` table of numbers. Its fields have no defaults: the data is the only place they stand."""

    section: ClassVar[str]


class Known(NamedTuple):
    """What a reference is checked against."""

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
    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> dict[str, Any]:
        many = handler(core)
        return {"anyOf": [many["items"], many]}


def ref(*kinds: str, also: str | tuple[str, ...] = ()) -> AfterValidator:
    """Marks text as the id of an entry of one of these kinds, or `also` a word with a meaning of its own."""
    words = (also,) if isinstance(also, str) else also

    def known(value: str, info: ValidationInfo) -> str:
        ids, renames = cast(Known, info.context)
        folded = value.casefold()
        if folded in words or any(folded in ids[kind] for kind in kinds):
            return folded
        for kind in kinds:
            if (renamed := renames.current(kind, folded)) in ids[kind]:
                return renamed
        options = (option for kind in kinds for option in ids[kind])
        raise ValueError(f"there is no {' or '.join(kinds)} '{value}'. {suggest(value, [*options, *words])}")

    return Choices(known, kinds, words)


def one_of(what: str, options: Iterable[str]) -> AfterValidator:
    """Marks text as a word from a fixed vocabulary."""
    words = frozenset(options)

    def known(value: str) -> str:
        if value.casefold() not in words:
            raise ValueError(f"'{value}' is not {what}. {suggest(value, words)}")
        return value.casefold()

    return Choices(known, (), tuple(sorted(words)))


def _text(value: str) -> str:
    if not value.isprintable():
        # A long description may be written over several lines.
        value = " ".join(value.split())
        if odd := next((c for c in value if unicodedata.category(c) == "Cc" or c in _REORDERING), None):
            raise ValueError(f"contains the control character {odd!a}. Remove it.")
    return value


def _glyphs(value: str) -> str:
    if odd := next((c for c in value if c not in GLYPHS), None):
        raise ValueError(f"{odd!r} cannot be drawn in one cell of every screen. Use a character of code page 437.")
    return value


def _color(value: Any) -> Rgb:
    if not (isinstance(value, str) and re.fullmatch(_COLOR, value)):
        raise ValueError(f'{value!r} is not a colour. Write it like "#4a7a3c".')
    red, green, blue = bytes.fromhex(value[1:])
    return red, green, blue


def _ordered(span: tuple[Any, Any]) -> tuple[Any, Any]:
    if span[0] > span[1]:
        raise ValueError(f"the least must come first. Did you mean [{span[1]}, {span[0]}]?")
    return span


Text = Annotated[str, AfterValidator(_text)]
Name = Annotated[Text, Field(min_length=1, max_length=60)]
Symbol = Annotated[str, Field(min_length=1, max_length=1)]
Glyph = Annotated[Symbol, AfterValidator(_glyphs)]
WideGlyph = Annotated[str, Field(min_length=1, max_length=2), AfterValidator(_glyphs)]
Color = Annotated[
    Rgb,
    BeforeValidator(_color, Annotated[str, Field(pattern=f"^{_COLOR}$")]),
    PlainSerializer(lambda rgb: "#" + bytes(rgb).hex()),
]
Chance = Annotated[float, Field(ge=0, le=1)]
Amount = Annotated[float, Field(ge=0, le=10_000)]
Weight = Annotated[float, Field(gt=0, le=10_000)]
Count = Annotated[int, Field(ge=0, le=10_000)]
Positive = Annotated[int, Field(ge=1, le=10_000)]
Small = Annotated[int, Field(ge=0, le=30)]
Shift = Annotated[int, Field(ge=-30, le=30)]
Span = Annotated[
    tuple[Count, Count],
    BeforeValidator(lambda n: (n, n) if type(n) is int else n, Count | tuple[Count, Count]),
    AfterValidator(_ordered),
]
ChanceSpan = Annotated[tuple[Chance, Chance], AfterValidator(_ordered)]
ONE_OR_MORE = _OneOrMore(lambda value: (value,) if isinstance(value, str) else value)
Stat = Annotated[str, one_of("a stat", (*MAIN_STATS, *MAIN_OF))]
MainStat = Annotated[str, one_of("a main stat", MAIN_STATS)]
Specialisation = Annotated[str, one_of("a specialisation", MAIN_OF)]
Rank = Annotated[int, Field(ge=0, le=3)]

"""The one table of all that is drawn over the ground. Each mark has one meaning, and the legend lists them all.

Data files may use only the glyphs of code page 437. Most marks are from outside it, so that no ground looks like one.
"""

from typing import Literal, NamedTuple

from wildlands.content.fields import Rgb
from wildlands.ui.widgets.theme import THEME

Group = Literal["People", "After a letter", "Who sees what", "Dangers", "Their last turn", "Things and places"]


class Mark(NamedTuple):
    """A glyph, or a family of them such as the eight arrows."""

    glyphs: str
    plain: str  # what stands for each where there is only ASCII
    group: Group
    color_name: str  # in the theme
    meaning: str

    @property
    def glyph(self) -> str:
        """The first of its glyphs."""
        return self.glyphs[0]

    @property
    def color(self) -> Rgb:
        """Its colour in the theme that is in use."""
        color: Rgb = getattr(THEME, self.color_name)
        return color


YOU = Mark("@", "@", "People", "bright", "Whoever of yours has the turn")
ENEMY = Mark("ABC", "ABC", "People", "danger", "A capital is an enemy. The list and the log use the same letter")
OTHER = Mark("abc", "abc", "People", "friend", "A small letter is a friend, or a bystander")
FRIEND_DOWN = Mark("♥", "+", "People", "friend", "One of yours is down, and may need first aid")
CAPTIVE = Mark("☻", "&", "People", "good", "A captive, who can be freed")
SURRENDERED = Mark("Ψ", "|", "People", "text", "Someone who has surrendered")
DOWN = Mark("‰", "=", "People", "dim", "Someone else who is down, but alive")
LAST_SEEN = Mark("?", "?", "People", "warning", "Where an enemy was last seen")
SOUND = Mark("¿", "(", "People", "warning", "Where something was heard")

CROUCHED = Mark(",", ",", "After a letter", "text", "Crouched")
PRONE = Mark("_", "_", "After a letter", "text", "Prone")
UP_HIGH = Mark("^", "^", "After a letter", "text", "Standing up high")
SWIMMING = Mark("≈", "~", "After a letter", "text", "Swimming")
WATCHING = Mark("◉", "!", "After a letter", "text", "Watching an arc, ready to fire")
ASLEEP = Mark("ᶻ", "z", "After a letter", "text", "Asleep")
SUSPICIOUS = Mark("‽", "?", "After a letter", "text", "Suspicious, or searching")

HEADING = Mark("→↘↓↙←↖↑↗", ">\\v/<\\^/", "Who sees what", "warning", "The way that a calm guard faces, or will walk")
VISION = Mark("◦", "'", "Who sees what", "warning", "In front of a guard. Where it thins out, you may go unseen")
WATCHED = Mark("×", ";", "Who sees what", "danger", "An enemy watches this tile, and may fire at what moves on it")
GUARDED = Mark("¨", "`", "Who sees what", "friend", "One of yours watches this tile")
FILMED = Mark("▪", "=", "Who sees what", "danger", "A camera sees this tile")
SEARCHLIT = Mark("∷", '"', "Who sees what", "warning", "A searchlight shines here")
SWEPT_NEXT = Mark("˙", ":", "Who sees what", "warning", "A camera or a searchlight comes here next round")
DIGITS = Mark("123", "123", "Who sees what", "warning", "A figure that the line above the map explains")

DRAWS_FIRE = Mark("!", "!", "Dangers", "danger", "A step here would draw fire")
MAY_DRAW_FIRE = Mark("⁈", "}", "Dangers", "danger", "A step here might draw fire, by an estimate")
STRUCK_NEXT = Mark("▚", "X", "Dangers", "danger", "A wound-up blow lands here next turn")
AMBUSH = Mark("‡", "#", "Dangers", "warning", "A step here sets off a wound-up blow")
FUSE = Mark("●", "0", "Dangers", "warning", "A burning fuse")
BLAST = Mark("▫", ":", "Dangers", "danger", "A burning fuse's blast reaches here")
MINE = Mark("¤", "{", "Dangers", "warning", "A mine")
FLAMES = Mark("▲▴", "^^", "Dangers", "warning", "Flames")
BURNS_NEXT = Mark("▵", ")", "Dangers", "warning", "The fire may take this tile as the round ends")
ARRIVAL = Mark("‼", "!", "Dangers", "warning", "Something that you were warned of comes here")
OFF_SCREEN = Mark("◁▷△▽", "<>^v", "Dangers", "danger", "A threat or a goal lies that way, beyond the screen")

FOOTSTEP = Mark("◌", "o", "Their last turn", "accent", "Where someone walked")
SHOT = Mark("╌╲╎╱", "-\\|/", "Their last turn", "bright", "The line of a shot or a throw")
DAMAGE = Mark("−", "-", "Their last turn", "bright", "Before a number: the damage just taken by whoever is beside it")

GEAR = Mark("*", "*", "Things and places", "accent", "Something to take")
BODY = Mark("%", "%", "Things and places", "accent", "A body with something on it")
BARE_BODY = Mark("†", "[", "Things and places", "dim", "A body with nothing on it")
PRIZE = Mark("♦", "*", "Things and places", "accent", "What you came to take")
GOAL = Mark("◊", ">", "Things and places", "good", "The green tiles of an objective")
FORBIDDEN = Mark("┅", "-", "Things and places", "danger", "The edge of ground that is closed to you")
CHIPPED = Mark("⌜", "/", "Things and places", "text", "Cover that has been chipped")
BATTERED = Mark("≠", "=", "Things and places", "text", "Cover that is about to give way")
GOOD_TILE = Mark("✓", "]", "Things and places", "bright", "In the planner: a good tile to go to")
AIMED_AT = Mark(
    "□",
    "+",
    "Things and places",
    "accent",
    "A tile that an ability or a blast covers as you aim, or struck in a replay",
)

MARKS = tuple(mark for mark in globals().values() if isinstance(mark, Mark))
ARROWS = HEADING.glyphs  # by octant

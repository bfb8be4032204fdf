"""The side panel and the log."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from wildlands.content.fields import Rgb
from wildlands.core.grammar import capital
from wildlands.core.grid.cover import GOOD, SHELTER_NAMES
from wildlands.core.grid.points import Point, distance, octant
from wildlands.game.log.lines import Line
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.rows import Gauge, PartRow, Status
from wildlands.ui.map.marks import AMBUSH, ARROWS
from wildlands.ui.widgets import roster
from wildlands.ui.widgets.contacts import describe_activity, describe_footing, list_contacts, listed_name
from wildlands.ui.widgets.markup import TextPiece
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.roster import OnPerson, health_color
from wildlands.ui.widgets.theme import THEME, blend

_TONE_COLORS = {
    "plain": "text",
    "faint": "dim",
    "good": "good",
    "bad": "danger",
    "story": "accent",
    "notice": "warning",
}
BEARINGS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
LEAST_LOG = 4  # rows. A log with no more has none to spare for saying that it has left something out.
MORE_IN_THE_LOG = "([m] shows all that has happened. [Y] replays it)"
_PROGRESS_WORDS = {"open": "", "met": ": done", "failed": ": failed"}
_HEALTH_PIPS = 4
_MOST_STATUS_LINES = 3
_FIGURE_WIDTH = 8
_ROOMY = 28  # rows, above which a panel has blank lines and lesser details
# Each row of the figure, as (glyphs, part) in the order of PARTS. The figure faces the reader.
_FIGURE = (
    (("  ", 0), ("▐▌", 0)),
    (("▄▀", 3), ("██", 1), ("▀▄", 2)),
    (("▀ ", 3), ("██", 1), (" ▀", 2)),
    ((" ▐▌", 5), ("▐▌", 4)),
)
_FIGURE_ROWS = (("Head", (0,)), ("Torso", (1,)), ("Hands", (2, 3)), ("Legs", (4, 5)))  # and their parts


def tone_color(tone: str) -> Rgb:
    """Returns the theme's colour for a log line of this tone."""
    color: Rgb = getattr(THEME, _TONE_COLORS.get(tone, "friend"))
    return color


def _part_words(part: PartRow) -> str:
    words = f"{part.hp}/{part.most}"
    return f"{words} bleeding" if part.bleeding else words


def _part_number(part: PartRow) -> Span:
    text = f"!{part.hp}" if part.bleeding else str(part.hp)
    return text, THEME.wounds[part.level]


def _width_of(spans: list[Span]) -> int:
    return sum(len(text) for text, _ in spans)


def draw_body(pane: Pane, parts: list[PartRow]) -> None:
    """Draws the figure in the colours of its wounds, and beside it the same in numbers. A bleeding part has a `!`."""
    if not parts:
        return
    for cells, (label, indexes) in zip(_FIGURE, _FIGURE_ROWS, strict=True):
        row_parts = [parts[index] for index in indexes]
        figure: list[Span] = [(glyphs, THEME.wounds[parts[index].level]) for glyphs, index in cells]
        padding = " " * (_FIGURE_WIDTH - _width_of(figure))
        figure.append((padding + label, THEME.dim))
        pane.spans(figure, words=f"{label}: " + " and ".join(map(_part_words, row_parts)))

        if len(row_parts) == 1:
            numbers = [_part_number(row_parts[0]), (f"/{row_parts[0].most}", THEME.dim)]
        else:
            numbers = [_part_number(row_parts[0]), (" ", THEME.dim), _part_number(row_parts[1])]
        pane.y -= 1  # The numbers share the figure's row.
        pane.spans(numbers, pane.width - _width_of(numbers), words="")


def draw_status(pane: Pane, status: Status, *, roomy: bool) -> None:
    """Draws someone's wounds, gauges and weapon. A `roomy` panel has blank lines, and names the armour too."""
    health = status.health
    draw_body(pane, status.parts)
    if roomy:
        pane.y += 1
    indent = max(5, *(len(gauge.label) + 1 for gauge in (health, *status.gauges)))
    pane.bar(health.label, health.value / health.most, f"{health.value}/{health.most}", health_color(health), indent)
    for gauge in status.gauges:
        _draw_gauge(pane, gauge, indent)
    if roomy:
        pane.y += 1
    _draw_weapon(pane, status)
    if status.armor and roomy:
        pane.paragraph(status.armor, THEME.dim)
    _draw_conditions(pane, status)


def _draw_compact_status(pane: Pane, status: Status) -> None:
    """Leaves room for a roster. The gauges go beside the figure, and only the parts that are hurt have numbers."""
    top = pane.y
    indent = _FIGURE_WIDTH - 1 if status.parts else 0
    if status.parts:
        for cells in _FIGURE:
            pane.spans([(glyphs, THEME.wounds[status.parts[index].level]) for glyphs, index in cells], words="")
    beside = pane.part(indent, top, pane.width - indent, pane.height - top)
    health = status.health
    label_width = max(3, len(health.label) + 1)
    beside.bar(
        health.label, health.value / health.most, f"{health.value}/{health.most}", health_color(health), label_width
    )
    for gauge in status.gauges:
        _draw_gauge(beside, gauge, len(gauge.label) + 1)
    _draw_weapon(beside, status)
    pane.y = max(pane.y, top + beside.y)
    hurt = [f"{part.name} {_part_number(part)[0]}/{part.most}" for part in status.parts if part.level or part.bleeding]
    pane.paragraph(capital(", ".join(hurt)), THEME.warning)
    _draw_conditions(pane, status)


def _draw_weapon(pane: Pane, status: Status) -> None:
    pane.line(capital(status.weapon), THEME.bright)
    if load := status.load:
        rounds = f"{load.value}/{load.most} "
        color = THEME.text if load.value else THEME.danger
        pane.spans([(rounds, color), (load.label, THEME.dim)], words=f"Loaded: {rounds}{load.label}")


def _draw_conditions(pane: Pane, status: Status) -> None:
    if status.warnings:
        pane.paragraph(", ".join(status.warnings).upper(), THEME.danger)
    _draw_statuses(pane, status)
    pane.paragraph(", ".join(status.poise), THEME.accent)


def statuses_in_brief(status: Status) -> str:
    """Returns someone's statuses on one line, each with its rounds left."""
    return ", ".join(label.brief for label in status.statuses)


def _draw_statuses(pane: Pane, status: Status) -> None:
    """A sign tells the good from the bad, as the colour does."""
    if len(status.statuses) > _MOST_STATUS_LINES:
        pane.paragraph(statuses_in_brief(status), THEME.warning)
        return
    for label in status.statuses:
        sign, color = ("+", THEME.good) if label.helpful else ("-", THEME.danger)
        pane.pair(f"{sign}{label.name}", label.time_left, color, color)


def _draw_gauge(pane: Pane, gauge: Gauge, indent: int) -> None:
    """Draws a pip for each point, or a bar if there is no room for so many."""
    color = THEME.accent if gauge.is_luck else THEME.friend
    text = f"{gauge.value}/{gauge.most}"
    if gauge.most > pane.width - indent - 6:
        pane.bar(gauge.label, gauge.value / gauge.most, text, color, indent)
        return
    pane.paint(pane.width - len(text), pane.y, text, THEME.bright)
    pip = "♦" if gauge.is_luck else "■"
    spent = "·" * (gauge.most - gauge.value)
    spans = [(gauge.label.ljust(indent), THEME.dim), (pip * gauge.value, color), (spent, THEME.faint)]
    pane.spans(spans, words=f"{gauge.label}: {text}")


def cover_label(view: View) -> tuple[str, Rgb]:
    """How the player stands to the enemies in view. Cover counts only against those who could attack them."""
    covers = view.hazards.cover([view.here])[:, 0].tolist()
    if not covers:
        return "", THEME.text
    worst = min(covers)
    color = (THEME.danger, THEME.warning, THEME.good)[min(worst, GOOD)]
    if view.shielded:
        return "shielded", color
    if worst == 0 and any(0 < cover <= GOOD for cover in covers):
        return "flanked", color
    return SHELTER_NAMES[worst], color


def draw_hero(pane: Pane, view: View, on_person: OnPerson | None = None) -> None:
    """Draws the top of the side panel: whoever is acting, the time, the objectives and the roster.

    A click on someone in the roster calls `on_person`.
    """
    me = view.figure(view.me)
    is_tall = pane.height > _ROOMY
    roster_rows = roster.rows_needed(view, roomy=is_tall)
    roomy = pane.height - roster_rows > _ROOMY
    pane.heading(me.name, f"{view.story.money} {view.story.currency}" if view.campaign else "")
    if roomy:
        pane.y += 1
    # However much there is to say of one person, the roster is not pushed off the screen.
    upper = pane.part(0, pane.y, pane.width, pane.room - roster_rows)
    upper.under = pane.under
    if roster_rows and not roomy:
        _draw_compact_status(upper, view.status(view.me))
    else:
        draw_status(upper, view.status(view.me), roomy=roomy)
    _draw_situation(upper, view, me)
    _draw_coming(upper, view, roomy=roomy)
    gap = 1 if is_tall else 0
    pane.y += min(upper.y + gap, upper.height)
    if roster_rows:
        roster.draw_roster(pane, view, on_person, roomy=is_tall)
        pane.y += gap


def _draw_situation(pane: Pane, view: View, me: Figure) -> None:
    if not (view.campaign and view.campaign.travelling):
        label, color = cover_label(view)
        pane.pair(_posture(view, me).capitalize(), label, color, THEME.text)
    if (dice := view.status(view.me).ranged_in) and view.hazards.faces_a_gun:
        pane.pair("Ranged in", f"+{dice} to hit you", THEME.warning)
    if marking := view.effects.marking_at(view.here):
        pane.paragraph(f"MOVE: {marking.title} lands here", THEME.danger)
    elif marking := view.effects.ambush_at(view.here):
        pane.paragraph(f"STILL: a step onto {AMBUSH.glyph} sets off {marking.title}", THEME.warning)
    _draw_time(pane, view)
    if view.campaign and not view.fighting and view.war.is_known:
        _draw_countdown(pane, view)
    _draw_reactions(pane, view)
    for objective in view.tactics.objectives:
        pane.paragraph(objective.text + _PROGRESS_WORDS[objective.progress], THEME.good)


def _draw_coming(pane: Pane, view: View, *, roomy: bool) -> None:
    """A low panel has room only for the soonest events, since the enemies in view are listed below."""
    coming = view.tactics.coming
    if not roomy:
        coming = [warned for warned in coming if warned.rounds == coming[0].rounds]
    for warned in coming:
        when = "Next round" if warned.rounds == 1 else f"In {warned.rounds} rounds"
        ways = dict.fromkeys(BEARINGS[octant(view.here, point)] for point in warned.tiles)
        where = f" ({', '.join(ways)})" if ways else ""
        pane.paragraph(f"{when}: {warned.name}{where}", THEME.warning)


def _draw_time(pane: Pane, view: View) -> None:
    if view.campaign:
        when = f"Day {view.campaign.day}, {view.campaign.time}"
    else:
        when = f"Round {view.round}/{view.most_rounds}"
    sky = [view.lighting] if view.lighting else []
    if view.rain:
        sky.append("rain")
    pane.pair(when, ", ".join(sky) or "dry", THEME.dim)
    _draw_wind(pane, view)


def _draw_wind(pane: Pane, view: View) -> None:
    """It takes a line only while there is something for it to drive, or something to hand that would make some."""
    wind = view.elements.wind
    if wind and view.elements.wind_matters(view.me):
        arrows = ARROWS[wind.to] * (2 if wind.strong else 1)
        label = "Strong wind" if wind.strong else "Breeze"
        pane.spans([(f"{label} {arrows}", THEME.dim)], words=f"There is {view.elements.wind_in_words}.")


def _draw_countdown(pane: Pane, view: View) -> None:
    countdown = view.war.countdown
    if countdown.marched:
        pane.pair(f"{countdown.goal} falls", _in_days(countdown.to_fall), THEME.danger)
    else:
        pane.pair("Army marches", _in_days(countdown.to_march), THEME.warning)


def _in_days(days: int) -> str:
    return f"in {days} d" if days else "today"


def _draw_reactions(pane: Pane, view: View) -> None:
    if view.reserve:
        pane.pair("Reserve", f"{view.reserve} AP")
    threshold = view.squad.threshold(view.me)
    if view.holds_fire:
        pane.line("Holding fire", THEME.dim)
    elif view.fighting and threshold is not None:
        pane.part(0, pane.y, pane.width, 1).button("O")
        pane.pair("Reaction fire", roster.describe_threshold(threshold, holds_fire=False), THEME.dim)
    risk = view.tactics.acting.fired_on
    if view.hazards.is_notable(risk):
        pane.pair("Any act draws fire", view.hazards.percent(risk), THEME.danger, THEME.danger)


def _posture(view: View, me: Figure) -> str:
    """Returns the stance, with where it is if that is up high. A swimmer has no stance to speak of."""
    footing = describe_footing(view, me.point)
    if not footing:
        return me.stance
    return footing if footing == "swimming" or me.stance == "standing" else f"{me.stance} high"


def bearing(view: View, point: tuple[int, int]) -> str:
    """Returns how far a point is from the player and which way, such as "12 NE"."""
    return f"{distance(view.here, point)} {BEARINGS[octant(view.here, point)]:2}"


def draw_contacts(pane: Pane, view: View, clicked: Callable[[Point], object]) -> None:
    """Lists what is in view, as far as there is room. A click on a line calls `clicked` with its tile."""
    contacts = list_contacts(view, with_party=False)  # The roster has them.
    if not contacts:
        return

    def click(point: Point, x: int, y: int, pressed: bool) -> None:
        if pressed:
            clicked(point)

    pane.heading("In view", f"{len(view.enemies)} hostile" if view.enemies else "")
    lines_per_enemy = (pane.room - 1) // max(1, len(view.enemies))
    for shown, contact in enumerate(contacts):
        (glyphs, color), name, point, enemy, _ = contact
        remaining = len(contacts) - shown
        if pane.room <= 1 and remaining > 1:
            pane.line(f"and {remaining} more ({pane.markup.keymap.own('x')} looks)", THEME.dim)
            return
        pane.part(0, pane.y, pane.width, 1).watch(partial(click, point))
        pane.put_right(pane.y, bearing(view, point), THEME.dim)
        room = pane.width - 9
        if enemy:
            room -= _HEALTH_PIPS + 1
            _draw_pips(pane, room + 4, view.status(enemy.id).health)
        label = (listed_name(contact, room), THEME.text if enemy else THEME.dim)
        pane.spans([(glyphs + " ", color), label], words=name)
        if enemy and lines_per_enemy > 1:
            _draw_activity(pane, view, enemy, may_wrap=lines_per_enemy > 2)


def _draw_pips(pane: Pane, x: int, health: Gauge) -> None:
    """Only the unhurt have every pip, and anyone who stands has one."""
    if health.value >= health.most:
        filled = _HEALTH_PIPS
    else:
        filled = max(1, min(_HEALTH_PIPS - 1, round(_HEALTH_PIPS * health.value / health.most)))
    after = pane.paint(x, pane.y, "■" * filled, health_color(health))
    pane.paint(after, pane.y, "·" * (_HEALTH_PIPS - filled), THEME.faint)


def _draw_activity(pane: Pane, view: View, enemy: Figure, *, may_wrap: bool) -> None:
    indent = 3
    activity = describe_activity(view, enemy)
    rows = wrap(activity, pane.width - indent)[:2] if may_wrap else [activity]
    for row in rows:
        pane.spans([(row, THEME.warning if enemy.held or view.effects.winding_up(enemy.id) else THEME.dim)], indent)


def draw_log(pane: Pane, news: Iterable[Line], older: Iterable[Line]) -> None:
    """Draws the end of the log, with what is not news faded. Both run from the newest line back."""
    rows = _log_rows(pane, news, fading=0)
    if len(rows) > pane.height > LEAST_LOG:
        rows[pane.height - 1] = pane.markup.keymap.reword(MORE_IN_THE_LOG), THEME.dim
    rows += _log_rows(pane, islice(older, max(0, pane.height - len(rows))), fading=0.45 / THEME.ink**2)
    for text, color in reversed(rows[: pane.height]):
        pane.markup.said.append(TextPiece(pane.area(pane.y), 0, text, "Log", "log"))
        pane.spans([(text, color)], words="")


def _log_rows(pane: Pane, lines: Iterable[Line], fading: float) -> list[Span]:
    """Returns enough wrapped rows to overfill the pane, from the bottom up."""
    rows: list[Span] = []
    for line in islice(lines, pane.height + 1):
        color = blend(tone_color(line.tone), THEME.panel, fading)
        rows += [(row, color) for row in reversed(wrap(line.text, pane.width))]
    return rows


def difficulty_label(level: int, own: int) -> tuple[str, Rgb]:
    """Returns a sentence and a colour for how hard a fight of this level is, for a hero of their `own`."""
    if level > own + 2:
        return f"Deadly: a fight for level {level}.", THEME.danger
    if level > own:
        return f"Hard: a fight for level {level}.", THEME.warning
    return f"A fair fight from level {level}.", THEME.good

"""The side panel and the log."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby, islice
from operator import attrgetter

from wildlands.content.fields import Rgb
from wildlands.core.grammar import capital
from wildlands.core.grid.cover import GOOD, SHELTER_NAMES
from wildlands.core.grid.points import Point, distance, octant
from wildlands.game.log.lines import Line
from wildlands.game.view.field import View
from wildlands.game.view.figures import Figure
from wildlands.sim.rows import Gauge, PartRow, Status
from wildlands.ui.map.board import look_of
from wildlands.ui.widgets.markup import Said
from wildlands.ui.widgets.pane import Pane, Span, fit, wrap
from wildlands.ui.widgets.theme import THEME, blend

_TONES = {"plain": "text", "faint": "dim", "good": "good", "bad": "danger", "story": "accent", "notice": "warning"}
BEARINGS = ("E", "SE", "S", "SW", "W", "NW", "N", "NE")
# Each row of the figure, as (glyphs, part) in the order of PARTS. The figure faces the reader.
_FIGURE = (
    (("  ", 0), ("▐▌", 0)),
    (("▄▀", 3), ("██", 1), ("▀▄", 2)),
    (("▀ ", 3), ("██", 1), (" ▀", 2)),
    ((" ▐▌", 5), ("▐▌", 4)),
)
_FIGURE_ROWS = (("Head", (0,)), ("Torso", (1,)), ("Hands", (2, 3)), ("Legs", (4, 5)))


def tone_color(tone: str) -> Rgb:
    color: Rgb = getattr(THEME, _TONES.get(tone, "friend"))
    return color


def health_color(gauge: Gauge) -> Rgb:
    share = gauge.value / gauge.most
    return THEME.good if share > 0.7 else THEME.warning if share > 0.4 else THEME.danger


def _part_words(part: PartRow) -> str:
    return f"{part.hp}/{part.most}" + " bleeding" * part.bleeding


def draw_body(pane: Pane, parts: list[PartRow]) -> None:
    """The figure in the colours of its wounds, and beside it the same in numbers. A bleeding part has a `!`."""
    for cells, (label, indexes) in zip(_FIGURE if parts else (), _FIGURE_ROWS, strict=False):
        figure: list[Span] = [(glyphs, THEME.wounds[parts[part].level]) for glyphs, part in cells]
        figure.append((" " * (8 - sum(len(glyphs) for glyphs, _ in cells)) + label, THEME.dim))
        numbers = [(f"{'!' * parts[n].bleeding}{parts[n].hp}", THEME.wounds[parts[n].level]) for n in indexes]
        numbers.insert(1, (f"/{parts[indexes[0]].most}" if len(indexes) == 1 else " ", THEME.dim))
        pane.spans(figure, words=label + ": " + " and ".join(_part_words(parts[n]) for n in indexes))
        pane.y -= 1
        pane.spans(numbers, pane.width - sum(len(text) for text, _ in numbers), words="")


def draw_status(pane: Pane, status: Status, *, roomy: bool) -> None:
    health = status.health
    draw_body(pane, status.parts)
    pane.y += roomy
    indent = max(5, *(len(gauge.label) + 1 for gauge in (health, *status.gauges)))
    pane.bar(health.label, health.value / health.most, f"{health.value}/{health.most}", health_color(health), indent)
    for gauge in status.gauges:
        color, text = THEME.accent if gauge.is_luck else THEME.friend, f"{gauge.value}/{gauge.most}"
        if gauge.most > pane.width - indent - 6:
            pane.bar(gauge.label, gauge.value / gauge.most, text, color, indent)
            continue
        pane.paint(pane.width - len(text), pane.y, text, THEME.bright)
        pip = "♦" if gauge.is_luck else "■"
        spent = "·" * (gauge.most - gauge.value)
        pips = [(gauge.label.ljust(indent), THEME.dim), (pip * gauge.value, color), (spent, THEME.faint)]
        pane.spans(pips, words=f"{gauge.label}: {text}")
    pane.y += roomy
    pane.line(capital(status.weapon), THEME.bright)
    if load := status.load:
        loaded = (f"{load.value}/{load.most} ", THEME.text if load.value else THEME.danger)
        pane.spans([loaded, (load.label, THEME.dim)], words=f"Loaded: {loaded[0]}{load.label}")
    if status.armor and roomy:
        pane.paragraph(status.armor, THEME.dim)
    if status.warnings:
        pane.paragraph(", ".join(status.warnings).upper(), THEME.danger)
    pane.paragraph(", ".join(status.poise), THEME.accent)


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


def draw_hero(pane: Pane, view: View) -> None:
    me, roomy = view.figure(view.me), pane.height > 28
    pane.heading(me.name, f"{view.story.money} {view.story.currency}" if view.campaign else "")
    pane.y += roomy
    draw_status(pane, view.status(view.me), roomy=roomy)
    if not (view.campaign and view.campaign.travelling):
        label, color = cover_label(view)
        pane.pair(me.stance.capitalize(), label, color, THEME.text)
    when = (
        f"Day {view.campaign.day}, {view.campaign.time}" if view.campaign else f"Round {view.round}/{view.most_rounds}"
    )
    sky = filter(None, (view.lighting, "rain" if view.rain else ""))
    pane.pair(when, ", ".join(sky) or "dry", THEME.dim)
    if view.campaign and not view.fighting:
        count = view.war.countdown
        event, left = (f"{count.goal} falls", count.to_fall) if count.marched else ("Army marches", count.to_march)
        pane.pair(event, f"in {left} d" if left else "today", THEME.danger if count.marched else THEME.warning)
    if view.reserve:
        pane.pair("Reserve", f"{view.reserve} AP")
    if view.holds_fire:
        pane.line("Holding fire", THEME.dim)
    if view.hazards.is_notable(risk := view.tactics.acting.fired_on):
        pane.pair("Any act draws fire", view.hazards.percent(risk), THEME.danger, THEME.danger)
    for objective in view.tactics.objectives:
        pane.paragraph(
            objective.text + {"open": "", "met": ": done", "failed": ": failed"}[objective.progress], THEME.good
        )
    pane.y += roomy


def bearing(view: View, point: tuple[int, int]) -> str:
    return f"{distance(view.here, point)} {BEARINGS[octant(view.here, point)]:2}"


def doing(view: View, figure: Figure) -> str:
    if figure.state != "up":
        return figure.state
    status = view.status(figure.id)
    words: list[str] = [figure.alertness] * (figure.relation == "enemy" and figure.alertness != "alert")
    words += (
        ["broken"]
        if figure.broken
        else ["watching"]
        if figure.watching
        else [f"holds {figure.held} AP"] * bool(figure.held)
    )
    words += [status.condition] * (status.condition != "healthy")
    return ", ".join([*status.poise, *words, status.weapon])


def contacts(view: View) -> list[tuple[Span, str, Point, Figure | None]]:
    """Everything on the map, as a list: enemies first."""
    standing = [figure for figure in view.figures if figure.state in ("up", "down", "bound") and figure.id != view.me]
    ours = [figure for figure in standing if figure.relation in ("party", "friend")]
    others = sorted((figure for figure in standing if figure.relation == "neutral"), key=lambda who: not who.named)
    captives = [figure for figure in view.figures if figure.state == "yielded" and view.visible[figure.point[::-1]]]
    loose = (heap for heap in view.heaps if view.visible[heap.point[::-1]] and not heap.surrendered)
    heaps = sorted((distance(view.here, heap.point), heap) for heap in loose)
    return [
        *((look_of(view, enemy), enemy.name, enemy.point, enemy) for enemy in view.enemies),
        *((look_of(view, own), own.name + ", down" * (own.state == "down"), own.point, None) for own in ours),
        *((("? ", THEME.warning), mark.name or "a sound", mark.point, None) for mark in view.marks),
        *(
            ((device.glyph + " ", THEME.warning), device.name, device.point, None)
            for device in view.devices
            if view.visible[device.point[::-1]] or device.blast
        ),
        *((look_of(view, who), f"{who.name}, yielded", who.point, None) for who in captives),
        *((look_of(view, other), other.name, other.point, None) for other in others),
        *(((heap.glyph + " ", THEME.accent), heap.name, heap.point, None) for _, heap in heaps),
    ]


def draw_contacts(pane: Pane, view: View, clicked: Callable[[Point], object]) -> None:
    entries = contacts(view)
    if not entries:
        return

    def click(point: Point, x: int, y: int, pressed: bool) -> None:
        if pressed:
            clicked(point)

    pane.heading("In view", f"{len(view.enemies)} hostile" if view.enemies else "")
    lines = min(2, (pane.room - 1) // max(1, len(view.enemies)) - 1)  # that each enemy's details may take
    for shown, ((glyphs, color), name, point, enemy) in enumerate(entries):
        if pane.room <= 1 and shown < len(entries) - 1:
            pane.line(f"and {len(entries) - shown} more ({pane.markup.keymap.own('x')} looks)", THEME.dim)
            return
        pane.part(0, pane.y, pane.width, 1).watch(partial(click, point))
        pane.put_right(pane.y, bearing(view, point), THEME.dim)
        label = (fit(name, pane.width - 9), THEME.text if enemy else THEME.dim)
        pane.spans([(glyphs + " ", color), label], words=name)
        if enemy and lines > 0:
            details = doing(view, enemy)
            for row in wrap(details, pane.width - 3)[:2] if lines > 1 else [details]:
                pane.spans([(row, THEME.warning if enemy.held else THEME.dim)], 3)


def draw_log(pane: Pane, log: Iterable[Line], fresh: int) -> None:
    """`log` runs from the newest line back. The first `fresh` are new since the player's last key."""
    rows: list[Span] = []
    age = 0
    for (words, tone), repeats in islice(groupby(log, attrgetter("text", "tone")), pane.height + 1):
        color = tone_color(tone) if age < fresh else blend(tone_color(tone), THEME.panel, 0.45 / THEME.ink**2)
        age += (times := len(list(repeats)))
        rows += [(text, color) for text in reversed(wrap(words + f" (x{times})" * (times > 1), pane.width))]
    if len(rows) > pane.height and rows[pane.height][1] in map(tone_color, _TONES) and pane.height > 4:
        rows[pane.height - 1] = (f"({pane.markup.keymap.own('m')} shows all that has happened)", THEME.dim)
    for row in reversed(rows[: pane.height]):
        pane.markup.said.append(Said(pane.area(pane.y), 0, row[0], "Log", "log"))
        pane.spans([row], words="")


def danger(level: int, own: int) -> tuple[str, Rgb]:
    """Of a fight at a site of this level."""
    if level > own + 2:
        return f"Deadly: a fight for level {level}.", THEME.danger
    if level > own:
        return f"Hard: a fight for level {level}.", THEME.warning
    return f"A fair fight from level {level}.", THEME.good

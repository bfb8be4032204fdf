"""The journal's pages on the war: the days left, the ways to win, and this year's news."""

from collections.abc import Iterator
from functools import partial

from wildlands.campaign.war.endings import Way
from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import Quest
from wildlands.core.grammar import counted
from wildlands.game.view.roadside import RoadsideView
from wildlands.game.view.war import WarView
from wildlands.ui.app import App
from wildlands.ui.screens.pages import Chapter, Pager, chapter_lines
from wildlands.ui.widgets.pane import Pane, Span
from wildlands.ui.widgets.theme import THEME

_HOW_TO_SCOUT = "Its road can be seen from Spike, or learned from its officers, or by going near it on the march."
_PARTINGS = {
    "freed": "let go",
    "ransomed": "ransomed",
    "handed_over": "handed over",
    "recruited": "discharged",
    "left": "got away",
}


def draw_war(war: WarView, pane: Pane) -> None:
    """Draws the journal's summary of the war: the days left, and when each town falls."""
    countdown = war.countdown
    pane.heading(f"{countdown.goal} falls in {counted(countdown.to_fall, 'day')}")
    pane.paragraph(war.situation())
    pane.y += 1
    pane.rows(war.timetable())
    pane.y += 1
    pane.paragraph("Enter: how to slow it, and this year's news.", THEME.accent)


def progress(way: Way) -> str:
    """Says how far along a way to win the hero is, as in "step 2/5"."""
    if way.shut:
        return "shut"
    steps = len(way.ending.quests)
    return f"step {min(way.done + 1, steps)}/{steps}"


def draw_way(content: Content, way: Way, pane: Pane) -> None:
    """Draws one way to win: its next step, and the towns that it needs."""
    pane.heading(way.ending.name, "a way to win")
    pane.paragraph(way.ending.summary, THEME.dim)
    if way.shut:
        pane.paragraph(f"It is shut. {way.shut}", THEME.danger)
        return
    if step := way.step:
        where = f", at {step.place}" if step.place else ""
        pane.paragraph(f"Next: {step.title}{where}.", THEME.accent)
        if step.state == "offered" or not way.towns:
            pane.paragraph(step.text)
    if way.towns:
        won = _town_names(content, way, "won")
        pane.paragraph(f"Towns: {len(won)} of {way.ending.need}. {', '.join(won)}", THEME.good)
        if len(won) < way.ending.need:
            pane.paragraph(f"Still to be had: {', '.join(_town_names(content, way, 'open'))}.", THEME.dim)


def _town_names(content: Content, way: Way, standing: str) -> list[str]:
    return [content[Town][town_id].name for town_id in way.towns if way.towns[town_id] == standing]


def war_page(app: App, war: WarView, roadside: RoadsideView) -> Pager:
    """Returns the page with all that is known of the war. Nothing is worked out until it is drawn."""
    return Pager(app, "The war", lambda width: chapter_lines(_war_chapters(app.content, war, roadside), width))


def _war_chapters(content: Content, war: WarView, roadside: RoadsideView) -> Iterator[Chapter]:
    army = [(war.situation(), THEME.text)]
    if not war.scouted:
        army.append((_HOW_TO_SCOUT, THEME.dim))
    yield "The army", army
    yield "To slow it", list(_ways_to_slow_it(war))
    for way in war.ways():
        if not way.shut:
            name = way.ending.name.replace("The ", "the ", 1)
            yield f"Towns for {name}", list(_what_towns_ask(content, way))
    if prices := roadside.war_prices():
        yield "What it does to prices", [(prices, THEME.text)]
    yield "This year", [(line, THEME.text) for line in war.news()]
    yield "Rivals at large", [(f"{row.label}, {row.value}.", THEME.warning) for row in war.rivals()]
    yield "Those you spared", list(_those_spared(roadside))


def _those_spared(roadside: RoadsideView) -> Iterator[Span]:
    if recruit := roadside.recruit:
        yield f"{recruit.name} serves with you until day {recruit.day}.", THEME.good
    for person in roadside.spared():
        yield f"{person.name}, taken at {person.place}: {_PARTINGS[person.how]} on day {person.day}.", THEME.text


def _ways_to_slow_it(war: WarView) -> Iterator[Span]:
    raid = "Once it marches, raid its baggage: once between each town and the next."
    yield f"{raid} It is a fight for level {war.raid_level}.", THEME.text
    for setback, is_done in war.setbacks():
        if is_done:
            yield f"Done: {setback.name}.", THEME.good
        else:
            yield f"{setback.hint} ({counted(setback.days, 'day')})", THEME.text


def _what_towns_ask(content: Content, way: Way) -> Iterator[Span]:
    colors = {"won": THEME.good, "open": THEME.text, "lost": THEME.dim}
    for town_id, quest_id in way.town_quests.items():
        town = content[Town][town_id]
        quest = content[Quest][quest_id]
        standing = way.towns[town_id]
        yield f"{town.name}: {quest.name} ({standing}).", colors[standing]


def epilogue_page(app: App, war: WarView) -> Pager:
    """Returns the page that tells what became of everyone, once a run has come to an ending."""
    chapters = [(heading, [(text, THEME.text)]) for heading, text in war.epilogue()]
    return Pager(app, "Afterwards", partial(chapter_lines, chapters))

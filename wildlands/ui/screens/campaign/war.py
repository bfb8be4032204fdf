"""The journal's pages on the war: the days left, the ways to win, and this year's news."""

from collections.abc import Iterator

from wildlands.campaign.war.endings import Way
from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import Quest
from wildlands.core.grammar import counted
from wildlands.game.view.war import WarView
from wildlands.ui.app import App
from wildlands.ui.screens.pages import Pager
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME


def draw_war(war: WarView, pane: Pane) -> None:
    count = war.countdown
    pane.heading(f"{count.goal} falls in {counted(count.to_fall, 'day')}")
    pane.paragraph(war.situation())
    pane.y += 1
    pane.rows(war.timetable())
    pane.y += 1
    pane.paragraph("Enter: how to slow it, and this year's news.", THEME.accent)


def progress(way: Way) -> str:
    return "shut" if way.shut else f"step {min(way.done + 1, len(way.ending.quests))}/{len(way.ending.quests)}"


def draw_way(content: Content, way: Way, pane: Pane) -> None:
    pane.heading(way.ending.name, "a way to win")
    pane.paragraph(way.ending.summary, THEME.dim)
    if way.shut:
        pane.paragraph(f"It is shut. {way.shut}", THEME.danger)
    elif way.step:
        pane.paragraph(f"Next: {way.step.title}{f', at {way.step.place}' * bool(way.step.place)}.", THEME.accent)
        pane.paragraph(way.step.text if way.step.state == "offered" or not way.towns else "")
    if way.towns and not way.shut:
        names = {
            standing: ", ".join(content[Town][town].name for town in way.towns if way.towns[town] == standing)
            for standing in ("won", "open")
        }
        won = list(way.towns.values()).count("won")
        pane.paragraph(f"Towns: {won} of {way.ending.need}. {names['won']}", THEME.good)
        pane.paragraph(f"Still to be had: {names['open']}." * (won < way.ending.need), THEME.dim)


def war_page(app: App, war: WarView) -> Pager:
    def sections() -> Iterator[tuple[str, list[Span]]]:
        scouting = "Its road can be seen from Spike, or learned from its officers, or by going near it on the march."
        yield "The army", [(war.situation(), THEME.text), *[(scouting, THEME.dim)] * (not war.scouted)]
        yield (
            "To slow it",
            [
                (
                    "Once it marches, raid its baggage: once between each town and the next. "
                    f"It is a fight for level {war.raid_level}.",
                    THEME.text,
                ),
                *(
                    (f"Done: {each.name}.", THEME.good)
                    if done
                    else (f"{each.hint} ({counted(each.days, 'day')})", THEME.text)
                    for each, done in war.setbacks()
                ),
            ],
        )
        for way in (way for way in war.ways() if not way.shut):
            quests, colors = app.content[Quest], {"won": THEME.good, "open": THEME.text, "lost": THEME.dim}
            asked = (
                (app.content[Town][town].name, quests[share.quest].name, way.towns[town])
                for town, share in way.ending.towns.items()
            )
            yield (
                f"Towns for {way.ending.name.replace('The ', 'the ', 1)}",
                [(f"{town}: {quest} ({standing}).", colors[standing]) for town, quest, standing in asked],
            )
        yield "This year", [(line, THEME.text) for line in war.news()]
        yield "Rivals at large", [(f"{row.label}, {row.value}.", THEME.warning) for row in war.rivals()]

    return Pager(app, "The war", lambda width: _set_out(sections(), width))


def epilogue_page(app: App, war: WarView) -> Pager:
    told = [(heading, [(text, THEME.text)]) for heading, text in war.epilogue()]
    return Pager(app, "Afterwards", lambda width: _set_out(iter(told), width))


def _set_out(sections: Iterator[tuple[str, list[Span]]], width: int) -> Iterator[list[Span]]:
    for heading, paragraphs in (section for section in sections if section[1]):
        yield [(heading, THEME.accent)]
        yield from ([(line, color)] for text, color in paragraphs for line in wrap(text, width))
        yield []

"""The hero's sheet, where points are spent and perks are chosen."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Pick, Raise
from wildlands.content.kinds.growth import Perk, Skill
from wildlands.core import stats
from wildlands.ui.app import Screen
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import SHEET_COLUMNS, SheetScreen, draw_stats
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_STATS = tuple(stats.MAIN_OF)


def open_sheet(session: Session) -> None:
    view = session.view
    own = view.campaign and view.me == view.story.hero
    session.app.open(Growing(session) if own else SheetScreen(session.app, view, view.me))


class Growing(Screen):
    overlay = True

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        levels = session.view.story.growth().levels
        self._chosen = max(range(len(_STATS)), key=lambda n: levels[_STATS[n]])

    def draw(self, pane: Pane) -> None:
        view, stat, gap = self._session.view, _STATS[self._chosen], int(pane.height >= 30)
        growth, name = view.story.growth(), view.figure(view.me).name
        bar = f", {growth.xp}/{growth.next_level} xp" if growth.next_level else ""
        inside = pane.centred(80, 24 + 6 * gap).box(
            f"{name}: level {growth.level}{bar}, {growth.points} points to spend"
        )
        left, right = inside.part(0, gap, 39, 5), inside.part(41, gap, inside.width, 5)
        level, skill = growth.levels[stat], view.content[Skill].get(stat)
        left.heading(stats.title(stat), str(level))
        left.paragraph(skill.use if skill else "")
        together = level < stats.MAIN_CAP
        what = f"All {stats.title(stats.MAIN_OF[stat])}" if together else stats.title(stat)
        right.heading(
            f"{what} to {level + 1}" if level < stats.LEVEL_CAP else "At its best",
            f"{level} pt" * (level < stats.LEVEL_CAP),
        )
        if self._session.notice:  # there is no room for both
            right.paragraph(self._session.notice, THEME.warning)
        else:
            right.rows(view.story.prospects(stat))
        table = inside.part(0, 5 + gap, inside.width, inside.height)
        draw_stats(table, view.sheet(view.me), gap, self._chosen, partial(setattr, self, "_chosen"))
        perks = "perks: one to choose!" if growth.picks else "perks"
        inside.hints(
            inside.height - 1,
            [("arrows", "what is it for?"), ("Enter", "raise"), ("p", perks), ("/", "explain"), ("Esc", "back")],
        )

    def press(self, key: str) -> None:
        self._session.notice = ""
        if key in ("esc", "c", "@"):
            self.close()
        elif key in ("enter", "+"):
            self._session.order(Raise(_STATS[self._chosen]))
        elif key == "p":
            self.app.open(Perks(self._session))
        elif key in MOVES:
            (across, down), (section, place) = MOVES[key], divmod(self._chosen, 3)
            band, column = divmod(section, SHEET_COLUMNS)
            band, place = divmod((3 * band + place + down) % (len(_STATS) // SHEET_COLUMNS), 3)
            self._chosen = 3 * (SHEET_COLUMNS * band + (column + across) % SHEET_COLUMNS) + place


class Perks(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, f"Perks: {session.view.story.growth().picks} to choose")
        self._session = session

    def entries(self) -> Sequence[Entry]:
        view, entries = self._session.view, []
        owned = view.story.growth().perks
        levels = view.story.growth().levels

        def suits(perk: Perk) -> int:
            named = (stat for each in (*perk.dice, *perk.needs) for stat in stats.MAIN_STATS.get(each, (each,)))
            return max((levels[stat] for stat in named), default=2)

        for perk in sorted(view.content[Perk].values(), key=suits, reverse=True):
            if not perk.rare or perk.id in owned:
                refusal, act = view.quote(Pick(perk.id)).refusal, partial(self._session.order, Pick(perk.id))
                note = (
                    "yours" if perk.id in owned else next((f"{n:+} {stats.title(s)}" for s, n in perk.dice.items()), "")
                )
                entries.append(
                    Entry(
                        perk.name, act, note, detail=partial(_describe, perk), dim=bool(refusal), reason=refusal or ""
                    )
                )
        return sorted(entries, key=lambda entry: (entry.dim, entry.note != "yours"))

    def choose(self, entry: Entry) -> None:
        if not entry.dim:
            super().choose(entry)


def _describe(perk: Perk, pane: Pane) -> None:
    pane.heading(perk.name)
    pane.paragraph(perk.description)
    pane.y += 1
    needs = [f"level {perk.level}"] * (perk.level > 1) + [
        f"{stats.title(s)} {level}" for s, level in perk.needs.items()
    ]
    pane.paragraph(f"Needs {' and '.join(needs)}." * bool(needs), THEME.dim)

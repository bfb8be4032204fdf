"""A conversation."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from wildlands.campaign.orders import Choose, Farewell
from wildlands.campaign.story.offers import Offer
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.tuning import SocietyTuning
from wildlands.core.grammar import counted
from wildlands.core.stats import title
from wildlands.game.view.field import View
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.screens.campaign.gambling import Gambling
from wildlands.ui.screens.campaign.trading import Trading
from wildlands.ui.screens.menu import stepped
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.markup import Said
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

_DETAIL = 2  # rows at least, for the odds of the chosen line


def _tags(view: View, offer: Offer) -> str:
    tags = [f"{title(offer.attempt.stat)} {percent(offer.attempt.chance)}"] if offer.attempt else []
    tags += [
        f"{count} {'x ' * (id != view.content.tuning(SocietyTuning).money)}{find_gear(view.content, id).name}"
        for id, count in offer.choice.take.items()
    ]
    if offer.choice.rest == "bed":
        tags.append(counted(view.story.hours_until_morning, "hour"))
    tags += [f"seen {percent(offer.seen)}"] if offer.seen else []
    tags += [f"{offer.points} AP"] * bool(offer.points) + ["fight"] * bool(offer.choice.provoke)
    if losses := view.war.lost_by_choosing(offer.choice):
        tags.append(f"{'may lose' if offer.attempt else 'loses'} {' and '.join(losses)}")
    return f"[{', '.join(tags)}] " if tags else ""


def _odds(view: View, offer: Offer) -> str:
    if offer.refusal or not (tried := offer.attempt):
        return offer.refusal or ""
    terms = ", ".join(f"{label} {amount:+}" for label, amount in tried.terms.items())
    who = "" if tried.who == view.story.hero else f"{view.story.name(tried.who)}: "
    need = f"need {tried.need}" + (
        f" over their {tried.against[0]} of {tried.against[1].dice}" if tried.against else ""
    )
    chances = [percent(tried.chances[result]) for result in ("success", "partial", "failure")]
    days = offer.choice.again
    again = {None: " One try.", 0: "", 1: " One try a day."}.get(days, f" One try in {days} days.")
    failure = offer.choice.failure
    lowers = failure and any(change < 0 for change in failure.standing.values())
    cost = ", and a fight" if failure and failure.provoke else ", and lose standing" * bool(lowers)
    return "{}{}; {}. Clean pass {}, pass at a price {}, fail {}{}.{}".format(who, terms, need, *chances, cost, again)


class Talking(Screen):
    """Drawn by the playing screen for as long as the campaign has a conversation open."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session, self._chosen = session, 0
        self._opened: Screen | None = None

    def _aside(self) -> Screen | None:
        """The shop or the game that the conversation has turned to."""
        now = self._session.view.story.conversation
        kind = Trading if now and now.shop else Gambling if now and now.table else None
        self._opened = kind and (self._opened if isinstance(self._opened, kind) else kind(self._session))
        return self._opened

    def draw(self, pane: Pane, tip: str = "") -> None:
        if aside := self._aside():
            aside.draw(pane)
            return
        view, width = self._session.view, min(pane.width, 92)
        now, scene = view.story.conversation, view.story.scene()
        assert now
        text, lines = wrap(scene.text, width - 4), self._lines(scene.offers, width - 4, locked=scene.locked)
        detail = max([_DETAIL, *(len(wrap(_odds(view, offer), width - 4)) for offer in scene.offers)])
        news = [row for line in self._session.consequences() for row in wrap(line, width - 4)]
        news = news[: max(2, pane.height - len(text) - min(len(lines), 6) - detail - 6)]
        height = len(text) + len(news) + len(lines) + detail + 6
        inside = pane.part((pane.width - width) // 2, max(0, pane.height - height - 1), width, height)
        if inside.top >= (rows := len(wrap(tip, width))) > 0:
            pane.part(inside.left, inside.top - rows, width, rows).fill(THEME.raised).paragraph(tip, THEME.friend)
        inside = inside.box(view.story.name(now.speaker))
        inside.paragraph(scene.text, THEME.accent)
        for row in news:
            inside.spans([(row, THEME.good)], words="")  # the log says it
        inside.y += 1
        self._draw_choices(inside.part(0, inside.y, inside.width, inside.room - detail - 2), lines)
        if self._chosen < len(scene.offers):
            offer, foot = scene.offers[self._chosen], inside.part(0, inside.height - detail - 1, inside.width, detail)
            foot.paragraph(_odds(view, offer), THEME.warning if offer.refusal else THEME.dim)
        inside.hints(inside.height - 1, [("1-9, Enter", "choose"), *[("Esc", "leave")] * (not scene.locked)])
        inside.put_right(inside.height - 1, f"{view.story.money} {view.story.currency}", THEME.dim)

    def _lines(self, offers: Sequence[Offer], width: int, *, locked: bool) -> list[tuple[int, list[Span]]]:
        """Each row, with the number of the choice that it belongs to."""
        said = [(_tags(self._session.view, offer), offer.choice.say, bool(offer.refusal)) for offer in offers]
        view = self._session.view
        armed = view.story.conversation and any(enemy.id == view.story.conversation.speaker for enemy in view.enemies)
        said += [] if locked else [("[fight] ", "(Say nothing.)", False) if armed else ("", "(Leave.)", False)]
        self._chosen, rows = min(self._chosen, len(said) - 1), []
        for number, (tags, words, refused) in enumerate(said):
            color = THEME.faint if refused else THEME.bright if number == self._chosen else THEME.text
            for n, row in enumerate(wrap(tags + words, width - 5)):
                mark = (
                    f"{'►' if number == self._chosen else ' '} {number + 1 if number < 9 else ' '}  "
                    if n == 0
                    else " " * 5
                )
                cut = len(tags) * (n == 0)
                rows.append((number, [(mark, THEME.accent), (row[:cut], THEME.friend), (row[cut:], color)]))
        return rows

    def _draw_choices(self, pane: Pane, rows: list[tuple[int, list[Span]]]) -> None:
        last = max(n for n, (number, _) in enumerate(rows) if number == self._chosen)
        first = max(0, min(last - pane.height + 2, len(rows) - pane.height))
        for number, own in groupby(enumerate(rows), lambda row: row[1][0]):
            numbered = [(y - first, spans) for y, (_, spans) in own]
            words = " ".join("".join(text for text, _ in spans[1:]) for _, spans in numbered)
            shown = [(y, spans) for y, spans in numbered if 0 <= y < pane.height]
            select = partial(setattr, self, "_chosen", number)
            pane.offer(words, select, number == self._chosen, shown[0][0] if shown else None, len(shown))
            pane.markup.said.append(Said(pane.area(pane.y, len(shown)), 0, words, pane.under, "choice"))
            for _, spans in shown:
                pane.spans(spans, words="")
        pane.put_right(pane.height - 1, "more ↓" * (first + pane.height < len(rows)), THEME.accent)

    def press(self, key: str) -> None:
        if aside := self._aside():
            aside.press(key)
            return
        scene = self._session.view.story.scene()
        count = len(scene.offers) + (not scene.locked)
        picked = int(key) - 1 if key in tuple("123456789") else self._chosen if key == "enter" else None
        if key == "esc" or picked == len(scene.offers):
            self._session.order(Farewell())
            self._chosen = 0
        elif picked is None:
            self._chosen = stepped(key, self._chosen, count)
        elif picked < count:
            self._chosen = 0 if self._session.order(Choose(picked)) else picked

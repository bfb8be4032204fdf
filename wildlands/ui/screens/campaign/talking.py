"""A conversation: what is said, and the replies, each with its price and its odds."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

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
from wildlands.ui.screens.menu import move_selection
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.wording import folded_label, signed_terms, to_fold_away
from wildlands.ui.widgets.markup import TextPiece
from wildlands.ui.widgets.pane import Pane, Span, wrap
from wildlands.ui.widgets.theme import THEME

_WIDTH = 92  # columns, with the frame
_MARK_WIDTH = 5  # columns before a reply, for the pointer and its number
_FRAME_ROWS = 6  # the frame, the line of keys and the gaps
_LEAST_ODDS_ROWS = 2
_LEAST_NEWS_ROWS = 2
_LEAST_REPLY_ROWS = 6  # that news may not crowd out
_NUMBER_KEYS = tuple("123456789")


class _Reply(NamedTuple):
    tags: str  # what it takes and risks, in brackets
    words: str
    is_refused: bool = False


_Rows = list[list[Span]]  # of one reply, once it is wrapped


def _tags(view: View, offer: Offer) -> str:
    choice = offer.choice
    tags = []
    if offer.attempt:
        tags.append(f"{title(offer.attempt.stat)} {percent(offer.attempt.chance)}")
    for item_id, count in choice.take.items():
        name = find_gear(view.content, item_id).name
        is_money = item_id == view.content.tuning(SocietyTuning).money
        tags.append(f"{count} {name}" if is_money else f"{count} x {name}")
    if choice.rest == "bed":
        tags.append(counted(view.story.hours_until_morning, "hour"))
    if offer.seen:
        tags.append(f"seen {percent(offer.seen)}")
    if offer.points:
        tags.append(f"{offer.points} AP")
    tags += offer.terms
    if choice.provoke or choice.fight:
        tags.append("ambush" if choice.surprise else "fight")
    if losses := view.war.lost_by_choosing(choice):
        verb = "may lose" if offer.attempt else "loses"
        tags.append(f"{verb} {' and '.join(losses)}")
    return f"[{', '.join(tags)}] " if tags else ""


def _odds(view: View, offer: Offer) -> str:
    """Explains a reply's check, or why the reply cannot be chosen."""
    if offer.refusal:
        return offer.refusal
    attempt = offer.attempt
    if not attempt:
        return ""
    check = f"{signed_terms(attempt.terms)}; need {attempt.need}"
    if attempt.who != view.story.hero:
        check = f"{view.story.name(attempt.who)}: {check}"
    if attempt.against:
        their_stat, their_pool = attempt.against
        check += f" over their {their_stat} of {their_pool.dice}"
    success = percent(attempt.chances["success"])
    partial_success = percent(attempt.chances["partial"])
    failure = percent(attempt.chances["failure"]) + _cost_of_failure(offer)
    chances = f"Clean pass {success}, pass at a price {partial_success}, fail {failure}"
    return f"{check}. {chances}.{_tries(offer.choice.again)}"


def _cost_of_failure(offer: Offer) -> str:
    failure = offer.choice.failure
    if failure and (failure.provoke or failure.fight):
        return ", and a fight"
    if failure and failure.harm:
        return ", and a wound"
    if failure and any(change < 0 for change in failure.standing.values()):
        return ", and lose standing"
    return ""


def _tries(days_between: int | None) -> str:
    match days_between:
        case None:
            return " One try."
        case 0:
            return ""
        case 1:
            return " One try a day."
        case _:
            return f" One try in {days_between} days."


def _wrap_reply(reply: _Reply, number: int, width: int, *, is_chosen: bool) -> _Rows:
    """Each row is three spans: the mark, the tags and the words."""
    if reply.is_refused:
        color = THEME.faint
    else:
        color = THEME.bright if is_chosen else THEME.text
    pointer = "►" if is_chosen else " "
    key = _NUMBER_KEYS[number] if number < len(_NUMBER_KEYS) else " "
    mark = f"{pointer} {key}"
    tags_end = len(reply.tags)
    rows = []
    for text in wrap(reply.tags + reply.words, width - _MARK_WIDTH):
        rows.append(
            [(mark.ljust(_MARK_WIDTH), THEME.accent), (text[:tags_end], THEME.friend), (text[tags_end:], color)]
        )
        # Only the first row is marked.
        mark = ""
        tags_end = 0
    return rows


def _in_words(rows: _Rows) -> str:
    return " ".join(tags + words for _, (tags, _), (words, _) in rows)


def _replies_of(offers: Sequence[Offer]) -> tuple[str, ...]:
    return tuple(offer.choice.say for offer in offers)


class Talking(Screen):
    """Is drawn by the playing screen for as long as the campaign has a conversation open."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        self._chosen = 0
        self._last_aside: Screen | None = None
        self._unfolded: tuple[str, ...] = ()  # the replies of the scene whose long shots have been asked for

    def _listed(self, offers: Sequence[Offer]) -> list[int | None]:
        """Returns the number of the offer on each row. Long shots come last. None is the row that hides them."""
        folded = to_fold_away([offer.attempt.chance if offer.attempt else None for offer in offers])
        listed: list[int | None] = [number for number in range(len(offers)) if number not in folded]
        if not folded:
            return listed
        return [*listed, *folded] if self._unfolded == _replies_of(offers) else [*listed, None]

    def _aside(self) -> Screen | None:
        """Returns the shop or the game that the conversation has turned to. It is kept for as long as that lasts."""
        conversation = self._session.view.story.conversation
        if conversation and (conversation.shop or conversation.table):
            screen_class = Trading if conversation.shop else Gambling
            if not isinstance(self._last_aside, screen_class):
                self._last_aside = screen_class(self._session)
        else:
            self._last_aside = None
        return self._last_aside

    def draw(self, pane: Pane, tip: str = "") -> None:
        """Draws a box at the foot of the screen, as tall as its words need, with the tip above it if there is room."""
        if aside := self._aside():
            aside.draw(pane)
            return
        view = self._session.view
        story = view.story
        assert story.conversation
        scene = story.scene()
        width = min(pane.width, _WIDTH)
        text_width = width - 4
        listed = self._listed(scene.offers)
        replies = self._wrapped_replies(scene.offers, listed, text_width, can_leave=not scene.locked)
        odds = [_odds(view, offer) for offer in scene.offers]

        reply_rows = sum(len(rows) for rows in replies)
        odds_rows = max([_LEAST_ODDS_ROWS, *(len(wrap(text, text_width)) for text in odds)])
        fixed_rows = len(wrap(scene.text, text_width)) + odds_rows + _FRAME_ROWS
        room_for_news = pane.height - fixed_rows - min(reply_rows, _LEAST_REPLY_ROWS)
        news = [row for line in self._session.consequences() for row in wrap(line, text_width)]
        news = news[: max(_LEAST_NEWS_ROWS, room_for_news)]
        height = fixed_rows + len(news) + reply_rows

        box = pane.part((pane.width - width) // 2, max(0, pane.height - height - 1), width, height)
        tip_rows = len(wrap(tip, width))
        if 0 < tip_rows <= box.top:
            pane.part(box.left, box.top - tip_rows, width, tip_rows).fill(THEME.raised).paragraph(tip, THEME.friend)
        inside = box.box(story.heading())
        inside.paragraph(scene.text, THEME.accent)
        for row in news:
            inside.spans([(row, THEME.good)], words="")  # The log says it.
        inside.y += 1
        self._draw_replies(inside.part(0, inside.y, inside.width, inside.room - odds_rows - 2), replies)
        number = listed[self._chosen] if self._chosen < len(listed) else None
        if number is not None:
            foot = inside.part(0, inside.height - odds_rows - 1, inside.width, odds_rows)
            foot.paragraph(odds[number], THEME.warning if scene.offers[number].refusal else THEME.dim)
        hints = [("1-9, Enter", "choose")]
        if not scene.locked:
            hints.append(("Esc", "leave"))
        inside.hints(inside.height - 1, hints)
        inside.put_right(inside.height - 1, f"{story.money} {story.currency}", THEME.dim)

    def _wrapped_replies(
        self, offers: Sequence[Offer], listed: list[int | None], width: int, *, can_leave: bool
    ) -> list[_Rows]:
        view = self._session.view
        shown = [offers[number] for number in listed if number is not None]
        replies = [_Reply(_tags(view, offer), offer.choice.say, bool(offer.refusal)) for offer in shown]
        if None in listed:
            replies.append(_Reply("", folded_label(len(offers) - len(shown))))
        if can_leave:
            replies.append(self._parting_reply())
        self._chosen = min(self._chosen, len(replies) - 1)
        return [
            _wrap_reply(reply, number, width, is_chosen=number == self._chosen) for number, reply in enumerate(replies)
        ]

    def _parting_reply(self) -> _Reply:
        view = self._session.view
        conversation = view.story.conversation
        if conversation and any(enemy.id == conversation.speaker for enemy in view.enemies):
            return _Reply("[fight] ", "(Say nothing.)")
        return _Reply("", "(Go on.)" if conversation and conversation.event else "(Leave.)")

    def _draw_replies(self, pane: Pane, replies: list[_Rows]) -> None:
        """Scrolls just far enough to show the selected reply, and one row after it."""
        total_rows = sum(len(rows) for rows in replies)
        end_of_chosen = sum(len(rows) for rows in replies[: self._chosen + 1])
        scrolled = max(0, min(end_of_chosen + 1, total_rows) - pane.height)
        top = -scrolled  # of the next reply, in the pane
        for number, rows in enumerate(replies):
            shown = [spans for y, spans in enumerate(rows, top) if 0 <= y < pane.height]
            top += len(rows)
            words = _in_words(rows)
            y = pane.y if shown else None
            pane.offer(words, partial(self._select, number), number == self._chosen, y, len(shown))
            pane.markup.said.append(TextPiece(pane.area(pane.y, len(shown)), 0, words, pane.under, "choice"))
            for spans in shown:
                pane.spans(spans, words="")
        if scrolled + pane.height < total_rows:
            pane.put_right(pane.height - 1, "more ↓", THEME.accent)

    def _select(self, number: int) -> None:
        self._chosen = number

    def press(self, key: str) -> None:
        """Gives a reply on its number or on Enter, takes leave on Esc, and otherwise moves the selection."""
        if aside := self._aside():
            aside.press(key)
            return
        scene = self._session.view.story.scene()
        listed = self._listed(scene.offers)
        parting = len(listed)  # the number of the reply that leaves
        picked = self._picked_by(key)
        if key == "esc" or picked == parting:
            self._session.order(Farewell())
            self._chosen = 0
        elif picked is None:
            count = parting if scene.locked else parting + 1
            self._chosen = move_selection(key, self._chosen, count)
        elif picked < parting:
            self._chosen = picked
            number = listed[picked]
            if number is None:
                self._unfolded = _replies_of(scene.offers)
            elif self._session.order(Choose(number)):
                self._chosen = 0

    def _picked_by(self, key: str) -> int | None:
        if key in _NUMBER_KEYS:
            return _NUMBER_KEYS.index(key)
        return self._chosen if key == "enter" else None

"""A game of poker dice."""

from functools import partial

from wildlands.campaign.orders import Ante, Bet, Farewell
from wildlands.core import poker
from wildlands.game.view.story import Wager
from wildlands.sim.commands import Command
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.screens.menu import Entry, draw_list, stepped
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_RULES = (
    "A hand is worth its highest die, or a set of equal dice added up, or a run of three or more. Ones on half the "
    "dice are worth nothing. Each rolls three, the first in secret, bets, and rolls the rest."
)


class Gambling(Screen):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session, self._chosen, self._last_stake = session, 0, 0

    def _entries(self, game: Wager) -> list[Entry]:
        plays: list[tuple[str, Command]] = [(f"Play for {stake}", Ante(stake)) for stake in game.gambler.stakes]
        if game.stake and game.raised:
            plays = [(f"Call, for {2 * game.stake}", Bet("stay")), (f"Fold, and lose {game.stake}", Bet("fold"))]
        elif game.stake:
            plays = [(f"Roll on, for {game.stake}", Bet("stay")), (f"Raise to {2 * game.stake}", Bet("raise"))]
        entries = []
        for number, (label, command) in enumerate(plays, 1):
            refusal = self._session.view.quote(command).refusal or ""
            entries.append(
                Entry(label, partial(self._session.order, command), key=str(number), dim=bool(refusal), reason=refusal)
            )
        return entries

    def draw(self, pane: Pane) -> None:
        story = self._session.view.story
        assert story.conversation
        game, name = story.wager(), story.name(story.conversation.speaker)
        inside = pane.centred(74, 22).box(f"Poker dice with {name}")
        inside.paragraph(_RULES, THEME.dim)
        _draw_hand(inside.part(0, 4, inside.width, 3), name, game.theirs, f"purse {game.purse}")
        _draw_hand(inside.part(0, 7, inside.width, 3), "You", game.ours, f"{story.money} {story.currency}")
        inside.y = 11
        if game.chances:
            inside.line(
                "By the dice that you can see, you win {} and lose {}.".format(*map(percent, game.chances)),
                THEME.bright,
            )
            inside.line(f"{name} raises." if game.raised else f"{name} waits for you.", THEME.accent)
        else:
            inside.paragraph(game.verdict or game.gambler.habit, THEME.accent)
        entries = self._entries(game)
        draw_list(inside.part(0, 14, 28, 5), entries, self._chosen, partial(setattr, self, "_chosen"))
        inside.part(30, 14, inside.width - 30, 5).paragraph(entries[self._chosen].reason, THEME.warning)
        inside.hints(
            inside.height - 1, [(f"1-{len(entries)}, Enter", "choose"), *[("Esc", "leave")] * (not game.stake)]
        )

    def press(self, key: str) -> None:
        game = self._session.view.story.wager()
        entries = self._entries(game)
        picked = self._chosen if key == "enter" else next((n for n, e in enumerate(entries) if e.key == key), None)
        if key == "esc":
            self._session.order(Farewell())
        elif picked is None:
            self._chosen = stepped(key, self._chosen, len(entries))
        elif not entries[picked].act():
            self._chosen = picked
        elif game.stake:
            self._chosen = self._last_stake
        else:
            self._chosen, self._last_stake = 0, picked


def _draw_hand(pane: Pane, name: str, faces: list[int | None], means: str) -> None:
    """The dice that count have a double edge."""
    known = [face for face in faces if face]
    counting = poker.best(known) if known else []
    pane.put_right(0, means, THEME.dim)
    pane.put(0, 1, name[:16], THEME.text)
    pane.say(" ".join(str(face or "hidden") for face in faces), 1, 18)
    pane.put_right(1, f"worth {sum(counting)}" * bool(known), THEME.bright)
    for place, face in enumerate(faces):
        counts = face in counting
        if face and counts:
            counting.remove(face)
        top, side, bottom = ("╔══╗", "║", "╚══╝") if counts else ("┌──┐", "│", "└──┘")
        color = THEME.accent if counts else THEME.text if face else THEME.faint
        for y, row in enumerate((top, f"{side}{face or '?':>2}{side}", bottom)):
            pane.paint(18 + 5 * place, y, row, color)

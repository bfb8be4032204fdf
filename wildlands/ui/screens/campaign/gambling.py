"""A game of poker dice."""

from wildlands.campaign.orders import Ante, Bet, Farewell
from wildlands.core import poker
from wildlands.game.view.story import Wager
from wildlands.sim.commands import Command
from wildlands.sim.rows import percent
from wildlands.ui.app import Screen
from wildlands.ui.screens.menu import Entry, draw_list, move_selection, number_of_key
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_RULES = (
    "A hand is worth its highest die, or a set of equal dice added up, or a run of three or more. Ones on half the "
    "dice are worth nothing. Each rolls three, the first in secret, bets, and rolls the rest."
)
_DICE_LEFT = 18  # columns, which the name takes
_DIE_WIDTH = 5


class Gambling(Screen):
    """The table. Between hands it offers the stakes, and during a hand the bets."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app)
        self._session = session
        self._chosen = 0
        self._last_stake_row = 0

    def _entries(self, wager: Wager) -> list[Entry]:
        return [
            self._session.entry_for(label, command)._replace(key=str(number))
            for number, (label, command) in enumerate(_plays(wager), 1)
        ]

    def draw(self, pane: Pane) -> None:
        """Draws the rules, both hands, the odds and the choices."""
        story = self._session.view.story
        assert story.conversation
        wager = story.wager()
        name = story.name(story.conversation.speaker)
        inside = pane.centred(74, 22).box(f"Poker dice with {name}")
        inside.paragraph(_RULES, THEME.dim)
        _draw_hand(inside.part(0, 4, inside.width, 3), name, wager.theirs, f"purse {wager.purse}")
        _draw_hand(inside.part(0, 7, inside.width, 3), "You", wager.ours, f"{story.money} {story.currency}")
        inside.y = 11
        if wager.chances:
            win, lose = map(percent, wager.chances)
            inside.line(f"By the dice that you can see, you win {win} and lose {lose}.", THEME.bright)
            inside.line(f"{name} raises." if wager.raised else f"{name} waits for you.", THEME.accent)
        else:
            inside.paragraph(wager.verdict or wager.gambler.habit, THEME.accent)
        entries = self._entries(wager)
        draw_list(inside.part(0, 14, 28, 5), entries, self._chosen, self._select)
        inside.part(30, 14, inside.width - 30, 5).paragraph(entries[self._chosen].reason, THEME.warning)
        hints = [(f"1-{len(entries)}, Enter", "choose")]
        if not wager.stake:
            hints.append(("Esc", "leave"))
        inside.hints(inside.height - 1, hints)

    def _select(self, number: int) -> None:
        self._chosen = number

    def press(self, key: str) -> None:
        """Makes a play on its number or on Enter. When a hand ends, the last stake is selected again."""
        if key == "esc":
            self._session.order(Farewell())
            return
        wager = self._session.view.story.wager()
        entries = self._entries(wager)
        picked = self._chosen if key == "enter" else number_of_key(entries, key)
        if picked is None:
            self._chosen = move_selection(key, self._chosen, len(entries))
            return
        was_accepted = entries[picked].act()
        if not was_accepted:
            self._chosen = picked  # so that its reason is shown
        elif wager.stake:
            self._chosen = self._last_stake_row
        else:
            self._chosen = 0
            self._last_stake_row = picked


def _plays(wager: Wager) -> list[tuple[str, Command]]:
    stake = wager.stake
    if not stake:
        return [(f"Play for {amount}", Ante(amount)) for amount in wager.gambler.stakes]
    if wager.raised:
        return [(f"Call, for {2 * stake}", Bet("stay")), (f"Fold, and lose {stake}", Bet("fold"))]
    return [(f"Roll on, for {stake}", Bet("stay")), (f"Raise to {2 * stake}", Bet("raise"))]


def _draw_hand(pane: Pane, name: str, faces: list[int | None], money: str) -> None:
    """A face is None while its die is hidden."""
    known = [face for face in faces if face]
    scoring = poker.best(known) if known else []
    pane.put_right(0, money, THEME.dim)
    pane.put(0, 1, name[: _DICE_LEFT - 2], THEME.text)
    pane.say(" ".join(str(face or "hidden") for face in faces), y=1, x=_DICE_LEFT)
    if known:
        pane.put_right(1, f"worth {sum(scoring)}", THEME.bright)
    for place, face in enumerate(faces):
        scores = False
        if face and face in scoring:
            scores = True
            scoring.remove(face)  # Another die of this face scores only if the hand uses it too.
        _draw_die(pane, _DICE_LEFT + _DIE_WIDTH * place, face, scores=scores)


def _draw_die(pane: Pane, x: int, face: int | None, *, scores: bool) -> None:
    shown = f"{face or '?':>2}"
    if scores:
        rows = ("╔══╗", f"║{shown}║", "╚══╝")
        color = THEME.accent
    else:
        rows = ("┌──┐", f"│{shown}│", "└──┘")
        color = THEME.text if face else THEME.faint
    for y, row in enumerate(rows):
        pane.paint(x, y, row, color)

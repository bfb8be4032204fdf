"""Poker dice for tin. Each rolls three, the first under the cup, and bets once before rolling the rest."""

from math import fsum

from wildlands.campaign.orders import Ante, Bet
from wildlands.campaign.party import goods, record
from wildlands.campaign.run import Run
from wildlands.campaign.state import PokerTable
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.trade import Gambler
from wildlands.core import poker
from wildlands.core.dice import Dice
from wildlands.sim.ruleset import Act, Price, Refused

_FIRST_ROLL = 3  # dice
_USUAL_DICE = 5
_SIDES = 10
_CHEATING_STAT = "misdirection"
_LEVELS_PER_EXTRA_DIE = 5
_SECONDS_A_HAND = 600


def _require_table(run: Run) -> PokerTable:
    conversation = run.campaign.conversation
    if conversation is None or conversation.table is None:
        raise Refused("There is no game going.")
    return conversation.table


def _gambler_at(run: Run, table: PokerTable) -> Gambler:
    return run.content[Gambler][table.gambler]


def own_dice(run: Run) -> int:
    """How many dice the hero rolls in a hand. Misdirection slips in more than the usual."""
    extra = run.world.get(run.hero, Sheet).levels[_CHEATING_STAT] // _LEVELS_PER_EXTRA_DIE
    return min(poker.MAX_DICE, _USUAL_DICE + extra)


def _winnings(run: Run, gambler: Gambler) -> tuple[int, int]:
    """The day on which a gambler's purse was last filled, and what the hero has won from it since."""
    today = run.campaign.day
    filled_on, won = run.campaign.commerce.winnings.get(gambler.id, (today, 0))
    if today >= filled_on + gambler.refills:
        return today, 0
    return filled_on, won


def purse(run: Run, gambler: Gambler) -> int:
    """What a gambler has left to lose."""
    _, won = _winnings(run, gambler)
    return gambler.purse - won


def _score(hand: poker.Hand) -> int:
    return 0 if hand.fumble else hand.value


def _win_and_lose_chances(own: list[int], own_total: int, other: list[int], other_total: int) -> tuple[float, float]:
    """The chances of a player who cannot see under the other's cup. Each total is the dice in a whole hand."""
    other_in_view = other[1:]
    own_hands = poker.odds(own_total - len(own), tuple(own))
    other_hands = poker.odds(other_total - len(other_in_view), tuple(other_in_view))
    wins = []
    losses = []
    for own_hand, own_chance in own_hands.items():
        for other_hand, other_chance in other_hands.items():
            lead = _score(own_hand) - _score(other_hand)
            if lead > 0:
                wins.append(own_chance * other_chance)
            elif lead < 0:
                losses.append(own_chance * other_chance)
    return fsum(wins), fsum(losses)


def chances(run: Run) -> tuple[float, float]:
    """The hero's chances to win and to lose, by the dice alone. What a raise gives away is for the player to judge."""
    table = _require_table(run)
    return _win_and_lose_chances(table.ours, own_dice(run), table.theirs, _gambler_at(run, table).dice)


def _their_chance(run: Run, table: PokerTable) -> float:
    to_win, _ = _win_and_lose_chances(table.theirs, _gambler_at(run, table).dice, table.ours, own_dice(run))
    return to_win


def _roll(dice: Dice, count: int) -> list[int]:
    return [dice.d(_SIDES) for _ in range(count)]


def ante(run: Run, order: Ante) -> Act:
    """Prepares to begin a hand. Both players must be able to cover a raise."""
    table = _require_table(run)
    gambler = _gambler_at(run, table)
    if table.stake:
        raise Refused("Finish this hand first.")
    if order.stake not in gambler.stakes:
        raise Refused("They do not play for that.")
    raised_stake = 2 * order.stake
    if purse(run, gambler) < raised_stake:
        raise Refused(gambler.broke if order.stake == min(gambler.stakes) else "They have not that much left.")
    if run.carried(run.society.money) < raised_stake:
        raise Refused(f"You must have {raised_stake} to hand, in case of a raise.")

    def deal() -> None:
        dice = run.campaign.dice()
        table.ours = _roll(dice, _FIRST_ROLL)
        table.theirs = _roll(dice, _FIRST_ROLL)
        table.stake = order.stake
        table.shown = False
        table.verdict = ""
        table.raised = _their_chance(run, table) >= gambler.raises_at or dice.chance(gambler.bluffs)
        if own_dice(run) > _USUAL_DICE:
            record.count_use(run, _CHEATING_STAT)

    return Act(Price(), deal)


def bet(run: Run, order: Bet) -> Act:
    """Prepares to stay, raise or fold, any of which ends the hand."""
    table = _require_table(run)
    if not table.stake:
        raise Refused("There is no hand to bet on.")
    if order.play == "raise" and table.raised:
        raise Refused("There is only one raise to a hand.")

    def play() -> None:
        dice = run.campaign.dice()
        if order.play == "fold":
            _pay_out(run, table, -table.stake, "You fold.", dice)
        elif order.play == "raise" and _their_chance(run, table) < _gambler_at(run, table).calls_at:
            _pay_out(run, table, table.stake, "They fold.", dice)
        else:
            was_raised = table.raised or order.play == "raise"
            _show_down(run, table, 2 * table.stake if was_raised else table.stake, dice)

    return Act(Price(), play)


def _show_down(run: Run, table: PokerTable, stake: int, dice: Dice) -> None:
    table.ours += _roll(dice, own_dice(run) - _FIRST_ROLL)
    table.theirs += _roll(dice, _gambler_at(run, table).dice - _FIRST_ROLL)
    table.shown = True
    our_score = _score(poker.hand(table.ours))
    their_score = _score(poker.hand(table.theirs))
    won = 0
    if our_score > their_score:
        won = stake
    elif our_score < their_score:
        won = -stake
    verdict = f"{our_score or 'A fumble'} against {their_score or 'a fumble'}."
    _pay_out(run, table, won, verdict, dice)


def _pay_out(run: Run, table: PokerTable, won: int, verdict: str, dice: Dice) -> None:
    """Ends the hand. `won` is negative for a loss."""
    gambler = _gambler_at(run, table)
    filled_on, won_before = _winnings(run, gambler)
    run.campaign.commerce.winnings[gambler.id] = filled_on, won_before + won
    money = run.society.money
    if won > 0:
        goods.exchange(run, take={}, give={money: won})
        remark = dice.pick(gambler.loses)
    elif won < 0:
        goods.exchange(run, take={money: -won}, give={})
        remark = dice.pick(gambler.wins)
    else:
        remark = "Each takes back their own."
    table.stake = 0
    table.raised = False
    table.verdict = f"{verdict} {remark}"
    run.pass_time(_SECONDS_A_HAND)

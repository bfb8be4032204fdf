"""Poker dice for tin. Each rolls three, the first under the cup, and bets once before rolling the rest."""

from math import fsum

from wildlands.campaign.orders import Ante, Bet
from wildlands.campaign.party import companions, record
from wildlands.campaign.run import Run
from wildlands.campaign.state import PokerTable
from wildlands.combat.character.sheet import Sheet
from wildlands.content.kinds.trade import Gambler
from wildlands.core import poker
from wildlands.core.dice import Dice
from wildlands.sim.ruleset import Act, Price, Refused

_FIRST_ROLL = 3
_USUAL_DICE = 5
_SLEIGHT = "misdirection"
_LEVELS_PER_DIE = 5
_SECONDS = 600  # for a hand


def _table(run: Run) -> PokerTable:
    if not (run.campaign.conversation and run.campaign.conversation.table):
        raise Refused("There is no game going.")
    return run.campaign.conversation.table


def own_dice(run: Run) -> int:
    return min(poker.MAX_DICE, _USUAL_DICE + run.world.get(run.hero, Sheet).levels[_SLEIGHT] // _LEVELS_PER_DIE)


def _winnings(run: Run, gambler: Gambler) -> tuple[int, int]:
    day, won = run.campaign.commerce.winnings.get(gambler.id, (run.campaign.day, 0))
    return (day, won) if run.campaign.day < day + gambler.refills else (run.campaign.day, 0)


def purse(run: Run, gambler: Gambler) -> int:
    return gambler.purse - _winnings(run, gambler)[1]


def _score(hand: poker.Hand) -> int:
    return 0 if hand.fumble else hand.value


def _outlook(own: list[int], own_dice: int, other: list[int], other_dice: int) -> tuple[float, float]:
    """The chances to win and to lose, for someone who cannot see under the other's cup."""
    ours, theirs = (
        poker.odds(own_dice - len(own), tuple(own)),
        poker.odds(other_dice - len(other) + 1, tuple(other[1:])),
    )
    pairs = [(_score(a) - _score(b), p * q) for a, p in ours.items() for b, q in theirs.items()]
    return fsum(chance for lead, chance in pairs if lead > 0), fsum(chance for lead, chance in pairs if lead < 0)


def chances(run: Run) -> tuple[float, float]:
    """The hero's, by the dice alone. What a raise says of the hidden die is for the player to judge."""
    table = _table(run)
    return _outlook(table.ours, own_dice(run), table.theirs, run.content[Gambler][table.gambler].dice)


def _their_chance(run: Run, table: PokerTable) -> float:
    return _outlook(table.theirs, run.content[Gambler][table.gambler].dice, table.ours, own_dice(run))[0]


def ante(run: Run, order: Ante) -> Act:
    table = _table(run)
    gambler = run.content[Gambler][table.gambler]
    if table.stake:
        raise Refused("Finish this hand first.")
    if order.stake not in gambler.stakes:
        raise Refused("They do not play for that.")
    if purse(run, gambler) < 2 * order.stake:
        raise Refused(gambler.broke if order.stake == min(gambler.stakes) else "They have not that much left.")
    if run.carried(run.society.money) < 2 * order.stake:
        raise Refused(f"You must have {2 * order.stake} to hand, in case of a raise.")

    def deal() -> None:
        dice = run.campaign.dice()
        table.ours, table.theirs = ([dice.d(10) for _ in range(_FIRST_ROLL)] for _ in range(2))
        table.stake, table.shown, table.verdict = order.stake, False, ""
        table.raised = _their_chance(run, table) >= gambler.raises_at or dice.chance(gambler.bluffs)
        if own_dice(run) > _USUAL_DICE:
            record.use(run, _SLEIGHT)

    return Act(Price(), deal)


def bet(run: Run, order: Bet) -> Act:
    table = _table(run)
    if not table.stake:
        raise Refused("There is no hand to bet on.")
    if order.play == "raise" and table.raised:
        raise Refused("There is only one raise to a hand.")

    def play() -> None:
        gambler, dice = run.content[Gambler][table.gambler], run.campaign.dice()
        if order.play == "fold":
            _settle(run, -table.stake, "You fold.", dice)
        elif order.play == "raise" and _their_chance(run, table) < gambler.calls_at:
            _settle(run, table.stake, "They fold.", dice)
        else:
            table.ours += [dice.d(10) for _ in range(own_dice(run) - _FIRST_ROLL)]
            table.theirs += [dice.d(10) for _ in range(gambler.dice - _FIRST_ROLL)]
            ours, theirs, table.shown = _score(poker.hand(table.ours)), _score(poker.hand(table.theirs)), True
            stake = table.stake * (2 if table.raised or order.play == "raise" else 1)
            told = " against ".join(str(score or "a fumble") for score in (ours, theirs))
            _settle(run, stake * ((ours > theirs) - (ours < theirs)), f"{told.capitalize()}.", dice)

    return Act(Price(), play)


def _settle(run: Run, won: int, verdict: str, dice: Dice) -> None:
    table, money = _table(run), run.society.money
    gambler = run.content[Gambler][table.gambler]
    day, before = _winnings(run, gambler)
    run.campaign.commerce.winnings[gambler.id] = day, before + won
    companions.exchange(run, {money: max(0, -won)}, {money: max(0, won)})
    remark = dice.pick(gambler.loses if won > 0 else gambler.wins) if won else "Each takes back their own."
    table.stake, table.raised, table.verdict = 0, False, f"{verdict} {remark}"
    run.pass_time(_SECONDS)

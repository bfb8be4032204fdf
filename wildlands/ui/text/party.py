"""Text mode's words for commanding the party."""

from collections.abc import Callable, Sequence

from wildlands.content.problems import InputError
from wildlands.game.view.squad import Soldier, Turn
from wildlands.sim.commands import Delay, Lead, SetThreshold
from wildlands.sim.components import Entity
from wildlands.ui.screens.field.party import orders, turns
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.order_strip import order_in_words
from wildlands.ui.widgets.roster import in_words

FindLabel = Callable[[list[str], str], int]

_LONGEST_PERCENT = 3  # digits


def obey(session: Session, verb: str, rest: str, find_label: FindLabel) -> list[str] | None:
    """Obeys a command about the party, and returns its answer. Returns None if it is no such command."""
    squad = session.view.squad

    def named(people: Sequence[Soldier | Turn], words: str) -> Entity:
        return people[find_label([person.name for person in people], words)].id

    match verb:
        case "order":
            return order_in_words(squad)
        case "roster":
            return [_with_threshold(soldier) for soldier in squad.roster]
        case "together" | "split":
            session.order(Lead(together=verb == "together"))
        case "switch":
            turns.choose(session, named(squad.roster, rest))
        case "delay":
            session.risk(Delay(named(squad.turns, rest)))
        case "orders":
            orders.open_orders_for(session, named(squad.roster, rest))
        case "threshold":
            name, percent = _name_and_percent(rest)
            person = named(squad.roster, name) if name else session.view.me
            if session.order(SetThreshold(person, percent)):
                return [_with_threshold(session.view.squad.member(person))]
        case _:
            return None
    return []


def _name_and_percent(words: str) -> tuple[str, int]:
    name, _, number = words.removesuffix("%").rpartition(" ")
    if not number.isdecimal() or len(number) > _LONGEST_PERCENT:
        raise InputError("Give a chance to hit, as in 'threshold 50', or 'threshold NAME 50' for someone else.")
    return name, int(number)


def _with_threshold(soldier: Soldier) -> str:
    if soldier.threshold is None:
        return f"{in_words(soldier)}."
    reaction = "holds fire" if soldier.holds_fire else f"reacts at {soldier.threshold}% or better"
    return f"{in_words(soldier)}, {reaction}."

"""The list of the party, from which each is given a standing order and a threshold for reaction fire."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Direct
from wildlands.core.grammar import capital
from wildlands.game.view.squad import Soldier
from wildlands.sim.commands import Instruct, Lead, SetThreshold
from wildlands.sim.components import Entity
from wildlands.ui.keys import MOVES
from wildlands.ui.screens.field.party import placing
from wildlands.ui.screens.menu import Entry, Menu, blurb
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.roster import describe_duty, describe_threshold
from wildlands.ui.widgets.theme import THEME

_THRESHOLDS = {10: "almost any shot", 20: "no wild shots", 35: "a fair shot", 50: "an even chance", 75: "a sure shot"}
_AS_ONE = (
    "You play one leader. The rest follow in the same stance and by the same path, or keep to their orders. "
    "Their turns come back to you at the first attack, or when an alert enemy is in view."
)


class Orders(Menu):
    """Lists the party. Left and right change the threshold of whoever is picked out."""

    def __init__(self, session: Session, person: Entity | None = None) -> None:
        super().__init__(session.app, "Orders")
        self._session = session
        people = [soldier.id for soldier in session.view.squad.roster]
        self.select(people.index(person or session.view.me))

    def entries(self) -> Sequence[Entry]:
        """Returns each of the party, and then the orders for all of them."""
        session = self._session
        roster = session.view.squad.roster
        entries = [
            Entry(
                soldier.name,
                partial(open_orders_for, session, soldier.id),
                note=_in_brief(soldier),
                key=str(number) if number < 10 else "",
                detail=partial(self._describe, soldier),
            )
            for number, soldier in enumerate(roster, 1)
        ]
        if len(roster) == 1:
            return entries
        if session.view.fighting:
            is_as_one = session.view.squad.is_as_one
            label = "Split up" if is_as_one else "Move as one"
            entry = session.entry_for(label, Lead(not is_as_one))
            entries.append(entry._replace(act=partial(toggle_as_one, session), key="O", detail=blurb(label, _AS_ONE)))
        if any(soldier.order for soldier in roster):
            about = blurb("Everyone, follow", "Takes back every standing order.")
            entries.append(Entry("Everyone, follow", partial(recall, session), key="f", detail=about))
        return entries

    def _describe(self, soldier: Soldier, pane: Pane) -> None:
        pane.heading(soldier.name, "" if soldier.state == "up" else soldier.state)
        panels.draw_status(pane, soldier.status, roomy=False)
        if soldier.threshold is not None:
            pane.pair("Reaction fire", describe_threshold(soldier.threshold, holds_fire=soldier.holds_fire))
        if soldier.id != self._session.view.me and soldier.state == "up":
            pane.paragraph(capital(describe_duty(soldier)), THEME.accent)
        if len(self._session.view.party) > 1 and soldier.state == "up":
            pane.paragraph(self._about_standing_orders(soldier), THEME.dim)

    def _about_standing_orders(self, soldier: Soldier) -> str:
        view = self._session.view
        if soldier.id == view.me:
            return "Pick someone else for a standing order: follow, hold, hide or ambush."
        if refusal := view.quote(Instruct(soldier.id, "hold")).refusal:
            return f"No standing orders now. {refusal}"
        return "Enter gives a standing order: follow, hold, hide or ambush."

    def hints(self) -> list[tuple[str, str]]:
        """Names the keys for the threshold, under rules that have reaction fire."""
        view = self._session.view
        if view.squad.threshold(view.me) is None:
            return super().hints()
        return [("←→", "threshold"), *super().hints()]

    def press(self, key: str) -> None:
        """Changes a threshold on left or right. Any other key works the list."""
        roster = self._session.view.squad.roster
        across, down = MOVES.get(key, (0, 0))
        if across and not down and not key.isdigit() and self.chosen < len(roster):
            self._nudge(roster[self.chosen], across)
        else:
            super().press(key)

    def _nudge(self, soldier: Soldier, step: int) -> None:
        """It goes round from the last to the first, so that a click on the hint can reach them all."""
        now = soldier.threshold or 0
        if step > 0:
            percent = min((percent for percent in _THRESHOLDS if percent > now), default=min(_THRESHOLDS))
        else:
            percent = max((percent for percent in _THRESHOLDS if percent < now), default=max(_THRESHOLDS))
        self._session.order(SetThreshold(soldier.id, percent))


def _in_brief(soldier: Soldier) -> str:
    if soldier.state != "up":
        return soldier.state
    words: list[str] = [soldier.order] if soldier.order else []
    if soldier.threshold is not None:
        words.append("held" if soldier.holds_fire else f"{soldier.threshold}%")
    return " ".join(words)


def toggle_as_one(session: Session) -> None:
    """Has the rest follow whoever is acting, or gives their turns back to the player."""
    together = not session.view.squad.is_as_one
    if session.order(Lead(together)):
        session.notice = "The rest follow you, until there is trouble." if together else "Each turn is yours to play."


def recall(session: Session) -> None:
    """Takes back the standing order of everyone who can hear it."""
    for soldier in session.view.squad.roster:
        if soldier.order and soldier.state == "up":
            session.order(Instruct(soldier.id))


def open_orders_for(session: Session, person: Entity) -> None:
    """Lists the orders that one of the party can be given. Whoever is acting needs none, and has only a threshold."""
    view = session.view
    soldier = view.squad.member(person)
    if person == view.me:
        open_thresholds(session, person)
        return
    entries = _posting_entries(session, soldier)
    if not soldier.commanded:
        entries.append(_order_entry(session, "Follow, and stay close in a fight", Instruct(person, "follow"), "F"))
        entries.append(Entry("Attack that target", partial(_open_targets, session, person), key="t"))
    if soldier.threshold is not None:
        note = describe_threshold(soldier.threshold, holds_fire=soldier.holds_fire)
        entries.append(Entry("Reaction fire", partial(open_thresholds, session, person), note=note, key="r"))
    if view.campaign and person != view.story.hero:
        label = "Leave them to fight on their own" if soldier.commanded else "Command them in a fight"
        entries.append(session.entry_for(label, Direct(person, not soldier.commanded))._replace(key="c"))
    session.app.open(Menu(session.app, soldier.name, entries))


def _posting_entries(session: Session, soldier: Soldier) -> list[Entry]:
    person = soldier.id
    follow = "Follow" if soldier.commanded else "Follow, and fight as they see fit"
    hold = _order_entry(session, "Hold here", Instruct(person, "hold"), "h")
    place = hold._replace(label="Place for an ambush", key="p")
    if not place.dim:
        place = place._replace(act=lambda: session.app.open(placing.Placing(session, soldier)))
    return [
        _order_entry(session, follow, Instruct(person), "f"),
        hold,
        _order_entry(session, "Stay hidden", Instruct(person, "hide"), "s"),
        place,
    ]


def _order_entry(session: Session, label: str, command: Instruct, key: str = "") -> Entry:
    return session.entry_for(label, command)._replace(act=partial(placing.instruct, session, command), key=key)


def _open_targets(session: Session, person: Entity) -> None:
    view = session.view
    entries = []
    for enemy in view.enemies:
        entry = _order_entry(session, enemy.name, Instruct(person, "target", target=enemy.id))
        entries.append(entry._replace(note=panels.bearing(view, enemy.point)))
    if entries:
        session.app.open(Menu(session.app, "Which target?", entries))
    else:
        session.notice = "There is no enemy in view."


def open_thresholds(session: Session, person: Entity) -> None:
    """Lists the chances to hit below which someone could be told not to react."""
    soldier = session.view.squad.member(person)
    entries = []
    for number, (percent, words) in enumerate(_THRESHOLDS.items(), 1):
        entry = session.entry_for(f"{percent}% or better", SetThreshold(person, percent))
        entries.append(entry._replace(note=words, key=str(number)))
    menu = Menu(session.app, f"{soldier.name} reacts with a chance to hit of", entries)
    if soldier.threshold in _THRESHOLDS:
        menu.select(list(_THRESHOLDS).index(soldier.threshold))
    session.app.open(menu)

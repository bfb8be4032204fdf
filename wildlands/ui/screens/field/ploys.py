"""The key for talking: to whoever is near, or with a ploy in a fight."""

from functools import partial

from wildlands.campaign.orders import Address
from wildlands.content.kinds.growth import Ploy
from wildlands.core.grid.points import distance
from wildlands.game.view.figures import Figure
from wildlands.sim.commands import Urge
from wildlands.ui.screens.menu import Entry, Menu, blurb
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.wording import cost_and_chance, folded_label, to_fold_away
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME

_ABOUT_PARLEY = "Hear what they have to say. It costs no AP, but an enemy will know where you are."
_ABOUT_THEFT = "They do not know that you are here. See the odds of lifting a key, or whatever else they have."
_ABOUT_LONG_SHOTS = "You have not the skill for these, against this listener. Choose this row to list them anyway."
_MOST_PARLEYS = 3  # listed above the ploys


def talk(session: Session) -> None:
    """Opens the ploys in a fight. Otherwise it addresses whoever is near enough, or asks which of them."""
    view = session.view
    people = [who for who in view.figures if view.campaign and not view.quote(Address(who.id)).refusal]
    if view.fighting and view.status(view.me).parts:
        session.app.open(Ploys(session, [who for who in people if who.relation != "party"]))
        return
    fixtures = [fixture for fixture in view.fixtures.values() if not view.quote(Address(fixture)).refusal]
    near = [who.id for who in people] + fixtures
    if view.campaign:
        near = list(dict.fromkeys([*view.roadside.prisoners(), *near]))
    if len(near) == 1:
        session.order(Address(near[0]))
    elif near:
        entries = [Entry(view.story.name(entity), partial(session.order, Address(entity))) for entity in near]
        # Companions are always at hand, so they are the least likely to be meant.
        companions = {who.name for who in view.figures if who.relation == "party"}
        entries.sort(key=lambda entry: entry.label in companions)
        session.app.open(Menu(session.app, "Talk to", entries))
    else:
        session.notice = "There is nobody near enough to talk to."


class Ploys(Menu):
    """Lists each ploy, against the chosen enemy or for whoever else it suits. The `willing` can be spoken with."""

    ignores_dim_entries = True

    def __init__(self, session: Session, willing: list[Figure]) -> None:
        super().__init__(session.app, "Talk")
        self._session = session
        self._view = session.view
        self._willing = willing
        # The chosen one comes first. To begin with that is anyone who has broken, since they are the most to be gained.
        self._targets = sorted(session.view.enemies, key=lambda enemy: not enemy.broken)
        self._is_unfolded = False
        self._refresh()

    def _refresh(self) -> None:
        self.title = f"Talk to {self._targets[0].name}" if self._targets else "Talk"
        listeners = [who for who in self._willing if who.relation != "enemy" or who in self._targets[:1]]
        listeners.sort(key=lambda who: who.relation != "enemy")
        parleys = [self._parley_entry(who) for who in listeners[:_MOST_PARLEYS]]
        self._entries = parleys + self._ploy_entries()

    def _ploy_entries(self) -> list[Entry]:
        """Those with some hope come first, then the long shots or one row for them all, and then those refused."""
        ploys = list(self._view.ploys())
        entries = [self._ploy_entry(ploy) for ploy in ploys]
        folded = to_fold_away([self._chance_to_fold_by(ploy) for ploy in ploys])
        long_shots = [entries[number] for number in folded]
        if folded and not self._is_unfolded:
            long_shots = [Entry(folded_label(len(folded)), self._unfold, detail=blurb("Long shots", _ABOUT_LONG_SHOTS))]
        others = [entry for number, entry in enumerate(entries) if number not in folded]
        return sorted(others + long_shots, key=lambda entry: entry.dim)

    def _chance_to_fold_by(self, ploy: Ploy) -> float | None:
        """A demand for surrender is never folded away from someone who has broken: the player has come for that."""
        is_for_the_broken = self._targets and self._targets[0].broken
        if is_for_the_broken and any(effect.surrender for effect in ploy.on_use):
            return None
        return self._view.quote(self._command(ploy)).chance

    def _unfold(self) -> None:
        self._is_unfolded = True
        self._refresh()
        self.app.open(self)  # Choosing a row has closed the menu.

    def _parley_entry(self, who: Figure) -> Entry:
        if self._view.story.is_mark(who.id):
            label, description = f"Steal from {who.name}", _ABOUT_THEFT
        else:
            label, description = f"Speak with {who.name}", _ABOUT_PARLEY

        def describe(pane: Pane) -> None:
            pane.heading(who.name, f"{distance(self._view.here, who.point)} off")
            pane.paragraph(description)

        return Entry(label, partial(self._session.order, Address(who.id)), detail=describe)

    def _ploy_entry(self, ploy: Ploy) -> Entry:
        command = self._command(ploy)
        quote = self._view.quote(command)
        return Entry(
            ploy.name,
            partial(self._session.order, command),
            note=cost_and_chance(ploy.ap, quote.chance),
            detail=partial(self._describe, ploy, command),
            dim=bool(quote.refusal),
        )

    def _command(self, ploy: Ploy) -> Urge:
        """Aims a ploy at the first hearer that it can be tried on. With none, its refusal will say what is lacking."""
        view = self._view
        if ploy.target == "enemy":
            hearers = list(self._targets[:1])
        elif ploy.target == "beaten":
            hearers = [who for who in view.figures if who.relation == "enemy"]
        else:
            hearers = [who for who in view.figures if who.relation != "enemy"]
        commands = [Urge(who.id, ploy.id) for who in hearers]
        for command in commands:
            if view.quote(command).refusal is None:
                return command
        return commands[0] if commands else Urge(view.me, ploy.id)

    def _describe(self, ploy: Ploy, command: Urge, pane: Pane) -> None:
        quote = self._view.quote(command)
        target = self._view.figure(command.target)
        apart = distance(self._view.here, target.point)
        pane.heading(ploy.name, f"{target.name}, {apart} off" if apart and not quote.refusal else "")
        pane.paragraph(ploy.description)
        pane.y += 1
        if quote.refusal:
            pane.paragraph(quote.refusal, THEME.warning)
        if quote.outlook:
            pane.rows(quote.outlook().rows)

    def hints(self) -> list[tuple[str, str]]:
        """Offers Tab if there is another enemy to turn to."""
        hints = [("Enter", "say it")]
        if len(self._targets) > 1:
            hints.append(("Tab", "next enemy"))
        return [*hints, ("Esc", "back")]

    def press(self, key: str) -> None:
        """Turns to the next enemy on Tab or right."""
        if key in ("tab", "right", "l"):
            self._targets = self._targets[1:] + self._targets[:1]
            self._refresh()
        else:
            super().press(key)

"""The party, and the workbench."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Address, Direct, Hand, Make
from wildlands.campaign.story.checks import Attempt
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Recipe
from wildlands.game.view.story import Member
from wildlands.sim.rows import Row, percent
from wildlands.ui.screens.field.items import priced, thing_entry
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import SheetScreen
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class Company(Menu):
    empty = "You are alone."

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "Party")
        self._session = session

    def entries(self) -> Sequence[Entry]:
        story = self._session.view.story
        return [
            Entry(
                story.name(member.id), partial(self._offer, member), _orders(member), detail=partial(self._show, member)
            )
            for member in story.members()
        ]

    def _show(self, member: Member, pane: Pane) -> None:
        view = self._session.view
        pane.heading(view.story.name(member.id), "" if member.loyalty is None else f"loyalty {member.loyalty:+}")
        panels.draw_status(pane, view.status(member.id), roomy=False)
        pane.paragraph(f"Cares what you do to {member.loyal_to}." * bool(member.loyal_to), THEME.accent)
        pane.paragraph(view.figure(member.id).description, THEME.dim)

    def _offer(self, member: Member) -> None:
        session, id = self._session, member.id
        command = "Leave them to fight as they see fit" if member.commanded else "Command them in a fight"
        entries = [
            priced(session, command, Direct(id, not member.commanded, member.waiting), "c"),
            priced(
                session,
                "Follow me" if member.waiting else "Wait here",
                Direct(id, member.commanded, not member.waiting),
                "w",
            ),
            priced(session, "Talk", Address(id), "T"),
            Entry("Take from their pack", partial(self._pack, id), key="i"),
            Entry("Their sheet", lambda: self.app.open(SheetScreen(self.app, session.view, id)), key="s"),
        ]
        self.app.open(Menu(self.app, session.view.story.name(id), entries))

    def _pack(self, id: int) -> None:
        view, order = self._session.view, self._session.order
        entries = [
            thing_entry(view, thing, partial(order, Hand(id, thing.slot, view.story.hero))) for thing in view.things(id)
        ]
        self.app.open(Menu(self.app, "Take", entries))


def _orders(member: Member) -> str:
    return "waiting" if member.waiting else "commanded" if member.commanded else "on their own"


class Workbench(Menu):
    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "Make")
        self._session = session

    def entries(self) -> Sequence[Entry]:
        view, entries = self._session.view, []
        for recipe, tried in view.story.recipes():
            refusal, act = view.quote(Make(recipe.id)).refusal, partial(self._session.order, Make(recipe.id))
            detail = partial(self._show, recipe, tried)
            entries.append(
                Entry(recipe.name, act, percent(tried.chance), detail=detail, dim=bool(refusal), reason=refusal or "")
            )
        return sorted(entries, key=lambda entry: entry.dim)

    def _show(self, recipe: Recipe, tried: Attempt, pane: Pane) -> None:
        view = self._session.view
        pane.heading(recipe.name, f"{recipe.hours:g} h")
        pane.paragraph(recipe.description, THEME.dim)
        pane.rows(Row(f"Makes {find_gear(view.content, id).name}", str(count)) for id, count in recipe.give.items())
        for id, count in recipe.take.items():
            have = view.story.carried(id)
            pane.rows(
                [Row(f"Takes {find_gear(view.content, id).name}", f"{count} (you have {have})", alarm=have < count)]
            )
        pane.y += 1
        pane.paragraph(
            ", ".join(f"{label} {amount:+}" for label, amount in tried.terms.items()) + f"; need {tried.need}."
        )
        pane.paragraph("A partial success takes twice as long. A failure spoils half of the materials.", THEME.dim)

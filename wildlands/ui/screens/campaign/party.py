"""The party, and the workbench."""

from collections.abc import Sequence
from functools import partial

from wildlands.campaign.orders import Address, Direct, Hand, Make
from wildlands.campaign.story.checks import Attempt
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Recipe
from wildlands.core.grammar import capital
from wildlands.game.view.story import Hireling, Member
from wildlands.sim.commands import Instruct
from wildlands.sim.components import Entity
from wildlands.sim.rows import Row, percent
from wildlands.ui.screens.campaign import finds
from wildlands.ui.screens.field.items import priced_entry, thing_entry
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.session import Session
from wildlands.ui.screens.sheet import SheetScreen
from wildlands.ui.screens.wording import signed_terms
from wildlands.ui.widgets import panels
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class Company(Menu):
    """Lists the hero's companions. Choosing one offers the orders that they can be given."""

    empty = "You are alone."

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "Party")
        self._session = session

    def entries(self) -> Sequence[Entry]:
        """Returns each companion, with their standing orders, and then whoever is still for hire."""
        story = self._session.view.story
        members = [
            Entry(
                story.name(member.id),
                partial(self._offer_orders, member),
                note=_standing_orders(member),
                detail=partial(self._describe, member),
            )
            for member in story.members()
        ]
        return [*members, *map(_hireling_entry, story.for_hire())]

    def _describe(self, member: Member, pane: Pane) -> None:
        view = self._session.view
        loyalty = "" if member.loyalty is None else f"loyalty {member.loyalty:+}"
        pane.heading(view.story.name(member.id), loyalty)
        panels.draw_status(pane, view.status(member.id), roomy=False)
        if member.loyal_to:
            pane.paragraph(f"Cares what you do to {member.loyal_to}.", THEME.accent)
        if member.friends:
            pane.paragraph(f"Likes {' and '.join(member.friends)}.", THEME.accent)
        if member.irritants:
            pane.paragraph(f"Bickers with {' and '.join(member.irritants)}.", THEME.accent)
        pane.paragraph(view.figure(member.id).description, THEME.dim)

    def _offer_orders(self, member: Member) -> None:
        session = self._session
        command_label = "Leave them to fight as they see fit" if member.commanded else "Command them in a fight"
        wait_label = "Follow me" if member.waiting else "Wait here"
        entries = [
            priced_entry(session, command_label, Direct(member.id, not member.commanded), key="c"),
            priced_entry(session, wait_label, Instruct(member.id, None if member.waiting else "hold"), key="w"),
            priced_entry(session, "Talk", Address(member.id), key="T"),
            Entry("Take from their pack", partial(self._open_pack, member.id), key="i"),
            Entry("Their sheet", lambda: self.app.open(SheetScreen(self.app, session.view, member.id)), key="s"),
        ]
        self.app.open(Menu(self.app, session.view.story.name(member.id), entries))

    def _open_pack(self, owner: Entity) -> None:
        view = self._session.view
        entries = []
        for thing in view.things(owner):
            hand_over = Hand(owner, thing.slot, view.story.hero)
            entries.append(thing_entry(view, thing, partial(self._session.order, hand_over)))
        self.app.open(Menu(self.app, "Take", entries))


def _hireling_entry(hireling: Hireling) -> Entry:
    def describe(pane: Pane) -> None:
        pane.heading(hireling.name, hireling.town)
        pane.paragraph(f"{capital(hireling.role)}.", THEME.accent)
        pane.paragraph(hireling.word, THEME.dim)

    return Entry(hireling.name, do_nothing, note=f"for hire in {hireling.town}", detail=describe, dim=True)


def _standing_orders(member: Member) -> str:
    if member.waiting:
        return "waiting"
    return "commanded" if member.commanded else "on their own"


class Workbench(Menu):
    """Lists the recipes, each with what it takes and the chance of making it."""

    def __init__(self, session: Session) -> None:
        super().__init__(session.app, "Make")
        self._session = session

    def entries(self) -> Sequence[Entry]:
        """Returns the recipes, with those that can be made now first."""
        entries = finds.spare_rounds(self._session)
        for recipe, attempt in self._session.view.story.recipes():
            entry = self._session.entry_for(recipe.name, Make(recipe.id))
            detail = partial(self._describe, recipe, attempt)
            entries.append(entry._replace(note=percent(attempt.chance), detail=detail))
        return sorted(entries, key=lambda entry: entry.dim)

    def _describe(self, recipe: Recipe, attempt: Attempt, pane: Pane) -> None:
        view = self._session.view
        pane.heading(recipe.name, f"{recipe.hours:g} h")
        pane.paragraph(recipe.description, THEME.dim)
        rows = []
        for item_id, count in recipe.give.items():
            rows.append(Row(f"Makes {find_gear(view.content, item_id).name}", str(count)))
        for item_id, count in recipe.take.items():
            name = find_gear(view.content, item_id).name
            carried = view.story.carried(item_id)
            rows.append(Row(f"Takes {name}", f"{count} (you have {carried})", alarm=carried < count))
        pane.rows(rows)
        pane.y += 1
        pane.paragraph(f"{signed_terms(attempt.terms)}; need {attempt.need}.")
        pane.paragraph("A partial success takes twice as long. A failure spoils half of the materials.", THEME.dim)

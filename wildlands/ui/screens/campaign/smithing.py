"""The jobs that can be done on one weapon or piece of armour, by a smith or by the party."""

from collections.abc import Sequence
from functools import partial

from wildlands.content.kinds.gear import find_gear
from wildlands.game.view.advice.workshop import Job
from wildlands.game.view.effects import rows_for
from wildlands.game.view.figures import Thing
from wildlands.sim.rows import Row, percent
from wildlands.ui.screens.menu import Entry, Menu, do_nothing
from wildlands.ui.screens.session import Session
from wildlands.ui.widgets.pane import Pane
from wildlands.ui.widgets.theme import THEME


class Jobs(Menu):
    """Stays open from one job to the next."""

    stays_open = True
    empty = "Nothing can be done to it."

    def __init__(self, session: Session, thing: Thing) -> None:
        super().__init__(session.app, thing.name)
        self._session = session
        self._item = thing.item

    def _thing(self) -> Thing | None:
        """A job can move the thing to another slot, so it is looked for each time."""
        return next((thing for thing in self._session.view.workshop.things() if thing.item is self._item), None)

    def draw(self, pane: Pane) -> None:
        """Puts the thing's name in the title, with what there is to pay with."""
        view = self._session.view
        if thing := self._thing():
            purse = view.story.money_id if view.workshop.has_smith else view.workshop.scrap_id
            self.title = f"{thing.name}. You have {view.story.carried(purse)} {find_gear(view.content, purse).name}"
        super().draw(pane)

    def entries(self) -> Sequence[Entry]:
        """Returns the jobs, each with its fee or its chance."""
        thing = self._thing()
        if thing is None:
            return []
        entries = []
        for job in self._session.view.workshop.jobs(thing):
            entry = self._session.entry_for(job.title, job.order)
            donor = self._session.view.workshop.donor(job)
            if donor and not entry.dim:
                entry = entry._replace(act=partial(self._confirm, job, donor))
            note = percent(job.attempt.chance) if job.attempt else "".join(map(str, job.cost.values()))
            spoken = ", ".join(filter(None, [self._cost(job), note if job.attempt else ""]))
            entries.append(entry._replace(note=note, spoken=spoken, detail=partial(self._describe, thing, job)))
        return entries

    def hints(self) -> list[tuple[str, str]]:
        """Says that Enter has the job done."""
        return [("Enter", "do it"), ("Esc", "back")]

    def _confirm(self, job: Job, donor: Thing) -> None:
        keep = Entry("No, keep it", do_nothing, key="n")
        go_on = Entry("Yes, break it up", partial(self._session.order, job.order), key="y")
        self.app.open(Menu(self.app, f"This destroys the {donor.name}", [keep, go_on]))

    def _cost(self, job: Job) -> str:
        content = self._session.view.content
        return ", ".join(f"{count} {find_gear(content, id).name}" for id, count in job.cost.items()) or "nothing"

    def _describe(self, thing: Thing, job: Job, pane: Pane) -> None:
        view = self._session.view
        pane.heading(job.title, f"{job.hours:g} h" if job.hours else "")
        pane.pair("Costs", self._cost(job))
        if job.attempt:
            pane.pair(job.attempt.stat.title(), f"{percent(job.attempt.chance)}, need {job.attempt.need}")
        if donor := view.workshop.donor(job):
            pane.paragraph(f"Destroys the {donor.name}.", THEME.warning)
        if job.part:
            pane.heading("It goes" if job.order.work in ("mend", "unfit") else "It brings")
            pane.rows(rows_for(view.content, job.part))
        if changes := self._changes(thing, view.workshop.afterwards(thing, job)):
            pane.heading("Afterwards")
            pane.rows(changes)
        if job.attempt:
            pane.y += 1
            pane.paragraph("A failure spoils half of the scrap, and nothing else.", THEME.dim)

    def _changes(self, before: Thing, after: Thing) -> list[Row]:
        old = self._session.view.describe(before)
        rows = [row for row in self._session.view.describe(after) if row not in old]
        if after.rarity != before.rarity:
            rows.append(Row("Rarity", after.rarity))
        return rows

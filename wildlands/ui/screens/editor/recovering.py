"""The editor's offer of work that was left unsaved."""

from wildlands.arena.draft import Draft
from wildlands.content.problems import InputError, printable
from wildlands.ui.app import App
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import notice_page


class Recovering(Menu):
    """Asks what to do with the work. It must be answered, since new unsaved work would go to the same file."""

    def __init__(self, app: App, draft: Draft) -> None:
        is_stale = draft.path.exists() and draft.path.stat().st_mtime > draft.aside.stat().st_mtime
        warning = "The file has been changed since. Undo brings its map back." if is_stale else ""
        entries = [
            Entry("Go on with it", draft.recover, key="r", reason=warning),
            Entry("Delete it", draft.discard_aside, key="D"),
            Entry("Quit, and leave it there", app.quit, key="Q"),
        ]
        super().__init__(app, f"There is unsaved work in {printable(draft.aside.name)}", entries)

    def hints(self) -> list[tuple[str, str]]:
        """Leaves out Esc, which does nothing here."""
        return [("Enter", "choose")]

    def choose(self, entry: Entry) -> None:
        """Closes only once the entry has succeeded."""
        try:
            entry.act()
        except InputError as error:
            self.app.open(notice_page(self.app, "That cannot be done", str(error)))
            return
        if self in self.app.screens:  # Quitting has closed it already.
            self.close()

    def press(self, key: str) -> None:
        """Takes every key of a menu but Esc."""
        if key != "esc":
            super().press(key)

"""The editor's offer of work that was left unsaved."""

from wildlands.arena.draft import Draft
from wildlands.content.problems import InputError, printable
from wildlands.ui.app import App
from wildlands.ui.screens.menu import Entry, Menu
from wildlands.ui.screens.pages import notice_page


class Recovering(Menu):
    """It must be answered, since new unsaved work would go to the same file."""

    def __init__(self, app: App, draft: Draft) -> None:
        is_stale = draft.path.exists() and draft.path.stat().st_mtime > draft.aside.stat().st_mtime
        warning = "The file has been changed since. Undo brings its map back." if is_stale else ""
        ways = [
            Entry("Go on with it", draft.recover, key="r", reason=warning),
            Entry("Delete it", draft.discard_aside, key="D"),
            Entry("Quit, and leave it there", app.quit, key="Q"),
        ]
        super().__init__(app, f"There is unsaved work in {printable(draft.aside.name)}", ways)

    def hints(self) -> list[tuple[str, str]]:
        return [("Enter", "choose")]

    def choose(self, entry: Entry) -> None:
        try:
            entry.act()
        except InputError as error:
            self.app.open(notice_page(self.app, "That cannot be done", str(error)))
            return
        if self in self.app.screens:
            self.close()

    def press(self, key: str) -> None:
        if key != "esc":
            super().press(key)

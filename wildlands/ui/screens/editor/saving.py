"""Saving and quitting in the editor, without losing the designer's work or anybody else's."""

from functools import partial
from typing import TYPE_CHECKING

from wildlands.arena.draft import Conflict, Draft
from wildlands.content.problems import InputError
from wildlands.ui.app import App
from wildlands.ui.screens.menu import Entry, Menu, do_nothing

if TYPE_CHECKING:
    from wildlands.ui.screens.editor.editing import Editor


def save(editor: "Editor", *, overwrite: bool = False) -> bool:
    """Writes the map to its file. Returns whether it is now saved and free of mistakes."""
    try:
        editor.draft.save(overwrite=overwrite)
    except Conflict:
        _ask_whose_map(editor)
        return False
    editor.review()
    editor.notice = "Saved, with mistakes." if editor.problems.has_errors else "Saved."
    return not editor.problems.has_errors


def _ask_whose_map(editor: "Editor") -> None:
    def reload() -> None:
        editor.draft.reload()
        editor.review()
        editor.notice = "This is the map in the file. z brings yours back."

    def overwrite() -> None:
        save(editor, overwrite=True)

    entries = [
        Entry("Decide later", do_nothing),
        Entry("Load the file's map; undo brings mine back", partial(editor.attempt, reload), key="r"),
        Entry("Save mine over it", partial(editor.attempt, overwrite), key="O"),
    ]
    editor.notice = "Not saved."
    editor.app.open(Menu(editor.app, "The map was also changed outside the editor", entries))
    editor.app.startle()


def quit_editor(editor: "Editor") -> None:
    """Closes the editor. If the map is not saved, it asks first."""

    def finish() -> None:
        editor.draft.tidy()
        editor.close()

    def save_and_quit() -> None:
        save(editor)
        if editor.draft.is_saved:
            finish()

    if editor.draft.is_saved:
        finish()
        return
    entries = [
        Entry("Save, and quit", partial(editor.attempt, save_and_quit), key="s"),
        Entry("Quit without saving", partial(editor.attempt, finish), key="Q"),
    ]
    editor.app.open(Menu(editor.app, "It is not saved", entries))


def has_work_at_stake(draft: Draft) -> bool:
    """Says whether something would be lost if the program ended now."""
    # While earlier work is still on offer nothing new has been drawn, and it must not be written over.
    return not draft.is_saved and not draft.has_work_to_recover


def set_aside_on_exit(app: App, draft: Draft) -> None:
    """Keeps unsaved work in a file of its own, and leaves word of it to be printed as the program ends."""
    if not has_work_at_stake(draft):
        return
    try:
        draft.set_aside()
    except InputError as error:
        app.farewell = str(error)
        app.lost_work = True
    else:
        app.farewell = f"The map was not saved. It is kept in '{draft.aside}', and `edit` will offer it."

"""Save and quit, which does not quit until the run is saved or the player gives it up."""

import shlex
from functools import partial
from pathlib import Path

from wildlands.content.problems import InputError, printable
from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.screens.menu import Entry, Menu, Prompt, blurb, do_nothing
from wildlands.ui.screens.session import Session


def save_and_quit(session: Session) -> None:
    """Ends the program once the run is saved. If the save fails, play stays open and the player is asked what to do."""
    app = session.app
    result = session.saver.save()
    if not session.saver.has_failed:
        _finish(session, result)
        return
    advice = "Type the path of a folder. It is made if it does not exist."
    elsewhere = Prompt(app, "Save in another folder", advice, partial(_save_in, session), most=Prompt.LONGEST)
    why = blurb("What went wrong", printable(result))
    entries = [
        Entry("Try again", partial(save_and_quit, session), key="r", detail=why),
        Entry("Save in another folder", partial(app.open, elsewhere), key="s", detail=why),
        Entry("Keep playing", do_nothing, key="p", detail=why),
        # It has no key, so that Q pressed twice cannot throw the run away.
        Entry("Quit without saving", partial(_give_up, session, result), detail=why),
    ]
    menu = Menu(app, "The run is not saved", entries)
    menu.detail_rows = 8
    session.notice = "The run is not saved."
    app.open(menu)
    app.startle()


def _save_in(session: Session, typed: str) -> str:
    """Saves in the folder that was typed, and ends the program. If it cannot, returns a complaint."""
    game = session.game
    if not typed.strip():
        return "Type the path of a folder."
    name = game.run_name  # Saving changes it, if the folder has a run of that name.
    had_a_save = game.has_a_save
    game.has_a_save = False  # A save of this name in that folder is somebody else's.
    try:
        folder = SaveFolder(Path(typed.strip()).expanduser().absolute())
        folder.write(game)
    except (InputError, OSError, RuntimeError) as error:  # The last is for a ~name that is nobody's.
        game.has_a_save = had_a_save
        game.run_name = name
        return printable(str(error))
    folder.release()
    mods = (f"--data={mod}" for mod in session.app.mods)
    command = shlex.join(["wildlands", "play", "--saves", str(folder.path), "--load", game.run_name, *mods])
    _finish(session, f"{game.run_name} is saved. To go on: {command}")
    return ""


def _give_up(session: Session, failure: str) -> None:
    session.app.lost_work = True
    _finish(session, failure)


def _finish(session: Session, farewell: str) -> None:
    """Ends the program without `App.quit`, which would save once more."""
    session.app.farewell = farewell
    session.app.saves.release()
    session.app.screens.clear()

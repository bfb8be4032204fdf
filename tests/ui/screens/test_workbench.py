"""The editor, and live reload."""

import pytest

from tests.support import FILES
from wildlands.arena import origins
from wildlands.arena.draft import Draft
from wildlands.arena.stage import Stage
from wildlands.content.kinds.gear import Weapon
from wildlands.game import data, runs
from wildlands.game.saves.folder import SaveFolder
from wildlands.game.saves.recording import FightOrigin, Reloaded
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter, Pointer
from wildlands.ui.reloading import Reloader
from wildlands.ui.screens.editor.editing import Editor
from wildlands.ui.screens.play import PlayScreen

FORD = (FILES / "ford.toml").read_text()


@pytest.fixture
def edit(content, tmp_path):
    def run(keys, raw=None):
        path = tmp_path / "ford.toml"
        path.write_bytes(raw or FORD.encode())
        presenter = MemoryPresenter(keys)
        app = App(content, SaveFolder(tmp_path), presenter)
        app.open(Editor(app, Draft(path)))
        app.trying = True
        app.run()
        return path, as_text(presenter.frame)

    return run


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("cp1252", "\r\n")])
def test_saving_changes_the_map_and_not_a_byte_besides(edit, encoding, ending):
    text = ("# Gué\n" + FORD).replace("\n", ending)
    path, _ = edit("& sQ", text.encode(encoding))
    assert path.read_bytes() == text.replace("#....~~....#", "#....~&....#").encode(encoding)


def test_fill_undo_and_redo(edit):
    assert "#....&&....#" in edit("&F zZsQ")[0].read_text()
    assert edit("&F zsQ")[0].read_text() == FORD


def test_a_drag_draws_a_line(edit):
    _, text = edit("")
    rows = text.split("\n")
    # The people are on one row of the map, which is below the title and left of the side panel.
    top = next(y for y in range(1, len(rows)) if "B" in rows[y][:90])
    left = rows[top].index("A")
    drag = [Pointer(act, left + x, top + 1) for act, x in (("press", 0), ("drag", 4), ("release", 4))]
    assert "#&&&.~~....#" in edit(["&", "L", *drag, "s", "Q"])[0].read_text()


def test_an_actor_and_a_tile_are_added_to_the_file(edit):
    path, _ = edit([*"abandit", "enter", "down", "enter", *"l ltcrate", "enter", *" sQ"])
    stage = Stage.open(str(path))
    assert stage.cast[7, 2].side == "red"
    assert "crate" in stage.terrain.tile((8, 2)).id


def test_one_key_simulates_and_another_plays(edit):
    assert "200 of 200 fights" in edit("S")[1]
    assert "Your turn" in edit("P")[1]
    assert "Brush" in edit("PQ")[1]


def test_a_mistake_is_shown_and_unsaved_work_is_rescued(edit):
    assert "is not on the map" in edit("khhhhh. P")[1]
    path, _ = edit("& ")
    assert path.read_text() == FORD
    assert "~&" in path.with_name("ford.toml.unsaved").read_text()


def test_a_run_takes_up_a_saved_file_or_keeps_the_old_data(tmp_path):
    file = tmp_path / "mod.toml"
    file.write_text("weapon.slab.magazine = 3")
    app = App(data.loader([file]).content(), SaveFolder(tmp_path), MemoryPresenter(), mods=[file])
    app.open(PlayScreen(app, runs.new_run(app.content, 1, None, "Siti", "bleen")))
    look = Reloader(app)
    assert not look()
    file.write_text("weapon.slab.magzine = 44")
    assert look()
    assert "Did you mean 'magazine'?" in as_text(app.frame())
    assert app.screens[0].session.view.content[Weapon]["slab"].magazine == 3
    file.write_text("weapon.slab.magazine = 14")
    assert look()
    assert "Reloaded mod.toml" in as_text(app.frame())
    game = app.screens[0].session.game
    assert game.world.content[Weapon]["slab"].magazine == 14
    assert game.recording.steps[-1] == Reloaded(["mod.toml"])


def test_a_fight_whose_map_is_changed_begins_again(content, tmp_path):
    file = tmp_path / "ford.toml"
    file.write_text(FORD)
    app = App(content, SaveFolder(tmp_path), MemoryPresenter())
    origin = FightOrigin(1, str(file))
    app.open(PlayScreen(app, origins.begin(origin, origins.stage_of(origin, []))))
    look = Reloader(app)
    file.write_text(FORD.replace("#....~~....#", "#&...~~....#") + "\n")
    assert look()
    assert "begins again" in as_text(app.frame())

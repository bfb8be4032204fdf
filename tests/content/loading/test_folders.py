"""Which of the files in a mod's folder are read."""

from pathlib import Path

from wildlands.content.loading.files import data_files, is_data_file, stamps


def write(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("")


def test_hidden_files_and_folders_and_a_projects_own_file_are_skipped(tmp_path):
    mod = tmp_path / ".mods/mine"
    write(mod, "guns.toml", "maps/den.toml", ".venv/lib/x.toml", ".draft.toml", "pyproject.toml")
    assert data_files(mod) == [mod / "guns.toml", mod / "maps/den.toml"]


def test_linked_folders_are_read_and_watched_once_even_in_a_loop(tmp_path):
    write(tmp_path, "mod/guns.toml", "common/loot.toml", "neighbour/other.toml")
    mod = tmp_path / "mod"
    (mod / "common").symlink_to(tmp_path / "common")
    (mod / "up").symlink_to(tmp_path)
    (tmp_path / "common/back").symlink_to(mod)
    expected = [mod / "common/loot.toml", mod / "guns.toml"]
    assert data_files(mod) == expected
    assert sorted(Path(name) for name, _, _ in stamps(mod) if is_data_file(name)) == expected

import os
import pickle
from unittest.mock import Mock

import pytest

from wildlands.content.loading import cache


@pytest.fixture
def load(content, tmp_path, monkeypatch):
    """Gives the content, and whether it had to be built."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    (tmp_path / "data").mkdir()
    (tmp_path / "data/a.toml").write_text("a")

    def run():
        build = Mock(return_value=content)
        loaded = cache.load_or_build([tmp_path / "data"], build)
        return loaded, build.called

    return run


def test_it_is_built_once_and_again_when_a_file_changes(load, content, tmp_path):
    assert load()[1]
    again, built = load()
    assert not built
    assert (again.tables, again.digest) == (content.tables, content.digest)
    (tmp_path / "data/a.toml").write_text("ab")
    assert load()[1]


def test_a_damaged_cache_is_built_again(load, tmp_path):
    load()
    [file] = tmp_path.glob("cache/wildlands/*")
    file.write_bytes(file.read_bytes().replace(b"Redwater", b"Bedwater"))
    assert load()[1]


def test_a_cache_that_would_run_code_is_built_again(load, tmp_path, monkeypatch):
    class Trap:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "sprung"),)

    monkeypatch.setattr(cache, "_pack", lambda content: pickle.dumps(Trap()))
    load()
    assert load()[1]
    assert not (tmp_path / "sprung").exists()

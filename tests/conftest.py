import gc
import json

import pytest
from hypothesis import settings

from tests.claims import FULL_SIZE, Size
from wildlands.cli import main
from wildlands.game import data
from wildlands.sim import caching

gc.set_threshold(400_000)  # as the program does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fights", type=int, default=FULL_SIZE, help="how many fights each balance claim gets")


@pytest.fixture
def size(request):
    return Size(request.config.getoption("--fights"))


@pytest.fixture(scope="session", autouse=True)
def own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def checked_caches(request, monkeypatch):
    """Every cached figure is worked out again and compared. That halves the speed, so long runs go without."""
    monkeypatch.setattr(caching, "checking", not request.node.get_closest_marker("soak"))


@pytest.fixture(scope="session")
def content():
    return data.loader().content()


@pytest.fixture
def cli(capsys):
    """Runs a command, and gives its status, its output (parsed, with --json) and its errors."""

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as exit:
            status = exit.code
        out, err = capsys.readouterr()
        return status, json.loads(out) if "--json" in words and out else out, err

    return run

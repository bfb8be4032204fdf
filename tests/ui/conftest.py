import pytest

from wildlands.game.saves.folder import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.front.title import TitleScreen
from wildlands.ui.screens.play import PlayScreen


@pytest.fixture
def show(content, tmp_path):
    """Plays keys from a game or from the title, and gives the last frame as text."""

    def play(game, keys, size=(80, 24), presenter=None, settings=None):
        presenter = presenter or MemoryPresenter(keys, size)
        data = game.world.content if game else content
        app = App(data, SaveFolder(tmp_path), presenter, TitleScreen, settings=settings)
        app.open(PlayScreen(app, game) if game else TitleScreen(app, seed=1))
        app.run()
        return as_text(presenter.frame)

    return play

"""Makes the manual's pictures by playing the game: `make pictures`."""

import sys
import tempfile
from pathlib import Path

from wildlands.game import data, runs
from wildlands.game.saves import SaveFolder
from wildlands.ui.app import App
from wildlands.ui.presenters.font import save_picture
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.screens.play import PlayScreen

# For each picture: where the run starts, and the keys pressed.
_SCENES: dict[str, tuple[str | None, list[str]]] = {
    "ambush": (None, ["f"]),
    "oasis": ("oasis", ["t", *["down"] * 4]),
}


def main(folder: Path) -> None:
    content = data.loader().content()
    folder.mkdir(parents=True, exist_ok=True)
    for name, (place, keys) in _SCENES.items():
        with tempfile.TemporaryDirectory() as saves:
            presenter = MemoryPresenter(keys)
            app = App(content, SaveFolder(Path(saves)), presenter)
            app.open(PlayScreen(app, runs.new_run(content, 1, "gunslinger", "Siti", place)))
            app.run()
            save_picture(presenter.frame, folder / f"{name}.png", size=15)


if __name__ == "__main__":
    main(Path(sys.argv[1]))

"""Makes the manual's pictures by playing the game: `make pictures`. With a size, like 80x24, every screen."""

import sys
import tempfile
from pathlib import Path

from tools import film
from tools.tour import STOPS, visit
from wildlands.game import data
from wildlands.game.saves.recording import FightOrigin
from wildlands.ui.presenters.font import save_picture
from wildlands.ui.presenters.presenter import MemoryPresenter

_IN_THE_MANUAL = ("ambush", "town", "shop", "oasis", "title", "vista")
_FIGHT = FightOrigin(1, "m08_laager")
_FIGHT_SECONDS = 9


def main(folder: Path, size: str | None = None) -> None:
    """Writes the manual's pictures into a folder. With a size, it writes one of every screen, with tips shown."""
    content = data.content()
    columns, rows = (int(number) for number in (size or "120x40").split("x"))
    names = tuple(STOPS) if size else _IN_THE_MANUAL
    folder.mkdir(parents=True, exist_ok=True)
    for name in names:
        presenter = MemoryPresenter(size=(columns, rows))
        with tempfile.TemporaryDirectory() as saves:
            visit(content, STOPS[name], Path(saves), presenter, tips=bool(size))
            save_picture(presenter.frame, folder / f"{name}.png", size=15)
    if not size:
        shots = film.liveliest(film.record(_FIGHT, (120, 38)), _FIGHT_SECONDS)
        film.save_gif(shots, folder / "fight.gif", font_size=13)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:3])

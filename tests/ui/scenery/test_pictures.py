"""Pictures: how they are painted, when they are shown, and what a mod is told of a faulty one."""

import numpy as np
import pytest

from tools.tour import STOPS, visit
from wildlands.content.kinds.pictures import Layer, Picture
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.war import Ending
from wildlands.content.problems import DataError
from wildlands.game import data
from wildlands.ui.map.atlas import as_text
from wildlands.ui.presenters.presenter import MemoryPresenter
from wildlands.ui.scenery.canvas import Canvas, strokes_of

CROWD = """
[picture.crowd]
layers = [{ picture = "palm", repeat = [60, 1, 0], at = [[0, 0, 1], [0, 1, 1], [0, 2, 1], [0, 3, 1], [0, 4, 1]] }]
"""


def paint(content, *layers):
    canvas = Canvas(np.zeros((90, 160, 3)))
    for stroke in strokes_of(content, Picture(layers=tuple(Layer(**layer) for layer in layers))):
        canvas.paint(stroke)
    return canvas.pixels[..., 0] / 255


@pytest.mark.parametrize(
    ("shape", "area"),
    [
        ({"box": (10, 10, 30, 20)}, 200),
        ({"box": (10, 10, 30, 20), "repeat": (3, 30, 0)}, 600),
        ({"box": (0, 0, 10, 10), "at": ((50, 20, -2),)}, 400),
        ({"oval": (80, 40, 20, 10)}, 628),
        ({"polygon": (10, 10, 50, 10, 10, 40)}, 600),
        ({"line": (10, 40, 110, 40), "width": 4}, 413),
        ({"ridge": (0, 80, 160, 60)}, 3200),
    ],
)
def test_each_shape_covers_its_area(content, shape, area):
    assert paint(content, shape | {"color": "#ffffff"}).sum() == pytest.approx(area, rel=0.02)


def test_every_town_and_ending_has_a_picture_of_its_own(content):
    pictures = [entry.picture for entry in (*content[Town].values(), *content[Ending].values())]
    assert None not in pictures
    assert len(set(pictures)) == len(pictures)


def test_a_town_is_pictured_on_the_first_visit_only(content, tmp_path):
    def last_screen(*more, **settings):
        presenter = MemoryPresenter(size=(80, 24))
        stop = STOPS["vista"]
        visit(content, stop._replace(keys=[*stop.keys, *more]), tmp_path, presenter, **settings)
        return as_text(presenter.frame)

    assert "REDWATER" in last_screen()
    assert "REDWATER" not in last_screen(pictures=False)
    again = last_screen(" ", "<", ">")
    assert "Redwater" in again
    assert "REDWATER" not in again


def test_a_faulty_layer_is_named(tmp_path):
    mod = tmp_path / "mod.toml"
    mod.write_text("[picture.mine]\nlayers = [{ polygon = [1, 2, 3, 4, 5] }, { blur = 2 }]\n" + CROWD)
    with pytest.raises(DataError) as error:
        data.content([mod])
    assert "the last has no y" in str(error.value)
    assert "a layer is one shape, and this has 0" in str(error.value)
    assert "Keep to 2000" in str(error.value)

"""Where a map is put on the screen."""

import pytest

from wildlands.ui.map.camera import Camera


def test_a_small_map_is_centred():
    camera = Camera()
    camera.follow((1, 1), size=(40, 30), bounds=(20, 10))
    assert camera.corner == (-10, -10)


@pytest.mark.parametrize("bounds", [(20, 10), (40, 28), (90, 90)])
def test_the_map_stays_put_as_the_log_grows_and_shrinks(bounds):
    camera = Camera()
    focus = (bounds[0] // 2, bounds[1] // 2)
    corners = set()
    for height in (30, 22, 22, 30):
        camera.follow(focus, (40, height), bounds)
        corners.add(camera.corner)
    assert len(corners) == 1


def test_the_log_never_covers_the_focus():
    camera = Camera()
    for height in (30, 18):
        camera.follow((5, 26), (40, height), (40, 28))
        assert camera.place((5, 26))

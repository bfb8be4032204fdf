"""How fights on the road go, for a party of the band's own level."""

from statistics import mean, median

import pytest

from tools import bands

FRESH = range(1000, 1002)  # the bands were tuned on seeds below 100


@pytest.mark.soak
@pytest.mark.claim
@pytest.mark.xfail(strict=True, reason="Beasts and the bands of low levels fall too soon.")
def test_an_open_fight_lasts_five_to_nine_rounds_and_the_band_attacks(content):
    results = list(bands.play_all(content, FRESH))
    assert 5 <= median(result.rounds_fought for result in results) <= 9
    assert mean(result.enemy_attacked for result in results) >= 0.9

"""How fights on the road go, for a party of the band's own level."""

from statistics import mean, median

import pytest

from tools import bands

FRESH = range(1000, 1002)  # the bands were tuned on seeds below 100


@pytest.mark.soak
@pytest.mark.claim
def test_an_open_fight_with_people_lasts_five_to_nine_rounds_and_they_attack(content):
    results = [result for result in bands.play_all(content, FRESH) if not result.beasts]
    assert 5 <= median(result.rounds_fought for result in results) <= 9
    assert mean(result.enemy_attacked for result in results) >= 0.9

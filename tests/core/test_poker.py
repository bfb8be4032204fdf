import pytest

from wildlands.core import poker

MEANS = (5.5, 7.7, 9.765, 11.9896, 14.39105, 16.8576, 19.288073)
FUMBLES = (10, 19, 2.8, 5.23, 0.856, 1.585, 0.2728)


@pytest.mark.parametrize("dice", range(1, 8))
def test_means_and_fumbles(cli, dice):
    found = cli("odds", "poker", "--dice", dice, "--json")[1]
    assert found["mean"] == pytest.approx(MEANS[dice - 1], abs=1e-6)
    assert 100 * found["fumble"] == pytest.approx(FUMBLES[dice - 1], abs=1e-6)


@pytest.mark.parametrize(
    ("faces", "value"), [((4, 6, 7, 8), 28 - 7), ((9, 10), 10), ((3, 3, 5, 5), 10), ((1, 2, 2, 3), 6)]
)
def test_a_hand_is_worth_its_best(faces, value):
    assert poker.hand(faces).value == value


@pytest.mark.parametrize(("dice", "versus", "chance"), [(2, 1, 0.6450), (5, 2, 0.8209)])
def test_contests(cli, dice, versus, chance):
    _, found, _ = cli("odds", "poker", "--dice", dice, "--versus", versus, "--json")
    assert found["beats"] == pytest.approx(chance, abs=5e-5)


def test_a_test_and_the_cure_for_even_pools(cli):
    def odds(dice, *more):
        return cli("odds", "poker", "--dice", dice, "--attribute=8", *more, "--json")[1]

    assert odds(3, "--difficulty=16")["success"] == pytest.approx(0.758)
    cured = [odds(dice, "--difficulty=28", "--cure")["fumble"] for dice in range(1, 8)]
    assert cured == sorted(set(cured), reverse=True)

"""The game still plays as the committed catalogue says."""

from pathlib import Path

import pytest

from tools import catalogue
from wildlands.content.locations import DATA

FOLDER = Path(__file__).parent.parent / "files" / "catalogue"
ADVICE = "The game plays differently. If you meant it to, run `make catalogue` and commit the new files."
LONG = (pytest.mark.soak, pytest.mark.claim)
SCENARIOS = [
    pytest.param(path.stem, marks=LONG if path.parent.name == "missions" else ())
    for path in sorted((DATA / "scenarios").rglob("*.toml"))
]


def committed(name):
    return (FOLDER / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_scenario_is_fought_as_the_catalogue_says(scenario):
    expected = [line for line in committed(catalogue.FIGHTS_FILE) if line.startswith(f"{scenario},")]
    assert list(catalogue.scenario_lines(scenario)) == expected, ADVICE


@pytest.mark.soak
@pytest.mark.claim
def test_the_bot_plays_its_run_as_the_catalogue_says():
    assert catalogue.campaign_lines() == committed(catalogue.CAMPAIGN_FILE), ADVICE

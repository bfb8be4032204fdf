"""Every key that a writer may put in a condition is understood."""

import pytest

from tests.story import begin_run
from wildlands.campaign.story.conditions import holds, key_holds
from wildlands.content.kinds.script import Condition


@pytest.fixture(scope="module")
def run():
    return begin_run(at="bleen").journey


@pytest.mark.parametrize("key", Condition.model_fields)
def test_every_key_gets_an_answer(run, key):
    assert key_holds(run, Condition.model_construct(gathered="accord"), key) in (True, False)


def test_a_condition_holds_only_if_all_its_keys_do(run):
    assert holds(run, Condition.model_construct(at=("bleen",), day=1))
    assert not holds(run, Condition.model_construct(at=("bleen",), day=2))

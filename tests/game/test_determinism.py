import os
import subprocess
import sys

import pytest

from wildlands.content.locations import CHECKOUT

OTHER = os.environ.get("OTHER_PYTHON")


def digests(python, hash_seed, *amounts):
    words = [python, "-m", "tests.digests", *map(str, amounts)]
    environment = os.environ | {"PYTHONHASHSEED": str(hash_seed)}
    return subprocess.check_output(words, cwd=CHECKOUT, env=environment, text=True).splitlines()


@pytest.mark.soak
@pytest.mark.claim
def test_a_run_does_not_depend_on_the_hash_seed():
    first, second = (digests(sys.executable, hash_seed, 0, 1, 400) for hash_seed in (1, 2))
    assert first == second
    assert first[-1].startswith("run 0 401 ")


@pytest.mark.soak
@pytest.mark.parametrize("python", [sys.executable, OTHER], ids=["this", "other"])
def test_nothing_depends_on_the_hash_seed_or_the_python(python):
    if python is None:
        pytest.skip("set OTHER_PYTHON to a Python of another version that has the dependencies")
    assert digests(sys.executable, 1, 2, 3, 60_000) == digests(python, 2, 2, 3, 60_000)

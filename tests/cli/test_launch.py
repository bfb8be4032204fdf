"""What a launch costs."""

import subprocess
import sys


def test_a_launch_imports_nothing_slow_that_it_does_not_need():
    script = "import sys, wildlands.cli.commands.play; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"tomlkit", "PIL", "bs4", "rich"}.isdisjoint(imported)

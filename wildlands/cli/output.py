"""What the commands print in common."""

import json
import sys
from collections.abc import Iterable
from typing import Any

from wildlands.content.problems import Problem


def print_json(value: Any) -> None:
    print(json.dumps(value))


def warn(problems: Iterable[Problem]) -> None:
    for problem in problems:
        print(problem, file=sys.stderr)


def bar(share: float, width: int = 40) -> str:
    return "#" * round(share * width)

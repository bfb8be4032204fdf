"""The dice systems, one package each. A package is found by its name, and offers a `RULES` object.

A ruleset owns its character sheet, its gear, what a turn allows, how an attack resolves and what harm does. It knows
nothing of the AI, the campaign or the screen.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from wildlands.combat import ruleset as sten
from wildlands.sim.ruleset import Ruleset


@cache
def installed() -> dict[str, Ruleset]:
    found = (import_module(f"{__name__}.{package.name}").RULES for package in iter_modules(__path__) if package.ispkg)
    return {rules.id: rules for rules in (sten.RULES, *found)}

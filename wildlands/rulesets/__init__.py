"""The dice systems other than STEN, one package each. A package is found by its name, and offers a `RULES` object.

A ruleset owns its character sheet, its gear, what a turn allows, how an attack resolves and what harm does. It knows
nothing of the AI, the campaign or the screen.

All but `sten_classic` are built on `tabletop` and laid out alike. `definitions` is what a designer can write, `dice` is
the arithmetic, `attack` makes a plan of one attack, and `ruleset` answers the simulation. Start with `fringe`, which is
the smallest.
"""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from wildlands.combat import ruleset as sten
from wildlands.sim.ruleset import Ruleset


@cache
def installed() -> dict[str, Ruleset]:
    """Returns every ruleset by its id, with STEN first."""
    rulesets: dict[str, Ruleset] = {sten.RULES.id: sten.RULES}
    for module in iter_modules(__path__):
        if module.ispkg:
            rules = import_module(f"{__name__}.{module.name}").RULES
            rulesets[rules.id] = rules
    return rulesets

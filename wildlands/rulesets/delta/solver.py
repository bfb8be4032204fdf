"""The expected number of turns to a knock-out: an absorbing Markov chain over health and charge."""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from wildlands.core.grid.points import Floats, Mask
from wildlands.rulesets.delta.dice import Bolt, Screen, Volley, hit_odds, strike


def _leads_to(links: Mask, goals: Mask) -> Mask:
    """The states from which some chain of links reaches a goal."""
    while not np.array_equal(wider := goals | (links @ goals), goals):
        goals = wider
    return goals


@lru_cache(maxsize=2048)
def turns(volley: Volley, bolt: Bolt, screen: Screen, health: int) -> Floats:
    """Entry [health, charge]. It is infinite wherever the fight might never end.

    Health never rises, so each level of it is solved from those below. Only turns that do no damage keep to one level,
    and they make a small linear system over the charge.
    """
    size = screen.size + 1
    steps: dict[int, Floats] = defaultdict(lambda: np.zeros((size, size)))  # by damage done, from charge to charge
    for hits, chance in hit_odds(volley).items():
        for charge in range(size):
            lost, left = strike(hits, bolt, screen.protection, charge)
            steps[lost][charge, screen.recharged(left)] += chance
    idle = steps.pop(0, np.zeros((size, size)))
    can_hurt = np.asarray(sum(steps.values(), np.zeros((size, size))).any(axis=1))
    trapped = ~_leads_to(idle > 0, can_hurt)
    # With the trapped cut loose, the system can always be solved. Whatever leads to them is marked afterwards.
    lingering = np.linalg.inv(np.eye(size) - idle * ~trapped[:, None])
    expected, endless = np.zeros((health + 1, size)), np.zeros((health + 1, size), dtype=bool)
    for level in range(1, health + 1):
        onward = [(step, level - lost) for lost, step in steps.items() if lost < level]
        expected[level] = lingering @ sum((step @ expected[below] for step, below in onward), np.ones(size))
        if trapped.any():
            doomed = np.any([trapped, *((step > 0) @ endless[below] for step, below in onward)], axis=0)
            endless[level] = _leads_to(idle > 0, np.asarray(doomed))
    return np.where(endless, np.inf, expected)


def from_full(volley: Volley, bolt: Bolt, screen: Screen, health: int) -> float | None:
    """None if it may never end."""
    expected = float(turns(volley, bolt, screen, health)[health, screen.size])
    return expected if expected < np.inf else None

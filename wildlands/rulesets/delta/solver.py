"""The expected number of turns to a knock-out: an absorbing Markov chain over health and charge.

Health never rises, so each level of it is solved from those below. Only turns that do no damage keep to one level, and
they make a small linear system over the charge.
"""

from collections import defaultdict
from functools import lru_cache

import numpy as np

from wildlands.core.grid.points import Floats, Mask
from wildlands.rulesets.delta.dice import Bolt, Screen, Volley, hit_odds, strike


def _transitions(volley: Volley, bolt: Bolt, screen: Screen) -> dict[int, Floats]:
    """For each amount of damage, entry [before, after] is the chance that a turn does it and so changes the charge."""
    charges = screen.size + 1
    by_damage: dict[int, Floats] = defaultdict(lambda: np.zeros((charges, charges)))
    for hits, chance in hit_odds(volley).items():
        for charge in range(charges):
            damage, charge_left = strike(hits, bolt, screen.protection, charge)
            by_damage[damage][charge, screen.recharged(charge_left)] += chance
    return by_damage


def _can_reach(links: Mask, goals: Mask) -> Mask:
    """Returns the states from which some chain of links reaches a goal."""
    reached = goals
    while True:
        wider = reached | (links @ reached)
        if np.array_equal(wider, reached):
            return reached
        reached = wider


@lru_cache(maxsize=2048)
def turns(volley: Volley, bolt: Bolt, screen: Screen, health: int) -> Floats:
    """Returns the expected turns for each [health, charge]. It is infinite wherever the fight might never end."""
    charges = screen.size + 1
    damaging = _transitions(volley, bolt, screen)
    harmless = damaging.pop(0, np.zeros((charges, charges)))

    # A charge is safe if no run of turns from it ever does damage.
    can_be_hurt = np.zeros(charges, dtype=bool)
    for transition in damaging.values():
        can_be_hurt |= transition.any(axis=1)
    safe = ~_can_reach(harmless > 0, can_be_hurt)

    # With the safe charges cut loose, the system can always be solved. Whatever leads to them is marked afterwards.
    solvable = np.where(safe[:, None], 0.0, harmless)
    expected_visits = np.linalg.inv(np.eye(charges) - solvable)
    expected = np.zeros((health + 1, charges))
    for level in range(1, health + 1):
        this_turn_and_later = np.ones(charges)
        for damage, transition in damaging.items():
            if damage < level:
                this_turn_and_later += transition @ expected[level - damage]
        expected[level] = expected_visits @ this_turn_and_later

    if safe.any():
        expected[_endless(damaging, harmless, safe, health)] = np.inf
    return expected


def _endless(damaging: dict[int, Floats], harmless: Floats, safe: Mask, health: int) -> Mask:
    """Returns each [health, charge] from which the target might live to reach a safe charge."""
    endless = np.zeros((health + 1, len(safe)), dtype=bool)
    for level in range(1, health + 1):
        escapes = safe.copy()
        for damage, transition in damaging.items():
            if damage < level:
                escapes |= (transition > 0) @ endless[level - damage]
        endless[level] = _can_reach(harmless > 0, escapes)
    return endless


def from_full(volley: Volley, bolt: Bolt, screen: Screen, health: int) -> float | None:
    """Returns the expected turns from full health and a full shield, or None if the fight may never end."""
    expected = float(turns(volley, bolt, screen, health)[health, screen.size])
    return expected if expected < np.inf else None

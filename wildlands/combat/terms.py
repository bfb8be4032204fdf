"""What shots, blows and skill checks share in adding up a pool or a need.

Both are kept as terms, such as {"Rifles": 5, "wounds": -1}, so that a preview can show where each die came from.
"""

from wildlands.combat.tuning import StenTuning
from wildlands.core.body import HEAD, TORSO
from wildlands.sim.rows import Terms


def without_zeros(terms: Terms) -> Terms:
    """Drops the terms that make no difference, which would only crowd a preview."""
    return {label: value for label, value in terms.items() if value}


def tidy_pool(terms: Terms) -> Terms:
    """Tops a pool up to one die, and drops the terms that are 0."""
    terms["one die at least"] = max(0, 1 - sum(terms.values()))
    return without_zeros(terms)


def called_need(tuning: StenTuning, part: int) -> int:
    """What aiming at one body part adds to the need."""
    if part == TORSO:
        return 0
    return tuning.head_need if part == HEAD else tuning.limb_need


def joined(terms: Terms, *more: Terms) -> Terms:
    """Puts terms together. Two of one name are added up, since a source may be called anything."""
    found = dict(terms)
    for others in more:
        for label, value in others.items():
            found[label] = found.get(label, 0) + value
    return found

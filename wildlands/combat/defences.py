"""The receiving end of an attack: how hard someone is to hit, what covers them, and what they can take.

These are plain values, so whatever is worked out from them can be cached.
"""

from typing import NamedTuple

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import armor_on, pool
from wildlands.combat.effects import holdings
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.core.check import Pool
from wildlands.core.impact import Protection
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import grapples
from wildlands.sim.world import World


class Evasion(NamedTuple):
    """What someone has against shots, besides cover."""

    maneuvering: int
    counter: Pool  # to knock aside a gun on the next tile
    slips: float = 0.0  # the share of shots that their footwork sends wide
    shielded: bool = False  # by someone they hold
    attackers: tuple[tuple[str, int], ...] = ()  # the terms that their modifiers add to a shot at them


class Defences(NamedTuple):
    """All that an attack needs to know of its target. Protection and HP have one entry for each body part."""

    evasion: Evasion
    protection: tuple[Protection | None, ...]
    hp: tuple[int, ...]


@cached_per_entity
def defences_of(world: World, target: Entity) -> Defences:
    """Sums up the target as they are now, with their wounds and the wear on their armour."""
    hold = grapples.hold_of(world, target)
    totals = holdings.totals(world, target)
    slips = totals.slips
    # Slipping a shot takes someone on their feet, with no opponent and no gun in their hands.
    if slips and (hold != "free" or gun_in_hand(world, target) or world.get(target, Actor).stance == "prone"):
        slips = 0.0
    evasion = Evasion(
        maneuvering=world.get(target, Sheet).levels["maneuvering"],
        counter=pool(world, target, "counter"),
        slips=slips,
        shielded=hold == "clinch",
        attackers=tuple(totals.terms("attackers").items()),
    )
    protection = tuple(armor[1] if armor else None for armor in armor_on(world, target))
    return Defences(evasion, protection, tuple(world.get(target, Body).hp))

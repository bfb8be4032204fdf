"""A technique as a series of blows: one, a second try if the first fails, or a combo.

Pools and armour are fixed as a series begins, which is what lets its odds be exact.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.combat.defences import Defences
from wildlands.combat.melee import blows
from wildlands.combat.melee.blows import Blow
from wildlands.combat.melee.fighter import Fighter
from wildlands.combat.melee.techniques import Spot
from wildlands.combat.wounds import damage
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import OPPOSITE, Technique
from wildlands.core.body import HEAD, PARTS, after
from wildlands.core.impact import impact
from wildlands.core.volley import Spread

Hp = tuple[int, ...]
FallChance = Callable[[Sequence[int], Hp], float]  # of this damage to each part, for someone with this HP
# The chance that effects fell someone with this HP, after the blows at these places in a series have landed unturned.
Afterwards = Callable[[Hp, tuple[int, ...]], float]


class Forecast(NamedTuple):
    """The exact odds of a whole series."""

    penetrate: float
    felled: float  # Edge aside
    countered: float
    damage: Spread


class Series(NamedTuple):
    """The blows of one technique. A combo throws them all, and anything else stops at the first that lands."""

    move: Technique
    blows: tuple[Blow, ...]
    riposte: Blow | None  # None if the target cannot counter
    pulled: bool

    def blow(self, number: int, hits: int) -> Blow:
        """The blow at this place in the series, after that many have landed."""
        bonus = hits * self.move.momentum
        return self.blows[number].with_dice(bonus, "momentum") if bonus else self.blows[number]

    def hands_over(self, blow: Blow, hits: int) -> bool:
        """Whether a failure gives the momentum to the target. Dodging a combo that has any is always a counter."""
        has_momentum = hits > 0 and self.move.momentum > 0
        return has_momentum and blow.defence is not None and blow.defence.stat == "agility"

    def interrupted(self, blow: Blow, hits: int) -> float:
        """The chance that this blow fails so badly that the series ends."""
        if self.hands_over(blow, hits):
            return 1 - blow.chance()
        return blow.countered() if self.riposte else 0.0

    def chance(self) -> float:
        """The chance that at least one blow lands."""
        landed = 0.0
        still_trying = 1.0
        for blow in self.blows:
            landed += still_trying * blow.chance()
            still_trying *= max(0.0, 1 - blow.chance() - self.interrupted(blow, 0))
        return min(1.0, landed)


@lru_cache(maxsize=1024)
def series(
    content: Content,
    attacker: Fighter,
    target: Fighter,
    id: str,
    at: Spot,
    called: int | None = None,
    pulled: bool = False,
    answered: bool = True,
) -> Series:
    """Works out every blow of the technique `id`, and the target's counter if it can be `answered`."""
    move = content[Technique][id]
    if move.closes:
        at = at._replace(apart=1)
    blow_ids = move.blows or (id,)
    thrown = [blows.blow(content, attacker, target, blow_id, at, called, pulled) for blow_id in blow_ids]
    if not move.blows:
        # Each further try has one die fewer.
        retries = attacker.modifiers.total("retries", move)
        thrown += [thrown[0].with_dice(-retry, "another try") for retry in range(1, retries + 1)]
    riposte = None
    if answered and at.aware:
        their_spot = Spot(at.apart, OPPOSITE[at.hold])
        riposte = blows.riposte(content, target, attacker, thrown[0].move, their_spot)
    return Series(move, tuple(thrown), riposte, pulled)


class _Progress(NamedTuple):
    """How a series stands between two blows."""

    hits: int
    hp: Hp
    dealt: int
    penetrated: bool
    clean: tuple[int, ...] = ()  # the blows that were not turned; it is kept only if effects may fell


class _BlowOdds(NamedTuple):
    interrupted: float
    missed: float  # and the series goes on
    landings: dict[tuple[int, int, bool], float]  # by the part, the damage and whether it penetrated


def forecast(
    series: Series, target: Defences, fall_chance: FallChance, afterwards: Afterwards | None = None
) -> Forecast:
    """Follows every way that a series can go, blow by blow."""
    going = {_Progress(hits=0, hp=target.hp, dealt=0, penetrated=False): 1.0}
    standing: dict[_Progress, float] = defaultdict(float)  # the series is over, and the target is up
    fallen: dict[_Progress, float] = defaultdict(float)
    countered = 0.0
    for number, blow in enumerate(series.blows):
        odds_after = {hits: _blow_odds(series, number, hits, target) for hits in {now.hits for now in going}}
        following: dict[_Progress, float] = defaultdict(float)
        survivors = following if series.move.blows else standing  # Only a combo goes on after a hit.
        for now, chance in going.items():
            blow_odds = odds_after[now.hits]
            if series.riposte:
                countered += chance * blow_odds.interrupted
            standing[now] += chance * blow_odds.interrupted
            following[now] += chance * blow_odds.missed
            for (part, amount, went_through), share in blow_odds.landings.items():
                harm = [0] * len(PARTS)
                harm[part] = amount
                clean = (*now.clean, number) if afterwards and part == blow.part else now.clean
                hp = _hp_after(now.hp, harm, pulled=series.pulled)
                then = _Progress(now.hits + 1, hp, now.dealt + amount, now.penetrated or went_through, clean)
                falls = fall_chance(harm, now.hp)
                fallen[then] += chance * share * falls
                if falls < 1:
                    survivors[then] += chance * share * (1 - falls)
        going = following

    endings = [*standing.items(), *going.items()]
    felled = fsum(fallen.values())
    if afterwards:
        felled += fsum(chance * afterwards(end.hp, end.clean) for end, chance in endings)
    endings += fallen.items()
    penetrate = fsum(chance for end, chance in endings if end.penetrated)
    return Forecast(penetrate, felled, countered, _damage_spread(endings))


def _blow_odds(series: Series, number: int, hits: int, target: Defences) -> _BlowOdds:
    blow = series.blow(number, hits)
    landings: dict[tuple[int, int, bool], float] = defaultdict(float)
    for chance, part, grade in blow.landings():
        if blow.force:
            result = impact(blow.force, grade, target.protection[part], head=part == HEAD)
            landings[part, result.damage, result.penetrated] += chance
        else:
            landings[part, 0, False] += chance
    interrupted = series.interrupted(blow, hits)
    return _BlowOdds(interrupted, max(0.0, 1 - blow.chance() - interrupted), landings)


def _hp_after(before: Hp, harm: Sequence[int], *, pulled: bool) -> Hp:
    hp = after(before, harm)
    return tuple(damage.spared(before, hp) if pulled else hp)


def _damage_spread(endings: list[tuple[_Progress, float]]) -> Spread:
    spread: Spread = defaultdict(float)
    for end, chance in endings:
        spread[end.dealt] += chance
    return {dealt: chance for dealt, chance in sorted(spread.items()) if chance > 0}

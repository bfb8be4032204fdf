"""A technique as a series of blows: one, a second try if the first fails, or a combo.

Pools and armour are fixed as a series begins, which is what lets its odds be exact.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from wildlands.combat import modifiers
from wildlands.combat.melee import blows
from wildlands.combat.melee.blows import Blow, Spot
from wildlands.combat.melee.fighter import Fighter
from wildlands.combat.ranged.weapon_stats import Defences
from wildlands.combat.wounds import damage as wounds
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import OPPOSITE, Technique
from wildlands.core.body import HEAD, PARTS, after
from wildlands.core.impact import impact
from wildlands.core.volley import Spread

Hp = tuple[int, ...]


class Forecast(NamedTuple):
    penetrate: float
    felled: float  # Edge aside
    countered: float
    damage: Spread


class Series(NamedTuple):
    move: Technique
    blows: tuple[Blow, ...]
    riposte: Blow | None  # None if the target cannot counter
    pulled: bool

    def blow(self, number: int, hits: int) -> Blow:
        """The blow at this place in the series, after that many have landed."""
        bonus = hits * self.move.momentum
        return self.blows[number].with_dice(bonus, "momentum") if bonus else self.blows[number]

    def hands_over(self, blow: Blow, hits: int) -> bool:
        """Dodging a combo that has momentum ends it, and is always a counter."""
        return bool(hits * self.move.momentum and blow.defence and blow.defence.stat == "agility")

    def interrupted(self, blow: Blow, hits: int) -> float:
        """The chance that this blow fails so badly that the series ends."""
        return 1 - blow.chance() if self.hands_over(blow, hits) else blow.countered() if self.riposte else 0.0

    def chance(self) -> float:
        """That at least one blow lands."""
        going, landed = 1.0, 0.0
        for blow in self.blows:
            landed += going * blow.chance()
            going *= max(0.0, 1 - blow.chance() - self.interrupted(blow, 0))
        return min(1.0, landed)

    def forecast(self, target: Defences, fall_chance: Callable[[Sequence[int], Hp], float]) -> Forecast:
        """Follows every way that it can go. A state is the hits so far, the HP left, the damage and any piercing."""
        going: dict[tuple[int, Hp, int, bool], float] = {(0, target.hp, 0, False): 1.0}
        ended: dict[tuple[int, bool], float] = defaultdict(float)
        felled = countered = 0.0
        for number in range(len(self.blows)):
            following: dict[tuple[int, Hp, int, bool], float] = defaultdict(float)
            ways = {hits: self._ways(number, hits, target) for hits in {state[0] for state in going}}
            for state, chance in going.items():
                hits, hp, dealt, pierced = state
                stopped, missed, landings = ways[hits]
                countered += chance * stopped * (self.riposte is not None)
                ended[dealt, pierced] += chance * stopped
                following[state] += chance * missed
                for (part, amount, through), share in landings.items():
                    damage = [amount * (index == part) for index in range(len(PARTS))]
                    falls = 1.0 if "submit" in self.blows[number].move.effects else fall_chance(damage, hp)
                    stops = falls if self.move.blows else 1.0
                    felled += chance * share * falls
                    ended[dealt + amount, pierced or through] += chance * share * stops
                    if stops < 1:
                        left = tuple(wounds.spared(hp, after(hp, damage)) if self.pulled else after(hp, damage))
                        following[hits + 1, left, dealt + amount, pierced or through] += chance * share * (1 - stops)
            going = following
        for (_, _, dealt, pierced), chance in going.items():
            ended[dealt, pierced] += chance
        spread: Spread = defaultdict(float)
        for (dealt, _), chance in sorted(ended.items()):
            spread[dealt] += chance
        penetrate = fsum(chance for (_, pierced), chance in ended.items() if pierced)
        return Forecast(penetrate, felled, countered, {dealt: p for dealt, p in spread.items() if p > 0})

    def _ways(
        self, number: int, hits: int, target: Defences
    ) -> tuple[float, float, dict[tuple[int, int, bool], float]]:
        """The chances that one blow ends the series, that it only misses, and that it does each damage."""
        blow, landings = self.blow(number, hits), defaultdict[tuple[int, int, bool], float](float)
        for chance, part, grade in blow.landings():
            result = blow.force and impact(blow.force, grade, target.protection[part], head=part == HEAD)
            landings[(part, result.damage, result.penetrated) if result else (part, 0, False)] += chance
        stopped = self.interrupted(blow, hits)
        return stopped, max(0.0, 1 - blow.chance() - stopped), landings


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
    move = content[Technique][id]
    at = at._replace(apart=1) if move.closes else at
    thrown = [blows.blow(content, attacker, target, each, at, called, pulled) for each in move.blows or (id,)]
    retries = 0 if move.blows else modifiers.total(content, attacker.sources, "retries", id)
    thrown += [thrown[0].with_dice(-1 - number, "another try") for number in range(retries)]
    theirs = Spot(at.apart, OPPOSITE[at.hold])
    riposte = blows.riposte(content, target, attacker, thrown[0].move, theirs) if answered and at.aware else None
    return Series(move, tuple(thrown), riposte, pulled)

"""All that lies on known bodies and in known heaps, as one list with the best first."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, get_args

from wildlands.campaign.economy import junk
from wildlands.campaign.party import appraisal, loads
from wildlands.campaign.party.appraisal import Grade, Verdict
from wildlands.campaign.run import Run
from wildlands.content.kinds.gear import Ammo, Weapon
from wildlands.game.view import things
from wildlands.game.view.figures import Heap, Thing
from wildlands.sim import kit as kits
from wildlands.sim.components import Item

_RANKS: tuple[Grade, ...] = get_args(Grade)


class Source(NamedTuple):
    """One item on the ground."""

    heap: Heap
    item: Item
    only_its_rounds: bool = False


class Spoil(NamedTuple):
    """One line of the list: a weapon, a piece of armour, or all that there is of one kind of round or supply."""

    thing: Thing
    amount: int
    weight: float
    worth: float  # at list price
    verdict: Verdict
    is_new: bool  # nobody of the party has one
    rival: Thing | None  # what it would take the place of
    sources: list[Source]
    caliber: str | None  # of a gun, or of rounds


class Haul:
    """Answers questions about what the party could take, carry and sell. It is good for one frame."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @cached_property
    def room(self) -> float:
        """The kilograms that the hero could pick up before anyone of the party was slowed."""
        return loads.room(self._run)

    @cached_property
    def junk(self) -> list[Item]:
        """What selling the junk would sell. There must be a shop open."""
        return junk.for_sale(self._run)

    def spoils(self, heaps: Sequence[Heap]) -> list[Spoil]:
        """Returns all that these heaps hold, the best first."""
        return _list_spoils(self._run, heaps)


def _list_spoils(run: Run, heaps: Sequence[Heap]) -> list[Spoil]:
    """Returns what the heaps hold. The rounds in their guns are listed with the loose ones."""
    content = run.content
    lines: dict[object, tuple[Thing, list[tuple[Source, int]]]] = {}

    def add(thing: Thing, source: Source, count: int) -> None:
        key = thing.item.id if thing.item.kind in ("ammo", "supply") else (thing.owner, thing.slot)
        _, sources = lines.setdefault(key, (thing, []))
        sources.append((source, count))

    for heap in heaps:
        for thing in things.carried_by(run.world, heap.id):
            if kits.is_mounted(content, thing.item):
                continue
            add(thing, Source(heap, thing.item), thing.item.count)
            for load in dict.fromkeys(thing.item.rounds):
                rounds = things.sample(content, load)
                add(rounds, Source(heap, thing.item, only_its_rounds=True), thing.item.rounds.count(load))

    verdicts = appraisal.appraise(run, [thing.item for thing, _ in lines.values()])
    spoils = [_spoil(run, *line, verdict) for line, verdict in zip(lines.values(), verdicts, strict=True)]
    return sorted(spoils, key=_rank)


def _spoil(run: Run, thing: Thing, sources: list[tuple[Source, int]], verdict: Verdict) -> Spoil:
    item = thing.item
    gear = kits.definition(run.content, item)
    count = sum(number for _, number in sources)
    in_use = things.carried_by(run.world, verdict.user or run.hero)
    return Spoil(
        thing=thing,
        amount=count,
        weight=kits.weight(run.content, item) / item.count * count,
        worth=kits.stats(run.content, item).worth * count,
        verdict=verdict,
        is_new=not run.carried(item.id),
        rival=things.replaced_by(run.content, thing, in_use),
        sources=[source for source, _ in sources],
        caliber=gear.caliber if isinstance(gear, Weapon | Ammo) else None,
    )


def _rank(spoil: Spoil) -> tuple[int, bool, float]:
    """New things go before the everyday ones. Junk goes by what it would fetch for its weight."""
    grade = spoil.verdict.grade
    if grade == "junk":
        return _RANKS.index(grade), False, -spoil.worth / max(spoil.weight, 0.1)
    if grade in ("useful", "other"):
        return _RANKS.index("useful"), not spoil.is_new, -spoil.worth
    return _RANKS.index(grade), False, -spoil.worth

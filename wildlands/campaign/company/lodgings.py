"""Which companions a run has, and the town in which each is found.

A run notes only what its deal decided. Anyone of whom it says nothing is in the first of their towns.
So a run that had no deal keeps everyone, and a companion who is added later can still be met.
"""

from wildlands.campaign.run import Run
from wildlands.content.kinds.people import Companion
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance

_NOWHERE = ""
_FIGHTERS_AT_THE_START = 2  # With the hero, they make a party of three.


def deal(run: Run) -> None:
    """Lodges two who can fight in the town nearest to the start, and the rest of the run's companions at home."""
    dice = Dice(run.campaign.seed, "companions")
    pack = [companion for companion in run.content[Companion].values() if companion.towns]
    pack.sort(key=lambda _: dice.fraction())
    first_town = _first_town(run, pack)
    fighters = [companion for companion in pack if companion.eager and first_town in companion.towns]
    first_friends = fighters[:_FIGHTERS_AT_THE_START]
    others = [companion for companion in pack if companion not in first_friends]
    room = max(0, run.society.companions_dealt - len(first_friends))

    lodgings = run.campaign.party.lodgings
    lodgings.update({companion.id: first_town for companion in first_friends})
    lodgings.update({companion.id: _NOWHERE for companion in others[room:]})
    if first_friends and first_friends[0].eager:
        run.campaign.story.flags[first_friends[0].eager] = run.campaign.day


def _first_town(run: Run, pack: list[Companion]) -> str:
    """The nearest town in which anyone who can fight may be lodged."""
    possible = {town for companion in pack if companion.eager for town in companion.towns}
    start = run.campaign.location.cell
    distances = {town.id: distance(start, cell) for cell, town in run.towns.items() if town.id in possible}
    return min(distances, key=distances.__getitem__, default=_NOWHERE)


def town_of(run: Run, companion: Companion) -> str | None:
    """The id of the town where a companion is first found. It is None if they are not in the run, or have no towns."""
    lodged = run.campaign.party.lodgings.get(companion.id)
    if lodged == _NOWHERE or not companion.towns:
        return None
    return lodged if lodged in companion.towns else companion.towns[0]


def is_elsewhere(run: Run, template_id: str, place_id: str) -> bool:
    """Whether someone who is cast in a place is left out of it, because the run has them in another or not at all."""
    companion = run.content[Companion].get(template_id)
    if companion is None or place_id not in companion.towns:
        return False
    return town_of(run, companion) != place_id


def for_hire(run: Run) -> list[tuple[Companion, str]]:
    """Those who have never joined the party and still could, each with the id of their town."""
    waiting = []
    for companion in run.content[Companion].values():
        town_id = town_of(run, companion)
        if town_id and companion.id not in run.campaign.story.fates:
            waiting.append((companion, town_id))
    return waiting

"""What a choice on the road, or about prisoners, is sure to cost or bring, in the few words that go before it."""

from wildlands.campaign.run import Run
from wildlands.campaign.story.conditions import whose
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import Choice


def of_choice(run: Run, choice: Choice, pay: int) -> tuple[str, ...]:
    """Returns the time that it takes, and for prisoners also the pay and the standing. An event keeps its surprises."""
    terms = []
    if choice.hours:
        terms.append(f"{choice.hours:g} h")
    if choice.prisoners:
        if pay:
            terms.append(f"+{pay} {find_gear(run.content, run.society.money).name}")
        for owner, change in choice.standing.items():
            owner_id = whose(run, owner) or ""
            entry = run.content[Town].get(owner_id) or run.content[Faction][owner_id]
            terms.append(f"{entry.name} {change:+}")
    return tuple(terms)

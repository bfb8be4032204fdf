"""What days on the road do to companions: they warm to each other or wear on each other, and they confide."""

from wildlands.campaign.events import Told
from wildlands.campaign.party import companions
from wildlands.campaign.run import Run
from wildlands.campaign.state import Tie
from wildlands.campaign.story import effects
from wildlands.content.kinds.people import Companion, Template
from wildlands.content.kinds.story import Quest
from wildlands.sim.components import Entity


def take_the_roll(run: Run) -> None:
    """Notes who has joined, and who has died."""
    today = run.campaign.day
    party = run.campaign.party
    for companion_id in list(party.ties):
        if run.campaign.story.fates.get(companion_id) == "dead":
            del party.ties[companion_id]
            party.last_loss = today
    for member in companions.companions(run):
        party.ties.setdefault(run.id_of(member), Tie(joined=today, weighed=today))


def keep_company(run: Run) -> None:
    """Lets the companions' days together tell, if the party is on the overworld."""
    if not run.campaign.location.travelling or run.campaign.conversation:
        return
    members = companions.companions(run)
    for member in members:
        _weigh_company(run, member)
    _let_one_confide(run, members)


def friends(run: Run, companion: Companion) -> list[str]:
    """The ids of those in the party whom a companion likes."""
    present = map(run.id_of, companions.companions(run))
    return [other for other in present if other in companion.likes]


def irritants(run: Run, companion: Companion) -> list[str]:
    """The ids of those in the party with whom a companion bickers. There are none once their own quest is done."""
    if _is_at_peace(run, companion):
        return []
    present = map(run.id_of, companions.companions(run))
    return [other for other in present if other in companion.bickers]


def _is_at_peace(run: Run, companion: Companion) -> bool:
    progress = run.campaign.story.quests.get(companion.quest or "")
    if progress is None or progress.lost or companion.quest is None:
        return False
    return run.content[Quest][companion.quest].stages[progress.stages[-1]].end == "done"


def days_with_the_party(run: Run, companion_id: str) -> int:
    """How many days ago a companion first joined."""
    return run.campaign.day - run.campaign.party.ties[companion_id].joined


def _weigh_company(run: Run, member: Entity) -> None:
    """A friend makes up for a quarrel. Bickering alone never drives anyone out."""
    society = run.society
    companion = companions.entry_of(run, member)
    tie = run.campaign.party.ties[companion.id]
    if run.campaign.day < tie.weighed + society.bond_days:
        return
    tie.weighed = run.campaign.day
    liked = _names_of_old_hands(run, friends(run, companion))
    disliked = _names_of_old_hands(run, irritants(run, companion))
    loyalty = run.campaign.party.loyalty.get(companion.id, 0)
    if len(liked) > len(disliked) and loyalty < society.fond_at:
        companions.change_loyalty(run, member, 1, f"the company of {liked[0]}")
    elif len(disliked) > len(liked) and loyalty - 1 > society.quits_at:
        companions.change_loyalty(run, member, -1, f"bickering with {disliked[0]}")


def _names_of_old_hands(run: Run, companion_ids: list[str]) -> list[str]:
    long_known = [other for other in companion_ids if days_with_the_party(run, other) >= run.society.bond_days]
    return [run.content[Template][other].name for other in long_known]


def _let_one_confide(run: Run, members: list[Entity]) -> None:
    """No more than one quest is confided in a day, so that each is noticed."""
    party = run.campaign.party
    if party.confided_on == run.campaign.day:
        return
    for member in members:
        companion = companions.entry_of(run, member)
        if companion.quest is None or companion.quest in run.campaign.story.quests:
            continue
        if days_with_the_party(run, companion.id) >= run.society.confides_after:
            party.confided_on = run.campaign.day
            if companion.confides:
                run.emit(Told(companion.confides, run.name_of(member)))
            first_stage = next(iter(run.content[Quest][companion.quest].stages))
            effects.enter(run, companion.quest, first_stage)
            return

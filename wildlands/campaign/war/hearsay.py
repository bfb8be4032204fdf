"""What the party has yet to hear of: the army, and each way to win.

A run notes only what is still unheard. So one that began in peace, or before any of this was kept, knows it all.
"""

from wildlands.campaign.events import Told
from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import march
from wildlands.content.kinds.war import Ending


def begin_ignorant(run: Run) -> None:
    """Makes a new run unaware of all that its data says must be heard of."""
    war = run.campaign.war
    war.is_unheard_of = run.war.known is not None
    war.unheard_ways = [ending.id for ending in run.content[Ending].values() if ending.won and ending.rumour]


def is_known(run: Run, ending: Ending) -> bool:
    """Whether the journal may show an ending."""
    return ending.id not in run.campaign.war.unheard_ways


def catch_up(run: Run) -> None:
    """Notes, and tells of, whatever the story has now made known."""
    war = run.campaign.war
    if war.is_unheard_of and (holds(run, run.war.known) or march.has_marched(run) or war.scouted):
        hear_of_the_army(run)
    for ending_id in list(war.unheard_ways):
        ending = run.content[Ending][ending_id]
        if _is_begun(run, ending) or (ending.known and holds(run, ending.known)):
            hear_of(run, ending)


def _is_begun(run: Run, ending: Ending) -> bool:
    return any(dealing.in_play(run, quest_id) in run.campaign.story.quests for quest_id in ending.quests)


def hear_of_the_army(run: Run) -> None:
    """Starts the count of days, unless it has been started."""
    if run.campaign.war.is_unheard_of:
        run.campaign.war.is_unheard_of = False
        run.emit(Told(run.war.news))


def hear_of(run: Run, ending: Ending) -> None:
    """Puts a way to win in the journal. Nobody can hear how to end the war without hearing of the war."""
    hear_of_the_army(run)
    run.campaign.war.unheard_ways.remove(ending.id)
    run.emit(Told(f"Your journal has a new way to win: {ending.name}."))

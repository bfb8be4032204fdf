"""Breaking things in a town is a crime, and so is hurting its people by doing so."""

from collections.abc import Sequence

from wildlands.campaign.run import Run
from wildlands.campaign.story import reputation
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.places import Town
from wildlands.sim.components import Entity
from wildlands.sim.events import AttackedTile, Broke, Event, Hurt, WentOff


def answer(run: Run, happened: Sequence[Event]) -> None:
    """One act is one crime, however much it breaks. Cover that wears away in a gunfight is none."""
    if not isinstance(run.inside, Town):
        return
    broken = [event for event in happened if isinstance(event, Broke) and event.by in run.party]
    took_aim = any(isinstance(event, AttackedTile) and event.actor in run.party for event in happened)
    blew_up = bool(broken) and any(isinstance(event, WentOff) and event.violent for event in happened)
    if not (took_aim or blew_up):
        return
    if victims := _townspeople_hurt(run, happened):
        wronged = run.campaign.location.wronged
        wronged += [victim for victim in victims if victim not in wronged]
        cause = f"the wounding of {run.name_of(victims[0])}"
        reputation.commit_crime(run, run.society.wounding, cause, victim=victims[0], botched=True)
    elif broken:
        cause = f"the broken {run.content[Tile][broken[0].tile].name}"
        reputation.commit_crime(run, run.society.vandalism, cause)


def _townspeople_hurt(run: Run, happened: Sequence[Event]) -> list[Entity]:
    hurt = dict.fromkeys(event.actor for event in happened if isinstance(event, Hurt))
    strangers = [person for person in hurt if person in run.world and person not in run.party]
    return [person for person in strangers if not run.world.hostile(person, run.hero)]

"""What could be done to the party's weapons and armour, and what would come of it."""

from msgspec.structs import replace

from wildlands.campaign.economy import smithing, trade
from wildlands.campaign.economy.smithing import Job
from wildlands.campaign.run import Run
from wildlands.game.view import things
from wildlands.game.view.figures import Thing
from wildlands.sim.components import Kit
from wildlands.sim.systems import gear

__all__ = ["Job", "Workshop"]


class Workshop:
    """The jobs of the smith whose shop is open, or else those that the party could try themselves."""

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def has_smith(self) -> bool:
        """Whether a shop is open that has a smith."""
        return trade.smith(self._run) is not None

    @property
    def scrap_id(self) -> str:
        """The id of what the party's own work uses up."""
        return self._run.society.scrap

    def things(self) -> list[Thing]:
        """Returns the weapons and armour of the whole party. What is in use comes first, and then weapons do."""
        carried = [thing for member in self._run.party for thing in things.carried_by(self._run.world, member)]
        arms = [thing for thing in carried if thing.item.kind in ("weapon", "armor")]
        return sorted(arms, key=lambda thing: (not thing.item.equipped, thing.item.kind != "weapon"))

    def jobs(self, thing: Thing) -> list[Job]:
        """Returns all that could be done to a thing."""
        return smithing.jobs(self._run, thing.owner, thing.slot)

    def afterwards(self, thing: Thing, job: Job) -> Thing:
        """Returns a copy of a thing, as it would be once a job was done."""
        item = replace(thing.item, rounds=list(thing.item.rounds))
        gear.alter(self._run.content, Kit(), item, job.result)
        return things.thing_of(self._run.content, thing.owner, thing.slot, item)

    def donor(self, job: Job) -> Thing | None:
        """Returns the thing that a job would break up, if there is one."""
        carried = things.carried_by(self._run.world, self._run.hero)
        return next((thing for thing in carried if thing.slot == job.order.donor), None)

"""Has the bot finish each quest by its journal, with the fights made safe.

python -m tools.quests the_leak --seeds 20

The bot walks, searches, opens locks, takes stairs and talks by the player's own commands. Each enemy that it would
have to fight is knocked out instead. So this shows that a quest can be finished, and nothing of how hard that is.
"""

import argparse
import sys
from pathlib import Path

from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.places import Site, outermost
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.game import data, runs
from wildlands.game.saves.recording import RunOrigin
from wildlands.lab.bot import batch
from wildlands.lab.bot.planning.agenda import Agenda
from wildlands.lab.bot.planning.leads import Lead, cheapest, unless_done
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.player import Player
from wildlands.lab.bot.seat import Over, Seat, Stuck
from wildlands.sim.commands import Command
from wildlands.sim.components import Awareness
from wildlands.sim.events import Fell
from wildlands.sim.systems import dying, rounds

_BACKGROUND = "gunslinger"
_FROM_EARLIER_QUESTS = {"haunting_rest": ("loreshone_key",)}
_PURSE = "tin=600"  # some quests are errands to a market
_MOST_COMMANDS = 8000
_MOST_DAYS = 20


class _Ended(Exception):
    """The quest has come to one of its ends."""


class _SafeSeat(Seat):
    """A seat at which no fight is ever fought."""

    def do(self, command: Command) -> bool:
        """Gives a command, and then knocks out every enemy who is in view or has been roused."""
        was_given = super().do(command)
        self._fell_enemies()
        return was_given

    def _fell_enemies(self) -> None:
        run = self.game.journey
        assert run
        world = run.world
        enemies = [] if run.campaign.conversation else world.enemies_of(run.hero)
        for enemy in enemies:
            if enemy in self.game.known or world.get(enemy, Awareness).alertness == "alert":
                dying.knock_out(world, enemy, "down")
                world.emit(Fell(enemy, dying=False))
        if not all(map(world.is_up, enemies)):
            rounds.resume(world)
            self.game.witness(run.process_events(run.drain()), moved=run.world is not world)
            self.wait()


class _OneQuest(Agenda):
    """Makes for any good end of one quest, by way of every stage that it can reach at a generated site."""

    def __init__(self, seat: Seat, quest: Quest) -> None:
        super().__init__(seat, None)
        self._quest = quest

    def choose(self, planner: Planner) -> Lead | None:
        """Raises `_Ended` once the quest is over, or `Stuck` once it has taken too long."""
        quest = self._quest
        progress = self._seat.campaign.quests[quest.id]
        if progress.lost or quest.stages[progress.stages[-1]].end:
            raise _Ended
        if self._seat.campaign.day > _MOST_DAYS:
            raise Stuck(f"{_MOST_DAYS} days have passed")
        content = self._seat.content
        good_ends = {name for name, stage in quest.stages.items() if stage.end == "done"}
        onward = dict.fromkeys(way.goal for way in plot.exits(content, quest.id)[progress.stages[-1]])
        hopeful = [name for name in onward if good_ends & {name, *plot.beyond(content, quest.id, name)}]
        planner = planner.by_the_journal(quest.id)
        leads = (unless_done(planner.toward(("stage", f"{quest.id}.{name}"))) for name in hopeful)
        lead = cheapest(leads)
        if lead and lead.is_a_secret:
            raise Stuck(f"the journal does not point to the next step, which is to {lead.kind}: {lead.subject}")
        return lead


def starting_stages(content: Content) -> list[str]:
    """Returns, as `QUEST.STAGE`, the first stage of each quest, and its first at each generated site that it leads to.

    Sites that lie within one place count as one, since the quest goes on through them.
    """
    generated = {site.id for site in content[Site].values() if site.generated}
    first: dict[tuple[str, str], str] = {}
    for quest in content[Quest].values():
        first[quest.id, ""] = f"{quest.id}.{next(iter(quest.stages))}"
        for name, stage in quest.stages.items():
            to_clear = [id for transition in stage.next for id in transition.when.cleared]
            for id in generated.intersection([stage.at, *to_clear]):
                first.setdefault((quest.id, outermost(content, id)), f"{quest.id}.{name}")
    return list(dict.fromkeys(first.values()))


def fault(content: Content, stage: str, seed: int) -> str | None:
    """Begins a run at a stage, and plays on. Returns why the quest was not finished, if it was not."""
    quest = content[Quest][stage.partition(".")[0]]
    level = content.tuning(GrowthTuning).level_cap
    gear = (_PURSE, *_FROM_EARLIER_QUESTS.get(quest.id, ()))
    game = runs.begin(content, RunOrigin(seed, "Walker", _BACKGROUND, stages=(stage,), level=level, gear=gear))
    game.recording = None
    assert game.journey
    game.journey.campaign.war.taken += quest.when.taken if quest.when else ()
    seat = _SafeSeat(game, batch.playbook_for(content, content[Background][_BACKGROUND], seed), spare=False)
    seat.most_commands = _MOST_COMMANDS
    player = Player(seat)
    player.dabbles = False
    player.agenda = _OneQuest(seat, quest)
    try:
        player.play()
    except (Stuck, Over) as reason:
        if game.outcome and game.outcome.won:
            return None
        return f"at {seat.campaign.quests[quest.id].stages[-1]}: {str(reason) or 'the run ended'}"
    except _Ended:
        progress = seat.campaign.quests[quest.id]
        is_done = not progress.lost and quest.stages[progress.stages[-1]].end == "done"
        return None if is_done else f"it failed: {progress.lost or progress.stages[-1]}"


def main() -> int:
    """Reports each stage, with the seeds from which its quest was not finished."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quests", nargs="*", metavar="QUEST", help="by default, all")
    parser.add_argument("--seeds", type=int, default=20, metavar="N")
    parser.add_argument("--data", type=Path, action="append", default=[], metavar="FOLDER", help="a mod")
    options = parser.parse_args()
    content = data.content(options.data)
    quest_of = {stage: stage.partition(".")[0] for stage in starting_stages(content)}
    for id in set(options.quests) - set(quest_of.values()):
        parser.error(f"there is no quest '{id}'")
    status = 0
    for stage, quest in quest_of.items():
        if options.quests and quest not in options.quests:
            continue
        faults = {seed: found for seed in range(options.seeds) if (found := fault(content, stage, seed))}
        print(f"{stage}: finished on {options.seeds - len(faults)} of {options.seeds} seeds")
        for seed, found in faults.items():
            print(f"  seed {seed}, {found}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

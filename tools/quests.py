"""Has the bot finish each quest by its journal, with the fights made safe.

python -m tools.quests the_leak --seeds 20

Each quest is played on that many seeds, and then on as many more as it takes to play every chance of each lot that the
quest depends on. `wildlands play --seed N --stage QUEST` begins a run that draws the same.

The bot walks, searches, opens locks, takes stairs and talks by the player's own commands. Each enemy that it would
have to fight is knocked out instead. So this shows that a quest can be finished, and nothing of how hard that is.
"""

import argparse
import sys
from collections import defaultdict
from functools import lru_cache
from itertools import count
from pathlib import Path

from wildlands.campaign.story import run_variants
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.fields import Fields
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Cast, Site, Town, outermost
from wildlands.content.kinds.script import Condition
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.tuning import GrowthTuning
from wildlands.content.kinds.war import RunVariant
from wildlands.game import data, runs
from wildlands.game.saves.recording import RunOrigin
from wildlands.lab.bot import batch
from wildlands.lab.bot.chores import Chores
from wildlands.lab.bot.planning.agenda import Agenda
from wildlands.lab.bot.planning.leads import Lead, cheapest, unless_done, unless_secret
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
_MOST_COMMANDS = 12000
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


class _NoSpending(Chores):
    """Does no shopping or hiring, which would spend the purse that the quest may need."""

    def errand(self, planner: Planner) -> Lead | None:
        """Only a wound is seen to, since a hurt hero will go nowhere else."""
        if self._seat.place not in self._seat.content[Town]:
            return None
        return self._see_a_doctor(planner) or self._rest(planner)


class _OneQuest(Agenda):
    """Makes for any good end of one quest, by way of every stage that it can reach at a generated site."""

    def __init__(self, seat: Seat, quest: Quest) -> None:
        gathers = (way.when.gathered for stage in quest.stages.values() for way in stage.next if way.when.gathered)
        super().__init__(seat, next(gathers, None))
        self._quest = quest

    def choose(self, planner: Planner) -> Lead | None:
        """Raises `_Ended` once the quest is over, or `Stuck` once it has taken too long."""
        quest = self._quest
        progress = self._seat.campaign.quests[quest.id]
        if progress.lost or quest.stages[progress.stages[-1]].end:
            raise _Ended
        if self._seat.campaign.day > _MOST_DAYS:
            raise Stuck(f"{_MOST_DAYS} days have passed")
        if any(way.when.gathered for way in quest.stages[progress.stages[-1]].next):
            return super().choose(planner)  # Towns are won as they are in a whole run.
        content = self._seat.content
        good_ends = {name for name, stage in quest.stages.items() if stage.end == "done"}
        onward = dict.fromkeys(way.goal for way in plot.exits(content, quest.id)[progress.stages[-1]])
        hopeful = [name for name in onward if good_ends & {name, *plot.beyond(content, quest.id, name)}]
        planner = planner.by_the_journal(quest.id)
        leads = {name: unless_done(planner.toward(("stage", f"{quest.id}.{name}"))) for name in hopeful}
        # Giving up or selling out at once is often cheapest, and would leave the rest of the quest unplayed.
        going_on = cheapest(lead for name, lead in leads.items() if not quest.stages[name].end)
        lead = unless_secret(going_on) or cheapest(leads.values())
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


def lots_of(content: Content, quest_id: str) -> list[RunVariant]:
    """Returns the lots that a quest depends on. One that only decides whether it is on offer is left out."""
    when = content[Quest][quest_id].when
    opening_flags = set(when.flag) if when else set()
    flags_read = _flags_read(content)[quest_id]
    lots = []
    for lot in content[RunVariant].values():
        flags = {flag for chance in lot.chances for flag in chance.set}
        if flags & flags_read and not flags & opening_flags:
            lots.append(lot)
    return lots


@lru_cache(maxsize=1)
def _flags_read(content: Content) -> dict[str, set[str]]:
    """For each quest, the flags asked for by it, by the talks that name it, by their speakers, and at its sites."""
    flags: dict[int, set[str]] = defaultdict(set)  # by the identity of an entry
    entries: dict[str, list[Fields]] = {
        quest.id: [quest, *_cast_of(content, quest)] for quest in content[Quest].values()
    }
    for entry, _, piece in plot.pieces(content):
        if isinstance(piece, Condition):
            flags[id(entry)].update(flag for part in piece.parts() for flag in part.flag)
        if isinstance(entry, Talk):
            speakers = [content[Template][who] for who in entry.who if who in content[Template]]
            for stage in piece.stage:
                entries[stage.partition(".")[0]] += [entry, *speakers]
    return {quest_id: {flag for entry in own for flag in flags[id(entry)]} for quest_id, own in entries.items()}


def _cast_of(content: Content, quest: Quest) -> list[Template]:
    """Everyone who may be at the sites to which a quest sends the party."""
    sites = {stage.at for stage in quest.stages.values() if stage.at and stage.at in content[Site]}
    ids = [cast.who for cast in content[Cast].values() if cast.place in sites]
    for site in sites:
        ids += content[Map][content[Site][site].map].people.values()
    return [content[Template][who] for who in ids if who in content[Template]]


def seeds_for(content: Content, stage: str, at_least: int) -> list[int]:
    """Returns the first so many seeds, and then each later one that draws a chance which has not been played.

    Variants are played from a quest's first stage alone, since a later stage may belong to only one of them.
    """
    quest_id, _, label = stage.partition(".")
    is_first = label == next(iter(content[Quest][quest_id].stages))
    lots = lots_of(content, quest_id) if is_first else []
    unplayed = {(lot.id, index) for lot in lots for index, chance in enumerate(lot.chances) if chance.weight}
    seeds: list[int] = []
    for seed in count():
        if len(seeds) >= at_least and not unplayed:
            break
        drawn = {(lot.id, run_variants.chance_drawn(seed, lot)) for lot in lots}
        if seed < at_least or drawn & unplayed:
            seeds.append(seed)
            unplayed -= drawn
    return seeds


def fault(content: Content, stage: str, seed: int) -> str | None:
    """Begins a run at a stage, and plays on. Returns why the quest was not finished, if it was not."""
    quest = content[Quest][stage.partition(".")[0]]
    level = content.tuning(GrowthTuning).level_cap
    gear = (_PURSE, *_FROM_EARLIER_QUESTS.get(quest.id, ()))
    game = runs.begin(content, RunOrigin(seed, "Walker", _BACKGROUND, stages=(stage,), level=level, gear=gear))
    game.recording = None
    assert game.journey
    seat = _SafeSeat(game, batch.playbook_for(content, content[Background][_BACKGROUND], seed), spare=False)
    seat.most_commands = _MOST_COMMANDS
    player = Player(seat)
    player.dabbles = False
    player.chores = _NoSpending(seat, player.legs, player.memory)
    player.agenda = _OneQuest(seat, quest)
    try:
        player.play()
    except (Stuck, Over) as reason:
        if game.outcome and game.outcome.won:
            return None
        return f"at {seat.campaign.quests[quest.id].stages[-1]}: {game.outcome.title if game.outcome else reason}"
    except _Ended:
        progress = seat.campaign.quests[quest.id]
        is_done = not progress.lost and quest.stages[progress.stages[-1]].end == "done"
        return None if is_done else f"it failed: {progress.lost or progress.stages[-1]}"


def main() -> int:
    """Reports each stage, with the seeds from which its quest was not finished."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("quests", nargs="*", metavar="QUEST", help="by default, all")
    parser.add_argument("--seeds", type=int, default=20, metavar="N", help="the fewest seeds for each quest")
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
        seeds = seeds_for(content, stage, options.seeds)
        faults = {seed: found for seed in seeds if (found := fault(content, stage, seed))}
        print(f"{stage}: finished on {len(seeds) - len(faults)} of {len(seeds)} seeds", flush=True)
        for seed, found in faults.items():
            print(f"  seed {seed}, {found}")
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())

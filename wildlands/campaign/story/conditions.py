"""Whether a condition holds. The keys that a writer may use are the fields of `content.kinds.script.Condition`."""

from wildlands.campaign.places.people import people_named
from wildlands.campaign.run import Run
from wildlands.campaign.story import dealing
from wildlands.campaign.war import march, unrest
from wildlands.combat.character.components import Body, Sheet
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import HERE, THEM, Condition
from wildlands.content.kinds.story import PRISONER, Quest
from wildlands.content.kinds.war import Ending
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Goal, Kit
from wildlands.sim.systems import objectives

_REFUGEES_MET_WITHIN = 2  # cells


def holds(run: Run, when: Condition | None, speaker: Entity | None = None) -> bool:
    """Whether every key of a condition holds. Having no condition counts as holding."""
    return when is None or all(key_holds(run, when, key, speaker) for key in when.model_fields_set)


def key_holds(run: Run, when: Condition, key: str, speaker: Entity | None = None) -> bool:
    """Whether one key of a condition holds, whatever the others do."""
    test = getattr(_KeyTests(run, when, speaker), key)
    return bool(test())


def whose(run: Run, owner: str) -> str | None:
    """The id of the town or the faction that a writer means. Only `here` needs working out, and may mean none.

    At a site, it is the town that the site is near. With a caravan, it is the town that sent it.
    """
    if owner != HERE:
        return owner
    if _is_by_the_roadside(run):
        return run.nearest_town.id
    if visit := run.campaign.commerce.visit:
        return visit.caravan.origin
    place = run.place
    if isinstance(place, Site):
        return place.near
    return place.id if place else None


def _is_by_the_roadside(run: Run) -> bool:
    """Whether the party is on the overworld, in a fight that began there, or dealing with prisoners."""
    campaign = run.campaign
    if campaign.conversation and PRISONER in campaign.conversation.keys:
        return True
    if run.place:
        return False
    meeting = campaign.places.meetings.get(campaign.place_id)
    return campaign.location.travelling or (meeting is not None and meeting.event is not None)


def is_under_way(run: Run, quest_id: str) -> bool:
    """Whether a quest has been begun, and is neither finished nor lost."""
    progress = run.campaign.story.quests.get(quest_id)
    if progress is None or progress.lost:
        return False
    return not run.content[Quest][quest_id].stages[progress.stages[-1]].end


def _is_at_stage(run: Run, stage_name: str) -> bool:
    quest_id, _, stage = stage_name.partition(".")
    if not stage:
        return is_under_way(run, quest_id)
    progress = run.campaign.story.quests.get(quest_id)
    return progress is not None and not progress.lost and progress.stages[-1] == stage


def _has_reached(run: Run, stage_name: str) -> bool:
    if stage_name in run.campaign.story.skipped:
        return True
    quest_id, _, stage = stage_name.partition(".")
    progress = run.campaign.story.quests.get(quest_id)
    return progress is not None and (not stage or stage in progress.stages)


class _KeyTests:
    """One method for each field of `Condition`, under the same name. The field's description says what it means."""

    def __init__(self, run: Run, when: Condition, speaker: Entity | None) -> None:
        self._run = run
        self._campaign = run.campaign
        self._world = run.world
        self._when = when
        self._speaker = speaker

    # The story so far

    def flag(self) -> bool:
        return all(flag in self._campaign.story.flags for flag in self._when.flag)

    def since(self) -> bool:
        set_on = self._campaign.story.flags
        today = self._campaign.day
        return all(flag in set_on and today >= set_on[flag] + days for flag, days in self._when.since.items())

    def stage(self) -> bool:
        return any(_is_at_stage(self._run, name) for name in self._when.stage)

    def reached(self) -> bool:
        return all(_has_reached(self._run, name) for name in self._when.reached)

    def dealt(self) -> bool:
        return any(dealing.is_dealt(self._run, quest_id) for quest_id in self._when.dealt)

    def standing(self) -> bool:
        standing = self._campaign.story.standing
        wanted = self._when.standing.items()
        return all(standing.get(whose(self._run, owner) or "", 0) >= least for owner, least in wanted)

    def dead(self) -> bool:
        return all(self._campaign.story.fates.get(person) == "dead" for person in self._when.dead)

    def beaten(self) -> bool:
        return all(map(self._is_beaten, self._when.beaten))

    def _is_beaten(self, person: str) -> bool:
        if person == THEM:
            return self._speaker is not None and self._world.get(self._speaker, Actor).state != "up"
        return self._campaign.story.fates.get(person) in ("dead", "beaten")

    def killed(self) -> bool:
        return self._campaign.record.kills >= (self._when.killed or 0)

    # The party

    def has(self) -> bool:
        return all(self._run.carried(item_id) >= count for item_id, count in self._when.has.items())

    def wearing(self) -> bool:
        worn = kits.worn(self._world.get(self._run.hero, Kit))
        return any(item.id in self._when.wearing for item in worn)

    def skill(self) -> bool:
        sheets = [self._world.get(member, Sheet) for member in self._run.party]
        return all(max(sheet.levels[stat] for sheet in sheets) >= least for stat, least in self._when.skill.items())

    def level(self) -> bool:
        return self._world.get(self._run.hero, Sheet).level >= (self._when.level or 0)

    def background(self) -> bool:
        return self._campaign.background in self._when.background

    def party(self) -> bool:
        speaker_id = self._run.id_of(self._speaker) if self._speaker else ""
        wanted = {speaker_id if person == THEM else person for person in self._when.party}
        following = {self._run.id_of(follower) for follower in self._run.followers}
        return wanted <= following

    def hurt(self) -> bool:
        bodies = (self._world.get(member, Body) for member in self._run.party)
        anyone_hurt = any(body.hp != body.most for body in bodies)
        return self._when.hurt == anyone_hurt

    def alone(self) -> bool:
        return self._when.alone == (not self._run.followers)

    def side(self) -> bool:
        actor = self._world.find(self._speaker, Actor) if self._speaker else None
        return actor is not None and actor.side in self._when.side

    # Places

    def at(self) -> bool:
        place = self._run.inside
        return place is not None and place.id in self._when.at

    def present(self) -> bool:
        people = people_named(self._run, self._when.present, self._speaker)
        return any(map(self._world.is_up, people))

    def trespassing(self) -> bool:
        trespass = self._campaign.location.trespass
        return trespass is not None and trespass[0] in self._when.trespassing

    def cleared(self) -> bool:
        return all(site in self._campaign.places.cleared for site in self._when.cleared)

    def unseen(self) -> bool:
        return not any(site in self._campaign.places.alarmed for site in self._when.unseen)

    def fighting(self) -> bool:
        return self._when.fighting == self._world.clock.fighting

    def line(self) -> bool:
        wanted = "met" if self._when.line == "held" else "failed"
        return any(objectives.progress(self._world, goal) == wanted for _, goal in self._world.each(Goal))

    # The country round about

    def land(self) -> bool:
        return self._run.region.land(self._campaign.location.cell).id in self._when.land

    def near(self) -> bool:
        return self._run.nearest_town.id in self._when.near

    def held_by(self) -> bool:
        return self._run.holder(self._run.nearest_town) in self._when.held_by

    def raining(self) -> bool:
        return self._when.raining == self._world.setting.rain

    def army_within(self) -> bool:
        apart = distance(self._campaign.location.cell, march.cell(self._run))
        return march.has_marched(self._run) and apart <= (self._when.army_within or 0)

    def burnt(self) -> bool:
        here = self._campaign.location.cell
        return self._when.burnt == any(distance(here, farm) <= 1 for farm in unrest.burnt_farms(self._run))

    def refugees(self) -> bool:
        here = self._campaign.location.cell
        are_near = any(distance(here, column) <= _REFUGEES_MET_WITHIN for column in unrest.refugees(self._run))
        return self._when.refugees == are_near

    # Time

    def day(self) -> bool:
        return self._campaign.day >= (self._when.day or 0)

    def time(self) -> bool:
        return self._world.setting.time in self._when.time

    def round(self) -> bool:
        return self._world.clock.round >= (self._when.round or 0)

    # The war

    def marched(self) -> bool:
        return self._when.marched == march.has_marched(self._run)

    def scouted(self) -> bool:
        return self._when.scouted == self._campaign.war.scouted

    def taken(self) -> bool:
        return any(whose(self._run, town) in self._campaign.war.taken for town in self._when.taken)

    def gathered(self) -> bool:
        ending = self._run.content[Ending][self._when.gathered or ""]
        shares_won = [share for share in ending.towns.values() if holds(self._run, share.when)]
        return len(shares_won) >= ending.need

    def ending(self) -> bool:
        return self._campaign.ending in self._when.ending

    # Chance and logic

    def chance(self) -> bool:
        # The dice are the same all day, so that asking again does not help.
        campaign = self._campaign
        dice = Dice(campaign.seed, "chance", campaign.day, campaign.place_id, self._speaker, self._when.chance)
        return dice.chance(self._when.chance or 0)

    def unless(self) -> bool:
        return not holds(self._run, self._when.unless, self._speaker)

    def any(self) -> bool:
        return any(holds(self._run, option, self._speaker) for option in self._when.any)

"""Carries out a story's effects. The keys that a writer may use are the fields of `content.kinds.script.StoryEffects`.

They always happen in the order in which `apply` lists them, whatever order they were written in.
"""

from wildlands.campaign.economy import contracts, rolling
from wildlands.campaign.events import Advanced, Told
from wildlands.campaign.generated import back_ways
from wildlands.campaign.party import ailments, companions, experience, goods, resting
from wildlands.campaign.places import building, fixtures, possessions, reinforcements
from wildlands.campaign.places.people import people_named
from wildlands.campaign.roadside import prisoners, secrets
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR, FightDue, PokerTable, Progress
from wildlands.campaign.story import dealing, people_effects, reputation, rumours
from wildlands.campaign.story.conditions import is_under_way
from wildlands.campaign.travel import sites
from wildlands.campaign.war import invasion
from wildlands.combat.ranged.salvo import Load, apply_unaimed_hits
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import StoryEffects
from wildlands.content.kinds.story import Quest
from wildlands.core.grid.points import points_of
from wildlands.core.impact import Force
from wildlands.sim import kit as kits
from wildlands.sim.components import Awareness, Entity, Kit
from wildlands.sim.systems import alarm, detection

_HARM_PL = 3


def apply(
    run: Run,
    effects: StoryEffects,
    cause: str,
    speaker: Entity | None = None,
    *,
    botched: bool = False,
    doer: Entity | None = None,
) -> None:
    """Carries out one set of effects. `cause` is what the log gives as the reason for standing or experience.

    Any harm falls on the `doer`, who is whoever rolled the check, or else the hero.
    """
    if effects.recast:
        _recast(run, effects)
    provoked = people_named(run, effects.provoke, speaker)  # They are found now, before they change sides.
    _move_goods(run, effects, speaker)
    run.pass_time(effects.hours * HOUR)
    _change_flags(run, effects, cause)
    _change_regard(run, effects, cause, speaker)
    _change_party(run, effects, cause, doer or run.hero)
    _change_overworld(run, effects)
    _change_map(run, effects, speaker)
    people_effects.apply(run, effects, speaker)
    _deal_by_the_roadside(run, effects, speaker)
    for stage_name in effects.stage:
        quest_id, stage_id = stage_name.split(".", 1)
        enter(run, quest_id, stage_id)
    _note_clues(run, effects)
    _open_business(run, effects)
    _tell_and_move_on(run, effects)
    if effects.crime:
        wronged = run.campaign.location.wronged
        wronged += [person for person in provoked if person not in wronged]
        reputation.commit_crime(run, effects.crime, cause, victim=speaker, botched=botched)


def _recast(run: Run, effects: StoryEffects) -> None:
    """People come and go at once, as if the flags of these effects were already set."""
    story = run.campaign.story
    real_flags = story.flags
    story.flags = real_flags | dict.fromkeys(effects.set, run.campaign.day)
    building.refresh_people(run)
    story.flags = real_flags

    place = run.inside
    if isinstance(place, Site):
        reinforcements.form_up(run, place)
        if run.world.enemies_of(run.hero):
            people_effects.mark_as_not_cleared(run)


def _move_goods(run: Run, effects: StoryEffects, speaker: Entity | None) -> None:
    affordable = {item_id: min(count, run.carried(item_id)) for item_id, count in effects.take.items()}
    goods.exchange(run, take=affordable, give=effects.give)
    if effects.loot:
        found = rolling.draw(run.content, run.content[Loot][effects.loot], run.campaign.dice())
        possessions.receive(run, found.items)
    if effects.pocket and speaker:
        _pick_pocket(run, speaker)


def _pick_pocket(run: Run, victim: Entity) -> None:
    """The hero gets their prizes, or else the dearest thing that they are not using."""
    content = run.content
    kit = run.world.find(victim, Kit)
    if kit is None:
        return
    loose = [item for item in kit.items if not item.equipped and not kits.is_natural(content, item)]
    loose.sort(key=lambda item: item.count * kits.definition(content, item).price, reverse=True)
    stolen = kits.prizes(content, kit) or loose[:1]
    possessions.receive(run, [kits.remove(kit, item) for item in stolen])


def _change_flags(run: Run, effects: StoryEffects, cause: str) -> None:
    flags = run.campaign.story.flags
    for flag in effects.set:
        if flag not in flags:
            flags[flag] = run.campaign.day
            companions.react_to_flag(run, flag, cause)
    for flag in effects.clear:
        flags.pop(flag, None)


def _change_regard(run: Run, effects: StoryEffects, cause: str, speaker: Entity | None) -> None:
    for owner, amount in effects.standing.items():
        reputation.change(run, owner, amount, cause)
    for name, amount in effects.loyalty.items():
        named = set(people_named(run, (name,), speaker))
        for companion in named & set(companions.companions(run)):
            companions.change_loyalty(run, companion, amount, cause)


def _change_party(run: Run, effects: StoryEffects, cause: str, doer: Entity) -> None:
    if effects.xp:
        experience.earn(run, effects.xp, cause)
    if effects.perk:
        experience.grant(run, run.content[Perk][effects.perk])
    if effects.cure:
        for member in run.party:
            ailments.cure(run, member, effects.cure)
    if effects.status:
        ailments.give(run, doer, effects.status)
    if effects.harm:
        apply_unaimed_hits(run.world, doer, [Load(Force(_HARM_PL, effects.harm))])
    if effects.overhaul:
        resting.overhaul(run)
    if effects.rest == "bed":
        resting.sleep_in_a_bed(run)
    elif effects.rest == "doctor":
        resting.visit_doctor(run)


def _change_overworld(run: Run, effects: StoryEffects) -> None:
    for place_id in effects.reveal:
        sites.reveal(run, place_id)
    for place_id in effects.back_way:
        back_ways.learn(run, place_id)
    if effects.guide:
        run.campaign.party.guided_until = run.campaign.day + effects.guide
    if effects.survey:
        sites.survey(run)
    if effects.survey or effects.scout:
        invasion.scout(run)


def _change_map(run: Run, effects: StoryEffects, speaker: Entity | None) -> None:
    world = run.world
    if effects.chart:
        world.chart = world.terrain.kinds.copy()
        back_ways.mark(run, "The plan shows a back way")
        for enemy in world.enemies_of(run.hero):
            if enemy not in world.get(run.hero, Awareness).contacts:
                detection.brief(world, run.hero, enemy)
    for old_tile, new_tile in effects.ground.items():
        points = points_of(world.terrain.kinds == world.terrain.palette.index[old_tile])
        world.terrain = world.terrain.changed(dict.fromkeys(points, new_tile))
    if effects.unlock:
        for lock in fixtures.locks(run):
            fixtures.open_up(run, lock)
    if effects.open and speaker and speaker in world:
        fixtures.open_up(run, speaker)
    if effects.noise:
        alarm.make_noise(world, run.hero, effects.noise)


def _deal_by_the_roadside(run: Run, effects: StoryEffects, speaker: Entity | None) -> None:
    if effects.secret:
        secrets.tell(run, effects.secret, speaker)
    if effects.prisoners and speaker and prisoners.is_prisoner(run, speaker):
        prisoners.settle(run, speaker, effects.prisoners)
    if effects.fight:
        # `Journey` brings the band on afterwards, since that may take the party to another map.
        conversation = run.campaign.conversation
        event = conversation.event if conversation else None
        run.campaign.roadside.fight_due = FightDue(effects.fight, effects.surprise, event)


def _open_business(run: Run, effects: StoryEffects) -> None:
    if conversation := run.campaign.conversation:
        if effects.shop:
            conversation.shop = effects.shop
        if effects.gamble:
            conversation.table = PokerTable(effects.gamble)
        if effects.work:
            conversation.board = True
    if effects.escort:
        contracts.join_caravan(run)


def _note_clues(run: Run, effects: StoryEffects) -> None:
    for quest_id, clue in effects.clue.items():
        clues = run.campaign.story.clues.setdefault(quest_id, [])
        if clue not in clues:
            clues.append(clue)
            run.emit(Told(f"A clue, for your journal: {clue}"))


def _tell_and_move_on(run: Run, effects: StoryEffects) -> None:
    campaign = run.campaign
    if effects.rumour:
        rumours.tell(run)
    if effects.note:
        run.emit(Told(effects.note))
    if effects.go:
        # `Journey` makes the move afterwards, since whoever called this still holds entities of this map.
        campaign.location.bound_for = effects.go, effects.arrive
    if effects.ending and not campaign.ending:
        campaign.ending = effects.ending


def move_to_stage(run: Run, quest_id: str, stage_id: str) -> bool:
    """Notes a stage as reached, without its effects. Returns False if it cannot be.

    No stage is entered twice, and nothing moves a quest that is over: so no reward can be had again.
    """
    if not dealing.is_dealt(run, quest_id):
        return False
    quests = run.campaign.story.quests
    reached = quests[quest_id].stages if quest_id in quests else []
    if reached and (stage_id in reached or not is_under_way(run, quest_id)):
        return False
    quests[quest_id] = Progress([*reached, stage_id], since=run.campaign.seconds)
    return True


def enter(run: Run, quest_id: str, stage_id: str) -> None:
    """Moves a quest to a stage, tells of it, and carries out its effects."""
    quest = run.content[Quest][quest_id]
    stage = quest.stages[stage_id]
    is_new = quest_id not in run.campaign.story.quests
    if not move_to_stage(run, quest_id, stage_id):
        return
    if stage.end:
        run.emit(Advanced(quest.name, stage.journal, stage.end))
    else:
        run.emit(Advanced(quest.name, stage.journal, "begun" if is_new else "open"))
        if stage.at and stage.at in run.content[Site]:
            sites.reveal(run, stage.at)
    apply(run, stage, cause=quest.name)

"""Carries out a story's effects. `content.script.Then` is the list."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Advanced, Told
from wildlands.campaign.party import companions, experience, resting
from wildlands.campaign.places import building, fixtures, possessions, reinforcements
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR, PokerTable, Progress
from wildlands.campaign.story import reputation, rumours
from wildlands.campaign.story.conditions import is_under_way, people_named
from wildlands.campaign.travel import sites
from wildlands.campaign.war import invasion
from wildlands.combat.ranged.salvo import Load, apply_unaimed_hits
from wildlands.content.kinds.gear import Loot
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import THEM, WATCH, StoryEffects
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import Quest
from wildlands.core.impact import Force
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, AiMemory, Awareness, Entity, Kit, Morale
from wildlands.sim.systems import alarm, detection, dying, grapples

_HARM_PL = 3


def apply(
    run: Run,
    then: StoryEffects,
    cause: str,
    speaker: Entity | None = None,
    *,
    botched: bool = False,
    doer: Entity | None = None,
) -> None:
    """`cause` is what the log gives as the reason for any change of standing or experience.

    Any harm falls on the `doer`, who is whoever rolled the check, or else the hero.
    """
    if then.recast:
        _recast(run, then)
    set_upon = people_named(run, then.provoke, speaker)  # before they change sides
    _goods(run, then, speaker)
    _reckoning(run, then, cause, speaker, doer or run.hero)
    _surroundings(run, then, speaker)
    _people(run, then, speaker)
    for named in then.stage:
        enter(run, *named.split(".", 1))
    if then.shop and run.campaign.conversation:
        run.campaign.conversation.shop = then.shop
    if then.gamble and run.campaign.conversation:
        run.campaign.conversation.table = PokerTable(then.gamble)
    if then.work and run.campaign.conversation:
        run.campaign.conversation.board = True
    if then.escort:
        contracts.join_caravan(run)
    if then.rumour:
        rumours.tell(run)
    if then.note:
        run.emit(Told(then.note))
    if then.go:
        run.campaign.location.bound_for = then.go, then.arrive
    if then.ending:
        run.campaign.ending = run.campaign.ending or then.ending
    if then.crime:
        run.campaign.location.wronged += [entity for entity in set_upon if entity not in run.campaign.location.wronged]
        reputation.commit(run, then.crime, speaker, cause, botched=botched)


def _recast(run: Run, then: StoryEffects) -> None:
    """People come and go at once, as if this one's flags were already set."""
    campaign, flags = run.campaign, run.campaign.story.flags
    campaign.story.flags = flags | dict.fromkeys(then.set, campaign.day)
    building.refresh_people(run)
    campaign.story.flags = flags
    if isinstance(site := run.inside, Site):
        reinforcements.form_up(run, site)
        if site.id in campaign.places.cleared and run.world.enemies_of(run.hero):
            campaign.places.cleared.remove(site.id)


def _goods(run: Run, then: StoryEffects, speaker: Entity | None) -> None:
    companions.exchange(run, {id: min(count, run.carried(id)) for id, count in then.take.items()}, then.give)
    if then.loot:
        found = kits.draw_loot(run.content, run.content[Loot][then.loot], run.campaign.dice())
        possessions.receive(run, found.items)
    if then.pocket and speaker:
        _pick_pocket(run, speaker)
    run.pass_time(then.hours * HOUR)


def _pick_pocket(run: Run, victim: Entity) -> None:
    """Their prizes, or else the dearest thing that they are not using."""
    content, kit = run.content, run.world.find(victim, Kit)
    if kit is None:
        return
    loose = [item for item in kit.items if not item.equipped and not kits.is_natural(content, item)]
    loose.sort(key=lambda item: item.count * kits.definition(content, item).price, reverse=True)
    possessions.receive(run, [kits.remove(kit, item) for item in kits.prizes(content, kit) or loose[:1]])


def _reckoning(run: Run, then: StoryEffects, cause: str, speaker: Entity | None, doer: Entity) -> None:
    flags = run.campaign.story.flags
    for flag in (flag for flag in then.set if flag not in flags):
        flags[flag] = run.campaign.day
        companions.react(run, flag, cause)
    for flag in then.clear:
        flags.pop(flag, None)
    for id, amount in then.standing.items():
        reputation.change(run, id, amount, cause)
    for id, amount in then.loyalty.items():
        for member in set(people_named(run, (id,), speaker)) & set(companions.companions(run)):
            companions.change_loyalty(run, member, amount, cause)
    if then.xp:
        experience.earn(run, then.xp, cause)
    if then.perk:
        experience.grant(run, run.content[Perk][then.perk])
    if then.harm:
        apply_unaimed_hits(run.world, doer, [Load(Force(_HARM_PL, then.harm))])
    if then.overhaul:
        resting.overhaul(run)
    if then.rest:
        (resting.bed if then.rest == "bed" else resting.treatment)(run)


def _surroundings(run: Run, then: StoryEffects, speaker: Entity | None) -> None:
    world = run.world
    for site in then.reveal:
        sites.reveal(run, site)
    if then.guide:
        run.campaign.party.guided_until = run.campaign.day + then.guide
    if then.survey:
        sites.survey(run)
    if then.survey or then.scout:
        invasion.scout(run)
    if then.chart:
        world.chart = world.terrain.kinds.copy()
        for enemy in world.enemies_of(run.hero):
            if enemy not in world.get(run.hero, Awareness).contacts:
                detection.brief(world, run.hero, enemy)
    for entity in fixtures.locks(run) if then.unlock else ():
        fixtures.open_up(run, entity)
    if then.open and speaker and speaker in world:
        fixtures.open_up(run, speaker)
    if then.noise:
        alarm.make_noise(world, run.hero, then.noise)


def _people(run: Run, then: StoryEffects, speaker: Entity | None) -> None:
    world, hero = run.world, run.hero
    for entity in people_named(run, then.join, speaker):
        companions.join(run, entity)
    for entity in people_named(run, then.leave, speaker):
        companions.leave(run, entity)
    for id in (id for id in then.vanish if id not in (THEM, WATCH) and id not in run.content[Faction]):
        run.campaign.story.fates[id] = (
            "gone" if run.campaign.story.fates.get(id, "moved") == "moved" else run.campaign.story.fates[id]
        )
    for entity in people_named(run, then.vanish, speaker):
        if (
            run.campaign.war.facing and run.campaign.war.facing[1] == entity
        ):  # a rival is gone for good, beaten first or not
            run.campaign.story.fates[run.id_of(entity)] = "gone"
        companions.leave(run, entity)
        dying.knock_out(world, entity, "gone")
    for entity in (e for e in people_named(run, then.truce, speaker) if e not in run.party):
        grapples.let_go(world, entity)
        world.get(entity, Actor).side = run.society.bystanders
        world.attach(entity, Awareness())
        world.attach(entity, Morale())
        world.get(entity, AiMemory).path.clear()
    for entity in filter(world.is_up, people_named(run, then.provoke, speaker)):
        companions.leave(run, entity)
        if not world.hostile(entity, hero):
            world.get(entity, Actor).side = run.society.outlaws
        for member in filter(world.is_up, run.party):
            detection.brief(world, entity, member)
            if detection.in_view(world, member, entity, world.where(entity)):
                detection.brief(world, member, entity)
        if isinstance(run.inside, Site) and run.inside.id in run.campaign.places.cleared:
            run.campaign.places.cleared.remove(run.inside.id)


def has_room_for(run: Run, then: StoryEffects, speaker: Entity) -> bool:
    joining = [
        e
        for e in people_named(run, then.join, speaker)
        if run.id_of(e) in run.content[Companion] and e not in run.party
    ]
    return not joining or len(companions.companions(run)) + len(joining) <= run.society.most_companions


def move_to_stage(run: Run, id: str, name: str) -> bool:
    """Notes a stage as reached, without its effects. Returns False if it cannot be.

    No stage is entered twice, and nothing moves a quest that is over: so no reward can be had again.
    """
    quests = run.campaign.story.quests
    reached = quests[id].stages if id in quests else []
    if reached and (name in reached or not is_under_way(run, id)):
        return False
    quests[id] = Progress([*reached, name], run.campaign.seconds)
    return True


def enter(run: Run, id: str, name: str) -> None:
    """Moves a quest to a stage, tells of it, and carries out its effects."""
    quest, begun = run.content[Quest][id], id in run.campaign.story.quests
    stage = quest.stages[name]
    if not move_to_stage(run, id, name):
        return
    run.emit(Advanced(quest.name, stage.journal, stage.end or ("open" if begun else "begun")))
    if stage.at in run.content[Site] and not stage.end:
        sites.reveal(run, stage.at or "")
    apply(run, stage, quest.name)

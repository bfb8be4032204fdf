"""Whether a condition holds."""

from wildlands.campaign.run import Run
from wildlands.campaign.war import march
from wildlands.combat.character.sheet import Body, Sheet
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.script import HERE, THEM, WATCH, Condition
from wildlands.content.kinds.story import Quest
from wildlands.content.kinds.war import Ending
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Goal, Kit
from wildlands.sim.systems import objectives


def whose(run: Run, id: str) -> str | None:
    """The town or the faction that a standing is with. At a site, `here` is the town that it is near.

    With a caravan, it is the town that sent it.
    """
    place, visit = run.place, run.campaign.commerce.visit
    if id == HERE and visit:
        return visit.caravan.origin
    return id if id != HERE else place.near if isinstance(place, Site) else place.id if place else None


def is_under_way(run: Run, id: str) -> bool:
    progress = run.campaign.story.quests.get(id)
    return bool(progress and not progress.lost and not run.content[Quest][id].stages[progress.stages[-1]].end)


def _is_at(run: Run, named: str) -> bool:
    quest, _, stage = named.partition(".")
    progress = run.campaign.story.quests.get(quest)
    if not stage:
        return is_under_way(run, quest)
    return bool(progress and not progress.lost and progress.stages[-1] == stage)


def _has_reached(run: Run, named: str) -> bool:
    quest, _, stage = named.partition(".")
    progress = run.campaign.story.quests.get(quest)
    return progress is not None and (not stage or stage in progress.stages)


def people_named(run: Run, names: tuple[str, ...], speaker: Entity | None) -> list[Entity]:
    """Those here who are one of these people, or of one of these factions."""

    def is_named(entity: Entity, actor: Actor) -> bool:
        on_watch = WATCH in names and entity not in run.party and is_guard(run, entity)
        return actor.side in names or run.id_of(entity) in names or (THEM in names and entity == speaker) or on_watch

    present = ((e, actor) for e, actor in run.world.each(Actor) if actor.state not in ("dead", "gone"))
    return [entity for entity, actor in present if entity != run.hero and is_named(entity, actor)]


def is_guard(run: Run, entity: Entity) -> bool:
    """Whether they keep to a post."""
    return run.content[Archetype][run.world.get(entity, Actor).ai].leash is not None


def holds(run: Run, when: Condition | None, speaker: Entity | None = None) -> bool:
    return when is None or all(key_holds(run, when, key, speaker) for key in when.model_fields_set)


def key_holds(run: Run, when: Condition, key: str, speaker: Entity | None = None) -> bool:
    campaign, world = run.campaign, run.world
    them = run.id_of(speaker) if speaker else ""
    match key:
        case "flag":
            return all(flag in campaign.story.flags for flag in when.flag)
        case "since":
            return all(
                campaign.day >= campaign.story.flags.get(flag, campaign.day + 1) + days
                for flag, days in when.since.items()
            )
        case "trespassing":
            return campaign.location.trespass is not None and campaign.location.trespass[0] in when.trespassing
        case "stage":
            return any(_is_at(run, named) for named in when.stage)
        case "reached":
            return all(_has_reached(run, named) for named in when.reached)
        case "has":
            return all(run.carried(id) >= count for id, count in when.has.items())
        case "wearing":
            return any(item.id in when.wearing for item in kits.worn(world.get(run.hero, Kit)))
        case "standing":
            return all(
                campaign.story.standing.get(whose(run, id) or "", 0) >= least for id, least in when.standing.items()
            )
        case "skill":
            sheets = [world.get(member, Sheet) for member in run.party]
            return all(any(sheet.levels[stat] >= least for sheet in sheets) for stat, least in when.skill.items())
        case "level":
            return world.get(run.hero, Sheet).level >= (when.level or 0)
        case "background":
            return campaign.background in when.background
        case "party":
            return {them if id == THEM else id for id in when.party} <= set(map(run.id_of, run.party[1:]))
        case "dead":
            return all(campaign.story.fates.get(id) == "dead" for id in when.dead)
        case "beaten":
            fallen = speaker is not None and world.get(speaker, Actor).state != "up" if THEM in when.beaten else True
            return fallen and all(
                campaign.story.fates.get(id) in ("dead", "beaten") for id in when.beaten if id != THEM
            )
        case "present":
            return any(map(world.is_up, people_named(run, when.present, speaker)))
        case "at":
            return run.inside is not None and run.inside.id in when.at
        case "cleared":
            return all(site in campaign.places.cleared for site in when.cleared)
        case "unseen":
            return not any(site in campaign.places.alarmed for site in when.unseen)
        case "day":
            return campaign.day >= (when.day or 0)
        case "marched":
            return when.marched == march.has_marched(run)
        case "scouted":
            return when.scouted == campaign.war.scouted
        case "taken":
            return any(whose(run, id) in campaign.war.taken for id in when.taken)
        case "gathered":
            ending = run.content[Ending][when.gathered or ""]
            return sum(holds(run, share.when) for share in ending.towns.values()) >= ending.need
        case "ending":
            return campaign.ending in when.ending
        case "killed":
            return campaign.record.kills >= (when.killed or 0)
        case "round":
            return world.clock.round >= (when.round or 0)
        case "line":
            wanted = "met" if when.line == "held" else "failed"
            return any(objectives.progress(world, goal) == wanted for _, goal in world.each(Goal))
        case "time":
            return world.setting.time in when.time
        case "hurt":
            bodies = (world.get(member, Body) for member in run.party)
            return when.hurt == any(body.hp != body.most for body in bodies)
        case "fighting":
            return when.fighting == world.clock.fighting
        case "chance":  # the same all day, so that asking again does not help
            return Dice(campaign.seed, "chance", campaign.day, campaign.place_id, speaker, when.chance).chance(
                when.chance or 0
            )
        case "unless":
            return not holds(run, when.unless, speaker)
    return any(holds(run, option, speaker) for option in when.any)

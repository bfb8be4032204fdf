"""Which opening a run draws, and how its first scene is set."""

from wildlands.campaign.events import Arrived
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import Meeting
from wildlands.campaign.story import offers, talk
from wildlands.campaign.travel import arrival, sites
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.catalog import Content
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.people import Background
from wildlands.content.kinds.places import Opening, Site
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point
from wildlands.sim import assembly
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Kit
from wildlands.sim.systems import dying, gear
from wildlands.worldgen.blueprint import Blueprint, drawn, of_place

_PLAIN_NAME = "The ambush"


def playable(content: Content) -> list[Opening]:
    """The openings that lie on this campaign's region."""
    towns = overworld(content).region.towns.values()
    return [each for each in content[Opening].values() if not each.site or content[Site][each.site].near in towns]


def draw(content: Content, seed: int, background_id: str) -> Opening | None:
    """The opening that a seed gives a background. With none, the run begins on `tuning.campaign.opening` as drawn."""
    openings = playable(content)
    usual_map = content.tuning(CampaignTuning).opening
    if all(opening.ground(content).id != usual_map for opening in openings):
        return None  # A mod has named a map of its own to begin on.
    weights = {each.id: each.weight for each in openings if not each.backgrounds or background_id in each.backgrounds}
    if not weights:
        return None
    return content[Opening][Dice(seed, "opening", background_id).weighted(weights)]


def plain(content: Content) -> Opening:
    """What a run with no opening begins with: the campaign's own map, with nobody on it moved."""
    return Opening.model_construct(id="", name=_PLAIN_NAME, map=content.tuning(CampaignTuning).opening)


def settle_in(run: Run, opening: Opening) -> None:
    """Notes where the run begins, and what it therefore goes without. Nothing has been placed on the overworld yet."""
    campaign = run.campaign
    campaign.story.opening = opening.id
    campaign.story.skipped = list(opening.skips)
    campaign.story.withheld += dict.fromkeys(stage.partition(".")[0] for stage in opening.skips)
    if opening.site:
        sites.reveal(run, opening.site, quietly=True)
        campaign.location.cell = campaign.places.sites[opening.site]
        campaign.places.home = campaign.location.cell


def set_the_scene(run: Run, opening: Opening, background: Background) -> None:
    """Builds the opening's map, puts the hero on it, and tells the prologue."""
    campaign = run.campaign
    place_id = campaign.place_id
    if opening.site:
        site = run.content[Site][opening.site]
        plan = of_place(run.content, site, campaign.seed)
        name = site.name
        background = background.model_copy(update={"prologue": "", "unseen_at": None, "stand_ins": {}})
    else:
        plan = drawn(run.content, opening.ground(run.content))
        name = opening.name

    stand_ins = background.stand_ins | opening.stand_ins.get(background.id, {})
    plan.people = _cast(opening, opening.ground(run.content), plan, stand_ins, Dice(campaign.seed, "opening cast"))
    world = building.build(run.content, plan, name, campaign.seed, campaign.location.cell)
    arrival.move_to(run, world, [background.unseen_at or plan.arrival])
    campaign.location.place_id = place_id
    campaign.places.parley_closed.append(place_id)
    campaign.places.meetings[place_id] = Meeting(name, run.tuning.opening_xp, hoard=None)
    if opening.site:
        run.pass_time(0)  # A site may have a light of its own.
        building.refresh_people(run)
    if opening.site and opening.arms_at:
        _disarm(run, run.content[Site][opening.site].anchors[opening.arms_at])

    world.get(run.hero, Actor).stance = "crouched"
    if background.unseen_at:
        _send_friends_away(run)
    if not opening.unseen and not background.unseen_at:
        for entity, _ in list(world.each(Actor)):
            assembly.rouse(world, entity, "alert")
    elif not opening.arms_at:  # Whoever must find their weapons first is left at peace to do it.
        assembly.rouse(world, run.hero, "alert")
    if not _begins_with_talk(opening, background):
        run.emit(Arrived("", background.prologue or _prologue(run, opening)))


def _prologue(run: Run, opening: Opening) -> str:
    return opening.prologue or run.tuning.prologue


def _begins_with_talk(opening: Opening, background: Background) -> bool:
    """A custom character's points are still to be spent, which cannot be done in a conversation."""
    return opening.speaker is not None and not background.custom


def let_them_speak(run: Run, opening: Opening, background: Background) -> None:
    """Opens the conversation that the opening begins with, if any. It covers the log, so it tells the prologue."""
    if not _begins_with_talk(opening, background):
        return
    for person, _ in run.world.each(Actor):
        if run.id_of(person) == opening.speaker and run.world.is_up(person):
            talk.hail(run, person)
    if conversation := run.campaign.conversation:
        conversation.reply = f"{_prologue(run, opening)} {offers.scene(run).text}"
    else:
        run.emit(Arrived("", _prologue(run, opening)))


def _cast(opening: Opening, ground: Map, plan: Blueprint, stand_ins: dict[str, str], dice: Dice) -> dict[Point, str]:
    """Who is on the map in this run, by where they stand."""
    people: dict[Point, str] = {}
    for drawn_at, drawn_as in plan.people.items():
        posts = ground.plan.find(opening.posts[drawn_as]) if drawn_as in opening.posts else []
        free_posts = [post for post in posts if post not in people and post not in plan.people]
        part = stand_ins.get(drawn_as, drawn_as)
        people[dice.pick([drawn_at, *free_posts])] = dice.pick([part, *opening.swaps.get(part, ())])
    return people


def _disarm(run: Run, store: Point) -> None:
    kit = run.world.get(run.hero, Kit)
    arms = Kit()
    for item in list(kit.items):
        if item.kind == "weapon" and not kits.is_natural(run.content, item):
            kits.add(arms, kits.remove(kit, item))
    if arms.items:
        gear.leave_heap(run.world, store, "your weapons", arms)


def _send_friends_away(run: Run) -> None:
    """A hero who has hidden from a fight begins alone, since any friend would start it again."""
    world = run.world
    for entity, _ in list(world.each(Actor)):
        if entity != run.hero and not world.hostile(entity, run.hero):
            dying.knock_out(world, entity, "gone")

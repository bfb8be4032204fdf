"""Opens a save whose data has changed: first its ids are translated, and then the run takes in what is new."""

from wildlands.campaign.generated import delves
from wildlands.campaign.journey import Journey
from wildlands.campaign.reconcile import floors, layouts
from wildlands.campaign.reconcile.commerce import translate_commerce
from wildlands.campaign.reconcile.geography import Geography, translate_places
from wildlands.campaign.reconcile.likeness import Likenesses
from wildlands.campaign.reconcile.story import translate_conversation, translate_story
from wildlands.campaign.reconcile.translation import Translation
from wildlands.campaign.reconcile.worlds import translate_world
from wildlands.campaign.state import Campaign, wilds_cell
from wildlands.campaign.story import quests, run_variants
from wildlands.campaign.story.conditions import is_under_way
from wildlands.campaign.travel import arrival, sites
from wildlands.campaign.war import rivals
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.story import Quest
from wildlands.sim.snapshot import Snapshot, restore
from wildlands.sim.systems import rounds


def open_run(content: Content, old: Likenesses, campaign: Campaign, world: Snapshot) -> tuple[Journey, list[str]]:
    """The run under today's data, and what the player must be told of the changes."""
    translation = Translation(content, old)
    geography = Geography(translation, campaign)
    here = geography.place_id(campaign.place_id)
    translate_places(translation, campaign, geography)
    translate_story(translation, campaign, geography)
    translate_commerce(translation, campaign.commerce, geography)
    for snapshot in (world, *campaign.places.stored.values()):
        translate_world(translation, snapshot)

    run = Journey(campaign, restore(content, RULES, world))
    if campaign.conversation and not translate_conversation(translation, campaign.conversation):
        campaign.conversation = None
    _find_the_party(run, translation, here)
    _take_in_what_is_new(run)
    if campaign.conversation and campaign.conversation.speaker not in run.world:
        campaign.conversation = None
    return run, translation.notes


def _find_the_party(run: Journey, translation: Translation, here: str | None) -> None:
    """The party stays in its place, wherever that now lies. If the place is gone, it is put outside."""
    campaign = run.campaign
    if here and not wilds_cell(here):
        sites.reveal(run, here, quietly=True)
        campaign.location.cell = run.cell_of(here) or campaign.location.cell
    if here is None and not campaign.location.travelling:
        translation.note(f"{run.world.setting.name} is no longer in the game. You are on the road where it stood.")
        campaign.conversation = None
        removed_place = campaign.floor_id
        arrival.leave_for_the_road(run)
        del campaign.places.stored[removed_place]
        rounds.start(run.world)


def _take_in_what_is_new(run: Journey) -> None:
    campaign = run.campaign
    run_variants.draw_new(run)
    rivals.draw_new(run)
    sites.reveal_those_known(run)
    for id, progress in campaign.story.quests.items():
        stage = run.content[Quest][id].stages[progress.stages[-1]]
        if is_under_way(run, id) and stage.at and stage.at in run.content[Site]:
            sites.reveal(run, stage.at, quietly=True)
    delves.draw(run)
    present = run.world.entities()
    if isinstance(run.inside, Site) and campaign.generated:
        floors.bring_up_to_date(run, run.world, run.inside, campaign.location.floor)
    elif run.inside:
        layouts.bring_up_to_date(run, run.world, run.inside)
    if run.world.entities() != present:
        rounds.resume(run.world)
    quests.advance(run)

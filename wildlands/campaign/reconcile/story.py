"""Carries a run's story over to today's data: quests, people's fates, standing, the war and what has been said."""

from wildlands.campaign.reconcile.geography import Geography
from wildlands.campaign.reconcile.translation import Translation, rekeyed
from wildlands.campaign.state import Campaign, Conversation, Progress, Roadside, Story, War
from wildlands.campaign.state.treasure import Treasures
from wildlands.campaign.story.offers import fingerprint, is_shared
from wildlands.content.checks import plot
from wildlands.content.kinds.gear import GEAR_KINDS, Loot, Supply
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Site, Town, Zone
from wildlands.content.kinds.roadside import RoadEvent, Sight
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import END, START, Quest, Talk
from wildlands.content.kinds.trade import Gambler, Shop
from wildlands.content.kinds.war import Ending, Rival, RunVariant, Setback
from wildlands.content.renames import STAGE


def translate_story(translation: Translation, campaign: Campaign, geography: Geography) -> None:
    """What is remembered of something that is gone is forgotten with it."""
    campaign.background = translation.id_or_any(campaign.background, Background)
    campaign.ending = translation.id(campaign.ending, Ending)
    # A fate outlasts its template, so that a mod that is put back does not raise the dead.
    campaign.story.fates = rekeyed(campaign.story.fates, lambda id: translation.id(id, Template) or id)
    campaign.party.loyalty = translation.keys(campaign.party.loyalty, Template)
    campaign.party.ties = translation.keys(campaign.party.ties, Template)
    lodgings = translation.keys(campaign.party.lodgings, Template)
    campaign.party.lodgings = {who: translation.id(town, Town) or town for who, town in lodgings.items()}
    campaign.story.standing = translation.keys(campaign.story.standing, Town, Faction)
    campaign.party.spared_by = translation.ids(campaign.party.spared_by, Faction)
    campaign.story.variants = translation.keys(campaign.story.variants, RunVariant)
    campaign.war.rivals = translation.keys(campaign.war.rivals, Rival)
    campaign.story.used_choices = rekeyed(
        campaign.story.used_choices, lambda key: _translate_choice_key(translation, key, geography)
    )
    if campaign.war.facing:
        rival = translation.id(campaign.war.facing[0], Rival)
        campaign.war.facing = (rival, campaign.war.facing[1]) if rival else None
    if campaign.location.trespass:
        zone = translation.id(campaign.location.trespass[0], Zone)
        campaign.location.trespass = (zone, campaign.location.trespass[1]) if zone else None
    campaign.story.deeds = [deed for deed in campaign.story.deeds if translation.id(deed.town, Town)]
    for deed in campaign.story.deeds:
        deed.town = translation.id(deed.town, Town) or deed.town
        deed.heard_in = translation.ids(deed.heard_in, Town)
    _translate_treasures(translation, campaign.treasures)
    _translate_roadside(translation, campaign.roadside)
    _translate_war(translation, campaign.war, geography)
    _translate_quests(translation, campaign)
    _translate_deal(translation, campaign.story)


def _translate_deal(translation: Translation, story: Story) -> None:
    """If a stand-in is gone, the quest that it stood in for comes back."""
    story.withheld = translation.ids(story.withheld, Quest)
    story.skipped = [translation.content.renames.current_stage(stage) for stage in story.skipped]
    story.clues = translation.keys(story.clues, Quest)
    stand_ins = translation.ids(story.stand_ins.values(), Quest)
    originals = {id: translation.content[Quest][id].instead_of for id in stand_ins}
    story.stand_ins = {original: id for id, original in originals.items() if original}


def _translate_roadside(translation: Translation, roadside: Roadside) -> None:
    roadside.met = translation.ids(roadside.met, RoadEvent)
    roadside.seen = translation.ids(roadside.seen, Sight)
    for cache in roadside.caches:
        cache.loot = translation.id_or_any(cache.loot, Loot)
    for person in roadside.spared:
        person.side = translation.id(person.side, Faction) or person.side


def _translate_treasures(translation: Translation, treasures: Treasures) -> None:
    treasures.dealt = translation.ids(treasures.dealt, *GEAR_KINDS.values())
    relics = {look: translation.id(relic, Supply) for look, relic in translation.keys(treasures.behind, Supply).items()}
    treasures.behind = {look: relic for look, relic in relics.items() if relic}


def _translate_war(translation: Translation, war: War, geography: Geography) -> None:
    war.taken = list(filter(None, map(geography.town_id, war.taken)))
    war.setbacks = translation.ids(war.setbacks, Setback)
    war.unheard_ways = translation.ids(war.unheard_ways, Ending)
    war.shut = translation.ids(war.shut, Ending)
    war.gathered = _towns_by_ending(translation, war.gathered)
    war.forfeited = _towns_by_ending(translation, war.forfeited)
    war.threatened = _towns_by_ending(translation, war.threatened)


def _towns_by_ending(translation: Translation, told: dict[str, list[str]]) -> dict[str, list[str]]:
    return {ending: translation.ids(towns, Town) for ending, towns in translation.keys(told, Ending).items()}


def _translate_choice_key(translation: Translation, key: str, geography: Geography) -> str:
    """A key is `who/talk/line`. `who` is someone's template, a place, or a place and an entity in it."""
    who, talk, line = key.rsplit("/", 2)
    place, _, entity = who.rpartition("/")
    talk = translation.id(talk, Talk) or talk
    if entity.isdigit() and place:
        who = f"{geography.place_id(place) or place}/{entity}"
    elif talk in translation.content[Talk] and is_shared(translation.content, talk):
        who = geography.place_id(who) or who
    else:
        who = translation.id(who, Template) or who
    return f"{who}/{talk}/{line}"


def _translate_quests(translation: Translation, campaign: Campaign) -> None:
    old_quests = campaign.story.quests
    campaign.story.quests = {}
    for old_id, progress in old_quests.items():
        id = translation.id(old_id, Quest)
        was = _old_end(translation, old_id, progress)
        if id is None:
            if was == "open" and not progress.lost:
                name = translation.name_of(old_id, Quest)
                translation.note(f"The game no longer has the quest {name}, so it is closed.")
            continue
        quest = translation.content[Quest][id]
        current_is_gone = quest.current_stage(progress.stages[-1]) is None
        progress.stages = list(dict.fromkeys(filter(None, map(quest.current_stage, progress.stages))))
        if current_is_gone and was == "open" and not progress.lost:
            _step_back(translation, campaign, quest, progress)
        elif current_is_gone:
            _end_again(quest, progress, was)
        if progress.stages:
            campaign.story.quests[id] = progress


def _old_end(translation: Translation, quest_id: str, progress: Progress) -> str:
    """Whether the quest was open, done or failed under the old data."""
    old = translation.old.get(STAGE, {}).get(f"{quest_id}.{progress.stages[-1]}")
    return old.sort if old else "open"


def _step_back(translation: Translation, campaign: Campaign, quest: Quest, progress: Progress) -> None:
    """It goes on from the last stage that still exists. The lines that moved it on from there can be said again."""
    progress.since = campaign.seconds
    ways_on = plot.exits(translation.content, quest.id)
    if progress.stages and not any(way.goal not in progress.stages for way in ways_on[progress.stages[-1]]):
        progress.lost = "Its story has changed, and it can go no further."
        translation.note(f"{quest.name} is closed: the game no longer has the stage that you had reached.")
        return
    open_stages = {f"{quest.id}.{label}" for label in quest.stages if label not in progress.stages}
    for talk in translation.content[Talk].values():
        for _, _, choice in talk.every_choice():
            leads_on = any(open_stages.intersection(result.stage) for result in (choice, *choice.outcomes.values()))
            if leads_on:
                ending = f"/{talk.id}/{fingerprint(choice)}"
                campaign.story.used_choices = {
                    key: day for key, day in campaign.story.used_choices.items() if not key.endswith(ending)
                }
    translation.note(f"{quest.name} has changed, and goes back a step. See your journal.")


def _end_again(quest: Quest, progress: Progress, end: str) -> None:
    """A quest that was over stays over, and pays nothing a second time."""
    alike = [label for label, stage in quest.stages.items() if stage.end == end and label not in progress.stages]
    if alike:
        progress.stages.append(alike[0])
        return
    progress.stages = progress.stages or [next(iter(quest.stages))]
    progress.lost = progress.lost or "It is over."


def translate_conversation(translation: Translation, conversation: Conversation) -> bool:
    """Gives the open conversation today's ids. Returns False if it cannot go on."""
    speakers = (Template, Fixture, Site, Faction)
    conversation.keys = [translation.id(key, *speakers) or key for key in conversation.keys]
    if conversation.event is not None:
        conversation.event = translation.id(conversation.event, RoadEvent)
        event = translation.content[RoadEvent].get(conversation.event or "")
        if event is None or conversation.node not in (START, END, *event.nodes):
            return False
    if conversation.talk is not None:
        conversation.talk = translation.id(conversation.talk, Talk)
        if conversation.talk is None or conversation.node not in translation.content[Talk][conversation.talk].nodes:
            return False
    if conversation.shop is not None:
        conversation.shop = translation.id(conversation.shop, Shop)
        if conversation.shop is None:
            return False
    if conversation.table is not None:
        gambler = translation.id(conversation.table.gambler, Gambler)
        if gambler is None:
            return False
        conversation.table.gambler = gambler
    return True

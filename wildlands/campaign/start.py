"""Setting up a new run: the hero, the party's map, and the place where it all begins."""

from typing import NamedTuple

from wildlands.campaign.company import lodgings
from wildlands.campaign.events import Told
from wildlands.campaign.generated import delves
from wildlands.campaign.modes import Mode
from wildlands.campaign.places import building
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR, Campaign, Location, Places
from wildlands.campaign.story import effects, openings, quests, run_variants
from wildlands.campaign.story.head_start import HeadStart
from wildlands.campaign.travel import arrival, sites
from wildlands.campaign.travel.overworld import overworld
from wildlands.campaign.war import hearsay
from wildlands.combat.character.components import Sheet
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Background, Physique, Template
from wildlands.content.kinds.places import Opening, Site, Town
from wildlands.content.kinds.tuning import CampaignTuning, GrowthTuning
from wildlands.core import stats
from wildlands.core.body import PARTS
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point
from wildlands.sim import assembly
from wildlands.sim.components import Actor, Hero
from wildlands.sim.systems import rounds
from wildlands.sim.world import World

_GEAR_FIELDS = ("weapon", "ammo", "magazines", "fittings", "armor", "pack")
_HP_DIE = 6  # sides


class Start(NamedTuple):
    """Everything that the player chooses before a run."""

    seed: int
    name: str
    background: Background
    mode: Mode = "normal"
    kit: Background | None = None  # whose gear a custom character takes
    at: str | None = None  # a town, a site, a land or the overworld, to start in at peace
    ahead: HeadStart = HeadStart()
    opening: Opening | None = None  # with neither this nor `at`, it begins on the campaign's own map, as drawn


def new_campaign(content: Content, start: Start) -> Campaign:
    """The state of a run in which nothing has happened yet. The party is on the overworld."""
    open_towns = {town.id: cell for cell, town in overworld(content).towns.items() if not town.hidden}
    hour = content.tuning(CampaignTuning).start_hour
    if start.opening and start.opening.hour is not None:
        hour = start.opening.hour
    return Campaign(
        seed=start.seed,
        name=start.name,
        background=start.background.id,
        mode=start.mode,
        seconds=hour * HOUR,
        location=Location(_first_cell(content, start.at)),
        places=Places(towns=open_towns),
    )


def new_world(content: Content, start: Start) -> World:
    """The roadside, with a newly rolled hero on it."""
    world = building.roadside(content, start.seed)
    components = assembly.character(content, RULES, _hero_template(content, start), Dice(start.seed, "hero"))
    hero = assembly.deploy(world, [*components, Hero()], (0, 0))
    world.get(hero, Actor).controlled = True

    # Whatever the background has left unspent is the player's to spend.
    sheet = world.get(hero, Sheet)
    points_spent = stats.development_points(sheet.levels)
    sheet.points = max(0, content.tuning(GrowthTuning).start_points - points_spent)
    sheet.picks = 0 if sheet.perks else 1
    return world


def set_out(run: Run, start: Start) -> None:
    """Draws what differs from seed to seed, takes the party to where it begins, and starts the first round."""
    run_variants.draw(run)
    sites.reveal_those_known(run)
    if start.opening:
        openings.settle_in(run, start.opening)
        hearsay.begin_ignorant(run)
        lodgings.deal(run)
    delves.draw(run)
    if start.ahead != HeadStart():
        run.emit(Told("This run has a head start."))
        start.ahead.give(run)

    if start.at is None:
        openings.set_the_scene(run, start.opening or openings.plain(run.content), start.background)
    elif place_id := _place_named(run.content, start.at):
        arrival.go(run, place_id, None)
    elif not _names_the_overworld(run.content, start.at):
        arrival.arrive(run)

    effects.apply(run, run.tuning.begins, cause="")
    if start.opening:
        effects.apply(run, start.opening.begins, cause="")
    quests.advance(run)
    hearsay.catch_up(run)
    rounds.start(run.world, first=run.hero)
    if start.opening:
        openings.let_them_speak(run, start.opening, start.background)


def _place_named(content: Content, name: str) -> str | None:
    return content.current_id(Town, name.casefold()) or content.current_id(Site, name.casefold())


def _names_the_overworld(content: Content, name: str) -> bool:
    return name.casefold() == overworld(content).region.id


def _first_cell(content: Content, at: str | None) -> Point:
    """Only a start in some kind of land has a cell of its own. A town or a site is gone to afterwards."""
    region = overworld(content)
    if at is None or _names_the_overworld(content, at) or _place_named(content, at):
        return region.region.start
    return region.find(at)


def _hero_template(content: Content, start: Start) -> Template:
    template = content[Template][start.background.template]
    changes: dict[str, object] = {
        "name": start.name,
        "proper": True,
        "side": content.tuning(CampaignTuning).side,
        "description": start.background.description,
    }
    if start.kit:
        outfit = content[Template][start.kit.template]
        changes |= {field: getattr(outfit, field) for field in _GEAR_FIELDS}
    if start.mode == "wanderer":
        changes["hp"] = _best_possible_hp(content[Physique][template.body])
    if start.mode == "unforgiving":
        changes["edge"] = 0
    return template.model_copy(update=changes)


def _best_possible_hp(physique: Physique) -> dict[str, int]:
    limbs = {part: getattr(physique, part) for part in PARTS}
    return {part: _HP_DIE * limb.dice + limb.bonus for part, limb in limbs.items()}

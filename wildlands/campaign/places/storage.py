"""Keeping places between visits. Each is stored as a snapshot, under its id."""

from wildlands.campaign.generated import making
from wildlands.campaign.places import building, possessions
from wildlands.campaign.places.people import calm_down
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, Campaign, floor_id, wilds_id
from wildlands.campaign.treasure import dealing
from wildlands.combat.effects import statuses
from wildlands.combat.ruleset import RULES
from wildlands.combat.wounds import course, medicine
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.tuning import CampaignTuning, SocietyTuning
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Cloud, Dying, Entity, Flare, Follower, Identity, Item, Kit, Mine, Visitor
from wildlands.sim.snapshot import restore, take_snapshot
from wildlands.sim.systems import dying, gear
from wildlands.sim.world import World


def load_place(run: Run, place_id: str, floor: int) -> World:
    """The world of a place, as it was left or newly made. It is no longer stored until the party leaves again."""
    if snapshot := run.campaign.places.stored.pop(floor_id(place_id, floor), None):
        return restore(run.content, RULES, snapshot)
    if place_id in run.campaign.places.generated:
        return making.make_floor(run, place_id, floor)
    return building.build_place(run, place_id)


def store_place(campaign: Campaign, world: World) -> None:
    """Keeps the place that the party has just left. By the next visit, any fight there is long over."""
    bearers = dealing.bearers(world)
    for person, _ in world.each(Actor):
        world.detach(person, Follower)
        _end_quarrel(world, person)
        _let_time_pass_for(campaign, world, person)
    _send_visitors_away(world)
    dealing.release(campaign, world, bearers)
    campaign.commerce.visit = None
    for entity, _ in (*world.each(Cloud), *world.each(Flare)):
        world.remove(entity)
    campaign.places.stored[campaign.floor_id] = take_snapshot(world)


def _end_quarrel(world: World, person: Entity) -> None:
    """Someone whom the party provoked goes back to their own side."""
    actor = world.get(person, Actor)
    template = world.content[Template].get(world.get(person, Identity).template)
    if template and actor.side == world.content.tuning(SocietyTuning).outlaws:
        actor.side = template.side


def _let_time_pass_for(campaign: Campaign, world: World, person: Entity) -> None:
    """The dying die, fallen friends come round, the beaten go away, and the rest calm down."""
    actor = world.get(person, Actor)
    party_side = world.content.tuning(CampaignTuning).side
    is_enemy = party_side in world.setting.enemies.get(actor.side, ())
    if world.find(person, Dying):
        identity = world.get(person, Identity)
        if identity.proper:
            campaign.story.fates[identity.template] = "dead"
        dying.die(world, person)
    elif actor.state == "down" and not is_enemy:
        _recover(world, person)
        dying.wake(world, person)
    elif actor.state in ("down", "yielded", "gone"):
        possessions.send_away(world, person)
    elif actor.state == "up":
        _recover(world, person)
        calm_down(world, person)


def _recover(world: World, person: Entity) -> None:
    medicine.clot(world, person)
    if statuses.of(world, person):
        course.run(world, person, rounds=DAY // world.tuning.round_seconds)


def _send_visitors_away(world: World) -> None:
    """A caravan or a rival was only passing through. Their dead stay."""
    for entity, _ in world.each(Visitor):
        actor = world.find(entity, Actor)
        if actor is None:
            world.remove(entity)
        elif actor.state != "dead":
            possessions.send_away(world, entity)


def take_over_from_the_wilds(run: Run, world: World) -> None:
    """If this place was found where the party knew only wilds, moves whatever was left there to its entrance."""
    snapshot = run.campaign.places.stored.pop(wilds_id(run.campaign.location.cell), None)
    if snapshot is None:
        return
    wilds = restore(run.content, RULES, snapshot)
    for person, actor in wilds.each(Actor):
        if actor.state != "dead":
            possessions.send_away(wilds, person)

    left_there = [Item("supply", mine.supply) for _, mine in wilds.each(Mine)]
    for _, kit in wilds.each(Kit):
        left_there += [item for item in kit.items if not kits.is_natural(run.content, item)]
    for item in left_there:
        item.equipped = False
        item.set_up = False
        kits.add(gear.heap_at(world, world.setting.entrance), item)

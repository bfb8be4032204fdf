"""Standing with towns and powers, and the witnesses without whom a crime changes none."""

from wildlands.campaign.events import Regarded, Trespassed, Witnessed, WordSpread
from wildlands.campaign.generated import anchors
from wildlands.campaign.party import companions
from wildlands.campaign.places.people import guards_on_duty, is_person
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, Conversation, Crime
from wildlands.campaign.story.conditions import holds, whose
from wildlands.content.kinds.places import Town, Zone
from wildlands.content.kinds.script import HERE
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import WITNESS
from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import detection

_MOST_STANDING = 20  # either way
_HEARSAY_DIVISOR = 3  # a deed that is only heard of counts for a third


def change(run: Run, owner: str, amount: int, cause: str) -> None:
    """Changes the party's standing with a town, a faction or `here`. A large change in a town becomes news."""
    owner_id = whose(run, owner)
    if not owner_id:
        return
    _add_standing(run, owner_id, amount)
    town = run.content[Town].get(owner_id)
    name = town.name if town else run.content[Faction][owner_id].name
    run.emit(Regarded(name, amount, cause))
    companions.react_to_standing(run, owner_id, amount, cause)
    if town and abs(amount) >= run.trade.news_from:
        run.campaign.story.deeds.append(Crime(town.id, amount, cause, run.campaign.seconds))


def _add_standing(run: Run, owner_id: str, amount: int) -> None:
    standing = run.campaign.story.standing
    total = standing.get(owner_id, 0) + amount
    standing[owner_id] = max(-_MOST_STANDING, min(_MOST_STANDING, total))


def standing_in(run: Run, town: str | None) -> int:
    """How a town treats the party: by its own standing, and half of that with the power that it answers to."""
    if town is None:
        return 0
    standing = run.campaign.story.standing
    entry = run.content[Town].get(town)
    with_its_holder = standing.get(run.holder(entry), 0) if entry else 0
    return standing.get(town, 0) + int(with_its_holder / 2)


def spread_news(run: Run) -> None:
    """Has each caravan that has arrived tell what its own town knew when it set off."""
    arrivals = run.arrivals
    if not arrivals:
        return
    run.arrivals = []
    story = run.campaign.story
    for caravan in arrivals:
        for deed in story.deeds:
            caravan_knows = deed.town == caravan.origin and deed.seconds < caravan.left
            if caravan_knows and caravan.destination not in deed.heard_in:
                _tell_of_deed(run, deed, caravan.destination)
    stale_before = run.campaign.seconds - run.trade.news_days * DAY
    story.deeds = [deed for deed in story.deeds if deed.seconds > stale_before]


def _tell_of_deed(run: Run, deed: Crime, town_id: str) -> None:
    amount = int(deed.change / _HEARSAY_DIVISOR)
    _add_standing(run, town_id, amount)
    if not deed.heard_in:
        # The power over the town where it happened hears with the first.
        _add_standing(run, run.content[Town][deed.town].allegiance, amount)
    deed.heard_in.append(town_id)
    run.emit(WordSpread(deed.cause, run.town_name(town_id), amount))


def leave_survivors(run: Run) -> None:
    """Costs the party standing as it leaves, if anyone whom it set upon here lives to tell."""
    world = run.world
    wronged = run.campaign.location.wronged
    survivors = [person for person in wronged if person in world and world.get(person, Actor).state != "dead"]
    if survivors:
        change(run, HERE, -run.trade.survivors_cost, f"what was done to {run.name_of(survivors[0])}")
    wronged.clear()


def stop_at_the_gate(run: Run, talk_key: str) -> None:
    """Has the nearest guard open the talks for this key, unless the party has been stopped already."""
    guards = guards_on_duty(run)
    if not guards or run.campaign.conversation:
        return
    here = run.world.where(run.hero)
    nearest = min(guards, key=lambda guard: distance(here, run.world.where(guard)))
    run.campaign.conversation = Conversation(nearest, [talk_key])


def zones(run: Run) -> list[Zone]:
    """The zones of this place that are closed to the party now, each with its `area` as it lies on this map."""
    place = run.inside
    if place is None:
        return []
    closed = []
    for zone in run.content[Zone].values():
        area = anchors.area_here(run, zone) if zone.place == place.id else None
        if area and (zone.unless is None or not holds(run, zone.unless)):
            closed.append(zone if area == zone.area else zone.model_copy(update={"area": area}))
    return closed


def check_trespass(run: Run) -> None:
    """Warns the hero at the first step into a closed zone. After that, onlookers have one chance a round."""
    world = run.world
    location = run.campaign.location
    zone = next((zone for zone in zones(run) if zone.covers(world.where(run.hero))), None)
    if zone is None:
        location.trespass = None
        return
    last_zone_id, last_round = location.trespass or (None, None)
    location.trespass = zone.id, world.clock.round
    if zone.id != last_zone_id:
        run.emit(Trespassed(zone.name))
    elif world.clock.round != last_round and not run.campaign.conversation and not world.clock.fighting:
        commit_crime(run, zone.crime, cause=zone.name)


def _onlookers(run: Run, besides: Entity | None) -> dict[Entity, float]:
    """Each townsperson's chance to see what the hero does here. Enemies have no say in anyone's standing."""
    world = run.world
    hero = run.hero
    here = world.where(hero)
    chances = {}
    for other, actor in world.each(Actor):
        if other == besides or actor.state != "up" or actor.side == run.tuning.side:
            continue
        if world.hostile(other, hero) or not is_person(world, other):
            continue
        if detection.in_view(world, other, hero, here):
            chances[other] = detection.notice_chance(world, other, hero, here)
    return chances


def chance_seen(run: Run, besides: Entity | None) -> float:
    """The chance that a crime here would have a witness, `besides` its victim."""
    unseen = 1.0
    for chance in _onlookers(run, besides).values():
        unseen *= 1 - chance
    return 1 - unseen


def commit_crime(
    run: Run, gravity: int, cause: str, *, victim: Entity | None = None, botched: bool = False, glaring: bool = False
) -> None:
    """Rolls for witnesses. If there is one, it costs `gravity` in standing, and they have something to say.

    Nobody who had any chance to see it misses a crime that is `glaring`.
    """
    world = run.world
    dice = run.campaign.dice()
    witnesses = []
    # The victim of a botched crime always knows.
    if botched and victim and world.is_up(victim) and not world.hostile(victim, run.hero):
        witnesses.append(victim)
    for onlooker, chance in _onlookers(run, victim).items():
        if (glaring and chance > 0) or dice.chance(chance):
            witnesses.append(onlooker)
    if not witnesses:
        return
    run.emit(Witnessed(run.name_of(witnesses[0])))
    change(run, HERE, -gravity, cause)
    in_a_fight = world.clock.fighting and world.enemies_of(run.hero)
    if not in_a_fight:
        run.campaign.conversation = Conversation(witnesses[0], [WITNESS])

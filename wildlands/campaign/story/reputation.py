"""Standing with towns and powers, and the witnesses without whom a crime changes none."""

from wildlands.campaign.events import Regarded, Trespassed, Witnessed, WordSpread
from wildlands.campaign.party import companions
from wildlands.campaign.run import Run
from wildlands.campaign.state import DAY, Conversation, Crime
from wildlands.campaign.story.conditions import holds, is_guard, whose
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.places import Town, Zone
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import WITNESS
from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import detection

MOST = 20


def change(run: Run, id: str, amount: int, cause: str) -> None:
    if owner := whose(run, id):
        standing = run.campaign.story.standing
        standing[owner] = max(-MOST, min(MOST, standing.get(owner, 0) + amount))
        run.emit(Regarded((run.content[Town].get(owner) or run.content[Faction][owner]).name, amount, cause))
        companions.take_sides(run, owner, amount, cause)
        if owner in run.content[Town] and abs(amount) >= run.trade.news_from:
            run.campaign.story.deeds.append(Crime(owner, amount, cause, run.campaign.seconds))


def standing_in(run: Run, town: str | None) -> int:
    """With the town, and half of that with the power that it answers to."""
    standing, place = run.campaign.story.standing, run.content[Town].get(town or "")
    return standing.get(town or "", 0) + int(standing.get(run.holder(place) if place else "", 0) / 2)


def spread(run: Run) -> None:
    """Each caravan that has arrived tells what its own town saw. That town's power hears with the first."""
    campaign, towns = run.campaign, run.content[Town]
    arrivals, run.arrivals = run.arrivals, []
    for caravan in arrivals:
        for deed in campaign.story.deeds:
            if deed.town == caravan.origin and deed.seconds < caravan.left and caravan.destination not in deed.heard_in:
                hearers = [caravan.destination, *[towns[deed.town].allegiance] * (not deed.heard_in)]
                deed.heard_in.append(caravan.destination)
                for id in hearers:
                    campaign.story.standing[id] = max(
                        -MOST, min(MOST, campaign.story.standing.get(id, 0) + int(deed.change / 3))
                    )
                run.emit(WordSpread(deed.cause, towns[caravan.destination].name, int(deed.change / 3)))
    if arrivals:
        campaign.story.deeds[:] = [
            d for d in campaign.story.deeds if campaign.seconds - d.seconds < run.trade.news_days * DAY
        ]


def leave_survivors(run: Run) -> None:
    """As the party goes: anyone whom it set upon, and who lives, will tell."""
    world, wronged = run.world, run.campaign.location.wronged
    if teller := next((e for e in wronged if e in world and world.get(e, Actor).state != "dead"), None):
        change(run, "here", -run.trade.survivors_cost, f"what was done to {run.name_of(teller)}")
    wronged.clear()


def stop_at_the_gate(run: Run, role: str) -> None:
    """The nearest guard has something to say, if the town has any."""
    world, here = run.world, run.world.where(run.hero)
    guards = [e for e, _ in world.each(Actor) if world.is_up(e) and e not in run.party and is_guard(run, e)]
    if guards and not run.campaign.conversation:
        run.campaign.conversation = Conversation(min(guards, key=lambda e: distance(here, world.where(e))), [role])


def zones(run: Run) -> list[Zone]:
    """Those that are closed to the party now."""
    inside = run.inside
    here = (zone for zone in run.content[Zone].values() if inside and zone.place == inside.id)
    return [zone for zone in here if not (zone.unless and holds(run, zone.unless))]


def mind_the_bounds(run: Run) -> None:
    """The first step in is only a warning. After that, onlookers have one chance a round."""
    campaign, world = run.campaign, run.world
    zone = next((zone for zone in zones(run) if zone.covers(world.where(run.hero))), None)
    before, campaign.location.trespass = campaign.location.trespass, (zone.id, world.clock.round) if zone else None
    if zone and (before is None or before[0] != zone.id):
        run.emit(Trespassed(zone.name))
    elif zone and before != campaign.location.trespass and not (campaign.conversation or world.clock.fighting):
        commit(run, zone.crime, None, zone.name, botched=False)


def onlookers(run: Run, besides: Entity | None) -> dict[Entity, float]:
    """Each townsperson's chance to see what the hero does here. Enemies have no say in anyone's standing."""
    world, hero, found = run.world, run.hero, {}
    for other, actor in world.each(Actor):
        stranger = actor.state == "up" and actor.side != run.tuning.side and other != besides
        minds = stranger and not world.hostile(other, hero) and run.content[Archetype][actor.ai].surrenders
        if minds and detection.in_view(world, other, hero, world.where(hero)):
            found[other] = detection.notice_chance(world, other, hero, world.where(hero))
    return found


def chance_seen(run: Run, besides: Entity | None) -> float:
    unseen = 1.0
    for chance in onlookers(run, besides).values():
        unseen *= 1 - chance
    return 1 - unseen


def commit(run: Run, gravity: int, speaker: Entity | None, cause: str, *, botched: bool) -> None:
    """The victim of a botched crime always knows. A witness then has something to say about it."""
    dice, world = run.campaign.dice(), run.world
    victim = [speaker] if botched and speaker and world.is_up(speaker) and not world.hostile(speaker, run.hero) else []
    seen = victim + [other for other, chance in onlookers(run, speaker).items() if dice.chance(chance)]
    if seen:
        run.emit(Witnessed(run.name_of(seen[0])))
        change(run, "here", -gravity, cause)
        if not world.enemies_of(run.hero) or not world.clock.fighting:
            run.campaign.conversation = Conversation(seen[0], [WITNESS])

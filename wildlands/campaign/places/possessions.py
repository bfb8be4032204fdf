"""Where things go when their holder dies, runs off or is taken off the map.

People take their own gear away with them. Prizes, and whatever they have been given, have picked up or have
robbed from the party, stay where the party can get at them.
"""

from collections import Counter
from collections.abc import Iterable

from wildlands.campaign.events import Exchanged, LeftBehind, Recovered
from wildlands.campaign.run import Run
from wildlands.combat.ruleset import RULES
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Template
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Follower, Identity, Item, Kit
from wildlands.sim.systems import gear
from wildlands.sim.world import World


def listed(content: Content, items: Iterable[Item]) -> tuple[tuple[str, int], ...]:
    """Names and counts, for the log."""
    counts = Counter[str]()
    for item in items:
        counts[kits.definition(content, item).name] += item.count
    return tuple(counts.items())


def receive(run: Run, items: list[Item]) -> None:
    """The hero takes these very things, with their wear, rounds and fittings."""
    if items:
        run.emit(Exchanged(listed(run.content, items)))
    for item in items:
        kits.add(run.world.get(run.hero, Kit), item)


def _own_gear(world: World, person: Entity) -> Counter[str]:
    """How many of each thing someone of their kind starts with."""
    role = world.content[Template].get(world.get(person, Identity).template)
    counts = Counter[str]()
    for part in RULES.equip(world.content, role, None) if role else ():
        if isinstance(part, Kit):
            for item in part.items:
                counts[item.id] += item.count
    return counts


def _give_up(world: World, person: Entity, kept: Counter[str]) -> list[Item]:
    """Takes out of their kit every prize, and all else beyond the `kept` counts. The oldest are those kept."""
    kit, given = world.get(person, Kit), []
    prizes = kits.prizes(world.content, kit)
    for item in list(kit.items):
        if kits.is_natural(world.content, item):
            continue
        own = 0 if item in prizes else min(item.count, kept[item.id])
        kept[item.id] -= own
        if own < item.count:
            given.append(kits.remove(kit, item, item.count - own))
    return given


def shed(world: World, person: Entity) -> list[Item]:
    """Someone who is leaving for good drops what is not theirs to take. Returns it."""
    dropped = _give_up(world, person, _own_gear(world, person))
    for item in dropped:
        kits.add(gear.heap_at(world, world.where(person)), item)
    return dropped


def send_away(world: World, person: Entity) -> None:
    """The one way to take a person off a map for good."""
    shed(world, person)
    world.remove(person)


def settle(run: Run) -> None:
    """Deals with the things of those who have run off, and on the overworld with those of anyone who is lost."""
    world, party = run.world, run.party
    for person, actor in world.each(Actor):
        if person in party:
            continue
        if run.campaign.location.travelling:
            _part_on_the_road(run, person)
        elif actor.state == "gone" and (dropped := shed(world, person)):
            run.emit(LeftBehind(run.name_of(person), listed(run.content, dropped)))


def _part_on_the_road(run: Run, person: Entity) -> None:
    """Nothing on the overworld can be found again, so the hero takes now what would have been left lying."""
    world, id = run.world, run.id_of(person)
    dead = world.get(person, Actor).state == "dead"
    if run.campaign.story.fates.get(id) == "moved":
        run.campaign.story.fates[id] = "dead" if dead else "gone"
    if items := _give_up(world, person, Counter() if dead else _own_gear(world, person)):
        run.emit(Recovered(run.name_of(person), dead))
        receive(run, items)


def take_prizes_from_the_fallen(run: Run) -> None:
    """As the party leaves a place: what a quest needs is not left on the body of one of its own."""
    world = run.world
    for member, _ in world.each(Follower):
        kit = world.get(member, Kit)
        if member not in run.party and (prizes := kits.prizes(run.content, kit)):
            run.emit(Recovered(run.name_of(member), dead=True))
            receive(run, [kits.remove(kit, prize) for prize in prizes])

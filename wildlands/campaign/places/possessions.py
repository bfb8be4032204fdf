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
from wildlands.sim.components import Actor, Entity, Follower, Identity, Item, Kit, OwnTreasure
from wildlands.sim.systems import gear
from wildlands.sim.world import World


def listed(content: Content, items: Iterable[Item]) -> tuple[tuple[str, int], ...]:
    """The name and the count of each kind of item, for the log."""
    counts = Counter[str]()
    for item in items:
        counts[kits.definition(content, item).name] += item.count
    return tuple(counts.items())


def receive(run: Run, items: list[Item]) -> None:
    """Gives the hero these very things, with their wear, rounds and fittings."""
    if items:
        run.emit(Exchanged(listed(run.content, items)))
    for item in items:
        kits.add(run.world.get(run.hero, Kit), item)


def _own_gear(world: World, person: Entity) -> Counter[str]:
    """How many of each thing someone of their kind starts with."""
    dealt = world.find(person, OwnTreasure)
    counts = Counter[str](dealt.items if dealt else {})
    template = world.content[Template].get(world.get(person, Identity).template)
    if template is None:
        return counts
    for component in RULES.equip(world.content, template, None):
        if isinstance(component, Kit):
            for item in component.items:
                counts[item.id] += item.count
    return counts


def _give_up(world: World, person: Entity, kept: Counter[str]) -> list[Item]:
    """Takes out of their kit every prize, and all else beyond the `kept` counts. The oldest are those kept."""
    kit = world.get(person, Kit)
    given_up = []
    prizes = kits.prizes(world.content, kit)
    for item in list(kit.items):
        if kits.is_natural(world.content, item):
            continue
        own = 0 if item in prizes else min(item.count, kept[item.id])
        kept[item.id] -= own
        if own < item.count:
            given_up.append(kits.remove(kit, item, item.count - own))
    return given_up


def _drop_what_is_not_theirs(world: World, person: Entity) -> list[Item]:
    """Leaves it in a heap where they stand, and returns it."""
    dropped = _give_up(world, person, _own_gear(world, person))
    for item in dropped:
        kits.add(gear.heap_at(world, world.where(person)), item)
    return dropped


def send_away(world: World, person: Entity) -> None:
    """Takes a person off a map for good. Always use this, so that nothing of the party's goes with them."""
    _drop_what_is_not_theirs(world, person)
    world.remove(person)


def settle(run: Run) -> None:
    """Deals with the things of those who have run off, and on the overworld with those of anyone who is lost."""
    world = run.world
    party = run.party
    for person, actor in world.each(Actor):
        if person in party:
            continue
        if run.campaign.location.travelling:
            _part_on_the_road(run, person)
        elif actor.state == "gone":
            dropped = _drop_what_is_not_theirs(world, person)
            if dropped:
                run.emit(LeftBehind(run.name_of(person), listed(run.content, dropped)))


def _part_on_the_road(run: Run, person: Entity) -> None:
    """Nothing on the overworld can be found again, so the hero takes now what would have been left lying."""
    world = run.world
    fates = run.campaign.story.fates
    template_id = run.id_of(person)
    dead = world.get(person, Actor).state == "dead"
    if fates.get(template_id) == "moved":
        fates[template_id] = "dead" if dead else "gone"
    kept = Counter[str]() if dead else _own_gear(world, person)
    if items := _give_up(world, person, kept):
        run.emit(Recovered(run.name_of(person), dead))
        receive(run, items)


def take_prizes_from_the_fallen(run: Run) -> None:
    """Makes sure, as the party leaves a place, that nothing a quest needs stays on the body of one of its own."""
    world = run.world
    for member, _ in world.each(Follower):
        kit = world.get(member, Kit)
        prizes = kits.prizes(run.content, kit)
        if prizes and member not in run.party:
            run.emit(Recovered(run.name_of(member), dead=True))
            receive(run, [kits.remove(kit, prize) for prize in prizes])

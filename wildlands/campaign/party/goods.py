"""The party's gear as one pool: paying from it, adding to it, and passing things round."""

from collections.abc import Mapping

from wildlands.campaign.events import Exchanged
from wildlands.campaign.orders import Glean, Hand
from wildlands.campaign.run import Run
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Armor, Supply, find_gear
from wildlands.content.kinds.people import Template
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.events import Handled
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import gear


def require(run: Run, goods: Mapping[str, int]) -> None:
    """Raises `Refused` unless the party has all of these between them."""
    for item_id, count in goods.items():
        carried = run.carried(item_id)
        if carried < count:
            raise Refused(f"You need {_amount_in_words(run, item_id, count)}, and have {carried or 'none'}.")


def _amount_in_words(run: Run, item_id: str, count: int) -> str:
    name = find_gear(run.content, item_id).name
    if count == 1:
        return f"the {name}"
    if item_id == run.society.money:
        return f"{count} {name}"
    return f"{count} x {name}"


def exchange(run: Run, take: Mapping[str, int], give: Mapping[str, int]) -> None:
    """Takes from any of the party, and gives new things to the hero. To move a thing, see `possessions.receive`."""
    for item_id, count in take.items():
        _take_from_party(run, item_id, count)
    kits.stock(run.content, run.world.get(run.hero, Kit), give)

    changes = [(item_id, -count) for item_id, count in take.items()]
    changes += give.items()
    told = tuple((find_gear(run.content, item_id).name, change) for item_id, change in changes if change)
    if told:
        run.emit(Exchanged(told))


def _take_from_party(run: Run, item_id: str, count: int) -> None:
    owed = count
    for member in run.party:
        kit = run.world.get(member, Kit)
        share = min(owed, kits.count(kit, item_id))
        gear.spend(kit, item_id, share)
        owed -= share


def glean(run: Run, order: Glean) -> Act:
    """Prepares to move the rounds of a gun on a body, or in a heap, into the hero's kit."""
    world = run.world
    if world.clock.fighting:
        raise Refused("Not in a fight. Take the gun, and unload it.")
    if order.source not in gear.within_reach(world, run.hero):
        raise Refused("There is nothing within reach to unload.")
    gun = gear.item_at(world.get(order.source, Kit), order.slot)
    if not gun.rounds:
        raise Refused("There are no rounds in that.")

    def unload() -> None:
        gear.empty(world.get(run.hero, Kit), gun)
        world.emit(Handled(run.hero, "unload", kits.definition(run.content, gun).name))

    return Act(Price(), unload)


def hand_over(run: Run, order: Hand) -> Act:
    """Prepares to pass an item within the party. A follower who is given a weapon or armour puts it to use."""
    world = run.world
    party = run.party
    if order.giver not in party or order.taker not in party or order.giver == order.taker:
        raise Refused("That is between two of the party.")
    if world.clock.fighting:
        raise Refused("Not in a fight. Drop it, and let them pick it up.")
    givers_kit = world.get(order.giver, Kit)
    takers_kit = world.get(order.taker, Kit)
    item = gear.item_at(givers_kit, order.slot)
    if order.giver != run.hero and _is_their_own(run, order.giver, item):
        raise Refused("That is their own.")

    def pass_it() -> None:
        kits.add(takers_kit, kits.remove(givers_kit, item))
        if order.taker != run.hero:
            put_to_use(run.content, takers_kit, item)

    return Act(Price(), pass_it)


def _is_their_own(run: Run, follower: Entity, item: Item) -> bool:
    """A follower never parts with the weapon and the armour that they came with, unless they have a spare."""
    template = run.content[Template].get(run.id_of(follower))
    if template is None or item.id not in (template.weapon, *template.armor):
        return False
    return kits.count(run.world.get(follower, Kit), item.id) == 1


def put_to_use(content: Content, kit: Kit, item: Item) -> None:
    """Equips a weapon or a piece of armour, in place of whatever in the kit it clashes with. A relic is woken."""
    if item.kind == "supply" and content[Supply][item.id].use == "relic":
        kits.wake_relic(content, kit, item.id)
    if item.kind not in ("weapon", "armor"):
        return
    for other in kit.items:
        if other.kind == item.kind and _clash(content, item, other):
            other.equipped = False
    item.equipped = True


def _clash(content: Content, item: Item, other: Item) -> bool:
    if item.kind == "weapon":
        return True
    parts_covered = set(content[Armor][item.id].covers)
    return not parts_covered.isdisjoint(content[Armor][other.id].covers)

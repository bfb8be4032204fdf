"""What gear is worth to whom; and picking it up, sharing it out and putting it on."""

from math import fsum

from wildlands.campaign.orders import Glean, Hand
from wildlands.campaign.party import appraisal, ratings
from wildlands.content.effects.holders import Modifies
from wildlands.content.kinds.gear import (
    GUN_STATS,
    Ammo,
    Armor,
    Build,
    Gear,
    Supply,
    Trait,
    Weapon,
    find_gear,
    item_stats,
)
from wildlands.content.kinds.gear.stats import objection, with_part
from wildlands.content.kinds.people import Companion, Template
from wildlands.core.impact import NEW_CONDITION
from wildlands.game.view.figures import Thing
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, Equip, Reload, Take
from wildlands.sim.components import Entity

ROUNDS = 45  # to have in hand for a gun
_ENOUGH_TO_CHANGE = 16  # rounds, for a better gun to be worth taking up
_ENOUGH_FOR_A_SECOND = 8  # rounds, for a second gun to be worth its weight
_WORTH_CHANGING = 0.05  # the share by which new gear must be better than the old
_SHORT_GUNS = ("sidearms", "shotguns")
_TRAINED = 3  # the level from which a second gun is worth having
LEAST_GAIN = 0.03  # of a fighter's strength, for work on their gear to be worth the trouble
_QUIET = 3.5  # what each die of Stealth adds to armour's rating, for a sneak
_COMFORTABLE_LOAD = 0.9  # of what can be carried
_DEAR_STUFF = 25  # tin, from which a heavy material is better sold than kept
_MOST_CHANGES = 8  # of gear, at one time
_USEFUL = 100  # what being of use adds to a thing's worth, in tin for each kilogram
_VITAL = 1000  # Nothing that is worth this much is ever dropped.
_SALEABLE = 25  # tin for each kilogram
_KEPT = {
    "aid": 8,
    "grenade": 3,
    "dose": 3,
    "carried": 1,
    "relic": 1,
    "unknown": 1,
    "mine": 1,
    "charge": 2,
    "repair": 1,
    "tool": 1,
    "stuff": 6,
    "prize": 99,
}


def definition(seat: Seat, thing: Thing) -> Gear:
    """Returns the entry in the data that a thing is made from."""
    return kits.definition(seat.content, thing.item)


def in_use(seat: Seat, member: Entity, kind: str) -> list[Thing]:
    """Returns the weapon that a member wields, or the armour that they wear."""
    return [thing for thing in seat.view.things(member) if thing.item.equipped and thing.item.kind == kind]


def gun_of(seat: Seat, member: Entity) -> Weapon | None:
    """Returns the gun in a member's hands, if they hold one."""
    held = (kits.weapon(seat.content, thing.item) for thing in in_use(seat, member, "weapon"))
    return next((weapon for weapon in held if weapon.caliber), None)


def rounds(seat: Seat, member: Entity, caliber: str | None) -> int:
    """Counts a member's loose rounds of a calibre. Those in a gun are not counted."""
    stacks = (thing.item for thing in seat.view.things(member) if thing.item.kind == "ammo")
    return sum(item.count for item in stacks if seat.content[Ammo][item.id].caliber == caliber)


def wanted_rounds(gun: Weapon) -> int:
    """Returns how many rounds to carry for a gun. One that can fire bursts needs two magazines more."""
    if len(gun.modes) > 1 and gun.magazine:
        return ROUNDS + 2 * gun.magazine
    return ROUNDS


def arms(seat: Seat, member: Entity) -> tuple[str, ...]:
    """The specialisations that they mean to fight with."""
    if member != seat.story.hero:
        role = seat.content[Template][seat.story.id_of(member)]
        own = [seat.content[Weapon][role.weapon].stat] if role.weapon else []
        companion = seat.content[Companion].get(role.id)  # Someone who is only being escorted is none.
        return (*own, *companion.grows[:1]) if companion else tuple(own)
    return seat.playbook.grows[:1] if seat.manner != "talk" else ("sidearms",)


def fights_close(seat: Seat, member: Entity) -> bool:
    """Says whether a member means to fight without a gun."""
    return not any(stat in GUN_STATS for stat in arms(seat, member))


def rating(seat: Seat, member: Entity, build: Build, condition: int = NEW_CONDITION) -> float:
    """Scores a weapon or armour for one member. The scale is a rule of thumb, and is only for comparing."""
    stats = item_stats(seat.content, build, condition)
    gear = stats.gear
    if isinstance(gear, Armor):
        return ratings.rating(seat.content, build, condition) + _liking_for_armor(seat, member, (gear, *stats.parts))
    if not isinstance(gear, Weapon) or gear.mounted or gear.stat not in arms(seat, member) or gear.stat == "grappling":
        return 0.0
    return ratings.rating(seat.content, build, condition)


def _liking_for_armor(seat: Seat, member: Entity, entries: tuple[Modifies, ...]) -> float:
    """Quiet is worth more to a sneak, and a shield to someone who has open ground to cross."""
    liking = 0.0
    if seat.manner == "stealth":
        liking += _QUIET * sum(entry.dice_for("stealth") for entry in entries)
    if fights_close(seat, member):
        modifiers = [modifier for entry in entries for modifier in entry.all_modifiers]
        liking += ratings.worth_to_a_brawler(modifiers)
    return liking


def share_gained(seat: Seat, thing: Thing, result: Build) -> float:
    """Says how much stronger a thing's owner would be if it were altered so. 0.1 is a tenth."""
    item = thing.item
    before = rating(seat, thing.owner, item.build, item.condition)
    change = rating(seat, thing.owner, result, item.condition) - before
    if item.kind == "armor":
        return change / ratings.ARMOR_PER_MERIT
    return change / before if before else 0.0


def gain(seat: Seat, member: Entity, build: Build, condition: int = NEW_CONDITION) -> float:
    """Says how much better off a member would be with this gear than with whatever it would replace."""
    gear = item_stats(seat.content, build).gear
    replaced = _replaced_by(seat, member, find_gear(seat.content, build.id))
    # Attachments can be moved to the new gear, so neither side is given credit for its own.
    build = build._replace(fittings=())
    old_builds = [(old.item.build._replace(fittings=()), old.item.condition) for old in replaced]
    old_rating = fsum(rating(seat, member, *old) for old in old_builds)
    # Heavy, worn armour can be rated below nothing, and the margin must still count against a change.
    margin = _WORTH_CHANGING * abs(old_rating)
    improvement = rating(seat, member, build, condition) - old_rating - margin
    if isinstance(gear, Armor):
        carried, capacity = seat.story.load(member)
        room = max(0.0, _COMFORTABLE_LOAD * capacity - carried)
        extra_weight = gear.weight - fsum(definition(seat, old).weight for old in replaced)
        improvement -= 2 * max(0.0, extra_weight - room)
    return improvement


def _replaced_by(seat: Seat, member: Entity, gear: Gear) -> list[Thing]:
    current = in_use(seat, member, gear.kind)
    if isinstance(gear, Armor):
        return [old for old in current if set(seat.content[Armor][old.item.id].covers) & set(gear.covers)]
    gun = gun_of(seat, member)
    if gun and not (rounds(seat, member, gun.caliber) or current[0].item.rounds):
        return []  # A gun with nothing to fire is no loss.
    return current


def _rounds_for(seat: Seat, thing: Thing) -> int:
    """Counts the rounds that a gun would come with: in it, in the hero's pack, and wherever it lies."""
    caliber = kits.weapon(seat.content, thing.item).caliber
    holders = {seat.story.hero, thing.owner}
    return len(thing.item.rounds) + sum(rounds(seat, holder, caliber) for holder in holders)


def _is_a_gun(seat: Seat, thing: Thing) -> bool:
    return thing.item.kind == "weapon" and kits.weapon(seat.content, thing.item).caliber is not None


def _taker(seat: Seat, thing: Thing) -> Entity | None:
    """Returns whoever of the party would be better off with a thing, given rounds for it, trying the hero first."""
    item = thing.item
    return next((member for member in seat.party if gain(seat, member, item.build, item.condition) > 0), None)


def user(seat: Seat, thing: Thing) -> Entity | None:
    """Returns whoever of the party would be better off with a thing as it is."""
    if thing.item.kind not in ("weapon", "armor"):
        return None
    if _is_a_gun(seat, thing) and _rounds_for(seat, thing) < _ENOUGH_TO_CHANGE:
        return None
    return _taker(seat, thing)


def better_guns(seat: Seat) -> list[Thing]:
    """Returns the hero's spare guns that someone would take up, if there were rounds for them."""
    spares = (thing for thing in seat.view.things(seat.story.hero) if not thing.item.equipped)
    return [thing for thing in spares if _is_a_gun(seat, thing) and _taker(seat, thing)]


def _rating_as_a_second_gun(seat: Seat, thing: Thing) -> float:
    """A hero with a pistol or a shotgun keeps a long gun for open ground, and any other a short one for rooms."""
    hero = seat.story.hero
    if not _is_a_gun(seat, thing) or seat.spare or fights_close(seat, hero):
        return 0.0
    gun = kits.weapon(seat.content, thing.item)
    level = seat.story.levels(hero)[gun.stat]
    is_the_other_length = (gun.stat in _SHORT_GUNS) != (arms(seat, hero)[0] in _SHORT_GUNS)
    if gun.mounted or not is_the_other_length or level < _TRAINED or _rounds_for(seat, thing) < _ENOUGH_FOR_A_SECOND:
        return 0.0
    return level * ratings.rating(seat.content, thing.item.build, thing.item.condition)


def second_gun(seat: Seat) -> Thing | None:
    """Returns the best gun that the hero has for the ranges that their own does not suit. The AI changes to it."""
    things = seat.view.things(seat.story.hero)
    best = max(things, key=lambda thing: _rating_as_a_second_gun(seat, thing), default=None)
    return best if best and _rating_as_a_second_gun(seat, best) else None


def _would_be_the_second_gun(seat: Seat, thing: Thing) -> bool:
    score = _rating_as_a_second_gun(seat, thing)
    if not score:
        return False
    second = second_gun(seat)
    if second is None or second.item is thing.item:
        return True
    return score > appraisal.CLEARLY_BETTER * _rating_as_a_second_gun(seat, second)


def _calibers_wanted(seat: Seat) -> set[str | None]:
    in_hand = (gun_of(seat, member) for member in seat.party)
    spares = filter(None, (*better_guns(seat), second_gun(seat)))
    return {gun.caliber for gun in (*in_hand, *(kits.weapon(seat.content, each.item) for each in spares)) if gun}


def _would_improve_something(seat: Seat, part: Supply | Trait) -> bool:
    for member in seat.party:
        for thing in (*in_use(seat, member, "weapon"), *in_use(seat, member, "armor")):
            build = thing.item.build
            if objection(seat.content, build, part):
                continue
            if share_gained(seat, thing, with_part(build, part)) > LEAST_GAIN:
                return True
    return False


def is_a_donor(seat: Seat, thing: Thing) -> bool:
    """Says whether a thing has a trait that would be worth moving to something in use."""
    return any(_would_improve_something(seat, seat.content[Trait][id]) for id in thing.item.traits)


def weapons_for(seat: Seat, stat: str) -> list[Thing]:
    """Returns the weapons that the hero carries for one specialisation."""
    weapons = [thing for thing in seat.view.things(seat.story.hero) if thing.item.kind == "weapon"]
    return [thing for thing in weapons if seat.content[Weapon][thing.item.id].stat == stat]


def is_of_use(seat: Seat, thing: Thing) -> bool:
    """Says whether a thing is worth having for itself, and not only to sell."""
    gear = definition(seat, thing)
    if gear.id in seat.wanted:
        return True
    if isinstance(gear, Ammo):
        return gear.caliber in _calibers_wanted(seat)
    if isinstance(gear, Supply):
        return _is_supply_of_use(seat, thing, gear)
    if (thing.item.equipped and thing.owner in seat.party) or user(seat, thing):
        return True
    if _would_be_the_second_gun(seat, thing):
        return True
    # One close weapon is kept for each of the hero's main skills.
    if isinstance(gear, Weapon) and not gear.caliber and gear.stat in seat.playbook.grows[:4]:
        owned = weapons_for(seat, gear.stat)
        return not owned or owned[0] == thing
    return False


def _is_supply_of_use(seat: Seat, thing: Thing, supply: Supply) -> bool:
    if supply.id == seat.story.money_id:
        return True
    if supply.place:
        return _would_improve_something(seat, supply)
    if supply.use == "stuff" and supply.price >= _DEAR_STUFF and supply.weight:
        return False
    others = seat.story.carried(supply.id)
    if thing.owner in seat.party:
        others -= thing.item.count
    return others < _KEPT.get(supply.use, 0)


def is_worth_taking(seat: Seat, thing: Thing) -> bool:
    """Says whether a thing is of use, or would sell for enough to be worth its weight."""
    weight = kits.weight(seat.content, thing.item)
    if thing.use == "prize" or not weight:
        return True
    if kits.is_mounted(seat.content, thing.item):
        return False
    if is_of_use(seat, thing):
        return weight <= seat.view.haul.room or thing.item.kind in ("weapon", "armor")
    attachments = fsum(seat.content[Supply][id].price for id in thing.item.fittings)
    worth = kits.stats(seat.content, thing.item).worth * thing.item.count + attachments
    if is_a_donor(seat, thing):
        worth += _USEFUL
    return weight <= seat.view.haul.room and worth >= _SALEABLE * weight


def take_what_is_wanted(seat: Seat) -> None:
    """Picks up what is worth taking within reach, until a try is refused. Then it empties the guns that it leaves."""
    while True:
        wanted = (thing for thing in seat.view.things_in_reach() if is_worth_taking(seat, thing))
        thing = next(wanted, None)
        if thing is None or not seat.do(Take(thing.owner, thing.slot)):
            break
    for thing in seat.view.things_in_reach():
        if (
            thing.owner not in seat.party
            and thing.item.rounds
            and is_of_use(seat, seat.view.sample(thing.item.rounds[0]))
        ):
            seat.do(Glean(thing.owner, thing.slot))


def sort_out(seat: Seat) -> None:
    """Gives everyone the best that there is, and rounds for it. What then weighs the hero down is dropped."""
    for _ in range(_MOST_CHANGES):
        if not _upgrade_someone(seat):
            break
    for member in seat.party[1:]:
        gun = gun_of(seat, member)
        heros_gun = gun_of(seat, seat.story.hero)
        _take_back_spares(seat, member)
        if gun:
            _hand_out_rounds(seat, member, gun, heros_gun)
    _put_any_gun_away(seat)
    seat.do(Reload())
    while _is_overloaded(seat):
        if not _drop_something(seat):
            return


def _put_any_gun_away(seat: Seat) -> None:
    """A hero who fights close may have drawn one in the last fight. It would get in the way of a hold or a shield."""
    hero = seat.story.hero
    if fights_close(seat, hero):
        for thing in in_use(seat, hero, "weapon"):
            if _is_a_gun(seat, thing) and not rating(seat, hero, thing.item.build):
                seat.do(Equip(thing.slot))


def _upgrade_someone(seat: Seat) -> bool:
    hero = seat.story.hero
    for thing in seat.view.things(hero):
        taker = None if thing.item.equipped else user(seat, thing)
        if taker == hero:
            return seat.do(Equip(thing.slot))
        if taker:
            return seat.do(Hand(hero, thing.slot, taker))
    return False


def _is_overloaded(seat: Seat) -> bool:
    carried, capacity = seat.story.load(seat.story.hero)
    return carried > capacity


def _drop_something(seat: Seat) -> bool:
    """Drops whatever is worth least for its weight. Returns False if nothing can be spared."""
    spare = [thing for thing in seat.view.things(seat.story.hero) if not thing.item.equipped and thing.use != "prize"]
    heavy = [thing for thing in spare if kits.weight(seat.content, thing.item)]
    worst = min(heavy, key=lambda thing: _worth_keeping(seat, thing), default=None)
    return worst is not None and _worth_keeping(seat, worst) < _VITAL and seat.do(Drop(worst.slot))


def _worth_keeping(seat: Seat, thing: Thing) -> float:
    worth = definition(seat, thing).price * thing.item.count / kits.weight(seat.content, thing.item)
    if is_of_use(seat, thing):
        is_vital = thing.item.kind == "ammo" or thing.use == "aid" or thing.item.id in seat.wanted
        worth += _VITAL if is_vital else _USEFUL
    return worth


def _take_back_spares(seat: Seat, member: Entity) -> None:
    # The last slot goes first, so that the numbers of the rest stay true.
    for thing in reversed(seat.view.things(member)):
        if thing.item.kind in ("weapon", "armor") and not thing.item.equipped and definition(seat, thing).weight > 1:
            seat.do(Hand(member, thing.slot, seat.story.hero))


def _hand_out_rounds(seat: Seat, member: Entity, gun: Weapon, heros_gun: Weapon | None) -> None:
    hero = seat.story.hero
    hero_needs_them = heros_gun is not None and heros_gun.caliber == gun.caliber
    for thing in reversed(seat.view.things(hero)):
        load = definition(seat, thing)
        if not isinstance(load, Ammo) or load.caliber != gun.caliber:
            continue
        left_to_hero = rounds(seat, hero, gun.caliber) - thing.item.count
        can_be_spared = not hero_needs_them or left_to_hero >= ROUNDS
        if can_be_spared and rounds(seat, member, gun.caliber) < ROUNDS:
            seat.do(Hand(hero, thing.slot, member))

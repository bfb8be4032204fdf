"""What gear is worth to whom; and picking it up, sharing it out and putting it on."""

from math import fsum

from wildlands.campaign.orders import Glean, Hand
from wildlands.campaign.party import appraisal
from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Gear, Supply, Weapon
from wildlands.content.kinds.people import Companion, Template
from wildlands.core.impact import NEW_CONDITION
from wildlands.game.view.figures import Thing
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, Equip, Reload, Take
from wildlands.sim.components import Entity

ROUNDS = 45  # to have in hand for a gun
_ENOUGH_TO_CHANGE = 16  # rounds, for a better gun to be worth taking up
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
    held = (seat.content[Weapon][thing.item.id] for thing in in_use(seat, member, "weapon"))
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
        return (*own, *seat.content[Companion][role.id].grows[:1])
    return seat.playbook.grows[:1] if seat.manner != "talk" else ("sidearms",)


def rating(seat: Seat, member: Entity, gear: Gear, condition: int = NEW_CONDITION) -> float:
    """Scores a weapon or armour for one member. The scale is a rule of thumb, and is only for comparing."""
    if isinstance(gear, Armor):
        return _armor_rating(seat, gear, condition)
    if not isinstance(gear, Weapon) or gear.mounted or gear.stat not in arms(seat, member):
        return 0.0
    if gear.caliber:
        return appraisal.gun_rating(gear, seat.content[Caliber][gear.caliber], condition)
    if gear.stat == "grappling":
        return 0.0
    return appraisal.blade_rating(gear)


def _armor_rating(seat: Seat, armor: Armor, condition: int) -> float:
    protection = appraisal.protection_rating(armor, condition)
    stealth_weight = 4 if seat.manner == "stealth" else 0.5
    nimbleness = sum(modifier.against_reactions for modifier in armor.all_modifiers)
    return protection + 3 * nimbleness + stealth_weight * armor.dice_for("stealth") - armor.weight


def gain(seat: Seat, member: Entity, gear: Gear, condition: int = NEW_CONDITION) -> float:
    """Says how much better off a member would be with this gear than with whatever it would replace."""
    replaced = _replaced_by(seat, member, gear)
    old_rating = fsum(rating(seat, member, definition(seat, old), old.item.condition) for old in replaced)
    improvement = rating(seat, member, gear, condition) - appraisal.CLEARLY_BETTER * old_rating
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


def _user(seat: Seat, thing: Thing) -> Entity | None:
    """Returns whoever of the party would be better off with a thing, trying the hero first."""
    item = thing.item
    if item.kind not in ("weapon", "armor"):
        return None
    gear = definition(seat, thing)
    caliber = gear.caliber if isinstance(gear, Weapon) else None
    if caliber and rounds(seat, seat.story.hero, caliber) + len(item.rounds) < _ENOUGH_TO_CHANGE:
        return None
    return next((member for member in seat.party if gain(seat, member, gear, item.condition) > 0), None)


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
        guns = (gun_of(seat, member) for member in seat.party)
        return any(gun and gun.caliber == gear.caliber for gun in guns)
    if isinstance(gear, Supply):
        return _is_supply_of_use(seat, thing, gear)
    if (thing.item.equipped and thing.owner in seat.party) or _user(seat, thing):
        return True
    # One close weapon is kept for each of the hero's main skills.
    if isinstance(gear, Weapon) and not gear.caliber and gear.stat in seat.playbook.grows[:4]:
        owned = weapons_for(seat, gear.stat)
        return not owned or owned[0] == thing
    return False


def _is_supply_of_use(seat: Seat, thing: Thing, supply: Supply) -> bool:
    if supply.id == seat.story.money_id:
        return True
    if supply.use == "stuff" and supply.price >= _DEAR_STUFF and supply.weight:
        return False
    others = seat.story.carried(supply.id)
    if thing.owner in seat.party:
        others -= thing.item.count
    return others < _KEPT.get(supply.use, 0)


def is_worth_taking(seat: Seat, thing: Thing) -> bool:
    """Says whether a thing is of use, or would sell for enough to be worth its weight."""
    gear = definition(seat, thing)
    weight = kits.weight(seat.content, thing.item)
    if thing.use == "prize" or not weight:
        return True
    if kits.is_mounted(seat.content, thing.item):
        return False
    if is_of_use(seat, thing):
        return weight <= seat.view.haul.room or thing.item.kind in ("weapon", "armor")
    worth = gear.price * thing.item.count * thing.item.condition / NEW_CONDITION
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
    seat.do(Reload())
    while _is_overloaded(seat):
        if not _drop_something(seat):
            return


def _upgrade_someone(seat: Seat) -> bool:
    hero = seat.story.hero
    for thing in seat.view.things(hero):
        user = None if thing.item.equipped else _user(seat, thing)
        if user == hero:
            return seat.do(Equip(thing.slot))
        if user:
            return seat.do(Hand(hero, thing.slot, user))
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

"""What gear is worth to whom; and picking it up, sharing it out and putting it on."""

from math import fsum

from wildlands.campaign.orders import Hand
from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Gear, Supply, Weapon
from wildlands.content.kinds.people import Companion, Template
from wildlands.core.impact import NEW_CONDITION
from wildlands.game.view.figures import Thing
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits
from wildlands.sim.commands import Drop, Equip, Reload, Take
from wildlands.sim.components import Entity

ROUNDS = 45  # to have in hand for a gun, besides two magazines
_ENOUGH_TO_CHANGE = 16  # rounds, for a better gun to be worth taking up
_PARTS = {"torso": 3.0, "head": 1.0}
_LIMB = 0.25
_SALEABLE = 25  # tin for each kilogram
_KEPT = {"aid": 8, "grenade": 3, "mine": 1, "charge": 2, "repair": 1, "tool": 1, "stuff": 6, "prize": 99}


def definition(seat: Seat, thing: Thing) -> Gear:
    return kits.definition(seat.content, thing.item)


def in_use(seat: Seat, member: Entity, kind: str) -> list[Thing]:
    return [thing for thing in seat.view.things(member) if thing.item.equipped and thing.item.kind == kind]


def gun_of(seat: Seat, member: Entity) -> Weapon | None:
    held = (seat.content[Weapon][thing.item.id] for thing in in_use(seat, member, "weapon"))
    return next((weapon for weapon in held if weapon.caliber), None)


def rounds(seat: Seat, member: Entity, caliber: str | None) -> int:
    stacks = (thing.item for thing in seat.view.things(member) if thing.item.kind == "ammo")
    return sum(item.count for item in stacks if seat.content[Ammo][item.id].caliber == caliber)


def wanted_rounds(gun: Weapon) -> int:
    return ROUNDS + 2 * (gun.magazine or 0) * (len(gun.modes) > 1)


def arms(seat: Seat, member: Entity) -> tuple[str, ...]:
    """The specialisations that they mean to fight with."""
    if member != seat.story.hero:
        role = seat.content[Template][seat.story.id_of(member)]
        own = [seat.content[Weapon][role.weapon].stat] if role.weapon else []
        return (*own, *seat.content[Companion][role.id].grows[:1])
    return seat.playbook.grows[:1] if seat.manner != "talk" else ("sidearms",)


def rating(seat: Seat, member: Entity, gear: Gear, condition: int = NEW_CONDITION) -> float:
    if isinstance(gear, Armor):
        cover = fsum(_PARTS.get(part, _LIMB) for part in gear.covers) * (gear.pt + gear.da) * condition / NEW_CONDITION
        return cover + 3 * gear.agility + (4 if seat.manner == "stealth" else 0.5) * gear.stealth - gear.weight
    if not isinstance(gear, Weapon) or gear.mounted or gear.stat not in arms(seat, member):
        return 0.0
    if not gear.caliber:
        return (3 + gear.damage + gear.accuracy) * (gear.stat != "grappling")
    caliber, (_, reach, _) = seat.content[Caliber][gear.caliber], gear.range or (0, 1, 1)
    punch = 2 + caliber.dl + gear.damage + caliber.pl / 2 + (caliber.accuracy + gear.accuracy) / 2 + reach / 5
    return (
        punch * (0.75 if (gear.ap or 0) > 5 else 1) * (0.7 if (gear.magazine or 0) < 4 else 1) * (0.6 + condition / 25)
    )


def gain(seat: Seat, member: Entity, gear: Gear, condition: int = NEW_CONDITION) -> float:
    """Over whatever it would replace."""
    replaced = [(definition(seat, thing), thing.item) for thing in in_use(seat, member, gear.kind)]
    if isinstance(gear, Armor):
        replaced = [pair for pair in replaced if isinstance(pair[0], Armor) and set(pair[0].covers) & set(gear.covers)]
    elif (gun := gun_of(seat, member)) and not (rounds(seat, member, gun.caliber) or replaced[0][1].rounds):
        replaced = []
    carried, capacity = seat.story.load(member)
    burden = max(0.0, gear.weight - fsum(old.weight for old, _ in replaced) - max(0.0, 0.9 * capacity - carried))
    old_worth = fsum(rating(seat, member, old, item.condition) for old, item in replaced)
    return rating(seat, member, gear, condition) - 1.1 * old_worth - 2 * burden * isinstance(gear, Armor)


def _user(seat: Seat, thing: Thing) -> Entity | None:
    """Whoever of the party would be better off with it, the hero first."""
    gear, item = definition(seat, thing), thing.item
    for member in seat.party if item.kind in ("weapon", "armor") else ():
        spare = rounds(seat, seat.story.hero, caliber) if (caliber := getattr(gear, "caliber", None)) else 99
        if spare + len(item.rounds) >= _ENOUGH_TO_CHANGE and gain(seat, member, gear, item.condition) > 0:
            return member
    return None


def is_of_use(seat: Seat, thing: Thing) -> bool:
    gear = definition(seat, thing)
    if gear.id in seat.wanted:
        return True
    if isinstance(gear, Ammo):
        guns = filter(None, (gun_of(seat, member) for member in seat.party))
        return any(gun.caliber == gear.caliber for gun in guns)
    if isinstance(gear, Supply):
        others = seat.story.carried(gear.id) - thing.item.count * (thing.owner in seat.party)
        kept = others < _KEPT.get(gear.use, 0) and (gear.use != "stuff" or gear.price < 25 or not gear.weight)
        return gear.id == seat.story.money_id or kept
    sidearm = isinstance(gear, Weapon) and not gear.caliber and gear.stat in seat.playbook.grows[:4]
    spares = [
        own
        for own in seat.view.things(seat.story.hero)
        if getattr(definition(seat, own), "stat", "") == getattr(gear, "stat", None)
    ]
    return (
        (thing.item.equipped and thing.owner in seat.party)
        or bool(_user(seat, thing))
        or (sidearm and spares[:1] in ([], [thing]))
    )


def is_worth_taking(seat: Seat, thing: Thing) -> bool:
    gear, (carried, capacity) = definition(seat, thing), seat.story.load(seat.story.hero)
    weight = kits.weight(seat.content, thing.item)
    if thing.use == "prize" or not weight:
        return True
    if kits.is_mounted(seat.content, thing.item):
        return False
    if is_of_use(seat, thing):
        return carried + weight <= capacity or thing.item.kind in ("weapon", "armor")
    worth = gear.price * thing.item.count * thing.item.condition / NEW_CONDITION
    return carried + weight <= capacity and worth >= _SALEABLE * weight


def take_what_is_wanted(seat: Seat) -> None:
    while thing := next((thing for thing in seat.view.things_in_reach() if is_worth_taking(seat, thing)), None):
        if not seat.do(Take(thing.owner, thing.slot)):
            return


def sort_out(seat: Seat) -> None:
    """Everyone gets the best that there is, and rounds for it. What then weighs the hero down is dropped."""
    hero = seat.story.hero
    for _ in range(8):
        loose = (thing for thing in seat.view.things(hero) if not thing.item.equipped)
        thing, user = next(((thing, user) for thing in loose if (user := _user(seat, thing))), (None, None))
        if not (thing and user and seat.do(Equip(thing.slot) if user == hero else Hand(hero, thing.slot, user))):
            break
    for member in seat.party[1:]:
        _supply(seat, member)
    seat.do(Reload())
    while (load := seat.story.load(hero))[0] > load[1]:
        spare = [thing for thing in seat.view.things(hero) if not thing.item.equipped and thing.use != "prize"]
        heavy = [(thing, weight) for thing in spare if (weight := kits.weight(seat.content, thing.item))]
        worst = min(heavy, key=lambda pair: _worth_keeping(seat, *pair), default=None)
        if not (worst and _worth_keeping(seat, *worst) < 1000 and seat.do(Drop(worst[0].slot))):
            return


def _worth_keeping(seat: Seat, thing: Thing, weight: float) -> float:
    vital = thing.item.kind == "ammo" or thing.use == "aid" or thing.item.id in seat.wanted
    return definition(seat, thing).price * thing.item.count / weight + is_of_use(seat, thing) * (1000 if vital else 100)


def _supply(seat: Seat, member: Entity) -> None:
    hero, gun, own = seat.story.hero, gun_of(seat, member), gun_of(seat, seat.story.hero)
    for thing in reversed(seat.view.things(member)):
        if thing.item.kind in ("weapon", "armor") and not thing.item.equipped and definition(seat, thing).weight > 1:
            seat.do(Hand(member, thing.slot, hero))
    for thing in reversed(seat.view.things(hero)) if gun else ():
        load = definition(seat, thing)
        if gun and isinstance(load, Ammo) and load.caliber == gun.caliber:
            left = rounds(seat, hero, gun.caliber) - thing.item.count
            if rounds(seat, member, gun.caliber) < ROUNDS and (not own or own.caliber != gun.caliber or left >= ROUNDS):
                seat.do(Hand(hero, thing.slot, member))

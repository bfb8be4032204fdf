"""Shops, teachers, the workbench, and spending points."""

from wildlands.campaign.orders import Buy, Make, Pick, Raise, Salvage, Sell, Study
from wildlands.content.kinds.gear import Ammo, Armor, Supply, Weapon, find_gear
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.trade import Shop
from wildlands.core.stats import LEVEL_CAP, MAIN_OF, MAIN_STATS, title
from wildlands.game.view.story import Ware
from wildlands.lab.bot import gear
from wildlands.lab.bot.seat import Seat

_DRESSINGS = 5
_RESERVE = 60  # tin that is spent only on rounds and dressings
_RICH = 700
_FAIR_GAIN = 5  # the gain in rating for which it would empty its purse


def spend_points(seat: Seat) -> None:
    """Each specialisation is kept about a level behind the one before it."""
    grows = seat.playbook.grows
    while open_to := [stat for stat in grows if seat.story.growth().levels[stat] < LEVEL_CAP]:
        levels = seat.story.growth().levels
        if not seat.do(Raise(min(open_to, key=lambda stat: levels[stat] + 0.7 * grows.index(stat)))):
            break
    for perk in (*seat.playbook.perks, *seat.content[Perk]):
        if seat.story.growth().picks:
            seat.do(Pick(perk))


def _short_of(seat: Seat) -> dict[str | None, int]:
    """Rounds, by calibre."""
    short: dict[str | None, int] = {}
    for member, gun in ((member, gun) for member in seat.party if (gun := gear.gun_of(seat, member))):
        short[gun.caliber] = (
            short.get(gun.caliber, 0) + gear.wanted_rounds(gun) - gear.rounds(seat, member, gun.caliber)
        )
    return short


def _need_for(seat: Seat, id: str, price: float) -> int:
    """How many to buy, at this price for each."""
    ware, spare = find_gear(seat.content, id), seat.story.money - _RESERVE
    if isinstance(ware, Ammo):
        return max(0, _short_of(seat).get(ware.caliber, 0)) * (not seat.spare)
    if isinstance(ware, Supply):
        if ware.use == "aid":
            return (
                max(0, _DRESSINGS - seat.story.carried(id))
                if price < 15
                else int(spare > 150 and not seat.story.carried(id))
            )
        apt = ware.use == "tool" and any(seat.story.levels(m)[stat] >= 5 for m in seat.party for stat in ware.aids)
        return int(apt and price < spare / 2 and not seat.story.carried(id))
    if price >= spare or seat.story.carried(id) > len(seat.party) or (seat.spare and isinstance(ware, Weapon)):
        return 0
    if isinstance(ware, Weapon) and not ware.caliber and ware.stat in seat.playbook.grows[1:3]:
        return int(
            not any(
                getattr(gear.definition(seat, t), "stat", "") == ware.stat for t in seat.view.things(seat.story.hero)
            )
        )
    worthwhile = any(gear.gain(seat, member, ware) > max(0.5, _FAIR_GAIN * price / spare) for member in seat.party)
    return int(worthwhile and (isinstance(ware, Armor) or price + _RESERVE < spare))


def _surplus(seat: Seat, shop: Shop) -> list[int]:
    """Places in the hero's kit, the last first."""
    things = (thing for thing in seat.view.things(seat.story.hero) if thing.item.kind in shop.buys)
    unwanted = (thing for thing in things if gear.definition(seat, thing).price and not gear.is_of_use(seat, thing))
    return [thing.slot for thing in unwanted][::-1]


def _is_apt(seat: Seat, main: str | None) -> bool:
    return any(main == MAIN_OF[stat] for stat in seat.playbook.grows[: 3 + 3 * (seat.story.money > _RICH)])


def has_business(seat: Seat, shop: Shop) -> bool:
    growth, money = seat.story.growth(), seat.story.money
    lessons = (
        lesson.price + _RESERVE < money and _is_apt(seat, lesson.mastery)
        for lesson in shop.lessons
        if growth.mastery.get(lesson.mastery or "", 0) == lesson.rank - 1
    )
    wares = (_need_for(seat, id, find_gear(seat.content, id).price * shop.markup) for id in shop.stock if money > 10)
    return len(_surplus(seat, shop)) > 1 or any(lessons) or any(count > 0 for count in wares)


def trade(seat: Seat) -> None:
    """In the shop that is open."""
    for slot in _surplus(seat, seat.story.shop):
        seat.do(Sell(slot, next(t.item.count for t in seat.view.things(seat.story.hero) if t.slot == slot)))
    wares = seat.story.wares()
    loads: dict[str | None, Ware] = {load.caliber: ware for ware in wares if (load := seat.content[Ammo].get(ware.id))}
    bought: set[object] = set()
    for ware in sorted(
        wares,
        key=lambda ware: (
            ware.id not in seat.content[Ammo],
            ware.id not in seat.content[Supply],
            -ware.price * (ware.id not in seat.content[Ammo]),
        ),
    ):
        thing, each = find_gear(seat.content, ware.id), ware.price / ware.lot
        place = getattr(thing, "covers", (thing.kind,))[0]
        gun = thing if isinstance(thing, Weapon) and thing.caliber else None
        if (gun and gun.caliber not in loads) or (thing.kind in ("weapon", "armor") and place in bought):
            continue
        if buy(seat, ware.id, min(ware.left, _need_for(seat, ware.id, each))):
            bought.add(place)
            if gun:
                buy(seat, loads[gun.caliber].id, min(loads[gun.caliber].left, gear.ROUNDS))
    for number, course in enumerate(seat.story.courses()):
        mastery = any(course.name.startswith(title(main)) and _is_apt(seat, main) for main in MAIN_STATS)
        technique = ":" not in course.name and MAIN_OF[seat.playbook.grows[0]] == "unarmed"
        if (mastery or technique) and course.price + _RESERVE < seat.story.money:
            seat.do(Study(number))


def buy(seat: Seat, id: str, count: int) -> bool:
    """As many of them as there is the money for."""
    while count > 0 and not seat.do(Buy(id, count)):
        count //= 2
    return count > 0


def tinker(seat: Seat) -> None:
    """Makes what is short, if that is likely to work; and breaks up one thing that no shop would give much for."""
    for recipe, attempt in seat.story.recipes():
        if attempt.chance > 0.6 and all(_need_for(seat, id, 0) > 1 for id in recipe.give):
            seat.do(Make(recipe.id))
    junk = (thing for thing in seat.view.things(seat.story.hero) if thing.item.kind in ("weapon", "armor"))
    for thing in [thing for thing in junk if thing.item.condition < 6 and not gear.is_of_use(seat, thing)][:1]:
        seat.do(Salvage(thing.slot))

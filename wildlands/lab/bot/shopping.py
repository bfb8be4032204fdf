"""Shops, teachers and the workbench."""

from wildlands.campaign.orders import Buy, Make, Salvage, Sell, SellJunk, Study
from wildlands.content.kinds.gear import Ammo, Armor, Build, Gear, Supply, Weapon, find_gear
from wildlands.content.kinds.gear.smiths import smith_in
from wildlands.content.kinds.generated.party import PartyTuning
from wildlands.content.kinds.trade import Shop
from wildlands.core.stats import MAIN_OF, MAIN_STATS, title
from wildlands.game.view.story import Ware
from wildlands.lab.bot import gear, smithing
from wildlands.lab.bot.seat import Seat
from wildlands.sim import kit as kits

_DRESSINGS = 5
_ROUNDS_FOR_A_SECOND = 20  # for the hero's second gun
_RESERVE = 60  # tin that is spent only on rounds and dressings
_RESERVE_AT_A_SMITHS = 100  # so that there is something left for lessons
_RICH = 700  # tin, from which it pays for lessons in lesser skills
_POCKET_MONEY = 10  # With no more tin than this, a shop's wares are not worth a visit.
_DEAR_DRESSING = 15  # tin
_SPARE_FOR_A_DEAR_DRESSING = 150  # tin
_SHARE_FOR_A_DOSE = 0.15  # of the tin that it can spare
_SHARE_FOR_A_BOMB = 0.3
_SKILL_FOR_A_TOOL = 5
_LIKELY = 0.6  # the chance at which a recipe is tried
_JUNK = 6  # the condition below which unwanted gear is broken up
_LEAST_GAIN = 0.5
_FAIR_GAIN = 5  # the gain in rating for which it would empty its purse


def _rounds_needed(seat: Seat, caliber: str) -> int:
    short = 0
    for member in seat.party:
        gun = gear.gun_of(seat, member)
        if gun and gun.caliber == caliber:
            short += gear.wanted_rounds(gun) - gear.rounds(seat, member, caliber)
    second = gear.second_gun(seat)
    if not short and second and kits.weapon(seat.content, second.item).caliber == caliber:
        short = _ROUNDS_FOR_A_SECOND - gear.rounds(seat, seat.story.hero, caliber)
    return max(0, short)


def _need_for(seat: Seat, id: str, price: float) -> int:
    """Returns how many of something to buy, at this price for each."""
    ware = find_gear(seat.content, id)
    if isinstance(ware, Ammo):
        return 0 if seat.spare else _rounds_needed(seat, ware.caliber)
    if isinstance(ware, Supply) and ware.use == "aid" and price < _DEAR_DRESSING:
        return max(0, _DRESSINGS - seat.story.carried(id))
    budget = seat.story.money - _RESERVE
    if isinstance(ware, Supply):
        wants_one = _wants_supply(seat, ware, price, budget)
    else:
        wants_one = _wants_equipment(seat, ware, price, budget)
    return 1 if wants_one else 0


def _wants_supply(seat: Seat, supply: Supply, price: float, budget: int) -> bool:
    carried = seat.story.carried(supply.id)
    if supply.use == "grenade":
        # It carries what the typical party does, since those are the bombs that the AI makes good use of.
        wanted = seat.content.tuning(PartyTuning).supplies.get(supply.id, 0)
        return not seat.spare and carried < wanted and price < budget * _SHARE_FOR_A_BOMB
    if carried:
        return False
    if supply.use == "aid":
        return budget > _SPARE_FOR_A_DEAR_DRESSING
    if supply.use in ("dose", "carried"):
        return price < budget * _SHARE_FOR_A_DOSE
    if supply.use != "tool" or price >= budget / 2:
        return False
    return any(seat.story.levels(member)[stat] >= _SKILL_FOR_A_TOOL for member in seat.party for stat in supply.aids)


def _wants_equipment(seat: Seat, ware: Gear, price: float, budget: int) -> bool:
    if price >= budget or seat.story.carried(ware.id) > len(seat.party):
        return False
    if isinstance(ware, Weapon):
        if seat.spare:
            return False
        if not ware.caliber and ware.stat in seat.playbook.grows[1:3]:
            return not gear.weapons_for(seat, ware.stat)
        if price + _RESERVE >= budget:
            return False  # There would be nothing left for its rounds.
    least_gain = max(_LEAST_GAIN, _FAIR_GAIN * price / budget)
    return any(gear.gain(seat, member, Build(ware.kind, ware.id)) > least_gain for member in seat.party)


def _surplus(seat: Seat, shop: Shop) -> list[int]:
    """Returns the slots of what the hero would sell here. The last comes first, so selling one shifts no other."""
    things = (thing for thing in seat.view.things(seat.story.hero) if thing.item.kind in shop.buys)
    unwanted = (thing for thing in things if gear.definition(seat, thing).price and not gear.is_of_use(seat, thing))
    return [thing.slot for thing in unwanted][::-1]


def _is_apt(seat: Seat, main: str | None) -> bool:
    """Says whether a main stat is one in which mastery is worth paying for."""
    considered = 6 if seat.story.money > _RICH else 3
    return any(main == MAIN_OF[stat] for stat in seat.playbook.grows[:considered])


def has_business(seat: Seat, shop: Shop) -> bool:
    """Guesses from a shop's usual stock whether there is anything to sell, learn or buy there."""
    if len(_surplus(seat, shop)) > 1:
        return True
    smith = smith_in(seat.content, shop.id)
    if smith and not seat.spare and smithing.has_business(seat, smith, _RESERVE_AT_A_SMITHS):
        return True
    money = seat.story.money
    mastery = seat.story.growth().mastery
    for lesson in shop.lessons:
        is_next_rank = mastery.get(lesson.mastery or "", 0) == lesson.rank - 1
        if is_next_rank and lesson.price + _RESERVE < money and _is_apt(seat, lesson.mastery):
            return True
    if money <= _POCKET_MONEY:
        return False
    return any(_need_for(seat, id, find_gear(seat.content, id).price * shop.markup) > 0 for id in shop.stock)


def trade(seat: Seat) -> None:
    """Sells, buys and takes lessons in the shop that is open."""
    _feed_better_guns(seat)
    _visit_the_smith(seat, before_selling=True)
    junk = [
        thing for thing in seat.view.things(seat.story.hero) if any(thing.item is each for each in seat.view.haul.junk)
    ]
    if junk and not any(gear.is_of_use(seat, thing) for thing in junk):
        seat.do(SellJunk())
    for slot in _surplus(seat, seat.story.shop):
        count = next(thing.item.count for thing in seat.view.things(seat.story.hero) if thing.slot == slot)
        seat.do(Sell(slot, count))
    _buy_what_is_needed(seat)
    _study(seat)
    _visit_the_smith(seat, before_selling=False)


def _feed_better_guns(seat: Seat) -> None:
    """Buys rounds for a gun that has been found, if that is all that keeps it from being used."""
    loads = seat.content[Ammo]
    for caliber in [kits.weapon(seat.content, thing.item).caliber for thing in gear.better_guns(seat)]:
        wares = [ware for ware in seat.story.wares() if ware.id in loads and loads[ware.id].caliber == caliber]
        short = gear.ROUNDS - gear.rounds(seat, seat.story.hero, caliber)
        if wares and not seat.spare:
            buy(seat, wares[0].id, min(wares[0].left, short))


def _visit_the_smith(seat: Seat, *, before_selling: bool) -> None:
    """Flaws are mended and traits moved before any donor is sold. Other work comes after all else is paid for."""
    if seat.view.workshop.has_smith and not seat.spare:
        smithing.improve(seat, _RESERVE_AT_A_SMITHS, before_selling=before_selling)


def _buying_order(seat: Seat, ware: Ware) -> tuple[int, int]:
    """Rounds come first, then supplies, and then equipment. Apart from rounds, the dearest comes first."""
    if ware.id in seat.content[Ammo]:
        return 0, 0
    if ware.id in seat.content[Supply]:
        return 1, -ware.price
    return 2, -ware.price


def _buy_what_is_needed(seat: Seat) -> None:
    wares = seat.story.wares()
    ammunition = seat.content[Ammo]
    # A shop lists the ordinary load of a calibre before the special ones.
    loads = {ammunition[ware.id].caliber: ware for ware in reversed(wares) if ware.id in ammunition}
    filled: set[str] = set()  # Only one weapon is bought in a visit, and one piece of armour for each part.
    for ware in sorted(wares, key=lambda ware: _buying_order(seat, ware)):
        item = find_gear(seat.content, ware.id)
        place = item.covers[0] if isinstance(item, Armor) else item.kind
        caliber = item.caliber if isinstance(item, Weapon) else None
        if caliber and caliber not in loads:
            continue
        if item.kind in ("weapon", "armor") and place in filled:
            continue
        needed = _need_for(seat, ware.id, ware.price / ware.lot)
        if buy(seat, ware.id, min(ware.left, needed)):
            filled.add(place)
            if caliber:
                buy(seat, loads[caliber].id, min(loads[caliber].left, gear.ROUNDS))


def _study(seat: Seat) -> None:
    for number, course in enumerate(seat.story.courses()):
        apt_mastery = any(course.name.startswith(title(main)) and _is_apt(seat, main) for main in MAIN_STATS)
        apt_technique = ":" not in course.name and MAIN_OF[seat.playbook.grows[0]] == "unarmed"
        if (apt_mastery or apt_technique) and course.price + _RESERVE < seat.story.money:
            seat.do(Study(number))


def buy(seat: Seat, id: str, count: int) -> bool:
    """Buys so many of something, halving the number until the shop agrees. Returns whether any were bought."""
    while count > 0 and not seat.do(Buy(id, count)):
        count //= 2
    return count > 0


def tinker(seat: Seat) -> None:
    """Improves gear and makes what is short, if that is likely to work. Then it breaks up one piece of junk."""
    smithing.improve(seat, reserve=0)
    for recipe, attempt in seat.story.recipes():
        if attempt.chance > _LIKELY and all(_need_for(seat, id, price=0) > 1 for id in recipe.give):
            seat.do(Make(recipe.id))
    for thing in seat.view.things(seat.story.hero):
        if thing.item.kind in ("weapon", "armor") and thing.item.condition < _JUNK and not gear.is_of_use(seat, thing):
            seat.do(Salvage(thing.slot))
            return

"""Carries the economy, the shops and the party's contracts over to today's data."""

from wildlands.campaign.economy import markets
from wildlands.campaign.reconcile.geography import Geography
from wildlands.campaign.reconcile.translation import Translation
from wildlands.campaign.state import Caravan, Commerce, Contract, Economy
from wildlands.content.kinds.gear import GEAR_KINDS
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import Gambler, Good, Market, Shop


def translate_commerce(translation: Translation, commerce: Commerce, geography: Geography) -> None:
    """A caravan, a lair or a contract that has lost its town is closed."""
    bought = translation.keys(commerce.bought, Shop)
    commerce.bought = {shop: translation.keys(items, *GEAR_KINDS.values()) for shop, items in bought.items()}
    commerce.stocked = translation.keys(commerce.stocked, Shop)
    commerce.winnings = translation.keys(commerce.winnings, Gambler)
    commerce.smuggled = translation.keys(commerce.smuggled, Town)
    lairs_before = {lair.cell for lair in commerce.economy.lairs} if commerce.economy else set()
    if commerce.economy:
        _translate_economy(translation, commerce.economy, geography)
    lairs_now = {lair.cell for lair in commerce.economy.lairs} if commerce.economy else set()

    kept = []
    for contract in commerce.contracts:
        lair_is_gone = contract.cell in lairs_before and geography.cell(contract.cell) not in lairs_now
        if _translate_contract(translation, contract, geography) and not lair_is_gone:
            kept.append(contract)
            continue
        translation.note(f"Your {contract.kind} contract is called off: the game no longer has all that it needs.")
        if contract.kind == "escort" and contract.caravan and commerce.economy:
            markets.take_off_the_road(commerce.economy, contract.caravan)
    commerce.contracts = kept
    if commerce.visit and not _translate_caravan(translation, commerce.visit.caravan, geography):
        commerce.visit = None


def _translate_economy(translation: Translation, state: Economy, geography: Geography) -> None:
    content = translation.content
    old_stock = translation.keys(state.stock, Town)
    state.stock = {}
    for market in content[Market].values():
        held = translation.keys(old_stock.get(market.id, {}), Good)
        # A market or a good that is new starts with its usual stock.
        state.stock[market.id] = markets.usual_stock(content, market) | held
    state.bias = {town: translation.keys(goods, Good) for town, goods in translation.keys(state.bias, Town).items()}
    state.caravans = [caravan for caravan in state.caravans if _translate_caravan(translation, caravan, geography)]
    state.lairs = [lair for lair in state.lairs if translation.id(lair.band, Band)]
    for lair in state.lairs:
        lair.band = translation.id(lair.band, Band) or lair.band
        lair.cell = geography.cell(lair.cell)
        lair.taken = [caravan for caravan in lair.taken if _translate_caravan(translation, caravan, geography)]


def _translate_caravan(translation: Translation, caravan: Caravan, geography: Geography) -> bool:
    """Returns False if it has nowhere to go, or nothing to carry."""
    origin = geography.town_id(caravan.origin)
    destination = geography.town_id(caravan.destination)
    if origin is None or destination is None:
        return False
    route = markets.route(translation.content, origin, destination)
    goods = translation.keys(caravan.goods, Good)
    if not route or (caravan.goods and not goods):
        return False
    caravan.origin = origin
    caravan.destination = destination
    caravan.goods = goods
    caravan.step = min(caravan.step, len(route) - 1)
    return True


def _translate_contract(translation: Translation, contract: Contract, geography: Geography) -> bool:
    """Returns False if it can no longer be done."""
    town = geography.town_id(contract.town)
    goal = geography.town_id(contract.goal) if contract.kind in ("escort", "smuggling") else contract.goal
    if town is None or goal is None:
        return False
    contract.town = town
    contract.goal = goal
    contract.cell = geography.cell(contract.cell)
    return contract.caravan is None or _translate_caravan(translation, contract.caravan, geography)

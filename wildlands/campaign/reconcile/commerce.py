"""Carries the economy, the shops and the party's contracts over to today's data."""

from wildlands.campaign.economy import markets
from wildlands.campaign.reconcile.geography import Geography
from wildlands.campaign.reconcile.translation import Translation
from wildlands.campaign.state import Campaign, Caravan, Contract, Economy
from wildlands.content.kinds.gear import GEAR_KINDS
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.sides import Band
from wildlands.content.kinds.trade import Gambler, Good, Market, Shop


def translate_commerce(translation: Translation, campaign: Campaign, geography: Geography) -> None:
    """A caravan, a lair or a contract that has lost its town is closed."""
    bought = translation.keys(campaign.commerce.bought, Shop)
    campaign.commerce.bought = {shop: translation.keys(items, *GEAR_KINDS.values()) for shop, items in bought.items()}
    campaign.commerce.stocked = translation.keys(campaign.commerce.stocked, Shop)
    campaign.commerce.winnings = translation.keys(campaign.commerce.winnings, Gambler)
    campaign.commerce.smuggled = translation.keys(campaign.commerce.smuggled, Town)
    lairs_before = {lair.cell for lair in campaign.commerce.economy.lairs} if campaign.commerce.economy else set()
    if campaign.commerce.economy:
        _translate_economy(translation, campaign.commerce.economy, geography)
    lairs_now = {lair.cell for lair in campaign.commerce.economy.lairs} if campaign.commerce.economy else set()

    kept = []
    for contract in campaign.commerce.contracts:
        lair_is_gone = contract.cell in lairs_before and geography.cell(contract.cell) not in lairs_now
        if _translate_contract(translation, contract, geography) and not lair_is_gone:
            kept.append(contract)
            continue
        translation.note(f"Your {contract.kind} contract is called off: the game no longer has all that it needs.")
        if contract.kind == "escort" and contract.caravan and campaign.commerce.economy:
            markets.strike_off(campaign.commerce.economy, contract.caravan)
    campaign.commerce.contracts = kept
    if campaign.commerce.visit and not _translate_caravan(translation, campaign.commerce.visit.caravan, geography):
        campaign.commerce.visit = None


def _translate_economy(translation: Translation, state: Economy, geography: Geography) -> None:
    content = translation.content
    old_stock = translation.keys(state.stock, Town)
    state.stock = {}
    for market in content[Market].values():
        held = translation.keys(old_stock.get(market.id, {}), Good)
        # A market or a good that is new starts with its usual stock.
        usual = {good: markets.target(content, market.id, good) for good in (*market.makes, *market.uses)}
        state.stock[market.id] = usual | held
    state.bias = {town: translation.keys(goods, Good) for town, goods in translation.keys(state.bias, Town).items()}
    state.caravans = [caravan for caravan in state.caravans if _translate_caravan(translation, caravan, geography)]
    state.lairs = [lair for lair in state.lairs if translation.id(lair.band, Band)]
    for lair in state.lairs:
        lair.band = translation.id(lair.band, Band) or lair.band
        lair.cell = geography.cell(lair.cell)
        lair.taken = [caravan for caravan in lair.taken if _translate_caravan(translation, caravan, geography)]


def _translate_caravan(translation: Translation, caravan: Caravan, geography: Geography) -> bool:
    """Returns False if it has nowhere to go, or nothing to carry."""
    origin, destination = geography.town_id(caravan.origin), geography.town_id(caravan.destination)
    if origin is None or destination is None:
        return False
    route = markets.route(translation.content, origin, destination)
    goods = translation.keys(caravan.goods, Good)
    if not route or (caravan.goods and not goods):
        return False
    caravan.origin, caravan.destination, caravan.goods = origin, destination, goods
    caravan.step = min(caravan.step, len(route) - 1)
    return True


def _translate_contract(translation: Translation, contract: Contract, geography: Geography) -> bool:
    """Returns False if it can no longer be done."""
    town = geography.town_id(contract.town)
    goal = geography.town_id(contract.goal) if contract.kind in ("escort", "smuggling") else contract.goal
    if town is None or goal is None:
        return False
    contract.town, contract.goal, contract.cell = town, goal, geography.cell(contract.cell)
    return contract.caravan is None or _translate_caravan(translation, contract.caravan, geography)

"""Goods, prices, caravans, lairs, contracts and rumours."""

from statistics import mean

import pytest

from tests.story import begin_run, do, give, go_to, hang_up, jump, modded, offers, say, sheet, speak
from tests.support import of_type
from wildlands.campaign.economy import caravans, contracts, markets, trade
from wildlands.campaign.events import Passed
from wildlands.campaign.generated import delves
from wildlands.campaign.orders import Buy, Choose, Enter, Rest, Sell
from wildlands.campaign.state import DAY, Caravan, Conversation, Lair
from wildlands.campaign.story import reputation, rumours
from wildlands.campaign.travel import arrival
from wildlands.content.kinds.gear import Ammo, find_gear
from wildlands.content.kinds.growth import Recipe
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.story import Quest, Talk
from wildlands.content.kinds.trade import Good, Market, Shop
from wildlands.game.view.field import View
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Identity
from wildlands.sim.systems import dying
from wildlands.worldgen.blueprint import of_place

BAZAAR = '[shop.bazaar]\nname = "The best there could be"\nmarket = true\nbuys = ["weapon", "ammo", "armor", "supply"]'
NO_LAIRS = "[tuning.economy]\nlair_chance = 0\n"


def year(content, seed):
    """Each town's price of each good that it uses, day by day."""
    state = markets.begin(content, seed)
    prices = {}
    for day in range(365):
        list(markets.advance(content, state, seed, day * DAY + DAY // 2))
        for market in content[Market].values():
            for good in market.uses:
                prices.setdefault((market.id, good), []).append(markets.price_factor(content, state, market.id, good))
    return prices


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 21))])
def test_a_year_with_no_player_neither_starves_nor_inflates(content, seed):
    prices = year(content, seed)
    ceiling = 2.5
    for key, history in prices.items():
        assert 0.6 <= mean(history) <= 1.8, key
        assert history.count(ceiling) <= 0.2 * len(history), key
    early, late = (
        mean(mean(history[days]) for history in prices.values()) for days in (slice(30, 150), slice(245, None))
    )
    print(f"\nseed {seed}: mean price {early:.2f} early in the year, {late:.2f} late")
    assert 0.85 <= late / early <= 1.15
    assert late <= 1.4


def test_cutting_the_blacksoot_road_makes_ammunition_dear_in_redwater():
    content = modded(NO_LAIRS + "lair_takes = 1")

    def price_of_a_round(cut):
        """Against the list price, over the third week."""
        run = begin_run(NO_LAIRS + "lair_takes = 1", "redwater").journey
        prices = []
        if cut:
            cell = markets.route(content, "blacksoot", "redwater")[3]
            run.economy.lairs.append(Lair(cell, "road_thieves", "Ali", 99))
        for _ in range(21):
            run.pass_time(DAY)
            prices.append(trade.scarcity(run, content[Ammo]["556_fmj"]))
        return mean(prices[14:])

    assert price_of_a_round(cut=True) >= 1.5 * price_of_a_round(cut=False)


def at_the_counter(game):
    game.journey.campaign.conversation = Conversation(game.journey.hero, [], shop="bazaar")


@pytest.mark.parametrize(("skill", "standing"), [(1, -20), (1, 0), (10, 20)])
def test_no_loop_within_one_town_makes_money_at_any_skill(content, skill, standing):
    """Whatever the stocks, the most that a shop gives is less than the least that it asks, also by way of a recipe."""
    game = begin_run(BAZAAR, "bleen")
    run = game.journey
    view = View(game)
    sheet(game).levels["negotiation"] = skill
    run.campaign.story.standing |= {"bleen": standing, "saberions": standing}
    things = [find_gear(content, id) for kind in ("weapon", "ammo", "armor", "supply") for id in content.tables[kind]]
    things = [thing for thing in things if thing.price and thing.id not in content[Good]]
    asks = {thing.id: [] for thing in things}
    gives = {thing.id: [] for thing in things}
    at_the_counter(game)
    for stock in (0.1, 20, 1000):
        run.economy.stock["bleen"] = dict.fromkeys(run.economy.stock["bleen"], stock)
        for thing in things:
            asks[thing.id].append(trade.asking_price(run, thing, 100) / 100)
            gives[thing.id].append(trade.selling_price(run, view.sample(thing.id).item, 100) / 100)
    assert all(max(gives[id]) < min(asks[id]) for id in asks)
    for recipe in content[Recipe].values():
        cost = sum(min(asks[id]) * count for id, count in recipe.take.items())
        assert sum(max(gives[id]) * count for id, count in recipe.give.items()) < cost, recipe.id


@pytest.mark.parametrize("loads", [1, 4, 12])
def test_buying_loads_moves_the_price_and_selling_them_back_loses(content, loads):
    game = begin_run(BAZAAR, "bleen")
    sheet(game).levels["negotiation"] = 10
    game.journey.campaign.story.standing["bleen"] = 20
    give(game, tin=5000)
    at_the_counter(game)
    before = View(game).story.money
    first = trade.asking_price(game.journey, find_gear(content, "rice"), 10)
    do(game, Buy("rice", loads))
    assert trade.asking_price(game.journey, find_gear(content, "rice"), 10) > first
    do(game, Sell(next(thing.slot for thing in View(game).things(game.journey.hero) if thing.item.id == "rice"), loads))
    assert View(game).story.money < before


@pytest.mark.parametrize(("maker", "good"), [("redwater", "rice"), ("blacksoot", "cartridges"), ("moonstone", "sakin")])
def test_a_load_pays_where_the_carters_say_that_it_does(content, maker, good):
    game = begin_run(BAZAAR, maker, "sniper")
    run = game.journey
    at_the_counter(game)
    paid = trade.asking_price(run, find_gear(content, good), 1)
    town, promised = trade.best_markets(run, good)[0]
    run.campaign.conversation = None
    jump(game, run.region.find(town))
    at_the_counter(game)
    assert paid < promised == trade.selling_price(run, View(game).sample(good).item, 1)


def beside_a_caravan(**options):
    game = begin_run(NO_LAIRS, "oasis", **options)
    run = game.journey
    path = markets.route(run.content, "blacksoot", "redwater")
    caravan = Caravan(
        9999, "blacksoot", "redwater", {"cartridges": 20}, 10**9, step=path.index(run.campaign.location.cell)
    )
    run.economy.caravans[:] = [caravan]
    assert of_type(do(game, Enter()), Passed) == [Passed("cartridges", "Blacksoot", "Redwater")]
    return game, caravan


def test_a_caravan_can_be_joined_and_seen_to_its_gate():
    game, caravan = beside_a_caravan(background="gunslinger", mode="wanderer")
    run = game.journey
    money = View(game).story.money
    speak(game, "caravan_master", "see you in")
    [contract] = run.campaign.commerce.contracts
    stock = run.economy.stock["redwater"]["cartridges"]
    jump(game, run.region.find("redwater"))
    assert run.economy.stock["redwater"]["cartridges"] == stock + 20
    assert caravan not in run.economy.caravans
    assert View(game).story.money == money + contract.pay
    assert not run.campaign.commerce.contracts


@pytest.mark.parametrize("survivors", [True, False])
def test_a_robbed_caravan_never_arrives_and_only_survivors_tell(survivors):
    game, caravan = beside_a_caravan()
    run = game.journey
    speak(game, "caravan_cart")
    game.submit(Choose(1))
    assert caravan not in run.economy.caravans
    assert "cartridges" in {t.item.id for t in View(game).things_in_reach()}
    victims = [] if survivors else list(run.campaign.location.wronged)
    for person in victims:
        dying.die(game.world, person)
    arrival.leave_for_the_road(run)
    assert run.campaign.story.standing.get("blacksoot", 0) == (-4 if survivors else 0)


def test_a_deed_is_known_elsewhere_only_once_a_caravan_has_told_it():
    game = begin_run(NO_LAIRS, "redwater")
    run = game.journey
    reputation.change(run, "redwater", -6, "a murder")
    assert set(run.campaign.story.standing) == {"redwater"}
    for _ in range(8):
        do(game, Rest())
    [deed] = run.campaign.story.deeds
    assert "bleen" in deed.heard_in
    assert "loreshone" not in deed.heard_in
    assert run.campaign.story.standing == {"redwater": -6, "saberions": -2} | dict.fromkeys(deed.heard_in, -2)


def with_a_lair(background="gunslinger"):
    game = begin_run(NO_LAIRS, "bleen", background, mode="wanderer")
    run = game.journey
    lost = Caravan(9999, "blacksoot", "bleen", {"cartridges": 20}, 0)
    run.economy.lairs.append(lair := Lair(run.region.region.start, "road_thieves", "Ali Baru", 9, [lost]))
    return game, lair


def test_contracts_come_from_the_state_of_the_world_and_pay_once():
    game, lair = with_a_lair()
    run = game.journey
    work = {contract.kind: contract for contract in contracts.on_offer(run)}
    assert "Ali Baru" in contracts.wording(run, work["bounty"])
    assert "cartridges" in contracts.wording(run, work["recovery"])
    for kind in ("bounty", "recovery"):
        contracts.accept(run, work[kind])
    assert not {"bounty", "recovery"} & {contract.kind for contract in contracts.on_offer(run)}
    jump(game, lair.cell)
    hang_up(game)
    assert any(heap.name == "stolen cargo" for _, heap in game.world.each(Identity))
    for enemy in game.world.enemies_of(run.hero):
        dying.die(game.world, enemy)
    give(game, stolen_cargo=1)
    do(game, EndTurn())
    assert not run.economy.lairs
    assert all(page.place == "Bleen" for page in View(game).story.journal()[:3])
    money = View(game).story.money
    go_to(game, "bleen")
    assert View(game).story.money >= money + work["bounty"].pay + work["recovery"].pay
    assert not run.campaign.commerce.contracts


def test_a_smuggler_is_searched_at_the_gate():
    game = begin_run(NO_LAIRS, "redwater")
    run = game.journey
    [contract] = [contract for contract in contracts.on_offer(run) if contract.kind == "smuggling"]
    assert run.content[Town][contract.goal].allegiance == "combine"
    contracts.accept(run, contract)
    jump(game, contract.cell)
    assert run.campaign.commerce.contracts
    assert "forty tin" in " ".join(offers(game))
    say(game, "forty tin")
    assert not run.campaign.commerce.contracts
    assert View(game).story.money == 150 - 40 + contract.pay


@pytest.mark.parametrize("seed", range(3))
def test_every_rumour_is_true(content, seed):
    run = begin_run(at="bleen", seed=seed).journey
    names = {town.name: town.id for town in content[Town].values()}
    kinds = set()
    goods = {good.name: good.id for good in content[Good].values()}
    for _ in range(12):
        run.pass_time(3 * DAY)
        for _, rumour, lair, delve, _ in rumours.current(run):
            kinds.add(rumour.kind)
            if rumour.kind in ("dear", "cheap"):
                town = names[rumour.place]
                good = goods[rumour.subject]
                short = run.economy.stock[town][good] < markets.target(run.content, town, good)
                this_year = run.economy.bias.get(town, {}).get(good, 1)
                assert short or this_year > 1 if rumour.kind == "dear" else not short or this_year < 1
            elif rumour.kind in ("lair", "robbed"):
                assert lair in run.economy.lairs
                assert lair.chief == rumour.subject
                assert bool(lair.taken) == (rumour.kind == "robbed")
            elif rumour.kind == "delve":
                assert (rumour.subject, delve) in [(each.name, each.delve) for each in delves.by_cell(run).values()]
                assert delve.town == names[rumour.place]
            elif rumour.kind == "caravan":
                under_way = {(caravans.cargo(run.content, c), c.origin, c.destination) for c in run.economy.caravans}
                assert (rumour.subject, names[rumour.place], names[rumour.other]) in under_way
    assert {"dear", "cheap", "caravan", "delve"} <= kinds
    assert kinds & {"lair", "robbed"}


def services(content, town):
    """Everything that talking to its people can lead to, before the army comes."""
    people = set(of_place(content, town).people.values())
    people -= {id for id in people if (when := content[Template][id].when) and when.taken}
    talks = [talk for talk in content[Talk].values() if people & set(talk.who)]
    return [o for talk in talks for _, _, choice in talk.every_choice() for o in (choice, *choice.outcomes.values())]


def test_every_town_has_a_bed_a_doctor_a_market_a_teacher_and_work(content):
    for town in content[Town].values():
        offered = services(content, town)
        shops = [content[Shop][outcome.shop] for outcome in offered if outcome.shop]
        assert {"bed", "doctor"} <= {outcome.rest for outcome in offered}, town.id
        assert any(shop.market for shop in shops), town.id
        assert any(shop.lessons for shop in shops), town.id
        assert town.hidden or any(outcome.work for outcome in offered), town.id
        assert sum(quest.town == town.id for quest in content[Quest].values()) >= 2, town.id


def test_calibres_are_sold_where_they_belong(content):
    sold = {}
    for town in content[Town].values():
        for shop in (content[Shop][outcome.shop] for outcome in services(content, town) if outcome.shop):
            for id in (*shop.stock, *(id for shelf in shop.extra for id in shelf.stock)):
                if id in content[Ammo]:
                    sold.setdefault(content[Ammo][id].caliber, set()).add(town)
    powers = {caliber: {town.allegiance for town in towns} for caliber, towns in sold.items()}
    assert (powers["10mm"], powers["6mm"], powers["9.5mm"]) == ({"saberions"}, {"awakened_order"}, {"combine"})
    assert len(sold["9mm"]) >= 10
    assert len(sold["12ga"]) >= 9
    assert len(sold[".50"]) <= 3

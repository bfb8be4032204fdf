"""What is done between the steps of a plan: patching up, looting, and the rounds of a town."""

from collections.abc import Iterable

from wildlands.campaign.orders import Direct
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.trade import Shop
from wildlands.core.grid.points import distance
from wildlands.game.view.figures import Heap
from wildlands.lab.bot import finds, gear, growing, shopping, tricks
from wildlands.lab.bot.planning.leads import Lead, Memory, cheapest
from wildlands.lab.bot.planning.lore import Fact, lore
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.seat import Interrupted, Seat, Vitals
from wildlands.lab.bot.walking import Legs
from wildlands.sim.commands import Aid, EndTurn, Use
from wildlands.sim.components import Entity

_WORN = 6  # condition
_AID_TRIES = 6
_TERMINAL_TRIES = 8
_HURT_BELOW = 0.6  # health
_BADLY_HURT_BELOW = 0.5
_TOO_SORE = 0.3
_LOOTING_RANGE_IN_TOWN = 2  # tiles
_DEAREST_ERRAND = 9  # hours
_LEVELS_FOR_MORE = (3, 8)  # from each of which it wants one companion more
_DAYS_BETWEEN_SEARCHES = 1  # for someone to hire
_FURTHEST_RECRUIT = 24  # hours
_LEVELS_PER_COMPANION = 2
_LEVEL_OF_HARD_FIGHTS = 11  # from which it leaves a town only with all its Edge
_SURGEON = 6  # the level from which it does not pay for one


def is_hurt(seat: Seat) -> bool:
    """Says whether the hero is too hurt to look for a fight, or a companion would not live through one."""
    if any(_needs_rest(seat.vitals(member)) for member in seat.party[1:]):
        return True
    vitals = seat.vitals()
    low_on_edge = vitals.edge <= (vitals.most_edge - 1) // 2
    return vitals.health < _HURT_BELOW or vitals.maimed or vitals.sore > _TOO_SORE or low_on_edge


def _needs_rest(vitals: Vitals) -> bool:
    out_of_edge = vitals.most_edge > 0 and vitals.edge == 0
    return vitals.health < _HURT_BELOW or out_of_edge


class Chores:
    """Keeps the party healthy, armed and supplied."""

    def __init__(self, seat: Seat, legs: Legs, memory: Memory) -> None:
        self._seat = seat
        self._legs = legs
        self._memory = memory
        self._searched: set[tuple[str, Entity, int]] = set()  # heaps and terminals, each with its place and the day
        self._last_sorted: object = None

    def after_a_fight(self) -> None:
        """Binds wounds, takes loot, spends points and shares gear out, so far as it is safe to."""
        seat = self._seat
        for member in seat.story.members():
            # A policy plays only those whom the player commands.
            if member.commanded and seat.policy == "ai":
                seat.do(Direct(member.id, commanded=False))
        if not seat.view.fighting:
            self._patch_up()
        if not seat.campaign.travelling:
            self._work_terminals()
            self._loot()
        # Sorting gear is slow, so it is done only when something has changed.
        progress = (seat.campaign.xp, len(seat.party), seat.campaign.record.rounds, seat.campaign.day)
        if not seat.view.fighting and (progress, seat.story.load(seat.story.hero)) != self._last_sorted:
            growing.spend_points(seat)
            finds.sort_out(seat)
            gear.sort_out(seat)
            self._last_sorted = (progress, seat.story.load(seat.story.hero))

    def _patch_up(self) -> None:
        seat = self._seat
        for member in seat.party:
            self._give_remedies(member)
            vitals = seat.vitals(member)
            if not (vitals.bleeding or vitals.health < _HURT_BELOW):
                continue
            if member != seat.story.hero and not vitals.health and not seat.campaign.travelling:
                self._legs.go_beside(seat.view.figure(member).point, locks=False)
            for _ in range(_AID_TRIES):
                if seat.view.fighting or not seat.do(Aid(member)):
                    break

    def _give_remedies(self, member: Entity) -> None:
        """Gives a cure for a harmful status, or a healing dose for a bad wound. One that is of no use is refused."""
        seat = self._seat
        is_ailing = any(not label.helpful for label in seat.view.status(member).statuses)
        needs_healing = seat.vitals(member).health < _BADLY_HURT_BELOW
        if not (is_ailing or needs_healing):
            return
        # The last slot comes first, so that using a stack up shifts no other.
        for thing in reversed(seat.view.things(seat.story.hero)):
            effects = seat.content[Supply][thing.item.id].on_use if thing.use == "dose" else ()
            helps = any((effect.cure and is_ailing) or (effect.heal and needs_healing) for effect in effects)
            if helps and not seat.view.fighting:
                seat.do(Use(thing.slot, member))

    def _work_terminals(self) -> None:
        """A stealthy hero goes once to each security terminal that they find, and does there what has fair odds."""
        seat = self._seat
        if seat.manner != "stealth" or not seat.view.cones:
            return
        for point, entity in seat.view.fixtures.items():
            security = seat.content[Fixture][seat.story.id_of(entity)].security
            visit = (seat.campaign.place_id, entity, seat.campaign.day)
            if security is None or security.role != "terminal" or visit in self._searched:
                continue
            if self._legs.go_beside(point, locks=False):
                self._work_terminal()
            self._searched.add(visit)

    def _work_terminal(self) -> None:
        for _ in range(_TERMINAL_TRIES):
            task = tricks.at_terminal(self._seat.view)
            if task is None or not self._seat.do(task):
                return

    def _loot(self) -> None:
        """Goes to each heap in turn, nearest first. During a fight it goes only for a prize."""
        seat = self._seat
        place_id = seat.campaign.place_id
        while heap := self._nearest_unsearched(place_id):
            if seat.campaign.conversation:
                raise Interrupted  # A guard has called out, and nothing can be done until they are answered.
            has_prize = any(thing.use == "prize" for thing in seat.view.things(heap.id))
            if seat.view.fighting and not has_prize:
                return
            if self._is_worth_a_visit(heap, has_prize) and self._legs.go_beside(heap.point, locks=False):
                gear.take_what_is_wanted(seat)
                if has_prize and seat.view.fighting and self._is_prize_in_reach():
                    seat.do(EndTurn())  # There were not the AP to take it.
                    continue
            self._searched.add((place_id, heap.id, seat.campaign.day))

    def _nearest_unsearched(self, place_id: str) -> Heap | None:
        view = self._seat.view
        today = self._seat.campaign.day
        heaps = [heap for heap in view.heaps if (place_id, heap.id, today) not in self._searched]
        return min(heaps, key=lambda heap: distance(view.here, heap.point), default=None)

    def _is_worth_a_visit(self, heap: Heap, has_prize: bool) -> bool:
        seat = self._seat
        is_far = distance(seat.view.here, heap.point) > _LOOTING_RANGE_IN_TOWN
        if isinstance(seat.story.inside, Town) and is_far and not has_prize:
            return False
        return any(gear.is_worth_taking(seat, thing) for thing in seat.view.things(heap.id))

    def _is_prize_in_reach(self) -> bool:
        return any(thing.use == "prize" for thing in self._seat.view.things_in_reach())

    def errand(self, planner: Planner) -> Lead | None:
        """Returns the most pressing thing to be done here before going on, if there is any."""
        if not isinstance(self._seat.story.inside, Town):
            return self._open_boxes(planner) or self._go_for_company(planner)
        return (
            self._see_a_doctor(planner)
            or self._hire(planner)
            or self._shop(planner)
            or self._look_for_work(planner)
            or self._ask_for_news(planner)
            or self._mend_gear(planner)
            or self._rest(planner)
            or self._go_for_company(planner)
        )

    def _nearby(self, planner: Planner, facts: Iterable[Fact], dearest: float = _DEAREST_ERRAND) -> Lead | None:
        """Returns the cheapest thing that can be said in this place to bring any of the facts about."""
        index = lore(self._seat.content)
        leads = []
        for fact in facts:
            for line in index.lines.get(fact, ()):
                if self._seat.place in index.places.get(line.who, ()):
                    leads.append(planner.say(line))
        return cheapest(lead for lead in leads if lead and lead.kind == "say" and lead.cost < dearest)

    def _open_boxes(self, planner: Planner) -> Lead | None:
        seat = self._seat
        if not seat.story.inside or seat.view.fighting or not seat.view.fixtures:
            return None
        fixtures = [seat.content[Fixture][seat.story.id_of(entity)] for entity in seat.view.fixtures.values()]
        boxes = [("open", fixture.id) for fixture in fixtures if fixture.common and not fixture.tile]
        return self._nearby(planner, [*boxes, ("chart", "")])

    def _see_a_doctor(self, planner: Planner) -> Lead | None:
        seat = self._seat
        everyone = [seat.vitals(member) for member in seat.party]
        if not any(vitals.maimed or vitals.health < _BADLY_HURT_BELOW for vitals in everyone):
            return None
        can_operate = seat.story.growth().levels["surgery"] >= _SURGEON and self._has_tools("surgery")
        return self._nearby(planner, [("rest", "bed" if can_operate else "doctor")])

    def _has_tools(self, stat: str) -> bool:
        seat = self._seat
        return any(stat in tool.aids and seat.story.carried(tool.id) for tool in seat.content[Supply].values())

    def _hire(self, planner: Planner) -> Lead | None:
        seat = self._seat
        if seat.spare or len(seat.party) > 1 + seat.story.growth().level // _LEVELS_PER_COMPANION:
            return None
        return self._nearby(
            planner, self._recruits(), _FURTHEST_RECRUIT if self._is_short_handed() else _DEAREST_ERRAND
        )

    def _is_short_handed(self) -> bool:
        seat = self._seat
        level = seat.story.growth().level
        least = 1 + sum(level >= step for step in _LEVELS_FOR_MORE)
        return not seat.spare and len(seat.party[1:]) < least

    def _recruits(self) -> list[Fact]:
        """Those of the playbook, and anyone at all if it is short-handed or the run lacks one of them."""
        seat = self._seat
        hired = {seat.story.id_of(member) for member in seat.party}
        liked = [id for id in seat.playbook.hires if id in seat.content[Companion]]
        to_be_had = hired | {hireling.id for hireling in seat.story.for_hire()}
        lacks_someone = not to_be_had.issuperset(liked)
        wanted = seat.content[Companion] if lacks_someone or self._is_short_handed() else liked
        return [("party", id) for id in wanted if id not in hired]

    def _go_for_company(self, planner: Planner) -> Lead | None:
        """A hero who is short of people goes to where someone can be hired, before anything else."""
        if not self._seat.campaign.towns_seen:
            return None  # The opening's own quest comes first, and leads to a town.
        if not self._is_short_handed() or not self._memory.allows("company"):
            return None
        if isinstance(self._seat.story.inside, Town):
            self._memory.shelve("company", _DAYS_BETWEEN_SEARCHES)  # Whoever could be had here has been asked.
            return None
        leads = map(planner.toward, self._recruits())
        return cheapest(lead for lead in leads if lead and lead.kind == "travel" and lead.cost < _FURTHEST_RECRUIT)

    def _shop(self, planner: Planner) -> Lead | None:
        for shop in self._seat.content[Shop].values():
            if not self._memory.allows(shop.id):
                continue
            lead = self._nearby(planner, [("shop", shop.id)])
            if lead is None:
                continue
            if shopping.has_business(self._seat, shop):
                return lead
            self._memory.shelve(shop.id, days=1)
        return None

    def _look_for_work(self, planner: Planner) -> Lead | None:
        if self._seat.spare or not self._memory.allows(("board", self._seat.place)):
            return None
        return self._nearby(planner, [("work", "")])

    def _ask_for_news(self, planner: Planner) -> Lead | None:
        """Once in each town, to hear of its delve."""
        asked = ("news", self._seat.place)
        if self._seat.spare or not self._memory.allows(asked):
            return None
        self._memory.shelve(asked, days=None)
        return self._nearby(planner, [("rumour", "")])

    def _mend_gear(self, planner: Planner) -> Lead | None:
        seat = self._seat
        for member in seat.party:
            in_use = [*gear.in_use(seat, member, "weapon"), *gear.in_use(seat, member, "armor")]
            if any(thing.item.condition < _WORN for thing in in_use):
                return self._nearby(planner, [("overhaul", "")])
        return None

    def _rest(self, planner: Planner) -> Lead | None:
        seat = self._seat
        everyone = [seat.vitals(member) for member in seat.party]
        is_fresh = all(2 * vitals.edge >= vitals.most_edge for vitals in everyone)
        if seat.story.growth().level >= _LEVEL_OF_HARD_FIGHTS:
            is_fresh = all(vitals.edge == vitals.most_edge for vitals in everyone)
        if is_fresh and not is_hurt(seat):
            return None
        if bed := self._nearby(planner, [("rest", "bed")]):
            return bed
        # Waiting mends no limb.
        return None if seat.vitals().maimed else planner.fresh(Lead("wait"))

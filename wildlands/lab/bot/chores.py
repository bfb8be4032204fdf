"""What is done between the steps of a plan: patching up, looting, and the rounds of a town."""

from wildlands.campaign.orders import Direct
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Companion
from wildlands.content.kinds.places import Town
from wildlands.content.kinds.trade import Shop
from wildlands.core.grid.points import distance
from wildlands.lab.bot import gear, shopping
from wildlands.lab.bot.leads import Lead, Memory, Planner, cheapest
from wildlands.lab.bot.lore import lore
from wildlands.lab.bot.seat import Seat
from wildlands.lab.bot.walking import Legs
from wildlands.sim.commands import Aid, EndTurn
from wildlands.sim.components import Entity

_WORN = 6  # condition
_AID_TRIES = 6
_SURGEON = 6  # the level from which it does not pay for one


def is_hurt(seat: Seat) -> bool:
    """Too much so to look for a fight."""
    vitals = seat.vitals()
    return vitals.health < 0.6 or vitals.maimed or vitals.sore > 0.3 or vitals.edge <= (vitals.most_edge - 1) // 2


class Chores:
    def __init__(self, seat: Seat, legs: Legs, memory: Memory) -> None:
        self._seat, self._legs, self._memory = seat, legs, memory
        self._searched: set[tuple[str, Entity, int]] = set()
        self._sorted: object = None

    def after_a_fight(self) -> None:
        seat = self._seat
        for member in seat.story.members():
            if member.commanded:
                seat.do(Direct(member.id, commanded=False))
        if not seat.view.fighting:
            self._patch_up()
        if not seat.campaign.travelling:
            self._loot()
        state = seat.campaign.xp, seat.story.load(seat.story.hero), len(seat.party), seat.campaign.record.rounds
        if not seat.view.fighting and state != self._sorted:
            shopping.spend_points(seat)
            gear.sort_out(seat)
            self._sorted = (state[0], seat.story.load(seat.story.hero), *state[2:])

    def _patch_up(self) -> None:
        seat = self._seat
        for member in seat.party:
            vitals = seat.vitals(member)
            if vitals.bleeding or vitals.health < 0.6:
                point = seat.view.figure(member).point
                if member != seat.story.hero and not vitals.health and not seat.campaign.travelling:
                    self._legs.go_beside(point, locks=False)
                for _ in range(_AID_TRIES):
                    if seat.view.fighting or not seat.do(Aid(member)):
                        break

    def _loot(self) -> None:
        seat, key = self._seat, self._seat.campaign.place_id
        while heaps := [h for h in seat.view.heaps if (key, h.id, seat.campaign.day) not in self._searched]:
            heap = min(heaps, key=lambda heap: distance(seat.view.here, heap.point))
            things = seat.view.things(heap.id)
            prize = any(thing.use == "prize" for thing in things)
            if not prize and (
                seat.view.fighting or (isinstance(seat.story.inside, Town) and distance(seat.view.here, heap.point) > 2)
            ):
                if seat.view.fighting:
                    return
                self._searched.add((key, heap.id, seat.campaign.day))
                continue
            if any(gear.is_worth_taking(seat, thing) for thing in things) and self._legs.go_beside(
                heap.point, locks=False
            ):
                gear.take_what_is_wanted(seat)
                if prize and seat.view.fighting and any(thing.use == "prize" for thing in seat.view.things_in_reach()):
                    seat.do(EndTurn())
                    continue
            self._searched.add((key, heap.id, seat.campaign.day))

    def _has_tools(self, stat: str) -> bool:
        seat = self._seat
        return any(stat in tool.aids and seat.story.carried(tool.id) for tool in seat.content[Supply].values())

    def errand(self, planner: Planner) -> Lead | None:
        """Something to be done here before going on."""
        seat, index = self._seat, lore(self._seat.content)

        def nearby(*facts: tuple[str, str]) -> Lead | None:
            lines = (line for fact in facts for line in index.lines.get(fact, ()))
            leads = (planner.say(line) for line in lines if seat.place in index.places.get(line.who, ()))
            return cheapest(lead for lead in leads if lead and lead.kind == "say" and lead.cost < 9)

        if not isinstance(seat.story.inside, Town):
            common = [seat.story.id_of(entity) for entity in seat.view.fixtures.values()]
            boxes = (("open", id) for id in common if (box := seat.content[Fixture][id]).common and not box.tile)
            return (
                nearby(*boxes, *[("chart", "")] * bool(common))
                if seat.story.inside and not seat.view.fighting
                else None
            )
        everyone = [seat.vitals(member) for member in seat.party]
        own_table = seat.story.growth().levels["surgery"] >= _SURGEON and self._has_tools("surgery")
        care = ("rest", "bed" if own_table else "doctor")
        if any(vitals.maimed or vitals.health < 0.5 for vitals in everyone) and (lead := nearby(care)):
            return lead
        hires = [
            id for id in seat.playbook.hires if not seat.spare and len(seat.party) <= 1 + seat.story.growth().level // 3
        ]
        here = {seat.story.id_of(member) for member in seat.party}
        if lead := nearby(*(("party", id) for id in hires if id not in here and id in seat.content[Companion])):
            return lead
        for shop in seat.content[Shop].values():
            if self._memory.allows(shop.id) and (lead := nearby(("shop", shop.id))):
                if shopping.has_business(seat, shop):
                    return lead
                self._memory.shelve(shop.id, 1)
        if self._memory.allows(("board", seat.place)) and not seat.spare and (lead := nearby(("work", ""))):
            return lead
        worn = (
            thing for member in seat.party for kind in ("weapon", "armor") for thing in gear.in_use(seat, member, kind)
        )
        if any(thing.item.condition < _WORN for thing in worn) and (lead := nearby(("overhaul", ""))):
            return lead
        if is_hurt(seat) or any(vitals.health < 0.6 or vitals.most_edge > vitals.edge == 0 for vitals in everyone):
            return nearby(("rest", "bed")) or (
                Lead("wait") if self._memory.allows(("wait", "")) and not everyone[0].maimed else None
            )
        return None

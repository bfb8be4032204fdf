"""Getting further into a generated place, once all that can be walked to has been searched."""

from wildlands.campaign.orders import Address, Enter
from wildlands.content.kinds.maps import Fixture
from wildlands.lab.bot import talking
from wildlands.lab.bot.planning.leads import Memory
from wildlands.lab.bot.planning.lore import lore
from wildlands.lab.bot.seat import Seat
from wildlands.lab.bot.walking import Legs
from wildlands.sim.commands import EndTurn

_TRIES_AT_A_DOOR = 6  # in a day
_TRIPS = 6  # on one flight of stairs in a day


class Floors:
    """Opens the locks whose keys have been found since they were tried, and sweeps down the floors and back up."""

    def __init__(self, seat: Seat, legs: Legs, memory: Memory) -> None:
        self._seat = seat
        self._legs = legs
        self._memory = memory
        self._going_on = True

    def get_further(self) -> bool:
        """Opens a door or takes the stairs. Returns False if there is nothing left to try."""
        return self._seat.story.is_generated and (self._use_a_key() or self._take_the_stairs())

    def go_back(self) -> bool:
        """Takes the stairs toward the way out. Returns False if there are none, or they cannot be reached."""
        self._going_on = False
        return self._seat.campaign.floor > 1 and self._take_the_stairs()

    def delve(self) -> bool:
        """Makes for the stairs on, or searches the last floor for its prize. Returns False if it finds neither."""
        seat = self._seat
        floor = seat.campaign.floor
        if floor < seat.story.floor_count:
            self._going_on = True
            found = self._legs.explore(lambda: any(each.to > floor for each in seat.story.stairs()))
            return found and self._take_the_stairs()
        # The prize is a heap, which is fetched with the rest of the loot once it has been seen.
        cell = seat.campaign.cell
        heaps = len(seat.view.heaps)
        if not self._legs.explore(lambda: len(seat.view.heaps) > heaps):
            for heap in seat.view.heaps:
                if seat.story.delves()[cell].state != "done":
                    self._legs.go_beside(heap.point)
            return seat.story.delves()[cell].state == "done"
        return True

    def _use_a_key(self) -> bool:
        seat = self._seat
        for point, entity in seat.view.fixtures.items():
            fixture = seat.content[Fixture][seat.story.id_of(entity)]
            attempt = ("key", seat.campaign.place_id, point)
            has_the_key = fixture.is_lock and fixture.key and seat.story.carried(fixture.key)
            if not has_the_key or not self._memory.allows(attempt) or not self._legs.can_reach(point):
                continue
            self._memory.note(attempt, _TRIES_AT_A_DOOR)
            if self._legs.go_beside(point, locks=False) and seat.do(Address(entity)):
                line = next(line for line in lore(seat.content).lines["open", fixture.id] if line.talk.id == "key")
                talking.say(seat, self._memory, line)
                talking.hang_up(seat)
            if seat.view.fighting:
                seat.do(EndTurn())
            return True
        return False

    def _take_the_stairs(self) -> bool:
        seat = self._seat
        floor = seat.campaign.floor
        if floor == 1:
            self._going_on = True
        elif floor == seat.story.floor_count:
            self._going_on = False
        flight = next((each for each in seat.story.stairs() if (each.to > floor) == self._going_on), None)
        if flight is None:
            return False
        trip = ("stairs", seat.campaign.place_id, flight.to)
        if not self._memory.allows(trip) or not self._legs.go_beside(flight.at):
            return False
        self._memory.note(trip, _TRIPS)
        return seat.do(Enter()) or seat.do(EndTurn())

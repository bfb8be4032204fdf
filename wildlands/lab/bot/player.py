"""One run, from the first command to the last."""

from contextlib import suppress

from wildlands.campaign.orders import Address, Enter, Leave, Rest, Travel
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.places import Site, Town
from wildlands.core.grid.points import Point, distance, offset
from wildlands.lab.bot import gear, jobs, shopping, talking
from wildlands.lab.bot.agenda import Agenda
from wildlands.lab.bot.chores import Chores, is_hurt
from wildlands.lab.bot.fighting import Fighter
from wildlands.lab.bot.leads import Lead, Memory, Planner, cheapest
from wildlands.lab.bot.lore import Line, lore, sure_effects
from wildlands.lab.bot.seat import Interrupted, Seat, Stuck
from wildlands.lab.bot.walking import Blocked, Legs
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Entity

_MOST_THOUGHTS = 300  # with no command between them
_EARSHOT = 3  # tiles
_DETOURS = 4  # locks, each in the way of opening the last


class Player:
    def __init__(self, seat: Seat, ending: str | None = None) -> None:
        self.seat, self.memory, self.fighter = seat, Memory(seat), Fighter(seat)
        self.legs = Legs(seat, lambda: bool(seat.campaign.conversation) or self.fighter.is_engaged())
        self.chores, self.agenda = Chores(seat, self.legs, self.memory), Agenda(seat, ending)
        self.lead: Lead | None = None
        self.left_the_opening = False
        self._visit: tuple[str, bool] = "", False

    def play(self) -> None:
        """Raises `Over` or `Stuck`."""
        seat, thoughts = self.seat, 0
        seat.wait()
        shopping.spend_points(seat)
        while thoughts < _MOST_THOUGHTS:
            before = seat.commands
            try:
                with suppress(Interrupted):
                    self._think()
            except Blocked as lock:  # on the way to something that is not worth opening it for
                self.legs.shut[seat.campaign.place_id, lock.point] = seat.campaign.day
            thoughts = 0 if seat.commands > before else thoughts + 1
        raise Stuck(f"it cannot get on with {self.lead}")

    def _think(self) -> None:
        campaign = self.seat.campaign
        if self._visit != (campaign.place_id, campaign.travelling):
            self._visit, self.fighter.hunting = (campaign.place_id, campaign.travelling), False
            self.left_the_opening |= campaign.travelling
            self.fighter.arrive()
        if campaign.conversation:
            self._answer()
        elif self.fighter.is_engaged():
            self.fighter.act()
        else:
            self.chores.after_a_fight()
            if self._is_worth_stalking():
                self._pursue(Lead("clear", subject=f"{campaign.place_id} {campaign.day}"))
            else:
                self._pursue(self._plan())

    def _plan(self) -> Lead:
        seat, planner = self.seat, Planner(self.seat, self.memory)
        lead = self.chores.errand(planner)
        in_a_battle = seat.view.fighting and isinstance(seat.story.inside, Site)
        if (
            not lead
            and is_hurt(seat)
            and not (isinstance(seat.story.inside, Town) or seat.story.is_below or in_a_battle)
        ):
            lead = cheapest(planner.toward(("at", town.id)) for town in seat.story.towns.values())
        lead = lead or self.agenda.choose(planner)
        return lead or Lead("wait", subject="idle")

    def _is_worth_stalking(self) -> bool:
        """A band that has been met in the wilds, and has not found the party."""
        seat, campaign = self.seat, self.seat.campaign
        meeting = None if campaign.travelling else campaign.meetings.get(campaign.place_id)
        keen = meeting is not None and meeting.xp > 0 and not (seat.spare or is_hurt(seat))
        daunting = meeting is not None and meeting.xp > 30 + 5 * seat.story.growth().level and self.left_the_opening
        return keen and not daunting and self.memory.allows(("clear", f"{campaign.place_id} {campaign.day}"))

    def _answer(self) -> None:
        seat = self.seat
        planned = self.agenda.choose(Planner(seat, self.memory))
        if planned and planned.line and talking.offered(seat, planned.line):
            self.memory.note(planned.key)
            talking.say(seat, self.memory, planned.line)
        else:
            talking.answer(seat, is_hurt(seat))

    def _pursue(self, lead: Lead, depth: int = 0) -> None:
        self.lead, self.fighter.hunting = lead, lead.kind in ("beat", "clear", "stand")
        self.memory.note(lead.key, 400 if lead.kind in ("stand", "travel", "wait") else 40)
        try:
            if not self._carry_out(lead) and not self._slip_through(depth):
                self.memory.give_up(lead.key)
        except Blocked as lock:
            self._unlock(lock.point, depth)

    def _carry_out(self, lead: Lead) -> bool:
        """Returns False if it cannot be done here and now."""
        seat = self.seat
        match lead.kind:
            case "say" | "buy" if lead.line:
                return self._speak(lead, lead.line)
            case "travel":
                return self._travel(lead.subject)
            case "beat":
                return self._beat(lead.subject)
            case "clear":
                return self._hunt()
            case "search":
                return self.legs.explore(lambda: self._is_lying_about(lead.subject))
            case "stand":
                self.fighter.act()
            case "leave":
                self._leave()
            case _:
                shopping.tinker(seat)
                return seat.do(Rest(until_dark=lead.subject == "night")) or self._leave()
        return True

    def _is_lying_about(self, item: str) -> bool:
        view = self.seat.view
        return any(thing.item.id == item for heap in view.heaps for thing in view.things(heap.id))

    def _whereabouts(self, who: str) -> dict[Entity, Point]:
        seat, view = self.seat, self.seat.view
        if who in seat.content[Fixture]:
            return {e: point for point, e in view.fixtures.items() if seat.story.id_of(e) == who}
        people = (figure for figure in view.figures if figure.state in ("up", "yielded"))
        if who in seat.content[Site]:
            return {figure.id: figure.point for figure in people if figure.relation == "enemy"}
        seen = {figure.id: figure.point for figure in people if seat.story.id_of(figure.id) == who}
        return seen or {e: point for e, (id, _, point) in seat.story.directory().items() if id == who}

    def _speak(self, lead: Lead, line: Line, entity: Entity | None = None) -> bool:
        seat = self.seat
        if not self.legs.explore(lambda: bool(self._whereabouts(line.who))):
            return False
        found = self._whereabouts(line.who)
        speaker = entity or min(found, key=lambda each: distance(seat.view.here, found[each]))

        def locate() -> Point:
            found.update(self._whereabouts(line.who))
            return found[speaker]

        def is_near() -> bool:
            return distance(seat.view.here, locate()) <= 1 or seat.can(Address(speaker))

        if line.who not in seat.content[Fixture] and not self.legs.approach(locate, is_near, locks=False):
            self.legs.go_within(locate(), _EARSHOT)
        if not self.legs.approach(locate, is_near):
            return False
        if seat.view.fighting and seat.view.points < 5 and line.who in seat.content[Fixture]:
            return seat.do(EndTurn())
        if not seat.do(Address(speaker)):
            self.memory.give_up(line.key)
        elif talking.say(seat, self.memory, line):
            self._deal(lead, line)
        talking.hang_up(seat)
        return True

    def _deal(self, lead: Lead, line: Line) -> None:
        seat, conversation = self.seat, self.seat.campaign.conversation
        if conversation and (shop := conversation.shop):
            seat.wanted.add(lead.subject)
            if lead.kind == "buy" and not shopping.buy(seat, lead.subject, lead.number):
                self.memory.shelve((shop, lead.subject), 4)
            shopping.trade(seat)
            self.memory.shelve(shop, 2)
            talking.hang_up(seat)
            gear.sort_out(seat)
        elif conversation and conversation.board:
            self.memory.shelve(("board", seat.place), 2)
            jobs.take(seat)
        elif line.route[-1].rest or line.route[-1].overhaul:
            self.memory.note(line.key, 3)
        elif conversation and isinstance(seat.story.inside, Town) and seat.dice.chance(0.3):
            talking.dabble(seat)

    def _beat(self, person: str) -> bool:
        seat = self.seat

        def quarry() -> list[tuple[bool, str, Point]]:
            known = (figure for figure in seat.view.figures if seat.story.id_of(figure.id) == person)
            return [(figure.state == "up", figure.relation, figure.point) for figure in known]

        if not self.legs.explore(lambda: bool(quarry())):
            return False
        up, relation, point = max(quarry())
        if up and relation != "enemy":
            self.memory.shelve(("peace", person), None)
            return True
        reached = self.legs.go_beside(point)
        gear.take_what_is_wanted(seat)
        if not up:
            self.memory.give_up(("beat", person))
        return reached

    def _hunt(self) -> bool:
        seat, key = self.seat, self.seat.campaign.place_id

        def is_over() -> bool:
            return seat.place in seat.campaign.cleared if seat.place else key not in seat.campaign.meetings

        for _ in range(2):
            if self.legs.explore(lambda: is_over() or bool(seat.view.enemies)):
                return is_over() or self.legs.go_beside(seat.view.enemies[0].point)
            self.legs.forget()
        return False

    def _unlock(self, point: Point, depth: int) -> None:
        seat = self.seat
        door = seat.view.fixtures.get(point)
        lead = Planner(seat, self.memory).toward(("open", seat.story.id_of(door))) if door else None
        if lead is None or depth >= _DETOURS or lead.kind == "travel":
            self.legs.shut[seat.campaign.place_id, point] = seat.campaign.day
        elif lead.line and door and lead.line.who == seat.story.id_of(door):
            self.memory.note((lead.key, point), 8)
            if not self.memory.allows((lead.key, point)) or not self._speak(lead, lead.line, door):
                self.legs.shut[seat.campaign.place_id, point] = seat.campaign.day
        else:
            self._pursue(lead, depth + 1)

    def _slip_through(self, depth: int) -> bool:
        """By a drain or a rope, to a part of this place that cannot be walked to."""
        seat, index = self.seat, lore(self.seat.content)
        lines = [line for line in index.lines.get(("at", seat.place or ""), ()) if seat.place in index.places[line.who]]
        planner = Planner(seat, self.memory)

        def is_a_way_on(line: Line) -> bool:
            ends = filter(None, (then.arrive for then in sure_effects(line.route[-1])))
            starts = self._whereabouts(line.who).values()
            near = not starts or any(map(self.legs.can_reach, starts))
            return near and not any(map(self.legs.can_reach, ends))

        lead = cheapest(
            lead for line in filter(is_a_way_on, lines) if (lead := planner.say(line)) and lead.line is line
        )
        if lead is None or depth >= _DETOURS:
            return False
        self._pursue(lead, _DETOURS)
        self.memory.note(lead.key, 6)
        return True

    def _leave(self) -> bool:
        seat = self.seat
        if seat.campaign.travelling or seat.do(Leave()):
            return True
        if not seat.view.fighting:  # locked in
            return self.legs.explore(lambda: seat.can(Leave())) or seat.do(Rest())
        if not self.legs.make_for_the_edge() and not seat.do(Leave()):
            self.fighter.hunting = True
            self.fighter.act()
        return True

    def _travel(self, place: str) -> bool:
        seat, campaign = self.seat, self.seat.campaign
        goal = seat.cells[place]
        if not campaign.travelling:
            return self._leave()
        way = seat.story.way_to(goal)
        for cell in way.path if way else ():
            if not seat.do(Travel(offset(campaign.cell, cell))):
                return False
            if not campaign.travelling:
                return True
        self.memory.note(visit := ("enter", place))  # the plan made inside may be to go straight out again
        return campaign.cell == goal and self.memory.allows(visit) and seat.do(Enter())

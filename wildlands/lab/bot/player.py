"""One run, from the first command to the last."""

from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from wildlands.campaign.orders import Address, Enter, Leave, Rest, Travel
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.core.grid.points import Point, distance, offset
from wildlands.lab.bot import gear, growing, shopping, talking
from wildlands.lab.bot.chores import Chores, is_hurt
from wildlands.lab.bot.fighting import Fighter
from wildlands.lab.bot.floors import Floors
from wildlands.lab.bot.planning import jobs, roadside
from wildlands.lab.bot.planning.agenda import Agenda
from wildlands.lab.bot.planning.leads import Lead, Memory, cheapest
from wildlands.lab.bot.planning.lore import Line, lore, sure_effects
from wildlands.lab.bot.planning.planner import Planner
from wildlands.lab.bot.seat import Interrupted, Seat, Stuck
from wildlands.lab.bot.walking import Blocked, Legs
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Entity

_MOST_THOUGHTS = 300  # with no command between them
_EARSHOT = 3  # tiles
_DETOURS = 4  # locks, each in the way of opening the last
_AP_TO_WORK_A_FIXTURE = 5
_DABBLING = 0.3  # the chance of trying something idly, in a talk in town

# A band that is worth more experience than this is too strong to stalk.
_DAUNTING_XP = 15
_DAUNTING_XP_PER_LEVEL = 5
_LEVEL_ENOUGH = 12  # from which the experience is not worth the risk

# How often each thing is tried in a day before it is given up.
_TRIES = 40
_TRIES_AT_SMALL_STEPS = 400
_TRIES_AT_A_LOCK = 8
_TRIES_AT_A_PASSAGE = 6
_TRIES_AT_A_SERVICE = 3

# The days before it goes back.
_DAYS_BETWEEN_VISITS = 2  # to a shop or a board
_DAYS_FOR_NEW_STOCK = 4


class Player:
    """The bot itself. Again and again it answers a talk, fights, or else plans one step and takes it."""

    def __init__(self, seat: Seat, ending: str | None = None) -> None:
        self.seat = seat
        self.memory = Memory(seat)
        self.fighter = Fighter(seat)
        self.legs = Legs(seat, is_needed_elsewhere=self._is_busy)
        self.chores = Chores(seat, self.legs, self.memory)
        self.floors = Floors(seat, self.legs, self.memory)
        self.agenda = Agenda(seat, ending)
        self.dabbles = True  # it tries things idly in town, which may be crimes
        self.lead: Lead | None = None
        self.left_the_opening = False
        self._visit = ("", False)  # the place, and whether it is on the road there

    def _is_busy(self) -> bool:
        return bool(self.seat.campaign.conversation) or self.fighter.is_engaged()

    def play(self) -> NoReturn:
        """Plays until the run ends with `Over`, or is given up with `Stuck`."""
        seat = self.seat
        seat.wait()
        growing.spend_points(seat)
        idle_thoughts = 0
        while idle_thoughts < _MOST_THOUGHTS:
            commands_before = seat.commands
            self.step()
            idle_thoughts = 0 if seat.commands > commands_before else idle_thoughts + 1
        raise Stuck(f"it cannot get on with {self.lead}")

    def step(self) -> None:
        """Decides on one thing, and does it until it is done or something comes up."""
        try:
            with suppress(Interrupted):
                self._think()
        except Blocked as lock:  # on the way to something that is not worth opening it for
            self.legs.leave_shut(lock.point)

    def _think(self) -> None:
        campaign = self.seat.campaign
        visit = (campaign.place_id, campaign.travelling)
        if visit != self._visit:
            self._visit = visit
            self.left_the_opening |= campaign.travelling
            self.fighter.arrive()
        if roadside.is_asked(self.seat):
            roadside.answer(self.seat)
        elif campaign.conversation:
            self._answer()
        elif self.fighter.is_engaged():
            self.fighter.act()
        elif self.fighter.is_retreating():
            self._pursue(Lead("leave", subject="retreat"))
        elif not roadside.round_up_prisoners(self.seat):
            self.chores.after_a_fight()
            if self._is_worth_stalking():
                self._pursue(self._stalking_lead())
            else:
                self._pursue(self._plan())

    def _plan(self) -> Lead:
        planner = Planner(self.seat, self.memory)
        lead = self.chores.errand(planner) or self._go_and_heal(planner) or self.agenda.choose(planner)
        return lead or Lead("wait", subject="idle")

    def _go_and_heal(self, planner: Planner) -> Lead | None:
        """Makes for the nearest town, if the hero is hurt and free to go."""
        seat = self.seat
        in_a_battle = seat.view.fighting and isinstance(seat.story.inside, Site)
        if not is_hurt(seat) or isinstance(seat.story.inside, Town) or seat.story.is_below or in_a_battle:
            return None
        return cheapest(planner.toward(("at", town.id)) for town in seat.story.towns.values())

    def _stalking_lead(self) -> Lead:
        campaign = self.seat.campaign
        return Lead("clear", subject=f"{campaign.place_id} {campaign.day}")

    def _is_worth_stalking(self) -> bool:
        """Says whether to go after a band that has been met in the wilds, and has not found the party."""
        seat = self.seat
        meeting = None if seat.campaign.travelling else seat.campaign.meetings.get(seat.campaign.place_id)
        if meeting is None or meeting.xp <= 0 or seat.spare or is_hurt(seat):
            return False
        level = seat.story.growth().level
        is_daunting = meeting.xp > _DAUNTING_XP + _DAUNTING_XP_PER_LEVEL * level
        if self.left_the_opening and (is_daunting or level >= _LEVEL_ENOUGH or len(seat.party) == 1):
            return False
        return self.memory.allows(self._stalking_lead().key)

    def _answer(self) -> None:
        seat = self.seat
        planned = self.agenda.choose(Planner(seat, self.memory))
        if planned and planned.line and talking.offered(seat, planned.line):
            self.memory.note(planned.key)
            talking.say(seat, self.memory, planned.line)
        else:
            talking.answer(seat, is_hurt(seat))

    def _pursue(self, lead: Lead, depth: int = 0) -> None:
        """Carries a lead out, and deals with what is in the way. `depth` counts the detours that led here."""
        self.lead = lead
        self.fighter.hunting = lead.kind in ("beat", "clear", "stand")
        self.memory.note(lead.key, _TRIES_AT_SMALL_STEPS if lead.kind in ("stand", "travel", "wait") else _TRIES)
        try:
            if not self._carry_out(lead) and not self._slip_through(depth) and not self.floors.get_further():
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
            case "delve":
                return self.floors.delve()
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
        """Returns where those with this id are known to be. A site's id stands for any of its guards."""
        story = self.seat.story
        view = self.seat.view
        if who in self.seat.content[Fixture]:
            return {entity: point for point, entity in view.fixtures.items() if story.id_of(entity) == who}
        people = [figure for figure in view.figures if figure.state in ("up", "yielded")]
        if who in self.seat.content[Site]:
            return {figure.id: figure.point for figure in people if figure.relation == "enemy"}
        seen = {figure.id: figure.point for figure in people if story.id_of(figure.id) == who}
        return seen or {entity: point for entity, (id, _, point) in story.directory().items() if id == who}

    def _speak(self, lead: Lead, line: Line, entity: Entity | None = None) -> bool:
        """Finds whoever a line is for, walks up to them and says it. Returns False if they cannot be reached."""
        seat = self.seat
        if not self._track_down(line.who, lambda: bool(self._whereabouts(line.who))):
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
        if seat.view.fighting and seat.view.points < _AP_TO_WORK_A_FIXTURE and line.who in seat.content[Fixture]:
            return seat.do(EndTurn())
        if not seat.do(Address(speaker)):
            self.memory.give_up(line.key)
        elif talking.say(seat, self.memory, line):
            self._deal(lead, line)
        talking.hang_up(seat)
        return True

    def _deal(self, lead: Lead, line: Line) -> None:
        """Does whatever business the line that has just been said opens up."""
        seat = self.seat
        conversation = seat.campaign.conversation
        if conversation and conversation.shop:
            shop = conversation.shop
            seat.wanted.add(lead.subject)
            if lead.kind == "buy" and not shopping.buy(seat, lead.subject, lead.number):
                self.memory.shelve((shop, lead.subject), _DAYS_FOR_NEW_STOCK)
            shopping.trade(seat)
            self.memory.shelve(shop, _DAYS_BETWEEN_VISITS)
            talking.hang_up(seat)
            gear.sort_out(seat)
        elif conversation and conversation.board:
            self.memory.shelve(("board", seat.place), _DAYS_BETWEEN_VISITS)
            jobs.take(seat)
        elif line.route[-1].rest or line.route[-1].overhaul:
            self.memory.note(line.key, _TRIES_AT_A_SERVICE)
        elif self.dabbles and conversation and isinstance(seat.story.inside, Town) and seat.dice.chance(_DABBLING):
            talking.dabble(seat)

    def _beat(self, person: str) -> bool:
        seat = self.seat

        def quarry() -> list[tuple[bool, str, Point]]:
            known = (figure for figure in seat.view.figures if seat.story.id_of(figure.id) == person)
            return [(figure.state == "up", figure.relation, figure.point) for figure in known]

        if not self._track_down(person, lambda: bool(quarry())):
            return False
        up, relation, point = max(quarry())  # Any who is still up comes first.
        if up and relation != "enemy":
            self.memory.shelve(("peace", person), None)
            return True
        reached = self.legs.go_beside(point)
        gear.take_what_is_wanted(seat)
        if not up:
            self.memory.give_up(("beat", person))
        return reached

    def _track_down(self, person: str, is_found: Callable[[], bool]) -> bool:
        """Searches the open ground twice before it tries a lock. People move, and the bot forgets whom it passed."""
        if person not in self.seat.content[Template]:
            return self.legs.explore(is_found)
        if self.legs.explore(is_found, locks=False):
            return True
        second_search = ("search again", person, self.seat.campaign.place_id)
        if self.memory.allows(second_search):
            self.memory.shelve(second_search, 1)
            self.legs.forget()
        return self.legs.explore(is_found, locks=False) or self.legs.explore(is_found)

    def _hunt(self) -> bool:
        seat = self.seat
        place_id = seat.campaign.place_id

        def is_over() -> bool:
            if seat.place:
                return seat.place in seat.campaign.cleared
            return place_id not in seat.campaign.meetings

        for _ in range(2):  # People move, so the map is searched a second time.
            if self.legs.explore(lambda: is_over() or bool(seat.view.enemies)):
                return is_over() or self.legs.go_beside(seat.view.enemies[0].point)
            self.legs.forget()
        return False

    def _unlock(self, point: Point, depth: int) -> None:
        seat = self.seat
        door = seat.view.fixtures.get(point)
        planner = Planner(seat, self.memory).without_leaving()
        lead = planner.toward(("open", seat.story.id_of(door))) if door else None
        if lead is None or depth >= _DETOURS:
            self.legs.leave_shut(point)
        elif lead.line and door and lead.line.who == seat.story.id_of(door):
            attempt = (lead.key, point)
            self.memory.note(attempt, _TRIES_AT_A_LOCK)
            if not self.memory.allows(attempt) or not self._speak(lead, lead.line, door):
                self.legs.leave_shut(point)
        else:
            self._pursue(lead, depth + 1)

    def _slip_through(self, depth: int) -> bool:
        """Tries a drain or a rope to a part of this place that cannot be walked to. Returns False if there is none."""
        seat = self.seat
        index = lore(seat.content)
        planner = Planner(seat, self.memory)
        passages = []
        for line in index.lines.get(("at", seat.place or ""), ()):
            if seat.place in index.places[line.who] and self._leads_somewhere_new(line):
                passage = planner.say(line)
                if passage and passage.line is line:
                    passages.append(passage)
        lead = cheapest(passages)
        if lead is None or depth >= _DETOURS:
            return False
        self._pursue(lead, _DETOURS)
        self.memory.note(lead.key, _TRIES_AT_A_PASSAGE)
        return True

    def _leads_somewhere_new(self, line: Line) -> bool:
        entrances = self._whereabouts(line.who).values()
        if entrances and not any(self.legs.can_reach(point) for point in entrances):
            return False
        arrivals = [effects.arrive for effects in sure_effects(line.route[-1]) if effects.arrive]
        exits = filter(None, map(self.seat.story.tile_of, arrivals))
        return not any(self.legs.can_reach(point) for point in exits)

    def _leave(self) -> bool:
        seat = self.seat
        if seat.campaign.travelling or seat.do(Leave()):
            return True
        if not seat.view.fighting:  # locked in
            return self.legs.explore(lambda: seat.can(Leave())) or seat.do(Rest())
        if not self.floors.go_back() and not self.legs.make_for_a_way_out() and not seat.do(Leave()):
            self.fighter.hunting = True
            self.fighter.is_cornered = True
            self.fighter.act()
        return True

    def _travel(self, place: str) -> bool:
        seat = self.seat
        campaign = seat.campaign
        goal = seat.cells[place]
        if not campaign.travelling:
            return self._leave()
        way = seat.story.way_to(goal)
        path = way.path if way else []
        for cell in path:
            if not seat.do(Travel(offset(campaign.cell, cell))):
                return False
            if not campaign.travelling or campaign.conversation:
                return True  # Something on the road has stopped the party.
        # Entries are counted, because the plan that is made inside may be to go straight out again.
        entry = ("enter", place)
        self.memory.note(entry)
        return campaign.cell == goal and self.memory.allows(entry) and seat.do(Enter())

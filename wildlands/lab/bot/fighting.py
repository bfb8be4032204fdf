"""A fight. The blows are the AI's; the bot decides whether to fight at all, and when to talk instead."""

from wildlands.campaign.orders import Address
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.places import Site
from wildlands.core.grid.points import distance
from wildlands.game.view.figures import Figure
from wildlands.lab.bot.seat import Seat
from wildlands.sim.commands import (
    Aid,
    Attack,
    Command,
    EndTurn,
    HoldFire,
    Lead,
    Plant,
    ShootAt,
    Suppress,
    TakeStance,
    Throw,
    Urge,
    UseAbility,
    Watch,
)
from wildlands.sim.party import together

_WORTH = {"leave": 1.0, "surrender": 1.0, "rout": 0.7, "pin": 0.45, "mislead": 0.3}  # of a ploy's verb
_FAIR = 0.3  # a ploy worth less is tried only by someone who will do nothing else
_BARELY_WORTH_TRYING = 0.02
_COSTLY_PLOY = 0.6  # of its worth, for a ploy that uses something up
_PLOY_TARGETS = 3  # the nearest enemies
_NEEDS_AID_BELOW = 0.4  # health, if bleeding
_CAUTIOUS_BELOW = 0.5  # health
_TOO_NEAR_TO_RUN = 10  # tiles from where an enemy was last known to be
_STALEMATE = 10  # rounds with no blow struck, after which it walks on for as many


class Fighter:
    """Decides whether the party is in a fight that it must attend to, and gives one command in it at a time."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.hunting = False  # it means to be rid of whoever it finds
        self.is_cornered = False  # it has tried to retreat from this place, and found no way
        self._hailed: set[str] = set()
        self._progress = (0, 0)  # the fights and rounds of the run so far
        self._lull_began = 0  # the round here in which that last changed

    def is_engaged(self) -> bool:
        """Says whether the fight needs the next command. If not, the bot may go about its business in spite of it."""
        seat = self._seat
        view = seat.view
        if not view.fighting:
            return False
        if view.me != seat.story.hero:
            return True
        if self._is_stalemate():
            return False
        if view.grappling:
            return True
        if self.is_retreating():
            return False
        if not view.enemies:
            return bool(seat.campaign.record.fought and view.marks and not seat.spare)
        roused = any(enemy.alertness == "alert" for enemy in view.enemies)
        if roused or self.hunting or seat.manner == "force":
            return True
        return bool(self._victim() or self._to_hail())

    def is_retreating(self) -> bool:
        """Says whether the next hit could end the run, and there is a chance to get away."""
        seat = self._seat
        if not seat.view.fighting or self.is_cornered or seat.policy != "ai":
            return False
        if any(enemy.alertness == "alert" for enemy in seat.view.enemies):
            return False
        if any(distance(seat.view.here, mark.point) <= _TOO_NEAR_TO_RUN for mark in seat.view.marks):
            return False
        place = seat.story.inside
        if isinstance(place, Site) and place.line:
            return False  # A battle is lost by leaving it.
        vitals = seat.vitals()
        is_out_of_luck = vitals.most_edge > 0 and vitals.edge == 0
        return is_out_of_luck or vitals.health < _CAUTIOUS_BELOW

    def _is_stalemate(self) -> bool:
        record = self._seat.campaign.record
        now = self._seat.view.round
        # Words can hold a beast off for ever, so for someone who will only talk they are no sign of progress.
        progress = (record.fights, 0 if self._seat.spare else record.rounds)
        if progress != self._progress or not 0 <= now - self._lull_began < 2 * _STALEMATE:
            self._progress = progress
            self._lull_began = now
        return now - self._lull_began >= _STALEMATE

    def _victim(self) -> Figure | None:
        """Returns someone unwary on the next tile, if the hero is the sort to take them down."""
        seat = self._seat
        if seat.manner != "stealth":
            return None
        near = (enemy for enemy in seat.view.enemies if distance(seat.view.here, enemy.point) <= 1)
        return next((enemy for enemy in near if enemy.alertness != "alert"), None)

    def _to_hail(self) -> Figure | None:
        seat = self._seat
        if seat.manner != "talk" or seat.campaign.place_id in self._hailed or seat.campaign.record.fought:
            return None
        far = (enemy for enemy in seat.view.enemies if distance(seat.view.here, enemy.point) > 1)
        return next((enemy for enemy in far if seat.can(Address(enemy.id))), None)

    def arrive(self) -> None:
        """Starts afresh in a new place."""
        self.hunting = False
        self.is_cornered = False
        self._hailed.clear()

    def act(self) -> None:
        """Gives one command, or ends the turn if that is refused."""
        seat = self._seat
        if not seat.do(self._choose()):
            seat.do(EndTurn())

    def _choose(self) -> Command:
        seat = self._seat
        if together.is_as_one(seat.game.world):
            return Lead(together=False)  # The AI plays each of them better than following would.
        if seat.policy != "ai":
            return seat.game.advice(policy=seat.policy)
        if seat.view.me == seat.story.hero:
            own_idea = self._choose_for_hero()
            if own_idea is not None:
                return own_idea
        vitals = seat.vitals()
        low_on_edge = vitals.most_edge > 1 and vitals.edge <= 1
        is_cautious = vitals.health < _CAUTIOUS_BELOW or low_on_edge or seat.manner == "talk"
        advice = seat.game.advice(seat.playbook.when_hurt if is_cautious else seat.playbook.ai)
        if seat.spare and isinstance(advice, Attack | ShootAt | Throw | Plant | Suppress | Watch | UseAbility):
            crouch = TakeStance("crouched")
            return crouch if seat.can(crouch) else EndTurn()
        return advice

    def _choose_for_hero(self) -> Command | None:
        """Returns something that the AI would not think of, if there is any."""
        seat = self._seat
        view = seat.view
        if seat.spare and not view.holds_fire:
            return HoldFire(True)
        if listener := self._to_hail():
            self._hailed.add(seat.campaign.place_id)
            return Address(listener.id)
        if victim := self._victim():
            blow = view.best_blow(victim.id)
            if seat.can(blow):
                return blow
        vitals = seat.vitals()
        needs_aid = vitals.bleeding and vitals.health < _NEEDS_AID_BELOW
        if needs_aid and not view.enemies and seat.can(Aid(view.me)):
            return Aid(view.me)
        return self._best_ploy() if seat.manner == "talk" else None

    def _best_ploy(self) -> Urge | None:
        seat = self._seat
        best_worth = _BARELY_WORTH_TRYING if seat.spare else _FAIR
        best = None
        for ploy in seat.content[Ploy].values():
            if_it_works = max(_WORTH.get(effect.verb, 0.0) for effect in ploy.effects)
            if not if_it_works:
                continue
            for enemy in seat.view.enemies[:_PLOY_TARGETS]:
                command = Urge(enemy.id, ploy.id)
                chance = seat.view.quote(command).chance or 0
                worth = chance * if_it_works
                if ploy.take:
                    worth *= _COSTLY_PLOY
                if worth > best_worth:
                    best_worth = worth
                    best = command
        return best

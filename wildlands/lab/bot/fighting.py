"""A fight. The blows are the AI's; the bot decides whether to fight at all, and when to talk instead."""

from wildlands.campaign.orders import Address
from wildlands.content.kinds.growth import Ploy
from wildlands.core.grid.points import distance
from wildlands.game.view.figures import Figure
from wildlands.lab.bot.seat import Seat
from wildlands.sim.commands import (
    Aid,
    Attack,
    Command,
    EndTurn,
    HoldFire,
    Plant,
    Suppress,
    TakeStance,
    Throw,
    Urge,
    Watch,
)

_WORTH = {"leave": 1.0, "yield": 1.0, "break": 0.7, "pin": 0.45, "mislead": 0.3}  # of each ploy's effect
_FAIR = 0.3  # a ploy worth less is tried only by someone who will do nothing else
_STALEMATE = 10  # rounds with no blow struck, after which it walks on for as many


class Fighter:
    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self.hunting = False  # it means to be rid of whoever it finds
        self._hailed: set[str] = set()
        self._lull = 0, 0, 0  # the fights and rounds so far, and the round here in which that last changed

    def is_engaged(self) -> bool:
        seat, view = self._seat, self._seat.view
        if not view.fighting or self._is_stalemate():
            return False
        if view.me != seat.story.hero or view.grappling:
            return True
        if not view.enemies:
            return bool(seat.campaign.record.fought and view.marks and not seat.spare)
        roused = any(enemy.alertness == "alert" for enemy in view.enemies)
        if roused or self.hunting or seat.manner == "force":
            return True
        return bool(self._victim() or self._to_hail())

    def _is_stalemate(self) -> bool:
        record, now = self._seat.campaign.record, self._seat.view.round
        # Words can hold a beast off for ever, so for someone who will only talk they are no sign of progress.
        progress = record.fights, 0 if self._seat.spare else record.rounds
        if self._lull[:2] != progress or not 0 <= now - self._lull[2] < 2 * _STALEMATE:
            self._lull = *progress, now
        return now - self._lull[2] >= _STALEMATE

    def _victim(self) -> Figure | None:
        """Someone unwary on the next tile."""
        seat = self._seat
        near = (enemy for enemy in seat.view.enemies if distance(seat.view.here, enemy.point) <= 1)
        return next((enemy for enemy in near if enemy.alertness != "alert" and seat.manner == "stealth"), None)

    def _to_hail(self) -> Figure | None:
        seat = self._seat
        if seat.manner != "talk" or seat.campaign.place_id in self._hailed or seat.campaign.record.fought:
            return None
        far = (enemy for enemy in seat.view.enemies if distance(seat.view.here, enemy.point) > 1)
        return next((enemy for enemy in far if seat.can(Address(enemy.id))), None)

    def arrive(self) -> None:
        self._hailed.clear()

    def act(self) -> None:
        seat = self._seat
        if not seat.do(self._choose()):
            seat.do(EndTurn())

    def _choose(self) -> Command:
        seat, view = self._seat, self._seat.view
        if view.me == seat.story.hero:
            if seat.spare and not view.holds_fire:
                return HoldFire(True)
            if listener := self._to_hail():
                self._hailed.add(seat.campaign.place_id)
                return Address(listener.id)
            if (victim := self._victim()) and seat.can(blow := view.default_blow(victim.id)):
                return blow
            if seat.vitals().bleeding and seat.vitals().health < 0.4 and seat.can(Aid(view.me)):
                return Aid(view.me)
            if seat.manner == "talk" and (words := self._best_ploy()):
                return words
        vitals, book = seat.vitals(), seat.playbook
        spent = vitals.health < 0.5 or vitals.most_edge > 1 >= vitals.edge or seat.manner == "talk"
        advice = seat.game.advice(book.when_hurt if spent else book.ai)
        if seat.spare and isinstance(advice, Attack | Throw | Plant | Suppress | Watch):
            return TakeStance("crouched") if seat.can(TakeStance("crouched")) else EndTurn()
        return advice

    def _best_ploy(self) -> Urge | None:
        seat, best, chosen = self._seat, 0.02 if self._seat.spare else _FAIR, None
        for ploy in (ploy for ploy in seat.content[Ploy].values() if ploy.effect in _WORTH):
            for enemy in seat.view.enemies[:3]:
                chance = seat.view.quote(command := Urge(enemy.id, ploy.id)).chance or 0
                worth = chance * _WORTH[ploy.effect] * (0.6 if ploy.take else 1)
                best, chosen = (worth, command) if worth > best else (best, chosen)
        return chosen

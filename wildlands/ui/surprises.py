"""Tells when play has taken a turn that keys already pressed cannot have been meant for."""

from typing import NamedTuple

from wildlands.game.view.field import View


class Situation(NamedTuple):
    """What the player had before them, when choosing a key."""

    turn: object  # who is acting, and in a fight which turn it is
    dangers: frozenset[object]
    talking: bool

    @classmethod
    def of(cls, view: View) -> "Situation":
        """Returns the situation that this view shows."""
        enemies = {(enemy.id, enemy.alertness) for enemy in view.enemies}
        return cls(
            turn=(view.me, view.turn) if view.fighting else None,
            dangers=frozenset({*enemies, *view.hazard_map.identities}),
            talking=bool(view.campaign and view.campaign.conversation),
        )

    def is_a_surprise_after(self, before: "Situation", *, asked_to_talk: bool) -> bool:
        """Returns whether there is a new actor, turn or danger, or a talk that someone else began."""
        accosted = self.talking and not before.talking and not asked_to_talk
        return accosted or self.turn != before.turn or not self.dangers <= before.dangers

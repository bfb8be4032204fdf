"""The bot's place at the game: it gives commands, and looks at the view."""

from typing import Literal, NamedTuple

from wildlands.campaign.state import wilds_id
from wildlands.content.kinds.people import Playbook
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Point, distance
from wildlands.game.game import Game
from wildlands.game.view.campaign import CampaignView
from wildlands.game.view.field import View
from wildlands.game.view.story import Story
from wildlands.sim.commands import Command
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Refused

_MOST_COMMANDS = 60_000  # in a run: several times what the longest needs
_MOST_WAIT = 40_000  # commands by others, between two of the player's


class Over(Exception):
    """The run has ended."""


class Stuck(Exception):
    """The run has not ended, and is going nowhere."""


class Interrupted(Exception):
    """Something has come up, and whatever was being done must be thought about again."""


class Vitals(NamedTuple):
    health: float  # of the worse of head and torso, from 0 to 1
    edge: int
    most_edge: int
    bleeding: bool
    maimed: bool
    sore: float  # the share of all their HP that is gone


class Seat:
    def __init__(self, game: Game, playbook: Playbook, *, spare: bool) -> None:
        assert game.journey
        self.game, self.playbook, self.content = game, playbook, game.world.content
        self.campaign = CampaignView(game.journey.campaign)
        self.spare = spare  # it harms nobody
        self.manner: Literal["force", "stealth", "talk"] = "talk" if spare else playbook.manner
        self.dice = Dice(self.campaign.seed, "bot")
        self.home = self.campaign.cell
        self.wanted: set[str] = set()  # what it has bought for a story, and must not sell again
        self.commands, self.most_commands = 0, _MOST_COMMANDS
        self._view: View | None = None

    @property
    def view(self) -> View:
        self._view = self._view or View(self.game)
        return self._view

    @property
    def story(self) -> Story:
        return self.view.story

    @property
    def place(self) -> str | None:
        """The town or the site that the party is in."""
        return self.story.inside.id if self.story.inside else None

    @property
    def cells(self) -> dict[str, Point]:
        """Of every town and site on the party's map, by id; and of every lair, by its place's key."""
        named = {place.id: cell for known in (self.story.towns, self.story.sites()) for cell, place in known.items()}
        return named | {wilds_id(cell): cell for cell in self.story.lairs()}

    def dares(self, cell: Point) -> bool:
        """The further from home, the worse the roads."""
        return distance(cell, self.home) <= 5 + 2 * self.story.growth().level

    @property
    def party(self) -> list[Entity]:
        """The hero, and the companions."""
        return [self.story.hero, *(member.id for member in self.story.members() if member.loyalty is not None)]

    def can(self, command: Command) -> bool:
        return self.view.quote(command).refusal is None

    def do(self, command: Command) -> bool:
        """Returns False if it is refused."""
        self.commands += 1
        if self.commands > self.most_commands:
            raise Stuck(f"{self.most_commands} commands have not ended the run")
        try:
            self.game.submit(command)
        except Refused:
            return False
        self.wait()
        return True

    def wait(self) -> None:
        self._view, game = None, self.game
        for _ in range(_MOST_WAIT):
            if game.outcome:
                raise Over
            if game.waiting:
                return
            game.advance()
        raise Stuck("the player's turn never came")

    def vitals(self, member: Entity | None = None) -> Vitals:
        status = self.view.status(member or self.story.hero)
        edge = next(((gauge.value, gauge.most) for gauge in status.gauges if gauge.is_luck), (0, 0))
        return Vitals(
            min(part.hp / part.most for part in status.parts[:2]),
            *edge,
            any(part.bleeding for part in status.parts),
            not all(part.hp for part in status.parts),
            1 - sum(part.hp for part in status.parts) / sum(part.most for part in status.parts),
        )

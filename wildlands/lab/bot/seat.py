"""The bot's place at the game: it gives commands, and looks at the view."""

from typing import Literal, NamedTuple

from wildlands.campaign.state import wilds_id
from wildlands.content.kinds.people import Playbook
from wildlands.content.kinds.scenario import Policy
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


_DARING = 5  # cells from home that it will go, before counting its level
_DARING_PER_LEVEL = 2
_FULL_PARTY = 3
_LEVELS_PER_COMPANION = 2  # that each is worth


class Over(Exception):
    """The run has ended."""


class Stuck(Exception):
    """The run has not ended, and is going nowhere."""


class Interrupted(Exception):
    """Something has come up, and whatever was being done must be thought about again."""


class Vitals(NamedTuple):
    """How fit someone is to fight."""

    health: float  # of the worse of head and torso, from 0 to 1
    edge: int
    most_edge: int
    bleeding: bool
    maimed: bool
    sore: float  # the share of all their HP that is gone


class Seat:
    """Gives the bot's commands to a game, and keeps a view that is good until the next of them."""

    def __init__(self, game: Game, playbook: Playbook, *, spare: bool, policy: Policy = "ai") -> None:
        assert game.journey
        self.game = game
        self.playbook = playbook
        self.content = game.world.content
        self.campaign = CampaignView(game.journey.campaign)
        self.spare = spare  # it harms nobody
        self.policy = policy
        self.manner: Literal["force", "stealth", "talk"] = "talk" if spare else playbook.manner
        self.dice = Dice(self.campaign.seed, "bot")
        self.home = self.campaign.cell
        self.wanted: set[str] = set()  # what it has bought for a story, and must not sell again
        self.commands = 0
        self.most_commands = _MOST_COMMANDS
        self._view: View | None = None

    @property
    def view(self) -> View:
        """What the party knows now. It is made only when it is first asked for after a command."""
        self._view = self._view or View(self.game)
        return self._view

    @property
    def story(self) -> Story:
        """The role-playing half of the current view."""
        return self.view.story

    @property
    def place(self) -> str | None:
        """The town or the site that the party is in."""
        return self.story.inside.id if self.story.inside else None

    @property
    def cells(self) -> dict[str, Point]:
        """The cell of every town, site, lair and delve on the party's map, by its place id."""
        towns = {town.id: cell for cell, town in self.story.towns.items()}
        sites = {site.id: cell for cell, site in self.story.sites().items()}
        lairs = {wilds_id(cell): cell for cell in (*self.story.lairs(), *self.story.delves())}
        return towns | sites | lairs

    def dares(self, cell: Point) -> bool:
        """Says whether the party is strong enough to go to a cell. The further from home, the worse the roads."""
        return distance(cell, self.home) <= _DARING + _DARING_PER_LEVEL * self.strength

    @property
    def strength(self) -> int:
        """The level of site that the party is a match for. Sites are meant for a party of three."""
        missing = max(0, _FULL_PARTY - len(self.party))
        return max(1, self.story.growth().level - _LEVELS_PER_COMPANION * missing)

    @property
    def party(self) -> list[Entity]:
        """The hero, and the companions."""
        return [self.story.hero, *(member.id for member in self.story.members() if member.loyalty is not None)]

    def can(self, command: Command) -> bool:
        """Says whether a command would be allowed, without giving it."""
        return self.view.quote(command).refusal is None

    def do(self, command: Command) -> bool:
        """Gives a command and waits for the next turn, or returns False if it is refused. Raises `Over` or `Stuck`."""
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
        """Lets everyone else move until it is the player's turn. Raises `Over` or `Stuck`."""
        self._view = None
        game = self.game
        for _ in range(_MOST_WAIT):
            if game.outcome:
                raise Over
            if game.waiting:
                return
            game.advance()
        raise Stuck("the player's turn never came")

    def vitals(self, member: Entity | None = None) -> Vitals:
        """Sums up a member's health, or by default the hero's."""
        status = self.view.status(member or self.story.hero)
        edge = next((gauge for gauge in status.gauges if gauge.is_luck), None)
        head_and_torso = status.parts[:2]
        return Vitals(
            health=min(part.hp / part.most for part in head_and_torso),
            edge=edge.value if edge else 0,
            most_edge=edge.most if edge else 0,
            bleeding=any(part.bleeding for part in status.parts),
            maimed=not all(part.hp for part in status.parts),
            sore=1 - sum(part.hp for part in status.parts) / sum(part.most for part in status.parts),
        )

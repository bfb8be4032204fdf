"""A mission that offers the Unseen medal can be won unseen."""

from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.core.grid.ways import direction_of
from wildlands.game import medals
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn, Operate, Step, Take, TendLamp
from wildlands.sim.components import Actor
from wildlands.sim.stealth import devices
from wildlands.sim.systems import gear, rounds

ALONG_THE_WIRE = [(x, 2) for x in range(8, 21)]


class Thief:
    """Moves one of the first side by hand. Their friends keep still, and the AI plays the enemy."""

    def __init__(self, staged, letter, seed):
        self.world = staged.world(seed)
        self.actor = staged.entity(letter)
        self.side = staged.staging.sides[0]
        self.most_rounds = staged.staging.scenario.rounds
        self.was_seen = False

    @property
    def result(self):
        return verdict(self.world, self.most_rounds)

    @property
    def is_done(self):
        return self.was_seen or self.result is not None

    def do(self, command):
        """Waits for a turn in which the command is allowed, and gives it."""
        while not self.is_done:
            current = rounds.current(self.world)
            if current == self.actor and acts.tried(self.world, current, command):
                self._perform(command)
                return
            is_ours = self.world.get(current, Actor).side == self.side
            self._perform(EndTurn() if is_ours else ai.decide(self.world, current))

    def walk(self, *points):
        for point in points:
            while not self.is_done and (here := self.world.where(self.actor)) != point:
                path = self.world.terrain.walk_from(here).path_to(point)
                self.do(Step(direction_of(here, path[0])))

    def _perform(self, command):
        acts.perform(self.world, command)
        self.was_seen = self.was_seen or medals.is_seen(self.world, self.side)


def steals_the_seal_unseen(staged, seed):
    """Follows the mission's hints by a fixed route, without even waiting for the patrol to pass."""
    wira = Thief(staged, "B", seed)
    (terminal,) = devices.of_role(wira.world, "terminal")
    wira.walk((4, 2), (7, 2), (7, 3), (9, 4))
    wira.do(Operate(terminal, "hack"))
    wira.do(Operate(terminal, "loop cameras"))
    wira.walk((7, 3), *ALONG_THE_WIRE, (22, 3))
    wira.do(TendLamp((23, 2), lit=False))
    wira.walk((24, 3), (24, 5), (30, 6))
    for heap in gear.within_reach(wira.world, wira.actor):
        wira.do(Take(heap, 0))
    wira.walk((24, 5), (24, 3), *reversed(ALONG_THE_WIRE), (4, 2), (0, 3))
    return not wira.was_seen and wira.result.winner == wira.side


def test_the_commandants_seal_can_be_stolen_unseen():
    staged = Stage.open("m22_seal")
    assert any(steals_the_seal_unseen(staged, seed) for seed in range(20))

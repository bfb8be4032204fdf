"""Who hears a shot."""

import pytest

from tests.support import BUCKSHOT, fight
from wildlands.sim import acts
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Awareness


@pytest.mark.parametrize("starts", ["unaware", "asleep"])
def test_nobody_stays_calm_beside_someone_who_is_shot(starts):
    shooter = BUCKSHOT | {"stats": {"shotguns": 10, "stealth": 6}, "starts": "alert"}
    victim = {"facing": "east", "hp": {"torso": 1}}
    neighbour = {"facing": "east", "starts": starts}
    for seed in range(20):
        world = fight("A......B.\n........C", {"aware": False, "rain": True}, seed, A=shooter, B=victim, C=neighbour)
        acts.perform(world, Shoot(2))
        assert not world.is_up(3) or world.get(3, Awareness).alertness in ("searching", "alert")

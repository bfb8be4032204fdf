"""One fight, with the AI on every side."""

from hashlib import blake2b
from math import fsum
from typing import NamedTuple

from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.core.grid.points import Point
from wildlands.game.log.narration import Narrator
from wildlands.game.referee import verdict
from wildlands.game.saves.recording import Recording, check_value
from wildlands.sim import acts
from wildlands.sim.components import Actor
from wildlands.sim.events import Attacked, Hurt, Moved, RoundBegan


class Fight(NamedTuple):
    seed: int
    winner: str | None
    rounds: int
    attacks: int
    hits: int
    expected_hits: float
    parts: list[str]  # that were hit
    falls: list[tuple[str, Point]]  # the side and the tile of each who ended it down or dead
    dead: int
    digest: bytes
    log: list[str]


def fight(stage: Stage, seed: int, *, tell: bool = False, recording: Recording | None = None) -> Fight:
    world = stage.world(seed)
    most_rounds = stage.staging.scenario.rounds
    events = [RoundBegan(1), *world.drain()]
    result = verdict(world, most_rounds)
    while result is None:
        command, act = ai.next_act(world)
        if recording:
            recording.add(world, command)
        events += (happened := acts.perform(world, command, act))
        if stage.staging.scenario.objective or len(happened) != 1 or not isinstance(happened[0], Moved):
            result = verdict(world, most_rounds)
    attacks = [event for event in events if isinstance(event, Attacked)]
    never_fought = RoundBegan(result.rounds + 1)
    told = Narrator(world).tell([event for event in events if event != never_fought]) if tell else []
    if recording:
        recording.last_check = check_value(world)
    return Fight(
        seed,
        result.winner,
        result.rounds,
        len(attacks),
        sum(attack.result == "hit" for attack in attacks),
        fsum(attack.chance for attack in attacks),
        [event.part for event in events if isinstance(event, Hurt) and event.part],
        [(who.side, world.where(entity)) for entity, who in world.each(Actor) if who.state in ("down", "dead")],
        sum(who.state == "dead" for _, who in world.each(Actor)),
        blake2b(repr(events).encode(), digest_size=8).digest(),
        [f"{line.text} [{line.detail}]" if line.detail else line.text for line in told],
    )

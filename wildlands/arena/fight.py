"""One fight, with the AI on every side."""

from hashlib import blake2b
from typing import NamedTuple

from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.game.narration import Narrator
from wildlands.game.referee import verdict
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn
from wildlands.sim.components import Actor
from wildlands.sim.events import Attacked, RoundBegan
from wildlands.sim.systems import rounds


class Fight(NamedTuple):
    winner: str | None
    rounds: int
    attacks: int
    hits: int
    expected_hits: float
    fallen: int  # down or dead, at the end
    dead: int
    digest: bytes
    log: list[str]


def fight(stage: Stage, seed: int, *, tell: bool = False) -> Fight:
    world = stage.world(seed)
    most_rounds = stage.staging.scenario.rounds
    events = [RoundBegan(1), *world.drain()]
    result = verdict(world, most_rounds)
    while result is None:
        actor = rounds.current(world)
        happened = acts.perform(world, ai.decide(world, actor) if actor else EndTurn())
        events += happened
        result = verdict(world, most_rounds)
    attacks = [event for event in events if isinstance(event, Attacked)]
    told = Narrator(world).tell(event for event in events if event != RoundBegan(result.rounds + 1)) if tell else []
    states = [actor.state for _, actor in world.each(Actor)]
    return Fight(
        result.winner,
        result.rounds,
        len(attacks),
        sum(attack.result == "hit" for attack in attacks),
        sum(attack.chance for attack in attacks),
        states.count("down") + states.count("dead"),
        states.count("dead"),
        blake2b(repr(events).encode(), digest_size=8).digest(),
        [f"{line.text} [{line.detail}]" if line.detail else line.text for line in told],
    )

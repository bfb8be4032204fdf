"""One fight, with the AI on every side."""

from hashlib import blake2b
from math import fsum
from typing import NamedTuple

from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.content.kinds.scenario import Policy
from wildlands.core.grid.points import Point
from wildlands.game.log.narration import Narrator
from wildlands.game.referee import verdict
from wildlands.game.saves.recording import Recording, check_value
from wildlands.sim import acts
from wildlands.sim.components import Actor
from wildlands.sim.events import Attacked, Event, Hurt, Moved, RoundBegan, UsedAbility
from wildlands.sim.world import World


class Fight(NamedTuple):
    """The result of one fight, small enough to send back from a worker process."""

    seed: int
    winner: str | None
    rounds: int
    attacks: int
    hits: int
    expected_hits: float
    parts: list[str]  # that were hit
    falls: list[tuple[str, Point]]  # the side and the tile of each who ended it down or dead
    dead: int
    people: int  # who took part, with any who came in waves
    digest: bytes
    log: list[str]
    attackers: list[str]  # the side that made each attack
    abilities: list[str]  # the id of each that was used


def fight(
    stage: Stage, seed: int, *, tell: bool = False, recording: Recording | None = None, policy: Policy = "ai"
) -> Fight:
    """Plays a scenario to its end. With `tell` the result has a log. Each command is added to any `recording`."""
    world = stage.world(seed, policy)
    scenario = stage.staging.scenario
    events = [RoundBegan(1), *world.drain()]
    result = verdict(world, scenario.rounds)
    while result is None:
        command, act = ai.next_act(world, policy)
        if recording:
            recording.add(world, command)
        happened = acts.perform(world, command, act)
        events += happened
        # Most commands are single steps, and a step can end a fight only by meeting an objective, or by a cue.
        only_a_step = len(happened) == 1 and isinstance(happened[0], Moved)
        if scenario.objective or scenario.event or not only_a_step:
            result = verdict(world, scenario.rounds)
    log = _log(world, events, result.rounds) if tell else []
    if recording:
        recording.last_check = check_value(world)
    attacks = [event for event in events if isinstance(event, Attacked)]
    attackers = [world.get(attack.actor, Actor).side for attack in attacks]
    fallen = [(entity, actor) for entity, actor in world.each(Actor) if actor.state in ("down", "dead")]
    return Fight(
        seed=seed,
        winner=result.winner,
        rounds=result.rounds,
        attacks=len(attacks),
        hits=len([attack for attack in attacks if attack.result == "hit"]),
        expected_hits=fsum(attack.chance for attack in attacks),
        parts=[event.part for event in events if isinstance(event, Hurt) and event.part],
        falls=[(actor.side, world.where(entity)) for entity, actor in fallen],
        dead=len([actor for _, actor in fallen if actor.state == "dead"]),
        people=len(world.each(Actor)),
        digest=blake2b(repr(events).encode(), digest_size=8).digest(),
        log=log,
        attackers=attackers,
        abilities=[event.ability for event in events if isinstance(event, UsedAbility)],
    )


def _log(world: World, events: list[Event], rounds: int) -> list[str]:
    # A fight that runs out of time ends as another round begins, and that round is never fought.
    never_fought = RoundBegan(rounds + 1)
    lines = Narrator(world).tell([event for event in events if event != never_fought])
    return [f"{line.text} [{line.detail}]" if line.detail else line.text for line in lines]

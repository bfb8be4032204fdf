"""The preview that a player would get for one attack at the start of a scenario."""

from typing import Literal

from wildlands.arena.stage import Stage
from wildlands.content.kinds.gear import Mode
from wildlands.core.body import Part
from wildlands.sim.commands import Attack, Shoot, Strike
from wildlands.sim.rows import Preview
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks, detection


def preview(
    stage: Stage, attacker: str, target: str, part: Part, mode: Mode | Literal["melee"] | None, aim: int | None
) -> Preview:
    """Raises `Refused`. The attacker has noticed the target, who is aware only if the scenario is."""
    world = stage.set(0)
    actor, victim = stage.entity(attacker), stage.entity(target)
    if not world.hostile(actor, victim):
        raise Refused(f"{attacker} and {target} are on the same side.")
    detection.brief(world, actor, victim)
    offered = world.rules.attacks(world, actor, victim)
    command: Attack = Strike(victim, None if part == "torso" else part)
    if mode != "melee" and (mode or isinstance(offered[0], Shoot)):
        shots = [shot for shot in offered if isinstance(shot, Shoot)]
        least = min((shot.aim for shot in shots if shot.part == part), default=0)
        command = Shoot(victim, part, least if aim is None else aim, mode or shots[0].mode)
    return attacks.plan(world, actor, command).preview()

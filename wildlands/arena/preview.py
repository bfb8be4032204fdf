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
    """Previews an attack between two of a scenario's actors, who are named by their letters. Raises `Refused`.

    The attacker has noticed the target. The target is aware only if the scenario says so.
    """
    world = stage.set(0)
    actor = stage.entity(attacker)
    victim = stage.entity(target)
    if not world.hostile(actor, victim):
        raise Refused(f"{attacker} and {target} are on the same side.")
    detection.brief(world, actor, victim)
    offered = world.rules.attacks(world, actor, victim)
    command: Attack
    if mode != "melee" and (mode or isinstance(offered[0], Shoot)):
        shots = [shot for shot in offered if isinstance(shot, Shoot)]
        if aim is None:
            aim = min((shot.aim for shot in shots if shot.part == part), default=0)
        command = Shoot(victim, part, aim, mode or shots[0].mode)
    else:
        command = Strike(victim, None if part == "torso" else part)
    return attacks.plan(world, actor, command).preview()

"""Thoughtless ways to play the player's side. The less they win, the more a fight rewards thought."""

from collections.abc import Iterator
from typing import get_args

from wildlands.ai import known_enemies, objectives
from wildlands.ai.combat import weapon_upkeep
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.ai.peace import routine
from wildlands.ai.walking import follow_path, head_for
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.scenario import Policy
from wildlands.sim.commands import Attack, Command, TakeStance, Watch
from wildlands.sim.components import Entity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks
from wildlands.sim.world import World

POLICIES: tuple[Policy, ...] = get_args(Policy)

_TURRET_FIRES_AT = 0.25  # the chance to hit


def candidate_commands(world: World, actor: Entity, archetype: Archetype, policy: Policy) -> Iterator[Command]:
    """Yields what a thoughtless player would try. With nothing to try, they end the turn and hold their AP."""
    if policy == "idle":
        return
    known = known_enemies.known_to(world, actor)
    if not known:
        yield from routine.candidate_commands(world, actor, archetype)
    elif policy == "turret":
        yield from _turret(world, actor, known)
    else:
        yield from _rush(world, actor, archetype, known)


def _turret(world: World, actor: Entity, known: list[KnownEnemy]) -> Iterator[Command]:
    """Never moves. Crouches, reloads, fires at a fair chance, and otherwise watches."""
    yield TakeStance("crouched")
    yield from weapon_upkeep.get_ready(world, actor)
    yield from (attack for chance, attack in _plain_attacks(world, actor, known) if chance >= _TURRET_FIRES_AT)
    yield Watch(known[0].contact.point)


def _rush(world: World, actor: Entity, archetype: Archetype, known: list[KnownEnemy]) -> Iterator[Command]:
    """Attacks if it can, and otherwise walks straight at the objective or the nearest enemy."""
    yield from weapon_upkeep.get_ready(world, actor)
    yield from objectives.candidate_commands(world, actor, archetype)
    yield from (attack for chance, attack in _plain_attacks(world, actor, known) if chance > 0)
    head_for(world, actor, objectives.destination(world, actor, archetype) or known[0].contact.point)
    yield from follow_path(world, actor)


def _plain_attacks(world: World, actor: Entity, known: list[KnownEnemy]) -> list[tuple[float, Attack]]:
    """The plain attack on each enemy in view with its chance to hit, the likeliest first."""
    found = []
    for enemy in known:
        if not enemy.contact.seen:
            continue
        for attack in world.rules.attacks(world, actor, enemy.entity)[:1]:
            try:
                found.append((attacks.plan(world, actor, attack).chance(), attack))
            except Refused:
                continue
    return sorted(found, key=lambda pair: -pair[0])

"""Hand to hand: getting up, and choosing a stance to fight from."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.ai.combat.choices import CLOSE_RANGE, NEGLIGIBLE, Choice
from wildlands.ai.combat.threats import has_gun
from wildlands.ai.known_enemies import KnownEnemy
from wildlands.combat.melee import moves
from wildlands.core.grid.points import distance
from wildlands.sim.acts import tried
from wildlands.sim.commands import Command, TakeStance
from wildlands.sim.components import Actor, Entity, Grip
from wildlands.sim.world import World


class FightingStance(NamedTuple):
    """A stance that the actor could take up now."""

    choice: Choice
    early: bool  # it must come before the blows


def opponent(world: World, actor: Entity, known: list[KnownEnemy]) -> Entity | None:
    """Returns whoever the actor is grappling with, or else the nearest enemy in view, if they are close."""
    if grip := world.find(actor, Grip):
        return grip.other
    nearest = known[0]
    here, there = world.where(actor), nearest.contact.point
    if (
        nearest.contact.seen
        and distance(here, there) <= CLOSE_RANGE
        and not world.terrain.is_ledge_between(here, there)
    ):
        return nearest.entity
    return None


def get_up(world: World, actor: Entity, enemy: Entity) -> Iterator[Command]:
    """Stands up from prone, unless the actor is held or both fighters have guns."""
    is_prone = world.get(actor, Actor).stance == "prone"
    if is_prone and not world.find(actor, Grip) and not _is_gunfight(world, actor, enemy):
        yield TakeStance("standing")


def stances(world: World, actor: Entity, enemy: Entity) -> list[FightingStance]:
    """Returns the stances that are allowed and of some use against this enemy, the best first."""
    if _is_gunfight(world, actor, enemy):
        return []  # two gunmen at arm's length have no use for a boxer's guard
    useful = []
    for option in moves.readiness(world, actor, enemy):
        if option.worth <= NEGLIGIBLE:
            continue
        if act := tried(world, actor, option.command):
            useful.append(FightingStance(Choice(option.command, act.price, option.worth), option.early))
    return sorted(useful, key=lambda stance: -stance.choice.worth)


def _is_gunfight(world: World, actor: Entity, enemy: Entity) -> bool:
    return has_gun(world, actor) and has_gun(world, enemy)

"""Bosses: when their second phase begins, and how long they stand firm.

A boss is anyone whose template has a `second_phase`. `holdings` gives them what the phase holds, once it has begun.
"""

from wildlands.combat.character.components import BossProgress, Sheet
from wildlands.combat.effects import circumstances, holdings, resolution
from wildlands.combat.effects.occasion import Occasion
from wildlands.content.effects.phases import Phase, PhaseStart
from wildlands.sim.components import Awareness, Entity
from wildlands.sim.events import Attacked, Hurt, PhaseBegan, UsedAbility
from wildlands.sim.systems import detection
from wildlands.sim.world import World

# What they wind up in their first turn of the phase lands as the second begins.
_LEAST_TURNS_HELD = 2
_MOST_TURNS_HELD = 6  # so that a talker who draws no blood is heard in the end
_BADLY_HURT = 0.5  # as a share of health


def stands_firm(world: World, actor: Entity) -> bool:
    """Whether they are a boss who as yet takes no stress, and cannot be talked out of the fight."""
    phase = holdings.second_phase(world, actor)
    if phase is None or not world.is_up(actor):
        return False
    progress = world.find(actor, BossProgress)
    if progress is None or not progress.has_attacked or not progress.in_second_phase:
        return True
    if progress.turns_in_phase >= _MOST_TURNS_HELD:
        return False
    if world.get(actor, Sheet).edge:
        return True
    if phase.runs:
        return False
    return progress.turns_in_phase < _LEAST_TURNS_HELD or circumstances.health(world, actor) >= _BADLY_HURT


def begin_turn(world: World, person: Entity) -> None:
    """Counts a boss's turn, if they are in the fight."""
    if holdings.second_phase(world, person) and _is_fighting(world, person):
        progress = _progress(world, person)
        progress.turns += 1
        if progress.in_second_phase:
            progress.turns_in_phase += 1


def respond(world: World) -> bool:
    """Notes what bosses have just done and suffered, and begins each phase that is due. Returns whether any began."""
    for event in world.events:
        if isinstance(event, Attacked | UsedAbility | Hurt) and holdings.second_phase(world, event.actor):
            progress = _progress(world, event.actor)
            if not isinstance(event, Hurt):
                progress.has_attacked = True
    any_began = False
    for boss, progress in list(world.each(BossProgress)):
        phase = holdings.second_phase(world, boss)
        if phase is None or progress.in_second_phase or not _is_fighting(world, boss):
            continue
        if _is_due(world, boss, phase.begins):
            _begin(world, boss, phase)
            any_began = True
    return any_began


def _progress(world: World, boss: Entity) -> BossProgress:
    if world.find(boss, BossProgress) is None:
        world.attach(boss, BossProgress())
    return world.get(boss, BossProgress)


def _is_fighting(world: World, boss: Entity) -> bool:
    return detection.is_aware(world, boss) and bool(world.get(boss, Awareness).contacts)


def _is_due(world: World, boss: Entity, start: PhaseStart) -> bool:
    sheet = world.get(boss, Sheet)
    if start.edge_spent and sheet.most_edge - sheet.edge >= start.edge_spent:
        return True
    if start.health_below and circumstances.health(world, boss) < start.health_below:
        return True
    if start.friends_lost and len(world.get(boss, Awareness).mourned) >= start.friends_lost:
        return True
    return start.turn is not None and world.get(boss, BossProgress).turns >= start.turn


def _begin(world: World, boss: Entity, phase: Phase) -> None:
    world.get(boss, BossProgress).in_second_phase = True
    world.emit(PhaseBegan(boss, phase.id))
    resolution.apply(Occasion.on(world, phase.name, boss, boss), phase.on_begin)

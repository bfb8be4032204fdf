"""What the ground does to those who choose to cross it: drops and water. It also offers the shove."""

from collections.abc import Iterator
from math import fsum

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Sheet
from wildlands.combat.effects import resolution, statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.ground import landings
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.effect import Effect
from wildlands.core.grid.points import Point, add, distance, offset
from wildlands.sim import kit as kits
from wildlands.sim.commands import UseAbility
from wildlands.sim.components import Awareness, Entity, Kit
from wildlands.sim.rows import percent
from wildlands.sim.world import World


def _risk_of_a_drop(world: World, at: Point) -> list[Effect]:
    if world.terrain.tile(at).deep:
        return []
    tuning = world.content.tuning(StenTuning)
    return [Effect(harm=tuning.drop_harm, resist="agility", need=tuning.drop_need)]


def landing(world: World, actor: Entity, at: Point) -> str:
    """What a drop to this tile would risk, with the exact odds. It is empty for deep water, which breaks a fall."""
    risks = []
    for prediction in resolution.preview(Occasion.on(world, landings.FALL, actor, actor), _risk_of_a_drop(world, at)):
        risks.append(f"{percent(prediction.chance)} to take {prediction.outcome}")
        if prediction.fells:
            fate = "lose Edge" if world.get(actor, Sheet).edge else "go down"
            risks.append(f"{percent(prediction.fells)} to {fate}")
    return ", and ".join(risks)


def land(world: World, actor: Entity) -> None:
    """Rolls for how someone lands, who has just dropped from a ledge."""
    resolution.apply(Occasion.on(world, landings.FALL, actor, actor), _risk_of_a_drop(world, world.where(actor)))


def swim_strain(world: World, actor: Entity) -> int:
    """The strain that each tile of deep water costs someone, for the armour that they wear."""
    worn = fsum(kits.weight(world.content, item) for item in kits.worn(world.get(actor, Kit)))
    return int(worn // world.content.tuning(StenTuning).armor_per_swim_strain)


def wade(world: World, actor: Entity) -> None:
    """If someone has come into water, it ends what it cures. Deep water also tires those in armour."""
    tile = world.terrain.tile(world.where(actor))
    if tile.water:
        statuses.cure_by(world, actor, "water")
        if tile.deep:
            fatigue.strain(world, actor, swim_strain(world, actor))


def shoves(world: World, actor: Entity) -> Iterator[tuple[Entity, UseAbility]]:
    """Yields each enemy in view on the next tile, with the command to shove them. It may yet be refused."""
    here = world.where(actor)
    for enemy, contact in world.get(actor, Awareness).contacts.items():
        if contact.seen and distance(here, contact.point) == 1:
            yield enemy, UseAbility(world.content.tuning(StenTuning).shove, contact.point)


def harmful_shoves(world: World, actor: Entity) -> Iterator[UseAbility]:
    """Yields the shoves on enemies in reach who have something worse than plain ground behind them."""
    terrain = world.terrain
    here = world.where(actor)
    for enemy, command in shoves(world, actor):
        there = world.where(enemy)
        behind = add(there, offset(here, there))
        is_possible = terrain.is_open(behind) and not terrain.is_ledge_between(here, there)
        if is_possible and landings.harm(world, enemy, [behind]) > 0:
            yield command

"""Grenades, flares, mines and charges: throwing and planting them, and what happens when they go off."""

from wildlands.combat import supplies
from wildlands.combat.character import fatigue, skills
from wildlands.combat.character.components import Sheet
from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import resolution, wording
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.core import check, odds
from wildlands.core.grid.points import Point, distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Plant, Throw
from wildlands.sim.components import Actor, Entity, Fuse, Identity, Kit, Mine, Position
from wildlands.sim.events import FoundMine, Handled, Threw, WentOff
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, detection, gear, morale
from wildlands.sim.world import UNCHARTED, World

_PLANT_NEED = 1


def throwing_range(world: World, actor: Entity) -> int:
    """How far someone can throw a grenade, in tiles."""
    return world.content.tuning(StenTuning).throw_range + world.get(actor, Sheet).levels["strength"] // 2


def throw(world: World, actor: Entity, command: Throw) -> Act:
    """Throws a grenade with a Grenades check. If the check fails, it comes down a tile or two off."""
    fatigue.require_not_sprinting(world, actor)
    tuning = world.content.tuning(StenTuning)
    item, supply = supplies.in_slot(world, actor, command.item, "grenade")
    gear.require_ground(world)
    here = world.where(actor)
    point = command.point
    reach = throwing_range(world, actor)
    apart = distance(here, point)
    if apart > reach:
        raise Refused(f"Too far: {apart} tiles, and you can throw {reach}.")
    if not world.terrain.without_smoke.sight.sees(here, point):
        _require_bounce(world, actor, supply, point)
    if not world.terrain.is_open(point):
        raise Refused("It must land on open ground.")
    dice = skills.pool(world, actor, "grenades", tuning.throw_dice - morale.penalty(world, actor))
    need = 1 + apart // tuning.tiles_per_throw_need

    def run() -> None:
        on_target = check.roll(world.dice("combat"), dice).against(need) is not None
        scatter_radius = 2 if need > 1 else 1
        landing = point if on_target else _scatter(world, point, scatter_radius)
        kits.remove(world.get(actor, Kit), item, 1)
        world.emit(Threw(actor, supply.name, landing, on_target))
        _arm(world, actor, supply, landing)

    return Act(Price(tuning.ap.throw), run, odds.success(dice, need), lambda: _outlook(world, actor, supply, point))


def _require_bounce(world: World, actor: Entity, supply: Supply, point: Point) -> None:
    """Only a bomb with a fuse can be rolled round a corner. Anything else would go off where it first struck."""
    if not supply.fuse:
        raise Refused("Something is in the way. Only a bomb with a fuse can be bounced round a corner.")
    is_unknown = (
        world.get(actor, Actor).controlled
        and world.terrain.holds(point)
        and world.chart[point[1], point[0]] == UNCHARTED
    )
    if is_unknown or not can_bounce(world, actor, point):
        raise Refused("Something is in the way, and no corner in view would bounce it there.")


def can_bounce(world: World, actor: Entity, point: Point) -> bool:
    """Whether there is a tile in the thrower's view and range from which a bomb could roll on to a point."""
    terrain = world.terrain.without_smoke
    if not terrain.holds(point):
        return False
    in_range = terrain.sight.field(point, world.content.tuning(StenTuning).bounce)
    rolls_from = in_range & terrain.clear  # A wall is seen from both sides, and is no place to roll from.
    return bool((rolls_from & terrain.sight.field(world.where(actor), throwing_range(world, actor))).any())


def _scatter(world: World, aimed_at: Point, radius: int) -> Point:
    nearby = world.terrain.around(aimed_at, radius)
    landings = [point for point in nearby if point != aimed_at and world.terrain.is_open(point)]
    return world.dice("combat").pick(landings) if landings else aimed_at


def plant(world: World, actor: Entity, command: Plant) -> Act:
    """Sets a mine or a charge underfoot with an Explosives check. If the check fails, only the time is lost."""
    tuning = world.content.tuning(StenTuning)
    here = world.where(actor)
    item, supply = supplies.in_slot(world, actor, command.item, "mine", "charge")
    gear.require_ground(world)
    if any(world.where(other) == here for other, _ in (*world.each(Mine), *world.each(Fuse))):
        raise Refused("Something is already set here.")
    dice = skills.pool(world, actor, "explosives", tuning.throw_dice)

    def run() -> None:
        passed = check.roll(world.dice("combat"), dice).against(_PLANT_NEED)
        world.emit(Handled(actor, "plant" if passed else "fumble", supply.name))
        if passed:
            kits.remove(world.get(actor, Kit), item, 1)
            _arm(world, actor, supply, here)

    return Act(
        Price(tuning.ap.plant), run, odds.success(dice, _PLANT_NEED), lambda: _outlook(world, actor, supply, here)
    )


def _arm(world: World, owner: Entity, supply: Supply, point: Point) -> None:
    if supply.use == "mine":
        mine = Mine(supply.id, owner, known_to=[world.get(owner, Actor).side])
        world.spawn([Position(point), Identity(supply.name, "^"), mine])
    elif supply.fuse:
        world.spawn([Position(point), Identity(supply.name, "!"), Fuse(supply.id, owner, supply.fuse)])
    else:
        go_off(world, owner, supply, point)


def burn_fuses(world: World, owner: Entity | None = None) -> None:
    """Burns the fuses of an owner whose turn begins. With no owner, it burns those that no turn will."""
    for entity, fuse in world.each(Fuse):
        has_turns = world.clock.fighting and world.is_up(fuse.owner)
        if fuse.owner == owner or (owner is None and not has_turns):
            fuse.rounds -= 1
            # Outside a turn of the owner's, the first tick may come at once, so it does not count.
            if fuse.rounds < 0 or (fuse.rounds == 0 and owner is not None):
                detonate(world, entity, fuse)


def detonate(world: World, bomb: Entity, fuse: Fuse) -> None:
    """A lit bomb goes off where it lies."""
    point = world.where(bomb)
    world.remove(bomb)
    go_off(world, fuse.owner, world.content[Supply][fuse.supply], point)


def trigger_mines(world: World, walker: Entity) -> None:
    """Each walker has one Awareness check to spot a mine as they come near. A side that knows of one steps over it."""
    tuning = world.content.tuning(StenTuning)
    here = world.where(walker)
    side = world.get(walker, Actor).side
    for entity, mine in world.each(Mine):
        apart = distance(here, world.where(entity))
        if side in mine.known_to or apart > tuning.mine_view:
            continue
        if apart == 0:
            world.remove(entity)
            go_off(world, mine.owner, world.content[Supply][mine.supply], here)
        elif walker not in mine.missed_by:
            if check.roll(world.dice("senses"), pool(world, walker, "awareness")).against(tuning.mine_need):
                mine.known_to.append(side)
                world.emit(FoundMine(walker))
            else:
                mine.missed_by.append(walker)


def occasion(world: World, owner: Entity, supply: Supply, centre: Point) -> Occasion:
    """Everyone and everything that an explosive reaches from this tile."""
    return Occasion.blast(world, supply.name, owner, centre, supply.radius)


def _outlook(world: World, actor: Entity, supply: Supply, centre: Point) -> Outlook:
    blast = occasion(world, actor, supply, centre)
    predictions = resolution.preview(blast, supply.effects)
    rows = [Row("Goes off", _timing(supply))]
    rows += wording.prediction_rows(blast, [each for each in predictions if each.person is None])
    if supply.use == "grenade":  # Nobody can say who will be beside a mine or a charge.
        for person in blast.people:
            # One row each, so that a crowd fits on a small screen.
            if theirs := wording.prediction_rows(blast, [each for each in predictions if each.person == person]):
                outcomes = "; ".join(row.value for row in theirs)
                rows.append(Row(theirs[0].label, outcomes, alarm=any(row.alarm for row in theirs)))
    return Outlook(world.terrain.around(centre, supply.reach), rows)


def _timing(supply: Supply) -> str:
    if supply.fuse > 1:
        return f"in {supply.fuse} turns"
    if supply.use == "mine":
        return "when trodden on"
    return "on your next turn" if supply.fuse == 1 else "at once"


def go_off(world: World, owner: Entity, supply: Supply, centre: Point) -> None:
    """Carries out an explosive's effects. A blast also shakes everyone that it reaches, and is heard far off."""
    tuning = world.content.tuning(StenTuning)
    blast = occasion(world, owner, supply, centre)
    world.emit(WentOff(supply.name, centre, blast.tiles, supply.violent))
    resolution.apply(blast, supply.effects)
    if supply.violent:
        for victim in filter(world.is_up, blast.people):
            morale.shock(world, victim, tuning.blast_shock)
            alarm.investigate(world, victim, world.where(owner) if owner in world else centre)
    if owner in world:
        alarm.bang(world, owner, centre, tuning.shot_noise if supply.violent else tuning.quiet_noise)
    detection.look_around(world)

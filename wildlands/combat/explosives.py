"""Grenades, flares, mines and charges: throwing and planting them, and what happens when they go off."""

from wildlands.combat.character import fatigue, skills
from wildlands.combat.character.sheet import Sheet, pool
from wildlands.combat.ranged import guns
from wildlands.combat.ranged.salvo import Load, apply_unaimed_hits, pepper_forecast
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply, Use
from wildlands.core import check, odds
from wildlands.core.grid.cover import GOOD
from wildlands.core.grid.points import Point, distance
from wildlands.core.impact import Force
from wildlands.sim import kit as kits
from wildlands.sim.commands import Plant, Throw
from wildlands.sim.components import Actor, Cloud, Entity, Flare, Fuse, Identity, Item, Kit, Mine, Position
from wildlands.sim.events import FoundMine, Handled, Suffered, Threw, WentOff
from wildlands.sim.rows import Outlook, Row, percent
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, gear, lighting, morale
from wildlands.sim.world import World


def _held(world: World, actor: Entity, slot: int, *uses: Use) -> tuple[Item, Supply]:
    item = gear.item_at(world.get(actor, Kit), slot)
    supply = kits.definition(world.content, item)
    if not isinstance(supply, Supply) or supply.use not in uses:
        raise Refused(f"The {supply.name} is not used like that.")
    return item, supply


def throw(world: World, actor: Entity, command: Throw) -> Act:
    """A Grenades check. If it fails, the thing comes down a tile or two off."""
    guns.require_ready(world, actor)
    tuning, here, point = world.content.tuning(StenTuning), world.where(actor), command.point
    item, supply = _held(world, actor, command.item, "grenade")
    gear.require_ground(world)
    reach, apart = tuning.throw_range + world.get(actor, Sheet).levels["strength"] // 2, distance(here, point)
    if apart > reach:
        raise Refused(f"Too far: {apart} tiles, and you can throw {reach}.")
    if not world.terrain.smoked(frozenset()).sight.sees(here, point):
        raise Refused("Something is in the way. You must see where it lands.")
    if not world.terrain.is_open(point):
        raise Refused("It must land on open ground.")
    dice = skills.pool(world, actor, "grenades", tuning.throw_dice - morale.penalty(world, actor))
    need = 1 + apart // tuning.tiles_per_throw_need

    def run() -> None:
        stream = world.dice("combat")
        true = check.roll(stream, dice).against(need) is not None
        wide = [p for p in world.terrain.around(point, 1 + (need > 1)) if p != point and world.terrain.is_open(p)]
        landing = point if true or not wide else stream.pick(wide)
        kits.remove(world.get(actor, Kit), item, 1)
        world.emit(Threw(actor, supply.name, landing, true))
        _arm(world, actor, supply, landing)

    return Act(Price(tuning.ap.throw), run, odds.success(dice, need), lambda: _outlook(world, actor, supply, point))


def plant(world: World, actor: Entity, command: Plant) -> Act:
    """An Explosives check. If it fails, only the time is lost."""
    tuning, here = world.content.tuning(StenTuning), world.where(actor)
    item, supply = _held(world, actor, command.item, "mine", "charge")
    gear.require_ground(world)
    if any(world.where(other) == here for other, _ in (*world.each(Mine), *world.each(Fuse))):
        raise Refused("Something is already set here.")
    dice = skills.pool(world, actor, "explosives", tuning.throw_dice)

    def run() -> None:
        passed = check.roll(world.dice("combat"), dice).against(1)
        world.emit(Handled(actor, "plant" if passed else "fumble", supply.name))
        if passed:
            kits.remove(world.get(actor, Kit), item, 1)
            _arm(world, actor, supply, here)

    return Act(Price(tuning.ap.plant), run, odds.success(dice, 1), lambda: _outlook(world, actor, supply, here))


def _arm(world: World, owner: Entity, supply: Supply, point: Point) -> None:
    if supply.use == "mine":
        world.spawn(
            [Position(point), Identity(supply.name, "^"), Mine(supply.id, owner, [world.get(owner, Actor).side])]
        )
    elif supply.fuse:
        world.spawn([Position(point), Identity(supply.name, "!"), Fuse(supply.id, owner, supply.fuse)])
    else:
        go_off(world, owner, supply, point)


def burn_fuses(world: World, owner: Entity | None = None) -> None:
    """As an owner's turn begins; or, once a round, for every fuse whose owner has no turn coming."""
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
    tuning, here, side = world.content.tuning(StenTuning), world.where(walker), world.get(walker, Actor).side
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


def _victims(world: World, area: list[Point]) -> list[Entity]:
    living = (entity for entity, actor in world.each(Actor) if actor.state not in ("dead", "gone"))
    return [entity for entity in living if world.where(entity) in area]


def _fragments(world: World, victim: Entity, supply: Supply, centre: Point) -> list[Load]:
    """Fewer with each tile from the centre, and half as many for someone prone or behind good cover."""
    there = world.where(victim)
    apart = distance(centre, there)
    count = -(-supply.fragments * (supply.radius + 1 - apart) // (supply.radius + 1))
    if apart and (
        world.get(victim, Actor).stance == "prone" or (apart > 1 and world.terrain.cover(there, centre) == GOOD)
    ):
        count //= 2
    return [Load(Force(supply.pl, supply.dl))] * count


def _outlook(world: World, actor: Entity, supply: Supply, centre: Point) -> Outlook:
    area = world.terrain.around(centre, supply.radius)
    when = "when trodden on" if supply.use == "mine" else "on your next turn" if supply.fuse == 1 else "at once"
    rows = [Row("Goes off", f"in {supply.fuse} turns" if supply.fuse > 1 else when)]
    for victim in _victims(world, area) if supply.violent and supply.use == "grenade" else ():
        if world.is_up(victim) and detection.knows(world, actor, victim):
            felled = pepper_forecast(world, victim, _fragments(world, victim, supply, centre)).felled
            effect = f"{'loses Edge' if world.get(victim, Sheet).edge else 'down'} {percent(felled)}"
            name, friend = world.get(victim, Identity).name, not world.hostile(actor, victim)
            rows.append(Row(name, effect if supply.fragments else "dazed", alarm=friend))
    return Outlook(area, rows)


def go_off(world: World, owner: Entity, supply: Supply, centre: Point) -> None:
    tuning, area = world.content.tuning(StenTuning), world.terrain.around(centre, supply.radius)
    world.emit(WentOff(supply.name, centre, tuple(area), supply.violent))
    for victim in _victims(world, area) if supply.violent else ():
        if fragments := _fragments(world, victim, supply, centre):
            apply_unaimed_hits(world, victim, fragments)
        if supply.shock and world.is_up(victim):
            action_points.pin(world, victim, supply.shock)
            world.emit(Suffered(victim, "dazed"))
            fatigue.strain(world, victim, supply.shock)
        if world.is_up(victim):
            morale.shock(world, victim, tuning.blast_shock)
            alarm.investigate(world, victim, world.where(owner) if owner in world else centre)
    _breach(world, supply.breach, centre, area)
    if supply.smoke:
        world.spawn([Cloud([point for point in area if not world.terrain.tile(point).opaque], supply.smoke)])
        lighting.apply_smoke(world)
    if supply.light:
        world.spawn([Position(centre), Identity(supply.name, "☼"), Flare(supply.radius, supply.light)])
    if owner in world:
        alarm.bang(world, owner, centre, tuning.shot_noise if supply.violent else tuning.quiet_noise)
    detection.look_around(world)


def _breach(world: World, power: int, centre: Point, area: list[Point]) -> None:
    """Full power reaches the tiles next to the centre, and 2 less each tile further."""
    wrecks = {}
    for point in area if power else ():
        tile = world.terrain.tile(point)
        if tile.toughness and tile.toughness <= power - 2 * max(0, distance(centre, point) - 1):
            wrecks[point] = tile.wreck or (world.tuning.rubble if tile.solid else world.tuning.floor)
    if wrecks:
        world.terrain = world.terrain.changed(wrecks)

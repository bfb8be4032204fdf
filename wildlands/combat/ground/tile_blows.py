"""Kicking doors in, and striking at other things on the next tile."""

from wildlands.combat.character import fatigue, skills
from wildlands.combat.character.components import Sheet
from wildlands.combat.ground import breaking, tile_reports
from wildlands.combat.melee import techniques
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.ranged.weapon_stats import strength_force
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import damage
from wildlands.core import check, odds
from wildlands.core.grid.points import Point, distance, neighbours, octant, offset
from wildlands.sim.commands import StrikeAt
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import AttackedTile
from wildlands.sim.obstacles import wear
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import alarm, detection
from wildlands.sim.world import World


def strike_at(world: World, actor: Entity, command: StrikeAt) -> Act:
    """A door is kicked, with a Strength check. Anything else cannot be missed, and takes the wear of a blow."""
    fatigue.require_not_sprinting(world, actor)
    point = command.point
    if not world.terrain.holds(point) or distance(world.where(actor), point) != 1:
        raise Refused("You can strike only at the next tile.")
    tile = world.terrain.tile(point)
    if wear.fixture_in(world, point):
        raise Refused(f"Walk into the {tile.name} to see what can be done with it.")
    if wear.left(world, point) is None:
        raise Refused(f"A blow would do nothing to the {tile.name}.")
    return _kick(world, actor, point) if tile.opens_to else _blow(world, actor, point)


def _wear_of_blow(world: World, actor: Entity) -> int:
    content = world.content
    amount = content.tuning(StenTuning).blow_wear
    amount += strength_force(content, world.get(actor, Sheet).levels["strength"]).dl
    if weapon := fighter(world, actor).weapon(content):
        amount += weapon.damage
    return max(1, amount)


def _blow(world: World, actor: Entity, point: Point) -> Act:
    content = world.content
    amount = _wear_of_blow(world, actor)
    breaks = float(breaking.would_break(world, point, amount))
    me = fighter(world, actor)

    def run() -> None:
        _announce(world, AttackedTile(actor, point, world.terrain.tile(point).id, "blow", chance=1.0, passed=True))
        breaking.wear_down(world, point, amount, actor)
        alarm.make_noise(world, actor, content.tuning(StenTuning).blow_noise)

    price = Price(max(1, techniques.cost(content, me, techniques.plain(content, me))))
    return Act(price, run, outlook=lambda: tile_reports.outlook(world, actor, point, amount, breaks))


def _kick(world: World, actor: Entity, point: Point) -> Act:
    """A kick that fails still wears the door, so the weakest get through in the end."""
    tuning = world.content.tuning(StenTuning)
    door = world.terrain.tile(point)
    dice = skills.pool(world, actor, "strength", tuning.kick_dice)
    need = tuning.barred_need if door.barred else tuning.kick_need
    amount = _wear_of_blow(world, actor)
    is_nearly_down = breaking.would_break(world, point, amount)
    chance = 1.0 if is_nearly_down else odds.success(dice, need)

    def run() -> None:
        passed = is_nearly_down or check.roll(world.dice("combat"), dice).against(need) is not None
        _announce(world, AttackedTile(actor, point, door.id, "kick", chance, passed))
        if passed:
            breaking.destroy(world, point, actor)
            _floor_those_behind(world, actor, point)
        else:
            breaking.wear_down(world, point, amount, actor)
        alarm.make_noise(world, actor, tuning.kick_noise)

    def outlook() -> Outlook:
        rows = [
            Row("Strength", f"{dice.dice} dice, need {need}"),
            Row("Just behind it", "knocked flat"),
            Row("If it holds", f"wear {amount} of {wear.left(world, point)}"),
            Row("Heard", f"{tuning.kick_noise} tiles off"),
        ]
        return Outlook(_behind(world, actor, point), rows)

    return Act(Price(tuning.ap.kick), run, chance, outlook)


def _announce(world: World, event: AttackedTile) -> None:
    world.get(event.actor, Actor).facing = octant(world.where(event.actor), event.point)
    world.emit(event)


def _behind(world: World, kicker: Entity, door: Point) -> list[Point]:
    """The tile that the door falls on: straight through the doorway, from the kicker's side."""
    dx, dy = offset(world.where(kicker), door)
    found = []
    for point in neighbours(door):
        across, down = offset(door, point)
        is_straight = not (across and down)
        if is_straight and across * dx + down * dy > 0 and world.terrain.is_open(point):
            found.append(point)
    return found


def _floor_those_behind(world: World, kicker: Entity, door: Point) -> None:
    for point in _behind(world, kicker, door):
        if victim := world.standing_at(point):
            damage.knock_down(world, victim)
            detection.exchange_looks(world, victim)

"""Shooting at a tile: at a thing that is in view, or blindly at a place where someone may be.

A blind shot is rolled the same whoever is there, and whether anyone is. So its preview is exact, and gives nobody away.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from math import fsum

from wildlands.combat.defences import Evasion, defences_of
from wildlands.combat.estimates import shots
from wildlands.combat.ground import breaking, bursts, tile_reports
from wildlands.combat.ranged import guns, planning, strays
from wildlands.combat.ranged.salvo import MOST_HITS, Load, Rolled, Salvo
from wildlands.combat.ranged.to_hit import ShotRule, Situation, ToHit, pellets_landing
from wildlands.combat.ranged.weapon_stats import WeaponStats
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import damage
from wildlands.content.kinds.gear import Mode
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core import volley
from wildlands.core.body import TORSO
from wildlands.core.check import MAX_NEED, Pool
from wildlands.core.grid.points import Point, distance, line, octant
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.commands import Shoot, ShootAt
from wildlands.sim.components import Actor, Awareness, Entity, Item
from wildlands.sim.events import Attacked, AttackedTile, StruckWith, Suffered
from wildlands.sim.obstacles import penetration, wear
from wildlands.sim.obstacles.penetration import Barrier
from wildlands.sim.rows import Outlook, Row, percent
from wildlands.sim.ruleset import Act, Refused
from wildlands.sim.systems import alarm, detection, lighting
from wildlands.sim.world import World

_NOBODY = 0  # no entity has this id
_NO_EVASION = Evasion(maneuvering=0, counter=Pool(1))


def shoot_at(world: World, actor: Entity, command: ShootAt, rule: ShotRule) -> Act:
    """Checks a shot at a tile against what the actor knows. It is never refused for anything that they do not."""
    here = world.where(actor)
    point = command.point
    if not world.terrain.holds(point) or point == here:
        raise Refused("Choose another tile.")
    as_shot = Shoot(_NOBODY, aim=command.aim, mode=command.mode)
    gun, stats, loads, price = planning.ready_shot(world, actor, as_shot)
    is_blind = not _is_thing(world, actor, point)
    if is_blind:
        _require_way(world, actor, point, loads)
        stats = stats._replace(terms=(*stats.terms, ("blind", world.content.tuning(StenTuning).blind_dice)))

    apart = distance(here, point)
    is_dark = not is_blind and lighting.light_on(world, _NOBODY, point) == lighting.DARK
    rise = 0 if is_blind else world.terrain.rise(here, point)
    cover = _known_cover(world, actor, point) if is_blind else 0
    situation = Situation(apart, cover=cover, stance="standing", aware=False, dark=is_dark, rise=rise)
    recoil = planning.recoil_of(command.mode, len(loads))
    to_hit = rule(world.content, stats, _NO_EVASION, situation, TORSO, command.aim, recoil)
    if to_hit is None or apart > SIGHT:
        raise Refused(f"Out of range: {apart} tiles, and you can reach {min(SIGHT, stats.ranges.limit)}.")
    if is_blind:
        to_hit = _harder(to_hit, world.content.tuning(StenTuning).blind_need)
    full_auto = command.mode == "auto"
    pellets = 1 if full_auto else pellets_landing(stats, apart)
    salvo = Salvo(_NOBODY, to_hit, tuple(loads), part=None, roll_each=full_auto, pellets=pellets)
    shot = _TileShot(world, actor, point, gun, stats, command.mode, salvo, is_blind)
    return Act(price, shot.resolve, shot.chance(), shot.outlook, worth=shot.worth)


def _known_cover(world: World, actor: Entity, point: Point) -> int:
    """Low cover protects someone unseen as well. Out of sight, it is the last tile on the way that counts."""
    here = world.where(actor)
    if penetration.in_sight(world, here, point):
        return world.terrain.cover(point, here)
    in_front = penetration.known_tile(world, actor, [here, *line(here, point)][-2])
    return in_front.cover if in_front and not in_front.opaque else 0


def _harder(to_hit: ToHit, blind_need: int) -> ToHit:
    extra = min(blind_need, max(0, MAX_NEED - to_hit.need))
    return replace(to_hit, need=to_hit.need + extra, need_terms=to_hit.need_terms | {"blind": extra})


def _is_thing(world: World, actor: Entity, point: Point) -> bool:
    """Whether the shot is at the tile itself. Raises `Refused` for what is in view and is no use shooting at."""
    if not penetration.in_sight(world, world.where(actor), point):
        return False
    person = world.standing_at(point)
    if person and detection.knows(world, actor, person):
        raise Refused("Someone is standing there.")
    tile = world.terrain.tile(point)
    if wear.left(world, point) is not None:
        return True
    if tile.solid and tile.thickness is not None:
        raise Refused(f"Bullets only make holes in the {tile.name}. Aim at a tile beyond it.")
    if tile.solid:
        raise Refused(f"Bullets would do nothing to the {tile.name}.")
    return False


def _require_way(world: World, actor: Entity, point: Point, loads: list[Load]) -> None:
    walls = penetration.barriers(world, world.where(actor), point, known_to=actor)
    for count, wall in enumerate(walls, 1):
        if wall.thickness is None:
            raise Refused(f"The {wall.tile.name} would stop any bullet.")
        if not _beyond(loads, walls[:count]):
            needed = sum(each.thickness or 0 for each in walls[:count])
            raise Refused(f"Getting through the {wall.tile.name} takes PL {needed}, and you have {loads[0].force.pl}.")


def _beyond(loads: list[Load], walls: list[Barrier]) -> list[Load]:
    """The rounds that pass these walls, as weak as that leaves them."""
    weakened = [(load, penetration.force_after(load.force, walls)) for load in loads]
    return [load._replace(force=force) for load, force in weakened if force]


@dataclass(slots=True)
class _TileShot:
    """A shot at a tile that can be made."""

    world: World
    actor: Entity
    point: Point
    gun: Item
    stats: WeaponStats
    mode: Mode
    salvo: Salvo
    is_blind: bool

    def chance(self) -> float:
        """The chance of hitting the thing, or whoever may be on the tile."""
        return (1 - self.stats.misfire) * self.salvo.chance()

    def resolve(self) -> None:
        """Fires. People are hit first, and then the walls that the rounds met are worn."""
        world, actor = self.world, self.actor
        here = world.where(actor)
        dice = world.dice("combat")
        world.get(actor, Actor).facing = octant(here, self.point)
        if dice.chance(self.stats.misfire):
            self.gun.jammed = True
            world.emit(Suffered(actor, "jammed"))
            return
        struck_with = guns.struck_with(self.stats, self.gun)
        guns.discharge(world, actor, self.gun, len(self.salvo.loads), self.stats)
        walls = penetration.barriers(world, here, self.point)
        rolled = self.salvo.roll(world.content, dice)
        weakened = [(hit, penetration.force_after(hit.force, walls)) for hit in rolled.hits]
        rolled = rolled._replace(hits=[hit._replace(force=force) for hit, force in weakened if force])

        tile = None if self.is_blind else world.terrain.tile(self.point).id
        world.emit(AttackedTile(actor, self.point, tile, "shot", self.chance(), passed=bool(rolled.hits)))
        victim = world.standing_at(self.point)
        if victim and rolled.hits:
            self._hit(victim, rolled, struck_with)
        self._stray(rolled.misses if victim or not self.is_blind else list(self.salvo.loads))
        if not victim:
            breaking.wear_down(world, self.point, sum(hit.force.dl * hit.wrecks for hit in rolled.hits), actor)
        for point, amount in self._wear_on(walls).items():
            breaking.wear_down(world, point, amount, actor)
        noise = guns.noise(world.content.tuning(StenTuning), self.stats)
        alarm.make_noise(world, actor, noise, shot_at=[self.point])

    def _hit(self, victim: Entity, rolled: Rolled, struck_with: StruckWith) -> None:
        world = self.world
        weapon = weapon_of(world.content, self.stats.build)
        attacked = Attacked(
            self.actor,
            victim,
            weapon=weapon.name,
            verb=None,
            chance=self.chance(),
            result="hit",
            dice=rolled.faces,
            need=rolled.need,
            mode=self.mode,
            struck_with=struck_with,
        )
        world.emit(attacked)
        damage.suffer(world, victim, rolled.hits)

    def _wear_on(self, walls: list[Barrier]) -> dict[Point, int]:
        """Every round wears each wall that it gets as far as."""
        loads = list(self.salvo.loads)
        return {
            wall.point: sum(load.wear for load in _beyond(loads, walls[:count])) for count, wall in enumerate(walls)
        }

    def _bystanders(self) -> list[Entity]:
        """Those on the way to the tile, nearest first. A blind shot may also find someone beside it."""
        world = self.world
        here = world.where(self.actor)
        flight = line(here, self.point)
        found = []
        for other in world.near(here, SIGHT + 1):
            there = world.where(other)
            is_beside = self.is_blind and distance(there, self.point) == 1
            if there != self.point and distance(here, there) > 1 and (there in flight or is_beside):
                found.append(other)
        return sorted(found, key=lambda other: distance(here, world.where(other)))

    def _stray(self, loads: list[Load]) -> None:
        world = self.world
        here = world.where(self.actor)
        for bystander in self._bystanders():
            arriving = _beyond(loads, penetration.barriers(world, here, world.where(bystander)))
            caught = strays.roll(world, bystander, here, arriving)
            loads = loads[len(caught) :]

    def _wear_odds(self) -> dict[int, float]:
        """The chance of each amount of wear on the thing, if the gun fires."""
        salvo = self.salvo
        one_roll = min(1.0, fsum(salvo.to_hit.graded()))
        if not salvo.roll_each:
            spread: dict[int, float] = defaultdict(float)
            for landed, share in volley.landing_odds(len(salvo.loads)).items():
                striking = [load.wear for load in salvo.loads[:landed] for _ in range(salvo.pellets)]
                spread[sum(striking[:MOST_HITS])] += one_roll * share
            return spread
        spread = {0: 1.0}
        for load in salvo.loads:
            after: dict[int, float] = defaultdict(float)
            for amount, chance in spread.items():
                after[amount] += chance * (1 - one_roll)
                after[amount + load.wear] += chance * one_roll
            spread = after
        return spread

    def _breaks(self) -> float:
        odds = self._wear_odds().items()
        enough = fsum(chance for amount, chance in odds if breaking.would_break(self.world, self.point, amount))
        return min(1.0, (1 - self.stats.misfire) * enough)

    def _known_walls(self) -> list[Barrier]:
        return penetration.barriers(self.world, self.world.where(self.actor), self.point, known_to=self.actor)

    def outlook(self) -> Outlook:
        """The exact preview, with every term of the pool and the need."""
        if self.is_blind:
            area, rows = self._blind_outlook()
        else:
            wear_each = self.salvo.loads[0].wear
            area, rows = tile_reports.outlook(self.world, self.actor, self.point, wear_each, self._breaks())
        to_hit = self.salvo.to_hit
        rows = [*self._warnings(), *rows, Row("Pool", f"{to_hit.pool.dice} dice")]
        rows += [Row(f" {label}", f"{dice:+}") for label, dice in to_hit.pool_terms.items()]
        rows.append(Row("Need", str(to_hit.need)))
        rows += [Row(f" {label}", f"{need:+}") for label, need in to_hit.need_terms.items()]
        return Outlook(area, rows)

    def _warnings(self) -> list[Row]:
        """Only the actor's own side, and strangers in sight, are named. Anyone else would be given away."""
        world, actor = self.world, self.actor
        here = world.where(actor)
        rows = [Row("jams", percent(self.stats.misfire))] if self.stats.misfire else []
        side = world.get(actor, Actor).side
        for other in filter(None, [world.standing_at(self.point), *self._bystanders()]):
            there = world.where(other)
            is_known = world.get(other, Actor).side == side or world.terrain.sight.sees(here, there)
            if is_known and not world.hostile(actor, other):
                risk = self.chance() if there == self.point else strays.chance(world, other, here)
                rows.append(Row(world.name_of(other), f"may be hit {percent(risk)}", alarm=True))
        return rows

    def _blind_outlook(self) -> Outlook:
        world = self.world
        here = world.where(self.actor)
        walls = self._known_walls()
        rows = [Row("Blind", "if anyone is there")]
        rows += [Row(wall.tile.name, f"-{wall.thickness} PL") for wall in walls]
        if any(penetration.known_tile(world, self.actor, point) is None for point in line(here, self.point)[:-1]):
            rows.append(Row("Unseen ground", "may stop it"))
        force = _beyond(list(self.salvo.loads), walls)[0].force
        rows.append(Row("Arrives with", f"PL {force.pl}, DL {force.dl}"))
        standing_stray = world.content.tuning(StenTuning).stray[0]
        rows.append(Row("Standing beside", f"{percent(standing_stray)}/round"))
        return Outlook([], rows)

    def worth(self) -> float:
        """For the AI: the harm of a burst, or that to a known enemy if they are on the tile and as fit as the actor."""
        world = self.world
        if any(row.alarm for row in self._warnings()):
            return 0.0
        if not self.is_blind:
            return self._breaks() * bursts.forecast(world, self.actor, [self.point]).worth
        contacts = world.get(self.actor, Awareness).contacts
        seen_before = [enemy for enemy, contact in contacts.items() if contact.exact and contact.point == self.point]
        target = seen_before[0] if seen_before else self.actor
        arriving = self.salvo._replace(loads=tuple(_beyond(list(self.salvo.loads), self._known_walls())))
        return (1 - self.stats.misfire) * shots.worth(world.content, arriving, defences_of(world, target))

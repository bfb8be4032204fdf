"""Using an ability: whether it can be, its check, its charges, and winding it up."""

from contextlib import AbstractContextManager
from math import fsum
from typing import NamedTuple

from wildlands.combat.character import fatigue, skills
from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import circumstances, holdings, resolution, shapes, wording
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs import attack, summons
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.tuning import AiTuning
from wildlands.core import check, odds
from wildlands.core.check import Pool
from wildlands.core.grammar import counted
from wildlands.core.grid.points import Point, distance, octant
from wildlands.sim import kit as kits
from wildlands.sim.commands import UseAbility
from wildlands.sim.components import AbilityUses, Actor, Awareness, Entity, Kit, Morale, WindUp
from wildlands.sim.events import Hurt, Interrupted, Suffered, UsedAbility, WoundUp
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, attacks, detection, limits, morale, reactions
from wildlands.sim.world import World

_HELP_WITHIN = 30  # tiles
_MAY_COME = 0.4  # the chance, as the AI takes it, that an enemy walks into what is held ready for them
_COMES_FROM = 8  # tiles, from which someone who has no gun may


class AbilityPlan(NamedTuple):
    """One use of an ability, worked out once for the preview, the AI and the roll."""

    ability: Ability
    occasion: Occasion
    own_pool: Pool | None
    their_pool: Pool | None

    def chance(self) -> float:
        """The chance that the user passes its check."""
        if self.own_pool is None or self.ability.check is None:
            return 1.0
        if self.their_pool is None:
            return odds.success(self.own_pool, self.ability.check.need)
        return min(1.0, fsum(odds.opposed_grades(self.own_pool, self.their_pool, self.ability.check.need)))

    def predictions(self) -> list[resolution.Prediction]:
        """What it would do to the people whom the user knows of."""
        with self.performing():
            return resolution.preview(self.occasion, self.ability.on_use, self.chance())

    def performing(self) -> AbstractContextManager[None]:
        """While this is entered, the user's attacks are those of the ability."""
        return holdings.performing(self.occasion.world, self.occasion.source, self.ability)

    def outlook(self) -> Outlook:
        """The preview, as rows for the screen."""
        rows = wording.prediction_rows(self.occasion, self.predictions())
        if self.ability.tripped and self.ability.wind_up:
            rows = [Row("Lands", "on the first enemy to step there")]
        elif self.ability.wind_up:
            rows.insert(0, Row("Lands", "next turn, on whoever is there"))
        return Outlook(list(self.occasion.tiles), rows)

    def worth(self) -> float:
        """Its value to the user's side, where 1 is one enemy out of the fight."""
        with self.performing():
            if self.ability.tripped and self.ability.wind_up:
                return self._worth_if_tripped()
            return self._worth_on(self.occasion, self.chance())

    def _worth_on(self, occasion: Occasion, chance: float) -> float:
        """Its `favour` counts if it would do some good, whatever it costs the user."""
        effects = self.ability.on_use
        worth = chance * resolution.value(occasion, effects)
        if not self.ability.favour:
            return worth
        on_others = [effect for effect in effects if effect.to != "self"]
        has_a_price = 0 < len(on_others) < len(effects)
        good_done = resolution.value(occasion, on_others) if has_a_price else worth
        if good_done > occasion.world.content.tuning(AiTuning).least_harm:
            worth += self.ability.favour
        return worth

    def _worth_if_tripped(self) -> float:
        """Supposes that the enemy in view who is nearest to its tiles steps onto the nearest."""
        world, user = self.occasion.world, self.occasion.source
        seen = [enemy for enemy, contact in world.get(user, Awareness).contacts.items() if contact.seen]
        free = [point for point in self.occasion.tiles if world.terrain.is_open(point) and not world.standing_at(point)]
        steps = [(distance(world.where(enemy), point), enemy, point) for enemy in seen for point in free]
        if not steps:
            return 0.0
        apart, enemy, point = min(steps)
        has_to_come = not world.rules.threat(world, enemy, user, "standing").ranged
        if apart > (_COMES_FROM if has_to_come else 1):
            return 0.0
        with world.supposing(enemy, point):
            occasion = Occasion.on(world, self.ability.name, user, enemy)
            return self._worth_on(occasion, self.chance() * _MAY_COME / apart)

    def resolve(self) -> None:
        """Rolls the check, and carries the effects out if it passes."""
        occasion = self.occasion
        world, user = occasion.world, occasion.source
        target = occasion.people[0] if self.ability.shape == "target" and occasion.people else None
        passed = self._passes()
        world.emit(UsedAbility(user, self.ability.id, target, occasion.tiles, self.chance(), passed))
        if passed:
            with self.performing():
                resolution.apply(occasion, self.ability.on_use)
        if not world.is_up(user):
            return
        for person in occasion.people:
            if world.is_up(person) and world.hostile(person, user):
                detection.notice(world, person, user)
        if self.ability.noise:
            alarm.make_noise(world, user, self.ability.noise)

    def _passes(self) -> bool:
        if self.own_pool is None or self.ability.check is None:
            return True
        dice = self.occasion.world.dice("effects")
        need = self.ability.check.need
        if self.their_pool:
            need += check.roll(dice, self.their_pool).successes
        return check.roll(dice, self.own_pool).against(need) is not None


def plan(world: World, user: Entity, command: UseAbility) -> AbilityPlan:
    """Checks a use of an ability, and works it out. Raises `Refused`."""
    is_shove = command.ability == world.content.tuning(StenTuning).shove
    if not is_shove and command.ability not in holdings.abilities(world, user):
        raise Refused("You have no such ability.")
    ability = world.content[Ability][command.ability]
    require_ready(world, user, ability)
    here = world.where(user)
    aim = command.point if command.point and ability.shape != "self" else here
    _require_aim(world, user, ability, aim)
    planned = _plan_over(world, user, ability, aim, shapes.all_tiles(world, user, ability, aim))
    _require_ground_to_lay(planned)
    _require_an_attack(planned)
    return planned


def cost(world: World, user: Entity, ability: Ability) -> int:
    """The AP that it takes this user, with what they have in hand."""
    return ability.ap + reactions.attack_cost(world, user) if ability.plus_attack else ability.ap


def _require_an_attack(planned: AbilityPlan) -> None:
    """An ability that opens with an attack is refused, for the attack's own reason, if none could be made."""
    first = planned.ability.on_use[0]
    if not first.attack or first.to != "target" or planned.ability.wind_up:
        return
    world, user = planned.occasion.world, planned.occasion.source
    reason = "There is no enemy there whom you can see."
    with planned.performing():
        for each in resolution.reach(planned.occasion, [first]):
            if each.person is None or not detection.sees(world, user, each.person):
                continue
            try:
                attack.plan(each.occasion, first, each.person)
            except Refused as refusal:
                reason = str(refusal)
            else:
                return
    raise Refused(reason)


def _require_ground_to_lay(planned: AbilityPlan) -> None:
    """An ability that only lays tiles is refused where it could lay none, so that nothing is wasted."""
    effects = planned.ability.on_use
    if all(effect.tile for effect in effects):
        reached = resolution.reach(planned.occasion, effects)
        if not any(summons.ground_to_lay(each.occasion, each.effect) for each in reached):
            raise Refused("That needs plain, empty ground.")


def _plan_over(world: World, user: Entity, ability: Ability, aim: Point, tiles: tuple[Point, ...]) -> AbilityPlan:
    occasion = shapes.occasion(world, user, ability, aim, tiles)
    own_pool = their_pool = None
    if ability.check:
        own_pool = skills.pool(world, user, ability.check.stat, ability.check.dice - morale.penalty(world, user))
        if ability.check.against and occasion.people:
            their_pool = pool(world, occasion.people[0], ability.check.against)
    return AbilityPlan(ability, occasion, own_pool, their_pool)


def require_ready(world: World, user: Entity, ability: Ability) -> None:
    """Raises `Refused` if the user cannot use it now, wherever they aim it."""
    _require_a_use_left(world, user, ability)
    if ability.shape != "self" and ability.at == "enemy" and not ability.wind_up:
        fatigue.require_not_sprinting(world, user)
    if ability.wind_up and not world.clock.fighting:
        raise Refused(f"{ability.name} is for a fight.")
    if ability.shape != "self" and ability.at == "enemy":
        limits.require(world, user, "attack")
    if any(effect.leap for effect in ability.on_use):
        limits.require(world, user, "move")
    if not circumstances.hold(world, user, ability.when):
        raise Refused(f"{ability.name} can be used only {wording.describe_condition(world.content, ability.when)}.")
    if not _has_help(world, user, ability):
        raise Refused(f"{ability.name} needs a friend who has {world.content[Ability][ability.helped_by or ''].name}.")


def _has_help(world: World, user: Entity, ability: Ability) -> bool:
    if ability.helped_by is None:
        return True
    steady = (friend for friend in world.friends_near(user, _HELP_WITHIN) if not world.get(friend, Morale).broken)
    return any(ability.helped_by in holdings.abilities(world, friend) for friend in steady)


def _require_a_use_left(world: World, user: Entity, ability: Ability) -> None:
    uses = world.find(user, AbilityUses) or AbilityUses()
    if waiting := uses.cooldowns.get(ability.id):
        raise Refused(f"{ability.name} is ready again in {counted(waiting, 'turn')}.")
    if ability.charges and uses.spent.get(ability.id, 0) >= ability.charges:
        raise Refused(f"{ability.name} is spent until this fight is over.")
    if ability.spends and not kits.count(world.get(user, Kit), ability.spends):
        raise Refused(f"You have no {world.content[Supply][ability.spends].name}.")


def _require_aim(world: World, user: Entity, ability: Ability, aim: Point) -> None:
    if ability.shape == "self":
        return
    here = world.where(user)
    apart = distance(here, aim)
    if ability.shape in ("line", "cone"):
        if not apart:
            raise Refused("Choose a direction.")
    elif apart > ability.range:
        raise Refused(f"Too far: {apart} tiles, and it reaches {ability.range}.")
    if apart < ability.least_range:
        raise Refused(f"Too close: it needs {counted(ability.least_range, 'tile')}.")
    if not world.terrain.holds(aim) or (apart and not world.terrain.sight.sees(here, aim)):
        raise Refused("You have no line of sight to there.")
    if ability.shape == "target":
        if ability.range == 1:
            attacks.require_no_ledge(world, here, aim)
        _require_target(world, user, ability, aim)


def _require_target(world: World, user: Entity, ability: Ability, aim: Point) -> None:
    people = shapes.occasion(world, user, ability, aim, (aim,)).people
    if ability.at == "enemy":
        if not people or not detection.sees(world, user, people[0]):
            raise Refused("That is for an enemy whom you can see.")
    elif ability.at == "beaten":
        if not people or not is_beaten(world, user, people[0]):
            raise Refused("That is for an enemy who has broken or given up.")
    elif not people or world.get(people[0], Actor).side != world.get(user, Actor).side:
        raise Refused("That is for one of your own side.")
    if not circumstances.hold(world, people[0], ability.only_on):
        raise Refused(f"It works on someone only {wording.describe_condition(world.content, ability.only_on)}.")


def is_beaten(world: World, user: Entity, other: Entity) -> bool:
    """Whether someone is an enemy who has given up, or who has broken and is in the user's view."""
    if not world.hostile(user, other):
        return False
    if world.get(other, Actor).state == "yielded":
        return True
    return world.get(other, Morale).broken and detection.sees(world, user, other)


def use(world: World, user: Entity, command: UseAbility) -> Act:
    """The handler of `UseAbility`."""
    planned = plan(world, user, command)
    ability = planned.ability

    def run() -> None:
        _spend(world, user, ability)
        here = world.where(user)
        if planned.occasion.point != here:
            world.get(user, Actor).facing = octant(here, planned.occasion.point)
        if ability.wind_up:
            _wind_up(world, user, planned)
        else:
            planned.resolve()

    chance = planned.chance() if ability.check else None
    price = Price(cost(world, user, ability))
    return Act(price, run, chance, planned.outlook, sudden=ability.sudden, worth=planned.worth)


def _spend(world: World, user: Entity, ability: Ability) -> None:
    if ability.spends:
        kit = world.get(user, Kit)
        kits.remove(kit, next(item for item in kit.items if item.id == ability.spends), 1)
    uses = world.find(user, AbilityUses) or AbilityUses()
    if ability.cooldown:
        uses.cooldowns[ability.id] = ability.cooldown
    if ability.charges:
        uses.spent[ability.id] = uses.spent.get(ability.id, 0) + 1
    if uses.cooldowns or uses.spent:
        world.attach(user, uses)


def _wind_up(world: World, user: Entity, planned: AbilityPlan) -> None:
    occasion = planned.occasion
    world.attach(user, WindUp(planned.ability.id, world.where(user), occasion.point, list(occasion.tiles)))
    world.emit(WoundUp(user, planned.ability.id, occasion.tiles))
    action_points.empty(world, user)


def is_interrupted(world: World, user: Entity, wind_up: WindUp) -> bool:
    """A wind-up fails if its user is down, moved, knocked flat, broken, robbed of AP, or can no longer use it."""
    if not world.is_up(user) or not world.clock.fighting or world.where(user) != wind_up.origin:
        return True
    if action_points.docked(world, user) or world.get(user, Morale).broken:
        return True
    if Suffered(user, "floored") in world.events:
        return True
    if "attack" in limits.of(world, user).forbidden:
        return True
    ability = world.content[Ability][wind_up.ability]
    if not _has_help(world, user, ability) or (ability.fragile and _is_just_wounded(world, user)):
        return True
    if not circumstances.hold(world, user, ability.when):
        return True
    if ability.spends:
        return False  # it was paid for when it was wound up, perhaps with the last of what gave it
    return wind_up.ability not in holdings.abilities(world, user)


def _is_just_wounded(world: World, user: Entity) -> bool:
    return any(isinstance(event, Hurt) and event.actor == user and event.damage for event in world.events)


def trip(world: World, walker: Entity) -> None:
    """Lands each wind-up that an enemy has held ready for the tile that someone has just come to."""
    for user, wind_up in list(world.each(WindUp)):
        ability = world.content[Ability][wind_up.ability]
        if not ability.tripped or not world.is_up(walker) or world.where(walker) not in wind_up.tiles:
            continue
        is_ready = world.find(user, WindUp) and not is_interrupted(world, user, wind_up)
        if is_ready and world.hostile(user, walker):
            world.detach(user, WindUp)
            detection.notice(world, user, walker)
            planned = _plan_over(world, user, ability, wind_up.aim, tuple(wind_up.tiles))
            planned._replace(occasion=Occasion.on(world, ability.name, user, walker)).resolve()


def drop_interrupted(world: World) -> None:
    """Takes away the marks of every wind-up that can no longer land. It runs after each act."""
    for user, wind_up in list(world.each(WindUp)):
        if is_interrupted(world, user, wind_up):
            world.detach(user, WindUp)
            world.emit(Interrupted(user, wind_up.ability))


def begin_turn(world: World, user: Entity) -> None:
    """Counts cool-downs off, and lands what the user has wound up."""
    if uses := world.find(user, AbilityUses):
        uses.cooldowns = {id: turns - 1 for id, turns in uses.cooldowns.items() if turns > 1}
        uses.ap_gained = 0
    wind_up = world.find(user, WindUp)
    if wind_up:
        world.detach(user, WindUp)
        ability = world.content[Ability][wind_up.ability]
        if not ability.tripped:
            _plan_over(world, user, ability, wind_up.aim, tuple(wind_up.tiles)).resolve()


def rest(world: World) -> None:
    """Once a round at peace: every ability is ready again."""
    if not world.clock.fighting:
        for user, _ in list(world.each(AbilityUses)):
            world.detach(user, AbilityUses)

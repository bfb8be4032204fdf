"""Talk in a fight: taunting, deterring, pacifying, rallying, misleading, and demanding surrender."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import fsum

from wildlands.combat.character import skills
from wildlands.combat.character.components import Body, Sheet, physique
from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import resolution, wording
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs import ON_PEOPLE, minds
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Archetype
from wildlands.core import check, odds, stats
from wildlands.core.check import Pool
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Urge
from wildlands.sim.components import Actor, Entity, Kit, Morale
from wildlands.sim.events import Urged
from wildlands.sim.rows import Outlook, Row, Terms
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import action_points, alarm, detection, gear, morale
from wildlands.sim.world import World


def _understands(world: World, listener: Entity, ploy: Ploy) -> bool:
    """A machine heeds only ploys for machines. Others heed words if they are the sort who could surrender."""
    is_machine = physique(world, listener).machine
    if ploy.machines or is_machine:
        return ploy.machines and is_machine
    return ploy.beasts or world.content[Archetype][world.get(listener, Actor).ai].surrenders


def _is_deaf_to(world: World, listener: Entity, ploy: Ploy) -> bool:
    is_decisive = any(ON_PEOPLE[effect.verb].is_decisive for effect in ploy.effects if effect.verb in ON_PEOPLE)
    return is_decisive and minds.is_in_party(world, listener)


def _is_too_early_for(world: World, listener: Entity, ploy: Ploy) -> bool:
    ends_their_fight = any(ON_PEOPLE[each.verb].ends_their_fight for each in ploy.effects if each.verb in ON_PEOPLE)
    return ends_their_fight and minds.will_not_quit(world, listener)


def occasion_of(world: World, speaker: Entity, ploy: Ploy, listeners: Sequence[Entity]) -> Occasion:
    """The saying of a ploy to these people, of whom the first is its target."""
    return Occasion.on(world, ploy.name, speaker, listeners[0])._replace(people=tuple(listeners))


def _require_right_side(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    """A ploy is for a friend, for an enemy, or for an enemy who is beaten."""
    listener = world.get(target, Actor)
    if ploy.target == "friend":
        if listener.side != world.get(actor, Actor).side or listener.state != "up":
            raise Refused("That is for one of your own side.")
        return
    yielded = listener.state == "yielded"
    listening = listener.state == "up" or (yielded and ploy.target == "beaten")
    if not world.hostile(actor, target) or not listening:
        raise Refused("That is for an enemy.")
    if ploy.target == "beaten" and not (yielded or world.get(target, Morale).broken):
        raise Refused("Only someone who has broken or given up will listen to that.")
    if not (detection.sees(world, actor, target) or yielded):
        raise Refused("You have no line of sight to that enemy.")


def _require_listener(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    if distance(world.where(actor), world.where(target)) > world.tuning.shout:
        raise Refused(f"They must be within {world.tuning.shout} tiles to hear it.")
    if not _understands(world, target, ploy):
        raise Refused("That is for a machine." if ploy.machines else "Words are wasted on it.")
    if _is_deaf_to(world, target, ploy):
        raise Refused("They make up their own mind.")
    if _is_too_early_for(world, target, ploy):
        raise Refused("They will not hear of it until they have shown you all that they can do.")
    last_heard = world.get(target, Morale).heard.get(ploy.id)
    if last_heard is None:
        return
    if ploy.rounds is None:
        raise Refused("They have heard that already.")
    if world.clock.round < last_heard + ploy.rounds:
        raise Refused("It is too soon to try that again.")


def _has_bled(world: World, side: str) -> bool:
    members = (entity for entity, actor in world.each(Actor) if actor.side == side)
    return any(any(world.get(member, Body).wounds) for member in members)


def _require_occasion(world: World, actor: Entity, target: Entity, ploy: Ploy) -> None:
    if ploy.only == "unhurt" and any(world.get(target, Body).wounds):
        raise Refused("It is too late for that: they are hurt.")
    if ploy.only == "bloodied" and not _has_bled(world, world.get(target, Actor).side):
        raise Refused("Nobody wants a truce until their side has bled.")
    for id, count in ploy.take.items():
        if kits.count(world.get(actor, Kit), id) < count:
            raise Refused(f"That takes {count} {find_gear(world.content, id).name}.")


def _pressure(world: World, target: Entity) -> Terms:
    """The dice that a speaker gains from how badly the fight is going for the target."""
    terms = {"they are hurt": min(3, max(world.get(target, Body).wounds))}
    if not world.has_friends(target):
        terms["they are alone"] = 2
    if kits.wielded(world.get(target, Kit)) is None:
        terms["they are unarmed"] = 2
    if action_points.docked(world, target) > 0:
        terms["they are pinned"] = 1
    if not detection.is_aware(world, target):
        terms["they are surprised"] = 2
    return terms


def urge(world: World, actor: Entity, command: Urge) -> Act:
    """Tries a ploy: a check of a social stat, which an enemy may oppose."""
    if command.ploy not in world.content[Ploy] or not world.find(command.target, Actor):
        raise Refused("There is no such ploy, or nobody to try it on.")
    ploy = world.content[Ploy][command.ploy]
    target = command.target
    _require_right_side(world, actor, target, ploy)
    _require_listener(world, actor, target, ploy)
    _require_occasion(world, actor, target, ploy)

    terms = skills.terms(world, actor, ploy.stat, _pressure(world, target) if ploy.pressure else None)
    own_pool = Pool(sum(terms.values()), world.get(actor, Sheet).mastery_in(ploy.stat))
    resistance = None
    if ploy.against and ploy.target != "friend":
        resistance = pool(world, target, ploy.against, -morale.penalty(world, target))
    attempt = _Attempt(world, actor, target, ploy, terms, own_pool, resistance)
    return Act(Price(ploy.ap), attempt.run, attempt.chance(), attempt.outlook, sudden=True)


@dataclass(slots=True)
class _Attempt:
    """A ploy that may be tried, with the dice on both sides."""

    world: World
    actor: Entity
    target: Entity
    ploy: Ploy
    terms: Terms
    pool: Pool
    resistance: Pool | None  # whose successes are added to the need

    def chance(self) -> float:
        if self.resistance is None:
            return odds.success(self.pool, self.ploy.need)
        return min(1.0, fsum(odds.opposed_grades(self.pool, self.resistance, self.ploy.need)))

    def overhearers(self) -> list[Entity]:
        """The target's friends who stand near enough to be swayed by the same roll."""
        world = self.world
        there = world.where(self.target)
        found = []
        for friend in world.friends_of(self.target):
            near = distance(world.where(friend), there) <= self.ploy.spread
            is_unmoved = _is_deaf_to(world, friend, self.ploy) or _is_too_early_for(world, friend, self.ploy)
            if near and _understands(world, friend, self.ploy) and not is_unmoved:
                found.append(friend)
        return found

    def outlook(self) -> Outlook:
        world = self.world
        rows = [Row(label, f"{amount:+}") for label, amount in self.terms.items()]
        need = str(self.ploy.need)
        if self.resistance and self.ploy.against:
            need += f" more than their {stats.title(self.ploy.against)} of {self.resistance.dice} dice"
        rows.append(Row("Need", need))
        rows += [Row("Does", wording.describe(world.content, effect)) for effect in self.ploy.effects]
        known = [other for other in self.overhearers() if detection.knows(world, self.actor, other)]
        if known:
            rows.append(Row("Also", ", ".join(world.name_of(other) for other in known)))
        return Outlook([], rows)

    def run(self) -> None:
        world = self.world
        ploy = self.ploy
        dice = world.dice("combat")
        listeners = [self.target, *self.overhearers()]
        need = ploy.need
        if self.resistance:
            need += check.roll(dice, self.resistance).successes
        passed = check.roll(dice, self.pool).against(need) is not None
        world.emit(Urged(self.actor, self.target, ploy.verb, ploy.stat, self.chance(), passed))

        for listener in listeners:
            world.get(listener, Morale).heard[ploy.id] = world.clock.round
        if passed:
            resolution.apply(occasion_of(world, self.actor, ploy, listeners), ploy.effects)
            for id, count in ploy.take.items():
                gear.spend(world.get(self.actor, Kit), id, count)
        elif ploy.target != "friend":
            morale.steady(world, self.target, 1)

        # Speaking gives the speaker away, unless it has sent the enemy looking elsewhere.
        if passed and any(effect.mislead for effect in ploy.effects):
            return
        if world.is_up(self.target) and world.hostile(self.target, self.actor):
            detection.notice(world, self.target, self.actor)
        alarm.make_noise(world, self.actor, world.tuning.shout_noise)

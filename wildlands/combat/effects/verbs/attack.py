"""The verb that makes an attack: a shot, a blow or a throw, by the ordinary rules for it."""

from msgspec.structs import replace

from wildlands.combat import preview_rows
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.kinds.arts import Technique
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Hurl, Shoot, Strike
from wildlands.sim.components import Entity, Kit
from wildlands.sim.rows import percent
from wildlands.sim.ruleset import Plan, Refused
from wildlands.sim.systems import attacks
from wildlands.sim.world import World

_TELLING_ROWS = ("on a hit", preview_rows.costs_edge(0).label)  # of an attack's preview, besides its warnings
_SHOT_NAMES = {"single": "a shot", "double": "a double tap", "burst": "a burst", "auto": "full auto"}


def _command(world: World, source: Entity, effect: Effect, target: Entity) -> Attack:
    if effect.move:
        return Strike(target, effect.part, effect.move)
    if effect.mode:
        return Shoot(target, effect.part or "torso", effect.aim, effect.mode)
    offered = world.rules.attacks(world, source, target)
    if effect.thrown:
        offered = [attack for attack in offered if isinstance(attack, Hurl)]
    if not offered:
        raise Refused("You have nothing to throw at them from here." if effect.thrown else "You cannot attack them.")
    command = offered[0]
    if effect.aim and isinstance(command, Shoot):
        command = replace(command, aim=effect.aim)
    return replace(command, part=effect.part) if effect.part else command


def plan(occasion: Occasion, effect: Effect, target: Entity) -> Plan:
    """Works out the attack that an effect makes on someone. Raises `Refused`."""
    world, source = occasion.world, occasion.source
    if source not in world or not world.is_up(source):
        raise Refused("Nobody is there to attack.")
    return attacks.plan(world, source, _command(world, source, effect, target))


def _plan_if_possible(occasion: Occasion, effect: Effect, target: Entity) -> Plan | None:
    try:
        return plan(occasion, effect, target)
    except Refused:
        return None


def _times(occasion: Occasion, effect: Effect) -> int:
    """How many of its attacks there are rounds for, roughly."""
    held = kits.wielded(occasion.world.get(occasion.source, Kit))
    if held and held.rounds and not (effect.move or effect.thrown):
        return min(effect.count, len(held.rounds))
    return effect.count


class MakeAttack(OnPerson):
    """The source's shot, blow or throw, from wherever it stands when its turn in the list comes."""

    changes_hp = True

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        """Nobody attacks themselves, or the fallen."""
        return person != occasion.source and occasion.world.is_up(person)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        """Each attack is worked out afresh, since the last may have wounded the target or emptied the gun."""
        for _ in range(effect.count):
            if occasion.world.is_up(person) and (planned := _plan_if_possible(occasion, effect, person)):
                attacks.deliver(occasion.world, occasion.source, (person,), planned)

    def describe(self, content: Content, effect: Effect) -> str:
        """Names the attack, and then how it differs from the usual."""
        if effect.move:
            words = f"a {content[Technique][effect.move].name}"
        elif effect.thrown:
            words = "a throw of a knife or a spear"
        else:
            words = _SHOT_NAMES.get(effect.mode or "", "an attack with the weapon in hand")
        if effect.part:
            words += f" at the {effect.part.replace('_', ' ')}"
        if effect.aim:
            words += ", aimed" if effect.aim == 1 else ", aimed twice"
        return f"{words}, {effect.count} times" if effect.count > 1 else words

    def preview(self, occasion: Occasion, effect: Effect, person: Entity) -> str:
        """Gives the odds of the first attack."""
        planned = _plan_if_possible(occasion, effect, person)
        return f"an attack, {percent(planned.chance())} to hit" if planned else "no attack from there"

    def notes(self, occasion: Occasion, effect: Effect, person: Entity, *, is_shifted: bool) -> list[str]:
        """Tells what the first attack would bring, and how many follow it."""
        planned = _plan_if_possible(occasion, effect, person)
        if planned is None:
            return []
        if is_shifted:
            return [f"{percent(planned.chance())} to hit if it came first"]
        preview = planned.preview()
        notes = [f"down {percent(preview.put_down)}"] if preview.put_down else []
        notes += [f"{row.label} {row.value}" for row in preview.notes if row.alarm or row.label in _TELLING_ROWS]
        if effect.count > 1:
            notes.append(f"then up to {effect.count - 1} more")
        return notes

    def is_shifted_by(self, earlier: Effect, *, touches_them: bool) -> bool:
        """Even an attack on someone else may empty the gun."""
        return True

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        """Each further attack works only on what the last has left."""
        planned = _plan_if_possible(occasion, effect, person)
        if planned is None:
            return 0.0
        worth = planned.worth()
        if effect.count == 1 or worth >= 1:
            return worth
        return 1 - (1 - worth) ** _times(occasion, effect)

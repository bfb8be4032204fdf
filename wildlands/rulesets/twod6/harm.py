"""A `twod6` sheet: wounds, fatigue, knock-outs, bleeding and the medic."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.rulesets import tabletop
from wildlands.rulesets.twod6 import dice
from wildlands.rulesets.twod6.definitions import TwoD6Armor
from wildlands.sim.commands import Aid
from wildlands.sim.components import Actor, Component, Entity
from wildlands.sim.events import Befell, Bled, Hurt, Suffered, Treated
from wildlands.sim.rows import Terms
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import dying
from wildlands.sim.world import World

_BLEEDING_DAMAGE = 2  # a round


class TwoD6Sheet(Component):
    """A fighter's attributes, skills, gear and wounds."""

    stored_as = "TwoD6Sheet"

    bod: int
    wil: int
    strength: int
    targets: dict[str, int]  # for each skill
    edge: int
    most_edge: int
    weapon: str
    armor: str | None
    damage: int = 0
    fatigue: int = 0
    bleeding: bool = False
    steps: int = 0  # since their turn began


class Body(NamedTuple):
    """What harm acts on, as a value, so that a preview can try every outcome without touching the sheet."""

    bod: int
    wil: int
    damage: int
    fatigue: int
    edge: int
    out: bool = False

    @classmethod
    def of(cls, world: World, actor: Entity) -> "Body":
        """Reads it off a fighter as they are now."""
        sheet = world.get(actor, TwoD6Sheet)
        return cls(sheet.bod, sheet.wil, sheet.damage, sheet.fatigue, sheet.edge, out=not world.is_up(actor))

    @property
    def level(self) -> int:
        """The wound level, which is 0 for the unhurt."""
        return dice.wound_level(self.damage, self.bod)

    @property
    def wound_penalty(self) -> int:
        """The wound levels after the first, each of which hinders skills and movement."""
        return max(0, self.level - 1)

    @property
    def fatal_damage(self) -> int:
        """The total damage at which they die."""
        return dice.DEATH * self.bod

    @property
    def is_dead(self) -> bool:
        """Whether their damage has reached `fatal_damage`."""
        return self.damage >= self.fatal_damage

    @property
    def is_tired(self) -> bool:
        """Whether they have enough fatigue to hinder their skills."""
        return self.fatigue > self.bod + self.wil

    @property
    def most_fatigue(self) -> int:
        """The fatigue at which they collapse."""
        return 2 * (self.bod + self.wil)

    @property
    def knock_out_target(self) -> int:
        """The roll that they need to stay awake."""
        return dice.knock_out_target(self.damage, self.bod, self.wil)

    def hurt(self, amount: int, *, unarmed: bool = False) -> "Body":
        """Returns them after a hit, but before any check. An unarmed blow does only fatigue."""
        if unarmed:
            after = self._replace(fatigue=self.fatigue + amount)
        else:
            after = self._replace(damage=self.damage + amount, fatigue=self.fatigue + 1)
        if after.is_dead or after.fatigue >= self.most_fatigue:
            return after._replace(out=True)
        return after

    def after_failed_check(self) -> "Body":
        """Returns them after failing a knock-out check, which a point of Edge makes good."""
        if self.edge:
            return self._replace(edge=self.edge - 1)
        return self._replace(out=True)

    def after(self, amount: int, *, unarmed: bool) -> Iterator[tuple["Body", float]]:
        """Yields every way that one hit can leave them, with its chance."""
        if not amount:
            yield self, 1.0
            return
        hurt = self.hurt(amount, unarmed=unarmed)
        passes = 1.0 if hurt.out else dice.success(hurt.knock_out_target)
        if passes > 0:
            yield hurt, passes
        if passes < 1:
            yield hurt.after_failed_check(), 1 - passes


def armor_of(world: World, actor: Entity) -> int:
    """Returns what a fighter's armour takes off a hit, or 0 if they have none."""
    armor = world.get(actor, TwoD6Sheet).armor
    return world.content[TwoD6Armor][armor].armor if armor else 0


def skill_terms(world: World, actor: Entity, skill: str) -> Terms:
    """Returns a skill's target number, and what wounds and fatigue add to it."""
    body = Body.of(world, actor)
    return {
        skill: world.get(actor, TwoD6Sheet).targets[skill],
        "wounds": body.wound_penalty,
        "fatigue": 1 if body.is_tired else 0,
    }


def passes_check(world: World, target: int) -> bool:
    """Rolls 2d6, and returns whether they reach the target number."""
    return world.dice("combat").total(2, 6) >= target


def _roll_to_stay_awake(world: World, victim: Entity, body: Body) -> Body:
    if body.out or passes_check(world, body.knock_out_target):
        return body
    body = body.after_failed_check()
    if not body.out:
        world.emit(Befell(victim, "spend", "Edge to stay awake"))
    return body


def _apply(world: World, victim: Entity, body: Body) -> None:
    """Writes a body back to its sheet, and lets the victim fall or die if that is what it says."""
    sheet = world.get(victim, TwoD6Sheet)
    sheet.damage = body.damage
    sheet.fatigue = body.fatigue
    sheet.edge = body.edge
    if body.is_dead and world.get(victim, Actor).state != "dead":
        sheet.bleeding = False
        dying.die(world, victim)
    elif body.out and world.is_up(victim):
        dying.fall(world, victim)


def suffer(world: World, victim: Entity, part: str, amount: int, *, unarmed: bool) -> None:
    """Does one hit's damage, and rolls the checks that it forces: to stay awake, and then against bleeding."""
    world.emit(Hurt(victim, part, amount))
    if not amount:
        return
    before = Body.of(world, victim)
    after = _roll_to_stay_awake(world, victim, before.hurt(amount, unarmed=unarmed))
    _apply(world, victim, after)

    sheet = world.get(victim, TwoD6Sheet)
    if unarmed or after.is_dead or sheet.bleeding:
        return
    knocked_out = after.out and not before.out
    is_serious = knocked_out or amount >= sheet.bod
    if is_serious and not passes_check(world, dice.bleeding_target(sheet.damage, sheet.bod)):
        sheet.bleeding = True
        world.emit(Suffered(victim, "bleeding"))


def bleed(world: World) -> None:
    """Runs once a round. Those who bleed into a new wound level must check to stay awake."""
    for victim, sheet in world.each(TwoD6Sheet):
        if not sheet.bleeding:
            continue
        before = Body.of(world, victim)
        after = before._replace(damage=before.damage + _BLEEDING_DAMAGE)
        if world.is_up(victim):
            world.emit(Bled(victim, _BLEEDING_DAMAGE))
        if after.level > before.level and not after.is_dead:
            after = _roll_to_stay_awake(world, victim, after)
        _apply(world, victim, after)


def aid(world: World, actor: Entity, command: Aid) -> Act:
    """Handles first aid, which stops the bleeding on a medic's check. Worse wounds make it harder."""
    tabletop.require_patient(world, actor, command.patient)
    sheet = world.get(command.patient, TwoD6Sheet)
    target = sum(skill_terms(world, actor, "medic").values()) + dice.modifier(sheet.damage, sheet.bod)

    def run() -> None:
        passed = passes_check(world, target)
        sheet.bleeding = not passed
        world.emit(Treated(actor, command.patient, passed, stanched=passed))

    return Act(tabletop.action_price(world, actor), run, chance=dice.success(target))

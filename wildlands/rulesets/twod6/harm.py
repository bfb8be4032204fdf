"""A `twod6` sheet: wounds, fatigue, knock-outs, bleeding and the medic."""

from collections.abc import Iterator
from typing import NamedTuple

from wildlands.rulesets import tabletop
from wildlands.rulesets.twod6 import dice
from wildlands.sim.commands import Aid
from wildlands.sim.components import Actor, Component, Entity
from wildlands.sim.events import Befell, Bled, Hurt, Suffered, Treated
from wildlands.sim.rows import Terms
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import dying
from wildlands.sim.world import World

_BLEEDS = 2  # a turn


class TwoD6Sheet(Component):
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
    bod: int
    wil: int
    damage: int
    fatigue: int
    edge: int
    out: bool = False

    @classmethod
    def of(cls, world: World, actor: Entity) -> "Body":
        sheet = world.get(actor, TwoD6Sheet)
        return cls(sheet.bod, sheet.wil, sheet.damage, sheet.fatigue, sheet.edge, not world.is_up(actor))

    @property
    def level(self) -> int:
        return dice.wound_level(self.damage, self.bod)

    @property
    def is_dead(self) -> bool:
        return self.damage >= dice.DEATH * self.bod

    @property
    def stamina(self) -> int:
        return self.bod + self.wil

    @property
    def knock_out_target(self) -> int:
        return dice.knock_out_target(self.damage, self.bod, self.wil)

    def hurt(self, amount: int, *, unarmed: bool = False) -> "Body":
        """Before any check."""
        now = self._replace(
            damage=self.damage + amount * (not unarmed), fatigue=self.fatigue + (amount if unarmed else 1)
        )
        return now._replace(out=self.out or now.is_dead or now.fatigue >= 2 * self.stamina)

    def failing(self) -> "Body":
        """After failing a knock-out check."""
        return self._replace(edge=self.edge - 1) if self.edge else self._replace(out=True)

    def after(self, amount: int, *, unarmed: bool) -> Iterator[tuple["Body", float]]:
        """Every way that one hit can leave them."""
        now = self.hurt(amount, unarmed=unarmed) if amount else self
        stays = 1.0 if now.out or not amount else dice.success(now.knock_out_target)
        yield from ((body, chance) for body, chance in ((now, stays), (now.failing(), 1 - stays)) if chance > 0)


def skill_terms(world: World, actor: Entity, skill: str) -> Terms:
    body = Body.of(world, actor)
    hindered = {"wounds": max(0, body.level - 1), "fatigue": int(body.fatigue > body.stamina)}
    return {skill: world.get(actor, TwoD6Sheet).targets[skill]} | hindered


def _passes(world: World, target: int) -> bool:
    return world.dice("combat").total(2, 6) >= target


def _settle(world: World, victim: Entity, now: Body, *, check: bool) -> bool:
    """Rolls the knock-out check, and writes it all down. Returns whether they were knocked out."""
    sheet, was_up = world.get(victim, TwoD6Sheet), world.is_up(victim)
    if check and not now.out and not _passes(world, now.knock_out_target):
        now = now.failing()
        if not now.out:
            world.emit(Befell(victim, "spend", "Edge to stay awake"))
    sheet.damage, sheet.fatigue, sheet.edge = now.damage, now.fatigue, now.edge
    if now.is_dead and world.get(victim, Actor).state != "dead":
        sheet.bleeding = False
        dying.die(world, victim)
    elif now.out and was_up:
        dying.fall(world, victim)
    return now.out and was_up


def suffer(world: World, victim: Entity, part: str, amount: int, *, unarmed: bool) -> None:
    sheet = world.get(victim, TwoD6Sheet)
    world.emit(Hurt(victim, part, amount))
    if not amount:
        return
    now = Body.of(world, victim).hurt(amount, unarmed=unarmed)
    knocked_out = _settle(world, victim, now, check=True)
    at_risk = (knocked_out or amount >= sheet.bod) and not (unarmed or now.is_dead or sheet.bleeding)
    if at_risk and not _passes(world, dice.bleeding_target(sheet.damage, sheet.bod)):
        sheet.bleeding = True
        world.emit(Suffered(victim, "bleeding"))


def bleed(world: World) -> None:
    """Once a round."""
    for victim, sheet in world.each(TwoD6Sheet):
        if sheet.bleeding:
            before = Body.of(world, victim)
            now = before._replace(damage=before.damage + _BLEEDS)
            if world.is_up(victim):
                world.emit(Bled(victim, _BLEEDS))
            _settle(world, victim, now, check=now.level > before.level and not now.is_dead)


def aid(world: World, actor: Entity, command: Aid) -> Act:
    tabletop.require_patient(world, actor, command.patient)
    sheet = world.get(command.patient, TwoD6Sheet)
    target = sum(skill_terms(world, actor, "medic").values()) + dice.modifier(sheet.damage, sheet.bod)

    def run() -> None:
        sheet.bleeding = not _passes(world, target)
        world.emit(Treated(actor, command.patient, not sheet.bleeding, stanched=not sheet.bleeding))

    return Act(tabletop.action(world, actor), run, dice.success(target))

"""A `hotcold` sheet: wounds, shock, luck and first aid."""

from math import fsum
from typing import NamedTuple

from wildlands.rulesets import tabletop
from wildlands.rulesets.hotcold import dice
from wildlands.rulesets.hotcold.definitions import HotArmor, HotTuning, Luck, Skill
from wildlands.sim.commands import Aid
from wildlands.sim.components import ActionPoints, Component, Dying, Entity
from wildlands.sim.events import Befell, Hurt, Treated
from wildlands.sim.rows import Terms
from wildlands.sim.ruleset import Act
from wildlands.sim.systems import dying
from wildlands.sim.world import World

IMPAIRED, DYING, DEAD = 2, 3, 4  # wounds
IMPAIRMENT = -3


class HotSheet(Component):
    stored_as = "HotSheet"
    skills: dict[Skill, int]
    endurance: int
    weapon: str
    armor: str | None
    wounds: int = 0
    shock: int = 0
    unready: bool = False  # their weapon is dropped or jammed


class Condition(NamedTuple):
    wounds: int
    shock: int
    shock_impairs: int
    shock_per_hit: int

    def hit(self, wounds: int) -> "Condition":
        return self._replace(wounds=self.wounds + wounds, shock=self.shock + self.shock_per_hit)

    @property
    def impairments(self) -> int:
        return (self.wounds >= IMPAIRED) + self.shock // self.shock_impairs

    @property
    def is_out(self) -> bool:
        return self.wounds >= DEAD or self.impairments >= 2

    @property
    def spent(self) -> float:
        """The share of their fight that is gone."""
        if self.is_out:
            return 1.0
        return min(0.9, self.wounds / (DYING + 0.5) + self.shock / (3 * self.shock_impairs))


def condition(world: World, actor: Entity) -> Condition:
    sheet = world.get(actor, HotSheet)
    encumbered = sheet.armor is not None and world.content[HotArmor][sheet.armor].encumbers
    return Condition(sheet.wounds, sheet.shock, world.content.tuning(HotTuning).shock_impairs, 1 + encumbered)


def skill_terms(world: World, actor: Entity, skill: Skill) -> Terms:
    impaired = condition(world, actor).impairments > 0
    return {skill.replace("_", " "): world.get(actor, HotSheet).skills[skill], "impaired": IMPAIRMENT * impaired}


def suffer(world: World, victim: Entity, count: int) -> None:
    if count:
        world.emit(Hurt(victim, None, count, unit="wound"))
    _worsen(world, victim, condition(world, victim).hit(count))


def _worsen(world: World, victim: Entity, now: Condition) -> None:
    sheet, before = world.get(victim, HotSheet), condition(world, victim)
    sheet.wounds, sheet.shock = min(DEAD, now.wounds), now.shock
    if now.wounds >= DEAD:
        dying.die(world, victim)
        return
    world.emit(Befell(victim, "take", f"{now.shock - before.shock} shock"))
    if now.is_out:
        dying.fall(world, victim, sheet.endurance if now.wounds == DYING else None)
    elif now.wounds == DYING > before.wounds:
        world.attach(victim, Dying(sheet.endurance))
        world.emit(Befell(victim, "start", "to die"))
    elif now.impairments > before.impairments:
        world.emit(Befell(victim, "become", "impaired"))


def try_luck(world: World, actor: Entity, target: Entity, throw: dice.Throw) -> None:
    """A fluke is bad for the target and a mishap for the attacker, but for a second wind, which is the other's."""
    if not (throw.fluke or throw.mishap):
        return
    tuning = world.content.tuning(HotTuning)
    luck: Luck = world.dice("combat").pick(tuning.flukes if throw.fluke else tuning.mishaps)
    who = target if throw.fluke != (luck == "second_wind") else actor
    if not world.is_up(who):
        return
    sheet, why = world.get(who, HotSheet), "(a fluke)" if throw.fluke else "(a mishap)"
    if luck == "drop":
        sheet.unready = True
        world.emit(Befell(who, "fumble", f"with the weapon {why}"))
    elif luck == "stumble":
        world.get(who, ActionPoints).docked = tuning.stumble
        world.emit(Befell(who, "stumble", why))
    elif luck == "second_wind" and sheet.shock:
        sheet.shock -= 1
        world.emit(Befell(who, "catch", f"a second wind {why}"))
    elif luck == "shock":
        world.emit(Befell(who, "flinch", why))
        _worsen(world, who, condition(world, who)._replace(shock=sheet.shock + 1))


def aid(world: World, actor: Entity, command: Aid) -> Act:
    """It brings the dying back to 2 wounds."""
    patient = command.patient
    tabletop.require_patient(world, actor, patient)
    lead = sum(skill_terms(world, actor, "first_aid").values()) - world.content.tuning(HotTuning).first_aid

    def run() -> None:
        passed = lead + dice.throw(world.dice("combat")).bonus >= 0
        world.emit(Treated(actor, patient, passed, stanched=passed))
        if passed:
            world.detach(patient, Dying)
            world.get(patient, HotSheet).wounds = IMPAIRED

    return Act(tabletop.action(world, actor), run, fsum(dice.wound_odds(lead).values()))

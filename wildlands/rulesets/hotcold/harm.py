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

# The wounds at which each begins.
IMPAIRED = 2
DYING = 3
DEAD = 4

IMPAIRMENT = -3  # on every skill
IMPAIRMENTS_TO_FALL = 2

_MOST_SPENT_WHILE_UP = 0.9  # so that the AI always sees some gain in finishing someone off


class HotSheet(Component):
    """A fighter's skills, gear and wounds."""

    stored_as = "HotSheet"

    skills: dict[Skill, int]
    endurance: int
    weapon: str
    armor: str | None
    wounds: int = 0
    shock: int = 0
    unready: bool = False  # their weapon is dropped or jammed


class Condition(NamedTuple):
    """What harm acts on, as a value, so that a preview can try every outcome without touching the sheet."""

    wounds: int
    shock: int
    shock_impairs: int  # the shock that makes one impairment
    shock_per_hit: int

    def hit(self, wounds: int) -> "Condition":
        """Returns them after a hit, which brings shock even if it does no wounds."""
        return self._replace(wounds=self.wounds + wounds, shock=self.shock + self.shock_per_hit)

    @property
    def impairments(self) -> int:
        """Wounds can impair them once, and shock any number of times."""
        from_wounds = 1 if self.wounds >= IMPAIRED else 0
        return from_wounds + self.shock // self.shock_impairs

    @property
    def is_out(self) -> bool:
        """Whether they are dead or unconscious."""
        return self.wounds >= DEAD or self.impairments >= IMPAIRMENTS_TO_FALL

    @property
    def spent(self) -> float:
        """The share of their fight that is gone, as the AI judges it."""
        if self.is_out:
            return 1.0
        from_wounds = self.wounds / (DYING + 0.5)
        from_shock = self.shock / (3 * self.shock_impairs)
        return min(_MOST_SPENT_WHILE_UP, from_wounds + from_shock)


def condition(world: World, actor: Entity) -> Condition:
    """Returns a fighter's condition now. Armour that encumbers doubles the shock of a hit."""
    sheet = world.get(actor, HotSheet)
    encumbered = sheet.armor is not None and world.content[HotArmor][sheet.armor].encumbers
    shock_impairs = world.content.tuning(HotTuning).shock_impairs
    return Condition(sheet.wounds, sheet.shock, shock_impairs, shock_per_hit=2 if encumbered else 1)


def armor_of(world: World, actor: Entity) -> int:
    """Returns what a fighter's armour adds to their defence, or 0 if they have none."""
    armor = world.get(actor, HotSheet).armor
    return world.content[HotArmor][armor].armor if armor else 0


def skill_terms(world: World, actor: Entity, skill: Skill) -> Terms:
    """Returns a skill's total, and what being impaired takes off it."""
    return {
        skill.replace("_", " "): world.get(actor, HotSheet).skills[skill],
        "impaired": IMPAIRMENT if condition(world, actor).impairments else 0,
    }


def suffer(world: World, victim: Entity, count: int) -> None:
    """Applies a hit that does this many wounds, which may be none."""
    if count:
        world.emit(Hurt(victim, None, count, unit="wound"))
    _worsen(world, victim, condition(world, victim).hit(count))


def _worsen(world: World, victim: Entity, after: Condition) -> None:
    sheet = world.get(victim, HotSheet)
    before = condition(world, victim)
    sheet.wounds = min(DEAD, after.wounds)
    sheet.shock = after.shock
    if after.wounds >= DEAD:
        dying.die(world, victim)
        return

    world.emit(Befell(victim, "take", f"{after.shock - before.shock} shock"))
    is_dying = after.wounds == DYING
    if after.is_out:
        rounds_to_live = sheet.endurance if is_dying else None
        dying.fall(world, victim, rounds_to_live)
    elif is_dying and before.wounds < DYING:
        world.attach(victim, Dying(sheet.endurance))
        world.emit(Befell(victim, "start", "to die"))
    elif after.impairments > before.impairments:
        world.emit(Befell(victim, "become", "impaired"))


def try_luck(world: World, actor: Entity, target: Entity, throw: dice.Throw) -> None:
    """Draws what comes of a fluke, which favours the attacker, or of a mishap, which favours the target."""
    tuning = world.content.tuning(HotTuning)
    if throw.fluke:
        luck = world.dice("combat").pick(tuning.flukes)
        _apply_luck(world, luck, lucky=actor, unlucky=target, cause="(a fluke)")
    elif throw.mishap:
        luck = world.dice("combat").pick(tuning.mishaps)
        _apply_luck(world, luck, lucky=target, unlucky=actor, cause="(a mishap)")


def _apply_luck(world: World, luck: Luck, *, lucky: Entity, unlucky: Entity, cause: str) -> None:
    fighter = lucky if luck == "second_wind" else unlucky
    if not world.is_up(fighter):
        return
    sheet = world.get(fighter, HotSheet)
    match luck:
        case "drop":
            sheet.unready = True
            world.emit(Befell(fighter, "fumble", f"with the weapon {cause}"))
        case "stumble":
            world.get(fighter, ActionPoints).docked = world.content.tuning(HotTuning).stumble
            world.emit(Befell(fighter, "stumble", cause))
        case "second_wind" if sheet.shock:
            sheet.shock -= 1
            world.emit(Befell(fighter, "catch", f"a second wind {cause}"))
        case "shock":
            world.emit(Befell(fighter, "flinch", cause))
            _worsen(world, fighter, condition(world, fighter)._replace(shock=sheet.shock + 1))


def aid(world: World, actor: Entity, command: Aid) -> Act:
    """Handles first aid, which brings the dying back to being only impaired."""
    patient = command.patient
    tabletop.require_patient(world, actor, patient)
    skill = sum(skill_terms(world, actor, "first_aid").values())
    lead = skill - world.content.tuning(HotTuning).first_aid

    def run() -> None:
        passed = lead + dice.throw(world.dice("combat")).bonus >= 0
        world.emit(Treated(actor, patient, passed, stanched=passed))
        if passed:
            world.detach(patient, Dying)
            world.get(patient, HotSheet).wounds = IMPAIRED

    return Act(tabletop.action_price(world, actor), run, chance=fsum(dice.wound_odds(lead).values()))

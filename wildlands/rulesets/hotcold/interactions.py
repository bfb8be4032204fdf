"""`hotcold` attacks that are made with words: a taunt, a trick or a threat."""

from dataclasses import dataclass
from functools import cached_property
from math import fsum
from typing import NamedTuple

from wildlands.rulesets import marks, plans
from wildlands.rulesets.hotcold import dice, harm
from wildlands.rulesets.hotcold.definitions import HotTuning, Skill
from wildlands.rulesets.plans import TablePlan
from wildlands.sim.components import ActionPoints, Entity
from wildlands.sim.events import Befell, Urged
from wildlands.sim.rows import Preview, Row, Terms, percent
from wildlands.sim.world import World

VERBS: dict[Skill, str] = {"taunt": "taunt", "trick": "trick", "threat": "threaten"}  # for each such skill
PER_LEVEL = -2  # on the victim's attacks, for each success level

_SIDE_EFFECTS = {"taunt": "lowers their defence", "trick": "ends their being up", "threat": "slows their move"}
_LEVEL_WORTH = 0.05
_MOST_HELPERS = 2  # friends who are counted on to make use of a taunt


class Totals(NamedTuple):
    """The two sides of one roll, before the dice."""

    attack: Terms
    defence: Terms
    stymied: bool  # the attacker rolls the cold die alone

    @property
    def lead(self) -> int:
        """How far the attack is above the defence."""
        return sum(self.attack.values()) - sum(self.defence.values())


def penalties(world: World, actor: Entity) -> Terms:
    """Returns what the taunts, tricks and threats that a fighter is under take off their attacks."""
    return {name: PER_LEVEL * levels for name, levels in marks.on(world, actor).items() if name in VERBS}


@dataclass
class InteractionPlan(TablePlan):
    """Skill against the same skill. Each success level takes 2 off their attacks until the speaker's next turn."""

    skill: Skill

    @cached_property
    def _totals(self) -> Totals:
        attack = harm.skill_terms(self.world, self.actor, self.skill)
        for name, penalty in penalties(self.world, self.actor).items():
            attack[f"their {name}"] = penalty
        defence = harm.skill_terms(self.world, self.target, self.skill)
        return Totals(plans.without_zeros(attack), plans.without_zeros(defence), stymied=sum(attack.values()) <= 0)

    def _levels(self, wounds: int) -> int:
        """Success gives one level, and one more for each wound that a weapon would have done with that margin."""
        return min(1 + wounds, self.world.content.tuning(HotTuning).most_levels)

    def _level_odds(self) -> dict[int, float]:
        chances: dict[int, float] = {}
        for wounds, chance in dice.wound_odds(self._totals.lead, stymied=self._totals.stymied).items():
            levels = self._levels(wounds)
            chances[levels] = chances.get(levels, 0) + chance
        return chances

    def chance(self) -> float:
        """Returns the chance of at least one success level."""
        return plans.total_chance(self._level_odds().values())

    def worth(self) -> float:
        """It is worth nothing against someone who is rattled already. A taunt also opens them up to friends."""
        if penalties(self.world, self.target):
            return 0.0
        helpers = 0
        if self.skill == "taunt":
            helpers = min(_MOST_HELPERS, len(self.world.friends_of(self.actor)))
        mean_levels = fsum(levels * chance for levels, chance in self._level_odds().items())
        return _LEVEL_WORTH * (1 + helpers) * mean_levels

    def preview(self) -> Preview:
        """Shows the chance of each penalty, and what else this skill does."""
        notes = []
        for levels, chance in self._level_odds().items():
            notes.append(Row(f"{PER_LEVEL * levels} to their attacks", percent(chance)))
        notes.append(Row("also", _SIDE_EFFECTS[self.skill]))
        return plans.feat_preview(self.skill, self.chance(), self._totals.attack, self._totals.defence, notes)

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls it. A fluke or a mishap counts whether it works or not."""
        world = self.world
        throw = dice.throw(world.dice("combat"), hot=not self._totals.stymied)
        wounds = dice.wounds(self._totals.lead + throw.bonus)
        world.emit(Urged(self.actor, self.target, VERBS[self.skill], self.skill, self.chance(), wounds is not None))
        if wounds is not None:
            self._take_effect(self._levels(wounds))
        harm.try_luck(world, self.actor, self.target, throw)

    def _take_effect(self, levels: int) -> None:
        world = self.world
        marks.lay(world, self.actor, self.target, self.skill, levels)
        world.emit(Befell(self.target, "lose", f"{-PER_LEVEL * levels} from attacks"))
        if self.skill == "trick":
            marks.remove(world, self.target, "up")
        elif self.skill == "threat":
            world.get(self.target, ActionPoints).docked = world.content.tuning(HotTuning).stumble

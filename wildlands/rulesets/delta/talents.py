"""What a psion or a hacker can do to an enemy: mark them, jam their shield, or hijack a drone."""

from dataclasses import dataclass

from wildlands.rulesets import marks, plans, tabletop
from wildlands.rulesets.delta import dice
from wildlands.rulesets.delta.definitions import DeltaTuning
from wildlands.rulesets.delta.dice import Die, Volley
from wildlands.rulesets.delta.sheet import DeltaSheet, screen_of
from wildlands.rulesets.plans import TablePlan
from wildlands.sim.commands import Feat
from wildlands.sim.components import Actor, Entity
from wildlands.sim.events import Befell, Urged, Wavered
from wildlands.sim.rows import Preview, Row, Terms
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World

_VERBS = {"mark": "reach for {}'s mind", "jam shield": "hack {}'s shield", "hijack": "hack"}
_EFFECTS = {
    "mark": "your side rolls at an advantage",
    "jam shield": "it does not recharge",
    "hijack": "it changes sides",
}

_MARK_WORTH = 0.08  # for each friend who can use it
_JAM_WORTH = 0.03  # for each friend, and each point of charge that is denied
_HIJACK_WORTH = 1.5  # an enemy fewer, and a friend more
_MOST_HELPERS = 3


def feats(world: World, actor: Entity, target: Entity) -> list[Feat]:
    """Returns what the actor's talent could do to this target, at any distance."""
    talent = world.get(actor, DeltaSheet).talent
    victim = world.get(target, DeltaSheet)
    offered = []
    if talent == "psion":
        offered.append(Feat(target, "mark"))
    elif talent == "hacker":
        if victim.charge and screen_of(world, target).recharge:
            offered.append(Feat(target, "jam shield"))
        if victim.drone:
            offered.append(Feat(target, "hijack"))
    return offered


@dataclass
class FeatPlan(TablePlan):
    """It works if a d12 and the bonus beat the die that resists. Armour and cover are no help."""

    name: str

    def _bonus_terms(self) -> Terms:
        world = self.world
        gap = world.get(self.actor, DeltaSheet).skill - world.get(self.target, DeltaSheet).evasion
        terms = {f"skill gap of {gap}": dice.bonus(gap)}
        if self.name == "hijack":
            terms["its locks"] = -world.content.tuning(DeltaTuning).hijack
        return plans.without_zeros(terms)

    def _volley(self) -> Volley:
        edge = 1 if "foresight" in marks.on(self.world, self.actor) else 0
        resistance = Die(self.world.content.tuning(DeltaTuning).resistance)
        return Volley(Die(12, edge), sum(self._bonus_terms().values()), resistance, shots=1)

    def chance(self) -> float:
        """It is rolled as a volley of one shot, so the mean of its hits is its chance."""
        return dice.mean_hits(self._volley())

    def worth(self) -> float:
        """A mark or a jam is of use only to friends, and is not tried on a target who bears any mark already."""
        return self.chance() * self._worth_of_success()

    def _worth_of_success(self) -> float:
        world = self.world
        if self.name == "hijack":
            return _HIJACK_WORTH
        if marks.on(world, self.target):
            return 0.0
        helpers = min(_MOST_HELPERS, len(world.friends_of(self.actor)))
        if self.name == "mark":
            return _MARK_WORTH * helpers
        screen = screen_of(world, self.target)
        denied = min(screen.recharge, screen.size - world.get(self.target, DeltaSheet).charge)
        return _JAM_WORTH * denied * helpers

    def preview(self) -> Preview:
        """Shows the two dice, and what comes of success."""
        volley = self._volley()
        notes = [
            Row("you roll", str(volley.die)),
            Row("to beat", str(volley.evasion)),
            Row("then", _EFFECTS[self.name]),
        ]
        return plans.feat_preview(self.name, self.chance(), ours=self._bonus_terms(), theirs={}, notes=notes)

    def resolve(self, *, reaction: bool = False) -> None:
        """Rolls it. A hijack is for good, and the others last until the actor's next turn."""
        world = self.world
        volley = self._volley()
        roll = volley.die.roll(world.dice("combat"))
        resistance = volley.evasion.roll(world.dice("combat"))
        passed = volley.hits(roll, resistance) > 0
        world.emit(Urged(self.actor, self.target, _VERBS[self.name], self.name, self.chance(), passed))
        if not passed:
            return
        if self.name == "hijack":
            self._take_over()
        elif self.name == "mark":
            marks.lay(world, self.actor, self.target, "marked")
            world.emit(Befell(self.target, "stand", "marked"))
        else:
            marks.lay(world, self.actor, self.target, "jammed")
            world.emit(Befell(self.target, "stop", "recharging"))

    def _take_over(self) -> None:
        world = self.world
        drone = world.get(self.target, Actor)
        drone.side = world.get(self.actor, Actor).side
        drone.ai = world.content.tuning(DeltaTuning).orders["attack"]
        detection.reconsider(world)
        world.emit(Wavered(self.target, "recruited"))


def plan(world: World, actor: Entity, command: Feat) -> FeatPlan:
    """Plans a feat. Raises `Refused` if the actor cannot do it to that target, or is too far off."""
    target = command.target
    if command not in feats(world, actor, target):
        raise Refused("You cannot do that to them.")
    reach = world.content.tuning(DeltaTuning).talent_range
    if plans.distance_between(world, actor, target) > reach:
        raise Refused(f"They must be within {reach} tiles.")
    return FeatPlan(world, actor, target, tabletop.action_price(world, actor), noise=0, name=command.name)

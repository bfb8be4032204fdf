"""Verbs that give statuses and take them away."""

from collections.abc import Mapping
from math import fsum

from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.effects.verbs.spirit import AP_WORTH
from wildlands.combat.effects.verbs.verb import OnPerson
from wildlands.combat.wounds import bleeding
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.modifier import Modifier
from wildlands.content.effects.statuses import Status
from wildlands.core.grammar import counted
from wildlands.core.grid.sight import SIGHT
from wildlands.sim.components import Entity
from wildlands.sim.world import World

# What the AI takes each to be worth in one round, as a share of one person's fight.
_DIE_WORTH = 0.015
_FORBIDDEN_WORTH = 0.12
_LEAST_WORTH = 0.03  # of a status whose use the AI cannot work out
_ROUNDS_THAT_MATTER = 4
_ATTACKS_A_TURN = 2
_MARK_DICE = 2  # a die for attackers is rolled by several of them
_WORTH_MENDING = 8  # HP of fresh wounds
_COVER_DICE = 3  # that a target's cover is likely to be worth
_PAIN_DICE = 2  # that wounds are likely to cost


def modifier_harm(modifier: Modifier) -> float:
    """Roughly the share of its holder's fight that a round of it costs. It is negative if it helps them."""
    offence = modifier.attack + modifier.shots + modifier.pl + modifier.dl + modifier.pierce
    defence = modifier.defence + modifier.absorb + modifier.mend - _MARK_DICE * modifier.attackers
    dice = sum(modifier.dice.values()) + offence + defence
    if modifier.ignores_cover:
        dice += _COVER_DICE
    if modifier.painless:
        dice += _PAIN_DICE
    points = modifier.ap + modifier.glide - modifier.step - _ATTACKS_A_TURN * (modifier.attack_ap + modifier.shot_ap)
    blindness = 1 - (modifier.sight or SIGHT) / SIGHT
    safety = modifier.slips + 1 - (modifier.hidden_beyond or SIGHT) / SIGHT
    hindrance = len(modifier.forbids) + blindness - safety
    return _FORBIDDEN_WORTH * hindrance - _DIE_WORTH * dice - AP_WORTH * points


def _is_care_for_no_wound(world: World, status: Status, person: Entity) -> bool:
    """Whether all that a status does is stop blood or close wounds, and the person has no need of it."""
    used = {field for modifier in status.all_modifiers for field in modifier.model_fields_set}
    if not used or not used <= {"clots", "mend"} or status.on_turn:
        return False
    if "clots" in used and bleeding.is_bleeding(world, person):
        return False
    return "mend" not in used or sum(world.get(person, Body).untreated) < _WORTH_MENDING


class _OnStatus(OnPerson):
    def __init__(self, verbs: Mapping[str, OnPerson]) -> None:
        self._verbs = verbs

    def _harm_each_round(self, occasion: Occasion, status: Status, person: Entity) -> float:
        """What a round of the status costs its holder. It is never nothing, and `helpful` gives its sign."""
        on_them = Occasion.on(occasion.world, status.name, person, person)
        ticks = [effect for effect in status.on_turn if effect.verb in self._verbs and not effect.radius]
        harms = [effect.chance * self._verbs[effect.verb].value(on_them, effect, person) for effect in ticks]
        if status.pins:
            harms.append(AP_WORTH)
        harm = fsum([*harms, *map(modifier_harm, status.all_modifiers)])
        return min(harm, -_LEAST_WORTH) if status.helpful else max(harm, _LEAST_WORTH)

    def _rounds_that_matter(self, rounds: int | None) -> int:
        return _ROUNDS_THAT_MATTER if rounds is None else min(max(1, rounds), _ROUNDS_THAT_MATTER)


class GiveStatus(_OnStatus):
    """Gives a status, or another dose of it."""

    def _status(self, content: Content, effect: Effect) -> tuple[Status, int | None]:
        status = content[Status][effect.status or ""]
        return status, status.rounds if effect.rounds is None else effect.rounds

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        status, _ = self._status(occasion.world.content, effect)
        return statuses.can_take(occasion.world, person, status)

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        status, rounds = self._status(occasion.world.content, effect)
        statuses.give(occasion.world, person, status, rounds, effect.stacks, occasion.part)

    def describe(self, content: Content, effect: Effect) -> str:
        status, rounds = self._status(content, effect)
        name = f"{status.name} x{effect.stacks}" if effect.stacks > 1 else status.name
        return f"{name} for {counted(rounds, 'round')}" if rounds else name

    def interrupts(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        status, _ = self._status(occasion.world.content, effect)
        return status.pins or any("attack" in modifier.forbids for modifier in status.all_modifiers)

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        if not occasion.world.is_up(person):
            return 0.0
        status, rounds = self._status(occasion.world.content, effect)
        if _is_care_for_no_wound(occasion.world, status, person):
            return 0.0
        gained = self._rounds_that_matter(rounds)
        active = statuses.find(occasion.world, person, status.id)
        if active and (status.stacking != "stack" or active.stacks >= status.most_stacks):
            gained = max(0, gained - self._rounds_that_matter(active.rounds))
        return max(-1.0, min(1.0, gained * effect.stacks * self._harm_each_round(occasion, status, person)))


class Cure(_OnStatus):
    """Ends statuses."""

    def can_affect(self, occasion: Occasion, effect: Effect, person: Entity) -> bool:
        return any(statuses.find(occasion.world, person, id) for id in effect.cure or ())

    def apply(self, occasion: Occasion, effect: Effect, person: Entity) -> None:
        for id in effect.cure or ():
            statuses.end(occasion.world, person, id)

    def describe(self, content: Content, effect: Effect) -> str:
        return "ends " + ", ".join(content[Status][id].name for id in effect.cure or ())

    def value(self, occasion: Occasion, effect: Effect, person: Entity) -> float:
        harms = []
        for active in statuses.of(occasion.world, person):
            if active.id in (effect.cure or ()):
                each_round = self._harm_each_round(occasion, occasion.world.content[Status][active.id], person)
                harms.append(each_round * active.stacks * self._rounds_that_matter(active.rounds))
        return -min(1.0, fsum(harms))

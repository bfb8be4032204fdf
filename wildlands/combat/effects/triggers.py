"""Sets off triggers: after hits, wounds and deaths, on each step, and as each turn begins.

An attack is never interrupted by a trigger. It is rolled to its end, with its `on_hit`, and `respond` then reads its
events. What those triggers do makes more events, which are read in their turn. Such a chain stops
after `LONGEST_CHAIN` links.
"""

from wildlands.combat.effects import abilities, holdings, resolution, statuses
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.ground import bursts, gas
from wildlands.content.effects.effect import Effect, Effects
from wildlands.content.effects.holders import Trigger, effects_of
from wildlands.content.effects.statuses import Status
from wildlands.core.grid.points import Point
from wildlands.sim.components import Actor, Entity, Statuses
from wildlands.sim.events import (
    Afflicted,
    Attacked,
    Bled,
    Broke,
    Died,
    Event,
    Fell,
    Handled,
    Hurt,
    Moved,
    Noticed,
    StruckWith,
    TookStance,
    UsedAbility,
    Watched,
    WentOff,
)
from wildlands.sim.systems import dying
from wildlands.sim.world import World

LONGEST_CHAIN = 5
_SET_NOTHING_OFF = (Moved, TookStance, Watched, Noticed)  # Most acts make only these.


def fire(world: World, person: Entity, trigger: Trigger, other: Entity | None = None) -> None:
    """Sets off one trigger of everything that a person has, on that person."""
    for holding, effects in holdings.triggers(world, person).get(trigger, ()):
        repeats = holding.stacks if trigger == "on_turn" else 1
        for _ in range(repeats):
            resolution.apply(Occasion.on(world, holding.name, person, person, other), effects)


def strike_effects(
    world: World, attacker: Entity, struck_with: StruckWith, trigger: Trigger
) -> list[tuple[str, Effects]]:
    """The effects of one trigger of an attack, each with its name: of what it was made with, and of the attacker."""
    entries = [world.content.tables[kind][id] for kind, id in struck_with]
    found = [(getattr(entry, "name", ""), effects_of(entry, trigger)) for entry in entries]
    own = holdings.triggers(world, attacker).get(trigger, ())
    found += [(holding.name, effects) for holding, effects in own if not holding.is_weapon]
    return [(name, effects) for name, effects in found if effects]


def waits_for_the_act(effect: Effect) -> bool:
    """Whether an effect of a hit is set off here, and not by the attack itself. A further attack is, to bound it."""
    return effect.verb in ("attack", "volley")


def respond(world: World) -> None:
    """Sets off the triggers of every event that has not been answered yet."""
    for _ in range(LONGEST_CHAIN):
        events = world.unanswered_events()
        if all(isinstance(event, _SET_NOTHING_OFF) for event in events):
            return
        _Link(world).answer(events)
    # The chain ends here. The dead still get their last word, since nobody dies twice.
    # So does a row of drums, as long as no tile bursts for a second time.
    burst: set[Point] = set()
    while events := world.unanswered_events():
        broken = {event.point: event for event in events if isinstance(event, Broke) and event.point not in burst}
        burst.update(broken)
        _Link(world).answer([*(event for event in events if isinstance(event, Died)), *broken.values()])


class _Link:
    """Reads one run of events. A wound or a fall is put down to the attack or the ability that came last before it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._attacker: Entity | None = None
        self._struck_with: StruckWith = ()
        self._use: UsedAbility | None = None  # the latest, whose user's attacks are made by it
        self._hurt: set[Entity] = set()  # by this attack, which sets `on_hurt` off once however many rounds land

    def answer(self, events: list[Event]) -> None:
        self._answer_each(events)
        for event in events:
            if isinstance(event, Handled) and event.act == "reload":
                fire(self._world, event.actor, "on_reload")
        _after_own_attacks(self._world, [event for event in events if isinstance(event, Attacked)])

    def _answer_each(self, events: list[Event]) -> None:
        for event in events:
            gas.answer(self._world, event)
            if isinstance(event, Attacked):
                self._after_attack(event)
            elif isinstance(event, Hurt):
                self._after_wound(event)
            elif isinstance(event, Fell | Died):
                self._after_fall(event)
            elif isinstance(event, Broke):
                bursts.set_off(self._world, event)
            elif isinstance(event, UsedAbility):
                self._use = event
                self._blame(event.actor)
            elif isinstance(event, WentOff | Bled):
                self._blame(None)
            elif isinstance(event, Afflicted):
                self._blame(event.by)

    def _blame(self, attacker: Entity | None, struck_with: StruckWith = ()) -> None:
        self._attacker = attacker
        self._struck_with = struck_with
        self._hurt = set()

    def _after_attack(self, attack: Attacked) -> None:
        struck_with = attack.struck_with
        if self._use and self._use.actor == attack.actor and not attack.reaction:
            struck_with = (*struck_with, ("ability", self._use.ability))
        self._blame(attack.actor, struck_with)
        if attack.result == "hit":
            for name, effects in strike_effects(self._world, attack.actor, struck_with, "on_hit"):
                if waiting := [effect for effect in effects if waits_for_the_act(effect)]:
                    occasion = Occasion.on(self._world, name, attack.actor, attack.target, attack.target)
                    resolution.apply(occasion, waiting)

    def _after_wound(self, wound: Hurt) -> None:
        if wound.damage and wound.actor not in self._hurt and self._world.is_up(wound.actor):
            self._hurt.add(wound.actor)
            fire(self._world, wound.actor, "on_hurt", self._attacker)

    def _after_fall(self, fall: Fell | Died) -> None:
        world, victim, killer = self._world, fall.actor, self._attacker
        was_up = isinstance(fall, Fell) or fall.was_up
        if was_up and killer is not None and world.is_up(killer) and world.hostile(killer, victim):
            for name, effects in strike_effects(world, killer, self._struck_with, "on_kill"):
                resolution.apply(Occasion.on(world, name, killer, killer, victim), effects)
        if isinstance(fall, Died):
            fire(world, victim, "on_death", killer)
            world.detach(victim, Statuses)
            return
        is_lying_there = fall.dying and world.get(victim, Actor).state != "dead"
        if is_lying_there and "on_death" in holdings.triggers(world, victim):
            dying.die(world, victim)


def _after_own_attacks(world: World, attacks: list[Attacked]) -> None:
    """Sets off `on_attack` and `on_miss`, once for each attacker, however many blows or targets there were.

    A reaction sets off neither. One could change the odds of the next, and the danger preview would not be exact.
    """
    by_attacker: dict[Entity, list[Attacked]] = {}
    for attack in attacks:
        if not (attack.reaction or attack.counter or attack.result == "jammed"):
            by_attacker.setdefault(attack.actor, []).append(attack)
    for attacker, made in by_attacker.items():
        missed = all(attack.result != "hit" for attack in made)
        set_off: tuple[Trigger, ...] = ("on_attack", "on_miss") if missed else ("on_attack",)
        for trigger in set_off:
            if attacker not in world or not world.is_up(attacker):
                break
            for name, effects in strike_effects(world, attacker, made[0].struck_with, trigger):
                resolution.apply(Occasion.on(world, name, attacker, attacker, made[0].target), effects)


def after_step(world: World, walker: Entity) -> None:
    """The tile that someone has come to acts on them, and then their own `on_step` does, and then any ambush."""
    tile = world.terrain.tile(world.where(walker))
    if tile.on_step:
        resolution.apply(Occasion.on(world, tile.name, walker, walker), tile.on_step)
    fire(world, walker, "on_step")
    abilities.trip(world, walker)


def end_spent_statuses(world: World, person: Entity) -> None:
    """Ends the statuses that have no rounds left, and sets off their `on_end`."""
    for active in list(statuses.of(world, person)):
        if active.rounds == 0:
            _run_out(world, person, world.content[Status][active.id])


def pass_a_round(world: World, person: Entity) -> None:
    """One round of someone's statuses and `on_turn` triggers, and of the tile that they are on."""
    counting = [active for active in statuses.of(world, person) if active.rounds]
    fire(world, person, "on_turn")
    for active in counting:
        active.rounds = max(0, (active.rounds or 0) - 1)
    tile = world.terrain.tile(world.where(person))
    if tile.on_turn:
        resolution.apply(Occasion.on(world, tile.name, person, person), tile.on_turn)


def _run_out(world: World, person: Entity, status: Status) -> None:
    statuses.end(world, person, status.id)
    resolution.apply(Occasion.on(world, status.name, person, person), status.on_end)


def between_turns(world: World) -> None:
    """Once a round, for everyone who has no turn coming: the fallen, and all who are at peace."""
    for person, actor in list(world.each(Actor)):
        has_a_turn = world.clock.fighting and actor.state == "up"
        if has_a_turn or actor.state in ("dead", "gone"):
            continue
        if not world.clock.fighting:
            statuses.cure_by(world, person, "peace")
        end_spent_statuses(world, person)
        pass_a_round(world, person)

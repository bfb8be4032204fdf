"""Whose turn it is: rounds in a fight, and one shared pace outside it."""

from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Follower
from wildlands.sim.events import FightBegan, FightEnded, RoundBegan
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import action_points, alarm, detection
from wildlands.sim.world import World


def current(world: World) -> Entity | None:
    clock = world.clock
    return clock.order[clock.turn] if clock.turn < len(clock.order) else None


def start(world: World, first: Entity | None = None) -> None:
    """Sets a world going once everyone is in place. If there is a fight, `first` moves before any roll."""
    ready = _alert(world)
    detection.look_around(world)
    if _is_fight(world):
        _begin_fight(world, ready, first)
    else:
        _begin_peace(world)


def advance(world: World, actor: Entity, price: Price, *, ended: bool) -> None:
    """Moves the clock on after an act."""
    clock = world.clock
    if not ended and _switch(world):
        return
    if world.is_up(actor) and action_points.is_free(world, actor):
        spent = max(1, price.points)
        action_points.keep_pace(world, spent)
        clock.ticks += spent
    elif not ended and world.is_up(actor) and not action_points.is_spent(world, actor):
        return
    _end_turn(world, actor)
    _pass_turn(world)


def _end_turn(world: World, actor: Entity) -> None:
    if world.clock.fighting and world.is_up(actor):
        alarm.call_out(world, actor)
        # Only those who expect trouble hold AP for it.
        if (
            world.get(actor, Awareness).alertness not in ("searching", "alert")
            and not world.get(actor, ActionPoints).watch
        ):
            action_points.empty(world, actor)
    elif _has_nothing_to_do(world, actor):
        action_points.empty(world, actor)


def _has_nothing_to_do(world: World, actor: Entity) -> bool:
    """At peace, such a one thinks once a round and not after each of the player's steps. Most of a town is such."""
    intent = world.get(actor, AiMemory)
    if intent.path or intent.patrol or world.get(actor, Actor).controlled:
        return False
    return world.get(actor, Awareness).alertness in ("asleep", "unaware") and not world.find(actor, Follower)


def _sits_out(world: World, actor: Entity) -> bool:
    """Only while the player is up, for it is the player's acts that bring the next round."""
    if world.get(actor, ActionPoints).points >= world.tuning.round_points or not _has_nothing_to_do(world, actor):
        return False
    return world.is_up(first := world.clock.order[0]) and world.get(first, Actor).controlled


def idle(world: World) -> None:
    """Lets a round go by when nobody is up. The fallen may yet die, or come round."""
    _come_round(world)
    start(world)


def _is_fight(world: World) -> bool:
    return world.setting.staged or any(mind.contacts for _, mind in world.each(Awareness))


def _switch(world: World) -> bool:
    """Goes into rounds, or out of them, if what people know calls for it."""
    if world.clock.fighting == _is_fight(world):
        return False
    if world.clock.fighting:
        world.emit(FightEnded())
        _begin_peace(world)
    else:
        _begin_fight(world, _alert(world))
    return True


def _present(world: World) -> list[Entity]:
    return [entity for entity, actor in world.each(Actor) if actor.state in ("up", "down", "bound")]


def _alert(world: World) -> list[Entity]:
    return [entity for entity in _present(world) if detection.is_aware(world, entity)]


def _begin_fight(world: World, ready: list[Entity], first: Entity | None = None) -> None:
    dice = world.dice("order")
    # The alert go before the surprised. Ties go by lot: by id, the side listed first would win more often.
    rolls = {e: (e == first, e in ready, world.rules.initiative(world, e), dice.fraction()) for e in _present(world)}
    world.clock.fighting = True
    _hand_over(world)
    world.emit(FightBegan())
    _line_up(world, sorted(rolls, key=rolls.__getitem__, reverse=True))


def _begin_peace(world: World) -> None:
    world.clock.fighting = False
    _hand_over(world)
    _line_up(world, sorted(_present(world), key=lambda entity: not world.get(entity, Actor).controlled))


def _hand_over(world: World) -> None:
    """Followers take orders only in a fight. At peace they keep up by themselves."""
    for entity, follower in world.each(Follower):
        world.get(entity, Actor).controlled = follower.commanded and world.clock.fighting


def resume(world: World) -> None:
    """After something outside the simulation has changed who is here, or who is an enemy."""
    clock, now = world.clock, current(world)
    detection.reconsider(world)
    if not _switch(world):
        _hand_over(world)
        present = _present(world)
        before = [entity for entity in clock.order[: clock.turn] if entity in present]
        clock.order = [entity for entity in dict.fromkeys((*clock.order, *present)) if entity in present]
        clock.turn = len(before)
        if now is None or not world.is_up(now):
            clock.turn -= 1
            _pass_turn(world)


def _line_up(world: World, order: list[Entity]) -> None:
    for entity in order:
        if not (world.clock.fighting and world.get(entity, ActionPoints).watch):
            action_points.empty(world, entity)
    world.clock.order, world.clock.turn, world.clock.ticks = order, -1, 0
    _pass_turn(world)


def _pass_turn(world: World) -> None:
    clock = world.clock
    while True:
        clock.turn += 1
        if clock.turn >= len(clock.order):
            if not any(map(world.is_up, clock.order)):
                return
            _come_round(world)
            if _switch(world):
                return
            clock.turn = -1
        elif world.is_up(actor := clock.order[clock.turn]):
            if clock.fighting:
                action_points.refill(world, actor)
                if not world.is_up(actor):
                    continue  # caught by their own fuse
                alarm.call_out(world, actor)
            elif _sits_out(world, actor):
                continue
            return


def _come_round(world: World) -> None:
    clock = world.clock
    if clock.fighting or not any(actor.controlled and actor.state == "up" for _, actor in world.each(Actor)):
        clock.ticks = world.tuning.round_points
    while clock.ticks >= world.tuning.round_points:
        clock.ticks -= world.tuning.round_points
        clock.round += 1
        world.run_systems()
    if clock.fighting:
        world.emit(RoundBegan(clock.round))

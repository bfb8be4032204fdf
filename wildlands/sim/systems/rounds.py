"""Whose turn it is: rounds in a fight, and one shared pace outside it."""

from wildlands.sim.components import ActionPoints, Actor, AiMemory, Awareness, Entity, Follower
from wildlands.sim.events import FightBegan, FightEnded, RoundBegan
from wildlands.sim.party import standing_orders, together
from wildlands.sim.ruleset import Price
from wildlands.sim.systems import action_points, alarm, detection
from wildlands.sim.world import World


def current(world: World) -> Entity | None:
    """Whose turn it is. None if nobody is up."""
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
    if not ended and _switch_mode(world):
        return
    if world.is_up(actor) and action_points.is_free(world, actor):
        spent = max(1, price.points)
        action_points.keep_pace(world, spent)
        clock.ticks += spent
    elif not ended and world.is_up(actor) and not action_points.is_spent(world, actor):
        return
    _end_turn(world, actor)
    _pass_turn(world)


def pause(world: World, reordered: list[Entity]) -> None:
    """Puts the rest of the present turn off. `reordered` is a new order for it and for the turns just after it."""
    clock = world.clock
    actor = clock.order[clock.turn]
    alarm.call_out(world, actor)
    clock.paused.append(actor)
    clock.order[clock.turn : clock.turn + len(reordered)] = reordered
    clock.turn -= 1
    _pass_turn(world)


def _end_turn(world: World, actor: Entity) -> None:
    if world.clock.fighting and world.is_up(actor):
        alarm.call_out(world, actor)
        # Only those who expect trouble hold AP for it.
        expects_trouble = world.get(actor, Awareness).alertness in ("searching", "alert")
        if not expects_trouble and not world.get(actor, ActionPoints).watch:
            action_points.empty(world, actor)
    elif _has_nothing_to_do(world, actor):
        action_points.empty(world, actor)


def _has_nothing_to_do(world: World, actor: Entity) -> bool:
    """Most people in a town are idle. They think once a round, and not after each of the player's steps."""
    memory = world.get(actor, AiMemory)
    if memory.path or memory.patrol or world.get(actor, Actor).controlled:
        return False
    return world.get(actor, Awareness).alertness in ("asleep", "unaware") and not world.find(actor, Follower)


def _sits_out(world: World, actor: Entity) -> bool:
    """The idle are skipped only while the player is up, since it is the player's acts that bring the next round."""
    if world.get(actor, ActionPoints).points >= world.tuning.round_points or not _has_nothing_to_do(world, actor):
        return False
    first = world.clock.order[0]
    return world.is_up(first) and world.get(first, Actor).controlled


def idle(world: World) -> None:
    """Lets a round go by when nobody is up. The fallen may yet die, or come round."""
    _end_round(world)
    start(world)


def _is_fight(world: World) -> bool:
    return world.setting.staged or any(awareness.contacts for _, awareness in world.each(Awareness))


def _switch_mode(world: World) -> bool:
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

    def precedence(entity: Entity) -> tuple[bool, bool, int, float]:
        # The alert go before the surprised. Ties go by lot: by id, the side listed first would win more often.
        return entity == first, entity in ready, world.rules.initiative(world, entity), dice.fraction()

    order = sorted(_present(world), key=precedence, reverse=True)
    world.clock.fighting = True
    _assign_followers(world)
    together.enter_rounds(world, order)
    standing_orders.spring_ambushes(world)
    world.emit(FightBegan())
    _line_up(world, order)


def _begin_peace(world: World) -> None:
    world.clock.fighting = False
    _assign_followers(world)
    together.leave_rounds(world)
    _line_up(world, sorted(_present(world), key=lambda entity: not world.get(entity, Actor).controlled))


def _assign_followers(world: World) -> None:
    """Followers take orders only in a fight. At peace they keep up by themselves."""
    for entity, follower in world.each(Follower):
        world.get(entity, Actor).controlled = follower.commanded and world.clock.fighting


def resume(world: World) -> None:
    """Carries on after something outside the simulation has changed who is here, or who is an enemy."""
    clock = world.clock
    acting = current(world)
    detection.reconsider(world)
    if _switch_mode(world):
        return
    _assign_followers(world)
    present = _present(world)
    have_acted = [entity for entity in clock.order[: clock.turn] if entity in present]
    stayed = [entity for entity in clock.order if entity in present]
    arrived = [entity for entity in present if entity not in stayed]
    clock.order = stayed + arrived
    clock.turn = len(have_acted)
    if acting is None or not world.is_up(acting):
        clock.turn -= 1
        _pass_turn(world)


def _line_up(world: World, order: list[Entity]) -> None:
    clock = world.clock
    for entity in order:
        keeps_watch = clock.fighting and world.get(entity, ActionPoints).watch
        if not keeps_watch:
            action_points.empty(world, entity)
    clock.order = order
    clock.turn = -1
    clock.ticks = 0
    clock.paused = []
    _pass_turn(world)


def _pass_turn(world: World) -> None:
    """Goes on down the order, and into the next round, until it finds someone who can act."""
    clock = world.clock
    while True:
        clock.turn += 1
        if clock.turn < len(clock.order):
            if _begin_turn(world, clock.order[clock.turn]):
                return
            continue
        if not any(map(world.is_up, clock.order)):
            return
        _end_round(world)
        if _switch_mode(world):
            return
        clock.turn = -1


def _begin_turn(world: World, actor: Entity) -> bool:
    """Returns False if their turn is skipped."""
    if not world.is_up(actor):
        return False
    if not world.clock.fighting:
        return not _sits_out(world, actor)
    if actor in world.clock.paused:
        world.clock.paused.remove(actor)
        return not action_points.is_spent(world, actor)
    action_points.refill(world, actor)
    if not world.is_up(actor):
        return False  # caught by their own fuse
    alarm.call_out(world, actor)
    return True


def _end_round(world: World) -> None:
    clock = world.clock
    clock.paused.clear()
    if clock.fighting or not any(actor.controlled and actor.state == "up" for _, actor in world.each(Actor)):
        clock.ticks = world.tuning.round_points
    while clock.ticks >= world.tuning.round_points:
        clock.ticks -= world.tuning.round_points
        clock.round += 1
        world.run_systems()
    if clock.fighting:
        world.emit(RoundBegan(clock.round))

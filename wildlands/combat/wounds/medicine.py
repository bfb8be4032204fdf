"""First aid, rest and surgery."""

from math import ceil

from wildlands.combat.character.sheet import Body, Sheet, pool
from wildlands.combat.tuning import StenTuning
from wildlands.content.kinds.gear import Supply
from wildlands.core import check, odds
from wildlands.core.body import HEAD, TORSO
from wildlands.core.check import Pool
from wildlands.core.dice import Dice
from wildlands.core.grid.points import distance
from wildlands.sim import kit as kits
from wildlands.sim.commands import Aid
from wildlands.sim.components import Actor, Dying, Entity, Follower, Item, Kit
from wildlands.sim.events import Treated
from wildlands.sim.ruleset import Act, Refused
from wildlands.sim.systems import dying
from wildlands.sim.world import World


def aid(world: World, medic: Entity, command: Aid) -> Act:
    """A Combat Medic check. It stops bleeding and dying; with a dressing, it also mends some fresh damage."""
    patient, body = command.patient, world.find(command.patient, Body)
    if body is None or distance(world.where(medic), world.where(patient)) > 1:
        raise Refused("There is nobody within reach to treat.")
    if world.get(patient, Actor).state in ("dead", "gone"):
        raise Refused("It is too late for that.")
    urgent = needs_aid(world, patient)
    dressing = _dressing(world, medic, body)
    if not urgent and not any(_treatable(body)):
        raise Refused("There is no fresh wound to dress. Rest heals the others.")
    if not urgent and not dressing:
        raise Refused("You have nothing to dress the wounds with.")
    supply = world.content[Supply][dressing.id] if dressing else None
    tuning = world.content.tuning(StenTuning)
    dice = pool(world, medic, "combat_medic", supply.dice if supply else 0)
    need = tuning.dying_aid_need if world.find(patient, Dying) else tuning.aid_need

    def run() -> None:
        grade = check.roll(world.dice("combat"), dice).against(need)
        if grade is None:
            world.emit(Treated(medic, patient, passed=False))
            return
        before = sum(body.hp)
        if dressing and supply:
            kits.remove(world.get(medic, Kit), dressing, 1)
            share = supply.heals / (2 if grade.partial and not world.clock.fighting else 1)
            body.set_hp([hp + ceil(raw * share) for hp, raw in zip(body.hp, _treatable(body), strict=True)])
            body.untreated = [0] * len(body.hp)
        _stabilise(world, patient)
        world.emit(Treated(medic, patient, passed=True, stanched=urgent, healed=sum(body.hp) - before))

    return Act(world.rules.price(world, medic, "aid"), run, odds.success(dice, need))


def needs_aid(world: World, patient: Entity) -> bool:
    return any(world.get(patient, Body).bleeding) or world.find(patient, Dying) is not None


def _treatable(body: Body) -> list[int]:
    """Only surgery helps a disabled part."""
    return [min(raw, most - hp) if hp else 0 for raw, hp, most in zip(body.untreated, body.hp, body.most, strict=True)]


def _dressing(world: World, medic: Entity, body: Body) -> Item | None:
    """The humblest that will do: the best is kept for bad wounds."""
    supplies = world.content[Supply]
    held = [item for item in world.get(medic, Kit).items if item.kind == "supply" and supplies[item.id].use == "aid"]
    choose = max if max(body.wounds) >= 3 else min
    return choose(held, key=lambda item: supplies[item.id].heals, default=None)


def _stabilise(world: World, patient: Entity) -> None:
    body = world.get(patient, Body)
    body.bleeding = [0] * len(body.hp)
    body.set_hp([max(1, hp) if part in (HEAD, TORSO) else hp for part, hp in enumerate(body.hp)])
    world.detach(patient, Dying)


def come_round(world: World) -> None:
    """Once a round: when the fighting has stopped, those of the player's party who only passed out wake."""
    if not world.clock.fighting:
        for entity, actor in world.each(Actor):
            if (
                actor.state == "down"
                and (actor.controlled or world.find(entity, Follower))
                and not world.find(entity, Dying)
            ):
                dying.wake(world, entity)


def hp_after_clotting(world: World, patient: Entity) -> list[int]:
    """What each part would be left with, were its bleeding to run its course."""
    body, rounds = world.get(patient, Body), world.content.tuning(StenTuning).clot_rounds
    return [max(min(1, hp), hp - rate * rounds) for hp, rate in zip(body.hp, body.bleeding, strict=True)]


def clot(world: World, patient: Entity) -> int:
    """Lets bleeding run its course on the road, where it weakens but does not kill. Returns the HP lost."""
    body = world.get(patient, Body)
    before = sum(body.hp)
    body.set_hp(hp_after_clotting(world, patient))
    _stabilise(world, patient)
    return before - sum(body.hp)


def mended_by_rest(world: World, patient: Entity, hours: int, doctor: int) -> int:
    """The HP that one unbroken rest gives to each part that lacks so many."""
    tuning, recovery = world.content.tuning(StenTuning), world.get(patient, Sheet).levels["recovery"]
    return round(hours * (tuning.rest_heals + recovery * tuning.recovery_heals + doctor * tuning.doctor_heals))


def rest(world: World, patient: Entity, hours: int, doctor: int = 0) -> int:
    """Heals every part that is not disabled. Returns the HP regained."""
    body, mended = world.get(patient, Body), mended_by_rest(world, patient, hours, doctor)
    before = sum(body.hp)
    body.set_hp([hp + mended if hp else 0 for hp in body.hp])
    body.untreated, body.strain, body.fatigue = [0] * len(body.hp), 0, 0
    return sum(body.hp) - before


def operate(world: World, patient: Entity, surgeon: Pool, dice: Dice) -> dict[str, bool]:
    """A Surgery check for each disabled part. A partial success saves less of it."""
    body, need = world.get(patient, Body), world.content.tuning(StenTuning).surgery_need
    results = {}
    for part in [part for part, hp in enumerate(body.hp) if not hp]:
        if grade := check.roll(dice, surgeon).against(need):
            body.hp[part] = max(1, body.most[part] // (4 if grade.partial else 2))
        results[body.name(world.content, part)] = grade is not None
    body.set_hp(body.hp)
    return results


def restore_edge(world: World, patient: Entity) -> int:
    sheet = world.get(patient, Sheet)
    regained, sheet.edge = sheet.most_edge - sheet.edge, sheet.most_edge
    return regained

"""First aid, rest and surgery."""

from math import ceil

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import pool
from wildlands.combat.effects import statuses
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import bleeding
from wildlands.content.kinds.gear import Supply
from wildlands.core import check, odds
from wildlands.core.body import HEAVY, VITAL
from wildlands.core.check import Grade, Pool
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
    """Makes a Combat Medic check. A pass stops dying and cures what aid can. With a dressing it mends damage."""
    patient = command.patient
    body = world.find(patient, Body)
    if body is None or distance(world.where(medic), world.where(patient)) > 1:
        raise Refused("There is nobody within reach to treat.")
    if world.get(patient, Actor).state in ("dead", "gone"):
        raise Refused("It is too late for that.")
    urgent = is_losing_blood(world, patient)
    dressing = _choose_dressing(world, medic, body)
    is_needed = needs_aid(world, patient)
    if not is_needed and not any(_treatable(body)):
        raise Refused("There is no fresh wound to dress. Rest heals the others.")
    if not is_needed and not dressing:
        raise Refused("You have nothing to dress the wounds with.")
    tuning = world.content.tuning(StenTuning)
    dressing_dice = world.content[Supply][dressing.id].dice if dressing else 0
    dice = pool(world, medic, "combat_medic", dressing_dice)
    need = tuning.dying_aid_need if world.find(patient, Dying) else tuning.aid_need

    def run() -> None:
        grade = check.roll(world.dice("combat"), dice).against(need)
        if grade is None:
            world.emit(Treated(medic, patient, passed=False))
            return
        before = sum(body.hp)
        if dressing and (urgent or any(_treatable(body))):
            kits.remove(world.get(medic, Kit), dressing, 1)
            _dress(world, body, world.content[Supply][dressing.id], grade)
        _stabilise(world, patient)
        world.emit(Treated(medic, patient, passed=True, stanched=urgent, healed=sum(body.hp) - before))
        statuses.cure_by(world, patient, "aid")

    return Act(world.rules.price(world, medic, "aid"), run, odds.success(dice, need))


def _dress(world: World, body: Body, dressing: Supply, grade: Grade) -> None:
    """Mends a share of the fresh damage. The rest is left for time to heal."""
    share = dressing.heals
    if grade.partial and not world.clock.fighting:
        share /= 2
    body.heal([ceil(fresh * share) for fresh in _treatable(body)])
    body.untreated = [0] * len(body.hp)


def needs_aid(world: World, patient: Entity) -> bool:
    """Whether they are dying, or have something that first aid would cure, such as bleeding."""
    return world.find(patient, Dying) is not None or bool(statuses.curable(world, patient, "aid"))


def is_losing_blood(world: World, patient: Entity) -> bool:
    """Whether they are bleeding or dying."""
    return bleeding.is_bleeding(world, patient) or world.find(patient, Dying) is not None


def _treatable(body: Body) -> list[int]:
    """The damage on each part that a dressing can work on. Only surgery helps a disabled part."""
    treatable = []
    for fresh, hp, most in zip(body.untreated, body.hp, body.most, strict=True):
        treatable.append(min(fresh, most - hp) if hp else 0)
    return treatable


def _choose_dressing(world: World, medic: Entity, body: Body) -> Item | None:
    """The best dressing is kept for heavy wounds. Anything less gets the poorest."""
    supplies = world.content[Supply]
    held = [item for item in world.get(medic, Kit).items if item.kind == "supply" and supplies[item.id].use == "aid"]
    choose = max if max(body.wounds) >= HEAVY else min
    return choose(held, key=lambda item: supplies[item.id].heals, default=None)


def _stabilise(world: World, patient: Entity) -> None:
    body = world.get(patient, Body)
    body.set_hp([max(1, hp) if part in VITAL else hp for part, hp in enumerate(body.hp)])
    world.detach(patient, Dying)


def come_round(world: World) -> None:
    """Runs once a round. When the fighting has stopped, those of the player's party who only passed out wake."""
    if world.clock.fighting:
        return
    for entity, actor in world.each(Actor):
        if actor.state != "down":
            continue
        in_party = actor.controlled or world.find(entity, Follower)
        if in_party and not world.find(entity, Dying):
            dying.wake(world, entity)


def hp_after_clotting(world: World, patient: Entity) -> list[int]:
    """What each part would be left with, were its bleeding to run its course."""
    body = world.get(patient, Body)
    rounds = world.content.tuning(StenTuning).clot_rounds
    rates = bleeding.rates(world, patient)
    return [max(min(1, hp), hp - rate * rounds) for hp, rate in zip(body.hp, rates, strict=True)]


def clot(world: World, patient: Entity) -> int:
    """Lets bleeding run its course on the road, where it weakens but does not kill. Returns the HP lost."""
    body = world.get(patient, Body)
    before = sum(body.hp)
    body.set_hp(hp_after_clotting(world, patient))
    bleeding.stanch(world, patient)
    _stabilise(world, patient)
    return before - sum(body.hp)


def mended_by_rest(world: World, patient: Entity, hours: int, doctor: int) -> int:
    """The HP that one unbroken rest gives to each part that lacks so many."""
    tuning = world.content.tuning(StenTuning)
    recovery = world.get(patient, Sheet).levels["recovery"]
    per_hour = tuning.rest_heals + recovery * tuning.recovery_heals + doctor * tuning.doctor_heals
    return round(hours * per_hour)


def rest(world: World, patient: Entity, hours: int, doctor: int = 0) -> int:
    """Heals every part that is not disabled, and ends fatigue. Returns the HP regained."""
    body = world.get(patient, Body)
    mended = mended_by_rest(world, patient, hours, doctor)
    before = sum(body.hp)
    body.heal([mended] * len(body.hp))
    body.untreated = [0] * len(body.hp)
    body.strain = 0
    body.fatigue = 0
    return sum(body.hp) - before


def operate(world: World, patient: Entity, surgeon: Pool, dice: Dice) -> dict[str, bool]:
    """Makes a Surgery check for each disabled part. Returns whether each was saved, by the part's name."""
    body = world.get(patient, Body)
    need = world.content.tuning(StenTuning).surgery_need
    hp = list(body.hp)
    disabled = [part for part, points in enumerate(hp) if not points]
    saved = {}
    for part in disabled:
        grade = check.roll(dice, surgeon).against(need)
        if grade:
            restored = body.most[part] // 4 if grade.partial else body.most[part] // 2
            hp[part] = max(1, restored)
        saved[body.name(world.content, part)] = grade is not None
    body.set_hp(hp)
    return saved


def restore_edge(world: World, patient: Entity) -> int:
    """Fills Edge up again. Returns the points regained."""
    sheet = world.get(patient, Sheet)
    regained = sheet.most_edge - sheet.edge
    sheet.edge = sheet.most_edge
    return regained

"""Unknown relics: giving one its look, and the two ways of learning what it is."""

from wildlands.campaign.events import Told
from wildlands.campaign.orders import StudyRelic, TryRelic
from wildlands.campaign.party import goods
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.campaign.story import checks
from wildlands.combat import supplies
from wildlands.combat.effects import resolution
from wildlands.combat.effects.occasion import Occasion
from wildlands.combat.wounds import damage
from wildlands.content.kinds.gear import Gear, Supply
from wildlands.content.kinds.tuning.treasure import TreasureTuning
from wildlands.core.body import PARTS, TORSO
from wildlands.core.dice import Dice
from wildlands.sim import kit as kits
from wildlands.sim.components import Kit
from wildlands.sim.rows import Outlook, Row
from wildlands.sim.ruleset import Act, Price, Refused


def disguise(run: Run, gear: Gear) -> Gear:
    """Gives a relic a look that nothing else has in this run, and returns the look. Other gear is returned as it is."""
    if not (isinstance(gear, Supply) and gear.use == "relic"):
        return gear
    behind = run.campaign.treasures.behind
    looks = [look for look in run.content[Supply].values() if look.use == "unknown" and look.id not in behind]
    if not looks:
        return gear
    look = Dice(run.campaign.seed, "look", gear.id).pick(looks)
    behind[look.id] = gear.id
    return look


def _look_in(run: Run, slot: int) -> Supply:
    _, look = supplies.in_slot(run.world, run.hero, slot, "unknown")
    if run.world.clock.fighting:
        raise Refused("Not with enemies about.")
    if look.id not in run.campaign.treasures.behind and not _undealt(run):
        raise Refused(f"Whatever was in the {look.name} has died.")
    return look


def _undealt(run: Run) -> list[str]:
    relics = [supply.id for supply in run.content[Supply].values() if supply.use == "relic"]
    return [id for id in relics if id not in run.campaign.treasures.dealt]


def _reveal(run: Run, look: Supply) -> Supply:
    treasures = run.campaign.treasures
    if look.id not in treasures.behind:  # It came from a shop, a story or a kit, and not from a cache.
        treasures.behind[look.id] = Dice(run.campaign.seed, "behind", look.id).pick(_undealt(run))
        treasures.dealt.append(treasures.behind[look.id])
    relic = run.content[Supply][treasures.behind[look.id]]
    goods.exchange(run, take={look.id: 1}, give={relic.id: 1})
    run.emit(Told(f"You know the {look.name} now. It is {relic.name}: {relic.role or 'a relic'}."))
    return relic


def _could_bear_any_shock(run: Run) -> bool:
    """It is the worst shock of all that counts, so that a refusal says nothing of this relic's."""
    relics = [supply for supply in run.content[Supply].values() if supply.use == "relic"]
    harm = [0] * len(PARTS)
    harm[TORSO] = max(sum(effect.harm or 0 for effect in relic.on_use) for relic in relics)
    return not damage.fall_chance(run.world, run.hero, harm)


def try_out(run: Run, order: TryRelic) -> Act:
    """Prepares to wake an unknown relic. That takes no time and never fails, but the hero suffers its shock."""
    look = _look_in(run, order.slot)
    world = run.world
    if not _could_bear_any_shock(run):
        raise Refused("You are too badly hurt to risk it.")

    def touch() -> None:
        relic = _reveal(run, look)
        kits.wake_relic(world.content, world.get(run.hero, Kit), relic.id)
        resolution.apply(Occasion.on(world, relic.name, run.hero, run.hero), relic.on_use)

    rows = [
        Row("Takes", "no time"),
        Row("You learn", "what it is, and it wakes"),
        Row("Its shock", "unknown", alarm=True),
    ]
    return Act(Price(), touch, outlook=lambda: Outlook([], rows))


def study(run: Run, order: StudyRelic) -> Act:
    """Prepares to study an unknown relic. That is safe, but the hours are spent whether or not it succeeds."""
    look = _look_in(run, order.slot)
    tuning = run.content.tuning(TreasureTuning)
    tried = checks.attempt(run, "comprehension", tuning.study_need)

    def work() -> None:
        result = checks.roll(run, tried)
        if result == "failure":
            run.emit(Told(f"You can make nothing of the {look.name}."))
        else:
            _reveal(run, look)
        hours = 2 * tuning.study_hours if result == "partial" else tuning.study_hours
        run.pass_time(hours * HOUR)

    rows = [Row("Takes", f"{tuning.study_hours:g} h"), Row("Check", f"Comprehension, need {tuning.study_need}")]
    return Act(Price(), work, tried.chance, outlook=lambda: Outlook([], rows))

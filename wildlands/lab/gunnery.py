"""Every gun against armour at each range, and the guns that another beats in every way."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from math import ceil
from typing import NamedTuple

from wildlands.combat.ruleset import RULES
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import Caliber, Weapon
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.tuning import FieldTuning
from wildlands.core.grid.sight import SIGHT
from wildlands.core.volley import rounds_fired
from wildlands.sim import assembly, kit
from wildlands.sim.commands import Shoot
from wildlands.sim.components import Actor, Kit, Setting
from wildlands.sim.ruleset import Plan, Refused
from wildlands.sim.systems import detection
from wildlands.sim.world import World
from wildlands.worldgen.blueprint import blank

RANGES = (2, 5, 10, 15, 20)
LEVEL = 6  # of the shooter
_SHOOTER_STRENGTH = 4
_AP_OVER_BASE = 2  # in the shooter's turn
_TARGET_STATS = {"maneuvering": 4, "willpower": 4}
_SHOOTER = 1  # Entities are numbered as they are deployed.
_TARGET = 2
_TOLERANCE = 1e-9  # Smaller differences between guns come from rounding.

Row = dict[tuple[str | None, int], float]  # by armour and range


class Rating(NamedTuple):
    """One gun's chance to fell a target in a turn, for each armour and range."""

    gun: Weapon
    chances: Row


def guns(content: Content) -> list[Weapon]:
    """Returns the guns that can be carried off, which leaves out natural and mounted ones."""
    return [gun for gun in content[Weapon].values() if gun.caliber and not (gun.natural or gun.mounted)]


def _firing_range(content: Content, gun: Weapon, load: str, armor: str | None) -> World:
    """Returns a bare strip of ground with a shooter at one end, and a crouched target who knows of them."""
    ground = blank(content, (SIGHT + 1, 1), content.tuning(FieldTuning).floor).terrain()
    setting = Setting("range", {"a": ["b"], "b": ["a"]}, staged=True)
    world = assembly.new_world(content, RULES, ground, setting, 0)
    stats = {gun.stat: LEVEL, "strength": _SHOOTER_STRENGTH}
    shooter = Template.model_construct(name="a", side="a", stats=stats, weapon=gun.id, ammo=load)
    worn = (armor,) if armor else ()
    target = Template.model_construct(name="b", side="b", stats=_TARGET_STATS, armor=worn, stance="crouched")
    for x, role in enumerate((shooter, target)):
        assembly.deploy(world, assembly.character(content, RULES, role), (x, 0))
    held = kit.wielded(world.get(_SHOOTER, Kit))
    if gun.brace and held:
        held.set_up = True
        world.get(_SHOOTER, Actor).stance = "crouched"
    detection.brief(world, _TARGET, _SHOOTER)
    return world


class _Shot(NamedTuple):
    plan: Plan
    repeats: int  # how often it fits into one turn and one magazine

    def over_a_turn(self, chance: float) -> float:
        """Returns the chance that something happens at least once, from its chance in each attack."""
        return 1 - (1 - chance) ** self.repeats


def _shots(world: World, gun: Weapon, apart: int) -> Iterator[_Shot]:
    """Moves the target so many tiles away, and yields each way to fire at it."""
    world.move(_TARGET, (apart, 0))
    turn_ap = world.content.tuning(StenTuning).base_ap + _AP_OVER_BASE
    for mode in gun.modes:
        try:
            plan = RULES.plan(world, _SHOOTER, Shoot(_TARGET, mode=mode))
        except Refused:
            continue
        in_a_turn = turn_ap // plan.price.points
        in_a_magazine = ceil((gun.magazine or 1) / rounds_fired(mode, gun.auto_rounds))
        yield _Shot(plan, min(in_a_turn, in_a_magazine))


def rate(content: Content, gun: Weapon, armors: Sequence[str | None], ranges: Sequence[int] = RANGES) -> Rating:
    """Finds the chance that some attack of one turn fells an unhurt target by itself, with the best load and mode."""
    loads = content[Caliber][gun.caliber or ""].loads(content)
    chances: Row = {}
    for armor in armors:
        worlds = [_firing_range(content, gun, load.id, armor) for load in loads]
        for apart in ranges:
            shots = [shot for world in worlds for shot in _shots(world, gun, apart)]
            # The AI's quick estimate chooses the shot, and only that one is worked out exactly.
            best = max(shots, key=lambda shot: shot.over_a_turn(min(1.0, shot.plan.worth())), default=None)
            chances[armor, apart] = best.over_a_turn(best.plan.preview().put_down) if best else 0.0
    return Rating(gun, chances)


def _other_merits(content: Content, gun: Weapon) -> list[float]:
    """Returns all about a gun that its rating does not show, as numbers of which more is always better."""
    assert gun.range
    assert gun.caliber
    assert gun.magazine
    cheapest_load = min(load.price for load in content[Caliber][gun.caliber].loads(content))
    reload_ap = gun.reload_ap or content.tuning(StenTuning).ap.reload
    longest_range = gun.range[2]
    costs = (gun.price, gun.weight, cheapest_load, gun.wear, gun.unwieldy, reload_ap)
    benefits = (gun.magazine, gun.scope, gun.suppressed, gun.brace, longest_range, "auto" in gun.modes)
    return [*(-cost for cost in costs), *benefits]


def outclassed(content: Content, ratings: Sequence[Rating]) -> dict[str, list[str]]:
    """Returns, for each gun, those of its skill that are nowhere worse and somewhere better.

    Guns with no price are prizes, and are left out. So are uniques, whose worth is in a rule of their own.
    """
    merits = {rating.gun.id: [*rating.chances.values(), *_other_merits(content, rating.gun)] for rating in ratings}
    for_sale = [rating.gun for rating in ratings if rating.gun.price and not rating.gun.unique]
    better_guns: dict[str, list[str]] = {}
    for gun, rival in permutations(for_sale, 2):
        leads = [theirs - ours for ours, theirs in zip(merits[gun.id], merits[rival.id], strict=True)]
        nowhere_worse = min(leads) > -_TOLERANCE
        somewhere_better = max(leads) > _TOLERANCE
        if gun.stat == rival.stat and nowhere_worse and somewhere_better:
            better_guns.setdefault(gun.id, []).append(rival.id)
    return better_guns

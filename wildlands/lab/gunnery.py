"""Every gun against armour at each range, and the guns that another beats in every way."""

from collections.abc import Iterator, Sequence
from itertools import permutations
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
_TARGET = {"maneuvering": 4, "willpower": 4}
_SHOOTER, _MARK = 1, 2

Row = dict[tuple[str | None, int], float]  # by armour and range


class Rating(NamedTuple):
    gun: Weapon
    chances: Row


def guns(content: Content) -> list[Weapon]:
    """Those that can be carried off."""
    return [gun for gun in content[Weapon].values() if gun.caliber and not (gun.natural or gun.mounted)]


def _range(content: Content, gun: Weapon, load: str, armor: str | None) -> World:
    ground = blank(content, (SIGHT + 1, 1), content.tuning(FieldTuning).floor).terrain()
    world = assembly.new_world(content, RULES, ground, Setting("range", {"a": ["b"], "b": ["a"]}, staged=True), 0)
    shooter = Template.model_construct(
        name="a", side="a", stats={gun.stat: LEVEL, "strength": 4}, weapon=gun.id, ammo=load
    )
    mark = Template.model_construct(
        name="b", side="b", stats=_TARGET, armor=(armor,) if armor else (), stance="crouched"
    )
    for x, role in enumerate((shooter, mark)):
        assembly.deploy(world, assembly.character(content, RULES, role), (x, 0))
    if gun.brace and (held := kit.wielded(world.get(_SHOOTER, Kit))):
        held.set_up, world.get(_SHOOTER, Actor).stance = True, "crouched"
    detection.brief(world, _MARK, _SHOOTER)
    return world


def _shots(world: World, gun: Weapon, apart: int) -> Iterator[tuple[Plan, int]]:
    """Each way to fire, with how often it fits into a turn and a magazine."""
    world.move(_MARK, (apart, 0))
    turn = world.content.tuning(StenTuning).base_ap + 2
    for mode in gun.modes:
        try:
            plan = RULES.plan(world, _SHOOTER, Shoot(_MARK, mode=mode))
        except Refused:
            continue
        rounds = rounds_fired(mode, gun.auto_rounds)
        yield plan, min(turn // plan.price.points, -(-(gun.magazine or 1) // rounds))


def rate(content: Content, gun: Weapon, armors: Sequence[str | None], ranges: Sequence[int] = RANGES) -> Rating:
    """The chance that some attack of one turn fells an unhurt target by itself, with the load and mode that suit."""
    chances: Row = {}
    for armor in armors:
        worlds = [_range(content, gun, load.id, armor) for load in content[Caliber][gun.caliber or ""].loads(content)]
        for apart in ranges:
            shots = [shot for world in worlds for shot in _shots(world, gun, apart)]
            best = max(shots, key=lambda shot: 1 - (1 - min(1.0, shot[0].worth())) ** shot[1], default=None)
            chances[armor, apart] = 1 - (1 - best[0].preview().put_down) ** best[1] if best else 0.0
    return Rating(gun, chances)


def _virtues(content: Content, gun: Weapon) -> list[float]:
    """All that the table does not show, with more always better."""
    assert gun.range and gun.caliber and gun.magazine
    cheapest = min(load.price for load in content[Caliber][gun.caliber].loads(content))
    costs = (
        gun.price,
        gun.weight,
        cheapest,
        gun.wear,
        gun.unwieldy,
        gun.reload_ap or content.tuning(StenTuning).ap.reload,
    )
    gifts = gun.magazine, gun.scope, gun.suppressed, gun.brace, gun.range[2], "auto" in gun.modes
    return [*(-cost for cost in costs), *gifts]


def outclassed(content: Content, ratings: Sequence[Rating]) -> dict[str, list[str]]:
    """For each gun, those of its skill that are nowhere worse and somewhere better. Unpriced prizes are left out."""
    merits = {each.gun.id: [*each.chances.values(), *_virtues(content, each.gun)] for each in ratings}
    found: dict[str, list[str]] = {}
    for worse, better in permutations((each.gun for each in ratings if each.gun.price), 2):
        leads = [b - a for a, b in zip(merits[worse.id], merits[better.id], strict=True)]
        if worse.stat == better.stat and min(leads) > -1e-9 and max(leads) > 1e-9:
            found.setdefault(worse.id, []).append(better.id)
    return found

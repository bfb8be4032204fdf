"""A small fight that can be arranged to meet any condition that a perk's data names."""

from functools import cache

from tests.support import RIFLE, begin, stage
from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import statuses
from wildlands.combat.melee import holds
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import find_gear
from wildlands.core import stats
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Actor, Awareness, Item, Kit, Morale
from wildlands.sim.systems import detection

FIELD = """
................
.D......C.......
.A....=B........
................
..............E.
"""
HERO, FOE, NEIGHBOUR, FRIEND = 1, 2, 3, 4
BESIDE_THE_HERO = (2, 2)
WEAPONS = {
    "sidearms": "pistol",
    "rifles": "rifle",
    "shotguns": "shotgun",
    "machine_guns": "bund_gun",
    "bladed": "knife",
    "blunt": "club",
    "piercing": "kris",
}
_STURDY = {"hp": {"torso": 90, "head": 90}}
_HERO = {"stats": dict.fromkeys(stats.MAIN_OF, 7), "pack": {"bandage": 3, "throwing_knife": 2}}


@cache
def _staged():
    foe = RIFLE | _STURDY | {"stats": {"rifles": 9}, "pack": {"bandage": 1}}
    return stage(FIELD, A=_HERO | _STURDY, B=foe, C=foe, D=foe | {"side": "blue"}, E=foe)


def arena(perks, seed=0):
    """It is the turn of the hero, who has these perks and nothing in hand."""
    world = begin(_staged(), seed)
    for perk in perks:
        world.get(HERO, Sheet).grant(perk)
    return world


def arm(world, person, stat):
    """Puts a weapon for this specialisation in their hand, with spare rounds. Other stats leave it empty."""
    kit = world.get(person, Kit)
    if held := kits.wielded(kit):
        held.equipped = False
    if stat in WEAPONS:
        [weapon] = kits.make(world.content, find_gear(world.content, WEAPONS[stat]))
        weapon.equipped = True
        kit.items.append(weapon)
        if weapon.rounds:
            kits.add(kit, Item("ammo", weapon.rounds[0], 60))


def wound(world, person, share_left):
    body = world.get(person, Body)
    body.wound([max(1, int(most * share_left)) for most in body.most])


def place(world, person, point):
    world.move(person, point)
    detection.look_around(world)


def arrange(world, person, condition):
    """Makes a condition true of someone."""
    if condition is None:
        return
    _arrange_weapon(world, person, condition)
    if condition.stance:
        world.get(person, Actor).stance = condition.stance[0]
    if condition.health_below:
        wound(world, person, condition.health_below - 0.1)
    if condition.has:
        statuses.give(world, person, world.content[Status][condition.has[0]], 2)
    if condition.stress:
        world.get(person, Morale).stress = condition.stress
    if condition.machine:
        world.get(person, Body).physique = "flyer"
    if condition.grapple in ("holding", "held"):  # It is always the hero who holds the foe.
        place(world, FOE, BESIDE_THE_HERO)
        holds.change(world, HERO, FOE, "clinch")
    if getattr(condition, "moved", False):
        world.get(person, ActionPoints).steps = 1
    if getattr(condition, "aware", None) is False:
        world.attach(person, Awareness())


def _arrange_weapon(world, person, condition):
    if condition.wielding:
        arm(world, person, condition.wielding[0])
    elif condition.gun is not None:
        arm(world, person, "rifles" if condition.gun else None)
    if condition.magazine == "last":
        del kits.wielded(world.get(person, Kit)).rounds[1:]

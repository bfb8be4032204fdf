"""Small fights drawn as maps, loaded dice, and a player who presses on."""

import tempfile
from functools import cache
from math import sqrt
from pathlib import Path

import toml_rs

from wildlands import ai
from wildlands.arena.stage import Stage
from wildlands.campaign.orders import Address, Choose, Enter, Farewell, Leave, Rest, Travel
from wildlands.core.dice import Dice
from wildlands.core.grid.points import DIRECTIONS
from wildlands.game.game import Game
from wildlands.game.view.field import View
from wildlands.sim import acts
from wildlands.sim.commands import EndTurn, Step, Take
from wildlands.sim.components import Actor, Kit
from wildlands.sim.systems import action_points, rounds

FILES = Path(__file__).parent / "files"

# Gear with no modifiers, so that tuning the shipped guns cannot move a test of the rules.
PLAIN_GEAR = {
    "weapon": {
        "rifle": {"name": "rifle", "stat": "rifles", "caliber": "5.56mm", "range": [5, 15, 20], "magazine": 20},
        "pistol": {"name": "pistol", "stat": "sidearms", "caliber": ".45", "range": [1, 8, 12], "magazine": 6},
        "auto": {"extends": "rifle", "name": "auto", "modes": ["single", "double", "burst", "auto"], "brace": 3},
        "shotgun": {"name": "shotgun", "stat": "shotguns", "caliber": "12ga", "range": [1, 9, 13], "magazine": 6},
        "knife": {"name": "knife", "stat": "bladed", "damage": 3, "penetration": 1},
    },
    "ammo": {"ball": {"name": "ball", "caliber": "5.56mm"}, "slug": {"name": "slug", "caliber": ".45"}},
    "armor": {
        "plate": {"name": "plate", "covers": ["torso"], "pt": 5, "da": 3},
        "helm": {"name": "helm", "covers": ["head"], "pt": 20, "da": 1},
    },
}
RIFLE = {"weapon": "rifle", "ammo": "ball"}
AUTO = {"weapon": "auto", "ammo": "ball"}
BUCKSHOT = {"weapon": "shotgun", "ammo": "12ga_buckshot"}
PISTOL = {"weapon": "pistol", "ammo": "slug"}


def stage(drawing, extra=None, **actors):
    """Every capital on the map is an actor. A is blue and the others are red, unless they say otherwise."""
    letters = sorted({symbol for symbol in drawing if symbol.isupper()})
    table = {letter: {"side": "blue" if letter == "A" else "red"} | actors.get(letter, {}) for letter in letters}
    document = {"map": drawing, "actor": table} | PLAIN_GEAR
    for key, value in (extra or {}).items():
        document[key] = document[key] | value if key in PLAIN_GEAR else value
    return _open(toml_rs.dumps(document))


@cache
def _open(text):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "test.toml"
        path.write_text(text, encoding="utf-8")
        return Stage.open(str(path))


def fight(drawing, extra=None, seed=0, **actors):
    """A world in which it is A's turn. The actors are 1, 2, ... in the order of their letters."""
    return begin(stage(drawing, extra, **actors), seed)


def begin(staged, seed=0, *, played=False):
    world = staged.set(seed, played=played)
    rounds.start(world, first=1)
    world.drain()
    return world


def turn_of(world, actor):
    """Hands the turn to an actor, with all their AP."""
    world.clock.turn = world.clock.order.index(actor)
    action_points.refill(world, actor)


def end_round(world):
    """Ends every turn until a new round begins, and returns what happened."""
    events, number = [], world.clock.round
    while world.clock.round == number:
        events += acts.perform(world, EndTurn())
    return events


def of_type(events, kind):
    return [event for event in events if isinstance(event, kind)]


def slot(world, actor, id):
    return [item.id for item in world.get(actor, Kit).items].index(id)


def ai_turn(world, actor=1):
    """Lets the AI play this actor's next turn, and returns what happened."""
    while world.is_up(actor) and rounds.current(world) != actor:
        acts.perform(world, EndTurn())
    events, number = [], world.clock.round
    while rounds.current(world) == actor and world.clock.round == number:
        events += acts.perform(world, ai.decide(world, actor))
    return events


def state(world, actor):
    return world.get(actor, Actor).state


class Loaded(Dice):
    """Dice that show these faces in turn. A chance goes the way of the next True or False."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def d(self, sides):
        face = self.faces.pop(0)
        assert type(face) is int
        assert 1 <= face <= sides
        return face

    def chance(self, probability):
        if not 0 < probability < 1:
            return probability >= 1
        assert type(self.faces[0]) is bool
        return self.faces.pop(0)


def faces(pool, successes, mastery=0, best=6):
    """For `Loaded`: a check that comes out so. A `best` of 10 explodes into a failure. Mastery dice roll 5."""
    rolled = [best, *[6] * (successes - 1)][:successes] + [1] * (pool - successes + (best == 10))
    return rolled + [1] * 5 * mastery


def within_sampling_error(count, trials, chance):
    """Four standard errors."""
    return abs(count - trials * chance) <= 4 * sqrt(trials * chance * (1 - chance)) + 1e-6


def allowed(world, actor, command):
    return acts.tried(world, actor, command) is not None


def play_on(game, dice, commands, *, advised=True):
    """Gives that many commands, as a restless player would: fights, loots, talks, wanders, travels and rests.

    Being `advised` by the AI uses its dice, which a player never does.
    """
    for _ in range(commands):
        if game.outcome:
            return
        if not game.waiting:
            game.advance()
            continue
        view = View(game)
        way = dice.pick(DIRECTIONS)
        if view.campaign.conversation:
            choices = [Choose(number) for number in range(len(view.story.scene().offers))]
            wishes = [*([dice.pick(choices)] if choices and dice.chance(0.7) else []), Farewell(), *choices]
        elif view.campaign.travelling:
            wishes = [dice.pick([Travel(way)] * 4 + [Enter(), Rest()])]
        elif view.fighting:
            shots = [view.attacks(enemy.id)[0] for enemy in view.enemies]
            wishes = [ai.decide(game.world, view.me)] if advised else [*shots, Step(way)]
        else:
            wishes = [Take(thing.owner, thing.slot) for thing in view.things_in_reach()]
            wishes += [Address(who.id) for who in view.figures if dice.chance(0.2)]
            wishes.append(dice.pick([Step(way)] * 10 + [Leave(), Leave(), Rest()]))
        game.submit(next((wish for wish in wishes if not view.quote(wish).refusal), EndTurn()))


def scenario(staged, seed=0):
    return Game.stage(begin(staged, seed, played=True), 30, "A test.")

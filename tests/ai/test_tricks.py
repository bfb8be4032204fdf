"""Every shipped enemy who has a trick really uses it, in a small fight in which nothing is arranged but the cast."""

from pathlib import Path
from typing import NamedTuple

import pytest

from tests.support import stage
from tools import bestiary
from wildlands import ai
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.people import Template
from wildlands.game import data
from wildlands.game.referee import verdict
from wildlands.sim import acts, events

# A is the player, B is the enemy under test, and C and D are friends of B. E is a friend who is out of earshot.
YARD = """
..........""......#................................
....=.....""..C...#................................
..A=......=....B..#..............................E.
...=..""..=...D...#................................
......""..........#................................
"""
SEEDS = range(12)
ROUNDS = 12
ENEMY = 2
GUNMAN = {
    "edge": 2,
    "weapon": "road_pistol",
    "stats": {"sidearms": 4},
    "armor": ["combat_armor"],
    "pack": {"bandage": 2},
}
CUTTER = {"edge": 2, "weapon": "parang", "stats": {"bladed": 5, "strength": 3}, "armor": ["combat_armor"]}
PLAYERS = {"turret": GUNMAN, "idle": GUNMAN, "rush": CUTTER}


class Cast(NamedTuple):
    """Who else is there, how the player fights, and what shows a trick that is no ability."""

    friends: tuple[str, ...] = ()
    policy: str = "turret"
    sign: object = None
    far_friend: str | None = None
    has_cover: bool = True


def gains(status):
    return lambda event: isinstance(event, events.StatusBegan) and event.status == status


def harms(cause):
    return lambda event: isinstance(event, events.Afflicted) and event.cause == cause


def floors_the_player(event):
    return event == events.Suffered(1, "floored")


def springs_away(event):
    return isinstance(event, events.Moved) and event.actor == ENEMY and abs(event.end[0] - event.start[0]) > 1


# Whoever is not listed meets a gunman alone.
CASTS = {
    "wild_dog": Cast(("wild_dog", "wild_dog"), sign=floors_the_player),
    "monitor": Cast(policy="rush", sign=floors_the_player),
    "cobra": Cast(("cobra", "cobra")),
    "tiger": Cast(policy="idle"),
    "sun_bear": Cast(sign=gains("bear_fury")),
    "basin_dog": Cast(policy="rush", sign=gains("spore_lung")),
    "seladang": Cast(policy="rush"),
    "bandit_knife": Cast(("bandit",), sign=harms("throat-slitter")),
    "bandit_bomber": Cast(policy="rush", sign=harms("tin thrower")),
    "bandit_lookout": Cast(far_friend="bandit"),
    "bandit_bowman": Cast(has_cover=False),
    "bandit_cook": Cast(("bandit", "bandit")),
    "bandit_spearman": Cast(policy="rush"),
    "bandit_duellist": Cast(policy="rush"),
    "bandit_chief": Cast(("bandit", "bandit_cutter")),
    "bandit_bomoh": Cast(("bandit_cutter",)),
    "slaver_collarman": Cast(("slaver_netter", "slaver_netter")),
    "slaver_handler": Cast(("slaver_hound", "slaver_hound")),
    "slaver_tracker": Cast(policy="rush"),
    "slaver_driver": Cast(policy="rush"),
    "slaver_warder": Cast(policy="idle"),
    "slaver_harpooner": Cast(has_cover=False),
    "slaver_master": Cast(("slaver_beater",)),
    "raider_gunner": Cast(policy="rush"),
    "raider_orderly": Cast(("bandit_cutter", "bandit_cutter")),
    "raider_sergeant": Cast(("raider_conscript", "raider_conscript")),
    "raider_spotter": Cast(("raider_mortarman",)),
    "renegade_cantor": Cast(("renegade_hireling",)),
    "renegade_courier": Cast(sign=springs_away),
    "renegade_apostate": Cast(sign=gains("vigil")),
}
QUICK = ("boar", "crocodile", "bandit", "bandit_spearman", "slaver_collarman", "raider_spotter")


def _trick_abilities(template):
    abilities = (data.content()[Ability][id] for id in template.abilities)
    return [ability.id for ability in abilities if ability.trick]


def _tricksters():
    return [template.id for template in bestiary.tricksters(data.content())]


def _events(id, cast, seed):
    others = dict(zip("CD", cast.friends, strict=False))
    if cast.far_friend:
        others["E"] = cast.far_friend
    actors = {letter: {"template": template, "side": "red"} for letter, template in {"B": id, **others}.items()}
    if cast.far_friend:
        actors["E"]["starts"] = "asleep"
    drawing = "".join("." if mark in "CDE" and mark not in actors else mark for mark in YARD)
    if not cast.has_cover:
        drawing = drawing.replace("=", ".")
    world = stage(drawing, A=PLAYERS[cast.policy], **actors).world(seed, cast.policy)
    while verdict(world, ROUNDS) is None:
        yield from acts.perform(world, *ai.next_act(world, cast.policy))


def fights_with_the_trick(id):
    """Yields, for each seed, whether the trick landed."""
    cast = CASTS.get(id, Cast())
    abilities = _trick_abilities(data.content()[Template][id])

    def is_a_use(event):
        if not isinstance(event, events.UsedAbility | events.WoundUp) or event.ability not in abilities:
            return False
        # Even a player who rushes walks round a marked ambush, so for those it is enough that it was laid.
        return isinstance(event, events.UsedAbility) or data.content()[Ability][event.ability].tripped

    for seed in SEEDS:
        yield any(map(cast.sign or is_a_use, _events(id, cast, seed)))


@pytest.mark.parametrize(
    "id", [pytest.param(id, marks=() if id in QUICK else pytest.mark.soak) for id in _tricksters()]
)
def test_the_trick_is_used(id):
    assert any(fights_with_the_trick(id))


def test_at_least_forty_enemies_have_a_trick_of_their_own():
    assert len(_tricksters()) >= 40


def test_the_bestiary_is_up_to_date():
    page = Path(__file__).parents[2] / "docs/playing/bestiary.md"
    assert page.read_text(encoding="utf-8") == bestiary.page(data.content()), "Run `make manual`."

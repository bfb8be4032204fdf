"""Every shipped make, trait and attachment, tried in play against the same gear without it.

Each thing that a part's data says is tried by itself, in circumstances that are set up from that data.
"""

from functools import cache

import pytest

from tests.support import RIFLE, begin, end_round, of_type, stage, turn_of
from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Body
from wildlands.combat.character.sheet import armor_on, pool
from wildlands.combat.effects import reports, resolution, statuses
from wildlands.combat.melee import techniques
from wildlands.combat.melee.fighter import fighter
from wildlands.combat.wounds import bleeding
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.effect import Effect
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Armor, Build, Make, Supply, Trait
from wildlands.content.kinds.gear.stats import objection, with_part
from wildlands.core.body import PARTS, TORSO
from wildlands.game import data
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import Equip, Hurl, Reload, Shoot, Special, Strike, UseAbility
from wildlands.sim.components import ActionPoints, Actor, Awareness, Item, Kit, Morale
from wildlands.sim.events import UsedAbility
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import limits

CONTENT = data.loader().content()
ATTACHMENTS = [supply for supply in CONTENT[Supply].values() if supply.place]
TRAITS = list(CONTENT[Trait].values())
SHIPPED = [*CONTENT[Make].values(), *TRAITS, *ATTACHMENTS]
HOSTS = (
    "ridge_rifle", "escort_carbine", "road_pistol", "escort_pump", "kingfisher_smg", "parang", "club", "combat_armor",
    "metal_plate", "steel_helmet", "mail_sleeves",
)  # fmt: skip
ME, THEM, THEIR_FRIEND = 1, 2, 3
TOUGH = {"hp": dict.fromkeys(PARTS, 200)}


@cache
def ground():
    rows = ["." * 24, ".A.....B" + "." * 16, "." * 8 + "C" + "." * 15]
    me = TOUGH | {"stats": {"small_arms": 3, "melee_weapons": 4, "body": 2, "athletics": 3}, "pack": {"tin_bomb": 1}}
    return stage("\n".join(rows), A=me, B=TOUGH | RIFLE | {"stats": {"rifles": 6}}, C=TOUGH)


def host_for(part):
    builds = (Build("armor" if id in CONTENT[Armor] else "weapon", id) for id in HOSTS)
    return next(build for build in builds if objection(CONTENT, build, part) is None)


def equipped(build, seed=0):
    """A world in which A has this in use. With armour, A also has a plain carbine."""
    world = begin(ground(), seed)
    kit = world.get(ME, Kit)
    builds = [build] if build.kind == "weapon" else [Build("weapon", "escort_carbine"), build]
    for each in reversed(builds):
        item = kits.built(world.content, each)
        item.equipped = True
        kit.items.insert(0, item)
    if held(world).rounds:
        kits.add(kit, Item("ammo", held(world).rounds[0], 50))
    return world


def held(world):
    return world.get(ME, Kit).items[0]


def apart(world, tiles):
    world.move(THEM, (1 + tiles, 1))
    return world


def plan(world, command, attacker=ME):
    try:
        return world.rules.plan(world, attacker, command)
    except Refused:
        return None


def attack_on(world):
    return Shoot(THEM) if kits.weapon(world.content, held(world)).caliber else Strike(THEM)


def odds(world, command=None, attacker=ME):
    if command is None:
        command = attack_on(world)
        apart(world, 6 if isinstance(command, Shoot) else 1)
    planned = plan(world, command, attacker)
    if planned is None:
        return None
    preview = planned.preview()
    return preview.hit, preview.mean_damage, preview.notes


def chances_at(world, distances):
    plans = (plan(apart(world, tiles), Shoot(THEM)) for tiles in distances)
    return [planned and planned.chance() for planned in plans]


def rapid(world):
    return Shoot(THEM, mode=kits.weapon(world.content, held(world)).modes[-1])


def price(world, command):
    act = acts.tried(world, ME, command)
    return act and act.price


def price_to_draw(world):
    held(world).equipped = False
    return price(world, Equip(0))


def price_to_reload(world):
    held(world).rounds.clear()
    return price(world, Reload())


def rounds_after_reloading(world):
    held(world).rounds.clear()
    acts.perform(world, Reload())
    return len(held(world).rounds)


def fouling(world):
    acts.perform(world, Shoot(THEM))
    return held(world).fouling


def protection(world, condition=10):
    world.get(ME, Kit).items[1].condition = condition
    return [layer and layer[1] for layer in armor_on(world, ME)]


def usable_in_a_clinch(world):
    return techniques.plain(world.content, fighter(world, ME), "clinch").id


def their_blow(world):
    apart(world, 1)
    return odds(world, Strike(ME), THEM), plan(world, Strike(ME), THEM).worth()


def bleeds(world):
    bleeding.cut(world, ME, TORSO)
    return list(bleeding.rates(world, ME))


def free_steps(world):
    world.rules.begin_turn(world, ME)
    return world.get(ME, ActionPoints).glide


def pool_when_wounded(world):
    body = world.get(ME, Body)
    body.set_hp([hp // 4 for hp in body.most])
    return pool(world, ME, "rifles")


# What a player could measure, for each key of `changes` and of a modifier.
MEASURES = {
    "damage": odds,
    "penetration": odds,
    "pierce": odds,
    "jams": odds,
    "retries": odds,
    "dl": lambda world: odds(apart(world, 1), Strike(THEM, move="kick")),
    "draw_ap": price_to_draw,
    "range": lambda world: chances_at(world, range(6, 23)),
    "least_range": lambda world: chances_at(world, range(2, 9)),
    "magazine": rounds_after_reloading,
    "adds_modes": lambda world: world.rules.attacks(world, ME, THEM),
    "drops_modes": lambda world: world.rules.attacks(world, ME, THEM),
    "scope": lambda world: odds(apart(world, 12), Shoot(THEM, aim=1)),
    "suppressed": lambda world: plan(world, Shoot(THEM)).noise,
    "wear": fouling,
    "brace": lambda world: price(world, Special("set up")),
    "strikes_as": lambda world: odds(apart(world, 1), Strike(THEM)),
    "reach": lambda world: odds(apart(world, 2), Strike(THEM)),
    "short": usable_in_a_clinch,
    "throw": lambda world: odds(world, Hurl(THEM, 0)),
    "pt": protection,
    "da": protection,
    "absorb": lambda world: [layer and layer[1] for layer in armor_on(world, ME)],
    "covers": protection,
    "wear_rate": lambda world: protection(world, condition=4),
    "weight": lambda world: fatigue.load(world, ME),
    "carry": lambda world: fatigue.load(world, ME),
    "price": lambda world: [kits.stats(world.content, item).worth for item in world.get(ME, Kit).items],
    "shot_ap": lambda world: price(world, Shoot(THEM)),
    "aim_ap": lambda world: price(world, Shoot(THEM, aim=1)),
    "reload_ap": price_to_reload,
    "steady": lambda world: odds(world, rapid(world)),
    "steady_steps": lambda world: world.rules.steady_steps(world, ME),
    "attackers": lambda world: odds(world, Shoot(ME), THEM),
    "against_reactions": lambda world: world.rules.contest(world, "reaction", THEM, ME),
    "defence": their_blow,
    "counter": their_blow,
    "forbids": lambda world: limits.can_react(world, ME),
    "noise": lambda world: limits.of(world, ME).noise,
    "night": lambda world: world.rules.night_sight(world, ME),
    "ap": lambda world: world.rules.allowance(world, ME).points,
    "glide": free_steps,
    "clots": bleeds,
    "painless": pool_when_wounded,
}


def arrange(world, when):
    """Makes a condition true of A."""
    if when is None:
        return world
    if when.stance:
        world.get(ME, Actor).stance = when.stance[0]
    if when.magazine in ("last", "empty"):
        del held(world).rounds[1 if when.magazine == "last" else 0 :]
    if when.health_below:
        body = world.get(ME, Body)
        body.set_hp([hp // 4 for hp in body.most])
    return world


def shot_as_limited(world, limits):
    """The odds of a shot of the sort that a modifier is limited to."""
    if limits is None:
        return odds(world)
    apart(world, limits.within or (limits.beyond or 5) + 1)
    if limits.dark:
        world.setting.time = "night"
        apart(world, 3)
    if limits.unaware:
        world.attach(THEM, Awareness())
    if limits.cover:
        x, y = world.where(THEM)
        world.terrain = world.terrain.changed({(x - 1, y): "crate"})
    if limits.reaction:
        return world.rules.snap(world, ME, THEM, world.where(THEM), 0, "watch").chance()
    return odds(world, rapid(world) if limits.rapid else Shoot(THEM, aim=1 if limits.aimed else 0))


def measures_of(modifier):
    """Yields a name and a way to measure for each thing that a modifier says."""
    for key in modifier.model_fields_set - {"when", "shot", "kinds"}:
        if key == "shots":
            yield key, lambda world: shot_as_limited(world, modifier.shot)
        elif key == "dice":
            for stat in modifier.dice:
                yield stat, lambda world, stat=stat: pool(world, ME, stat, 5)
        elif key == "immune":
            yield key, lambda world: takes_status(world, modifier.immune[0])
        else:
            yield key, MEASURES[key]


def takes_status(world, id):
    world.rules.set_off(world, "test", None, world.where(ME), [Effect.model_construct(status=id)])
    return bool(statuses.find(world, ME, id))


def attack(world):
    if isinstance(attack_on(world), Strike):
        apart(world, 1)
    acts.perform(world, attack_on(world))


def attack_badly(world):
    statuses.give(world, ME, world.content[Status]["netted"], rounds=3)
    attack(world)


def kill(world):
    body = world.get(THEM, Body)
    body.set_hp([1] * len(PARTS))
    world.get(ME, Morale).stress = 1
    attack(world)


def be_shot(world):
    apart(world, 1 if world.seed % 2 else 5)
    turn_of(world, THEM)
    acts.perform(world, Shoot(ME))


def reload(world):
    held(world).rounds.pop()
    acts.perform(world, Reload())


def next_turn(world):
    held(world).rounds.pop()
    end_round(world)


def attack_beside_someone(world):
    world.move(THEIR_FRIEND, (1, 2))
    attack(world)


DEEDS = {
    "on_attack": attack_beside_someone,
    "on_hit": attack,
    "on_miss": attack_badly,
    "on_kill": kill,
    "on_hurt": be_shot,
    "on_reload": reload,
    "on_turn": next_turn,
}


@pytest.fixture
def applied(monkeypatch):
    """Every effect that has come about, after its chance and any roll to resist."""
    seen = []
    roll = resolution._roll

    def watched(world, reached):
        for each, happens in roll(world, reached):
            if happens:
                seen.append(each.effect)
            yield each, happens

    monkeypatch.setattr(resolution, "_roll", watched)
    return seen


def comes_about(build, trigger, effect, applied):
    for seed in range(60):
        world = equipped(build, seed)
        if effect.when and effect.when.magazine:
            del held(world).rounds[1:]
        DEEDS[trigger](world)
        if effect in applied:
            return True
    return False


@pytest.mark.parametrize("part", SHIPPED, ids=lambda part: part.id)
def test_all_that_a_part_says_shows_in_play(part, applied):
    plain = host_for(part)
    altered = with_part(plain, part)
    for key in part.all_changes.written:
        assert MEASURES[key](equipped(altered)) != MEASURES[key](equipped(plain)), key
    for modifier in part.all_modifiers:
        for name, measure in measures_of(modifier):
            with_it, without = (arrange(equipped(build), modifier.when) for build in (altered, plain))
            assert measure(with_it) != measure(without), name
    for trigger, effects in part.triggers.items():
        for effect in effects:
            assert comes_about(altered, trigger, effect, applied), (trigger, effect.verb)
    for id in part.abilities:
        ability = CONTENT[Ability][id]
        world = apart(equipped(altered), max(1, ability.least_range))
        assert acts.tried(equipped(plain), ME, UseAbility(id, world.where(THEM))) is None
        assert of_type(acts.perform(world, UseAbility(id, world.where(THEM))), UsedAbility)


@pytest.mark.parametrize("part", SHIPPED, ids=lambda part: part.id)
def test_every_change_and_effect_of_a_part_is_told(part):
    told = len(part.all_changes.written.keys() - {"price"}) + len(part.abilities)
    told += sum(len(effects) for effects in part.triggers.values())
    told += sum(1 for modifier in part.all_modifiers for _ in measures_of(modifier))
    assert len(reports.rows(CONTENT, part)) >= told > 0


def shape(part):
    """What a part does, with its numbers left out."""
    changes = {key for key in part.all_changes.written if key not in ("price", "weight")}
    words = {(key, str(value)) for key, value in part.all_changes.written.items() if isinstance(value, str | tuple)}
    modifiers = set()
    for modifier in part.all_modifiers:
        limits = tuple(str(each.model_dump(exclude_defaults=True)) for each in (modifier.when, modifier.shot) if each)
        modifiers.add((frozenset(name for name, _ in measures_of(modifier)), limits, modifier.immune))
    effects = {(trigger, each.verb, each.status) for trigger, effects in part.triggers.items() for each in effects}
    signs = {(key, value > 0) for key, value in part.all_changes.written.items() if key == "draw_ap"}
    signs |= {("steps", each.steady_steps > 0) for each in part.all_modifiers if each.steady_steps}
    return frozenset({*changes, *words, *modifiers, *effects, *signs, *part.abilities})


def test_there_are_fifty_traits_and_thirty_attachments_and_no_two_differ_only_in_numbers():
    assert len({shape(trait) for trait in TRAITS}) == len(TRAITS) >= 50
    assert len({shape(attachment) for attachment in ATTACHMENTS}) == len(ATTACHMENTS) >= 30


def test_no_trait_is_a_bare_bonus_to_a_roll():
    for trait in TRAITS:
        keys = {key for modifier in trait.all_modifiers for key in modifier.model_fields_set}
        assert trait.triggers or trait.changes.written.keys() - {"price"} or keys - {"shots", "attack", "dice"}


def test_every_attachment_is_sold():
    shops = [*CONTENT.tables["smith"].values(), *CONTENT.tables["shop"].values()]
    assert {each.id for each in ATTACHMENTS} <= {id for shop in shops for id in shop.stock}

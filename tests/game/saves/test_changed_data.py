"""Saves under data that has changed since they were written."""

import shutil

import pytest

from tests import stored
from tests.stored import FACTS, MOD, UNMODDED, Changes
from tests.story import hang_up, who
from tests.support import play_on
from wildlands.campaign.travel import arrival
from wildlands.combat.character.components import Sheet
from wildlands.content.kinds.gear import Weapon
from wildlands.content.kinds.maps import Map
from wildlands.content.kinds.places import Region, Town
from wildlands.core.dice import Dice
from wildlands.game import data, runs
from wildlands.game.saves import savefile
from wildlands.game.saves.savefile import MissingMod
from wildlands.sim.components import Actor, Identity, Kit
from wildlands.sim.systems import rounds

# A conversion is named for its ruleset and a skill for its specialisation, and those names are in the code.
KINDS = [kind.kind for kind in data.schema().kinds if kind.kind not in ("conversion", "skill")]


def plays_on(game):
    savefile.rehearse(game)
    before = savefile.digest(game)
    play_on(game, Dice(0), 60)
    assert savefile.digest(game) != before
    assert savefile.digest(savefile.decode(game.world.content, savefile.encode(game))) == savefile.digest(game)


def visit(game, place):
    hang_up(game)
    arrival.revisit(game.journey, place)
    rounds.start(game.world)
    return game.world


def names(world):
    return sorted(world.get(entity, Identity).name for entity, _ in world.each(Actor))


def with_new_ids(facts):
    def renamed(item):
        count, id = item.split(" ", 1)
        return f"{count} new_{id}"

    return {
        "party": {name: sorted(map(renamed, items)) for name, items in facts["party"].items()},
        "quests": {f"new_{id}": stage for id, stage in facts["quests"].items()},
        **{key: facts[key] for key in ("day", "place", "fighting")},
    }


@pytest.fixture(scope="module")
def all_renamed():
    changes = Changes()
    for kind in KINDS:
        for id in changes.shipped.tables[kind]:
            changes.rename(kind, id)
    return changes.content()


@pytest.mark.parametrize("name", UNMODDED)
def test_with_every_entry_renamed_nothing_is_lost(all_renamed, name):
    game = stored.opened(name, all_renamed)
    facts = stored.facts(game)
    del facts["money"]  # it is among the items
    assert facts == with_new_ids(FACTS[name])
    assert game.changes == []
    plays_on(game)


def changed_at_random(dice):
    """Half of the entries of every kind get a new id, and up to three entries are removed outright."""
    changes = Changes()
    tables = changes.shipped.tables
    thinned = [dice.pick([kind for kind in KINDS if len(tables[kind]) > 1]) for _ in range(3)]
    for kind in dict.fromkeys(thinned):
        gone = dice.pick(sorted(tables[kind]))
        heir = dice.pick(sorted(tables[kind].keys() - {gone}))
        if Changes().remove(kind, gone, heir).is_sound():
            changes.remove(kind, gone, heir)
    for kind in KINDS:
        for id in tables[kind]:
            if dice.chance(0.5) and not changes.touches(id):
                changes.rename(kind, id)
    return changes


def survives(content, name):
    game = stored.opened(name, content)
    assert list(stored.facts(game)["party"]) == list(FACTS[name]["party"])
    plays_on(game)


@pytest.mark.parametrize("seed", [0, 1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 40))])
def test_whatever_is_renamed_or_removed_a_save_opens_and_plays_on(seed):
    dice = Dice(seed)
    content = changed_at_random(dice).content(formerly=False)
    for _ in range(3):
        survives(content, dice.pick(UNMODDED))


@pytest.mark.soak
@pytest.mark.parametrize("kind", KINDS)
def test_every_save_plays_on_when_a_whole_kind_is_replaced(kind):
    changes = Changes()
    for id in changes.shipped.tables[kind]:
        changes.rename(kind, id)
    content = changes.content(formerly=False)
    for name in UNMODDED:
        survives(content, name)


def test_a_removed_gun_becomes_the_most_similar_one_and_the_log_says_so():
    content = Changes().remove("weapon", "ridge_rifle", "red_guard_rifle").content(formerly=False)
    before = stored.opened("door")
    slot = [item.id for item in before.world.get(before.journey.hero, Kit).items].index("ridge_rifle")
    old = before.world.get(before.journey.hero, Kit).items[slot]

    game = stored.opened("door", content)
    new = game.world.get(game.journey.hero, Kit).items[slot]
    assert content[Weapon][new.id].caliber == before.world.content[Weapon]["ridge_rifle"].caliber
    assert (new.rounds, new.fittings) == (old.rounds, old.fittings)
    notice = f"The game no longer has the ridge rifle. The {content[Weapon][new.id].name} takes its place."
    assert notice.casefold() in [line.text.casefold() for line in game.log]


def test_a_removed_perk_is_owed_again():
    before = stored.opened("late")
    old = before.world.get(before.journey.hero, Sheet)
    game = stored.opened("late", Changes().rename("perk", old.perks[-1]).content(formerly=False))
    new = game.world.get(game.journey.hero, Sheet)
    assert (new.perks, new.picks) == (old.perks[:-1], old.picks + 1)


def with_stage_renamed(formerly):
    changes = Changes()
    stages = changes.written("quest", "door_bangle")["stages"]
    stages = {"fuse" if label == "cord" else label: stage for label, stage in stages.items()}
    stages["fuse"]["formerly"] = "cord"
    for stage in stages.values():
        for turn in stage.get("next", ()):
            turn["goto"] = turn["goto"].replace("cord", "fuse")
    content = changes.put("quest", "door_bangle", remove="stages", stages=stages).content()
    if not formerly:
        stages = content.tables["quest"]["door_bangle"].stages
        stages["fuse"] = stages["fuse"].model_copy(update={"formerly": ()})
    return content


def test_a_renamed_stage_is_kept():
    game = stored.opened("door", with_stage_renamed(formerly=True))
    assert game.journey.campaign.story.quests["door_bangle"].stages == ["dredge", "fuse"]
    assert game.changes == []


def test_a_quest_whose_stage_is_gone_goes_on_from_the_one_before():
    game = stored.opened("door", with_stage_renamed(formerly=False))
    progress = game.journey.campaign.story.quests["door_bangle"]
    assert progress.stages[0] == "dredge"
    assert not progress.lost
    assert any("goes back a step" in change for change in game.changes)


def test_a_party_in_a_site_that_is_gone_is_put_on_the_road(content):
    site = stored.opened("site-fight").journey.inside.id
    game = stored.opened("site-fight", Changes().rename("site", site).content(formerly=False))
    assert game.journey.campaign.location.travelling
    assert stored.facts(game)["party"] == FACTS["site-fight"]["party"]
    assert "Ubon's still is no longer in the game. You are on the road where it stood." in game.changes
    plays_on(game)


@pytest.mark.parametrize("on_the_left", [False, True])
def test_a_widened_town_has_its_new_ground_and_its_old_people(content, on_the_left):
    plan = content[Map][content[Town]["bleen"].map]
    rows = [f"....{row}" if on_the_left else f"{row}...." for row in plan.plan.rows]
    changes = Changes().put("map", plan.id, rows="\n".join(rows))
    for cast in content.tables["cast"].values():
        if cast.place == "bleen" and on_the_left:
            changes.put("cast", cast.id, at=[cast.at[0] + 4, cast.at[1]])
    before = visit(stored.opened("door"), "bleen")

    game = stored.opened("door", changes.content())
    world = visit(game, "bleen")
    assert world.terrain.width == before.terrain.width + 4
    assert names(world) == names(before)
    assert all(world.terrain.is_open(world.where(entity)) for entity, _ in world.each(Actor))
    plays_on(game)


def test_a_person_added_to_a_visited_town_appears_once(content):
    x, y = content[Map][content[Town]["bleen"].map].plan.find("@")[0]
    changes = Changes().put("template", "newcomer", name="Newcomer", proper=True, side="saberions", ai="keeper")
    game = stored.opened(
        "door", changes.put("cast", "newcomer", who="newcomer", place="bleen", at=[x, y - 1]).content()
    )
    for place in ("bleen", "redwater", "bleen"):
        visit(game, place)
    assert names(game.world).count("Newcomer") == 1
    assert who(game, "newcomer")


def test_a_column_added_to_the_overworld_moves_every_place_with_it(content):
    region = content[Region]["oasis"]
    rows = "\n".join(f"~{row}" for row in region.plan.rows)
    changes = Changes().put("region", "oasis", rows=rows, start=[region.start[0] + 1, region.start[1]])
    for site in content.tables["site"].values():
        if site.cell:
            changes.put("site", site.id, cell=[site.cell[0] + 1, site.cell[1]])
    before = stored.opened("overworld")
    old = before.journey.campaign

    game = stored.opened("overworld", changes.content())
    new = game.journey.campaign
    assert new.location.cell == (old.location.cell[0] + 1, old.location.cell[1])
    old_cells = old.places.towns | old.places.sites
    assert new.places.towns | new.places.sites == {id: (x + 1, y) for id, (x, y) in old_cells.items()}
    assert names(visit(game, "bleen")) == names(visit(before, "bleen"))


def test_without_its_mod_a_save_is_refused_until_the_player_says_so(content):
    with pytest.raises(MissingMod, match="toll"):
        stored.opened("toll", content)
    game = stored.opened("toll", content, any_mods=True)
    assert game.journey.campaign.location.travelling
    assert "swivel_toll" not in game.journey.campaign.story.quests
    weapons = [item.id for item in game.world.get(game.journey.hero, Kit).items if item.kind == "weapon"]
    assert sorted(content[Weapon][id].caliber or "" for id in weapons) == ["", "12ga", "5.56mm"]
    assert any("goes on without it" in change for change in game.changes)
    plays_on(game)


def test_a_changed_mod_is_taken_up(tmp_path):
    text = MOD.read_text(encoding="utf-8").replace("swivel_gun", "deck_gun")
    (tmp_path / MOD.name).write_text(text.replace('"paddy_gun"', '"paddy_gun"\nformerly = "swivel_gun"'))
    game = stored.opened("toll", data.content([tmp_path / MOD.name]))
    assert "1 deck_gun" in stored.facts(game)["party"]["Wen"]
    assert game.world.clock.fighting


def test_a_changed_order_of_mods_is_reported(tmp_path):
    mods = [tmp_path / "one.toml", tmp_path / "two.toml"]
    for price, path in enumerate(mods, 1):
        path.write_text(f"[weapon.slab]\nprice = {price}")
    packed = savefile.encode(runs.new_run(data.content(mods), 1, None, "Siti"))
    assert savefile.decode(data.content(mods), packed).changes == []
    [change] = savefile.decode(data.content(mods[::-1]), packed).changes
    assert "order of the mods has changed" in change


def test_saves_finds_what_would_crash_later(cli, tmp_path, monkeypatch):
    shutil.copy(stored.FORMAT_1 / "door.save", tmp_path / "Velvet.save")
    status, [save], _ = cli("saves", "--saves", tmp_path, "--json")
    assert (status, save["ok"]) == (0, True)

    def fails_in_bleen(run, *, arriving):
        if run.campaign.place_id == "bleen":
            raise IndexError("off the map")

    monkeypatch.setattr(arrival.townlife, "keep_hours", fails_in_bleen)
    status, [save], _ = cli("saves", "--saves", tmp_path, "--json")
    assert (status, save["ok"]) == (1, False)
    assert "off the map" in save["summary"]

"""Data that loads, and cannot work, gets a warning or an error from `check`."""

import pytest

from wildlands.arena.stage import Stage
from wildlands.content.kinds.people import Template
from wildlands.content.problems import is_slip
from wildlands.game import data

SITE = '[site.den]\nname = "den"\ndescription = "A den."\nmap = "spike"\nnear = "bleen"\n'
PRIZE = '[supply.idol]\nname = "idol"\nuse = "prize"\n'
TOWN = '[town.farport]\nextends = "bleen"\n'
COAST = '[region.coast]\nname = "c"\nrows = ".F"\nlegend = { "." = "jungle" }\ntowns.F = "farport"\nstart = [0, 0]\n'
DUEL = """
rounds = 5
map = "A>....B"
actor.A = { side = "blue", template = "bandit" }
actor.B = { side = "red", template = "bandit" }
"""


def choice(fields):
    return f'[talk.trial]\nwho = "lim"\nchoices = [{{ say = "Go.", {fields} }}]\n'


def warnings_of(tmp_path, *texts):
    paths = [tmp_path / f"mod{number}.toml" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, encoding="utf-8")
    loader = data.loader(paths)
    loader.content(advice=True)
    return [problem.message for problem in loader.problems]


def stage_of(tmp_path, text):
    (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
    return Stage.open(str(tmp_path / "fight.toml"))


CANNOT_WORK = {
    "weapon.slab.effects: does nothing on a gun": '[weapon.slab]\neffects = ["floor"]',
    "weapon.parang.scope: does nothing": "[weapon.parang]\nscope = 1",
    "weapon.slab.auto_rounds: does nothing": "[weapon.slab]\nauto_rounds = 3",
    "supply.bandage.smoke: does nothing": "[supply.bandage]\nsmoke = 3",
    "ammo.9mm_jhp.weight: does nothing": "[ammo.9mm_jhp]\nweight = 1",
    "tile.ground.glow: does nothing": '[tile.ground]\nglow = "#102030"',
    "map.spike.people.☺: '☺' is not on the map": '[map.spike]\npeople."☺" = "bandit"',
    "template.lim.side: there is no faction 'bandtis'": '[template.lim]\nside = "bandtis"',
    "site.den: cannot be reached": SITE,
    "site.cellar: cannot be reached": SITE.replace("den]", "cellar]") + 'within = "bleen"',
    "site.den.cell: is off the overworld": SITE + "known = true\ncell = [900, 2]",
    "town.farport: is on no region": TOWN,
    "nobody can enter farport": TOWN + COAST,
    "arrive: is off map 'spike'": choice('go = "spike", arrive = [400, 400]'),
    "arrive: is taken by crag_face": choice('go = "spike", arrive = [0, 24]'),
    "arrive: does nothing without a `go`": choice("arrive = [1, 1]"),
    "when: nothing supplies 'idol'": PRIZE + choice("when = { has = { idol = 1 } }"),
    "take: nothing supplies 'idol'": PRIZE + choice("take = { idol = 1 }"),
    "dead: never holds for 'bandit'": choice('when = { dead = "bandit" }'),
    "begins.pocket: does nothing outside a talk": "[tuning.campaign]\nbegins.pocket = true",
    "zone.far.area: covers no tile": '[zone.far]\nname = "far"\nplace = "bleen"\narea = [600, 0, 610, 5]',
}


@pytest.mark.soak
@pytest.mark.claim
def test_each_thing_that_cannot_work_gets_one_warning(tmp_path):
    for words, text in CANNOT_WORK.items():
        found = warnings_of(tmp_path, text)
        assert len(found) == 1, (words, found)
        assert words in found[0]


def test_what_can_work_and_what_is_only_inherited_get_none(tmp_path):
    dud = '[supply.dud]\nextends = "bandage"\nuse = "stuff"\n'
    way_in = choice('reveal = "den", when = { has = { idol = 1 } }')
    assert warnings_of(tmp_path, SITE + PRIZE + dud + way_in + "[template.bandit]\npack.idol = 1") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (DUEL.replace(">", ".").replace('"red"', '"red", when = { round = 3 }'), "actor.B.when: does nothing"),
        (DUEL + 'objective = [{ kind = "hold", at = ">", rounds = 6 }]', "ends after round 5"),
        (DUEL + 'objective = [{ kind = "steal", at = ">", item = "flare" }]', "there is no 'flare' here"),
        (DUEL.replace(">", ".") + 'things.f = "flare"', "'f' is not on the map"),
        (DUEL.replace(">", ".").replace('"red"', '"bleu"'), "'bleu' and 'blue' are two sides"),
        (DUEL.replace(">", ".") + "weapon.slab.reach = 2", "weapon.slab.reach: does nothing"),
    ],
)
def test_a_scenario_that_cannot_work_as_written_gets_a_warning(tmp_path, text, words):
    [warning] = stage_of(tmp_path, text).warnings
    assert words in warning.message


def test_sides_ignore_letter_case_and_keep_their_first_spelling(tmp_path):
    text = DUEL.replace(">..", ">C.").replace('"blue"', '"Blue"') + 'actor.C = { side = "BLUE", template = "bandit" }\n'
    text += 'objective = [{ kind = "hold", at = ">", rounds = 5, side = "blue" }]\n'
    stage = stage_of(tmp_path, text + 'expect = [{ side = "RED", wins = [0, 1] }]')
    scenario = stage.staging.scenario
    assert (stage.staging.sides, scenario.objective[0].side, scenario.expect[0].side) == (
        ["Blue", "red"],
        "Blue",
        "red",
    )
    assert stage.warnings == []


def test_a_templates_side_names_its_faction_in_any_letter_case(tmp_path, content):
    side = content[Template]["lim"].side
    (tmp_path / "mod.toml").write_text(f'template.lim.side = "{side.upper()}"')
    assert data.loader([tmp_path]).content()[Template]["lim"].side == side


def test_a_slip_is_told_from_names_that_are_merely_alike():
    assert all(is_slip(*pair) for pair in [("blue", "bleu"), ("red", "reds"), ("green", "gren"), ("gold", "golf")])
    assert not any(is_slip(*pair) for pair in [("east", "west"), ("team1", "team2"), ("a", "b"), ("men_a", "men_b")])


BASE = '[weapon.long_slab]\nextends = "slab"\nprice = 100'
PATCH = "[weapon.long_slab]\nprice = 999"


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        (PATCH, BASE, "wrong order. Give 'mod1.toml' before 'mod0.toml'"),
        (BASE, '[weapon.long_slab]\nextends = "bund_gun"', "adds another weapon with this id"),
        ("weapon.slab.price = 1", "weapon.slab.price = 2", "mod0.toml:1 gives is lost"),
        ('loot.bandit_stash.finds = [{ item = "slab" }]', 'loot.bandit_stash.finds = [{ item = "tin" }]', "is lost"),
    ],
)
def test_mods_that_undo_one_another_are_reported(tmp_path, first, second, words):
    [warning] = warnings_of(tmp_path, first, second)
    assert words in warning


def test_mods_that_agree_or_build_on_one_another_are_not(tmp_path):
    assert warnings_of(tmp_path, BASE + "\n[weapon.slab]\nprice = 1", PATCH + "\n[weapon.slab]\nprice = 1") == []


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TOWN + SITE.replace('"bleen"', '"farport"') + "known = true", "a run as"),
        (DUEL.replace(">", ".") + "scatter = [40, 50]", "the fight cannot begin"),
    ],
)
def test_data_that_will_not_start_fails_the_check(cli, tmp_path, text, words):
    (tmp_path / "mod.toml").write_text(text)
    status, report, _ = cli("check", tmp_path, "--json")
    [error] = report["errors"]
    assert status == 1
    assert words in error["message"]

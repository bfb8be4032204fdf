import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import FILES
from wildlands.arena.stage import Stage
from wildlands.content.kinds.gear import Ammo, Caliber, Weapon
from wildlands.content.kinds.people import Template
from wildlands.content.loading.documents import decode
from wildlands.content.problems import DataError
from wildlands.core.stats import expand
from wildlands.game import data

FORD = (FILES / "ford.toml").read_text()
GUN = '[weapon.gun]\nname = "gun"\nstat = "rifles"\ncaliber = "9mm"\nrange = [1, 5, 9]\nmagazine = 5\n'


@pytest.fixture
def mod(tmp_path):
    def load(text):
        (tmp_path / "mod.toml").write_text(text, encoding="utf-8")
        return data.loader([tmp_path]).content()

    return load


def problems_of(tmp_path, text):
    (tmp_path / "fight.toml").write_text(text, encoding="utf-8")
    with pytest.raises(DataError) as caught:
        Stage.open(str(tmp_path / "fight.toml"))
    return caught.value.problems


def test_the_shipped_data_has_no_errors_and_no_warnings(cli):
    assert cli("check", "--json")[:2] == (0, {"errors": [], "warnings": []})


def test_the_ten_calibres_have_their_figures_their_25_plain_loads_and_guns(content):
    table = {
        "9mm": (1, 1, 1, 1, 3), "10mm": (2, 2, 1, 1, 3), ".357": (3, 3, 3, 1, 2), ".45": (3, 4, 2, 1, 4),
        "12ga": (2, 5, 1, 2, 2), "5.56mm": (5, 4, 3, 2, 3), "6mm": (6, 5, 4, 2, 2), "7.62mm": (7, 5, 2, 2, 3),
        "9.5mm": (8, 8, 1, 3, 1), ".50": (8, 7, 4, 2, 2),
    }  # fmt: skip
    calibers = [caliber for caliber in content[Caliber].values() if caliber.id not in ("bolt", "cell")]
    plain = [
        ammo.caliber
        for ammo in content[Ammo].values()
        if not (ammo.on_hit or ammo.modifiers or "wrecks" in ammo.model_fields_set)
    ]
    assert {c.id: (c.pl, c.dl, c.accuracy, c.weight, plain.count(c.id)) for c in calibers} == table
    assert sum(caliber in table for caliber in plain) == 25
    assert {weapon.caliber for weapon in content[Weapon].values()} == {None, "bolt", "cell", *table}


def test_a_mod_changes_only_the_fields_that_it_names(mod, content):
    changed = mod("[weapon.SLAB]\nmagazine = 9")
    assert changed[Weapon]["slab"] == content[Weapon]["slab"].model_copy(update={"magazine": 9})
    assert changed.digest != content.digest


def test_a_child_sees_a_mod_to_its_parent(mod):
    loaded = mod('[weapon.long_slab]\nextends = "slab"\nname = "long"\n[weapon.slab]\nmagazine = 9')
    assert (loaded[Weapon]["long_slab"].name, loaded[Weapon]["long_slab"].magazine) == ("long", 9)


def test_a_childs_level_overrules_its_parents(mod):
    loaded = mod(
        '[template.a]\nname = "a"\nstats = { sidearms = 3, vision = 2 }\n[template.b]\nextends = "a"\nstats.rifles = 8'
    )
    levels = expand(loaded[Template]["b"].stats)
    assert (levels["rifles"], levels["sidearms"], levels["vision"]) == (8, 5, 2)


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("magazine", "magzine", 6, ["weapon.gun.magzine", "Did you mean 'magazine'?"]),
        ('name = "gun"', 'nmae = "gun"', 2, ["Did you mean 'name'?"]),
        ('name = "gun"', "", 1, ["weapon.gun.name", "missing"]),
        ('"9mm"', '"9m"', 4, ["weapon.gun.caliber", "Did you mean '9mm'?"]),
        ('"rifles"', '"ｒｉｆｌｅｓ"', 3, ["Did you mean 'rifles'?"]),
        ("[weapon.", "```toml\n[weapon.", 1, ["Markdown"]),
        ('"rifles"', '"rifle"', 3, ["Did you mean 'rifles'?"]),
        ("= 5\n", '= "5"\n', 6, ["whole number", "without quotes"]),
        ("= 5\n", "= true\n", 6, ["whole number, not true"]),
        ("= 5\n", "= 0\n", 6, ["too low", "1"]),
        ("= 5\n", "= 5,5\n", 6, ["not valid TOML", "point"]),
        ('"gun"', "“gun”", 2, ["curly"]),
        ('"gun"', '"g\\u001b[31mun"', 2, ["control character"]),
        ("[1, 5, 9]", "[9, 5, 1]", 5, ["Did you mean [1, 5, 9]?"]),
        ("range = [1, 5, 9]\n", "", 1, ["weapon.gun.range", "missing"]),
        ("[weapon.", "[wepon.", 1, ["unknown kind", "Did you mean 'weapon'?"]),
        ("magazine = 5", 'extends = "slub"', 6, ["Did you mean 'slab'?"]),
        ("magazine = 5", 'extends = "gun"', 6, ["loop: gun -> gun"]),
    ],
)
def test_a_mistake_gives_file_line_key_and_a_suggestion(mod, old, new, line, words):
    with pytest.raises(DataError) as caught:
        mod(GUN.replace(old, new))
    [problem] = caught.value.problems
    assert problem.file.endswith("mod.toml")
    assert problem.line == line
    assert all(word in problem.message for word in words), problem.message
    assert "\x1b" not in str(caught.value)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("#....~~....#", "#....~~...#", "row 3 is 11 wide"),
        ("#....~~....#", "#....~$....#", "'$' in column 7"),
        ("#....~~....#", "#\t...~~....#", "a tab"),
        ("rifles = 8,", "rifles = 8, sidearms = 3,", "makes Small Arms 5"),
        ("maneuvering = 4", "manoeuvring = 4", "Did you mean 'maneuvering'?"),
        ('ammo = "ford_ball"', 'ammo = "9mm_jhp"', "does not fit"),
        ('stance = "crouched"', 'stance = "crouch"', "Did you mean 'crouched'?"),
        ('armor = "ford_plate"', 'armour = "ford_plate"', "Did you mean 'armor'?"),
        ('armor = "ford_plate"', 'template = "bandet"', "Did you mean 'bandit'?"),
        ('rules = "sten"', 'rules = "stern"', "Did you mean 'sten'?"),
        ("rounds = 30", "round = 30", "Did you mean 'rounds'?"),
        ('side = "blue"\nwins', 'side = "bleu"\nwins', "Did you mean 'blue'?"),
        ("[0.8, 1.0]", "[0.8, 100]", "too high"),
    ],
)
def test_a_mistake_in_a_scenario_is_traced_to_its_line(tmp_path, old, new, words):
    text = FORD.replace(old, new)
    [problem] = problems_of(tmp_path, text)
    assert words in problem.message
    assert problem.line == text[: text.index(new)].count("\n") + 1


def test_all_mistakes_come_at_once(tmp_path):
    text = FORD.replace("magazine = 20", "magazine = -1").replace("pt = 5", "tp = 5").replace('"marksman"', '"x"')
    assert len({problem.line for problem in problems_of(tmp_path, text)}) >= 3


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (FORD + "#" * 4 * 2**20, "4 MiB"),
        (FORD.replace("############\n'''", "############\n" * 520 + "'''"), "512x512"),
        (FORD.replace("#....~~....#\n", "#BBBBBBBBBB#\n" * 50), "500 actors"),
        (FORD + "".join(f'[armor.a{n}]\nextends = "a{n + 1}"\n' for n in range(17)) + "[armor.a17]", "16 deep"),
        ("a = " + "[" * 100_000, "nested"),
    ],
    ids=lambda value: value[-10:],
)
def test_limits_are_refused_by_name(tmp_path, text, limit):
    assert any(limit in problem.message for problem in problems_of(tmp_path, text))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: ("\ufeff" + text).encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n#", "\n    #").replace("#\n", "#  \n").encode(),
        lambda text: text.replace('= "ford_rifle"', '= "Ford_Rifle"').encode(),
    ],
)
def test_files_as_people_save_them_mean_the_same(tmp_path, saved):
    text = FORD.replace("Ford rifle", "Fusil du gué")
    (tmp_path / "clean.toml").write_text(text, encoding="utf-8")
    (tmp_path / "as saved.TOML").write_bytes(saved(text))
    clean, other = (Stage.open(str(tmp_path / name)) for name in ("clean.toml", "as saved.TOML"))
    assert other.cast == clean.cast
    assert (other.terrain.kinds == clean.terrain.kinds).all()
    assert other.content[Weapon]["ford_rifle"] == clean.content[Weapon]["ford_rifle"]


@pytest.mark.parametrize("raw", [FORD.encode("utf-16-le"), b'name = "\x81\xe9"'], ids=["no mark", "no encoding"])
def test_a_file_that_is_not_text_is_refused_with_the_remedy(tmp_path, raw):
    (tmp_path / "mod.toml").write_bytes(raw)
    with pytest.raises(DataError, match="Save it as UTF-8"):
        data.loader([tmp_path]).content()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_can_be_stored_again_as_it_was_found(encoding):
    assert decode("gué".encode(encoding)).encode("gué 2") == "gué 2".encode(encoding)


def test_an_empty_file_is_an_empty_mod(mod, content, caplog):
    assert mod("").digest == content.digest
    assert not caplog.records


def test_unreachable_ground_is_only_a_warning(cli, tmp_path):
    (tmp_path / "cut.toml").write_text(FORD.replace("~~", "##"))
    status, report, _ = cli("check", tmp_path / "cut.toml", "--json")
    assert (status, report["errors"]) == (0, [])
    assert "cannot be walked to" in report["warnings"][0]["message"]


def test_a_glyph_that_cannot_be_drawn_is_an_error(mod):
    with pytest.raises(DataError, match="code page 437"):
        mod('[tile.tree]\nglyphs = ["木"]')


_SETTINGS = [n for n, line in enumerate(FORD.split("\n")) if " = " in line and not line.startswith("map")]
_JUNK = ["-1", "1e400", "nan", '""', '"?"', "true", "[]", "[[1]]", "{}", "{ a = 1 }", "1979-05-27", "9" * 30]


@given(st.sampled_from(_SETTINGS), st.sampled_from(_JUNK))
def test_damage_to_any_field_is_located_or_harmless(tmp_path_factory, number, junk):
    lines = FORD.split("\n")
    lines[number] = f"{lines[number].split(' = ')[0]} = {junk}"
    path = tmp_path_factory.mktemp("damaged") / "fight.toml"
    path.write_text("\n".join(lines))
    try:
        assert Stage.open(str(path)).world(0).clock.fighting
    except DataError as error:
        assert all(problem.file == str(path) and 1 <= problem.line <= len(lines) for problem in error.problems)

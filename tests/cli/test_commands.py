import os
import subprocess
import sys

import pytest
from PIL import Image

from tests.support import FILES
from wildlands.game import runs
from wildlands.game.saves.folder import SaveFolder

FORD = FILES / "ford.toml"


def test_the_ford_runs_as_it_stands_with_one_digest_for_any_jobs(cli):
    one, two = (cli("sim", FORD, "--runs=200", "--seed=4", f"--jobs={jobs}", "--json") for jobs in (1, 2))
    assert one == two
    assert one[0] == 0
    result = one[1]
    assert sum(result["wins"].values()) + result["draws"] == result["runs"] == 200
    assert abs(result["hits"] - result["expected_hits"]) < 2 * result["attacks"] ** 0.5


def test_the_digest_follows_seed_and_data_but_not_the_process(cli, tmp_path):
    (tmp_path / "mod.toml").write_text("[caliber.9mm]\ndl = 2")
    words = ["sim", "squad_4v4", "--runs=3", "--json"]
    digests = [cli(*words, *extra)[1]["digest"] for extra in ([], ["--seed=1"], ["--data", tmp_path])]
    assert len(set(digests)) == 3
    for hash_seed in ("1", "2"):
        environment = os.environ | {"PYTHONHASHSEED": hash_seed}
        out = subprocess.check_output([sys.executable, "-m", "wildlands", *words], env=environment, text=True)
        assert digests[0] in out


def test_a_failed_expectation_exits_1(cli, tmp_path):
    (tmp_path / "f.toml").write_text(FORD.read_text().replace("[0.8, 1.0]", "[0.0, 0.1]"))
    status, out, _ = cli("sim", tmp_path / "f.toml", "--runs=20")
    assert status == 1
    assert "FAILED: blue" in out


def test_two_dummies_draw_at_the_round_limit(cli, tmp_path):
    (tmp_path / "f.toml").write_text(
        'rounds = 4\nmap = "AB"\nactor.A = { side = "a", ai = "dummy" }\nactor.B = { side = "b", ai = "dummy" }'
    )
    result = cli("sim", tmp_path / "f.toml", "--runs=2", "--json")[1]
    assert (result["wins"], result["draws"], result["mean_rounds"]) == ({"a": 0, "b": 0}, 2, 4)


def test_the_log_tells_the_fight_and_keeps_out_of_the_json(cli):
    assert "A fires at B" in cli("sim", FORD, "--log")[1]
    _, result, err = cli("sim", FORD, "--log", "--json")
    assert result["runs"] == 1
    assert "A fires at B" in err


def test_fringe_runs_under_sim(cli):
    result = cli("sim", "fringe_patrol", "--runs=10", "--json")[1]
    assert sum(result["wins"].values()) == 10
    assert result["hits"] > 0


def test_odds_attack(cli):
    seen = cli("odds", "attack", FORD, "--from=A", "--at=B", "--json")[1]
    assert seen["pool"] == sum(seen["pool_terms"].values()) == 12
    assert seen["need"] == sum(seen["need_terms"].values()) == 2
    same_check = cli("odds", "check", "--pool=12", "--need=2", "--mastery=1", "--json")[1]
    assert seen["hit"] == pytest.approx(same_check["success"])
    assert cli("odds", "attack", FORD, "--from=A", "--at=B", "--part=head", "--json")[1]["pool_terms"]["aim"] == 1
    status, refusal, _ = cli("odds", "attack", FORD, "--from=B", "--at=A", "--json")
    assert status == 0
    assert "reach" in refusal["refused"]
    assert "Put down" in cli("odds", "attack", FORD, "--from=A", "--at=B")[1]


def test_odds_attack_knows_the_fire_modes(cli):
    burst = cli("odds", "attack", "balance_cover", "--from=B", "--at=A", "--mode=auto", "--json")[1]
    assert burst["pool_terms"]["recoil"] < 0
    assert max(map(int, burst["damage"])) > 100
    assert "cannot fire" in cli("odds", "attack", FORD, "--from=A", "--at=B", "--mode=burst", "--json")[1]["refused"]


def test_show(cli):
    towns = cli("show", "town", "--json")[1]
    assert len(towns) == 11
    assert (towns["spike"]["allegiance"], towns["spike"]["size"]) == ("saberions", "small")
    assert cli("show", "scenario", "ford", "--json")[1]["ford"]["actor"]["A"]["side"] == "blue"


@pytest.mark.parametrize(
    "kind",
    [
        "weapon",
        "template",
        "tile",
        "land",
        "map",
        "tuning",
        "caliber",
        "conversion",
        "delta_weapon",
        "generator",
        "piece",
    ],
)
def test_what_show_prints_can_be_loaded_back(cli, tmp_path, kind):
    (tmp_path / "mod.toml").write_text(cli("show", kind)[1], encoding="utf-8")
    assert cli("show", kind, "--json", "--data", tmp_path) == cli("show", kind, "--json")


def test_map(cli, tmp_path):
    assert "Loreshone" in cli("map", "oasis")[1]
    rows = cli("map", "swamp", "--seed=2", "--png", tmp_path / "m.png", "--json")[1]["rows"]
    with Image.open(tmp_path / "m.png") as picture:
        assert picture.size == (24 * len(rows[0]), 24 * len(rows))
        assert len(picture.getcolors(10**6)) > 20


def test_names_differ_by_faction_and_follow_the_seed(cli):
    def draw(faction, seed):
        return cli("names", faction, "--count=8", f"--seed={seed}", "--json")[1]

    names = draw("saberions", 1)
    assert len(set(names)) == 8
    assert names == draw("saberions", 1)
    assert names != draw("saberions", 2)
    assert names != draw("combine", 1)


def test_saves_verifies_each(cli, content, tmp_path):
    SaveFolder(tmp_path).write(runs.new_run(content, 1, None, "Siti"))
    (tmp_path / "Wen.save").write_bytes(b"junk")
    status, saves, _ = cli("saves", "--saves", tmp_path, "--json")
    assert status == 1
    assert [(save["name"], save["ok"]) for save in saves] == [("Siti", True), ("Wen", False)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("sim frod", "Did you mean 'ford'?"),
        ("sim ford --runs 0", "from 1"),
        ("sim ford --data nowhere", "no file or folder"),
        ("odds check --pool 101 --need 1", "100"),
        ("odds attack ford --from A --at Z", "no actor 'Z'"),
        ("show wepon", "Did you mean 'weapon'?"),
        ("show weapon slub", "Did you mean 'slab'?"),
        ("map blen", "Did you mean 'bleen'?"),
        ("map bleen --png no/such/folder/x.png", "Cannot write"),
        ("play --background snipper", "Did you mean 'sniper'?"),
        ("play --at atlantis", "no town or land"),
        ("play --load nobody", "no save called"),
        ("play --load a --at bleen", "cannot be used with"),
        ("bot --background snipper", "Did you mean 'sniper'?"),
        ("bot --ending conquest", "not a way to win"),
        ("sim ford --rules detla", "Did you mean 'delta'?"),
        ("play --rules delta", "needs --scenario"),
        ("compare frod", "Did you mean 'ford'?"),
        ("odds delta --weapon railgnu", "Did you mean 'railgun'?"),
        ("odds delta --weapon railgun --dual", "one-handed"),
        ("odds classic --pool 16 --need 1", "from 1 to 15"),
        ("odds poker --dice 3 --attribute 4", "go together"),
        ("play", "needs a terminal"),
    ],
)
def test_bad_input_names_its_cause_and_exits_2(cli, words, cause):
    status, out, err = cli(*words.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.soak
@pytest.mark.claim
def test_bench_reports_its_figures(cli):
    status, figures, _ = cli("bench", "--quick", "--json")
    assert status == 0
    assert {"launch_s", "key_to_frame_ms", "fights_per_s", "delta_table_s"} <= figures.keys()

"""What `check` says of ladders, ledges and the rulesets that make less of them."""

import pytest

SCENARIO = """
rules = "{rules}"
legend = {{ "^" = "roof", "<" = "ladder", B = "ground" }}
map = '{row}'
actor.A = {{ side = "blue" }}
actor.B = {{ side = "red" }}
"""


@pytest.mark.parametrize(
    ("row", "rules", "warning"),
    [
        (".A.<^^<.=.B", "sten", None),
        (".A.B.^^", "sten", "2 tiles cannot be walked to"),
        (".A.<^^..B", "sten", "3 tiles can be dropped into and never left"),
        (".A.<^^<.B", "twod6", "high ground adds no dice"),
    ],
)
def test_check_follows_the_rules_of_movement(cli, tmp_path, row, rules, warning):
    path = tmp_path / "ground.toml"
    path.write_text(SCENARIO.format(row=row, rules=rules))
    _, out, err = cli("check", path)
    assert (warning or "No errors.") in out + err
    assert ("warning" in (out + err).replace(str(tmp_path), "")) == bool(warning)

"""What `check` finds wrong with a story."""

import pytest

QUEST = """
[quest.job]
name = "Job"
town = "bleen"
stages.go = { journal = "Go.", at = "bleen" }
stages.done = { journal = "Done.", end = "done" }
[talk.job]
who = "lim"
choices = [{ say = "Work?", stage = "job.go" }, { say = "More?", goto = "more" }]
[talk.job.nodes.more]
choices = [{ say = "Done.", when = { stage = "job.go" }, stage = "job.done" }]
"""
FAULTS = [
    (', { say = "More?", goto = "more" }', "", 10, "unreachable: no choice leads here"),
    ('stage = "job.go" }, stage', 'stage = "job.done" }, stage', 5, "a dead end"),
    ('when = { stage = "job.go" }', 'when = { flag = "nevr" }', 11, "nothing sets the flag 'nevr'"),
    ('stage = "job.done"', 'stage = "job.dne"', 11, "Did you mean 'job.done'?"),
    ('goto = "more"', 'goto = "mroe"', 9, "Did you mean 'more'?"),
    ('who = "lim"', 'who = "novice"', 8, "is on no map"),
    ('"More?",', '"More?", check = { stat = "coercion" },', 9, "needs a `success` and a `failure`"),
    ('"More?",', '"More?", again = 0, give = { tin = 1 },', 9, "repeat"),
]


def errors(cli, tmp_path, text):
    (tmp_path / "mod.toml").write_text(text)
    status, report, _ = cli("check", tmp_path, "--json")
    assert status == bool(report["errors"])
    return [(error["line"], error["message"]) for error in report["errors"]]


def test_a_sound_quest_and_the_shipped_story_have_no_faults(cli, tmp_path):
    assert errors(cli, tmp_path, QUEST) == []


@pytest.mark.parametrize(("old", "new", "line", "words"), FAULTS)
def test_each_fault_is_found_on_its_line(cli, tmp_path, old, new, line, words):
    assert old in QUEST
    found = errors(cli, tmp_path, QUEST.replace(old, new))
    assert any(at == line and words in message for at, message in found), found


def test_a_specialisation_that_nothing_uses_is_found(cli, tmp_path):
    [(_, message)] = errors(
        cli, tmp_path, "talk.terminal.nodes.inside.choices = []\nploy.order_attack.stat = 'hacking'"
    )
    assert "skill.computers" in message
    assert "nothing uses" in message

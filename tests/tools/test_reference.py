"""The generated reference is complete and up to date, and the JSON Schema says the same."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tools.reference.pages import all_models, all_pages
from wildlands.content.loading import json_schema
from wildlands.content.meanings import meaning_of

REFERENCE = Path(__file__).parents[2] / "docs/reference"


@pytest.fixture(scope="module")
def meanings():
    """The meaning of every field, by `Model.key`."""
    models = all_models()
    described = json_schema.describe(models)
    found = {}
    for model in models:
        for key, schema in described.of(model)["properties"].items():
            if key != "id":
                found[f"{model.__name__}.{key}"] = meaning_of(model, key, schema)
    return found


@pytest.fixture(scope="module")
def pages():
    return all_pages()


def read_pages(folder):
    return {path.name: path.read_text(encoding="utf-8") for path in folder.iterdir()}


def test_every_model_says_what_it_is():
    assert [model.__name__ for model in all_models() if not model.__doc__] == []


def test_every_field_has_a_meaning(meanings):
    unexplained = [field for field, meaning in meanings.items() if not meaning.text.endswith(".")]
    assert unexplained == [], "write a whole sentence in a string under each of these fields"


def test_every_word_has_a_meaning(meanings):
    unexplained = []
    for field, meaning in meanings.items():
        unexplained += [f"{field}: {word}" for word, text in meaning.words.items() if not text]
    assert unexplained == [], "add a line '- word: meaning' under the field, or under its Literal"
    assert len(meanings["Perk.powers"].words) == 12


def test_a_row_has_the_type_default_limits_unit_and_meaning(pages):
    row = "| `auto_rounds` | whole number | `5` | 2 to 5 | rounds | How much a gun fires on full auto. |"
    assert row in pages["weapon.md"].splitlines()


def test_every_link_between_the_pages_leads_somewhere(pages):
    for name, text in pages.items():
        for page, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            headings = re.findall(r"^#+ (.*)", pages[page or name], re.M)
            anchors = [heading.lower().replace("`", "").replace(" ", "-") for heading in headings]
            if anchor:
                assert anchors.count(anchor) == 1, f"{name} links to {page}#{anchor}"


def test_the_schema_carries_the_same_meanings(cli, meanings):
    powers = json.loads(cli("schema")[1])["properties"]["perk"]["additionalProperties"]["properties"]["powers"]
    assert powers["description"].startswith(meanings["Perk.powers"].text)
    assert "- `clot`: They never bleed." in powers["description"]


def test_the_pages_are_what_the_code_would_write(pages):
    assert read_pages(REFERENCE) == pages, "run `make manual`"


def test_writing_the_pages_removes_stale_ones_and_nothing_else(pages, tmp_path):
    (tmp_path / "removed_kind.md").write_text(pages["weapon.md"], encoding="utf-8")
    (tmp_path / "notes.md").write_text("Mine.")
    subprocess.run([sys.executable, "-m", "tools.reference", tmp_path], check=True)
    assert read_pages(tmp_path) == pages | {"notes.md": "Mine."}

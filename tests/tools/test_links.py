"""Whatever the manual points to exists: pages, headings, files and functions."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
# A path into the repository starts with one of these. The manual leaves `wildlands/` off the source's paths.
BASES = dict.fromkeys(("wildlands", "tests", "tools", "data", "docs", "assets", "mods", ".ci"), ROOT)
BASES |= {package.parent.name: ROOT / "wildlands" for package in (ROOT / "wildlands").glob("*/__init__.py")}

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())


def text_of(path):
    return path.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link's file, and its heading if it names one."""
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", text_of(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def located(path):
    return BASES[path.partition("/")[0]] / path


@each_page
def test_every_link_leads_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        if anchor:
            assert anchor in anchors(file), file


@each_page
def test_every_path_exists(page):
    paths = re.findall(r"(?<=[` ])[\w.]+/[\w./]*(?=[` \n])", text_of(page))
    in_repository = [path.rstrip(".") for path in paths if path.partition("/")[0] in BASES]
    assert [path for path in in_repository if not located(path).exists()] == []


def test_every_function_is_in_the_file_that_is_named_for_it():
    named = re.findall(r"`([\w.]+)` in `([\w/]+\.py)`", text_of(ROOT / "CONTRIBUTING.md"))
    assert named
    for dotted, path in named:
        for name in dotted.split("."):
            assert re.search(rf"(def|class) {name}\b|^{name}\b", text_of(located(path)), re.M), f"{dotted} in {path}"


def test_the_index_lists_every_written_page():
    index = ROOT / "docs" / "README.md"
    written = {page for page in (ROOT / "docs").rglob("*.md") if page.parent.name != "reference"}
    assert written - {index} - {file for file, _ in links(index)} == set()

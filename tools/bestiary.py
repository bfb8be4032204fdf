"""Writes the bestiary from the shipped data.

python -m tools.bestiary docs/playing/bestiary.md
"""

import sys
from pathlib import Path

from tools.reference.pages import NOTICE
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.tricks import Trick
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.sides import Band, Faction
from wildlands.core.grammar import capital
from wildlands.game import data

_INTRODUCTION = """\
These are the common enemies who have a trick. Looking at one with `x` tells you the same.
Most tricks are [wind-ups](effects.md#wind-ups), and can be interrupted as well."""


def tricks_of(content: Content, template: Template) -> tuple[Trick, ...]:
    """The tricks of a template's abilities, and then its own."""
    tricks = [*(content[Ability][id].trick for id in template.abilities), template.trick]
    return tuple(trick for trick in tricks if trick)


def tricksters(content: Content) -> list[Template]:
    """For each trick that is met in a band or a garrison, the first template to have it. Bosses are left out."""
    met = {id for band in content[Band].values() for id in band.members}
    for garrison in content[Garrison].values():
        met.update(garrison.troops, *(troop.brings for troop in garrison.troops.values()))
    owners: dict[str, Template] = {}
    for template in content[Template].values():
        if template.id in met and not template.second_phase:
            for trick in tricks_of(content, template):
                owners.setdefault(trick.does, template)
    return list({template.id: template for template in owners.values()}.values())


def page(content: Content) -> str:
    """The text of the page, with a table for each side."""
    by_side: dict[str, list[Template]] = {}
    for template in tricksters(content):
        by_side.setdefault(template.side, []).append(template)
    lines = ["# Bestiary", "", NOTICE, "", _INTRODUCTION]
    for side, templates in by_side.items():
        lines += [
            "",
            f"## {content[Faction][side].name}",
            "",
            "| Enemy | Does | Warning | Answer |",
            "|---|---|---|---|",
        ]
        for template in sorted(templates, key=lambda template: template.name.lower()):
            who = capital(template.name)
            lines += [
                f"| {who} | {each.does} | {each.warning} | {each.answer} |" for each in tricks_of(content, template)
            ]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(data.content()), encoding="utf-8", newline="\n")

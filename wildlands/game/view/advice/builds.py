"""Perks in words, and how near the hero is to each master perk. All of it is read from the data."""

from typing import NamedTuple

from wildlands.combat.character import perks
from wildlands.combat.character.perks import Learner
from wildlands.combat.effects import reports
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.growth import STEPS_TO_A_MASTER, Perk
from wildlands.core import stats
from wildlands.sim.rows import Section


class Path(NamedTuple):
    """How someone stands to one master perk."""

    master: Perk
    progress: str
    objection: str | None
    is_closed: bool  # they have chosen another


def paths(content: Content, learner: Learner) -> list[Path]:
    """Returns every master perk: their own first, and then those that they are nearest to and best suited by."""
    own = perks.master_of(content, learner)

    def nearness(master: Perk) -> tuple[bool, float]:
        return master is own, (1 + perks.steps_taken(learner, master)) * perks.suitability(content, learner, master, ())

    masters = sorted((perk for perk in content[Perk].values() if perk.master), key=nearness, reverse=True)
    found = []
    for master in masters:
        if master is own:
            found.append(Path(master, "yours", None, is_closed=False))
            continue
        steps = min(STEPS_TO_A_MASTER, perks.steps_taken(learner, master))
        objection = perks.objection(content, learner, master)
        progress = f"{steps}/{STEPS_TO_A_MASTER}" if objection else "ready"
        found.append(Path(master, progress, objection, is_closed=own is not None))
    return found


def sort_of(perk: Perk) -> str:
    """Returns a word for what a perk brings."""
    if perk.master:
        return "MASTER"
    if perk.abilities:
        return "chain" if len(perk.abilities) > 1 else "action"
    return "rule" if perk.is_new_play else "bonus"


def sections(content: Content, perk: Perk) -> list[Section]:
    """Returns what a perk does by itself, and then what each of its abilities does."""
    own_rows = [row for row in reports.rows(content, perk) if row.label != "Ability"]
    abilities = [content[Ability][id] for id in perk.abilities]
    return [Section(perk.name, own_rows), *(Section(each.name, reports.rows(content, each)) for each in abilities)]


def requirements(content: Content, learner: Learner, perk: Perk) -> list[str]:
    """Returns sentences on what a perk needs, and on where it leads."""
    table = content[Perk]
    needs = [f"level {perk.level}"] if perk.level > 1 else []
    needs += [f"{stats.title(stat)} {level}" for stat, level in perk.needs.items()]
    names = [f"{table[id].name} (yours)" if id in learner.perks else table[id].name for id in perk.follows]
    if perk.master:
        needs.append(f"{STEPS_TO_A_MASTER} of: {', '.join(names)}")
    elif names:
        needs.append(" or ".join(names))
    lines = [f"Needs {', '.join(needs)}."] if needs else []
    if onward := [each.name for each in table.values() if perk.id in each.follows]:
        lines.append(f"Leads to {', '.join(onward)}.")
    return lines

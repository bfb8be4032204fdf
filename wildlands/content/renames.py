"""`formerly`: the ids that entries and quest stages used to have.

A save, a mod or a command that names an old id gets the entry that has it in its `formerly`.
"""

from dataclasses import dataclass, field
from typing import Any

STAGE = "stage"  # listed beside the kinds of entry; an old stage is written `QUEST.LABEL`, with today's quest id

Table = dict[str, Any]


@dataclass
class Renames:
    """For each kind of entry, today's id by old id."""

    by_kind: dict[str, dict[str, str]] = field(default_factory=dict)

    def copy(self) -> "Renames":
        """Returns a copy that can be added to without changing this one."""
        return Renames({kind: dict(table) for kind, table in self.by_kind.items()})

    def add(self, kind: str, old: str, new: str) -> None:
        """Records a rename. Whatever led to `old` now leads on to `new`, so an entry can be renamed twice."""
        table = self.by_kind.setdefault(kind, {})
        for older, goal in table.items():
            if goal == old:
                table[older] = new
        table[old] = new

    def old_ids(self, kind: str) -> list[str]:
        """Returns every id of that kind that has been given up for another."""
        return list(self.by_kind.get(kind, ()))

    def current(self, kind: str, id: str) -> str:
        """Returns today's id. One that was never renamed is returned as it is."""
        return self.by_kind.get(kind, {}).get(id, id)

    def current_label(self, quest: str, label: str) -> str:
        """Returns today's label of a stage of the quest that has this id today."""
        return self.by_kind.get(STAGE, {}).get(f"{quest}.{label}", label)

    def current_stage(self, named: str) -> str:
        """Returns today's form of `QUEST.STAGE`, or of `QUEST` alone."""
        old_quest, dot, label = named.partition(".")
        quest = self.current("quest", old_quest)
        return quest + dot + self.current_label(quest, label)

    def spellings(self, key: str) -> set[str]:
        """Returns a key of a table, and what it is called today if it is the old id of anything."""
        return {key, *(table[key] for table in self.by_kind.values() if key in table)}

    def with_current_labels(self, quest: str, table: Table) -> Table:
        """Returns a quest's table, with its stages and their `goto`s under today's labels."""
        stages = table.get("stages")
        if not isinstance(stages, dict) or STAGE not in self.by_kind:
            return table
        relabelled = {}
        for label, stage in stages.items():
            relabelled[self.current_label(quest, label.casefold())] = self._with_current_gotos(quest, stage)
        return table | {"stages": relabelled}

    def _with_current_gotos(self, quest: str, stage: Any) -> Any:
        """Whatever has the wrong shape is left as it is, for validation to report."""
        if not isinstance(stage, dict) or not isinstance(stage.get("next"), tuple):
            return stage
        transitions = []
        for transition in stage["next"]:
            if isinstance(transition, dict) and isinstance(transition.get("goto"), str):
                transition = transition | {"goto": self.current_label(quest, transition["goto"].casefold())}
            transitions.append(transition)
        return stage | {"next": tuple(transitions)}


def parse_formerly(formerly: object) -> list[str] | None:
    """Returns the ids in a `formerly`, which is one id or a list of them. Returns None if it is anything else."""
    ids = formerly if isinstance(formerly, tuple) else (formerly,)
    if not all(isinstance(id, str) and id for id in ids):
        return None
    return [id.casefold() for id in ids]

"""The saves of release 0.1.0, and data that has changed under them."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import toml_rs

from wildlands.content.problems import DataError
from wildlands.content.renames import Renames
from wildlands.game import data
from wildlands.game.saves import savefile
from wildlands.sim.components import Follower, Identity, Kit

FORMAT_1 = Path(__file__).parent / "files" / "format_1"
MOD = FORMAT_1 / "toll.toml"
MODDED = ("modded", "toll")
# What release 0.1.0 itself read from each save.
FACTS = json.loads((FORMAT_1 / "saves.json").read_text(encoding="utf-8"))
UNMODDED = [name for name in FACTS if name not in MODDED]
# A market has the id of its town, and so on: each pair is renamed together.
SHARED_IDS = [("town", "market"), ("template", "companion"), ("supply", "good")]


def packed(name):
    return (FORMAT_1 / f"{name}.save").read_bytes()


def opened(name, content=None, **options):
    content = content or data.content([MOD] if name in MODDED else [])
    return savefile.decode(content, packed(name), **options)


def facts(game):
    world, run = game.world, game.journey
    party = [run.hero, *(entity for entity, _ in world.each(Follower))]
    return {
        "day": run.campaign.day,
        "place": world.setting.name,
        "fighting": world.clock.fighting,
        "money": run.carried("tin"),
        "party": {
            world.get(member, Identity).name: sorted(f"{item.count} {item.id}" for item in world.get(member, Kit).items)
            for member in party
        },
        "quests": {id: progress.stages[-1] for id, progress in run.campaign.story.quests.items()},
    }


def _as_lists(value):
    if isinstance(value, dict):
        return {key: _as_lists(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_as_lists(item) for item in value]
    return value


class Changes:
    """Builds a mod that renames and removes shipped entries, as a later release might."""

    def __init__(self):
        self._loader = data.loader()
        self.shipped = self._loader.content()
        self.tables = {}

    def written(self, kind, id):
        """A shipped entry as it stands in its file."""
        return _as_lists(self._loader.lineages[kind, id][-1].table)

    def put(self, kind, id, **fields):
        self.tables.setdefault(kind, {}).setdefault(id, {}).update(fields)
        return self

    def rename(self, kind, id):
        """The entry becomes `new_ID`."""
        for linked in next((pair for pair in SHARED_IDS if kind in pair), [kind]):
            if id in self.shipped.tables[linked]:
                self.put(linked, id, remove=True)
                self.put(linked, f"new_{id}", **self.written(linked, id), formerly=[id])
        return self

    def remove(self, kind, id, heir):
        """The data that named the entry names `heir` instead. Use it with `content(formerly=False)`."""
        older = self.tables.get(kind, {}).get(heir, {}).get("formerly", [])
        return self.put(kind, id, remove=True).put(kind, heir, formerly=[*older, id])

    def touches(self, id):
        return any(id in table for table in self.tables.values())

    def is_sound(self):
        """An heir may not fit where the entry was used, and no release would ship that."""
        try:
            self.content()
        except DataError:
            return False
        return True

    def content(self, *, formerly=True):
        """Without `formerly`, a save cannot tell that an entry lives on under another id: to it, the entry is gone."""
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "later.toml"
            path.write_text(toml_rs.dumps(self.tables), encoding="utf-8")
            content = replace(data.loader([path]).content(), mods=())
        return content if formerly else replace(content, renames=Renames())

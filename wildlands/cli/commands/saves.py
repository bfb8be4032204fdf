"""`saves`."""

from argparse import Namespace
from typing import Any

from wildlands.cli.output import print_json
from wildlands.content.problems import InputError, printable
from wildlands.game import data
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder


def run(options: Namespace) -> int:
    folder, content = SaveFolder(options.saves), data.content(options.data)
    found: list[dict[str, Any]] = []
    for name in sorted(folder.names()):
        try:
            game = folder.verify(content, name)
            savefile.rehearse(game)
        except InputError as error:
            found.append({"name": name, "ok": False, "digest": None, "summary": str(error), "changes": []})
            continue
        assert game.journey
        run = game.journey.campaign
        summary = f"{run.background}, day {run.day}, {game.world.setting.name}"
        digest = savefile.digest(game)
        found.append({"name": run.name, "ok": True, "digest": digest, "summary": summary, "changes": game.changes})
    if options.json:
        print_json(found)
    else:
        lines = []
        for save in found:
            lines.append(printable(f"{save['name']}: {save['summary']}"))
            lines += [f"  {change}" for change in save["changes"]]
        print(*lines or [f"There are no saves in '{folder.path}'."], sep="\n")
    return 0 if all(save["ok"] for save in found) else 1

"""`saves`."""

from argparse import Namespace

from wildlands.cli.output import print_json
from wildlands.content.problems import InputError, printable
from wildlands.game import data, savefile
from wildlands.game.saves import SaveFolder


def run(options: Namespace) -> int:
    folder, content = SaveFolder(options.saves), data.content(options.data)
    found = []
    for name in sorted(folder.names()):
        try:
            game = folder.verify(content, name)
        except InputError as error:
            found.append({"name": name, "ok": False, "digest": None, "summary": str(error)})
            continue
        assert game.journey
        run = game.journey.campaign
        summary = f"{run.background}, day {run.day}, {game.world.setting.name}"
        found.append({"name": run.name, "ok": True, "digest": savefile.digest(game), "summary": summary})
    if options.json:
        print_json(found)
    else:
        lines = [printable(f"{save['name']}: {save['summary']}") for save in found]
        print(*lines or [f"There are no saves in '{folder.path}'."], sep="\n")
    return 0 if all(save["ok"] for save in found) else 1

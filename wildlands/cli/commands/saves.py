"""The `saves` command, which lists the saved runs."""

from argparse import Namespace
from typing import Any

from wildlands.cli.output import print_json
from wildlands.content.catalog import Content
from wildlands.content.problems import InputError, printable
from wildlands.game import data
from wildlands.game.saves import savefile
from wildlands.game.saves.folder import SaveFolder


def run(options: Namespace) -> int:
    """Loads each save and prints a line about it. The status is 1 if any cannot be loaded."""
    folder = SaveFolder(options.saves)
    content = data.content(options.data)
    saves = [_inspect(folder, content, name) for name in sorted(folder.names())]
    if options.json:
        print_json(saves)
    elif not saves:
        print(f"There are no saves in '{folder.path}'.")
    else:
        for save in saves:
            print(printable(f"{save['name']}: {save['summary']}"))
            for change in save["changes"]:
                print(f"  {change}")
    return 0 if all(save["ok"] for save in saves) else 1


def _inspect(folder: SaveFolder, content: Content, name: str) -> dict[str, Any]:
    try:
        game = folder.verify(content, name)
        savefile.rehearse(game)
    except InputError as error:
        return {"name": name, "ok": False, "digest": None, "summary": str(error), "changes": []}
    assert game.journey
    campaign = game.journey.campaign
    return {
        "name": campaign.name,
        "ok": True,
        "digest": savefile.digest(game),
        "summary": f"{campaign.background}, day {campaign.day}, {game.world.setting.name}",
        "changes": game.changes,
    }

"""`python -m tests.digests FIGHTS RUNS COMMANDS` prints what must not depend on the process or on the Python.

That is the digests of so many fights of every shipped scenario, and of so many runs after so many commands.
"""

import builtins
import sys

from wildlands.arena.batch import Batch, fights
from wildlands.content.locations import DATA
from wildlands.game import data
from wildlands.game.saves import savefile
from wildlands.lab.bot import batch


def whole_sum(numbers, start=0, *, plain=sum):
    """From 3.12, `sum` adds floats with another rounding. `math.fsum` is the same in every Python."""
    total = plain(numbers, start)
    caller = sys._getframe(1)
    if isinstance(total, float) and caller.f_globals["__name__"].startswith("wildlands"):
        sys.exit(f"{caller.f_code.co_filename}:{caller.f_lineno} adds floats with sum. Use math.fsum.")
    return total


if __name__ == "__main__":
    builtins.sum = whole_sum
    each, runs, commands = map(int, sys.argv[1:])
    for file in sorted((DATA / "scenarios").rglob("*.toml")) if each else ():
        orders = Batch(file.stem, (), 0, each)
        print(file.stem, *(fight.digest.hex() for fight in fights(orders.open(), orders)))
    for seed in range(runs):
        player = batch.begin(data.content(), batch.Orders(), seed)
        player.seat.most_commands = commands
        batch.finish(player)
        print("run", seed, player.seat.commands, savefile.digest(player.seat.game))

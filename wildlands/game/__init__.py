"""The one door for everything above: loading data, the turn loop, views, narration and saves.

Start with `game.py`. A caller submits the player's command, lets everyone else move, and then reads a view:

    game = runs.new_run(data.content(), seed=1, background=None, name="Siti")
    game.submit(EndTurn())
    game.settle()
    view = View(game)

`view/` says what the player knows, `log/` tells what happened, and `saves/` stores it all.
The package knows nothing of screens, keys or the command line.
"""

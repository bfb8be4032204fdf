"""Scenarios: setting one up, fighting it with no display, and running batches of such fights.

Start with `stage.py`. A `Stage` is a loaded scenario, and makes a fresh world for any seed. `fight.py` lets the AI play
that world out, `batch.py` does so many times over, and `tally.py` adds up the results:

    batch = Batch(scenario, mods=[], seed=1, runs=100)
    stage = batch.open()
    tally = Tally.of(stage, batch.seed, fights(stage, batch))

The package also holds the map editor's drafts, exports fights and plays recordings back. It knows nothing of screens.
"""

"""Checks that read all the data at once. They take a while, so only `wildlands check` runs them.

Each module's `review` yields what it finds. A check of one entry belongs in that entry's model, in `kinds/`.

- `plot.py` finds dialogue that cannot be reached, and quests that cannot end. Start there.
- `reach.py` finds places that nothing leads to, and effects that do nothing.
- `hearts.py` finds what a generated site would move or lose.
- `supplies.py` finds gear that is asked for, and that nothing supplies.
- `uses.py` finds specialisations that nothing uses.
- `conflicts.py` finds mods that undo one another's work.

`ignored.py` is different: it is a helper for the models' own warnings.
"""

"""Where to stand in a fight. Start with `choosing`.

`reachable` finds the tiles within one turn's walk. `prospects` says what can be done from each, and what can be done to
it. `pull` says where the actor wants to be. `choosing` adds them up. Someone who has a hand weapon and faces a gun
goes by `stalking` instead.

This is the AI's slowest step, so all the tiles are scored at once. Each array here has one entry for each tile.
"""

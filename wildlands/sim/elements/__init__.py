"""Fire and clouds as they lie on the map: where they are, and where they go next.

Nothing here hurts anyone. `combat.ground.burning` runs each round and applies the effects, and `combat.ground.hazards`
tells every path where not to go. Start with `fire.Flames`.
"""

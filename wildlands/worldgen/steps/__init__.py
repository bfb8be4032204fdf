"""The steps that make a floor, which `worldgen/generate.py` runs in this order.

1. `plan` says what the floor must have, with no thought of tiles.
2. `layout` has an algorithm draw areas, and finds every way in which they could be joined. `routes` lays the plan on
   that graph, and `gates` opens only the ways that the plan chose. `scenery` adds growth, tracks and windows.
3. `pieces` sets drawings into the areas.
4. `furnishing` gives each area a purpose, and the cover and light that go with it.
5. `stations` finds where guards should stand, and `garrison` hires them.
6. `check` walks the result by the game's own rules, through `walking`.

Any step may raise `Rejected`, and then the floor is begun again with other rolls.
"""

"""Body-part damage, and what prevents or mends it.

A body has six parts, each with its own HP. Wounds to a part take dice from the stats that rely on it. Someone goes
down when their head or torso reaches 0, or when a heavy wound makes them faint. Edge buys off one such attack.

Start with `damage.suffer`, which every hit goes through. `bleeding` carries on from there each round, and `medicine`
mends it all. The arithmetic is in `core.impact` and `core.body`.
"""

"""What someone does in a fight. Start with `turn`, which calls the rest.

A turn has two halves. First the actor picks a tile, which is the work of `ai/position/`. Then `spending` buys the best
of the `choices` with the AP that are left. The broken follow `rout` instead.

Everything is weighed in one unit, called worth: the share of one fighter's whole fight, from 0 to 1. An attack that is
sure to put its target down is worth 1, and so is escaping one.
"""

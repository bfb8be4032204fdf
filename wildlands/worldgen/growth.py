"""Smooth noise, and the patches of a tile that grow by it."""

import numpy as np
import tcod.noise

from wildlands.content.kinds.places import Growth
from wildlands.core.dice import Dice
from wildlands.core.grid.points import Floats, Mask
from wildlands.worldgen.blueprint import Blueprint

_SEEDS = 2**31 - 1


def noise(shape: tuple[int, ...], scale: int, dice: Dice) -> Floats:
    """Heights from about -1 to 1, in hills that are about `scale` tiles across."""
    hills = tcod.noise.Noise(2, implementation=tcod.noise.Implementation.FBM, octaves=2, seed=dice.d(_SEEDS))
    # The grain is all there is at scale 1. At other scales it breaks ties, of which the noise has many.
    grain = np.random.PCG64(dice.d(_SEEDS)).random_raw(shape) / 2**64 / 1000
    if scale == 1:
        return np.asarray(grain)
    return np.asarray(hills.sample_ogrid([np.arange(side) * 0.5 / scale for side in shape]) + grain)


def patches(blueprint: Blueprint, growth: Growth, dice: Dice) -> Mask:
    """The tiles that one line of growth takes."""
    kinds = blueprint.kinds
    ranks = noise(kinds.shape, growth.scale, dice).argsort(axis=None).argsort().reshape(kinds.shape)
    chosen: Mask = ranks < growth.share * kinds.size
    if growth.on:
        chosen &= np.isin(kinds, [blueprint.palette.index[id] for id in growth.on])
    return chosen

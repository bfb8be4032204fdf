"""Dice, and the arithmetic of STEN: checks, exact odds, range bands, penetration and wounds.

Everything here is a pure function of numbers. It knows nothing of maps, entities or data files.
"""

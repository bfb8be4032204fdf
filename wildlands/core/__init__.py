"""Dice, geometry, and the arithmetic of STEN.

Everything here is a function of plain numbers. It knows nothing of entities or data files.

Start with `check`, which rolls a pool of dice against a need, and `odds`, which gives the exact chances of that roll.
A shot then uses `ranges` for its need, `impact` for its damage and `body` for the wound:

    grade = check.roll(dice, Pool(7)).against(need=3)
    if grade:
        damage = impact(Force(pl=3, dl=4), grade, Protection(pt=5, da=3)).damage

`volley` does the same sums for several rounds at once, and `grid` has sight, cover and paths.
"""

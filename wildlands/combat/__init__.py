"""STEN, the rules of the campaign: pools of exploding d10s, six body parts and action points.

    ranged/      shots and throws
    melee/       blows, combos, grapples and stances
    wounds/      what a hit does to a body, and how it is mended
    character/   levels, perks, fatigue, and the pools that come of them
    estimates/   quick figures for the AI

An attack is worked out once, as a plan. The player's preview, the AI's choice and the roll all come from that plan,
so they cannot disagree. Start with `attacks.plan`, and follow it into `ranged` or `melee`. Both end in
`wounds.damage.suffer`.

The engine in `sim` reaches all of this through `ruleset.Sten`. The numbers come from data, through `tuning`.
"""

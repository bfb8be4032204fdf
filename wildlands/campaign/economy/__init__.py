"""Markets and caravans, and the ways that the party earns and spends.

Start in `markets`, which runs by itself: towns make and use goods, caravans carry them, and bands rob the caravans.
The other modules are the party's dealings with that. Prices in `trade` and work in `contracts` are read from its state,
so a robbed caravan shows up as a dearer good and a bounty.
"""

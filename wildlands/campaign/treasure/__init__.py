"""Uniques and relics: who has them in this run, where they lie, and learning what a relic is.

Each exists once in a run, so only the campaign can hand one out. Whatever builds a map marks a boss or a cache with
`TreasureDue`, and `dealing` fills those in before the player sees them. Start there.

An unknown relic is an item of its own, a look, which does nothing. Only the campaign's state says what is behind it.
So no screen, price or rule can give it away. `relics` exchanges the one for the other.
"""

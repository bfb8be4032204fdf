"""Companions as people: which of them a run has, how they get on, and what they say.

- `lodgings` deals them to the towns. Start there.
- `bonds` has what time on the road does: friendships, quarrels, and the quest that each confides.
- `occasions` finds what there is to talk about, and `remarks` decides whether anyone does.

Joining, leaving and loyalty itself are in `campaign.party.companions`.
"""

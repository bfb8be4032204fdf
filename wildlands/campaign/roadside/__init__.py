"""What happens between places, besides bands: road events, and what comes of taking prisoners.

Both are conversations, so `campaign.story` shows their odds and carries out their effects. Start in `road_events`,
which decides when one is met. `prisoners` settles those who have given up, and remembers them for an event to bring
back. `secrets` is what they can tell, and `blanks` fills names into the words of both.
"""

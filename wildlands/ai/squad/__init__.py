"""Fighting as a side: one plan a round for everyone in earshot, and a role in it for each.

The first of a squad to act in a round has the plan made, and the rest find their `Orders` waiting. Start with `orders`.
`members` gathers the squad and what it knows, `plans` chooses what to do, and `roles` says who does which part.
An order never moves anyone. It changes how they weigh tiles in `ai/position/` and acts in `ai/combat/`.

Say that a gunman holds a doorway, and has shot the first through it. Nobody sees him now, so the squad lies in ambush
for a round or two. He stays put. If one of them has a bomb, it goes in at the door. If not, half go round to a window
while the rest gather by the wall, and then they all rush.
"""

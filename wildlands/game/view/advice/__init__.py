"""Help with the player's choices, from what their side knows: where to stand, and what to take."""

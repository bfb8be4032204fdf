"""Ways of showing a Console and hearing keys. They know nothing of the game."""

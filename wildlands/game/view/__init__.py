"""What the player's side knows, as plain data. The screens and the bot see the game only through this."""

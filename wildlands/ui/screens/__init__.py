"""The screens. Each draws from a view of the game, and turns keys into commands."""

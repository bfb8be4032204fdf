"""The overworld: the road, what is met on it, and arriving somewhere."""

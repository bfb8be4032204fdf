"""Ranged combat. A shot is planned in `planning`, gets its odds from `to_hit`, and is rolled in `attack`."""

"""Choosing an attack and its target, with the odds in view. Start with `targeting`."""

"""The screens of play on a local map. Start with `local_map`."""

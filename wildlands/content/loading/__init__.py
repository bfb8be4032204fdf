"""Reads TOML files, lays mods over the shipped data, and builds the definitions. Start with `loader`."""

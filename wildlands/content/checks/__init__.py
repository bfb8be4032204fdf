"""Checks that read all the data at once. They take a while, so only `wildlands check` runs them."""

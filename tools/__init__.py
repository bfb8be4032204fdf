"""Tools for contributors. They are run from a checkout with `make`, and are not part of the installed game."""

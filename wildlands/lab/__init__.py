"""Tools that study the game from outside: benchmarks, and the pictures in the manual."""

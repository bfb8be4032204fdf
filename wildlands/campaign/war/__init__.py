"""The invasion, which is the run's clock, and the endings that stop it."""

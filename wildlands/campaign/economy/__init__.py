"""Markets and caravans, and the ways that the party earns and spends."""

"""What someone does in a fight. Start with `turn`."""

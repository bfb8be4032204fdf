"""What someone does while they know of no enemy."""

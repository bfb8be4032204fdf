"""What someone does outside a fight. Most people keep to a `routine`, and the hero's companions to `following`."""

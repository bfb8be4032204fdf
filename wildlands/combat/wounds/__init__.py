"""Body-part damage, and what prevents or mends it. Start with `damage`."""

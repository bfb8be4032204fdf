"""Events, told in English."""

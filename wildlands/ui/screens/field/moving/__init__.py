"""Going a long way in one key. `walking` takes the steps, and the others choose where to."""

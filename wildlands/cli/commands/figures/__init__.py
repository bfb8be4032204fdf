"""The commands that work out odds and print them, with no fight."""

"""The systems. Each turns its commands into an `Act`, and some also run once a round."""

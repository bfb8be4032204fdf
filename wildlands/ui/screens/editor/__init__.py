"""The map editor. Start with `editing`."""

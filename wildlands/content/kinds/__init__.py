"""The kinds of entry that a designer can write. Each is a frozen pydantic model that checks itself."""

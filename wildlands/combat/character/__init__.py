"""A character under STEN: their sheet, their checks and their growth. Start with `sheet`."""

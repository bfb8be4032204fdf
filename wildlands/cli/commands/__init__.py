"""One module for each command of `wildlands`. `cli.parser` holds their flags.

A command's function takes the parsed options and returns the exit status. `names` is the shortest example.
"""

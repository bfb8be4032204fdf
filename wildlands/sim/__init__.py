"""One map in motion: the ECS world, its components, commands, events and systems.

Everything that happens here begins as a command and ends as events:

    events = acts.perform(world, Step((1, 0)))  # [Moved(...)], and perhaps an enemy's Attacked(...)

`acts` finds the command's handler in `systems`. The handler checks the command and returns an `Act`, which is a price
and a function to run. Checking changes nothing, so the screen and the AI can ask freely. Start with `acts`.

This package holds what is true under every ruleset. It knows nothing of the campaign, the AI or the screen. It asks
the `Ruleset` for every number that depends on a character sheet.
"""

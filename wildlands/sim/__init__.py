"""One map in motion: the ECS world, its components, commands, events and systems.

It holds what is true under every ruleset. It knows nothing of the campaign, the AI or the screen, and asks the
`Ruleset` for every number that depends on a character sheet.
"""

"""The screens. Each draws from a view of the game, and turns keys into commands.

A screen is a `Screen` on the app's stack, with a `draw` and a `press`. It never changes the game itself: it hands a
command to the `Session`, and draws the next view. Most screens are a `Menu` of `Entry` rows.

Start with `play`, the main screen, and then read `session` and `menu`. The subpackages hold the screens of a local map
(`field`), of a campaign (`campaign`), of the title and the ending (`front`), and of the map editor (`editor`).
"""

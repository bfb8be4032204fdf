"""Ways of showing a Console and hearing keys. They know nothing of the game.

Start with the `Presenter` protocol in `presenter`. `window` fulfils it with libtcod. `terminal` fulfils it with three
helpers: `ansi` writes frames, `sequences` decodes input, and `typeahead` tells a held key from a pressed one.
"""

"""What the player's side knows, as plain data. The screens and the bot see the game only through this.

Start with `field.py`. Its `View` is made afresh after every command, and leads to the rest: `view.tactics` for routes
and overlays, `view.hazards` for danger, and in a campaign `view.story`, `view.war` and `view.campaign`.
`knowledge.py` decides who and what the party perceives. A view must never give away anything else.
"""

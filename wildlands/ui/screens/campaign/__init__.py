"""The screens that only a campaign has.

They read `view.story` and `view.war`, and give the orders of `campaign.orders`. Start with `road`, the scene of the
overworld. `talking` draws a conversation, and hands over to `trading` or `gambling` when it turns to a shop or to dice.
The rest are menus that a key opens.
"""

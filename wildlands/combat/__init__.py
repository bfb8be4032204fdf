"""STEN, the rules of the campaign: pools of exploding d10s, six body parts and action points."""

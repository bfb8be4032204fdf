"""The screens that only a campaign has: the overworld, conversations, shops and the journal."""

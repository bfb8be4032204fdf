"""Quick figures for the AI and the overlays. They are never shown as exact odds, and never rolled."""

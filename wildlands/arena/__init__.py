"""Scenarios: setting one up, fighting it with no display, and batches of such fights.

It knows nothing of screens or of the campaign.
"""

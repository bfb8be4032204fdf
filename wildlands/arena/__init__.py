"""Scenarios: setting one up, fighting it with no display, and batches of such fights.

It also exports fights and plays recordings back. It knows nothing of screens.
"""

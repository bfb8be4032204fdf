"""The rules of the ground itself: what breaks, and what that does to those who stand near.

Start with `breaking`, through which every tile is destroyed.
"""

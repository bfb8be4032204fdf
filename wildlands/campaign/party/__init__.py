"""The hero and their companions between fights: joining, resting, growing and being beaten.

The party is the hero and every living entity with a `Follower` component. A companion is a follower who also has a
`companion` entry, and so takes orders, gains levels and has a loyalty. Start in `companions`.
"""

"""The hero and their companions between fights: joining, resting, growing and being beaten."""

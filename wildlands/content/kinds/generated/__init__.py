"""The kinds of entry that describe generated places.

A `generator` is a kind of place. It names a layout algorithm, its tiles, the `room`s that its areas may become and the
`garrison`s that may hold it. A `piece` is a drawing that names the generators which it suits.
"""

"""Towns and sites as worlds: building them, peopling them, and storing them between visits.

Only the place that the party is in is a live world. Start in `storage`, which loads that one and keeps the rest as
snapshots. A place that has never been visited is made by `building`, from a blueprint that `worldgen` draws.
"""

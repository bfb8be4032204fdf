"""Generated places in a run. Each floor is made when it is first entered, and is then stored like any other map.

- `making.py` decides that a place is generated, and makes its floors. Start there.
- `delves.py` scatters the optional places of a run, and `wayside.py` makes lairs and ruins.
- `anchors.py` finds the tiles that a story names.
- `stairs.py` takes the party and its pursuers from floor to floor.
- `finds.py` tells of what the party comes upon, and `back_ways.py` of the way in that is not the front.
"""

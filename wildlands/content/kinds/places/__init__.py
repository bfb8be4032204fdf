"""The campaign's places.

- `overworld.py` has the region that is travelled, and the kinds of land that it is drawn with.
- `sites.py` has the towns and sites on it, and what other files can add to their maps.
- `openings.py` has the ways that a run can begin.
- `hearts.py` says which of a generated site's drawn people and things are kept, and where they go.
"""

from wildlands.content.kinds.places.openings import Opening
from wildlands.content.kinds.places.overworld import Growth, Land, Region
from wildlands.content.kinds.places.sites import Cast, Site, Town, Zone, map_of, outermost

__all__ = ["Cast", "Growth", "Land", "Opening", "Region", "Site", "Town", "Zone", "map_of", "outermost"]

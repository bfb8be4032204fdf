"""Carries a run's places over to today's overworld, on which towns may have been renamed, moved or removed."""

from wildlands.campaign.reconcile.translation import Translation, rekeyed
from wildlands.campaign.state import Campaign, GeneratedPlace, floor_id, split_floor_id, wilds_cell, wilds_id
from wildlands.campaign.travel.overworld import overworld
from wildlands.content.kinds.gear import Armor, Supply, Weapon
from wildlands.content.kinds.generated.delves import has_floors
from wildlands.content.kinds.generated.garrisons import Garrison
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.maps import Fixture
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town
from wildlands.core.grid.points import Point, add, distance, offset


class Geography:
    """Where everything that had a cell on the old overworld lies today.

    A town is wherever it is drawn now. Anything else keeps its bearing from the town that was nearest to it.
    """

    def __init__(self, translation: Translation, campaign: Campaign) -> None:
        self._translation = translation
        self._region = overworld(translation.content)
        drawn = {town.id: cell for cell, town in self._region.towns.items()}
        old_towns = translation.keys(campaign.places.towns, Town)
        self._moved: dict[Point, Point] = {cell: drawn[id] for id, cell in old_towns.items() if id in drawn}
        self._landmarks = dict(self._moved)
        self.towns = {
            town.id: cell for cell, town in self._region.towns.items() if not town.hidden or town.id in old_towns
        }
        self._taken = set(self.towns.values())
        self.sites = self._place_sites(translation.keys(campaign.places.sites, Site))

    def _place_sites(self, old_sites: dict[str, Point]) -> dict[str, Point]:
        sites = self._translation.content[Site]
        on_the_map = {id: cell for id, cell in old_sites.items() if not sites[id].within}
        for id, old_cell in on_the_map.items():
            if fixed := sites[id].cell:
                self._moved[old_cell] = fixed
                self._taken.add(fixed)
        return {id: self.cell(old_cell) for id, old_cell in on_the_map.items()}

    def cell(self, old: Point) -> Point:
        """Two cells that were apart stay apart, so that no stored place is laid over another."""
        if old not in self._moved:
            self._moved[old] = self._nearest_free(self._shifted(old))
            self._taken.add(self._moved[old])
        return self._moved[old]

    def _shifted(self, old: Point) -> Point:
        if not self._landmarks:
            return old
        landmark = min(self._landmarks, key=lambda town: distance(town, old))
        return add(old, offset(landmark, self._landmarks[landmark]))

    def _nearest_free(self, wanted: Point) -> Point:
        region = self._region
        if region.holds(wanted) and region.land(wanted).minutes and wanted not in self._taken:
            return wanted
        reachable = region.routes(region.region.start).nearest_first()
        free = (cell for cell in reachable if cell not in self._taken and cell not in region.towns)
        return min(free, key=lambda cell: distance(cell, wanted), default=region.region.start)

    def place_id(self, old_id: str) -> str | None:
        """Today's id of a town, a site or a stretch of the wilds. None if it is gone, or no longer on the map."""
        old_place_id, number = split_floor_id(old_id)
        if number > 1:
            place_id = self.place_id(old_place_id)
            return floor_id(place_id, number) if place_id else None
        if old_cell := wilds_cell(old_id):
            return wilds_id(self.cell(old_cell))
        id = self._translation.id(old_id, Town, Site)
        if id in self._translation.content[Town] and id not in self.towns:
            return None
        return id

    def town_id(self, old_id: str | None) -> str | None:
        """Today's id of a town, if it is still on the party's map."""
        id = self._translation.id(old_id, Town)
        return id if id in self.towns else None


def translate_places(translation: Translation, campaign: Campaign, geography: Geography) -> None:
    """Everything that the run keeps by place goes under today's id."""
    for old_id, snapshot in campaign.places.stored.items():
        if geography.place_id(old_id) is None:
            translation.note(f"{snapshot.setting.name} is no longer in the game, nor is anything that was left there.")
    here = geography.place_id(campaign.place_id)
    campaign.location.cell = geography.cell(campaign.location.cell)
    if campaign.places.home:
        campaign.places.home = geography.cell(campaign.places.home)
    campaign.places.towns, campaign.places.sites = geography.towns, geography.sites
    if here and not campaign.location.travelling:
        campaign.location.place_id = here
    campaign.places.stored = rekeyed(campaign.places.stored, geography.place_id)
    campaign.places.layouts = rekeyed(campaign.places.layouts, geography.place_id)
    campaign.places.generated = rekeyed(campaign.places.generated, geography.place_id)
    for place in campaign.places.generated.values():
        _translate_generated(translation, place)
    campaign.places.doors = rekeyed(campaign.places.doors, geography.place_id)
    campaign.places.mazes = rekeyed(campaign.places.mazes, geography.place_id)
    campaign.places.meetings = rekeyed(campaign.places.meetings, geography.place_id)
    campaign.places.parley_closed = list(filter(None, map(geography.place_id, campaign.places.parley_closed)))
    campaign.places.back_ways = list(filter(None, map(geography.place_id, campaign.places.back_ways)))
    campaign.places.cleared = translation.ids(campaign.places.cleared, Site)
    campaign.places.alarmed = translation.ids(campaign.places.alarmed, Site)
    campaign.places.towns_seen = list(filter(None, map(geography.town_id, campaign.places.towns_seen)))
    campaign.party.haven = geography.town_id(campaign.party.haven)


def _translate_generated(translation: Translation, place: GeneratedPlace) -> None:
    """If its generator is gone, or can no longer make so many floors, another makes those that are left."""
    content = translation.content
    generators = content[Generator]
    place.further = translation.id(place.further, Generator)
    needs_no_floors = place.count == 1 or place.further is not None
    able = [id for id, each in generators.items() if needs_no_floors or has_floors(content, each)]
    generator = translation.id(place.generator, Generator)
    place.generator = generator if generator and generator in able else next(iter(able), place.generator)
    place.garrison = translation.id(place.garrison, Garrison)
    if place.delve:
        place.delve.prize = translation.id(place.delve.prize, Weapon, Armor, Supply)
        place.delve.town = translation.id(place.delve.town, Town) or place.delve.town
    for notes in place.floors.values():
        expected = [(point, translation.id(id, Template)) for point, id in notes.expected]
        notes.expected = [(point, id) for point, id in expected if id]
        any_door = generators[place.generator].hidden_door
        notes.secrets = [(point, translation.id(id, Fixture) or any_door) for point, id in notes.secrets]

"""Warnings of what a run can never reach: places that nothing leads to, and effects that do nothing."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.checks.ignored import ignored
from wildlands.content.checks.plot import Finding
from wildlands.content.fields import Fields
from wildlands.content.kinds.maps import Map, Tile, why_nobody_can_stand
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Opening, Region, Site, Town, map_of, outermost
from wildlands.content.kinds.places.sites import audit_anchor, drawn_point, place_of
from wildlands.content.kinds.script import ROAD, THEM, Condition, StoryEffects
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import PRISONER, Dialogue, Quest, Stage, Talk
from wildlands.content.kinds.tuning import CampaignTuning
from wildlands.content.problems import Flaw, KeyPath, suggest
from wildlands.core.grid.points import Point


def review(content: Content) -> Iterator[Finding]:
    """Yields every such warning, with the entry that it is about."""
    yield from _towns_off_the_overworld(content)
    yield from _misplaced_sites(content)
    yield from _places_with_no_way_in(content)
    yield from _bad_starting_points(content)
    yield from _people_of_no_faction(content)
    for entry, path, piece in plot.pieces(content):
        if isinstance(piece, StoryEffects):
            flaws = _effects_that_do_nothing(content, piece, entry)
        else:
            flaws = _fates_never_recorded(content, piece)
        for flaw in flaws:
            yield entry, flaw.under(path)


def _warning(path: KeyPath, message: str) -> Flaw:
    return Flaw(path, message, warning=True)


def _played_region(content: Content) -> Region:
    return content[Region][content.tuning(CampaignTuning).region]


def _towns_off_the_overworld(content: Content) -> Iterator[Finding]:
    played = _played_region(content)
    for region in content[Region].values():
        if region.id != played.id:
            stranded = [town for town in region.towns.values() if town not in played.towns.values()]
            lost = f", so nobody can enter {', '.join(stranded)}" if stranded else ""
            advice = f'Draw on that region, or set `region = "{region.id}"` in [tuning.campaign].'
            yield region, _warning((), f"is never played. A run has one region, '{played.id}'{lost}. {advice}")
    drawn = {town for region in content[Region].values() for town in region.towns.values()}
    for town in content[Town].values():
        if town.id not in drawn:
            yield town, _warning((), f"is on no region, so nobody can enter it. Draw it on [region.{played.id}].")


def _misplaced_sites(content: Content) -> Iterator[Finding]:
    region = _played_region(content)
    reached = region.reached(content)
    width, height = region.plan.size
    taken = {region.plan.find(symbol)[0]: town for symbol, town in region.towns.items()}
    for site in content[Site].values():
        if site.within:
            continue
        if site.near not in region.towns.values():
            yield site, _warning(("near",), f"'{site.near}' is not on the overworld. Name a town that is.")
        if site.cell is None:
            continue
        x, y = site.cell
        if x >= width or y >= height:
            yield site, _warning(("cell",), f"is off the overworld, which is {width}x{height}. Count [x, y] from 0.")
        elif not reached[y, x]:
            yield site, _warning(("cell",), "cannot be reached from the start. Choose a cell that can be walked to.")
        elif taken.get(site.cell, site.id) != site.id:
            yield site, _warning(("cell",), f"is taken by '{taken[site.cell]}'. Choose another cell.")
        else:
            taken[site.cell] = site.id


def _entered_by_story(content: Content) -> set[str]:
    """Returns the places that the party can be taken straight to."""
    places = {effect.go for effect in plot.all_effects(content) if effect.go}
    places.update(opening.site for opening in content[Opening].values() if opening.site)
    for faction in content[Faction].values():
        if faction.mercy and faction.mercy.prison:
            places.add(faction.mercy.prison.place)
    return places


def _revealed_by_story(content: Content) -> set[str]:
    """Returns the places that something puts on the overworld."""
    effects = plot.all_effects(content)
    places = _entered_by_story(content)
    for effect in effects:
        places.update(effect.reveal)
    for quest in content[Quest].values():
        for stage in quest.stages.values():
            if stage.at and stage.at in content[Site] and not stage.end:
                places.add(stage.at)
    can_survey = any(effect.survey for effect in effects)
    for site in content[Site].values():
        if site.known or (site.surveyed and can_survey):
            places.add(site.id)
    return {outermost(content, place) for place in places}


def _places_with_no_way_in(content: Content) -> Iterator[Finding]:
    entered = _entered_by_story(content)
    revealed = _revealed_by_story(content)
    for site in content[Site].values():
        if site.within and site.id not in entered:
            yield site, _warning((), f'cannot be reached: nothing leads in. Add `go = "{site.id}"` to a choice.')
        elif not site.within and site.id not in revealed:
            advice = f'Add `known = true`, or `reveal = "{site.id}"` to a choice.'
            yield site, _warning((), f"cannot be reached: nothing puts it on the overworld. {advice}")
    for town in content[Town].values():
        if town.hidden and town.id not in revealed:
            yield town, _warning(("hidden",), f'nothing reveals this town. Add `reveal = "{town.id}"` to a choice.')


def _bad_starting_points(content: Content) -> Iterator[Finding]:
    opening = content[Map][content.tuning(CampaignTuning).opening]
    for background in content[Background].values():
        for flaw in _blocked(content, opening, background.unseen_at, ("unseen_at",)):
            yield background, flaw
    for faction in content[Faction].values():
        prison = faction.mercy.prison if faction.mercy else None
        if prison is None:
            continue
        for key, point in (("cell", prison.cell), ("store", prison.store)):
            for flaw in _blocked(content, map_of(content, prison.place), point, ("mercy", "prison", key)):
                yield faction, flaw


def _blocked(content: Content, map: Map, point: Point | None, path: KeyPath) -> Iterator[Flaw]:
    """Warns if a point is given, and nobody can be put there."""
    reason = why_nobody_can_stand(content, map, point) if point else None
    if reason:
        yield _warning(path, reason)


def _people_of_no_faction(content: Content) -> Iterator[Finding]:
    sides = {*content[Faction], Template.model_fields["side"].default}
    placed = plot.placed(content)
    for template in content[Template].values():
        if template.id in placed and template.side not in sides:
            message = f"there is no faction '{template.side}', so in a run they are nobody's friend or enemy."
            yield template, _warning(("side",), f"{message} {suggest(template.side, content[Faction])}")


def _bad_arrival(content: Content, place_id: str, where: Point | str | None) -> Iterator[Flaw]:
    if where:
        place = place_of(content, place_id)
        yield from audit_anchor(place, where, "arrive")
        yield from _blocked(content, map_of(content, place_id), drawn_point(place, where), ("arrive",))


def _effects_that_do_nothing(content: Content, effects: StoryEffects, entry: Fields) -> Iterator[Flaw]:
    if effects.go and effects.go != ROAD:
        yield from _bad_arrival(content, effects.go, effects.arrive)
    else:
        yield from ignored(effects, ["arrive"], "without a `go` to a town or a site")
    for tile in effects.ground.values():
        if content[Tile][tile].solid:
            yield Flaw(("ground",), f"'{tile}' is solid, and might be laid on someone. Name open ground.")
    if isinstance(effects, Stage) and effects.end:
        yield from ignored(effects, ["days"], "once the quest has ended")
    if not effects.fight:
        yield from ignored(effects, ["surprise"], "without a `fight`")
    yield from _effects_that_need_a_talk(effects, entry)


def _effects_that_need_a_talk(effects: StoryEffects, entry: Fields) -> Iterator[Flaw]:
    if not isinstance(entry, Talk) or PRISONER not in entry.who:
        yield from ignored(effects, ["prisoners"], f"outside a talk for `{PRISONER}`")
    if not isinstance(entry, Dialogue | Quest):  # A stage may be reached in the midst of a talk.
        yield from ignored(effects, ["shop", "gamble", "work"], "outside a talk")
    if not isinstance(entry, Talk):
        yield from ignored(effects, ["pocket", "open"], "outside a talk")
        for key in ("loyalty", "join", "leave", "vanish", "truce", "provoke"):
            if THEM in getattr(effects, key):
                yield _warning((key,), f"`{THEM}` is nobody outside a talk. Name the person.")


def _fates_never_recorded(content: Content, when: Condition) -> Iterator[Flaw]:
    """A run remembers what became of someone only if they have a name of their own."""
    for part in when.parts():
        for key, people in (("dead", part.dead), ("beaten", part.beaten)):
            for id in people:
                if id != THEM and not content[Template][id].proper:
                    yield _warning((key,), f"never holds for '{id}'. Give that template `proper = true`.")
        if THEM in part.dead:
            yield _warning(("dead",), f"never holds for `{THEM}`. Name the person.")

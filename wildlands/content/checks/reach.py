"""Warnings of what a run can never reach: places that nothing leads to, and gear that nothing supplies."""

from collections.abc import Iterator

from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.checks.ignored import ignored
from wildlands.content.checks.plot import Finding
from wildlands.content.fields import Fields
from wildlands.content.kinds.gear import Ammo, Loot, Weapon
from wildlands.content.kinds.growth import Ploy, Recipe
from wildlands.content.kinds.maps import Fixture, Map, why_nobody_can_stand
from wildlands.content.kinds.people import Background, Template
from wildlands.content.kinds.places import Region, Site, Town, map_of, outermost
from wildlands.content.kinds.script import ROAD, THEM, Condition, StoryEffects
from wildlands.content.kinds.sides import Band, Faction
from wildlands.content.kinds.story import Quest, Stage, Talk
from wildlands.content.kinds.trade import Good, Shop
from wildlands.content.kinds.tuning import CampaignTuning, EconomyTuning, SocietyTuning
from wildlands.content.problems import Flaw, KeyPath, suggest


def review(content: Content) -> Iterator[Finding]:
    """Every such warning, with the entry that it is about."""
    effects = [piece for _, _, piece in plot.pieces(content) if isinstance(piece, StoryEffects)]
    yield from _towns_off_the_overworld(content)
    yield from _misplaced_sites(content)
    yield from _places_with_no_way_in(content, effects)
    yield from _bad_starting_points(content)
    yield from _strangers_to_every_faction(content)
    yield from _gear_never_found(content, _supplied_gear(content, effects))
    for entry, path, piece in plot.pieces(content):
        if isinstance(piece, StoryEffects):
            flaws = list(_idle_effects(content, piece, entry))
        else:
            flaws = list(_nameless_fates(content, piece))
        yield from ((entry, flaw.under(path)) for flaw in flaws)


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
    reached, (width, height) = region.reached(content), region.plan.size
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
        elif taken.setdefault(site.cell, site.id) != site.id:
            yield site, _warning(("cell",), f"is taken by '{taken[site.cell]}'. Choose another cell.")


def _places_with_no_way_in(content: Content, effects: list[StoryEffects]) -> Iterator[Finding]:
    entered = {then.go for then in effects if then.go}
    entered |= {side.mercy.prison.place for side in content[Faction].values() if side.mercy and side.mercy.prison}
    named = entered | {place for then in effects for place in then.reveal}
    stages = (stage for quest in content[Quest].values() for stage in quest.stages.values())
    named |= {stage.at for stage in stages if stage.at and stage.at in content[Site] and not stage.end}
    can_survey = any(then.survey for then in effects)
    named |= {site.id for site in content[Site].values() if site.known or (site.surveyed and can_survey)}
    revealed = {outermost(content, place) for place in named}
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
        if background.unseen_at and (fault := why_nobody_can_stand(content, opening, background.unseen_at)):
            yield background, _warning(("unseen_at",), fault)
    for faction in content[Faction].values():
        if faction.mercy and (prison := faction.mercy.prison):
            for key, point in (("cell", prison.cell), ("store", prison.store)):
                if fault := why_nobody_can_stand(content, map_of(content, prison.place), point):
                    yield faction, _warning(("mercy", "prison", key), fault)


def _strangers_to_every_faction(content: Content) -> Iterator[Finding]:
    sides = {*content[Faction], Template.model_fields["side"].default}
    placed = plot.placed(content)
    for template in content[Template].values():
        if template.id in placed and template.side not in sides:
            message = f"there is no faction '{template.side}', so in a run they are nobody's friend or enemy."
            yield template, _warning(("side",), f"{message} {suggest(template.side, content[Faction])}")


def _idle_effects(content: Content, then: StoryEffects, entry: Fields) -> Iterator[Flaw]:
    if then.go in (None, ROAD):
        yield from ignored(then, ["arrive"], "without a `go` to a town or a site")
    elif then.go and then.arrive and (fault := why_nobody_can_stand(content, map_of(content, then.go), then.arrive)):
        yield _warning(("arrive",), fault)
    if isinstance(then, Stage) and then.end:
        yield from ignored(then, ["days"], "once the quest has ended")
    if not isinstance(entry, Talk | Quest):  # a stage may be reached in the midst of a talk
        yield from ignored(then, ["shop", "gamble", "work"], "outside a talk")
    if not isinstance(entry, Talk):
        yield from ignored(then, ["pocket", "open"], "outside a talk")
        for key in ("loyalty", "join", "leave", "vanish", "truce", "provoke"):
            if THEM in getattr(then, key):
                yield _warning((key,), f"`{THEM}` is nobody outside a talk. Name the person.")


def _nameless_fates(content: Content, when: Condition) -> Iterator[Flaw]:
    """A run remembers what became of someone only if they have a name of their own."""
    for part in when.parts():
        for key, people in (("dead", part.dead), ("beaten", part.beaten)):
            for id in people:
                if id != THEM and not content[Template][id].proper:
                    yield _warning((key,), f"never holds for '{id}'. Give that template `proper = true`.")
        if THEM in part.dead:
            yield _warning(("dead",), f"never holds for `{THEM}`. Name the person.")


def _supplied_gear(content: Content, effects: list[StoryEffects]) -> set[str]:
    """All that a run can give the party, or put where it can be taken."""
    society, economy = content.tuning(SocietyTuning), content.tuning(EconomyTuning)
    gear = {society.money, society.scrap, economy.stolen_cargo, economy.packet, *content[Good]}
    gear.update(*(then.give for then in effects), *(recipe.give for recipe in content[Recipe].values()))
    for shop in content[Shop].values():
        gear.update(shop.stock, *(shelf.stock for shelf in shop.extra))

    hoards = {then.loot for then in effects} | {band.loot for band in content[Band].values()}
    hoards.update(*(drawn.caches.values() for drawn in content[Map].values()))
    for fixture in content[Fixture].values():
        gear.update(fixture.holds)
        hoards.add(fixture.loot)
    for loot in content[Loot].values():
        if loot.id in hoards:
            gear.update(loot.always, (find.item for find in loot.finds))

    people = plot.placed(content) | {background.template for background in content[Background].values()}
    people.update(*(faction.veterans for faction in content[Faction].values()))
    for person in content[Template].values():
        if person.id in people:
            gear.update(person.pack, person.armor, person.fittings, filter(None, (person.weapon, person.ammo)))

    calibers = {weapon.caliber for weapon in content[Weapon].values() if weapon.id in gear}
    return gear | {ammo.id for ammo in content[Ammo].values() if ammo.caliber in calibers}


def _gear_never_found(content: Content, supplied: set[str]) -> Iterator[Finding]:
    def lacking(path: KeyPath, *wanted: str) -> Iterator[Flaw]:
        for id in wanted:
            if id not in supplied:
                yield _warning(path, f"nothing supplies '{id}'. Put it in a `give`, a `pack`, a shop or some loot.")

    for entry, path, piece in plot.pieces(content):
        if isinstance(piece, StoryEffects):
            yield from ((entry, flaw) for flaw in lacking((*path, "take"), *piece.take))
        else:
            for part in piece.parts():
                yield from ((entry, flaw) for flaw in lacking(path, *part.has, *part.wearing))
    users: list[Recipe | Ploy] = [*content[Recipe].values(), *content[Ploy].values()]
    for user in users:
        yield from ((user, flaw) for flaw in lacking(("take",), *user.take))
    for fixture in content[Fixture].values():
        if fixture.key:
            yield from ((fixture, flaw) for flaw in lacking(("key",), fixture.key))

"""Someone in close combat, summed up as a plain value, so that what is worked out from two of them can be cached."""

from functools import lru_cache
from typing import NamedTuple

from wildlands.combat.character.components import Body, MeleeStance, Sheet
from wildlands.combat.character.sheet import felt_wounds, style_of
from wildlands.combat.defences import Defences, defences_of
from wildlands.combat.effects import holdings
from wildlands.combat.modifiers import Totals
from wildlands.combat.tuning import MeleeTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import School, Style, Technique
from wildlands.content.kinds.gear import Build, Weapon
from wildlands.content.kinds.gear.stats import weapon_of
from wildlands.core import stats
from wildlands.core.body import MAX_PENALTY, physical_penalty
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.rows import Terms
from wildlands.sim.systems import morale
from wildlands.sim.world import World

Levels = tuple[tuple[str, int], ...]  # the items of a dict, which unlike a dict can be hashed
_STAT_INDEX = {stat: index for index, stat in enumerate(stats.MAIN_OF)}


class Fighter(NamedTuple):
    """All that close combat needs to know of one person, whether they attack or defend."""

    levels: tuple[int, ...]
    masteries: Levels
    wounds: tuple[int, ...]
    fatigue: int
    morale: int  # dice lost
    prone: bool
    floored: bool
    opened: bool  # by a feint
    holding: Build | None  # a weapon of any kind
    style: Style
    school: str | None
    styles: Levels  # familiarity with each style
    versus: Levels  # and against each style and school
    known: tuple[str, ...]  # attacks, combos and stances
    modifiers: Totals
    defences: Defences

    def level(self, stat: str) -> int:
        """Their level in one specialisation."""
        return self.levels[_STAT_INDEX[stat]]

    def mastery(self, stat: str) -> int:
        """Their rank of mastery in the main stat that this specialisation belongs to."""
        return dict(self.masteries).get(stats.MAIN_OF[stat], 0)

    def terms(self, stat: str, style: Style, other: "Fighter") -> Terms:
        """The dice that they bring to any roll against this opponent, modifiers aside."""
        wounds = physical_penalty(stat, self.wounds)
        versus = dict(self.versus)
        return {
            stats.title(stat): self.level(stat),
            f"used to {style}": dict(self.styles).get(style, 0),
            "knows their style": versus.get(other.style, 0) + versus.get(other.school or "", 0),
            "wounds": -wounds,
            "fatigue": -min(self.fatigue, MAX_PENALTY - wounds),
        }

    def weapon(self, content: Content) -> Weapon | None:
        """What they hold, if it is for striking with. A gun may serve as a club or a spear."""
        if self.holding is None:
            return None
        held = weapon_of(content, self.holding)
        if not held.caliber:
            return held
        return content[Weapon][held.strikes_as] if held.strikes_as else None

    def is_beast(self, content: Content) -> bool:
        """Whether their weapon is part of their body, as teeth are."""
        return self.holding is not None and content[Weapon][self.holding.id].natural

    def can_be_disarmed(self, content: Content) -> bool:
        """Whether they hold a weapon that could be taken from them."""
        return self.holding is not None and not self.is_beast(content)


@cached_per_entity
def fighter(world: World, actor: Entity) -> Fighter:
    """Sums up the actor as they are now, with what they have in hand."""
    return armed_with(world, actor, kits.wielded(world.get(actor, Kit)))


def armed_with(world: World, actor: Entity, item: Item | None) -> Fighter:
    """Sums up the actor as if they held this weapon. None is bare hands."""
    content = world.content
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    weapon = content[Weapon][item.id] if item else None
    melee_stance = world.find(actor, MeleeStance)
    prone = world.get(actor, Actor).stance == "prone"
    return Fighter(
        levels=tuple([sheet.levels[stat] for stat in _STAT_INDEX]),
        masteries=tuple(sheet.mastery.items()),
        wounds=tuple(felt_wounds(world, actor)),
        fatigue=body.fatigue,
        morale=morale.penalty(world, actor),
        prone=prone,
        floored=prone and body.floored,
        opened=melee_stance is not None and melee_stance.opened,
        holding=item.build if item else None,
        style=_style(content, sheet, weapon),
        school=sheet.school,
        styles=tuple(sheet.styles.items()),
        versus=tuple(sheet.versus.items()),
        known=_known(content, tuple(sheet.techniques), weapon is not None and weapon.natural),
        modifiers=holdings.totals_armed(world, actor, item, holdings.next_round(item) if item else None),
        defences=defences_of(world, actor),
    )


def _style(content: Content, sheet: Sheet, weapon: Weapon | None) -> Style:
    if sheet.school:
        return content[School][sheet.school].style
    if weapon and not weapon.caliber:
        return style_of(weapon.stat)
    return "striking"


@lru_cache(maxsize=256)
def _known(content: Content, learned: tuple[str, ...], beast: bool) -> tuple[str, ...]:
    """People know every technique that has no school. A beast has only the plain blow, and whatever it is given."""
    if beast:
        armed_blow, _ = content.tuning(MeleeTuning).plain
        common = [armed_blow]
    else:
        common = [id for id, move in content[Technique].items() if move.school is None]
    without_repeats = dict.fromkeys((*learned, *common))
    return tuple(id for id in without_repeats if not content[Technique][id].passive)

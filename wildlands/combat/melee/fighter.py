"""Someone in close combat, summed up as a plain value, so that what is worked out from two of them can be cached."""

from functools import lru_cache
from typing import NamedTuple

from wildlands.combat import modifiers
from wildlands.combat.character.sheet import Body, MeleeStance, Sheet, sources, style_of
from wildlands.combat.ranged.weapon_stats import Defences, defences_of
from wildlands.combat.tuning import MeleeTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import School, Style, Technique
from wildlands.content.kinds.gear import Weapon
from wildlands.core import stats
from wildlands.core.body import MAX_PENALTY, physical_penalty
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.rows import Terms
from wildlands.sim.systems import morale
from wildlands.sim.world import World

Levels = tuple[tuple[str, int], ...]
_PLACE = {stat: index for index, stat in enumerate(stats.MAIN_OF)}


class Fighter(NamedTuple):
    levels: tuple[int, ...]
    masteries: Levels
    perks: Levels
    wounds: tuple[int, ...]
    fatigue: int
    morale: int
    prone: bool
    floored: bool
    opened: bool
    holding: str | None  # a weapon of any kind
    style: Style
    school: str | None
    styles: Levels
    versus: Levels
    known: tuple[str, ...]  # attacks, combos and stances
    sources: modifiers.Sources
    guard: Defences

    def level(self, stat: str) -> int:
        return self.levels[_PLACE[stat]]

    def mastery(self, stat: str) -> int:
        return dict(self.masteries).get(stats.MAIN_OF[stat], 0)

    def terms(self, stat: str, style: Style, other: "Fighter") -> Terms:
        """The dice that they bring to any roll against this opponent."""
        wounds, versus = physical_penalty(stat, self.wounds), dict(self.versus)
        return {
            stats.title(stat): self.level(stat),
            f"used to {style}": dict(self.styles).get(style, 0),
            "knows their style": versus.get(other.style, 0) + versus.get(other.school or "", 0),
            "perks": dict(self.perks).get(stat, 0),
            "wounds": -wounds,
            "fatigue": -min(self.fatigue, MAX_PENALTY - wounds),
        }

    def weapon(self, content: Content) -> Weapon | None:
        """What they hold, if it is for striking with."""
        held = content[Weapon][self.holding] if self.holding else None
        return held if held and not held.caliber else None

    def is_beast(self, content: Content) -> bool:
        return self.holding is not None and content[Weapon][self.holding].natural


@cached_per_entity
def fighter(world: World, actor: Entity) -> Fighter:
    return armed_with(world, actor, kits.wielded(world.get(actor, Kit)))


def armed_with(world: World, actor: Entity, item: Item | None) -> Fighter:
    content, sheet, body = world.content, world.get(actor, Sheet), world.get(actor, Body)
    weapon, poised = content[Weapon][item.id] if item else None, world.find(actor, MeleeStance)
    style = style_of(weapon.stat) if weapon and not weapon.caliber else "striking"
    prone = world.get(actor, Actor).stance == "prone"
    own = tuple(source for source in sources(world, actor) if source[0] != "weapon")
    return Fighter(
        tuple(map(sheet.levels.__getitem__, _PLACE)),
        tuple(sheet.mastery.items()),
        tuple(sheet.perk_dice.items()),
        tuple(body.wounds),
        body.fatigue,
        morale.penalty(world, actor),
        prone,
        prone and body.floored,
        bool(poised and poised.opened),
        item.id if item else None,
        content[School][sheet.school].style if sheet.school else style,
        sheet.school,
        tuple(sheet.styles.items()),
        tuple(sheet.versus.items()),
        _known(content, tuple(sheet.techniques), bool(weapon and weapon.natural)),
        (*own, ("weapon", weapon.id)) if weapon and weapon.boons else own,
        defences_of(world, actor),
    )


@lru_cache(maxsize=256)
def _known(content: Content, learned: tuple[str, ...], beast: bool) -> tuple[str, ...]:
    """A beast has only the plain blow, and whatever it is given."""
    plain = content.tuning(MeleeTuning).plain[:1]
    common = plain if beast else [id for id, move in content[Technique].items() if move.school is None]
    return tuple(id for id in dict.fromkeys((*learned, *common)) if not content[Technique][id].passive)

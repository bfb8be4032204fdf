"""A STEN character: levels, a body, and the pools that come of them."""

from collections.abc import Sequence

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.effects import holdings
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Style
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.kinds.people import Template
from wildlands.core import stats
from wildlands.core.body import PARTS, physical_penalty
from wildlands.core.check import Pool
from wildlands.core.grid.points import distance
from wildlands.core.impact import Protection
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Item, Kit
from wildlands.sim.systems import detection
from wildlands.sim.world import World

# For each body part, what covers it and how well. There is no item where only a modifier absorbs.
Worn = list[tuple[Item | None, Protection] | None]
_NO_WOUNDS = (0,) * len(PARTS)


def felt_wounds(world: World, actor: Entity) -> Sequence[int]:
    """The wound level of each part, as far as it hinders them. For someone who feels no pain, none does."""
    if holdings.totals(world, actor).total("painless"):
        return _NO_WOUNDS
    return world.get(actor, Body).wounds


def pool(world: World, actor: Entity, stat: str, extra: int = 0) -> Pool:
    """The dice for a plain check of one specialisation."""
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    dice = sheet.levels[stat] + holdings.totals(world, actor).dice(stat) + extra
    dice -= physical_penalty(stat, felt_wounds(world, actor), body.fatigue)
    if stat == "agility" and body.floored and world.get(actor, Actor).stance == "prone":
        dice += world.content.tuning(StenTuning).floored_dice
    return Pool(max(1, dice), sheet.mastery_in(stat))


def edge_at_hand(world: World, actor: Entity) -> int:
    """The Edge that could save them now. None saves a boss who has let an enemy creep up to arm's length."""
    edge = world.get(actor, Sheet).edge
    if edge and holdings.second_phase(world, actor) and not detection.is_aware(world, actor):
        here = world.where(actor)
        if any(distance(here, world.where(enemy)) == 1 for enemy in world.enemies_of(actor)):
            return 0
    return edge


def spend_edge(world: World, actor: Entity) -> bool:
    """Spends a point of Edge, if the actor has one and is still up. Returns whether they did."""
    if not world.is_up(actor) or edge_at_hand(world, actor) <= 0:
        return False
    world.get(actor, Sheet).edge -= 1
    return True


def armor_on(world: World, actor: Entity) -> Worn:
    """What protects each part. A shield, or a modifier, adds to the absorption everywhere, bare parts included."""
    covering: dict[str, tuple[Item, Protection]] = {}
    for item in kits.worn(world.get(actor, Kit)):
        if protection := protection_of(world.content, item):
            for part in kits.armor(world.content, item).covers:
                # A flap that is sewn on to one piece gives way to a piece that is made for that part.
                if part not in covering or _is_only_a_flap(world.content, covering[part][0], part):
                    covering[part] = (item, protection)
    shield = shields.active(world, actor)
    absorbed = holdings.totals(world, actor).total("absorb")
    if shield:
        absorbed += shield.charge * shield.supply.absorbs
    elif not absorbed:
        return [covering.get(part) for part in PARTS]
    bare: tuple[Item | None, Protection] = (shield.item if shield else None, Protection(0, 0))
    layers = (covering.get(part, bare) for part in PARTS)
    return [(item, Protection(pt, da + absorbed)) for item, (pt, da) in layers]


def _is_only_a_flap(content: Content, item: Item, part: str) -> bool:
    return part not in content[Armor][item.id].covers


def protection_of(content: Content, item: Item) -> Protection | None:
    """What a piece of armour still gives in its present condition. It is None once it is ruined."""
    return kits.stats(content, item).protection


def style_of(stat: str) -> Style:
    """The style of close combat that a specialisation belongs to."""
    if stat == "grappling":
        return "grappling"
    return "striking" if stats.MAIN_OF[stat] == "unarmed" else "weapons"


def weapon_of(content: Content, template: Template) -> Weapon:
    """What someone made from this template fights with, which may be their bare hands."""
    return content[Weapon][template.weapon or content.tuning(MeleeTuning).bare_hands]

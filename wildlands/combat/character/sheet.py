"""A STEN character: levels, a body, and the pools that come of them."""

from wildlands.combat import modifiers
from wildlands.combat.tuning import StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Style, Technique
from wildlands.content.kinds.gear import Armor, Supply, Weapon, find_gear
from wildlands.content.kinds.growth import MOST_PERK_DICE, Perk, Power
from wildlands.content.kinds.people import Physique, Template
from wildlands.core import stats
from wildlands.core.body import PARTS, physical_penalty, wound_level
from wildlands.core.check import Pool
from wildlands.core.dice import Dice
from wildlands.core.impact import NEW_CONDITION, Protection, worn
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Component, Entity, Item, Kit
from wildlands.sim.world import World

Worn = list[tuple[Item, Protection] | None]


class Sheet(Component):
    stored_as = "Sheet"
    levels: dict[str, int]
    mastery: dict[str, int]
    familiarity: dict[str, int]  # by weapon
    edge: int
    most_edge: int
    practice: dict[str, int] = {}  # attacks toward the next point of each familiarity
    school: str | None = None
    techniques: list[str] = []  # besides those that everyone knows
    styles: dict[str, int] = {}  # familiarity with each style of close combat
    versus: dict[str, int] = {}  # and against each style and school
    level: int = 1
    points: int = 0  # of development, unspent
    perks: list[str] = []
    picks: int = 0  # perks still to be chosen
    perk_dice: dict[str, int] = {}  # these two are worked out from the perks
    powers: dict[str, int] = {}

    def grant(self, perk: Perk) -> None:
        self.perks.append(perk.id)
        for named, dice in perk.dice.items():
            for stat in stats.MAIN_STATS.get(named, (named,)):
                self.perk_dice[stat] = min(MOST_PERK_DICE, self.perk_dice.get(stat, 0) + dice)
        for power, amount in perk.powers.items():
            self.powers[power] = self.powers.get(power, 0) + amount
        if self.most_edge:  # a run with no Edge stays so
            self.edge, self.most_edge = (n + perk.powers.get("edge", 0) for n in (self.edge, self.most_edge))

    def power(self, power: Power) -> int:
        return self.powers.get(power, 0)

    def mastery_in(self, stat: str) -> int:
        return self.mastery.get(stats.MAIN_OF[stat], 0)


class MeleeStance(Component):
    """What lasts until a fighter's next turn."""

    stored_as = "Poised"

    stances: list[str] = []
    struck: bool = False  # it is too late to choose a posture
    chained: bool = False  # they have used this turn's combo
    opened: bool = False  # by a feint


class Body(Component):
    """Each list has one entry for each of `PARTS`."""

    stored_as = "Body"

    physique: str
    hp: list[int]
    most: list[int]
    wounds: list[int]  # the wound levels, kept in step with `hp` because every roll reads them
    bleeding: list[int]
    untreated: list[int]  # damage that first aid has not yet been given for
    floored: bool = False
    sprinting: bool = False
    strain: int = 0
    fatigue: int = 0

    def set_hp(self, hp: list[int]) -> None:
        self.hp = [max(0, min(points, most)) for points, most in zip(hp, self.most, strict=True)]
        self.wounds = list(map(wound_level, self.hp, self.most))

    def name(self, content: Content, part: int) -> str:
        name: str = getattr(content[Physique][self.physique], PARTS[part]).name
        return name


def physique(world: World, actor: Entity) -> Physique:
    return world.content[Physique][world.get(actor, Body).physique]


def pool(world: World, actor: Entity, stat: str, extra: int = 0) -> Pool:
    """The dice for a plain check of one specialisation."""
    sheet, body = world.get(actor, Sheet), world.get(actor, Body)
    dice = sheet.levels[stat] - physical_penalty(stat, body.wounds, body.fatigue) + sheet.perk_dice.get(stat, 0) + extra
    if stat == "agility":
        dice += sum(agility_terms(world, actor).values())
    return Pool(max(1, dice), sheet.mastery_in(stat))


def agility_terms(world: World, actor: Entity) -> dict[str, int]:
    terms = dict(modifiers.terms(world.content, sources(world, actor), "agility"))
    if world.get(actor, Body).floored and world.get(actor, Actor).stance == "prone":
        terms["knocked flat"] = world.content.tuning(StenTuning).floored_dice
    return terms


@cached_per_entity
def sources(world: World, actor: Entity) -> modifiers.Sources:
    """Everything of theirs that has boons."""
    content, poised = world.content, world.find(actor, MeleeStance)
    passives = (id for id in world.get(actor, Sheet).techniques if content[Technique][id].passive)
    found = [("technique", id) for id in (*passives, *(poised.stances if poised else ()))]
    gear = (item for item in world.get(actor, Kit).items if item.equipped and item.kind != "supply")
    found += [("perk", id) for id in world.get(actor, Sheet).perks if content[Perk][id].boons]
    return (*found, *((item.kind, item.id) for item in gear if modifiers.of_source(content, (item.kind, item.id))))


def armor_on(world: World, actor: Entity) -> Worn:
    """What protects each part."""
    covering: dict[str, tuple[Item, Protection]] = {}
    for item in reversed(kits.worn(world.get(actor, Kit))):
        if protection := protection_of(world.content, item):
            covering |= dict.fromkeys(world.content[Armor][item.id].covers, (item, protection))
    if shield := shields.active(world, actor):
        bare, absorbed = (shield[0], Protection(0, 0)), shields.charge(*shield) * shield[1].absorbs
        layers = (covering.get(part, bare) for part in PARTS)
        return [(item, Protection(pt, da + absorbed)) for item, (pt, da) in layers]
    return [covering.get(part) for part in PARTS]


def worn_total(world: World, actor: Entity, field: str) -> int:
    """What all their armour adds to `stealth`, `agility` or `night`."""
    return sum(getattr(world.content[Armor][item.id], field) for item in kits.worn(world.get(actor, Kit)))


def protection_of(content: Content, item: Item) -> Protection | None:
    armor = content[Armor][item.id]
    return worn(Protection(armor.pt, armor.da), item.condition, armor.wear_rate)


def style_of(stat: str) -> Style:
    return "grappling" if stat == "grappling" else "striking" if stats.MAIN_OF[stat] == "unarmed" else "weapons"


def equip(content: Content, template: Template, dice: Dice | None) -> list[Component]:
    sheet = Sheet(stats.expand(template.stats), dict(template.mastery), {}, template.edge, template.edge)
    if template.weapon and (weapon := content[Weapon][template.weapon]).caliber:
        sheet.familiarity[weapon.id] = template.familiarity
    elif template.familiarity:
        sheet.styles[style_of(weapon.stat) if template.weapon else "striking"] = template.familiarity
    sheet.styles.update(template.styles.items())
    sheet.school, sheet.techniques, sheet.versus = template.school, list(template.techniques), dict(template.versus)
    for id in template.perks:
        sheet.grant(content[Perk][id])
    return [sheet, _new_body(content, template, dice), _new_kit(content, template)]


def _new_body(content: Content, template: Template, dice: Dice | None) -> Body:
    limbs = [getattr(content[Physique][template.body], part) for part in PARTS]
    rolled = [limb.bonus + (dice.total(limb.dice, 6) if dice else limb.dice * 7 // 2) for limb in limbs]
    hp = [template.hp.get(part, points) for part, points in zip(PARTS, rolled, strict=True)]
    body = Body(template.body, hp, list(hp), [0] * len(hp), [0] * len(hp), [0] * len(hp))
    body.set_hp([points - template.hp_lost.get(part, 0) for part, points in zip(PARTS, hp, strict=True)])
    return body


def _new_kit(content: Content, template: Template) -> Kit:
    kit = Kit()
    if template.weapon:
        kit.items += kits.make(content, content[Weapon][template.weapon], load=template.ammo)
    kit.items += [Item("armor", id, condition=template.armor_condition.get(id, NEW_CONDITION)) for id in template.armor]
    for item in kit.items:
        item.equipped = True
    if template.weapon:
        kit.items[0].condition, kit.items[0].fittings = template.condition, list(template.fittings)
    if template.magazines and kit.items and (rounds := kit.items[0].rounds):
        kits.add(kit, Item("ammo", rounds[0], len(rounds) * template.magazines))
    for id, count in template.pack.items():
        for item in kits.make(content, find_gear(content, id), count):
            item.equipped = item.kind == "supply" and content[Supply][id].use in ("lamp", "shield")
            kits.add(kit, item)
    return kit

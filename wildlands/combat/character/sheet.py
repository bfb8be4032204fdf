"""A STEN character: levels, a body, and the pools that come of them."""

from wildlands.combat import modifiers
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.combat.wounds import shields
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Style, Technique
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.kinds.growth import MOST_PERK_DICE, Perk, Power
from wildlands.content.kinds.people import Physique, Template
from wildlands.core import stats
from wildlands.core.body import PARTS, physical_penalty, wound_level
from wildlands.core.check import Pool
from wildlands.core.impact import Protection, worn
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import Actor, Component, Entity, Item, Kit
from wildlands.sim.world import World

Worn = list[tuple[Item, Protection] | None]  # for each body part, what covers it and how well


class Sheet(Component):
    """What a character has learnt. `levels` is by specialisation, and `mastery` by main stat."""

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
        """Gives a perk, and adds what it brings to `perk_dice`, `powers` and Edge."""
        self.perks.append(perk.id)
        for named, dice in perk.dice.items():
            # A main stat stands for its three specialisations.
            for stat in stats.MAIN_STATS.get(named, (named,)):
                self.perk_dice[stat] = min(MOST_PERK_DICE, self.perk_dice.get(stat, 0) + dice)
        for power, amount in perk.powers.items():
            self.powers[power] = self.powers.get(power, 0) + amount
        if self.most_edge:  # a run with no Edge stays so
            extra_edge = perk.powers.get("edge", 0)
            self.edge += extra_edge
            self.most_edge += extra_edge

    def power(self, power: Power) -> int:
        """How much of a power their perks give them, or 0."""
        return self.powers.get(power, 0)

    def mastery_in(self, stat: str) -> int:
        """Their rank of mastery in the main stat that this specialisation belongs to."""
        return self.mastery.get(stats.MAIN_OF[stat], 0)


class MeleeStance(Component):
    """What lasts until a fighter's next turn."""

    stored_as = "Poised"

    stances: list[str] = []
    struck: bool = False  # it is too late to choose a posture
    chained: bool = False  # they have used this turn's combo
    opened: bool = False  # by a feint


class Body(Component):
    """A character's wounds and fatigue. Each list has one entry for each of `PARTS`."""

    stored_as = "Body"

    physique: str
    hp: list[int]
    most: list[int]
    wounds: list[int]  # the wound levels, kept in step with `hp` because every roll reads them
    bleeding: list[int]
    untreated: list[int]  # damage that first aid has not yet been given for
    floored: bool = False  # knocked flat, and not prone by choice
    sprinting: bool = False
    strain: int = 0  # builds up into fatigue
    fatigue: int = 0  # dice lost

    def set_hp(self, hp: list[int]) -> None:
        """Sets each part's HP, kept between 0 and its most, and the wound levels to match."""
        self.hp = [max(0, min(points, most)) for points, most in zip(hp, self.most, strict=True)]
        self.wounds = list(map(wound_level, self.hp, self.most))

    def wound(self, hp: list[int]) -> None:
        """Lowers each part to this HP. What is lost counts as fresh damage, which first aid can treat."""
        before = self.hp
        self.set_hp(hp)
        lost = [old - new for old, new in zip(before, self.hp, strict=True)]
        self.untreated = [fresh + more for fresh, more in zip(self.untreated, lost, strict=True)]

    def heal(self, amounts: list[int]) -> None:
        """Adds HP to each part. A disabled part gains nothing, since only surgery helps it."""
        self.set_hp([hp + amount if hp else 0 for hp, amount in zip(self.hp, amounts, strict=True)])

    def name(self, content: Content, part: int) -> str:
        """What this physique calls the part. A dog has no hands."""
        name: str = getattr(content[Physique][self.physique], PARTS[part]).name
        return name


def physique(world: World, actor: Entity) -> Physique:
    """The kind of body that the actor has, such as a human's, a dog's or a machine's."""
    return world.content[Physique][world.get(actor, Body).physique]


def pool(world: World, actor: Entity, stat: str, extra: int = 0) -> Pool:
    """The dice for a plain check of one specialisation."""
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    dice = sheet.levels[stat] + sheet.perk_dice.get(stat, 0) + extra
    dice -= physical_penalty(stat, body.wounds, body.fatigue)
    if stat == "agility":
        dice += modifiers.total(world.content, sources(world, actor), "agility")
        if body.floored and world.get(actor, Actor).stance == "prone":
            dice += world.content.tuning(StenTuning).floored_dice
    return Pool(max(1, dice), sheet.mastery_in(stat))


def spend_edge(world: World, actor: Entity) -> bool:
    """Spends a point of Edge, if the actor has one and is still up. Returns whether they did."""
    sheet = world.get(actor, Sheet)
    if sheet.edge <= 0 or not world.is_up(actor):
        return False
    sheet.edge -= 1
    return True


@cached_per_entity
def sources(world: World, actor: Entity) -> modifiers.Sources:
    """Everything of theirs that gives modifiers: passive techniques, stances, perks and gear in use."""
    content = world.content
    sheet = world.get(actor, Sheet)
    found = [("technique", id) for id in sheet.techniques if content[Technique][id].passive]
    if melee_stance := world.find(actor, MeleeStance):
        found += [("technique", id) for id in melee_stance.stances]
    found += [("perk", id) for id in sheet.perks if content[Perk][id].boons]
    for item in world.get(actor, Kit).items:
        if item.equipped and item.kind != "supply" and modifiers.of_source(content, (item.kind, item.id)):
            found.append((item.kind, item.id))
    return tuple(found)


def armor_on(world: World, actor: Entity) -> Worn:
    """What protects each part. A shield adds to the absorption everywhere, bare parts included."""
    covering: dict[str, tuple[Item, Protection]] = {}
    for item in reversed(kits.worn(world.get(actor, Kit))):
        if protection := protection_of(world.content, item):
            covering |= dict.fromkeys(world.content[Armor][item.id].covers, (item, protection))
    if shield := shields.active(world, actor):
        bare = (shield.item, Protection(0, 0))
        absorbed = shield.charge * shield.supply.absorbs
        layers = (covering.get(part, bare) for part in PARTS)
        return [(item, Protection(pt, da + absorbed)) for item, (pt, da) in layers]
    return [covering.get(part) for part in PARTS]


def worn_total(world: World, actor: Entity, field: str) -> int:
    """What all their armour adds to `stealth`, `agility` or `night`."""
    return sum(getattr(world.content[Armor][item.id], field) for item in kits.worn(world.get(actor, Kit)))


def protection_of(content: Content, item: Item) -> Protection | None:
    """What a piece of armour still gives in its present condition. It is None once it is ruined."""
    armor = content[Armor][item.id]
    return worn(Protection(armor.pt, armor.da), item.condition, armor.wear_rate)


def style_of(stat: str) -> Style:
    """The style of close combat that a specialisation belongs to."""
    if stat == "grappling":
        return "grappling"
    return "striking" if stats.MAIN_OF[stat] == "unarmed" else "weapons"


def weapon_of(content: Content, template: Template) -> Weapon:
    """What someone made from this template fights with, which may be their bare hands."""
    return content[Weapon][template.weapon or content.tuning(MeleeTuning).bare_hands]

"""What the screen may know: plain data about what the player's side sees, remembers and can do."""

from functools import cached_property

from wildlands.combat.character import reports
from wildlands.combat.melee.moves import available_moves
from wildlands.content.kinds.gear import Armor, Supply, find_gear
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.sides import Faction
from wildlands.core.grid.cover import OUT_OF_SIGHT
from wildlands.core.grid.points import Floats, Mask, Point, distance
from wildlands.core.impact import Protection, worn
from wildlands.game.game import Game
from wildlands.game.view import knowledge, light
from wildlands.game.view.campaign import CampaignView
from wildlands.game.view.figures import Device, Figure, Heap, Mark, Quote, Relation, Thing
from wildlands.game.view.hazards import Hazards
from wildlands.game.view.story import Story
from wildlands.game.view.tactics import Tactics
from wildlands.game.view.war import WarView
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Command, Strike
from wildlands.sim.components import (
    ActionPoints,
    Actor,
    Awareness,
    Discarded,
    Entity,
    Follower,
    Fuse,
    Goal,
    Grip,
    Identity,
    Item,
    Kit,
    Morale,
    PlacedFixture,
    Spotted,
)
from wildlands.sim.rows import Move, Option, Preview, Row, Section, Status
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import attacks as attack
from wildlands.sim.systems import detection, gear
from wildlands.sim.systems import lighting as air
from wildlands.sim.systems.reactions import attack_cost
from wildlands.sim.world import UNCHARTED


class View:
    """Good for one frame: take a new one after every command."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._world = world = game.world
        self._statuses: dict[Entity, Status] = {}
        self.me = knowledge.leader(world)
        self.here = world.where(self.me)
        self.place = world.setting.name
        self.tiles = world.terrain.palette.tiles
        self.chart = world.chart
        self.fighting = world.clock.fighting
        self.round, self.most_rounds = world.clock.round, game.most_rounds
        self.turn = world.clock.round, world.clock.turn
        self.reserve = world.get(self.me, ActionPoints).reserve
        self.holds_fire = world.get(self.me, ActionPoints).holds_fire
        self.content = world.content
        self.time, self.rain = world.setting.time, world.setting.rain
        self.smoke = world.terrain.smoke
        self.points = world.get(self.me, ActionPoints).points
        self.grappling = grip.other if (grip := world.find(self.me, Grip)) else None
        self.shielded = grip is not None and grip.hold == "clinch"
        self.campaign = CampaignView(game.journey.campaign) if game.journey else None

    @cached_property
    def story(self) -> Story:
        """Only in the campaign."""
        assert self._game.journey
        return Story(self._game.journey)

    @cached_property
    def war(self) -> WarView:
        """Only in the campaign."""
        assert self._game.journey
        return WarView(self._game.journey)

    @cached_property
    def fixtures(self) -> dict[Point, Entity]:
        world = self._world
        return {world.where(entity): entity for entity, _ in world.each(PlacedFixture) if world.find(entity, Spotted)}

    def ploys(self) -> list[Ploy]:
        """Those for machines only where there is one."""
        machines = any(self.status(figure.id).machine for figure in self.figures if figure.state == "up")
        return [ploy for ploy in self.content[Ploy].values() if machines or not ploy.machines]

    @cached_property
    def visible(self) -> Mask:
        return knowledge.field_of_view(self._world)

    @property
    def lighting(self) -> str:
        """In a word; none for broad day. A place with a light of its own has no dawn or night."""
        site = self.story.inside if self.campaign else None
        if isinstance(site, Site) and site.light:
            return {"day": "lit", "dusk": "dim", "night": "dark"}[site.light]
        if self.time == "dusk" and self.campaign and self.campaign.time < "12":
            return "dawn"
        return "" if self.time == "day" else self.time

    @cached_property
    def lit(self) -> Mask:
        return air.lit_tiles(self._world)

    @cached_property
    def glow(self) -> Floats:
        return light.glow(self._world)

    @property
    def has_gear(self) -> bool:
        """Whether these rules have things to carry."""
        return self._world.find(self.me, Kit) is not None

    @cached_property
    def hazards(self) -> Hazards:
        return Hazards(self._world, self.me)

    @cached_property
    def tactics(self) -> Tactics:
        others = [figure for figure in self.figures if figure.state == "up" and figure.id != self.me]
        friends = {figure.point: figure.name for figure in others if figure.relation != "enemy"}
        blocked = [enemy.point for enemy in self.enemies]
        blasts = [point for device in self.devices for point in device.blast]
        return Tactics(self._world, self.me, self.hazards, blocked, friends, blasts)

    @cached_property
    def devices(self) -> list[Device]:
        """The flares, fires, burning fuses and mines that are known."""
        world, found = self._world, []
        for entity, _ in world.each(Spotted):
            if not world.find(entity, Kit) and not world.find(entity, Actor):
                point, who, fuse = world.where(entity), world.get(entity, Identity), world.find(entity, Fuse)
                area = world.terrain.around(point, world.content[Supply][fuse.supply].radius) if fuse else []
                found.append(Device(point, who.name, who.glyph, area, who.description))
        return found

    def name_of_contact(self, enemy: Entity) -> str:
        """Of an enemy that the party knows of. One who has only been heard has no name."""
        contact = self.hazards.unseen.get(enemy)
        return "a sound" if contact and not contact.exact else self._world.get(enemy, Identity).name

    def blast_at(self, point: Point) -> Device | None:
        """A lit fuse whose blast would reach this tile."""
        return next((device for device in self.devices if point in device.blast), None)

    def tile(self, point: Point) -> Tile | None:
        """As last seen."""
        number = self.chart.item(point[1], point[0]) if self.holds(point) else UNCHARTED
        return None if number == UNCHARTED else self.tiles[number]

    def holds(self, point: Point) -> bool:
        return self._world.terrain.holds(point)

    @cached_property
    def figures(self) -> list[Figure]:
        """Everyone in view and every body remembered, nearest first."""
        world = self._world
        bodies = {entity for entity, _ in world.each(Spotted) if world.find(entity, Actor) and not world.is_up(entity)}
        captives = {subject for _, goal in world.each(Goal) for subject in goal.subjects if not world.is_up(subject)}
        figures = (
            figure for figure in map(self.figure, self._game.known | bodies | captives) if figure.state != "gone"
        )
        return sorted(figures, key=lambda figure: (distance(self.here, figure.point), figure.id))

    @cached_property
    def party(self) -> list[Entity]:
        return knowledge.party(self._world)

    @cached_property
    def enemies(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.relation == "enemy" and figure.state == "up"]

    def figure(self, entity: Entity) -> Figure:
        world = self._world
        who, actor = world.get(entity, Identity), world.get(entity, Actor)
        budget = world.get(entity, ActionPoints)
        ours = actor.controlled or world.find(entity, Follower) is not None
        relation: Relation = "friend" if actor.side == world.get(self.me, Actor).side else "neutral"
        relation = "party" if ours else "enemy" if world.hostile(self.me, entity) else relation
        faction = world.content[Faction].get(actor.side) if self.campaign else None
        color = who.color or (faction.color if faction else None)
        return Figure(
            entity,
            world.where(entity),
            who.name,
            who.description,
            who.glyph,
            color,
            relation,
            actor.state,
            actor.stance,
            world.get(entity, Awareness).alertness,
            actor.facing,
            budget.points * (budget.points > 0 and budget.points >= attack_cost(world, entity)),
            budget.watch is not None,
            world.get(entity, Morale).broken,
            who.proper,
        )

    @cached_property
    def marks(self) -> list[Mark]:
        world = self._world
        return [
            Mark(contact.point, world.get(entity, Identity).name if contact.exact else None)
            for entity, contact in knowledge.contacts(world).items()
            if entity not in self._game.known
        ]

    @cached_property
    def heaps(self) -> list[Heap]:
        """Every remembered heap or body with something to take."""
        world = self._world
        holders = [
            entity for entity, _ in world.each(Spotted) if gear.can_be_searched(world, entity) and self.things(entity)
        ]
        return [self._heap(holder) for holder in holders]

    def _heap(self, holder: Entity) -> Heap:
        world = self._world
        who, actor = world.get(holder, Identity), world.find(holder, Actor)
        surrendered = actor is not None and actor.state == "yielded"
        if knowledge.has_prize(world, holder):
            glyph = "♦"
        elif surrendered:
            glyph = who.glyph
        else:
            glyph = "%" if actor else "*"
        return Heap(holder, world.where(holder), who.name, glyph, surrendered)

    def is_discarded(self, heap: Heap) -> bool:
        """Whether it holds only what the party dropped."""
        return self._world.find(heap.id, Discarded) is not None

    def things(self, owner: Entity) -> list[Thing]:
        content, kit = self._world.content, self._world.find(owner, Kit)
        loose = [(n, item) for n, item in enumerate(kit.items if kit else []) if not kits.is_natural(content, item)]
        gears = [kits.definition(content, item) for _, item in loose]
        return [
            Thing(owner, slot, item, self._name_of(item), gear.description, gear.role, getattr(gear, "use", None))
            for (slot, item), gear in zip(loose, gears, strict=True)
        ]

    def _name_of(self, item: Item) -> str:
        """Armour that has lost any of its protection says so. The word comes first, where no list cuts it off."""
        gear = kits.definition(self.content, item)
        if not isinstance(gear, Armor):
            return gear.name
        new = Protection(gear.pt, gear.da)
        left = worn(new, item.condition, gear.wear_rate)
        if left is None:
            return f"ruined {gear.name}"
        return gear.name if left == new else f"damaged {gear.name}"

    def things_in_reach(self) -> list[Thing]:
        things = (thing for source in gear.within_reach(self._world, self.me) for thing in self.things(source))
        return sorted(things, key=lambda thing: thing.use != "prize")

    def would_slow(self, thing: Thing) -> bool:
        burden = self.status(self.me).burden
        return burden is not None and burden[0] + kits.weight(self.content, thing.item) > burden[1]

    def describe(self, thing: Thing) -> list[Row]:
        return reports.describe(self._world, self.me, thing.item)

    def counterpart(self, thing: Thing) -> Thing | None:
        """What it would take the place of."""
        mine = [own for own in self.things(self.me) if own.item.equipped and own.item.kind == thing.item.kind]
        if thing.item.kind == "armor":
            covers = set(self.content[Armor][thing.item.id].covers)
            mine = [own for own in mine if covers & set(self.content[Armor][own.item.id].covers)]
        return mine[0] if mine and thing.item.kind in ("weapon", "armor") and thing not in mine else None

    def sample(self, id: str) -> Thing:
        """A new one of these, that nobody has yet."""
        gear = find_gear(self.content, id)
        item = kits.make(self.content, gear)[0]
        return Thing(0, 0, item, gear.name, gear.description, gear.role, getattr(gear, "use", None))

    def status(self, entity: Entity) -> Status:
        if entity not in self._statuses:
            self._statuses[entity] = self._world.rules.status(self._world, entity)
        return self._statuses[entity]

    def sheet(self, entity: Entity) -> list[Section]:
        return self._world.rules.sheet(self._world, entity)

    def cover(self, target: Point, shooter: Point) -> int:
        """`OUT_OF_SIGHT` where there is no line between them."""
        if not self._world.terrain.sight.sees(shooter, target):
            return OUT_OF_SIGHT
        return 0 if distance(target, shooter) <= 1 else self._world.terrain.cover(target, shooter)

    def specials(self) -> list[Option]:
        return self._world.rules.specials(self._world, self.me)

    def attacks(self, target: Entity) -> list[Attack]:
        return self._world.rules.attacks(self._world, self.me, target)

    def moves(self, target: Entity | None) -> list[Move]:
        if not self.has_gear:
            return []  # only STEN has techniques
        return available_moves(self._world, self.me, target)

    def default_blow(self, target: Entity) -> Strike:
        """The most for its AP. On the unaware, who give only one chance, simply the most."""
        world, best = self._world, (0.0, Strike(target))
        for blow in self.attacks(target):
            if isinstance(blow, Strike) and blow.part is None and not self.quote(blow).refusal:
                plan = attack.plan(world, self.me, blow)
                value = plan.worth() / (max(1, plan.price.points) if detection.is_aware(world, target) else 1)
                best = max(best, (value, blow), key=lambda pair: pair[0])
        return best[1]

    def preview(self, command: Attack) -> Preview | None:
        """The odds, even of an attack that there are not the AP for. None if it cannot be made at all."""
        try:
            return attack.plan(self._world, self.me, command).preview()
        except Refused:
            return None

    def chance(self, command: Attack) -> float:
        """To hit; -1 if it cannot be made at all."""
        try:
            return attack.plan(self._world, self.me, command).chance()
        except Refused:
            return -1

    def quote(self, command: Command) -> Quote:
        try:
            act = self._game.prepare(command)
        except Refused as refusal:
            return Quote(refusal=str(refusal))
        return Quote(act.price, act.chance, None, act.outlook, act.sudden)

"""What the screen may know: plain data about what the player's side sees, remembers and can do."""

from functools import cached_property

from wildlands.combat.character import item_reports
from wildlands.combat.effects import statuses
from wildlands.combat.ground.hazards import Hazard as Hazard
from wildlands.combat.ground.hazards import HazardMap, known_to
from wildlands.combat.melee.moves import available_moves
from wildlands.content.kinds.gear import Supply
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.places import Site, Town
from wildlands.content.kinds.sides import Faction
from wildlands.core.grid.cover import OUT_OF_SIGHT
from wildlands.core.grid.points import Mask, Point, distance
from wildlands.game.game import Game
from wildlands.game.view import deeds, knowledge, things
from wildlands.game.view.advice.positions import Positions
from wildlands.game.view.advice.spoils import Haul
from wildlands.game.view.advice.workshop import Workshop
from wildlands.game.view.campaign import CampaignView
from wildlands.game.view.deeds import Deed
from wildlands.game.view.effects import Effects
from wildlands.game.view.figures import Device, Figure, Heap, Mark, Quote, Relation, Thing
from wildlands.game.view.ground import light, security
from wildlands.game.view.ground.breakables import Breakables
from wildlands.game.view.ground.elements import Elements
from wildlands.game.view.ground.lookouts import Lookouts
from wildlands.game.view.ground.security import Cone
from wildlands.game.view.ground.trails import Trails
from wildlands.game.view.hazards import Hazards
from wildlands.game.view.roadside import RoadsideView
from wildlands.game.view.squad import Squad
from wildlands.game.view.story import Story
from wildlands.game.view.tactics import Tactics
from wildlands.game.view.war import WarView
from wildlands.sim import kit as kits
from wildlands.sim.commands import Attack, Command, Strike, Throw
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
    Kit,
    Label,
    Mine,
    Morale,
    PlacedFixture,
    Spotted,
)
from wildlands.sim.rows import Move, Option, Preview, Row, Section, Status
from wildlands.sim.ruleset import Refused
from wildlands.sim.stealth import bodies as fallen
from wildlands.sim.systems import attacks, detection, gear, leadership
from wildlands.sim.systems.reactions import attack_cost
from wildlands.sim.world import UNCHARTED


class View:
    """The game as the player may see it. It is good for one frame, so take a new one after every command.

    `me` is the member of the party whom the player is playing now, and most methods answer for them.
    """

    def __init__(self, game: Game) -> None:
        world = game.world
        self._game = game
        self._world = world
        self._statuses: dict[Entity, Status] = {}
        self.content = world.content
        self.campaign = CampaignView(game.journey.campaign) if game.journey else None

        self.place = world.setting.name
        self.time = world.setting.time
        self.rain = world.setting.rain
        self.tiles = world.terrain.palette.tiles
        self.chart = world.chart
        self.stains = world.stains.seen

        self.fighting = world.clock.fighting
        self.round = world.clock.round
        self.most_rounds = game.most_rounds

        self.me = knowledge.leader(world)
        self.turn = (world.clock.round, world.clock.turn, self.me)
        self.here = world.where(self.me)
        budget = world.get(self.me, ActionPoints)
        self.points = budget.points
        self.reserve = budget.reserve
        self.holds_fire = budget.holds_fire
        grip = world.find(self.me, Grip)
        self.grappling = grip.other if grip else None
        self.shielded = grip is not None and grip.hold == "clinch"

    @cached_property
    def story(self) -> Story:
        """Conversations, the journal, shops and the party. Only a campaign has these."""
        assert self._game.journey
        return Story(self._game.journey)

    @cached_property
    def workshop(self) -> Workshop:
        """What could be done to the party's weapons and armour. Only a campaign has this."""
        assert self._game.journey
        return Workshop(self._game.journey)

    @cached_property
    def haul(self) -> Haul:
        """The spoils, the party's room for them, and its junk. Only a campaign has these."""
        assert self._game.journey
        return Haul(self._game.journey)

    @cached_property
    def roadside(self) -> RoadsideView:
        """The signs of the war, caches and prisoners. Only a campaign has these."""
        assert self._game.journey
        return RoadsideView(self._game.journey)

    @cached_property
    def war(self) -> WarView:
        """The army, and the ways to stop it. Only a campaign has these."""
        assert self._game.journey
        return WarView(self._game.journey)

    @cached_property
    def fixtures(self) -> dict[Point, Entity]:
        """The fixtures that the party has seen, by their tiles."""
        world = self._world
        return {world.where(entity): entity for entity, _ in world.each(PlacedFixture) if world.find(entity, Spotted)}

    @cached_property
    def deeds(self) -> list[Deed]:
        """What `me` could do to the doors, bodies, lamps and machines that are within reach."""
        return deeds.on_offer(self._world, self.me)

    @cached_property
    def effects(self) -> Effects:
        """The abilities of `me`, the wound-up tiles, and what anyone's effects do."""
        return Effects(self._world, self.me, self._game.known, self.visible)

    @cached_property
    def squad(self) -> Squad:
        """The roster, and the order of turns."""
        return Squad(self._world, self.me, self.party, self._game.known)

    @cached_property
    def breakables(self) -> Breakables:
        """The drums, lamps and cover in view, and how worn they are."""
        return Breakables(self._world, self.me, self.visible)

    @cached_property
    def cones(self) -> list[Cone]:
        """Where the known cameras and searchlights point."""
        return security.cones(self._world, self.me)

    @cached_property
    def lookouts(self) -> Lookouts:
        """Where the people in view look and watch, and where their patrols go next."""
        return Lookouts(self._world, self.me, self.figures, self.visible)

    @cached_property
    def trails(self) -> Trails:
        """What the others were last seen to do, and the damage that has just been taken."""
        return Trails(self._world, self._game.recap, self.party)

    def is_filmed_after(self, points: int, point: Point) -> bool:
        """Whether `me` would newly be seen by a camera on a tile, at once or on a sweep while they spend these AP."""
        if self.here in self.hazards.filmed:
            return False
        world = self._world
        if self.fighting:
            cones_move = points >= self.points
        else:
            cones_move = world.clock.ticks + max(1, points) >= world.tuning.round_points
        return point in self.hazards.filmed or (cones_move and point in security.filmed_tiles(world, self.me, 1))

    def is_hidden(self, body: Entity) -> bool:
        """Whether a body lies hidden in brush or water."""
        return fallen.is_hidden(self._world, body)

    def ploys(self) -> list[Ploy]:
        """Returns the ploys to offer. Those for machines are offered only when one is in view."""
        machines = any(self.status(figure.id).machine for figure in self.figures if figure.state == "up")
        return [ploy for ploy in self.content[Ploy].values() if machines or not ploy.machines]

    @cached_property
    def visible(self) -> Mask:
        """The tiles that the party has in sight now."""
        return knowledge.field_of_view(self._world)

    @property
    def lighting(self) -> str:
        """The light in a word, which is empty in broad day. A place with a light of its own has no dawn or night."""
        site = self.story.inside if self.campaign else None
        if isinstance(site, Site) and site.light:
            return {"day": "lit", "dusk": "dim", "night": "dark"}[site.light]
        is_morning = self.campaign is not None and self.campaign.time < "12:00"
        if self.time == "dusk" and is_morning:
            return "dawn"  # The rules have one word for both twilights.
        return "" if self.time == "day" else self.time

    @cached_property
    def lit(self) -> Mask:
        """The tiles that some light falls on, as the rules count it. The lamp of someone hidden is left out."""
        return self.glow.lit if self.glow else self._world.terrain.lit

    @cached_property
    def glow(self) -> light.Glow | None:
        """The colour of the light on each tile, for drawing. It is None if there is only daylight."""
        return light.glow(self._world, self._game.known, list(self.elements.burning))

    def pool_of_light(self, point: Point, radius: int) -> tuple[light.Window, light.Shares]:
        """Returns the part of the map that a flash at this point would reach, and how brightly."""
        return light.pool_of_light(self._world.terrain, point, radius)

    @property
    def has_gear(self) -> bool:
        """Whether these rules have things to carry."""
        return self._world.find(self.me, Kit) is not None

    @cached_property
    def hazards(self) -> Hazards:
        """What the known enemies could do to `me`."""
        return Hazards(self._world, self.me)

    @cached_property
    def hazard_map(self) -> HazardMap:
        """The ground that the party knows would hurt `me`."""
        return known_to(self._world, self.me, knowledge.eyes(self._world, self.party))

    @cached_property
    def bad_ground(self) -> HazardMap:
        """The same without marked attacks, which `effects` has its own warnings for."""
        return self.hazard_map.without("attack")

    @cached_property
    def elements(self) -> Elements:
        """The fire, the clouds and the wind."""
        return Elements(self._world, knowledge.eyes(self._world, self.party), self.visible)

    @property
    def is_alight(self) -> bool:
        """Whether `me` has a status that water would end."""
        return bool(statuses.curable(self._world, self.me, "water"))

    def is_arson(self, command: Command) -> bool:
        """Says whether a command could start a fire in a town."""
        if not (self.campaign and isinstance(self.story.inside, Town) and isinstance(command, Throw)):
            return False
        supply = kits.definition(self.content, self._world.get(self.me, Kit).items[command.item])
        return isinstance(supply, Supply) and any(effect.ignite for effect in supply.effects)

    @cached_property
    def tactics(self) -> Tactics:
        """Routes, overlays and objectives for `me`."""
        others = [figure for figure in self.figures if figure.state == "up" and figure.id != self.me]
        friends = {figure.point: figure.name for figure in others if figure.relation != "enemy"}
        blocked = [enemy.point for enemy in self.enemies]
        return Tactics(self._world, self.me, self.hazards, blocked, friends, self.hazard_map)

    @cached_property
    def positions(self) -> Positions:
        """The attacks that `me` could make after a walk, and the tiles that are worth walking to."""
        enemies = [enemy.id for enemy in self.enemies]
        return Positions(self._world, self.me, self.tactics, self.hazards, enemies, self._is_unsafe)

    def _is_unsafe(self, point: Point) -> bool:
        has_a_device = any(device.point == point for device in self.devices)
        return has_a_device or self.hazard_map.at(point) is not None

    @cached_property
    def devices(self) -> list[Device]:
        """The flares, fires, burning fuses and mines that are known."""
        world = self._world
        devices = []
        for entity, _ in world.each(Spotted):
            if world.find(entity, Kit) or world.find(entity, Actor):
                continue
            point = world.where(entity)
            identity = world.get(entity, Identity)
            fuse = world.find(entity, Fuse)
            blast = world.terrain.around(point, world.content[Supply][fuse.supply].reach) if fuse else []
            device = Device(point, security.name_of(world, entity), identity.glyph, blast, identity.description)
            if fuse or world.find(entity, Mine):
                device = device._replace(kind="fuse" if fuse else "mine")
            devices.append(device)
        return devices

    def name_of_contact(self, enemy: Entity) -> str:
        """Returns the name of an enemy that the party knows of. One who has only been heard is "a sound"."""
        contact = self.hazards.unseen.get(enemy)
        return "a sound" if contact and not contact.exact else self._world.name_of(enemy)

    def tile(self, point: Point) -> Tile | None:
        """Returns a tile as it was last seen, or None if it never has been."""
        number = self.chart.item(point[1], point[0]) if self.holds(point) else UNCHARTED
        return None if number == UNCHARTED else self.tiles[number]

    def holds(self, point: Point) -> bool:
        """Says whether a point is inside the map."""
        return self._world.terrain.holds(point)

    @cached_property
    def figures(self) -> list[Figure]:
        """Everyone in view and every body remembered, nearest first."""
        world = self._world
        bodies = {entity for entity, _ in world.each(Spotted) if world.find(entity, Actor) and not world.is_up(entity)}
        captives = {subject for _, goal in world.each(Goal) for subject in goal.subjects if not world.is_up(subject)}
        figures = [self.figure(entity) for entity in self._game.known | bodies | captives]
        present = [figure for figure in figures if figure.state != "gone"]
        return sorted(present, key=lambda figure: (distance(self.here, figure.point), figure.id))

    @cached_property
    def party(self) -> list[Entity]:
        """Those whom the player commands, and those who follow them."""
        return knowledge.party(self._world)

    @cached_property
    def enemies(self) -> list[Figure]:
        """The enemies in view who are still up, nearest first."""
        return [figure for figure in self.figures if figure.relation == "enemy" and figure.state == "up"]

    def figure(self, entity: Entity) -> Figure:
        """Describes one person. It does not check that the party can see them."""
        world = self._world
        identity = world.get(entity, Identity)
        actor = world.get(entity, Actor)
        budget = world.get(entity, ActionPoints)
        faction = world.content[Faction].get(actor.side) if self.campaign else None
        can_attack = budget.points > 0 and budget.points >= attack_cost(world, entity)
        relation = self._relation(entity, actor)
        return Figure(
            id=entity,
            point=world.where(entity),
            name=world.name_of(entity),
            description=identity.description,
            glyph=self._glyph(entity, relation),
            color=identity.color or (faction.color if faction else None),
            relation=relation,
            state=actor.state,
            stance=actor.stance,
            alertness=world.get(entity, Awareness).alertness,
            facing=actor.facing,
            held=budget.points if can_attack else 0,
            watching=budget.watch is not None,
            ranged_in=detection.is_ranged_in(world, entity),
            leads=leadership.is_giving_orders(world, entity),
            broken=world.get(entity, Morale).broken,
            named=identity.proper,
        )

    def _glyph(self, entity: Entity, relation: Relation) -> str:
        """Enemies are drawn in capitals and all others in small letters, so that no colour is needed to tell them."""
        glyph = self._world.get(entity, Identity).glyph
        if relation != "enemy":
            return glyph.lower()
        label = self._world.find(entity, Label)
        return label.tag[0] if label else glyph.upper()

    def _relation(self, entity: Entity, actor: Actor) -> Relation:
        world = self._world
        if actor.controlled or world.find(entity, Follower) is not None:
            return "party"
        if world.hostile(self.me, entity):
            return "enemy"
        return "friend" if actor.side == world.get(self.me, Actor).side else "neutral"

    @cached_property
    def marks(self) -> list[Mark]:
        """Where each enemy who is out of sight was last seen or heard."""
        world = self._world
        return [
            Mark(contact.point, world.name_of(entity), self._glyph(entity, "enemy"))
            if contact.exact
            else Mark(contact.point, None)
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
        who = world.get(holder, Identity)
        actor = world.find(holder, Actor)
        surrendered = actor is not None and actor.state == "yielded"
        if knowledge.has_prize(world, holder):
            glyph = "♦"
        elif surrendered:
            glyph = who.glyph
        else:
            glyph = "%" if actor else "*"
        return Heap(holder, world.where(holder), world.name_of(holder), glyph, surrendered)

    def is_discarded(self, heap: Heap) -> bool:
        """Whether it holds only what the party dropped."""
        return self._world.find(heap.id, Discarded) is not None

    def things(self, owner: Entity) -> list[Thing]:
        """Returns what a person or a heap holds, apart from natural weapons and armour."""
        return things.carried_by(self._world, owner)

    def things_in_reach(self) -> list[Thing]:
        """Returns all that `me` could pick up from here, with any prize first."""
        in_reach = [thing for source in gear.within_reach(self._world, self.me) for thing in self.things(source)]
        return sorted(in_reach, key=lambda thing: thing.use != "prize")

    def would_slow(self, thing: Thing) -> bool:
        """Says whether taking a thing would put `me` over the weight that can be carried at full speed."""
        burden = self.status(self.me).burden
        if burden is None:
            return False
        carried, limit = burden
        if self.campaign and not self.fighting:
            return kits.weight(self.content, thing.item) > self.haul.room
        return carried + kits.weight(self.content, thing.item) > limit

    def describe(self, thing: Thing) -> list[Row]:
        """Returns a thing's figures, as they would be in the hands of `me`."""
        return item_reports.describe(self._world, self.me, thing.item)

    def counterpart(self, thing: Thing) -> Thing | None:
        """Returns the weapon or armour in use that a thing would take the place of."""
        return things.replaced_by(self.content, thing, self.things(self.me))

    def sample(self, id: str) -> Thing:
        """Returns a new item of some kind, such as a shop shows."""
        return things.sample(self.content, id)

    def status(self, entity: Entity) -> Status:
        """Returns someone's health, gauges and conditions, as the ruleset words them."""
        if entity not in self._statuses:
            self._statuses[entity] = self._world.rules.status(self._world, entity)
        return self._statuses[entity]

    def sheet(self, entity: Entity) -> list[Section]:
        """Returns the sections of someone's character sheet."""
        return self._world.rules.sheet(self._world, entity)

    def cover(self, target: Point, shooter: Point) -> int:
        """Returns a tile's cover against a shooter, or `OUT_OF_SIGHT` if there is no line between them."""
        if not self._world.terrain.sight.sees(shooter, target):
            return OUT_OF_SIGHT
        if distance(target, shooter) <= 1:
            return 0
        return self._world.terrain.cover(target, shooter)

    def specials(self) -> list[Option]:
        """Returns the actions, peculiar to this ruleset, that are on offer now."""
        return self._world.rules.specials(self._world, self.me)

    def attacks(self, target: Entity) -> list[Attack]:
        """Returns each kind of attack that the rules offer on a target. Some may still be refused."""
        return self._world.rules.attacks(self._world, self.me, target)

    def moves(self, target: Entity | None) -> list[Move]:
        """Returns the techniques of close combat that `me` could use on a target."""
        if not self.has_gear:
            return []  # only STEN has techniques
        return available_moves(self._world, self.me, target)

    def best_blow(self, target: Entity) -> Strike:
        """Returns the blow that is worth most for its AP. The unaware give only one chance, so then AP do not count."""
        world = self._world
        best = Strike(target)
        best_value = 0.0
        for blow in self.attacks(target):
            if not isinstance(blow, Strike) or blow.part is not None or self.quote(blow).refusal:
                continue
            plan = attacks.plan(world, self.me, blow)
            value = plan.worth()
            if detection.is_aware(world, target):
                value /= max(1, plan.price.points)
            if value > best_value:
                best = blow
                best_value = value
        return best

    def preview(self, command: Attack) -> Preview | None:
        """The odds, even of an attack that there are not the AP for. None if it cannot be made at all."""
        try:
            return attacks.plan(self._world, self.me, command).preview()
        except Refused:
            return None

    def chance(self, command: Attack) -> float:
        """Returns an attack's chance to hit, or -1 if it cannot be made at all."""
        try:
            return attacks.plan(self._world, self.me, command).chance()
        except Refused:
            return -1

    def quote(self, command: Command) -> Quote:
        """Returns what a command would cost, or why it would be refused. Asking changes nothing."""
        try:
            act = self._game.prepare(command)
        except Refused as refusal:
            return Quote(refusal=str(refusal))
        return Quote(price=act.price, chance=act.chance, outlook=act.outlook, sudden=act.sudden)

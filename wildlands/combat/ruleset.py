"""STEN as the engine sees it. Most of what the `Ruleset` protocol asks for is handed on to this package's modules."""

from collections.abc import Mapping, Sequence

from wildlands.combat import attacks, explosives, ploys, supplies
from wildlands.combat.character import creation, fatigue, profiles, reports
from wildlands.combat.character.components import Body, BossProgress, MeleeStance, Sheet, physique
from wildlands.combat.character.sheet import felt_wounds, pool, weapon_of
from wildlands.combat.effects import abilities, holdings, phases, resolution, triggers
from wildlands.combat.effects.occasion import NOBODY, Occasion
from wildlands.combat.estimates import threats
from wildlands.combat.ground import burning, fixtures, footing, terminals, tile_blows, tile_shots
from wildlands.combat.melee import stances
from wildlands.combat.ranged import guns, planning, ranging, suppression, to_hit
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.combat.wounds import bleeding, medicine, pinning, shields
from wildlands.content.catalog import Content
from wildlands.content.effects.effect import Effects
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.gear import Armor
from wildlands.content.kinds.people import STANCES, Role, Stance, Template
from wildlands.content.kinds.tuning import StealthTuning
from wildlands.core import check, odds
from wildlands.core.body import LEGS, TORSO
from wildlands.core.grid.points import Point, distance
from wildlands.core.grid.sight import SIGHT
from wildlands.sim import commands
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Attack, Command, Special
from wildlands.sim.components import ActionPoints, Actor, Component, Dragging, Entity, Item, Kit, Statuses
from wildlands.sim.rows import Option
from wildlands.sim.ruleset import (
    FEARLESS,
    Act,
    BasicAction,
    Contest,
    Fieldcraft,
    Handler,
    Plan,
    Price,
    Refused,
    Ruleset,
    Threat,
    Timing,
)
from wildlands.sim.stealth import bodies, errands, lamps, peeking, security, stones
from wildlands.sim.systems import detection, movement
from wildlands.sim.world import System, World

_SPECIALS = {"sprint": fatigue.sprint, "set up": guns.set_up}
_GUN_FIRST = 1000  # more than any roll: a trigger is quicker than legs
_AUTHORITY_OF_EDGE = 3
_DISGUISE_WATCHER_DICE = 2
_DISGUISE_WEARER_DICE = 1
_SENSES = {"sight": "vision", "awareness": "awareness", "hearing": "hearing"}


def _special(world: World, actor: Entity, command: Special) -> Act:
    if command.name not in _SPECIALS:
        raise Refused("These rules have no such action.")
    return _SPECIALS[command.name](world, actor)


def _settle(world: World) -> None:
    """Answers whatever has just happened: triggers go off, phases begin, and spoilt wind-ups are dropped."""
    fixtures.answer_wrecks(world)
    triggers.respond(world)
    if phases.respond(world):
        triggers.respond(world)
    bodies.drop_broken_holds(world)
    security.watch(world)
    abilities.drop_interrupted(world)


def _shoot_at(world: World, actor: Entity, command: commands.ShootAt) -> Act:
    assert isinstance(world.rules, Sten)
    return tile_shots.shoot_at(world, actor, command, world.rules.shot_rule)


def _sense(world: World, actor: Entity) -> None:
    """A few people know where their enemies are through walls."""
    radius = holdings.totals(world, actor).total("sense")
    if radius and world.is_up(actor):
        for enemy in world.enemies_of(actor):
            if distance(world.where(actor), world.where(enemy)) <= radius:
                detection.notice(world, actor, enemy)


@cached_per_entity
def _allowance(world: World, actor: Entity) -> ActionPoints:
    tuning = world.content.tuning(StenTuning)
    sheet = world.get(actor, Sheet)
    wounds = felt_wounds(world, actor)
    points = (
        tuning.base_ap + sheet.levels["agility"] // tuning.agility_per_ap + holdings.totals(world, actor).total("ap")
    )
    points -= sum(wounds[part] for part in (TORSO, *LEGS)) // tuning.wounds_per_ap
    return ActionPoints(max(tuning.least_ap, points - fatigue.overload(world, actor)))


def _end_what_has_lapsed(world: World, actor: Entity) -> None:
    """Ends their stances and spent statuses. The turn's AP have just been given, and must not count those."""
    if not (world.each(MeleeStance) or world.find(actor, Statuses)):
        return
    allowed_before = _allowance(world, actor).points
    stances.lapse(world, actor)
    triggers.end_spent_statuses(world, actor)
    budget = world.get(actor, ActionPoints)
    change = _allowance(world, actor).points - allowed_before
    if change and budget.points:
        budget.points = max(1, budget.points + change)


@cached_per_entity
def _uniforms(world: World, actor: Entity) -> frozenset[str]:
    """The sides that their clothes could pass for."""
    sides: set[str] = set()
    for item in kits.worn(world.get(actor, Kit)):
        sides.update(world.content[Armor][item.id].uniform)
    return frozenset(sides)


class Sten:
    """The campaign's rules. `handlers` carry out commands, and `systems` run once a round."""

    id = "sten"
    name = "STEN"
    summary = "The campaign's rules: pools of exploding d10s, six body parts, action points, reaction fire and morale."
    role: type[Role] = Template
    kinds: tuple[type[Definition], ...] = ()  # the campaign's gear and characters are STEN's, and live in `content`
    tunings: tuple[type[Tuning], ...] = (StenTuning, MeleeTuning, StealthTuning)
    components: tuple[type[Component], ...] = (Sheet, Body, MeleeStance, BossProgress)
    handlers: Mapping[type[Command], Handler] = {
        commands.Aid: medicine.aid,
        commands.Use: supplies.use,
        commands.Throw: explosives.throw,
        commands.Plant: explosives.plant,
        commands.Suppress: suppression.suppress,
        commands.ShootAt: _shoot_at,
        commands.StrikeAt: tile_blows.strike_at,
        commands.Bar: movement.bar,
        commands.Urge: ploys.urge,
        commands.Poise: stances.adopt,
        commands.Special: _special,
        commands.TossStone: stones.toss,
        commands.Drag: bodies.drag,
        commands.LetGo: bodies.let_go,
        commands.HideBody: bodies.hide,
        commands.TendLamp: lamps.tend,
        commands.Peek: peeking.peek,
        commands.Operate: terminals.operate,
        commands.RingAlarm: security.ring_alarm,
        commands.SwitchOn: security.switch_on,
        commands.UseFixture: fixtures.use,
        commands.UseAbility: abilities.use,
    }
    systems: Sequence[System] = (
        triggers.between_turns,  # first, so that it does not at once end a daze from this round's blasts
        explosives.burn_fuses,
        bleeding.bleed,
        fatigue.breathe,
        ranging.forget_at_peace,
        stances.lapse,
        medicine.come_round,
        shields.recharge,
        abilities.rest,
        fixtures.pass_a_round,
        errands.lapse,
        lamps.miss_the_light,
        security.sweep,
        burning.pass_a_round,
        _settle,
    )

    shot_rule: to_hit.ShotRule = staticmethod(to_hit.shot)  # Another edition of STEN puts its own here.
    ranges_in = True  # and punishes firing on the run
    equip = staticmethod(creation.equip)
    profile = staticmethod(profiles.profile)
    status = staticmethod(reports.status)
    sheet = staticmethod(reports.sheet_sections)
    attacks = staticmethod(attacks.on_offer)
    abilities = staticmethod(holdings.abilities)
    landing = staticmethod(footing.landing)
    land = staticmethod(footing.land)
    limits = staticmethod(holdings.limits)
    stands_firm = staticmethod(phases.stands_firm)
    after_act = staticmethod(_settle)
    needs_aid = staticmethod(medicine.needs_aid)

    def __init__(self) -> None:
        self.fieldcraft: Fieldcraft | None = self

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        """Works an attack out, or raises `Refused`."""
        return attacks.plan(world, actor, command, self.shot_rule)

    def set_off(self, world: World, cause: str, source: Entity | None, point: Point, effects: Effects) -> None:
        """Makes effects happen on a tile, and to whoever is on it."""
        occasion = Occasion.blast(world, cause, source or NOBODY, point, radius=0)
        resolution.apply(occasion, effects)

    def snap(self, world: World, actor: Entity, target: Entity, at: Point, fired: int, timing: Timing) -> Plan | None:
        """The attack that the actor would make as a reaction, if any."""
        return attacks.reaction(world, actor, target, at, fired, timing, self.shot_rule)

    def threat(self, world: World, actor: Entity, target: Entity, stance: Stance) -> Threat:
        """What the actor's plain attack would do, at every cover and distance."""
        return threats.threat(world, actor, target, stance, self.shot_rule)

    def threat_across(self, world: World, actor: Entity, target: Entity, stance: Stance, rise: int) -> Threat:
        """As `threat`, from a level above or below."""
        return threats.threat(world, actor, target, stance, self.shot_rule, rise)

    def threat_with(self, world: World, actor: Entity, target: Entity, weapon: Item | None) -> Threat:
        """As `threat`, with another weapon in hand."""
        return threats.threat_with(world, actor, target, weapon, self.shot_rule)

    def style(self, content: Content, role: Template) -> str:
        """Someone's way of fighting is named for the stat that their weapon uses."""
        return weapon_of(content, role).stat

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        """Each contest is an opposed check. `shift` is a number of dice for the actor."""
        if kind == "break_away":
            return odds.opposed(pool(world, actor, "agility", shift), pool(world, other, "counter"))
        if kind == "disguise":
            if world.get(actor, Actor).side not in _uniforms(world, other):
                return 1.0
            watcher = pool(world, actor, "awareness", shift + _DISGUISE_WATCHER_DICE)
            wearer = pool(world, other, "impersonation", _DISGUISE_WEARER_DICE)
            return odds.opposed(watcher, wearer)
        if kind == "reaction":
            own_stat, their_stat = "reaction", "agility"
        else:
            own_stat, their_stat = _SENSES[kind], "stealth"
        extra_dice = world.content.tuning(StenTuning).contest_dice
        their_shift = holdings.totals(world, other).total("against_reactions") if kind == "reaction" else 0
        own = pool(world, actor, own_stat, extra_dice + shift)
        theirs = pool(world, other, their_stat, extra_dice + their_shift)
        return odds.opposed(own, theirs)

    def night_sight(self, world: World, actor: Entity) -> int:
        """Vision and modifiers add tiles of sight in the dark."""
        sheet = world.get(actor, Sheet)
        return sheet.levels["vision"] + holdings.totals(world, actor).total("night")

    def steady_steps(self, world: World, actor: Entity) -> int:
        """The steps that are left before their shots turn wild."""
        return planning.steady_steps(world, actor) if self.ranges_in else SIGHT

    def running_share(self, world: World, target: Entity) -> float:
        """A shot on the run is wild, unless the target has been ranged in."""
        return 1.0 if detection.is_ranged_in(world, target) else world.content.tuning(StenTuning).running_lands

    def authority(self, world: World, actor: Entity) -> int:
        """Motivation makes a leader, and so does being someone whom luck looks after."""
        sheet = world.get(actor, Sheet)
        return sheet.levels["motivation"] + (_AUTHORITY_OF_EDGE if sheet.most_edge else 0)

    def courage(self, world: World, actor: Entity) -> int:
        """Rolls Willpower against a shock, and returns the successes."""
        if physique(world, actor).machine:
            return FEARLESS
        return check.roll(world.dice("nerve"), pool(world, actor, "willpower")).successes

    def initiative(self, world: World, actor: Entity) -> int:
        """Rolls Reaction. Those with a gun in hand and room to use it go before all the rest."""
        here = world.where(actor)
        room = world.content.tuning(MeleeTuning).room_to_draw
        crowded = any(distance(here, world.where(enemy)) <= room for enemy in world.enemies_of(actor))
        initiative = check.roll(world.dice("order"), pool(world, actor, "reaction")).successes
        if gun_in_hand(world, actor) and not crowded:
            initiative += _GUN_FIRST
        return initiative

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        """Agility and modifiers add to a turn's AP. Wounds to the torso and legs, and a heavy load, take from it."""
        return _allowance(world, actor)

    def begin_turn(self, world: World, actor: Entity) -> None:
        """Ends what lasted only until this turn, and moves on their gun wear, fuses, statuses and abilities."""
        body = world.get(actor, Body)
        body.sprinting = False
        if world.get(actor, Actor).stance != "prone":
            body.floored = False
        pinning.tell_of_lost_time(world, actor)
        _end_what_has_lapsed(world, actor)
        world.get(actor, ActionPoints).glide = holdings.totals(world, actor).total("glide")
        _sense(world, actor)
        guns.wear_down(world, actor)
        if self.ranges_in:
            ranging.begin_turn(world, actor)
        explosives.burn_fuses(world, actor)
        triggers.pass_a_round(world, actor)
        _settle(world)
        abilities.begin_turn(world, actor)
        phases.begin_turn(world, actor)
        _settle(world)

    def after_step(self, world: World, actor: Entity) -> None:
        """A step folds a bipod, and may find a mine or set off a trigger."""
        gun = kits.wielded(world.get(actor, Kit))
        if gun and gun.set_up:
            gun.set_up = False
        explosives.trigger_mines(world, actor)
        triggers.after_step(world, actor)
        fixtures.after_step(world, actor)
        burning.after_step(world, actor)
        footing.wade(world, actor)
        _sense(world, actor)

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        """The AP for a basic action. A step costs more from a low stance, and Coordination speeds a draw."""
        tuning = world.content.tuning(StenTuning)
        if chore == "step":
            if physique(world, actor).rooted:
                raise Refused("It was not built for that.")
            points = tuning.ap.step[STANCES.index(world.get(actor, Actor).stance)]
            if world.find(actor, Dragging):
                points += world.content.tuning(StealthTuning).drag_step_ap
            return Price(max(1, points + holdings.limits(world, actor).step))
        if chore == "stance" and physique(world, actor).machine:
            raise Refused("It was not built for that.")
        if chore == "wield":
            saved = world.get(actor, Sheet).levels["coordination"] // tuning.coordination_per_wield
            return Price(max(1, tuning.ap.wield - saved))
        return Price(getattr(tuning.ap, chore))

    def specials(self, world: World, actor: Entity) -> list[Option]:
        """Sprinting is always on offer, and setting up is for a gun with a bipod."""
        sprint_ap = world.content.tuning(StenTuning).sprint_ap
        options = [Option("S", f"Sprint: +{sprint_ap} AP, no attack", Special("sprint"), "to go further")]
        held = kits.wielded(world.get(actor, Kit))
        if held and guns.can_be_set_up(held, kits.weapon(world.content, held)):
            options.append(Option("U", "Set up the gun", Special("set up"), "before attacking"))
        return options


RULES: Ruleset = Sten()

"""STEN behind the ruleset seam."""

from collections.abc import Callable, Mapping, Sequence

from wildlands.combat import explosives, ploys
from wildlands.combat.character import fatigue, profiles, reports
from wildlands.combat.character.sheet import Body, MeleeStance, Sheet, equip, physique, pool, worn_total
from wildlands.combat.estimates import threats
from wildlands.combat.melee.moves import readiness
from wildlands.combat.melee.stances import adopt, lapse
from wildlands.combat.ranged import guns, planning, suppression, to_hit
from wildlands.combat.ranged.weapon_stats import gun_in_hand
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.combat.wounds import damage, medicine, shields
from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.kinds.gear import Armor, Weapon
from wildlands.content.kinds.people import STANCES, Role, Template
from wildlands.core import check, odds
from wildlands.core.body import LEGS, TORSO
from wildlands.core.grid.points import distance
from wildlands.sim import commands
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.commands import Command, Special
from wildlands.sim.components import ActionPoints, Actor, Component, Entity, Kit
from wildlands.sim.rows import Option
from wildlands.sim.ruleset import FEARLESS, Act, BasicAction, Contest, Fieldcraft, Handler, Price, Refused, Ruleset
from wildlands.sim.systems import detection
from wildlands.sim.world import System, World

_SPECIALS = {"sprint": fatigue.sprint, "set up": guns.set_up}
_GUN_FIRST = 1000  # more than any roll: a trigger is quicker than legs
_SENSES = {"sight": "vision", "awareness": "awareness", "hearing": "hearing"}


def _special(world: World, actor: Entity, command: Special) -> Act:
    if command.name not in _SPECIALS:
        raise Refused("These rules have no such action.")
    return _SPECIALS[command.name](world, actor)


def _sense(world: World, actor: Entity) -> None:
    """A few people know where their enemies are through walls."""
    if (radius := world.get(actor, Sheet).power("sense")) and world.is_up(actor):
        for enemy in world.enemies_of(actor):
            if distance(world.where(actor), world.where(enemy)) <= radius:
                detection.notice(world, actor, enemy)


@cached_per_entity
def _allowance(world: World, actor: Entity) -> ActionPoints:
    tuning, body = world.content.tuning(StenTuning), world.get(actor, Body)
    points = tuning.base_ap + world.get(actor, Sheet).levels["agility"] // tuning.agility_per_ap
    points += world.get(actor, Sheet).power("ap")
    points -= sum(body.wounds[part] for part in (TORSO, *LEGS)) // tuning.wounds_per_ap
    return ActionPoints(max(tuning.least_ap, points - fatigue.overload(world, actor)))


@cached_per_entity
def _uniforms(world: World, actor: Entity) -> frozenset[str]:
    return frozenset(
        side for item in kits.worn(world.get(actor, Kit)) for side in world.content[Armor][item.id].uniform
    )


class Sten:
    id = "sten"
    name = "STEN"
    summary = "The campaign's rules: pools of exploding d10s, six body parts, action points, reaction fire and morale."
    role: type[Role] = Template
    kinds: tuple[type[Definition], ...] = ()  # the campaign's gear and characters are STEN's, and live in `content`
    tunings: tuple[type[Tuning], ...] = (StenTuning, MeleeTuning)
    components: tuple[type[Component], ...] = (Sheet, Body, MeleeStance)
    handlers: Mapping[type[Command], Handler] = {
        commands.Aid: medicine.aid,
        commands.Use: guns.use,
        commands.Throw: explosives.throw,
        commands.Plant: explosives.plant,
        commands.Suppress: suppression.suppress,
        commands.Urge: ploys.urge,
        commands.Poise: adopt,
        commands.Special: _special,
    }
    systems: Sequence[System] = (
        explosives.burn_fuses,
        damage.bleed,
        fatigue.breathe,
        lapse,
        medicine.come_round,
        shields.recharge,
    )

    shot: Callable[..., to_hit.ToHit | None] = staticmethod(to_hit.shot)
    equip = staticmethod(equip)
    profile = staticmethod(profiles.profile)
    status = staticmethod(reports.status)
    sheet = staticmethod(reports.sheet_sections)
    attacks = staticmethod(planning.attacks)
    plan = staticmethod(planning.plan)
    snap = staticmethod(planning.snap)
    threat = staticmethod(threats.threat)
    threat_with = staticmethod(threats.threat_with)
    stances = staticmethod(readiness)
    needs_aid = staticmethod(medicine.needs_aid)

    def __init__(self) -> None:
        self.fieldcraft: Fieldcraft | None = self

    def style(self, content: Content, role: Template) -> str:
        return content[Weapon][role.weapon or content.tuning(MeleeTuning).bare_hands].stat

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        if kind == "break_away":
            return odds.opposed(pool(world, actor, "agility", shift), pool(world, other, "counter"))
        if kind == "disguise":
            if world.get(actor, Actor).side not in _uniforms(world, other):
                return 1.0
            return odds.opposed(pool(world, actor, "awareness", shift + 2), pool(world, other, "impersonation", 1))
        both = world.content.tuning(StenTuning).contest_dice
        own, theirs = ("reaction", "agility") if kind == "reaction" else (_SENSES[kind], "stealth")
        against = pool(world, other, theirs, both + worn_total(world, other, theirs))
        return odds.opposed(pool(world, actor, own, both + shift), against)

    def night_sight(self, world: World, actor: Entity) -> int:
        sheet = world.get(actor, Sheet)
        return sheet.levels["vision"] + sheet.power("night") + worn_total(world, actor, "night")

    def courage(self, world: World, actor: Entity) -> int:
        if physique(world, actor).machine:
            return FEARLESS
        return check.roll(world.dice("nerve"), pool(world, actor, "willpower")).successes

    def is_fluent(self, world: World, actor: Entity, stat: str) -> bool:
        return world.get(actor, Sheet).levels[stat] > 1

    def initiative(self, world: World, actor: Entity) -> int:
        here, room = world.where(actor), world.content.tuning(MeleeTuning).room_to_draw
        crowded = any(distance(here, world.where(enemy)) <= room for enemy in world.enemies_of(actor))
        lead = _GUN_FIRST * (gun_in_hand(world, actor) is not None and not crowded)
        return lead + check.roll(world.dice("order"), pool(world, actor, "reaction")).successes

    def allowance(self, world: World, actor: Entity) -> ActionPoints:
        return _allowance(world, actor)

    def begin_turn(self, world: World, actor: Entity) -> None:
        body = world.get(actor, Body)
        body.sprinting = False
        body.floored &= world.get(actor, Actor).stance == "prone"
        lapse(world, actor)
        sheet = world.get(actor, Sheet)
        world.get(actor, ActionPoints).glide = sheet.power("glide")
        _sense(world, actor)
        guns.wear_down(world, actor)
        explosives.burn_fuses(world, actor)

    def after_step(self, world: World, actor: Entity) -> None:
        if (gun := kits.wielded(world.get(actor, Kit))) and gun.set_up:
            gun.set_up = False
        explosives.trigger_mines(world, actor)
        _sense(world, actor)

    def price(self, world: World, actor: Entity, chore: BasicAction) -> Price:
        costs = world.content.tuning(StenTuning).ap
        if (chore == "stance" and physique(world, actor).machine) or (
            chore == "step" and physique(world, actor).rooted
        ):
            raise Refused("It was not built for that.")
        if chore == "step":
            return Price(costs.step[STANCES.index(world.get(actor, Actor).stance)])
        if chore == "wield":
            deft = (
                world.get(actor, Sheet).levels["coordination"]
                // world.content.tuning(StenTuning).coordination_per_wield
            )
            return Price(max(1, costs.wield - deft))
        return Price(getattr(costs, chore))

    def specials(self, world: World, actor: Entity) -> list[Option]:
        tuning, held = world.content.tuning(StenTuning), kits.wielded(world.get(actor, Kit))
        options = [Option("S", f"Sprint: +{tuning.sprint_ap} AP, no attack", Special("sprint"), "to go further")]
        if held and (weapon := world.content[Weapon][held.id]).brace and not (weapon.mounted or held.set_up):
            options.append(Option("U", "Set up the gun", Special("set up"), "before attacking"))
        return options


RULES: Ruleset = Sten()

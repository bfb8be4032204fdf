"""STEN behind the ruleset seam."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from wildlands.content.catalog import Content
from wildlands.content.fields import Definition, Tuning
from wildlands.content.gear import Weapon
from wildlands.content.people import STANCES, Role, Template
from wildlands.grid.points import distance
from wildlands.rules import check, odds
from wildlands.rules.body import HEAD, LEGS, PARTS, TORSO
from wildlands.rulesets.sten import attack, estimates, medicine, reports, wounds
from wildlands.rulesets.sten.sheet import Body, Sheet, equip, pool
from wildlands.rulesets.sten.tuning import StenTuning
from wildlands.sim import kit as kits
from wildlands.sim.commands import Aid, Attack, Command, Shoot, Strike
from wildlands.sim.components import Actor, Budget, Component, Entity, Kit
from wildlands.sim.rows import Option
from wildlands.sim.ruleset import Chore, Contest, Handler, Plan, Price
from wildlands.sim.world import System, World


class Sten:
    id = "sten"
    role: type[Role] = Template
    kinds: tuple[type[Definition], ...] = ()  # the campaign's gear and characters are STEN's, and live in `content`
    tunings: tuple[type[Tuning], ...] = (StenTuning,)
    components: tuple[type[Component], ...] = (Sheet, Body)
    handlers: Mapping[type[Command], Handler] = MappingProxyType({Aid: medicine.aid})
    systems: Sequence[System] = (wounds.bleed, medicine.come_round)

    equip = staticmethod(equip)
    status = staticmethod(reports.status)
    sheet = staticmethod(reports.sheet_sections)
    describe = staticmethod(reports.describe)
    threat = staticmethod(estimates.threat)
    needs_aid = staticmethod(medicine.needs_aid)

    def style(self, content: Content, role: Template) -> str:
        return content[Weapon][role.weapon or content.tuning(StenTuning).bare_hands].stat

    def contest(self, world: World, kind: Contest, actor: Entity, other: Entity, shift: int = 0) -> float:
        if kind == "break_away":
            return odds.opposed(pool(world, actor, "agility", shift), pool(world, other, "counter"))
        both = world.content.tuning(StenTuning).contest_dice
        sense = pool(world, actor, "vision" if kind == "sight" else "hearing", both + shift)
        return odds.opposed(sense, pool(world, other, "stealth", both))

    def initiative(self, world: World, actor: Entity) -> int:
        return check.roll(world.dice("order"), pool(world, actor, "reaction")).successes

    def allowance(self, world: World, actor: Entity) -> Budget:
        tuning, body = world.content.tuning(StenTuning), world.get(actor, Body)
        points = tuning.base_ap + world.get(actor, Sheet).levels["agility"] // tuning.agility_per_ap
        points -= sum(body.wounds[part] for part in (TORSO, *LEGS)) // tuning.wounds_per_ap
        return Budget(max(tuning.least_ap, points - tuning.stagger_ap * body.staggered))

    def begin_turn(self, world: World, actor: Entity) -> None:
        body = world.get(actor, Body)
        body.staggered = False
        body.floored &= world.get(actor, Actor).stance == "prone"

    def price(self, world: World, actor: Entity, chore: Chore) -> Price:
        costs = world.content.tuning(StenTuning).ap
        if chore == "step":
            return Price(costs.step[STANCES.index(world.get(actor, Actor).stance)])
        return Price(getattr(costs, chore))

    def specials(self, world: World, actor: Entity) -> list[Option]:
        return []

    def attacks(self, world: World, actor: Entity, target: Entity) -> list[Attack]:
        parts = [PARTS[TORSO], *(part for part in PARTS if part != PARTS[TORSO])]
        held = kits.wielded(world.get(actor, Kit))
        offered: list[Attack] = []
        if held and world.content[Weapon][held.id].caliber:
            aims = range(world.content.tuning(StenTuning).most_aim + 1)
            offered += [Shoot(target, part, aim) for part in parts for aim in aims if aim or part != PARTS[HEAD]]
        if not offered or distance(world.where(actor), world.where(target)) <= 1:
            offered += [Strike(target, part) for part in parts]
        return offered

    def plan(self, world: World, actor: Entity, command: Attack) -> Plan:
        if isinstance(command, Shoot):
            return attack.plan_shot(world, actor, command)
        return attack.plan_blow(world, actor, command)

    def health(self, world: World, actor: Entity) -> float:
        body = world.get(actor, Body)
        return min(body.hp[part] / body.most[part] for part in (HEAD, TORSO))

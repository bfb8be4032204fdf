"""A STEN character as rows for the screen: their status panel and their sheet."""

from wildlands.combat.character import fatigue
from wildlands.combat.character.components import Body, MeleeStance, Sheet, physique
from wildlands.combat.character.sheet import felt_wounds
from wildlands.combat.effects import holdings
from wildlands.combat.effects.reports import status_labels
from wildlands.combat.melee import blows
from wildlands.combat.ranged import ranging
from wildlands.combat.ranged.weapon_stats import is_braced
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import bleeding, shields
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.gear import Ammo, Weapon
from wildlands.content.kinds.growth import Perk
from wildlands.core import stats
from wildlands.core.body import HEAD, TORSO, WOUND_NAMES, overall, physical_penalty
from wildlands.core.grammar import counted
from wildlands.sim import kit as kits
from wildlands.sim.caching import cached_per_entity
from wildlands.sim.components import ActionPoints, Dying, Entity, Kit, Morale
from wildlands.sim.rows import Gauge, PartRow, Row, Section, Status
from wildlands.sim.systems import grapples, morale
from wildlands.sim.world import World

_WORST_FROM_A_LIMB = WOUND_NAMES.index("wounded")  # A ruined hand does not make someone "disabled".


def status(world: World, actor: Entity) -> Status:
    """Everything that the side panel shows of one character."""
    content = world.content
    body = world.get(actor, Body)
    worst_wound = max(body.wounds[HEAD], body.wounds[TORSO], min(max(body.wounds), _WORST_FROM_A_LIMB))
    return Status(
        health=Gauge("HP", overall(body.hp), overall(body.most)),
        condition=WOUND_NAMES[worst_wound],
        gauges=_gauges(world, actor),
        weapon=_weapon_name(world, actor),
        load=_magazine(world, actor),
        armor=_armor_names(world, actor),
        parts=_part_rows(world, actor),
        warnings=_warnings(world, actor),
        burden=fatigue.load(world, actor),
        training=_training(content, world.get(actor, Sheet)),
        poise=_poise(world, actor),
        machine=physique(world, actor).machine,
        statuses=status_labels(world, actor),
        ranged_in=ranging.dice(world, actor, world.where(actor)),
    )


def _gauges(world: World, actor: Entity) -> list[Gauge]:
    sheet = world.get(actor, Sheet)
    full = world.rules.allowance(world, actor).points
    points = world.get(actor, ActionPoints).points if world.clock.fighting else full
    gauges = [Gauge("AP", points, max(points, full))]
    if sheet.most_edge:
        gauges.append(Gauge("Edge", sheet.edge, sheet.most_edge, is_luck=True))
    if shield := shields.active(world, actor):
        gauges.append(Gauge("Shield", shield.charge, shield.supply.charge))
    return gauges


def _weapon_name(world: World, actor: Entity) -> str:
    content = world.content
    held = kits.wielded(world.get(actor, Kit))
    if held is None:
        return content[Weapon][content.tuning(MeleeTuning).bare_hands].name
    name = kits.weapon(content, held).name
    return f"{name}, set up" if is_braced(world, actor, held) else name


@cached_per_entity
def _magazine(world: World, actor: Entity) -> Gauge | None:
    content = world.content
    kit = world.get(actor, Kit)
    held = kits.wielded(kit)
    if held is None:
        return None
    capacity = kits.weapon(content, held).magazine
    if not capacity:
        return None
    spare = sum(stack.count for stack in kits.fitting_ammo(content, kit, held))
    load_name = content[Ammo][held.rounds[-1]].name if held.rounds else "empty"
    return Gauge(f"+{spare} {load_name}", len(held.rounds), capacity)


@cached_per_entity
def _armor_names(world: World, actor: Entity) -> str:
    return ", ".join(kits.armor(world.content, item).name for item in kits.worn(world.get(actor, Kit)))


@cached_per_entity
def _part_rows(world: World, actor: Entity) -> list[PartRow]:
    body = world.get(actor, Body)
    return [_part_row(world.content, body, part, rate) for part, rate in enumerate(bleeding.rates(world, actor))]


def _part_row(content: Content, body: Body, part: int, blood_lost: int) -> PartRow:
    name = body.name(content, part)
    return PartRow(name, body.hp[part], body.most[part], body.wounds[part], bleeding=blood_lost > 0)


def _warnings(world: World, actor: Entity) -> list[str]:
    body = world.get(actor, Body)
    kit = world.get(actor, Kit)
    held = kits.wielded(kit)
    shaken = morale.penalty(world, actor)
    overload = fatigue.overload(world, actor)
    morale_label = "broken" if world.get(actor, Morale).broken else f"shaken -{shaken}"
    applies = {
        "dying": world.find(actor, Dying) is not None,
        "shield off": not shields.active(world, actor) and kits.supplies(world.content, kit, "shield"),
        "jammed": held is not None and held.jammed,
        morale_label: shaken,
        f"tired -{body.fatigue}": body.fatigue,
        f"laden -{overload} AP": overload,
        "sprinting": body.sprinting and world.clock.fighting,
    }
    return [warning for warning, present in applies.items() if present]


def _training(content: Content, sheet: Sheet) -> str:
    """Their school, then their techniques and perks."""
    names = [content[Technique][id].name for id in sheet.techniques]
    names += [content[Perk][id].name for id in sheet.perks]
    learned = ", ".join(names)
    if not sheet.school:
        return learned
    school = content[School][sheet.school].name
    return f"{school}: {learned}" if learned else school


def _poise(world: World, actor: Entity) -> list[str]:
    """Their hold, then their fighting stances."""
    labels = []
    hold = grapples.hold_of(world, actor)
    if hold != "free":
        labels.append(blows.HOLD_NAMES[hold])
    melee_stance = world.find(actor, MeleeStance) or MeleeStance()
    for id in melee_stance.stances:
        stance = world.content[Technique][id]
        if stance.steps:
            labels.append(counted(world.get(actor, ActionPoints).glide, "free step"))
        else:
            labels.append(stance.name)
    if melee_stance.opened:
        labels.append("feinted")
    return labels


def sheet_sections(world: World, actor: Entity) -> list[Section]:
    """One section for each main stat. Each level shows the dice that wounds and modifiers add or take."""
    sheet = world.get(actor, Sheet)
    body = world.get(actor, Body)
    totals = holdings.totals(world, actor)
    wounds = felt_wounds(world, actor)
    sections = []
    for main, names in stats.MAIN_STATS.items():
        rows = []
        for name in names:
            change = totals.dice(name) - physical_penalty(name, wounds, body.fatigue)
            value = f"{sheet.levels[name]}{change:+}" if change else str(sheet.levels[name])
            rows.append(Row(stats.title(name), value, alarm=change < 0))
        stars = "*" * sheet.mastery.get(main, 0)
        sections.append(Section(f"{stats.title(main)} {stars}".strip(), rows))
    return sections

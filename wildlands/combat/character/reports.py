"""A STEN character and their gear, as rows for the screen."""

from collections.abc import Mapping

from wildlands.combat.character import fatigue
from wildlands.combat.character.sheet import Body, MeleeStance, Sheet, physique, protection_of
from wildlands.combat.melee import blows, effects
from wildlands.combat.melee.fighter import armed_with
from wildlands.combat.ranged.weapon_stats import WeaponStats, firearm, is_braced, next_load
from wildlands.combat.tuning import MeleeTuning
from wildlands.combat.wounds import shields
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.gear import Ammo, Armor, Caliber, Supply, Weapon
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.sides import Faction
from wildlands.core import stats
from wildlands.core.body import HEAD, PARTS, TORSO, WOUND_NAMES, overall, physical_penalty
from wildlands.core.check import Pool
from wildlands.core.grammar import counted
from wildlands.core.impact import NEW_CONDITION, Force
from wildlands.sim import kit as kits
from wildlands.sim.components import ActionPoints, Dying, Entity, Item, Kit, Morale
from wildlands.sim.rows import Gauge, PartRow, Row, Section, Status, percent
from wildlands.sim.systems import grapples, morale
from wildlands.sim.world import World

_MASTERIES = ("normal", "advanced", "expert", "master")


def status(world: World, actor: Entity) -> Status:
    content, sheet, body, kit = world.content, world.get(actor, Sheet), world.get(actor, Body), world.get(actor, Kit)
    full = world.rules.allowance(world, actor).points
    points = world.get(actor, ActionPoints).points if world.clock.fighting else full
    gauges = [Gauge("AP", points, max(points, full))]
    if sheet.most_edge:
        gauges.append(Gauge("Edge", sheet.edge, sheet.most_edge, is_luck=True))
    if shield := shields.active(world, actor):
        gauges.append(Gauge("Shield", shields.charge(*shield), shield[1].charge))
    held = kits.wielded(kit)
    weapon = content[Weapon][held.id] if held else content[Weapon][content.tuning(MeleeTuning).bare_hands]
    load = None
    if held and weapon.magazine:
        spare = sum(stack.count for stack in kits.fitting_ammo(content, kit, held))
        name = content[Ammo][held.rounds[-1]].name if held.rounds else "empty"
        load = Gauge(f"+{spare} {name}", len(held.rounds), weapon.magazine)
    parts = [
        PartRow(body.name(content, n), *figures, bool(body.bleeding[n]))
        for n, figures in enumerate(zip(body.hp, body.most, body.wounds, strict=True))
    ]
    budget, shaken, burden = (
        world.get(actor, ActionPoints),
        morale.penalty(world, actor),
        fatigue.overload(world, actor),
    )
    warnings = {
        "dying": world.find(actor, Dying),
        "bleeding": any(body.bleeding),
        "shield off": not shield and kits.supplies(content, kit, "shield"),
        "jammed": held and held.jammed,
        "broken" if world.get(actor, Morale).broken else f"shaken -{shaken}": shaken,
        f"pinned -{budget.docked} AP": budget.docked,
        f"tired -{body.fatigue}": body.fatigue,
        f"laden -{burden} AP": burden,
        "sprinting": body.sprinting and world.clock.fighting,
    }
    return Status(
        Gauge("HP", overall(body.hp), overall(body.most)),
        WOUND_NAMES[max(body.wounds[HEAD], body.wounds[TORSO], min(max(body.wounds), 2))],
        gauges,
        weapon.name + ", set up" * bool(held and is_braced(world, actor, held)),
        load,
        ", ".join(content[Armor][item.id].name for item in kits.worn(kit)),
        parts,
        [name for name, present in warnings.items() if present],
        fatigue.load(world, actor),
        _training(content, sheet),
        _poise(world, actor),
        physique(world, actor).machine,
    )


def _training(content: Content, sheet: Sheet) -> str:
    school = content[School][sheet.school].name if sheet.school else ""
    learned = [
        *(content[Technique][id].name for id in sheet.techniques),
        *(content[Perk][id].name for id in sheet.perks),
    ]
    return ": ".join(filter(None, (school, ", ".join(learned))))


def _poise(world: World, actor: Entity) -> list[str]:
    hold, poised, glide = (
        grapples.hold_of(world, actor),
        world.find(actor, MeleeStance) or MeleeStance(),
        world.get(actor, ActionPoints).glide,
    )
    techniques = (world.content[Technique][id] for id in poised.stances)
    return [
        *[blows.HOLD_NAMES[hold]] * (hold != "free"),
        *(counted(glide, "free step") if move.steps else move.name for move in techniques),
        *["feinted"] * poised.opened,
    ]


def sheet_sections(world: World, actor: Entity) -> list[Section]:
    """One section for each main stat. A level that wounds hinder shows the dice that it loses."""
    sheet, body = world.get(actor, Sheet), world.get(actor, Body)
    sections = []
    for main, names in stats.MAIN_STATS.items():
        rows = []
        for name in names:
            penalty = physical_penalty(name, body.wounds, body.fatigue)
            value = f"{sheet.levels[name]}-{penalty}" if penalty else str(sheet.levels[name])
            rows.append(Row(stats.title(name), value, alarm=penalty > 0))
        sections.append(Section(f"{stats.title(main)} {'*' * sheet.mastery.get(main, 0)}".strip(), rows))
    return sections


def describe(world: World, owner: Entity, item: Item) -> list[Row]:
    """An item as it would be in this owner's hands."""
    content = world.content
    rows = []
    match kits.definition(content, item):
        case Weapon() as weapon:
            rows = (_gun_rows if weapon.caliber else _hand_weapon_rows)(world, owner, item, weapon)
        case Ammo() as ammo:
            caliber = content[Caliber][ammo.caliber]
            rows = [
                Row("Force", f"PL {caliber.pl + ammo.pl} DL {caliber.dl + ammo.dl}"),
                Row("Accuracy", f"{caliber.accuracy + ammo.accuracy:+} dice"),
                Row("Range", f"{ammo.range:+} tiles"),
                Row("Tip", ammo.tip),
                *_facts({"Pellets": ammo.pellets > 1 and ammo.pellets, "Wear": ammo.wear != 1 and f"x{ammo.wear:g}"}),
                *_facts({"Wounds": ammo.lingers and "dressings cannot mend"}),
            ]
        case Armor() as armor:
            left = protection_of(content, item)
            rows = [
                Row("Protection", f"PT {left.pt} DA {left.da}" if left else "ruined", alarm=left is None),
                Row("Condition", f"{item.condition}/{NEW_CONDITION}"),
                Row("Covers", _covered(armor)),
                *_facts({"Stealth": armor.stealth and f"{armor.stealth:+} dice"}),
                *_facts({"Against reactions": armor.agility and f"{armor.agility:+} dice"}),
                *_facts({"Passes for": ", ".join(content[Faction][side].name for side in armor.uniform)}),
                *_facts({"Sight at night": armor.night and f"+{armor.night} tiles"}),
            ]
        case Supply() as supply:
            rows = _supply_rows(supply)
    return [*rows, Row("Weight", f"{kits.weight(content, item):.1f} kg")]


def _facts(facts: Mapping[str, object]) -> list[Row]:
    """Rows for those that have a value."""
    return [Row(label, str(value)) for label, value in facts.items() if value]


def _supply_rows(supply: Supply) -> list[Row]:
    return _facts(
        {
            "Adds": supply.dice and f"{supply.dice} dice",
            "Helps with": ", ".join(map(stats.title, supply.aids)),
            "Mends": supply.heals and f"{percent(supply.heals)} of fresh wounds",
            "Fits": supply.use in ("scope", "suppressor") and ", ".join(map(stats.title, supply.fits)),
            "Absorbs": supply.absorbs and f"{supply.absorbs} for each of {supply.charge} charge",
            "Recharges": supply.recharge and f"{supply.recharge} a round",
            "Radius": supply.radius,
            "Fuse": supply.fuse and counted(supply.fuse, "turn"),
            "Fragments": supply.fragments and f"{supply.fragments} of PL {supply.pl} DL {supply.dl}",
            "Dazes": supply.shock and f"-{supply.shock} AP",
            "Destroys": supply.breach and ("walls" if supply.breach > 2 else "doors, low cover"),
            "Lasts": (supply.smoke or supply.light) and f"{supply.smoke or supply.light} rounds",
        }
    )


def _covered(armor: Armor) -> str:
    words = ", ".join(part.replace("_", " ") for part in PARTS if part in armor.covers)
    return words.replace("left hand, right hand", "hands").replace("left leg, right leg", "legs")


def _traits(weapon: Weapon, arms: WeaponStats) -> dict[str, object]:
    rest = "a mount" if weapon.mounted else "a bipod"
    return {f"a scope +{arms.scope}": arms.scope, "a suppressor": arms.quiet, rest: weapon.brace or weapon.mounted}


def _basics(weapon: Weapon, dice: Pool, force: Force, ap: int) -> list[Row]:
    skill = stats.title(weapon.stat) + (f", {_MASTERIES[dice.mastery]}" if dice.mastery else "")
    return [
        Row("Your pool", f"{dice.dice} dice ({skill})" if dice.dice > 1 else f"1 die ({skill})"),
        Row("Force", "PL {} DL {}".format(*force)),
        Row("Attack", f"{ap} AP"),
    ]


def _gun_rows(world: World, owner: Entity, item: Item, weapon: Weapon) -> list[Row]:
    caliber, ammo = world.content[Caliber][weapon.caliber or ""], next_load(world, owner, item)
    arms = firearm(world, owner, item, ammo or caliber.loads(world.content)[0])
    return [
        *_basics(weapon, Pool(sum(dice for _, dice in arms.terms), arms.mastery), arms.force, arms.ap),
        Row("Range", "{}-{}, max {}".format(*arms.ranges)),
        Row("Loaded", f"{len(item.rounds)}/{weapon.magazine} {ammo.name if ammo else caliber.name}", not ammo),
        Row("Modes", ", ".join(weapon.modes)),
        Row("Condition", f"{item.condition}/10" + f", jams {percent(arms.misfire)}" * (arms.misfire > 0)),
        *_facts({"Has": ", ".join(trait for trait, present in _traits(weapon, arms).items() if present)}),
    ]


def _hand_weapon_rows(world: World, owner: Entity, item: Item, weapon: Weapon) -> list[Row]:
    content, me = world.content, armed_with(world, owner, item)
    move = blows.plain(content, me)
    blow = blows.blow(content, me._replace(versus=()), me, move.id, blows.Spot(weapon.reach, aware=False))
    parry = sum(boon.defence for boon in weapon.boons)
    facts = {
        "Reach": weapon.reach > 1 and f"{weapon.reach} tiles",
        "Thrown": weapon.thrown and "/".join(map(str, weapon.thrown)),
        "Defence": parry and f"{parry:+} dice",
        "A hit": ", ".join(effects.WORDS[effect] for effect in weapon.effects),
        "In a grapple": weapon.short and "can be used",
    }
    return [*_basics(weapon, blow.pool, blow.force or Force(0, 0), blows.cost(content, me, move)), *_facts(facts)]

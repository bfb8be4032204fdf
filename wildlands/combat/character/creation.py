"""Making a character from a template: their sheet, their body and their kit."""

from wildlands.combat.character.components import Body, Sheet
from wildlands.combat.character.sheet import style_of, weapon_of
from wildlands.combat.tuning import StenTuning
from wildlands.content.catalog import Content
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Supply, Weapon, find_gear
from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Physique, Template
from wildlands.core import stats
from wildlands.core.body import PARTS, Part
from wildlands.core.dice import Dice
from wildlands.core.impact import NEW_CONDITION
from wildlands.sim import kit as kits
from wildlands.sim.components import ActiveStatus, Component, Item, Kit, Statuses


def equip(content: Content, template: Template, dice: Dice | None) -> list[Component]:
    """Builds the components that STEN needs of a character. Without dice, their HP is the average."""
    components = [_new_sheet(content, template), _new_body(content, template, dice), _new_kit(content, template)]
    if template.statuses:
        components.append(_new_statuses(content, template))
    return components


def _new_statuses(content: Content, template: Template) -> Statuses:
    active = []
    for start in template.statuses:
        rounds = content[Status][start.status].rounds if start.rounds is None else start.rounds
        active.append(ActiveStatus(start.status, rounds, start.stacks))
    return Statuses(active)


def full_hp(content: Content, template: Template, part: Part, dice: Dice | None = None) -> int:
    """Rolls the d6s of one part's HP, or takes their average. A figure in the template overrides either."""
    limb = getattr(content[Physique][template.body], part)
    rolled: int = dice.total(limb.dice, 6) if dice else limb.dice * 7 // 2
    return template.hp.get(part, limb.bonus + rolled)


def _levels(content: Content, template: Template) -> dict[str, int]:
    """The levels that are written, raised by the template's rank."""
    levels = stats.expand(template.stats)
    if not template.rank:
        return levels
    ranked = (weapon_of(content, template).stat, *content.tuning(StenTuning).ranked_stats)
    raised = {stat: min(stats.LEVEL_CAP, levels[stat] + template.rank) for stat in ranked}
    others = {stat: level for stat, level in levels.items() if stat not in raised}
    return stats.expand(others | raised)  # The raised come last, and so decide their main stats.


def _new_sheet(content: Content, template: Template) -> Sheet:
    sheet = Sheet(
        levels=_levels(content, template),
        mastery=dict(template.mastery),
        familiarity={},
        edge=template.edge,
        most_edge=template.edge,
        school=template.school,
        techniques=list(template.techniques),
        versus=dict(template.versus),
    )
    # The template's familiarity is with its gun, or else with the style that it fights in.
    weapon = content[Weapon][template.weapon] if template.weapon else None
    if weapon and weapon.caliber:
        sheet.familiarity[weapon.id] = template.familiarity
    elif template.familiarity:
        style = style_of(weapon.stat) if weapon else "striking"
        sheet.styles[style] = template.familiarity
    sheet.styles.update(template.styles.items())
    for id in template.perks:
        sheet.grant(content[Perk][id])
    return sheet


def _new_body(content: Content, template: Template, dice: Dice | None) -> Body:
    most = [full_hp(content, template, part, dice) for part in PARTS]
    body = Body(
        physique=template.body,
        hp=list(most),
        most=most,
        wounds=[0] * len(PARTS),
        untreated=[0] * len(PARTS),
    )
    body.set_hp([hp - template.hp_lost.get(part, 0) for part, hp in zip(PARTS, most, strict=True)])
    return body


def _new_kit(content: Content, template: Template) -> Kit:
    kit = Kit()
    if build := template.weapon_build():
        weapon = kits.built(content, build, load=template.ammo)
        weapon.condition = template.condition
        kit.items.append(weapon)
    for id in template.armor:
        piece = kits.built(content, template.armor_build(id))
        piece.condition = template.armor_condition.get(id, NEW_CONDITION)
        kit.items.append(piece)
    for item in kit.items:
        item.equipped = True

    loaded = kit.items[0].rounds if template.weapon else []
    if template.magazines and loaded:
        kits.add(kit, Item("ammo", loaded[0], len(loaded) * template.magazines))
    for id, count in template.pack.items():
        for item in kits.make(content, find_gear(content, id), count):
            # Lamps, shields and relics start switched on.
            item.equipped = item.kind == "supply" and content[Supply][id].use in ("lamp", "shield", "relic")
            kits.add(kit, item)
    return kit

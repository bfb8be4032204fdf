"""The rows that the previews of a shot and of a blow have in common."""

from wildlands.combat.character.sheet import armor_on
from wildlands.combat.effects import holdings
from wildlands.core.impact import Force, Protection
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity
from wildlands.sim.rows import Row, percent
from wildlands.sim.world import World


def force_text(force: Force) -> str:
    """Writes a force as players read it: "PL 3 DL 4"."""
    return f"PL {force.pl} DL {force.dl}"


def protection_text(protection: Protection) -> str:
    """Writes a protection as players read it: "PT 5 DA 3"."""
    return f"PT {protection.pt} DA {protection.da}"


def force_against_armor(world: World, force: Force, target: Entity, part: int) -> list[Row]:
    """One row gives the force of the attack, and others the armour and the modifiers that it would meet."""
    rows = [Row("force", force_text(force))]
    if armor := armor_on(world, target)[part]:
        item, protection = armor
        absorbing = holdings.totals(world, target).terms("absorb")
        own_protection = Protection(protection.pt, protection.da - sum(absorbing.values()))
        if item:
            rows.append(Row(kits.definition(world.content, item).name, protection_text(own_protection)))
        rows += [Row(source, f"DA {amount:+}") for source, amount in absorbing.items()]
    return rows


def costs_edge(chance: float) -> Row:
    """A target with Edge left cannot be put down, so this row takes the place of that chance."""
    return Row("costs them Edge", percent(chance))

"""The sixteen main stats, their specialisations, and what levels cost."""

from collections.abc import Mapping

GROUPS: dict[str, dict[str, tuple[str, str, str]]] = {
    "combat": {
        "small_arms": ("sidearms", "shotguns", "rifles"),
        "big_guns": ("machine_guns", "explosives", "grenades"),
        "unarmed": ("striking", "grappling", "counter"),
        "melee_weapons": ("blunt", "bladed", "piercing"),
    },
    "social": {
        "intimidation": ("coercion", "blackmail", "deterrence"),
        "persuasion": ("negotiation", "conversion", "mediation"),
        "charm": ("seduction", "motivation", "pacification"),
        "deception": ("impersonation", "misdirection", "manipulation"),
    },
    "utility": {
        "fieldcraft": ("stealth", "outdoorsman", "maneuvering"),
        "security": ("lockpicking", "stealing", "hacking"),
        "engineering": ("manufacturing", "repair", "computers"),
        "medicine": ("combat_medic", "doctor", "surgery"),
    },
    "attributes": {
        "athletics": ("reaction", "agility", "coordination"),
        "body": ("strength", "endurance", "recovery"),
        "mind": ("willpower", "concentration", "comprehension"),
        "senses": ("hearing", "vision", "awareness"),
    },
}
MAIN_STATS = {main: specialisations for group in GROUPS.values() for main, specialisations in group.items()}
MAIN_OF = {name: main for main, specialisations in MAIN_STATS.items() for name in specialisations}
MAIN_CAP = 5
LEVEL_CAP = 10


def title(stat: str) -> str:
    """Turns a stat's id into the name that players read: "Small Arms" for "small_arms"."""
    return stat.replace("_", " ").title()


def implied_main(stat: str, level: int) -> tuple[str, int]:
    """Which main stat a level belongs to, and what that main stat must therefore be."""
    return MAIN_OF.get(stat, stat), min(level, MAIN_CAP)


def expand(levels: Mapping[str, int]) -> dict[str, int]:
    """Fills in all 48 levels from the few that a sheet names. Where two disagree about a main stat, the later wins."""
    mains = dict.fromkeys(MAIN_STATS, 1)
    mains.update(implied_main(stat, level) for stat, level in levels.items())
    expanded = {}
    for name, main in MAIN_OF.items():
        if mains[main] == MAIN_CAP:
            # Only once a main stat is at its cap can its specialisations rise apart.
            expanded[name] = max(MAIN_CAP, levels.get(name, 0))
        else:
            expanded[name] = mains[main]
    return expanded


def development_points(levels: Mapping[str, int]) -> int:
    """What a full set of levels cost. Going from level n to n + 1 costs n."""
    points = 0
    for specialisations in MAIN_STATS.values():
        main_level = min(levels[specialisations[0]], MAIN_CAP)
        points += sum(range(1, main_level))
        for name in specialisations:
            points += sum(range(MAIN_CAP, levels[name]))
    return points

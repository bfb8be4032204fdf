"""A technique in one fighter's hands: what it costs, how far it reaches, and whether it can be used."""

from typing import NamedTuple

from wildlands.combat.melee.fighter import Fighter
from wildlands.combat.tuning import MeleeTuning, StenTuning
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Hold, Technique


class Spot(NamedTuple):
    """How the attacker stands to the target."""

    apart: int = 1  # tiles
    hold: Hold = "free"  # the attacker's place in a grapple
    aware: bool = True  # whether the target is ready to defend themselves


def plain(content: Content, attacker: Fighter, hold: Hold = "free") -> Technique:
    """The blow that is thrown when no move is named: with the weapon if it can be used, and else with the fists."""
    armed, bare = content.tuning(MeleeTuning).plain
    return content[Technique][armed if _can_use_weapon(content, attacker, hold) else bare]


def _can_use_weapon(content: Content, attacker: Fighter, hold: Hold) -> bool:
    """A grapple leaves room only for a short weapon, or for teeth and claws."""
    weapon = attacker.weapon(content)
    if weapon is None:
        return False
    return hold == "free" or weapon.short or weapon.natural


def cost(content: Content, attacker: Fighter, move: Technique) -> int:
    """The AP for a move. A weapon's technique adds to the weapon's own cost."""
    if move.blows:
        return combo_cost(content, attacker, move.blows)
    points = move.ap or 0
    if move.attack == "weapon":
        weapon = attacker.weapon(content)
        if weapon:
            weapon_cost = weapon.ap or content.tuning(StenTuning).ap.melee
            points += weapon_cost
    change = attacker.modifiers.total("attack_ap", move) if move.attack else 0
    return max(1, points + change) if change else points


def combo_cost(content: Content, attacker: Fighter, blows: tuple[str, ...]) -> int:
    """A combo costs half as much as its blows would one by one, rounded up."""
    full_cost = sum(cost(content, attacker, content[Technique][id]) for id in blows)
    return (full_cost + 1) // 2


def reach(content: Content, attacker: Fighter, move: Technique) -> int:
    """The tiles that a move reaches. A combo reaches only as far as its shortest blow."""
    if move.blows:
        return min(reach(content, attacker, content[Technique][id]) for id in move.blows)
    weapon = attacker.weapon(content)
    if weapon and move.attack == "weapon":
        return max(move.reach, weapon.reach)
    return move.reach


def can_be_called(move: Technique) -> bool:
    """Whether the attacker may choose the body part that it lands on."""
    return move.dl is not None and move.attack != "grapple" and move.part is None


def is_available(content: Content, attacker: Fighter, move: Technique, hold: Hold) -> bool:
    """Whether it belongs among their moves at all, in this hold and with what they have in hand."""
    if hold not in move.holds:
        return False
    if move.attack == "weapon" and not _can_use_weapon(content, attacker, hold):
        return False
    return all(is_available(content, attacker, content[Technique][id], hold) for id in move.blows)


def objection(content: Content, attacker: Fighter, target: Fighter, move: Technique, at: Spot) -> str | None:
    """Why a move that is available cannot be made on this target from here. It is None if it can."""
    tiles = reach(content, attacker, move)
    if at.apart > tiles:
        needed = "the next tile" if tiles == 1 else f"them within {tiles} tiles"
        return f"Out of reach: it needs {needed}."
    if move.closes and at.apart <= 1:
        return "It needs a run-up: you are too close."
    if move.attack == "grapple" and target.is_beast(content):
        return "There is no getting a hold on that."
    needs_footing = move.attack in ("kick", "grapple") or move.closes or move.blows
    if needs_footing and attacker.prone and at.hold == "free":
        return "Not from the ground. Stand up first."
    if move.strain and attacker.fatigue >= content.tuning(StenTuning).too_tired:
        return "You are too tired for that."
    return _wrong_target(content, target, move, at)


def _wrong_target(content: Content, target: Fighter, move: Technique, at: Spot) -> str | None:
    match move.only:
        case "unaware" if at.aware:
            return "Only on someone who has not noticed you."
        case "armed" if not target.can_be_disarmed(content):
            return "They have nothing in hand."
        case "prone" if not target.prone:
            return "Only on someone who is on the ground."
        case "upright" if target.prone:
            return "They are already on the ground."
    return None


def can_be_made(content: Content, attacker: Fighter, target: Fighter, move: Technique, at: Spot) -> bool:
    """Whether the move is available, and there is no objection to it."""
    return is_available(content, attacker, move, at.hold) and not objection(content, attacker, target, move, at)

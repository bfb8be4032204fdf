"""What a thing is worth to this party: better than what someone has, of use, or junk.

The spoils and the selling of junk both ask here. A sale cannot be taken back, so whatever is in doubt is not junk.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import fsum
from typing import Literal, NamedTuple

from wildlands.campaign.party import ratings
from wildlands.campaign.run import Run
from wildlands.combat.character.components import Sheet
from wildlands.content.catalog import Content
from wildlands.content.checks import plot
from wildlands.content.effects.modifier import Modifier
from wildlands.content.kinds.gear import Ammo, Armor, Gear, Supply, Weapon
from wildlands.content.kinds.people import Companion, Template
from wildlands.content.kinds.script import Condition
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit

Grade = Literal["needed", "better", "rare", "useful", "other", "junk"]

CLEARLY_BETTER = 1.1  # times the rating of the old gear
_TRAINED = 3  # the level from which someone is taken to want a weapon of that kind
_PRIZED = ("good", "fine", "rare", "unique")


class Verdict(NamedTuple):
    """What one item is to the party, and why."""

    grade: Grade
    reason: str
    user: Entity | None = None  # who would be better off with it
    instead_of: Item | None = None


@lru_cache(maxsize=1)
def asked_for(content: Content) -> set[str]:
    """The ids of all that any story takes from the party, or asks it to have or to wear."""
    ids: set[str] = set()
    for _, _, piece in plot.pieces(content):
        ids.update(_named_by(piece) if isinstance(piece, Condition) else piece.take)
    return ids


def _named_by(when: Condition) -> Iterator[str]:
    yield from when.has
    yield from when.wearing
    for inner in (*when.any, when.unless):
        if inner:
            yield from _named_by(inner)


def appraise(run: Run, items: Sequence[Item]) -> list[Verdict]:
    """Judges things together, so that of five like vests only as many are better as there are people to wear them.

    The items may lie on the ground, or be in the party's kits.
    """
    judge = _Judge(run, items)
    verdicts = {}
    # The best come first, since each is judged against what has been kept so far. Rounds depend on the guns kept.
    arms = [item for item in items if item.kind in ("weapon", "armor")]
    for item in sorted(arms, key=lambda item: (not judge.is_in_use(item), -kits.stats(run.content, item).worth)):
        verdicts[id(item)] = judge.of_arms(item)
    return [verdicts.get(id(item)) or judge.of_stores(item) for item in items]


def calibers_of(content: Content, items: Iterable[Item]) -> set[str | None]:
    """What the guns among these items fire. A weapon that is not a gun gives None."""
    return {kits.weapon(content, item).caliber for item in items if item.kind == "weapon"}


class _Judge:
    """Keeps track of what each member would use, and of what the party would keep, as things are judged."""

    def __init__(self, run: Run, judged: Sequence[Item]) -> None:
        self._run = run
        self._content = run.content
        kit_of = {member: run.world.get(member, Kit).items for member in run.party}
        fighters = [each for each in run.party if each == run.hero or run.id_of(each) in run.content[Companion]]
        self._in_use = {member: [item for item in kit_of[member] if item.equipped] for member in fighters}
        # Items are told apart by identity, because two guns can be equal.
        self._equipped = {id(item) for items in kit_of.values() for item in items if item.equipped}
        being_judged = {id(item) for item in judged}
        self._kept = [item for items in kit_of.values() for item in items if id(item) not in being_judged]
        self._carried = {id(item) for items in kit_of.values() for item in items}
        self._calibers = calibers_of(run.content, self._kept)
        in_hand = kits.wielded(run.world.get(run.hero, Kit))
        self._in_hand = kits.definition(run.content, in_hand) if in_hand else None
        self._heros = [item for item in kit_of[run.hero] if id(item) not in being_judged]

    def is_in_use(self, item: Item) -> bool:
        return id(item) in self._equipped

    def of_arms(self, item: Item) -> Verdict:
        verdict = self._weigh_arms(item)
        if verdict.grade != "junk":
            self._kept.append(item)
            if verdict.user in (None, self._run.hero):
                self._heros.append(item)
            if verdict.grade != "other" or id(item) in self._carried:
                self._calibers |= calibers_of(self._content, [item])
        return verdict

    def _weigh_arms(self, item: Item) -> Verdict:
        stats = kits.stats(self._content, item)
        if self.is_in_use(item):
            return Verdict("useful", "It is in use.")
        if better := self._as_an_improvement(item):
            return better
        if stats.rarity in _PRIZED:
            return Verdict("rare", "There is only one." if stats.rarity == "unique" else "It is out of the ordinary.")
        if item.fittings:
            return Verdict("useful", "It has attachments.")
        verdict = self._of_a_spare_weapon(item) if item.kind == "weapon" else self._of_spare_armor(item)
        if self._in_hand and stats.worth > self._in_hand.price and not self._has(item.id):
            return Verdict("useful", "It is worth more than the weapon in your hand.")
        if verdict.grade == "junk" and item.id in asked_for(self._content):
            return Verdict("other", "Someone may ask for it.")
        return verdict

    def _as_an_improvement(self, item: Item) -> Verdict | None:
        for member, in_use in self._in_use.items():
            replaced = [old for old in in_use if self._clash(item, old)]
            if not self._would_take_up(member, item, replaced):
                continue
            old_rating = fsum(self._rating(old) for old in replaced)
            if self._rating(item) > CLEARLY_BETTER * max(0.0, old_rating):
                in_use[:] = [*(old for old in in_use if not self._clash(item, old)), item]
                return Verdict("better", "", member, replaced[0] if replaced else None)
        return None

    def _clash(self, item: Item, other: Item) -> bool:
        if item.kind != other.kind:
            return False
        if item.kind == "weapon":
            return True
        return not set(self._content[Armor][item.id].covers).isdisjoint(self._content[Armor][other.id].covers)

    def _would_take_up(self, member: Entity, item: Item, replaced: list[Item]) -> bool:
        """A gun is no better than a blade, nor a plate than a gas mask. They are for different things."""
        gear = kits.definition(self._content, item)
        old_gear = [kits.definition(self._content, old) for old in replaced]
        if isinstance(gear, Weapon):
            return any(self._could_change(member, old, gear) for old in old_gear if isinstance(old, Weapon))
        return not any(map(_has_a_knack, old_gear))

    def _could_change(self, member: Entity, old: Weapon, new: Weapon) -> bool:
        is_as_skilled = self._level(member, new.stat) >= self._level(member, old.stat)
        return is_as_skilled and bool(old.caliber) == bool(new.caliber) and not old.natural

    def _rating(self, item: Item) -> float:
        is_ruined = item.kind == "armor" and kits.stats(self._content, item).protection is None
        return 0.0 if is_ruined else ratings.rating(self._content, item.build, item.condition)

    def _of_a_spare_weapon(self, item: Item) -> Verdict:
        weapon = kits.weapon(self._content, item)
        if weapon.thrown and self._level(self._run.hero, weapon.stat) >= _TRAINED:
            return Verdict("other", "It can be thrown.")
        if any(item.id == self._own_weapon(member) for member in self._in_use) and not self._has(item.id):
            return Verdict("other", "It is a companion's own.")
        is_trained = self._level(self._run.hero, weapon.stat) >= _TRAINED
        rivals = self._heros if is_trained else self._kept
        for other in rivals:
            if other.kind == "weapon" and self._outclasses(other, item):
                return Verdict("junk", f"It is no match for the {kits.definition(self._content, other).name}.")
        if is_trained or any(self._level(member, weapon.stat) >= _TRAINED for member in self._in_use):
            return Verdict("other", "You have nothing quite like it.")
        if not weapon.caliber and None not in calibers_of(self._content, self._heros):
            return Verdict("other", "You have nothing else for close combat.")
        if _has_a_knack(weapon):
            return Verdict("other", "It has a knack of its own.")
        return Verdict("junk", "None of you is trained for it.")

    def _outclasses(self, better: Item, item: Item) -> bool:
        """The price must agree with the rating. A dearer weapon has something that a rule of thumb misses."""
        ours = kits.weapon(self._content, better)
        theirs = kits.weapon(self._content, item)
        is_alike = ours.stat == theirs.stat and bool(ours.caliber) == bool(theirs.caliber)
        if not is_alike or ours.price < theirs.price or (theirs.suppressed and not ours.suppressed):
            return False
        if _has_a_knack(theirs) and better.build != item.build:
            return False
        return self._rating(better) >= self._rating(item)

    def _of_spare_armor(self, item: Item) -> Verdict:
        armor = kits.armor(self._content, item)
        if kits.stats(self._content, item).protection is None and (armor.pt or armor.da):
            return Verdict("junk", "It is ruined.")
        if self._has(item.id):
            return Verdict("junk", "You have one, and nobody needs another.")
        disguises = {
            side for kept in self._kept if kept.kind == "armor" for side in self._content[Armor][kept.id].uniform
        }
        if not disguises.issuperset(armor.uniform):
            return Verdict("other", "It would serve as a disguise.")
        if _has_a_knack(armor):
            return Verdict("other", "It has a knack of its own.")
        return Verdict("junk", "Nobody would be better off in it.")

    def of_stores(self, item: Item) -> Verdict:
        gear = kits.definition(self._content, item)
        if isinstance(gear, Supply) and gear.use == "prize":
            return Verdict("needed", "A story turns on it.")
        if gear.unique:
            return Verdict("rare", "There is only one.")
        if isinstance(gear, Supply) and gear.use in ("relic", "unknown"):
            return Verdict("rare", "It is an Outsider relic.")
        if not isinstance(gear, Ammo):
            return Verdict("useful", "")
        if gear.caliber in self._calibers:
            return Verdict("useful", "One of your guns fires it.")
        if item.id in asked_for(self._content):
            return Verdict("other", "Someone may ask for it.")
        return Verdict("junk", "None of your guns fires it.")

    def _has(self, item_id: str) -> bool:
        return any(kept.id == item_id for kept in self._kept)

    def _level(self, member: Entity, stat: str) -> int:
        return self._run.world.get(member, Sheet).levels[stat]

    def _own_weapon(self, member: Entity) -> str | None:
        template = self._content[Template].get(self._run.id_of(member))
        return template.weapon if template and member != self._run.hero else None


def _has_a_knack(gear: Gear) -> bool:
    """Whether it does something good that its figures do not tell. Heavy armour's clumsiness is no knack."""
    if not isinstance(gear, Weapon | Armor):
        return False
    if gear.abilities or gear.triggers:
        return True
    return any(not _only_hinders(modifier) for modifier in gear.all_modifiers)


def _only_hinders(modifier: Modifier) -> bool:
    changed = modifier.model_dump(exclude_defaults=True).keys() - {"when"}
    return changed <= {"dice"} and all(dice <= 0 for dice in modifier.dice.values())

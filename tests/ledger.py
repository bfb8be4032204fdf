"""Keeps the books on every item in a campaign, and fails as soon as they do not balance.

After any command, each item is somewhere with its state, or has been used up and the log says so. The only other
way out of the world is with the stranger whose own gear it is.
"""

import re
from collections import Counter
from typing import get_args

import msgspec

from wildlands.campaign.economy import rolling
from wildlands.campaign.orders import Buy, Rework
from wildlands.campaign.party import resting
from wildlands.campaign.treasure import outfitting
from wildlands.combat.ruleset import RULES
from wildlands.content.effects.abilities import Ability
from wildlands.content.kinds.gear import Rarity, Supply, find_gear
from wildlands.content.kinds.growth import Ploy
from wildlands.content.kinds.people import Template
from wildlands.game.game import Game
from wildlands.sim import assembly, events
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Fuse, Identity, Kit, Mine, OwnTreasure
from wildlands.sim.world import World

_WEARING = (events.Attacked, events.AttackedTile, events.Sprayed, events.Hurt)
_RARITIES = "|".join(get_args(Rarity))
_ALTERING = ("reload", "unload", "clear", "fit", "clean")


class Census:
    """What there is: everything by id, arms and armour with their state, and people by template."""

    def __init__(self):
        self.things, self.states, self.people = Counter(), Counter(), Counter()
        self.dealt = Counter()  # to people, as their own

    def count(self, items):
        for item in items:
            self.things[item.id] += item.count
            self.things.update([*item.rounds, *item.fittings])
            if item.kind in ("weapon", "armor"):
                condition = max(min(1, item.condition), item.condition - int(item.fouling))
                self.states[item.id, condition, item.jammed, tuple(item.rounds), item.build] += 1
        return self

    def include(self, other):
        self.things.update(other.things)
        self.states.update(other.states)
        self.people.update(other.people)
        self.dealt.update(other.dealt)


def _of_world(world):
    census = Census().count(item for _, kit in world.each(Kit) for item in kit.items)
    census.things.update(bomb.supply for _, bomb in (*world.each(Fuse), *world.each(Mine)))
    census.people.update(world.get(person, Identity).template for person, _ in world.each(Actor))
    for _, own in world.each(OwnTreasure):
        census.dealt.update(own.items)
    return census


def _of_snapshot(snapshot):
    census = Census()
    for parts in snapshot.entities.values():
        if "Kit" in parts:
            census.count(msgspec.convert(parts["Kit"], Kit).items)
        if "OwnTreasure" in parts:
            census.dealt.update(parts["OwnTreasure"]["items"])
        if "Actor" in parts:
            census.people[parts["Identity"]["template"]] += 1
        census.things.update(parts[bomb]["supply"] for bomb in ("Fuse", "Mine") if bomb in parts)
    return census


class Ledger:
    """Audits every campaign that is played while it is installed, before and after each of the player's commands."""

    def __init__(self, monkeypatch):
        self.audits = 0
        self._game, self._stored = None, {}
        self._playing = self._equipping = False
        self._rolled_on = Counter()  # attachments that strangers were given by chance, and may leave with
        self._open_a_page()
        self._watch(monkeypatch)

    def _open_a_page(self):
        self._made, self._events, self._lines, self._overhauled = Census(), [], [], False
        self._replaced = Counter()  # by a treasure

    def _watch(self, monkeypatch):
        make, equip, character = kits.make, RULES.equip, assembly.character
        emit, note, submit, advance, overhaul = World.emit, Game.note, Game.submit, Game.advance, resting.overhaul

        roll_kit = rolling.roll_kit

        outfit = outfitting.outfit

        def watched_outfit(content, kit, gear):
            before = Census().count(kit.items).things
            added = outfit(content, kit, gear)
            self._replaced.update(before + Census().count(added).things - Census().count(kit.items).things)
            self._made.dealt.update({item.id: item.count for item in added})
            return added

        def watched_make(*arguments, **options):
            items = make(*arguments, **options)
            if self._playing and not self._equipping:
                self._made.count(items)
            return items

        def watched_roll(content, kit, *arguments):
            before = Census().count(kit.items)
            roll_kit(content, kit, *arguments)
            after = Census().count(kit.items)
            assert not before.things - after.things, "rolling loses nothing"
            self._rolled_on += after.things - before.things
            if self._playing:
                self._made.things += after.things - before.things
                self._made.states = self._made.states + after.states - before.states

        def watched_equip(*arguments):
            self._equipping = True
            parts = equip(*arguments)
            self._equipping = False
            return parts

        def watched_character(content, rules, role, dice=None):
            parts = character(content, rules, role, dice)
            if self._playing:
                self._made.count(item for part in parts if isinstance(part, Kit) for item in part.items)
                self._made.people[role.id] += 1
            return parts

        def watched_emit(world, event):
            if self._playing:
                self._events.append(event)
            emit(world, event)

        def watched_note(game, line):
            self._lines.append(line.text)
            note(game, line)

        def watched_overhaul(run):
            self._overhauled = True
            overhaul(run)

        def play(step, game, *arguments):
            if game is not self._game:
                self.begin(game)
            self._playing = True
            try:
                return step(game, *arguments)
            finally:
                self._playing = False

        def watched_submit(game, command):
            if game is self._game:
                self.audit()
            happened = play(submit, game, command)
            self.audit(command)
            return happened

        monkeypatch.setattr(kits, "make", watched_make)
        monkeypatch.setattr(rolling, "roll_kit", watched_roll)
        monkeypatch.setattr(outfitting, "outfit", watched_outfit)
        monkeypatch.setattr(RULES, "equip", watched_equip)
        monkeypatch.setattr(assembly, "character", watched_character)
        monkeypatch.setattr(resting, "overhaul", watched_overhaul)
        monkeypatch.setattr(World, "emit", watched_emit)
        monkeypatch.setattr(Game, "note", watched_note)
        monkeypatch.setattr(Game, "submit", watched_submit)
        monkeypatch.setattr(Game, "advance", lambda game: play(advance, game))

    def begin(self, game):
        """Takes things as they now stand for the opening balance."""
        self._game = game
        if game.journey:
            self._before, self._world = self._census(), game.world
        self._open_a_page()

    def _census(self):
        census, stored = _of_world(self._game.world), {}
        for snapshot in self._game.journey.campaign.places.stored.values():
            stored[id(snapshot)] = self._stored.get(id(snapshot)) or (snapshot, _of_snapshot(snapshot))
            census.include(stored[id(snapshot)][1])
        self._stored = stored
        return census

    def audit(self, command=None):
        """Balances the books since the last audit."""
        game = self._game
        if game.journey is None or not (command or self._events or self._lines):
            return
        expected, now = self._before, self._census()
        expected.include(self._made)
        story = f"after {command}: {self._lines}"
        assert not now.things - expected.things, f"{now.things - expected.things} came from nowhere {story}"

        excused = self._taken_by_their_owners(expected.people - now.people) + self._used_up(command)
        excused += self._replaced + (expected.dealt - now.dealt)
        lost = expected.things - now.things - excused
        unexplained = {id: count for id, count in lost.items() if not self._was_fired(id)}
        assert not unexplained, f"{unexplained} vanished {story}"

        if not self._may_have_altered_gear(command):
            changed = Counter(state[0] for state in (expected.states - now.states).elements()) - excused
            assert not changed, f"{changed} changed state {story}"
        self.audits += 1
        self._before, self._world = now, game.world
        self._open_a_page()

    def _taken_by_their_owners(self, departed):
        content, own = self._game.world.content, Census()
        for id in departed.elements():
            if id in content[Template]:
                [kit] = [part for part in RULES.equip(content, content[Template][id], None) if isinstance(part, Kit)]
                own.count(item for item in kit.items if item not in kits.prizes(content, kit))
        return own.things + self._rolled_on if departed else own.things

    def _used_up(self, command):
        content, used, log = self._game.world.content, Counter(), "\n".join(self._lines)
        for id in self._before.things:
            name = find_gear(content, id).name
            if name in log:
                used[id] += sum(map(int, re.findall(rf"-(\d+) (?:(?:{_RARITIES}) )?{re.escape(name)}[,.]", log)))
        used.update(self._spent_on_effects())
        for event in self._events:
            match event:
                case events.WentOff(name) if self._game.world is self._world or name in log:
                    used.update(supply.id for supply in content[Supply].values() if supply.name == name)
                case events.Treated(passed=True):
                    used.update(supply.id for supply in content[Supply].values() if supply.use == "aid")
                case events.Handled(act="clean" | "fumble"):
                    used.update(supply.id for supply in content[Supply].values() if supply.use == "repair")
                case events.Urged(verb=verb, passed=True):
                    for ploy in content[Ploy].values():
                        used.update(ploy.take if ploy.verb == verb else {})
        if isinstance(command, Buy):  # a shop keeps the rounds that a new gun is made with
            used.update({id: count for id, count in self._made.things.items() if id != command.item})
        return used

    def _spent_on_effects(self):
        content = self._game.world.content
        for event in self._events:
            match event:
                case events.Handled(_, "dose", name):
                    yield from (supply.id for supply in content[Supply].values() if supply.name == name)
                case events.UsedAbility(_, id) if content[Ability][id].spends:
                    yield content[Ability][id].spends

    def _was_fired(self, id):
        shooting = any(
            isinstance(event, events.Sprayed)
            or (isinstance(event, events.Attacked) and event.verb is None)
            or (isinstance(event, events.AttackedTile) and event.manner == "shot")
            for event in self._events
        )
        return shooting and find_gear(self._game.world.content, id).kind == "ammo"

    def _may_have_altered_gear(self, command):
        handled = any(isinstance(event, events.Handled) and event.act in _ALTERING for event in self._events)
        worn = any(isinstance(event, _WEARING) for event in self._events)
        return handled or worn or self._overhauled or isinstance(command, Buy | Rework)

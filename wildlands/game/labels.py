"""Gives each enemy a letter, by which the map, the list and the log all know them.

Letters are given out in the order in which the party learns of its enemies. So a label says nothing of those who are
still unseen, as "sentry 4" would.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from wildlands.core.grid.points import distance
from wildlands.sim.components import Actor, Awareness, Entity, Identity, Label, Spotted
from wildlands.sim.world import World

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWYZ"  # With only ASCII, X marks where a blow will land.


def give_out(world: World, party: Sequence[Entity], in_view: Iterable[Entity]) -> None:
    """Labels each enemy who is in view or whose place is known, and has no label yet. The nearest come first."""
    places = {}
    for member in party:
        for enemy, contact in world.get(member, Awareness).contacts.items():
            if contact.exact and _needs_a_label(world, party[0], enemy):
                places[enemy] = contact.point
    for person in in_view:
        if _needs_a_label(world, party[0], person):
            places[person] = world.where(person)
    here = world.where(party[0])
    for enemy in sorted(places, key=lambda enemy: (distance(here, places[enemy]), places[enemy], enemy)):
        world.attach(enemy, _new_label(world, enemy))


def take_back(world: World, party: Sequence[Entity]) -> None:
    """Between fights, frees the letters of those who are known to have fallen, and of those who are enemies no more."""
    for person, _ in list(world.each(Label)):
        is_known_to_be_out = not world.is_up(person) and world.find(person, Spotted) is not None
        if is_known_to_be_out or not world.hostile(party[0], person):
            world.detach(person, Label)


def _needs_a_label(world: World, member: Entity, person: Entity) -> bool:
    if world.find(person, Label) or not world.find(person, Actor) or not world.hostile(member, person):
        return False
    # A scenario numbers its actors, and even a body must not show that number.
    return world.is_up(person) or world.setting.staged


def _new_label(world: World, enemy: Entity) -> Label:
    identity = world.get(enemy, Identity)
    written = world.roles.get(identity.template) or identity  # A role has the name without a scenario's number.
    is_unique = written.proper
    initials = [word[0] for word in written.name.split()]
    wished_for = [identity.glyph.upper(), *(initial.upper() for initial in initials)]
    labels = [label for _, label in world.each(Label)]
    taken = {label.tag for label in labels}
    tag = next(tag for tag in _tags(wished_for, is_unique=is_unique) if tag not in taken)
    if not is_unique:
        return Label(tag, f"{written.name} {tag}")
    has_a_namesake = any(label.name == written.name for label in labels)
    if tag in initials and not has_a_namesake:
        return Label(tag, written.name)
    return Label(tag, f"{written.name} ({tag})")


def _tags(wished_for: list[str], *, is_unique: bool) -> Iterator[str]:
    """Yields every tag, the best first. Those of one kind run on through the alphabet: bandit B, C and D."""
    letters = [letter for letter in wished_for if len(letter) == 1 and letter in LETTERS]
    if is_unique:
        yield from letters
    start = LETTERS.index(letters[0]) if letters else 0
    alphabet = LETTERS[start:] + LETTERS[:start]
    yield from alphabet
    for number in count(2):
        for letter in alphabet:
            yield f"{letter}{number}"

"""What a conversation has on offer now, and the odds of each line. Reading it changes nothing.

A speaker answers to several keys, such as their template, their site and `anyone`. Every talk whose `who` has one of
those keys adds its lines to the start of the conversation.
"""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from wildlands.campaign.economy import contracts
from wildlands.campaign.party import companions, goods
from wildlands.campaign.places import fixtures
from wildlands.campaign.places.people import is_person
from wildlands.campaign.roadside import blanks, prisoners, secrets, terms
from wildlands.campaign.run import Run
from wildlands.campaign.state import Conversation
from wildlands.campaign.story import checks, dealing, people_effects, reputation
from wildlands.campaign.story.checks import Attempt
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import occupation
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.generated.generator import Generator
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.roadside import RoadEvent
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import ANYONE, COMPANION, END, MARK, PRISONER, Choice, Node, Outcome, Talk
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import Busy
from wildlands.sim.components import Actor, Entity, Identity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection


class Offer(NamedTuple):
    """One line that the player is shown, with what it would cost and risk."""

    talk: str
    choice: Choice
    attempt: Attempt | None = None
    seen: float | None = None  # the chance of a witness, if it is a crime
    points: int = 0  # AP
    refusal: str | None = None
    terms: tuple[str, ...] = ()  # what else it is sure to cost or bring, on the road or with prisoners
    pay: int = 0  # for prisoners


class Scene(NamedTuple):
    """What the speaker has just said, and what can be said back."""

    text: str
    offers: list[Offer]
    locked: bool  # the player must answer, and cannot walk away


@lru_cache(maxsize=4)
def _talks_by_key(content: Content) -> dict[str, list[Talk]]:
    by_key: dict[str, list[Talk]] = {}
    for talk in sorted(content[Talk].values(), key=_precedence):
        for key in talk.who:
            by_key.setdefault(key, []).append(talk)
    return by_key


def _precedence(talk: Talk) -> int:
    """What is said of an occupation comes first, then what is said of any other moment, then what is always said."""
    if talk.when is None:
        return 2
    return 0 if talk.when.taken else 1


def is_mark(run: Run, other: Entity) -> bool:
    """Whether someone is an enemy within arm's reach who does not know it, and so can be robbed."""
    world = run.world
    near = distance(world.where(run.acting), world.where(other)) <= 1
    return near and world.is_up(other) and world.hostile(other, run.hero) and not detection.is_aware(world, other)


def keys_of(run: Run, speaker: Entity) -> list[str]:
    """The keys that a speaker answers to, the most particular first. There are none for someone who cannot talk."""
    if fixture := fixtures.definition(run, speaker):
        return [fixture.id, fixture.like] if fixture.like else [fixture.id]
    state = run.world.get(speaker, Actor).state
    if speaker == run.hero or state not in ("up", "yielded") or not is_person(run.world, speaker):
        return []
    own_key = run.id_of(speaker)
    if speaker in run.party:
        return [own_key, COMPANION] if companions.is_companion(run, speaker) else [own_key]
    if is_mark(run, speaker):
        return [MARK]
    if prisoners.is_prisoner(run, speaker):
        return [] if run.world.clock.fighting else [PRISONER]
    group_key = _group_key(run, speaker)
    return [own_key, group_key] if group_key else [own_key]


def _group_key(run: Run, speaker: Entity) -> str | None:
    """Besides themselves, a stranger speaks for their site, for their band in the wilds, or for `anyone`."""
    actor = run.world.get(speaker, Actor)
    place = run.inside
    is_enemy = run.world.hostile(speaker, run.hero)
    if isinstance(place, Site) and actor.state == "up" and (is_enemy or not _is_guest(run, speaker)):
        return place.id
    if not is_enemy:
        return ANYONE
    # The garrison of a delve or a ruin is no band. A road's toll would buy everything that it guards.
    generated = run.campaign.generated
    is_a_garrison = generated is not None and generated.band is None
    if place is None and actor.state == "up" and not is_a_garrison:
        return actor.side
    return None


def _is_guest(run: Run, speaker: Entity) -> bool:
    """A friend with a talk of their own is not one of a site's people. One who has only made a truce still is."""
    made_a_truce = run.world.get(speaker, Actor).side == run.society.bystanders
    return not made_a_truce and bool(talks(run, speaker, [run.id_of(speaker)]))


def talks(run: Run, speaker: Entity, keys: list[str]) -> list[Talk]:
    """The talks for these keys whose conditions hold now, each only once."""
    by_key = _talks_by_key(run.content)
    matching = {talk.id: talk for key in keys for talk in by_key.get(key, ())}
    return [talk for talk in matching.values() if holds(run, talk.when, speaker)]


def is_shared(content: Content, talk_id: str) -> bool:
    """Whether all the people of a site or a band share this talk. A road event is nobody's."""
    talk = content[Talk].get(talk_id)
    return talk is not None and any(key in content[Site] or key in content[Faction] for key in talk.who)


def heading(run: Run) -> str:
    """What the open conversation is headed with: the speaker's name, or the event's."""
    conversation = run.campaign.conversation
    assert conversation
    if conversation.event:
        return run.content[RoadEvent][conversation.event].name
    return "Prisoners" if PRISONER in conversation.keys else run.name_of(conversation.speaker)


def _is_by_the_roadside(run: Run) -> bool:
    conversation = run.campaign.conversation
    return conversation is not None and conversation.is_by_the_roadside


def spoken(run: Run, text: str) -> str:
    """Returns a text of the open conversation as it is shown. Only events and prisoners have blanks to fill."""
    return blanks.fill(run, text) if _is_by_the_roadside(run) else text


def fingerprint(choice: Choice) -> str:
    """A short hash of a choice's words. A save knows a choice by this, so that reordering choices is safe."""
    return blake2b(choice.say.encode(), digest_size=4).hexdigest()


def choice_key(run: Run, speaker: Entity, talk_id: str, choice: Choice) -> str:
    """The key under which a used choice is noted. Its first part says who remembers it."""
    if is_shared(run.content, talk_id):
        who = run.campaign.place_id
    elif run.world.get(speaker, Identity).proper:
        who = run.id_of(speaker)  # Someone with a name remembers wherever they go.
    else:
        who = f"{run.campaign.floor_id}/{speaker}"
    return f"{who}/{talk_id}/{fingerprint(choice)}"


def scene(run: Run) -> Scene:
    """Where the open conversation stands."""
    conversation = run.campaign.conversation
    assert conversation
    if conversation.board:
        return _board(run)
    speaker = conversation.speaker
    nodes = _open_nodes(run, conversation)
    choices = [(talk_id, choice) for talk_id, node in nodes for choice in node.choices]
    use_key = _choice_of_a_key(run, speaker) if nodes and conversation.talk is None else None
    if use_key:
        first_talk_id, _ = nodes[0]
        choices.insert(0, (first_talk_id, use_key))
    offers = [
        _offer(run, speaker, talk_id, choice) for talk_id, choice in choices if _is_shown(run, speaker, talk_id, choice)
    ]

    greeting = next((node.text for _, node in nodes if node.text), "")
    text = conversation.reply or spoken(run, greeting) or _small_talk(run, speaker)
    can_answer = any(not offer.refusal for offer in offers)  # Nobody is held by a question that they cannot answer.
    must_answer = conversation.event is not None or any(node.locked for _, node in nodes)
    return Scene(text, offers, locked=can_answer and must_answer)


def _open_nodes(run: Run, conversation: Conversation) -> list[tuple[str, Node]]:
    """The nodes whose choices are offered, each with the id of its talk. A locked one shuts out all the others."""
    if conversation.event:
        event = run.content[RoadEvent][conversation.event]
        return [] if conversation.node == END else [(event.id, event.node(conversation.node))]
    if conversation.talk is not None:
        return [(conversation.talk, run.content[Talk][conversation.talk].nodes[conversation.node])]
    open_talks = talks(run, conversation.speaker, conversation.keys)
    for talk in open_talks:
        if talk.locked:
            return [(talk.id, talk)]
    return [(talk.id, talk) for talk in open_talks]


def _choice_of_a_key(run: Run, speaker: Entity) -> Choice | None:
    """A lock whose key the party carries gets a choice that no writer has to write."""
    fixture = fixtures.definition(run, speaker)
    if fixture and fixture.key and run.carried(fixture.key):
        choice = Choice(say=f"Use the {find_gear(run.content, fixture.key).name}.", open=True)
        # A generator's key fits such a lock in any place, so it must stay in the one that it opens.
        if any(fixture.id in generator.locks for generator in run.content[Generator].values()):
            return choice.model_copy(update={"take": {fixture.key: 1}})
        return choice
    return None


def _is_shown(run: Run, speaker: Entity, talk_id: str, choice: Choice) -> bool:
    if not holds(run, choice.when, speaker) or _is_used_up(run, speaker, talk_id, choice):
        return False
    if choice.secret and not secrets.can_be_told(run, choice.secret):
        return False
    if choice.prisoners and not prisoners.is_open(run, speaker, choice.prisoners):
        return False
    return not occupation.begins_lapsed_work(run, choice) and not dealing.leads_only_to_undealt(run, choice)


def _is_used_up(run: Run, speaker: Entity, talk_id: str, choice: Choice) -> bool:
    if not choice.is_spent_by_use:
        return False
    used_on = run.campaign.story.used_choices.get(choice_key(run, speaker, talk_id, choice))
    if used_on is None:
        return False
    return choice.again is None or run.campaign.day < used_on + choice.again


def _offer(run: Run, speaker: Entity, talk_id: str, choice: Choice) -> Offer:
    is_a_crime = choice.crime or (choice.success and choice.success.crime)
    seen = reputation.chance_seen(run, speaker) if is_a_crime else None
    points = _action_points(run, speaker, choice)
    refusal = None
    try:
        _require_possible(run, speaker, choice, points)
    except Refused as reason:
        refusal = str(reason)
    offer = Offer(talk_id, choice, _attempt(run, speaker, choice), seen, points, refusal)
    if not _is_by_the_roadside(run):
        return offer
    pay = prisoners.payment(run, speaker, choice.prisoners) if choice.prisoners else 0
    return offer._replace(terms=terms.of_choice(run, choice, pay), pay=pay)


def _attempt(run: Run, speaker: Entity, choice: Choice) -> Attempt | None:
    """A fixture sets the need where the check does not, and never rolls against the party."""
    check = choice.check
    if check is None:
        return None
    if fixture := fixtures.definition(run, speaker):
        return checks.attempt(run, check.stat, check.need or fixture.need, check.dice)
    against = (speaker, check.against) if check.against else None
    return checks.attempt(run, check.stat, check.need or 1, check.dice, against)


def _action_points(run: Run, speaker: Entity, choice: Choice) -> int:
    """Words are free even in a fight, but working at a lock or a pocket takes time."""
    if not run.world.clock.fighting or not (choice.check or choice.costs):
        return 0
    uses_hands = fixtures.definition(run, speaker) or is_mark(run, speaker)
    return run.society.talk_ap if uses_hands else 0


def _require_possible(run: Run, speaker: Entity, choice: Choice, points: int) -> None:
    outcomes = (choice, *choice.outcomes.values())
    goods.require(run, choice.take)
    for outcome in outcomes:
        prisoners.require_possible(run, outcome.prisoners)
    if not all(people_effects.has_room_for(run, outcome, speaker) for outcome in outcomes):
        raise Refused(f"You have {run.society.most_companions} companions already.")
    if run.world.clock.fighting and not _ends_a_fight(choice):
        for outcome in outcomes:
            if _needs_peace(outcome) and not _ends_a_fight(outcome):
                raise Refused("Not with enemies about.")
    if choice.escort and contracts.escorted(run):
        raise Refused("You have a caravan to see to already.")
    if points:
        acts.prepare(run.world, run.acting, Busy(points))


def _needs_peace(outcome: Outcome) -> bool:
    return bool(outcome.rest or outcome.shop or outcome.gamble or outcome.hours >= 1)


def _ends_a_fight(outcome: Outcome) -> bool:
    return bool(outcome.truce or outcome.vanish or outcome.go)


def _board(run: Run) -> Scene:
    offers = []
    for contract in contracts.on_offer(run):
        apart = distance(run.campaign.location.cell, contract.cell)
        words = f"{contracts.wording(run, contract)} It is {apart} cells off."
        offers.append(Offer(talk="", choice=Choice.model_construct(say=words)))
    return Scene(_board_text(run, has_work=bool(offers)), offers, locked=False)


def _board_text(run: Run, *, has_work: bool) -> str:
    if run.inside and run.inside.id in run.campaign.war.taken:
        return run.war.board
    some_work, no_work, hands_full = run.trade.board_words
    if len(run.campaign.commerce.contracts) >= run.trade.most_contracts:
        return hands_full
    return some_work if has_work else no_work


def _small_talk(run: Run, speaker: Entity) -> str:
    """Each person has one line a day, and neighbours of the same kind have different ones."""
    identity = run.world.get(speaker, Identity)
    if not identity.says:
        return identity.description
    line = identity.says[(run.campaign.day + speaker) % len(identity.says)]
    return f'"{line}"'

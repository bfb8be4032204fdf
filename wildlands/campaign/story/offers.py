"""What a conversation has on offer now, and the odds of each line."""

from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

from wildlands.campaign.economy import contracts
from wildlands.campaign.party import companions
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.story import checks, effects, reputation
from wildlands.campaign.story.checks import Attempt
from wildlands.campaign.story.conditions import holds
from wildlands.campaign.war import occupation
from wildlands.content.catalog import Content
from wildlands.content.kinds.gear import find_gear
from wildlands.content.kinds.people import Archetype
from wildlands.content.kinds.places import Site
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.story import ANYONE, COMPANION, MARK, Choice, Node, Outcome, Talk
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import Busy
from wildlands.sim.components import Actor, Entity, Identity
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import detection, rounds


class Offer(NamedTuple):
    talk: str
    choice: Choice
    attempt: Attempt | None
    seen: float | None  # the chance of a witness, if it is a crime
    points: int  # AP
    refusal: str | None


class Scene(NamedTuple):
    text: str
    offers: list[Offer]
    locked: bool


@lru_cache(maxsize=4)
def _talks_by_key(content: Content) -> dict[str, list[Talk]]:
    """Those with a condition come first, so that what is said of the moment wins over what is always said. No moment
    is bigger than an occupation.
    """
    found: dict[str, list[Talk]] = {}
    for talk in sorted(content[Talk].values(), key=lambda talk: (not talk.when, not (talk.when and talk.when.taken))):
        for key in talk.who:
            found.setdefault(key, []).append(talk)
    return found


def is_mark(run: Run, other: Entity) -> bool:
    """An enemy within arm's reach who does not know it."""
    world = run.world
    near = distance(world.where(rounds.current(world) or run.hero), world.where(other)) <= 1
    return near and world.is_up(other) and world.hostile(other, run.hero) and not detection.is_aware(world, other)


def keys_of(run: Run, speaker: Entity) -> list[str]:
    if fixture := fixtures.definition(run, speaker):
        return [fixture.id, *filter(None, [fixture.like])]
    world, actor, own = run.world, run.world.get(speaker, Actor), run.id_of(speaker)
    if speaker == run.hero or actor.state not in ("up", "yielded") or not run.content[Archetype][actor.ai].surrenders:
        return []
    if speaker in run.party:
        return [own, *[COMPANION] * (speaker in companions.companions(run))]
    if is_mark(run, speaker):
        return [MARK]
    hostile = world.hostile(speaker, run.hero)
    guest = not hostile and actor.side != run.society.bystanders and bool(talks(run, speaker, [own]))
    site = [run.inside.id] if isinstance(run.inside, Site) and actor.state == "up" and not guest else []
    band = [actor.side] if hostile and actor.state == "up" and not run.inside else []
    return [own, *site, *band, *[ANYONE] * (not hostile and not site)]


def talks(run: Run, speaker: Entity, keys: list[str]) -> list[Talk]:
    named = {talk.id: talk for key in keys for talk in _talks_by_key(run.content).get(key, ())}
    return [talk for talk in named.values() if holds(run, talk.when, speaker)]


def is_chorus(content: Content, talk: str) -> bool:
    """Whether all the people of a site or a band share this talk."""
    return any(key in content[Site] or key in content[Faction] for key in content[Talk][talk].who)


def fingerprint(choice: Choice) -> str:
    """A choice is known by its words, so that reordering choices is safe."""
    return blake2b(choice.say.encode(), digest_size=4).hexdigest()


def tally(run: Run, speaker: Entity, talk: str, choice: Choice) -> str:
    """The key under which a used choice is noted. Someone with a name remembers wherever they go."""
    who = run.id_of(speaker) if run.world.get(speaker, Identity).proper else f"{run.campaign.place_id}/{speaker}"
    # What the people of a site or a band say, they all say.
    who = run.campaign.place_id if is_chorus(run.content, talk) else who
    return f"{who}/{talk}/{fingerprint(choice)}"


def _is_spent(run: Run, speaker: Entity, talk: str, choice: Choice) -> bool:
    day = run.campaign.story.used_choices.get(tally(run, speaker, talk, choice)) if choice.is_spent_by_use else None
    return day is not None and (choice.again is None or run.campaign.day < day + choice.again)


def _offer(run: Run, speaker: Entity, talk: str, choice: Choice) -> Offer:
    fixture, attempt, refusal = fixtures.definition(run, speaker), None, None
    if check := choice.check:
        against = (speaker, check.against) if check.against and not fixture else None
        attempt = checks.attempt(run, check.stat, check.need or (fixture.need if fixture else 1), check.dice, against)
    outcomes = (choice, *choice.outcomes.values())
    seen = reputation.chance_seen(run, speaker) if choice.crime or (choice.success and choice.success.crime) else None
    handiwork = fixture or is_mark(run, speaker)
    points = run.society.talk_ap if handiwork and run.world.clock.fighting and (check or choice.costs) else 0
    try:
        companions.require_goods(run, choice.take)
        if not all(effects.has_room_for(run, outcome, speaker) for outcome in outcomes):
            raise Refused(f"You have {run.society.most_companions} companions already.")
        slow = (o for o in outcomes if (o.rest or o.shop or o.gamble or o.hours >= 1) and not _ends_a_fight(choice, o))
        if run.world.clock.fighting and any(slow):
            raise Refused("Not with enemies about.")
        if choice.escort and contracts.escorted(run):
            raise Refused("You have a caravan to see to already.")
        if points:
            acts.prepare(run.world, rounds.current(run.world) or run.hero, Busy(points))
    except Refused as reason:
        refusal = str(reason)
    return Offer(talk, choice, attempt, seen, points, refusal)


def _ends_a_fight(*outcomes: Outcome) -> bool:
    return any(outcome.truce or outcome.vanish or outcome.go for outcome in outcomes)


def scene(run: Run) -> Scene:
    now = run.campaign.conversation
    assert now
    if now.board:
        return _board(run)
    speaker = now.speaker
    nodes: list[tuple[str, Node]] = [(talk.id, talk) for talk in talks(run, speaker, now.keys)]
    if now.talk is not None:
        nodes = [(now.talk, run.content[Talk][now.talk].nodes[now.node])]
    nodes = [pair for pair in nodes if pair[1].locked][:1] or nodes
    choices = [(talk, choice) for talk, node in nodes for choice in node.choices]
    fixture = fixtures.definition(run, speaker)
    if fixture and fixture.key and now.talk is None and nodes and run.carried(fixture.key):
        choices.insert(0, (nodes[0][0], Choice(say=f"Use the {find_gear(run.content, fixture.key).name}.", open=True)))
    offers = [
        _offer(run, speaker, talk, choice)
        for talk, choice in choices
        if holds(run, choice.when, speaker) and not _is_spent(run, speaker, talk, choice)
        if not occupation.begins_lapsed_work(run, choice)
    ]
    text = now.reply or next((node.text for _, node in nodes if node.text), _small_talk(run, speaker))
    return Scene(text, offers, any(node.locked for _, node in nodes) and any(not offer.refusal for offer in offers))


def _board(run: Run) -> Scene:
    work = contracts.on_offer(run)
    words = (
        f"{contracts.wording(run, each)} It is {distance(run.campaign.location.cell, each.cell)} cells off."
        for each in work
    )
    offers = [Offer("", Choice.model_construct(say=say), None, None, 0, None) for say in words]
    full = len(run.campaign.commerce.contracts) >= run.trade.most_contracts
    taken = run.inside is not None and run.inside.id in run.campaign.war.taken
    return Scene(run.war.board if taken else run.trade.board_words[2 if full else 0 if work else 1], offers, False)


def _small_talk(run: Run, speaker: Entity) -> str:
    identity = run.world.get(speaker, Identity)
    lines = identity.says
    return f'"{lines[(run.campaign.day + speaker) % len(lines)]}"' if lines else identity.description

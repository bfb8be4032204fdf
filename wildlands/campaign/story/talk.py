"""Opening a conversation, closing it, and what comes of choosing."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Told
from wildlands.campaign.orders import Address, Choose, Farewell
from wildlands.campaign.places import fixtures
from wildlands.campaign.run import Run
from wildlands.campaign.state import Conversation
from wildlands.campaign.story import checks, effects
from wildlands.campaign.story.offers import Offer, is_chorus, keys_of, scene, talks, tally
from wildlands.content.kinds.story import END, MARK, START, Outcome, Talk
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import Busy
from wildlands.sim.components import Actor, Awareness, Entity
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection, rounds


def address(run: Run, order: Address) -> Act:
    world, speaker = run.world, order.speaker
    me = rounds.current(world) or run.hero
    if speaker not in world or not (fixtures.definition(run, speaker) or world.find(speaker, Actor)):
        raise Refused("There is nobody there.")
    if not talks(run, speaker, keys := keys_of(run, speaker)):
        raise Refused("They have nothing to say to you.")
    apart, enemy = distance(world.where(me), world.where(speaker)), world.is_up(speaker) and world.hostile(me, speaker)
    if enemy and not (detection.sees(world, me, speaker) and apart <= world.tuning.shout):
        raise Refused(f"They must be in view, and within {world.tuning.shout} tiles.")
    if not enemy and speaker not in run.party and apart > (run.society.talk_range if world.find(speaker, Actor) else 1):
        raise Refused("Go closer first.")
    if speaker not in run.party and apart > 1 and not world.terrain.sight.sees(world.where(me), world.where(speaker)):
        raise Refused("There is something in the way.")

    def begin() -> None:
        run.campaign.conversation = Conversation(speaker, keys)
        if enemy and MARK not in keys:
            run.campaign.places.parley_closed.append(run.campaign.place_id)
            detection.notice(world, speaker, me)

    return Act(Price(), begin)


def hail(run: Run, speaker: Entity) -> None:
    """Someone who has come on purpose has their say first, if they have any."""
    if talks(run, speaker, keys := [run.id_of(speaker)]):
        run.campaign.places.parley_closed.append(run.campaign.place_id)
        run.campaign.conversation = Conversation(speaker, keys)


def challenge(run: Run, sentry: Entity) -> None:
    """Where a site or a band has a talk of its own, whoever first notices the party calls out before shooting."""
    campaign = run.campaign
    if (
        campaign.place_id not in campaign.places.parley_closed
        and not campaign.conversation
        and run.world.get(sentry, Awareness).contacts
    ):
        keys = keys_of(run, sentry)
        if any(is_chorus(run.content, talk.id) for talk in talks(run, sentry, keys)):
            campaign.places.parley_closed.append(campaign.place_id)
            campaign.conversation = Conversation(sentry, keys)


def farewell(run: Run, order: Farewell) -> Act:
    now = _require_conversation(run)
    aside = now.shop or now.board or now.table
    if now.table and now.table.stake:
        raise Refused("There is tin on the table. Play the hand, or fold.")
    if not aside and scene(run).locked:
        raise Refused("They are waiting for an answer.")

    def close() -> None:
        run.campaign.conversation = now if aside else None
        now.shop, now.board, now.table = None, False, None

    return Act(Price(), close)


def _require_conversation(run: Run) -> Conversation:
    if run.campaign.conversation is None:
        raise Refused("You are not talking to anyone.")
    return run.campaign.conversation


def choose(run: Run, order: Choose) -> Act:
    now, offers = _require_conversation(run), scene(run).offers
    if now.shop or now.table or not 0 <= order.choice < len(offers):
        raise Refused("That is not one of the choices.")
    offer = offers[order.choice]
    if now.board:
        return Act(Price(), lambda: contracts.accept(run, contracts.on_offer(run)[order.choice]))
    if offer.refusal:
        raise Refused(offer.refusal)
    return Act(Price(offer.points), lambda: _follow(run, now, offer), offer.attempt.chance if offer.attempt else None)


def _follow(run: Run, now: Conversation, offer: Offer) -> None:
    choice, speaker, name = offer.choice, now.speaker, run.name_of(now.speaker)
    if offer.points:
        me = rounds.current(run.world) or run.hero
        for event in acts.perform(run.world, Busy(offer.points)):
            run.emit(event)
        if not run.world.is_up(me):
            run.campaign.conversation = None
            return
    if choice.is_spent_by_use:
        run.campaign.story.used_choices[tally(run, speaker, offer.talk, choice)] = run.campaign.day
    outcomes: list[Outcome] = [choice]
    result = checks.roll(run, offer.attempt) if offer.attempt else None
    if result:
        outcomes += filter(None, [choice.outcomes.get(result, choice.success)])
    goto = next((outcome.goto for outcome in reversed(outcomes) if outcome.goto), None)
    said = [outcome.text for outcome in outcomes if outcome.text]
    if goto not in (None, START, END):
        now.talk, now.node = offer.talk, goto or START
        said.append(run.content[Talk][offer.talk].nodes[now.node].text)
    elif goto == START:
        now.talk, now.node = None, START
    now.reply = " ".join(filter(None, said))
    if now.reply:
        run.emit(Told(now.reply, name * now.reply.startswith('"')))
    doer = offer.attempt.who if offer.attempt else None
    for outcome in outcomes:
        listener = speaker if speaker in run.world else None
        effects.apply(run, outcome, name, listener, botched=result == "failure", doer=doer)
    if result == "partial" and not choice.partial:
        effects.apply(run, run.society.partial, name, doer=doer)
    turned = any(outcome.provoke or outcome.go for outcome in outcomes) or offer.points > 0
    gone = speaker not in run.world or not (fixtures.definition(run, speaker) or keys_of(run, speaker))
    if run.campaign.conversation is now and (goto == END or turned or gone):
        run.campaign.conversation = None

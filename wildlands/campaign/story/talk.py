"""Opening a conversation, closing it, and what comes of choosing a line."""

from wildlands.campaign.economy import contracts
from wildlands.campaign.events import Result, Told
from wildlands.campaign.orders import Address, Choose, Farewell
from wildlands.campaign.party import experience
from wildlands.campaign.places import fixtures
from wildlands.campaign.roadside import prisoners
from wildlands.campaign.run import Run
from wildlands.campaign.state import Conversation
from wildlands.campaign.story import checks, effects, offers
from wildlands.campaign.story.offers import Offer
from wildlands.content.kinds.roadside import RoadEvent, RoadTuning
from wildlands.content.kinds.story import END, MARK, PRISONER, START, Choice, Outcome, Talk
from wildlands.core.grid.points import distance
from wildlands.sim import acts
from wildlands.sim.commands import Busy
from wildlands.sim.components import Actor, Awareness, Entity
from wildlands.sim.ruleset import Act, Price, Refused
from wildlands.sim.systems import detection

_ARMS_REACH = 1


def address(run: Run, order: Address) -> Act:
    """Prepares to open a conversation. Calling out to an enemy gives the caller away."""
    world = run.world
    speaker = order.speaker
    if speaker not in world or not (fixtures.definition(run, speaker) or world.find(speaker, Actor)):
        raise Refused("There is nobody there.")
    keys = offers.keys_of(run, speaker)
    if not offers.talks(run, speaker, keys):
        raise Refused("They have nothing to say to you.")
    caller = run.acting
    is_enemy = world.is_up(speaker) and world.hostile(caller, speaker)
    _require_earshot(run, caller, speaker, is_enemy=is_enemy)

    def begin() -> None:
        run.campaign.conversation = Conversation(speaker, keys)
        if is_enemy and MARK not in keys:
            close_parley(run)
            detection.notice(world, speaker, caller)

    return Act(Price(), begin)


def _require_earshot(run: Run, caller: Entity, speaker: Entity, *, is_enemy: bool) -> None:
    """An enemy can be shouted to. Others must be near, a fixture must be at hand, and the rest can be anywhere."""
    world = run.world
    here = world.where(caller)
    there = world.where(speaker)
    apart = distance(here, there)
    if is_enemy and not (detection.sees(world, caller, speaker) and apart <= world.tuning.shout):
        raise Refused(f"They must be in view, and within {world.tuning.shout} tiles.")
    if speaker in run.party or prisoners.is_prisoner(run, speaker):
        return
    furthest = run.society.talk_range if world.find(speaker, Actor) else _ARMS_REACH
    if not is_enemy and apart > furthest:
        raise Refused("Go closer first.")
    if apart > _ARMS_REACH and not world.terrain.sight.sees(here, there):
        raise Refused("There is something in the way.")


def close_parley(run: Run) -> None:
    """Notes that words have been had here, or blows struck, so that no sentry will call out again."""
    closed = run.campaign.places.parley_closed
    if run.campaign.place_id not in closed:
        closed.append(run.campaign.place_id)


def reopen_parley(run: Run) -> None:
    """Lets a band that is new to this place call out, whatever passed with the last."""
    places = run.campaign.places
    places.parley_closed = [place_id for place_id in places.parley_closed if place_id != run.campaign.place_id]


def hail(run: Run, speaker: Entity) -> None:
    """Lets someone who has come on purpose have their say first, if they have any."""
    keys = [run.id_of(speaker)]
    if offers.talks(run, speaker, keys):
        close_parley(run)
        run.campaign.conversation = Conversation(speaker, keys)


def challenge(run: Run, sentry: Entity) -> None:
    """Has whoever first notices the party call out before shooting, where a site or a band has a talk of its own."""
    campaign = run.campaign
    if campaign.conversation or campaign.place_id in campaign.places.parley_closed:
        return
    if not run.world.get(sentry, Awareness).contacts:
        return
    keys = offers.keys_of(run, sentry)
    if any(offers.is_shared(run.content, talk.id) for talk in offers.talks(run, sentry, keys)):
        close_parley(run)
        campaign.conversation = Conversation(sentry, keys)


def _require_conversation(run: Run) -> Conversation:
    if run.campaign.conversation is None:
        raise Refused("You are not talking to anyone.")
    return run.campaign.conversation


def farewell(run: Run, order: Farewell) -> Act:
    """Prepares to go back to the talk from a shop, a board or a game, or else to end the conversation."""
    conversation = _require_conversation(run)
    if conversation.table and conversation.table.stake:
        raise Refused("There is tin on the table. Play the hand, or fold.")
    doing_business = conversation.shop or conversation.board or conversation.table
    if not doing_business and offers.scene(run).locked:
        raise Refused("They are waiting for an answer.")

    def close() -> None:
        conversation.shop = None
        conversation.board = False
        conversation.table = None
        if not doing_business:
            run.campaign.conversation = None

    return Act(Price(), close)


def choose(run: Run, order: Choose) -> Act:
    """Prepares to say a line, or to take a contract from the board."""
    conversation = _require_conversation(run)
    on_offer = offers.scene(run).offers
    if conversation.shop or conversation.table or not 0 <= order.choice < len(on_offer):
        raise Refused("That is not one of the choices.")
    if conversation.board:
        return Act(Price(), lambda: contracts.accept(run, contracts.on_offer(run)[order.choice]))
    offer = on_offer[order.choice]
    if offer.refusal:
        raise Refused(offer.refusal)
    chance = offer.attempt.chance if offer.attempt else None
    return Act(Price(offer.points), lambda: _say(run, conversation, offer), chance)


def _say(run: Run, conversation: Conversation, offer: Offer) -> None:
    choice = offer.choice
    speaker = conversation.speaker
    name = offers.heading(run)
    if offer.points and not _survives_the_delay(run, offer.points):
        run.campaign.conversation = None
        return
    if choice.is_spent_by_use:
        run.campaign.story.used_choices[offers.choice_key(run, speaker, offer.talk, choice)] = run.campaign.day

    result = checks.roll(run, offer.attempt) if offer.attempt else None
    outcomes = _outcomes(choice, result)
    goto = next((outcome.goto for outcome in reversed(outcomes) if outcome.goto), None)
    _reply(run, conversation, offer.talk, outcomes, goto)
    if conversation.reply:
        is_speech = conversation.reply.startswith('"') and not conversation.is_by_the_roadside
        run.emit(Told(conversation.reply, speaker=name if is_speech else ""))

    doer = offer.attempt.who if offer.attempt else None
    for outcome in outcomes:
        still_here = speaker if speaker in run.world else None
        effects.apply(run, outcome, name, still_here, botched=result == "failure", doer=doer)
    if result == "partial" and not choice.partial:
        price = run.content.tuning(RoadTuning).partial if conversation.event else run.society.partial
        effects.apply(run, price, name, doer=doer)

    broken_off = offer.points > 0 or any(outcome.provoke or outcome.go or outcome.fight for outcome in outcomes)
    is_over = broken_off or not _goes_on(run, conversation, goto)
    # An effect may have opened another conversation, as with a witness. That one goes on.
    if is_over and run.campaign.conversation is conversation:
        run.campaign.conversation = None


def _survives_the_delay(run: Run, points: int) -> bool:
    """Spends the AP that a line costs in a fight, which may draw reaction fire."""
    actor = run.acting
    for event in acts.perform(run.world, Busy(points)):
        run.emit(event)
    return run.world.is_up(actor)


def _outcomes(choice: Choice, result: Result | None) -> list[Outcome]:
    """The choice's own effects come first. A result that has no outcome written for it is taken as a success."""
    if result is None:
        return [choice]
    outcome = choice.outcomes.get(result, choice.success)
    return [choice, outcome] if outcome else [choice]


def _reply(run: Run, conversation: Conversation, talk_id: str, outcomes: list[Outcome], goto: str | None) -> None:
    """Moves the conversation to its next node, and sets what the speaker answers."""
    said = [outcome.text for outcome in outcomes]
    if conversation.event:
        conversation.node = goto or END
        if conversation.node not in (START, END):
            said.append(run.content[RoadEvent][conversation.event].nodes[conversation.node].text)
    elif goto == START:
        conversation.talk = None
        conversation.node = START
    elif goto and goto != END:
        conversation.talk = talk_id
        conversation.node = goto
        said.append(run.content[Talk][talk_id].nodes[goto].text)
    conversation.reply = offers.spoken(run, " ".join(text for text in said if text))


def _goes_on(run: Run, conversation: Conversation, goto: str | None) -> bool:
    """An event stays open to show how it has ended. Once some prisoners are settled, the next of the rest speaks."""
    if conversation.event:
        xp = run.content.tuning(RoadTuning).xp
        if xp and conversation.node == END:
            experience.earn(run, xp, run.content[RoadEvent][conversation.event].name)
        return True
    if goto == END:
        return False
    still_held = prisoners.held(run) if PRISONER in conversation.keys else []
    if still_held and conversation.speaker not in still_held:
        conversation.speaker = still_held[0]
        conversation.talk = None
        conversation.node = START
        conversation.reply += f" You still hold {prisoners.roll_call(run, conversation.speaker)}."
    return _can_still_talk(run, conversation.speaker)


def _can_still_talk(run: Run, speaker: Entity) -> bool:
    return speaker in run.world and bool(offers.keys_of(run, speaker))

"""Whether a companion speaks, and which line they choose.

No line is said twice in a run. Talk has dice of its own, so it never changes how anything else falls out.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import blake2b

from wildlands.campaign.company import lodgings
from wildlands.campaign.company.occasions import Listener, Topic
from wildlands.campaign.events import Arrived, Left, Reached, Told
from wildlands.campaign.party import companions
from wildlands.campaign.run import Run
from wildlands.campaign.state import HOUR
from wildlands.core.dice import Dice
from wildlands.sim.events import Died, Event, Fell, FightEnded, Said, Wavered

# Each of these keeps its own silence, so that a word in a fight does not cost the one after it.
_FIGHT = "fight"
_PEACE = "peace"
_ROAD = "road"
_MINUTE = 60


def without_repeats(run: Run, happened: Sequence[Event]) -> list[Event]:
    """Returns the events, less each greeting that a companion or a follower has given before."""
    kept = []
    for event in happened:
        if isinstance(event, Said) and _is_a_friend(run, event):
            if _was_said(run, event.words):
                continue
            _remember(run, event.words)
        kept.append(event)
    return kept


def _is_a_friend(run: Run, greeting: Said) -> bool:
    speaker = greeting.actor
    return speaker in run.world and (companions.is_companion(run, speaker) or speaker in run.followers)


def answer(run: Run, happened: Sequence[Event]) -> None:
    """Lets one companion, at most, speak of what has just happened."""
    if any(isinstance(event, Arrived) for event in happened):
        _tell_who_is_for_hire(run)
    listeners = [Listener(run, member) for member in companions.companions(run) if run.world.is_up(member)]
    if not listeners or not run.world.is_up(run.hero) or run.campaign.ending:
        return
    if run.world.clock.fighting:
        _note_blows(run, happened, listeners)
        topics = [topic for listener in listeners for topic in listener.in_a_fight(happened)]
        _speak(run, _FIGHT, topics, run.society.remark_chance)
    elif not _speak_at_peace(run, happened, listeners) and _is_walking(run, happened):
        pressing = [topic for listener in listeners for topic in listener.on_their_mind()]
        if not _speak(run, _ROAD, pressing):
            _speak(run, _ROAD, [topic for listener in listeners for topic in listener.small_talk()])


def _tell_who_is_for_hire(run: Run) -> None:
    for companion, town_id in lodgings.for_hire(run):
        if town_id == run.campaign.place_id and companion.word and not _was_said(run, companion.word):
            _remember(run, companion.word)
            run.emit(Told(companion.word))


def _note_blows(run: Run, happened: Sequence[Event], listeners: list[Listener]) -> None:
    """A fight is worth a word afterwards only if someone was seen to be beaten in it."""
    for event in happened:
        match event:
            case Fell(loser) | Died(loser) | Wavered(loser, "yielded") if loser in run.world:
                if any(listener.sees(loser) for listener in listeners):
                    run.campaign.party.chatter.saw_a_defeat = True


def _speak_at_peace(run: Run, happened: Sequence[Event], listeners: list[Listener]) -> bool:
    chatter = run.campaign.party.chatter
    kinds = set(map(type, happened))
    if Arrived in kinds:
        chatter.saw_a_defeat = False
        return _speak(run, _PEACE, [topic for listener in listeners for topic in listener.on_arriving()])
    topics = [topic for listener in listeners for topic in listener.on_news(happened)]
    if FightEnded in kinds:
        _note_blows(run, happened, listeners)
        if chatter.saw_a_defeat:
            topics += [topic for listener in listeners for topic in listener.after_a_fight()]
        chatter.saw_a_defeat = False
    return _speak(run, _PEACE, topics, run.society.remark_chance)


def _is_walking(run: Run, happened: Sequence[Event]) -> bool:
    """Whether the party is on the overworld with nothing else to attend to, and someone's turn to talk has come."""
    if not run.campaign.location.travelling or run.campaign.conversation or not _has_been_quiet(run, _ROAD):
        return False
    return not any(isinstance(event, Left | Reached | Told) for event in happened)


def _has_been_quiet(run: Run, setting: str) -> bool:
    last = run.campaign.party.chatter.spoke_at.get(setting)
    silence = run.society.road_remark_hours * HOUR if setting == _ROAD else run.society.remark_minutes * _MINUTE
    return last is None or run.campaign.seconds >= last + silence


def _speak(run: Run, setting: str, topics: list[Topic], chance: float = 1) -> bool:
    """Has someone say a line that is new, if the silence has lasted. Returns whether they did."""
    if not topics or not _has_been_quiet(run, setting):
        return False
    campaign = run.campaign
    dice = Dice(campaign.seed, "remark", setting, campaign.seconds)
    fresh = [topic._replace(lines=tuple(line for line in topic.lines if not _was_said(run, line))) for topic in topics]
    fresh = [topic for topic in fresh if topic.lines]
    if not fresh or not dice.chance(chance):
        return False

    topic = dice.pick(fresh)
    line = dice.pick(topic.lines)
    _remember(run, line)
    campaign.party.chatter.spoke_at[setting] = campaign.seconds
    run.emit(Told(line, run.name_of(topic.speaker)))
    if topic.answer:
        other, reply = topic.answer
        run.emit(Told(reply, run.name_of(other)))
    return True


@cache
def _fingerprint(line: str) -> str:
    """A save knows a line by a hash of its words, so that lines can be added and reordered."""
    return blake2b(line.encode(), digest_size=4).hexdigest()


def _was_said(run: Run, line: str) -> bool:
    return _fingerprint(line) in run.campaign.party.chatter.said


def _remember(run: Run, line: str) -> None:
    run.campaign.party.chatter.said.append(_fingerprint(line))

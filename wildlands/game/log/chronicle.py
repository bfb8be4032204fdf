"""The campaign's events, told in English."""

from collections.abc import Iterator

from wildlands.campaign import events
from wildlands.core.grammar import counted
from wildlands.core.grid.points import COMPASS
from wildlands.core.stats import title
from wildlands.game.log.lines import Line, Tone, rolled, sentence
from wildlands.sim.events import Event
from wildlands.sim.rows import percent

_RESULTS: dict[str, tuple[str, Tone]] = {
    "success": ("a success", "good"),
    "partial": ("it works, at a price", "notice"),
    "failure": ("a failure", "bad"),
}
_QUESTS: dict[str, tuple[str, Tone]] = {
    "begun": ("New work", "notice"),
    "open": ("Journal", "notice"),
    "done": ("Done", "good"),
    "failed": ("Failed", "bad"),
}
_RUMOURS = {
    "dear": "They are short of {subject} in {place}, and paying for it",
    "cheap": "{place} has more {subject} than it can store. It goes for very little",
    "lair": "{subject} has camped on the {place}, with {other}. It is marked on your map",
    "robbed": "{subject} took a caravan of {other} on the {place}, and is still there. It is marked on your map",
    "caravan": "A caravan of {subject} has left {place} for {other}",
    "deed": "They are talking about you in {place}: {subject}",
    "work": "There is work in {place}. {subject}",
    "delve": "{subject} lies near {place}. They talk of {other} there. It is in your journal, and on your map",
    "back way": "There is a back way into {subject}. You will know it when you get there",
    "nothing": "Nothing has happened, and everyone is uneasy about it",
}


def tell(event: Event) -> Iterator[Line]:
    """Yields the lines for one event of the campaign. Some events have none."""
    yield from _travel(event)
    for subject in (_health, _story, _belongings, _growth, _reputation, _army, _endings):
        line = subject(event)
        if line:
            yield line


def _good_or_bad(change: int) -> Tone:
    return "good" if change > 0 else "bad"


def _travel(event: Event) -> Iterator[Line]:
    match event:
        case events.Arrived(name, description):
            heading = f"{name}." if name else ""
            yield Line(sentence(heading, description), "story")
        case events.Reached(name):
            yield Line(f"You reach {name.replace('The ', 'the ', 1)}.", "story")
        case events.Left(_, fled, lost):
            yield Line("You get away." if fled else "You set off.")
            if lost:
                yield Line(f"Your wounds bleed for {lost} damage before they close.", "bad")
        case events.Met(sign, band, way, True):
            sighting = sentence(f"{band}, to the {COMPASS[way]}")
            yield Line(f"{sign} {sighting} You have not been seen.", "story")
        case events.Met(sign, band, way, False):
            yield Line(f"{sign} Too late: {band}, coming from the {COMPASS[way]}!", "bad")
        case events.Passed(goods, origin, destination):
            yield Line(f"A caravan of {goods}, from {origin} for {destination}.", "notice")
        case events.Revealed(site, town, way):
            yield Line(sentence(site, f"is now on your map, {COMPASS[way]} of {town}"), "notice")


def _ailment(event: events.Ailed) -> Line:
    subject = event.name or "You"
    has = "has" if event.name else "have"
    sentences = []
    if event.hp_lost:
        sentences.append(f"{subject} {has} taken {event.hp_lost} damage meanwhile.")
    if event.ended:
        sentences.append(f"{subject} {has} got over: {', '.join(event.ended)}.")
    if event.remaining:
        sentences.append(f"{subject} now {has}: {', '.join(event.remaining)}.")
    return Line(" ".join(sentences), "bad" if event.hp_lost else "notice")


def _health(event: Event) -> Line | None:
    match event:
        case events.Rested(hours, healed, edge, disturbed):
            return _rest(hours, healed, edge, disturbed)
        case events.Ailed():
            return _ailment(event)
        case events.Operated(part, saved, patient):
            limb = f"{patient}'s {part}" if patient else f"your {part}"
            if saved:
                return Line(f"Surgery saves {limb}.", "good")
            return Line(f"Surgery cannot save {limb} today.", "bad")
        case events.Spared(town, robbed):
            fee = ", and keeps a share of your purse" if robbed else ""
            return Line(f"You should be dead. Someone carts you to {town}{fee}.", "story")
        case events.Sickened(land, lost):
            return Line(f"The {land} eats at your flesh: {lost} damage.", "bad")
    return None


def _rest(hours: int, healed: int, edge: int, disturbed: bool) -> Line:
    gains = []
    if healed > 0:
        gains.append(f"mending {healed} damage")
    if edge > 0:
        gains.append(f"regaining {edge} Edge")
    text = f"You rest for {counted(hours, 'hour')}"
    if gains:
        text += f", {' and '.join(gains)}"
    if disturbed:
        return Line(f"{text}. Something wakes you.", "bad")
    return Line(f"{text}.", "good")


def _story(event: Event) -> Line | None:
    match event:
        case events.Told(text, speaker):
            label = f"{speaker}:" if speaker else ""
            return Line(sentence(label, text), "story")
        case events.Checked(who, stat, chance, result, dice, need):
            words, tone = _RESULTS[result]
            by_whom = f", by {who}" if who else ""
            return Line(f"{title(stat)}{by_whom} ({percent(chance)}): {words}.", tone, rolled(dice, need))
        case events.Advanced(quest, journal, state):
            heading, tone = _QUESTS[state]
            return Line(f"{heading}: {quest}. {journal}".strip(), tone)
        case events.Joined(name, leaving):
            return Line(sentence(name, "parts from you" if leaving else "comes with you"), "notice")
        case events.Rumoured(kind, subject, place, other):
            if kind in ("lair", "robbed"):
                place = place[:1].lower() + place[1:]  # Here it is a kind of land, and not a town's name.
            return Line(sentence(_RUMOURS[kind].format(subject=subject, place=place, other=other)), "notice")
    return None


def _belongings(event: Event) -> Line | None:
    match event:
        case events.Exchanged(goods):
            return Line(", ".join(f"{count:+} {name}" for name, count in goods) + ".")
        case events.LeftBehind(name, goods):
            things = ", ".join(f"{count} x {thing}" for thing, count in goods)
            return Line(sentence(f"Left where {name} stood: {things}"), "notice")
        case events.Recovered(name, True):
            return Line(sentence(name, "is dead. You search the body"), "bad")
        case events.Recovered(name, False):
            return Line(sentence(name, "hands back what is yours"), "notice")
        case events.HeardBlast(item):
            return Line(f"Behind you, the {item} goes off.", "notice")
    return None


def _growth(event: Event) -> Line | None:
    match event:
        case events.Earned(xp, cause):
            reason = f": {cause}" if cause else ""
            return Line(f"+{xp} experience{reason}.", "good")
        case events.Levelled(level, points, picks):
            perk = " and a perk" if picks else ""
            return Line(f"Level {level}! You have {points} points{perk} to spend: press [c].", "good")
        case events.Offered():
            return Line("You have another perk to choose.", "good")
        case events.Chose(companion, perk):
            return Line(f"{companion} learns {perk}.", "good")
        case events.Learned(subject):
            return Line(f"You learn {subject}.", "good")
    return None


def _reputation(event: Event) -> Line | None:
    match event:
        case events.Regarded(by, change, cause):
            verb = "rise" if change > 0 else "fall"
            reason = "" if cause in ("", by) else f" ({cause})"
            return Line(sentence(f"You {verb} in the eyes of {by}: {change:+}{reason}"), _good_or_bad(change))
        case events.WordSpread(cause, town, change):
            return Line(f"Word reaches {town} ({cause}): {change:+}.", _good_or_bad(change))
        case events.Trespassed(zone):
            return Line(f"Closed to you: {zone}. Step back, or do not be seen.", "notice")
        case events.Witnessed(witness):
            return Line(sentence(witness, "saw that"), "bad")
    return None


def _army(event: Event) -> Line | None:
    match event:
        case events.Marched(army, base, toward):
            return Line(sentence(army, f"has marched from {base}, and is making for {toward}"), "bad")
        case events.Taken(town, army, toward):
            next_goal = f", and turns toward {toward}" if toward else ""
            return Line(sentence(army, f"has taken {town}{next_goal}"), "bad")
        case events.Delayed(cause, days, goal, falls):
            delay = counted(days, "day")
            return Line(sentence(f"{cause}: the army loses {delay}. {goal} will stand until day {falls}"), "good")
        case events.Warned(goal, days):
            return Line(f"{goal} will fall in {counted(days, 'day')}. [J] shows the ways that are still open.", "bad")
        case events.Scouted(army, road):
            return Line(sentence(army, f"will come by {road}. Its timetable is in your journal"), "notice")
        case events.Escaped(rival):
            return Line(f"You have not seen the last of {rival}.", "notice")
    return None


def _endings(event: Event) -> Line | None:
    match event:
        case events.Gathered(ending, town, count, need):
            return Line(f"{ending}: {town} makes {count} of the {need} towns that it needs.", "notice")
        case events.Forfeited(ending, town, left, need):
            remaining = counted(left, "town")
            return Line(f"{ending} has lost {town}. That leaves {remaining}, and it needs {need}.", "bad")
        case events.Threatened(ending, town, quest, day):
            return Line(f'{ending} will lose {town} on day {day}, unless you begin "{quest}" there first.', "bad")
        case events.Shut(ending, reason):
            return Line(f"{ending} is no longer open to you. {reason}", "bad")
    return None

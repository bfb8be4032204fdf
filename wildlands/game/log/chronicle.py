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
    "nothing": "Nothing has happened, and everyone is uneasy about it",
}


def tell(event: Event) -> Iterator[Line]:
    match event:
        case events.Arrived(name, description):
            yield Line(sentence(name and f"{name}.", description), "story")
        case events.Reached(name):
            yield Line(f"You reach {name.replace('The ', 'the ', 1)}.", "story")
        case events.Left(_, fled, lost):
            yield Line("You get away." if fled else "You set off.")
            if lost:
                yield Line(f"Your wounds bleed away {lost} HP before they close.", "bad")
        case events.Met(sign, band, way, True):
            yield Line(f"{sign} {sentence(f'{band}, to the {COMPASS[way]}')} You have not been seen.", "story")
        case events.Met(sign, band, way, False):
            yield Line(f"{sign} Too late: {band}, coming from the {COMPASS[way]}!", "bad")
        case events.Rested(hours, healed, edge, disturbed):
            gains = [f"{healed} HP"] * (healed > 0) + [f"{edge} Edge"] * (edge > 0)
            rest = f"You rest for {counted(hours, 'hour')}" + f", regaining {' and '.join(gains)}" * bool(gains)
            yield Line(f"{rest}.{' Something wakes you.' * disturbed}", "bad" if disturbed else "good")
        case events.Operated(part, saved, patient):
            limb = f"{patient}'s {part}" if patient else f"your {part}"
            yield Line(
                f"Surgery saves {limb}." if saved else f"Surgery cannot save {limb} today.", "good" if saved else "bad"
            )
        case events.Spared(town, robbed):
            yield Line(
                f"You should be dead. Someone carts you to {town}{', and keeps a share of your purse' * bool(robbed)}.",
                "story",
            )
        case _:
            yield from _story(event)
            yield from _war(event)


def _war(event: Event) -> Iterator[Line]:
    match event:
        case events.Marched(army, base, toward):
            yield Line(sentence(army, f"has marched from {base}, and is making for {toward}"), "bad")
        case events.Taken(town, army, toward):
            yield Line(sentence(army, f"has taken {town}" + f", and turns toward {toward}" * bool(toward)), "bad")
        case events.Delayed(cause, days, goal, falls):
            yield Line(
                sentence(f"{cause}: the army loses {counted(days, 'day')}. {goal} will stand until day {falls}"), "good"
            )
        case events.Warned(goal, days):
            yield Line(f"{goal} will fall in {counted(days, 'day')}. [J] shows the ways that are still open.", "bad")
        case events.Scouted(army, road):
            yield Line(sentence(army, f"will come by {road}. Its timetable is in your journal"), "notice")
        case events.Gathered(ending, town, count, need):
            yield Line(f"{ending}: {town} makes {count} of the {need} towns that it needs.", "notice")
        case events.Forfeited(ending, town, left, need):
            remaining = counted(left, "town")
            yield Line(f"{ending} has lost {town}. That leaves {remaining}, and it needs {need}.", "bad")
        case events.Threatened(ending, town, quest, day):
            yield Line(f'{ending} will lose {town} on day {day}, unless you begin "{quest}" there first.', "bad")
        case events.Shut(ending, reason):
            yield Line(f"{ending} is no longer open to you. {reason}", "bad")
        case events.Escaped(rival):
            yield Line(f"You have not seen the last of {rival}.", "notice")


def _story(event: Event) -> Iterator[Line]:
    match event:
        case events.Told(text, speaker):
            yield Line(sentence(speaker and f"{speaker}:", text), "story")
        case events.Checked(who, stat, chance, result, dice, need):
            words, tone = _RESULTS[result]
            yield Line(
                f"{title(stat)}{f', by {who}' * bool(who)} ({percent(chance)}): {words}.", tone, rolled(dice, need)
            )
        case events.Exchanged(goods):
            yield Line(", ".join(f"{count:+} {name}" for name, count in goods) + ".")
        case events.LeftBehind(name, goods):
            things = ", ".join(f"{count} x {thing}" for thing, count in goods)
            yield Line(sentence(f"Left where {name} stood: {things}"), "notice")
        case events.Recovered(name, True):
            yield Line(sentence(name, "is dead. You search the body"), "bad")
        case events.Recovered(name, False):
            yield Line(sentence(name, "hands back what is yours"), "notice")
        case events.HeardBlast(item):
            yield Line(f"Behind you, the {item} goes off.", "notice")
        case events.Earned(xp, cause):
            yield Line(f"+{xp} experience{f': {cause}' * bool(cause)}.", "good")
        case events.Levelled(level, points, picks):
            yield Line(
                f"Level {level}! You have {points} points{' and a perk' * bool(picks)} to spend: press [c].", "good"
            )
        case events.Learned(subject):
            yield Line(f"You learn {subject}.", "good")
        case events.Advanced(quest, journal, state):
            yield Line(f"{_QUESTS[state][0]}: {quest}. {journal}".strip(), _QUESTS[state][1])
        case events.Regarded(by, change, cause):
            why = f" ({cause})" * (cause not in ("", by))
            yield Line(
                sentence(f"You {'rise' if change > 0 else 'fall'} in the eyes of {by}: {change:+}{why}"),
                "good" if change > 0 else "bad",
            )
        case events.Revealed(site, town, way):
            yield Line(sentence(site, f"is now on your map, {COMPASS[way]} of {town}"), "notice")
        case events.Joined(name, leaving):
            yield Line(sentence(name, "parts from you" if leaving else "comes with you"), "notice")
        case events.WordSpread(cause, town, change):
            yield Line(f"Word reaches {town} ({cause}): {change:+}.", "good" if change > 0 else "bad")
        case events.Passed(goods, origin, destination):
            yield Line(f"A caravan of {goods}, from {origin} for {destination}.", "notice")
        case events.Rumoured(kind, subject, place, other):
            where = place[:1].lower() + place[1:] if kind in ("lair", "robbed") else place
            yield Line(sentence(_RUMOURS[kind].format(subject=subject, place=where, other=other)), "notice")
        case events.Trespassed(zone):
            yield Line(f"Closed to you: {zone}. Step back, or do not be seen.", "notice")
        case events.Sickened(land, lost):
            yield Line(f"The {land} eats at your flesh: {lost} HP.", "bad")
        case events.Witnessed(witness):
            yield Line(sentence(witness, "saw that"), "bad")

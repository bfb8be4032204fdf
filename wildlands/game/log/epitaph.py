"""The record of a finished run, as plain text. Its first line is its line in the hall of the fallen."""

from collections.abc import Iterable

from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Background
from wildlands.core.stats import title
from wildlands.game.game import Game
from wildlands.game.view.field import View

_LAST_LINES = 15
_BEST_STATS = 9
_UNLUCKY_BELOW = 0.25  # as a share of players who would have done worse
_LUCKY_ABOVE = 0.75


def headline(game: Game) -> str:
    """Says in a few words how a finished run ended."""
    assert game.outcome
    assert game.journey
    if game.journey.campaign.ending:
        return game.outcome.title
    return f"Killed by {game.outcome.reason or 'ill luck'}"


def luck(game: Game) -> list[str]:
    """Returns sentences that compare each side's hits with the odds."""
    lines = []
    for who, score in (("Your side", game.luck.ours), ("They", game.luck.theirs)):
        if score.attacks:
            lines.append(f"{who} hit {score.hits} of {score.attacks}, where the odds gave {score.expected:.1f}.")
    rank = game.luck.rank
    if rank is not None:
        lines.append(f"The dice were {_luck_in_words(rank)}: some {round(100 * rank)} in 100 would have had worse.")
    return lines


def _luck_in_words(rank: float) -> str:
    if rank < _UNLUCKY_BELOW:
        return "against you"
    if rank > _LUCKY_ABOVE:
        return "with you"
    return "about fair"


def write(game: Game) -> str:
    """Returns the whole record of a finished run. Sections that would be empty are left out."""
    view = View(game)
    content = game.world.content
    run = view.campaign
    story = view.story
    growth = story.growth()
    assert run
    assert game.outcome
    background = content[Background][run.background].name.lower()
    best = sorted(growth.levels.items(), key=lambda pair: -pair[1])[:_BEST_STATS]
    sections: dict[str, Iterable[str]] = {
        "Afterwards": (f"{heading}. {text}" for heading, text in view.war.epilogue()),
        "Best at": [", ".join(f"{title(stat)} {level}" for stat, level in best)],
        "Perks": (content[Perk][id].name for id in growth.perks),
        "Companions": (story.name(member.id) for member in story.members()),
        "Carried": [", ".join(thing.name for thing in view.things(story.hero))],
        "Work": (f"{page.title} ({page.state}). {page.text}" for page in story.journal() if page.state != "offered"),
        "Standing": (f"{row.label} {row.value}" for row in story.standings()),
        "Luck": luck(game),
        "The end": [line.text for line in game.log if line.tone != "faint"][-_LAST_LINES:],
    }
    lines = [
        f"{run.name}, level {growth.level} {background}. {headline(game)}, day {run.day}.",
        f"{view.place}. Fights: {run.record.fights}. Kills: {run.record.kills}. Towns: {len(run.towns_seen)}.",
        f"Mode: {run.mode}. Seed: {run.seed}.",
    ]
    for heading, rows in sections.items():
        listed = [f"- {row}" for row in rows if row]
        if listed:
            lines += ["", heading, *listed]
    return "\n".join(lines) + "\n"

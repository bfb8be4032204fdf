"""The record of a finished run, as plain text. Its first line is its line in the hall of the fallen."""

from collections.abc import Iterable

from wildlands.content.kinds.growth import Perk
from wildlands.content.kinds.people import Background
from wildlands.core.stats import title
from wildlands.game.game import Game
from wildlands.game.view.field import View

_LAST_LINES = 15


def headline(game: Game) -> str:
    assert game.outcome and game.journey
    return game.outcome.title if game.journey.campaign.ending else f"Killed by {game.outcome.reason or 'ill luck'}"


def luck(game: Game) -> list[str]:
    lines = [
        f"{who} hit {score.hits} of {score.attacks}, where the odds gave {score.expected:.1f}."
        for who, score in (("Your side", game.luck.ours), ("They", game.luck.theirs))
        if score.attacks
    ]
    if (rank := game.luck.rank) is not None:
        verdict = "against you" if rank < 0.25 else "with you" if rank > 0.75 else "about fair"
        lines.append(f"The dice were {verdict}: some {round(100 * rank)} in 100 would have had worse.")
    return lines


def write(game: Game) -> str:
    view, content = View(game), game.world.content
    run, story, growth = view.campaign, view.story, view.story.growth()
    assert run and game.outcome
    background = content[Background][run.background].name.lower()
    best = sorted(growth.levels.items(), key=lambda pair: -pair[1])[:9]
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
        if listed := [f"- {row}" for row in rows if row]:
            lines += ["", heading, *listed]
    return "\n".join(lines) + "\n"

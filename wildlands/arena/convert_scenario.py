"""The same map under other rules, or with other people on it."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from wildlands.arena.stage import Stage
from wildlands.content.catalog import Content
from wildlands.content.kinds.conversion import Squad, converted
from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import Staging
from wildlands.content.problems import InputError, suggest
from wildlands.core.grid.points import Point
from wildlands.rulesets import installed

_NEEDS_A_KIT = ("steal", "sabotage")
_SKIRMISH_ROUNDS = 40


def rulesets() -> dict[str, tuple[str, str]]:
    """The name and the summary of each, with the campaign's first."""
    found = sorted(installed().values(), key=lambda rules: not rules.id.startswith("sten"))
    return {rules.id: (rules.name, rules.summary) for rules in found}


def ruleset_id(name: str) -> str:
    if name.casefold() not in installed():
        raise InputError(f"There is no ruleset '{name}'. {suggest(name, installed())}")
    return name.casefold()


def _convert(content: Content, role: Role, source: str, rules: str) -> Role:
    return converted(content, role, installed()[source].profile(content, role), rules)


def to_ruleset(stage: Stage, rules: str) -> Stage:
    """Not every ruleset can carry things, so under any of them loose gear is gone, and objectives that need it.

    What was expected of the scenario was expected under its own rules.
    """
    scenario, rules = stage.staging.scenario, ruleset_id(rules)
    kept = tuple(goal for goal in scenario.objective if goal.kind not in _NEEDS_A_KIT)
    changes = {"rules": rules, "objective": kept, "things": {}, "expect": ()}
    actors = {id: _convert(stage.content, role, scenario.rules, rules) for id, role in stage.staging.actors.items()}
    return replace(stage, staging=Staging(scenario.model_copy(update=changes), dict(actors), stage.staging.text))


def skirmish(field: Stage, rules: str, squads: Sequence[Squad]) -> Stage:
    """Each squad stands where one of the scenario's sides did, and any who are left over stand nearest to them."""
    content, scenario, letters = field.content, field.staging.scenario, iter(ascii_uppercase)
    rows = [[("." if symbol in field.staging.actors else symbol) for symbol in row] for row in scenario.plan.rows]
    actors, taken = {}, set(field.cast)
    if len(field.staging.sides) < len(squads):
        raise InputError(f"{scenario.name} has a place for only one side.")
    for number, (squad, side) in enumerate(zip(squads, field.staging.sides, strict=False)):
        posts = [point for point, role in field.cast.items() if role.side == side]
        posts += _room_near(field, posts[0], len(squad.members) - len(posts), taken)
        name = squad.name + " (the others)" * (number > 0 and squad is squads[0])
        for role, (x, y) in zip(squad.roles(content), posts, strict=False):
            rows[y][x] = letter = next(letters)
            afresh = {"id": letter, "side": name, "patrol": "", "starts": None, "facing": None}
            actors[letter] = _convert(content, role, squad.rules, rules).model_copy(update=afresh)
    changes = {
        "rules": rules,
        "description": f"{squads[0].name} against {squads[1].name}. {installed()[rules].summary}",
        "map": "\n".join(map("".join, rows)),
        "rounds": max(scenario.rounds, _SKIRMISH_ROUNDS),
        "aware": True,
        "objective": (),
        "things": {},
        "expect": (),
    }
    return Stage(content, Staging(scenario.model_copy(update=changes), dict(actors), field.staging.text), [])


def _room_near(field: Stage, post: Point, count: int, taken: set[Point]) -> list[Point]:
    nearest = field.terrain.walk_from(post).nearest_first()
    found = [point for point in nearest if field.terrain.is_open(point) and point not in taken][: max(0, count)]
    taken.update(found)
    return found

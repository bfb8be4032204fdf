"""The same map under other rules, or with other people on it."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from wildlands.arena.stage import Stage
from wildlands.content.catalog import Content
from wildlands.content.kinds.conversion import Squad, converted
from wildlands.content.kinds.people import Role
from wildlands.content.kinds.scenario import Action, Scenario, ScriptedEvent, Staging
from wildlands.content.problems import InputError, Problem, suggest
from wildlands.core.grid.points import Point
from wildlands.rulesets import installed

_NEEDS_A_KIT = ("steal", "sabotage")
_SKIRMISH_ROUNDS = 40


def rulesets() -> dict[str, tuple[str, str]]:
    """Returns the name and summary of each ruleset by its id, with the campaign's rules first."""
    found = sorted(installed().values(), key=lambda rules: not rules.id.startswith("sten"))
    return {rules.id: (rules.name, rules.summary) for rules in found}


def ruleset_id(name: str) -> str:
    """Returns the id of the ruleset that a user has named. Raises `InputError` if there is none."""
    if name.casefold() not in installed():
        raise InputError(f"There is no ruleset '{name}'. {suggest(name, installed())}")
    return name.casefold()


def _convert(content: Content, role: Role, from_rules: str, to_rules: str) -> Role:
    profile = installed()[from_rules].profile(content, role)
    return converted(content, role, profile, to_rules)


def _works_under_any_rules(action: Action) -> bool:
    needs_a_kit = action.objective and action.objective.kind in _NEEDS_A_KIT
    return not action.effects and not needs_a_kit


def _portable(event: ScriptedEvent) -> ScriptedEvent:
    return event.model_copy(update={"do": tuple(filter(_works_under_any_rules, event.do))})


def event_warnings(scenario: Scenario) -> list[Problem]:
    """Returns a warning for each scripted event that cannot be converted whole."""
    warnings = []
    for index, event in enumerate(scenario.event):
        if event.when.kind in ("taken", "destroyed", "alarm"):
            reason = f"it waits for `{event.when.kind}`, which may never come once the scenario is converted."
        elif not all(map(_works_under_any_rules, event.do)):
            reason = "its effects, thefts and sabotage are left out, since not every ruleset has them."
        else:
            continue
        warnings.append(Problem(scenario.name, 1, f"event {event.id or index + 1}", reason, warning=True))
    return warnings


def to_ruleset(stage: Stage, rules: str) -> Stage:
    """Returns the same scenario with its actors converted to another ruleset.

    Not every ruleset can carry things, so loose gear is dropped, along with the objectives that need it.
    Events lose their effects, with a warning.
    The expected results are dropped too, because they hold only under the scenario's own rules.
    """
    scenario = stage.staging.scenario
    rules = ruleset_id(rules)
    objectives = tuple(goal for goal in scenario.objective if goal.kind not in _NEEDS_A_KIT)
    events = tuple(map(_portable, scenario.event))
    changes = {"rules": rules, "objective": objectives, "things": {}, "expect": (), "event": events}
    actors = {
        letter: _convert(stage.content, role, scenario.rules, rules) for letter, role in stage.staging.actors.items()
    }
    staging = Staging(scenario.model_copy(update=changes), dict(actors), stage.staging.text)
    return replace(stage, staging=staging, warnings=[*stage.warnings, *event_warnings(scenario)])


def skirmish(field: Stage, rules: str, squads: Sequence[Squad]) -> Stage:
    """Returns a plain fight between squads on the map of `field`.

    Each squad stands where one of the scenario's sides did. Any members left over stand as near to them as they can.
    """
    content = field.content
    scenario = field.staging.scenario
    sides = list(dict.fromkeys(role.side for role in field.cast.values()))  # A side may come only in waves.
    if len(sides) < len(squads):
        raise InputError(f"{scenario.name} has a place for only one side.")
    rows = [[("." if symbol in field.staging.actors else symbol) for symbol in row] for row in scenario.plan.rows]
    letters = iter(ascii_uppercase)
    actors = {}
    taken = set(field.cast)
    for number, (squad, side) in enumerate(zip(squads, sides, strict=False)):
        posts = [point for point, role in field.cast.items() if role.side == side]
        posts += _claim_tiles_near(field, posts[0], len(squad.members) - len(posts), taken)
        side_name = squad.name
        if number > 0 and squad is squads[0]:
            side_name += " (the others)"  # A squad may fight a copy of itself, and the sides need different names.
        for role, (x, y) in zip(squad.roles(content), posts, strict=False):
            letter = next(letters)
            rows[y][x] = letter
            placement = {"id": letter, "side": side_name, "patrol": "", "starts": None, "facing": None}
            actors[letter] = _convert(content, role, squad.rules, rules).model_copy(update=placement)
    changes = {
        "rules": rules,
        "description": f"{squads[0].name} against {squads[1].name}. {installed()[rules].summary}",
        "map": "\n".join("".join(row) for row in rows),
        "rounds": max(scenario.rounds, _SKIRMISH_ROUNDS),
        "aware": True,
        "objective": (),
        "things": {},
        "expect": (),
        "event": (),
        "hints": (),
        "par": None,
        "unseen": False,
    }
    staging = Staging(scenario.model_copy(update=changes), dict(actors), field.staging.text)
    return Stage(content, staging, warnings=[])


def _claim_tiles_near(field: Stage, post: Point, count: int, taken: set[Point]) -> list[Point]:
    """Returns up to `count` free tiles nearest to `post`, and adds them to `taken`."""
    nearest = field.terrain.walk_from(post).nearest_first()
    free = [point for point in nearest if field.terrain.is_open(point) and point not in taken]
    claimed = free[: max(0, count)]
    taken.update(claimed)
    return claimed

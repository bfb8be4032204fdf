"""The `odds` commands. Each kind imports only what it needs, so that most answer at once."""

from argparse import Namespace
from typing import Any

from wildlands.cli.output import bar, format_table, print_json, warn
from wildlands.content.problems import InputError
from wildlands.core import odds
from wildlands.core import poker as poker_dice
from wildlands.core.check import Pool
from wildlands.core.impact import Force, Protection, shot_odds

_DIGITS = 12  # Rounding to this many hides the error of floating-point sums.


def check(options: Namespace) -> int:
    """Reports the chance that a pool of dice meets a need under STEN."""
    return report(options, {"success": odds.success(Pool(options.pool, options.mastery), options.need)})


def shot(options: Namespace) -> int:
    """Reports the chances that a STEN shot hits and penetrates, and the damage that it does."""
    chances = odds.grades(Pool(options.pool, options.mastery), options.need)
    protection = Protection(options.pt, options.da) if options.pt or options.da else None
    result = shot_odds(chances, Force(options.pl, options.dl), protection, head=options.head)
    return report(options, {"hit": result.hit, "penetrate": result.penetrate} | _damage_figures(result.damage))


def classic(options: Namespace) -> int:
    """Reports the chance of a sten-classic check, for the given need and for every other."""
    from wildlands.rulesets.sten_classic import dice

    pool = Pool(options.pool, options.mastery)
    at_least = {need: dice.success(pool, need, options.modifier) for need in range(1, dice.MAX_NEED + 1)}
    return report(options, {"success": at_least[options.need], "by_need": at_least})


def hotcold(options: Namespace) -> int:
    """Reports the chance of a miss, and of each number of wounds, under the hotcold rules."""
    from wildlands.rulesets.hotcold.dice import wound_odds

    wounds = wound_odds(options.attack - options.defense, stymied=options.stymied, up=options.up)
    miss = max(0.0, round(1 - sum(wounds.values()), _DIGITS))
    return report(options, {"miss": miss, "wounds": wounds})


def fringe(options: Namespace) -> int:
    """Reports the damage that gets past the save under the fringe rules."""
    from wildlands.rulesets.fringe.dice import damage_odds

    chances = damage_odds(options.dice, options.stat, options.save_dice, options.save_stat)
    return report(options, _damage_figures(chances))


def twod6(options: Namespace) -> int:
    """Reports the hits for one target number and fire mode, or a table of mean hits if either is not given."""
    from wildlands.rulesets.twod6.dice import MODES, ROLLS, hit_odds

    def hits(target: int, mode: str) -> dict[int, float]:
        return hit_odds(target, mode, options.strength, options.rounds)

    if options.target is not None and options.mode:
        chances = hits(options.target, options.mode)
        return report(options, {"mean_hits": _mean(chances), "hits": chances})

    modes = [options.mode] if options.mode else MODES
    targets = ROLLS if options.target is None else [options.target]
    records = []
    rows = [["target", *modes]]
    for target in targets:
        means = {mode: round(_mean(hits(target, mode)), _DIGITS) for mode in modes}
        records += [{"target": target, "mode": mode, "mean_hits": mean} for mode, mean in means.items()]
        rows.append([str(target), *_star_the_best(list(means.values()))])
    if options.json:
        print_json({"table": records})
    else:
        print(f"Mean hits at STR {options.strength}. The best of each row has a *.\n")
        print(format_table(rows))
    return 0


def _star_the_best(means: list[float]) -> list[str]:
    best = max(means)
    return [f"*{mean:.2f}" if mean == best and best > 0 else f"{mean:.2f}" for mean in means]


def poker(options: Namespace) -> int:
    """Reports the value of a hand of poker dice, and its chances against a difficulty or another hand."""
    if (options.attribute is None) != (options.difficulty is None):
        raise InputError("--attribute and --difficulty go together. Give both.")
    if options.cure and options.difficulty is None:
        raise InputError("--cure makes a fumble a failure by 10 or more, so it needs --attribute and --difficulty.")
    hands = poker_dice.odds(options.dice)
    target = None if options.difficulty is None else options.difficulty - options.attribute
    figures = {
        "mean": _mean(poker_dice.values(hands)),
        "fumble": poker_dice.fails_badly(hands, target or 0) if options.cure else poker_dice.fumbles(hands),
        "beats": poker_dice.beats(hands, poker_dice.odds(options.versus)) if options.versus else None,
        "success": None if target is None else poker_dice.reaches(hands, target),
        "critical": None if target is None else poker_dice.reaches(hands, target + poker_dice.CRITICAL),
    }
    return report(options, figures | {"values": poker_dice.values(hands)})


def attack(options: Namespace) -> int:
    """Reports the preview that a player would see of one attack in a scenario, or why it is refused."""
    from wildlands.arena.preview import preview
    from wildlands.arena.stage import Stage
    from wildlands.sim.ruleset import Refused

    stage = Stage.open(options.scenario, options.data)
    warn(stage.warnings)
    try:
        shown = preview(stage, options.attacker, options.target, options.part, options.mode, options.aim)
    except Refused as refusal:
        return report(options, {"refused": str(refusal)})
    terms = {"pool": shown.pool, "pool_terms": shown.pool_terms, "need": shown.need, "need_terms": shown.need_terms}
    chances = {"hit": shown.hit, "penetrate": shown.penetrate, "put_down": shown.put_down}
    notes = {"notes": {note.label: note.value for note in shown.notes}}
    return report(options, terms | notes | chances | _damage_figures(shown.damage))


def _mean(chances: dict[int, float]) -> float:
    return sum(amount * chance for amount, chance in chances.items())


def _damage_figures(chances: dict[int, float]) -> dict[str, Any]:
    return {"mean_damage": _mean(chances), "damage": chances}


def report(options: Namespace, figures: dict[str, Any]) -> int:
    """Prints the figures, and returns the exit status.

    A table keyed by whole numbers is drawn as bars. A figure that is None is left out, except from JSON.
    """
    if options.json:
        print_json(figures)
        return 0
    for key, value in figures.items():
        if value is None:
            continue
        label = key.replace("_", " ").capitalize()
        if not isinstance(value, dict):
            print(f"{label}: {_format_figure(key, value)}")
        elif all(isinstance(amount, int) for amount in value):
            _print_bars(label, value)
        else:
            _print_terms(value)
    return 0


def _format_figure(key: str, value: object) -> str:
    if not isinstance(value, float):
        return str(value)
    is_chance = "mean" not in key and key != "turns"
    return f"{value:.3%}" if is_chance else f"{value:.3f}"


def _print_bars(label: str, chances: dict[int, float]) -> None:
    if not chances:
        return
    print(label)
    greatest = max(chances.values()) or 1
    for amount, chance in chances.items():
        print(f"  {amount:4}  {chance:8.3%}  {bar(chance / greatest)}".rstrip())


def _print_terms(terms: dict[str, object]) -> None:
    for term, amount in terms.items():
        if isinstance(amount, int):
            print(f"  {amount:+3}  {term}")
        else:
            print(f"{term}: {amount}")

"""`odds`. Each kind imports only what it needs, so that most answer at once."""

from argparse import Namespace
from typing import Any

from wildlands.cli.output import bar, columns, print_json, warn
from wildlands.content.problems import InputError
from wildlands.core import odds
from wildlands.core import poker as poker_dice
from wildlands.core.check import Pool
from wildlands.core.impact import Force, Protection, shot_odds


def check(options: Namespace) -> int:
    return report(options, {"success": odds.success(Pool(options.pool, options.mastery), options.need)})


def shot(options: Namespace) -> int:
    chances = odds.grades(Pool(options.pool, options.mastery), options.need)
    protection = Protection(options.pt, options.da) if options.pt or options.da else None
    result = shot_odds(chances, Force(options.pl, options.dl), protection, head=options.head)
    return report(options, {"hit": result.hit, "penetrate": result.penetrate} | _damage(result.damage))


def classic(options: Namespace) -> int:
    from wildlands.rulesets.sten_classic import dice

    pool = Pool(options.pool, options.mastery)
    at_least = {need: dice.success(pool, need, options.modifier) for need in range(1, dice.MAX_NEED + 1)}
    return report(options, {"success": at_least[options.need], "by_need": at_least})


def hotcold(options: Namespace) -> int:
    from wildlands.rulesets.hotcold.dice import wound_odds

    wounds = wound_odds(options.attack - options.defense, stymied=options.stymied, up=options.up)
    return report(options, {"miss": max(0.0, round(1 - sum(wounds.values()), 12)), "wounds": wounds})


def fringe(options: Namespace) -> int:
    from wildlands.rulesets.fringe.dice import damage_odds

    return report(options, _damage(damage_odds(options.dice, options.stat, options.save_dice, options.save_stat)))


def twod6(options: Namespace) -> int:
    from wildlands.rulesets.twod6.dice import MODES, ROLLS, hit_odds

    def hits(target: int, mode: str) -> dict[int, float]:
        return hit_odds(target, mode, options.strength, options.rounds)

    if options.target is not None and options.mode:
        spread = hits(options.target, options.mode)
        return report(options, {"mean_hits": _mean(spread), "hits": spread})
    modes, targets = [options.mode] if options.mode else MODES, ROLLS if options.target is None else [options.target]
    table = {target: {mode: round(_mean(hits(target, mode)), 12) for mode in modes} for target in targets}
    if options.json:
        print_json(
            {"table": [{"target": t, "mode": m, "mean_hits": mean} for t in table for m, mean in table[t].items()]}
        )
        return 0
    rows = (
        [str(t), *(f"{'*' * (mean == max(row.values()) > 0)}{mean:.2f}" for mean in row.values())]
        for t, row in table.items()
    )
    print(f"Mean hits at STR {options.strength}. The best of each row has a *.\n")
    print(*columns([["target", *modes], *rows]), sep="\n")
    return 0


def poker(options: Namespace) -> int:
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
    from wildlands.arena.preview import preview
    from wildlands.arena.stage import Stage
    from wildlands.sim.ruleset import Refused

    stage = Stage.open(options.scenario, options.data)
    warn(stage.warnings)
    try:
        seen = preview(stage, options.attacker, options.target, options.part, options.mode, options.aim)
    except Refused as refusal:
        return report(options, {"refused": str(refusal)})
    terms = {"pool": seen.pool, "pool_terms": seen.pool_terms, "need": seen.need, "need_terms": seen.need_terms}
    chances = {"hit": seen.hit, "penetrate": seen.penetrate, "put_down": seen.put_down}
    notes = {"notes": {note.label: note.value for note in seen.notes}}
    return report(options, terms | notes | chances | _damage(seen.damage))


def _mean(chances: dict[int, float]) -> float:
    return sum(amount * chance for amount, chance in chances.items())


def _damage(chances: dict[int, float]) -> dict[str, Any]:
    return {"mean_damage": _mean(chances), "damage": chances}


def report(options: Namespace, figures: dict[str, Any]) -> int:
    """A table keyed by whole numbers is drawn as bars. A figure that is None is left out, but for JSON."""
    if options.json:
        print_json(figures)
        return 0
    for key, value in ((key, value) for key, value in figures.items() if value is not None):
        label = key.replace("_", " ").capitalize()
        if isinstance(value, dict) and all(isinstance(amount, int) for amount in value):
            most = max(value.values(), default=0) or 1
            rows = (f"  {amount:4}  {p:8.3%}  {bar(p / most)}".rstrip() for amount, p in value.items())
            print(*[label, *rows] * bool(value), sep="\n", end="\n" * bool(value))
        elif isinstance(value, dict):
            for term, amount in value.items():
                print(f"  {amount:+3}  {term}" if isinstance(amount, int) else f"{term}: {amount}")
        else:
            is_chance = "mean" not in key and key != "turns"
            print(f"{label}: {value if not isinstance(value, float) else format(value, '.3%' if is_chance else '.3f')}")
    return 0

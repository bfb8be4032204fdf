"""`odds`. The first two kinds need no data and no numpy, and answer at once."""

from argparse import Namespace
from typing import Any

from wildlands.cli.output import bar, print_json, warn
from wildlands.rules import odds
from wildlands.rules.check import Pool
from wildlands.rules.impact import Force, Protection, shot_odds


def check(options: Namespace) -> int:
    return _report(options, {"success": odds.success(Pool(options.pool, options.mastery), options.need)})


def shot(options: Namespace) -> int:
    chances = odds.grades(Pool(options.pool, options.mastery), options.need)
    protection = Protection(options.pt, options.da) if options.pt or options.da else None
    result = shot_odds(chances, Force(options.pl, options.dl), protection, head=options.head)
    return _report(options, {"hit": result.hit, "penetrate": result.penetrate} | _damage(result.damage))


def fringe(options: Namespace) -> int:
    from wildlands.rulesets.fringe.dice import damage_odds

    return _report(options, _damage(damage_odds(options.dice, options.stat, options.save_dice, options.save_stat)))


def attack(options: Namespace) -> int:
    from wildlands.arena.preview import preview
    from wildlands.arena.stage import Stage
    from wildlands.sim.ruleset import Refused

    stage = Stage.open(options.scenario, options.data)
    warn(stage.warnings)
    try:
        seen = preview(stage, options.attacker, options.target, options.part, options.mode, options.aim)
    except Refused as refusal:
        return _report(options, {"refused": str(refusal)})
    terms = {"pool": seen.pool, "pool_terms": seen.pool_terms, "need": seen.need, "need_terms": seen.need_terms}
    chances = {"hit": seen.hit, "penetrate": seen.penetrate, "put_down": seen.put_down}
    notes = {"notes": {note.label: note.value for note in seen.notes}}
    return _report(options, terms | notes | chances | _damage(seen.damage))


def _damage(chances: dict[int, float]) -> dict[str, Any]:
    return {"mean_damage": sum(amount * chance for amount, chance in chances.items()), "damage": chances}


def _report(options: Namespace, figures: dict[str, Any]) -> int:
    if options.json:
        print_json(figures)
        return 0
    for key, value in figures.items():
        label = key.replace("_", " ").capitalize()
        if key == "damage":
            print(label, *(f"  {amount:4}  {p:8.3%}  {bar(p)}".rstrip() for amount, p in value.items()), sep="\n")
        elif isinstance(value, dict):
            for term, amount in value.items():
                print(f"  {amount:+3}  {term}" if isinstance(amount, int) else f"{term}: {amount}")
        else:
            shown = value if not isinstance(value, float) else f"{value:.3f}" if "mean" in key else f"{value:.3%}"
            print(f"{label}: {shown}")
    return 0

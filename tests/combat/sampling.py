"""Comparing many real attacks with the preview of one."""

import pytest

from tests.support import within_sampling_error

TARGET = 2


def count_attack(tally, world, attacks, hurts):
    """Adds one trial to a Counter, from the attacker's `Attacked` events and the target's `Hurt` events."""
    if any(attack.result == "hit" for attack in attacks):
        tally["hit"] += 1
    if any(hurt.stopped_by is None for hurt in hurts):
        tally["penetrated"] += 1
    if not world.is_up(TARGET):
        tally["felled"] += 1
    tally["damage"] += sum(hurt.damage for hurt in hurts)


def assert_matches_preview(tally, trials, preview):
    assert within_sampling_error(tally["hit"], trials, preview.hit)
    assert within_sampling_error(tally["penetrated"], trials, preview.penetrate)
    assert within_sampling_error(tally["felled"], trials, preview.put_down)
    variance = sum(chance * (amount - preview.mean_damage) ** 2 for amount, chance in preview.damage.items())
    standard_error = (variance / trials) ** 0.5
    assert tally["damage"] / trials == pytest.approx(preview.mean_damage, abs=4 * standard_error)

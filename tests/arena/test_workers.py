"""Work shared among processes."""

import multiprocessing
import operator
import os
import time
from functools import partial
from itertools import count, islice

import pytest

from tests.support import FILES
from wildlands.arena import workers
from wildlands.arena.batch import Batch, fights
from wildlands.content.loading.documents import Document
from wildlands.content.problems import InputError
from wildlands.lab.bot import batch as bot


def test_results_come_in_order_and_tasks_are_taken_only_as_needed():
    results = workers.in_order(operator.neg, count(), jobs=2, chunk=3)
    assert list(islice(results, 100)) == list(range(0, -100, -1))
    results.close()
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_ends_the_batch_with_a_message():
    tasks = [partial(time.sleep, 0), partial(os._exit, 1), partial(time.sleep, 0)]
    with pytest.raises(InputError, match="A worker process died"):
        list(workers.in_order(operator.call, tasks, jobs=2))


def test_an_error_reads_the_same_from_a_worker_and_stops_the_others():
    bad = partial(Document, "bad.toml", "rounds = = 3")
    with pytest.raises(InputError) as here:
        bad()
    with pytest.raises(InputError) as elsewhere:
        list(workers.in_order(operator.call, [bad, partial(time.sleep, 3600)], jobs=2))
    assert str(elsewhere.value) == str(here.value)
    assert not multiprocessing.active_children()


def test_fights_use_the_data_as_it_was_when_the_batch_was_opened(tmp_path):
    scenario, mod = tmp_path / "ford.toml", tmp_path / "mod.toml"
    scenario.write_text((FILES / "ford.toml").read_text())
    mod.write_text("")
    batch = Batch(str(scenario), [mod], seed=0, runs=4)
    stage = batch.open()
    alone = list(fights(stage, batch))
    scenario.write_text("half an edit")
    mod.unlink()
    assert list(fights(stage, batch, jobs=2)) == alone


def test_the_bot_uses_the_data_as_it_was_when_the_batch_was_opened(tmp_path):
    mod = tmp_path / "mod.toml"
    mod.write_text('tuning.war = { marches = 1, roads = [{ name = "air", stops = { redwater = 1 } }] }')
    orders = bot.Orders((mod,), spare=True, mode="unforgiving")
    results = bot.play_all(orders, range(2), jobs=2)
    mod.write_text("half an edit")
    assert next(results)._replace(seconds=0) == bot.play(orders, 0)._replace(seconds=0)
    results.close()


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs Linux")
def test_only_the_cores_that_may_be_used_are_counted():
    allowed = os.sched_getaffinity(0)
    try:
        os.sched_setaffinity(0, [min(allowed)])
        assert workers.cores() == 1
    finally:
        os.sched_setaffinity(0, allowed)

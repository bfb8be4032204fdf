"""Unknown relics give nothing away, and are learnt by study or by trying them."""

import pytest

from tests.story import begin_run, do, give, load_dice
from tests.support import slot
from wildlands.campaign.orders import StudyRelic, TryRelic
from wildlands.campaign.state import HOUR
from wildlands.campaign.treasure import relics
from wildlands.combat.character.components import Body
from wildlands.content.kinds.gear import Supply
from wildlands.game.saves import savefile
from wildlands.game.view.field import View
from wildlands.sim.commands import Use


def supplies_for(content, use):
    return [supply for supply in content[Supply].values() if supply.use == use]


def with_unknown(relic, seed=1):
    """A run in which the hero has just found this relic. Returns it, and the look's place in their kit."""
    game = begin_run(seed=seed)
    look = relics.disguise(game.journey, game.world.content[Supply][relic])
    give(game, **{look.id: 1})
    return game, slot(game.world, game.journey.hero, look.id)


def test_looks_differ_only_in_their_words_and_there_are_enough(content):
    looks = supplies_for(content, "unknown")
    assert len(looks) >= len(supplies_for(content, "relic"))
    plain = [look.model_dump(exclude={"id", "name", "description"}) for look in looks]
    assert all(each == plain[0] for each in plain)
    assert not looks[0].holds_effects


def test_each_seed_pairs_looks_with_relics_afresh():
    def pairs(seed):
        run = begin_run(seed=seed).journey
        return {relic.id: relics.disguise(run, relic).id for relic in supplies_for(run.content, "relic")}

    first, second = pairs(1), pairs(2)
    assert first == pairs(1)
    assert len(set(first.values())) == len(first)
    assert len(first.items() & second.items()) < len(first) / 3


def test_all_that_is_shown_of_a_look_is_the_same_whatever_is_behind_it():
    game, place = with_unknown("relic_noon")
    behind = game.journey.campaign.treasures.behind
    [look] = behind
    shown = []
    for relic in supplies_for(game.world.content, "relic"):
        behind[look] = relic.id
        view = View(game)
        thing = next(thing for thing in view.things(view.me) if thing.slot == place)
        quotes = [view.quote(order(place)) for order in (TryRelic, StudyRelic, Use)]
        told = [(quote.refusal, quote.chance, quote.outlook and quote.outlook()) for quote in quotes]
        shown.append((thing, view.describe(thing), view.effects.sections(view.me), told))
    assert all(each == shown[0] for each in shown)


def test_trying_a_relic_takes_no_time_wakes_it_and_hurts():
    game, place = with_unknown("relic_noon")
    run = game.journey
    before, points = run.campaign.seconds, game.world.rules.allowance(game.world, run.hero).points
    do(game, TryRelic(place))
    body = game.world.get(run.hero, Body)
    assert sum(body.most) - sum(body.hp) == 5
    assert run.campaign.seconds == before
    assert game.world.rules.allowance(game.world, run.hero).points == points + 3
    assert not any(map(run.carried, run.campaign.treasures.behind))


def test_someone_whom_the_worst_shock_could_fell_may_not_try_even_a_mild_one():
    game, place = with_unknown("relic_coral")
    body = game.world.get(game.journey.hero, Body)
    body.set_hp([min(hp, 12) for hp in body.hp])
    assert View(game).quote(TryRelic(place)).refusal == "You are too badly hurt to risk it."


@pytest.mark.parametrize(("face", "known"), [(9, 1), (2, 0)])
def test_study_is_safe_and_takes_its_hours_either_way(face, known, monkeypatch):
    game, place = with_unknown("relic_eel")
    run = game.journey
    load_dice(monkeypatch, game, face)
    before = run.campaign.seconds
    do(game, StudyRelic(place))
    body = game.world.get(run.hero, Body)
    assert body.hp == body.most
    assert run.campaign.seconds == before + 3 * HOUR
    assert run.carried("relic_eel") == known


def test_a_look_that_came_from_no_cache_is_a_relic_that_the_run_has_not_had():
    game = begin_run()
    run = game.journey
    *run.campaign.treasures.dealt, last = [relic.id for relic in supplies_for(run.content, "relic")]
    give(game, unknown_egg=1, unknown_ear=1)
    do(game, TryRelic(slot(game.world, run.hero, "unknown_egg")))
    assert run.carried(last) == 1
    assert "has died" in View(game).quote(StudyRelic(slot(game.world, run.hero, "unknown_ear"))).refusal


def test_a_saved_run_remembers_what_is_behind_a_look():
    game, place = with_unknown("relic_moth")
    loaded = savefile.decode(game.world.content, savefile.encode(game))
    do(loaded, TryRelic(place))
    assert loaded.journey.carried("relic_moth") == 1

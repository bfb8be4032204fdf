"""The rules of thumb by which the bot and the spoils judge gear."""

from tests.combat.gear.test_shipped_parts import ATTACHMENTS, CONTENT, TRAITS, host_for
from wildlands.campaign.party import ratings
from wildlands.content.kinds.gear import item_stats
from wildlands.content.kinds.gear.changes import Changes
from wildlands.content.kinds.gear.stats import with_part


def gain(part):
    host = host_for(part)
    return ratings.rating(CONTENT, with_part(host, part)) - ratings.rating(CONTENT, host)


def merits(part):
    """What each thing that a part does is worth, by itself. Its price and its weight are left out."""
    gear = item_stats(CONTENT, host_for(part)).gear
    found = list(ratings.merits(CONTENT, part))
    for key in part.all_changes.written.keys() - {"price", "weight"}:
        changed = Changes.model_construct(**{key: part.all_changes.written[key]}).applied_to(gear)
        found.append(ratings.plain_rating(CONTENT, changed) - ratings.plain_rating(CONTENT, gear))
    return found


def test_good_traits_are_rated_up_and_flaws_down():
    assert [trait.id for trait in TRAITS if trait.tone == "good" and gain(trait) <= 0] == []
    assert [trait.id for trait in TRAITS if trait.tone == "bad" and gain(trait) >= 0] == []


def test_every_attachment_has_a_cost_as_well_as_a_gain_besides_its_price_and_weight():
    assert [each.id for each in ATTACHMENTS if not min(merits(each)) < 0 < max(merits(each))] == []

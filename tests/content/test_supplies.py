"""The shipped statuses and supplies can all be met, and do what the player is told."""

import pytest

from tests.support import RIFLE, ai_turn, end_round, fight, of_type, slot
from wildlands.combat import explosives
from wildlands.combat.character import item_reports
from wildlands.combat.character.components import Body
from wildlands.combat.effects import statuses
from wildlands.combat.tuning import StenTuning
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.holders import TRIGGERS
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.gear import Ammo, Armor, Loot, Supply, Weapon
from wildlands.content.kinds.maps import Tile
from wildlands.content.kinds.people import Template
from wildlands.sim import acts
from wildlands.sim import kit as kits
from wildlands.sim.commands import EndTurn, Step, Use, UseAbility
from wildlands.sim.components import Actor, Kit, Morale
from wildlands.sim.events import Resisted, StatusBegan, UsedAbility
from wildlands.sim.ruleset import Refused

TOUGH = {"hp": {"torso": 100}}


def effects_of(entry):
    return [effect for trigger in (*TRIGGERS, "on_begin") for effect in getattr(entry, trigger, ())]


def on_sale(content):
    shelves = [shelf for shop in content.tables["shop"].values() for shelf in (shop, *shop.extra)]
    shelves += content.tables["smith"].values()
    return {id for shelf in shelves for id in shelf.stock}


def gifts(data):
    """The ids under every `give`, at any depth of a talk."""
    if isinstance(data, dict):
        yield from data.get("give", ())
        data = list(data.values())
    if isinstance(data, list | tuple):
        for part in data:
            yield from gifts(part)


def supplies_for(content, *uses):
    return [supply for supply in content[Supply].values() if supply.use in uses and not supply.unique]


def carried(world, id):
    return kits.count(world.get(1, Kit), id)


def told(world, id):
    """The rows of the inventory for something of A's, as one text."""
    item = world.get(1, Kit).items[slot(world, 1, id)]
    return "\n".join(f"{row.label}: {row.value}" for row in item_reports.describe(world, 1, item))


def test_every_usable_supply_and_special_load_is_sold_or_made_to_order(content):
    usable = supplies_for(content, "dose", "carried", "grenade", "mine", "charge")
    loads = [load for load in content[Ammo].values() if load.is_special]
    made = set(gifts([talk.model_dump() for talk in content.tables["talk"].values()]))
    assert {gear.id for gear in [*usable, *loads]} - on_sale(content) - made == set()


def test_every_status_comes_from_something_that_a_player_meets(content):
    found = {find.item for loot in content[Loot].values() for find in loot.finds}
    wielded = {template.weapon for template in content[Template].values()}
    treasures = {id for kind in (Loot, Template) for entry in content[kind].values() for id in entry.treasures}
    met = on_sale(content) | found | wielded | treasures
    sources = [gear for kind in (Supply, Weapon, Armor, Ammo) for gear in content[kind].values() if gear.id in met]
    sources += [*content[Template].values(), *content[Tile].values(), *content.tables["cloud"].values()]
    sources += [content.tables["phase"][each.second_phase] for each in content[Template].values() if each.second_phase]
    sources += [trait for trait in content.tables["trait"].values() if trait.frequency]
    sources += content.tables["perk"].values()
    tuning = content.tuning(StenTuning)
    given = {tuning.bleeding_status, tuning.pinned_status, tuning.dazed_status, tuning.staggered_status}
    for source in sources:  # The list grows, as one status leads to another.
        sources += [content[Ability][id] for id in getattr(source, "abilities", ())]
        new = {effect.status for effect in effects_of(source) if effect.status} - given
        given |= new
        sources += [content[Status][id] for id in new]
    assert set(content[Status]) - given == set()


def test_every_background_starts_with_something_to_try(content):
    to_try = {supply.id for supply in supplies_for(content, "dose", "carried")}
    for background in content.tables["background"].values():
        assert to_try.intersection(content[Template][background.template].pack), background.id


def test_every_dose_does_what_its_rows_say(content):
    for dose in supplies_for(content, "dose"):
        world = fight("A....#....B", A=TOUGH | {"pack": {dose.id: 2}})
        cured = [id for effect in dose.on_use for id in effect.cure or ()]
        for id in cured:
            statuses.give(world, 1, content[Status][id], rounds=3)
        world.get(1, Body).strain = world.get(1, Morale).stress = 2
        rows = told(world, dose.id)
        acts.perform(world, Use(slot(world, 1, dose.id)))
        given = [effect.status for effect in dose.on_use if effect.status]
        assert carried(world, dose.id) == 1, dose.id
        assert [active.id for active in statuses.of(world, 1)] == given, dose.id
        assert all(content[Status][id].name in rows for id in cured + given), dose.id
        assert (world.get(1, Body).strain < 2) == ("strain" in {effect.verb for effect in dose.on_use}), dose.id
        assert (world.get(1, Morale).stress < 2) == ("stress" in {effect.verb for effect in dose.on_use}), dose.id
        for _ in range(6):
            end_round(world)


def victim_for(ability):
    """Someone on whom the first effect of an ability can fall."""
    condition = ability.on_use[0].when
    if condition and condition.beast:
        return {"weapon": "fangs"}
    if condition and condition.machine:
        return {"body": "test_machine"}
    return {}


MACHINE = {"body": {"test_machine": {"extends": "human", "machine": True}}}


def test_every_carried_thing_does_what_its_rows_say(content):
    for supply in supplies_for(content, "carried"):
        for ability in (content[Ability][id] for id in supply.abilities):
            people = {"A": {"pack": {supply.id: 2}, "stats": {"strength": 10}}, "B": TOUGH | victim_for(ability)}
            world = fight(".....\nA.B..\n.....", MACHINE, **people)
            aim = (min(2, ability.range), 1)
            rows = told(world, supply.id)
            events = acts.perform(world, UseAbility(ability.id, aim))
            assert carried(world, supply.id) == (1 if ability.spends else 2), supply.id
            effect = ability.on_use[0]
            if effect.status:
                began = [event.status for event in of_type(events, StatusBegan)]
                assert effect.status in began or (effect.resist and of_type(events, Resisted)), supply.id
                assert f"\n{content[Status][effect.status].name}: " in rows, supply.id
            elif effect.tile:
                assert world.terrain.tile(aim).id == effect.tile, supply.id
            else:
                [use] = of_type(events, UsedAbility)
                assert (world.where(2) != aim) == use.passed, supply.id
            for _ in range(6):
                end_round(world)


def test_what_is_thrown_or_set_gives_the_statuses_that_its_rows_name(content):
    for supply in supplies_for(content, "grenade", "mine"):
        world = fight(".......\nA....B.\n.......", A=TOUGH | {"pack": {supply.id: 1}}, B=TOUGH)
        rows = told(world, supply.id)
        explosives.go_off(world, 1, supply, world.where(2))
        for status in (content[Status][effect.status] for effect in supply.on_use if effect.status):
            assert statuses.find(world, 2, status.id), supply.id
            assert f"\n{status.name}: " in rows, supply.id
        for _ in range(6):
            end_round(world)


def test_a_tripwire_leaves_its_victim_flat_and_unarmed(content):
    world = fight("A....B", B=RIFLE)
    explosives.go_off(world, 1, content[Supply]["tripwire"], world.where(2))
    assert world.get(2, Actor).stance == "prone"
    assert kits.wielded(world.get(2, Kit)) is None


def test_the_last_one_takes_its_ability_with_it():
    world = fight("A...B", A={"pack": {"bolas": 1}})
    acts.perform(world, UseAbility("throw_bolas", (4, 0)))
    with pytest.raises(Refused, match="no such ability"):
        acts.prepare(world, 1, UseAbility("throw_bolas", (4, 0)))


def test_an_ability_of_ones_own_still_needs_what_it_spends():
    world = fight("A...B", A={"abilities": ["throw_bolas"]})
    with pytest.raises(Refused, match="You have no bolas"):
        acts.prepare(world, 1, UseAbility("throw_bolas", (4, 0)))


def test_a_wind_up_lands_though_it_spent_the_last_one():
    slow = {"ability": {"throw_bolas": {"wind_up": True}}}
    world = fight("A...B", slow, A={"pack": {"bolas": 1}})
    acts.perform(world, UseAbility("throw_bolas", (4, 0)))
    end_round(world)
    assert statuses.find(world, 2, "hobbled")


def test_bait_holds_beasts_and_not_people():
    world = fight("A....BC", A={"pack": {"belacan_bait": 1}}, B={"weapon": "fangs"})
    acts.perform(world, UseAbility("toss_bait", (5, 0)))
    assert [bool(statuses.find(world, who, "feeding")) for who in (2, 3)] == [True, False]


def test_caltrops_lame_whoever_treads_on_them():
    world = fight("A.....B", A={"pack": {"caltrops": 1}})
    acts.perform(world, UseAbility("scatter_caltrops", (4, 0)))
    acts.perform(world, EndTurn())
    acts.perform(world, Step((-1, 0)))
    assert statuses.find(world, 2, "lamed")


@pytest.mark.parametrize("tile", ["roof", "ladder", "deep_water"])
def test_a_shield_is_not_wasted_on_ground_that_cannot_take_it(tile):
    world = fight("A.....B", A={"pack": {"folding_shield": 1}})
    world.terrain = world.terrain.changed({(1, 0): tile})
    with pytest.raises(Refused, match="plain, empty ground"):
        acts.prepare(world, 1, UseAbility("plant_shield", (1, 0)))


def test_the_ai_uses_what_the_members_of_bands_carry(content):
    usable = {supply.id for supply in supplies_for(content, "dose", "carried")}
    members = {id for band in content.tables["band"].values() for id in band.members}
    carriers = [(who, id) for who in sorted(members) for id in usable.intersection(content[Template][who].pack)]
    assert len(carriers) >= 10
    assert [(who, id) for who, id in carriers if not is_used(content[Template][who], id)] == []


def is_used(template, id):
    """Whether someone of this template uses the supply within three turns, from near or from far."""
    for gap in (1, 4, 8, 14):
        row = "." * (gap + 2)
        own = {"template": template.id, "patrol": ""}
        world = fight(f"{row}\nA{'.' * gap}B\n{row}", A=own, B=TOUGH | RIFLE)
        abilities = world.content[Supply][id].abilities
        for _ in range(3):
            uses = of_type(ai_turn(world), UsedAbility)
            if carried(world, id) < template.pack[id] or any(use.ability in abilities for use in uses):
                return True
    return False

"""What an ability, a status or anything else that holds effects does, as rows. All of it is read from the data."""

from collections.abc import Iterator

from wildlands.combat.character import part_wording
from wildlands.combat.effects import holdings, statuses, wording
from wildlands.content.catalog import Content
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.holders import TRIGGERS
from wildlands.content.effects.phases import Phase
from wildlands.content.effects.statuses import Status
from wildlands.content.effects.tricks import Trick
from wildlands.content.fields import Fields
from wildlands.content.kinds.gear import Make, Supply, Trait
from wildlands.content.kinds.gear.parts import Part
from wildlands.content.kinds.growth import Perk
from wildlands.core import stats
from wildlands.core.grammar import capital, counted
from wildlands.sim import kit as kits
from wildlands.sim.components import Entity, Item, Kit
from wildlands.sim.rows import Row, Section, StatusLabel
from wildlands.sim.world import World

_CURES = {"aid": "first aid", "rest": "a rest", "water": "water", "peace": "the end of the fight"}
_SECOND_DOSES = {
    "refresh": "starts it again",
    "extend": "adds to its rounds",
    "strongest": "counts if it is stronger",
    "none": "does nothing",
}


def rows(content: Content, entry: Fields) -> list[Row]:
    """All that an entry of any kind does through effects. For most gear and most people it is empty."""
    if isinstance(entry, Ability):
        return [
            *trick_rows(entry.trick),
            *wording.trigger_rows(content, entry),
            *wording.modifier_rows(content, entry.all_modifiers),
            *_statuses_given(content, entry),
            *_terms_of_ability(content, entry),
        ]
    found = _own_rows(content, entry)
    if isinstance(entry, Phase):
        found = [*_terms_of_phase(content, entry), *found]
    if isinstance(entry, Perk):
        found += _terms_of_perk(entry)
    if isinstance(entry, Status):
        found += _terms_of_status(entry)
    return [*found, *_statuses_given(content, entry)]


def part_rows(content: Content, item: Item) -> list[Row]:
    """One row for an item's make, and for each trait and attachment, with all that it does. A flaw is alarming."""
    found = []
    for part in kits.stats(content, item).parts:
        facts = "; ".join(_facts_of_part(content, part))
        name = f"{part.name} make" if isinstance(part, Make) else capital(part.name)
        found.append(Row(name, facts, alarm=isinstance(part, Trait) and part.tone == "bad"))
    return found


def _facts_of_part(content: Content, part: Part) -> Iterator[str]:
    triggered = wording.trigger_rows(content, part)
    for row in _own_rows(content, part):
        label = row.label if row.label.isupper() else row.label.lower()
        yield f"{label}, {row.value}" if row in triggered else f"{label} {row.value}"
    for row in _statuses_given(content, part):
        yield f"{row.label} is {row.value}"


def gear_with_parts(world: World, person: Entity) -> list[Section]:
    """One section for each weapon or piece of armour in use that has a make, traits or attachments."""
    content = world.content
    in_use = (item for item in world.get(person, Kit).items if item.equipped)
    found = (Section(capital(kits.definition(content, item).name), part_rows(content, item)) for item in in_use)
    return [section for section in found if section.rows]


def is_part(entry: Fields) -> bool:
    """Whether an entry is told of with the gear that it is on."""
    return isinstance(entry, Make | Trait) or (isinstance(entry, Supply) and entry.place is not None)


def trick_rows(trick: Trick | None, name: str = "Trick") -> list[Row]:
    """What a trick does, its warning and its answer. The first row is labelled with its name."""
    if trick is None:
        return []
    return [Row(name, trick.does, alarm=True), Row("Warning", trick.warning), Row("Answer", trick.answer)]


def _own_rows(content: Content, entry: Fields) -> list[Row]:
    abilities = [Row("Ability", content[Ability][id].name) for id in getattr(entry, "abilities", ())]
    modifiers = wording.modifier_rows(content, getattr(entry, "all_modifiers", ()))
    changes = part_wording.change_rows(content, entry.all_changes) if isinstance(entry, Part) else ()
    return [*changes, *modifiers, *wording.trigger_rows(content, entry), *abilities]


def _statuses_given(content: Content, entry: Fields) -> Iterator[Row]:
    """The name of a status says little, so each that the entry gives has a row to say what it does."""
    effects = [effect for trigger in TRIGGERS for effect in getattr(entry, trigger, ())]
    for id in dict.fromkeys(effect.status for effect in effects if effect.status):
        status = content[Status][id]
        facts = [f"{row.label.lower()}: {row.value}" for row in _own_rows(content, status)]
        if facts and status.stacking == "stack":
            facts.append(f"up to {status.most_stacks} times")
        if facts and status.rounds == 0:
            facts.append("until the next turn")
        if facts and status is not entry:
            yield Row(status.name, "; ".join(facts))


def _terms_of_ability(content: Content, ability: Ability) -> Iterator[Row]:
    yield Row("Covers", _describe_shape(ability))
    if ability.marks > 1:
        yield Row("Marks", f"up to {ability.marks} enemies at once")
    yield Row("Cost", describe_cost(ability))
    if check := ability.check:
        against = f" more than their {stats.title(check.against)}" if check.against else ""
        dice = f" {check.dice:+}" if check.dice else ""
        yield Row("Check", f"{stats.title(check.stat)}{dice}, need {check.need}{against}")
    if ability.when:
        yield Row("Only", wording.describe_condition(content, ability.when))
    if ability.only_on:
        yield Row("Target", "only " + wording.describe_condition(content, ability.only_on))
    if ability.helped_by:
        yield Row("Needs", f"a friend who has {content[Ability][ability.helped_by].name}")
    if ability.wind_up:
        lands = "it lands on the first enemy to step there" if ability.tripped else "it lands next turn"
        spoilt = ", unless a wound spoils it" if ability.fragile else ""
        yield Row("Wind-up", lands + spoilt, alarm=True)
    yield from _limits_of_ability(content, ability)


def _limits_of_ability(content: Content, ability: Ability) -> Iterator[Row]:
    if ability.cooldown:
        yield Row("Cool-down", counted(ability.cooldown, "turn"))
    if ability.charges:
        yield Row("Charges", f"{ability.charges} in each fight")
    if ability.spends:
        yield Row("Uses up", content[Supply][ability.spends].name)
    if ability.sudden:
        yield Row("Sudden", "it draws no reaction")


def describe_cost(ability: Ability) -> str:
    """What it costs anyone: "3 AP", or "an attack's AP +2"."""
    if not ability.plus_attack:
        return f"{ability.ap} AP"
    return f"an attack's AP {ability.ap:+}" if ability.ap else "an attack's AP"


def _describe_shape(ability: Ability) -> str:
    reach = counted(ability.range, "tile")
    if ability.least_range:
        reach = f"{ability.least_range} to {reach}"
    match ability.shape:
        case "self":
            return "oneself"
        case "target" if ability.at == "beaten":
            return f"one enemy who has broken or given up, within {reach}"
        case "target":
            return f"one {ability.at} within {reach}"
        case "line" if ability.over_cover:
            return f"a line of {counted(ability.range, 'tile')}, over low cover"
        case "line" | "cone":
            return f"a {ability.shape} of {counted(ability.range, 'tile')}"
        case "burst" if not ability.range:
            return f"{counted(ability.radius, 'tile')} all round"
        case "burst":
            area = f"a radius of {ability.radius}" if ability.radius else "one tile"
            return f"{area}, within {reach}"


def _terms_of_perk(perk: Perk) -> Iterator[Row]:
    if perk.extra_edge:
        yield Row("Edge", f"{perk.extra_edge:+}")
    for pace in sorted(set(perk.learns.values())):
        subjects = [stats.title(subject) for subject, own_pace in perk.learns.items() if own_pace == pace]
        yield Row("Familiarity", f"{pace} times as fast with {', '.join(subjects)}")


def _terms_of_status(status: Status) -> Iterator[Row]:
    if status.bleeds:
        yield Row("Each round", "1 HP is lost for each stack")
    if status.pins:
        yield Row("Next turn", "1 AP is lost for each stack")
    if status.rounds is None:
        yield Row("Lasts", "until it is cured")
    else:
        yield Row("Lasts", counted(status.rounds, "round") if status.rounds else "until the next turn")
    yield Row("Another dose", _SECOND_DOSES.get(status.stacking) or f"stacks, up to {status.most_stacks}")
    if status.cured_by:
        yield Row("Ended by", ", ".join(_CURES[cure] for cure in status.cured_by))


def _terms_of_phase(content: Content, phase: Phase) -> Iterator[Row]:
    if phase.description:
        yield Row("Expect", phase.description)
    yield Row("Begins", wording.describe_start(phase.begins))
    yield Row("Until then", "they take no stress, and will not give up")
    for effect in phase.on_begin:
        yield Row("At once", wording.describe(content, effect))
    if phase.drops:
        yield Row("Gives up", ", ".join(content[Ability][id].name for id in phase.drops))


def status_labels(world: World, person: Entity) -> list[StatusLabel]:
    """Someone's statuses, as the panel and the list of enemies show them. A boss's second phase comes first."""
    labels = _labels_of_statuses(world, person)
    if phase := holdings.phase_in_force(world, person):
        labels.insert(0, StatusLabel(phase.name, None, True))
    return labels


def _labels_of_statuses(world: World, person: Entity) -> list[StatusLabel]:
    labels = []
    for active in statuses.of(world, person):
        status = world.content[Status][active.id]
        name = f"{status.name} x{active.stacks}" if active.stacks > 1 else status.name
        if status.pins:
            name = f"{status.name} -{active.stacks} AP"
        labels.append(StatusLabel(name, active.rounds, status.helpful))
    return labels


def sections(world: World, person: Entity) -> list[Section]:
    """One section for each of someone's statuses, for each ability, and for all else of theirs that holds effects."""
    content = world.content
    found = []
    for active, label in zip(statuses.of(world, person), _labels_of_statuses(world, person), strict=True):
        title = f"{label.name}: {label.time_left}" if label.time_left else label.name
        found.append(Section(title, rows(content, content[Status][active.id])))
    for id in holdings.abilities(world, person):
        found.append(Section(content[Ability][id].name, rows(content, content[Ability][id])))
    found += _phase_sections(world, person)
    found += gear_with_parts(world, person)
    for holding in holdings.of(world, person):
        own_rows = [row for row in rows(content, holding.entry) if row.label != "Ability"]
        if own_rows and not isinstance(holding.entry, Status | Phase) and not is_part(holding.entry):
            found.append(Section(holding.name, own_rows))
    return found


def _phase_sections(world: World, person: Entity) -> Iterator[Section]:
    """A boss's second phase. Until it begins, the moves that it will bring are told with it."""
    content = world.content
    phase = holdings.second_phase(world, person)
    if phase is None:
        return
    yield Section(f"Second phase: {phase.name}", rows(content, phase))
    if not holdings.phase_in_force(world, person):
        for id in phase.abilities:
            yield Section(f"{content[Ability][id].name} (second phase)", rows(content, content[Ability][id]))

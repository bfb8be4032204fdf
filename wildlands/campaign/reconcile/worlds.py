"""Carries one stored world over to today's data: its tiles, and every id in its entities."""

from typing import TypeVar

from wildlands.campaign.places import building
from wildlands.campaign.reconcile.belongings import translate_kit
from wildlands.campaign.reconcile.translation import Translation
from wildlands.combat.character.components import Body, MeleeStance, Sheet
from wildlands.combat.ruleset import RULES
from wildlands.content.effects.abilities import Ability
from wildlands.content.effects.clouds import CloudKind
from wildlands.content.effects.statuses import Status
from wildlands.content.kinds.arts import School, Technique
from wildlands.content.kinds.gear import Loot, Supply, Weapon
from wildlands.content.kinds.growth import Perk, Ploy
from wildlands.content.kinds.maps import Fixture, Tile
from wildlands.content.kinds.people import Archetype, Physique, Template
from wildlands.content.kinds.sides import Faction
from wildlands.content.kinds.tuning import CampaignTuning, FieldTuning, SocietyTuning
from wildlands.sim.components import (
    AbilityUses,
    Actor,
    Cloud,
    Component,
    Follower,
    Fuse,
    Hero,
    Identity,
    Kit,
    Mine,
    Morale,
    PlacedFixture,
    Statuses,
    WindUp,
    Wired,
)
from wildlands.sim.snapshot import Snapshot, pack_components, unpack_components

C = TypeVar("C", bound=Component)


def translate_world(translation: Translation, snapshot: Snapshot) -> None:
    """Afterwards the snapshot names only entries that exist, apart from the templates that people came from."""
    floor = translation.content.tuning(FieldTuning).floor
    snapshot.tiles = [translation.id_or_stand_in(id, Tile) or floor for id in snapshot.tiles]
    for entity, stored in list(snapshot.entities.items()):
        components = unpack_components(stored, RULES)
        if _translate_entity(translation, components):
            snapshot.entities[entity] = pack_components(components)
        else:
            del snapshot.entities[entity]
    snapshot.setting.enemies = building.hostilities(translation.content)


def _find(components: list[Component], kind: type[C]) -> C | None:
    return next((part for part in components if isinstance(part, kind)), None)


def _translate_entity(translation: Translation, components: list[Component]) -> bool:
    """Returns False for a fixture, a cloud or a bomb whose entry is gone."""
    identity = _find(components, Identity)
    placed = _find(components, PlacedFixture)
    if identity and placed:
        return _translate_fixture(translation, identity, placed) and _rewire(translation, components, identity)
    if cloud := _find(components, Cloud):
        kind = translation.id(cloud.kind, CloudKind)
        cloud.kind = kind or cloud.kind
        return kind is not None
    if bomb := _find(components, Fuse) or _find(components, Mine):
        supply = translation.id_or_stand_in(bomb.supply, Supply)
        bomb.supply = supply or bomb.supply
        if isinstance(bomb, Mine):
            bomb.known_to = translation.ids(bomb.known_to, Faction)
        return supply is not None
    if kit := _find(components, Kit):
        translate_kit(translation, kit)
    if identity:
        _translate_person(translation, components, identity)
    return True


def _translate_fixture(translation: Translation, identity: Identity, placed: PlacedFixture) -> bool:
    id = translation.id(identity.template, Fixture)
    if id is None:
        return False
    identity.template = id
    placed.loot = translation.id(placed.loot, Loot) or translation.content[Fixture][id].loot
    return True


def _rewire(translation: Translation, components: list[Component], identity: Identity) -> bool:
    """Keeps a device only while its entry is still part of the security, and its side still exists."""
    wired = _find(components, Wired)
    if wired is None:
        return True
    side = translation.id(wired.side, Faction)
    wired.side = side or wired.side
    wired.open_to = translation.ids(wired.open_to, Faction)
    return side is not None and translation.content[Fixture][identity.template].security is not None


def _translate_person(translation: Translation, components: list[Component], identity: Identity) -> None:
    # Someone whose template is gone lives on: all that they need is in their own components.
    identity.template = translation.id(identity.template, Template) or identity.template
    in_party = any(isinstance(part, Hero | Follower) for part in components)
    for part in components:
        match part:
            case Actor():
                part.ai = translation.id_or_any(part.ai, Archetype)
                part.side = _side(translation, part, identity, in_party=in_party)
            case Body():
                part.physique = translation.id_or_any(part.physique, Physique)
            case Sheet():
                _translate_sheet(translation, part, identity.name if in_party else None)
            case MeleeStance():
                part.stances = translation.ids(part.stances, Technique)
            case Morale():
                part.heard = translation.keys(part.heard, Ploy)
    _translate_effects(translation, components)


def _translate_effects(translation: Translation, components: list[Component]) -> None:
    """A status that is gone has ended, and an ability that is gone will not land."""
    if statuses := _find(components, Statuses):
        statuses.active = [active for active in statuses.active if translation.id(active.id, Status)]
        for active in statuses.active:
            active.id = translation.id(active.id, Status) or active.id
    if uses := _find(components, AbilityUses):
        uses.cooldowns = translation.keys(uses.cooldowns, Ability)
        uses.spent = translation.keys(uses.spent, Ability)
    if wind_up := _find(components, WindUp):
        if ability := translation.id(wind_up.ability, Ability):
            wind_up.ability = ability
        else:
            components.remove(wind_up)


def _side(translation: Translation, actor: Actor, identity: Identity, *, in_party: bool) -> str:
    content = translation.content
    if in_party:
        return content.tuning(CampaignTuning).side
    if side := translation.id(actor.side, Faction):
        return side
    template = content[Template].get(identity.template)
    return template.side if template else content.tuning(SocietyTuning).bystanders


def _translate_sheet(translation: Translation, sheet: Sheet, party_member: str | None) -> None:
    """`party_member` is their name, if the player should hear of what they lose."""
    lost_perks = [id for id in sheet.perks if not translation.id(id, Perk)]
    lost_techniques = [id for id in sheet.techniques if not translation.id(id, Technique)]
    if party_member:
        for id in lost_perks:
            name = translation.name_of(id, Perk)
            translation.note(f"The game no longer has the perk {name}. {party_member} is owed another.")
        for id in lost_techniques:
            name = translation.name_of(id, Technique)
            translation.note(f"The game no longer has the technique {name}, so {party_member} has lost it.")
    sheet.picks += len(lost_perks)
    _grant_again(sheet, [translation.content[Perk][id] for id in translation.ids(sheet.perks, Perk)])
    sheet.techniques = translation.ids(sheet.techniques, Technique)
    sheet.school = translation.id(sheet.school, School)
    # This table also holds styles of close combat, which are no entries and so stay as they are.
    sheet.versus = {translation.id(key, School) or key: dice for key, dice in sheet.versus.items()}
    sheet.familiarity = _familiarity(translation, sheet.familiarity)


def _familiarity(translation: Translation, old: dict[str, int]) -> dict[str, int]:
    """It passes to a gun's stand-in."""
    new: dict[str, int] = {}
    for old_id, level in old.items():
        if id := translation.id_or_stand_in(old_id, Weapon):
            new[id] = max(level, new.get(id, 0))
    return new


def _grant_again(sheet: Sheet, perks: list[Perk]) -> None:
    """The Edge that perks add is kept on the sheet, so it is worked out anew from what they add today."""
    edge_spent = sheet.most_edge - sheet.edge
    sheet.most_edge -= sheet.perk_edge
    sheet.perks = []
    sheet.perk_edge = 0
    for perk in perks:
        sheet.grant(perk)
    sheet.edge = max(0, sheet.most_edge - edge_spent)

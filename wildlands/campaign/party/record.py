"""Keeps the count of a run: its fights and kills, what came into play, and what last hurt the hero."""

from collections.abc import Sequence
from functools import lru_cache

from wildlands.campaign.events import Levelled, Rested, Sickened
from wildlands.campaign.run import Run
from wildlands.campaign.state import Record
from wildlands.combat.character.skills import HELPING_ATTRIBUTE
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Supply, Weapon
from wildlands.sim import events
from wildlands.sim.components import Awareness, Entity, Identity
from wildlands.sim.events import ActorEvent, Attacked, Event

_STAT_OF_DEFENCE = {"blocked": "counter", "dodged": "agility"}
_STAT_OF_EVENT = {
    events.Threw: "grenades",
    events.Treated: "combat_medic",
    events.Noticed: "vision",
    events.Heard: "hearing",
}


def count_use(run: Run, stat: str) -> None:
    """Notes that a specialisation has come into play, and with it any knack that adds to its rolls."""
    used = run.campaign.record.used
    used[stat] = used.get(stat, 0) + 1
    if knack := HELPING_ATTRIBUTE.get(stat):
        used[knack] = used.get(knack, 0) + 1


def forget_this_fight(run: Run) -> None:
    """Makes the next blow the first of a new fight, as it is in another place."""
    run.campaign.record.fought = 0
    run.campaign.record.struck = []


def count_events(run: Run, happened: Sequence[Event]) -> None:
    """Adds what has just happened to the record."""
    record = run.campaign.record
    world = run.world
    party = run.party
    hero = party[0]
    # An event of being hurt does not say by what, so it is put down to the latest attack before it.
    by_the_party = False
    cause = "a mishap"
    for event in happened:
        if isinstance(event, ActorEvent) and event.actor not in world:
            continue
        _count_what_was_used(run, event, party)
        match event:
            case Attacked(actor) | events.Urged(actor) | events.Threw(actor) | events.Sprayed(actor):
                _count_blow(record, world.clock.round)
                by_the_party = actor in party
                cause = _with_article(world.get(actor, Identity))
            case events.Afflicted(_, name, culprit):
                by_the_party = culprit in party or (culprit is None and by_the_party)
                cause = name
            case events.WentOff(item):
                cause = f"a {item}"
            case events.Hurt(victim) if victim == hero:
                record.blow = cause
            case Sickened(land):
                record.blow = f"the {land}"
            case events.Hurt(victim) if by_the_party and victim not in party and victim not in record.struck:
                record.struck.append(victim)
            case events.Died(victim) | events.Fell(victim, dying=True) if victim in record.struck:
                record.struck.remove(victim)
                record.kills += 1
    _count_weapons(record, hero, happened)


def _count_weapons(record: Record, hero: Entity, happened: Sequence[Event]) -> None:
    """One act is one attack, however many blows or targets it had."""
    attacks = (event for event in happened if isinstance(event, Attacked) and event.actor == hero)
    for id in dict.fromkeys(id for attack in attacks for kind, id in attack.struck_with if kind == "weapon"):
        record.weapons[id] = record.weapons.get(id, 0) + 1


def _count_blow(record: Record, this_round: int) -> None:
    """All the blows and ploys of one visit to one place are one fight. Its rounds are those in which any was tried."""
    if not record.fought:
        record.fights += 1
    if record.fought != this_round:
        record.rounds += 1
    record.fought = this_round


def _count_ability(run: Run, use: events.UsedAbility) -> None:
    record = run.campaign.record
    if run.world.clock.fighting:
        _count_blow(record, run.world.clock.round)
    if use.actor in run.party and use.ability not in record.abilities:
        record.abilities.append(use.ability)


def _with_article(identity: Identity) -> str:
    if identity.proper:
        return identity.name
    article = "an" if identity.name[0] in "aeiou" else "a"
    return f"{article} {identity.name}"


def _count_what_was_used(run: Run, event: Event, party: list[Entity]) -> None:
    if stat := _stat_used(run, event, party):
        count_use(run, stat)
    if isinstance(event, Attacked) and event.reaction and event.actor in party:
        count_use(run, "reaction")
    if isinstance(event, events.UsedAbility):
        _count_ability(run, event)


def _stat_used(run: Run, event: Event, party: list[Entity]) -> str | None:
    """The party's specialisation that the rules rolled or read, for this to happen. Checks count their own."""
    match event:
        case Attacked(actor, weapon=name) if actor in party:
            return _stats_by_name(run.content).get(name)
        case Attacked(_, target, verb=verb, result=result) if target in party:
            was_shot_at = verb is None
            return "maneuvering" if was_shot_at else _STAT_OF_DEFENCE.get(result)
        case events.RoundBegan() if _has_escaped_a_glance(run):
            return "stealth"
        case Rested(healed=healed) if healed:
            return "recovery"
        case Levelled():
            return "comprehension"
        case ActorEvent(actor) if actor in party:
            return _stat_used_by_actor(run, event)
    return None


def _has_escaped_a_glance(run: Run) -> bool:
    hero = run.hero
    return any(hero in run.world.get(enemy, Awareness).glances for enemy in run.world.enemies_of(hero))


def _stat_used_by_actor(run: Run, event: ActorEvent) -> str | None:
    match event:
        case events.Urged(stat=stat):
            return stat
        case events.Handled(_, "plant", name):
            return _stats_by_name(run.content).get(name)
        case events.Suffered(_, "tired"):
            return "endurance"
        case events.Wavered(_, "shaken"):
            return "willpower"
        case events.Noticed(behind=True) | events.FoundMine():
            return "awareness"
    return _STAT_OF_EVENT.get(type(event))


@lru_cache(maxsize=4)
def _stats_by_name(content: Content) -> dict[str, str]:
    """The specialisation behind each weapon, charge and unarmed technique. Events give only their names."""
    stats = {}
    for technique in content[Technique].values():
        if technique.attack not in (None, "weapon"):
            usual_stat = "grappling" if technique.attack == "grapple" else "striking"
            stats[technique.name] = technique.stat or usual_stat
    for supply in content[Supply].values():
        if supply.use in ("mine", "charge"):
            stats[supply.name] = "explosives"
    for weapon in content[Weapon].values():
        stats[weapon.name] = weapon.stat
    return stats

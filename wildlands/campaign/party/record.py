"""Keeps the count of a run: its fights and kills, what came into play, and what last hurt the hero."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from wildlands.campaign import events as news
from wildlands.campaign.run import Run
from wildlands.combat.character.skills import KNACKS
from wildlands.content.catalog import Content
from wildlands.content.kinds.arts import Technique
from wildlands.content.kinds.gear import Supply, Weapon
from wildlands.sim import events
from wildlands.sim.components import Awareness, Entity, Identity
from wildlands.sim.events import Attacked, Event

_DEFENCES = {"blocked": "counter", "dodged": "agility"}


def use(run: Run, stat: str) -> None:
    used = run.campaign.record.used
    for each in filter(None, (stat, KNACKS.get(stat))):
        used[each] = used.get(each, 0) + 1


def begin_anew(run: Run) -> None:
    """In another place."""
    run.campaign.record.fought, run.campaign.record.struck = 0, []


def keep(run: Run, happened: Sequence[Event]) -> None:
    """All the blows and ploys of one visit to one place are one fight. Its rounds are those in which any was tried."""
    record, world, party, hero = run.campaign.record, run.world, run.party, run.hero
    ours, cause = False, ""
    for event in happened:
        if isinstance(event, events.ActorEvent) and event.actor not in world:
            continue
        for stat in _brought_into_play(run, event, party):
            use(run, stat)
        match event:
            case Attacked(actor) | events.Urged(actor) | events.Threw(actor) | events.Sprayed(actor):
                record.fights += not record.fought
                record.rounds += record.fought != world.clock.round
                record.fought, ours = world.clock.round, actor in party
                who = world.get(actor, Identity)
                cause = who.name if who.proper else f"{'an' if who.name[0] in 'aeiou' else 'a'} {who.name}"
            case events.WentOff(item):
                cause = f"a {item}"
            case events.Hurt(victim) if victim == hero:
                record.blow = cause or "a mishap"
            case news.Sickened(land):
                record.blow = f"the {land}"
            case events.Hurt(victim) if ours and victim not in (*party, *record.struck):
                record.struck.append(victim)
            case events.Died(victim) | events.Fell(victim, True) if victim in record.struck:
                record.struck.remove(victim)
                record.kills += 1


@lru_cache(maxsize=4)
def _stats_by_name(content: Content) -> dict[str, str]:
    unarmed = (move for move in content[Technique].values() if move.attack not in (None, "weapon"))
    techniques = {move.name: move.stat or ("grappling" if move.attack == "grapple" else "striking") for move in unarmed}
    charges = {supply.name: "explosives" for supply in content[Supply].values() if supply.use in ("mine", "charge")}
    return techniques | charges | {weapon.name: weapon.stat for weapon in content[Weapon].values()}


def _brought_into_play(run: Run, event: Event, party: list[Entity]) -> Iterator[str]:
    """The party's specialisations that the rules rolled or read, for this to happen. Checks count their own."""
    match event:
        case Attacked(actor, weapon=name, reaction=reaction) if actor in party:
            yield from filter(None, (_stats_by_name(run.content).get(name), "reaction" * reaction))
        case Attacked(_, target, verb=verb, result=result) if target in party:
            yield from filter(None, ["maneuvering" if verb is None else _DEFENCES.get(result)])
        case events.RoundBegan():
            glances = (run.world.get(enemy, Awareness).glances for enemy in run.world.enemies_of(run.hero))
            yield from ["stealth"] * any(run.hero in failed for failed in glances)
        case news.Rested(healed=healed) if healed:
            yield "recovery"
        case news.Levelled():
            yield "comprehension"
        case events.ActorEvent(actor) if actor in party:
            yield from filter(None, [_stat_behind(run, event)])


def _stat_behind(run: Run, deed: events.ActorEvent) -> str | None:
    match deed:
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
    rolled = {
        events.Threw: "grenades",
        events.Treated: "combat_medic",
        events.Noticed: "vision",
        events.Heard: "hearing",
    }
    return rolled.get(type(deed))

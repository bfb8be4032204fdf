"""Those who have given up. One choice settles all of a side, and the one who spoke for them is remembered."""

from functools import lru_cache

from wildlands.campaign.party import companions, goods
from wildlands.campaign.places import building, naming, possessions
from wildlands.campaign.places.people import is_person
from wildlands.campaign.run import Run
from wildlands.campaign.state import FormerPrisoner
from wildlands.content.catalog import Content
from wildlands.content.kinds.roadside import Parting, PrisonerTuning
from wildlands.content.kinds.script import Settlement
from wildlands.content.kinds.story import Talk
from wildlands.core.dice import Dice
from wildlands.core.grammar import counted
from wildlands.sim import kit as kits
from wildlands.sim.components import Actor, Entity, Identity, Kit, Visitor
from wildlands.sim.ruleset import Refused
from wildlands.sim.systems import gear

_PARTINGS: dict[Settlement, Parting] = {"free": "freed", "ransom": "ransomed", "hand_over": "handed_over"}


@lru_cache(maxsize=4)
def _speakers(content: Content) -> set[str]:
    return {key for talk in content[Talk].values() for key in talk.who}


def is_prisoner(run: Run, person: Entity) -> bool:
    """Whether someone has given up, and is the party's to settle. Anyone with a name or a talk is the story's."""
    world = run.world
    actor = world.find(person, Actor)
    if actor is None or actor.state != "yielded" or actor.side == run.society.outlaws:
        return False
    has_a_story = world.get(person, Identity).proper or run.id_of(person) in _speakers(run.content)
    return not has_a_story and world.hostile(person, run.hero) and is_person(world, person)


def held(run: Run) -> list[Entity]:
    """Every prisoner on this map."""
    yielded = [person for person, actor in run.world.each(Actor) if actor.state == "yielded"]
    return [person for person in yielded if is_prisoner(run, person)]


def _side(run: Run, person: Entity) -> str:
    return run.world.get(person, Actor).side


def _group(run: Run, speaker: Entity) -> list[Entity]:
    """The prisoners whom one of them speaks for."""
    return [person for person in held(run) if _side(run, person) == _side(run, speaker)]


def name_of(run: Run, prisoner: Entity) -> str:
    """The name that a prisoner gives. It is always the same."""
    dice = Dice(run.campaign.seed, "prisoner", run.campaign.floor_id, prisoner)
    return naming.draw(run.content, _side(run, prisoner), dice)


def roll_call(run: Run, speaker: Entity) -> str:
    """Names a group of prisoners, as in "Lim Wei the bandit and 2 others"."""
    first = f"{name_of(run, speaker)} the {run.name_of(speaker)}"
    others = len(_group(run, speaker)) - 1
    return f"{first} and {counted(others, 'other')}" if others else first


def payment(run: Run, speaker: Entity, settlement: Settlement) -> int:
    """The money that settling a group in this way would bring."""
    tuning = run.content.tuning(PrisonerTuning)
    for_each = {"ransom": tuning.ransom.get(_side(run, speaker), 0), "hand_over": tuning.bounty}
    return for_each.get(settlement, 0) * len(_group(run, speaker))


def is_open(run: Run, speaker: Entity, settlement: Settlement) -> bool:
    """Whether a way of dealing with a group is worth offering. They are questioned once, and some have no price."""
    if not is_prisoner(run, speaker):
        return False
    if settlement == "question":
        return (run.campaign.floor_id, speaker) not in run.campaign.roadside.questioned
    return settlement != "ransom" or payment(run, speaker, settlement) > 0


def require_possible(run: Run, settlement: Settlement | None) -> None:
    """Raises `Refused` if the party has no room for another recruit."""
    recruit = run.campaign.roadside.recruit
    if settlement == "recruit" and recruit:
        raise Refused(f"You have {recruit.name} to watch already.")


def settle(run: Run, speaker: Entity, settlement: Settlement) -> None:
    """Does with a prisoner, or with all whom they speak for, what the player has chosen."""
    roadside = run.campaign.roadside
    group = _group(run, speaker)
    if settlement == "question":
        roadside.questioned += [(run.campaign.floor_id, person) for person in group]
    elif settlement == "recruit":
        _recruit(run, speaker)
    elif settlement == "bolt":
        roadside.spared.append(_remembered(run, speaker, "left"))
        possessions.send_away(run.world, speaker)
    else:
        goods.exchange(run, take={}, give={run.society.money: payment(run, speaker, settlement)})
        roadside.spared.append(_remembered(run, speaker, _PARTINGS[settlement]))
        for person in group:
            _send_off_empty_handed(run, person)


def _remembered(run: Run, person: Entity, how: Parting) -> FormerPrisoner:
    place = run.inside.name if run.inside else run.nearest_town.name
    return FormerPrisoner(name_of(run, person), _side(run, person), place, how, run.campaign.day)


def _send_off_empty_handed(run: Run, person: Entity) -> None:
    """Their gear stays, so that nobody has to search them first."""
    world = run.world
    kit = world.get(person, Kit)
    for item in list(kit.items):
        if not kits.is_natural(run.content, item):
            kits.add(gear.heap_at(world, world.where(person)), kits.remove(kit, item))
    possessions.send_away(world, person)


def _recruit(run: Run, person: Entity) -> None:
    world = run.world
    recruit = _remembered(run, person, "recruited")
    recruit.day += run.content.tuning(PrisonerTuning).service_days
    run.campaign.roadside.recruit = recruit
    identity = world.get(person, Identity)
    identity.name = recruit.name
    identity.proper = True
    identity.template = ""  # Their fate is not that of everyone of their kind.
    world.detach(person, Visitor)
    world.move(person, building.room_at(world, world.where(person), 1)[0])  # Someone may be standing over them.
    world.get(person, Actor).stance = "standing"
    companions.join(run, person)
    del run.campaign.story.fates[identity.template]


def discharge_recruit(run: Run) -> None:
    """Lets a recruit go once their time is served and the party is on the road. One who is lost is forgotten."""
    roadside = run.campaign.roadside
    recruit = roadside.recruit
    if recruit is None:
        return
    follower = next((person for person in run.followers if run.name_of(person) == recruit.name), None)
    if follower is None:
        roadside.recruit = None
    elif run.campaign.day >= recruit.day and run.campaign.location.travelling:
        roadside.recruit = None
        roadside.spared.append(recruit)
        companions.leave(run, follower)
        run.world.get(follower, Actor).state = "gone"


def leave_behind(run: Run) -> None:
    """Remembers one of those whom the party walks away from."""
    roadside = run.campaign.roadside
    roadside.questioned.clear()
    if unsettled := held(run):
        roadside.spared.append(_remembered(run, unsettled[0], "left"))

"""The story's effects on people: joining, leaving, vanishing, making a truce and being provoked."""

from wildlands.campaign.party import companions
from wildlands.campaign.places import possessions
from wildlands.campaign.places.people import calm_down, people_named
from wildlands.campaign.run import Run
from wildlands.content.kinds.script import THEM, WATCH, StoryEffects
from wildlands.content.kinds.sides import Faction
from wildlands.sim.components import Actor, Entity
from wildlands.sim.systems import detection, dying, grapples


def apply(run: Run, effects: StoryEffects, speaker: Entity | None) -> None:
    """Carries out those of the effects that move people from one side to another, or off the map."""
    for person in people_named(run, effects.join, speaker):
        companions.join(run, person)
    for person in people_named(run, effects.leave, speaker):
        companions.leave(run, person)
    _vanish(run, effects.vanish, speaker)
    for person in people_named(run, effects.truce, speaker):
        if person not in run.party:
            _make_truce(run, person)
    for person in people_named(run, effects.provoke, speaker):
        if run.world.is_up(person):
            _provoke(run, person)
    _send_word_to_other_floors(run, effects)


def _send_word_to_other_floors(run: Run, effects: StoryEffects) -> None:
    place = run.campaign.generated
    notes = run.campaign.floor_notes
    if place and notes:
        place.news += [("vanish", name) for name in effects.vanish]
        place.news += [("truce", name) for name in effects.truce]
        place.news += [("provoke", name) for name in effects.provoke]
        notes.news_heard = len(place.news)


def catch_up(run: Run) -> None:
    """Has the people of the floor that the party has just entered act on what passed on the others."""
    place = run.campaign.generated
    notes = run.campaign.floor_notes
    if place is None or notes is None:
        return
    for verb, name in place.news[notes.news_heard :]:
        for person in people_named(run, (name,), speaker=None):
            if person in run.party:
                continue
            if verb == "vanish":
                possessions.send_away(run.world, person)
            elif verb == "truce":
                _make_truce(run, person)
            elif not run.world.hostile(person, run.hero):
                run.world.get(person, Actor).side = run.society.outlaws
                mark_as_not_cleared(run)
    notes.news_heard = len(place.news)


def has_room_for(run: Run, effects: StoryEffects, speaker: Entity) -> bool:
    """Whether the party could take in every companion whom these effects would have join."""
    named = people_named(run, effects.join, speaker)
    joining = [person for person in named if companions.is_companion(run, person) and person not in run.party]
    if not joining:
        return True
    return len(companions.companions(run)) + len(joining) <= run.society.most_companions


def mark_as_not_cleared(run: Run) -> None:
    """Notes that the place which the party is in has enemies again."""
    if notes := run.campaign.floor_notes:
        notes.cleared = False
    cleared = run.campaign.places.cleared
    if run.inside and run.inside.id in cleared:
        cleared.remove(run.inside.id)


def _vanish(run: Run, names: tuple[str, ...], speaker: Entity | None) -> None:
    # Someone who is named by their template is gone wherever they are, but the dead and the beaten stay so.
    fates = run.campaign.story.fates
    for name in names:
        is_template = name not in (THEM, WATCH) and name not in run.content[Faction]
        if is_template and fates.get(name) in (None, "moved"):
            fates[name] = "gone"

    for person in people_named(run, names, speaker):
        if run.campaign.war.is_facing(person):
            fates[run.id_of(person)] = "gone"  # A rival is gone for good, beaten first or not.
        companions.leave(run, person)
        dying.knock_out(run.world, person, "gone")


def _make_truce(run: Run, person: Entity) -> None:
    grapples.let_go(run.world, person)
    run.world.get(person, Actor).side = run.society.bystanders
    calm_down(run.world, person)


def _provoke(run: Run, person: Entity) -> None:
    """They know where all of the party are. The party knows of them only if it can see them."""
    world = run.world
    companions.leave(run, person)
    if not world.hostile(person, run.hero):
        world.get(person, Actor).side = run.society.outlaws
    for member in run.party:
        if world.is_up(member):
            detection.brief(world, person, member)
            if detection.in_view(world, member, person, world.where(person)):
                detection.brief(world, member, person)
    mark_as_not_cleared(run)

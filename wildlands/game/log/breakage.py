"""Lines about things that are shot at, worn and broken."""

from collections.abc import Iterator, Sequence

from wildlands.content.kinds.maps import Tile
from wildlands.core.grammar import is_plural
from wildlands.game.log.lines import Line, sentence
from wildlands.game.log.wording import Wording
from wildlands.sim.components import Entity
from wildlands.sim.events import AttackedTile, Broke, Wore
from wildlands.sim.obstacles import penetration
from wildlands.sim.rows import percent
from wildlands.sim.world import World


def attack_line(world: World, words: Wording, attack: AttackedTile) -> Line:
    """Tells of a shot, a blow or a kick. Whether a blind shot was well placed is not for the shooter to know."""
    actor = attack.actor
    if attack.tile is None:
        where = "" if words.is_ours(actor) else words.whereabouts(attack.point)
        return Line(words.does(actor, "fire", f"blind, at a guess: the shot is aimed {where}" if where else "blind"))
    thing = f"the {world.content[Tile][attack.tile].name}"
    if attack.manner == "blow":
        return Line(words.does(actor, "strike", thing))
    odds = f"({percent(attack.chance)})"
    if attack.manner == "kick":
        return Line(words.does(actor, "kick", thing, odds if attack.passed else f"{odds}, and it holds"))
    if attack.passed:
        return Line(words.does(actor, "shoot", thing, odds))
    return Line(words.does(actor, "shoot", f"at {thing} {odds}, and", words.verb(actor, "miss")))


def damage_lines(world: World, party: Sequence[Entity], event: Wore | Broke) -> Iterator[Line]:
    """Tells of a tile in the party's sight. What explodes, burns or is merely flattened has no line here."""
    tile = world.content[Tile][event.tile]
    is_seen = not party or any(penetration.in_sight(world, world.where(member), event.point) for member in party)
    if not is_seen or not tile.durability or tile.blast_radius:
        return
    many = is_plural(tile.name)
    if isinstance(event, Wore):
        yield Line(sentence("the", tile.name, "are" if many else "is", event.stage), "faint")
    elif tile.light:
        yield Line(sentence("the", tile.name, "shatter, and go out" if many else "shatters, and goes out"), "notice")
    else:
        yield Line(sentence("the", tile.name, "give way" if many else "gives way"), "notice")

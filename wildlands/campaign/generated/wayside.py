"""The generated places that the party comes upon by the way: robbers' lairs, and what stands among ruins."""

from wildlands.campaign.generated import delves
from wildlands.campaign.run import Run
from wildlands.campaign.state import GeneratedPlace, Lair, wilds_id
from wildlands.content.kinds.generated.delves import DelveTuning, named_by
from wildlands.core.dice import Dice
from wildlands.core.grammar import capital

_LEVEL_OF_EVERY_POST = 20  # A lair is laid out for so large a garrison that each of its band has a post.
_CELLS_PER_LEVEL = 3


def is_built_on(run: Run) -> bool:
    """Whether the party's cell of the wilds holds a generated place. Nothing is met there by chance."""
    return wilds_id(run.campaign.location.cell) in run.campaign.places.generated


def _is_untouched(run: Run) -> bool:
    return run.place is None and not is_built_on(run) and run.campaign.place_id not in run.campaign.places.stored


def build_lair(run: Run, lair: Lair) -> None:
    """Gives a lair a place of its own, before it is entered. On ground that the party knows, it is only a camp."""
    generators = named_by(run.content, run.content.tuning(DelveTuning).lairs)
    if generators and not lair.met and _is_untouched(run):
        generator = Dice(run.campaign.seed, "lair", lair.cell).pick(generators)
        name = f"{lair.chief}'s {generator.name}"
        place = GeneratedPlace(name, generator.id, _LEVEL_OF_EVERY_POST, count=1, band=lair.band)
        run.campaign.places.generated[wilds_id(lair.cell)] = place


def find_ruin(run: Run) -> None:
    """Decides whether a cell that is about to be entered for the first time holds a ruin, and who has moved in."""
    cell = run.campaign.location.cell
    tuning = run.content.tuning(DelveTuning)
    generators = named_by(run.content, tuning.ruins.get(run.region.land(cell).id, ()))
    dice = Dice(run.campaign.seed, "ruin", cell)
    level = 1 + run.remoteness(cell) // _CELLS_PER_LEVEL
    generators = [generator for generator in generators if delves.foes_for(run.content, generator, level)]
    if generators and _is_untouched(run) and dice.chance(tuning.ruin_chance):
        generator = dice.pick(generators)
        garrison = dice.weighted(delves.foes_for(run.content, generator, level))
        place = GeneratedPlace(capital(generator.name), generator.id, level, 1, garrison, strength=tuning.strength)
        run.campaign.places.generated[wilds_id(cell)] = place

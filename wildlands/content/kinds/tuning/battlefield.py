"""The numbers that hold on every map: noticing, morale and the AI."""

from typing import Annotated, ClassVar

from wildlands.content.fields import Amount, Chance, Count, Positive, Shift, Small, Tuning, ref
from wildlands.content.kinds.maps import TileId


class FieldTuning(Tuning):
    """Time, noticing and noise, on every map."""

    section: ClassVar[str] = "field"

    floor: TileId
    """The tile under a person who is drawn with no plain floor beside them."""
    rubble: TileId
    """What a destroyed solid tile leaves, unless it names a `wreck`."""
    round_seconds: Positive
    """How long a round lasts. Unit: seconds."""
    round_points: Positive
    """Out of a fight, a round passes each time that the player has spent this much. Unit: AP."""
    plain_view: Count
    """Someone standing in the open, lit, in front and this near is always noticed. Unit: tiles."""
    tiles_per_die: Positive
    """An observer loses a die for each this much distance. Unit: tiles."""
    front_dice: Shift
    """Is added to an observer's roll, for someone in front of them. Unit: dice."""
    flank_dice: Shift
    """Is added to an observer's roll, for someone beside them. Unit: dice."""
    rear_dice: Shift
    """Is added to an observer's roll, for someone behind them. Unit: dice."""
    wary_dice: Shift
    """Is added to the roll of an observer who is suspicious, searching or alert. Unit: dice."""
    stance_dice: tuple[Shift, Shift, Shift]
    """Is added to an observer's roll, for someone `[standing, crouched, prone]`. Unit: dice."""
    tracking_rounds: Small
    """An enemy who comes back into sight this soon is seen with no roll. Unit: rounds."""
    memory_rounds: Positive
    """How long the AI hunts for an enemy that it has lost. Unit: rounds."""
    uneasy_rounds: Small
    """How long the AI stays suspicious afterwards. Unit: rounds."""
    shout: Count
    """How far a warning to friends, a hail or a ploy carries. Unit: tiles."""
    sound_blur: Positive
    """The mark of a sound may be one tile out for each this much distance. Unit: tiles."""
    suspicion: Chance
    """An observer who misses someone at a chance this good still grows suspicious."""
    body_view: Count
    """A fallen friend is found from this far. Unit: tiles."""
    near: Count
    """This near, anyone who is standing can be heard moving. Unit: tiles."""
    near_dice: Shift
    """Is added to an observer's roll, for someone who can be heard so. Unit: dice."""
    dusk_dice: Shift
    """Is added to an observer's roll, for someone unlit at dusk. Unit: dice."""
    dark_dice: Shift
    """Is added to an observer's roll, for someone unlit at night. Unit: dice."""
    dark_view: Count
    """At night, someone unlit cannot be seen beyond this plus the observer's Vision. Unit: tiles."""
    rain_dice: Shift
    """Is added to an observer's roll in rain. Unit: dice."""
    rain_noise: Chance
    """The share of its usual distance that a sound carries in rain."""
    sleep_dice: Shift
    """Is added to a sleeper's Hearing. Unit: dice."""
    door_noise: Count
    """How far the sound of a door carries. Unit: tiles."""
    shout_noise: Count
    """How far the sound of a shout or a ploy carries, to anyone. Unit: tiles."""
    drop_ap: Small
    """Is added to the cost of a step off a ledge. Unit: AP."""
    drop_detour: Small
    """A route goes this much further round by a ladder, sooner than take a drop. Unit: AP."""
    doctrine: Annotated[str, ref("doctrine")]
    """How a side fights together, if neither its faction nor its leader's `ai` says."""
    leader_from: Positive
    """Someone with this much authority is missed as a leader. Authority is Motivation, and 3 more for having Edge."""
    least_reaction: Chance
    """Nobody outside the player's party spends held AP on a worse chance to hit than this."""
    party_reaction: Chance
    """The same for each of the player's party, until the player sets a threshold for them."""


class MoraleTuning(Tuning):
    """Stress and breaking. Each shock adds its stress, less the successes of a Willpower roll."""

    section: ClassVar[str] = "morale"

    stress_per_die: Positive
    """Attacks lose a die for each this much, and 5 dice at most. Unit: stress."""
    breaks_at: Positive
    """The AI's fighters break at this much. Unit: stress."""
    rallies_at: Count
    """The broken rally once they are down to this much. Unit: stress."""
    recovery: Count
    """What is shed each round. It is twice as much with no enemy in view. Unit: stress."""
    shot_at: Count
    """The shock of being shot at. Unit: stress."""
    flanked: Count
    """The shock of being shot at from one side, with good cover only on another. Unit: stress."""
    wounded: Count
    """The shock of being wounded. Unit: stress."""
    friend_down: Count
    """The shock when a friend falls, flees or gives up. Unit: stress."""
    beaten: Count
    """The shock of each round in which half their side is out, and they know of no fewer enemies. Unit: stress."""
    suppressed: Count
    """The shock of suppressing fire, before cover is taken off. Unit: stress."""


class AiTuning(Tuning):
    """What things are worth to the AI. An `ai` entry multiplies these by its own weights."""

    section: ClassVar[str] = "ai"

    next_turn: Amount
    """The worth of a shot that must wait for the next turn, as a share of one now."""
    approach: Amount
    """The worth of coming one AP nearer, when there is no good shot."""
    impatience: Amount
    """How fast caution fades with each turn that brings no attack."""
    step: Amount
    """The worth of an AP that is not spent on walking."""
    least_harm: Chance
    """An attack that is worth less than this is not made."""
    wander_chance: Chance
    """The chance that an idler sets off on a stroll, for each AP that they have."""
    hold: Amount
    """The worth of a shot held for an enemy who may show themselves, as a share of one now."""
    flank: Amount
    """The worth of coming one AP nearer to an enemy's flank."""
    still_there: Chance
    """The chance that an enemy who has just been seen or heard behind a wall is still on that tile."""
    dug_in_rounds: Positive
    """An enemy who keeps to one piece of good cover for this long has it shot away. Unit: rounds."""
    beside_a_drum: Amount
    """The cost of standing in the blast of something that an enemy could shoot."""
    errand: Amount
    """The worth of coming one AP nearer to an objective or a wounded friend."""
    dose: Amount
    """The worth of keeping a dose for later."""
    dodges: Chance
    """The chance that someone who is free to move is taken to leave the tiles of a wind-up."""
    interrupting: Amount
    """The worth of keeping an enemy's wind-up from landing."""

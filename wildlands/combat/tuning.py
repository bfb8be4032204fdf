"""STEN's tunable numbers. Their values are in data/rules/sten.toml and data/rules/melee.toml."""

from typing import Annotated, ClassVar

from wildlands.content.effects.circumstances import StatusId
from wildlands.content.effects.effect import Points
from wildlands.content.fields import (
    Amount,
    Chance,
    Count,
    Fields,
    Need,
    Positive,
    Shift,
    Small,
    Specialisation,
    Tuning,
    Weight,
    ref,
)
from wildlands.content.kinds.arts import Hold, TechniqueId


class Costs(Fields):
    """What each act costs under STEN."""

    step: tuple[Positive, Positive, Positive]
    """A step, when `[standing, crouched, prone]`. The tile's `slow` is added. Unit: AP."""
    door: Positive
    """Opening or closing a door. Unit: AP."""
    stance: Positive
    """Changing stance, except from prone. Unit: AP."""
    rise: Positive
    """Getting up from prone. Unit: AP."""
    reload: Positive
    """Reloading a gun that has no `reload_ap`. Unit: AP."""
    wield: Positive
    """Changing weapons. Unit: AP."""
    wear: Positive
    """Putting armour on or taking it off. A repair costs the same. Unit: AP."""
    take: Positive
    """Picking something up. Unit: AP."""
    drop: Positive
    """Dropping something. Unit: AP."""
    aid: Positive
    """Giving first aid. Unit: AP."""
    held: Small
    """What is lost, besides the step, by failing to break away from an enemy. Unit: AP."""
    aim: Positive
    """Each aim. Unit: AP."""
    melee: Positive
    """A blow with a hand weapon that has no `ap`. Unit: AP."""
    sidearm: Positive
    """A shot with a sidearm that has no `ap`. Unit: AP."""
    long_gun: Positive
    """A shot with any other gun that has no `ap`. Unit: AP."""
    single: Small
    """Is added to the gun's own cost, for a single shot. Unit: AP."""
    double: Small
    """Is added to the gun's own cost, for a double tap. Unit: AP."""
    burst: Small
    """Is added to the gun's own cost, for a burst. Unit: AP."""
    auto: Small
    """Is added to the gun's own cost, for full auto. Unit: AP."""
    kick: Positive
    """Kicking a door. Unit: AP."""
    suppress: Positive
    """Suppressing fire. Unit: AP."""
    set_up: Positive
    """Setting up a gun that has a `brace`. Unit: AP."""
    watch: Small
    """Beginning to watch an arc. Unit: AP."""
    throw: Positive
    """Throwing a grenade. Unit: AP."""
    hurl: Positive
    """Throwing a knife or a spear. Unit: AP."""
    plant: Positive
    """Setting a mine or a charge. Unit: AP."""


class StenTuning(Tuning):
    """The campaign's own rules: turns, shots, explosives, load, wounds and healing."""

    section: ClassVar[str] = "sten"

    ap: Costs
    """What each act costs."""
    base_ap: Positive
    """What a turn has, before Agility, wounds and load. Unit: AP."""
    agility_per_ap: Positive
    """A turn has 1 AP more for each this much Agility. Unit: levels."""
    wounds_per_ap: Positive
    """A turn has 1 AP less for each this many, summed over the torso and the legs. Unit: wound levels."""
    least_ap: Positive
    """Wounds and load never bring a turn below this. Unit: AP."""
    contest_dice: Small
    """Is added to both sides of a check to notice someone, or to react. Unit: dice."""

    most_aim: Small
    """How many times a shot can be aimed. Each aim adds a die."""
    concentration_per_aim: Positive
    """Each this much Concentration makes one of a shot's aims cost 1 AP less. Unit: levels."""
    levels_per_knack: Positive
    """Each this much Concentration adds a die to careful work. Each this much Coordination adds one to deft work. Unit:
    levels.
    """
    coordination_per_wield: Positive
    """Changing weapons costs 1 AP less for each this much Coordination. Unit: levels."""
    prone_beyond: Count
    """Against a shot from this near, lying prone counts as crouching. Unit: tiles."""
    limb_need: Small
    """Is added to the need of a shot that calls a limb. Unit: successes."""
    head_need: Small
    """Is added to the need of a shot that calls the head. Unit: successes."""
    head_lands: Chance
    """The share of passes at the head that land, if the target is aware."""
    cover_stops_standing: Chance
    """The share of passes that good cover stops, for someone standing."""
    cover_stops_low: Chance
    """The share of passes that good cover stops, for someone crouched or prone."""
    shot_noise: Count
    """How far a shot or a blast is heard. Unit: tiles."""
    quiet_noise: Count
    """How far a suppressed shot is heard. Unit: tiles."""
    dark_dice: Shift
    """Is added to a shot at someone unlit at night. Unit: dice."""
    high_ground_dice: Shift
    """Is added to a shot from a level above its target. Unit: dice."""
    steady_steps: Small
    """Someone who has taken more steps than this in a turn fires on the run."""
    running_lands: Chance
    """The share of passes that land, for a shot on the run at someone who has not been ranged in."""
    snap_dice: Shift
    """Is added to a reaction shot by someone who is not watching an arc. Unit: dice."""
    ranging_dice: Small
    """Is added to a shot for each round that its target has stayed on a spot under fire. Unit: dice."""
    most_ranging_rounds: Small
    """No more rounds than this count toward `ranging_dice`. Unit: rounds."""
    ranked_stats: tuple[Specialisation, ...]
    """What each `rank` of a character raises, besides the stat of their weapon."""
    drop_need: Need
    """What Agility must roll, to land unhurt from a drop. Unit: successes."""
    drop_harm: Points
    """What a bad landing takes from the torso. Unit: HP."""
    fall_harm: Points
    """What being pushed off a ledge takes from the torso. Unit: HP."""
    armor_per_swim_strain: Positive
    """Each tile that is swum adds a point of strain for each this much worn armour. Unit: kilograms."""
    shove: Annotated[str, ref("ability")]
    """The ability that everyone has, to push a neighbour."""
    scope_beyond: Count
    """A scope adds its dice to an aimed shot that is further than this. Unit: tiles."""
    strength_per_recoil: Positive
    """Each this much Strength cancels a die of recoil. Unit: levels."""
    sweep: Count
    """Full auto can be shared among targets this near to the first. Unit: tiles."""
    part_weights: tuple[Weight, Weight, Weight, Weight, Weight, Weight]
    """How likely a random hit is to find the `[head, torso, left hand, right hand, left leg, right leg]`."""
    stray: tuple[Chance, Chance, Chance]
    """The chance that a passing round hits someone `[standing, crouched, prone]`."""
    suppress_rounds: Positive
    """What suppressing fire uses up. Unit: rounds of ammunition."""
    suppress_radius: Small
    """Suppressing fire pins everyone this near to where it is aimed. Unit: tiles."""
    blind_dice: Shift
    """Is added to a shot at a tile where someone may be, unseen. Unit: dice."""
    blind_need: Small
    """Is added to the need of such a shot. Unit: successes."""
    blow_wear: Small
    """The wear of a blow or a failed kick, before the DL of Strength and of the weapon."""
    blow_noise: Count
    """How far the sound of a blow on a thing carries. Unit: tiles."""
    kick_dice: Shift
    """Is added to Strength, to kick a door in. Unit: dice."""
    kick_need: Positive
    """What kicking in a shut door needs. Unit: successes."""
    barred_need: Positive
    """What kicking in a barred door needs. Unit: successes."""
    kick_noise: Count
    """How far the sound of a kick carries. Unit: tiles."""
    pinned_ap: Small
    """What someone suppressed loses from their next turn. Unit: AP."""

    gun_wear: Chance
    """The condition that a gun loses to each round. The gun's `wear` and the load's multiply it."""
    jams_below: Small
    """A gun can jam once its condition is below this."""
    jam_chance: Chance
    """The chance that an attack jams, for each point of condition below `jams_below`."""
    repair_need: Positive
    """What a repair needs. Armour needs 1 more. Unit: successes."""
    familiarity: tuple[Positive, Positive, Positive]
    """The attacks in real fights that earn the `[first, second, third]` point of familiarity."""

    throw_range: Positive
    """How far a grenade can be thrown. Half of Strength is added. Unit: tiles."""
    throw_dice: Shift
    """Is added to checks of Grenades and of Explosives. Unit: dice."""
    bounce: Small
    """How far a bomb with a fuse can be made to roll on, round a corner. Unit: tiles."""
    tiles_per_throw_need: Positive
    """A throw needs 1 success more for each this much distance. Unit: tiles."""
    blast_shock: Small
    """The shock of being caught in a blast. Unit: stress."""
    mine_view: Small
    """Anyone who comes this near to an enemy's mine has one check to spot it. Unit: tiles."""
    mine_need: Positive
    """What Awareness needs, to spot a mine. Unit: successes."""

    carry: Count
    """What anyone can carry unslowed, before Strength. Unit: kg."""
    carry_per_strength: Count
    """What each level of Strength adds to that. Unit: kg."""
    kilograms_per_ap: Positive
    """A turn has 1 AP less for each this much over the limit. Unit: kg."""
    sprint_ap: Small
    """What a sprint adds to a turn. Unit: AP."""
    sprint_strain: Small
    """How much a sprint tires. An overload adds to it. Unit: strain."""
    strain_per_fatigue: Positive
    """This plus Endurance makes one die of fatigue. Unit: strain."""
    too_tired: Positive
    """Nobody can sprint, or use a technique that has `strain`, with this much fatigue. Unit: dice."""

    dying_rounds: Small
    """How long the dying last without aid. Unit: rounds."""
    overkill: Amount
    """Someone dies at once if their head or torso goes this share of its HP below 0."""
    faint_dice: Shift
    """Is added to Willpower, against passing out. Unit: dice."""
    faint_need: tuple[Positive, Positive]
    """What that check needs, when the head or torso is `[heavily wounded, critical]`. Unit: successes."""
    bleeds_from: Chance
    """A penetrating hit bleeds if it takes this share of the part's HP."""
    bleed: Positive
    """What each such hit bleeds. Unit: HP a round."""
    stagger_ap: Small
    """What someone staggered loses from their next turn. Unit: AP."""
    floored_dice: Shift
    """Is added to the Agility of someone knocked flat, until they rise. Unit: dice."""
    flesh_wound: Chance
    """The share of a part's HP that a hit still takes when Edge turns it."""

    aid_need: Positive
    """What first aid needs. Unit: successes."""
    dying_aid_need: Positive
    """What first aid for the dying needs. Unit: successes."""
    rest_heals: Amount
    """What rest heals in every part. Unit: HP an hour."""
    recovery_heals: Amount
    """What each level of Recovery adds to that. Unit: HP an hour."""
    doctor_heals: Amount
    """What each level of a doctor adds to that. Unit: HP an hour."""
    surgery_need: Positive
    """What surgery needs, to restore a disabled part. Unit: successes."""
    clot_rounds: Small
    """How long a wound bleeds if the party sets off without binding it. Unit: rounds."""
    bleeding_status: StatusId
    """The status that a deep wound or a cut gives. It has a stack for each HP that is lost in a round."""
    pinned_status: StatusId
    """The status that suppressing fire or a threat gives. It has a stack for each AP that is lost."""
    dazed_status: StatusId
    """The status that a blast or a blow to the head gives. It has a stack for each AP that is lost."""
    staggered_status: StatusId
    """The status that a critical to a leg gives. It has a stack for each AP that is lost."""


class MeleeTuning(Tuning):
    """Close combat under STEN."""

    section: ClassVar[str] = "melee"

    bare_hands: Annotated[str, ref("weapon")]
    """The weapon of someone who has none."""
    plain: tuple[TechniqueId, TechniqueId]
    """The plain blow `[with a weapon, without one]`."""
    strength_per_dl: Positive
    """Each this much Strength adds 1 DL to a blow. Unit: levels."""
    strength_per_pl: Positive
    """Each this much Strength adds 1 PL to a blow. Unit: levels."""
    coordination_per_die: Positive
    """Each this much Coordination adds a die to a thrown weapon. Unit: levels."""
    prone_dice: Shift
    """Is added to strike or defend from the ground, outside a grapple. Unit: dice."""
    hold_dice: dict[Hold, Shift]
    """Is added to an attack from each hold. Unit: dice."""
    cramped: Shift
    """Is added to the PL and the DL of a blow in a grapple, unless it is made for one."""
    awkward_dice: Shift
    """Is added for a polearm against the next tile, and for a grapple with a long gun or a polearm in hand. Unit: dice.
    """
    counter_margin: Positive
    """A defender who wins by this much counters. Unit: successes."""
    counter_dice: Shift
    """Is added to a counter. Unit: dice."""
    open_dice: Shift
    """Is added to the defence of someone who has fallen for a feint. Unit: dice."""
    pulled_dl: Shift
    """Is added to a pulled blow. Unit: DL."""
    pulled_strain: Small
    """How much a pulled blow tires whoever takes it. Unit: strain."""
    daze_ap: Small
    """What someone dazed loses from their next turn. Unit: AP."""
    wind_strain: Small
    """How much the effect `wind` tires. Unit: strain."""
    room_to_draw: Count
    """With no enemy this near, someone with a gun in hand acts before those who have none. Unit: tiles."""
    noise: Count
    """How far a blow is heard. Unit: tiles."""
    takedown: Small
    """Is added to the critical of a blow on the unaware."""

"""STEN's tunable numbers. data/rules/sten.toml says what each one means."""

from typing import Annotated, ClassVar

from wildlands.content.fields import Amount, Chance, Count, Fields, Positive, Shift, Small, Tuning, Weight, ref
from wildlands.content.kinds.arts import Hold, TechniqueId


class Costs(Fields):
    step: tuple[Positive, Positive, Positive]
    door: Positive
    stance: Positive
    rise: Positive
    reload: Positive
    wield: Positive
    wear: Positive
    take: Positive
    drop: Positive
    aid: Positive
    held: Small
    aim: Positive
    melee: Positive
    sidearm: Positive
    long_gun: Positive
    single: Small
    double: Small
    burst: Small
    auto: Small
    suppress: Positive
    set_up: Positive
    watch: Small
    throw: Positive
    hurl: Positive
    plant: Positive


class StenTuning(Tuning):
    section: ClassVar[str] = "sten"
    ap: Costs
    base_ap: Positive
    agility_per_ap: Positive
    wounds_per_ap: Positive
    least_ap: Positive
    contest_dice: Small

    most_aim: Small
    concentration_per_aim: Positive
    levels_per_knack: Positive
    coordination_per_wield: Positive
    prone_beyond: Count
    limb_need: Small
    head_need: Small
    head_lands: Chance
    cover_stops_standing: Chance
    cover_stops_low: Chance
    shot_noise: Count
    quiet_noise: Count
    dark_dice: Shift
    scope_beyond: Count
    strength_per_recoil: Positive
    sweep: Count
    part_weights: tuple[Weight, Weight, Weight, Weight, Weight, Weight]
    stray: tuple[Chance, Chance, Chance]
    suppress_rounds: Positive
    suppress_radius: Small
    pinned_ap: Small

    gun_wear: Chance
    jams_below: Small
    jam_chance: Chance
    repair_need: Positive
    familiarity: tuple[Positive, Positive, Positive]

    throw_range: Positive
    throw_dice: Shift
    tiles_per_throw_need: Positive
    blast_shock: Small
    mine_view: Small
    mine_need: Positive

    carry: Count
    carry_per_strength: Count
    kilograms_per_ap: Positive
    sprint_ap: Small
    sprint_strain: Small
    strain_per_fatigue: Positive
    too_tired: Positive

    dying_rounds: Small
    overkill: Amount
    faint_dice: Shift
    faint_need: tuple[Positive, Positive]
    bleeds_from: Chance
    bleed: Positive
    stagger_ap: Small
    floored_dice: Shift
    flesh_wound: Chance

    aid_need: Positive
    dying_aid_need: Positive
    rest_heals: Amount
    recovery_heals: Amount
    doctor_heals: Amount
    surgery_need: Positive
    clot_rounds: Small


class MeleeTuning(Tuning):
    section: ClassVar[str] = "melee"
    bare_hands: Annotated[str, ref("weapon")]
    plain: tuple[TechniqueId, TechniqueId]
    strength_per_dl: Positive
    strength_per_pl: Positive
    coordination_per_die: Positive
    prone_dice: Shift
    hold_dice: dict[Hold, Shift]
    cramped: Shift
    awkward_dice: Shift
    counter_margin: Positive
    counter_dice: Shift
    open_dice: Shift
    pulled_dl: Shift
    pulled_strain: Small
    daze_ap: Small
    wind_strain: Small
    room_to_draw: Count
    noise: Count
    takedown: Small

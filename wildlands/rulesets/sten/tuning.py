"""STEN's tunable numbers. data/rules/sten.toml says what each one means."""

from typing import Annotated, ClassVar

from wildlands.content.fields import Amount, Chance, Count, Fields, Positive, Shift, Small, Tuning, ref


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
    unarmed: Positive
    melee: Positive
    sidearm: Positive
    long_gun: Positive


class StenTuning(Tuning):
    section: ClassVar[str] = "sten"
    ap: Costs
    base_ap: Positive
    agility_per_ap: Positive
    wounds_per_ap: Positive
    least_ap: Positive
    contest_dice: Small

    most_aim: Small
    prone_beyond: Count
    limb_need: Small
    head_need: Small
    head_lands: Chance
    cover_stops_standing: Chance
    cover_stops_low: Chance
    shot_noise: Count

    bare_hands: Annotated[str, ref("weapon")]
    strength_per_dl: Positive
    strength_per_pl: Positive
    prone_melee_dice: Shift
    melee_noise: Count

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

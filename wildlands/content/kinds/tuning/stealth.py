"""The numbers of stones, bodies, lamps, doors and security."""

from typing import ClassVar

from wildlands.content.fields import Count, Need, Positive, Shift, Small, Tuning


class StealthTuning(Tuning):
    """The tools of stealth, and the security that stands against them."""

    section: ClassVar[str] = "stealth"

    stone_ap: Positive
    """The cost of throwing a stone. Unit: AP."""
    stone_range: Positive
    """How far a stone can be thrown. Unit: tiles."""
    stone_noise: Small
    """How far the sound of a stone carries. Unit: tiles."""
    stone_rounds: Positive
    """How long a stone holds a guard's attention. Unit: rounds."""
    stones_believed: Count
    """A guard goes to look at so many stones. After that, they look for the thrower."""
    drag_ap: Positive
    """The cost of taking hold of a body. Unit: AP."""
    drag_step_ap: Small
    """Is added to the cost of a step, for someone who drags a body. Unit: AP."""
    hide_ap: Positive
    """The cost of hiding a body. Unit: AP."""
    lamp_ap: Positive
    """The cost of putting a lamp out, or lighting it. Unit: AP."""
    peek_ap: Positive
    """The cost of peeking through a door. Unit: AP."""
    peek_range: Positive
    """How far beyond a door a peek sees. Unit: tiles."""
    fault_view: Small
    """A guard notices a dark lamp, camera or searchlight from this far. Unit: tiles."""
    errand_rounds: Positive
    """A guard who has set out to put one right gives up after this long. Unit: rounds."""
    alarm_ap: Positive
    """The cost of ringing an alarm. Unit: AP."""
    alarm_run: Count
    """A guard runs to an alarm that is no further off than this. Unit: steps."""
    alarm_rounds: Count
    """How long an alarm rings. Nobody runs to one in that time. Unit: rounds."""
    terminal_ap: Positive
    """The cost of each task at a terminal. Unit: AP."""
    terminal_dice: Shift
    """Is added to Hacking and to Computers at a terminal. Unit: dice."""
    switch_need: Need
    """The need of the Computers check to switch something off. Unit: successes."""
    loop_need: Need
    """The need of the Computers check to loop the cameras. Unit: successes."""
    turn_need: Need
    """The need of the Computers check to turn the turrets. Unit: successes."""
    use_ap: Positive
    """The cost of using a fixture that has an `on_use`. Unit: AP."""

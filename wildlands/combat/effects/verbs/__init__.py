"""Every verb that an effect can have. Each is one class, with all four of its faces: see `verb`."""

from wildlands.combat.effects.verbs import (
    blows,
    body,
    breach,
    elements,
    gunplay,
    hunting,
    minds,
    motion,
    signals,
    spirit,
    status,
    summons,
    teamwork,
)
from wildlands.combat.effects.verbs.verb import OnPerson, OnPlace

ON_PEOPLE: dict[str, OnPerson] = {
    "harm": body.Harm(),
    "fragments": body.Fragments(),
    "attack": body.PlainAttack(),
    "heal": body.Heal(),
    "ap": spirit.ChangeAp(),
    "stress": spirit.Stress(),
    "strain": spirit.Strain(),
    "floor": motion.Floor(),
    "disarm": motion.Disarm(),
    "push": motion.Push(),
    "pull": motion.Pull(),
    "daze": blows.Daze(),
    "winded": blows.Winded(),
    "cut": blows.Cut(),
    "drive_back": blows.DriveBack(),
    "feint": blows.Feint(),
    "seize": blows.Seize(),
    "submit": blows.Submit(),
    "withdraw": blows.Withdraw(),
    "grab": hunting.Grab(),
    "drag": hunting.Drag(),
    "fall_back": hunting.FallBack(),
    "filch": hunting.Filch(),
    "volley": teamwork.Volley(),
    "revive": teamwork.Revive(),
    "load": gunplay.Load(),
    "jam": gunplay.Jam(),
    "shake": minds.Shake(),
    "rally": minds.Rally(),
    "pin": minds.Pin(),
    "rout": minds.Rout(),
    "surrender": minds.Surrender(),
    "leave": minds.Leave(),
    "mislead": minds.Mislead(),
    "recruit": minds.Recruit(),
    "order": minds.Order(),
}
# A status is worth what its own effects are, so these two need the table.
ON_PEOPLE["status"] = status.GiveStatus(ON_PEOPLE)
ON_PEOPLE["cure"] = status.Cure(ON_PEOPLE)

ON_PLACES: dict[str, OnPlace] = {
    "leap": motion.Leap(),
    "noise": signals.Noise(),
    "light": signals.Light(),
    "reveal": signals.Reveal(),
    "call": signals.Call(),
    "spawn": summons.Spawn(),
    "breach": breach.Breach(),
    "tile": summons.LayTile(),
    "ignite": elements.Ignite(),
    "douse": elements.Douse(),
    "cloud": elements.MakeCloud(),
}

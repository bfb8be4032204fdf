"""The one language of effects, in which statuses, abilities, gear, perks, people and tiles are written.

    [status.venom]
    name = "Venom"
    rounds = 3
    on_turn = [{ harm = 2 }]

    [weapon.blowpipe]
    on_hit = [{ status = "venom", resist = "endurance" }]

An `Effect` is something that happens, and a trigger such as `on_hit` says when. A `Modifier` is something that holds
for as long as its source does. This package only describes them: `combat.effects` carries them out.
"""

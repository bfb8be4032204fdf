"""Carries out the effects that data is written in. `content.effects` describes them.

Every effect has four faces, and all four stand together in its class in `verbs`:

    apply     does it
    preview   says what it would do here and now
    describe  says what it does in general, for the sheet and the manual
    value     says what it is worth, for the AI

`resolution` works out whom a list of effects reaches, and rolls for each. The rest decide when that happens: `triggers`
after hits, wounds, deaths and steps; `statuses` as turns begin; and `abilities` on a command.

To add a verb, give it a field in `content/effects/effect.py`, a class in `verbs`, and a line in the table there.
"""

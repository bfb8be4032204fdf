"""Melee combat. Every move, from a jab to a choke, is a technique in the data, and this package carries them out.

One attack passes through these modules in order:

    fighter      sums up each of the two people
    moves        checks the command, and builds the plan
    techniques   says what a technique costs, how far it reaches, and when it can be used
    blows        adds up the pools on both sides of one blow, and its force
    series       strings blows into a combo or second tries, and gives their exact odds
    attack       is the plan: it previews the series, and resolves it
    exchange     rolls the blows, and any counter
    effects      does what a hit does besides damage

`stances` has the guards and footwork that last a turn. Start with `blows.blow`.
"""

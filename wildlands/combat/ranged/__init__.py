"""Ranged combat. One shot passes through these modules in order:

    weapon_stats   sums up a gun in someone's hands
    planning       checks the command, and builds the plan
    to_hit         adds up the pool and the need, with range, cover and stance
    attack         is the plan: it previews the shot, and resolves it
    salvo          rolls the rounds meant for one target, or gives their exact odds
    strays         follows the rounds that miss

`guns` has jams, wear and bipods, and `suppression` has fire aimed at the ground. Start with `to_hit.shot`.
"""

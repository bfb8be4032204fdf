"""The screens before and after play.

Start with `title`, whose menu leads to the others: `new_run`, `missions`, `skirmish` and `options`. Each way of
beginning makes a `Game` and replaces every screen with a `PlayScreen`. `ending` shows how a game ended, and `replaying`
shows a recording.
"""

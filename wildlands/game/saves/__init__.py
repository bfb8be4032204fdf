"""Saves and recordings: their formats, and the folder that they are kept in.

A save is the state of a run at one moment. A recording is how a game began and every command since, so it can be
replayed. Start with `savefile.py`, which turns a game into bytes and back. `folder.py` names, locks and backs up the
files, and `disk.py` writes them safely. Each older format has a module, such as `format_1.py`, that upgrades it.
"""

"""Events, told in English.

The rules emit typed events and never build sentences. Start with `narration.py`, whose `Narrator` turns the events of a
map into `Line`s and leaves out what the player could not see. It takes names and verbs from `wording.py`, and hands the
campaign's events to `chronicle.py`. `digest.py` shortens the log for the screen.
Some lines need more than one command's events: `walks.py`, `sightings.py` and `reactions.py` make those.
`epitaph.py` writes the record of a finished run.
"""

"""Carries a saved run over to data that has changed since it was saved.

A save names things by id, and the data behind an id can be renamed, altered or removed. The rule is the same
everywhere. A renamed entry is found by its `formerly`. A removed one gets the most similar entry as a stand-in.
What can have no stand-in is closed, and the log says so.

Ids are translated once, as the save is opened: see `opening`. A stored town or site is compared with its drawing
each time that the party enters it: see `layouts`, and `floors` for a generated site.
"""

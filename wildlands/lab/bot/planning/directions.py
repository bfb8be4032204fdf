"""What a page of the journal tells a player: where to go, and whom to see there."""

import re
from functools import lru_cache

from wildlands.campaign.story.quests import Page
from wildlands.content.catalog import Content
from wildlands.content.kinds.people import Template
from wildlands.content.kinds.places import Site, Town, outermost

_TELLS_NOBODY_APART = {"the", "of", "and", "old"}  # words of a name


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w\w+", text.casefold())) - _TELLS_NOBODY_APART


class Directions:
    """The places and the people that one page names, in its text, its clues, or under "Where" and "Who"."""

    def __init__(self, content: Content, page: Page) -> None:
        self._content = content
        self._person = page.person
        text = " ".join((page.place, page.text, *page.clues)).casefold()
        self._words = _words(text)
        places: list[Town | Site] = [*content[Town].values(), *content[Site].values()]
        named = (place for place in places if place.name.casefold().removeprefix("the ") in text)
        self._places = {outermost(content, place.id) for place in named}

    def names_place(self, place_id: str) -> bool:
        """Says whether the page names a place, the place that it lies within, or one that lies within it."""
        return outermost(self._content, place_id) in self._places

    def names_person(self, template_id: str) -> bool:
        """Says whether the page sends the party to someone, or has a word of their name."""
        name = self._content[Template][template_id].name
        return template_id == self._person or not self._words.isdisjoint(_words(name))


directions = lru_cache(maxsize=128)(Directions)

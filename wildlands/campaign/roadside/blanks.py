"""Fills in the words in braces, such as `{town}`, in road events, sights and talks with prisoners."""

from wildlands.campaign.roadside import prisoners
from wildlands.campaign.run import Run
from wildlands.content.kinds.roadside import BLANK
from wildlands.content.kinds.story import PRISONER


def fill(run: Run, text: str) -> str:
    """Returns the text with each blank that means something here filled in. Any other is left as it is."""
    words = {"town": run.nearest_town.name}
    conversation = run.campaign.conversation
    about = run.campaign.roadside.about
    if conversation and PRISONER in conversation.keys:
        words["name"] = prisoners.name_of(run, conversation.speaker)
        words["prisoners"] = prisoners.roll_call(run, conversation.speaker)
    elif about:
        words["name"] = about.name
        words["place"] = about.place
    return BLANK.sub(lambda blank: words.get(blank[1], blank[0]), text)

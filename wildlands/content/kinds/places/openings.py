"""The ways that a run can begin."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

from pydantic import Field

from wildlands.content.catalog import Content
from wildlands.content.fields import ONE_OR_MORE, Definition, Hour, Name, Symbol, Text, Weight, ref
from wildlands.content.kinds.maps import Map, MapId, Tile, audit_arrival
from wildlands.content.kinds.people.templates import TemplateId
from wildlands.content.kinds.places.sites import Site, audit_anchor
from wildlands.content.kinds.script import Label, StageNames, StoryEffects
from wildlands.content.kinds.story import Quest
from wildlands.content.problems import Flaw

BackgroundId = Annotated[str, ref("background")]


class Opening(Definition):
    """A way that a run can begin. The seed draws one of those that the hero's background can have."""

    kind: ClassVar[str] = "opening"

    name: Name
    """What it is called on screen."""
    site: Annotated[str, ref("site")] | None = None
    """Where it happens. It is drawn only on a region that has the town which this site is near."""
    map: MapId | None = None
    """In place of a `site`: a map that lies at the region's `start`.
    Only here do a background's own `prologue`, `unseen_at` and `stand_ins` count.
    """
    backgrounds: Annotated[tuple[BackgroundId, ...], ONE_OR_MORE] = ()
    """The backgrounds that can draw it. With none, any can."""
    weight: Weight = 1
    """How likely it is, against the others."""
    hour: Hour | None = None
    """When it begins. With none, it is `tuning.campaign.start_hour`. Unit: hour of the day."""
    prologue: Text = ""
    """What the player is told first. With none, it is `tuning.campaign.prologue`."""
    unseen: bool = False
    """Nobody has noticed the hero yet. Otherwise the fight has begun."""
    speaker: TemplateId | None = None
    """Someone on the map who talks to the hero before anything else happens."""
    arms_at: Label | None = None
    """The anchor of its site where the hero's weapons lie. The hero begins without them."""
    posts: dict[TemplateId, Symbol] = Field(default_factory=dict)
    """For anyone on the map, a symbol of its legend. They stand where they are drawn, or on one of those tiles."""
    swaps: dict[TemplateId, Annotated[tuple[TemplateId, ...], Field(min_length=1), ONE_OR_MORE]] = Field(
        default_factory=dict
    )
    """For anyone on the map, who else may be there in their place. The seed draws them or one of these."""
    stand_ins: dict[BackgroundId, dict[TemplateId, TemplateId]] = Field(default_factory=dict)
    """For a background, who is there in the place of someone on the map. It comes before `swaps`."""
    begins: StoryEffects = Field(default_factory=StoryEffects)
    """What happens as it begins, after `tuning.campaign.begins`. It usually starts a quest."""
    skips: StageNames = ()
    """Stages of another opening's quest, written `QUEST.STAGE`.
    The run is not dealt that quest, and the condition `reached` holds for these stages from the start.
    """

    def ground(self, content: Content) -> Map:
        """The map that it is played on."""
        return content[Map][self.map or content[Site][self.site or ""].map]

    def audit(self, content: Content) -> Iterator[Flaw]:
        """Checks that it has one place, and that the place has all that it names."""
        if bool(self.site) == bool(self.map):
            yield Flaw(("site",), "write either `site` or `map`.")
            return
        yield from self._audit_place(content)
        ground = self.ground(content)
        if self.speaker and self.speaker not in ground.people.values():
            yield Flaw(("speaker",), f"'{self.speaker}' is not on map '{ground.id}'. Add them to its `people`.")
        for who, symbol in self.posts.items():
            tile = ground.legend.get(symbol)
            if tile and content[Tile][tile].solid:
                yield Flaw(("posts", who), f"'{symbol}' stands for {tile}, which is solid. Choose open ground.")
        for named in self.skips:
            quest, _, stage = named.partition(".")
            if quest not in content[Quest] or stage not in content[Quest][quest].stages:
                yield Flaw(("skips",), f"there is no stage '{named}'. Write QUEST.STAGE.")

    def _audit_place(self, content: Content) -> Iterator[Flaw]:
        if self.map:
            yield from audit_arrival(content, "map", self.map)
            if self.arms_at:
                yield Flaw(("arms_at",), "only a site has anchors. Write `site` in place of `map`.")
        elif self.site:
            site = content[Site][self.site]
            if site.generated or site.within:
                yield Flaw(("site",), f"'{site.id}' must be drawn, and on the overworld: not `generated` or `within`.")
            if self.arms_at:
                yield from audit_anchor(site, self.arms_at, "arms_at")

    def advise(self, content: Content) -> Iterator[Flaw]:
        """Warns of posts that are not drawn."""
        ground = self.ground(content)
        for who, symbol in self.posts.items():
            if not ground.plan.find(symbol):
                message = f"'{symbol}' is not on map '{ground.id}'. Draw it, or remove this."
                yield Flaw(("posts", who), message, warning=True, only_if_written=True)

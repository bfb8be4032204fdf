"""One effect: a table with one verb, such as `harm`, and any number of keys that qualify it."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer, model_validator

from wildlands.content.effects.circumstances import Circumstances, StatusId, StatusIds
from wildlands.content.fields import Fields, Small, Specialisation, ref
from wildlands.core.body import Part

Tiles = Annotated[int, Field(ge=1, le=24)]
Points = Annotated[int, Field(ge=1, le=200)]
Change = Annotated[int, Field(ge=-30, le=30)]

# Each verb, with the keys that only it takes. `combat.effects.verbs` has the code for each.
VERBS_ON_PEOPLE: dict[str, tuple[str, ...]] = {
    "harm": (),
    "fragments": ("pl", "dl"),
    "attack": ("count", "part", "aim", "mode", "move", "thrown"),
    "heal": (),
    "status": ("rounds", "stacks"),
    "cure": (),
    "ap": (),
    "stress": (),
    "strain": (),
    "floor": (),
    "disarm": (),
    "push": (),
    "pull": (),
    "stance": (),
    "swap": (),
    "daze": (),
    "winded": (),
    "cut": (),
    "drive_back": (),
    "feint": (),
    "seize": (),
    "submit": (),
    "withdraw": (),
    "grab": (),
    "drag": (),
    "fall_back": (),
    "filch": (),
    "volley": (),
    "revive": (),
    "shake": (),
    "rally": (),
    "pin": (),
    "rout": (),
    "surrender": (),
    "leave": (),
    "mislead": (),
    "recruit": (),
    "order": (),
    "load": (),
    "jam": (),
}
VERBS_ON_PLACES: dict[str, tuple[str, ...]] = {
    "leap": (),
    "noise": (),
    "light": ("rounds",),
    "reveal": (),
    "call": (),
    "spawn": ("count",),
    "tile": (),
    "ignite": ("rounds",),
    "douse": (),
    "cloud": ("rounds",),
    "breach": (),
}
VERBS = VERBS_ON_PEOPLE | VERBS_ON_PLACES
_KEYS_FOR_PEOPLE = ("only", "most", "resist", "need")
_KEYS_FOR_ALL = ("to", "radius", "chance", "when", "provided")


class Effect(Fields):
    """Something that happens to people, or to a place. It has exactly one verb."""

    harm: Points | None = None
    """A verb: takes this many HP from the torso. Armour does not help."""
    fragments: Annotated[int, Field(ge=1, le=5)] | None = None
    """A verb: so many hits on random parts, against armour. Fewer reach the distant, the prone and the sheltered."""
    attack: Literal[True] | None = None
    """A verb: the source makes its plain attack on them, for no AP. Other keys can make it another attack."""
    heal: Points | None = None
    """A verb: restores this many HP, to the worst wounds first. A disabled part gains nothing."""
    status: StatusId | None = None
    """A verb: gives this status."""
    cure: StatusIds | None = None
    """A verb: ends these statuses."""
    ap: Change | None = None
    """A verb: gives so many AP at once. A negative number takes what they hold, and dazes them for so many."""
    stress: Change | None = None
    """A verb: adds stress, which Willpower may shrug off. A negative number steadies them."""
    strain: Change | None = None
    """A verb: adds strain, which builds into fatigue. A negative number takes it away."""
    floor: Literal[True] | None = None
    """A verb: knocks them flat."""
    disarm: Literal[True] | None = None
    """A verb: makes them drop the weapon in their hand."""
    push: Tiles | None = None
    """A verb: moves them so many tiles away, or until something stops them."""
    pull: Tiles | None = None
    """A verb: moves them so many tiles nearer, or until something stops them."""
    stance: Literal["standing", "crouched", "prone"] | None = None
    """A verb: they take this stance, for no AP. Someone in a grapple does not."""
    swap: Literal[True] | None = None
    """A verb: they and the source change places. This draws no reaction."""

    daze: Literal[True] | None = None
    """A verb: they lose their held AP, and `tuning.melee.daze_ap` of their next turn's."""
    winded: Literal[True] | None = None
    """A verb: they take `tuning.melee.wind_strain` strain."""
    cut: Literal[True] | None = None
    """A verb: the part that was hit bleeds. Where nothing was hit, it is the torso."""
    drive_back: Literal[True] | None = None
    """A verb: they go back a tile. If they cannot, they are dazed."""
    feint: Literal[True] | None = None
    """A verb: against the next blow they have no guard, and `tuning.melee.open_dice` to defend."""
    seize: Literal[True] | None = None
    """A verb: the source takes the weapon in their hand."""
    submit: Literal[True] | None = None
    """A verb: they pass out, whatever they wear. A point of Edge breaks the hold instead."""
    withdraw: Literal[True] | None = None
    """A verb: the source steps a tile away from them, with no check and no reaction."""

    grab: Literal[True] | None = None
    """A verb: the source takes them in a clinch, if it is beside them."""
    drag: Tiles | None = None
    """A verb: the source, if it is beside them, backs off so many tiles and hauls them along. It prefers water."""
    fall_back: Tiles | None = None
    """A verb: the source springs so many tiles away from them, into brush if it can. This draws no reaction."""
    filch: Literal[True] | None = None
    """A verb: the source, if it is beside them, takes their dearest dressing, dose or grenade."""
    volley: Annotated[int, Field(ge=1, le=8)] | None = None
    """A verb: so many of the source's friends who see them attack them, for no AP. The pinned and broken do not."""
    revive: Points | None = None
    """A verb: someone who is down gets up, with at least this many HP in head and torso."""

    load: Points | None = None
    """A verb: up to so many rounds go from their pack into the gun in their hand. It does not set off `on_reload`."""
    jam: Literal[True] | None = None
    """A verb: the gun in their hand jams."""

    shake: Small | None = None
    """A verb: they take this much stress, with no roll, and stop watching."""
    rally: Small | None = None
    """A verb: they shed this much stress, and are no longer pinned, dazed or broken."""
    pin: Small | None = None
    """A verb: they are pinned. They lose their held AP, and so many of their next turn's."""
    rout: Literal[True] | None = None
    """A verb: they take enough stress to break. The player's people are spared this, and the next four."""
    surrender: Literal[True] | None = None
    """A verb: they give up."""
    leave: Literal[True] | None = None
    """A verb: they leave the map."""
    mislead: Literal[True] | None = None
    """A verb: they lose track of every enemy, and turn to search the other way."""
    recruit: Literal[True] | None = None
    """A verb: they join the source's side."""
    order: Annotated[str, ref("ai")] | None = None
    """A verb: they take on this AI, and their tile becomes their post."""

    leap: Literal[True] | None = None
    """A verb: the source lands on the tile aimed at, or as near as it can. This draws no reaction."""
    noise: Tiles | None = None
    """A verb: a sound that carries so many tiles, and draws the calm to look."""
    light: Annotated[int, Field(ge=1, le=12)] | None = None
    """A verb: a light that reaches so many tiles."""
    reveal: Tiles | None = None
    """A verb: the source learns where every enemy within so many tiles is."""
    call: Annotated[int, Field(ge=1, le=200)] | None = None
    """A verb: the source's friends within so many tiles learn what it knows, and come to help."""
    spawn: Annotated[str, ref("template")] | None = None
    """A verb: someone of this template appears, on the source's side."""
    breach: Annotated[int, Field(ge=1, le=9)] | None = None
    """A verb: destroys each tile whose `strength` is no more than this. It loses 2 for each tile beyond the first."""
    tile: Annotated[str, ref("tile")] | None = None
    """A verb: open ground becomes this tile. A solid tile is never laid on anyone or anything."""
    ignite: Literal[True] | None = None
    """A verb: sets light to all that will burn. Dry bare ground burns too, for its `rounds`, which are 1 by default."""
    douse: Literal[True] | None = None
    """A verb: puts out flames, and ends each status that is `cured_by` water."""
    cloud: Annotated[str, ref("cloud")] | None = None
    """A verb: fills the air with this cloud, for the cloud's own `rounds` unless the effect has some."""

    to: Literal["target", "self", "other", "next"] = "target"
    """Whom it falls on.

    - target: Whoever its trigger names.
    - self: Its source, who is the user or the holder.
    - other: The attacker for `on_hurt` and `on_death`, and the target for the triggers of an attack.
    - next: The enemy in the source's view who is nearest to the target or the victim, within 5 tiles of them.
    """
    radius: Annotated[int, Field(ge=0, le=12)] = 0
    """It also reaches everyone and everything within so many tiles. Walls stop it."""
    only: Literal["enemies", "friends", "others"] | None = None
    """It spares everyone else.

    - enemies: The source's enemies.
    - friends: The source and its side.
    - others: Everyone but the source.
    """
    when: Circumstances | None = None
    """It spares anyone of whom this is not true. For an effect on a place, this must be true of the source."""
    provided: Circumstances | None = None
    """It happens only while this is true of the source."""
    most: Annotated[int, Field(ge=1, le=8)] | None = None
    """It reaches no more than so many people: those nearest to its centre, of those whom the source knows of."""
    chance: Annotated[float, Field(gt=0, le=1)] = 1.0
    """The chance that it happens. It is rolled for each person."""
    resist: Specialisation | None = None
    """Each person may roll this to escape it."""
    need: Annotated[int, Field(ge=1, le=10)] = 2
    """The successes that `resist` needs."""
    rounds: Annotated[int, Field(ge=0, le=999)] | None = None
    """How long a `status`, a `cloud`, a flame or a `light` lasts. By default a light lasts 5."""
    stacks: Annotated[int, Field(ge=1, le=99)] = 1
    """How strong a dose of a `status` is, if it is one that stacks."""
    count: Annotated[int, Field(ge=1, le=8)] = 1
    """How many a `spawn` brings, or how many times an `attack` is made. Attacks stop when the target falls."""
    part: Part | None = None
    """The body part that an `attack` is called on."""
    aim: Annotated[int, Field(ge=0, le=2)] = 0
    """How many times an `attack` with a gun is aimed. A shot at the head needs 1."""
    mode: Literal["single", "double", "burst", "auto"] | None = None
    """Makes an `attack` a shot in this fire mode, which the gun must have."""
    move: Annotated[str, ref("technique")] | None = None
    """Makes an `attack` this technique, which the source must know."""
    thrown: bool = False
    """Makes an `attack` a throw of a knife or a spear that the source carries."""
    pl: Small = 0
    """The penetration level of `fragments`."""
    dl: Small = 1
    """The damage level of `fragments`."""

    @cached_property
    def verb(self) -> str:
        """The key that says what it does."""
        return self._verbs()[0]

    def _verbs(self) -> list[str]:
        return [verb for verb in VERBS if getattr(self, verb) is not None]

    @model_validator(mode="after")
    def _has_one_verb_and_no_idle_key(self) -> "Effect":
        verbs = self._verbs()
        if not verbs:
            raise ValueError(f"an effect must do something. Give it one of: {', '.join(VERBS)}.")
        if len(verbs) > 1:
            raise ValueError(f"`{verbs[0]}` and `{verbs[1]}` are two effects. Give each a table of its own.")
        for key in self._idle_keys(verbs[0]):
            raise ValueError(f"`{key}` means nothing with `{verbs[0]}`. Remove it.")
        if len([way for way in (self.mode or self.aim, self.move, self.thrown) if way]) > 1:
            raise ValueError("an attack is a shot (`mode`, `aim`), a `move`, or `thrown`. Keep one of them.")
        if "need" in self.model_fields_set and not self.resist:
            raise ValueError('`need` means nothing without `resist`. Add, say, `resist = "endurance"`.')
        return self

    @model_serializer(mode="wrap")
    def _as_written(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """Only the keys that were written are dumped. The rest belong to other verbs, and would not load again."""
        return {key: value for key, value in dump(self).items() if key in self.model_fields_set}

    def _idle_keys(self, verb: str) -> Iterator[str]:
        allowed = {verb, *VERBS[verb], *_KEYS_FOR_ALL}
        if verb in VERBS_ON_PEOPLE:
            allowed.update(_KEYS_FOR_PEOPLE)
        yield from sorted(self.model_fields_set - allowed)


Effects = Annotated[tuple[Effect, ...], Field(max_length=12)]

"""How people are named in the log, and how verbs agree with them."""

from collections.abc import Container, Sequence
from itertools import groupby

from wildlands.core.grammar import capital, counted, listed
from wildlands.core.grid.points import COMPASS, Point, distance, octant
from wildlands.game.log.lines import Line, Series, Tone, sentence
from wildlands.sim.components import Entity, Hero
from wildlands.sim.world import World


def _third_person(verb: str) -> str:
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    if verb.endswith(("s", "sh", "ch", "x", "o")):
        return verb + "es"
    return verb + "s"


class Wording:
    """Builds sentences from the party's point of view. The hero, or a party of one, is "you".

    Anyone who is not in `known` is "someone". If `known` is None, everyone has a name.
    """

    def __init__(self, world: World, known: Container[Entity] | None, party: Sequence[Entity]) -> None:
        self._world = world
        self._known = known
        self._party = list(party)
        self.spotted: set[Entity] = set()  # These have names, even if they are out of sight again.

    def is_you(self, entity: Entity) -> bool:
        """Says whether someone is told of in the second person."""
        return self._party == [entity] or self._world.find(entity, Hero) is not None

    def name(self, entity: Entity) -> str:
        """Returns "you", "someone", a label such as "raider R", a proper name, or a common one with its "the"."""
        if self.is_you(entity):
            return "you"
        if self._known is not None and entity not in self._known and entity not in self.spotted:
            return "someone"
        return self._world.definite_name(entity)

    def whose(self, entity: Entity) -> str:
        """Returns the possessive, such as "your" or "the raider's"."""
        return "your" if self.is_you(entity) else f"{self.name(entity)}'s"

    def verb(self, subject: Entity, verb: str) -> str:
        """Returns the verb in the form that agrees with its subject."""
        return verb if self.is_you(subject) else _third_person(verb)

    def does(self, actor: Entity, verb: str, *rest: str) -> str:
        """Returns a whole sentence, such as "You go down." or "The raider goes down."."""
        return sentence(self.name(actor), self.verb(actor, verb), *rest)

    def also_does(self, actor: Entity, verb: str, rest: str, tone: Tone) -> Line:
        """Returns a line that can be gathered with others who do the same: "Bandit B and dog D arrive."."""
        predicate = f"{verb} {rest}".strip()
        return Line(self.does(actor, verb, rest), tone, series=Series("", self.name(actor), f" {predicate}."))

    def does_with(self, actor: Entity, verb: str, rest: str, item: str, tone: Tone) -> Line:
        """Returns a line that can be gathered with others that end differently: "You spot bandit B and dog D."."""
        opening = " ".join(filter(None, [self.name(actor), self.verb(actor, verb), rest]))
        return Line(sentence(opening, item), tone, series=Series(f"{opening} ", item, "."))

    def sharing_a_subject(self, subject: Entity, sentences: Sequence[str]) -> str:
        """Joins sentences. Those in a row that begin with someone's name become one: "You stagger and fall."."""
        opening = capital(self.name(subject)) + " "
        joined = []
        for is_about_them, run in groupby(sentences, lambda text: text.startswith(opening) and " and " not in text):
            if is_about_them:
                predicates = [text.removeprefix(opening).removesuffix(".") for text in run]
                joined.append(sentence(opening + listed(predicates)))
            else:
                joined.extend(run)
        return " ".join(joined)

    def is_ours(self, entity: Entity) -> bool:
        """Says whether someone is of the party."""
        return entity in self._party

    def whereabouts(self, point: Point) -> str:
        """Places a tile by the nearest of the party, as in "2 tiles east of Lim". With no party, it is empty."""
        world = self._world
        standing = [member for member in self._party if world.is_up(member)]
        if not standing:
            return ""
        nearest = min(standing, key=lambda member: distance(world.where(member), point))
        here = world.where(nearest)
        apart = distance(here, point)
        if not apart:
            return f"at {self.whose(nearest)} feet"
        if apart == 1:
            return f"beside {self.name(nearest)}"
        return f"{counted(apart, 'tile')} {COMPASS[octant(here, point)]} of {self.name(nearest)}"

    def does_to(self, actor: Entity, phrase: str, target: Entity, *rest: str) -> str:
        """Returns a sentence from a phrase in the data. The target's name goes in its {}, or else after it."""
        if "{}" not in phrase and target != actor:
            phrase += " {}"
        phrase = phrase.replace("{}'s", self.whose(target)).replace("{}", self.name(target))
        verb, _, after_verb = phrase.partition(" ")
        return self.does(actor, verb, after_verb, *rest)

    def tone_of_harm(self, victim: Entity) -> Tone:
        """Says whether harm to someone is good news or bad. With no party it is neither."""
        if not self._party:
            return "plain"
        return "good" if self._world.hostile(self._party[0], victim) else "bad"

"""The descriptions that `general` chooses among: a few hundred that fit, found by beam search.

Every list here is cut to a fixed length, so the work grows only linearly with the scene.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from heapq import nsmallest
from itertools import islice, product
from math import log
from typing import NamedTuple

from refasp.core.logic.forms import Form
from refasp.language.semantics.meanings import SUPERLATIVES, Path, build, negation
from refasp.language.semantics.shapes import Shapes
from refasp.speakers.density.general.descriptions import (
    Phrase,
    description,
    link,
    predicate,
    superlative,
    word,
)
from refasp.speakers.density.general.modifiers import cost, phrase_cost, true_words
from refasp.speakers.density.general.scene import PhraseScene, members

_PHRASES = 200
_LISTS = 100
_PARTS = 4
_LANDMARKS = 6
_MOST_MODIFIERS = 120
_MOST_ENDS = 6
_MOST_RELATIONS = 16
_MOST_GROUPS = 60
_MOST_MEASURES = 12
# The numerals of natural stop at nine.
_GREATEST_NUMERAL = 9
_DEEPEST_LANDMARK = 2
_USUAL_LENGTH = 5
_GREATEST_LENGTH = 12
_LONGEST_LIST = 40
_QUANTIFIED = frozenset({"self", "all", "exactly"})


class _ListedPhrase(NamedTuple):
    cost: float
    value: int
    phrase: Phrase


class DescriptionSearch:
    def __init__(self, scene: PhraseScene, shapes: Shapes) -> None:
        """The `shapes` of the logic tell what it can say, beyond conjunctions of properties."""
        self._scene = scene
        self._masks = scene.masks
        self._sayable = shapes.by_head.keys()
        self._directions = (False, True) if shapes.has_converse else (False,)
        self._measures = scene.measures()[:_MOST_MEASURES] if self._sayable & SUPERLATIVES else ()
        self._landmarks = cache(self._find_landmarks)
        self._cost = cache(lambda modifier: cost(scene, modifier))

    def descriptions(self) -> list[Form]:
        goal, distractors = self._masks.goal, self._masks.distractors
        phrases = self._phrases(goal, distractors, _PHRASES)
        found = [description([each]) for each in phrases]
        if goal.bit_count() > 1:
            found += self._lists()
        if goal.bit_count() > 1 or not found:
            found += self._exceptions()
        return list(dict.fromkeys(found))

    # Phrases

    def _phrases(
        self, described: int, unwanted: int, number: int, path: tuple[int, ...] = ()
    ) -> list[Phrase]:
        """The cheapest phrases that hold of all that is described, and of nothing unwanted.

        `path` has the objects that this one is a landmark of, to which no link may lead back.
        """
        modifiers = [*true_words(self._scene, described, unwanted)]
        if "rel" in self._sayable and len(path) < _DEEPEST_LANDMARK:
            modifiers += self._links(described, path)
        if self._sayable & _QUANTIFIED and not path:
            modifiers += (e for e in self._quantified(described, unwanted) if e.op in self._sayable)
        if "not" not in self._sayable:
            modifiers = [each for each in modifiers if each.op != "not"]
        best = nsmallest(_MOST_MODIFIERS, modifiers, key=lambda each: self._promise(each, unwanted))
        # Cheap but redundant modifiers can crowd out those that are needed.
        for usual_length in (_USUAL_LENGTH, 1):
            if found := list(self._conjunctions(best, described, unwanted, number, usual_length)):
                break
        return nsmallest(number, found, key=lambda phrase: phrase_cost(self._scene, phrase))

    def _promise(self, modifier: Form, unwanted: int) -> float:
        """Lower is better. A noun is never left out, though it may rule out nothing."""
        if self._scene.is_noun(modifier):
            return -1
        return _outlook(self._cost(modifier), unwanted & self._scene.holders(modifier))

    def _conjunctions(
        self,
        modifiers: Sequence[Form],
        described: int,
        unwanted: int,
        width: int,
        usual_length: int,
    ) -> Iterator[Phrase]:
        """Those that fit, among the most promising of each length.

        Past the usual length a modifier must rule something out, and the first fit ends the search.
        """
        holders = [self._scene.holders(each) for each in modifiers]
        costs = [self._cost(each) for each in modifiers]
        # Each choice of modifiers, by their places, with its cost and its value.
        beam = {frozenset[int](): (0.0, self._masks.everything)}
        has_found = False
        for length in range(_GREATEST_LENGTH + 1):
            for chosen, (_, value) in beam.items():
                for ending in self._endings(value, described, unwanted):
                    has_found = True
                    yield frozenset([*(modifiers[place] for place in chosen), *ending])
            if has_found and length >= usual_length:
                return
            longer = {
                chosen | {place}: (spent + costs[place], value & held)
                for chosen, (spent, value) in beam.items()
                for place, held in enumerate(holders)
                if place not in chosen and (length < usual_length or value & unwanted & ~held)
            }
            outlooks = {
                chosen: _outlook(spent, value & unwanted)
                for chosen, (spent, value) in longer.items()
            }
            beam = {
                each: longer[each] for each in nsmallest(width, longer, key=outlooks.__getitem__)
            }

    def _endings(self, value: int, described: int, unwanted: int) -> Iterator[list[Form]]:
        """What makes a conjunction with this value fit: nothing more, or else a superlative."""
        if not value & unwanted:
            yield []
            return
        count = described.bit_count()
        for measure in self._measures if count <= _GREATEST_NUMERAL else ():
            for extreme in (superlative(measure, True, count), superlative(measure, False, count)):
                if self._scene.extremes(extreme, value) == described:
                    yield [extreme]

    # Relations

    def _links(self, described: int, path: tuple[int, ...]) -> list[Form]:
        links = (
            each
            for relation in self._relations(described)
            for is_converse in self._directions
            for each in self._links_by(Path(relation, is_converse), described, path)
        )
        holders = self._scene.holders
        return [each for each in dict.fromkeys(links) if holders(each) & described == described]

    def _relations(self, described: int) -> list[str]:
        """Those that lead away from the first member come first."""
        edges, first = self._masks.edges, next(members(described))
        return nsmallest(_MOST_RELATIONS, edges, key=lambda name: first not in edges[name])

    def _links_by(self, step: Path, described: int, path: tuple[int, ...]) -> Iterator[Form]:
        """To what the first member is related to; or, said of the target, to what none is."""
        first, edges = next(members(described)), self._scene.successors(step)
        ends = edges.get(first, 0) & ~sum(path)
        for end in islice(members(ends), _MOST_ENDS // (len(path) + 1)):
            yield from (link(step, landmark) for landmark in self._landmarks(end, (*path, first)))
        for landmark in self._kinds_of_thing() if edges and not path else ():
            if self._scene.holders(link(step, landmark)):
                yield negation(link(step, landmark))

    def _quantified(self, described: int, unwanted: int) -> Iterator[Form]:
        """As in "loves himself", "owns every donkey" and "holds two balls"."""
        first, holders = next(members(described)), self._scene.holders
        candidates = []
        for relation in self._relations(described):
            candidates.append(build("self", (), (relation,)))
            for is_converse, landmark in product(self._directions, self._kinds_of_thing()):
                step, noun = Path(relation, is_converse), [predicate(landmark)]
                count = (self._scene.reached(step, first) & self._scene.value(landmark)).bit_count()
                links = []
                if 0 < count <= _GREATEST_NUMERAL:
                    links.append(build("exactly", noun, (count, *step.label)))
                if count > 1:
                    links.append(build("all", noun, step.label))
                candidates += (e for e in links if holders(e) != holders(link(step, landmark)))
        for each in candidates:
            if holders(each) & described == described and unwanted & ~holders(each):
                yield each

    def _kinds_of_thing(self) -> list[Phrase]:
        """Anything, and a few bare nouns."""
        nouns = islice(self._scene.nouns, _MOST_ENDS)
        return [frozenset(), *(frozenset([word(key)]) for key in nouns)]

    def _find_landmarks(self, end: int, path: tuple[int, ...]) -> list[Phrase]:
        """The plainest phrases for an object, and the plainest that single it out."""
        number, others = _LANDMARKS // len(path), self._masks.everything ^ end
        return [*self._phrases(end, 0, 2 * number, path), *self._phrases(end, others, number, path)]

    # Sets

    def _lists(self) -> Iterator[Form]:
        """Covers of the target. Each further phrase takes in the first member that is left."""
        goal, parts = self._masks.goal, self._parts()
        beam = {frozenset[int](): (0.0, goal)}
        found: dict[frozenset[int], float] = {}
        for _ in range(_LONGEST_LIST):
            longer = {
                chosen | {place}: (spent + part.cost, left & ~part.value)
                for chosen, (spent, left) in beam.items()
                for place, part in enumerate(parts)
                if part.value & left & -left
            }
            for chosen, (spent, left) in longer.items():
                if not left and _has_no_spare([parts[place].value & goal for place in chosen]):
                    found[chosen] = spent
            unfinished = {
                chosen: spent + left.bit_count() for chosen, (spent, left) in longer.items() if left
            }
            best = nsmallest(_LISTS, unfinished, key=unfinished.__getitem__)
            beam = {chosen: longer[chosen] for chosen in best}
        for chosen in nsmallest(_LISTS, found, key=found.__getitem__):
            yield description(parts[place].phrase for place in chosen)

    def _parts(self) -> list[_ListedPhrase]:
        """Phrases for the members that share a property, and for each member alone."""
        goal, scene = self._masks.goal, self._scene
        keys = sorted(self._masks.extensions, key=lambda key: self._cost(word(key)))
        shared = (self._masks.extensions[key] & goal for key in keys)
        groups = [
            *islice(dict.fromkeys(each for each in shared if 0 < each < goal), _MOST_GROUPS),
            *islice(members(goal), _LONGEST_LIST),
        ]
        phrases = dict.fromkeys(
            phrase
            for group in dict.fromkeys(groups)
            for phrase in self._phrases(group, self._masks.distractors, _PARTS)
        )
        return [
            _ListedPhrase(1 + phrase_cost(scene, each), scene.value(each), each) for each in phrases
        ]

    def _exceptions(self) -> Iterator[Form]:
        """Everything, or what a word true of the target holds of, except for the distractors."""
        goal, scene = self._masks.goal, self._scene
        positive = (each for each in true_words(scene, goal, 0) if each.op != "not")
        words = nsmallest(_PARTS, positive, key=self._cost)
        for base in (frozenset[Form](), *(frozenset([each]) for each in words)):
            if surplus := scene.value(base) & self._masks.distractors:
                for exception in self._phrases(surplus, goal, 2 * _PARTS):
                    yield description([base], exception)


def _outlook(spent: float, unwanted: int) -> float:
    """A cost so far, and a guess at that of ruling out the rest."""
    return spent + log(1 + unwanted.bit_count())


def _has_no_spare(values: Sequence[int]) -> bool:
    """Whether each set has a member that no other has."""
    once = twice = 0
    for value in values:
        twice |= once & value
        once |= value
    return all(value & ~twice for value in values)

"""Building and scoring the meanings of a sentence, with a beam at each node of its chart."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from refasp.core.logic.forms import Form, Label, Tree
from refasp.core.logic.genx import DETERMINERS
from refasp.language.parsing import chart, features
from refasp.language.parsing.categories import functor, reduced
from refasp.language.parsing.chart import ChartLeaf, Constituent, Span
from refasp.language.parsing.lexicon.entries import FILLER, Entry
from refasp.language.parsing.macros import MACROS
from refasp.language.semantics import meanings
from refasp.language.semantics.number import Number, Numbers
from refasp.language.semantics.values import SceneValues
from refasp.support.errors import LimitError
from refasp.support.limits import MAX_DEPTH, too_deep

BEAM = 24
_MOST_MEANINGS = 40_000
_MOST_FILLERS = 12

# A phrase for a truth value or for pairs, a description, or a predicate such as "is red".
_ROOTS = ("SENTENCE", "PAIRS", "S", "CL")
_UNIVERSALS = frozenset({"all", "both", "each", "every", "everyone", "everybody"})
_NOMINALS = ("K", "N", "N[bare]", "N[mod]", "N[rel]", "NOM", "SUP")

# A form, the features of its new nodes, and their weight.
_Reduction: TypeAlias = tuple[Form, tuple[str, ...], float]


class Derivation(NamedTuple):
    """The best way to reach one meaning, its `form`.

    `noted` are its entries that have a note. If the words may have another value than the meaning
    has, `doubt` says why.
    """

    form: Form
    score: float
    features: tuple[str, ...]
    noted: tuple[Entry, ...]
    numbers: Numbers
    doubt: str = ""


class _Item(NamedTuple):
    """A term and the arguments that it has so far. With them all, it becomes one form.

    `universals` are the sets in it whose words mean every member, as in "both cubes".
    """

    score: float
    entry: Entry | None
    forms: tuple[Form, ...]
    number: str
    features: tuple[str, ...]
    noted: tuple[Entry, ...]
    numbers: tuple[tuple[Form, Number], ...] = ()
    universals: tuple[Form, ...] = ()


class Deriver:
    """Works in one scene. A derivation scores its entries' own weights, and its features'."""

    def __init__(self, scene: SceneValues, weights: Mapping[str, float]) -> None:
        self._scene = scene
        self._weights = weights

    def derive(
        self, length: int, entries: Mapping[Span, Sequence[Entry]], rules: Sequence[Entry]
    ) -> list[Derivation]:
        """The forms of a sentence, best first, given the entries of each span of its words."""
        leaves: list[_Item] = []

        def step(category: str, item: _Item) -> ChartLeaf:
            leaves.append(item)
            return ChartLeaf(category, item.score, len(leaves) - 1)

        words: dict[Span, list[ChartLeaf]] = {}
        for span, category, item in self._padded_words(length, entries):
            words.setdefault(span, []).append(step(category, item))
        changes = [(rule.words, step(rule.category, self._leaf(rule))) for rule in rules]
        nodes = chart.parse(length, words, changes, _ROOTS)
        found = map(self._finished, self._meanings(nodes, leaves)) if nodes else ()
        return sorted(found, key=lambda each: (-each.score, each.form))

    def weight(self, names: Iterable[str]) -> float:
        return sum(self._weights.get(name, 0) for name in names)

    def _leaf(self, entry: Entry) -> _Item:
        score = entry.weight + self.weight(entry.features)
        return _Item(score, entry, (), entry.number, entry.features, (entry,) if entry.note else ())

    def _padded_words(
        self, length: int, entries: Mapping[Span, Sequence[Entry]]
    ) -> Iterator[tuple[Span, str, _Item]]:
        """A word may take in the fillers after it, and the first word those before it too."""
        gaps = self._gaps(entries)
        for (start, end), found in entries.items():
            befores = [(start, ())] + ([(0, (gaps[0, start],))] if (0, start) in gaps else [])
            afters = [(end, ())] + [(b, (gap,)) for (a, b), gap in gaps.items() if a == end]
            for entry in (each for each in found if each.category != FILLER):
                for first, before in befores:
                    for last, after in afters:
                        item = _padded(self._leaf(entry), *before, *after)
                        yield (first, last), entry.category, item

    def _gaps(self, entries: Mapping[Span, Sequence[Entry]]) -> dict[Span, _Item]:
        """The cheapest way to pass over each run of fillers."""
        gaps: dict[Span, _Item] = {}
        for start, end in sorted(entries):
            for filler in (self._leaf(e) for e in entries[start, end] if e.category == FILLER):
                runs = [
                    (a, _padded(gap, filler))
                    for (a, b), gap in gaps.items()
                    if b == start and end - a <= _MOST_FILLERS
                ]
                for first, gap in ((start, filler), *runs):
                    if (first, end) not in gaps or gaps[first, end].score < gap.score:
                        gaps[first, end] = gap
        return gaps

    def _meanings(self, nodes: Sequence[Constituent], leaves: Sequence[_Item]) -> list[_Item]:
        reduce = cache(self._reduce)
        beams: dict[Constituent, list[_Item]] = {}
        for node in nodes:
            items: Iterable[_Item] = _candidates(node, beams, leaves)
            if not functor(node.category):
                allowed = filter(self._is_allowed, items)
                items = (_reduced(each, node.category, reduce) for each in allowed)
            beams[node] = _best(items)
            if reduce.cache_info().misses > _MOST_MEANINGS:
                raise LimitError("the sentence can be read in too many ways", "shorten it")
        return beams[nodes[-1]]

    def _is_allowed(self, item: _Item) -> bool:
        return all(
            self._meets(item, name) for name in (item.entry.conditions if item.entry else ())
        )

    def _meets(self, item: _Item, condition: str) -> bool:
        if condition == "plural":
            return item.number == "pl"
        if condition == "existential":  # any one member of its argument would do
            members = (each for form in item.forms for each in meanings.members(form))
            return not any(each in item.universals for each in members)
        return features.CONDITIONS[condition](item.forms, self._scene)

    def _reduce(
        self, body: Tree, arguments: tuple[Form, ...], number: str, category: str
    ) -> _Reduction:
        names: list[str] = []

        def build(op: str, operands: list[Form], label: Label) -> Form:
            if op in MACROS:
                form = MACROS[op](operands, label)
                names.extend(features.of_comparison(form, self._scene))
                return form
            form = meanings.build(op, operands, label)
            names.extend(features.of_node(form, operands, self._scene))
            return form

        form = reduced(body, arguments, build)
        names.extend(features.of_number(form, number, category, self._scene))
        return form, tuple(names), self.weight(names)

    def _finished(self, item: _Item) -> Derivation:
        (form,) = item.forms
        if form.complexity > MAX_DEPTH and _depth(form) > MAX_DEPTH:
            raise too_deep()
        found = Derivation(form, item.score, item.features, item.noted, dict(item.numbers))
        doubts = [each.label[0] for each in meanings.parts(form) if each.op == meanings.DOUBT]
        if not doubts:
            return found
        said, other = meanings.settled(form, 0), meanings.settled(form, 1)
        numbers = {meanings.settled(each, 0): number for each, number in item.numbers}
        is_moot = self._scene.value(said) == self._scene.value(other)
        return found._replace(form=said, numbers=numbers, doubt="" if is_moot else doubts[0])


def _candidates(
    node: Constituent, beams: Mapping[Constituent, list[_Item]], leaves: Sequence[_Item]
) -> Iterator[_Item]:
    for _, head, argument in node.edges:
        heads = [leaves[head.key]] if isinstance(head, ChartLeaf) else beams.get(head, [])
        if argument is None:
            yield from heads
            continue
        for rank, item in enumerate(heads, 1):
            # Both beams are sorted, so the best pairs lie under a hyperbola.
            for other in beams.get(argument, [])[: BEAM // rank]:
                yield _Item(
                    item.score + other.score,
                    item.entry,
                    item.forms + other.forms,
                    other.number or item.number,
                    item.features + other.features,
                    item.noted + other.noted,
                    item.numbers + other.numbers,
                    item.universals + other.universals,
                )


def _depth(form: Form) -> int:
    return 1 + max(map(_depth, form.children), default=0)


def _reduced(item: _Item, category: str, reduce: Callable[..., _Reduction]) -> _Item:
    assert item.entry
    form, names, weight = reduce(item.entry.body, item.forms, item.number, category)
    numbers = item.numbers
    if form.op == "the" and item.number:
        numbers += ((form, _number(item.number, item.entry)),)
    number = item.number if category in _NOMINALS else ""
    score, features = item.score + weight, item.features + names
    universals = item.universals
    if category.startswith("NP") and _is_universal(item.entry, form):
        universals += tuple(meanings.members(form))
    return _Item(score, None, (form,), number, features, item.noted, numbers, universals)


def _is_universal(determiner: Entry, form: Form) -> bool:
    """A numeral takes in as many as it counts, except in "one of the two cubes"."""
    if not _UNIVERSALS.isdisjoint(determiner.words.split()):
        return True
    is_partitive = form.op == "a" and determiner.words.endswith("of the")
    if determiner.body.op not in DETERMINERS or is_partitive:
        return False
    return any(
        each.op == "card" and each.label[0] > 1 for each in meanings.conjuncts(*form.children)
    )


def _number(noun: str, determiner: Entry) -> Number:
    if noun == "sg":
        return Number.SINGULAR
    return Number.BARE_PLURAL if determiner.is_rule else Number.PLURAL


def _best(items: Iterable[_Item]) -> list[_Item]:
    best: dict[object, _Item] = {}
    for item in items:
        key = item.entry and (item.entry.body, item.entry.conditions), item.forms
        if (rival := best.get(key)) is None or rival.score < item.score:
            best[key] = item
    ranked = sorted(best.values(), key=lambda item: -item.score)[:BEAM]
    return [each for each in ranked if each.score >= ranked[0].score - chart.MARGIN]


def _padded(item: _Item, *fillers: _Item) -> _Item:
    for filler in fillers:
        item = item._replace(
            score=item.score + filler.score,
            features=item.features + filler.features,
            noted=item.noted + filler.noted,
        )
    return item

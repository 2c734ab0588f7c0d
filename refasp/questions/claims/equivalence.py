"""Sorting many forms into classes that have the same value in every scene.

Forms are first sorted by their modal translations. A formula's values on a fixed random model tell
most classes apart at once, and only where they agree does the tableau decide. If every translation
is exact, that is the answer. Otherwise the classes that random scenes cannot tell apart are
compared as any claim is. So chance affects the speed, and never the answer.
"""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import islice
from operator import and_, or_
from random import Random

from refasp.core.domain.scene import Domain
from refasp.core.logic import syntax
from refasp.core.logic.forms import Form, Label, in_logic
from refasp.core.logic.shapes import everything_declared
from refasp.core.logic.signature import children_with_sorts, signature_of
from refasp.core.logic.syntax import Logic, Mark
from refasp.questions.claims.breaches import SceneJudge
from refasp.questions.claims.expansion import node_value
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.modal import Formula, is_exact, junction, negation
from refasp.questions.claims.provers.tableau import Tableau
from refasp.questions.claims.search.samples import random_scenes, side_by_side
from refasp.questions.claims.sentences import Sentence
from refasp.questions.claims.statements import Conjecture, Inclusion, Judgement, Side
from refasp.questions.claims.translation import modal, translate
from refasp.questions.claims.verdict import decided
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import LimitError

_WORLDS = 2048
_ALL = (1 << _WORLDS) - 1
_SUCCESSORS = 3
_SCENES = 48


def equivalence_classes(
    forms: Iterable[Form], single_valued: bool, logic: Logic
) -> dict[Form, int]:
    """The least form of each class, in order, and how many it has."""
    sorter = _ModalSorter(logic, single_valued)
    found: dict[int, tuple[Form, int]] = {}
    for form in forms:
        least, size = found.get(number := sorter.number(form, logic.root), (form, 0))
        found[number] = min(least, form), size + 1
    sizes = dict(sorted(found.values()))
    # A bare value in the logic may be a property that a form names in full.
    parts = (part for each in logic.declarations for part in everything_declared(each))
    has_bare = any(isinstance(x, syntax.HasProperty) and x.attribute is None for x in parts)
    exact = {form for form in sizes if not has_bare and is_exact(translate(form, logic))}
    return sizes if len(exact) == len(sizes) else _merged(sizes, exact, logic, single_valued)


def compared(one: Side, other: Side, single_valued: bool) -> Domain | None:
    """A scene in which the values differ, or None if it is proved that there is none."""
    verdict = decided(Conjecture(Inclusion(one, other, True), single_valued=single_valued))
    if verdict.holds or verdict.countermodel:
        return verdict.countermodel
    first, second = (in_logic(side.form, side.logic) for side in (one, other))
    names = dict.fromkeys(f"`{name}`" for side in (one, other) for name in _beyond_modal(side))
    cause = f"it is unknown whether {first} and {second} are equivalent ({verdict.extent})"
    raise LimitError(cause, f"no procedure decides {', '.join(names) or 'these operators'}")


def _beyond_modal(side: Side) -> Iterator[str]:
    """The lowest operators that have no modal translation."""
    for node, _, _ in signature_of(side.logic).walk(side.form, side.sort):
        here, *below = (is_exact(translate(x, side.logic)) for x in (node, *node.children))  # type: ignore[arg-type]
        if all(below) and not here:
            yield node.op


def _merged(
    sizes: dict[Form, int], exact: set[Form], logic: Logic, single_valued: bool
) -> dict[Form, int]:
    sides = [Side(form, logic, logic.root) for form in sizes]
    mentions = Mentions(Judgement(side, True) for side in sides)
    sample = side_by_side(list(islice(random_scenes(mentions, single_valued), _SCENES)))
    evaluator = Evaluator(sample, logic)
    # For each value on the sample, its classes so far and the scenes that have told them apart.
    alike: dict[object, tuple[list[Side], list[SceneJudge]]] = {}
    merged: dict[Form, int] = {}
    for side in sides:
        earlier, judges = alike.setdefault(evaluator.value(side.form, side.sort), ([], []))
        least = side
        for other in earlier:
            if {side.form, other.form} <= exact:
                continue
            if all(judge.value(side) == judge.value(other) for judge in judges):
                if (scene := compared(side, other, single_valued)) is None:
                    least = other
                    break
                judges += [SceneJudge(scene)] if mentions.objects <= set(scene.objects) else []
        else:
            earlier.append(side)
        merged[least.form] = merged.get(least.form, 0) + sizes[side.form]
    return merged


class _ModalSorter:
    """Gives forms one number if their translations are equivalent."""

    def __init__(self, logic: Logic, single_valued: bool) -> None:
        self._signature = signature_of(logic)
        self._single_valued = single_valued
        self._tableau = Tableau(single_valued)
        self._random = Random(0)
        self._numbers: dict[tuple[Formula, int], int] = {}
        self._sentences: list[Sentence] = []
        self._known: dict[int, list[Formula]] = {}
        self._taken: dict[str, int] = {}
        self.number = lru_cache(2**16)(self._number)
        self._of_node = cache(self._node_number)
        self._simplified = lru_cache(2**16)(self._with_representatives)
        self._of_formula = cache(self._representative)
        self._truth = lru_cache(2**16)(self._evaluated)
        self._holders = cache(self._random_holders)
        self._edges = cache(self._random_edges)

    def _number(self, form: Form, sort: str) -> int:
        declaration = self._signature.declaration(sort, form.op)
        assert declaration is not None
        is_host = isinstance(declaration, syntax.Variadic)
        children = [
            self.number(child, child_sort)
            for child, child_sort in children_with_sorts(form, declaration)
            if not (is_host and self._signature.mark(form.op, child.op, child_sort))
        ]
        return self._of_node(sort, form.op, form.label, tuple(children))

    def _node_number(self, sort: str, op: str, label: Label, children: tuple[int, ...]) -> int:
        """Each child is replaced by the first sentence of its class, so that many forms meet."""
        declaration = self._signature.declaration(sort, op)
        assert declaration is not None
        if isinstance(declaration, Mark):  # it is away from its host, and adds nothing
            declaration = self._signature.hosts(declaration)[0]
        sentence = node_value(declaration, label, [self._sentences[x] for x in children])
        formula = self._of_formula(self._simplified(modal(sentence)))
        # Sentences that have different variables free cannot stand for one another.
        key = formula, self._signature.logic.arities[sort]
        if key not in self._numbers:
            self._numbers[key] = len(self._sentences)
            self._sentences.append(sentence)
        return self._numbers[key]

    def _with_representatives(self, formula: Formula) -> Formula:
        """The same, with each part replaced by its class's formula."""
        parts = [self._of_formula(self._simplified(part)) for part in formula.parts]
        if formula.kind in ("and", "or"):
            return junction(formula.kind, parts)
        return formula._replace(parts=tuple(parts))

    def _representative(self, formula: Formula) -> Formula:
        alike = self._known.setdefault(self._truth(formula), [])
        for other in alike:
            if self._tableau.are_equivalent(formula, other):
                return other
        alike.append(formula)
        return formula

    def _evaluated(self, formula: Formula) -> int:
        """The worlds of the random model at which the formula holds, as bits."""
        if formula.kind in ("lacks", "all"):
            return _ALL ^ self._truth(negation(formula))
        if formula.kind == "has":
            return self._holders(formula.label)
        parts = [self._truth(part) for part in formula.parts]
        if formula.kind == "some":
            twice = parts[0] << _WORLDS | parts[0]
            return reduce(
                or_, (twice >> step & sources for step, sources in self._edges(formula.label))
            )
        return reduce(and_, parts, _ALL) if formula.kind == "and" else reduce(or_, parts, 0)

    def _random_holders(self, property_: Label) -> int:
        holders = self._random.getrandbits(_WORLDS)
        if self._single_valued:
            taken = self._taken.get(property_[0], 0)
            holders &= self._random.getrandbits(_WORLDS) & ~taken
            self._taken[property_[0]] = taken | holders
        return holders

    def _random_edges(self, _relation: Label) -> list[tuple[int, int]]:
        """Pairs of a step, and the worlds that are related to the one so many places on."""
        return [
            (self._random.randrange(_WORLDS), self._random.getrandbits(_WORLDS))
            for _ in range(_SUCCESSORS)
        ]

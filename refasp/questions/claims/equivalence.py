"""Sorting many forms into classes that have the same value in every domain.

A formula's values on a fixed random model tell most classes apart at once. Only where they
agree does the tableau decide, so the model affects the speed and never the answer.
"""

from collections.abc import Iterable
from functools import cache, lru_cache, reduce
from operator import and_, or_
from random import Random

from refasp.core.logic.forms import Form, Label
from refasp.questions.claims.modal import Formula, difference, junction, negation
from refasp.questions.claims.tableau import Tableau
from refasp.questions.claims.translation import translate

_WORLDS = 2048
_ALL = (1 << _WORLDS) - 1
_SUCCESSORS = 3


def equivalence_classes(forms: Iterable[Form], single_valued: bool) -> dict[Form, int]:
    """The least form of each class, in order, and how many forms the class has."""
    sorter = _Sorter(single_valued)
    found: dict[Formula, tuple[Form, int]] = {}
    for form in forms:
        least, size = found.get(formula := sorter.of_form(form), (form, 0))
        found[formula] = min(least, form), size + 1
    return dict(sorted(found.values()))


class _Sorter:
    """Gives equivalent forms one and the same formula."""

    def __init__(self, single_valued: bool) -> None:
        self._single_valued = single_valued
        self._tableau = Tableau(single_valued)
        self._random = Random(0)
        self._known: dict[int, list[Formula]] = {}
        self._taken: dict[str, int] = {}
        self._simplified = lru_cache(2**16)(self._with_representatives)
        self._of_formula = cache(self._representative)
        self._truth = lru_cache(2**16)(self._evaluated)
        self._holders = cache(self._random_holders)
        self._edges = cache(self._random_edges)

    def of_form(self, form: Form) -> Formula:
        return self._of_formula(self._simplified(translate(form)))

    def _with_representatives(self, formula: Formula) -> Formula:
        """The same, with each part replaced by its class's formula, so that many forms meet."""
        parts = [self._of_formula(self._simplified(part)) for part in formula.parts]
        if formula.kind in ("and", "or"):
            return junction(formula.kind, parts)
        return formula._replace(parts=tuple(parts))

    def _representative(self, formula: Formula) -> Formula:
        alike = self._known.setdefault(self._truth(formula), [])
        for other in alike:
            model = self._tableau.model
            if model(difference(formula, other)) is model(difference(other, formula)) is None:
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

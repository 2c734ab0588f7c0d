"""The algorithm of Areces, Koller and Striegnitz (2008), which refines all objects at once."""

from collections.abc import Iterator
from typing import TypeAlias

from refasp.core.domain.datasets.trials import Situation
from refasp.core.domain.scene import Domain, sorted_names
from refasp.core.logic.forms import Form
from refasp.core.logic.genx import OBJECT, joined
from refasp.speakers.selection.description import (
    Selection,
    atom,
    conjunction,
    distractors_in,
    from_predicate,
    negation,
    related,
)
from refasp.speakers.selection.preference import in_order
from refasp.speakers.selection.selector import Selector
from refasp.support.errors import LimitError
from refasp.support.jobs import check_clock
from refasp.support.limits import MAX_DEPTH
from refasp.support.wording import option

Extension: TypeAlias = frozenset[str]

# Formulas share their parts, and may be exponentially longer when they are written out.
_LONGEST = 100_000


class DescriptionLogic(Selector):
    """ALC, or EL, which has no negation. A set is a disjunction of the classes that it holds."""

    def select(self, situation: Situation) -> Selection:
        domain = situation.domain
        refiner = (_Simulation if self.settings.logic == "el" else _Bisimulation)(domain)
        for form, extension in refiner.formulas(in_order(domain.properties, self.settings.order)):
            check_clock()
            refiner.add(form, extension)
            if refiner.is_done():
                break
        predicate = refiner.description()
        if predicate.complexity > _LONGEST or _depth(predicate) >= MAX_DEPTH:
            cause = "the description is too long or too deep to write out"
            raise LimitError(cause, f"try {option('algorithm', 'graph')}, or a shortest form")
        return from_predicate(domain, predicate)


def _depth(form: Form) -> int:
    depth, level = 0, [form]
    while level:
        depth, level = depth + 1, [child for each in level for child in each.children]
    return depth


class _Bisimulation:
    """A formula for each class of a partition."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._distractors = distractors_in(domain)
        self._classes: dict[Extension, Form] = {frozenset(domain.objects): OBJECT}

    def formulas(self, atoms: list[tuple[str, str]]) -> Iterator[tuple[Form, Extension]]:
        """The atoms, and then ∃R.φ for each class φ, for as long as new classes appear."""
        yield from ((atom(key), self._domain.properties[key]) for key in atoms)
        used: set[Extension] = set()
        while fresh := [each for each in self._classes.items() if each[0] not in used]:
            for relation, pairs in self._domain.relations.items():
                for extension, form in fresh:
                    sources = frozenset(source for source, end in pairs if end in extension)
                    yield related(relation, form), sources
            used.update(extension for extension, _ in fresh)

    def add(self, form: Form, extension: Extension) -> None:
        for old in [each for each in self._classes if each & extension and each - extension]:
            known = self._classes.pop(old)
            self._classes[old & extension] = conjunction([known, form])
            self._classes[old - extension] = conjunction([known, negation(form)])

    def is_done(self) -> bool:
        fitting = (each for each in self._classes if each.isdisjoint(self._distractors))
        return self._domain.target <= frozenset().union(*fitting)

    def description(self) -> Form:
        """For each member of the target that is not yet covered, its best class."""
        target = self._domain.target
        chosen: list[Extension] = []
        for name in sorted_names(target):
            if not any(name in each for each in chosen):
                own = (each for each in self._classes if name in each)
                chosen.append(min(own, key=self._shortfall))
        return joined("or", [self._classes[each] for each in chosen])

    def _shortfall(self, extension: Extension) -> tuple[int, int]:
        """The distractors that a class lets in, and then the targets that it misses."""
        return len(extension & self._distractors), len(self._domain.target - extension)


class _Simulation(_Bisimulation):
    """Without negation classes overlap, and one goes when others add up to it."""

    def add(self, form: Form, extension: Extension) -> None:
        for old, known in list(self._classes.items()):
            check_clock()
            new = old & extension
            if new and new not in self._classes and not self._is_subsumed(new):
                self._classes[new] = conjunction([known, form])
                for each in [each for each in self._classes if new < each]:
                    if self._is_subsumed(each):
                        del self._classes[each]

    def _is_subsumed(self, extension: Extension) -> bool:
        return extension == frozenset().union(*(each for each in self._classes if each < extension))

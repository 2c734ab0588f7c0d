"""A shortest form over the other operators that always has a declaration's value.

The forms are over the declaration's own letters. One that agrees with it on some sample scenes is
put to the provers, and a countermodel joins the sample.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import cycle, islice, product
from typing import Any

from refasp.core.logic.forms import Form, Label
from refasp.core.logic.signature import label_width, split_label
from refasp.core.logic.syntax import CONVERSE, EQUAL, Declaration, Mark, Operator, Parameter
from refasp.questions.claims.laws.growth import FormGrower
from refasp.questions.claims.laws.schemas import (
    Assignment,
    Law,
    Outcome,
    Schema,
    assigned,
    integers,
    relabelled,
)
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.search.samples import random_scenes
from refasp.readings.evaluator.evaluator import Evaluator

_FIRST_SCENES = 6
# The search ends at whichever of these it meets first.
_MOST_NODES = 25_000
_GREATEST_COMPLEXITY = 12


@dataclass(frozen=True)
class DefinitionSearch:
    """No definition has a complexity up to `searched`. An `outcome` that is not true is unknown."""

    searched: int = 0
    outcome: Outcome | None = None


def definition_search(schema: Schema) -> Iterator[DefinitionSearch]:
    """What is known, as it grows."""
    sample, searched = _Sample(schema), 0
    while True:
        for complexity, form in sample.candidates():
            searched = max(searched, complexity - 1)
            yield DefinitionSearch(searched)
            if form:
                break
        else:
            return
        defined = schema.applied()
        outcome = schema.outcome(Law(defined, replace(defined, form=form), is_equation=True))
        if outcome.countermodel is None:
            yield DefinitionSearch(searched, outcome)
            return
        sample.cases.append((Evaluator(outcome.countermodel, schema.logic), outcome.assignment))


class _Sample:
    """Each of its `cases` is a scene, with what the parameters stand for there."""

    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        name = schema.declaration.name
        others = (x for x in schema.logic.declarations if x.name not in (name, schema.spare))
        self._logic = replace(schema.logic, declarations=tuple(others))
        self._nodes_left = _MOST_NODES
        assignments, whole = schema.assignments(), schema.applied()
        scenes = random_scenes(Mentions([Law(whole, whole).instance(assignments[0]).claim]))
        first = islice(zip(scenes, cycle(assignments[:2])), _FIRST_SCENES)
        self.cases: list[tuple[Evaluator, Assignment]] = [
            (Evaluator(scene, schema.logic), assignment) for scene, assignment in first
        ]

    def candidates(self) -> Iterator[tuple[int, Form | None]]:
        """Each complexity as it is begun, and any form that agrees on the sample."""
        whole = self._schema.applied()
        wanted = tuple(x.value(relabelled(whole.form, y), whole.sort) for x, y in self.cases)
        labels = cache(lambda label: [assigned(label, each) for _, each in self.cases])
        appliers = [evaluator.apply for evaluator, _ in self.cases]

        def values(node: Declaration, label: Label, children: Sequence[Any]) -> tuple[Any, ...]:
            cases = zip(appliers, labels(label), *children, strict=True)
            return tuple([apply(node, its_label, below) for apply, its_label, *below in cases])

        grower = FormGrower(self._logic, self._labels, values)
        for complexity in range(1, _GREATEST_COMPLEXITY + 1):
            yield complexity, None
            for grown in grower.level(complexity):
                self._nodes_left -= 1
                if grown and grown.sort == whole.sort and grown.meaning == wanted:
                    yield complexity, grown.form
                if self._nodes_left < 0:
                    return
        yield _GREATEST_COMPLEXITY + 1, None

    def _labels(self, declaration: Operator | Mark) -> Iterator[Label]:
        choices = [list(self._tokens(each)) for each in declaration.parameters]
        for parts in product(*choices):
            if self._has_own_levels(declaration.parameters, label := sum(parts, ())):
                yield label

    def _tokens(self, wanted: Parameter) -> Iterator[Label]:
        """What may fill a parameter: a letter whose whole range it has, or a constant."""
        for own in self._schema.parameters:
            if _covers(wanted, own):
                yield (own.name,) * label_width(own)
                if wanted.with_converse and not own.with_equal:
                    yield (CONVERSE + own.name,)
        if wanted.with_equal:
            yield (EQUAL,)
        if wanted.kind == "integer":
            yield from ((str(number),) for number in integers(wanted, self._schema.telling))

    def _has_own_levels(self, parameters: Sequence[Parameter], label: Label) -> bool:
        chosen = {each.name: part[0] for each, part in split_label(parameters, label)}
        measures = {each.name: each.measure for each in self._schema.parameters}
        levels = (each for each in parameters if each.measure)
        return all(measures[chosen[each.name]] == chosen[str(each.measure)] for each in levels)


def _covers(wanted: Parameter, own: Parameter) -> bool:
    if (wanted.kind, own.kind) in (("property", "category"), ("attribute", "measure")):
        return True
    if wanted.kind == own.kind == "integer":
        is_high_enough = wanted.high is None or (own.high is not None and own.high <= wanted.high)
        return wanted.low <= own.low and is_high_enough
    has_extras = wanted.with_converse >= own.with_converse and wanted.with_equal >= own.with_equal
    return wanted.kind == own.kind and has_extras

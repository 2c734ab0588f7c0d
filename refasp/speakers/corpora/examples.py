"""A labelled scene: what people said in it, as forms."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from refasp.core.domain.scene import Domain
from refasp.core.logic.forms import Form
from refasp.core.problem import Problem
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import InputError, Place, warn
from refasp.support.quantities import plural
from refasp.support.wording import option

MARKED = "marked as unusable, such as wrong:e"
NOT_REFERRING = "not referring to the target"

_LEAST_PARSED = 15


@dataclass(frozen=True)
class Example:
    """`counts` has the corpus's own labels, and `extra` further ones that are never tested on.

    Scenes of one `group` show the same objects, so folds keep them together. A scene
    `is_parsed` if its labels come from a parser, which skips the sentences that it finds hard.
    """

    name: str
    problem: Problem
    group: str
    counts: Counter[Form] = field(default_factory=Counter)
    extra: Counter[Form] = field(default_factory=Counter)
    is_parsed: bool = False
    # GenX shows some scenes twice, under two numbers and to different people.
    is_numbered: bool = False

    @property
    def domain(self) -> Domain:
        return self.problem.domain

    @cached_property
    def key(self) -> str:
        return fingerprint(self.domain) + (f":{self.name}" if self.is_numbered else "")

    @property
    def is_well_labelled(self) -> bool:
        """The paper's rule: a few parsed sentences say little about a distribution."""
        return self.counts.total() >= (_LEAST_PARSED if self.is_parsed else 1)

    def said(self, bound: int) -> Counter[Form]:
        """The labels to train on, in a repeatable order."""
        every = self.counts + self.extra
        return Counter({form: every[form] for form in sorted(every) if form.complexity <= bound})


def fingerprint(domain: Domain) -> str:
    """What a model file records of a scene, which is the same in any copy of its corpus."""
    facts: list[object] = [
        sorted(domain.objects),
        sorted((key, sorted(holders)) for key, holders in domain.properties.items() if holders),
        sorted((name, sorted(pairs)) for name, pairs in domain.relations.items() if pairs),
        sorted(domain.target),
    ]
    if domain.unlabelled:
        facts.append(sorted(domain.unlabelled))
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:12]


def record(examples: Sequence[Example]) -> dict[str, Any]:
    """The `data` of a model file."""
    labels = [(each.key, sorted((each.counts + each.extra).items())) for each in examples]
    return {
        "scenes": len(examples),
        "labels": sum(each.counts.total() for each in examples),
        "extra_labels": sum(each.extra.total() for each in examples),
        "sha256": hashlib.sha256(json.dumps(labels).encode()).hexdigest(),
        "fingerprints": sorted(each.key for each in examples),
    }


def refuse_overlap(trained_on: Iterable[str], test: Sequence[Example], model: str) -> None:
    seen = set(trained_on)
    unnumbered = {key.partition(":")[0] for key in seen}

    def was_seen(example: Example) -> bool:
        plain = fingerprint(example.domain)
        return bool({example.key, plain} & seen) if example.is_numbered else plain in unnumbered

    if shared := [each.name for each in test if was_seen(each)]:
        cause = f"the model was trained on {len(shared)} of the test scenes, such as {shared[0]}"
        remedy = f"train one without them, as with {option('hold_out', 'dev')}"
        raise InputError(cause, remedy, Place(model))


class LabelChecker:
    """Lets through the labels that refer, and keeps count of the others."""

    def __init__(self) -> None:
        self._refused: dict[str, list[Place]] = {}
        self._evaluators: dict[str, Evaluator] = {}

    def refuse(self, reason: str, place: Place, count: int = 1) -> None:
        self._refused.setdefault(reason, []).extend([place] * count)

    def passed(self, form: Form, example: Example, place: Place, count: int = 1) -> Counter[Form]:
        """So many of the form, as the example's logic has it, or none if it does not refer."""
        if example.key not in self._evaluators:
            self._evaluators = {example.key: Evaluator(example.domain, example.problem.logic)}
        evaluator = self._evaluators[example.key]
        if evaluator.refers(form):
            return Counter({evaluator.signature.canonical(form): count})
        self.refuse(NOT_REFERRING, place, count)
        return Counter()

    def report(self) -> None:
        for reason, places in self._refused.items():
            warn(f"{plural(len(places), 'label')} left out, the first here: {reason}", places[0])


def report_long(examples: Sequence[Example], bound: int, consequence: str) -> None:
    every = (item for each in examples for item in (each.counts + each.extra).items())
    if number := sum(count for form, count in every if form.complexity > bound):
        warn(f"{plural(number, 'label')} {consequence}: complexity above M = {bound}")

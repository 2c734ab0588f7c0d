"""Findings as one HTML page that needs no other file."""

from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from math import log10
from typing import Any, NamedTuple

from refasp.domain.scene import Domain
from refasp.language.realiser import Realiser
from refasp.logic.evaluator import Evaluator
from refasp.logic.forms import Form, type_of
from refasp.notation.printers import printer
from refasp.notation.words import Words
from refasp.reasoning.naming import Obstacle
from refasp.report.drawing import Drawing, draw
from refasp.report.findings import MOST_SHORTEST, Findings, Question
from refasp.report.rendering import render
from refasp.selection.description import Selection
from refasp.support.errors import LimitError
from refasp.verification.report import TRUSTED


class Branch(NamedTuple):
    """A node of a drawn tree. `value` holds the places of its objects in the domain."""

    head: str
    type: str
    value: list[int]
    children: list["Branch"]


class Shown(NamedTuple):
    text: str
    english: str
    complexity: int
    tree: Branch


class Bar(NamedTuple):
    """`height` is from 0 to 1."""

    complexity: int
    number: int
    height: float


class _Views:
    """What the template calls to show a finding."""

    def __init__(self, domain: Domain) -> None:
        self._domain = domain
        self._places = {name: place for place, name in enumerate(domain.objects)}
        self._evaluator = Evaluator(domain)
        self._words = Words(domain)
        self._show = printer("text", domain).show
        self._say = Realiser(domain).say

    def form(self, form: Form) -> Shown:
        return Shown(self._show(form), self._say(form), form.complexity, self._branch(form))

    def places(self, names: frozenset[str]) -> list[int]:
        return sorted(map(self._places.__getitem__, names))

    def properties(self, block: frozenset[str]) -> list[str]:
        return [self._words.spell(*key) for key in self._domain.properties_of(min(block))]

    def subgraph(self, selection: Selection) -> Drawing:
        properties: dict[Any, frozenset[str]] = dict.fromkeys(self._domain.properties, frozenset())
        relations: dict[str, frozenset[tuple[str, str]]] = {}
        names = set(self._domain.target)
        for source, label, end in selection.edges or ():
            names |= {source, end}
            if label in properties:
                properties[label] |= {source}
            else:
                relations[label[0]] = relations.get(label[0], frozenset()) | {(source, end)}
        objects = tuple(sorted(names, key=self._places.__getitem__))
        return draw(
            replace(self._domain, objects=objects, properties=properties, relations=relations)
        )

    def _branch(self, form: Form) -> Branch:
        value = self.places(self._evaluator.value(form))
        children = list(map(self._branch, form.children))
        return Branch(self._words.head(form), type_of(form), value, children)


def page(name: str, question: Question, findings: Findings, model: str, top: int) -> str:
    """`top` is the most forms to show in each list."""
    script, style = render("page.js"), render("page.css")
    return render(
        "page.html",
        name=name,
        question=question,
        findings=findings,
        stopped=findings.stopped,
        model=model,
        top=top,
        most_shortest=MOST_SHORTEST,
        views=_Views(question.domain),
        scene=draw(question.domain),
        is_nameable=not isinstance(findings.shortest, Obstacle),
        bars=[] if isinstance(findings.counts, LimitError) else _bars(findings.counts),
        decades=1 if isinstance(findings.counts, LimitError) else _decades(findings.counts),
        trusted=TRUSTED,
        script=script,
        style=style,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _decades(counts: list[int]) -> int:
    return len(str(max(counts)))


def _bars(counts: list[int]) -> list[Bar]:
    """The axis starts a decade below 1, so that a count of 1 has a bar and 0 has none."""
    span = _decades(counts) + 1
    return [
        Bar(n, count, (log10(count) + 1) / span if count else 0)
        for n, count in enumerate(counts, 1)
    ]

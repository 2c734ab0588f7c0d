"""Findings as one HTML page that needs no other file."""

import os
from base64 import b64encode
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from hashlib import sha256
from math import log10
from pathlib import PurePath
from typing import Any, NamedTuple

from refasp.core.domain.points import POINT_NOUNS, all_points, sorted_points
from refasp.core.domain.scene import Domain, Pair, Point, Property
from refasp.core.logic.forms import Form
from refasp.core.logic.shipped import shipped_logics
from refasp.core.logic.source.printing import declaration_text
from refasp.core.logic.source.reading import shipped
from refasp.core.logic.syntax import Logic
from refasp.core.notation.words import Words
from refasp.core.problem import Problem
from refasp.questions.proofs.report import TRUSTED
from refasp.report import scene
from refasp.report.cards import Card, Cards
from refasp.report.codes import Codes
from refasp.report.findings import ReportFindings
from refasp.report.focus import focus
from refasp.report.front import Chart
from refasp.report.rendering import render
from refasp.report.trees import FormPresenter
from refasp.speakers.selection.description import Selection
from refasp.support import jobs
from refasp.support.errors import LimitError

_SCRIPTS = ("lookup.js", "why.js", "search.js", "page.js")
# Only so many of the shortest forms are sorted into ideas.
_MOST_GROUPED = 5000


class PageOptions(NamedTuple):
    """`top` is the most forms to show in each list, and `seconds` the time to evaluate them."""

    title: str
    command: str
    top: int
    seconds: float
    own_forms: Sequence[Form] = ()


def page(found: ReportFindings, options: PageOptions) -> tuple[str, int]:
    """The page, and the number of its forms that there was no time to evaluate."""
    problem = found.problem
    domain, logic = problem.domain, problem.logic
    forms = other_forms = FormPresenter(problem, options.seconds)
    if found.alternative:
        other_forms = FormPresenter(Problem(domain, found.alternative.logic), options.seconds)
    kept = (each for each in logic.declarations if each.name not in problem.without)
    text = render(
        "page.html",
        **options._asdict(),
        **_assets(),
        found=found,
        domain=domain,
        logic=logic,
        without=problem.without,
        logic_name=logic_name(logic),
        declarations=[declaration_text(each, with_templates=False) for each in kept],
        noun=POINT_NOUNS[domain.target_arity],
        nouns=POINT_NOUNS,
        point_count=len(all_points(domain, domain.target_arity)),
        forms=forms,
        other_forms=other_forms,
        ideas=forms.by_idea(found.shortest.forms[:_MOST_GROUPED] if found.shortest else ()),
        codes=Codes(domain),
        picture=_picture(found, forms),
        target_pairs=scene.target_pairs(domain),
        subgraph=found.subgraph and _subgraph(found.subgraph, domain, forms.words),
        classes=_classes(found),
        bars=_bars(found.counts or []),
        chart_of=Chart.of,
        trusted=TRUSTED,
    )
    return text, sum(each.unevaluated for each in {forms, other_forms})


def logic_name(logic: Logic) -> str:
    """A file that has a shipped logic's name, but not its content, is told from it."""
    name, stem = os.path.basename(logic.name), PurePath(logic.name).stem
    if stem in shipped_logics() and logic != shipped(stem):
        return f"{stem}.logic (a file that differs from the shipped {stem})"
    return name


def _assets() -> dict[str, Any]:
    script = "\n".join(map(render, _SCRIPTS))
    return {
        "script": script,
        "script_hash": b64encode(sha256(script.encode()).digest()).decode(),
        "style": "".join(map(render, ("page.css", "panes.css", "print.css"))),
    }


def _picture(found: ReportFindings, forms: FormPresenter) -> scene.Picture:
    domain, shortest = found.problem.domain, found.shortest
    cards = Cards(domain, forms.words)
    obstacle = None if shortest is None else shortest.obstacle
    named = (obstacle.inside, *obstacle.members, obstacle.outside) if obstacle else ()
    blamed = [point for point in named if point is not None]
    if domain.scenes:
        return scene.of_scenes(domain, cards, blamed)
    if len(domain.objects) <= scene.MOST_CARDS:
        return scene.whole(domain, cards)
    name = "the shortest form" if shortest and shortest.minimal else "the best form"
    best = shortest.forms[0] if shortest else found.front and found.front.fits[-1].form
    if best:
        with suppress(LimitError):
            job = partial(focus, forms.evaluator, best, blamed)
            return scene.focused(
                domain, cards, jobs.call(job, forms.seconds_left, in_process=True), name
            )
    return scene.focused(domain, cards, focus(forms.evaluator, None, blamed), name)


def _subgraph(selection: Selection, domain: Domain, words: Words) -> list[Card]:
    """Cards with only what the description says."""
    properties: dict[Property, frozenset[str]] = {}
    relations: dict[str, frozenset[Pair]] = {}
    names = dict.fromkeys(domain.target)
    for edge in selection.edges or ():
        names |= dict.fromkeys((edge.source, edge.end))
        if edge.is_property:
            key = edge.label[0], edge.label[1]
            properties[key] = properties.get(key, frozenset()) | {edge.source}
        else:
            relation = edge.label[0]
            relations[relation] = relations.get(relation, frozenset()) | {(edge.source, edge.end)}
    part = replace(
        domain, objects=tuple(names), properties=properties, relations=relations, ternaries={}
    )
    return list(map(Cards(part, words).row, names))


def _classes(found: ReportFindings) -> list[list[Point]]:
    """Those of several points, with any that meet the target first."""
    shared = (block for block in found.classes if len(block) > 1)
    return list(map(sorted_points, sorted(shared, key=found.problem.domain.target.isdisjoint)))


def _bars(counts: list[int]) -> list[float]:
    """Lengths from 0 to 1. The scale starts a decade below 1, so that 1 has a bar and 0 none."""
    span = log10(max([1, *counts])) + 1
    return [(log10(count) + 1) / span if count else 0 for count in counts]

"""Findings as one HTML page that needs no other file."""

import os
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from math import log10

from refasp.core.domain.scene import Domain, Pair, Property, sorted_names
from refasp.core.logic.source.printing import declaration_text
from refasp.questions.proofs.report import TRUSTED
from refasp.report import scene
from refasp.report.cards import Card, Cards
from refasp.report.findings import ReportFindings
from refasp.report.focus import focus
from refasp.report.rendering import render
from refasp.report.trees import Forms, Values
from refasp.speakers.selection.description import Selection


def page(title: str, found: ReportFindings, top: int) -> str:
    """`top` is the most forms to show in each list."""
    domain, logic = found.problem.domain, found.problem.logic
    forms = Forms(domain, logic)
    cards = Cards(domain, forms.words)
    script, style = render("page.js"), render("page.css") + render("print.css")
    return render(
        "page.html",
        title=title,
        found=found,
        logic=logic,
        without=found.problem.without,
        domain=domain,
        top=top,
        logic_name=os.path.basename(logic.name),
        declarations=[
            declaration_text(each, with_templates=False)
            for each in logic.declarations
            if each.name not in found.problem.without
        ],
        forms=forms,
        other_forms=found.alternative and Forms(domain, found.alternative.logic),
        places=cards.places,
        values=Values(cards.places),
        scene=_scene(found, forms, cards),
        subgraph=found.subgraph and _subgraph(found.subgraph, domain, forms),
        classes=_classes(found),
        bars=_bars(found.counts or []),
        trusted=TRUSTED,
        script=script,
        style=style,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _scene(found: ReportFindings, forms: Forms, cards: Cards) -> scene.Scene:
    domain, shortest = found.problem.domain, found.shortest
    if len(domain.objects) <= scene.MOST_CARDS:
        return scene.whole(cards, domain.target)
    form = shortest.forms[0] if shortest else None
    obstacle = None if shortest is None else shortest.obstacle
    name = "the shortest form" if shortest and shortest.minimal else "the best form"
    return scene.focused(cards, focus(forms.evaluator, form, obstacle), domain.target, name)


def _subgraph(selection: Selection, domain: Domain, forms: Forms) -> list[Card]:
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
    part = replace(domain, objects=tuple(names), properties=properties, relations=relations)
    return list(map(Cards(part, forms.words).row, names))


def _classes(found: ReportFindings) -> list[list[str]]:
    """Those of several objects, with any that meet the target first."""
    shared = (block for block in found.classes if len(block) > 1)
    return list(map(sorted_names, sorted(shared, key=found.problem.domain.target.isdisjoint)))


def _bars(counts: list[int]) -> list[float]:
    """Lengths from 0 to 1. The scale starts a decade below 1, so that 1 has a bar and 0 none."""
    span = log10(max([1, *counts])) + 1
    return [(log10(count) + 1) / span if count else 0 for count in counts]

"""A domain as lines of text, for the shell."""

from refasp.api.domains import Domain
from refasp.api.evaluation import point_text, value_text
from refasp.api.explanation import Point
from refasp.api.forms import Words
from refasp.cli.render.terminal import table
from refasp.support.names import shown


def scene_lines(domain: Domain, words: Words) -> list[str]:
    """A row for each object, under its scene's if there are several."""
    facts = _facts(domain, words)
    rows = []
    for scene, objects in (domain.scenes or {"": domain.objects}).items():
        if domain.scenes:
            rows.append((point_text(scene), _role(scene, 0, domain), ""))
        indent = "  " if domain.scenes else ""
        rows += (
            (indent + point_text(x), _role(x, 1, domain), ", ".join(facts[x])) for x in objects
        )
    # No row stands for a pair, or for the only scene.
    has_no_rows = domain.target_arity == 2 or not (domain.target_arity or domain.scenes)
    return [*table(rows, "<"), *([target_text(domain)] if has_no_rows else [])]


def target_text(domain: Domain) -> str:
    if not domain.has_target:
        return "no target"
    return f"target {value_text(domain.target, domain, domain.target_arity)}"


def _facts(domain: Domain, words: Words) -> dict[str, list[str]]:
    """What holds of each object, with the tuples in which it comes first."""
    facts = {x: [words.spell(*key) for key in domain.properties_of(x)] for x in domain.objects}
    for name, own in facts.items():
        own += (f"{shown(relation)} {point_text(end)}" for relation, end in domain.edges_from(name))
    for relation, triples in domain.ternaries.items():
        for first, *others in sorted(triples):
            facts[first].append(f"{shown(relation)} {point_text(tuple(others))}")
    return facts


def _role(point: Point, arity: int, domain: Domain) -> str:
    if arity != domain.target_arity or not domain.has_target:
        return ""
    if point in domain.target:
        return "target"
    return "unlabelled" if point in domain.unlabelled else ""

"""Whether a problem is small enough to be worked on without a child process.

The wide engine and the evaluator read the clock between their steps, and only a child process can
be stopped within one. The longest step applies one operator, under each of its labels, to each
assignment of objects to its variables.
"""

from math import prod

from refasp.core.domain.scene import Domain
from refasp.core.logic.shapes import Binder, Part, bound_variables, everything_declared, parts
from refasp.core.logic.syntax import Closure, Mark, Operator, Parameter, Variadic
from refasp.core.problem import Problem

# Either of these takes a fraction of a second.
_FEW_ASSIGNMENTS = 5 * 10**6
_FEW_FACTS = 50_000


def is_small(problem: Problem) -> bool:
    domain = problem.domain
    extensions = (
        *domain.properties.values(),
        *domain.relations.values(),
        *domain.ternaries.values(),
    )
    if len(domain.objects) + sum(map(len, extensions)) > _FEW_FACTS:
        return False
    declarations = (x for x in problem.logic.declarations if not isinstance(x, Variadic))
    return all(_assignments(each, domain) <= _FEW_ASSIGNMENTS for each in declarations)


def _assignments(declaration: Operator | Mark, domain: Domain) -> int:
    variables = max(map(_nested_variables, everything_declared(declaration)))
    labels = prod(_most_labels(each, domain) for each in declaration.parameters)
    scenes = domain.scenes.values() or [domain.objects]
    return labels * sum(prod([len(scene)] * variables) for scene in scenes)


def _nested_variables(part: Part) -> int:
    """A closure ranges over the objects on its way, as one more variable would."""
    own = len(bound_variables(part)) if isinstance(part, Binder) else isinstance(part, Closure)
    return own + max(map(_nested_variables, parts(part)), default=0)


def _most_labels(parameter: Parameter, domain: Domain) -> int:
    match parameter.kind:
        case "relation":
            return 2 * len(domain.relations) + 1
        case "ternary":
            return len(domain.ternaries)
        case "attribute" | "measure":
            return len({attribute for attribute, _ in domain.properties})
        case "property" | "category" | "level":
            return len(domain.properties)
        case "object" | "integer":
            return (parameter.high or len(domain.objects)) - min(parameter.low, 0) + 1

"""Forms and domains in the terms of sympy, nltk.sem and networkx."""

from functools import reduce
from typing import Any

from refasp.domain.scene import Domain, Property
from refasp.logic.forms import Form
from refasp.reasoning.modal import Formula, negation, translate
from refasp.support.names import shown


def to_sympy(form: Form) -> Any:
    """The form's value as a Boolean expression, with a symbol such as `color:red` for a property.

    A relation with its argument is one opaque symbol, so sympy can miss what follows from it.

    >>> from refasp import parse_form
    >>> to_sympy(parse_form("every(object) - the(color:red | shape:cube)"))
    ~color:red & ~shape:cube
    """
    from sympy import And, Not, Or, Symbol

    def expression(formula: Formula) -> Any:
        if formula.kind in ("lacks", "all"):
            return Not(expression(negation(formula)))
        if formula.kind == "has":
            return Symbol(_predicate_name(formula.label))
        parts = list(map(expression, formula.parts))
        if formula.kind == "some":
            return Symbol(f"{shown(formula.label[0])}({parts[0]})")
        return (And if formula.kind == "and" else Or)(*parts)

    return expression(translate(form))


def to_nltk(subject: Form | Domain) -> Any:
    """A domain as an `nltk.sem.Model`, or a form as a first-order λx that is true of its value.

    >>> from refasp import parse_form
    >>> print(to_nltk(parse_form("the(on(a(type:table)))")))
    \\x.exists x1.(on(x,x1) & type:table(x1))
    """
    from nltk import sem

    if isinstance(subject, Form):
        return sem.logic.LambdaExpression(sem.Variable("x"), _first_order(translate(subject), 0))
    symbols: list[tuple[str, set[Any]]] = [
        *((_predicate_name(key), {(x,) for x in held}) for key, held in subject.properties.items()),
        *((shown(key), set(pairs)) for key, pairs in subject.relations.items()),
    ]
    return sem.Model(set(subject.objects), sem.Valuation(symbols))


def to_networkx(domain: Domain) -> Any:
    """A MultiDiGraph. A node has `properties` and `target`, and an edge's key is its relation.

    >>> from refasp import load_domain
    >>> list(to_networkx(load_domain("stack")).edges)
    [('o1', 'o2', 'on')]
    """
    from networkx import MultiDiGraph

    graph = MultiDiGraph()
    for name in domain.objects:
        held = tuple(domain.properties_of(name))
        graph.add_node(name, properties=held, target=name in domain.target)
    for name in domain.objects:
        graph.add_edges_from((name, end, relation, {}) for relation, end in domain.edges_from(name))
    return graph


def _predicate_name(property_: Property) -> str:
    return ":".join(map(shown, property_))


def _first_order(formula: Formula, depth: int) -> Any:
    from nltk.sem import Variable, logic

    here, there = (logic.VariableExpression(Variable(f"x{n or ''}")) for n in (depth, depth + 1))
    if formula.kind in ("lacks", "all"):
        return -_first_order(negation(formula), depth)
    if formula.kind == "has":
        return logic.ConstantExpression(Variable(_predicate_name(formula.label)))(here)
    if formula.kind == "some":
        related = logic.ConstantExpression(Variable(shown(formula.label[0])))(here, there)
        body = related & _first_order(formula.parts[0], depth + 1)
        return logic.ExistsExpression(there.variable, body)
    if not formula.parts:
        truth = logic.EqualityExpression(here, here)
        return truth if formula.kind == "and" else -truth
    join = logic.AndExpression if formula.kind == "and" else logic.OrExpression
    return reduce(join, (_first_order(part, depth) for part in formula.parts))

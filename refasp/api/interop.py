"""Forms and domains in the terms of sympy, nltk.sem and networkx."""

from functools import reduce
from typing import Any

from refasp.api.domains import DomainLike, as_domain
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import SIGNATURES, Form, subforms
from refasp.core.logic.signature import Signature
from refasp.questions.claims.modal import Formula, negation
from refasp.questions.claims.translation import translate
from refasp.support.errors import InputError
from refasp.support.names import quoted, shown


def to_sympy(form: Form) -> Any:
    """A form's value as a Boolean expression, with a symbol such as `color:red` for a property.

    An object is in the value exactly if the expression is true of it. Felicity is left out. A
    relation with its argument is one opaque symbol, so sympy can miss what follows from it.

    Parameters
    ----------
    form : Form
        A form whose operators are those of genx, which are taken in genx's sense.

    Returns
    -------
    sympy.logic.boolalg.Boolean

    Raises
    ------
    InputError
        If the form has another operator.

    Examples
    --------
    >>> from refasp import parse_form
    >>> to_sympy(parse_form("every(object) - the(color:red | shape:cube)"))
    ~color:red & ~shape:cube
    """
    return _boolean(_formula(form, "to_sympy"))


def to_nltk(subject: Form | DomainLike) -> Any:
    """A domain as a first-order model, or a form as a λx that is true of the form's value.

    A property is a predicate such as `color:red`. A relation's name is in quotes if it is that of
    a variable, such as x. In the model, a word that the domain lacks holds of nothing.

    Parameters
    ----------
    subject : Form, Domain, or a source for `load_domain`
        A form's operators must be those of genx, and are taken in genx's sense.

    Returns
    -------
    nltk.sem.Model or nltk.sem.logic.LambdaExpression

    Raises
    ------
    InputError
        If the form has another operator.

    Examples
    --------
    >>> from refasp import parse_form
    >>> print(to_nltk(parse_form("the(on(a(type:table)))")))
    \\x.exists x1.(on(x,x1) & type:table(x1))
    >>> to_nltk("stack").valuation["on"]
    {('o1', 'o2')}
    """
    from nltk import sem

    if isinstance(subject, Form):
        body = _first_order(_formula(subject, "to_nltk"), 0)
        return sem.logic.LambdaExpression(sem.Variable("x"), body)
    return _model(as_domain(subject, require_target=False))


def to_networkx(domain: DomainLike) -> Any:
    """A domain as a graph, with a node for each object and an edge for each related pair.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`

    Returns
    -------
    networkx.MultiDiGraph
        An edge's key is its relation. A node has `properties`, which are (attribute, value)
        pairs, and the Boolean `target`. An unlabelled one also has `unlabelled=True`.

    Examples
    --------
    >>> list(to_networkx("stack").edges)
    [('o1', 'o2', 'on')]
    """
    from networkx import MultiDiGraph

    domain = as_domain(domain, require_target=False)
    graph = MultiDiGraph()
    for name in domain.objects:
        held = tuple(domain.properties_of(name))
        graph.add_node(name, properties=held, target=name in domain.target)
    graph.add_nodes_from(domain.unlabelled, unlabelled=True)
    for name in domain.objects:
        graph.add_edges_from((name, end, relation, {}) for relation, end in domain.edges_from(name))
    return graph


def _formula(form: Form, function: str) -> Formula:
    genx = Signature(GENX)
    if not any(genx.has_sort(form, sort) for sort in genx.sorts):
        foreign = sorted({node.op for node in subforms(form)}.difference(SIGNATURES))
        reason = f"has {', '.join(foreign)}" if foreign else "uses its operators in another way"
        cause = f"{function} takes forms of genx, and this one {reason}"
        raise InputError(cause, "for its value in a domain, use evaluate_form with its logic")
    return translate(form)


def _boolean(formula: Formula) -> Any:
    from sympy import And, Not, Or, Symbol

    match formula.kind:
        case "lacks" | "all":
            return Not(_boolean(negation(formula)))
        case "has":
            return Symbol(_predicate_name(formula.label))
        case "some":
            return Symbol(f"{shown(formula.label[0])}({_boolean(formula.parts[0])})")
        case "and":
            return And(*map(_boolean, formula.parts))
        case "or":
            return Or(*map(_boolean, formula.parts))
    raise AssertionError(f"no formula is of the kind {formula.kind}")


def _first_order(formula: Formula, depth: int) -> Any:
    from nltk.sem import Variable, logic

    here, there = (logic.VariableExpression(Variable(f"x{n or ''}")) for n in (depth, depth + 1))
    match formula.kind:
        case "lacks" | "all":
            return -_first_order(negation(formula), depth)
        case "has":
            return logic.ConstantExpression(Variable(_predicate_name(formula.label)))(here)
        case "some":
            relation = logic.ConstantExpression(Variable(_relation_name(formula.label[0])))
            body = relation(here, there) & _first_order(formula.parts[0], depth + 1)
            return logic.ExistsExpression(there.variable, body)
        case "and" | "or":
            parts = [_first_order(part, depth) for part in formula.parts]
            truth = logic.EqualityExpression(here, here)
            if formula.kind == "and":
                return reduce(logic.AndExpression, parts or [truth])
            return reduce(logic.OrExpression, parts or [-truth])
    raise AssertionError(f"no formula is of the kind {formula.kind}")


def _model(domain: Domain) -> Any:
    from nltk import sem

    # Some logics let `rel` follow a relation backwards, under the label ^on.
    converses = {
        _relation_name(f"^{relation}"): {(end, source) for source, end in pairs}
        for relation, pairs in domain.relations.items()
    }

    class Model(sem.Model):  # type: ignore[misc]
        def i(self, parsed: Any, g: Any, trace: bool = False) -> Any:
            name = parsed.variable.name
            if isinstance(parsed, sem.logic.ConstantExpression) and name not in self.valuation:
                return converses.get(name, set())
            return super().i(parsed, g, trace)

    symbols: list[tuple[str, set[Any]]] = [
        *((_predicate_name(key), {(x,) for x in held}) for key, held in domain.properties.items()),
        *((_relation_name(key), set(pairs)) for key, pairs in domain.relations.items()),
    ]
    return Model(set(domain.objects), sem.Valuation(symbols))


def _predicate_name(property_: Property) -> str:
    return ":".join(map(shown, property_))


def _relation_name(relation: str) -> str:
    """Our variables are x, x1, x2 and so on, and nltk looks for a constant of the name first."""
    is_variable = relation.rstrip("0123456789") == "x"
    return quoted(relation) if is_variable else shown(relation)

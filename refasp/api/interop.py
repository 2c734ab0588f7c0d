"""Forms and domains in the terms of sympy, nltk.sem and networkx."""

from typing import Any

from refasp.api.domains import DomainLike, as_domain
from refasp.api.forms import logic_of
from refasp.api.logics import LogicLike
from refasp.core.domain.scene import ONLY_SCENE, Domain
from refasp.core.logic.forms import Form, plain
from refasp.support.errors import InputError, suggestion
from refasp.support.names import shown


def to_sympy(form: Form, *, logic: LogicLike = None) -> Any:
    """A form's value as a Boolean expression, with a symbol such as `color:red` for a property.

    A point is in the value exactly if the expression is true of it. Felicity is left out. A node
    that is no truth function, such as a relation with its argument, is one opaque symbol, so sympy
    can miss what follows from it.

    Parameters
    ----------
    form : Form
    logic : Logic, name or path, optional
        By default, the one that the form came from.

    Returns
    -------
    sympy.logic.boolalg.Boolean

    Examples
    --------
    >>> from refasp import parse_form
    >>> to_sympy(parse_form("every(object) - the(color:red | shape:cube)"))
    ~color:red & ~shape:cube
    >>> to_sympy(parse_form("color:red & ~some[on](top)", logic="alc"))
    color:red & ~some[on](True)
    """
    from refasp.api.sympy_terms import boolean_expression

    return boolean_expression(plain(form), logic_of(logic, form))


def to_nltk(
    subject: Form | DomainLike, *, logic: LogicLike = None, scene: str | None = None
) -> Any:
    """A scene as a first-order model, or a form as a λ-term that is true of the form's value.

    A form of objects has one λ, a form of pairs two, and a sentence none. Felicity is left out.
    A property is a predicate such as `color:red`. A relation's name is in quotes if it is that of
    a variable, such as x. A comparison of measures is a predicate such as `height>=3`, and a named
    object a constant such as `'ann'`; a model from this function knows what those mean. In the
    model, a word that the domain lacks holds of nothing.

    Parameters
    ----------
    subject : Form, Domain, or a source for `load_domain`
    logic : Logic, name or path, optional
        By default, the one that the form came from.
    scene : str, optional
        The scene to make a model of, if the domain has several.

    Returns
    -------
    nltk.sem.Model or nltk.sem.logic.Expression

    Raises
    ------
    InputError
        Naming the operator, if one of the form's takes a closure, or compares a count with
        anything but a fixed number.
    LimitError
        If that number is over 20.

    Examples
    --------
    >>> from refasp import parse_form
    >>> print(to_nltk(parse_form("the(on(a(type:table)))")))
    \\x.exists x1.(on(x,x1) & type:table(x1))
    >>> to_nltk("stack").valuation["on"]
    {('o1', 'o2')}
    """
    from refasp.api.nltk_terms import SceneModel, lambda_term

    if isinstance(subject, Form):
        return lambda_term(plain(subject), logic_of(logic, subject))
    domain = as_domain(subject, require_target=False)
    return SceneModel(domain, _chosen_scene(domain, scene))


def _chosen_scene(domain: Domain, scene: str | None) -> str:
    names = list(domain.scenes) or [ONLY_SCENE]
    if scene is None and len(names) > 1:
        cause = f"a model is one scene, and the domain has {len(names):,}"
        raise InputError(cause, f"choose one, as in scene={names[0]!r}")
    if scene is not None and scene not in domain.scenes:
        remedy = suggestion(scene, domain.scenes, "see the domain's `scenes`")
        raise InputError(f"the domain has no scene {shown(scene)}", remedy)
    return names[0] if scene is None else scene


def to_networkx(domain: DomainLike) -> Any:
    """A domain as a graph, with a node for each object and an edge for each related pair.

    Parameters
    ----------
    domain : Domain, or a source for `load_domain`

    Returns
    -------
    networkx.MultiDiGraph
        An edge's key is its relation. A node has `properties`, which are (attribute, value)
        pairs, and its `scene` if there are several. Where the target is a set of objects, a node
        has the Boolean `target`, and an unlabelled one also has `unlabelled=True`. A target of
        pairs or of scenes is in the graph's own attributes `target` and `unlabelled`.

    Raises
    ------
    InputError
        If the domain has a relation of three places, which no edge can show.

    Examples
    --------
    >>> list(to_networkx("stack").edges)
    [('o1', 'o2', 'on')]
    """
    from networkx import MultiDiGraph

    domain = as_domain(domain, require_target=False)
    for name in domain.ternaries:
        cause = f"an edge joins two objects, and the relation {shown(name)} has three places"
        raise InputError(cause, f"load the domain with ignore=[{name!r}], or use to_nltk")
    graph = MultiDiGraph()
    for name in domain.objects:
        graph.add_node(name, properties=tuple(domain.properties_of(name)))
    for scene, objects in domain.scenes.items():
        graph.add_nodes_from(objects, scene=scene)
    if domain.target_arity == 1:
        graph.add_nodes_from((name, {"target": name in domain.target}) for name in domain.objects)
        graph.add_nodes_from(domain.unlabelled, unlabelled=True)
    else:
        graph.graph.update(target=domain.target, unlabelled=domain.unlabelled)
    for name in domain.objects:
        graph.add_edges_from((name, end, relation, {}) for relation, end in domain.edges_from(name))
    return graph

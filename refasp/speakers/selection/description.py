"""What a selector returns, whether it chose properties, a subgraph or a form."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from refasp.core.domain.datasets.trials import Mention
from refasp.core.domain.scene import Domain, Property
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, Label
from refasp.core.logic.genx import OBJECT, joined, make
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support import notebook
from refasp.support.limits import MAX_DEPTH
from refasp.support.names import braces

# A relation adds three levels to a form: itself, a determiner and a conjunction.
_MOST_RELATIONS_DEEP = MAX_DEPTH // 3 - 1


class GraphEdge(NamedTuple):
    """A loop labelled (attribute, value), or an edge labelled (relation,)."""

    source: str
    label: Label
    end: str

    @property
    def is_property(self) -> bool:
        return len(self.label) == 2

    def mention(self, role: int) -> Mention:
        return Mention(role, self.label[0], self.label[1] if self.is_property else self.end)


class Selection(NamedTuple):
    """A description, and the `distractors` that it fits as well as the target.

    `properties` are those that it gives the target, and `mentions` all that it says, as a
    corpus would. `form` is None if no form says the same. Not every selector has `edges`, a
    `cost`, a `phrase` or discriminatory `powers`. If a search `timed_out`, there may be a
    description that costs less, or that leaves fewer distractors.
    """

    properties: tuple[Property, ...]
    mentions: frozenset[Mention]
    distractors: frozenset[str]
    form: Form | None
    edges: tuple[GraphEdge, ...] | None = None
    cost: float | None = None
    phrase: str | None = None
    powers: tuple[tuple[str, int], ...] | None = None
    timed_out: bool = False

    @property
    def is_distinguishing(self) -> bool:
        return not self.distractors

    def _repr_html_(self) -> str:
        rows = {
            "form": str(self.form) if self.form else "none says this",
            "properties": ", ".join(map(":".join, self.properties)) or None,
            "phrase": self.phrase,
            "cost": None if self.cost is None else f"{self.cost:g}",
            "also fits": braces(self.distractors) if self.distractors else None,
            "search": "cut short" if self.timed_out else None,
        }
        return notebook.html_table((), [row for row in rows.items() if row[1] is not None])


def distractors_in(domain: Domain) -> frozenset[str]:
    """The objects to be ruled out. An unlabelled one need not be."""
    return frozenset(domain.objects) - domain.target - domain.unlabelled


def referent(domain: Domain) -> str:
    (only,) = domain.target
    return str(only)


def scene_edges(domain: Domain) -> Iterator[GraphEdge]:
    for name in domain.objects:
        yield from (GraphEdge(name, each, name) for each in domain.properties_of(name))
        yield from (GraphEdge(name, (relation,), end) for relation, end in domain.edges_from(name))


def atom(property_: Property) -> Form:
    return make("is", label=property_)


def negation(predicate: Form) -> Form:
    return make("not", [predicate])


def conjunction(predicates: Sequence[Form]) -> Form:
    return joined("and", [each for each in predicates if each != OBJECT] or [OBJECT])


def related(relation: str, predicate: Form) -> Form:
    return make("rel", [make("a", [predicate])], (relation,))


def from_properties(domain: Domain, properties: Sequence[Property]) -> Selection:
    predicate = conjunction(list(map(atom, properties)))
    return from_predicate(domain, predicate)._replace(properties=tuple(properties))


def from_predicate(domain: Domain, predicate: Form) -> Selection:
    """The selection for a predicate that holds of the whole target."""
    evaluator = Evaluator(domain, GENX)
    mentions = mentions_in(predicate, evaluator)
    properties = tuple(
        (name, value)
        for role, name, value in mentions
        if role == 0 and domain.properties.get((name, value), frozenset()) & domain.target
    )
    distractors = evaluator.value(predicate) - domain.target - domain.unlabelled
    return Selection(properties, frozenset(mentions), distractors, make("the", [predicate]))


def mentions_in(form: Form, evaluator: Evaluator) -> list[Mention]:
    """What the form says of the target and its landmarks, as a corpus would annotate it."""
    return list(dict.fromkeys(_mentions(form, evaluator.domain.target, 0, evaluator)))


def _mentions(
    predicate: Form, objects: frozenset[str], role: int, evaluator: Evaluator
) -> Iterator[Mention]:
    if predicate.op == "is":
        yield Mention(role, *predicate.label)
    elif predicate.op == "not":
        yield from map(_denied, _mentions(predicate.children[0], objects, role, evaluator))
    elif predicate.op == "minus":
        whole, exception = predicate.children
        yield from _mentions(whole, objects, role, evaluator)
        yield from map(_denied, _mentions(exception, objects, role, evaluator))
    elif predicate.op == "rel":
        (relation,), (landmark,) = predicate.label, predicate.children
        pairs = evaluator.domain.relations.get(relation, ())
        ends = {end for source, end in pairs if source in objects}
        fitting = evaluator.value(landmark) & ends
        yield Mention(role, relation, min(fitting, default=""))
        yield from _mentions(landmark, fitting, role + 1, evaluator)
    else:
        for child in predicate.children:
            yield from _mentions(child, objects, role, evaluator)


def _denied(mention: Mention) -> Mention:
    return mention._replace(name=f"¬{mention.name}")


def from_edges(
    domain: Domain, edges: Sequence[GraphEdge], distractors: frozenset[str]
) -> Selection:
    """The selection for a connected subgraph around the target."""
    target = referent(domain)
    depth = depths(target, edges)
    properties = tuple(edge.label for edge in edges if edge.is_property and edge.source == target)
    mentions = frozenset(edge.mention(depth[edge.source]) for edge in edges)
    form = unfolded(target, edges)
    # A graph can also count its neighbours, close a cycle, and look against an edge.
    is_faithful = (
        form is not None
        and depths(target, edges, forward=True).keys() == depth.keys()
        and Evaluator(domain, GENX).value(form) - domain.unlabelled == domain.target | distractors
    )
    return Selection(properties, mentions, distractors, form if is_faithful else None, tuple(edges))


def depths(root: str, edges: Iterable[GraphEdge], forward: bool = False) -> dict[str, int]:
    """How many edges away each reachable object is, along them or, unless `forward`, against."""
    neighbours: dict[str, list[str]] = {}
    for source, _, end in edges:
        neighbours.setdefault(source, []).append(end)
        if not forward:
            neighbours.setdefault(end, []).append(source)
    depth, waiting = {root: 0}, [root]
    for name in waiting:
        for other in neighbours.get(name, ()):
            if other not in depth:
                depth[other] = depth[name] + 1
                waiting.append(other)
    return depth


def unfolded(root: str, edges: Sequence[GraphEdge]) -> Form | None:
    """What the edges say of the root, read forward. None if they lead too deep for a form."""
    depth = depths(root, edges, forward=True)
    if max(depth.values()) > _MOST_RELATIONS_DEEP:
        return None
    unsaid = set(depth)
    leaving: dict[str, list[GraphEdge]] = {}
    for edge in edges:
        leaving.setdefault(edge.source, []).append(edge)

    def predicate(name: str, is_onward: bool) -> Form:
        own = leaving.get(name, [])
        parts = [atom(edge.label) for edge in own if edge.is_property]
        # An object that comes up again is known by its properties alone.
        if is_onward and name in unsaid:
            unsaid.remove(name)
            parts += [
                related(edge.label[0], predicate(edge.end, depth[edge.end] > depth[name]))
                for edge in own
                if not edge.is_property
            ]
        return conjunction(parts)

    return make("the", [predicate(root, True)])

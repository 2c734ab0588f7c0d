"""Under genx: whether one form's value lies within another's, or else a countermodel."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from refasp.core.domain.scene import Domain, Pair, Property, sorted_names, sorted_pairs
from refasp.core.logic.default import GENX
from refasp.core.logic.forms import Form, type_of
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.modal import Formula, difference, is_propositional
from refasp.questions.claims.tableau import Tableau, World
from refasp.questions.claims.translation import translate
from refasp.readings.evaluator.evaluator import Evaluator
from refasp.support.errors import InputError

# Shrinking evaluates the forms once for each fact, so it is quadratic.
_MOST_OBJECTS_TO_SHRINK = 200


def countermodel(premise: Form, conclusion: Form, single_valued: bool = False) -> Domain | None:
    """A small domain whose target is in the premise and not in the conclusion, if there is one."""
    check_types(premise, conclusion)
    world = model(difference(translate(premise), translate(conclusion)), single_valued)
    if world is None:
        return None

    def separates(domain: Domain) -> bool:
        return domain.target <= _unmatched(premise, conclusion, domain)

    domain = _declaring(as_domain([world]), premise, conclusion)
    if not separates(domain):
        raise AssertionError("the evaluator rejects the countermodel")
    return _shrunk(domain, separates) if len(domain.objects) <= _MOST_OBJECTS_TO_SHRINK else domain


def counterexample(premise: Form, conclusion: Form, domain: Domain) -> Domain | None:
    """As `countermodel`, within one domain: the witness, and all that can be reached from it."""
    check_types(premise, conclusion)
    witnesses = sorted_names(_unmatched(premise, conclusion, domain))
    if not witnesses:
        return None
    part = _reachable(
        replace(_declaring(domain, premise, conclusion), target=frozenset(witnesses[:1]))
    )
    if not part.target <= _unmatched(premise, conclusion, part):
        raise AssertionError("the evaluator rejects the countermodel")
    return part


def check_types(premise: Form, conclusion: Form) -> None:
    if type_of(premise) != type_of(conclusion):
        cause = (
            f"type error: one form has type {type_of(premise)}, and the other {type_of(conclusion)}"
        )
        raise InputError(cause, "put the(...) around the predicate")


def model(formula: Formula, single_valued: bool) -> World | None:
    if not is_propositional(formula):
        return Tableau(single_valued).model(formula)
    from refasp.questions.claims import propositional

    return propositional.model(formula, single_valued)


def _unmatched(premise: Form, conclusion: Form, domain: Domain) -> frozenset[str]:
    evaluator = Evaluator(domain)
    return evaluator.value(premise) - evaluator.value(conclusion)


def as_domain(roots: Sequence[World]) -> Domain:
    """The worlds and their successors as objects o1, o2, …, with the first as the target."""
    # The tableau shares equal worlds, and comparing them by value would unfold them again.
    worlds = list({id(world): world for world in roots}.values())
    names = {id(world): f"o{number}" for number, world in enumerate(worlds, 1)}
    properties: dict[Property, set[str]] = {}
    relations: dict[str, set[Pair]] = {}
    for world in worlds:
        for property_ in world.properties:
            properties.setdefault(property_, set()).add(names[id(world)])
        for relation, successor in world.successors:
            if id(successor) not in names:
                names[id(successor)] = f"o{len(names) + 1}"
                worlds.append(successor)
            relations.setdefault(relation, set()).add((names[id(world)], names[id(successor)]))
    return Domain(
        tuple(names.values()),
        {key: frozenset(properties[key]) for key in sorted_pairs(properties)},
        {key: frozenset(relations[key]) for key in sorted_names(relations)},
        frozenset({"o1"}),
    )


def _declaring(domain: Domain, *forms: Form) -> Domain:
    """The domain, with every property and relation of the forms in its vocabulary."""
    properties, relations = Mentions(forms, GENX).declared_in(domain)
    return replace(domain, properties=properties, relations=relations)


def _shrunk(domain: Domain, separates: Callable[[Domain], bool]) -> Domain:
    """Drop each pair and each property that the witness can do without."""
    for relation, pairs in domain.relations.items():
        for pair in sorted_pairs(pairs):
            fewer = {**domain.relations, relation: domain.relations[relation] - {pair}}
            domain = smaller if separates(smaller := replace(domain, relations=fewer)) else domain
    for property_, holders in domain.properties.items():
        for name in sorted_names(holders):
            plainer = {**domain.properties, property_: domain.properties[property_] - {name}}
            domain = (
                smaller if separates(smaller := replace(domain, properties=plainer)) else domain
            )
    return _reachable(domain)


def _reachable(domain: Domain) -> Domain:
    """The target and what can be reached from it. No form true of it depends on the rest."""
    kept = domain.target
    if any(domain.relations.values()):
        import networkx as nx

        graph = nx.DiGraph(pair for pairs in domain.relations.values() for pair in pairs)
        graph.add_nodes_from(kept)
        kept = kept.union(*(nx.descendants(graph, name) for name in kept))
    return Domain(
        tuple(name for name in domain.objects if name in kept),
        {key: holders & kept for key, holders in domain.properties.items()},
        {
            key: frozenset(pair for pair in pairs if pair[0] in kept)
            for key, pairs in domain.relations.items()
        },
        domain.target,
    )

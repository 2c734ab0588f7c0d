"""Adding the facts that follow from the axioms of RDFS, and from three kinds of OWL property."""

from collections import defaultdict
from collections.abc import Mapping

from refasp.core.domain.iris import OWL
from refasp.core.domain.rdf.ontology import Axioms, Facts
from refasp.core.domain.rdf.parsing import Node
from refasp.support.errors import LimitError, Place

MAX_TRANSITIVE_PAIRS = 2_000_000


def saturate(facts: Facts, axioms: Axioms, place: Place) -> None:
    """None of these axioms derives a pair or a value from a class, so classes come last."""
    _saturate_pairs(facts, axioms, place)
    for property_, values in list(facts.values.items()):
        for general in _reachable(property_, axioms.superproperties):
            facts.values[general] |= values
    for property_, pairs in (*facts.pairs.items(), *facts.values.items()):
        for class_ in axioms.domains[property_]:
            facts.members[class_] |= {source for source, _ in pairs}
    for property_, pairs in facts.pairs.items():
        for class_ in axioms.ranges[property_]:
            facts.members[class_] |= {end for _, end in pairs}
    facts.members[f"{OWL}Thing"] |= facts.individuals
    for class_, members in list(facts.members.items()):
        for general in _reachable(class_, axioms.superclasses) if members else ():
            facts.members[general] |= members


def _saturate_pairs(facts: Facts, axioms: Axioms, place: Place) -> None:
    """A property is looked at again whenever it has gained a pair."""
    waiting = set(facts.pairs)
    while waiting:
        property_ = waiting.pop()
        if property_ in axioms.transitive:
            facts.pairs[property_] = _transitive_closure(facts.pairs[property_], property_, place)
        pairs = facts.pairs[property_]
        implied = [(general, pairs) for general in axioms.superproperties[property_]]
        for inverse in axioms.inverses[property_]:
            implied.append((inverse, {(end, source) for source, end in pairs}))
        for other, gained in implied:
            if not gained <= facts.pairs[other]:
                facts.pairs[other] |= gained
                waiting.add(other)


def _transitive_closure(
    pairs: set[tuple[Node, Node]], property_: Node, place: Place
) -> set[tuple[Node, Node]]:
    successors = defaultdict(set)
    for source, end in pairs:
        successors[source].add(end)
    closure: set[tuple[Node, Node]] = set()
    for source in successors:
        closure.update((source, end) for end in _reachable(source, successors))
        if len(closure) > MAX_TRANSITIVE_PAIRS:
            cause = f"the transitive {property_} holds of more than {MAX_TRANSITIVE_PAIRS:,} pairs"
            raise LimitError(cause, "pass --no-inference, or use a part of the file", place)
    return closure


def _reachable(start: Node, links: Mapping[Node, set[Node]]) -> set[Node]:
    """Where one link or more can lead."""
    found: set[Node] = set()
    waiting = [start]
    while waiting:
        new = links.get(waiting.pop(), set()) - found
        found |= new
        waiting += new
    return found

"""A scene as a solver finds it, with numbered objects, and the domain that it stands for."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from itertools import count, islice, product
from typing import Any, TypeAlias

from refasp.core.domain.scene import Domain, Property, sorted_names, sorted_pairs
from refasp.questions.claims.mentions import Mentions
from refasp.questions.claims.provers.tableau import World
from refasp.questions.claims.sentences import SceneWord
from refasp.support.errors import LimitError

# A word, and the objects that it is true of.
Fact: TypeAlias = tuple[SceneWord, tuple[int, ...]]


@dataclass(frozen=True)
class NumberedScene:
    """The objects are 0, 1, …, and the first are those that have names, in natural order."""

    size: int
    facts: frozenset[Fact]
    amounts: Mapping[tuple[str, int], Fraction] = field(default_factory=dict)


def possible_facts(words: Iterable[SceneWord], size: int) -> list[Fact]:
    return [(word, each) for word in words for each in product(range(size), repeat=word.arity)]


def of_worlds(roots: Sequence[World]) -> NumberedScene:
    """The scene of some objects that the tableau has built, and of their successors."""
    # The tableau shares equal worlds, and comparing them by value would unfold them again.
    worlds = list({id(world): world for world in roots}.values())
    numbers = {id(world): number for number, world in enumerate(worlds)}
    facts: set[Fact] = set()
    for here, world in enumerate(worlds):
        facts |= {(SceneWord("property", key, 1), (here,)) for key in world.properties}
        for relation, successor in world.successors:
            if id(successor) not in numbers:
                numbers[id(successor)] = len(worlds)
                worlds.append(successor)
            facts.add((SceneWord("relation", (relation,), 2), (here, numbers[id(successor)])))
    return NumberedScene(len(worlds), frozenset(facts))


def as_domain(scene: NumberedScene, mentions: Mentions) -> Domain:
    """A domain with no target, which declares every word that is mentioned."""
    unnamed = (name for number in count(1) if (name := f"o{number}") not in mentions.objects)
    names = [*sorted_names(mentions.objects), *islice(unnamed, scene.size - len(mentions.objects))]
    tuples: defaultdict[SceneWord, set[Any]] = defaultdict(set)
    for word, objects in scene.facts:
        named = tuple(names[each] for each in objects)
        tuples[word].add(named if word.arity > 1 else named[0])

    declared = (mentions.properties | mentions.levels) - mentions.synonyms.keys()
    properties = {key: tuples[SceneWord("property", key, 1)] for key in declared}
    for attribute in mentions.measures:
        measured = tuples[SceneWord("measured", (attribute,), 1)]
        amounts = {x: scene.amounts[attribute, names.index(x)] for x in measured}
        _add_amounts(properties, attribute, amounts, mentions)
    for attribute in sorted_names(mentions.attributes - mentions.measures):
        _add_shared_values(properties, attribute, tuples[SceneWord("sharing", (attribute,), 2)])

    def relations(words: Collection[str], arity: int) -> dict[str, Any]:
        return {
            x: frozenset(tuples[SceneWord("relation", (x,), arity)]) for x in sorted_names(words)
        }

    return Domain(
        tuple(sorted_names(names)),
        {key: frozenset(properties[key]) for key in sorted_pairs(properties)},
        relations(mentions.relations, 2),
        frozenset(),
        ternaries=relations(mentions.ternaries, 3),
    )


def _add_amounts(
    properties: dict[Property, set[str]],
    attribute: str,
    amounts: Mapping[str, Fraction],
    mentions: Mentions,
) -> None:
    """An object that has none of the values that are mentioned gets a spelling that is not."""
    mentioned = mentions.values_of(attribute)
    for name, amount in amounts.items():
        if not any(name in properties[key] for key in mentioned):
            spelt = _numeral(amount)
            while (attribute, spelt) in mentioned:
                spelt += "0" if "." in spelt else ".0"
            properties.setdefault((attribute, spelt), set()).add(name)
    if not any(key[0] == attribute for key in properties):
        properties[attribute, "0"] = set()


def _numeral(amount: Fraction) -> str:
    for places in range(amount.denominator.bit_length()):
        if (scaled := amount * 10**places).denominator == 1:
            return f"{Decimal(f'{scaled}e-{places}'):f}"
    raise LimitError(f"the countermodel that was found needs {amount}, which is no numeral")


def _add_shared_values(
    properties: dict[Property, set[str]], attribute: str, pairs: Collection[tuple[str, str]]
) -> None:
    """Give a new value to each largest group that shares, unless it has one in common already.

    At least one is declared, which keeps the attribute from being a measure.
    """
    import networkx as nx

    taken = {value for _, value in properties}
    fresh: Iterator[str] = (value for n in count(1) if (value := f"v{n}") not in taken)
    shared = [holders for key, holders in properties.items() if key[0] == attribute]
    groups = sorted(map(sorted_names, nx.find_cliques(nx.Graph(sorted_pairs(pairs)))))
    new = [group for group in groups if not any(each.issuperset(group) for each in shared)]
    for group in new or [[]]:
        properties[attribute, next(fresh)] = set(group)

import random

import pytest

from random_logics import quietly_loaded
from refasp import load_domain
from refasp.readings.counter.partition import classes
from refasp.readings.counter.refinement import Edge, numbered, refined
from refasp.readings.counter.structure import NumberedDomain
from refasp.readings.evaluator.evaluator import Evaluator

SETS = [
    "exists y: r(x,y) & A(y)",
    "forall y: r(y,x) -> A(y)",
    "forall y: A(y) -> r(x,y)",
    "exists y: ~r(x,y) & A(y)",
    "#{ y | r(x,y) & A(y) } = 2",
    "#{ y | r(y,x) } > 1",
    "r(x,x)",
    "exists y: r(x,y) & r(y,y)",
    "exists y: r(x,y) & y != x",
    "exists y: r(x,y) & r(y,x)",
    "exists y: r(x,y) & s(x,y)",
    "exists y: r(x,y) & ~s(y,x) & A(y)",
    "exists y: y != x & A(y)",
    "exists y: r(x,y) & exists x: s(x,y) & A(x)",
    "exists y, z: r(x,y) & r(y,z) & r(z,x)",
    "exists y, z: r(x,y) & r(x,z) & y != z",
    "exists y: r(x,y) & age(y) > age(x)",
    "colour:red(x)",
]


def operator_of(formula):
    logic = quietly_loaded(
        f"sort c. root c. op top : c = {{ x | true }}. op f(A: c) : c = {{ x | {formula} }}."
    )
    return logic, logic.declarations[1]


def cover(rng):
    """Two or three copies of a small graph with their edges crossed, so that much looks alike."""
    nodes, copies = range(rng.randint(1, 3)), rng.randint(2, 3)
    traits = [{"age": str(rng.randint(1, 2)), "colour": rng.choice(["red", "tan"])} for _ in nodes]
    relations = {"r": [], "s": []}
    for pairs in relations.values():
        for _ in range(rng.randint(1, 4)):
            source, end, ends = rng.choice(nodes), rng.choice(nodes), list(range(copies))
            ends = rng.sample(ends, copies) if rng.random() < 0.7 else rng.choices(ends, k=copies)
            pairs += [[f"o{source}{i}", f"o{end}{j}"] for i, j in enumerate(ends)]
    objects = {f"o{node}{i}": traits[node] for node in nodes for i in range(copies)}
    return load_domain({"objects": objects, "relations": relations, "target": ["o00"]})


DOMAINS = [cover(random.Random(seed)) for seed in range(120)]


@pytest.mark.slow
@pytest.mark.parametrize("formula", SETS)
def test_an_operator_maps_unions_of_classes_to_unions_of_classes(formula):
    logic, operator = operator_of(formula)
    rng, merged = random.Random(0), 0
    for domain in DOMAINS:
        structure = NumberedDomain(domain, frozenset())
        class_of = dict(zip(domain.objects, classes(structure, [operator]), strict=True))
        merged += len(set(class_of.values())) < len(class_of)
        evaluator = Evaluator(domain, logic)
        for share in (1, 0.5, 0.5):
            chosen = {each for each in set(class_of.values()) if rng.random() < share}
            argument = frozenset(name for name in class_of if class_of[name] in chosen)
            value = evaluator.apply(operator, (), [argument])
            met = {class_of[name] for name in value}
            assert value == {name for name in class_of if class_of[name] in met}
    assert merged


def test_an_object_parameter_tells_twins_apart():
    logic = quietly_loaded("sort c. root c. op it[O: object] : c = { x | x = O }.")
    domain = load_domain({"objects": {"a": {}, "b": {}}, "target": ["a"]})
    assert classes(NumberedDomain(domain, frozenset()), logic.declarations) == [0, 1]


def round_by_round(colours, edges):
    while True:
        seen = [[] for _ in colours]
        for edge in edges:
            sight = (edge.kind, colours[edge.end])
            if edge.is_counted or sight not in seen[edge.source]:
                seen[edge.source].append(sight)
        finer = numbered(
            (colour, *sorted(each)) for colour, each in zip(colours, seen, strict=True)
        )
        if finer == colours:
            return colours
        colours = finer


def test_refinement_is_the_coarsest_stable_one():
    for rng in map(random.Random, range(500)):
        size = rng.randint(1, 14)
        colours = numbered(rng.random() < 0.2 for _ in range(size))
        kinds = rng.choices(["seen", "seen", "counted"], k=rng.randint(0, 2 * size))
        edges = {Edge(rng.randrange(size), rng.randrange(size), k, k == "counted") for k in kinds}
        assert refined(colours, edges) == round_by_round(colours, edges)


@pytest.mark.slow
def test_a_long_chain_under_a_hub():
    """Recolouring everything in each round would take 10^8 steps."""
    size = 10_000
    chain = [Edge(n, n + 1, "next", False) for n in range(1, size - 1)]
    spokes = [Edge(0, n, "has", False) for n in range(1, size)]
    assert refined([0] * size, chain + spokes) == list(range(size))
